//! The workers' side of the search: the sample, its thinned versions, and climbs on any of them.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use super::em::{Climb, Effort, Pass, climb, random_start};
use super::soundness::is_degenerate;
use super::{Model, Sample};
use crate::stats::{Seed, Work};

/// Each rung of the ladder has four times the cases of the one below.
const LOWEST_RUNG: usize = 2048;
pub(super) const RUNGS: usize = 5;

/// What the workers hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ladder {
    pub(super) sample: Sample,
    #[serde(skip)]
    rungs: [OnceCell<Sample>; RUNGS],
}

impl Ladder {
    pub(super) fn new(sample: Sample) -> Self {
        Ladder { sample, rungs: Default::default() }
    }

    pub(super) fn cases_on(rung: usize) -> usize {
        LOWEST_RUNG << (2 * rung)
    }

    /// The rungs worth using, lowest first; `RUNGS` is the whole sample.
    pub(super) fn rungs_for(&self, model: Model) -> Vec<usize> {
        let fewest = 8 * model.layout(&self.sample.frame).parameters();
        let is_useful = |&rung: &usize| {
            model.choice.classes > 1 && (fewest..=self.sample.len() / 3).contains(&Self::cases_on(rung))
        };
        (0..RUNGS).filter(is_useful).chain([RUNGS]).collect()
    }

    fn on(&self, rung: usize) -> &Sample {
        self.rungs
            .get(rung)
            .map_or(&self.sample, |thinned| thinned.get_or_init(|| self.sample.thinned(Self::cases_on(rung))))
    }

    /// How many cases each case on a rung stands for.
    pub(super) fn inflation(&self, rung: usize) -> f64 {
        if rung == RUNGS { 1.0 } else { (self.sample.n() / Self::cases_on(rung) as f64).max(1.0) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Origin {
    Random(Seed),
    At(Vec<f64>),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Climbs {
    pub(super) search: usize,
    pub(super) model: Model,
    pub(super) rung: usize,
    pub(super) effort: Effort,
    pub(super) first: usize,
    pub(super) origins: Vec<Origin>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Climbed {
    pub(super) search: usize,
    pub(super) first: usize,
    /// `None` is a degenerate solution.
    pub(super) climbs: Vec<Option<Climb>>,
}

impl Work for Ladder {
    type Task = Climbs;
    type Outcome = Climbed;

    fn run(&self, task: Climbs) -> Climbed {
        let sample = self.on(task.rung);
        let mut pass = Pass::new(sample, task.model.layout(&sample.frame));
        let run = |origin| {
            let theta = match origin {
                Origin::Random(seed) => random_start(sample, &pass.layout, &mut seed.random()),
                Origin::At(theta) => theta,
            };
            Some(climb(&mut pass, theta, task.effort)).filter(|climb| !is_degenerate(&pass.layout, climb))
        };
        Climbed { search: task.search, first: task.first, climbs: task.origins.into_iter().map(run).collect() }
    }
}
