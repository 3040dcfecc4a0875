//! Columns with one number for each pattern of a batch, which the numeric kernels read along the vector lanes.

use wide::{f64x2, f64x8};

use crate::mixture::sample::{BATCH, Batch};

/// The patterns in a chunk: four vectors, whose sums do not wait for each other.
pub const LANES: usize = 8;

/// It is one chunk longer than a batch, since columns a power of two apart would evict each other from the cache.
pub type Column = [f64; BATCH + LANES];
pub const ZEROS: Column = [0.0; BATCH + LANES];

/// A value for every pattern of a sample, followed by enough zeros to give the last batch a whole column.
pub fn padded(values: impl Iterator<Item = f64>) -> Vec<f64> {
    values.chain(ZEROS).collect()
}

/// A batch's part of [`padded`] values.
pub fn column_of<'a>(values: &'a [f64], batch: &Batch) -> &'a Column {
    values[batch.patterns.start..].first_chunk().expect("the values are padded")
}

/// The chunks that hold so many patterns. The explicit limit spares the loops over them their bounds checks.
#[inline(always)]
pub fn chunks(patterns: usize) -> std::ops::Range<usize> {
    0..patterns.div_ceil(LANES).min(BATCH / LANES)
}

#[inline(always)]
pub fn chunk(column: &Column, index: usize) -> f64x8 {
    f64x8::from_array(column.as_chunks().0[index])
}

#[inline(always)]
pub fn set_chunk(column: &mut Column, index: usize, values: f64x8) {
    column.as_chunks_mut().0[index] = values.to_array();
}

#[inline(always)]
pub fn add_to_chunk(column: &mut Column, index: usize, values: f64x8) {
    set_chunk(column, index, chunk(column, index) + values);
}

/// The single vectors in the chunks that hold so many patterns, for loops that have no registers for whole chunks.
#[inline(always)]
pub fn vectors(patterns: usize) -> std::ops::Range<usize> {
    0..chunks(patterns).end * LANES / 2
}

#[inline(always)]
pub fn vector(column: &Column, index: usize) -> f64x2 {
    f64x2::from_array(column.as_chunks().0[index])
}

#[inline(always)]
pub fn set_vector(column: &mut Column, index: usize, values: f64x2) {
    column.as_chunks_mut().0[index] = values.to_array();
}
