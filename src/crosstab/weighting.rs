//! What survey weights that differ between levels do to a table's precision.
//!
//! Kish's effective n is right on average. But a group that was undersampled and weighted up has fewer
//! cases than its weighted count says, so each level also gets a design effect of its own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::data::CountTable;

/// Rows and columns take turns, and after so many rounds it no longer matters which began.
const ROUNDS: usize = 30;

/// By label; a level that is not listed has 1. A cell's count over its row's and column's effects is its effective count.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct DesignEffects {
    #[tsify(type = "Record<string, number>")]
    pub rows: BTreeMap<String, f64>,
    #[tsify(type = "Record<string, number>")]
    pub columns: BTreeMap<String, f64>,
}

impl DesignEffects {
    /// From each cell's sum of weights and sum of squared weights. One factor a level keeps the odds
    /// ratios, and so independence, as they are.
    pub(super) fn new(table: &CountTable, squares: &[f64]) -> Self {
        let (height, width) = (table.rows.labels.len(), table.columns.labels.len());
        // A level's effect, given those of the levels across it.
        let effect = |cells: &mut dyn Iterator<Item = usize>, across: &[f64]| {
            let (mut sum, mut square) = (0.0, 0.0);
            for (cell, known) in cells.zip(across) {
                sum += table.counts[cell] / known;
                square += squares[cell] / (known * known);
            }
            if square > 0.0 && sum > 0.0 { square / sum } else { 1.0 }
        };
        let (mut rows, mut columns) = (vec![1.0; height], vec![1.0; width]);
        for _ in 0..ROUNDS {
            rows = (0..height).map(|i| effect(&mut (i * width..(i + 1) * width), &columns)).collect();
            columns = (0..width).map(|j| effect(&mut (j..height * width).step_by(width), &rows)).collect();
        }
        let by_label = |labels: &[String], effects: Vec<f64>| labels.iter().cloned().zip(effects).collect();
        DesignEffects { columns: by_label(&table.columns.labels, columns), rows: by_label(&table.rows.labels, rows) }
    }

    pub(super) fn of(&self, (row, column): (&str, &str)) -> f64 {
        (self.rows.get(row).unwrap_or(&1.0) * self.columns.get(column).unwrap_or(&1.0)).clamp(1e-9, 1e9)
    }
}
