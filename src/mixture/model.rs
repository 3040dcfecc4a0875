//! One model's shape, and where each of its parameters lies in the flat vector that EM moves.
//!
//! Probabilities are held as their square roots: any step is then valid once rescaled, and a
//! maximum at probability 0 is an ordinary smooth one. Numeric items are in standard units.

use std::ops::Range;

use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use super::{Covariance, Frame, ModelChoice};

pub const MOST_CLASSES: usize = 20;
/// No probability is smaller, so that products of many of them have a known lower bound.
pub const FLOOR: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub choice: ModelChoice,
    /// The pseudo-cases of the weak prior, in all.
    pub prior: f64,
    /// Whether the covariates, if the sample has any, predict membership.
    pub uses_covariates: bool,
    /// Whether the categorical items' probabilities stay as they start.
    pub items_are_known: bool,
}

impl Model {
    pub fn new(choice: ModelChoice) -> Self {
        Model { choice, prior: 0.0, uses_covariates: true, items_are_known: false }
    }

    pub fn layout(self, frame: &Frame) -> Layout<'_> {
        let (classes, dimensions) = (self.choice.classes, frame.dimensions());
        let covariance = self.choice.covariance.unwrap_or(Covariance::Vvi);
        let terms = frame.design.first().filter(|_| self.uses_covariates && classes > 1).map_or(0, Vec::len);
        let covariance_size = if covariance.is_full() { dimensions * dimensions } else { dimensions };
        let after = |previous: &Range<usize>, length: usize| previous.end..previous.end + length;
        let membership = 0..if terms > 0 { (classes - 1) * terms } else { classes };
        let probabilities = after(&membership, frame.levels.iter().sum::<usize>() * classes);
        let means = after(&probabilities, classes * dimensions);
        let covariances = after(&means, classes * covariance_size);
        Layout {
            model: self,
            frame,
            classes,
            terms,
            covariance,
            covariance_size,
            membership,
            probabilities,
            means,
            covariances,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Layout<'a> {
    pub model: Model,
    pub frame: &'a Frame,
    pub classes: usize,
    /// The columns of the design, or 0 where the shares are the same for everyone.
    pub terms: usize,
    pub covariance: Covariance,
    /// The values stored for a class: a whole matrix, or its diagonal.
    pub covariance_size: usize,
    /// Roots of the shares; or, class by class, the log odds of classes 2.. against class 1.
    pub membership: Range<usize>,
    /// Roots of the probabilities, level by level and within a level class by class.
    pub probabilities: Range<usize>,
    /// Class by class, as are the covariances; a shared covariance is repeated.
    pub means: Range<usize>,
    pub covariances: Range<usize>,
}

/// The places of the roots of probabilities that sum to 1.
pub type Simplex = std::iter::StepBy<Range<usize>>;

impl Layout<'_> {
    pub fn len(&self) -> usize {
        self.covariances.end
    }

    /// The number of free parameters.
    pub fn parameters(&self) -> usize {
        let (classes, dimensions) = (self.classes, self.frame.dimensions());
        let spread = match self.covariance {
            Covariance::Eii | Covariance::Vii => dimensions.min(1),
            Covariance::Eei | Covariance::Vvi => dimensions,
            Covariance::Eee | Covariance::Vvv => dimensions * (dimensions + 1) / 2,
        };
        let answers: usize = self.frame.levels.iter().map(|levels| levels - 1).sum();
        (classes - 1) * self.terms.max(1)
            + classes * (answers + dimensions)
            + spread * if self.covariance.is_shared() { 1 } else { classes }
    }

    /// The shares unless covariates give them, then each item in each class unless the items are known.
    pub fn simplices(&self) -> Vec<Simplex> {
        let mut simplices = Vec::from_iter((self.terms == 0).then(|| self.membership.clone().step_by(1)));
        for (first, levels) in
            self.frame.first_levels().into_iter().zip(&self.frame.levels).filter(|_| !self.model.items_are_known)
        {
            let item = |class| {
                (self.probability_at(first, class)..self.probability_at(first + levels, 0)).step_by(self.classes)
            };
            simplices.extend((0..self.classes).map(item));
        }
        simplices
    }

    /// `level` counts through the levels of all items.
    pub fn probability_at(&self, level: usize, class: usize) -> usize {
        self.probabilities.start + level * self.classes + class
    }

    pub fn mean_at(&self, class: usize, item: usize) -> usize {
        self.means.start + class * self.frame.dimensions() + item
    }

    pub fn covariance_at(&self, class: usize, a: usize, b: usize) -> Option<usize> {
        let within =
            if self.covariance.is_full() { Some(a * self.frame.dimensions() + b) } else { (a == b).then_some(a) };
        within.map(|within| self.covariances.start + class * self.covariance_size + within)
    }

    pub fn variance_at(&self, class: usize, item: usize) -> usize {
        self.covariance_at(class, item, item).expect("every structure stores its diagonal")
    }

    pub fn covariance_matrix(&self, theta: &[f64], class: usize) -> DMatrix<f64> {
        let dimensions = self.frame.dimensions();
        DMatrix::from_fn(dimensions, dimensions, |a, b| self.covariance_at(class, a, b).map_or(0.0, |at| theta[at]))
    }

    /// The class probabilities before any answer is seen, for covariates `design`.
    pub fn priors(&self, theta: &[f64], design: &[f64], priors: &mut [f64]) {
        let priors = &mut priors[..self.classes];
        if self.terms == 0 {
            priors.iter_mut().zip(theta).for_each(|(prior, root)| *prior = (root * root).max(FLOOR));
        } else {
            softmax(theta, design, priors);
        }
    }

    /// Everything that describes a class's answers, as probabilities and standard units.
    pub fn profile(&self, theta: &[f64], class: usize) -> Vec<f64> {
        let dimensions = self.frame.dimensions();
        let roots = theta[self.probabilities.clone()].iter().skip(class).step_by(self.classes);
        let means = &theta[self.mean_at(class, 0)..][..dimensions];
        let covariances = &theta[self.covariances.start + class * self.covariance_size..][..self.covariance_size];
        roots.map(|root| root * root).chain(means.iter().chain(covariances).copied()).collect()
    }

    /// The same solution with `order[k]` as its class k.
    pub fn reordered(&self, theta: &[f64], order: &[usize]) -> Vec<f64> {
        let mut reordered = Vec::with_capacity(theta.len());
        if self.terms == 0 {
            reordered.extend(order.iter().map(|&class| theta[class]));
        } else {
            let coefficient =
                |class: usize, term| if class == 0 { 0.0 } else { theta[(class - 1) * self.terms + term] };
            for &class in &order[1..] {
                reordered.extend((0..self.terms).map(|term| coefficient(class, term) - coefficient(order[0], term)));
            }
        }
        for level in theta[self.probabilities.clone()].chunks(self.classes) {
            reordered.extend(order.iter().map(|&class| level[class]));
        }
        for by_class in [&theta[self.means.clone()], &theta[self.covariances.clone()]] {
            let size = by_class.len() / self.classes;
            order.iter().for_each(|class| reordered.extend_from_slice(&by_class[class * size..][..size]));
        }
        reordered
    }

    /// Turns each class's scatter matrix into the covariance of this structure that fits it best.
    pub fn constrain(&self, scatters: &mut [f64], sizes: &[f64]) {
        let size = self.covariance_size;
        if self.covariance.is_shared() {
            let total: f64 = sizes.iter().sum();
            for entry in 0..size {
                let pooled = scatters.iter().skip(entry).step_by(size).sum::<f64>() / total;
                scatters.iter_mut().skip(entry).step_by(size).for_each(|value| *value = pooled);
            }
        } else {
            scatters
                .chunks_mut(size)
                .zip(sizes)
                .for_each(|(scatter, n)| scatter.iter_mut().for_each(|value| *value /= n));
        }
        if self.covariance.is_spherical() {
            // One variance in the items' own units.
            let scales = &self.frame.scales;
            for variances in scatters.chunks_mut(size) {
                let common =
                    variances.iter().zip(scales).map(|(variance, scale)| variance * scale * scale).sum::<f64>()
                        / size as f64;
                variances.iter_mut().zip(scales).for_each(|(variance, scale)| *variance = common / (scale * scale));
            }
        }
    }
}

/// Rescales each simplex's roots to unit length, and keeps them off exactly 0, which EM could never leave.
pub fn project(theta: &mut [f64], simplices: &[Simplex]) {
    for simplex in simplices {
        let scale = 1.0 / simplex.clone().map(|at| theta[at] * theta[at]).sum::<f64>().sqrt();
        for at in simplex.clone() {
            let root = theta[at] * scale;
            theta[at] = if root.abs() < 1e-9 { 1e-9 } else { root };
        }
    }
}

/// The class probabilities of a multinomial logit in which the first class has log odds 0.
pub fn softmax(coefficients: &[f64], design: &[f64], priors: &mut [f64]) {
    priors[0] = 0.0;
    for (log_odds, coefficients) in priors[1..].iter_mut().zip(coefficients.chunks(design.len())) {
        *log_odds = coefficients.iter().zip(design).map(|(b, x)| b * x).sum();
    }
    let top = priors.iter().copied().fold(0.0, f64::max);
    priors.iter_mut().for_each(|prior| *prior = (*prior - top).exp().max(FLOOR));
    crate::stats::normalise(priors);
}
