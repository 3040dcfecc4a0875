//! The inverse P of one covariance S, and the products with it.

use super::matrix::{Matrix, dot, mirror};
use crate::mixture::families::normal::layout::Layout;
use crate::mixture::kernel::LANES;

/// A covariance has collapsed if an item's variance given the items before it is under this many squared steps between
/// its values, or this share of its own variance, or what f64 can tell from 0 in standard units.
const STEP_FLOOR: f64 = 1e-3;
const SHARE_FLOOR: f64 = 1e-12;
const FLOOR: f64 = 1e-24;
/// So many variances or precisions can be multiplied within the range of f64, and then need only one logarithm.
pub(super) const FACTORS_PER_LN: usize = 4;

#[derive(Clone)]
pub(super) struct Precision {
    is_full: bool,
    /// The diagonals of S and of P.
    pub variances: Vec<f64>,
    pub diagonal: Vec<f64>,
    /// Of S.
    pub ln_determinant: f64,
    /// P itself. This and the other matrices are empty unless the covariance is full.
    pub matrix: Matrix,
    /// The lower triangular W with W'W = P.
    pub whitener: Matrix,
    /// The upper triangular U with U'U = S. What lies under its diagonal means nothing.
    factor: Matrix,
    /// Each item's variance given the items before it.
    pivots: Vec<f64>,
    /// Room for one column of a matrix.
    column: Vec<f64>,
}

impl Precision {
    pub fn new(layout: &Layout) -> Self {
        let (is_full, vector) = (layout.covariance.is_full(), vec![0.0; layout.dimensions()]);
        let matrix = Matrix::zeros(if is_full { vector.len() } else { 0 }, vector.len());
        Precision {
            is_full,
            variances: vector.clone(),
            diagonal: vector.clone(),
            ln_determinant: 0.0,
            whitener: matrix.clone(),
            factor: matrix.clone(),
            matrix,
            pivots: vector.clone(),
            column: vector,
        }
    }

    /// False if the covariance has collapsed.
    pub fn load(&mut self, covariance: &[f64], steps: &[f64]) -> bool {
        if self.is_full {
            self.factorise(covariance);
            self.multiply_whiteners();
        } else {
            self.variances.copy_from_slice(covariance);
            self.pivots.copy_from_slice(covariance);
            self.diagonal.iter_mut().zip(covariance).for_each(|(precision, variance)| *precision = 1.0 / variance);
        }
        self.ln_determinant = self.pivots.chunks(FACTORS_PER_LN).map(|some| some.iter().product::<f64>().ln()).sum();
        let floor = |(variance, step): (&f64, &f64)| (STEP_FLOOR * step * step).max(SHARE_FLOOR * variance).max(FLOOR);
        self.variances.iter().zip(steps).map(floor).zip(&self.pivots).all(|(floor, &pivot)| pivot > floor)
    }

    /// Cholesky's elimination, which turns the rows of [S | I] into those of [U | W].
    fn factorise(&mut self, covariance: &[f64]) {
        let (dimensions, width) = (self.pivots.len(), self.factor.width());
        for (item, covariances) in covariance.chunks(dimensions).enumerate() {
            let above = &mut self.column[..item];
            above.iter_mut().enumerate().for_each(|(row, entry)| *entry = self.factor.row(row)[item]);
            self.factor.row_mut(item)[..dimensions].copy_from_slice(covariances);
            for index in item / LANES..width {
                let rest = self.factor.chunk(item, index) - self.factor.combine(above, 0, index);
                self.factor.set_chunk(item, index, rest);
            }
            (self.variances[item], self.pivots[item]) = (covariances[item], self.factor.row(item)[item]);
            let scale = 1.0 / self.pivots[item].sqrt();
            for index in item / LANES..width {
                self.factor.set_chunk(item, index, self.factor.chunk(item, index) * scale);
            }
            for index in 0..=item / LANES {
                let first = index * LANES;
                self.whitener.set_chunk(item, index, self.whitener.combine(&above[first..], first, index) * -scale);
            }
            self.whitener.row_mut(item)[item] = scale;
        }
    }

    /// P = W'W.
    fn multiply_whiteners(&mut self) {
        let dimensions = self.pivots.len();
        for item in 0..dimensions {
            let below = &mut self.column[item..];
            below.iter_mut().zip(item..).for_each(|(entry, row)| *entry = self.whitener.row(row)[item]);
            for index in 0..=item / LANES {
                self.matrix.set_chunk(item, index, self.whitener.combine(below, item, index));
            }
            self.diagonal[item] = self.matrix.row(item)[item];
        }
        self.matrix.mirror(dimensions);
    }

    /// Writes P v.
    pub fn times(&self, vector: &[f64], product: &mut [f64]) {
        if self.is_full {
            for (index, product) in product.chunks_mut(LANES).enumerate() {
                product.copy_from_slice(&self.matrix.combine(vector, 0, index).as_array()[..product.len()]);
            }
        } else {
            product.iter_mut().zip(&self.diagonal).zip(vector).for_each(|((product, p), v)| *product = p * v);
        }
    }

    /// The trace of P M, for a symmetric M stored as the covariance is.
    pub fn trace_with(&self, matrix: &[f64]) -> f64 {
        if !self.is_full {
            return dot(&self.diagonal, matrix);
        }
        matrix.chunks(self.pivots.len()).enumerate().map(|(item, row)| dot(self.matrix.row(item), row)).sum()
    }

    /// Turns a symmetric M, stored as the covariance is, into P M P. `room` is for a matrix of P's size.
    pub fn sandwich(&self, matrix: &mut [f64], room: &mut Matrix) {
        if !self.is_full {
            return matrix.iter_mut().zip(&self.diagonal).for_each(|(entry, p)| *entry *= p * p);
        }
        let dimensions = self.pivots.len();
        for (item, row) in matrix.chunks(dimensions).enumerate() {
            (0..room.width()).for_each(|index| room.set_chunk(item, index, self.matrix.combine(row, 0, index)));
        }
        for (item, row) in matrix.chunks_mut(dimensions).enumerate() {
            let precisions = &self.matrix.row(item)[..dimensions];
            for (index, entries) in row.chunks_mut(LANES).enumerate().take(item / LANES + 1) {
                entries.copy_from_slice(&room.combine(precisions, 0, index).as_array()[..entries.len()]);
            }
        }
        mirror(matrix, dimensions, dimensions);
    }
}
