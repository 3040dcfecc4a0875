//! Buffers of draws, and the loops over them.

use std::ops::Index;

use serde::{Deserialize, Serialize};
use wide::f64x4;

/// The draws of each of several levels. They share one allocation, since wasm's memory is slow to grow in small steps.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ByLevel {
    draws: usize,
    values: Vec<f64>,
}

impl ByLevel {
    pub(super) fn zeros(levels: usize, draws: usize) -> Self {
        ByLevel { draws, values: vec![0.0; levels * draws] }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[f64]> {
        self.values.chunks(self.draws)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut [f64]> {
        self.values.chunks_mut(self.draws)
    }

    /// For each draw, one over its sum over the levels.
    pub(super) fn reciprocal_of_sum(&self) -> ByLevel {
        let mut sums = ByLevel::zeros(1, self.draws);
        self.iter().for_each(|level| add(&mut sums.values, level));
        sums.reciprocals([1.0])
    }

    /// Each level's numerator over its draws.
    pub(super) fn reciprocals(mut self, numerators: impl IntoIterator<Item = f64>) -> ByLevel {
        for (level, numerator) in self.iter_mut().zip(numerators) {
            level.iter_mut().for_each(|value| *value = numerator / *value);
        }
        self
    }

    pub(super) fn multiply(&mut self, factors: &[f64]) {
        self.iter_mut().for_each(|level| multiply(level, factors));
    }
}

impl Index<usize> for ByLevel {
    type Output = [f64];

    fn index(&self, level: usize) -> &[f64] {
        &self.values[level * self.draws..][..self.draws]
    }
}

/// gap = probability - what independence gives; lift = their ratio.
#[derive(Clone, Default)]
pub struct CellDraws {
    pub probability: Vec<f64>,
    pub gap: Vec<f64>,
    pub lift: Vec<f64>,
}

impl CellDraws {
    /// `shares` takes four draws of each input to the cell's share of the table and the
    /// share that independence gives. `within` turns those into shares of a fixed row or column.
    #[inline(never)]
    pub(super) fn fill(&mut self, inputs: [&[f64]; 4], within: f64, shares: impl Fn([f64x4; 4]) -> (f64x4, f64x4)) {
        let draws = inputs[0].len();
        assert!(draws.is_multiple_of(4), "the draws are those of four equal chains");
        let inputs = inputs.map(|values| &values.as_chunks::<4>().0[..draws / 4]);
        let [probability, gap, lift] = [&mut self.probability, &mut self.gap, &mut self.lift].map(|values| {
            values.resize(draws, 0.0);
            &mut values.as_chunks_mut::<4>().0[..draws / 4]
        });
        for block in 0..draws / 4 {
            let (share, independent) = shares(inputs.map(|values| f64x4::from_array(values[block])));
            probability[block] = (share * within).to_array();
            gap[block] = ((share - independent) * within).to_array();
            lift[block] = (share / independent).to_array();
        }
    }
}

#[inline(never)]
pub(super) fn add(sums: &mut [f64], values: &[f64]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}

pub(super) fn multiply(values: &mut [f64], factors: &[f64]) {
    values.iter_mut().zip(factors).for_each(|(value, factor)| *value *= factor);
}

#[inline(never)]
pub(super) fn share(draws: &[f64], is_counted: impl Fn(f64) -> bool) -> f64 {
    draws.iter().filter(|&&draw| is_counted(draw)).count() as f64 / draws.len() as f64
}
