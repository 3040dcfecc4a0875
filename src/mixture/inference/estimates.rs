//! A fit's parameters in the items' own terms, with intervals where they can be had.

use serde::Serialize;

use super::information::{Sparse, Uncertainty};
use super::{ClassError, Fitted, Regression};
use crate::stats::{Estimate, Level, descending};

#[derive(Clone, Debug, Serialize)]
pub struct Estimates {
    pub shares: Vec<Estimate>,
    /// By item, class and level.
    pub probabilities: Vec<Vec<Vec<Estimate>>>,
    /// By item and class, the mean of the levels' positions 1, 2, ….
    pub scores: Vec<Vec<Estimate>>,
    /// By numeric item and class.
    pub means: Vec<Vec<Estimate>>,
    pub variances: Vec<Vec<Estimate>>,
    /// By class; only for full covariances.
    pub correlations: Vec<Vec<Vec<f64>>>,
    #[serde(skip)]
    pub regression: Option<Regression>,
    /// Why there are no errors, if there are none.
    #[serde(skip)]
    pub obstacle: Option<ClassError>,
}

/// Something in which a class differs from everyone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trait {
    /// Categorical items come first.
    pub item: usize,
    /// `None` for a numeric item.
    pub level: Option<usize>,
    pub in_class: f64,
    pub overall: f64,
}

/// Whether a probability is at 0 or 1, where it has no standard error.
pub fn is_boundary(probability: f64) -> bool {
    probability.min(1.0 - probability) < 1e-6
}

impl Fitted<'_> {
    /// With errors from the observed information, which takes one EM pass for each parameter.
    pub fn estimates(self, level: Level) -> Estimates {
        let uncertainty = if self.fit.is_sound() {
            Uncertainty::new(self.sample(), self.layout(), &self.solution.theta, self.classes.is_weighted)
        } else {
            Err(ClassError::SingularInformation)
        };
        Estimates { obstacle: uncertainty.as_ref().err().cloned(), ..self.estimates_with(uncertainty.ok(), level) }
    }

    /// Whether `estimates` takes under about half a second.
    pub fn has_quick_errors(self) -> bool {
        (self.sample().len() + self.fit.parameters) as f64 * (self.fit.parameters as f64).powi(2) < 4e9
    }

    /// Without errors, at once.
    pub fn point_estimates(self) -> Estimates {
        self.estimates_with(None, self.classes.sampling.level)
    }

    fn estimates_with(self, uncertainty: Option<Uncertainty>, level: Level) -> Estimates {
        let (layout, theta, items, n) = (self.layout(), &self.solution.theta, &self.classes.items, self.classes.n());
        let variance =
            |derivatives: &[(usize, f64)]| uncertainty.as_ref().map_or(f64::NAN, |known| known.variance(derivatives));
        let by_class = |estimate: &dyn Fn(usize) -> Estimate| (0..layout.classes).map(estimate).collect::<Vec<_>>();
        let answer = |level_index: usize, class: usize| {
            let at = layout.probability_at(level_index, class);
            match uncertainty {
                Some(_) => probability(
                    theta[at].powi(2),
                    variance(&[(at, 2.0 * theta[at])]),
                    n * self.solution.shares[class],
                    level,
                ),
                None => Estimate::bare(theta[at].powi(2)),
            }
        };
        let item = |(first, levels): (usize, &usize)| {
            (0..layout.classes).map(|class| (first..first + levels).map(|at| answer(at, class)).collect()).collect()
        };
        let scores = |(first, &levels): (usize, &usize)| {
            by_class(&|class| {
                let roots = (0..levels).map(|level| (layout.probability_at(first + level, class), (level + 1) as f64));
                let derivatives: Sparse = roots.clone().map(|(at, score)| (at, 2.0 * theta[at] * score)).collect();
                Estimate::normal(
                    roots.map(|(at, score)| theta[at].powi(2) * score).sum(),
                    variance(&derivatives),
                    level,
                )
            })
        };
        let (mut means, mut variances) = (Vec::new(), Vec::new());
        for (item, scale) in items.numeric.iter().map(|item| item.scale).enumerate() {
            let (mean, spread, squared) =
                (|class| layout.mean_at(class, item), |class| layout.variance_at(class, item), scale.sd * scale.sd);
            means.push(by_class(&|class| {
                Estimate::normal(scale.restore(theta[mean(class)]), variance(&[(mean(class), scale.sd)]), level)
            }));
            variances.push(by_class(&|class| {
                Estimate::positive(theta[spread(class)] * squared, variance(&[(spread(class), squared)]), level)
            }));
        }
        let correlations = |class| {
            let matrix = layout.covariance_matrix(theta, class);
            let row = |a: usize| {
                (0..matrix.nrows()).map(|b| matrix[(a, b)] / (matrix[(a, a)] * matrix[(b, b)]).sqrt()).collect()
            };
            (0..matrix.nrows()).map(row).collect()
        };
        let share = |class: usize| match layout.classes {
            1 => Estimate::bare(1.0),
            _ => Estimate::probability(self.solution.shares[class], variance(&self.share_derivatives(class)), level),
        };
        Estimates {
            shares: by_class(&share),
            probabilities: layout.frame.first_levels().into_iter().zip(&layout.frame.levels).map(item).collect(),
            scores: layout.frame.first_levels().into_iter().zip(&layout.frame.levels).map(scores).collect(),
            means,
            variances,
            correlations: (0..layout.classes).filter(|_| layout.covariance.is_full()).map(correlations).collect(),
            regression: (layout.terms > 0)
                .then(|| Regression::new(self.sample(), &layout, theta, items.covariates.clone(), uncertainty.clone())),
            obstacle: None,
        }
    }

    /// With covariates a share is the mean of the cases' prior probabilities.
    fn share_derivatives(self, class: usize) -> Sparse {
        let (layout, theta, sample, n) = (self.layout(), &self.solution.theta, self.sample(), self.classes.n());
        if layout.terms == 0 {
            return vec![(class, 2.0 * theta[class])];
        }
        let (mut derivatives, mut priors): (Sparse, _) =
            (layout.membership.clone().map(|at| (at, 0.0)).collect(), vec![0.0; layout.classes]);
        for (design, weight) in sample.frame.design.iter().zip(sample.group_weights()) {
            layout.priors(theta, design, &mut priors);
            for (at, derivative) in &mut derivatives {
                let other = *at / layout.terms + 1;
                *derivative += weight / n
                    * priors[class]
                    * (f64::from(other == class) - priors[other])
                    * design[*at % layout.terms];
            }
        }
        derivatives
    }
}

/// At 0 or 1 the interval reaches to the exact bound for no case among `cases`. Next to them a logit
/// interval runs to the far end, so it is kept within two normal half-widths of that bound.
fn probability(p: f64, variance: f64, cases: f64, level: Level) -> Estimate {
    let unseen = 1.0 - level.tail().powf(1.0 / cases.max(1.0));
    if is_boundary(p) {
        return Estimate {
            value: p.round(),
            se: None,
            interval: Some(if p < 0.5 { (0.0, unseen) } else { (1.0 - unseen, 1.0) }),
        };
    }
    let estimate = Estimate::probability(p, variance, level);
    let reach = unseen + 2.0 * level.z() * estimate.se.unwrap_or(0.0);
    Estimate {
        interval: estimate.interval.map(|(lower, upper)| (lower.max(p - reach), upper.min(p + reach))),
        ..estimate
    }
}

impl Estimates {
    /// Everyone's value, from the classes' values.
    pub fn overall(&self, of_class: impl Fn(usize) -> f64) -> f64 {
        self.shares.iter().enumerate().map(|(class, share)| share.value * of_class(class)).sum()
    }

    /// A numeric item's sd over everyone.
    pub fn overall_sd(&self, item: usize) -> f64 {
        let mean = self.overall(|class| self.means[item][class].value);
        self.overall(|class| self.variances[item][class].value + (self.means[item][class].value - mean).powi(2)).sqrt()
    }

    /// How far the class is above everyone, in sds: in giving this answer, or in the mean of a numeric item.
    pub fn excess(&self, class: usize, item: usize, level: Option<usize>) -> (f64, Trait) {
        let value = |class: usize| match level {
            Some(level) => self.probabilities[item][class][level].value,
            None => self.means[item - self.probabilities.len()][class].value,
        };
        let (in_class, overall) = (value(class), self.overall(value));
        let sd = match level {
            // Rare answers count as 10% would, so that a few cases do not describe a class.
            Some(_) => (overall * (1.0 - overall)).max(0.09).sqrt(),
            None => self.overall_sd(item - self.probabilities.len()),
        };
        ((in_class - overall) / sd, Trait { item, level, in_class, overall })
    }

    /// For each item, the answer that the class gives most in excess, or its mean; by the size of the
    /// difference in sds, and without those under a fifth of one.
    pub fn traits(&self, class: usize) -> Vec<Trait> {
        let mut candidates: Vec<(f64, Trait)> = Vec::new();
        for (item, by_class) in self.probabilities.iter().enumerate() {
            let answers = (0..by_class[class].len()).map(|level| self.excess(class, item, Some(level)));
            candidates.extend(answers.max_by(|a, b| a.0.total_cmp(&b.0)));
        }
        candidates
            .extend((0..self.means.len()).map(|index| self.excess(class, self.probabilities.len() + index, None)));
        let sizes: Vec<f64> = candidates.iter().map(|(size, _)| size.abs()).collect();
        descending(&sizes).into_iter().filter(|&index| sizes[index] >= 0.2).map(|index| candidates[index].1).collect()
    }

    /// The number of answer probabilities that are estimated as 0.
    pub fn boundary_count(&self) -> usize {
        self.probabilities.iter().flatten().flatten().filter(|p| p.value < 0.5 && is_boundary(p.value)).count()
    }
}
