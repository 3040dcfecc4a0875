//! Finding a model's maximum: one EM pass, one run to convergence, and the search over many starts.

mod maximise;
mod pass;
mod search;
mod solution;
mod soundness;
mod subsamples;

pub use maximise::{Limits, Run, maximise};
pub use pass::{Evaluation, Pass};
pub use search::{Plan, Searches, search_here};
pub use solution::{Criteria, Fit, Solution};
pub use subsamples::Subsamples;
