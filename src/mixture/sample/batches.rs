//! A sample's patterns, cut into the batches that the kernels take one at a time.

use std::ops::Range;

/// The most patterns in a batch, so that a batch's class probabilities stay in the nearest cache.
pub const BATCH: usize = 128;

/// Neighbouring patterns that lack the same numeric items.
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
    pub(super) fn new(weights: Vec<f64>, lack_the_same: impl Fn(usize, usize) -> bool) -> Self {
        let (mut batches, mut start) = (Vec::new(), 0);
        while start < weights.len() {
            let length = (start..weights.len()).take(BATCH).take_while(|&other| lack_the_same(start, other)).count();
            let patterns = start..start + length;
            let has_one_weight = weights[patterns.clone()].iter().all(|&weight| weight == weights[start]);
            batches.push(Batch { index: batches.len(), patterns, has_one_weight });
            start += length;
        }
        Batches { batches, weights }
    }
}
