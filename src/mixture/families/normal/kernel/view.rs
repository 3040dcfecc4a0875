//! One batch of a normal block's values, by item and by pattern.

use crate::mixture::families::normal::columns::{Blanks, Columns};
use crate::mixture::families::normal::layout::Layout;
use crate::mixture::kernel::Column;
use crate::mixture::sample::{Batch, Sample};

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
