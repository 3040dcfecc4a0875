//! What stops a request. Each module lists its own errors, and all of them travel in one type.

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::sync::Arc;

use crate::language::{Language, Worded};

/// One module's kind of error.
pub trait Cause: Worded + Any + Debug + Send + Sync {}

#[derive(Clone, Debug)]
pub struct Failure(Arc<dyn Cause>);

impl Failure {
    /// The error itself, if it is of this kind.
    pub fn cause<E: Cause>(&self) -> Option<&E> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl<E: Cause> From<E> for Failure {
    fn from(error: E) -> Self {
        Failure(Arc::new(error))
    }
}

impl Worded for Failure {
    fn code(&self) -> &'static str {
        self.0.code()
    }

    fn text(&self, language: Language) -> String {
        self.0.text(language)
    }

    fn on_screen(&self, language: Language) -> String {
        self.0.on_screen(language)
    }
}

impl Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text(Language::En))
    }
}

impl std::error::Error for Failure {}
