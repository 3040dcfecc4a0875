//! A normal block's columns of the sample, laid out for its kernel.

use std::ops::Range;
use std::sync::Arc;

use crate::mixture::kernel::{Column, column_of, padded};
use crate::mixture::sample::{Batch, Sample};

pub(super) struct Columns {
    /// Item by item, with 0 for missing, and [`padded`].
    pub values: Vec<Vec<f64>>,
    /// Batch by batch.
    pub blanks: Vec<Blanks>,
}

impl Columns {
    pub fn of(sample: &Sample, columns: &Range<usize>) -> Arc<Self> {
        let values = |column| padded(sample.column(column).map(|value| if value.is_nan() { 0.0 } else { value }));
        sample.packed(columns, || Columns {
            values: columns.clone().map(values).collect(),
            blanks: sample.batches().batches.iter().map(|batch| Blanks::new(sample, columns, batch)).collect(),
        })
    }

    /// Item by item.
    pub fn of_batch(&self, batch: &Batch) -> Vec<&Column> {
        self.values.iter().map(|values| column_of(values, batch)).collect()
    }
}

/// The values that a batch lacks. A row is a pattern's place in the batch.
#[derive(Default)]
pub(super) struct Blanks {
    /// The rows of each run, and its part of `items`.
    runs: Vec<(Range<u8>, Range<u32>)>,
    items: Vec<usize>,
    cells: Vec<(u32, u8)>,
}

/// Neighbouring rows that lack the same items, and at least one.
pub(super) struct Run<'a> {
    pub rows: Range<usize>,
    /// In rising order.
    pub missing: &'a [usize],
}

impl Blanks {
    fn new(sample: &Sample, columns: &Range<usize>, batch: &Batch) -> Self {
        let (mut blanks, mut missing, mut previous) = (Blanks::default(), Vec::new(), Vec::new());
        for (pattern, row) in batch.patterns.clone().zip(0..) {
            let values = &sample.values_of(pattern)[columns.clone()];
            missing.clear();
            missing.extend((0..values.len()).filter(|&item| values[item].is_nan()));
            blanks.cells.extend(missing.iter().map(|&item| (item as u32, row)));
            match blanks.runs.last_mut() {
                _ if missing.is_empty() => {}
                Some((rows, _)) if missing == previous => rows.end += 1,
                _ => {
                    let first = blanks.items.len() as u32;
                    blanks.items.extend(&missing);
                    blanks.runs.push((row..row + 1, first..blanks.items.len() as u32));
                }
            }
            std::mem::swap(&mut missing, &mut previous);
        }
        blanks
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// From the first row that lacks an item to the last.
    pub fn span(&self) -> Range<usize> {
        self.runs.first().zip(self.runs.last()).map_or(0..0, |(first, last)| first.0.start.into()..last.0.end.into())
    }

    /// The item and the row of every blank, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.cells.iter().map(|&(item, row)| (item as usize, row.into()))
    }

    pub fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        self.runs.iter().map(|(rows, items)| Run {
            rows: rows.start.into()..rows.end.into(),
            missing: &self.items[items.start as usize..items.end as usize],
        })
    }
}
