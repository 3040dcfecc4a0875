//! A table that can be analysed: at least two levels a side, none of them empty.

use serde::{Deserialize, Serialize};

use super::{DesignEffects, TableError, TableNotice, Tabulated};
use crate::data::{Axis, CountTable};
use crate::failure::Failure;

pub const MOST_LEVELS: usize = 250;
/// Beyond this the Bayes factor's log-gamma terms cancel to nothing but rounding error.
const MOST_CASES: f64 = 1e13;
/// Up to this many cells the plain methods take a fraction of a second.
const MOST_CELLS_OF_ORDINARY_TABLE: usize = 2500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub rows: Axis,
    pub columns: Axis,
    /// Row by row. A cell's number is its index here.
    pub counts: Vec<f64>,
    pub row_totals: Vec<f64>,
    pub column_totals: Vec<f64>,
    pub total: f64,
    /// Each cell's design effect, which is 1 without survey weights.
    pub(super) effects: Vec<f64>,
}

impl Table {
    /// Leaves out empty rows and columns, and says so in `notices`.
    pub fn new(tabulated: &Tabulated, notices: &mut Vec<TableNotice>) -> Result<Self, Failure> {
        let given = &tabulated.counts;
        let whole = Table::unchecked(given.rows.clone(), given.columns.clone(), given.counts.clone());
        let mut empty = Vec::new();
        let mut used = |axis: &Axis, totals: &[f64]| {
            let (kept, dropped): (Vec<usize>, Vec<usize>) = (0..totals.len()).partition(|&level| totals[level] > 0.0);
            if !dropped.is_empty() {
                let labels = dropped.iter().map(|&level| axis.labels[level].clone()).collect();
                empty.push(TableNotice::EmptyLevels { name: axis.name.clone(), labels });
            }
            Axis { labels: kept.iter().map(|&level| axis.labels[level].clone()).collect(), ..axis.clone() }
        };
        let (rows, columns) = (used(&whole.rows, &whole.row_totals), used(&whole.columns, &whole.column_totals));
        if rows.labels.len() < 2 || columns.labels.len() < 2 {
            return Err(TableError::NeedsTwoLevels { rows: rows.labels.len(), columns: columns.labels.len() }.into());
        }
        for axis in [&rows, &columns] {
            Table::check_levels(axis.name.as_deref(), axis.labels.len(), MOST_LEVELS)?;
        }
        if whole.total > MOST_CASES {
            return Err(TableError::TooManyCases { most: MOST_CASES }.into());
        }
        notices.extend(empty);
        Ok(Table::unchecked(rows, columns, tabulated.without_empty_levels(&given.counts))
            .with_effects(&tabulated.effects))
    }

    pub(crate) fn unchecked(rows: Axis, columns: Axis, counts: Vec<f64>) -> Self {
        let width = columns.labels.len().max(1);
        let row_totals: Vec<f64> = counts.chunks(width).map(|row| row.iter().sum()).collect();
        let column_totals = (0..columns.labels.len()).map(|j| counts.iter().skip(j).step_by(width).sum()).collect();
        Table {
            total: row_totals.iter().sum(),
            effects: vec![1.0; counts.len()],
            rows,
            columns,
            counts,
            row_totals,
            column_totals,
        }
    }

    pub(super) fn unlabelled(counts: Vec<f64>, width: usize) -> Self {
        let axis = |levels: usize| Axis { name: None, labels: vec![String::new(); levels], ordered: false };
        Table::unchecked(axis(counts.len() / width), axis(width), counts)
    }

    pub(crate) fn check_levels(name: Option<&str>, levels: usize, most: usize) -> Result<(), Failure> {
        if levels > most {
            return Err(TableError::TooManyLevels { name: name.map(String::from), levels, most }.into());
        }
        Ok(())
    }

    pub fn height(&self) -> usize {
        self.row_totals.len()
    }

    pub fn width(&self) -> usize {
        self.column_totals.len()
    }

    pub(super) fn is_large(&self) -> bool {
        self.counts.len() > MOST_CELLS_OF_ORDINARY_TABLE
    }

    /// A cell's row and column.
    pub fn place(&self, cell: usize) -> (usize, usize) {
        (cell / self.width(), cell % self.width())
    }

    pub fn labels(&self, cell: usize) -> (&str, &str) {
        let (i, j) = self.place(cell);
        (&self.rows.labels[i], &self.columns.labels[j])
    }

    /// The count that independence would give.
    pub fn expected(&self, cell: usize) -> f64 {
        let (i, j) = self.place(cell);
        self.row_totals[i] * self.column_totals[j] / self.total.max(f64::MIN_POSITIVE)
    }

    /// (1 - row share)(1 - column share): what is left of a cell's Poisson variance once the margins are known.
    pub(super) fn variance_factor(&self, cell: usize) -> f64 {
        let (i, j) = self.place(cell);
        ((1.0 - self.row_totals[i] / self.total) * (1.0 - self.column_totals[j] / self.total)).max(f64::EPSILON)
    }

    pub fn effect(&self, cell: usize) -> f64 {
        self.effects[cell]
    }

    pub fn has_design_effects(&self) -> bool {
        self.effects.iter().any(|&effect| effect != 1.0)
    }

    /// The design effect of each row's total, and of each column's.
    pub fn margin_effects(&self) -> [Vec<f64>; 2] {
        let variances =
            self.with_counts(self.counts.iter().zip(&self.effects).map(|(count, effect)| count * effect).collect());
        let ratios = |variances: &[f64], totals: &[f64]| {
            variances.iter().zip(totals).map(|(variance, total)| variance / total).collect()
        };
        [ratios(&variances.row_totals, &self.row_totals), ratios(&variances.column_totals, &self.column_totals)]
    }

    /// The cell that has these labels.
    pub fn find(&self, (row, column): (&str, &str)) -> Option<usize> {
        Some(level_of(&self.rows, row).ok()? * self.width() + level_of(&self.columns, column).ok()?)
    }

    pub fn degrees_of_freedom(&self) -> usize {
        (self.height() - 1) * (self.width() - 1)
    }

    pub fn has_whole_counts(&self) -> bool {
        self.counts.iter().all(|count| count.fract() == 0.0)
    }

    /// The same levels and design effects with other counts.
    pub(crate) fn with_counts(&self, counts: Vec<f64>) -> Table {
        Table { effects: self.effects.clone(), ..Table::unchecked(self.rows.clone(), self.columns.clone(), counts) }
    }

    /// With the design effects that follow from each cell's sum of squared weights.
    pub(crate) fn with_squared_weights(self, squares: &[f64]) -> Table {
        let counts = CountTable { rows: self.rows.clone(), columns: self.columns.clone(), counts: self.counts.clone() };
        self.with_effects(&DesignEffects::new(&counts, squares))
    }

    fn with_effects(self, effects: &DesignEffects) -> Table {
        Table { effects: (0..self.counts.len()).map(|cell| effects.of(self.labels(cell))).collect(), ..self }
    }

    /// The unweighted cases that the counts are worth: each count over its design effect.
    pub fn effective(&self) -> Table {
        let counts = self.counts.iter().zip(&self.effects).map(|(count, effect)| count / effect).collect();
        Table::unchecked(self.rows.clone(), self.columns.clone(), counts)
    }

    /// The effective counts as whole numbers, which is what simulated tables can be set against.
    pub(super) fn effective_cases(&self) -> Table {
        let effective = self.effective();
        effective.with_counts(effective.counts.iter().map(|count| (count + 1e-9).round()).collect())
    }

    pub(super) fn transposed(&self) -> Table {
        let turned = Table::unchecked(self.columns.clone(), self.rows.clone(), transpose(&self.counts, self.width()));
        Table { effects: transpose(&self.effects, self.width()), ..turned }
    }
}

/// A row-major matrix of `width` columns, column by column.
pub(super) fn transpose<T: Copy>(values: &[T], width: usize) -> Vec<T> {
    (0..width).flat_map(|j| values.iter().skip(j).step_by(width).copied()).collect()
}

pub(super) fn level_of(axis: &Axis, label: &str) -> Result<usize, Failure> {
    axis.labels
        .iter()
        .position(|level| level == label)
        .ok_or_else(|| TableError::UnknownLevel { label: label.into() }.into())
}
