//! Random starting values.

use rand::RngExt;

use crate::mixture::model::{Layout, project};
use crate::mixture::sample::Sample;
use crate::stats::{Random, pick};

/// Equal shares, uniform random probabilities, and means at randomly chosen cases.
pub fn random_start(sample: &Sample, layout: &Layout, random: &mut Random) -> Vec<f64> {
    let mut theta = vec![0.0; layout.len()];
    theta[layout.membership.clone()].fill(if layout.terms == 0 { 1.0 } else { 0.0 });
    theta[layout.probabilities.clone()].fill_with(|| random.random_range(0.02_f64..1.0).sqrt());
    project(&mut theta, &layout.simplices());
    if sample.frame.dimensions() > 0 {
        place_normals(sample, layout, random, &mut theta);
    }
    theta
}

/// Half of the starts spread their means as k-means++ does, which finds small distant classes.
fn place_normals(sample: &Sample, layout: &Layout, random: &mut Random, theta: &mut [f64]) {
    let (packed, is_spread) = (sample.packed(), random.random_bool(0.5));
    let (mut chances, mut nearest) = (packed.weights.clone(), vec![f64::INFINITY; sample.len()]);
    for class in 0..layout.classes {
        let chosen = pick(random, &chances);
        for (item, column) in packed.columns.iter().enumerate() {
            theta[layout.mean_at(class, item)] = column[chosen];
        }
        for (pattern, (nearest, chance)) in nearest.iter_mut().zip(&mut chances).enumerate() {
            *nearest =
                nearest.min(packed.columns.iter().map(|column| (column[pattern] - column[chosen]).powi(2)).sum());
            *chance = packed.weights[pattern]
                * if is_spread { *nearest + 1e-100 } else { f64::from(*nearest > 0.0) + 1e-100 };
        }
    }
    // From the whole sample's variance down to what one of K equal, separate classes would have.
    let variance = (layout.classes as f64).powf(-2.0 * random.random::<f64>() / sample.frame.dimensions() as f64);
    for class in 0..layout.classes {
        for (item, step) in sample.frame.steps.iter().enumerate() {
            theta[layout.variance_at(class, item)] = variance.max(step * step / 12.0);
        }
    }
    layout.constrain(&mut theta[layout.covariances.clone()], &vec![1.0; layout.classes]);
}
