//! A normal block's columns of the sample, laid out for its kernel.

use std::ops::Range;
use std::sync::Arc;

use crate::mixture::kernel::LANES;
use crate::mixture::sample::{Batch, Sample};

pub(super) struct Columns {
    /// Item by item, with 0 for missing, and padded with zeros so that the last chunk is whole.
    pub values: Vec<Vec<f64>>,
    /// For each batch, the items that it lacks.
    pub missing: Vec<Vec<usize>>,
}

impl Columns {
    pub fn of(sample: &Sample, columns: &Range<usize>) -> Arc<Self> {
        let values = |column| {
            sample.column(column).map(|value| if value.is_nan() { 0.0 } else { value }).chain([0.0; LANES]).collect()
        };
        let missing = |batch: &Batch| {
            let first = &sample.values_of(batch.patterns.start)[columns.clone()];
            (0..first.len()).filter(|&item| first[item].is_nan()).collect()
        };
        sample.packed(columns, || Columns {
            values: columns.clone().map(values).collect(),
            missing: sample.batches().batches.iter().map(missing).collect(),
        })
    }
}
