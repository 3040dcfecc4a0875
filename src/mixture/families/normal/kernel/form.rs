//! What each form of the pass does, and what it is given of a batch.

use super::classes::Classes;
use super::moments::Moments;
use crate::mixture::families::normal::columns::{Blanks, Columns};
use crate::mixture::families::normal::layout::Layout;
use crate::mixture::kernel::{Column, Joint};
use crate::mixture::sample::{Batch, Sample};

/// One way to get the log densities and the moments. The methods are called in this order.
pub(super) trait Form {
    /// Takes new parameters, and clears its own sums.
    fn load(&mut self, classes: &Classes);

    /// Adds a batch's log densities to the joint's.
    fn multiply(&mut self, classes: &Classes, view: &View, joint: &mut Joint);

    /// Adds the same batch to the moments, or to its own sums. `weights` holds the joint's values, class by class.
    fn accumulate(&mut self, classes: &Classes, view: &View, joint: &mut Joint, weights: &[Column], to: &mut Moments);

    /// Completes the moments after the last batch.
    fn finish(&self, classes: &Classes, sizes: &[f64], moments: &mut Moments);
}

/// One batch of the block's values, by item and by pattern.
pub(super) struct View<'a> {
    pub patterns: usize,
    /// Item by item, with 0 for missing.
    pub columns: Vec<&'a Column>,
    pub blanks: &'a Blanks,
    /// The sample's values from the batch's first one on, and how far apart its patterns lie.
    values: &'a [f64],
    stride: usize,
}

impl<'a> View<'a> {
    pub fn new(layout: &Layout, sample: &'a Sample, columns: &'a Columns, batch: &Batch) -> Self {
        let stride = sample.schema.numeric_items();
        View {
            patterns: batch.patterns.len(),
            columns: columns.of_batch(batch),
            blanks: &columns.blanks[batch.index],
            values: &sample.values[batch.patterns.start * stride + layout.columns.start..],
            stride,
        }
    }

    /// One pattern's values, with NaN for missing.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.stride..][..self.columns.len()]
    }
}
