//! The expected sufficient statistics of a pass, and the M step and the gradient that follow from them.

use super::classes::Classes;
use super::matrix::{Matrix, add_multiple, mirror};
use crate::mixture::families::normal::layout::Layout;
use crate::mixture::kernel::Update;

/// Added to a class's size, so that an empty class divides 0 by something.
const LEAST_SIZE: f64 = 1e-200;

pub(super) struct Moments {
    /// Class by class, the weighted sum of x - mean.
    pub sums: Vec<f64>,
    /// For each distinct covariance, the weighted sum of (x - mean)(x - mean)' over the classes that have it.
    /// Each is stored as the covariance is, but only its lower triangle counts.
    pub scatters: Vec<f64>,
    room: Matrix,
}

impl Moments {
    pub fn new(layout: &Layout) -> Self {
        let dimensions = layout.dimensions();
        Moments {
            sums: vec![0.0; layout.classes * dimensions],
            scatters: vec![0.0; layout.distinct_covariances() * layout.covariance_size],
            room: Matrix::zeros(if layout.covariance.is_full() { dimensions } else { 0 }, dimensions),
        }
    }

    pub fn clear(&mut self) {
        self.sums.fill(0.0);
        self.scatters.fill(0.0);
    }

    /// A class's sums, and the scatter that it adds to.
    pub fn of_class(&mut self, layout: &Layout, class: usize) -> (&mut [f64], &mut [f64]) {
        let sums = &mut self.sums[layout.mean_at(class, 0)..][..layout.dimensions()];
        (sums, &mut self.scatters[layout.covariance_index(class) * layout.covariance_size..][..layout.covariance_size])
    }

    /// Turns moments about 0 into those about the means: (x - mean)(x - mean)' = x x' - x mean' - mean (x - mean)'.
    pub fn centre(&mut self, classes: &Classes, sizes: &[f64]) {
        for (class, &size) in sizes.iter().enumerate() {
            let (means, (sums, scatter)) = (classes.mean(class), self.of_class(classes.layout, class));
            subtract_product(classes.layout, scatter, sums, means);
            add_multiple(sums, -size, means);
            subtract_product(classes.layout, scatter, means, sums);
        }
    }

    /// The M step. It uses the moments up.
    pub fn update(&mut self, classes: &Classes, theta: &[f64], mut update: Update) {
        self.add_prior(classes, update.objective);
        self.update_means(classes, &mut update);
        self.update_covariances(classes, &theta[classes.layout.covariances()], update);
    }

    /// Each class's pseudo-cases have the observed variances, which are 1, and no correlation.
    fn add_prior(&mut self, classes: &Classes, objective: &mut f64) {
        let layout = classes.layout;
        let spacing = layout.diagonal_spacing();
        for class in 0..layout.classes {
            self.of_class(layout, class).1.iter_mut().step_by(spacing).for_each(|square| *square += layout.prior);
            let precision = classes.precision(class);
            *objective -= layout.prior / 2.0 * (precision.ln_determinant + precision.diagonal.iter().sum::<f64>());
        }
    }

    /// A mean moves by sums / size, and its gradient is P sums.
    fn update_means(&self, classes: &Classes, update: &mut Update) {
        let dimensions = classes.layout.dimensions();
        for (class, sums) in self.sums.chunks(dimensions).enumerate() {
            let (first, size) = (classes.layout.mean_at(class, 0), update.sizes[class] + LEAST_SIZE);
            update.step[first..].iter_mut().zip(sums).for_each(|(step, sum)| *step = sum / size);
            classes.precision(class).times(sums, &mut update.gradient[first..][..dimensions]);
        }
    }

    /// The scatter about the new means gives EM's covariance. That about the old means gives a covariance C, and the
    /// gradient is size / 2 x P (C - S) P.
    fn update_covariances(&mut self, classes: &Classes, old: &[f64], update: Update) {
        let layout = classes.layout;
        let (dimensions, stored) = (layout.dimensions(), layout.covariance_size);
        let (moves, steps) = update.step.split_at_mut(layout.covariances().start);
        let (about_old, about_new) = (&mut self.scatters[..], &mut steps[..layout.distinct_covariances() * stored]);
        let size_of = |class: usize| update.sizes[class] + layout.prior + LEAST_SIZE;

        about_new.copy_from_slice(about_old);
        let mut sizes = vec![0.0; layout.distinct_covariances()];
        for (class, (sums, moves)) in self.sums.chunks(dimensions).zip(moves.chunks(dimensions)).enumerate() {
            let index = layout.covariance_index(class);
            subtract_product(layout, &mut about_new[index * stored..][..stored], moves, sums);
            sizes[index] += size_of(class);
        }
        for scatters in [&mut *about_old, about_new] {
            if layout.covariance.is_full() {
                scatters.chunks_mut(stored).for_each(|scatter| mirror(scatter, dimensions, dimensions));
            }
            layout.constrain(scatters, &sizes);
            add_multiple(scatters, -1.0, old);
        }
        for (class, change) in about_old.chunks_mut(stored).enumerate() {
            classes.precision(class).sandwich(change, &mut self.room);
        }
        for (class, gradient) in update.gradient[layout.covariances()].chunks_mut(stored).enumerate() {
            let (first, half_size) = (layout.covariance_index(class) * stored, size_of(class) / 2.0);
            gradient.iter_mut().zip(&about_old[first..]).for_each(|(entry, value)| *entry = half_size * value);
            steps.copy_within(first..first + stored, class * stored);
        }
    }
}

/// Subtracts left x right' from a scatter: from its lower triangle, or its diagonal.
fn subtract_product(layout: &Layout, scatter: &mut [f64], left: &[f64], right: &[f64]) {
    if layout.covariance.is_full() {
        for (item, (row, left)) in scatter.chunks_mut(right.len()).zip(left).enumerate() {
            add_multiple(&mut row[..=item], -left, right);
        }
    } else {
        scatter.iter_mut().zip(left).zip(right).for_each(|((square, left), right)| *square -= left * right);
    }
}
