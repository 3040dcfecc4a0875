//! Count items: within a class they are independent Poisson counts, each with a rate of its own.

mod kernel;
mod rates;

use std::ops::Range;

use rand::RngExt;
use rand_distr::{Distribution, Poisson};

use self::kernel::CountKernel;
use self::rates::Rates;
use super::interface::{Block, Errors, ItemEstimates, ItemFamily, Marginal, Simulator, Tolerance};
use crate::mixture::kernel::{Kernel, Parameters, Sparse, permute_rows};
use crate::mixture::sample::{Sample, Schema};
use crate::mixture::settings::Family;
use crate::mixture::spec::Spec;
use crate::stats::{Estimate, Random, pick};

/// A rate under this is taken to be 0, where it has no standard error. It is over the floor of every rate.
const BOUNDARY: f64 = 2e-6;
/// A starting rate is a case's count, moved towards the overall mean by a random share in this range. So no rate
/// starts at 0, and classes that start from equal cases still differ.
const START_SHRINKAGE: Range<f64> = 0.02..0.5;

pub(super) struct Count;

impl ItemFamily for Count {
    fn can_give(&self, value: f64) -> bool {
        (0.0..=Family::LARGEST_COUNT).contains(&value) && value.fract() == 0.0
    }

    fn block(&self, items: &Range<usize>, spec: &Spec, schema: &Schema) -> Box<dyn Block> {
        let columns = schema.numeric_columns(items);
        let scales = schema.scales[columns.clone()].to_vec();
        Box::new(Rates { columns, scales, classes: spec.classes, prior: spec.prior_per_class() })
    }
}

impl Parameters for Rates {
    fn stored(&self) -> usize {
        self.columns.len() * self.classes
    }

    fn free(&self) -> usize {
        self.stored()
    }

    /// Half of the starts give every distinct pattern the same chance, which finds small classes of high counts.
    fn start(&self, sample: &Sample, random: &mut Random) -> Vec<f64> {
        let (mut theta, is_by_pattern) = (vec![0.0; self.stored()], random.random_bool(0.5));
        for class in 0..self.classes {
            let pattern = if is_by_pattern {
                random.random_range(0..sample.len())
            } else {
                pick(random, &sample.batches().weights)
            };
            for (item, &value) in sample.values_of(pattern)[self.columns.clone()].iter().enumerate() {
                let ratio = if value.is_nan() {
                    random.random_range(0.0..2.0)
                } else {
                    self.count(item, value) / self.scales[item].centre
                };
                theta[self.at(item, class)] = (ratio + (1.0 - ratio) * random.random_range(START_SHRINKAGE)).sqrt();
            }
        }
        theta
    }

    fn kernel<'a>(&'a self, sample: &'a Sample) -> Box<dyn Kernel + 'a> {
        Box::new(CountKernel::new(self, sample))
    }

    fn permute(&self, theta: &[f64], order: &[usize]) -> Vec<f64> {
        permute_rows(theta, order)
    }

    fn roots(&self) -> Vec<usize> {
        (0..self.stored()).collect()
    }

    /// Each move adds 1 to the square root of a rate, on which a count's sd is about 1/2 whatever its rate.
    fn free_directions(&self, theta: &[f64]) -> Vec<Sparse> {
        let mut directions = Vec::new();
        for (item, scale) in self.scales.iter().enumerate() {
            for class in (0..self.classes).filter(|&class| self.rate(theta, item, class) >= BOUNDARY) {
                directions.push(vec![(self.at(item, class), scale.centre.sqrt().recip())]);
            }
        }
        directions
    }
}

impl Block for Rates {
    fn marginals(&self, theta: &[f64]) -> Vec<Marginal> {
        let moments = |item: usize, class| {
            let (rate, scale) = (self.rate(theta, item, class), self.scales[item]);
            (scale.standardise(rate), rate.sqrt() / scale.sd)
        };
        let marginal = |item| Marginal::Moments((0..self.classes).map(|class| moments(item, class)).collect());
        (0..self.columns.len()).map(marginal).collect()
    }

    fn pattern_cost(&self) -> f64 {
        self.classes as f64 * (2.5 + 0.5 * self.columns.len() as f64)
    }

    fn simulator<'a>(&'a self, theta: &'a [f64]) -> Simulator<'a> {
        Box::new(move |class, random, _, values| {
            for (item, value) in
                values[self.columns.clone()].iter_mut().enumerate().filter(|(_, value)| !value.is_nan())
            {
                let poisson =
                    Poisson::new(self.rate(theta, item, class)).expect("a fitted rate is positive and finite");
                *value = self.scales[item].standardise(poisson.sample(random));
            }
        })
    }

    fn estimate(&self, theta: &[f64], errors: &Errors, estimates: &mut ItemEstimates) {
        for (item, scale) in self.scales.iter().enumerate() {
            let estimate = |class| {
                let (at, rate) = (self.at(item, class), self.rate(theta, item, class));
                if rate >= BOUNDARY {
                    return Estimate::positive(
                        rate,
                        errors.variance(&[(at, 2.0 * scale.centre * theta[at])]),
                        errors.level,
                    );
                }
                // The exact bound for no event among n cases solves exp(-n rate) = tail.
                let upper = -errors.level.tail().ln() / errors.sizes[class].max(1.0);
                Estimate { value: 0.0, se: None, interval: errors.delta_method.map(|_| (0.0, upper)) }
            };
            let rates: Vec<Estimate> = (0..self.classes).map(estimate).collect();
            // A Poisson count's variance is its mean.
            estimates.variances.push(rates.clone());
            estimates.means.push(rates);
        }
    }

    fn profile(&self, theta: &[f64], class: usize) -> Vec<f64> {
        (0..self.columns.len()).map(|item| theta[self.at(item, class)].powi(2)).collect()
    }

    fn are_alike(&self, (a, class_a): (&[f64], usize), (b, class_b): (&[f64], usize), tolerance: Tolerance) -> bool {
        (0..self.columns.len()).all(|item| {
            let (a, b) = (self.rate(a, item, class_a), self.rate(b, item, class_b));
            (a - b).abs() < tolerance.sds * ((a + b) / 2.0).sqrt()
        })
    }

    /// Every finite mixture of Poisson distributions is identified.
    fn identifies_classes(&self, _: &Sample) -> bool {
        true
    }
}
