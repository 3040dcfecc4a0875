//! Draws of a table's probabilities, one cell at a time.
//!
//! Every cell has a stream of its own, so it can be drawn again whenever it is wanted. Only the
//! margins of each draw are stored.

use serde::{Deserialize, Serialize};

use super::{Fixed, Progress, Table};
use crate::stats::{Seed, fill_gamma};

/// Holding this many values while a table is summarised saves drawing them twice.
const MOST_KEPT: usize = 10_000_000;

type Draws = Vec<f64>;

/// The distribution of one cell's weight, and the stream that it is drawn from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Gamma {
    shape: f64,
    scale: f64,
    stream: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Posterior {
    fixed: Fixed,
    draws: usize,
    gammas: Vec<Gamma>,
    seed: Seed,
    /// The weights of the first cells, cell by cell. A Dirichlet draw is its cells' Gamma weights over their sum.
    /// Workers draw them again instead.
    #[serde(skip)]
    kept: Vec<f64>,
    /// What turns weights into probabilities: one for the table, or one for each fixed row or column.
    scales: Vec<Draws>,
    pub rows: Vec<Draws>,
    pub columns: Vec<Draws>,
}

impl Posterior {
    /// Dirichlet(`shapes`) over the whole table, or within each fixed row or column.
    pub(super) fn dirichlet(
        table: &Table,
        shapes: Vec<f64>,
        fixed: Fixed,
        draws: usize,
        seed: Seed,
        progress: Progress,
    ) -> Self {
        let gamma = |((shape, &scale), stream)| Gamma { shape, scale, stream };
        let mut posterior = Posterior {
            fixed,
            draws,
            gammas: shapes.into_iter().zip(&table.effects).zip(table.standard_places()).map(gamma).collect(),
            seed,
            kept: Vec::new(),
            scales: Vec::new(),
            rows: Vec::new(),
            columns: Vec::new(),
        };
        let mut kept = vec![0.0; table.counts.len().min(MOST_KEPT / draws) * draws];
        kept.chunks_mut(draws).enumerate().for_each(|(cell, weights)| posterior.weights(cell, weights));
        posterior.kept = kept;
        posterior.normalise(table, progress);
        posterior
    }

    /// Draws that were sampled elsewhere, cell by cell, in any positive scale.
    pub(crate) fn sampled(table: &Table, cells: Vec<Draws>, fixed: Fixed) -> Self {
        let mut posterior = Posterior {
            fixed,
            draws: cells[0].len(),
            gammas: Vec::new(),
            seed: Seed::new(0),
            kept: cells.concat(),
            scales: Vec::new(),
            rows: Vec::new(),
            columns: Vec::new(),
        };
        posterior.normalise(table, &mut |_| ());
        posterior
    }

    /// Replaces the margins by draws from Dirichlet(totals + `prior`), independent of the cells.
    pub(super) fn with_separate_margins(mut self, table: &Table, prior: f64) -> Self {
        let margin = |totals: &[f64], effects: &[f64], seed: Seed| {
            let mut random = seed.random();
            let mut levels = vec![vec![0.0; self.draws]; totals.len()];
            for ((level, total), effect) in levels.iter_mut().zip(totals).zip(effects) {
                fill_gamma(&mut random, total / effect + prior, level);
                level.iter_mut().for_each(|weight| *weight *= effect);
            }
            let scale = reciprocal(&sum(&levels), 1.0);
            levels.iter_mut().for_each(|level| multiply(level, &scale));
            levels
        };
        let [row_effects, column_effects] = table.margin_effects();
        let rows = margin(&table.row_totals, &row_effects, self.seed.named("rows"));
        self.columns = margin(&table.column_totals, &column_effects, self.seed.named("columns"));
        self.rows = rows;
        self
    }

    /// Frees the weights that can be drawn again.
    pub(super) fn forget_cells(&mut self) {
        if !self.gammas.is_empty() {
            self.kept = Vec::new();
        }
    }

    pub fn draws(&self) -> usize {
        self.draws
    }

    pub fn fixed(&self) -> Fixed {
        self.fixed
    }

    fn normalise(&mut self, table: &Table, progress: Progress) {
        let per_level = |sums: &[Draws], totals: &[f64]| {
            sums.iter().zip(totals).map(|(sums, total)| reciprocal(sums, total / table.total)).collect()
        };
        if let Fixed::Rows | Fixed::Columns = self.fixed {
            let (rows, columns) = self.margins(table, Self::weights, &mut |done| progress(done / 2.0));
            self.scales = match self.fixed {
                Fixed::Rows => per_level(&rows, &table.row_totals),
                _ => per_level(&columns, &table.column_totals),
            };
            let joint = |posterior: &Self, cell, out: &mut [f64]| posterior.joint(table, cell, out);
            (self.rows, self.columns) = self.margins(table, joint, &mut |done| progress(0.5 + done / 2.0));
        } else {
            (self.rows, self.columns) = self.margins(table, Self::weights, progress);
            let scale = reciprocal(&sum(&self.rows), 1.0);
            self.rows.iter_mut().chain(&mut self.columns).for_each(|level| multiply(level, &scale));
            self.scales = vec![scale];
        }
    }

    fn margins(
        &self,
        table: &Table,
        fill: impl Fn(&Self, usize, &mut [f64]),
        progress: Progress,
    ) -> (Vec<Draws>, Vec<Draws>) {
        let mut values = vec![0.0; self.draws];
        let (mut rows, mut columns) = (vec![values.clone(); table.height()], vec![values.clone(); table.width()]);
        for (i, row) in rows.iter_mut().enumerate() {
            for (j, column) in columns.iter_mut().enumerate() {
                fill(self, i * table.width() + j, &mut values);
                add(row, &values);
                add(column, &values);
            }
            progress((i + 1) as f64 / table.height() as f64);
        }
        (rows, columns)
    }

    pub(super) fn weights(&self, cell: usize, out: &mut [f64]) {
        match self.kept.chunks(self.draws).nth(cell) {
            Some(kept) => out.copy_from_slice(kept),
            None => {
                let Gamma { shape, scale, stream } = self.gammas[cell];
                fill_gamma(&mut self.seed.at(stream).random(), shape, out);
                if scale != 1.0 {
                    out.iter_mut().for_each(|weight| *weight *= scale);
                }
            }
        }
    }

    /// The cell's share of the whole table. Fixed rows or columns keep their observed shares.
    pub(super) fn joint(&self, table: &Table, cell: usize, out: &mut [f64]) {
        let (i, j) = table.place(cell);
        self.weights(cell, out);
        multiply(out, &self.scales[self.by_design(0, i, j)]);
    }

    /// The number of cases that a cell's probability is a share of.
    pub fn base(&self, table: &Table, cell: usize) -> f64 {
        let (i, j) = table.place(cell);
        self.by_design(table.total, table.row_totals[i], table.column_totals[j])
    }

    pub(super) fn by_design<T>(&self, total: T, rows: T, columns: T) -> T {
        match self.fixed {
            Fixed::Rows => rows,
            Fixed::Columns => columns,
            Fixed::Total | Fixed::Both | Fixed::None => total,
        }
    }

    /// Fills `draws` for one cell, within its fixed row or column where there is one.
    pub fn cell(&self, table: &Table, cell: usize, draws: &mut CellDraws) {
        let CellDraws { probability, gap, lift } = draws;
        [&mut *probability, &mut *gap, &mut *lift].into_iter().for_each(|values| values.resize(self.draws, 0.0));
        self.joint(table, cell, probability);
        let (i, j) = table.place(cell);
        let within = table.total / self.base(table, cell);
        let margins = self.rows[i].iter().zip(&self.columns[j]);
        for (((probability, gap), lift), (row, column)) in probability.iter_mut().zip(gap).zip(lift).zip(margins) {
            let independent = row * column;
            *gap = (*probability - independent) * within;
            *lift = *probability / independent;
            *probability *= within;
        }
    }

    pub fn cell_draws(&self, table: &Table, cell: usize) -> CellDraws {
        let mut draws = CellDraws::default();
        self.cell(table, cell, &mut draws);
        draws
    }
}

/// gap = probability - what independence gives; lift = their ratio.
#[derive(Clone, Default)]
pub struct CellDraws {
    pub probability: Draws,
    pub gap: Draws,
    pub lift: Draws,
}

#[inline(never)]
pub(super) fn add(sums: &mut [f64], values: &[f64]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}

fn multiply(values: &mut [f64], factors: &[f64]) {
    values.iter_mut().zip(factors).for_each(|(value, factor)| *value *= factor);
}

pub(super) fn sum(levels: &[Draws]) -> Draws {
    let mut sums = vec![0.0; levels[0].len()];
    levels.iter().for_each(|level| add(&mut sums, level));
    sums
}

fn reciprocal(values: &[f64], numerator: f64) -> Draws {
    values.iter().map(|value| numerator / value).collect()
}
