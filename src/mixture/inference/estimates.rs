//! A fit's parameters in the items' own terms, with intervals where they can be had.

use serde::Serialize;

use super::information::{MOST_PARAMETERS, Uncertainty};
use super::regression::Regression;
use crate::failure::Failure;
use crate::mixture::analysis::Fitted;
use crate::mixture::error::ClassError;
use crate::mixture::families::{DeltaMethod, Errors, ItemEstimates};
use crate::mixture::kernel::{Sparse, is_boundary};
use crate::mixture::sample::CategoricalItem;
use crate::mixture::spec::MembershipSpec;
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
    /// By class, among the items whose correlations the model has.
    pub correlations: Vec<Vec<Vec<f64>>>,
    /// Item by item in the data: each level's share, or a number's mean alone.
    #[serde(skip)]
    observed: Vec<Vec<f64>>,
    /// For each categorical item, whether its mean score says more than any one answer.
    #[serde(skip)]
    is_rating: Vec<bool>,
    #[serde(skip)]
    pub regression: Option<Regression>,
    /// Why there are no errors, if there are none.
    #[serde(skip)]
    pub obstacle: Option<Failure>,
}

/// Something in which a class differs from everyone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trait {
    /// Categorical items come first.
    pub item: usize,
    /// `None` for the mean of a numeric item, or the mean score of a rating.
    pub level: Option<usize>,
    pub in_class: f64,
    pub overall: f64,
}

impl Fitted<'_> {
    /// With errors from the observed information, which takes one EM pass for each parameter.
    pub fn estimates(self, level: Level) -> Estimates {
        let uncertainty = if self.fit.is_sound() && self.solution.converged {
            Uncertainty::new(self.sample(), &self.model(), &self.solution.theta, self.classes.is_weighted)
        } else {
            Err(ClassError::SingularInformation.into())
        };
        Estimates { obstacle: uncertainty.as_ref().err().cloned(), ..self.estimates_with(uncertainty.ok(), level) }
    }

    /// Whether the fit is final, and `estimates` takes under about half a second.
    pub fn has_quick_errors(self) -> bool {
        !self.fit.is_rough()
            && (self.sample().len() + self.fit.parameters) as f64 * (self.fit.parameters as f64).powi(2) < 4e9
    }

    /// Whether nothing that is known beforehand rules errors out.
    pub fn may_have_errors(self) -> bool {
        self.fit.is_sound() && self.fit.parameters <= MOST_PARAMETERS
    }

    /// Without errors, at once.
    pub fn point_estimates(self) -> Estimates {
        self.estimates_with(None, self.classes.sampling.level)
    }

    fn estimates_with(self, uncertainty: Option<Uncertainty>, level: Level) -> Estimates {
        let (model, sample, theta) = (self.model(), self.sample(), &self.solution.theta);
        let variance =
            |derivatives: &[(usize, f64)]| uncertainty.as_ref().map_or(f64::NAN, |known| known.variance(derivatives));
        let n = sample.n();
        let sizes: Vec<f64> = self.solution.shares.iter().map(|share| n * share).collect();
        let mut items = ItemEstimates::default();
        for placed in &model.blocks {
            let in_block = |derivatives: &[(usize, f64)]| {
                variance(&derivatives.iter().map(|&(at, value)| (placed.places.start + at, value)).collect::<Sparse>())
            };
            let delta_method = uncertainty.is_some().then_some(&in_block as DeltaMethod);
            let errors = Errors { delta_method, sizes: &sizes, level };
            placed.block.estimate(&theta[placed.places.clone()], &errors, &mut items);
        }
        let share = |class: usize| {
            if model.classes == 1 {
                return Estimate::bare(1.0);
            }
            let derivatives = model.membership.share_derivatives(&theta[model.membership_places()], sample, class);
            Estimate::probability(self.solution.shares[class], variance(&derivatives), level)
        };
        let shares = (0..model.classes).map(share).collect();
        let regression = (self.fit.spec.membership == MembershipSpec::Logit)
            .then(|| Regression::new(sample, &model, theta, self.classes.items.covariates.clone(), uncertainty));
        let ItemEstimates { probabilities, scores, means, variances, correlations } = items;
        let answers = sample.margins().iter().map(|margin| margin.shares.clone());
        let observed = answers.chain(sample.schema.scales.iter().map(|scale| vec![scale.centre])).collect();
        Estimates {
            shares,
            probabilities,
            scores,
            means,
            variances,
            correlations,
            observed,
            is_rating: self.classes.items.categorical.iter().map(CategoricalItem::is_rating).collect(),
            regression,
            obstacle: None,
        }
    }
}

impl Estimates {
    /// An answer's share, or a numeric item's mean, in the data. The classes' values weighted by their shares would
    /// differ from it where one class often skips the item.
    pub fn overall(&self, item: usize, level: Option<usize>) -> f64 {
        self.observed[item][level.unwrap_or(0)]
    }

    /// The mean and the sd of a categorical item's scores in the data.
    fn overall_score(&self, item: usize) -> (f64, f64) {
        let moment = |power| {
            (1..).zip(&self.observed[item]).map(|(score, share)| f64::from(score).powi(power) * share).sum::<f64>()
        };
        (moment(1), (moment(2) - moment(1).powi(2)).max(1e-12).sqrt())
    }

    /// A numeric item's sd over everyone.
    fn overall_sd(&self, number: usize) -> f64 {
        let mean = self.overall(self.probabilities.len() + number, None);
        let square =
            |class: usize| self.variances[number][class].value + (self.means[number][class].value - mean).powi(2);
        self.shares.iter().enumerate().map(|(class, share)| share.value * square(class)).sum::<f64>().sqrt()
    }

    /// How far the class is above everyone, in sds: in giving this answer, or in the item's mean.
    pub fn excess(&self, class: usize, item: usize, level: Option<usize>) -> (f64, Trait) {
        let (in_class, (overall, sd)) = match (level, item.checked_sub(self.probabilities.len())) {
            (Some(level), _) => {
                let overall = self.overall(item, Some(level));
                // Rare answers count as 10% would, so that a few cases do not describe a class.
                (self.probabilities[item][class][level].value, (overall, (overall * (1.0 - overall)).max(0.09).sqrt()))
            }
            (None, None) => (self.scores[item][class].value, self.overall_score(item)),
            (None, Some(number)) => {
                (self.means[number][class].value, (self.overall(item, None), self.overall_sd(number)))
            }
        };
        ((in_class - overall) / sd, Trait { item, level, in_class, overall })
    }

    /// For each item, the answer that the class gives most in excess, or its mean; by the size of the
    /// difference in sds, and without those under a fifth of one.
    pub fn traits(&self, class: usize) -> Vec<Trait> {
        let mut candidates: Vec<(f64, Trait)> = Vec::new();
        for (item, by_class) in self.probabilities.iter().enumerate() {
            if self.is_rating[item] {
                candidates.push(self.excess(class, item, None));
                continue;
            }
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
