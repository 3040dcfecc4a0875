//! What follows from a fit: estimates and their errors, tests, and each row's class.

mod bootstrap;
mod classify;
mod estimates;
mod goodness;
mod information;
mod plots;
mod regression;
mod replay;
mod residuals;
mod scores;
mod simulate;

pub use bootstrap::{Bootstrap, Bootstrapped, MOST_REPLICATES, Replicates, Tally};
pub use classify::Membership;
pub use estimates::{Estimates, Trait};
pub use goodness::Goodness;
pub use information::Uncertainty;
pub use plots::{Component, Histogram, Scatter};
pub use regression::{Coefficient, Regression};
pub use residuals::Residual;
#[cfg(test)]
pub(super) use {scores::Scores, simulate::simulate};
