//! Whether a normal class is degenerate, and how far apart two classes are.

use super::layout::Layout;

/// A class is small if it has under this many times the d + 1 cases that a covariance needs. With more, what cases
/// gain by lining up by chance is less than BIC charges for their class.
const SMALL_CLASS: f64 = 4.0;
/// The lowest eigenvalue of a small class's own covariance, in standard units. A few cases can line up by chance.
const SMALL_CLASS_FLOOR: f64 = 1e-3;
/// The same for any other class, which may be as tight as f64 can describe.
const FLOOR: f64 = 1e-22;
/// The lowest eigenvalue in squared steps between values. Under it, the class sits on one rounded value.
const STEP_FLOOR: f64 = 0.01;
/// The lowest eigenvalue of the correlation matrix. Under it, the items are collinear in the class.
const CORRELATION_FLOOR: f64 = 1e-10;

/// A class is degenerate if it has collapsed onto too few cases or too few distinct values.
pub(super) fn is_degenerate(layout: &Layout, theta: &[f64], class: usize, size: f64) -> bool {
    let fewest = (layout.dimensions() + 1) as f64;
    // A shared covariance rests on all the cases, however few this class has.
    let is_small = size < SMALL_CLASS * fewest && !layout.covariance.is_shared();
    size < fewest - 1e-6
        || !exceeds(layout, theta, class, &|_| if is_small { SMALL_CLASS_FLOOR } else { FLOOR })
        || !exceeds(layout, theta, class, &|item| STEP_FLOOR * layout.steps[item].powi(2))
        || !exceeds(layout, theta, class, &|item| CORRELATION_FLOOR * theta[layout.variance_at(class, item)])
}

/// Whether the covariance minus a diagonal is positive definite: the same as every eigenvalue being
/// over 1 once the columns are scaled by that diagonal.
fn exceeds(layout: &Layout, theta: &[f64], class: usize, diagonal: &dyn Fn(usize) -> f64) -> bool {
    let mut items = 0..layout.dimensions();
    if !layout.covariance.is_full() {
        return items.all(|item| theta[layout.variance_at(class, item)] > diagonal(item));
    }
    let mut matrix = layout.covariance_matrix(theta, class);
    items.for_each(|item| matrix[(item, item)] -= diagonal(item));
    matrix.cholesky().is_some()
}

/// The largest difference between two classes' means or covariances, relative to their own sds.
pub(super) fn distance(layout: &Layout, (a, class_a): (&[f64], usize), (b, class_b): (&[f64], usize)) -> f64 {
    let mut distance = 0.0_f64;
    let sd = |item| ((a[layout.variance_at(class_a, item)] + b[layout.variance_at(class_b, item)]) / 2.0).sqrt();
    for item in 0..layout.dimensions() {
        distance = distance.max((a[layout.mean_at(class_a, item)] - b[layout.mean_at(class_b, item)]).abs() / sd(item));
        for other in 0..=item {
            if let Some((at_a, at_b)) =
                layout.covariance_at(class_a, item, other).zip(layout.covariance_at(class_b, item, other))
            {
                distance = distance.max((a[at_a] - b[at_b]).abs() / (sd(item) * sd(other)));
            }
        }
    }
    distance
}
