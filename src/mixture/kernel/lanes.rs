//! Columns with one number for each pattern of a batch, which the numeric kernels read along the vector lanes.

use wide::f64x8;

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

/// exp(x) for x from -700 to 0, to within about as much as the rounding of x itself changes it.
///
/// With x = n ln 2 + r, it is 2^n times the [6/6] Padé approximant of exp(r), whose error is under 1e-18.
#[inline(always)]
pub fn exp(x: f64x8) -> f64x8 {
    /// Adding this rounds a number to a whole one, which is left in the lowest bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    const MANTISSA_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    let rounded = x * std::f64::consts::LOG2_E + ROUNDER;
    let r = x - (rounded - ROUNDER) * std::f64::consts::LN_2;
    let square = r * r;
    let even = ((square + 840.0) * square + 75_600.0) * square + 665_280.0;
    let odd = ((square * 42.0 + 10_080.0) * square + 332_640.0) * r;
    f64x8::from_bits(((even + odd) / (even - odd)).to_bits() + (rounded.to_bits() << MANTISSA_BITS))
}
