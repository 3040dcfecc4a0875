//! The form of the pass in which the log densities are linear in the columns, and the moments are about 0.
//!
//! With b = P mean, the log density is ln_peak - ½ mean'b + x'b - ½ x'Px.
//!
//! - If the classes share P, they share the last term. Its sum over the sample follows from the total scatter, which
//!   never changes, and so does the pooled scatter. A pattern then costs no product of two items.
//! - If each has a diagonal P of its own, the last term is linear in the squares of x, which become further columns.

use std::sync::Arc;

use wide::f64x8;

use super::classes::Classes;
use super::form::{Form, View};
use super::matrix::dot;
use super::moments::Moments;
use super::omission::Omission;
use super::products::add_dots;
use super::shared_imputation::SharedImputation;
use super::total::Total;
use crate::mixture::kernel::{Column, Joint, ZEROS, add_to_chunk, chunk, chunks, set_chunk};

pub(super) struct Linear {
    total: Arc<Total>,
    /// The batch's squares, item by item; empty if the classes share P.
    squares: Vec<Column>,
    /// Class by class, each column's coefficient and its weighted sum.
    slopes: Vec<f64>,
    sums: Vec<f64>,
    /// Each class's log density at x = 0. It includes the sample's mean of a shared -½ x'Px.
    intercepts: Vec<f64>,
    /// With blanks, a full covariance has an imputation, and a diagonal one an omission.
    imputation: Option<SharedImputation>,
    omission: Option<Omission>,
}

impl Linear {
    pub fn new(classes: &Classes, total: Arc<Total>, has_blanks: bool) -> Self {
        let (layout, dimensions, is_full) =
            (classes.layout, classes.layout.dimensions(), classes.layout.covariance.is_full());
        let squares = vec![ZEROS; if layout.distinct_covariances() == 1 { 0 } else { dimensions }];
        let zeros = vec![0.0; layout.classes * (dimensions + squares.len())];
        Linear {
            total,
            squares,
            slopes: zeros.clone(),
            sums: zeros,
            intercepts: vec![0.0; layout.classes],
            imputation: (has_blanks && is_full).then(|| SharedImputation::new(dimensions)),
            omission: (has_blanks && !is_full).then(|| Omission::new(dimensions, false)),
        }
    }

    fn is_shared(&self) -> bool {
        self.squares.is_empty()
    }

    /// For `N` classes from `first` on, which share each load of a value.
    #[inline(never)]
    fn add_ln_densities<const N: usize>(
        &self,
        first: usize,
        columns: &[&Column],
        patterns: usize,
        to: &mut [Column; N],
    ) {
        let slopes: [&[f64]; N] = std::array::from_fn(|k| &self.slopes[(first + k) * columns.len()..][..columns.len()]);
        let intercepts: [f64; N] = std::array::from_fn(|k| self.intercepts[first + k]);
        for index in chunks(patterns) {
            let mut sums = intercepts.map(f64x8::splat);
            for (at, column) in columns.iter().enumerate() {
                (0..N).for_each(|k| sums[k] += chunk(column, index) * slopes[k][at]);
            }
            (0..N).for_each(|k| add_to_chunk(&mut to[k], index, sums[k]));
        }
    }
}

impl Form for Linear {
    fn load(&mut self, classes: &Classes) {
        let (dimensions, total) = (classes.layout.dimensions(), &self.total);
        let shared_form =
            if self.is_shared() { classes.precision(0).trace_with(&total.scatter) / total.weight } else { 0.0 };
        for (class, slopes) in self.slopes.chunks_mut(dimensions + self.squares.len()).enumerate() {
            let (precision, (of_values, of_squares)) = (classes.precision(class), slopes.split_at_mut(dimensions));
            precision.times(classes.mean(class), of_values);
            of_squares.iter_mut().zip(&precision.diagonal).for_each(|(slope, precision)| *slope = -0.5 * precision);
            self.intercepts[class] = classes.ln_peak(class) - 0.5 * (dot(classes.mean(class), of_values) + shared_form);
        }
        self.sums.fill(0.0);
        self.imputation.iter_mut().for_each(|imputation| imputation.load(classes, &self.slopes));
        self.omission.iter_mut().for_each(|omission| omission.load(classes));
    }

    fn multiply(&mut self, classes: &Classes, view: &View, joint: &mut Joint) {
        for (squares, column) in self.squares.iter_mut().zip(&view.columns) {
            for index in chunks(view.patterns) {
                set_chunk(squares, index, chunk(column, index) * chunk(column, index));
            }
        }
        let columns = with_squares(view, &self.squares);
        let (pairs, rest) = joint.ln_densities.as_chunks_mut::<2>();
        for (pair, to) in pairs.iter_mut().enumerate() {
            self.add_ln_densities(2 * pair, &columns, view.patterns, to);
        }
        if let Some(last) = rest.first_chunk_mut::<1>() {
            self.add_ln_densities(2 * pairs.len(), &columns, view.patterns, last);
        }
        self.imputation.iter_mut().for_each(|imputation| imputation.impute(classes, view, joint));
        self.omission.iter().for_each(|omission| omission.multiply(view.blanks, joint));
    }

    fn accumulate(&mut self, _: &Classes, view: &View, joint: &mut Joint, weights: &[Column], _: &mut Moments) {
        let (columns, (pairs, rest)) = (with_squares(view, &self.squares), weights.as_chunks::<2>());
        let width = columns.len();
        for (pair, weights) in pairs.iter().enumerate() {
            add_dots(weights, &columns, view.patterns, &mut self.sums[2 * pair * width..], width);
        }
        if let Some(last) = rest.first_chunk::<1>() {
            add_dots(last, &columns, view.patterns, &mut self.sums[2 * pairs.len() * width..], width);
        }
        self.imputation.iter_mut().for_each(|imputation| imputation.accumulate(view.blanks, joint));
        self.omission.iter_mut().for_each(|omission| omission.accumulate(view.blanks, joint));
    }

    fn finish(&self, classes: &Classes, sizes: &[f64], moments: &mut Moments) {
        let dimensions = classes.layout.dimensions();
        if self.is_shared() {
            moments.scatters.copy_from_slice(&self.total.scatter);
        }
        for (class, of_columns) in self.sums.chunks(dimensions + self.squares.len()).enumerate() {
            let ((of_values, of_squares), (sums, scatter)) =
                (of_columns.split_at(dimensions), moments.of_class(classes.layout, class));
            sums.copy_from_slice(of_values);
            scatter[..of_squares.len()].copy_from_slice(of_squares);
        }
        self.imputation.iter().for_each(|imputation| imputation.finish(moments));
        self.omission.iter().for_each(|omission| omission.finish(classes, moments));
        moments.centre(classes, sizes);
    }
}

fn with_squares<'a>(view: &View<'a>, squares: &'a [Column]) -> Vec<&'a Column> {
    view.columns.iter().copied().chain(squares).collect()
}
