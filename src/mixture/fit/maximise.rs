//! The driver: EM, accelerated by limited-memory BFGS with the EM step as its preconditioner
//! (after Jamshidian and Jennrich 1997). No step that lowers the objective is ever taken.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wide::f64x4;

use super::{Pass, Slope};
use crate::mixture::model::{Simplex, project};

const MEMORY: usize = 12;
/// The longest accelerated move of one parameter, in roots of probabilities and standard units.
const LONGEST_MOVE: f64 = 0.3;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Effort {
    /// Plain EM steps to take first, while the classes are still forming.
    pub plain_steps: usize,
    pub most_steps: usize,
    /// In units of log-likelihood.
    pub tolerance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Converged,
    OutOfSteps,
    /// EM led to parameters that describe no distribution.
    Collapsed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Climb {
    pub theta: Vec<f64>,
    pub objective: f64,
    /// In standard units, as is the trace.
    pub log_likelihood: f64,
    pub sizes: Vec<f64>,
    /// The objective at the start and after each step.
    pub trace: Vec<f64>,
    pub ending: Ending,
}

impl Climb {
    /// A generous guess at where it will end: twenty more steps at the pace of the last five.
    pub fn reach(&self) -> f64 {
        self.objective + 4.0 * (self.objective - self.trace[self.trace.len().saturating_sub(6)])
    }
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
    slope: Slope,
}

struct Climber<'p, 'a> {
    pass: &'p mut Pass<'a>,
    simplices: Vec<Simplex>,
    here: Point,
    trial: Point,
    secants: VecDeque<Secant>,
    /// Grows while the objective curves upwards, where the secants say nothing of the distance to go.
    stretch: f64,
}

/// Converged means that three steps in a row gained less than the tolerance, and that the curvature
/// learned so far promised no more. A slow crawl meets the first condition, but not the second.
pub fn climb(pass: &mut Pass, theta: Vec<f64>, effort: Effort) -> Climb {
    let point = |theta| Point { theta, slope: pass.flat_slope() };
    let (trial, mut here) = (point(theta.clone()), point(theta));
    let mut ending = if pass.evaluate(&here.theta, &mut here.slope) { Ending::OutOfSteps } else { Ending::Collapsed };
    let mut trace = vec![here.slope.objective];
    let mut climber =
        Climber { simplices: pass.layout.simplices(), pass, here, trial, secants: VecDeque::new(), stretch: 1.0 };
    let (mut quiet_steps, mut lifts_left) = (0, 4);
    while ending == Ending::OutOfSteps && trace.len() <= effort.most_steps {
        let before = climber.here.slope.objective;
        let Some(promised) = climber.advance(trace.len() > effort.plain_steps) else {
            ending = Ending::Collapsed;
            break;
        };
        let gain = climber.here.slope.objective - before;
        quiet_steps = if gain.max(promised) < effort.tolerance.max(1e-12 * before.abs()) || gain == 0.0 {
            quiet_steps + 1
        } else {
            0
        };
        if quiet_steps == 3 || gain == 0.0 {
            if lifts_left > 0 && climber.lift() {
                (quiet_steps, lifts_left) = (0, lifts_left - 1);
            } else {
                ending = Ending::Converged;
            }
        }
        trace.push(climber.here.slope.objective);
    }
    let Point { theta, slope } = climber.here;
    Climb { theta, objective: slope.objective, log_likelihood: slope.log_likelihood, sizes: slope.sizes, trace, ending }
}

impl Climber<'_, '_> {
    /// Takes one step, and returns the gain that it promised. `None` if EM itself leads to a collapse.
    fn advance(&mut self, accelerate: bool) -> Option<f64> {
        if accelerate {
            let direction = self.direction();
            let rise = dot(&self.here.slope.gradient, &direction);
            let longest =
                direction.iter().fold(0.0, |longest: f64, x| if x.abs() > longest { x.abs() } else { longest });
            if rise > 0.0 && self.search(&direction, self.stretch.min(LONGEST_MOVE / longest), rise) {
                self.remember();
                return Some(rise / 2.0);
            }
            self.secants.clear();
            self.stretch = 1.0;
        }
        let step = self.here.slope.step.clone();
        let rise = dot(&self.here.slope.gradient, &step);
        // EM cannot fall, except by rounding or where a Newton step for the covariates overshoots.
        if self.try_move(&step, 1.0)? >= 0.0 || self.search(&step, 0.25, rise) {
            std::mem::swap(&mut self.here, &mut self.trial);
        }
        Some(rise)
    }

    /// The two-loop recursion. Where it would apply EM's preconditioner to a gradient, the EM step is at hand.
    fn direction(&self) -> Vec<f64> {
        let (mut gradient, mut direction) = (self.here.slope.gradient.clone(), self.here.slope.step.clone());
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
    fn search(&mut self, direction: &[f64], mut length: f64, rise: f64) -> bool {
        for _ in 0..3 {
            length *= match self.try_move(direction, length) {
                Some(gain) if gain > 0.0 => return true,
                Some(gain) => (rise * length / (2.0 * (rise * length - gain))).clamp(0.1, 0.5),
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
        let is_valid = self.pass.evaluate(&self.trial.theta, &mut self.trial.slope);
        is_valid.then_some(self.trial.slope.objective - self.here.slope.objective)
    }

    /// Moves to `trial`, and keeps the secant if the objective curved downwards along it.
    fn remember(&mut self) {
        let minus = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a - b).collect::<Vec<_>>();
        let (moved, gradient) =
            (minus(&self.trial.theta, &self.here.theta), minus(&self.here.slope.gradient, &self.trial.slope.gradient));
        let curvature = dot(&moved, &gradient);
        if curvature > 1e-6 * dot(&moved, &self.here.slope.gradient).abs() {
            if self.secants.len() == MEMORY {
                self.secants.pop_front();
            }
            self.secants.push_back(Secant {
                moved,
                gradient,
                step: minus(&self.here.slope.step, &self.trial.slope.step),
                curvature,
            });
            self.stretch = 1.0;
        } else {
            self.stretch *= 3.0;
        }
        std::mem::swap(&mut self.here, &mut self.trial);
    }

    /// A probability next to 0 that EM is still multiplying marks a saddle, however small the gains. Moves off it.
    fn lift(&mut self) -> bool {
        let mut direction = vec![0.0; self.here.theta.len()];
        for at in self.simplices.iter().cloned().flatten() {
            let root = self.here.theta[at];
            if root.abs() < 3e-3 && self.here.slope.step[at] / root > 1e-3 {
                direction[at] = 0.02_f64.copysign(root);
            }
        }
        let is_higher = direction.iter().any(|&x| x != 0.0) && self.search(&direction, 1.0, 1e-300);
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
