//! A table that can be analysed: at least two levels a side, none of them empty.

use super::{TableError, TableNotice, Tabulated};
use crate::data::Axis;

pub const MOST_LEVELS: usize = 250;
/// Beyond this the Bayes factor's log-gamma terms cancel to nothing but rounding error.
const MOST_CASES: f64 = 1e13;

#[derive(Clone, Debug, PartialEq)]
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
    pub fn new(tabulated: &Tabulated, notices: &mut Vec<TableNotice>) -> Result<Self, TableError> {
        let given = &tabulated.counts;
        let whole = Table::unchecked(given.rows.clone(), given.columns.clone(), given.counts.clone());
        let mut empty = Vec::new();
        let mut used = |axis: &Axis, totals: &[f64]| {
            let (kept, dropped): (Vec<usize>, Vec<usize>) = (0..totals.len()).partition(|&level| totals[level] > 0.0);
            empty.extend(dropped.iter().map(|&level| axis.labels[level].clone()));
            (Axis { labels: kept.iter().map(|&level| axis.labels[level].clone()).collect(), ..axis.clone() }, kept)
        };
        let (rows, kept_rows) = used(&whole.rows, &whole.row_totals);
        let (columns, kept_columns) = used(&whole.columns, &whole.column_totals);
        if kept_rows.len() < 2 || kept_columns.len() < 2 {
            return Err(TableError::NeedsTwoLevels { rows: kept_rows.len(), columns: kept_columns.len() });
        }
        for axis in [&rows, &columns] {
            Table::check_levels(axis.name.as_deref(), axis.labels.len(), MOST_LEVELS)?;
        }
        if whole.total > MOST_CASES {
            return Err(TableError::TooManyCases { most: MOST_CASES });
        }
        if !empty.is_empty() {
            notices.push(TableNotice::EmptyLevels { labels: empty });
        }
        let row = |&i: &usize| kept_columns.iter().map(move |&j| given.counts[i * given.columns.labels.len() + j]);
        let table = Table::unchecked(rows, columns, kept_rows.iter().flat_map(row).collect());
        Ok(Table {
            effects: (0..table.counts.len()).map(|cell| tabulated.effects.of(table.labels(cell))).collect(),
            ..table
        })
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

    pub(crate) fn check_levels(name: Option<&str>, levels: usize, most: usize) -> Result<(), TableError> {
        if levels > most {
            return Err(TableError::TooManyLevels { name: name.map(String::from), levels, most });
        }
        Ok(())
    }

    pub fn height(&self) -> usize {
        self.row_totals.len()
    }

    pub fn width(&self) -> usize {
        self.column_totals.len()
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

    pub fn degrees_of_freedom(&self) -> usize {
        (self.height() - 1) * (self.width() - 1)
    }

    pub fn has_whole_counts(&self) -> bool {
        self.counts.iter().all(|count| count.fract() == 0.0)
    }

    /// The same levels with other counts.
    pub(super) fn with_counts(&self, counts: Vec<f64>) -> Table {
        Table::unchecked(self.rows.clone(), self.columns.clone(), counts)
    }

    /// The whole numbers of cases that the counts are worth, which is what simulated tables can be set against.
    pub(super) fn effective(&self) -> Table {
        self.with_counts(
            self.counts.iter().zip(&self.effects).map(|(count, effect)| (count / effect + 1e-9).round()).collect(),
        )
    }

    pub(super) fn transposed(&self) -> Table {
        let turned = Table::unchecked(self.columns.clone(), self.rows.clone(), transpose(&self.counts, self.width()));
        Table { effects: transpose(&self.effects, self.width()), ..turned }
    }
}

/// A row-major matrix of `width` columns, column by column.
pub(super) fn transpose(values: &[f64], width: usize) -> Vec<f64> {
    (0..width).flat_map(|j| values.iter().skip(j).step_by(width).copied()).collect()
}

pub(super) fn level_of(axis: &Axis, label: &str) -> Result<usize, TableError> {
    axis.labels.iter().position(|level| level == label).ok_or_else(|| TableError::UnknownLevel { label: label.into() })
}
