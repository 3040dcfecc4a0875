//! Results as the command prints them. Outside programs depend on these names.

mod classes;
mod description;
mod table;

use serde::{Serialize, Serializer};

pub use classes::ClassResult;
pub use description::Description;
pub use table::TableResult;

/// A number of cases, which is written without ".0" where it is whole.
#[derive(Clone, Copy, Debug)]
struct Count(f64);

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as u64;
        if whole as f64 == self.0 { whole.serialize(serializer) } else { self.0.serialize(serializer) }
    }
}
