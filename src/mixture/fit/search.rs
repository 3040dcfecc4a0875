//! The search for each model's best fit: many short starts, of which the most promising are finished.
//!
//! On a large sample the starts run on a thinned one, and the survivors climb a ladder of larger
//! samples to an exact finish on all the data.

use std::collections::VecDeque;

use super::em::{Climb, Effort, Ending};
use super::ladder::{Climbed, Climbs, Ladder, Origin, RUNGS};
use super::soundness::is_same_solution;
use super::{ClassSettings, Model};
use crate::stats::{Job, Seed, descending, run_here};

/// Log-likelihoods this close are the same maximum.
pub const SAME_MAXIMUM: f64 = 1e-3;
/// How far behind the best, in log-likelihood, a straggler is.
const HOPELESS: f64 = 15.0;
const WANTED_REPEATS: usize = 3;

/// How hard to search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub starts: usize,
    pub finalists: usize,
    /// Rounds of so many starts are added until the best fit has been found three times.
    pub most_rounds: usize,
    pub most_steps: usize,
    pub tolerance: f64,
}

impl Plan {
    pub const DEFAULT: Plan = Plan {
        starts: 200,
        finalists: 20,
        most_rounds: 5,
        most_steps: ClassSettings::DEFAULT_ITERATIONS,
        tolerance: 1e-7,
    };

    pub fn with_starts(starts: usize) -> Plan {
        Plan { starts, finalists: (starts / 10).max(Plan::DEFAULT.finalists), most_rounds: 1, ..Plan::DEFAULT }
    }
}

/// Searches for one model on this thread.
pub(super) fn search_here(ladder: &Ladder, model: Model, plan: Plan, seed: Seed) -> Found {
    let mut searches = Searches::new(ladder, &[model], plan, seed);
    run_here(ladder, &mut searches);
    searches.searches.remove(0).found
}

/// A solution, and the number of starts that led to it.
#[derive(Clone, Debug)]
pub struct Maximum {
    pub climb: Climb,
    pub starts: usize,
}

/// What one model's search found.
#[derive(Clone, Debug)]
pub struct Found {
    pub model: Model,
    /// Distinct solutions on the whole sample, best first; empty if none was sound.
    pub maxima: Vec<Maximum>,
    pub starts: usize,
    pub degenerate_starts: usize,
}

impl Found {
    /// The solutions that fit as well as the best, the best included.
    pub fn best(&self) -> &[Maximum] {
        let is_level = |maximum: &Maximum| self.maxima[0].climb.objective - maximum.climb.objective < SAME_MAXIMUM;
        &self.maxima[..self.maxima.partition_point(is_level)]
    }

    pub fn times_found(&self) -> usize {
        self.best().iter().map(|maximum| maximum.starts).sum()
    }
}

/// A stage of a round: at most so many survivors climb on one rung.
#[derive(Clone, Copy, Debug)]
struct Stage {
    rung: usize,
    survivors: usize,
    effort: Effort,
    /// Whether those that end far behind the best, and are no longer gaining on it, go no further.
    drops_stragglers: bool,
}

struct Search {
    found: Found,
    seed: Seed,
    stages: Vec<Stage>,
    stage: usize,
    rounds: usize,
    most_rounds: usize,
    /// The solutions that entered this stage, and what has come back for each.
    entrants: Vec<Option<Maximum>>,
    results: Vec<Option<Climb>>,
    waiting: VecDeque<Climbs>,
    outstanding: usize,
}

/// The searches for several models. Each moves on only when a whole stage is back, so the order of
/// the outcomes cannot matter.
pub struct Searches {
    searches: Vec<Search>,
}

impl Searches {
    pub(super) fn new(ladder: &Ladder, models: &[Model], plan: Plan, seed: Seed) -> Self {
        let search = |(index, &model): (usize, &Model)| {
            let seed =
                seed.at(model.choice.classes).at(model.choice.covariance.map_or(0, |covariance| covariance as usize));
            let mut search = Search::new(ladder, model, plan, seed);
            search.begin_stage(index, ladder, Vec::new());
            search
        };
        Searches { searches: models.iter().enumerate().map(search).collect() }
    }

    /// A model's result, once its search has ended.
    pub(super) fn found(&self, model: Model) -> Option<&Found> {
        self.searches
            .iter()
            .filter(|search| search.outstanding == 0)
            .map(|search| &search.found)
            .find(|found| found.model == model)
    }
}

impl Job<Ladder> for Searches {
    fn next_task(&mut self, _: &Ladder) -> Option<Climbs> {
        self.searches.iter_mut().find_map(|search| search.waiting.pop_front())
    }

    fn accept(&mut self, ladder: &Ladder, outcome: Climbed) {
        let search = &mut self.searches[outcome.search];
        search.outstanding -= outcome.climbs.len();
        search.results[outcome.first..].iter_mut().zip(outcome.climbs).for_each(|(result, climb)| *result = climb);
        if search.outstanding == 0 {
            search.end_stage(outcome.search, ladder);
        }
    }

    fn progress(&self) -> f64 {
        let cost = |search: &Search| (search.found.model.choice.classes as f64).powi(2) - 0.9;
        self.searches.iter().map(|search| cost(search) * search.progress()).sum::<f64>()
            / self.searches.iter().map(cost).sum::<f64>()
    }
}

impl Search {
    fn new(ladder: &Ladder, model: Model, plan: Plan, seed: Seed) -> Self {
        let rungs = ladder.rungs_for(model);
        let is_single = model.choice.classes == 1;
        // No stage may use up the steps of those after it. One class has nothing to search, so no limit.
        let mut steps_left = if is_single { Plan::DEFAULT.most_steps } else { plan.most_steps };
        let mut stage = |rung, survivors, plain_steps, wanted_steps: Option<usize>, tolerance: f64| {
            let most_steps = wanted_steps.map_or(steps_left, |wanted| wanted.min(steps_left / 3));
            steps_left -= most_steps;
            let tolerance = tolerance.max(plan.tolerance) * ladder.inflation(rung);
            Stage { rung, survivors, effort: Effort { plain_steps, most_steps, tolerance }, drops_stragglers: false }
        };
        let mut stages = vec![stage(rungs[0], if is_single { 1 } else { plan.starts }, 5, Some(15), 1e-2)];
        let mut survivors = plan.finalists.min(plan.starts);
        for &rung in &rungs {
            if rung == RUNGS && rungs.len() > 1 {
                // A few steps on all the data show which of the thinned sample's maxima are real.
                stages.push(Stage { drops_stragglers: true, ..stage(rung, survivors, 0, Some(12), 1e-3) });
            }
            stages.push(stage(rung, survivors, 0, Some(1000), 1e-3));
            survivors = if rung == RUNGS { survivors } else { survivors.div_ceil(2).max(3) };
        }
        stages.push(stage(RUNGS, survivors, 0, None, 0.0));
        // Another round on a ladder costs minutes and seldom changes the answer.
        let most_rounds =
            if is_single { 1 } else { plan.most_rounds.min(if rungs.len() > 1 { 2 } else { usize::MAX }) };
        let found = Found { model, maxima: Vec::new(), starts: 0, degenerate_starts: 0 };
        Search {
            found,
            seed,
            stages,
            stage: 0,
            rounds: 0,
            most_rounds,
            entrants: Vec::new(),
            results: Vec::new(),
            waiting: VecDeque::new(),
            outstanding: 0,
        }
    }

    fn begin_stage(&mut self, index: usize, ladder: &Ladder, survivors: Vec<Maximum>) {
        let Stage { rung, survivors: most, effort, .. } = self.stages[self.stage];
        self.entrants =
            if self.stage == 0 { vec![None; most] } else { survivors.into_iter().take(most).map(Some).collect() };
        let origin = |(place, entrant): (usize, &Option<Maximum>)| match entrant {
            None => Origin::Random(self.seed.at(self.found.starts + place)),
            Some(maximum) => Origin::At(maximum.climb.theta.clone()),
        };
        let origins: Vec<Origin> = self.entrants.iter().enumerate().map(origin).collect();
        // Tasks of some ten milliseconds: long beside a message, short beside a cancel or an idle worker.
        let (model, patterns) = (self.found.model, ladder.sample.len().min(Ladder::cases_on(rung)));
        let batch = 200_000_000 / (patterns + 100) / model.layout(&ladder.sample.frame).len();
        let batch = (batch / effort.most_steps.clamp(1, 100)).clamp(1, 50);
        for (number, origins) in origins.chunks(batch).enumerate() {
            self.waiting.push_back(Climbs {
                search: index,
                model,
                rung,
                effort,
                first: number * batch,
                origins: origins.to_vec(),
            });
        }
        (self.outstanding, self.results) = (origins.len(), vec![None; origins.len()]);
    }

    fn end_stage(&mut self, index: usize, ladder: &Ladder) {
        let Stage { rung, effort, drops_stragglers, .. } = self.stages[self.stage];
        let continues_trace = self.stage > 0 && self.stages[self.stage - 1].rung == rung;
        if self.stage == 0 {
            self.found.starts += self.entrants.len();
        }
        let mut survivors = Vec::new();
        for (entrant, result) in std::mem::take(&mut self.entrants).into_iter().zip(std::mem::take(&mut self.results)) {
            let starts = entrant.as_ref().map_or(1, |entrant| entrant.starts);
            let Some(mut climb) = result else {
                self.found.degenerate_starts += starts;
                continue;
            };
            if let Some(earlier) = entrant.filter(|_| continues_trace) {
                climb.trace.splice(..1, earlier.climb.trace);
            }
            survivors.push(Maximum { climb, starts });
        }
        self.stage += 1;
        let is_round_over = self.stage == self.stages.len() || survivors.is_empty();
        if is_round_over {
            survivors.append(&mut self.found.maxima);
        }
        let mut survivors =
            self.ranked(ladder, survivors, (self.stage > 1).then_some(SAME_MAXIMUM.max(10.0 * effort.tolerance)));
        if let Some(best) =
            survivors.first().filter(|_| drops_stragglers && !is_round_over).map(|best| best.climb.objective)
        {
            survivors.retain(|rival| rival.climb.reach() > best - HOPELESS);
        }
        if !is_round_over {
            return self.begin_stage(index, ladder, survivors);
        }
        (self.found.maxima, self.rounds, self.stage) = (survivors, self.rounds + 1, 0);
        if self.rounds < self.most_rounds && self.found.times_found() < WANTED_REPEATS {
            self.begin_stage(index, ladder, Vec::new());
        }
    }

    /// Best first. Converged solutions that are the same, to within `tolerance` in the objective, become one.
    fn ranked(&self, ladder: &Ladder, solutions: Vec<Maximum>, tolerance: Option<f64>) -> Vec<Maximum> {
        let layout = self.found.model.layout(&ladder.sample.frame);
        let order = descending(&solutions.iter().map(|maximum| maximum.climb.objective).collect::<Vec<_>>());
        let mut solutions: Vec<Option<Maximum>> = solutions.into_iter().map(Some).collect();
        let mut distinct: Vec<Maximum> = Vec::new();
        for solution in order.into_iter().filter_map(|index| solutions[index].take()) {
            let is_near = |better: &&mut Maximum| {
                tolerance.is_some_and(|tolerance| better.climb.objective - solution.climb.objective < tolerance)
            };
            let is_same = |better: &&mut Maximum| is_same_solution(&layout, &better.climb.theta, &solution.climb.theta);
            match distinct.iter_mut().rev().take_while(is_near).find(is_same) {
                Some(better) if solution.climb.ending == Ending::Converged => better.starts += solution.starts,
                _ => distinct.push(solution),
            }
        }
        distinct
    }

    fn progress(&self) -> f64 {
        if self.outstanding == 0 {
            return 1.0;
        }
        let round =
            (self.stage as f64 + 1.0 - self.outstanding as f64 / self.results.len() as f64) / self.stages.len() as f64;
        // Most searches end after one round; each further round takes up half of what is left.
        if self.rounds == 0 { 0.8 * round } else { 1.0 - 0.2 * 0.5_f64.powf(self.rounds as f64 - 1.0 + round) }
    }
}
