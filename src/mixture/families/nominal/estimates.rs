//! A nominal item's probabilities and mean score, with their intervals.

use crate::mixture::families::interface::Errors;
use crate::mixture::kernel::{Sparse, is_boundary};
use crate::stats::{Estimate, Level};

/// The probability of each level in a class, whose roots are at `places`.
pub(super) fn probabilities(
    theta: &[f64],
    places: impl Iterator<Item = usize>,
    class: usize,
    errors: &Errors,
) -> Vec<Estimate> {
    let estimate = |at: usize| {
        let p = theta[at].powi(2);
        match errors.delta_method {
            Some(variance) => probability(p, variance(&[(at, 2.0 * theta[at])]), errors.sizes[class], errors.level),
            None => Estimate::bare(p),
        }
    };
    places.map(estimate).collect()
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

/// At 0 or 1 the interval reaches to the exact bound for no case among `cases`. Next to them a logit
/// interval runs to the far end, so it is kept within two normal half-widths of that bound.
fn probability(p: f64, variance: f64, cases: f64, level: Level) -> Estimate {
    let unseen = 1.0 - level.tail().powf(1.0 / cases.max(1.0));
    if is_boundary(p) {
        return Estimate {
            value: p.round(),
            se: None,
            interval: Some(if p < 0.5 { (0.0, unseen) } else { (1.0 - unseen, 1.0) }),
        };
    }
    let estimate = Estimate::probability(p, variance, level);
    let reach = unseen + 2.0 * level.z() * estimate.se.unwrap_or(0.0);
    Estimate {
        interval: estimate.interval.map(|(lower, upper)| (lower.max(p - reach), upper.min(p + reach))),
        ..estimate
    }
}
