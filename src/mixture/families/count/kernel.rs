//! The kernel for count items, eight patterns at a time: ln P(y | rate) = y ln rate - rate - ln y!.

use std::sync::Arc;

use statrs::function::gamma::ln_gamma;
use wide::f64x8;

use super::rates::Rates;
use crate::mixture::kernel::{
    Column, Joint, Kernel, Update, ZEROS, add_to_chunk, chunk, chunks, column_of, floored, padded, update_root,
};
use crate::mixture::sample::{Batch, Sample};

/// The block's columns of the sample, each [`padded`].
struct Columns {
    /// Item by item, with NaN for missing.
    counts: Vec<Vec<f64>>,
    /// Each pattern's sum of ln y!.
    ln_factorials: Vec<f64>,
}

impl Columns {
    fn new(rates: &Rates, sample: &Sample) -> Self {
        let mut counts: Vec<Vec<f64>> = rates.columns.clone().map(|column| padded(sample.column(column))).collect();
        let mut ln_factorials = vec![0.0; counts[0].len()];
        for (item, counts) in counts.iter_mut().enumerate() {
            for (pattern, value) in counts[..sample.len()].iter_mut().enumerate().filter(|(_, value)| !value.is_nan()) {
                *value = rates.count(item, *value);
                ln_factorials[pattern] += ln_gamma(*value + 1.0);
            }
        }
        Columns { counts, ln_factorials }
    }
}

/// The terms, with 0 wherever the count is missing.
#[inline(always)]
fn where_observed(counts: f64x8, terms: f64x8) -> f64x8 {
    terms & counts.simd_eq(counts)
}

/// One item in one class.
#[derive(Clone, Copy, Default)]
struct Cell {
    rate: f64,
    ln_rate: f64,
    /// The class's expected cases that have the item, and the expected sum of their counts.
    cases: f64,
    total: f64,
}

pub(super) struct CountKernel<'a> {
    rates: &'a Rates,
    columns: Arc<Columns>,
    /// In the order of the parameters.
    cells: Vec<Cell>,
    /// Class by class, the batch's weight x P(class | pattern).
    weights: Vec<Column>,
}

impl<'a> CountKernel<'a> {
    pub fn new(rates: &'a Rates, sample: &Sample) -> Self {
        let columns = sample.packed(&rates.columns, || Columns::new(rates, sample));
        CountKernel { rates, columns, cells: Vec::new(), weights: vec![ZEROS; rates.classes] }
    }
}

impl Kernel for CountKernel<'_> {
    fn load(&mut self, theta: &[f64]) -> bool {
        self.cells.clear();
        for item in 0..self.rates.columns.len() {
            for class in 0..self.rates.classes {
                let rate = self.rates.rate(theta, item, class);
                self.cells.push(Cell { rate, ln_rate: rate.ln(), ..Cell::default() });
            }
        }
        true
    }

    fn is_logarithmic(&self) -> bool {
        true
    }

    fn multiply(&mut self, batch: &Batch, joint: &mut Joint) {
        let ln_factorials = column_of(&self.columns.ln_factorials, batch);
        let columns: Vec<&Column> = self.columns.counts.iter().map(|counts| column_of(counts, batch)).collect();
        for (class, ln_densities) in joint.ln_densities.iter_mut().enumerate() {
            for index in chunks(batch.patterns.len()) {
                let mut sum = -chunk(ln_factorials, index);
                for (item, column) in columns.iter().enumerate() {
                    let (counts, cell) = (chunk(column, index), &self.cells[self.rates.at(item, class)]);
                    sum += where_observed(counts, counts * cell.ln_rate - cell.rate);
                }
                add_to_chunk(ln_densities, index, sum);
            }
        }
    }

    fn accumulate(&mut self, batch: &Batch, joint: &mut Joint) {
        joint.copy_states(batch.patterns.len(), &mut self.weights);
        for (item, counts) in self.columns.counts.iter().enumerate() {
            let column = column_of(counts, batch);
            for (class, weights) in self.weights.iter().enumerate() {
                let (mut cases, mut total) = (f64x8::ZERO, f64x8::ZERO);
                for index in chunks(batch.patterns.len()) {
                    let (counts, weights) = (chunk(column, index), chunk(weights, index));
                    cases += where_observed(counts, weights);
                    total += where_observed(counts, weights * counts);
                }
                let cell = &mut self.cells[self.rates.at(item, class)];
                cell.cases += cases.reduce_add();
                cell.total += total.reduce_add();
            }
        }
    }

    /// EM's new rate is total / cases, so it multiplies the squared root by total / (cases x rate).
    fn update(&mut self, theta: &[f64], update: Update) {
        let prior = self.rates.prior;
        for (at, (cell, &root)) in self.cells.iter().zip(theta).enumerate() {
            let mean = self.rates.scales[at / self.rates.classes].centre;
            (update.step[at], update.gradient[at]) =
                update_root(root, cell.total + prior * mean, (cell.cases + prior) * mean);
            // The pseudo-cases' log-likelihood, less its value at the overall mean.
            *update.objective += prior * mean * (floored(root).ln() - floored(root) + 1.0);
        }
    }
}
