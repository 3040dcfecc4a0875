//! What a table's empty places might have held.
//!
//! A cell's gap depends on four parts of the table: the cell, the rest of its row, the rest of its column, and all the
//! rest. Where one of them has no case, the small default prior makes the posterior sure that it is next to
//! impossible, even if only 0.06 cases were expected there. So the cell is drawn again as if that part had one
//! pseudo-case, which gives the exact (Clopper-Pearson) bound, and only what holds both ways is claimed.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};
use wide::f64x4;

use super::draws::CellDraws;
use super::{Posterior, Prior, Table};

/// The parts, each as whether it is in the cell's row and whether it is in its column.
const PARTS: [(bool, bool); 4] = [(true, true), (true, false), (false, true), (false, false)];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Unseen {
    /// 1 for a cell that has a case or a prior of the user's, and otherwise its pseudo-count.
    support: Table,
    /// Evenly spaced quantiles of the exponential distribution, one for each draw.
    exponentials: Vec<f64>,
}

/// A total's four parts, from the cell's value and its row's and column's.
pub(super) fn parts(cell: f64, row: f64, column: f64, total: f64) -> [f64; 4] {
    signed_parts(cell, row, column, total).map(|part| part.max(0.0))
}

/// Rounding can leave one of these just below zero.
fn signed_parts<T: Copy + Add<Output = T> + Sub<Output = T>>(cell: T, row: T, column: T, total: T) -> [T; 4] {
    [cell, row - cell, column - cell, total - row - column + cell]
}

impl Unseen {
    pub fn new(table: &Table, prior: &Prior, draws: usize) -> Self {
        let support = |cell: usize| if prior.is_too_sure(table, cell) { prior.pseudo_counts[cell] } else { 1.0 };
        Unseen {
            support: table.with_counts((0..table.counts.len()).map(support).collect()),
            exponentials: (0..draws).map(|draw| -((draw as f64 + 0.5) / draws as f64).ln()).collect(),
        }
    }

    /// Whether the cell itself has no case, and only the small default prior.
    pub fn is_empty(&self, cell: usize) -> bool {
        self.support.counts[cell] < 1.0
    }

    /// See [`Table::merged`].
    pub fn merged(&self, groups: &[Vec<usize>], width: usize) -> Self {
        Unseen { support: self.support.merged(groups, width), exponentials: self.exponentials.clone() }
    }

    fn empty_parts(&self, cell: usize) -> impl Iterator<Item = usize> {
        let (support, (i, j)) = (&self.support, self.support.place(cell));
        let supports = parts(support.counts[cell], support.row_totals[i], support.column_totals[j], support.total);
        (0..PARTS.len()).filter(move |&part| supports[part] < 1.0 - 1e-6)
    }
}

/// Draws a table's cells with their alternatives, and keeps its buffers from one cell to the next.
pub(super) struct Source<'a> {
    table: &'a Table,
    posterior: &'a Posterior,
    unseen: &'a Unseen,
    weights: Vec<f64>,
    drawn: CellDraws,
    alternatives: [CellDraws; PARTS.len()],
    /// Quantiles of the share that one new case takes, and the 1 / n that they are for. Most cells have the same n.
    taken: Vec<f64>,
    per_case: Option<f64>,
}

impl<'a> Source<'a> {
    pub fn new(table: &'a Table, posterior: &'a Posterior, unseen: &'a Unseen) -> Self {
        let (weights, drawn, alternatives) = Default::default();
        Source { table, posterior, unseen, weights, drawn, alternatives, taken: Vec::new(), per_case: None }
    }

    /// The cell's draws; and for each empty part, its draws with a pseudo-case in that part.
    pub fn draw(&mut self, cell: usize) -> (&CellDraws, &[CellDraws]) {
        self.posterior.cell(self.table, cell, &mut self.weights, &mut self.drawn);
        let mut count = 0;
        for part in self.unseen.empty_parts(cell) {
            self.add_case(cell, part, count);
            count += 1;
        }
        (&self.drawn, &self.alternatives[..count])
    }

    fn add_case(&mut self, cell: usize, part: usize, alternative: usize) {
        let (table, posterior, (i, j)) = (self.table, self.posterior, self.table.place(cell));
        // The new case takes its share from the parts of the same multinomial.
        let is_shared =
            PARTS.map(|(row, column)| posterior.by_design(true, row == PARTS[part].0, column == PARTS[part].1));
        let observed = parts(table.counts[cell], table.row_totals[i], table.column_totals[j], table.total);
        let cases: f64 = (0..PARTS.len()).filter(|&other| is_shared[other]).map(|other| observed[other]).sum();
        let per_case = table.effect(cell) / cases.max(f64::MIN_POSITIVE);
        if self.per_case.replace(per_case) != Some(per_case) {
            // The part takes a Beta(1, n) share of its multinomial, which is 1 - exp(-exponential / n).
            self.taken =
                self.unseen.exponentials.iter().map(|exponential| -(-exponential * per_case).exp_m1()).collect();
        }
        let (within, margins) = (table.total / posterior.base(table, cell), posterior.margins(table));
        let inputs = [&self.drawn.probability, &margins.rows[i], &margins.columns[j], &self.taken];
        let of_table = 1.0 / within;
        self.alternatives[alternative].fill(inputs, within, |[probability, row, column, taken]| {
            let before =
                signed_parts(probability * of_table, row, column, f64x4::ONE).map(|part| part.fast_max(f64x4::ZERO));
            let (mut pool, mut own) = (f64x4::ZERO, f64x4::ZERO);
            for other in 0..PARTS.len() {
                if is_shared[other] {
                    pool += before[other];
                }
                if other == part {
                    own = before[other];
                }
            }
            let shrinkage = (1.0 - taken) * pool / (pool - own).fast_max(f64x4::splat(f64::EPSILON));
            let after = |other: usize| match (other == part, is_shared[other]) {
                (true, _) => taken * pool,
                (false, true) => before[other] * shrinkage,
                (false, false) => before[other],
            };
            (after(0), ((after(0) + after(1)) * (after(0) + after(2))).fast_max(f64x4::splat(f64::MIN_POSITIVE)))
        });
    }
}
