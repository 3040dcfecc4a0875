//! The form of the pass for complete patterns and a full covariance in each class. All classes read the same columns,
//! which then stay in the nearest cache, and the moments are about 0.

use super::classes::Classes;
use super::distances::Whitener;
use super::form::{Form, View};
use super::moments::Moments;
use super::products::add_scatter;
use crate::mixture::kernel::{Column, Joint};

#[derive(Default)]
pub(super) struct Uncentred {
    /// Class by class.
    whiteners: Vec<Whitener>,
}

impl Form for Uncentred {
    fn load(&mut self, classes: &Classes) {
        self.whiteners.resize(classes.layout.classes, Whitener::default());
        for (class, whitener) in self.whiteners.iter_mut().enumerate() {
            whitener.load(&classes.precision(class).whitener, classes.layout.dimensions(), classes.mean(class));
        }
    }

    fn multiply(&mut self, classes: &Classes, view: &View, joint: &mut Joint) {
        for (class, (whitener, to)) in self.whiteners.iter().zip(&mut joint.ln_densities).enumerate() {
            whitener.add(&view.columns, view.patterns, classes.ln_peak(class), to);
        }
    }

    fn accumulate(&mut self, classes: &Classes, view: &View, _: &mut Joint, weights: &[Column], to: &mut Moments) {
        for (class, weights) in weights.iter().enumerate() {
            let (sums, scatter) = to.of_class(classes.layout, class);
            add_scatter(weights, &view.columns, view.patterns, sums, scatter);
        }
    }

    fn finish(&self, classes: &Classes, sizes: &[f64], moments: &mut Moments) {
        moments.centre(classes, sizes);
    }
}
