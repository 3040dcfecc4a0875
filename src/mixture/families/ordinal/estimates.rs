//! An ordinal item's probabilities and mean score in each class, over all its styles, with their intervals.

use std::ops::Range;

use super::layout::Layout;
use crate::mixture::families::interface::{Errors, ItemEstimates};
use crate::mixture::kernel::{Sparse, is_boundary};
use crate::stats::{Estimate, largest};

/// A style's answers are all equally far from the middle if the variance of that distance is under this.
const NO_SPREAD: f64 = 1e-6;

pub(super) fn estimate(layout: &Layout, theta: &[f64], errors: &Errors, estimates: &mut ItemEstimates) {
    let table = layout.table(theta);
    for (item, levels) in layout.levels.iter().enumerate() {
        let mean_of = |class, value: &dyn Fn(usize) -> f64| mean(layout, theta, &table, (item, class), value);
        let probabilities = |class| {
            let estimate = |wanted| {
                let (p, derivatives) = mean_of(class, &|level| f64::from(level == wanted));
                errors.probability(p, &derivatives, class)
            };
            levels.clone().map(estimate).collect()
        };
        let score = |class| {
            let (score, derivatives) = mean_of(class, &|level| (level - levels.start + 1) as f64);
            Estimate::normal(score, errors.variance(&derivatives), errors.level)
        };
        estimates.probabilities.push((0..layout.classes).map(probabilities).collect());
        estimates.scores.push((0..layout.classes).map(score).collect());
    }
}

/// The mean in a class of some value of the item's level, and its derivatives. The derivative by a parameter is the
/// covariance of the value with what that parameter multiplies.
fn mean(
    layout: &Layout,
    theta: &[f64],
    table: &[f64],
    (item, class): (usize, usize),
    value: &dyn Fn(usize) -> f64,
) -> (f64, Sparse) {
    let (levels, mut mean) = (layout.levels[item].clone(), 0.0);
    let mut derivatives: Sparse =
        levels.clone().chain([layout.slopes(item).start + class]).map(|at| (at, 0.0)).collect();
    for (style, state) in layout.states_of(class).enumerate() {
        let (chance, probability) =
            (layout.chance(theta, state), |level: usize| table[level * layout.states() + state]);
        let (own, mut by_pull) = (levels.clone().map(|level| probability(level) * value(level)).sum::<f64>(), 0.0);
        for level in levels.clone() {
            let part = chance * probability(level) * (value(level) - own);
            derivatives[level - levels.start].1 += part;
            derivatives[levels.len()].1 += part * layout.scores[level];
            by_pull += part * layout.distances[level];
        }
        let root = layout.pulls().end + style;
        derivatives.extend([(layout.pulls().start + style, by_pull), (root, 2.0 * theta[root] * own)]);
        mean += chance * own;
    }
    (mean, derivatives)
}

/// The moves of the intercepts, slopes and pulls. One of each kind is redundant and stays still, and so does any
/// that is on its way to infinity: the slope of a class that gives only one answer, or the pull of a style that gives only
/// the middle or only the ends.
pub(super) fn free_directions(layout: &Layout, theta: &[f64]) -> Vec<Sparse> {
    let table = layout.table(theta);
    let by_class: Vec<Vec<f64>> =
        (0..layout.classes).map(|class| layout.class_probabilities(theta, &table, class)).collect();
    let has_choice = |style: &usize| {
        let spread = |(levels, class): (&Range<usize>, usize)| {
            let probability = |level: usize| table[level * layout.states() + style * layout.classes + class];
            let moment = |power| {
                levels.clone().map(|level| probability(level) * layout.distances[level].powi(power)).sum::<f64>()
            };
            moment(2) - moment(1).powi(2)
        };
        layout
            .levels
            .iter()
            .flat_map(|levels| (0..layout.classes).map(move |class| (levels, class)))
            .map(spread)
            .any(|spread| spread > NO_SPREAD)
    };
    let mut places: Vec<usize> =
        (0..layout.styles).filter(has_choice).skip(1).map(|style| layout.pulls().start + style).collect();
    for (item, levels) in layout.levels.iter().enumerate() {
        let varies = |class: &usize| {
            let probabilities = &by_class[*class][levels.clone()];
            let commonest = probabilities[largest(probabilities)];
            !is_boundary(commonest)
        };
        let varying: Vec<usize> = (0..layout.classes).filter(varies).collect();
        // An answer that only such classes give has an intercept that cannot be told from their slopes.
        let is_given = |level: &usize| varying.iter().any(|&class| !is_boundary(by_class[class][*level]));
        places.extend(levels.clone().filter(is_given).skip(1));
        places.extend(varying.iter().skip(1).map(|class| layout.slopes(item).start + class));
    }
    places.into_iter().map(|at| vec![(at, 1.0)]).collect()
}
