//! What a user can choose about latent classes and mixtures.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use tsify::Tsify;

/// The settings that decide which models are fitted, and how.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct ClassSettings {
    /// With neither list of items, the columns that reading proposes are used.
    pub categorical: Option<Vec<String>>,
    pub numeric: Option<Vec<String>>,
    /// Columns that predict membership inside the model.
    pub covariates: Vec<String>,
    /// Covariates whose numbers are only codes: each level gets a term of its own.
    pub factors: Vec<String>,
    /// Covariates whose few numbers are a scale: they get one slope.
    pub slopes: Vec<String>,
    /// The numbers of classes to compare; 1 to 6 by default.
    pub classes: Option<Vec<usize>>,
    pub covariance: Option<Vec<Covariance>>,
    /// Exactly so many random starts, instead of rounds until the best fit repeats.
    pub starts: Option<usize>,
    /// The most iterations of one start.
    pub iterations: Option<usize>,
    /// Add one pseudo-case, spread as the observed margins.
    pub weak_prior: bool,
}

impl ClassSettings {
    pub const DEFAULT_CLASSES: [usize; 6] = [1, 2, 3, 4, 5, 6];
    pub const DEFAULT_ITERATIONS: usize = 5000;
}

/// mclust's codes: Equal or Varying between classes, and spherical (II), diagonal (I) or full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify, IntoStaticStr)]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE")]
pub enum Covariance {
    Eii,
    Vii,
    #[serde(alias = "E")]
    Eei,
    #[serde(alias = "V")]
    Vvi,
    Eee,
    Vvv,
}

impl Covariance {
    /// The structures that are compared unless others are chosen. One item has no correlations.
    pub fn defaults(dimensions: usize) -> &'static [Covariance] {
        &[Covariance::Eei, Covariance::Vvi, Covariance::Eee, Covariance::Vvv][..if dimensions == 1 { 2 } else { 4 }]
    }

    pub fn is_shared(self) -> bool {
        matches!(self, Covariance::Eii | Covariance::Eei | Covariance::Eee)
    }

    pub fn is_spherical(self) -> bool {
        matches!(self, Covariance::Eii | Covariance::Vii)
    }

    pub fn is_full(self) -> bool {
        matches!(self, Covariance::Eee | Covariance::Vvv)
    }
}

/// One of the models compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct ModelChoice {
    pub classes: usize,
    /// `None` without numeric items.
    #[tsify(optional)]
    pub covariance: Option<Covariance>,
}
