//! Weighted sums of columns, and of their products, over the patterns of a batch.
//!
//! The weights must be 0 from the last pattern to the end of its chunk.

use std::borrow::Borrow;

use wide::{f64x2, f64x8};

use crate::mixture::kernel::{Column, ZEROS, chunk, chunks, set_vector, vector, vectors};

/// Adds each column's weighted sum to `sums`, and its weighted sum of squares to `squares`.
pub(super) fn add_squares(
    weights: &Column,
    columns: &[impl Borrow<Column>],
    patterns: usize,
    sums: &mut [f64],
    squares: &mut [f64],
) {
    for ((column, sum), square) in columns.iter().map(Borrow::borrow).zip(sums).zip(squares) {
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
pub(super) fn add_scatter(
    weights: &Column,
    columns: &[impl Borrow<Column>],
    patterns: usize,
    sums: &mut [f64],
    scatter: &mut [f64],
) {
    // The rows are taken in pairs. If one is left over, it is the first, which has only one entry.
    let (dimensions, alone) = (columns.len(), columns.len() % 2);
    add_squares(weights, &columns[..alone], patterns, sums, scatter);
    let mut weighted = [ZEROS; 2];
    for first in (alone..dimensions).step_by(2) {
        let (left, pair) = columns[..first + 2].split_last_chunk().expect("two rows are left");
        let [upper_sum, lower_sum, upper_square, product, lower_square] =
            weigh(weights, pair.each_ref().map(Borrow::borrow), patterns, &mut weighted);
        sums[first] += upper_sum;
        sums[first + 1] += lower_sum;
        let rows = &mut scatter[first * dimensions..];
        rows[first] += upper_square;
        rows[dimensions + first] += product;
        rows[dimensions + first + 1] += lower_square;
        add_dots(&weighted, left, patterns, rows, dimensions);
    }
}

/// Writes two columns times the weights. It returns their weighted sums, and the lower triangle of their products.
#[inline(never)]
fn weigh(weights: &Column, pair: [&Column; 2], patterns: usize, weighted: &mut [Column; 2]) -> [f64; 5] {
    let mut sums = [f64x2::ZERO; 5];
    for index in vectors(patterns) {
        let (a, b) = (vector(pair[0], index), vector(pair[1], index));
        let (weighted_a, weighted_b) = (vector(weights, index) * a, vector(weights, index) * b);
        set_vector(&mut weighted[0], index, weighted_a);
        set_vector(&mut weighted[1], index, weighted_b);
        let terms = [weighted_a, weighted_b, weighted_a * a, weighted_b * a, weighted_b * b];
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
    }
    sums.map(f64x2::reduce_add)
}

/// Adds the dot product of `left[a]` and `right[b]` to `sums[a * stride + b]`.
///
/// It works in tiles of up to four right columns, the most whose sums fit in sixteen registers with two left ones.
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
            3 | 5 | 6 => add_tile::<ROWS, 3>(left, right, patterns, sums, stride),
            _ => add_tile::<ROWS, 4>(left, right, patterns, sums, stride),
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
    let right: [&Column; COLUMNS] = std::array::from_fn(|b| right[b].borrow());
    let mut tile = [[f64x2::ZERO; COLUMNS]; ROWS];
    for at in vectors(patterns) {
        for b in 0..COLUMNS {
            (0..ROWS).for_each(|a| tile[a][b] += vector(&left[a], at) * vector(right[b], at));
        }
    }
    for (a, tile) in tile.iter().enumerate() {
        sums[a * stride..][..COLUMNS].iter_mut().zip(tile).for_each(|(sum, dot)| *sum += dot.reduce_add());
    }
    COLUMNS
}
