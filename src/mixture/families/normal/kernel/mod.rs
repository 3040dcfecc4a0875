//! The kernel for normal items. S is a covariance and P its inverse; m marks missing items, and o observed ones.
//!
//! A pass takes one of two forms, `linear` where it can and `centred` elsewhere. Both fill the same `moments`.

mod centred;
mod classes;
mod conditional;
mod distances;
mod imputation;
mod linear;
mod matrix;
mod moments;
mod omission;
mod precision;
mod products;
mod shared_imputation;
mod total;
mod view;

use std::sync::Arc;

use self::centred::Centred;
use self::classes::Classes;
use self::linear::Linear;
use self::moments::Moments;
use self::total::Total;
use self::view::View;
use super::columns::Columns;
use super::layout::Layout;
use crate::mixture::kernel::{Column, Joint, Kernel, Update, ZEROS};
use crate::mixture::sample::{Batch, Sample};

#[derive(Clone, Copy)]
enum Form {
    Centred,
    Linear,
}

pub(super) struct NormalKernel<'a> {
    sample: &'a Sample,
    columns: Arc<Columns>,
    classes: Classes<'a>,
    moments: Moments,
    /// Class by class, the batch's weight x P(class | pattern).
    weights: Vec<Column>,
    /// A pass's first batch chooses it, since it depends on what the joint asks for.
    form: Option<Form>,
    centred: Centred,
    linear: Linear,
}

impl<'a> NormalKernel<'a> {
    pub fn new(layout: &'a Layout, sample: &'a Sample) -> Self {
        NormalKernel {
            sample,
            columns: Columns::of(sample, &layout.columns),
            classes: Classes::new(layout),
            moments: Moments::new(layout),
            weights: vec![ZEROS; layout.classes],
            form: None,
            centred: Centred::default(),
            linear: Linear::default(),
        }
    }

    /// Chooses the form, and gives it the parameters.
    fn prepare(&mut self, joint: &Joint) -> Form {
        let (layout, has_blanks) = (self.classes.layout, self.columns.blanks.iter().any(|blanks| !blanks.is_empty()));
        if joint.is_total_only
            && layout.distinct_covariances() == 1
            && self.linear.load(&self.classes, Total::of(layout, self.sample, &self.columns), has_blanks)
        {
            return Form::Linear;
        }
        self.centred.load(&self.classes, has_blanks);
        Form::Centred
    }
}

impl Kernel for NormalKernel<'_> {
    fn load(&mut self, theta: &[f64]) -> bool {
        self.form = None;
        self.moments.clear();
        self.classes.load(theta)
    }

    fn is_logarithmic(&self) -> bool {
        true
    }

    fn multiply(&mut self, batch: &Batch, joint: &mut Joint) {
        let form = self.form.unwrap_or_else(|| self.prepare(joint));
        self.form = Some(form);
        let view = View::new(self.classes.layout, self.sample, &self.columns, batch);
        match form {
            Form::Centred => self.centred.multiply(&self.classes, &view, joint),
            Form::Linear => self.linear.multiply(&self.classes, &view, joint),
        }
    }

    fn accumulate(&mut self, batch: &Batch, joint: &mut Joint) {
        joint.copy_states(batch.patterns.len(), &mut self.weights);
        let view = View::new(self.classes.layout, self.sample, &self.columns, batch);
        match self.form.expect("a batch is multiplied before it is accumulated") {
            Form::Centred => self.centred.accumulate(&self.classes, &view, joint, &self.weights, &mut self.moments),
            Form::Linear => self.linear.accumulate(&view, joint, &self.weights, &mut self.moments),
        }
    }

    fn update(&mut self, theta: &[f64], update: Update) {
        match self.form {
            Some(Form::Centred) => self.centred.finish(&self.classes, &mut self.moments),
            Some(Form::Linear) => self.linear.finish(&self.classes, update.sizes, &mut self.moments),
            None => {}
        }
        self.moments.update(&self.classes, theta, update);
    }
}
