//! A normal block's estimates, and the directions in which their errors are taken.

use super::layout::Layout;
use crate::mixture::families::interface::{Errors, ItemEstimates};
use crate::mixture::kernel::Sparse;
use crate::mixture::sample::Scale;
use crate::stats::Estimate;

pub(super) fn estimate(
    layout: &Layout,
    scales: &[Scale],
    theta: &[f64],
    errors: &Errors,
    estimates: &mut ItemEstimates,
) {
    for (item, scale) in scales.iter().enumerate() {
        let mean = |class| {
            let at = layout.mean_at(class, item);
            Estimate::normal(scale.restore(theta[at]), errors.variance(&[(at, scale.sd)]), errors.level)
        };
        let variance = |class| {
            let (at, unit) = (layout.variance_at(class, item), scale.sd * scale.sd);
            Estimate::positive(theta[at] * unit, errors.variance(&[(at, unit)]), errors.level)
        };
        estimates.means.push((0..layout.classes).map(mean).collect());
        estimates.variances.push((0..layout.classes).map(variance).collect());
    }
    for class in (0..layout.classes).filter(|_| layout.covariance.is_full()) {
        let (matrix, items) = (layout.covariance_matrix(theta, class), 0..layout.dimensions());
        let row = |a| items.clone().map(|b| matrix[(a, b)] / (matrix[(a, a)] * matrix[(b, b)]).sqrt()).collect();
        estimates.correlations.push(items.clone().map(row).collect());
    }
}

/// Each move is in the class's own sds. Values that the structure holds equal move together.
pub(super) fn free_directions(layout: &Layout, theta: &[f64]) -> Vec<Sparse> {
    let mut directions = Vec::new();
    let (dimensions, sd) = (layout.dimensions(), |class, item| theta[layout.variance_at(class, item)].sqrt());
    for class in 0..layout.classes {
        directions.extend((0..dimensions).map(|item| vec![(layout.mean_at(class, item), sd(class, item))]));
        let sharers = match (layout.covariance.is_shared(), class) {
            (false, _) => class..class + 1,
            (true, 0) => 0..layout.classes,
            (true, _) => continue,
        };
        let entries = |pairs: &[(usize, usize)]| -> Sparse {
            let entry = |class, &(a, b): &(usize, usize)| {
                Some((layout.covariance_at(class, a, b)?, sd(class, a) * sd(class, b)))
            };
            sharers.clone().flat_map(|class| pairs.iter().filter_map(move |pair| entry(class, pair))).collect()
        };
        if layout.covariance.is_spherical() {
            directions.push(entries(&(0..dimensions).map(|item| (item, item)).collect::<Vec<_>>()));
            continue;
        }
        for a in 0..dimensions {
            directions.push(entries(&[(a, a)]));
            directions.extend((0..a).filter(|_| layout.covariance.is_full()).map(|b| entries(&[(a, b), (b, a)])));
        }
    }
    directions
}
