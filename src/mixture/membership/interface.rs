//! What a membership model supplies.

use crate::mixture::kernel::{Parameters, Sparse};
use crate::mixture::sample::Sample;

/// Its kernel runs first, so it overwrites the joint probabilities where the others multiply them.
pub trait MembershipModel: Parameters {
    /// Writes the class probabilities of a case whose row of the design is `design`.
    fn priors(&self, theta: &[f64], design: &[f64], priors: &mut [f64]);

    /// The derivatives of a class's share of the whole sample.
    fn share_derivatives(&self, theta: &[f64], sample: &Sample, class: usize) -> Sparse;

    /// Whether a parameter may be on its way to infinity, which leaves the likelihood flat in that direction.
    fn may_diverge(&self, _theta: &[f64]) -> bool {
        false
    }
}
