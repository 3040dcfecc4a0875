//! Squared Mahalanobis distances of a batch's centred columns, as log densities.

use wide::f64x8;

use super::matrix::Matrix;
use crate::mixture::kernel::{Column, add_to_chunk, chunk, chunks};

/// Adds ln_peak - ½ the sum of precision x value².
pub(super) fn add_diagonal(precisions: &[f64], centred: &[Column], patterns: usize, ln_peak: f64, to: &mut Column) {
    for index in chunks(patterns) {
        let mut squares = f64x8::ZERO;
        for (column, &precision) in centred.iter().zip(precisions) {
            squares += chunk(column, index) * chunk(column, index) * precision;
        }
        add_to_chunk(to, index, squares * -0.5 + ln_peak);
    }
}

/// A lower triangular W, laid out so that two of its rows share each load of a value.
#[derive(Clone, Default)]
pub(super) struct Whitener {
    /// With an odd number of rows the first stands alone, and this is its one entry.
    alone: Option<f64>,
    /// The other rows in pairs, interleaved, up to the diagonal of the second.
    pairs: Vec<[f64; 2]>,
}

impl Whitener {
    pub fn load(&mut self, matrix: &Matrix, dimensions: usize) {
        self.alone = (dimensions % 2 == 1).then(|| matrix.row(0)[0]);
        self.pairs.clear();
        for first in (dimensions % 2..dimensions).step_by(2) {
            let entries = matrix.row(first)[..first + 2].iter().zip(matrix.row(first + 1));
            self.pairs.extend(entries.map(|(&upper, &lower)| [upper, lower]));
        }
    }

    /// Adds ln_peak - ½ the squared length of W x values.
    pub fn add(&self, centred: &[Column], patterns: usize, ln_peak: f64, to: &mut Column) {
        for index in chunks(patterns) {
            let alone = self.alone.map_or(f64x8::ZERO, |entry| chunk(&centred[0], index) * entry);
            let (mut squares, mut rest, mut length) = (alone * alone, &self.pairs[..], centred.len() % 2 + 2);
            while let Some((pair, later)) = rest.split_at_checked(length) {
                let columns = &centred[..length];
                let (first, last) = (chunk(&columns[0], index), length - 1);
                let (mut upper, mut lower) = (first * pair[0][0], first * pair[0][1]);
                for (&[above, below], column) in pair[1..last].iter().zip(&columns[1..last]) {
                    upper += chunk(column, index) * above;
                    lower += chunk(column, index) * below;
                }
                lower += chunk(&columns[last], index) * pair[last][1];
                squares += upper * upper + lower * lower;
                (rest, length) = (later, length + 2);
            }
            add_to_chunk(to, index, squares * -0.5 + ln_peak);
        }
    }
}
