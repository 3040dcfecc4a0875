//! One model's fit, with the figures that compare it with others.

use serde::Serialize;

use super::found::{Effort, Found, SAME_MAXIMUM, chains_of};
use super::maximise::Ending;
use super::pass::Pass;
use super::race::Entry;
use crate::mixture::model::Model;
use crate::mixture::sample::Sample;
use crate::mixture::settings::ModelChoice;
use crate::mixture::spec::Spec;
use crate::stats::{largest, normalise, x_ln_ratio};

#[derive(Clone, Debug)]
pub struct Fit {
    pub choice: ModelChoice,
    pub parameters: usize,
    /// Whether different parameters give different distributions, so that the data can tell them apart.
    pub identified: bool,
    pub starts: usize,
    pub degenerate_starts: usize,
    /// The further starts that were made from solutions, by moving their classes.
    pub moves: usize,
    /// `None` if every start was degenerate.
    pub solution: Option<Solution>,
    pub(in crate::mixture) spec: Spec,
    pub(in crate::mixture) effort: Effort,
}

/// The best solution found, with its classes ordered by size.
#[derive(Clone, Debug)]
pub struct Solution {
    pub log_likelihood: f64,
    pub criteria: Criteria,
    /// 1 - mean posterior entropy / ln K; undefined for one class.
    pub entropy: Option<f64>,
    pub shares: Vec<f64>,
    pub converged: bool,
    /// The number of independent searches that ended at it.
    pub times_found: usize,
    /// Whether that is enough to make a better solution unlikely.
    pub is_replicated: bool,
    /// Whether a different solution fits equally well.
    pub is_tied: bool,
    /// The log-likelihood of each maximum that the searches ended at, and how many did.
    pub maxima: Vec<(f64, usize)>,
    /// The objective by iteration, on the whole sample.
    pub trace: Vec<f64>,
    /// The expected cases that are in one class (first index) and are assigned to another (second).
    pub classification: Vec<Vec<f64>>,
    pub(in crate::mixture) theta: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Criteria {
    pub aic: f64,
    pub bic: f64,
    pub adjusted_bic: f64,
    pub caic: f64,
    pub awe: f64,
    pub icl: f64,
}

impl Criteria {
    /// `uncertainty` is the sum over cases of their posterior entropies.
    fn new(log_likelihood: f64, parameters: f64, n: f64, uncertainty: f64) -> Self {
        let penalised = |per_parameter: f64| -2.0 * log_likelihood + parameters * per_parameter;
        Criteria {
            aic: penalised(2.0),
            bic: penalised(n.ln()),
            adjusted_bic: penalised(((n + 2.0) / 24.0).ln()),
            caic: penalised(n.ln() + 1.0),
            awe: penalised(2.0 * (n.ln() + 1.5)),
            icl: penalised(n.ln()) + 2.0 * uncertainty,
        }
    }
}

impl Fit {
    pub(in crate::mixture) fn new(sample: &Sample, entry: &Entry) -> Self {
        let found = &entry.found;
        let model = Model::new(&found.spec, &sample.schema);
        Fit {
            choice: found.spec.choice(),
            parameters: entry.parameters,
            identified: entry.is_identified,
            starts: found.starts,
            degenerate_starts: found.degenerate_starts,
            moves: found.moves,
            solution: (!found.maxima.is_empty()).then(|| Solution::new(sample, &model, found)),
            spec: found.spec.clone(),
            effort: found.effort,
        }
    }

    /// Whether its search was cut short, so that the model may fit better than this.
    pub fn is_rough(&self) -> bool {
        self.effort < Effort::Finished
    }

    /// Only a sound fit can be recommended. A rough one has yet to show that it fails to converge.
    pub fn is_sound(&self) -> bool {
        self.identified && self.solution.as_ref().is_some_and(|solution| solution.converged || self.is_rough())
    }
}

impl Solution {
    fn new(sample: &Sample, model: &Model, found: &Found) -> Self {
        let (best, classes, n) = (&found.maxima[0].run, model.classes, sample.n());
        // Largest first; sizes that agree to five decimals are ordered by their profiles.
        let key = |class: usize| {
            let profile = model.blocks_at(&best.theta).flat_map(|(block, theta)| block.profile(theta, class));
            let profile = profile.map(|value| (value * 1e3).round() as i64);
            ((-best.sizes[class] / n * 1e5).round() as i64, profile.collect::<Vec<_>>())
        };
        let mut order: Vec<usize> = (0..classes).collect();
        order.sort_by_cached_key(|&class| key(class));
        let theta = model.permute(&best.theta, &order);

        let (mut uncertainty, mut classification) = (0.0, vec![vec![0.0; classes]; classes]);
        let mut weights = sample.weights.iter().map(|weights| weights.weight);
        let parameters = model.parameters() as f64;
        Pass::new(sample, model).visit(&theta, &mut |_, posterior| {
            let (weight, assigned) = (weights.next().unwrap_or(0.0), largest(posterior));
            uncertainty -= weight * posterior.iter().map(|&p| x_ln_ratio(p, 1.0)).sum::<f64>();
            classification.iter_mut().zip(posterior).for_each(|(row, p)| row[assigned] += weight * p);
        });
        let mut shares: Vec<f64> = order.iter().map(|&class| best.sizes[class]).collect();
        normalise(&mut shares);

        let ln_jacobian = model.ln_jacobian(sample);
        let mut maxima: Vec<(f64, usize)> =
            found.maxima.iter().map(|maximum| (maximum.run.objective - ln_jacobian, maximum.chains)).collect();
        maxima.dedup_by(|next, kept| {
            let is_same = kept.0 - next.0 < SAME_MAXIMUM;
            kept.1 += if is_same { next.1 } else { 0 };
            is_same
        });
        let equals = found.best();
        Solution {
            log_likelihood: best.log_likelihood - ln_jacobian,
            criteria: Criteria::new(best.log_likelihood - ln_jacobian, parameters, n, uncertainty),
            entropy: (classes > 1).then(|| (1.0 - uncertainty / (n * (classes as f64).ln())).clamp(0.0, 1.0)),
            shares,
            converged: best.ending == Ending::Converged && found.effort == Effort::Finished,
            times_found: chains_of(equals),
            is_replicated: found.is_replicated,
            is_tied: equals.iter().filter(|maximum| maximum.run.ending == Ending::Converged).count() > 1,
            maxima,
            trace: best.trace.iter().map(|objective| objective - ln_jacobian).collect(),
            classification,
            theta,
        }
    }

    /// P(assigned to the second index | in the first).
    pub fn assigned_given_true(&self) -> Vec<Vec<f64>> {
        let row =
            |cases: &Vec<f64>| cases.iter().map(|assigned| assigned / cases.iter().sum::<f64>().max(1e-300)).collect();
        self.classification.iter().map(row).collect()
    }

    /// The mean probability of each class among the cases assigned to it; `None` if there are none.
    pub fn average_posteriors(&self) -> Vec<Option<f64>> {
        let average = |class: usize| {
            let assigned: f64 = self.classification.iter().map(|row| row[class]).sum();
            (assigned > 0.0).then(|| self.classification[class][class] / assigned)
        };
        (0..self.shares.len()).map(average).collect()
    }
}
