//! The same class probabilities for everyone. The parameters are the roots of the shares.

use super::interface::MembershipModel;
use crate::mixture::kernel::{
    Joint, Kernel, Parameters, Simplex, Sparse, Update, floored, permute_rows, update_root, with_vectors,
};
use crate::mixture::sample::{Batch, Sample};
use crate::mixture::spec::Spec;
use crate::stats::Random;

/// The parameters that give these shares.
pub fn share_parameters(shares: &[f64]) -> Vec<f64> {
    shares.iter().map(|share| share.sqrt()).collect()
}

pub(super) struct Shares {
    classes: usize,
    /// The number of pseudo-cases, over all classes.
    prior: f64,
}

impl Shares {
    pub fn new(spec: &Spec) -> Self {
        Shares { classes: spec.classes, prior: spec.prior }
    }
}

impl Parameters for Shares {
    fn stored(&self) -> usize {
        self.classes
    }

    fn free(&self) -> usize {
        self.classes - 1
    }

    fn start(&self, _: &Sample, _: &mut Random) -> Vec<f64> {
        vec![1.0; self.classes]
    }

    fn kernel<'a>(&'a self, _: &'a Sample) -> Box<dyn Kernel + 'a> {
        with_vectors!(self.classes, V => Box::new(SharesKernel::<V> { shares: self, priors: [[0.0; 2]; V] }))
    }

    fn permute(&self, theta: &[f64], order: &[usize]) -> Vec<f64> {
        permute_rows(theta, order)
    }

    fn simplices(&self) -> Vec<Simplex> {
        vec![Simplex { within: 0..self.classes, stride: 1 }]
    }
}

impl MembershipModel for Shares {
    fn priors(&self, theta: &[f64], _: &[f64], priors: &mut [f64]) {
        priors.iter_mut().zip(theta).for_each(|(prior, &root)| *prior = floored(root));
    }

    fn share_derivatives(&self, theta: &[f64], _: &Sample, class: usize) -> Sparse {
        vec![(class, 2.0 * theta[class])]
    }
}

struct SharesKernel<'a, const V: usize> {
    shares: &'a Shares,
    priors: [[f64; 2]; V],
}

impl<const V: usize> Kernel for SharesKernel<'_, V> {
    fn load(&mut self, theta: &[f64]) -> bool {
        self.shares.priors(theta, &[], self.priors.as_flattened_mut());
        true
    }

    fn multiply(&mut self, batch: &Batch, joint: &mut Joint) {
        joint.rows::<V>(batch.patterns.len()).fill(self.priors);
    }

    /// The class sizes are all that the M step needs, and the pass sums those.
    fn accumulate(&mut self, _: &Batch, _: &mut Joint) {}

    fn update(&mut self, theta: &[f64], Update { sizes, step, gradient, objective }: Update) {
        let pseudo_count = self.shares.prior / self.shares.classes as f64;
        let total = sizes.iter().sum::<f64>() + self.shares.prior;
        for (class, &root) in theta.iter().enumerate() {
            (step[class], gradient[class]) = update_root(root, sizes[class] + pseudo_count, total);
            *objective += pseudo_count * floored(root).ln();
        }
    }
}
