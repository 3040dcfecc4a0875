//! Which side of a table holds the groups and which their outcomes, and which cells are worth speaking of.

use super::arrangement::standard_order;
use super::{Findings, Fixed};
use crate::data::Axis;

/// The most cells that an answer lists.
const MOST_LISTED: usize = 5;
/// A cell that is not even this share as far from independence as the clearest is a trifle beside it.
const TRIFLE: f64 = 0.2;

/// Of a side's two levels, the one to speak of: that in which something happened, or else the rarer.
fn spoken_of(axis: &Axis, totals: &[f64]) -> Option<usize> {
    (totals.len() == 2).then(|| axis.success().unwrap_or_else(|| standard_order(axis, totals)[0]))
}

impl Findings {
    /// Whether rates are taken within the columns. They are if those were fixed, or if the rows are conversions.
    pub fn groups_are_columns(&self) -> bool {
        let fixed = self.posterior.fixed();
        fixed == Fixed::Columns || (fixed != Fixed::Rows && self.table.rows.conversions().is_some())
    }

    /// The side of the groups, and that of the outcomes.
    pub fn groups_and_outcomes(&self) -> [&Axis; 2] {
        self.by_role(&self.table.rows, &self.table.columns)
    }

    /// What belongs to the rows and to the columns, as that of the groups and that of the outcomes.
    pub fn by_role<T>(&self, of_rows: T, of_columns: T) -> [T; 2] {
        if self.groups_are_columns() { [of_columns, of_rows] } else { [of_rows, of_columns] }
    }

    /// A cell's outcome as a share of its group, of all cases, and of the other groups.
    pub fn rates(&self, cell: usize) -> Rates {
        let (table, (i, j)) = (&self.basis, self.basis.place(cell));
        let ([group, outcome], count) = (self.by_role(table.row_totals[i], table.column_totals[j]), table.counts[cell]);
        Rates {
            within: count / group,
            overall: outcome / table.total,
            elsewhere: (outcome - count) / (table.total - group),
        }
    }

    /// With two outcomes, the one that is spoken of, in the group where it is commonest. Otherwise the first in rank.
    pub fn leading_cell(&self) -> usize {
        let table = &self.basis;
        let [_, (outcomes, totals)] =
            self.by_role((&table.rows, &table.row_totals), (&table.columns, &table.column_totals));
        let Some(outcome) = spoken_of(outcomes, totals) else { return self.ranked()[0] };
        let has_outcome = |&cell: &usize| self.by_role(table.place(cell).0, table.place(cell).1)[1] == outcome;
        let by_rate = |&a: &usize, &b: &usize| self.rates(a).within.total_cmp(&self.rates(b).within);
        table.standard_cells().0.into_iter().filter(has_outcome).max_by(by_rate).unwrap_or(0)
    }

    /// The clearest of the cells that stand out, high or low.
    ///
    /// On a side of two levels each cell mirrors its neighbour, so only one of the two is given.
    pub fn clearest(&self) -> Vec<usize> {
        let table = &self.basis;
        let (row, column) =
            (spoken_of(&table.rows, &table.row_totals), spoken_of(&table.columns, &table.column_totals));
        let is_mirror = |cell: usize| {
            let (i, j) = table.place(cell);
            let twin = column.map(|j| i * table.width() + j).or(row.map(|i| i * table.width() + j));
            twin.is_some_and(|twin| twin != cell && self.cells[twin].stands_out)
        };
        let mut cells = self.ranked();
        cells.retain(|&cell| self.cells[cell].stands_out && !is_mirror(cell));
        let distance = |cell: usize| self.verdict.scores[cell].abs();
        let least = cells.first().map_or(0.0, |&first| TRIFLE * distance(first));
        cells.into_iter().take(MOST_LISTED).filter(|&cell| distance(cell) >= least).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    pub within: f64,
    pub overall: f64,
    pub elsewhere: f64,
}
