//! The kernel for nominal items, whose parameters are the roots of its table.

use std::ops::Range;

use crate::mixture::kernel::{Joint, Kernel, Lookups, Update, floored, lookups, update_root};
use crate::mixture::sample::{Batch, Sample};

pub(super) struct NominalKernel<'a> {
    levels: &'a [Range<usize>],
    classes: usize,
    prior: f64,
    lookups: Box<dyn Lookups>,
    /// The probabilities in the E step, and the counts in the M step.
    table: Vec<f64>,
}

impl<'a> NominalKernel<'a> {
    pub fn new(
        sample: &Sample,
        columns: &Range<usize>,
        levels: &'a [Range<usize>],
        classes: usize,
        prior: f64,
    ) -> Self {
        let lookups = lookups(sample, columns, classes, classes);
        NominalKernel { levels, classes, prior, table: vec![0.0; lookups.margins().len() * classes], lookups }
    }
}

impl Kernel for NominalKernel<'_> {
    fn load(&mut self, theta: &[f64]) -> bool {
        self.table.iter_mut().zip(theta).for_each(|(probability, &root)| *probability = floored(root));
        self.lookups.load(&self.table, self.classes);
        true
    }

    fn multiply(&mut self, batch: &Batch, joint: &mut Joint) {
        self.lookups.multiply(batch, joint);
    }

    fn accumulate(&mut self, batch: &Batch, joint: &mut Joint) {
        self.lookups.accumulate(batch, joint);
    }

    fn update(&mut self, theta: &[f64], update: Update) {
        let NominalKernel { levels, classes, prior, .. } = *self;
        self.lookups.count(&mut self.table, classes);
        let margins = self.lookups.margins();
        for levels in levels {
            for class in 0..classes {
                let count = |level: usize| self.table[level * classes + class] + prior * margins[level];
                let total: f64 = levels.clone().map(count).sum();
                for level in levels.clone() {
                    let at = level * classes + class;
                    (update.step[at], update.gradient[at]) = update_root(theta[at], count(level), total);
                    if prior > 0.0 {
                        *update.objective += prior * margins[level] * floored(theta[at]).ln();
                    }
                }
            }
        }
    }
}
