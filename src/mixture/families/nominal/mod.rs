//! Nominal items: each class has a free probability for each level.
//!
//! The parameters are the roots of the probabilities, level by level and within a level class by class.

mod estimates;
mod kernel;

use std::ops::Range;

use rand::RngExt;

use super::interface::{Block, Errors, ItemEstimates, ItemFamily, Marginal, Simulator, Tolerance};
use crate::mixture::kernel::{Kernel, Parameters, Simplex, is_identified, level_ranges, permute_rows};
use crate::mixture::sample::{BLANK, Sample, Schema};
use crate::mixture::settings::Family;
use crate::mixture::spec::{BlockSpec, Spec};
use crate::stats::{Random, pick};

/// Starting probabilities are uniform from this to 1 before rescaling. EM is slow to leave a value nearer to 0.
const LOWEST_START: f64 = 0.02;

pub(super) struct Nominal;

impl ItemFamily for Nominal {
    fn block(&self, items: &Range<usize>, spec: &Spec, schema: &Schema) -> Box<dyn Block> {
        let levels = level_ranges(&schema.levels[items.clone()]);
        Box::new(NominalBlock { columns: items.clone(), levels, classes: spec.classes, prior: spec.prior_per_class() })
    }
}

/// The block and the parameters of a sample's only item, when its table of probabilities is known.
/// The table runs through the levels, and within a level through the classes.
pub fn known_item(table: &[f64]) -> (BlockSpec, Vec<f64>) {
    let roots = table.iter().map(|probability| probability.sqrt()).collect();
    (BlockSpec { family: Family::Nominal, items: 0..1, is_fixed: true }, roots)
}

struct NominalBlock {
    columns: Range<usize>,
    /// Each item's levels among the levels of all the block's items.
    levels: Vec<Range<usize>>,
    classes: usize,
    /// The number of pseudo-cases in each class, which are spread as the observed margins.
    prior: f64,
}

impl NominalBlock {
    /// The places of one item's roots in one class.
    fn simplex(&self, levels: &Range<usize>, class: usize) -> Simplex {
        Simplex { within: levels.start * self.classes + class..levels.end * self.classes, stride: self.classes }
    }

    /// One item's probabilities, by class and level.
    fn item_probabilities(&self, theta: &[f64], levels: &Range<usize>) -> Vec<Vec<f64>> {
        (0..self.classes)
            .map(|class| self.simplex(levels, class).places().map(|at| theta[at].powi(2)).collect())
            .collect()
    }
}

impl Parameters for NominalBlock {
    fn stored(&self) -> usize {
        self.classes * self.levels.iter().map(|levels| levels.len()).sum::<usize>()
    }

    fn free(&self) -> usize {
        self.stored() - self.classes * self.levels.len()
    }

    fn start(&self, _: &Sample, random: &mut Random) -> Vec<f64> {
        (0..self.stored()).map(|_| random.random_range(LOWEST_START..1.0).sqrt()).collect()
    }

    fn kernel<'a>(&'a self, sample: &'a Sample) -> Box<dyn Kernel + 'a> {
        Box::new(kernel::NominalKernel::new(sample, &self.columns, &self.levels, self.classes, self.prior))
    }

    fn permute(&self, theta: &[f64], order: &[usize]) -> Vec<f64> {
        permute_rows(theta, order)
    }

    fn simplices(&self) -> Vec<Simplex> {
        self.levels.iter().flat_map(|levels| (0..self.classes).map(|class| self.simplex(levels, class))).collect()
    }
}

impl Block for NominalBlock {
    fn marginals(&self, _: &[f64]) -> Vec<Marginal> {
        self.levels.iter().map(|_| Marginal::Levels(Vec::new())).collect()
    }

    fn pattern_cost(&self) -> f64 {
        0.2 * (self.levels.len() * self.classes) as f64
    }

    fn simulator<'a>(&'a self, theta: &'a [f64]) -> Simulator<'a> {
        let items: Vec<_> = self.levels.iter().map(|levels| self.item_probabilities(theta, levels)).collect();
        Box::new(move |class, random, codes, _| {
            for (code, by_class) in codes[self.columns.clone()].iter_mut().zip(&items) {
                if *code != BLANK {
                    *code = pick(random, &by_class[class]) as u8;
                }
            }
        })
    }

    fn estimate(&self, theta: &[f64], errors: &Errors, estimates: &mut ItemEstimates) {
        for levels in &self.levels {
            let probabilities =
                |class| estimates::probabilities(theta, self.simplex(levels, class).places(), class, errors);
            let score = |class| estimates::mean_score(theta, self.simplex(levels, class).places(), errors);
            estimates.probabilities.push((0..self.classes).map(probabilities).collect());
            estimates.scores.push((0..self.classes).map(score).collect());
        }
    }

    fn profile(&self, theta: &[f64], class: usize) -> Vec<f64> {
        theta.iter().skip(class).step_by(self.classes).map(|root| root * root).collect()
    }

    fn are_alike(&self, (a, class_a): (&[f64], usize), (b, class_b): (&[f64], usize), tolerance: Tolerance) -> bool {
        let mut levels = a.chunks(self.classes).zip(b.chunks(self.classes));
        levels.all(|(a, b)| (a[class_a].powi(2) - b[class_b].powi(2)).abs() < tolerance.probability)
    }

    fn identifies_classes(&self, sample: &Sample) -> bool {
        is_identified(sample, self.classes)
    }
}
