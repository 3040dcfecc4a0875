//! How a model is searched: the user's limits, the stages that follow from them, and when the search has done enough.

use super::found::{Effort, Found, as_good_as_best, chains_of};
use super::maximise::Limits;
use super::subsamples::{Subsamples, WHOLE};
use crate::mixture::settings::ClassSettings;

/// Every lone start takes these steps, which are enough to rank the starts. The first are plain EM, while classes form.
const SCREENING: Limits = Limits { plain_steps: 5, most_steps: 15, tolerance: 1e-2 };
/// Enough to see roughly how well a model fits.
const SKETCHING: Limits = Limits { plain_steps: 3, most_steps: 20, tolerance: 0.1 };
/// Brings runs near enough to their maxima to see which of them are the same.
pub const REFINING: Limits = Limits { plain_steps: 2, most_steps: 1000, tolerance: 1e-3 };
/// A few steps on all the data, which show which of a subsample's maxima are real.
const CHECKING: Limits = Limits { plain_steps: 0, most_steps: 12, tolerance: 1e-3 };
/// The steps on all the data that a rough fit from a subsample gets.
const GLANCING: Limits = Limits { plain_steps: 0, most_steps: 3, tolerance: 0.1 };
const FINISHING: Limits = Limits { plain_steps: 0, most_steps: usize::MAX, tolerance: 1e-7 };

const SKETCH: Task = Task::Explore { chains: 1, kept: 0, random_starts: 2, patience: 0 };
const FIRST_ROUND: Task =
    Task::Explore { chains: AGREEING_CHAINS, kept: AGREEING_CHAINS, random_starts: 2, patience: 6 };
const LATER_ROUND: Task = Task::Explore { chains: 8, kept: 3, random_starts: 2, patience: 12 };
/// For a model that cannot afford the fewest rounds of that size.
const COSTLY_ROUND: Task = Task::Explore { chains: 4, kept: 1, random_starts: 2, patience: 8 };

/// A run that is still this far behind the best in log-likelihood, even at its optimistic end, is dropped.
const HOPELESS: f64 = 15.0;
/// A refined run that is this far behind the best cannot overtake it by finishing.
const OUT_OF_REACH: f64 = 1.0;
/// One in ten lone starts is refined, but no fewer than this.
const FEWEST_FINALISTS: usize = 20;
/// So many of the chains' solutions leave the smallest subsample.
const CHAIN_FINALISTS: usize = 8;
/// Half of the finalists move on to each larger subsample, but no fewer than this.
const FEWEST_SURVIVORS: usize = 3;

/// A best fit is replicated only if so many independent chains end at it, or so many lone starts.
const AGREEING_CHAINS: usize = 4;
const AGREEING_STARTS: usize = 3;
/// Another solution within this much of its log-likelihood is close. Where one is there are usually many, some of them rare.
const CLOSE: f64 = 15.0;
/// With a close runner-up, it must also outlast the rounds that fit in so many nanoseconds, within bounds.
const QUIET_BUDGET: f64 = 2.5e8;
const QUIET_ROUNDS: (usize, usize) = (3, 5);
/// A search that does not settle ends after the rounds that fit in `BUDGET` nanoseconds, within these bounds.
const ROUNDS: (usize, usize) = (3, 14);
const BUDGET: f64 = 2e9;
const PASSES_PER_ROUND: f64 = 3000.0;
/// The chains do not move up to a tier where one pass takes more nanoseconds than this.
const COSTLIEST_PASS: f64 = 2e6;
/// A model has no sound fit if so many rounds find none.
const BARREN_ROUNDS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// Exactly so many lone random starts in a round, in place of chains.
    pub starts: Option<usize>,
    /// The most rounds. By default one of lone starts, or as many of chains as the model's cost allows.
    pub rounds: Option<usize>,
    /// The most steps from one start to its finish.
    pub most_steps: usize,
    /// No stage has a finer tolerance than this.
    pub finest: f64,
}

/// Chains that can run side by side, on one subsample.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage {
    pub task: Task,
    pub tier: usize,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Task {
    /// Looks for maxima with so many chains. The first of them, up to `kept`, go on from the best solutions so far.
    Explore { chains: usize, kept: usize, random_starts: usize, patience: usize },
    /// At most so many solutions run on, if they may end `within` so much of the best. One that collapses is replaced
    /// by the next.
    Carry { most: usize, within: f64 },
}

impl Plan {
    pub const DEFAULT: Plan =
        Plan { starts: None, rounds: None, most_steps: ClassSettings::DEFAULT_ITERATIONS, finest: 0.0 };

    /// The fewest that a subsample needs. With fewer its maxima say little about the whole sample's; but chains notice
    /// that and move up, which lone starts cannot.
    pub(super) fn cases_per_parameter(self) -> usize {
        if self.starts.is_some() { 8 } else { 3 }
    }

    /// The stage that explores next. A tier's first round is small, since it settles most searches.
    pub(super) fn exploring(self, found: &Found, subsamples: &Subsamples, tier: usize) -> Stage {
        let (task, limits) = match (self.starts, found.effort, found.rounds) {
            (Some(chains), ..) => {
                // A single start has no others to be screened against.
                let limits = if chains == 1 { REFINING } else { SCREENING };
                (Task::Explore { chains, kept: 0, random_starts: 1, patience: 0 }, limits)
            }
            (_, Effort::None, _) => (SKETCH, SKETCHING),
            (.., 0) => (FIRST_ROUND, REFINING),
            _ if rounds_in(BUDGET, subsamples.pass_cost(&found.spec, tier)) < ROUNDS.0 => (COSTLY_ROUND, REFINING),
            _ => (LATER_ROUND, REFINING),
        };
        Stage { task, tier, limits }
    }

    /// A subsample whose first round does not settle is too small to tell the classes apart. So the chains move up to
    /// the next tier, if a pass there costs little enough.
    pub(super) fn promote(self, found: &mut Found, next_pass_cost: f64) {
        if self.starts.is_none() && found.rounds == 1 && next_pass_cost < COSTLIEST_PASS {
            found.pool.truncate(AGREEING_CHAINS);
            found.pool.iter_mut().for_each(|maximum| maximum.chains = 1);
            (found.promotions, found.rounds, found.quiet_rounds, found.runner_up) =
                (found.promotions + 1, 0, 0, f64::NEG_INFINITY);
        }
    }

    /// The stages that take the explored solutions through the tiers to all the data: the best one roughly, or the
    /// finalists to their end.
    pub(super) fn carrying(self, effort: Effort, tiers: &[usize]) -> Vec<Stage> {
        let carry = |tier, most, within, limits| Stage { task: Task::Carry { most, within }, tier, limits };
        let (has_subsamples, mut stages) = (tiers.len() > 1, Vec::new());
        if effort < Effort::Finished {
            stages.extend(has_subsamples.then(|| carry(WHOLE, 1, f64::INFINITY, GLANCING)));
            return stages;
        }
        let mut most = self.starts.map_or(CHAIN_FINALISTS, |starts| (starts / 10).max(FEWEST_FINALISTS));
        for (rank, &tier) in tiers.iter().enumerate() {
            if tier == WHOLE && has_subsamples {
                stages.extend([carry(tier, most, f64::INFINITY, CHECKING), carry(tier, most, HOPELESS, REFINING)]);
            } else if rank > 0 || self.starts.is_some() {
                stages.push(carry(tier, most, f64::INFINITY, REFINING));
            }
            if tier != WHOLE {
                most = most.div_ceil(2).max(FEWEST_SURVIVORS);
            }
        }
        stages.push(carry(WHOLE, most, OUT_OF_REACH, FINISHING));
        stages
    }

    /// Notes how far the search has come with the stage that has just explored. `spread` is how far apart its runs to
    /// one maximum can stop.
    pub(super) fn judge(self, found: &mut Found, subsamples: &Subsamples, tier: usize, spread: f64) {
        if self.starts.is_none() && found.effort == Effort::None {
            found.effort = Effort::Sketch;
            return;
        }
        found.rounds += 1;
        let pass_cost = subsamples.pass_cost(&found.spec, tier);
        let most_rounds = self.rounds.unwrap_or(rounds_in(BUDGET, pass_cost).clamp(ROUNDS.0, ROUNDS.1));
        let quiet_rounds =
            rounds_in(QUIET_BUDGET, pass_cost).clamp(QUIET_ROUNDS.0, QUIET_ROUNDS.1).min(most_rounds - 1);
        let best = as_good_as_best(&found.pool, spread);
        let runner_up =
            found.pool.get(best.len()).map_or(found.runner_up, |next| next.run.objective.max(found.runner_up));
        let is_close = best.iter().any(|best| best.run.objective - runner_up < CLOSE * subsamples.inflation(tier));
        found.has_settled = chains_of(best) >= AGREEING_CHAINS && (!is_close || found.quiet_rounds >= quiet_rounds);
        let is_barren = found.pool.is_empty() && found.rounds >= BARREN_ROUNDS;
        let is_over = self.starts.is_some() || found.has_settled || is_barren || found.rounds >= most_rounds;
        found.effort = if is_over { Effort::Finished } else { Effort::Round };
    }

    /// Whether a finished round of lone starts is followed by another.
    pub(super) fn repeats(self, found: &Found) -> bool {
        self.starts.is_some() && found.rounds < self.rounds.unwrap_or(1) && chains_of(found.best()) < AGREEING_STARTS
    }

    /// Whether a finished search found its best fit so often that a better one is unlikely.
    pub(super) fn is_replicated(self, found: &Found) -> bool {
        let (best, all) = (chains_of(found.best()), chains_of(&found.maxima));
        match self.starts {
            _ if found.spec.classes == 1 => best > 0,
            // Where most finalists end elsewhere, three that agree have often missed the best.
            Some(_) => best >= AGREEING_STARTS && 2 * best >= all,
            None => found.has_settled && best >= AGREEING_CHAINS,
        }
    }
}

/// The rounds of the usual size that fit in so many nanoseconds.
fn rounds_in(budget: f64, pass_cost: f64) -> usize {
    (budget / (PASSES_PER_ROUND * pass_cost)) as usize
}
