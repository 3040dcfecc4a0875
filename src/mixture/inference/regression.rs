//! How covariates predict membership: odds against a class of the user's choice, and curves.

use serde::Serialize;

use super::information::Uncertainty;
use crate::mixture::kernel::Sparse;
use crate::mixture::membership::{SEPARATED, softmax};
use crate::mixture::model::Model;
use crate::mixture::sample::{Coding, Covariate, Sample};
use crate::stats::{Estimate, Level};

/// A multinomial logit for the classes, fitted inside the model or as a third step.
#[derive(Clone, Debug)]
pub struct Regression {
    pub covariates: Vec<Covariate>,
    /// The cases that it rests on, or their effective number.
    pub n: f64,
    classes: usize,
    /// Classes 2.. against class 1, on standardised covariates.
    coefficients: Vec<f64>,
    mean_design: Vec<f64>,
    uncertainty: Option<Uncertainty>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Coefficient {
    pub class: usize,
    /// `None` is the intercept.
    pub covariate: Option<String>,
    /// Against the covariate's first level; `None` is one unit of a number.
    pub level: Option<String>,
    /// `None` where the covariate separates the classes, so that the estimate would be infinite.
    pub log_odds: Option<Estimate>,
}

/// Of a coefficient in standard units, with its variance.
fn is_separated((value, variance): (f64, f64)) -> bool {
    value.abs() > SEPARATED || variance > SEPARATED * SEPARATED
}

impl Regression {
    pub(in crate::mixture) fn new(
        sample: &Sample,
        model: &Model,
        theta: &[f64],
        covariates: Vec<Covariate>,
        uncertainty: Option<Uncertainty>,
    ) -> Self {
        let (weights, n) = (sample.group_weights(), sample.n());
        let mean =
            |term: usize| sample.schema.design.iter().zip(&weights).map(|(row, weight)| row[term] * weight / n).sum();
        let (coefficients, mean_design) =
            (theta[model.membership_places()].to_vec(), (0..sample.schema.design[0].len()).map(mean).collect());
        Regression { covariates, n, classes: model.classes, coefficients, mean_design, uncertainty }
    }

    /// Each other class against `reference`, in the covariates' own units.
    pub fn coefficients(&self, reference: usize, level: Level) -> Vec<Coefficient> {
        let mut coefficients = Vec::new();
        for class in (0..self.classes).filter(|&class| class != reference) {
            let (mut intercept, mut slopes, mut term) = (vec![(0, 1.0)], Vec::new(), 1);
            for covariate in &self.covariates {
                for offset in 0..covariate.terms() {
                    let (unit, label) = match &covariate.coding {
                        Coding::Number(scale) => {
                            intercept.push((term, -scale.centre / scale.sd));
                            (1.0 / scale.sd, None)
                        }
                        Coding::Levels(labels) => (1.0, Some(labels[offset + 1].clone())),
                    };
                    let (standard, variance) = self.contrast(class, reference, &[(term, 1.0)]);

                    let log_odds = (!is_separated((standard, variance)))
                        .then(|| Estimate::normal(standard * unit, variance * unit * unit, level));
                    slopes.push(Coefficient { class, covariate: Some(covariate.name.clone()), level: label, log_odds });
                    term += 1;
                }
            }
            let (value, variance) = self.contrast(class, reference, &intercept);
            // The intercept is about the base levels, so another level with no estimate leaves it standing.
            let is_finite = slopes.iter().all(|slope| slope.log_odds.is_some())
                || slopes.iter().all(|slope| slope.log_odds.is_some() || slope.level.is_some())
                    && !is_separated(self.contrast(class, reference, &[(0, 1.0)]));
            let log_odds = is_finite.then(|| Estimate::normal(value, variance, level));
            coefficients.push(Coefficient { class, covariate: None, level: None, log_odds });
            coefficients.append(&mut slopes);
        }
        coefficients
    }

    /// A combination of terms in the log odds of `class` against `reference`, and its variance.
    fn contrast(&self, class: usize, reference: usize, terms: &[(usize, f64)]) -> (f64, f64) {
        let mut derivatives = Sparse::new();
        for (class, sign) in [(class, 1.0), (reference, -1.0)].into_iter().filter(|&(class, _)| class > 0) {
            derivatives.extend(
                terms.iter().map(|&(term, factor)| ((class - 1) * self.mean_design.len() + term, sign * factor)),
            );
        }
        let value = derivatives.iter().map(|&(at, factor)| self.coefficients[at] * factor).sum();
        (value, self.uncertainty.as_ref().map_or(f64::NAN, |known| known.variance(&derivatives)))
    }

    /// The class probabilities along one covariate, the others at their means: over a number's range, or at each level.
    pub fn curve(&self, covariate: usize) -> Vec<(f64, Vec<f64>)> {
        const POINTS: usize = 60;
        let first_term = 1 + self.covariates[..covariate].iter().map(Covariate::terms).sum::<usize>();
        let covariate = &self.covariates[covariate];
        let values: Vec<f64> = match &covariate.coding {
            Coding::Number(scale) => (0..=POINTS)
                .map(|step| scale.range.0 + (scale.range.1 - scale.range.0) * step as f64 / POINTS as f64)
                .collect(),
            Coding::Levels(labels) => (0..labels.len()).map(|level| level as f64).collect(),
        };
        let at = |value: f64| {
            let (mut design, mut priors) = (self.mean_design[..first_term].to_vec(), vec![0.0; self.classes]);
            covariate.extend_design(value, &mut design);
            design.extend_from_slice(&self.mean_design[design.len()..]);
            softmax(&self.coefficients, &design, &mut priors);
            (value, priors)
        };
        values.into_iter().map(at).collect()
    }
}
