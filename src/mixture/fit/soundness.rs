//! Whether a solution is a real one, and whether two solutions are the same.

use super::maximise::{Ending, Run};
use crate::mixture::families::Tolerance;
use crate::mixture::model::Model;

/// Two classes of one solution this close are the same class. The likelihood is so flat where two classes merge that
/// EM stops while their means are still a little apart.
const REPEATED_CLASS: Tolerance = Tolerance { probability: 0.01, sds: 0.1 };
/// Two solutions whose classes are this close differ only in where their runs stopped.
const SAME_SOLUTION: Tolerance = Tolerance { probability: 0.05, sds: 0.05 };

/// Whether the run collapsed, has a degenerate class, or repeats a class where one of its families forbids that.
pub fn is_degenerate(model: &Model, run: &Run) -> bool {
    if run.ending == Ending::Collapsed {
        return true;
    }
    let theta = &run.theta[..];
    let checks_repeats =
        run.ending == Ending::Converged && model.blocks_at(theta).any(|(block, _)| block.forbids_repeated_classes());
    let repeats = |class| (0..class).any(|other| are_alike(model, (theta, class), (theta, other), REPEATED_CLASS));
    (0..model.classes).any(|class| {
        model.blocks_at(theta).any(|(block, theta)| block.is_degenerate(theta, class, run.sizes[class]))
            || (checks_repeats && repeats(class))
    })
}

/// Whether every class of each solution is like some class of the other, whatever their order.
pub fn is_same_solution(model: &Model, a: &[f64], b: &[f64]) -> bool {
    let has_match =
        |a, class, b| (0..model.classes).any(|other| are_alike(model, (a, class), (b, other), SAME_SOLUTION));
    (0..model.classes).all(|class| has_match(a, class, b) && has_match(b, class, a))
}

fn are_alike(
    model: &Model,
    (a, class_a): (&[f64], usize),
    (b, class_b): (&[f64], usize),
    tolerance: Tolerance,
) -> bool {
    let mut blocks = model.blocks_at(a).zip(model.blocks_at(b));
    blocks.all(|((block, a), (_, b))| block.are_alike((a, class_a), (b, class_b), tolerance))
}
