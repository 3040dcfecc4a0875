//! A sample's patterns, cut into the batches that the kernels take one at a time.

use std::ops::Range;

/// The most patterns in a batch, so that a batch's class probabilities stay in the nearest cache.
pub const BATCH: usize = 128;

/// Neighbouring patterns. Every batch but the last is full.
#[derive(Clone, Debug)]
pub struct Batch {
    /// Its place among the sample's batches.
    pub index: usize,
    pub patterns: Range<usize>,
    pub has_one_weight: bool,
}

#[derive(Clone, Debug)]
pub struct Batches {
    pub batches: Vec<Batch>,
    /// Each pattern's total weight.
    pub weights: Vec<f64>,
}

impl Batches {
    pub(super) fn new(weights: Vec<f64>) -> Self {
        let batch = |(index, weights): (usize, &[f64])| Batch {
            index,
            patterns: index * BATCH..index * BATCH + weights.len(),
            has_one_weight: weights.iter().all(|&weight| weight == weights[0]),
        };
        let batches = weights.chunks(BATCH).enumerate().map(batch).collect();
        Batches { batches, weights }
    }
}
