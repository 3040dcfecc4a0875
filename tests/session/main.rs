//! Whole sessions: documents, charts, exports and stored formats.

mod common;
mod documents;
mod exports;
mod papers;
mod random;
mod stored;
