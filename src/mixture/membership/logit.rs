//! A multinomial logit on covariates. The parameters are, class by class, the coefficients of classes 2.. against class 1.

use nalgebra::{DMatrix, DVector};

use super::interface::MembershipModel;
use crate::mixture::kernel::{FLOOR, Joint, Kernel, Parameters, Sparse, Update, with_vectors};
use crate::mixture::sample::{Batch, Sample, Schema};
use crate::mixture::spec::Spec;
use crate::stats::{Random, normalise};

/// A standardised log odds beyond this is on its way to infinity: a covariate separates the classes.
pub const SEPARATED: f64 = 10.0;
/// The most that one Newton step changes a coefficient, since a longer step often overshoots.
const LONGEST_STEP: f64 = 2.0;

/// The class probabilities of a multinomial logit in which the first class has log odds 0.
pub fn softmax(coefficients: &[f64], design: &[f64], priors: &mut [f64]) {
    priors[0] = 0.0;
    for (log_odds, coefficients) in priors[1..].iter_mut().zip(coefficients.chunks(design.len())) {
        *log_odds = coefficients.iter().zip(design).map(|(b, x)| b * x).sum();
    }
    let top = priors.iter().copied().fold(0.0, f64::max);
    priors.iter_mut().for_each(|prior| *prior = (*prior - top).exp().max(FLOOR));
    normalise(priors);
}

pub(super) struct Logit {
    classes: usize,
    /// The columns of the design.
    terms: usize,
    /// The number of pseudo-cases in each class.
    prior: f64,
}

impl Logit {
    pub fn new(spec: &Spec, schema: &Schema) -> Self {
        Logit { classes: spec.classes, terms: schema.design.first().map_or(0, Vec::len), prior: spec.prior_per_class() }
    }
}

impl Parameters for Logit {
    fn stored(&self) -> usize {
        (self.classes - 1) * self.terms
    }

    fn free(&self) -> usize {
        self.stored()
    }

    fn start(&self, _: &Sample, _: &mut Random) -> Vec<f64> {
        vec![0.0; self.stored()]
    }

    fn kernel<'a>(&'a self, sample: &'a Sample) -> Box<dyn Kernel + 'a> {
        with_vectors!(self.classes, V => {
            let zeros = vec![[[0.0; 2]; V]; sample.schema.design.len()];
            Box::new(LogitKernel { logit: self, sample, priors: zeros.clone(), counts: zeros })
        })
    }

    fn permute(&self, theta: &[f64], order: &[usize]) -> Vec<f64> {
        let coefficient = |class: usize, term| if class == 0 { 0.0 } else { theta[(class - 1) * self.terms + term] };
        let mut permuted = Vec::with_capacity(theta.len());
        for &class in &order[1..] {
            permuted.extend((0..self.terms).map(|term| coefficient(class, term) - coefficient(order[0], term)));
        }
        permuted
    }

    fn free_directions(&self, _: &[f64]) -> Vec<Sparse> {
        (0..self.stored()).map(|at| vec![(at, 1.0)]).collect()
    }
}

impl MembershipModel for Logit {
    fn priors(&self, theta: &[f64], design: &[f64], priors: &mut [f64]) {
        softmax(theta, design, &mut priors[..self.classes]);
    }

    /// A share is the mean of the cases' prior probabilities.
    fn share_derivatives(&self, theta: &[f64], sample: &Sample, class: usize) -> Sparse {
        let mut derivatives: Sparse = (0..self.stored()).map(|at| (at, 0.0)).collect();
        let (mut priors, n) = (vec![0.0; self.classes], sample.n());
        for (design, weight) in sample.schema.design.iter().zip(sample.group_weights()) {
            self.priors(theta, design, &mut priors);
            for (at, derivative) in &mut derivatives {
                let (other, term) = (*at / self.terms + 1, *at % self.terms);
                *derivative += weight / n * priors[class] * (f64::from(other == class) - priors[other]) * design[term];
            }
        }
        derivatives
    }

    fn may_diverge(&self, theta: &[f64]) -> bool {
        theta.iter().any(|coefficient| coefficient.abs() > SEPARATED / 2.0)
    }
}

struct LogitKernel<'a, const V: usize> {
    logit: &'a Logit,
    sample: &'a Sample,
    /// For each row of the design, the class probabilities and the expected cases of each class.
    priors: Vec<[[f64; 2]; V]>,
    counts: Vec<[[f64; 2]; V]>,
}

impl<const V: usize> Kernel for LogitKernel<'_, V> {
    fn load(&mut self, theta: &[f64]) -> bool {
        for (design, priors) in self.sample.schema.design.iter().zip(&mut self.priors) {
            self.logit.priors(theta, design, priors.as_flattened_mut());
        }
        self.counts.fill([[0.0; 2]; V]);
        true
    }

    fn multiply(&mut self, batch: &Batch, joint: &mut Joint) {
        let groups = &self.sample.groups[batch.patterns.clone()];
        joint
            .rows::<V>(groups.len())
            .iter_mut()
            .zip(groups)
            .for_each(|(row, &group)| *row = self.priors[group as usize]);
    }

    fn accumulate(&mut self, batch: &Batch, joint: &mut Joint) {
        let groups = &self.sample.groups[batch.patterns.clone()];
        for (row, &group) in joint.rows::<V>(groups.len()).iter().zip(groups) {
            let counts = self.counts[group as usize].as_flattened_mut();
            counts.iter_mut().zip(row.as_flattened()).for_each(|(count, posterior)| *count += posterior);
        }
    }

    fn update(&mut self, _: &[f64], update: Update) {
        let [priors, counts] = [&self.priors, &self.counts].map(|rows| rows.as_flattened().as_flattened());
        newton_step(self.logit, &self.sample.schema.design, priors, counts, update);
    }
}

/// One Newton step of the multinomial logit on the expected counts.
fn newton_step(logit: &Logit, design: &[Vec<f64>], priors: &[f64], counts: &[f64], update: Update) {
    let (classes, terms, size) = (logit.classes, logit.terms, logit.stored());
    let (stride, n) = (priors.len() / design.len(), update.sizes.iter().sum::<f64>());
    // The ridge keeps the step finite where a covariate separates the classes.
    let (mut gradient, mut information) = (DVector::zeros(size), DMatrix::from_diagonal_element(size, size, 1e-10 * n));
    for ((design, priors), counts) in design.iter().zip(priors.chunks(stride)).zip(counts.chunks(stride)) {
        let cases: f64 = counts.iter().sum();
        let pseudo_count = logit.prior * cases / n;
        let total = cases + pseudo_count * classes as f64;
        if pseudo_count > 0.0 {
            *update.objective += pseudo_count * priors[..classes].iter().map(|prior| prior.ln()).sum::<f64>();
        }
        for a in 1..classes {
            for (term, x) in design.iter().enumerate() {
                let at = (a - 1) * terms + term;
                gradient[at] += x * (counts[a] + pseudo_count - total * priors[a]);
                // Cholesky reads the lower triangle alone.
                let column = &mut information.as_mut_slice()[at * size..][..size];
                for (b, entries) in (1..).zip(column.chunks_mut(terms)).skip(a - 1) {
                    let factor = x * total * priors[a] * (f64::from(a == b) - priors[b]);
                    entries.iter_mut().zip(design).for_each(|(entry, other)| *entry += factor * other);
                }
            }
        }
    }
    let step = information.cholesky().map_or_else(|| &gradient / n, |factor| factor.solve(&gradient));
    let shrink = LONGEST_STEP / step.amax().max(LONGEST_STEP);
    for at in 0..size {
        (update.step[at], update.gradient[at]) = (step[at] * shrink, gradient[at]);
    }
}
