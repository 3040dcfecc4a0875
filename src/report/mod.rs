//! Results as one document of sentences, tables and chart descriptions, in either language.

mod language;
pub mod reading;

pub use language::{Language, Message, Worded};
