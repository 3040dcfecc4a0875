//! The kernel for categorical items. Neighbouring items share one table of products, so a pattern
//! costs one look-up for each join. A blank is one more level, with probability 1.

use std::f64::consts::LN_2;

use wide::f64x2;

use super::packed::{Block, Packed};
use super::pass::{Family, Joint, Slope, floored, load, total, update_root};
use crate::mixture::model::Layout;

/// Probabilities are at least 1e-12. So from a share, 23 items stay above the smallest f64; and
/// from 2^930, 46 items do.
const MOST_UNSCALED_ITEMS: usize = 23;
const MOST_SCALED_ITEMS: usize = 46;
const BOOST_EXPONENT: i32 = 930;

/// As long as a `u8` can count, so that a look-up needs no bounds check.
type Table<const V: usize> = [[f64x2; V]; 256];

pub(super) struct Categorical<'a, const V: usize> {
    layout: Layout<'a>,
    packed: &'a Packed,
    first_levels: Vec<usize>,
    /// Runs of joins, each of which can be multiplied out without underflow.
    spans: Vec<std::ops::Range<usize>>,
    products: Vec<Table<V>>,
    /// The expected cases with each combination, in each class.
    counts: Vec<Table<V>>,
    /// One item's probabilities or counts, level by level.
    levels: Vec<[f64x2; V]>,
}

impl<'a, const V: usize> Categorical<'a, V> {
    pub fn new(packed: &'a Packed, layout: Layout<'a>) -> Self {
        let mut spans: Vec<std::ops::Range<usize>> = Vec::new();
        for (join, items) in packed.joins.iter().enumerate() {
            match spans.last_mut() {
                Some(span) if items.end - packed.joins[span.start].start <= MOST_SCALED_ITEMS => span.end += 1,
                _ => spans.push(join..join + 1),
            }
        }
        let tables = vec![[[f64x2::ZERO; V]; 256]; packed.joins.len()];
        let first_levels = layout.frame.first_levels();
        Categorical {
            layout,
            packed,
            first_levels,
            spans,
            products: tables.clone(),
            counts: tables,
            levels: Vec::new(),
        }
    }

    fn combinations(&self, block: &Block) -> std::slice::ChunksExact<'a, u8> {
        let joins = self.packed.joins.len();
        self.packed.combinations[block.patterns.start * joins..block.patterns.end * joins].chunks_exact(joins)
    }
}

impl<const V: usize> Family for Categorical<'_, V> {
    fn load(&mut self, theta: &[f64]) -> bool {
        for ((items, products), counts) in self.packed.joins.iter().zip(&mut self.products).zip(&mut self.counts) {
            products[0] = [f64x2::ONE; V];
            let mut size = 1;
            for item in items.clone() {
                self.levels.clear();
                self.levels.resize(self.packed.radices[item], [f64x2::ONE; V]);
                read_item(
                    &self.layout,
                    theta,
                    self.first_levels[item],
                    self.levels[..self.layout.frame.levels[item]].as_flattened_mut(),
                    V,
                );
                for earlier in (0..size).rev() {
                    let product = products[earlier];
                    for (entry, level) in products[earlier * self.levels.len()..].iter_mut().zip(&self.levels) {
                        *entry = std::array::from_fn(|v| product[v] * level[v]);
                    }
                }
                size *= self.levels.len();
            }
            counts[..size].fill([f64x2::ZERO; V]);
        }
        true
    }

    fn multiply(&mut self, block: &Block, joint: &mut Joint) {
        for span in &self.spans {
            if self.layout.frame.items() > MOST_UNSCALED_ITEMS {
                boost::<V>(joint, block.patterns.len());
            }
            let tables = &self.products[span.clone()];
            for (row, combinations) in joint.rows::<V>(block.patterns.len()).iter_mut().zip(self.combinations(block)) {
                let mut product = load(row);
                for (table, &combination) in tables.iter().zip(&combinations[span.start..]) {
                    let factor = &table[combination as usize];
                    (0..V).for_each(|v| product[v] *= factor[v]);
                }
                (0..V).for_each(|v| row[v] = product[v].to_array());
            }
        }
    }

    fn accumulate(&mut self, block: &Block, joint: &mut Joint) {
        for (row, combinations) in joint.rows::<V>(block.patterns.len()).iter().zip(self.combinations(block)) {
            let posterior = load(row);
            for (table, &combination) in self.counts.iter_mut().zip(combinations) {
                let count = &mut table[combination as usize];
                (0..V).for_each(|v| count[v] += posterior[v]);
            }
        }
    }

    fn update(&mut self, theta: &[f64], slope: &mut Slope) {
        if self.layout.model.items_are_known {
            return;
        }
        for (items, counts) in self.packed.joins.iter().zip(&mut self.counts) {
            let mut size: usize = self.packed.radices[items.clone()].iter().product();
            // Sum out the last item, and then the one before it.
            for item in items.clone().rev() {
                self.levels.clear();
                self.levels.resize(self.packed.radices[item], [f64x2::ZERO; V]);
                size /= self.levels.len();
                for earlier in 0..size {
                    let mut sum = [f64x2::ZERO; V];
                    for (count, level) in counts[earlier * self.levels.len()..].iter().zip(&mut self.levels) {
                        for v in 0..V {
                            level[v] += count[v];
                            sum[v] += count[v];
                        }
                    }
                    counts[earlier] = sum;
                }
                let (first, levels) = (self.first_levels[item], self.layout.frame.levels[item]);
                update_item(
                    &self.layout,
                    theta,
                    first,
                    &self.packed.margins[first..][..levels],
                    self.levels[..levels].as_flattened(),
                    V,
                    slope,
                );
            }
        }
    }
}

/// An item's probabilities, level by level; lanes past the last class stay as they are.
fn read_item(layout: &Layout, theta: &[f64], first_level: usize, vectors: &mut [f64x2], per_level: usize) {
    for (vectors, roots) in
        vectors.chunks_mut(per_level).zip(theta[layout.probability_at(first_level, 0)..].chunks(layout.classes))
    {
        roots
            .iter()
            .enumerate()
            .for_each(|(class, &root)| vectors[class / 2].as_mut_array()[class % 2] = floored(root));
    }
}

fn update_item(
    layout: &Layout,
    theta: &[f64],
    first_level: usize,
    margins: &[f64],
    counts: &[f64x2],
    per_level: usize,
    slope: &mut Slope,
) {
    let prior = layout.model.prior / layout.classes as f64;
    for class in 0..layout.classes {
        let count = |level: usize| counts[level * per_level + class / 2].as_array()[class % 2] + prior * margins[level];
        let total: f64 = (0..margins.len()).map(count).sum();
        for (level, margin) in margins.iter().enumerate() {
            let at = layout.probability_at(first_level + level, class);
            (slope.step[at], slope.gradient[at]) = update_root(theta[at], count(level), total);
            if prior > 0.0 {
                slope.objective += prior * margin * floored(theta[at]).ln();
            }
        }
    }
}

/// Scales each pattern by a power of two, so that its sum is near 2^930.
fn boost<const V: usize>(joint: &mut Joint, patterns: usize) {
    let power_of_two = |exponent: i32| f64x2::splat(f64::from_bits(((exponent + 1023) as u64) << 52));
    let mut ln_scales = joint.ln_scales;
    for (row, ln_scale) in joint.rows::<V>(patterns).iter_mut().zip(&mut ln_scales) {
        let vectors = load(row);
        let exponent = (total(&vectors).to_bits() >> 52) as i32 - 1023;
        (0..V).for_each(|v| row[v] = (vectors[v] * power_of_two(-exponent) * power_of_two(BOOST_EXPONENT)).to_array());
        *ln_scale += f64::from(exponent - BOOST_EXPONENT) * LN_2;
    }
    joint.ln_scales = ln_scales;
}
