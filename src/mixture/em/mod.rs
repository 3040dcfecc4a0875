//! The EM engine: one pass over the patterns, one kernel for each item family, and one driver.

#[path = "../kernel/tables.rs"]
mod categorical;
#[path = "../fit/maximise.rs"]
mod climb;
#[path = "../membership/logit.rs"]
mod membership;
#[path = "../families/normal/kernel.rs"]
mod normal;
#[path = "../kernel/joins.rs"]
mod packed;
#[path = "../fit/pass.rs"]
mod pass;
#[path = "../families/normal/start.rs"]
mod start;

pub use climb::{Climb, Effort, Ending, climb};
pub use packed::Packed;
pub use pass::{Pass, Slope};
pub use start::random_start;

#[cfg(test)]
#[path = "../tests.rs"]
mod tests;
