//! What the search for one model has found so far.

use super::maximise::{Ending, Run};
use super::soundness::is_same_solution;
use crate::mixture::model::Model;
use crate::mixture::spec::Spec;
use crate::stats::descending;

/// Log-likelihoods this close are the same maximum.
pub const SAME_MAXIMUM: f64 = 1e-3;

/// How far a search has gone. Each effort carries on from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    None,
    /// A few steps from a few starts.
    Sketch,
    /// One round of chains.
    Round,
    Finished,
}

/// A solution, and the number of independent chains that ended at it.
#[derive(Clone, Debug)]
pub struct Maximum {
    pub run: Run,
    pub chains: usize,
}

#[derive(Clone, Debug)]
pub struct Found {
    pub spec: Spec,
    pub effort: Effort,
    /// Distinct solutions on the whole sample, best first; empty if none was sound.
    pub maxima: Vec<Maximum>,
    /// The same on the tier where the chains run, which is so many above the smallest.
    pub pool: Vec<Maximum>,
    pub promotions: usize,
    /// On that tier.
    pub rounds: usize,
    pub starts: usize,
    pub degenerate_starts: usize,
    pub moves: usize,
    /// The highest objective that the chains met on that tier, at a solution that they left or did not take.
    pub runner_up: f64,
    /// The rounds since the pool's best last improved.
    pub quiet_rounds: usize,
    /// Whether the rounds ended because the chains agreed.
    pub has_settled: bool,
    /// Whether the best fit was found often enough that a better one is unlikely.
    pub is_replicated: bool,
}

impl Found {
    pub fn nothing(spec: Spec) -> Self {
        Found {
            spec,
            effort: Effort::None,
            maxima: Vec::new(),
            pool: Vec::new(),
            promotions: 0,
            rounds: 0,
            starts: 0,
            degenerate_starts: 0,
            moves: 0,
            runner_up: f64::NEG_INFINITY,
            quiet_rounds: 0,
            has_settled: false,
            is_replicated: false,
        }
    }

    /// The solutions that fit as well as the best, the best included.
    pub fn best(&self) -> &[Maximum] {
        as_good_as_best(&self.maxima, SAME_MAXIMUM)
    }
}

/// The solutions within `tolerance` of the first, which is the best.
pub fn as_good_as_best(maxima: &[Maximum], tolerance: f64) -> &[Maximum] {
    &maxima[..maxima.partition_point(|maximum| maxima[0].run.objective - maximum.run.objective < tolerance)]
}

pub fn chains_of(maxima: &[Maximum]) -> usize {
    maxima.iter().map(|maximum| maximum.chains).sum()
}

/// Best first. Converged solutions that are the same, to within `tolerance` in the objective, become one.
pub fn ranked(model: &Model, solutions: Vec<Maximum>, tolerance: f64) -> Vec<Maximum> {
    let order = descending(&solutions.iter().map(|maximum| maximum.run.objective).collect::<Vec<_>>());
    let mut solutions: Vec<Option<Maximum>> = solutions.into_iter().map(Some).collect();
    let mut distinct: Vec<Maximum> = Vec::new();
    for solution in order.into_iter().filter_map(|index| solutions[index].take()) {
        let is_near = |better: &&mut Maximum| better.run.objective - solution.run.objective < tolerance;
        let is_same = |better: &&mut Maximum| is_same_solution(model, &better.run.theta, &solution.run.theta);
        match distinct.iter_mut().rev().take_while(is_near).find(is_same) {
            Some(better) if solution.run.ending == Ending::Converged => better.chains += solution.chains,
            _ => distinct.push(solution),
        }
    }
    distinct
}
