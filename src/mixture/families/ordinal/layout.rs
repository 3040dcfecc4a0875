//! The ordinal model, and where its parameters lie.
//!
//! P(level m of item j) is proportional to exp(a[j,m] + b[j] z[m] + c[s] e[m]). The score z runs from -1 to 1 along the
//! scale. The slope b[j] is the class's own, or a sum over traits of loading x trait. The style s is a second latent
//! variable, independent of the rest, and e is the level's distance from the middle.
//!
//! A state is one style at one point, which is a class or a node of the traits' grid. States run style by style.

use std::ops::Range;

use super::grid::{self, Point};
use crate::mixture::kernel::{FLOOR, Simplex, floored, level_ranges};
use crate::mixture::sample::Schema;
use crate::mixture::spec::Spec;
use crate::stats::normalise;

/// The intercepts of all levels, then the slopes item by item, then the styles' pulls, then the roots of their shares.
pub(super) struct Layout {
    pub columns: Range<usize>,
    /// Each item's levels among the levels of all the block's items.
    pub levels: Vec<Range<usize>>,
    /// For each level, z and e.
    pub scores: Vec<f64>,
    pub distances: Vec<f64>,
    pub classes: usize,
    pub traits: usize,
    pub styles: usize,
    pub points: Vec<Point>,
    /// The number of pseudo-cases in each class, which are spread as the observed margins.
    pub prior: f64,
}

impl Layout {
    pub fn new(items: &Range<usize>, spec: &Spec, schema: &Schema) -> Self {
        let (counts, mut scores, mut distances) = (&schema.levels[items.clone()], Vec::new(), Vec::new());
        for &count in counts {
            let middle = (count - 1) as f64 / 2.0;
            scores.extend((0..count).map(|level| level as f64 / middle - 1.0));
            distances.extend((0..count).map(|level| (level as f64 - middle).abs()));
        }
        let styles = spec.styles.unwrap_or(1);
        Layout {
            columns: items.clone(),
            levels: level_ranges(counts),
            scores,
            distances,
            classes: spec.classes,
            traits: spec.traits,
            styles,
            points: if spec.traits == 0 {
                grid::of_classes(spec.classes)
            } else {
                grid::of_traits(spec.traits, styles, spec.skew)
            },
            prior: spec.prior_per_class(),
        }
    }

    pub fn states(&self) -> usize {
        self.styles * self.points.len()
    }

    /// An item has one slope for each class, or one loading for each trait.
    pub fn slopes_each(&self) -> usize {
        self.classes.max(self.traits)
    }

    pub fn slopes(&self, item: usize) -> Range<usize> {
        let first = self.scores.len() + item * self.slopes_each();
        first..first + self.slopes_each()
    }

    pub fn pulls(&self) -> Range<usize> {
        let first = self.slopes(self.levels.len()).start;
        first..first + self.styles
    }

    pub fn style_shares(&self) -> Simplex {
        Simplex { within: self.pulls().end..self.pulls().end + self.styles, stride: 1 }
    }

    /// P(state | its class).
    pub fn chance(&self, theta: &[f64], state: usize) -> f64 {
        floored(theta[self.pulls().end + state / self.points.len()]) * self.points[state % self.points.len()].weight
    }

    /// Writes one item's probabilities in one state. `own` has the item's intercepts and then its slopes.
    pub fn probabilities(&self, item: usize, own: &[f64], point: &Point, pull: f64, probabilities: &mut [f64]) {
        let (levels, mut top) = (self.levels[item].clone(), f64::MIN);
        let slope: f64 = point.terms.iter().map(|&(at, value)| own[levels.len() + at] * value).sum();
        for ((log_odds, intercept), level) in probabilities.iter_mut().zip(own).zip(levels) {
            *log_odds = intercept + slope * self.scores[level] + pull * self.distances[level];
            top = if *log_odds > top { *log_odds } else { top };
        }
        probabilities.iter_mut().for_each(|value| *value = (*value - top).exp());
        normalise(probabilities);
        probabilities.iter_mut().for_each(|value| *value = if *value > FLOOR { *value } else { FLOOR });
    }

    /// The places of an item's intercepts and then its slopes.
    pub fn places_of(&self, item: usize) -> impl Iterator<Item = usize> + use<> {
        self.levels[item].clone().chain(self.slopes(item))
    }

    /// The values at those places.
    pub fn parameters_of(&self, item: usize, theta: &[f64]) -> Vec<f64> {
        self.places_of(item).map(|at| theta[at]).collect()
    }

    /// P(level | state), level by level.
    pub fn table(&self, theta: &[f64]) -> Vec<f64> {
        let mut table = vec![0.0; self.scores.len() * self.states()];
        for (item, levels) in self.levels.iter().enumerate() {
            let own = self.parameters_of(item, theta);
            let mut probabilities = vec![0.0; levels.len()];
            for (state, point, pull) in self.each_state(theta) {
                self.probabilities(item, &own, point, pull, &mut probabilities);
                levels.clone().zip(&probabilities).for_each(|(level, &p)| table[level * self.states() + state] = p);
            }
        }
        table
    }

    /// Each state with its point and its style's pull.
    pub fn each_state<'a>(&'a self, theta: &'a [f64]) -> impl Iterator<Item = (usize, &'a Point, f64)> {
        let states = theta[self.pulls()].iter().flat_map(|&pull| self.points.iter().map(move |point| (point, pull)));
        states.enumerate().map(|(state, (point, pull))| (state, point, pull))
    }

    /// The states that a class is made of.
    pub fn states_of(&self, class: usize) -> impl Iterator<Item = usize> + use<> {
        (class..self.states()).step_by(self.classes)
    }

    /// P(level | class) for every level, from the table.
    pub fn class_probabilities(&self, theta: &[f64], table: &[f64], class: usize) -> Vec<f64> {
        let of_level = |row: &[f64]| self.states_of(class).map(|state| self.chance(theta, state) * row[state]).sum();
        table.chunks(self.states()).map(of_level).collect()
    }
}
