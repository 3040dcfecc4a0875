//! The look-ups for any family that gives a table of probabilities, with one for each level and state.
//!
//! Neighbouring items share one table of products, so a pattern costs one look-up for each join. A blank is one more
//! level, with probability 1.

use std::f64::consts::LN_2;
use std::ops::Range;
use std::sync::Arc;

use wide::f64x2;

use super::joins::{Joins, MOST_COMBINATIONS};
use super::joint::{Joint, exponent_of, load, power_of_two, total, with_vectors};
use crate::mixture::sample::{Batch, Sample};

/// Probabilities are at least 1e-12. So from a share, 23 items stay above the smallest f64; and
/// from 2^930, 46 items do.
const MOST_UNSCALED_ITEMS: usize = 23;
const MOST_SCALED_ITEMS: usize = 46;
const SCALED_EXPONENT: i32 = 930;

/// The E step and the counts for one table. A table runs through the levels of all the block's items. Each level has
/// `stride` entries, of which these look-ups use the first, one for each of their states.
pub trait Lookups {
    /// Takes P(level | state), none of which may be under the floor, and clears the counts.
    fn load(&mut self, table: &[f64], stride: usize);

    fn multiply(&mut self, batch: &Batch, joint: &mut Joint);

    fn accumulate(&mut self, batch: &Batch, joint: &mut Joint);

    /// Writes the expected cases of each level and state, from all the batches.
    fn count(&mut self, table: &mut [f64], stride: usize);

    /// Each level's observed share of its item.
    fn margins(&self) -> &[f64];
}

/// For so many states, in a joint that was made for `width` of them.
pub fn lookups(sample: &Sample, columns: &Range<usize>, states: usize, width: usize) -> Box<dyn Lookups> {
    let packed = sample.packed(columns, || Joins::new(sample, columns));
    let needs_scaling = sample.schema.categorical_items() > MOST_UNSCALED_ITEMS;
    with_vectors!(width, V => Box::new(TableKernel::<V>::new(packed, states, needs_scaling)))
}

/// Where each item's levels lie among the levels of all these items.
pub fn level_ranges(counts: &[usize]) -> Vec<Range<usize>> {
    let range = |first: &mut usize, &count: &usize| Some(std::mem::replace(first, *first + count)..*first);
    counts.iter().scan(0, range).collect()
}

/// As long as a `u8` can count, so that a look-up needs no bounds check.
type Lookup<const V: usize> = [[f64x2; V]; MOST_COMBINATIONS];

struct TableKernel<const V: usize> {
    packed: Arc<Joins>,
    states: usize,
    needs_scaling: bool,
    /// Runs of joins, each of which can be multiplied out without underflow.
    spans: Vec<Range<usize>>,
    products: Vec<Lookup<V>>,
    /// The expected cases with each combination, in each state.
    counts: Vec<Lookup<V>>,
    /// One item's part of the table, as vectors.
    levels: Vec<[f64x2; V]>,
}

impl<const V: usize> TableKernel<V> {
    fn new(packed: Arc<Joins>, states: usize, needs_scaling: bool) -> Self {
        let mut spans: Vec<Range<usize>> = Vec::new();
        for (join, items) in packed.joins.iter().enumerate() {
            match spans.last_mut() {
                Some(span) if items.end - packed.joins[span.start].start <= MOST_SCALED_ITEMS => span.end += 1,
                _ => spans.push(join..join + 1),
            }
        }
        let products = vec![[[f64x2::ZERO; V]; MOST_COMBINATIONS]; packed.joins.len()];
        TableKernel { packed, states, needs_scaling, spans, counts: products.clone(), products, levels: Vec::new() }
    }
}

impl<const V: usize> Lookups for TableKernel<V> {
    fn load(&mut self, table: &[f64], stride: usize) {
        for ((items, products), counts) in self.packed.joins.iter().zip(&mut self.products).zip(&mut self.counts) {
            products[0] = [f64x2::ONE; V];
            let mut size = 1;
            for item in items.clone() {
                self.levels.clear();
                self.levels.resize(self.packed.radices[item], [f64x2::ONE; V]);
                for (vectors, level) in self.levels.iter_mut().zip(self.packed.levels[item].clone()) {
                    for (state, &probability) in table[level * stride..][..self.states].iter().enumerate() {
                        vectors[state / 2].as_mut_array()[state % 2] = probability;
                    }
                }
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
    }

    fn multiply(&mut self, batch: &Batch, joint: &mut Joint) {
        for span in &self.spans {
            if self.needs_scaling {
                rescale::<V>(joint, batch.patterns.len());
            }
            let tables = &self.products[span.clone()];
            for (row, combinations) in
                joint.rows::<V>(batch.patterns.len()).iter_mut().zip(self.packed.combinations(&batch.patterns))
            {
                let mut product = load(row);
                for (table, &combination) in tables.iter().zip(&combinations[span.start..]) {
                    let factor = &table[combination as usize];
                    (0..V).for_each(|v| product[v] *= factor[v]);
                }
                (0..V).for_each(|v| row[v] = product[v].to_array());
            }
        }
    }

    fn accumulate(&mut self, batch: &Batch, joint: &mut Joint) {
        for (row, combinations) in
            joint.rows::<V>(batch.patterns.len()).iter().zip(self.packed.combinations(&batch.patterns))
        {
            let posterior = load(row);
            for (table, &combination) in self.counts.iter_mut().zip(combinations) {
                let count = &mut table[combination as usize];
                (0..V).for_each(|v| count[v] += posterior[v]);
            }
        }
    }

    fn count(&mut self, table: &mut [f64], stride: usize) {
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
                for (vectors, level) in self.levels.iter().zip(self.packed.levels[item].clone()) {
                    for (state, count) in table[level * stride..][..self.states].iter_mut().enumerate() {
                        *count = vectors[state / 2].as_array()[state % 2];
                    }
                }
            }
        }
    }

    fn margins(&self) -> &[f64] {
        &self.packed.margins
    }
}

/// Scales each pattern by a power of two, so that its sum is near 2^930.
fn rescale<const V: usize>(joint: &mut Joint, patterns: usize) {
    let mut ln_scales = joint.ln_scales;
    for (row, ln_scale) in joint.rows::<V>(patterns).iter_mut().zip(&mut ln_scales) {
        let vectors = load(row);
        let exponent = exponent_of(total(&vectors));
        (0..V).for_each(|v| row[v] = (vectors[v] * power_of_two(-exponent) * power_of_two(SCALED_EXPONENT)).to_array());
        *ln_scale += f64::from(exponent - SCALED_EXPONENT) * LN_2;
    }
    joint.ln_scales = ln_scales;
}
