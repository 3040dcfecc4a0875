//! The kernel for count items, eight patterns at a time: ln P(y | rate) = y ln rate - rate - ln y!.

use std::sync::Arc;

use statrs::function::gamma::ln_gamma;
use wide::f64x8;

use super::rates::Rates;
use crate::mixture::kernel::{Joint, Kernel, LANES, Update, floored, update_root};
use crate::mixture::sample::{BATCH, Batch, Sample};

/// The block's columns of the sample. Each is padded with zeros, so that the last chunk is whole.
struct Columns {
    /// Item by item, with 0 for missing.
    counts: Vec<Vec<f64>>,
    /// Each pattern's sum of ln y!.
    ln_factorials: Vec<f64>,
    /// For each batch, the items that it has.
    observed: Vec<Vec<usize>>,
}

impl Columns {
    fn new(rates: &Rates, sample: &Sample) -> Self {
        let zeros = vec![0.0; sample.len() + LANES];
        let (mut counts, mut ln_factorials) = (vec![zeros.clone(); rates.columns.len()], zeros);
        for (item, column) in rates.columns.clone().enumerate() {
            for (pattern, value) in sample.column(column).enumerate().filter(|(_, value)| !value.is_nan()) {
                counts[item][pattern] = rates.count(item, value);
                ln_factorials[pattern] += ln_gamma(counts[item][pattern] + 1.0);
            }
        }
        let observed = |batch: &Batch| {
            let first = &sample.values_of(batch.patterns.start)[rates.columns.clone()];
            (0..first.len()).filter(|&item| !first[item].is_nan()).collect()
        };
        Columns { counts, ln_factorials, observed: sample.batches().batches.iter().map(observed).collect() }
    }
}

fn chunk(column: &[f64], first: usize) -> f64x8 {
    f64x8::from_array(*column[first..].first_chunk().expect("columns are padded"))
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
}

impl<'a> CountKernel<'a> {
    pub fn new(rates: &'a Rates, sample: &Sample) -> Self {
        CountKernel { rates, columns: sample.packed(&rates.columns, || Columns::new(rates, sample)), cells: Vec::new() }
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
        for (class, ln_densities) in joint.ln_densities.iter_mut().enumerate() {
            for (first, ln_density) in batch.patterns.clone().step_by(LANES).zip(ln_densities) {
                let mut sum = -chunk(&self.columns.ln_factorials, first);
                for &item in &self.columns.observed[batch.index] {
                    let cell = &self.cells[self.rates.at(item, class)];
                    sum += chunk(&self.columns.counts[item], first) * cell.ln_rate - cell.rate;
                }
                *ln_density += sum;
            }
        }
    }

    fn accumulate(&mut self, batch: &Batch, joint: &mut Joint) {
        let mut weights = [0.0; BATCH];
        for class in 0..self.rates.classes {
            joint.copy_state(class, batch.patterns.len(), &mut weights);
            let cases: f64 = weights[..batch.patterns.len()].iter().sum();
            for &item in &self.columns.observed[batch.index] {
                let mut total = f64x8::ZERO;
                for (first, &weights) in batch.patterns.clone().step_by(LANES).zip(weights.as_chunks().0) {
                    total += f64x8::from_array(weights) * chunk(&self.columns.counts[item], first);
                }
                let cell = &mut self.cells[self.rates.at(item, class)];
                cell.cases += cases;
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
