//! A nominal item's probabilities and mean score, with their intervals.

use crate::mixture::families::interface::Errors;
use crate::mixture::kernel::Sparse;
use crate::stats::Estimate;

/// The probability of each level in a class, whose roots are at `places`.
pub(super) fn probabilities(
    theta: &[f64],
    places: impl Iterator<Item = usize>,
    class: usize,
    errors: &Errors,
) -> Vec<Estimate> {
    places.map(|at| errors.probability(theta[at].powi(2), &[(at, 2.0 * theta[at])], class)).collect()
}

/// The mean of the levels' positions 1, 2, ….
pub(super) fn mean_score(theta: &[f64], places: impl Iterator<Item = usize>, errors: &Errors) -> Estimate {
    let (mut mean, mut derivatives) = (0.0, Sparse::new());
    for (level, at) in places.enumerate() {
        let score = (level + 1) as f64;
        mean += theta[at].powi(2) * score;
        derivatives.push((at, 2.0 * theta[at] * score));
    }
    Estimate::normal(mean, errors.variance(&derivatives), errors.level)
}
