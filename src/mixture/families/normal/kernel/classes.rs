//! The classes' parameters, as a pass uses them.

use wide::f64x4;

use super::precision::Precision;
use crate::mixture::families::normal::layout::Layout;
use crate::mixture::kernel::GROUP;

pub(super) const LN_TAU: f64 = 1.837_877_066_409_345_5;

pub(super) struct Classes<'a> {
    pub layout: &'a Layout,
    /// Class by class.
    means: Vec<f64>,
    /// One for each distinct covariance.
    precisions: Vec<Precision>,
}

impl<'a> Classes<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let precisions = vec![Precision::new(layout); layout.distinct_covariances()];
        Classes { layout, means: vec![0.0; layout.covariances().start], precisions }
    }

    /// False if a covariance has collapsed.
    pub fn load(&mut self, theta: &[f64]) -> bool {
        let layout = self.layout;
        self.means.copy_from_slice(&theta[..layout.covariances().start]);
        let mut precisions = self.precisions.iter_mut().enumerate();
        precisions.all(|(class, precision)| precision.load(layout.covariance_of(theta, class), &layout.steps))
    }

    pub fn mean(&self, class: usize) -> &[f64] {
        self.layout.means_of(&self.means, class)
    }

    pub fn precision(&self, class: usize) -> &Precision {
        &self.precisions[self.layout.covariance_index(class)]
    }

    /// The log density at the mean.
    pub fn ln_peak(&self, class: usize) -> f64 {
        -0.5 * (self.precision(class).ln_determinant + self.layout.dimensions() as f64 * LN_TAU)
    }

    pub fn groups(&self) -> usize {
        self.layout.classes.div_ceil(GROUP)
    }

    /// The class in each lane of a group. The last class also fills the lanes that are left over.
    pub fn members(&self, group: usize) -> [usize; GROUP] {
        std::array::from_fn(|lane| (group * GROUP + lane).min(self.layout.classes - 1))
    }
}

/// Appends the first `count` values of each slice, with one slice in each lane.
pub(super) fn interleave(lanes: &mut Vec<f64x4>, slices: [&[f64]; GROUP], count: usize) {
    let slices = slices.map(|slice| &slice[..count]);
    lanes.extend((0..count).map(|at| f64x4::from_array(slices.map(|slice| slice[at]))));
}
