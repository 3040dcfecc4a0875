//! The kernel for normal items. S is a covariance and P its inverse; m marks missing items, and o observed ones.
//!
//! A pass takes one of three forms, which all fill the same `moments`:
//!
//! | Form        | For                                                                            |
//! | ----------- | ------------------------------------------------------------------------------ |
//! | `linear`    | A shared covariance, or diagonal ones                                          |
//! | `uncentred` | A full covariance in each class, without blanks                                |
//! | `centred`   | The rest, tight or distant classes, and the likelihoods of single patterns     |

mod centred;
mod classes;
mod conditional;
mod distances;
mod form;
mod imputation;
mod linear;
mod matrix;
mod moments;
mod omission;
mod precision;
mod products;
mod shared_imputation;
mod total;
mod uncentred;

use std::sync::Arc;

use self::centred::Centred;
use self::classes::Classes;
use self::form::{Form, View};
use self::linear::Linear;
use self::moments::Moments;
use self::total::Total;
use self::uncentred::Uncentred;
use super::columns::Columns;
use super::layout::Layout;
use crate::mixture::kernel::{Column, Joint, Kernel, Update, ZEROS};
use crate::mixture::sample::{Batch, Sample};

/// About 0, the terms of a quadratic form may be this many times as large as what is left when they cancel.
/// The log-likelihood then keeps 13 digits, and convergence is judged on 12.
const MOST_CANCELLATION: f64 = 100.0;

pub(super) struct NormalKernel<'a> {
    sample: &'a Sample,
    columns: Arc<Columns>,
    has_blanks: bool,
    classes: Classes<'a>,
    moments: Moments,
    /// Class by class, the batch's weight x P(class | pattern).
    weights: Vec<Column>,
    /// The centred form and a form about 0, each once it has been needed.
    forms: [Option<Box<dyn Form>>; 2],
    /// Which of them this pass takes. Its first batch chooses, since that depends on what the joint asks for.
    chosen: Option<usize>,
}

impl<'a> NormalKernel<'a> {
    pub fn new(layout: &'a Layout, sample: &'a Sample) -> Self {
        let columns = Columns::of(sample, &layout.columns);
        NormalKernel {
            sample,
            has_blanks: columns.blanks.iter().any(|blanks| !blanks.is_empty()),
            columns,
            classes: Classes::new(layout),
            moments: Moments::new(layout),
            weights: vec![ZEROS; layout.classes],
            forms: [None, None],
            chosen: None,
        }
    }

    /// Chooses the form, and gives it the parameters.
    fn choose(&mut self, joint: &Joint) {
        let (classes, layout) = (&self.classes, self.classes.layout);
        let total = || Total::of(layout, self.sample, &self.columns);
        let is_linear = layout.distinct_covariances() == 1 || !layout.covariance.is_full();
        let is_about_zero = joint.is_total_only && (is_linear || !self.has_blanks) && keeps_digits(classes, &total());
        let build = || -> Box<dyn Form> {
            match (is_about_zero, is_linear) {
                (false, _) => Box::new(Centred::new(classes, self.has_blanks)),
                (true, true) => Box::new(Linear::new(classes, total(), self.has_blanks)),
                (true, false) => Box::new(Uncentred::default()),
            }
        };
        self.forms[usize::from(is_about_zero)].get_or_insert_with(build).load(classes);
        self.chosen = Some(usize::from(is_about_zero));
    }
}

/// Whether no class is too tight or too distant for moments about 0. The terms are judged by their diagonal parts,
/// and a quadratic form is about 1 for each item.
fn keeps_digits(classes: &Classes, total: &Total) -> bool {
    (0..classes.layout.classes).all(|class| {
        let squares = classes.mean(class).iter().zip(&total.mean_squares).map(|(mean, square)| mean * mean + square);
        let terms: f64 = squares.zip(&classes.precision(class).diagonal).map(|(square, p)| square * p).sum();
        terms < MOST_CANCELLATION * classes.layout.dimensions() as f64
    })
}

impl Kernel for NormalKernel<'_> {
    fn load(&mut self, theta: &[f64]) -> bool {
        self.chosen = None;
        self.moments.clear();
        self.classes.load(theta)
    }

    fn is_logarithmic(&self) -> bool {
        true
    }

    fn multiply(&mut self, batch: &Batch, joint: &mut Joint) {
        if self.chosen.is_none() {
            self.choose(joint);
        }
        let view = View::new(self.classes.layout, self.sample, &self.columns, batch);
        let form = self.chosen.and_then(|at| self.forms[at].as_mut()).expect("a form was chosen");
        form.multiply(&self.classes, &view, joint);
    }

    fn accumulate(&mut self, batch: &Batch, joint: &mut Joint) {
        joint.copy_states(batch.patterns.len(), &mut self.weights);
        let view = View::new(self.classes.layout, self.sample, &self.columns, batch);
        let form = self.chosen.and_then(|at| self.forms[at].as_mut()).expect("the batch was multiplied");
        form.accumulate(&self.classes, &view, joint, &self.weights, &mut self.moments);
    }

    fn update(&mut self, theta: &[f64], update: Update) {
        if let Some(form) = self.chosen.and_then(|at| self.forms[at].as_ref()) {
            form.finish(&self.classes, update.sizes, &mut self.moments);
        }
        self.moments.update(&self.classes, theta, update);
    }
}

#[cfg(test)]
mod tests;
