//! Small matrices whose rows are padded with zeros to whole vectors.
//!
//! A pass factorises and multiplies them for every class, so nothing here allocates.

use wide::f64x8;

use crate::mixture::kernel::LANES;

#[derive(Clone)]
pub(super) struct Matrix {
    /// The chunks in a row.
    width: usize,
    chunks: Vec<[f64; LANES]>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let width = columns.div_ceil(LANES);
        Matrix { width, chunks: vec![[0.0; LANES]; rows * width] }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// With its padding.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f64] {
        self.chunks[row * self.width..][..self.width].as_flattened()
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [f64] {
        self.chunks[row * self.width..][..self.width].as_flattened_mut()
    }

    #[inline(always)]
    pub fn chunk(&self, row: usize, index: usize) -> f64x8 {
        f64x8::from_array(self.chunks[row * self.width + index])
    }

    #[inline(always)]
    pub fn set_chunk(&mut self, row: usize, index: usize, values: f64x8) {
        self.chunks[row * self.width + index] = values.to_array();
    }

    /// One chunk of the sum of coefficient x row, over the rows from `first` on.
    #[inline(always)]
    pub fn combine(&self, coefficients: &[f64], first: usize, index: usize) -> f64x8 {
        let (mut sum, mut at) = (f64x8::ZERO, first * self.width + index);
        for &coefficient in coefficients {
            sum += f64x8::from_array(self.chunks[at]) * coefficient;
            at += self.width;
        }
        sum
    }

    /// Copies the lower triangle of a square matrix of this size to the upper one.
    pub fn mirror(&mut self, size: usize) {
        mirror(self.chunks.as_flattened_mut(), size, self.width * LANES);
    }
}

/// Copies the lower triangle to the upper one, in a square matrix whose rows start `stride` apart.
pub(super) fn mirror(matrix: &mut [f64], size: usize, stride: usize) {
    for a in 1..size {
        let (above, row) = matrix.split_at_mut(a * stride);
        row[..a].iter().enumerate().for_each(|(b, &value)| above[b * stride + a] = value);
    }
}

/// Adds factor x values to the sums, as far as the shorter goes.
#[inline(always)]
pub(super) fn add_multiple(sums: &mut [f64], factor: f64, values: &[f64]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

pub(super) fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
