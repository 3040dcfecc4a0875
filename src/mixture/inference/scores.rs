//! Scores: the derivatives of the log-likelihood along a fit's free directions, for each pattern and in sum.
//!
//! They come from the pass itself, so every family has them without formulas of its own.

use nalgebra::DVector;

use crate::failure::Failure;
use crate::mixture::error::ClassError;
use crate::mixture::fit::{Evaluation, Pass};
use crate::mixture::kernel::{Simplex, Sparse, project};
use crate::mixture::model::Model;
use crate::mixture::sample::Sample;

/// The step of the finite differences, along directions of about unit length.
pub const STEP: f64 = 1e-6;

pub struct Scores<'a> {
    pub directions: Vec<Sparse>,
    pass: Pass<'a>,
    theta: &'a [f64],
    simplices: Vec<Simplex>,
    evaluation: Evaluation,
    /// Each pattern's log-likelihood at `theta`, once it has been needed.
    log_likelihoods: Option<Vec<f64>>,
}

impl<'a> Scores<'a> {
    pub fn new(sample: &'a Sample, model: &'a Model, theta: &'a [f64]) -> Self {
        Scores {
            directions: model.free_directions(theta),
            pass: Pass::new(sample, model),
            theta,
            simplices: model.simplices(),
            evaluation: Evaluation::zeros(model),
            log_likelihoods: None,
        }
    }

    /// The parameters one [`STEP`] along a direction.
    pub fn moved(&self, direction: usize) -> Vec<f64> {
        let mut theta = self.theta.to_vec();
        self.directions[direction].iter().for_each(|&(at, speed)| theta[at] += STEP * speed);
        project(&mut theta, &self.simplices);
        theta
    }

    /// Each pattern's score along one direction. One direction is given at a time, since all of them may not fit in memory.
    pub fn by_pattern(&mut self, direction: usize) -> Vec<f64> {
        let there = self.pass.log_likelihoods(&self.moved(direction));
        let here = self.log_likelihoods.get_or_insert_with(|| self.pass.log_likelihoods(self.theta));
        there.iter().zip(here).map(|(there, here)| (there - *here) / STEP).collect()
    }

    /// The objective's gradient at `theta` along every direction: the weighted sum of the scores, plus the prior's.
    /// The weights are the sample's unless others are given.
    pub fn gradient(&mut self, theta: &[f64], weights: Option<&[f64]>) -> Result<DVector<f64>, Failure> {
        if !self.pass.evaluate_weighted(theta, weights, &mut self.evaluation) {
            return Err(ClassError::SingularInformation.into());
        }
        let gradient = &self.evaluation.gradient;
        let along = |direction: &Sparse| direction.iter().map(|&(at, speed)| gradient[at] * speed).sum::<f64>();
        Ok(DVector::from_iterator(self.directions.len(), self.directions.iter().map(along)))
    }
}
