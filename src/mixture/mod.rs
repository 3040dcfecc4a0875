//! Latent classes and normal mixtures: one model, P(row) = sum over classes of share x item likelihoods, fitted by EM.

mod analysis;
#[path = "inference/bootstrap.rs"]
mod bootstrap;
mod compare;
#[path = "sample/covariates.rs"]
mod covariates;
mod em;
mod error;
#[path = "inference/estimates.rs"]
mod estimates;
#[path = "fit/solution.rs"]
mod fit;
#[path = "inference/goodness.rs"]
mod goodness;
#[path = "families/nominal/identification.rs"]
mod identification;
#[path = "inference/information.rs"]
mod information;
mod items;
#[path = "fit/subsamples.rs"]
mod ladder;
#[path = "inference/classify.rs"]
mod membership;
mod model;
#[path = "inference/regression.rs"]
mod regression;
#[path = "inference/replay.rs"]
mod replay;
#[path = "sample/patterns.rs"]
mod sample;
#[path = "fit/search.rs"]
mod search;
mod settings;
#[path = "inference/plots.rs"]
mod shapes;
#[path = "inference/simulate.rs"]
mod simulate;
#[path = "families/normal/soundness.rs"]
mod soundness;
#[path = "sample/trend.rs"]
mod steadiness;

pub use analysis::Classes;
pub use bootstrap::{Bootstrap, Bootstrapped, MOST_REPLICATES, Replicates, Tally};
pub use compare::{Chains, ClassMeans, Comparison, Mixing};
pub use covariates::{Coding, Covariate, FEW_CASES};
pub use error::{ClassError, ClassNotice};
pub use estimates::{Estimates, Trait, is_boundary};
pub use fit::{Criteria, Fit, Fitted, Solution};
pub use goodness::{Goodness, Residual};
pub use items::{CategoricalItem, Items, NumericItem, Place, Scale};
pub use ladder::Ladder;
pub use membership::Membership;
pub use model::MOST_CLASSES;
use model::Model;
pub use regression::{Coefficient, Regression};
use sample::{Frame, Sample};
pub use search::Searches;
pub use settings::{ClassSettings, Covariance, ModelChoice};
pub use shapes::{Bell, Histogram, Scatter};
