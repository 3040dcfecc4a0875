//! One entry of a table: a text, or a number that also has an unrounded form for files.

use std::fmt;
use std::ops::Add;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub shown: String,
    /// The same with all its digits. Only our own numbers have it, so an entry without it may be a user's text.
    pub exact: Option<String>,
}

impl Entry {
    /// A sign or a fixed word that stands among numbers.
    pub fn sign(text: &str) -> Entry {
        Entry { shown: text.into(), exact: Some(text.into()) }
    }
}

/// Joins two entries. If either is a text, so is the whole.
impl Add for Entry {
    type Output = Entry;

    fn add(self, next: Entry) -> Entry {
        Entry { shown: self.shown + &next.shown, exact: self.exact.zip(next.exact).map(|(a, b)| a + &b) }
    }
}

impl Add<&'static str> for Entry {
    type Output = Entry;

    fn add(self, sign: &'static str) -> Entry {
        self + Entry::sign(sign)
    }
}

impl<Text: AsRef<str>> From<Text> for Entry {
    fn from(text: Text) -> Entry {
        Entry { shown: text.as_ref().into(), exact: None }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.shown)
    }
}

/// A list of entries from texts and numbers.
macro_rules! entries {
    ($($entry:expr),* $(,)?) => {
        vec![$($crate::report::Entry::from($entry)),*]
    };
}
pub(crate) use entries;
