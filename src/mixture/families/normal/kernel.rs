//! The kernel for normal items, eight patterns at a time.
//!
//! A missing value is replaced by its conditional mean, which leaves the quadratic form of the
//! observed items unchanged; its conditional covariance then corrects the determinant and the scatter.

use std::sync::Arc;

use nalgebra::DMatrix;
use wide::{f64x2, f64x8};

use super::columns::Columns;
use super::layout::Layout;
use crate::mixture::kernel::{CHUNKS, Joint, Kernel, LANES, Update};
use crate::mixture::sample::{BATCH, Batch, Sample};

const LN_TAU: f64 = 1.837_877_066_409_345_5;

pub(super) struct NormalKernel<'a> {
    layout: &'a Layout,
    columns: Arc<Columns>,
    classes: Vec<Class>,
    /// The missing items that the classes are conditioned on.
    missing: Vec<usize>,
}

#[derive(Clone, Default)]
struct Class {
    is_full: bool,
    mean: Vec<f64>,
    /// Of a full covariance, the inverse of the Cholesky factor: two rows at a time, interleaved, up to the diagonal.
    whitener: Vec<f64>,
    /// Stored as the covariance is: whole, or its diagonal.
    precision: Vec<f64>,
    ln_determinant: f64,
    /// Of the missing items given the others, stored likewise.
    conditional: Vec<f64>,
    /// The log density at the mean of the observed items.
    ln_peak: f64,
    /// The batch's values minus the mean: chunk by chunk, item by item.
    centred: Vec<f64x8>,
    /// Room for one chunk's P_mo (observed - mean).
    precision_products: Vec<f64x8>,
    /// Weighted sums of the centred values, and of their products: the lower triangle by rows, or the diagonal.
    sums: Vec<f64x2>,
    products: Vec<f64x2>,
}

impl<'a> NormalKernel<'a> {
    pub fn new(layout: &'a Layout, sample: &Sample) -> Self {
        let centred = vec![f64x8::ZERO; CHUNKS * layout.dimensions()];
        let classes = vec![Class { is_full: layout.covariance.is_full(), centred, ..Class::default() }; layout.classes];
        NormalKernel { layout, columns: Columns::of(sample, &layout.columns), classes, missing: Vec::new() }
    }
}

impl Kernel for NormalKernel<'_> {
    fn load(&mut self, theta: &[f64]) -> bool {
        self.missing.clear();
        self.classes.iter_mut().enumerate().all(|(index, class)| class.load(self.layout, theta, index).is_some())
    }

    fn is_logarithmic(&self) -> bool {
        true
    }

    fn multiply(&mut self, batch: &Batch, joint: &mut Joint) {
        let missing = &self.columns.missing[batch.index];
        if self.missing != *missing {
            self.missing.clone_from(missing);
            self.classes.iter_mut().for_each(|class| class.condition(missing));
        }
        for (class, ln_densities) in self.classes.iter_mut().zip(&mut joint.ln_densities) {
            class.add_ln_densities(batch, &self.columns.values, missing, ln_densities);
        }
    }

    fn accumulate(&mut self, batch: &Batch, joint: &mut Joint) {
        let mut weights = [0.0; BATCH];
        for (index, class) in self.classes.iter_mut().enumerate() {
            joint.copy_state(index, batch.patterns.len(), &mut weights);
            class.accumulate(&weights[..batch.patterns.len().next_multiple_of(LANES)], &self.missing);
        }
    }

    fn update(&mut self, theta: &[f64], update: Update) {
        let layout = self.layout;
        let (dimensions, prior) = (layout.dimensions(), layout.prior);
        let sizes: Vec<f64> = update.sizes.iter().map(|size| size + prior + 1e-200).collect();
        // Scatter about the old means gives the gradient, and about the new ones the EM step.
        let (mut about_old, mut about_new) = (Vec::new(), Vec::new());
        for (index, class) in self.classes.iter().enumerate() {
            let sums: Vec<f64> = class.sums.iter().map(|sum| sum.reduce_add()).collect();
            let size = update.sizes[index] + 1e-200;
            for (a, score) in class.times_precision(&sums).into_iter().enumerate() {
                (update.step[layout.mean_at(index, a)], update.gradient[layout.mean_at(index, a)]) =
                    (sums[a] / size, score);
                for b in if class.is_full { 0..dimensions } else { a..a + 1 } {
                    // The prior's pseudo-case has the observed variances, which are 1, and no correlation.
                    let scatter =
                        class.products[class.product_at(a, b)].reduce_add() + if a == b { prior } else { 0.0 };
                    about_old.push(scatter);
                    about_new.push(scatter - sums[a] * sums[b] / size);
                }
            }
            let trace: f64 = class.precision.iter().step_by(if class.is_full { dimensions + 1 } else { 1 }).sum();
            *update.objective -= prior / 2.0 * (class.ln_determinant + trace);
        }
        for scatters in [&mut about_old, &mut about_new] {
            layout.constrain(scatters, &sizes);
            scatters.iter_mut().zip(&theta[layout.covariances()]).for_each(|(new, old)| *new -= old);
        }
        update.step[layout.covariances()].copy_from_slice(&about_new);
        let gradients = update.gradient[layout.covariances()].chunks_mut(layout.covariance_size);
        for (((gradient, change), class), size) in
            gradients.zip(about_old.chunks(layout.covariance_size)).zip(&self.classes).zip(sizes)
        {
            gradient
                .iter_mut()
                .zip(class.between_precisions(change))
                .for_each(|(entry, value)| *entry = size / 2.0 * value);
        }
    }
}

impl Class {
    /// `None` if the covariance has collapsed.
    fn load(&mut self, layout: &Layout, theta: &[f64], index: usize) -> Option<()> {
        let dimensions = layout.dimensions();
        let variances: Vec<f64> = (0..dimensions).map(|item| theta[layout.variance_at(index, item)]).collect();
        self.mean = layout.means_of(theta, index).to_vec();
        // Each item's variance given the items before it.
        let mut pivots = variances.clone();
        if self.is_full {
            let factor = layout.covariance_matrix(theta, index).cholesky()?.unpack();
            let inverse = factor.solve_lower_triangular(&DMatrix::identity(dimensions, dimensions))?;
            pivots = factor.diagonal().iter().map(|root| root * root).collect();
            let entry = |row: usize, column: usize| inverse.get((row, column)).copied().unwrap_or(0.0);
            let pair = |row: usize| {
                (0..dimensions.min(row + 2)).flat_map(move |column| [entry(row, column), entry(row + 1, column)])
            };
            self.whitener = (0..dimensions).step_by(2).flat_map(pair).collect();
            self.precision = inverse.tr_mul(&inverse).data.into();
        } else {
            self.precision = variances.iter().map(|variance| 1.0 / variance).collect();
        }
        let floors = variances
            .iter()
            .zip(&layout.steps)
            .map(|(variance, step)| (1e-3 * step * step).max(1e-12 * variance).max(1e-24));
        pivots.iter().zip(floors).all(|(&pivot, floor)| pivot > floor).then_some(())?;
        self.ln_determinant = pivots.iter().map(|pivot| pivot.ln()).sum();
        self.sums = vec![f64x2::ZERO; dimensions];
        self.products = vec![f64x2::ZERO; self.product_at(dimensions - 1, dimensions - 1) + 1];
        self.condition(&[]);
        Some(())
    }

    /// With P the precision, the missing items have covariance inverse(P_mm), and |S_oo| = |S| |P_mm|.
    fn condition(&mut self, missing: &[usize]) {
        let dimensions = self.mean.len();
        self.conditional.clear();
        let ln_determinant = if self.is_full {
            missing
                .iter()
                .for_each(|a| self.conditional.extend(missing.iter().map(|b| self.precision[a * dimensions + b])));
            invert(&mut self.conditional, missing.len())
        } else {
            self.conditional.extend(missing.iter().map(|&item| 1.0 / self.precision[item]));
            ln_of_product(missing.iter().map(|&item| self.precision[item]))
        };
        self.ln_peak = -0.5 * (self.ln_determinant + ln_determinant + (dimensions - missing.len()) as f64 * LN_TAU);
    }

    fn add_ln_densities(
        &mut self,
        batch: &Batch,
        columns: &[Vec<f64>],
        missing: &[usize],
        ln_densities: &mut [f64x8; CHUNKS],
    ) {
        let dimensions = self.mean.len();
        let firsts = batch.patterns.clone().step_by(LANES);
        for ((first, centred), ln_density) in firsts.zip(self.centred.chunks_exact_mut(dimensions)).zip(ln_densities) {
            for ((centred, column), &mean) in centred.iter_mut().zip(columns).zip(&self.mean) {
                *centred = f64x8::from_array(*column[first..].first_chunk().expect("columns are padded")) - mean;
            }
            missing.iter().for_each(|&item| centred[item] = f64x8::ZERO);
            if self.is_full && !missing.is_empty() {
                let product = |&item: &usize| dot(&self.precision[item * dimensions..][..dimensions], centred);
                self.precision_products.clear();
                self.precision_products.extend(missing.iter().map(product));
                for (&item, covariances) in missing.iter().zip(self.conditional.chunks(self.precision_products.len())) {
                    centred[item] = -dot(covariances, &self.precision_products);
                }
            }
            let squares = if self.is_full {
                whitened_squares(self.whitener.as_chunks().0, centred)
            } else {
                centred
                    .iter()
                    .zip(&self.precision)
                    .fold(f64x8::ZERO, |sum, (&value, &precision)| sum + value * value * precision)
            };
            *ln_density += squares * -0.5 + self.ln_peak;
        }
    }

    fn accumulate(&mut self, weights: &[f64], missing: &[usize]) {
        for (&weights, centred) in weights.as_chunks::<LANES>().0.iter().zip(self.centred.chunks_exact(self.mean.len()))
        {
            let mut rest = self.products.as_mut_slice();
            for (item, (sum, &value)) in self.sums.iter_mut().zip(centred).enumerate() {
                let weighted = f64x8::from_array(weights) * value;
                *sum += fold(weighted);
                let row;
                (row, rest) = rest.split_at_mut(if self.is_full { item + 1 } else { 1 });
                let others = if self.is_full { centred } else { &centred[item..] };
                row.iter_mut().zip(others).for_each(|(product, &other)| *product += fold(weighted * other));
            }
        }
        let size: f64 = if missing.is_empty() { 0.0 } else { weights.iter().sum() };
        for (a, &item) in missing.iter().enumerate() {
            for b in if self.is_full { 0..=a } else { a..=a } {
                let (at, covariance) = (
                    self.product_at(item, missing[b]),
                    self.conditional[if self.is_full { a * missing.len() + b } else { a }],
                );
                self.products[at].as_mut_array()[0] += size * covariance;
            }
        }
    }

    fn product_at(&self, a: usize, b: usize) -> usize {
        if self.is_full { a.max(b) * (a.max(b) + 1) / 2 + a.min(b) } else { a }
    }

    /// P v.
    fn times_precision(&self, vector: &[f64]) -> Vec<f64> {
        if self.is_full {
            self.precision.chunks(vector.len()).map(|row| row.iter().zip(vector).map(|(p, v)| p * v).sum()).collect()
        } else {
            self.precision.iter().zip(vector).map(|(p, v)| p * v).collect()
        }
    }

    /// P M P, for a symmetric M stored as the covariance is.
    fn between_precisions(&self, matrix: &[f64]) -> Vec<f64> {
        if !self.is_full {
            return self.times_precision(&self.times_precision(matrix));
        }
        let dimensions = self.mean.len();
        let right: Vec<Vec<f64>> = matrix.chunks(dimensions).map(|row| self.times_precision(row)).collect();
        (0..dimensions)
            .flat_map(|a| self.times_precision(&right.iter().map(|row| row[a]).collect::<Vec<_>>()))
            .collect()
    }
}

/// Inverts a small positive definite matrix in place by Gauss-Jordan, and returns its log determinant.
/// It runs for every class and set of missing items in every pass, where allocating would cost more than the sums.
fn invert(matrix: &mut [f64], size: usize) -> f64 {
    ln_of_product((0..size).map(|k| {
        let pivot = std::mem::replace(&mut matrix[k * size + k], 1.0);
        matrix[k * size..][..size].iter_mut().for_each(|entry| *entry /= pivot);
        for row in (0..size).filter(|&row| row != k) {
            let factor = std::mem::replace(&mut matrix[row * size + k], 0.0);
            (0..size).for_each(|column| matrix[row * size + column] -= factor * matrix[k * size + column]);
        }
        pivot
    }))
}

/// With as few logarithms as the range of f64 allows.
fn ln_of_product(factors: impl Iterator<Item = f64>) -> f64 {
    let (ln, product) = factors.fold((0.0, 1.0_f64), |(ln, product), factor| {
        if (1e-100..1e100).contains(&product) { (ln, product * factor) } else { (ln + product.ln(), factor) }
    });
    ln + product.ln()
}

/// The squared length of whitener x values. Two rows share each load of a value.
#[inline(always)]
fn whitened_squares(mut whitener: &[[f64; 2]], values: &[f64x8]) -> f64x8 {
    let mut squares = f64x8::ZERO;
    for row in (0..values.len()).step_by(2) {
        let (mut upper, mut lower, pair);
        (pair, whitener) = whitener.split_at(values.len().min(row + 2));
        (upper, lower) = (f64x8::ZERO, f64x8::ZERO);
        for (&[above, below], &value) in pair.iter().zip(values) {
            upper += value * above;
            lower += value * below;
        }
        squares += upper * upper + lower * lower;
    }
    squares
}

#[inline(always)]
fn dot(coefficients: &[f64], values: &[f64x8]) -> f64x8 {
    coefficients.iter().zip(values).fold(f64x8::ZERO, |sum, (&coefficient, &value)| sum + value * coefficient)
}

/// Eight lanes summed into two.
#[inline(always)]
fn fold(values: f64x8) -> f64x2 {
    let lanes = values.to_array();
    let pair = |first: usize| f64x2::from_array([lanes[first], lanes[first + 1]]);
    (pair(0) + pair(2)) + (pair(4) + pair(6))
}
