//! A chain of runs (an iterated local search): a few random starts, and then moves from the best solution so far,
//! until several in a row have failed to improve it.

use serde::{Deserialize, Serialize};

use super::maximise::{Limits, Run, maximise_unless};
use super::moves::Partition;
use super::pass::Pass;
use super::soundness::{is_degenerate, is_same_solution};
use crate::stats::Seed;

/// While every start has been degenerate, a chain tries up to so many times its number of random starts.
const PERSISTENCE: usize = 3;
/// Each improvement renews a chain's patience, but it ends after so many times that many moves.
const MOST_RENEWALS: usize = 10;
/// A run that ends this near the best's log-likelihood is taken for one to the same maximum, stopped early.
const RETURNING: f64 = 0.1;
/// A run is expected to gain at most `PACE` times what its last `WINDOW` steps did, once it has taken `FEWEST_STEPS`.
const PACE: f64 = 10.0;
const WINDOW: usize = 3;
const FEWEST_STEPS: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chain {
    /// Parameters to run on from first, and the steps that their run has left.
    pub from: Option<(Vec<f64>, usize)>,
    pub random_starts: usize,
    /// The chain ends after so many moves in a row that found nothing better.
    pub patience: usize,
    pub seed: Seed,
}

/// Where a chain ended, and what it tried on the way.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChainEnd {
    /// `None` if every run was degenerate.
    pub best: Option<Run>,
    pub starts: usize,
    pub degenerate_starts: usize,
    pub moves: usize,
    /// The highest objective of any other solution that it met.
    pub runner_up: Option<f64>,
}

#[derive(PartialEq)]
enum Challenge {
    Won,
    Lost,
    Degenerate,
}

impl Chain {
    pub fn run(self, pass: &mut Pass, limits: Limits) -> ChainEnd {
        let (mut random, mut end) = (self.seed.random(), ChainEnd::default());
        if let Some((theta, steps_left)) = self.from {
            end.challenge(
                pass,
                theta,
                Limits { plain_steps: 0, most_steps: limits.most_steps.min(steps_left), ..limits },
            );
        }
        // A lone start is one of a number that the user chose.
        let most_starts = if self.random_starts == 1 { 1 } else { PERSISTENCE * self.random_starts };
        while end.starts < if end.best.is_some() { self.random_starts } else { most_starts } {
            let theta = pass.model.random_start(pass.sample, &mut random);
            end.starts += 1;
            end.degenerate_starts += usize::from(end.challenge(pass, theta, limits) == Challenge::Degenerate);
        }
        let (mut failures, mut posteriors) = (0, Vec::new());
        while failures < self.patience && end.moves < MOST_RENEWALS * self.patience {
            // One class has nowhere to move.
            let Some(best) = end.best.as_ref().filter(|_| pass.model.classes > 1) else { break };
            if failures == 0 {
                posteriors = pass.posteriors(&best.theta);
            }
            let mut partition = Partition::new(pass.sample, posteriors.clone());
            partition.disturb(&mut random);
            let theta = pass.m_step(&best.theta, &partition.posteriors);
            end.moves += 1;
            failures = if end.challenge(pass, theta, limits) == Challenge::Won { 0 } else { failures + 1 };
        }
        end
    }
}

impl ChainEnd {
    /// Runs from `theta` for as long as it may beat the best, and keeps the run if it does.
    fn challenge(&mut self, pass: &mut Pass, theta: Vec<f64>, limits: Limits) -> Challenge {
        let bar = self.best.as_ref().map_or(f64::NEG_INFINITY, |best| best.objective + limits.spread());
        let run = maximise_unless(pass, theta, limits, &|trace| optimistic_end(trace) < bar);
        if is_degenerate(pass.model, &run) {
            return Challenge::Degenerate;
        }
        if let Some(best) = self.best.as_ref().filter(|best| (best.objective - run.objective).abs() > RETURNING)
            && !is_same_solution(pass.model, &best.theta, &run.theta)
        {
            let lower = best.objective.min(run.objective);
            self.runner_up = Some(self.runner_up.map_or(lower, |known| known.max(lower)));
        }
        if run.objective <= bar {
            return Challenge::Lost;
        }
        self.best = Some(run);
        Challenge::Won
    }
}

/// A generous guess at where a run will end.
pub(super) fn optimistic_end(trace: &[f64]) -> f64 {
    let last = trace.len() - 1;
    if last < FEWEST_STEPS { f64::INFINITY } else { trace[last] + PACE * (trace[last] - trace[last - WINDOW]) }
}
