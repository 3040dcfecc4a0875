//! Starting values for normal items.

use rand::RngExt;

use super::columns::Columns;
use super::layout::Layout;
use crate::mixture::sample::{Sample, Scale};
use crate::stats::{Random, descending, pick};

/// The means start at randomly chosen cases. Half of the starts spread them as k-means++ does, which finds small
/// distant classes.
pub(super) fn random_start(layout: &Layout, sample: &Sample, random: &mut Random) -> Vec<f64> {
    let (columns, weights) = (Columns::of(sample, &layout.columns), &sample.batches().weights);
    let (mut theta, is_spread) = (vec![0.0; layout.covariances().end], random.random_bool(0.5));
    let (mut chances, mut nearest) = (weights.clone(), vec![f64::INFINITY; sample.len()]);
    for class in 0..layout.classes {
        let chosen = pick(random, &chances);
        for (item, column) in columns.values.iter().enumerate() {
            theta[layout.mean_at(class, item)] = column[chosen];
        }
        for (pattern, (nearest, chance)) in nearest.iter_mut().zip(&mut chances).enumerate() {
            *nearest =
                nearest.min(columns.values.iter().map(|column| (column[pattern] - column[chosen]).powi(2)).sum());
            *chance = weights[pattern] * if is_spread { *nearest + 1e-100 } else { f64::from(*nearest > 0.0) + 1e-100 };
        }
    }
    // From the whole sample's variance down to what one of K equal, separate classes would have.
    let variance = (layout.classes as f64).powf(-2.0 * random.random::<f64>() / layout.dimensions() as f64);
    for class in 0..layout.classes {
        for (item, step) in layout.steps.iter().enumerate() {
            // Rounding to the step has a variance of step² / 12.
            theta[layout.variance_at(class, item)] = variance.max(step * step / 12.0);
        }
    }
    layout.constrain(&mut theta[layout.covariances()], &vec![1.0; layout.classes]);
    theta
}

/// For one item: narrow classes, crowded towards the low end of its range and in the order of the fitted means.
pub(super) fn poor_start(layout: &Layout, scale: Scale, fitted: &[f64]) -> Vec<f64> {
    let (mut theta, count) = (fitted.to_vec(), layout.classes as f64);
    let [low, high] = [scale.range.0, scale.range.1].map(|end| scale.standardise(end).clamp(-2.5, 2.5));
    let negated_means: Vec<f64> = (0..layout.classes).map(|class| -fitted[layout.mean_at(class, 0)]).collect();
    for (rank, class) in descending(&negated_means).into_iter().enumerate() {
        theta[layout.mean_at(class, 0)] = low + 0.7 * (high - low) * (rank as f64 + 0.5) / count;
        theta[layout.variance_at(class, 0)] = count.powi(-2).max(layout.steps[0].powi(2));
    }
    theta
}
