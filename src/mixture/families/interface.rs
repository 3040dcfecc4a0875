//! What an item family supplies.

use std::ops::Range;

use crate::mixture::kernel::{Parameters, is_boundary};
use crate::mixture::sample::{Sample, Schema};
use crate::mixture::spec::Spec;
use crate::stats::{Estimate, Level, Random};

pub trait ItemFamily {
    /// Whether a numeric item of this family can have the value, in its own units.
    fn can_give(&self, _value: f64) -> bool {
        true
    }

    /// The family's part of a model, for these items.
    fn block(&self, items: &Range<usize>, spec: &Spec, schema: &Schema) -> Box<dyn Block>;
}

/// Draws a case of the given class. It overwrites the block's own codes or values in a pattern, and keeps the blanks.
pub type Simulator<'a> = Box<dyn Fn(usize, &mut Random, &mut [u8], &mut [f64]) + 'a>;

/// The items of one family in one model. Every `theta` is the block's own slice of the parameter vector.
pub trait Block: Parameters {
    /// Each item's distribution in each class, for the residuals of pairs.
    fn marginals(&self, theta: &[f64]) -> Vec<Marginal>;

    /// Whether it describes how its items depend on each other within a class, so that their pairs have no residual.
    fn models_dependence(&self) -> bool {
        false
    }

    /// About how many nanoseconds its kernel takes for one pattern.
    fn pattern_cost(&self) -> f64;

    /// And for a pass whatever its patterns, if that is much more than its parameters suggest.
    fn fixed_cost(&self) -> f64 {
        0.0
    }

    fn simulator<'a>(&'a self, theta: &'a [f64]) -> Simulator<'a>;

    /// Appends its items' estimates, in their own units.
    fn estimate(&self, theta: &[f64], errors: &Errors, estimates: &mut ItemEstimates);

    /// Numbers of about unit size that describe a class. They order classes of equal size.
    fn profile(&self, theta: &[f64], class: usize) -> Vec<f64>;

    /// Whether two classes, each given with its solution, are within `tolerance` of each other.
    fn are_alike(&self, a: (&[f64], usize), b: (&[f64], usize), tolerance: Tolerance) -> bool;

    /// Whether a class of `size` expected cases sits on a spike of the likelihood, and so describes no population.
    fn is_degenerate(&self, _theta: &[f64], _class: usize, _size: f64) -> bool {
        false
    }

    /// Whether a solution in which two classes are alike on every item is degenerate.
    fn forbids_repeated_classes(&self) -> bool {
        false
    }

    /// Whether these items alone identify the classes.
    fn identifies_classes(&self, sample: &Sample) -> bool;

    /// Whether the sample could give all the block's parameters if each case's class were known.
    fn is_estimable(&self, _sample: &Sample) -> bool {
        true
    }

    /// What its kernel's log-likelihood exceeds the one in the items' own units by.
    fn ln_jacobian(&self, _sample: &Sample) -> f64 {
        0.0
    }

    /// A poor start from which EM can be watched, with the classes numbered as in `fitted`.
    fn replay_start(&self, _fitted: &[f64]) -> Option<Vec<f64>> {
        None
    }
}

/// One item's distribution, class by class.
pub enum Marginal {
    /// An answer, whose shares in each class are counted from the cases. For each style, by level and class: how far the
    /// style's probability is from the class's, times the root of the style's share. So two items' products of these sum
    /// to their covariance within a class.
    Levels(Vec<Vec<f64>>),
    /// The mean and the sd, in standard units.
    Moments(Vec<(f64, f64)>),
}

/// How far apart two classes may be, and still count as alike.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    pub probability: f64,
    /// For numeric items, in the classes' own sds.
    pub sds: f64,
}

/// The variance of a function of the parameters, from its derivatives.
pub type DeltaMethod<'a> = &'a dyn Fn(&[(usize, f64)]) -> f64;

/// What a block needs to give its estimates their intervals.
pub struct Errors<'a> {
    /// `None` if there are no standard errors.
    pub delta_method: Option<DeltaMethod<'a>>,
    /// The expected number of cases in each class.
    pub sizes: &'a [f64],
    pub level: Level,
}

impl Errors<'_> {
    /// NaN if there are no standard errors.
    pub fn variance(&self, derivatives: &[(usize, f64)]) -> f64 {
        self.delta_method.map_or(f64::NAN, |variance| variance(derivatives))
    }

    /// An answer's probability in a class. At 0 or 1 the interval reaches to the exact bound for no case in the class.
    /// Next to them a logit interval runs to the far end, so it is kept within two normal half-widths of that bound.
    pub fn probability(&self, p: f64, derivatives: &[(usize, f64)], class: usize) -> Estimate {
        if self.delta_method.is_none() {
            return Estimate::bare(p);
        }
        let unseen = 1.0 - self.level.tail().powf(1.0 / self.sizes[class].max(1.0));
        if is_boundary(p) {
            let interval = Some(if p < 0.5 { (0.0, unseen) } else { (1.0 - unseen, 1.0) });
            return Estimate { value: p.round(), se: None, interval };
        }
        let estimate = Estimate::probability(p, self.variance(derivatives), self.level);
        let reach = unseen + 2.0 * self.level.z() * estimate.se.unwrap_or(0.0);
        let interval = estimate.interval.map(|(lower, upper)| (lower.max(p - reach), upper.min(p + reach)));
        Estimate { interval, ..estimate }
    }
}

/// The items' part of a fit's estimates. A categorical item adds to the first two lists, and a numeric one to the next two.
#[derive(Default)]
pub struct ItemEstimates {
    pub probabilities: Vec<Vec<Vec<Estimate>>>,
    pub scores: Vec<Vec<Estimate>>,
    pub means: Vec<Vec<Estimate>>,
    pub variances: Vec<Vec<Estimate>>,
    pub correlations: Vec<Vec<Vec<f64>>>,
}
