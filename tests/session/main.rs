//! Whole sessions: documents, charts, exports and stored formats.

mod answers;
mod charts;
mod claims;
mod common;
mod counts;
mod documents;
mod exports;
mod jobs;
mod links;
mod names;
mod papers;
mod predictors;
mod printing;
mod random;
mod ratings;
mod rough;
mod scoring;
mod scripts;
mod skipping;
mod stored;
mod verdicts;
