//! Draws of a table's probabilities, one cell at a time.
//!
//! Every cell has a stream of its own, so it can be drawn again whenever it is wanted. Only the
//! margins of each draw are stored for good.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use super::draws::{ByLevel, CellDraws, add, multiply};
use super::{Fixed, Progress, Table};
use crate::stats::{Seed, fill_gamma, fill_gamma_in_lanes};

/// Holding this many values while a table is summarised saves drawing them twice.
pub(super) const MOST_KEPT: usize = 10_000_000;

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
    /// Only a large table takes the vector sampler, so that stored projects of ordinary tables keep their numbers.
    is_large: bool,
    /// The weights of the first cells, cell by cell. A Dirichlet draw is its cells' Gamma weights over their sum.
    /// Workers draw them again instead.
    #[serde(skip)]
    kept: Vec<f64>,
    /// Drawn when they are first wanted. A table that is summarised in strips may never want them.
    #[serde(with = "as_option")]
    margins: OnceCell<MarginDraws>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MarginDraws {
    /// What turns weights into probabilities: one for the table, or one for each fixed row or column.
    scales: ByLevel,
    pub rows: ByLevel,
    pub columns: ByLevel,
}

impl Posterior {
    /// Dirichlet(`shapes`) over the whole table, or within each fixed row or column. Nothing is drawn yet.
    pub(super) fn dirichlet(table: &Table, shapes: Vec<f64>, fixed: Fixed, draws: usize, seed: Seed) -> Self {
        let gamma = |((shape, &scale), stream)| Gamma { shape, scale, stream };
        let gammas = shapes.into_iter().zip(&table.effects).zip(table.standard_places()).map(gamma).collect();
        Posterior { fixed, draws, gammas, seed, is_large: table.is_large(), kept: Vec::new(), margins: OnceCell::new() }
    }

    /// Draws that were sampled elsewhere, cell by cell, in any positive scale.
    pub(crate) fn sampled(table: &Table, cells: Vec<Vec<f64>>, fixed: Fixed) -> Self {
        let (draws, kept) = (cells[0].len(), cells.concat());
        let posterior = Posterior {
            fixed,
            draws,
            gammas: Vec::new(),
            seed: Seed::new(0),
            is_large: false,
            kept,
            margins: OnceCell::new(),
        };
        posterior.margins(table);
        posterior
    }

    /// That of a table whose cells are these groups of cells, and whose rows are this one's fixed rows or columns.
    /// A cell on its own keeps its stream, and each `number` has new streams for the others.
    /// The weights must all have one scale.
    pub(super) fn merged(&self, groups: &[Vec<usize>], number: usize) -> Self {
        let merge = |(place, group): (usize, &Vec<usize>)| match group[..] {
            [cell] => self.gammas[cell],
            _ => Gamma {
                shape: group.iter().map(|&cell| self.gammas[cell].shape).sum(),
                scale: self.gammas[group[0]].scale,
                stream: (number + 1) * self.gammas.len() + place,
            },
        };
        Posterior {
            fixed: self.by_design(Fixed::Total, Fixed::Rows, Fixed::Rows),
            gammas: groups.iter().enumerate().map(merge).collect(),
            kept: Vec::new(),
            margins: OnceCell::new(),
            ..*self
        }
    }

    /// Draws the margins now, and keeps as many cells as it may.
    pub(super) fn drawn(mut self, table: &Table, progress: Progress) -> Self {
        let mut kept = vec![0.0; table.counts.len().min(MOST_KEPT / self.draws) * self.draws];
        kept.chunks_mut(self.draws).enumerate().for_each(|(cell, weights)| self.draw_weights(cell, weights));
        self.kept = kept;
        self.margins = self.draw_margins(table, progress).into();
        self
    }

    /// Replaces the margins by draws from Dirichlet(totals + `prior`), independent of the cells.
    pub(super) fn with_separate_margins(mut self, table: &Table, prior: f64) -> Self {
        let margin = |totals: &[f64], effects: &[f64], seed: Seed| {
            let mut random = seed.random();
            let mut levels = ByLevel::zeros(totals.len(), self.draws);
            for ((level, total), effect) in levels.iter_mut().zip(totals).zip(effects) {
                fill_gamma(&mut random, total / effect + prior, level);
                level.iter_mut().for_each(|weight| *weight *= effect);
            }
            levels.multiply(&levels.reciprocal_of_sum()[0]);
            levels
        };
        let [row_effects, column_effects] = table.margin_effects();
        let rows = margin(&table.row_totals, &row_effects, self.seed.named("rows"));
        let columns = margin(&table.column_totals, &column_effects, self.seed.named("columns"));
        self.margins = MarginDraws { scales: self.margins(table).scales.clone(), rows, columns }.into();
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

    pub fn margins(&self, table: &Table) -> &MarginDraws {
        self.margins.get_or_init(|| self.draw_margins(table, &mut |_| ()))
    }

    fn draw_margins(&self, table: &Table, progress: Progress) -> MarginDraws {
        if let Fixed::Rows | Fixed::Columns = self.fixed {
            let (rows, columns) = self.sums(table, None, &mut |done| progress(done / 2.0));
            let (sums, totals) =
                if self.fixed == Fixed::Rows { (rows, &table.row_totals) } else { (columns, &table.column_totals) };
            let scales = sums.reciprocals(totals.iter().map(|total| total / table.total));
            let (rows, columns) = self.sums(table, Some(&scales), &mut |done| progress(0.5 + done / 2.0));
            MarginDraws { scales, rows, columns }
        } else {
            let (mut rows, mut columns) = self.sums(table, None, progress);
            let scales = rows.reciprocal_of_sum();
            rows.multiply(&scales[0]);
            columns.multiply(&scales[0]);
            MarginDraws { scales, rows, columns }
        }
    }

    /// The sums of the weights in each row and in each column, after any `scales`.
    fn sums(&self, table: &Table, scales: Option<&ByLevel>, progress: Progress) -> (ByLevel, ByLevel) {
        let [mut rows, mut columns] = [table.height(), table.width()].map(|levels| ByLevel::zeros(levels, self.draws));
        let mut buffer = Vec::new();
        for (i, row) in rows.iter_mut().enumerate() {
            for (j, column) in columns.iter_mut().enumerate() {
                let cell = i * table.width() + j;
                let values = match scales {
                    Some(scales) => self.scaled(cell, &scales[self.by_design(0, i, j)], &mut buffer),
                    None => self.weights(cell, &mut buffer),
                };
                add(row, values);
                add(column, values);
            }
            progress((i + 1) as f64 / table.height() as f64);
        }
        (rows, columns)
    }

    fn kept(&self, cell: usize) -> Option<&[f64]> {
        self.kept.chunks(self.draws).nth(cell)
    }

    /// Those that were kept, or else the `buffer` with them drawn again.
    pub(super) fn weights<'a>(&'a self, cell: usize, buffer: &'a mut Vec<f64>) -> &'a [f64] {
        self.kept(cell).unwrap_or_else(|| {
            buffer.resize(self.draws, 0.0);
            self.draw_weights(cell, buffer);
            buffer
        })
    }

    fn scaled<'a>(&self, cell: usize, scales: &[f64], out: &'a mut Vec<f64>) -> &'a [f64] {
        out.resize(self.draws, 0.0);
        match self.kept(cell) {
            Some(kept) => out.copy_from_slice(kept),
            None => self.draw_weights(cell, out),
        }
        multiply(out, scales);
        out
    }

    fn draw_weights(&self, cell: usize, out: &mut [f64]) {
        let Gamma { shape, scale, stream } = self.gammas[cell];
        let fill = if self.is_large { fill_gamma_in_lanes } else { fill_gamma };
        fill(&mut self.seed.at(stream).random(), shape, out);
        if scale != 1.0 {
            out.iter_mut().for_each(|weight| *weight *= scale);
        }
    }

    /// The cell's share of the whole table. Fixed rows or columns keep their observed shares.
    pub(super) fn joint(&self, table: &Table, cell: usize, out: &mut Vec<f64>) {
        let (i, j) = table.place(cell);
        self.scaled(cell, &self.margins(table).scales[self.by_design(0, i, j)], out);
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

    /// Fills `draws` for one cell, within its fixed row or column where there is one. `buffer` is for its weights.
    pub(super) fn cell(&self, table: &Table, cell: usize, buffer: &mut Vec<f64>, draws: &mut CellDraws) {
        let (MarginDraws { scales, rows, columns }, (i, j)) = (self.margins(table), table.place(cell));
        let inputs = [self.weights(cell, buffer), &scales[self.by_design(0, i, j)], &rows[i], &columns[j]];
        let within = table.total / self.base(table, cell);
        draws.fill(inputs, within, |[weight, scale, row, column]| (weight * scale, row * column));
    }

    pub fn cell_draws(&self, table: &Table, cell: usize) -> CellDraws {
        let mut draws = CellDraws::default();
        self.cell(table, cell, &mut Vec::new(), &mut draws);
        draws
    }
}

/// Sends margins that have been drawn to the workers.
mod as_option {
    use std::cell::OnceCell;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<T: Serialize, S: Serializer>(cell: &OnceCell<T>, serializer: S) -> Result<S::Ok, S::Error> {
        cell.get().serialize(serializer)
    }

    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<OnceCell<T>, D::Error> {
        Ok(Option::<T>::deserialize(from)?.map_or_else(OnceCell::new, OnceCell::from))
    }
}
