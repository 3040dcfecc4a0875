//! The kernel for ordinal items. It sums over the styles and the traits itself, so the pass sees only the classes.
//!
//! The states are cut into panels, each with a joint of its own. With classes a panel is one style, so its lanes are the
//! classes. With traits there is one class, and a panel has as many states as the look-ups hold.

use std::f64::consts::LN_2;

use wide::f64x2;

use super::layout::Layout;
use super::newton;
use crate::mixture::kernel::{
    Joint, Kernel, Lookups, MOST_STATES, Update, exponent_of, load, lookups, power_of_two, total, with_vectors,
};
use crate::mixture::sample::{BATCH, Batch, Sample};

/// A class's likelihood is kept above this share of all the classes', so that its product with other blocks' has a floor.
const LOWEST_RATIO: f64 = 1e-130;

struct Panel<const V: usize> {
    first: usize,
    states: usize,
    lookups: Box<dyn Lookups>,
    joint: Joint,
    /// Each state's probability within its class, and its expected cases.
    chances: [[f64; 2]; V],
    sizes: [f64x2; V],
}

struct OrdinalKernel<'a, const V: usize> {
    layout: &'a Layout,
    panels: Vec<Panel<V>>,
    table: Vec<f64>,
    /// Pattern by pattern, P(answers | class) in the lanes of that class's states, on the scale of the panels.
    likelihoods: [[f64x2; V]; BATCH],
}

pub(super) fn kernel<'a>(layout: &'a Layout, sample: &Sample) -> Box<dyn Kernel + 'a> {
    let width = if layout.traits > 0 { MOST_STATES } else { layout.classes };
    with_vectors!(width, V => {
        let panel = |first: usize| {
            let (states, joint) = (width.min(layout.states() - first), Joint::new(width));
            let lookups = lookups(sample, &layout.columns, states, width);
            Panel { first, states, lookups, joint, chances: [[0.0; 2]; V], sizes: [f64x2::ZERO; V] }
        };
        let panels = (0..layout.states()).step_by(width).map(panel).collect();
        Box::new(OrdinalKernel::<V> { layout, panels, table: Vec::new(), likelihoods: [[f64x2::ZERO; V]; BATCH] })
    })
}

impl<const V: usize> Kernel for OrdinalKernel<'_, V> {
    fn load(&mut self, theta: &[f64]) -> bool {
        self.table = self.layout.table(theta);
        for Panel { first, states, lookups, chances, sizes, .. } in &mut self.panels {
            lookups.load(&self.table[*first..], self.layout.states());
            (0..*states)
                .for_each(|state| chances.as_flattened_mut()[state] = self.layout.chance(theta, *first + state));
            *sizes = [f64x2::ZERO; V];
        }
        true
    }

    fn multiply(&mut self, batch: &Batch, joint: &mut Joint) {
        let (patterns, mut tops) = (batch.patterns.len(), [f64::MIN; BATCH]);
        for Panel { lookups, joint, chances, .. } in &mut self.panels {
            joint.rows::<V>(patterns).fill(*chances);
            joint.ln_scales.fill(0.0);
            lookups.multiply(batch, joint);
            tops.iter_mut().zip(&joint.ln_scales).for_each(|(top, &own)| *top = if own > *top { own } else { *top });
        }
        self.likelihoods.fill([f64x2::ZERO; V]);
        for Panel { joint, .. } in &mut self.panels {
            // The panels' scales are powers of two. All are brought to the largest.
            let rows = joint.values.as_chunks_mut::<2>().0.as_chunks_mut::<V>().0.iter_mut().take(patterns);
            for ((row, sums), (top, own)) in rows.zip(&mut self.likelihoods).zip(tops.iter().zip(&joint.ln_scales)) {
                let factor = if own < top { power_of_two(-(((top - own) / LN_2 + 0.5) as i32)) } else { f64x2::ONE };
                let values = load(row);
                for v in 0..V {
                    sums[v] += values[v] * factor;
                    row[v] = (values[v] * factor).to_array();
                }
            }
        }
        let rows = joint.values.as_chunks_mut::<2>().0.chunks_exact_mut(joint.stride / 2).take(patterns);
        for (((row, likelihoods), ln_scale), top) in rows.zip(&mut self.likelihoods).zip(&mut joint.ln_scales).zip(tops)
        {
            let sum = total(likelihoods);
            if self.layout.traits > 0 {
                *likelihoods = [f64x2::splat(sum); V];
            }
            let (exponent, lowest) = (exponent_of(sum), f64x2::splat(LOWEST_RATIO));
            for (values, &own) in row.iter_mut().zip(&*likelihoods) {
                *values = (f64x2::from_array(*values) * (own * power_of_two(-exponent)).fast_max(lowest)).to_array();
            }
            *ln_scale += top + f64::from(exponent) * LN_2;
        }
    }

    /// A state's cases are its class's, times the state's share of the class's likelihood.
    fn accumulate(&mut self, batch: &Batch, joint: &mut Joint) {
        let patterns = batch.patterns.len();
        let rows = joint.values.as_chunks::<2>().0.chunks_exact(joint.stride / 2).take(patterns);
        for (row, ratios) in rows.zip(&mut self.likelihoods) {
            for (v, ratio) in ratios.iter_mut().enumerate() {
                let cases = if self.layout.traits > 0 { f64x2::splat(row[0][0]) } else { f64x2::from_array(row[v]) };
                *ratio = cases / ratio.fast_max(f64x2::splat(1e-280));
            }
        }
        for Panel { lookups, joint, sizes, .. } in &mut self.panels {
            let mut sums = *sizes;
            for (row, ratios) in joint.rows::<V>(patterns).iter_mut().zip(&self.likelihoods) {
                for v in 0..V {
                    let cases = f64x2::from_array(row[v]) * ratios[v];
                    sums[v] += cases;
                    row[v] = cases.to_array();
                }
            }
            *sizes = sums;
            lookups.accumulate(batch, joint);
        }
    }

    fn update(&mut self, theta: &[f64], update: Update) {
        let (layout, mut counts, mut sizes) = (self.layout, vec![0.0; self.table.len()], Vec::new());
        for panel in &mut self.panels {
            panel.lookups.count(&mut counts[panel.first..], layout.states());
            sizes.extend(panel.sizes.iter().flat_map(|sizes| sizes.to_array()).take(panel.states));
        }
        if layout.prior > 0.0 {
            for (at, (count, probability)) in counts.iter_mut().zip(&self.table).enumerate() {
                let weight = layout.points[at % layout.points.len()].weight / layout.styles as f64;
                let pseudo_count = layout.prior * weight * self.panels[0].lookups.margins()[at / layout.states()];
                *count += pseudo_count;
                *update.objective += pseudo_count * probability.ln();
            }
        }
        newton::step(layout, theta, &self.table, &counts, &sizes, update);
    }
}
