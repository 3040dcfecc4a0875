//! The quicker form of the pass, for a covariance that the classes share.
//!
//! With b = P mean, the log density is ln_peak + x'b - ½ mean'b - ½ x'Px. The last term is the same in every class, and
//! its sum over the sample follows from the total scatter T, the weighted sum of x x', which never changes. The pooled
//! scatter follows from T and the classes' sums too. So a pattern costs no product of two items.

use std::sync::Arc;

use wide::f64x8;

use super::classes::Classes;
use super::matrix::{add_multiple, dot};
use super::moments::{Moments, subtract_product};
use super::omission::Omission;
use super::products::add_dots;
use super::shared_imputation::SharedImputation;
use super::total::Total;
use super::view::View;
use crate::mixture::kernel::{Column, Joint, add_to_chunk, chunk, chunks};

/// The terms may be this many times as large as the quadratic form that is left when they cancel. The log-likelihood
/// then keeps 13 digits, and convergence is judged on 12.
const MOST_CANCELLATION: f64 = 100.0;

#[derive(Default)]
pub(super) struct Linear {
    total: Arc<Total>,
    /// Class by class, b.
    slopes: Vec<f64>,
    /// Each class's log density at x = 0, with the sample's mean of -½ x'Px.
    intercepts: Vec<f64>,
    /// With blanks, a full covariance has an imputation, and a diagonal one an omission.
    imputation: Option<SharedImputation>,
    omission: Option<Omission>,
}

impl Linear {
    /// False if the classes are too tight or too distant for this form.
    pub fn load(&mut self, classes: &Classes, total: Arc<Total>, has_blanks: bool) -> bool {
        self.total = total;
        let (layout, dimensions, precision) = (classes.layout, classes.layout.dimensions(), classes.precision(0));
        // The size of the terms is judged by their diagonal parts, and a quadratic form is about 1 for each item.
        let of_values = dot(&precision.diagonal, &self.total.mean_squares);
        let of_mean = |class| classes.mean(class).iter().zip(&precision.diagonal).map(|(m, p)| m * m * p).sum::<f64>();
        if !(0..layout.classes).all(|class| of_values + of_mean(class) < MOST_CANCELLATION * dimensions as f64) {
            return false;
        }
        let mean_form = precision.trace_with(&self.total.scatter) / self.total.weight;
        self.slopes.resize(layout.classes * dimensions, 0.0);
        self.intercepts.clear();
        for (class, slopes) in self.slopes.chunks_mut(dimensions).enumerate() {
            precision.times(classes.mean(class), slopes);
            self.intercepts.push(classes.ln_peak(class) - 0.5 * (dot(classes.mean(class), slopes) + mean_form));
        }
        if has_blanks && layout.covariance.is_full() {
            self.imputation.get_or_insert_with(|| SharedImputation::new(dimensions)).load(classes, &self.slopes);
        } else if has_blanks {
            self.omission.get_or_insert_default().load(classes, &|class, item| classes.mean(class)[item]);
        }
        true
    }

    pub fn multiply(&mut self, classes: &Classes, view: &View, joint: &mut Joint) {
        let (pairs, rest) = joint.ln_densities.as_chunks_mut::<2>();
        pairs.iter_mut().enumerate().for_each(|(pair, to)| self.add_ln_densities(2 * pair, view, to));
        if let Some(last) = rest.first_chunk_mut::<1>() {
            self.add_ln_densities(2 * pairs.len(), view, last);
        }
        self.imputation.iter_mut().for_each(|imputation| imputation.impute(classes, view, joint));
        self.omission.iter().for_each(|omission| omission.multiply(view.blanks, joint));
    }

    /// For the classes from `first` on, which share each load of a value.
    fn add_ln_densities<const CLASSES: usize>(&self, first: usize, view: &View, to: &mut [Column; CLASSES]) {
        let dimensions = view.columns.len();
        let slopes: [&[f64]; CLASSES] = std::array::from_fn(|k| &self.slopes[(first + k) * dimensions..][..dimensions]);
        let intercepts: [f64; CLASSES] = std::array::from_fn(|k| self.intercepts[first + k]);
        for index in chunks(view.patterns) {
            let mut sums = intercepts.map(f64x8::splat);
            for (item, column) in view.columns.iter().enumerate() {
                (0..CLASSES).for_each(|k| sums[k] += chunk(column, index) * slopes[k][item]);
            }
            (0..CLASSES).for_each(|k| add_to_chunk(&mut to[k], index, sums[k]));
        }
    }

    /// `weights` holds the joint's values, class by class. Until [`Self::finish`], the moments are about 0.
    pub fn accumulate(&mut self, view: &View, joint: &Joint, weights: &[Column], to: &mut Moments) {
        let (dimensions, (pairs, rest)) = (view.columns.len(), weights.as_chunks::<2>());
        for (pair, weights) in pairs.iter().enumerate() {
            add_dots(weights, &view.columns, view.patterns, &mut to.sums[2 * pair * dimensions..], dimensions);
        }
        if let Some(last) = rest.first_chunk::<1>() {
            add_dots(last, &view.columns, view.patterns, &mut to.sums[2 * pairs.len() * dimensions..], dimensions);
        }
        self.imputation.iter_mut().for_each(|imputation| imputation.accumulate(view.blanks, joint));
        self.omission.iter_mut().for_each(|omission| omission.accumulate(view.blanks, joint));
    }

    /// Completes the moments about 0, and moves them to the classes' means.
    pub fn finish(&self, classes: &Classes, sizes: &[f64], moments: &mut Moments) {
        let layout = classes.layout;
        moments.scatters.copy_from_slice(&self.total.scatter);
        self.imputation.iter().for_each(|imputation| imputation.finish(moments));
        for (class, &size) in sizes.iter().enumerate() {
            let (means, (sums, scatter)) = (classes.mean(class), moments.of_class(layout, class));
            if let Some(omission) = &self.omission {
                for (item, (mean, variance)) in means.iter().zip(&classes.precision(class).variances).enumerate() {
                    sums[item] += omission.weight(class, item) * mean;
                    scatter[item] += omission.weight(class, item) * (mean * mean + variance);
                }
            }
            // (x - mean)(x - mean)' = x x' - x mean' - mean (x - mean)'.
            subtract_product(layout, scatter, sums, means);
            add_multiple(sums, -size, means);
            subtract_product(layout, scatter, means, sums);
        }
    }
}
