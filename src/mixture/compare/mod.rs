//! The classes against columns that were not used to find them.
//!
//! Tabulating each case's likeliest class weakens every association, so each method here allows
//! for the uncertainty of membership.

mod crossing;
mod gibbs;
mod group;
mod means;
mod overlap;
mod overview;
mod shuffle;
mod third_step;

pub use gibbs::{Chains, Comparison, GibbsSampler};
pub use means::ClassMeans;
