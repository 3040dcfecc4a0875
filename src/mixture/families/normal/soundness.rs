//! Whether a solution is a real one, and whether two solutions are the same.

use super::em::{Climb, Ending};
use super::model::Layout;

/// With d numeric items, a class is degenerate if it has collapsed onto too few cases or too few
/// distinct values, or repeats another class. A tight but well-filled class is sound.
pub fn is_degenerate(layout: &Layout, climb: &Climb) -> bool {
    let (theta, dimensions) = (&climb.theta, layout.frame.dimensions());
    if climb.ending == Ending::Collapsed || dimensions == 0 {
        return climb.ending == Ending::Collapsed;
    }
    let fewest = (dimensions + 1) as f64;
    let is_collapsed = |class: usize| {
        let size = climb.sizes[class];
        // A shared covariance rests on all the cases, however few this class has.
        let thin_class_floor = if size < 10.0 * fewest && !layout.covariance.is_shared() { 1e-3 } else { 1e-22 };
        let rounding_floor = |item| 1e-10 * theta[layout.variance_at(class, item)];
        size < fewest - 1e-6
            || !exceeds(layout, theta, class, &|_| thin_class_floor)
            || !exceeds(layout, theta, class, &|item| 0.01 * layout.frame.steps[item].powi(2))
            || !exceeds(layout, theta, class, &rounding_floor)
    };
    // The likelihood is so flat where two normals merge that EM stops while they are still a little apart.
    let repeats = |class: usize| (0..class).any(|other| are_alike(layout, (theta, class), (theta, other), (0.01, 0.1)));
    (0..layout.classes).any(|class| is_collapsed(class) || (climb.ending == Ending::Converged && repeats(class)))
}

/// Whether the covariance minus a diagonal is positive definite: the same as every eigenvalue being
/// over 1 once the columns are scaled by that diagonal.
fn exceeds(layout: &Layout, theta: &[f64], class: usize, diagonal: &dyn Fn(usize) -> f64) -> bool {
    let mut items = 0..layout.frame.dimensions();
    if !layout.covariance.is_full() {
        return items.all(|item| theta[layout.variance_at(class, item)] > diagonal(item));
    }
    let mut matrix = layout.covariance_matrix(theta, class);
    items.for_each(|item| matrix[(item, item)] -= diagonal(item));
    matrix.cholesky().is_some()
}

/// Whether two classes are within `limits`: of each other's probabilities, and of each other's means and
/// covariances relative to their own spread.
fn are_alike(
    layout: &Layout,
    (a, class_a): (&[f64], usize),
    (b, class_b): (&[f64], usize),
    limits: (f64, f64),
) -> bool {
    let levels = 0..layout.probabilities.len() / layout.classes;
    let probability =
        |level| a[layout.probability_at(level, class_a)].powi(2) - b[layout.probability_at(level, class_b)].powi(2);
    let mut distance = 0.0_f64;
    let sd = |item| ((a[layout.variance_at(class_a, item)] + b[layout.variance_at(class_b, item)]) / 2.0).sqrt();
    for item in 0..layout.frame.dimensions() {
        distance = distance.max((a[layout.mean_at(class_a, item)] - b[layout.mean_at(class_b, item)]).abs() / sd(item));
        for other in 0..=item {
            if let Some((at_a, at_b)) =
                layout.covariance_at(class_a, item, other).zip(layout.covariance_at(class_b, item, other))
            {
                distance = distance.max((a[at_a] - b[at_b]).abs() / (sd(item) * sd(other)));
            }
        }
    }
    distance < limits.1 && levels.map(probability).all(|difference| difference.abs() < limits.0)
}

/// Whether every class of each solution has a near twin in the other, whatever their order.
pub fn is_same_solution(layout: &Layout, a: &[f64], b: &[f64]) -> bool {
    let classes = 0..layout.classes;
    let is_covered = |a, b| {
        classes.clone().all(|class| classes.clone().any(|twin| are_alike(layout, (a, class), (b, twin), (0.05, 0.05))))
    };
    is_covered(a, b) && is_covered(b, a)
}
