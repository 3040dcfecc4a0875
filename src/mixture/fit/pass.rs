//! One E step and M step: the likelihood at some parameters, and where EM would go from them.
//!
//! The pass multiplies the kernels' factors for each state, and hands the posteriors back to them.

use std::ops::Range;

use wide::f64x2;

use crate::mixture::kernel::{Joint, Kernel, Update, project};
use crate::mixture::model::Model;
use crate::mixture::sample::{BATCH, Batch, Sample};

/// The objective at one point, with its gradient and the EM step.
#[derive(Clone, Debug)]
pub struct Evaluation {
    /// The log-likelihood plus the log of the prior, if there is one.
    pub objective: f64,
    pub log_likelihood: f64,
    /// The EM update minus the parameters.
    pub step: Vec<f64>,
    pub gradient: Vec<f64>,
    /// The expected number of cases in each state.
    pub sizes: Vec<f64>,
}

impl Evaluation {
    pub fn zeros(model: &Model) -> Self {
        let zeros = vec![0.0; model.stored()];
        let sizes = vec![0.0; model.states()];
        Evaluation { objective: 0.0, log_likelihood: 0.0, step: zeros.clone(), gradient: zeros, sizes }
    }
}

/// A kernel, with the place of its parameters in the whole vector.
struct Factor<'a> {
    kernel: Box<dyn Kernel + 'a>,
    places: Range<usize>,
    is_fixed: bool,
}

pub struct Pass<'a> {
    pub model: &'a Model,
    pub sample: &'a Sample,
    /// Membership, then the logarithmic kernels, then the others.
    factors: Vec<Factor<'a>>,
    logarithmic: usize,
    joint: Joint,
}

impl<'a> Pass<'a> {
    pub fn new(sample: &'a Sample, model: &'a Model) -> Self {
        let mut factors = Vec::new();
        for (parameters, places, is_fixed) in model.parts() {
            factors.push(Factor { kernel: parameters.kernel(sample), places, is_fixed });
        }
        factors[1..].sort_by_key(|factor| !factor.kernel.is_logarithmic());
        let logarithmic = factors.iter().filter(|factor| factor.kernel.is_logarithmic()).count();
        Pass { model, sample, factors, logarithmic, joint: Joint::new(model.states()) }
    }

    /// Fills `result`; false if `theta` describes no distribution.
    pub fn evaluate(&mut self, theta: &[f64], result: &mut Evaluation) -> bool {
        self.evaluate_weighted(theta, None, result)
    }

    /// As `evaluate`, with other weights for the patterns.
    pub fn evaluate_weighted(&mut self, theta: &[f64], weights: Option<&[f64]>, result: &mut Evaluation) -> bool {
        if !self.load(theta) {
            return false;
        }
        self.sum_up(theta, weights, None, result);
        result.objective.is_finite()
    }

    /// The M step for other state probabilities than those at `theta`, given pattern by pattern. `theta` still fills in
    /// the blanks, and is where the logit's Newton step begins.
    pub fn m_step(&mut self, theta: &[f64], posteriors: &[f64]) -> Vec<f64> {
        assert!(self.load(theta), "only fitted parameters are moved");
        let mut result = Evaluation::zeros(self.model);
        self.sum_up(theta, None, Some(posteriors), &mut result);
        let mut next: Vec<f64> = theta.iter().zip(&result.step).map(|(value, step)| value + step).collect();
        project(&mut next, &self.model.simplices());
        next
    }

    fn sum_up(&mut self, theta: &[f64], weights: Option<&[f64]>, posteriors: Option<&[f64]>, result: &mut Evaluation) {
        let (batches, mut sums, states) = (self.sample.batches(), [1.0; BATCH], self.model.states());
        self.joint.is_total_only = weights.is_none();
        result.log_likelihood = 0.0;
        result.sizes.fill(0.0);
        for batch in &batches.batches {
            let has_one_weight = batch.has_one_weight && weights.is_none();
            let weights = &weights.unwrap_or(&batches.weights)[batch.patterns.clone()];
            self.e_step(batch);
            if let Some(posteriors) = posteriors {
                let given = posteriors[batch.patterns.start * states..batch.patterns.end * states].chunks(states);
                let rows = self.joint.values.chunks_mut(self.joint.stride);
                rows.zip(given).for_each(|(row, given)| row[..states].copy_from_slice(given));
            }
            self.joint.normalise(weights, &mut sums, &mut result.sizes);
            let padded = weights.len().next_multiple_of(4);
            sums[weights.len()..padded].fill(1.0);
            let (sums, ln_scales) = (&sums[..padded], &self.joint.ln_scales[..padded]);
            result.log_likelihood += if has_one_weight {
                weights[0] * ln_product(sums, ln_scales)
            } else {
                weighted_ln(sums, ln_scales, weights)
            };
            for factor in self.factors.iter_mut().filter(|factor| !factor.is_fixed) {
                factor.kernel.accumulate(batch, &mut self.joint);
            }
        }
        result.objective = result.log_likelihood;
        for Factor { kernel, places, .. } in self.factors.iter_mut().filter(|factor| !factor.is_fixed) {
            let update = Update {
                sizes: &result.sizes,
                step: &mut result.step[places.clone()],
                gradient: &mut result.gradient[places.clone()],
                objective: &mut result.objective,
            };
            kernel.update(&theta[places.clone()], update);
        }
    }

    /// Calls `visit` with each pattern's log-likelihood, in standard units, and its state probabilities.
    pub fn visit(&mut self, theta: &[f64], visit: &mut dyn FnMut(f64, &[f64])) {
        assert!(self.load(theta), "only fitted parameters are visited");
        self.joint.is_total_only = false;
        let (mut sums, mut sizes) = ([1.0; BATCH], vec![0.0; self.model.states()]);
        for batch in &self.sample.batches().batches {
            self.e_step(batch);
            self.joint.normalise(&[1.0; BATCH][..batch.patterns.len()], &mut sums, &mut sizes);
            for (row, posterior) in self.joint.values.chunks(self.joint.stride).take(batch.patterns.len()).enumerate() {
                visit(sums[row].ln() + self.joint.ln_scales[row], &posterior[..sizes.len()]);
            }
        }
    }

    /// Pattern by pattern, the state probabilities.
    pub fn posteriors(&mut self, theta: &[f64]) -> Vec<f64> {
        let mut posteriors = Vec::with_capacity(self.sample.len() * self.model.states());
        self.visit(theta, &mut |_, posterior| posteriors.extend_from_slice(posterior));
        posteriors
    }

    /// Each pattern's log-likelihood, in standard units.
    pub fn log_likelihoods(&mut self, theta: &[f64]) -> Vec<f64> {
        let mut log_likelihoods = Vec::with_capacity(self.sample.len());
        self.visit(theta, &mut |log_likelihood, _| log_likelihoods.push(log_likelihood));
        log_likelihoods
    }

    fn load(&mut self, theta: &[f64]) -> bool {
        self.factors.iter_mut().all(|factor| factor.kernel.load(&theta[factor.places.clone()]))
    }

    /// Leaves P(pattern, state) in `joint`.
    fn e_step(&mut self, batch: &Batch) {
        self.joint.ln_scales[..batch.patterns.len().next_multiple_of(4)].fill(0.0);
        let (first, tables) = self.factors.split_at_mut(1 + self.logarithmic);
        first.iter_mut().for_each(|factor| factor.kernel.multiply(batch, &mut self.joint));
        if self.logarithmic > 0 {
            self.joint.apply_densities(batch.patterns.len());
        }
        tables.iter_mut().for_each(|factor| factor.kernel.multiply(batch, &mut self.joint));
    }
}

/// The sum of ln(sum) + ln_scale with one logarithm: exponents are added, and mantissas multiplied.
fn ln_product(sums: &[f64], ln_scales: &[f64]) -> f64 {
    const MANTISSA: u64 = (1 << 52) - 1;
    let (mut exponents, mut mantissas, mut scales) = ([0; 4], [1.0; 4], [0.0; 4]);
    for (sums, ln_scales) in sums.as_chunks::<4>().0.iter().zip(ln_scales.as_chunks::<4>().0) {
        for lane in 0..4 {
            exponents[lane] += sums[lane].to_bits() >> 52;
            mantissas[lane] *= f64::from_bits(sums[lane].to_bits() & MANTISSA | 1.0_f64.to_bits());
            scales[lane] += ln_scales[lane];
        }
    }
    let exponent = exponents.iter().sum::<u64>() as f64 - (1023 * sums.len()) as f64;
    exponent * std::f64::consts::LN_2 + mantissas.iter().product::<f64>().ln() + scales.iter().sum::<f64>()
}

fn weighted_ln(sums: &[f64], ln_scales: &[f64], weights: &[f64]) -> f64 {
    let pairs = sums.as_chunks::<2>().0.iter().zip(ln_scales.as_chunks::<2>().0).zip(weights.chunks(2));
    let term = |((&sums, &ln_scales), weights): ((&[f64; 2], &[f64; 2]), &[f64])| {
        let weights = f64x2::from_array([weights[0], weights.get(1).copied().unwrap_or(0.0)]);
        weights * (f64x2::from_array(sums).ln() + f64x2::from_array(ln_scales))
    };
    pairs.map(term).fold(f64x2::ZERO, |sum, term| sum + term).reduce_add()
}
