//! The covariance of each run's missing items given its others, with a group of classes along the vector lanes.
//!
//! With m the missing items and o the observed ones, it is C = inverse(P_mm), and |S_oo| = |S| |P_mm|.

use wide::f64x4;

use super::classes::{Classes, LN_TAU, interleave};
use super::precision::FACTORS_PER_LN;
use crate::mixture::families::normal::columns::{Blanks, Run};

/// Evaluates `$body` with a copy of it for each short length of the slice `$items`. In those copies its loops are
/// unrolled, and `$room` becomes an array that can live in registers. Its contents are not kept.
macro_rules! unrolled {
    ($items:ident, $room:ident => $body:expr) => {
        match $items.len() {
            1 => unrolled!(@ 1, $items, $room => $body),
            2 => unrolled!(@ 2, $items, $room => $body),
            3 => unrolled!(@ 3, $items, $room => $body),
            4 => unrolled!(@ 4, $items, $room => $body),
            _ => $body,
        }
    };
    (@ $length:literal, $items:ident, $room:ident => $body:expr) => {{
        let $items = &<[usize; $length]>::try_from($items).expect("the length was matched")[..];
        let $room = &mut [f64x4::ZERO; room_for($length)][..];
        $body
    }};
}
pub(super) use unrolled;

/// The length of the room in [`unrolled`]: a square matrix and a vector.
pub(super) const fn room_for(items: usize) -> usize {
    items * (items + 1)
}

#[derive(Clone, Default)]
pub(super) struct Conditionals {
    dimensions: usize,
    /// P, row by row.
    precisions: Vec<f64x4>,
    /// Run by run, C.
    covariances: Vec<f64x4>,
    /// Run by run, what the log density at the mean gains by leaving the missing items out.
    ln_gains: Vec<f64x4>,
}

/// One run's part of [`Conditionals`].
pub(super) struct Conditional<'a> {
    pub covariance: &'a [f64x4],
    pub ln_gain: f64x4,
}

impl Conditionals {
    pub fn load(&mut self, classes: &Classes, group: usize) {
        self.dimensions = classes.layout.dimensions();
        self.precisions.clear();
        let matrices = classes.members(group).map(|class| &classes.precision(class).matrix);
        for item in 0..self.dimensions {
            interleave(&mut self.precisions, matrices.map(|matrix| matrix.row(item)), self.dimensions);
        }
    }

    /// One row of P.
    pub fn row(&self, item: usize) -> &[f64x4] {
        &self.precisions[item * self.dimensions..][..self.dimensions]
    }

    /// The rows of P.
    #[inline(always)]
    pub fn rows(&self) -> std::slice::ChunksExact<'_, f64x4> {
        self.precisions.chunks_exact(self.dimensions)
    }

    pub fn condition(&mut self, blanks: &Blanks, room: &mut [f64x4]) {
        let entries = blanks.runs().map(|run| run.missing.len().pow(2)).sum();
        self.covariances.resize(self.covariances.len().max(entries), f64x4::ZERO);
        self.ln_gains.clear();
        let mut rest = &mut self.covariances[..];
        for Run { missing, .. } in blanks.runs() {
            let matrix = rest.split_off_mut(..missing.len().pow(2)).expect("there is room for every run");
            let ln_determinant = unrolled!(missing, room => {
                let size = missing.len();
                let (swept, matrix) = (&mut room[..size * size], &mut matrix[..size * size]);
                for (a, &item) in missing.iter().enumerate() {
                    let row = &self.precisions[item * self.dimensions..][..self.dimensions];
                    (0..a + 1).for_each(|b| swept[a * size + b] = row[missing[b]]);
                }
                let ln_determinant = sweep(swept, size);
                for a in 0..size {
                    (0..size).for_each(|b| matrix[a * size + b] = -swept[a.max(b) * size + a.min(b)]);
                }
                ln_determinant
            });
            self.ln_gains.push((ln_determinant - missing.len() as f64 * LN_TAU) * -0.5);
        }
    }

    /// The runs that were last conditioned on.
    #[inline(always)]
    pub fn of<'a>(&'a self, blanks: &'a Blanks) -> impl Iterator<Item = (Run<'a>, Conditional<'a>)> {
        let mut rest = &self.covariances[..];
        blanks.runs().zip(&self.ln_gains).map(move |(run, &ln_gain)| {
            let covariance = rest.split_off(..run.missing.len().pow(2)).expect("every run was conditioned on");
            (run, Conditional { covariance, ln_gain })
        })
    }
}

/// Sweeps the lower triangle of a matrix on every pivot, which leaves minus its inverse. Returns its log determinant.
#[inline(always)]
fn sweep(matrix: &mut [f64x4], size: usize) -> f64x4 {
    let at = |a: usize, b: usize| a.max(b) * size + a.min(b);
    let (mut ln_determinant, mut product) = (f64x4::ZERO, f64x4::ONE);
    for k in 0..size {
        if k > 0 && k % FACTORS_PER_LN == 0 {
            ln_determinant += ln(std::mem::replace(&mut product, f64x4::ONE));
        }
        product *= matrix[at(k, k)];
        let reciprocal = f64x4::ONE / matrix[at(k, k)];
        // From the last row up, since each row needs the old entries of column k above it.
        for a in (0..size).rev() {
            if a != k {
                let factor = matrix[at(a, k)] * reciprocal;
                for b in 0..a + 1 {
                    if b != k {
                        matrix[a * size + b] -= factor * matrix[at(b, k)];
                    }
                }
                matrix[at(a, k)] = factor;
            }
        }
        matrix[at(k, k)] = -reciprocal;
    }
    ln_determinant + ln(product)
}

/// One copy of the logarithm, for all the unrolled inversions.
#[inline(never)]
fn ln(values: f64x4) -> f64x4 {
    values.ln()
}

/// The dot product of two short vectors, for each class of a group.
#[inline(always)]
pub(super) fn dot(left: &[f64x4], right: &[f64x4]) -> f64x4 {
    (1..right.len()).fold(left[0] * right[0], |sum, at| sum + left[at] * right[at])
}
