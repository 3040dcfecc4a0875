//! The general form of the pass, which works on x - mean for each class, and so loses no digits however tight or
//! distant a class is.

use super::classes::Classes;
use super::distances::{Whitener, add_diagonal};
use super::form::{Form, View};
use super::imputation::Imputation;
use super::moments::Moments;
use super::omission::Omission;
use super::products::{add_scatter, add_squares};
use crate::mixture::kernel::{Column, GROUP, Joint, ZEROS, chunk, chunks, set_chunk};

pub(super) struct Centred {
    /// Class by class and item by item, the batch's values minus the mean.
    columns: Vec<Column>,
    /// One for each distinct full covariance.
    whiteners: Vec<Whitener>,
    /// With blanks, full covariances have one imputation for each group of classes, and diagonal ones an omission.
    imputations: Vec<Imputation>,
    omission: Option<Omission>,
}

impl Centred {
    pub fn new(classes: &Classes, has_blanks: bool) -> Self {
        let (layout, is_full) = (classes.layout, classes.layout.covariance.is_full());
        Centred {
            columns: vec![ZEROS; layout.classes * layout.dimensions()],
            whiteners: vec![Whitener::default(); if is_full { layout.distinct_covariances() } else { 0 }],
            imputations: vec![Imputation::default(); if has_blanks && is_full { classes.groups() } else { 0 }],
            omission: (has_blanks && !is_full).then(|| Omission::new(layout.dimensions(), true)),
        }
    }
}

impl Form for Centred {
    fn load(&mut self, classes: &Classes) {
        for (class, whitener) in self.whiteners.iter_mut().enumerate() {
            whitener.load(&classes.precision(class).whitener, classes.layout.dimensions(), &[]);
        }
        self.imputations.iter_mut().enumerate().for_each(|(group, imputation)| imputation.load(classes, group));
        self.omission.iter_mut().for_each(|omission| omission.load(classes));
    }

    fn multiply(&mut self, classes: &Classes, view: &View, joint: &mut Joint) {
        let (layout, dimensions) = (classes.layout, classes.layout.dimensions());
        for (group, columns) in self.columns.chunks_mut(GROUP * dimensions).enumerate() {
            for (columns, class) in columns.chunks_mut(dimensions).zip(group * GROUP..) {
                centre(view, classes.mean(class), columns);
                if self.omission.is_some() {
                    view.blanks.cells().for_each(|(item, row)| columns[item][row] = 0.0);
                }
            }
            if let Some(imputation) = self.imputations.get_mut(group) {
                imputation.impute(view, columns, joint);
            }
            for (columns, class) in columns.chunks(dimensions).zip(group * GROUP..) {
                let (ln_peak, to) = (classes.ln_peak(class), &mut joint.ln_densities[class]);
                match self.whiteners.get(layout.covariance_index(class)) {
                    Some(whitener) => whitener.add(columns, view.patterns, ln_peak, to),
                    None => add_diagonal(&classes.precision(class).diagonal, columns, view.patterns, ln_peak, to),
                }
            }
        }
        self.omission.iter().for_each(|omission| omission.multiply(view.blanks, joint));
    }

    fn accumulate(&mut self, classes: &Classes, view: &View, joint: &mut Joint, weights: &[Column], to: &mut Moments) {
        let layout = classes.layout;
        let add = if layout.covariance.is_full() { add_scatter } else { add_squares };
        for (class, columns) in self.columns.chunks(layout.dimensions()).enumerate() {
            let (sums, scatter) = to.of_class(layout, class);
            add(&weights[class], columns, view.patterns, sums, scatter);
        }
        self.imputations.iter_mut().for_each(|imputation| imputation.accumulate(view.blanks, joint));
        self.omission.iter_mut().for_each(|omission| omission.accumulate(view.blanks, joint));
    }

    fn finish(&self, classes: &Classes, _: &[f64], moments: &mut Moments) {
        self.imputations.iter().for_each(|imputation| imputation.finish(classes, moments));
        self.omission.iter().for_each(|omission| omission.finish(classes, moments));
    }
}

fn centre(view: &View, means: &[f64], centred: &mut [Column]) {
    for ((centred, column), &mean) in centred.iter_mut().zip(&view.columns).zip(means) {
        chunks(view.patterns).for_each(|index| set_chunk(centred, index, chunk(column, index) - mean));
    }
}
