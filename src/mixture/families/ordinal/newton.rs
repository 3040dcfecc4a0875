//! The M step of ordinal items, which has no closed form: Newton's method on the expected counts, for each item and
//! for the styles.

use nalgebra::{DMatrix, DVector};

use super::grid::Point;
use super::layout::Layout;
use crate::mixture::kernel::{Update, update_root};

/// The most that one Newton step changes a parameter, since a longer step often overshoots.
const LONGEST_STEP: f64 = 1.5;
/// An item whose step had to be shortened takes another, up to so many in all.
const MOST_STEPS: usize = 4;
/// Added to the information for each case. The stored parameters are redundant, so it would be singular without.
const RIDGE: f64 = 1e-9;

/// `table` has the probabilities at `theta`, `counts` the expected cases likewise, and `sizes` those of each state.
pub(super) fn step(layout: &Layout, theta: &[f64], table: &[f64], counts: &[f64], sizes: &[f64], update: Update) {
    let states = layout.states();
    // For each style, the gradient and the information of its pull.
    let mut pulls = vec![(0.0, 1e-9); layout.styles];
    for (item, levels) in layout.levels.iter().enumerate() {
        let mut own = layout.parameters_of(item, theta);
        let (mut probabilities, mut cases) = (vec![0.0; levels.len()], vec![0.0; levels.len()]);
        for round in 0..MOST_STEPS {
            let mut sums = Sums::new(own.len());
            for (state, point, pull) in layout.each_state(theta) {
                levels.clone().zip(&mut cases).for_each(|(level, cases)| *cases = counts[level * states + state]);
                if round == 0 {
                    levels.clone().zip(&mut probabilities).for_each(|(level, p)| *p = table[level * states + state]);
                    let (score, information, _) = along(&layout.distances[levels.clone()], &probabilities, &cases);
                    let style = &mut pulls[state / layout.points.len()];
                    *style = (style.0 + score, style.1 + information);
                } else {
                    layout.probabilities(item, &own, point, pull, &mut probabilities);
                }
                sums.add(&layout.scores[levels.clone()], point, &probabilities, &cases);
            }
            if round == 0 {
                layout.places_of(item).zip(&sums.gradient).for_each(|(at, &score)| update.gradient[at] = score);
            }
            let step = sums.solve();
            let shrink = LONGEST_STEP / step.amax().max(LONGEST_STEP);
            own.iter_mut().zip(&step).for_each(|(value, step)| *value += shrink * step);
            if shrink == 1.0 {
                break;
            }
        }
        layout.places_of(item).zip(own).for_each(|(at, value)| update.step[at] = value - theta[at]);
    }
    // What all the pulls would do together is left to the intercepts, or it would be done twice.
    let common = pulls.iter().map(|pull| pull.0).sum::<f64>() / pulls.iter().map(|pull| pull.1).sum::<f64>();
    for (at, (score, information)) in layout.pulls().zip(pulls) {
        (update.step[at], update.gradient[at]) = ((score / information - common).clamp(-0.5, 0.5), score);
    }
    for (at, style) in layout.style_shares().places().zip(sizes.chunks(layout.points.len())) {
        (update.step[at], update.gradient[at]) = update_root(theta[at], style.iter().sum(), sizes.iter().sum());
    }
}

/// For a parameter that adds `values` to the levels' log odds: its gradient, its information, and the values' mean.
fn along(values: &[f64], probabilities: &[f64], cases: &[f64]) -> (f64, f64, f64) {
    let mean: f64 = values.iter().zip(probabilities).map(|(value, p)| value * p).sum();
    let (mut score, mut variance, mut total) = (0.0, 0.0, 0.0);
    for ((value, p), cases) in values.iter().zip(probabilities).zip(cases) {
        score += cases * (value - mean);
        variance += p * (value - mean).powi(2);
        total += cases;
    }
    (score, total * variance, mean)
}

/// The gradient and the lower triangle of the information, for one item's intercepts and slopes.
struct Sums {
    gradient: DVector<f64>,
    information: DMatrix<f64>,
    cases: f64,
}

impl Sums {
    fn new(size: usize) -> Self {
        Sums { gradient: DVector::zeros(size), information: DMatrix::zeros(size, size), cases: 0.0 }
    }

    fn add(&mut self, scores: &[f64], point: &Point, probabilities: &[f64], cases: &[f64]) {
        let (levels, size, total) = (scores.len(), self.gradient.len(), cases.iter().sum::<f64>());
        let (score, information, mean) = along(scores, probabilities, cases);
        let (gradient, columns) = (self.gradient.as_mut_slice(), self.information.as_mut_slice());
        for (level, column) in columns.chunks_exact_mut(size).take(levels).enumerate() {
            let expected = total * probabilities[level];
            gradient[level] += cases[level] - expected;
            column[level] += expected;
            column[level..].iter_mut().zip(&probabilities[level..]).for_each(|(entry, p)| *entry -= expected * p);
            point.terms.iter().for_each(|&(at, x)| column[levels + at] += expected * (scores[level] - mean) * x);
        }
        for &(at, x) in &point.terms {
            gradient[levels + at] += score * x;
            point
                .terms
                .iter()
                .for_each(|&(other, y)| columns[(levels + at) * size + levels + other] += information * x * y);
        }
        self.cases += total;
    }

    fn solve(mut self) -> DVector<f64> {
        let cases = self.cases.max(1e-9);
        (0..self.gradient.len()).for_each(|at| self.information[(at, at)] += RIDGE * cases);
        self.information.cholesky().map_or_else(|| &self.gradient / cases, |factor| factor.solve(&self.gradient))
    }
}
