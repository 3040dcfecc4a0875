//! Whether a latent class model's parameters can be told apart at all.
//!
//! It is the rank of the map from parameters to cell probabilities at a random interior point.
//! Degrees of freedom do not decide it: four binary items with three classes have one, and fail.

use nalgebra::DMatrix;
use rand::RngExt;

use crate::stats::{Seed, descending, normalise};

/// The largest Jacobian whose rank is computed, in cells x parameters².
const MOST_WORK: f64 = 2e9;

pub fn is_identified(levels: &[usize], classes: usize) -> bool {
    let parameters = classes * (1 + levels.iter().map(|levels| levels - 1).sum::<usize>()) - 1;
    let cells: f64 = levels.iter().map(|&levels| levels as f64).product();
    if classes == 1 || meets_kruskal(levels, classes) {
        return true;
    }
    // Two items make a matrix, whose factors can always be rotated.
    if levels.len() < 3 || parameters as f64 > cells - 1.0 {
        return false;
    }
    // Beyond that size, counting is all that is done; the known exceptions to it are small or lopsided.
    cells * (parameters as f64).powi(2) > MOST_WORK || rank(levels, classes, cells as usize) > parameters
}

/// Kruskal's condition on a split of the items in three (Allman, Matias and Rhodes 2009).
fn meets_kruskal(levels: &[usize], classes: usize) -> bool {
    let mut parts = [1; 3];
    for item in descending(&levels.iter().map(|&levels| levels as f64).collect::<Vec<_>>()) {
        parts.sort_unstable();
        parts[0] = (parts[0] * levels[item]).min(classes);
    }
    parts.iter().sum::<usize>() >= 2 * classes + 2
}

/// The rank of the cell probabilities' derivatives with the total left free, which adds 1 to it.
fn rank(levels: &[usize], classes: usize, cells: usize) -> usize {
    let mut random = Seed::new(0).named("identification").random();
    let mut simplex = |&levels: &usize| {
        let mut probabilities: Vec<f64> = (0..levels).map(|_| random.random_range(0.05..1.0)).collect();
        normalise(&mut probabilities);
        probabilities
    };
    let mut columns = Vec::new();
    for _ in 0..classes {
        let probabilities: Vec<Vec<f64>> = levels.iter().map(&mut simplex).collect();
        let answer = |cell: usize, item: usize| cell / levels[..item].iter().product::<usize>() % levels[item];
        let class: Vec<f64> = (0..cells)
            .map(|cell| (0..levels.len()).map(|item| probabilities[item][answer(cell, item)]).product())
            .collect();
        columns.extend_from_slice(&class);
        for (item, &levels) in levels.iter().enumerate() {
            for level in 1..levels {
                columns.extend((0..cells).map(|cell| if answer(cell, item) == level { class[cell] } else { 0.0 }));
            }
        }
    }
    let pivots = DMatrix::from_vec(cells, columns.len() / cells, columns).full_piv_lu().u().map(f64::abs);
    (0..pivots.nrows()).filter(|&at| pivots[(at, at)] > 1e-12 * pivots[(0, 0)]).count()
}
