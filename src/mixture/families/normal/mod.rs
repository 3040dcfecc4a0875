//! Normal items: within a class they are multivariate normal, with one of mclust's covariance structures.

mod columns;
mod estimates;
mod kernel;
mod layout;
mod soundness;
mod start;

use std::ops::Range;

use nalgebra::DVector;
use rand_distr::{Distribution, StandardNormal};

use self::kernel::NormalKernel;
use self::layout::Layout;
use super::interface::{Block, Errors, ItemEstimates, ItemFamily, Marginal, Simulator, Tolerance};
use crate::mixture::kernel::{Kernel, Parameters, Sparse};
use crate::mixture::sample::{Sample, Scale, Schema};
use crate::mixture::settings::Covariance;
use crate::mixture::spec::Spec;
use crate::stats::Random;

pub(super) struct Normal;

impl ItemFamily for Normal {
    fn block(&self, items: &Range<usize>, spec: &Spec, schema: &Schema) -> Box<dyn Block> {
        let layout = Layout::new(items, spec, schema);
        Box::new(NormalBlock { scales: schema.scales[layout.columns.clone()].to_vec(), layout })
    }
}

struct NormalBlock {
    layout: Layout,
    scales: Vec<Scale>,
}

impl Parameters for NormalBlock {
    fn stored(&self) -> usize {
        self.layout.covariances().end
    }

    fn free(&self) -> usize {
        let (classes, dimensions, covariance) = (self.layout.classes, self.layout.dimensions(), self.layout.covariance);
        let per_covariance = match covariance {
            Covariance::Eii | Covariance::Vii => 1,
            Covariance::Eei | Covariance::Vvi => dimensions,
            Covariance::Eee | Covariance::Vvv => dimensions * (dimensions + 1) / 2,
        };
        classes * dimensions + per_covariance * if covariance.is_shared() { 1 } else { classes }
    }

    fn start(&self, sample: &Sample, random: &mut Random) -> Vec<f64> {
        start::random_start(&self.layout, sample, random)
    }

    fn kernel<'a>(&'a self, sample: &'a Sample) -> Box<dyn Kernel + 'a> {
        Box::new(NormalKernel::new(&self.layout, sample))
    }

    fn permute(&self, theta: &[f64], order: &[usize]) -> Vec<f64> {
        let means = order.iter().flat_map(|&class| self.layout.means_of(theta, class));
        let covariances = order.iter().flat_map(|&class| self.layout.covariance_of(theta, class));
        means.chain(covariances).copied().collect()
    }

    fn free_directions(&self, theta: &[f64]) -> Vec<Sparse> {
        estimates::free_directions(&self.layout, theta)
    }
}

impl Block for NormalBlock {
    fn marginals(&self, theta: &[f64]) -> Vec<Marginal> {
        let layout = &self.layout;
        let moments = |class, item| (theta[layout.mean_at(class, item)], theta[layout.variance_at(class, item)].sqrt());
        let marginal = |item| Marginal::Moments((0..layout.classes).map(|class| moments(class, item)).collect());
        (0..layout.dimensions()).map(marginal).collect()
    }

    fn models_dependence(&self) -> bool {
        self.layout.covariance.is_full()
    }

    fn pattern_cost(&self) -> f64 {
        let (layout, dimensions) = (&self.layout, self.layout.dimensions() as f64);
        let own_covariance = if layout.covariance.is_shared() { 0.0 } else { 0.15 * layout.covariance_size as f64 };
        layout.classes as f64 * (2.5 + 0.3 * dimensions + own_covariance)
    }

    fn simulator<'a>(&'a self, theta: &'a [f64]) -> Simulator<'a> {
        let layout = &self.layout;
        let factor = |class| {
            let cholesky = layout.covariance_matrix(theta, class).cholesky();
            cholesky.expect("a sound fit's covariances are positive definite").unpack()
        };
        let factors: Vec<_> = (0..layout.classes).map(factor).collect();
        Box::new(move |class, random, _, values| {
            let noise = DVector::<f64>::from_fn(layout.dimensions(), |_, _| StandardNormal.sample(random));
            for (item, value) in values[layout.columns.clone()].iter_mut().enumerate() {
                if !value.is_nan() {
                    *value = theta[layout.mean_at(class, item)] + factors[class].row(item).tr_dot(&noise);
                }
            }
        })
    }

    fn estimate(&self, theta: &[f64], errors: &Errors, estimates: &mut ItemEstimates) {
        estimates::estimate(&self.layout, &self.scales, theta, errors, estimates);
    }

    fn profile(&self, theta: &[f64], class: usize) -> Vec<f64> {
        [self.layout.means_of(theta, class), self.layout.covariance_of(theta, class)].concat()
    }

    fn are_alike(&self, a: (&[f64], usize), b: (&[f64], usize), tolerance: Tolerance) -> bool {
        soundness::distance(&self.layout, a, b) < tolerance.sds
    }

    fn is_degenerate(&self, theta: &[f64], class: usize, size: f64) -> bool {
        soundness::is_degenerate(&self.layout, theta, class, size)
    }

    fn forbids_repeated_classes(&self) -> bool {
        true
    }

    /// Every finite mixture of normal distributions is identified.
    fn identifies_classes(&self, _: &Sample) -> bool {
        true
    }

    /// A correlation needs at least one case that has both items.
    fn is_estimable(&self, sample: &Sample) -> bool {
        let columns = &self.layout.columns;
        let has_both = |a, b| sample.column(a).zip(sample.column(b)).any(|(a, b)| !(a + b).is_nan());
        !self.layout.covariance.is_full() || columns.clone().all(|a| (columns.start..a).all(|b| has_both(a, b)))
    }

    /// Dividing a value by the sd multiplies its density by the sd.
    fn ln_jacobian(&self, sample: &Sample) -> f64 {
        let ln_sds: Vec<f64> = self.layout.sds.iter().map(|sd| sd.ln()).collect();
        let of_pattern = |pattern: usize| {
            let values = &sample.values_of(pattern)[self.layout.columns.clone()];
            values.iter().zip(&ln_sds).filter(|(value, _)| !value.is_nan()).map(|(_, ln_sd)| ln_sd).sum::<f64>()
        };
        sample.weights.iter().enumerate().map(|(pattern, weights)| weights.weight * of_pattern(pattern)).sum()
    }

    fn replay_start(&self, fitted: &[f64]) -> Option<Vec<f64>> {
        let [scale] = self.scales[..] else { return None };
        Some(start::poor_start(&self.layout, scale, fitted))
    }
}
