//! The parametric bootstrap: K against K - 1 classes, and p-values for the fit and its residuals.

use serde::{Deserialize, Serialize};

use super::goodness::goodness;
use super::residuals::residuals;
use super::simulate::simulate;
use crate::failure::Failure;
use crate::mixture::analysis::Fitted;
use crate::mixture::error::ClassError;
use crate::mixture::fit::{Chain, Pass, Plan, REFINING, Subsamples, search_here};
use crate::mixture::model::Model;
use crate::mixture::sample::Sample;
use crate::mixture::spec::Spec;
use crate::stats::{Job, Seed, SettingError, Work};

pub const MOST_REPLICATES: usize = 9999;
/// The most answers in one simulated data set.
const MOST_ANSWERS: f64 = 2e7;
/// The model that made a replicate is fitted to it from the true parameters, until so many moves have failed.
const PATIENCE: usize = 2;
/// The model with one class more has no such start. Its search is shorter than the fit's, since only the size of its
/// gain matters.
const PLAN: Plan = Plan { rounds: Some(1), finest: 0.01, ..Plan::DEFAULT };

/// What the workers hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bootstrap {
    sample: Sample,
    fitted: (Spec, Vec<f64>),
    smaller: Option<(Spec, Vec<f64>)>,
    seed: Seed,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Replicate {
    /// Data from the smaller model, fitted by both.
    Ratio(usize),
    /// Data from the model itself.
    Fit(usize),
}

/// One statistic against its replicates.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    pub statistic: f64,
    /// Replicates whose statistic was at least as large.
    pub exceedances: usize,
    /// Replicates that had a sound fit.
    pub replicates: usize,
}

impl Tally {
    pub fn p(&self) -> f64 {
        (1 + self.exceedances) as f64 / (1 + self.replicates) as f64
    }

    fn add(&mut self, simulated: f64) {
        self.replicates += 1;
        self.exceedances += usize::from(simulated >= self.statistic - 1e-6);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bootstrapped {
    pub requested: usize,
    /// Twice the gain in log-likelihood over one class fewer, if that model was fitted.
    pub ratio: Option<Tally>,
    /// The simulated ratios, ascending.
    pub null_ratios: Vec<f64>,
    /// G² and X².
    pub goodness: Vec<Tally>,
    /// In the order of [`Fitted::residuals`].
    pub residuals: Vec<Tally>,
}

/// The job.
pub struct Replicates {
    pub result: Bootstrapped,
    waiting: Vec<Replicate>,
    done: usize,
    planned: usize,
}

impl Fitted<'_> {
    /// Why these data can have no bootstrap, if they cannot.
    pub fn check_bootstrap(self) -> Result<(), Failure> {
        let sample = self.sample();
        if self.classes.is_weighted || sample.weights.iter().any(|weights| weights.cases.fract() != 0.0) {
            return Err(ClassError::BootstrapNeedsPlainCases.into());
        }
        if sample.n() * sample.schema.items() as f64 > MOST_ANSWERS {
            return Err(ClassError::BootstrapTooLarge { most: MOST_ANSWERS }.into());
        }
        Ok(())
    }

    pub fn bootstrap(self, replicates: usize) -> Result<(Bootstrap, Replicates), Failure> {
        SettingError::check_count("bootstrap", replicates, 1..=MOST_REPLICATES)?;
        self.check_bootstrap()?;
        let (sample, smaller) = (self.sample(), self.smaller());
        let tally = |statistic: f64| Tally { statistic, ..Tally::default() };
        let [goodness, residuals] = statistics(sample, &self.model(), &self.solution.theta)
            .map(|values| values.into_iter().map(tally).collect::<Vec<_>>());
        let ratio = smaller
            .map(|smaller| tally(likelihood_ratio(self.solution.log_likelihood, smaller.solution.log_likelihood)));
        let (tests_ratio, tests_fit) = (ratio.is_some(), goodness.len() + residuals.len() > 0);
        let both = |index| [tests_fit.then_some(Replicate::Fit(index)), tests_ratio.then_some(Replicate::Ratio(index))];
        let waiting: Vec<Replicate> = (0..replicates).rev().flat_map(both).flatten().collect();
        let model_of = |fitted: Fitted| (fitted.fit.spec.clone(), fitted.solution.theta.clone());
        let work = Bootstrap {
            sample: sample.clone(),
            fitted: model_of(self),
            smaller: smaller.map(model_of),
            seed: self.classes.sampling.seed.named("bootstrap"),
        };
        let result = Bootstrapped { requested: replicates, ratio, null_ratios: Vec::new(), goodness, residuals };
        Ok((work, Replicates { result, planned: waiting.len(), waiting, done: 0 }))
    }
}

/// The larger model contains the smaller, so its maximum is at least as high, found or not.
fn likelihood_ratio(larger: f64, smaller: f64) -> f64 {
    (2.0 * (larger - smaller)).max(0.0)
}

/// G² and X² where they exist, and the bivariate residuals.
fn statistics(sample: &Sample, model: &Model, theta: &[f64]) -> [Vec<f64>; 2] {
    let residuals = residuals(sample, model, theta).unwrap_or_default().iter().map(|residual| residual.value).collect();
    [
        goodness(sample, model, theta).map_or(Vec::new(), |goodness| vec![goodness.g_square, goodness.chi_square]),
        residuals,
    ]
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Replicated {
    Ratio(f64),
    Fit([Vec<f64>; 2]),
    Failed,
}

impl Bootstrap {
    fn replicate(&self, replicate: Replicate) -> Option<Replicated> {
        let ((spec, theta), seed) = match replicate {
            Replicate::Ratio(index) => (self.smaller.as_ref()?, self.seed.named("ratio").at(index)),
            Replicate::Fit(index) => (&self.fitted, self.seed.named("fit").at(index)),
        };
        let model = Model::new(spec, &self.sample.schema);
        let simulated = Subsamples::new(simulate(&self.sample, &model, theta, &mut seed.random()));
        let chain = Chain {
            from: Some((theta.clone(), PLAN.most_steps)),
            random_starts: 0,
            patience: PATIENCE,
            seed: seed.named("refit"),
        };
        let refit = chain.run(&mut Pass::new(&simulated.sample, &model), REFINING).best?;
        Some(match replicate {
            Replicate::Ratio(_) => {
                let larger = search_here(&simulated, &self.fitted.0, PLAN, seed)?;
                Replicated::Ratio(likelihood_ratio(larger.log_likelihood, refit.log_likelihood))
            }
            Replicate::Fit(_) => Replicated::Fit(statistics(&simulated.sample, &model, &refit.theta)),
        })
    }
}

impl Work for Bootstrap {
    type Task = Replicate;
    type Outcome = Replicated;

    fn run(&self, replicate: Replicate) -> Replicated {
        self.replicate(replicate).unwrap_or(Replicated::Failed)
    }
}

impl Replicates {
    pub fn is_done(&self) -> bool {
        self.done == self.planned
    }
}

impl Job<Bootstrap> for Replicates {
    fn next_task(&mut self, _: &Bootstrap) -> Option<Replicate> {
        self.waiting.pop()
    }

    fn accept(&mut self, _: &Bootstrap, outcome: Replicated) {
        self.done += 1;
        let result = &mut self.result;
        match outcome {
            Replicated::Ratio(statistic) => {
                result.ratio.iter_mut().for_each(|tally| tally.add(statistic));
                result
                    .null_ratios
                    .insert(result.null_ratios.partition_point(|&smaller| smaller < statistic), statistic);
            }
            Replicated::Fit(statistics) => {
                for (tallies, values) in [&mut result.goodness, &mut result.residuals].into_iter().zip(statistics) {
                    tallies.iter_mut().zip(values).for_each(|(tally, value)| tally.add(value));
                }
            }
            Replicated::Failed => {}
        }
    }

    fn progress(&self) -> f64 {
        self.done as f64 / self.planned.max(1) as f64
    }
}
