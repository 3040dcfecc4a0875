//! The search for each model's best fit: many short starts, of which the most promising are finished.
//!
//! On a large sample the starts run on a subsample. The survivors move through larger subsamples, and finish on
//! all the data.

use std::collections::VecDeque;

use super::maximise::{Ending, Limits, Run};
use super::soundness::is_same_solution;
use super::subsamples::{RunResults, Runs, Start, Subsamples, WHOLE};
use crate::mixture::settings::ClassSettings;
use crate::mixture::spec::Spec;
use crate::stats::{Job, Seed, descending, run_here};

/// Log-likelihoods this close are the same maximum.
pub const SAME_MAXIMUM: f64 = 1e-3;
/// A run that is still this far behind the best in log-likelihood, even at its optimistic end, is dropped.
const HOPELESS: f64 = 15.0;
/// A best fit that so many starts have reached is unlikely to be a local maximum.
const WANTED_REPEATS: usize = 3;

/// Every start takes these steps, which are enough to rank the starts. The first are plain EM, while classes form.
const SCREENING: Limits = Limits { plain_steps: 5, most_steps: 15, tolerance: 1e-2 };
/// Brings the survivors near enough to their maxima to see which of them are the same.
const REFINING: Limits = Limits { plain_steps: 0, most_steps: 1000, tolerance: 1e-3 };
/// A few steps on all the data, which show which of a subsample's maxima are real.
const CHECKING: Limits = Limits { plain_steps: 0, most_steps: 12, tolerance: 1e-3 };
/// A stage takes at most one in so many of the steps that are left, so that later stages have some.
const STEP_SHARE: usize = 3;
/// Half of the survivors move on to each larger subsample, but no fewer than this.
const FEWEST_SURVIVORS: usize = 3;
/// On a sample large enough for subsamples, a further round costs minutes and seldom changes the answer.
const MOST_ROUNDS_WITH_SUBSAMPLES: usize = 2;
/// Runs to one maximum can stop this many times their tolerance apart.
const STOPPING_SPREAD: f64 = 10.0;

/// The work of one task, in patterns x parameters x steps. It takes some ten milliseconds, which is long beside a
/// message to a worker and short beside a wait for cancelling.
const TASK_WORK: usize = 200_000_000;
/// The fixed cost of a pass, as a number of patterns.
const PASS_OVERHEAD: usize = 100;
/// Most runs converge within so many steps, whatever their limit.
const USUAL_STEPS: usize = 100;
/// Small samples are still split into several tasks, so that every worker has one.
const MOST_RUNS_PER_TASK: usize = 50;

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
pub fn search_here(subsamples: &Subsamples, spec: &Spec, plan: Plan, seed: Seed) -> Found {
    let mut searches = Searches::new(subsamples, std::slice::from_ref(spec), plan, seed);
    run_here(subsamples, &mut searches);
    searches.searches.remove(0).found
}

/// A solution, and the number of starts that led to it.
#[derive(Clone, Debug)]
pub struct Maximum {
    pub run: Run,
    pub starts: usize,
}

/// What one model's search found.
#[derive(Clone, Debug)]
pub struct Found {
    pub spec: Spec,
    /// Distinct solutions on the whole sample, best first; empty if none was sound.
    pub maxima: Vec<Maximum>,
    pub starts: usize,
    pub degenerate_starts: usize,
}

impl Found {
    /// The solutions that fit as well as the best, the best included.
    pub fn best(&self) -> &[Maximum] {
        let is_as_good = |maximum: &Maximum| self.maxima[0].run.objective - maximum.run.objective < SAME_MAXIMUM;
        &self.maxima[..self.maxima.partition_point(is_as_good)]
    }

    pub fn times_found(&self) -> usize {
        self.best().iter().map(|maximum| maximum.starts).sum()
    }
}

/// A stage of a round: at most so many survivors run on one subsample.
#[derive(Clone, Copy, Debug)]
struct Stage {
    tier: usize,
    survivors: usize,
    limits: Limits,
    /// Whether those that end far behind the best, and are no longer gaining on it, go no further.
    drops_hopeless: bool,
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
    results: Vec<Option<Run>>,
    waiting: VecDeque<Runs>,
    outstanding: usize,
}

/// The searches for several models. Each moves on only when a whole stage is back, so the order of
/// the outcomes cannot matter.
pub struct Searches {
    searches: Vec<Search>,
}

impl Searches {
    pub(in crate::mixture) fn new(subsamples: &Subsamples, specs: &[Spec], plan: Plan, seed: Seed) -> Self {
        let search = |(index, spec): (usize, &Spec)| {
            let mut search = Search::new(subsamples, spec.clone(), plan, seed.at(spec.classes).at(spec.variant()));
            search.begin_stage(index, subsamples, Vec::new());
            search
        };
        Searches { searches: specs.iter().enumerate().map(search).collect() }
    }

    /// A model's result, once its search has ended.
    pub(in crate::mixture) fn found(&self, spec: &Spec) -> Option<&Found> {
        self.searches
            .iter()
            .filter(|search| search.outstanding == 0)
            .map(|search| &search.found)
            .find(|found| found.spec == *spec)
    }
}

impl Job<Subsamples> for Searches {
    fn next_task(&mut self, _: &Subsamples) -> Option<Runs> {
        self.searches.iter_mut().find_map(|search| search.waiting.pop_front())
    }

    fn accept(&mut self, subsamples: &Subsamples, outcome: RunResults) {
        let search = &mut self.searches[outcome.search];
        search.outstanding -= outcome.runs.len();
        search.results[outcome.first..].iter_mut().zip(outcome.runs).for_each(|(result, run)| *result = run);
        if search.outstanding == 0 {
            search.end_stage(outcome.search, subsamples);
        }
    }

    fn progress(&self) -> f64 {
        // The work grows about as the square of the classes, and one class takes almost none.
        let cost = |search: &Search| (search.found.spec.classes as f64).powi(2) - 0.9;
        self.searches.iter().map(|search| cost(search) * search.progress()).sum::<f64>()
            / self.searches.iter().map(cost).sum::<f64>()
    }
}

impl Search {
    fn new(subsamples: &Subsamples, spec: Spec, plan: Plan, seed: Seed) -> Self {
        let tiers = subsamples.tiers_for(&spec);
        let (is_single, has_subsamples) = (spec.classes == 1, tiers.len() > 1);
        // One class has a single maximum, so it takes one start and ignores a lower limit on steps.
        let mut steps_left = if is_single { Plan::DEFAULT.most_steps } else { plan.most_steps };
        let mut stage = |tier, survivors, wanted: Limits| {
            let most_steps = wanted.most_steps.min(steps_left / STEP_SHARE);
            steps_left -= most_steps;
            let tolerance = wanted.tolerance.max(plan.tolerance) * subsamples.inflation(tier);
            Stage { tier, survivors, limits: Limits { most_steps, tolerance, ..wanted }, drops_hopeless: false }
        };
        let mut stages = vec![stage(tiers[0], if is_single { 1 } else { plan.starts }, SCREENING)];
        let mut survivors = plan.finalists.min(plan.starts);
        for &tier in &tiers {
            if tier == WHOLE && has_subsamples {
                stages.push(Stage { drops_hopeless: true, ..stage(tier, survivors, CHECKING) });
            }
            stages.push(stage(tier, survivors, REFINING));
            if tier != WHOLE {
                survivors = survivors.div_ceil(2).max(FEWEST_SURVIVORS);
            }
        }
        let finishing = Limits { plain_steps: 0, most_steps: steps_left, tolerance: plan.tolerance };
        stages.push(Stage { tier: WHOLE, survivors, limits: finishing, drops_hopeless: false });
        let most_rounds = match (is_single, has_subsamples) {
            (true, _) => 1,
            (false, true) => plan.most_rounds.min(MOST_ROUNDS_WITH_SUBSAMPLES),
            (false, false) => plan.most_rounds,
        };
        let found = Found { spec, maxima: Vec::new(), starts: 0, degenerate_starts: 0 };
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

    fn begin_stage(&mut self, index: usize, subsamples: &Subsamples, survivors: Vec<Maximum>) {
        let Stage { tier, survivors: most, limits, .. } = self.stages[self.stage];
        self.entrants =
            if self.stage == 0 { vec![None; most] } else { survivors.into_iter().take(most).map(Some).collect() };
        let start = |(place, entrant): (usize, &Option<Maximum>)| match entrant {
            None => Start::Random(self.seed.at(self.found.starts + place)),
            Some(maximum) => Start::At(maximum.run.theta.clone()),
        };
        let starts: Vec<Start> = self.entrants.iter().enumerate().map(start).collect();
        let (spec, patterns) = (&self.found.spec, subsamples.sample.len().min(Subsamples::cases_in(tier)));
        let passes = TASK_WORK / (patterns + PASS_OVERHEAD) / subsamples.model(spec).stored();
        let batch = (passes / limits.most_steps.clamp(1, USUAL_STEPS)).clamp(1, MOST_RUNS_PER_TASK);
        for (number, starts) in starts.chunks(batch).enumerate() {
            self.waiting.push_back(Runs {
                search: index,
                spec: spec.clone(),
                tier,
                limits,
                first: number * batch,
                starts: starts.to_vec(),
            });
        }
        (self.outstanding, self.results) = (starts.len(), vec![None; starts.len()]);
    }

    fn end_stage(&mut self, index: usize, subsamples: &Subsamples) {
        let Stage { tier, limits, drops_hopeless, .. } = self.stages[self.stage];
        let continues_trace = self.stage > 0 && self.stages[self.stage - 1].tier == tier;
        if self.stage == 0 {
            self.found.starts += self.entrants.len();
        }
        let mut survivors = Vec::new();
        for (entrant, result) in std::mem::take(&mut self.entrants).into_iter().zip(std::mem::take(&mut self.results)) {
            let starts = entrant.as_ref().map_or(1, |entrant| entrant.starts);
            let Some(mut run) = result else {
                self.found.degenerate_starts += starts;
                continue;
            };
            if let Some(earlier) = entrant.filter(|_| continues_trace) {
                run.trace.splice(..1, earlier.run.trace);
            }
            survivors.push(Maximum { run, starts });
        }
        self.stage += 1;
        let is_round_over = self.stage == self.stages.len() || survivors.is_empty();
        if is_round_over {
            survivors.append(&mut self.found.maxima);
        }
        let mut survivors = self.ranked(
            subsamples,
            survivors,
            (self.stage > 1).then_some(SAME_MAXIMUM.max(STOPPING_SPREAD * limits.tolerance)),
        );
        if let Some(best) =
            survivors.first().filter(|_| drops_hopeless && !is_round_over).map(|best| best.run.objective)
        {
            survivors.retain(|rival| rival.run.optimistic_end() > best - HOPELESS);
        }
        if !is_round_over {
            return self.begin_stage(index, subsamples, survivors);
        }
        (self.found.maxima, self.rounds, self.stage) = (survivors, self.rounds + 1, 0);
        if self.rounds < self.most_rounds && self.found.times_found() < WANTED_REPEATS {
            self.begin_stage(index, subsamples, Vec::new());
        }
    }

    /// Best first. Converged solutions that are the same, to within `tolerance` in the objective, become one.
    fn ranked(&self, subsamples: &Subsamples, solutions: Vec<Maximum>, tolerance: Option<f64>) -> Vec<Maximum> {
        let model = subsamples.model(&self.found.spec);
        let order = descending(&solutions.iter().map(|maximum| maximum.run.objective).collect::<Vec<_>>());
        let mut solutions: Vec<Option<Maximum>> = solutions.into_iter().map(Some).collect();
        let mut distinct: Vec<Maximum> = Vec::new();
        for solution in order.into_iter().filter_map(|index| solutions[index].take()) {
            let is_near = |better: &&mut Maximum| {
                tolerance.is_some_and(|tolerance| better.run.objective - solution.run.objective < tolerance)
            };
            let is_same = |better: &&mut Maximum| is_same_solution(&model, &better.run.theta, &solution.run.theta);
            match distinct.iter_mut().rev().take_while(is_near).find(is_same) {
                Some(better) if solution.run.ending == Ending::Converged => better.starts += solution.starts,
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
