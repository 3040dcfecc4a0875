//! One run from a start to a maximum: EM, accelerated by limited-memory BFGS with the EM step as its preconditioner
//! (after Jamshidian and Jennrich 1997). No step that lowers the objective is ever taken.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wide::f64x4;

use super::pass::{Evaluation, Pass};
use crate::mixture::kernel::{Simplex, project};

/// The number of past steps from which BFGS learns the curvature.
const MEMORY: usize = 12;
/// The longest accelerated move of one parameter, in roots of probabilities and standard units.
const LONGEST_MOVE: f64 = 0.3;
/// A run has converged after this many steps in a row under the tolerance. One such step can be an accident.
const QUIET_STEPS: usize = 3;
/// A gain under this share of the objective is rounding error.
const ROUNDING: f64 = 1e-12;
/// The step lengths that a line search tries before it gives up.
const LINE_SEARCH_TRIES: usize = 3;
/// A root under `NEAR_ZERO` that EM multiplies by more than 1 + `GROWTH` marks a saddle, and is moved by `ESCAPE`.
const NEAR_ZERO: f64 = 3e-3;
const GROWTH: f64 = 1e-3;
const ESCAPE: f64 = 0.02;
/// The most saddles that one run leaves, so that a root which keeps returning to 0 cannot hold it up.
const MOST_ESCAPES: usize = 4;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// Plain EM steps to take first, while the classes are still forming.
    pub plain_steps: usize,
    pub most_steps: usize,
    /// In units of log-likelihood.
    pub tolerance: f64,
}

impl Limits {
    /// Runs to one maximum can stop this far apart.
    pub fn spread(self) -> f64 {
        10.0 * self.tolerance
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Converged,
    OutOfSteps,
    /// EM led to parameters that describe no distribution.
    Collapsed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub theta: Vec<f64>,
    pub objective: f64,
    /// In standard units, as is the trace.
    pub log_likelihood: f64,
    pub sizes: Vec<f64>,
    /// The objective at the start and after each step.
    pub trace: Vec<f64>,
    pub ending: Ending,
}

/// One step's changes of the parameters, and the matching falls of the gradient and of the EM step.
struct Secant {
    moved: Vec<f64>,
    gradient: Vec<f64>,
    step: Vec<f64>,
    curvature: f64,
}

struct Point {
    theta: Vec<f64>,
    evaluation: Evaluation,
}

struct Optimiser<'p, 'a> {
    pass: &'p mut Pass<'a>,
    simplices: Vec<Simplex>,
    here: Point,
    trial: Point,
    secants: VecDeque<Secant>,
    /// It grows while the objective is convex along the path, where BFGS cannot estimate a step length.
    step_length: f64,
}

/// Converged means that three steps in a row gained less than the tolerance, and that the curvature
/// learned so far predicted no more. Slow progress along a ridge meets the first condition, but not the second.
pub fn maximise(pass: &mut Pass, theta: Vec<f64>, limits: Limits) -> Run {
    maximise_unless(pass, theta, limits, &|_| false)
}

/// As [`maximise`], but it gives up once `is_hopeless` says so of the trace.
pub fn maximise_unless(pass: &mut Pass, theta: Vec<f64>, limits: Limits, is_hopeless: &dyn Fn(&[f64]) -> bool) -> Run {
    let point = |theta| Point { theta, evaluation: Evaluation::zeros(pass.model) };
    let (trial, mut here) = (point(theta.clone()), point(theta));
    let mut ending =
        if pass.evaluate(&here.theta, &mut here.evaluation) { Ending::OutOfSteps } else { Ending::Collapsed };
    let mut trace = vec![here.evaluation.objective];
    let mut optimiser =
        Optimiser { simplices: pass.model.simplices(), pass, here, trial, secants: VecDeque::new(), step_length: 1.0 };
    let (mut quiet_steps, mut escapes_left) = (0, MOST_ESCAPES);
    while ending == Ending::OutOfSteps && trace.len() <= limits.most_steps && !is_hopeless(&trace) {
        let before = optimiser.here.evaluation.objective;
        let Some(predicted) = optimiser.advance(trace.len() > limits.plain_steps) else {
            ending = Ending::Collapsed;
            break;
        };
        let gain = optimiser.here.evaluation.objective - before;
        quiet_steps = if gain.max(predicted) < limits.tolerance.max(ROUNDING * before.abs()) || gain == 0.0 {
            quiet_steps + 1
        } else {
            0
        };
        if quiet_steps == QUIET_STEPS || gain == 0.0 {
            if escapes_left > 0 && optimiser.escape_saddle() {
                (quiet_steps, escapes_left) = (0, escapes_left - 1);
            } else {
                ending = Ending::Converged;
            }
        }
        trace.push(optimiser.here.evaluation.objective);
    }
    let Point { theta, evaluation } = optimiser.here;
    Run {
        theta,
        objective: evaluation.objective,
        log_likelihood: evaluation.log_likelihood,
        sizes: evaluation.sizes,
        trace,
        ending,
    }
}

impl Optimiser<'_, '_> {
    /// Takes one step, and returns the gain that it predicted. `None` if EM itself leads to a collapse.
    fn advance(&mut self, accelerate: bool) -> Option<f64> {
        if accelerate {
            let direction = self.direction();
            let slope = dot(&self.here.evaluation.gradient, &direction);
            let longest =
                direction.iter().fold(0.0, |longest: f64, x| if x.abs() > longest { x.abs() } else { longest });
            if slope > 0.0 && self.line_search(&direction, self.step_length.min(LONGEST_MOVE / longest), slope) {
                self.remember();
                return Some(slope / 2.0);
            }
            self.secants.clear();
            self.step_length = 1.0;
        }
        let step = self.here.evaluation.step.clone();
        let slope = dot(&self.here.evaluation.gradient, &step);
        // EM cannot fall, except by rounding or where a Newton step for the covariates overshoots.
        if self.try_move(&step, 1.0)? >= 0.0 || self.line_search(&step, 0.25, slope) {
            std::mem::swap(&mut self.here, &mut self.trial);
        }
        Some(slope)
    }

    /// The two-loop recursion of L-BFGS. The EM step is the preconditioned gradient, so no matrix is needed.
    fn direction(&self) -> Vec<f64> {
        let (mut gradient, mut direction) = (self.here.evaluation.gradient.clone(), self.here.evaluation.step.clone());
        let mut parts = [0.0; MEMORY];
        for (secant, part) in self.secants.iter().zip(&mut parts).rev() {
            *part = dot(&secant.moved, &gradient) / secant.curvature;
            add(&mut gradient, -*part, &secant.gradient);
            add(&mut direction, -*part, &secant.step);
        }
        for (secant, part) in self.secants.iter().zip(parts) {
            let correction = part - dot(&secant.gradient, &direction) / secant.curvature;
            add(&mut direction, correction, &secant.moved);
        }
        direction
    }

    /// Backtracks along a parabola until `trial` is higher than here.
    fn line_search(&mut self, direction: &[f64], mut length: f64, slope: f64) -> bool {
        for _ in 0..LINE_SEARCH_TRIES {
            length *= match self.try_move(direction, length) {
                Some(gain) if gain > 0.0 => return true,
                Some(gain) => (slope * length / (2.0 * (slope * length - gain))).clamp(0.1, 0.5),
                None => 0.3,
            };
        }
        false
    }

    /// Evaluates `trial` there, and returns its gain.
    fn try_move(&mut self, direction: &[f64], length: f64) -> Option<f64> {
        self.trial.theta.copy_from_slice(&self.here.theta);
        add(&mut self.trial.theta, length, direction);
        project(&mut self.trial.theta, &self.simplices);
        let is_valid = self.pass.evaluate(&self.trial.theta, &mut self.trial.evaluation);
        is_valid.then_some(self.trial.evaluation.objective - self.here.evaluation.objective)
    }

    /// Moves to `trial`, and keeps the secant if the objective curved downwards along it.
    fn remember(&mut self) {
        let minus = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a - b).collect::<Vec<_>>();
        let (moved, gradient) = (
            minus(&self.trial.theta, &self.here.theta),
            minus(&self.here.evaluation.gradient, &self.trial.evaluation.gradient),
        );
        let curvature = dot(&moved, &gradient);
        if curvature > 1e-6 * dot(&moved, &self.here.evaluation.gradient).abs() {
            if self.secants.len() == MEMORY {
                self.secants.pop_front();
            }
            self.secants.push_back(Secant {
                moved,
                gradient,
                step: minus(&self.here.evaluation.step, &self.trial.evaluation.step),
                curvature,
            });
            self.step_length = 1.0;
        } else {
            self.step_length *= 3.0;
        }
        std::mem::swap(&mut self.here, &mut self.trial);
    }

    /// Moves away from 0 every root that is next to it but still growing, and says whether that raised the objective.
    /// Such a point is a saddle, where the gains are small enough to pass for convergence.
    fn escape_saddle(&mut self) -> bool {
        let mut direction = vec![0.0; self.here.theta.len()];
        for at in self.pass.model.roots() {
            let root = self.here.theta[at];
            if root.abs() < NEAR_ZERO && self.here.evaluation.step[at] / root > GROWTH {
                direction[at] = ESCAPE.copysign(root);
            }
        }
        let is_higher = direction.iter().any(|&x| x != 0.0) && self.line_search(&direction, 1.0, 1e-300);
        if is_higher {
            std::mem::swap(&mut self.here, &mut self.trial);
            self.secants.clear();
        }
        is_higher
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let whole = a.iter().zip(b).fold(f64x4::ZERO, |sum, (&a, &b)| sum + f64x4::from_array(a) * f64x4::from_array(b));
    whole.reduce_add() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

fn add(target: &mut [f64], factor: f64, values: &[f64]) {
    target.iter_mut().zip(values).for_each(|(target, value)| *target += factor * value);
}
