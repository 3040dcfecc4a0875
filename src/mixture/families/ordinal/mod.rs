//! Ordinal items: each class leans up or down each scale, and people may differ in how much they use its ends.
//!
//! With traits in place of the classes it is the generalised partial credit model, which has no groups.

mod estimates;
mod grid;
mod kernel;
mod layout;
mod newton;
#[cfg(test)]
mod tests;

use std::ops::Range;

use rand::RngExt;

use self::layout::Layout;
use super::interface::{Block, Errors, ItemEstimates, ItemFamily, Marginal, Simulator, Tolerance};
use crate::mixture::kernel::{Kernel, Parameters, Simplex, Sparse, is_identified, permute_rows, simplex_directions};
use crate::mixture::sample::{BLANK, Sample, Schema};
use crate::mixture::spec::Spec;
use crate::stats::{Random, pick};

/// Starting slopes are uniform within this much of 0.
const START_SLOPE: f64 = 1.0;
/// The styles start with pulls this far apart, from the most moderate to the most extreme.
const START_PULL: f64 = 0.8;

pub(super) struct Ordinal;

impl ItemFamily for Ordinal {
    fn block(&self, items: &Range<usize>, spec: &Spec, schema: &Schema) -> Box<dyn Block> {
        Box::new(Layout::new(items, spec, schema))
    }
}

impl Parameters for Layout {
    fn stored(&self) -> usize {
        self.style_shares().within.end
    }

    /// One class's slopes are redundant. So are the rotations of the traits, which leave their distribution as it is.
    fn free(&self) -> usize {
        let items = self.levels.len();
        let loadings = items * self.traits - self.traits * self.traits.saturating_sub(1) / 2;
        self.scores.len() - items + items * (self.classes - 1) + loadings + 2 * (self.styles - 1)
    }

    fn start(&self, sample: &Sample, random: &mut Random) -> Vec<f64> {
        let shares = sample.margins()[self.columns.clone()].iter().flat_map(|margin| &margin.shares);
        let mut theta: Vec<f64> = shares.map(|share| (share + 1e-3).ln()).collect();
        theta.resize_with(self.pulls().start, || random.random_range(-START_SLOPE..START_SLOPE));
        theta.extend((0..self.styles).map(|style| START_PULL * (style as f64 - (self.styles - 1) as f64 / 2.0)));
        theta.resize(self.stored(), 1.0);
        theta
    }

    fn kernel<'a>(&'a self, sample: &'a Sample) -> Box<dyn Kernel + 'a> {
        kernel::kernel(self, sample)
    }

    fn permute(&self, theta: &[f64], order: &[usize]) -> Vec<f64> {
        let slopes = self.scores.len()..self.pulls().start;
        [&theta[..slopes.start], &permute_rows(&theta[slopes.clone()], order), &theta[slopes.end..]].concat()
    }

    fn simplices(&self) -> Vec<Simplex> {
        vec![self.style_shares()]
    }

    fn free_directions(&self, theta: &[f64]) -> Vec<Sparse> {
        [estimates::free_directions(self, theta), simplex_directions(&self.simplices(), theta)].concat()
    }
}

impl Block for Layout {
    fn marginals(&self, theta: &[f64]) -> Vec<Marginal> {
        let table = self.table(theta);
        let by_class: Vec<_> = (0..self.classes).map(|class| self.class_probabilities(theta, &table, class)).collect();
        let departure = |style: usize, level: usize, class: usize| {
            let state = style * self.classes + class;
            self.chance(theta, state).sqrt() * (table[level * self.states() + state] - by_class[class][level])
        };
        let of_style = |style, levels: &Range<usize>| {
            levels
                .clone()
                .flat_map(|level| (0..self.classes).map(move |class| departure(style, level, class)))
                .collect()
        };
        let marginal = |levels| Marginal::Levels((0..self.styles).map(|style| of_style(style, levels)).collect());
        self.levels.iter().map(marginal).collect()
    }

    fn pattern_cost(&self) -> f64 {
        10.0 + self.states() as f64 * (1.0 + 0.2 * self.levels.len() as f64)
    }

    fn fixed_cost(&self) -> f64 {
        50.0 * (self.scores.len() * self.states()) as f64
    }

    fn simulator<'a>(&'a self, theta: &'a [f64]) -> Simulator<'a> {
        let table = self.table(theta);
        let of_state = |state| table.iter().skip(state).step_by(self.states()).copied().collect::<Vec<f64>>();
        let by_state: Vec<_> = (0..self.states()).map(of_state).collect();
        let chances: Vec<f64> = self.states_of(0).map(|state| self.chance(theta, state)).collect();
        Box::new(move |class, random, codes, _| {
            let probabilities = &by_state[pick(random, &chances) * self.classes + class];
            for (code, levels) in codes[self.columns.clone()].iter_mut().zip(&self.levels) {
                if *code != BLANK {
                    *code = pick(random, &probabilities[levels.clone()]) as u8;
                }
            }
        })
    }

    fn estimate(&self, theta: &[f64], errors: &Errors, estimates: &mut ItemEstimates) {
        estimates::estimate(self, theta, errors, estimates);
    }

    fn profile(&self, theta: &[f64], class: usize) -> Vec<f64> {
        self.class_probabilities(theta, &self.table(theta), class)
    }

    /// They are compared item by item in their average style, so most pairs of classes are told apart by the first item.
    fn are_alike(&self, a: (&[f64], usize), b: (&[f64], usize), tolerance: Tolerance) -> bool {
        (0..self.levels.len()).all(|item| {
            let [a, b] = [a, b].map(|(theta, class)| {
                let own = self.parameters_of(item, theta);
                let pulls = self.pulls().zip(self.style_shares().places());
                let mean_pull = pulls.map(|(pull, root)| theta[pull] * theta[root].powi(2)).sum();
                let mut probabilities = vec![0.0; self.levels[item].len()];
                self.probabilities(item, &own, &self.points[class], mean_pull, &mut probabilities);
                probabilities
            });
            a.iter().zip(b).all(|(a, b)| (a - b).abs() < tolerance.probability)
        })
    }

    /// It is enough that nominal items would identify every class in every style.
    fn identifies_classes(&self, sample: &Sample) -> bool {
        is_identified(sample, self.classes * self.styles)
    }
}
