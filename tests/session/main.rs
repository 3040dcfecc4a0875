//! Whole sessions: documents, charts, exports and stored formats.

mod answers;
mod claims;
mod common;
mod documents;
mod exports;
mod links;
mod names;
mod papers;
mod predictors;
mod random;
mod scoring;
mod stored;
