//! The statistics against outside reference values, identities and seeded simulations.

mod classes_counts;
mod classes_faults;
mod classes_ratings;
mod classes_reference;
mod classes_search;
mod classes_simulation;
mod classes_structure;
mod classes_verdict;
mod common;
mod dip;
mod summaries;
mod table_faults;
mod table_large;
mod table_reference;
mod table_simulation;
