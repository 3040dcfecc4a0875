//! Finding a model's maximum: one EM pass, one run to convergence, a chain of runs, the search for one model, and the
//! race that decides how hard each model is searched.

mod chain;
mod found;
mod maximise;
mod moves;
mod pass;
mod plan;
mod race;
mod rivals;
mod search;
mod solution;
mod soundness;
mod subsamples;

pub use chain::Chain;
pub use found::Effort;
pub use maximise::{Limits, Run, maximise};
pub use pass::{Evaluation, Pass};
pub use plan::{Plan, REFINING};
pub use race::{Race, Searches};
pub use rivals::{Rival, Rivals};
pub use search::search_here;
pub use solution::{Criteria, Fit, Solution};
pub use subsamples::Subsamples;
