//! What the settings are when they are left out, for the page to show.

use serde::Serialize;
use tsify::Tsify;

use super::settings::DEFAULT_CONFIDENCE;
use crate::mixture::{ClassSettings, Covariance, MOST_CLASSES};
use crate::stats::Sampling;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Defaults {
    seed: u32,
    draws: usize,
    credible_level: f64,
    confidence_level: f64,
    classes: Vec<usize>,
    most_classes: usize,
    iterations: usize,
    covariance: Vec<Covariance>,
}

impl Defaults {
    /// For a model with so many numeric items.
    pub fn new(dimensions: usize) -> Defaults {
        Defaults {
            seed: Sampling::DEFAULT_SEED,
            draws: Sampling::DEFAULT_DRAWS,
            credible_level: Sampling::DEFAULT_LEVEL,
            confidence_level: DEFAULT_CONFIDENCE,
            classes: ClassSettings::DEFAULT_CLASSES.into(),
            most_classes: MOST_CLASSES,
            iterations: ClassSettings::DEFAULT_ITERATIONS,
            covariance: Covariance::defaults(dimensions).into(),
        }
    }
}
