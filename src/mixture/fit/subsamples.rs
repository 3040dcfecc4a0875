//! The workers' side of the search: the sample, its subsamples of growing size, and runs on any of them.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use super::chain::{Chain, ChainEnd};
use super::maximise::Limits;
use super::pass::Pass;
use crate::mixture::model::Model;
use crate::mixture::sample::Sample;
use crate::mixture::spec::Spec;
use crate::stats::Work;

/// The cases in the subsample of tier 0. Each tier has four times the cases of the one below.
const SMALLEST_SUBSAMPLE: usize = 2048;
/// The tier that is the whole sample.
pub(super) const WHOLE: usize = 5;
/// A subsample saves time only if the whole sample has at least this many times its patterns.
const LEAST_SAVING: usize = 3;

/// What the workers hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Subsamples {
    pub(in crate::mixture) sample: Sample,
    n: f64,
    #[serde(skip)]
    tiers: [OnceCell<Sample>; WHOLE],
}

impl Subsamples {
    pub(in crate::mixture) fn new(sample: Sample) -> Self {
        Subsamples { n: sample.n(), sample, tiers: Default::default() }
    }

    pub(super) fn model(&self, spec: &Spec) -> Model {
        Model::new(spec, &self.sample.schema)
    }

    /// Of a log-likelihood in standard units. It differs from the items' own by a constant that all models share.
    pub(super) fn bic(&self, log_likelihood: f64, parameters: usize) -> f64 {
        -2.0 * log_likelihood + parameters as f64 * self.n.ln()
    }

    fn cases_in(tier: usize) -> usize {
        SMALLEST_SUBSAMPLE << (2 * tier)
    }

    /// The tiers worth using, from the smallest to the whole sample.
    pub(super) fn tiers_for(&self, spec: &Spec, cases_per_parameter: usize) -> Vec<usize> {
        let useful_cases = cases_per_parameter * self.model(spec).parameters()..=self.sample.len() / LEAST_SAVING;
        let is_useful =
            |&tier: &usize| (spec.classes > 1 || spec.traits > 0) && useful_cases.contains(&Self::cases_in(tier));
        (0..WHOLE).filter(is_useful).chain([WHOLE]).collect()
    }

    fn at(&self, tier: usize) -> &Sample {
        self.tiers
            .get(tier)
            .map_or(&self.sample, |thinned| thinned.get_or_init(|| self.sample.thinned(Self::cases_in(tier))))
    }

    /// About how long one pass takes on a tier, in nanoseconds.
    pub(super) fn pass_cost(&self, spec: &Spec, tier: usize) -> f64 {
        self.model(spec).pass_cost(if tier == WHOLE { self.sample.len() } else { Self::cases_in(tier) })
    }

    /// How many cases each case of a tier stands for. Chance differences of its log-likelihood are larger by this factor.
    pub(super) fn inflation(&self, tier: usize) -> f64 {
        if tier == WHOLE { 1.0 } else { (self.n / Self::cases_in(tier) as f64).max(1.0) }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Runs {
    pub(super) search: usize,
    pub(super) spec: Spec,
    pub(super) tier: usize,
    pub(super) limits: Limits,
    /// The place of the first chain among those of its stage.
    pub(super) first: usize,
    pub(super) chains: Vec<Chain>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RunResults {
    pub(super) search: usize,
    pub(super) first: usize,
    pub(super) ends: Vec<ChainEnd>,
}

impl Work for Subsamples {
    type Task = Runs;
    type Outcome = RunResults;

    fn run(&self, task: Runs) -> RunResults {
        let model = self.model(&task.spec);
        let mut pass = Pass::new(self.at(task.tier), &model);
        let ends = task.chains.into_iter().map(|chain| chain.run(&mut pass, task.limits)).collect();
        RunResults { search: task.search, first: task.first, ends }
    }
}
