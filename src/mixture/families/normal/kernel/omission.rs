//! Missing values under diagonal covariances. A missing item says nothing about the others, so its term of the log
//! density is left out, and the M step only needs each class's weight of the cases that lack it.

use wide::f64x4;

use super::classes::{Classes, LN_TAU};
use super::moments::Moments;
use crate::mixture::families::normal::columns::{Blanks, Run};
use crate::mixture::kernel::{GROUP, Joint};

/// Both lists go group by group and item by item, with the group's classes along the vector lanes.
pub(super) struct Omission {
    dimensions: usize,
    /// Whether the caller's columns and moments are about the means, and not about 0. Either way a blank is 0.
    is_centred: bool,
    /// What the log density gains by leaving the item out.
    ln_gains: Vec<f64x4>,
    /// The expected cases that lack it.
    weights: Vec<f64x4>,
}

impl Omission {
    pub fn new(dimensions: usize, is_centred: bool) -> Self {
        Omission { dimensions, is_centred, ln_gains: Vec::new(), weights: Vec::new() }
    }

    pub fn load(&mut self, classes: &Classes) {
        self.ln_gains.clear();
        for members in (0..classes.groups()).map(|group| classes.members(group)) {
            for item in 0..self.dimensions {
                let variances = f64x4::from_array(members.map(|class| classes.precision(class).variances[item]));
                let means = f64x4::from_array(members.map(|class| self.mean(classes, class, item)));
                self.ln_gains.push((variances.ln() + LN_TAU + means * means / variances) * 0.5);
            }
        }
        self.weights.clear();
        self.weights.resize(self.ln_gains.len(), f64x4::ZERO);
    }

    pub fn multiply(&self, blanks: &Blanks, joint: &mut Joint) {
        for (group, ln_gains) in self.ln_gains.chunks(self.dimensions).enumerate() {
            joint.add_to_group(group, blanks.span(), |of_rows| {
                for Run { rows, missing } in blanks.runs() {
                    of_rows[rows].fill(missing.iter().map(|&item| ln_gains[item]).sum());
                }
            });
        }
    }

    pub fn accumulate(&mut self, blanks: &Blanks, joint: &mut Joint) {
        for (group, weights) in self.weights.chunks_mut(self.dimensions).enumerate() {
            let of_rows = joint.group(group, blanks.span());
            for Run { rows, missing } in blanks.runs() {
                let of_run: f64x4 = of_rows[rows].iter().sum();
                missing.iter().for_each(|&item| weights[item] += of_run);
            }
        }
    }

    /// Adds the missing values' part to the moments.
    pub fn finish(&self, classes: &Classes, moments: &mut Moments) {
        for class in 0..classes.layout.classes {
            let (sums, squares) = moments.of_class(classes.layout, class);
            for (item, variance) in classes.precision(class).variances.iter().enumerate() {
                let weight = self.weights[class / GROUP * self.dimensions + item].as_array()[class % GROUP];
                let mean = self.mean(classes, class, item);
                sums[item] += weight * mean;
                squares[item] += weight * (mean * mean + variance);
            }
        }
    }

    /// A class's mean in the caller's columns.
    fn mean(&self, classes: &Classes, class: usize, item: usize) -> f64 {
        if self.is_centred { 0.0 } else { classes.mean(class)[item] }
    }
}
