//! The search for one model's best fit, stage by stage.
//!
//! It explores on the smallest subsample that can tell the classes apart. The best solutions then move through larger
//! subsamples, and finish on all the data. A stage ends only when all its chains are back, so the order of the outcomes cannot matter.

use std::collections::VecDeque;

use super::chain::{Chain, ChainEnd, optimistic_end};
use super::found::{Effort, Found, Maximum, SAME_MAXIMUM, ranked};
use super::maximise::{Limits, Run};
use super::plan::{Plan, Stage, Task};
use super::subsamples::{RunResults, Runs, Subsamples, WHOLE};
use crate::mixture::spec::Spec;
use crate::stats::{Seed, Work};

/// A solution this far behind the best in a subsample's own log-likelihood is behind on all the data too.
const RULED_OUT: f64 = 50.0;
/// A rival with traits is wanted only for its BIC, and its passes are slow. Its tolerance is this for each 2,000 cases or so.
const RIVAL_TOLERANCE: f64 = 0.02;
/// The nanoseconds of one task: long beside a message to a worker, and short beside the whole search.
const TASK_COST: f64 = 5e6;
/// Most runs end within so many steps, whatever their limit.
const USUAL_STEPS: usize = 30;

/// The best run of one model's finished search, on this thread.
pub fn search_here(subsamples: &Subsamples, spec: &Spec, plan: Plan, seed: Seed) -> Option<Run> {
    let mut search = Search::new(subsamples, 0, Found::nothing(spec.clone()), Effort::Finished, plan, seed);
    while let Some(task) = search.waiting.pop_front() {
        search.accept(subsamples, subsamples.run(task));
    }
    Some(search.found.maxima.into_iter().next()?.run)
}

pub(super) struct Search {
    pub found: Found,
    /// Its place in the heat.
    index: usize,
    plan: Plan,
    seed: Seed,
    wanted: Effort,
    tiers: Vec<usize>,
    /// The first is running.
    stages: VecDeque<Stage>,
    /// The solutions that the first of the running chains began from.
    entrants: Vec<Maximum>,
    /// The solutions that wait to be carried, best first, and those that are through this stage.
    reserve: Vec<Maximum>,
    through: Vec<Maximum>,
    ends: Vec<ChainEnd>,
    pub waiting: VecDeque<Runs>,
    outstanding: usize,
}

impl Search {
    /// Takes a model's search on from what it has found, to the wanted effort.
    pub fn new(subsamples: &Subsamples, index: usize, found: Found, wanted: Effort, plan: Plan, seed: Seed) -> Self {
        let tiers = subsamples.tiers_for(&found.spec, plan.cases_per_parameter());
        // One class has a single maximum, so it takes one start and ignores a lower limit on steps.
        let finest = if found.spec.traits > 0 { RIVAL_TOLERANCE * subsamples.inflation(0) } else { plan.finest };
        let plan = if found.spec.classes == 1 { Plan { starts: Some(1), finest, ..Plan::DEFAULT } } else { plan };
        let mut search = Search {
            seed: seed.at(found.spec.classes).at(found.spec.variant()),
            stages: VecDeque::new(),
            found,
            index,
            plan,
            wanted,
            tiers,
            entrants: Vec::new(),
            reserve: Vec::new(),
            through: Vec::new(),
            ends: Vec::new(),
            waiting: VecDeque::new(),
            outstanding: 0,
        };
        search.plan_exploring(subsamples);
        search.begin_stage(subsamples);
        search
    }

    pub fn is_over(&self) -> bool {
        self.stages.is_empty()
    }

    pub fn accept(&mut self, subsamples: &Subsamples, outcome: RunResults) {
        self.outstanding -= outcome.ends.len();
        self.ends[outcome.first..].iter_mut().zip(outcome.ends).for_each(|(place, end)| *place = end);
        if self.outstanding == 0 {
            self.end_stage(subsamples);
        }
    }

    /// The running stage's limits, within the user's, and with the tolerance of a subsample's larger weights.
    fn limits(&self, subsamples: &Subsamples) -> Limits {
        let Stage { tier, limits, .. } = self.stages[0];
        let most_steps = limits.most_steps.min(self.plan.most_steps);
        let tolerance = (limits.tolerance * subsamples.inflation(tier)).max(self.plan.finest);
        Limits { most_steps, tolerance, ..limits }
    }

    fn plan_exploring(&mut self, subsamples: &Subsamples) {
        if let Some(&next) = self.tiers.get(self.found.promotions + 1) {
            let cost = subsamples.pass_cost(&self.found.spec, next);
            self.plan.promote(&mut self.found, cost);
        }
        self.stages = [self.plan.exploring(&self.found, subsamples, self.tiers[self.found.promotions])].into();
    }

    fn begin_stage(&mut self, subsamples: &Subsamples) {
        let (count, random_starts, patience) = match self.stages[0].task {
            Task::Explore { chains, kept, random_starts, patience } => {
                self.entrants = self.found.pool.drain(..kept.min(self.found.pool.len())).collect();
                (chains, random_starts, patience)
            }
            Task::Carry { most, within } => {
                let bar = self.reserve.first().map_or(0.0, |best| best.run.objective - within);
                let hopeful = self.reserve.extract_if(.., |maximum| optimistic_end(&maximum.run.trace) > bar);
                self.entrants = hopeful.take(most - self.through.len()).collect();
                (self.entrants.len(), 0, 0)
            }
        };
        // Every chain adds to the starts or to the moves, so no seed is used twice.
        let chain = |place: usize| {
            let from = self
                .entrants
                .get(place)
                .map(|Maximum { run, .. }| (run.theta.clone(), self.plan.most_steps + 1 - run.trace.len()));
            let random_starts = if from.is_some() { 0 } else { random_starts };
            Chain { from, random_starts, patience, seed: self.seed.at(self.found.starts + self.found.moves + place) }
        };
        let chains: Vec<Chain> = (0..count).map(chain).collect();
        let (spec, tier, limits) = (&self.found.spec, self.stages[0].tier, self.limits(subsamples));
        let steps = (random_starts + patience).max(1) * limits.most_steps.min(USUAL_STEPS);
        let batch = (TASK_COST / (steps as f64 * subsamples.pass_cost(spec, tier))).ceil() as usize;
        for (number, chains) in chains.chunks(batch).enumerate() {
            let (search, first) = (self.index, number * batch);
            self.waiting.push_back(Runs { search, spec: spec.clone(), tier, limits, first, chains: chains.to_vec() });
        }
        (self.outstanding, self.ends) = (count, vec![ChainEnd::default(); count]);
        if count == 0 {
            self.end_stage(subsamples);
        }
    }

    fn end_stage(&mut self, subsamples: &Subsamples) {
        let spread = self.limits(subsamples).spread().max(SAME_MAXIMUM);
        match self.stages[0].task {
            Task::Explore { .. } => self.end_exploring(subsamples, spread),
            Task::Carry { .. } => self.end_carrying(subsamples, spread),
        }
        if self.is_over() {
            self.found.maxima = std::mem::take(&mut self.reserve);
            self.found.is_replicated = self.plan.is_replicated(&self.found);
            if self.plan.repeats(&self.found) {
                self.plan_exploring(subsamples);
            }
        }
        if !self.is_over() {
            self.begin_stage(subsamples);
        }
    }

    fn end_exploring(&mut self, subsamples: &Subsamples, spread: f64) {
        let (before, tier) = (self.entrants.first().map(|best| best.run.objective), self.stages[0].tier);
        self.take_ends(spread);
        let (found, mut solutions) = (&mut self.found, std::mem::take(&mut self.through));
        solutions.append(&mut found.pool);
        // Screened starts are far from their maxima, so none is the same as another.
        let tolerance = if self.plan.starts.is_some() { 0.0 } else { spread };
        found.pool = ranked(&subsamples.model(&found.spec), solutions, tolerance);
        let has_stood =
            before.zip(found.pool.first()).is_some_and(|(before, best)| best.run.objective < before + spread);
        found.quiet_rounds = if has_stood { found.quiet_rounds + 1 } else { 0 };
        self.plan.judge(found, subsamples, tier, spread);
        if found.effort < self.wanted {
            return self.plan_exploring(subsamples);
        }
        self.stages = self.plan.carrying(found.effort, &self.tiers[found.promotions..]).into();
        self.reserve = match found.effort {
            Effort::Finished => std::mem::take(&mut found.pool),
            _ => found.pool.iter().take(1).cloned().collect(),
        };
        // Screened starts are too far from their maxima to be ruled out.
        if self.plan.starts.is_none_or(|starts| starts == 1) {
            self.narrow(subsamples, tier);
        }
    }

    fn end_carrying(&mut self, subsamples: &Subsamples, spread: f64) {
        let expected = self.through.len() + self.entrants.len();
        self.take_ends(f64::INFINITY);
        if self.through.len() < expected {
            // The stage runs again, for those that replace the collapsed.
            return;
        }
        let tier = self.stages.pop_front().expect("a stage was running").tier;
        let mut solutions = std::mem::take(&mut self.through);
        if self.is_over() {
            // Those that were too far behind to be finished are still maxima, as are earlier rounds' of lone starts.
            solutions.append(&mut self.reserve);
            solutions.extend(self.found.maxima.drain(..).filter(|_| self.plan.starts.is_some()));
        }
        self.reserve = ranked(&subsamples.model(&self.found.spec), solutions, spread);
        self.narrow(subsamples, tier);
    }

    /// Drops the refined solutions that a subsample has already ruled out. A lone one goes straight to its finish.
    fn narrow(&mut self, subsamples: &Subsamples, tier: usize) {
        if let Some(best) = self.reserve.first().filter(|_| tier != WHOLE) {
            let bar = best.run.objective - RULED_OUT * subsamples.inflation(tier);
            self.reserve.retain(|maximum| maximum.run.objective > bar);
        }
        if self.reserve.len() == 1 && self.stages.len() > 1 {
            self.stages.drain(..self.stages.len() - 1);
        }
    }

    /// Counts what the chains tried, and puts their solutions through. An entrant that gained more than `spread` is a
    /// new solution, which only one chain has found.
    fn take_ends(&mut self, spread: f64) {
        let mut entrants = std::mem::take(&mut self.entrants).into_iter();
        for end in std::mem::take(&mut self.ends) {
            self.found.starts += end.starts;
            self.found.degenerate_starts += end.degenerate_starts;
            self.found.moves += end.moves;
            // A sketch's runs stop too early to tell.
            self.found.runner_up =
                end.runner_up.filter(|_| end.moves > 0).into_iter().fold(self.found.runner_up, f64::max);
            match (entrants.next(), end.best) {
                (None, best) => self.through.extend(best.map(|run| Maximum { run, chains: 1 })),
                (Some(entrant), None) => self.found.degenerate_starts += entrant.chains,
                (Some(entrant), Some(mut run)) => {
                    let chains = if run.objective > entrant.run.objective + spread { 1 } else { entrant.chains };
                    if run.trace[0] == entrant.run.objective {
                        run.trace.splice(..1, entrant.run.trace);
                    }
                    self.through.push(Maximum { run, chains });
                }
            }
        }
    }

    /// A guess at the share done. The number of rounds is not known beforehand, so each takes a part of what is left.
    pub fn progress(&self) -> f64 {
        let within_stage = 1.0 - self.outstanding as f64 / self.ends.len().max(1) as f64;
        let exploring = if self.plan.starts.is_some() { 0.5 } else { 0.9 };
        match self.stages.front().map(|stage| stage.task) {
            None => 1.0,
            Some(Task::Carry { .. }) => exploring + (1.0 - exploring) / (1.0 + self.stages.len() as f64 - within_stage),
            Some(_) if self.plan.starts.is_some() || self.wanted < Effort::Finished => exploring * within_stage,
            Some(_) => exploring * (1.0 - 0.75_f64.powf(self.found.rounds as f64 + within_stage)),
        }
    }
}
