//! The covariance of the estimates, from the observed information.
//!
//! The information is the change of the EM pass's own gradient along each free direction, so every
//! item family has errors without formulas of its own.

use nalgebra::DMatrix;

use super::scores::{STEP, Scores};
use crate::failure::Failure;
use crate::mixture::error::ClassError;
use crate::mixture::kernel::Sparse;
use crate::mixture::model::Model;
use crate::mixture::sample::Sample;

pub(super) const MOST_PARAMETERS: usize = 1000;
/// Added for each case to the information of membership parameters that may diverge. Their flat direction would
/// otherwise leave no parameter with an error.
const RIDGE: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Uncertainty {
    /// For each place in the parameter vector, the free directions that move it, and how fast.
    directions_at: Vec<Sparse>,
    covariance: DMatrix<f64>,
}

impl Uncertainty {
    /// With survey weights it is the sandwich: inverse information x sum of w² score score' x inverse information.
    pub fn new(sample: &Sample, model: &Model, theta: &[f64], is_weighted: bool) -> Result<Self, Failure> {
        if model.parameters() > MOST_PARAMETERS {
            return Err(ClassError::TooManyParameters { most: MOST_PARAMETERS }.into());
        }
        let mut scores = Scores::new(sample, model, theta);
        let (here, size) = (scores.gradient(theta, None)?, scores.directions.len());
        let (mut information, mut meat) = (DMatrix::zeros(size, size), DMatrix::zeros(size, size));
        for direction in 0..size {
            let there = scores.gradient(&scores.moved(direction), None)?;
            information.set_column(direction, &((&here - there) / STEP));
            if is_weighted {
                // The gradient is the sum of weight x scores. So adding w² x this direction's score to each weight
                // adds one column of the sum of w² score score', in one pass and with no matrix of all the scores.
                let patterns = sample.weights.iter().zip(scores.by_pattern(direction));
                let weights: Vec<f64> = patterns.map(|(own, score)| own.weight + STEP * own.squares * score).collect();
                meat.set_column(direction, &((scores.gradient(theta, Some(&weights))? - &here) / STEP));
            }
        }
        let mut information = (&information + information.transpose()) / 2.0;
        if model.membership.may_diverge(&theta[model.membership_places()]) {
            (0..model.membership.free()).for_each(|at| information[(at, at)] += RIDGE * sample.n());
        }
        let inverse = information.cholesky().ok_or(ClassError::SingularInformation)?.inverse();
        let mut directions_at = vec![Sparse::new(); theta.len()];
        for (index, direction) in scores.directions.iter().enumerate() {
            direction.iter().for_each(|&(at, speed)| directions_at[at].push((index, speed)));
        }
        Ok(Uncertainty { directions_at, covariance: if is_weighted { &inverse * meat * &inverse } else { inverse } })
    }

    /// The delta method.
    pub fn variance(&self, derivatives: &[(usize, f64)]) -> f64 {
        let along = |&(at, derivative): &(usize, f64)| {
            self.directions_at[at].iter().map(move |&(direction, speed)| (direction, derivative * speed))
        };
        let free: Sparse = derivatives.iter().flat_map(along).collect();
        free.iter().map(|&(a, x)| free.iter().map(|&(b, y)| x * self.covariance[(a, b)] * y).sum::<f64>()).sum()
    }
}
