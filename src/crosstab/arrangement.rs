//! A standard arrangement of a table, the same however its levels are listed and whichever side is the rows.
//!
//! Random draws and ties go by it, so that rearranging a table cannot change what is found in it.

use super::Table;
use super::table::transpose;
use crate::data::Axis;

/// The levels by their totals, and then by their labels.
pub(super) fn standard_order(axis: &Axis, totals: &[f64]) -> Vec<usize> {
    let mut levels: Vec<usize> = (0..totals.len()).collect();
    levels.sort_by(|&a, &b| totals[a].total_cmp(&totals[b]).then_with(|| axis.labels[a].cmp(&axis.labels[b])));
    levels
}

impl Table {
    /// The cells' numbers in the order of the standard arrangement, row by row, and that arrangement's width.
    pub(super) fn standard_cells(&self) -> (Vec<usize>, usize) {
        let rows = standard_order(&self.rows, &self.row_totals);
        let columns = standard_order(&self.columns, &self.column_totals);
        let upright: Vec<usize> = rows.iter().flat_map(|i| columns.iter().map(move |j| i * self.width() + j)).collect();
        let turned = transpose(&upright, self.width());
        // Of the two ways round, the one that sorts first by its height, its counts and then its rows' labels.
        let counts = |cells: &[usize]| cells.iter().map(|&cell| self.counts[cell]).collect::<Vec<_>>();
        let labels =
            |axis: &Axis, levels: &[usize]| levels.iter().map(|&level| axis.labels[level].clone()).collect::<Vec<_>>();
        let is_upright = (rows.len(), counts(&upright), labels(&self.rows, &rows))
            <= (columns.len(), counts(&turned), labels(&self.columns, &columns));
        if is_upright { (upright, self.width()) } else { (turned, self.height()) }
    }

    /// For each cell, its number in the standard arrangement.
    pub(super) fn standard_places(&self) -> Vec<usize> {
        let mut places = vec![0; self.counts.len()];
        self.standard_cells().0.into_iter().enumerate().for_each(|(place, cell)| places[cell] = place);
        places
    }

    /// The counts in the standard arrangement, with no labels.
    pub(super) fn standard(&self) -> Table {
        let (cells, width) = self.standard_cells();
        Table::unlabelled(cells.iter().map(|&cell| self.counts[cell]).collect(), width)
    }
}
