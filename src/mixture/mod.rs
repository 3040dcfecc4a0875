//! Latent classes and mixtures: one model, P(row) = sum over classes of share x item likelihoods, fitted by EM.
//!
//! Each module uses only those before it: `settings`, `error`, `spec`, `sample`, `kernel`, `families` and `membership`,
//! `items` and `model`, `fit`, `verdict`, `analysis`, `inference`, `compare`.

mod analysis;
mod compare;
mod error;
mod families;
mod fit;
mod inference;
mod items;
mod kernel;
mod membership;
mod model;
mod sample;
mod settings;
mod spec;
mod verdict;

pub use analysis::{Classes, Fitted};
pub use compare::{Chains, ClassMeans, Comparison, GibbsSampler};
pub use error::{ClassError, ClassNotice};
pub use fit::{Criteria, Fit, Rival, Searches, Solution, Subsamples};
pub use inference::{
    Bootstrap, Bootstrapped, Coefficient, Component, Estimates, Goodness, Histogram, MOST_REPLICATES, Membership,
    Regression, Replicates, Residual, Scatter, Tally, Trait,
};
pub use items::{Items, Place};
pub use kernel::is_boundary;
pub use sample::{CategoricalItem, Coding, Covariate, FEW_CASES, NumericItem, Scale};
pub use settings::{ClassSettings, Covariance, Family, MOST_CLASSES, ModelChoice};
pub use verdict::{Bar, Dip, Evidence, Projection, SMALLEST_GROUP, VALLEY_LEVEL, Valleys, Verdict, VerdictKind};

#[cfg(test)]
mod tests;
