//! Squared Mahalanobis distances of a batch's patterns, as log densities.

use std::borrow::Borrow;

use wide::f64x8;

use super::matrix::{Matrix, dot};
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

/// The map from x to W (x - mean), laid out so that two rows of the lower triangular W share each load of a value.
#[derive(Clone, Default)]
pub(super) struct Whitener {
    /// With an odd number of rows the first stands alone. These are its offset -W mean, and its one entry.
    alone: Option<[f64; 2]>,
    /// The other rows in interleaved pairs: their offsets, and then their entries up to the diagonal of the second.
    pairs: Vec<[f64; 2]>,
}

impl Whitener {
    /// An empty `mean` is for columns that are already centred.
    pub fn load(&mut self, matrix: &Matrix, dimensions: usize, mean: &[f64]) {
        let offset = |row: usize| -dot(&matrix.row(row)[..=row], mean);
        self.alone = (dimensions % 2 == 1).then(|| [offset(0), matrix.row(0)[0]]);
        self.pairs.clear();
        for first in (dimensions % 2..dimensions).step_by(2) {
            self.pairs.push([offset(first), offset(first + 1)]);
            let entries = matrix.row(first)[..first + 2].iter().zip(matrix.row(first + 1));
            self.pairs.extend(entries.map(|(&upper, &lower)| [upper, lower]));
        }
    }

    /// Adds ln_peak - ½ the squared length of W (x - mean).
    #[inline(never)]
    pub fn add(&self, columns: &[impl Borrow<Column>], patterns: usize, ln_peak: f64, to: &mut Column) {
        for index in chunks(patterns) {
            let values = |item: usize| chunk(columns[item].borrow(), index);
            let alone = self.alone.map_or(f64x8::ZERO, |[offset, entry]| values(0) * entry + offset);
            let (mut squares, mut rest, mut last) = (alone * alone, &self.pairs[..], columns.len() % 2 + 1);
            while let Some(([offsets, entries @ .., [_, diagonal]], later)) = rest.split_at_checked(last + 2) {
                let [mut upper, mut lower] = offsets.map(f64x8::splat);
                for (&[above, below], column) in entries.iter().zip(&columns[..last]) {
                    upper += chunk(column.borrow(), index) * above;
                    lower += chunk(column.borrow(), index) * below;
                }
                lower += values(last) * *diagonal;
                squares += upper * upper + lower * lower;
                (rest, last) = (later, last + 2);
            }
            add_to_chunk(to, index, squares * -0.5 + ln_peak);
        }
    }
}
