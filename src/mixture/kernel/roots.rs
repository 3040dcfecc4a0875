//! Probabilities are held as their square roots. Any step is then valid once rescaled, and a maximum at
//! probability 0 is an ordinary smooth one.

use std::ops::Range;

/// No probability is smaller, so that products of many of them have a known lower bound.
pub const FLOOR: f64 = 1e-12;
/// EM multiplies a root, so it could never leave exactly 0.
const SMALLEST_ROOT: f64 = 1e-9;

/// The places of the roots of probabilities that sum to 1.
#[derive(Clone, Debug)]
pub struct Simplex {
    pub within: Range<usize>,
    pub stride: usize,
}

impl Simplex {
    pub fn places(&self) -> impl Iterator<Item = usize> + use<> {
        self.within.clone().step_by(self.stride)
    }

    pub fn shifted(self, offset: usize) -> Self {
        Simplex { within: self.within.start + offset..self.within.end + offset, ..self }
    }
}

/// The probability of a root.
pub fn floored(root: f64) -> f64 {
    if root * root > FLOOR { root * root } else { FLOOR }
}

/// Whether a probability is at 0 or 1, where it has no standard error.
pub fn is_boundary(probability: f64) -> bool {
    probability.min(1.0 - probability) < 1e-6
}

/// The step and the gradient of one root u, whose outcome has `count` of `total` expected cases.
/// EM multiplies p = u² by count / (total p).
pub fn update_root(root: f64, count: f64, total: f64) -> (f64, f64) {
    let ratio = if total > 1e-200 { count / (total * floored(root)) } else { 1.0 };
    (root * (ratio.sqrt() - 1.0), 2.0 * total * root * (ratio - 1.0))
}

/// Rescales each simplex's roots to unit length, and keeps them off 0.
pub fn project(theta: &mut [f64], simplices: &[Simplex]) {
    for simplex in simplices {
        let scale = 1.0 / simplex.places().map(|at| theta[at] * theta[at]).sum::<f64>().sqrt();
        for at in simplex.places() {
            let root = theta[at] * scale;
            theta[at] = if root.abs() < SMALLEST_ROOT { SMALLEST_ROOT } else { root };
        }
    }
}
