//! Missing values under diagonal covariances. A missing item says nothing about the others, so its term of the log
//! density is left out, and the M step only needs each class's weight of the cases that lack it.

use wide::f64x4;

use super::classes::{Classes, LN_TAU};
use crate::mixture::families::normal::columns::{Blanks, Run};
use crate::mixture::kernel::{GROUP, Joint};

/// Both lists go group by group and item by item, with the group's classes along the vector lanes.
#[derive(Default)]
pub(super) struct Omission {
    dimensions: usize,
    /// What the log density gains by leaving the item out.
    ln_gains: Vec<f64x4>,
    weights: Vec<f64x4>,
}

impl Omission {
    /// `offset(class, item)` is how far from the class's mean the caller's columns put a missing value.
    pub fn load(&mut self, classes: &Classes, offset: &dyn Fn(usize, usize) -> f64) {
        self.dimensions = classes.layout.dimensions();
        self.ln_gains.clear();
        for members in (0..classes.groups()).map(|group| classes.members(group)) {
            for item in 0..self.dimensions {
                let variances = f64x4::from_array(members.map(|class| classes.precision(class).variances[item]));
                let offsets = f64x4::from_array(members.map(|class| offset(class, item)));
                self.ln_gains.push((variances.ln() + LN_TAU + offsets * offsets / variances) * 0.5);
            }
        }
        self.weights.clear();
        self.weights.resize(self.ln_gains.len(), f64x4::ZERO);
    }

    pub fn multiply(&self, blanks: &Blanks, joint: &mut Joint) {
        for (group, ln_gains) in self.ln_gains.chunks(self.dimensions).enumerate() {
            for Run { rows, missing } in blanks.runs() {
                let ln_gain = missing.iter().fold(f64x4::ZERO, |sum, &item| sum + ln_gains[item]);
                rows.for_each(|row| joint.add_to_group(row, group, ln_gain));
            }
        }
    }

    pub fn accumulate(&mut self, blanks: &Blanks, joint: &Joint) {
        for (group, weights) in self.weights.chunks_mut(self.dimensions).enumerate() {
            for Run { rows, missing } in blanks.runs() {
                let of_run = rows.fold(f64x4::ZERO, |sum, row| sum + joint.group(row, group));
                missing.iter().for_each(|&item| weights[item] += of_run);
            }
        }
    }

    /// The class's expected cases that lack the item.
    pub fn weight(&self, class: usize, item: usize) -> f64 {
        self.weights[class / GROUP * self.dimensions + item].as_array()[class % GROUP]
    }
}
