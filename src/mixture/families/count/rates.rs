//! Where a count block's parameters lie, and the Poisson rates that they give.
//!
//! A rate is held as the square root of its ratio to the item's overall mean, item by item and within an item class by
//! class. So steps are of about unit size, no step gives a negative rate, and a maximum at 0 is a smooth one.

use std::ops::Range;

use crate::mixture::kernel::floored;
use crate::mixture::sample::Scale;

pub(super) struct Rates {
    /// The block's places among a pattern's values.
    pub columns: Range<usize>,
    /// Each item's scale, whose centre is its overall mean.
    pub scales: Vec<Scale>,
    pub classes: usize,
    /// The number of pseudo-cases in each class, which have the overall means.
    pub prior: f64,
}

impl Rates {
    pub fn at(&self, item: usize, class: usize) -> usize {
        item * self.classes + class
    }

    /// Never 0, so that its logarithm is finite.
    pub fn rate(&self, theta: &[f64], item: usize, class: usize) -> f64 {
        self.scales[item].centre * floored(theta[self.at(item, class)])
    }

    /// A value of the sample, which is in standard units, as the count that it was.
    pub fn count(&self, item: usize, value: f64) -> f64 {
        self.scales[item].restore(value).round()
    }
}
