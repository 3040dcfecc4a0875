//! Weighted sums of columns, and of their products, over the patterns of a batch.
//!
//! The weights must be 0 from the last pattern to the end of its chunk.

use std::borrow::Borrow;

use wide::{f64x2, f64x8};

use crate::mixture::kernel::{Column, LANES, ZEROS, chunk, chunks, set_chunk};

/// Adds each column's weighted sum to `sums`, and its weighted sum of squares to `squares`.
pub(super) fn add_squares(
    weights: &Column,
    columns: &[Column],
    patterns: usize,
    sums: &mut [f64],
    squares: &mut [f64],
) {
    for ((column, sum), square) in columns.iter().zip(sums).zip(squares) {
        let (mut sums, mut squares) = (f64x8::ZERO, f64x8::ZERO);
        for index in chunks(patterns) {
            let weighted = chunk(weights, index) * chunk(column, index);
            sums += weighted;
            squares += weighted * chunk(column, index);
        }
        *sum += sums.reduce_add();
        *square += squares.reduce_add();
    }
}

/// Adds each column's weighted sum to `sums`, and the weighted products to the lower triangle of `scatter`.
/// Some entries just above the diagonal change too.
pub(super) fn add_scatter(
    weights: &Column,
    columns: &[Column],
    patterns: usize,
    sums: &mut [f64],
    scatter: &mut [f64],
) {
    // The rows are taken in pairs. If one is left over, it is the first, which has only one entry.
    let (dimensions, alone) = (columns.len(), columns.len() % 2);
    add_squares(weights, &columns[..alone], patterns, sums, scatter);
    let mut weighted = [ZEROS; 2];
    for first in (alone..dimensions).step_by(2) {
        let (pair, mut pair_sums) = (&columns[first..first + 2], [f64x8::ZERO; 2]);
        for index in chunks(patterns) {
            for row in 0..2 {
                let values = chunk(weights, index) * chunk(&pair[row], index);
                set_chunk(&mut weighted[row], index, values);
                pair_sums[row] += values;
            }
        }
        (0..2).for_each(|row| sums[first + row] += pair_sums[row].reduce_add());
        add_dots(&weighted, &columns[..first + 2], patterns, &mut scatter[first * dimensions..], dimensions);
    }
}

/// Adds the dot product of `left[a]` and `right[b]` to `sums[a * stride + b]`.
///
/// It works in tiles of up to five right columns, the most whose sums fit in sixteen registers with two left ones.
pub(super) fn add_dots<const ROWS: usize>(
    left: &[Column; ROWS],
    right: &[impl Borrow<Column>],
    patterns: usize,
    sums: &mut [f64],
    stride: usize,
) {
    let mut done = 0;
    while done < right.len() {
        let (right, sums) = (&right[done..], &mut sums[done..]);
        done += match right.len() {
            1 => add_tile::<ROWS, 1>(left, right, patterns, sums, stride),
            2 => add_tile::<ROWS, 2>(left, right, patterns, sums, stride),
            3 | 6 => add_tile::<ROWS, 3>(left, right, patterns, sums, stride),
            4 | 7 | 8 => add_tile::<ROWS, 4>(left, right, patterns, sums, stride),
            _ => add_tile::<ROWS, 5>(left, right, patterns, sums, stride),
        };
    }
}

/// Returns the number of right columns that it took.
#[inline(never)]
fn add_tile<const ROWS: usize, const COLUMNS: usize>(
    left: &[Column; ROWS],
    right: &[impl Borrow<Column>],
    patterns: usize,
    sums: &mut [f64],
    stride: usize,
) -> usize {
    let vector = |column: &Column, at: usize| f64x2::from_array(column.as_chunks().0[at]);
    let right: [&Column; COLUMNS] = std::array::from_fn(|b| right[b].borrow());
    let mut tile = [[f64x2::ZERO; COLUMNS]; ROWS];
    for at in 0..chunks(patterns).end * LANES / 2 {
        for b in 0..COLUMNS {
            (0..ROWS).for_each(|a| tile[a][b] += vector(&left[a], at) * vector(right[b], at));
        }
    }
    for (a, tile) in tile.iter().enumerate() {
        sums[a * stride..][..COLUMNS].iter_mut().zip(tile).for_each(|(sum, dot)| *sum += dot.reduce_add());
    }
    COLUMNS
}
