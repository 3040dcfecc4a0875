//! The EM engine: one pass over the patterns, one kernel for each item family, and one driver.

mod categorical;
mod climb;
mod membership;
mod normal;
mod packed;
mod pass;
mod start;

pub use climb::{Climb, Effort, Ending, climb};
pub use packed::Packed;
pub use pass::{Pass, Slope};
pub use start::random_start;

#[cfg(test)]
mod tests;
