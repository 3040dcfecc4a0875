//! What a table's empty places might have held.
//!
//! A cell's gap depends on four parts of the table: the cell, the rest of its row, the rest of its column, and all the
//! rest. Where one of them has no case, the small default prior makes the posterior sure that it is next to
//! impossible, even if only 0.06 cases were expected there. So the cell is drawn again as if that part had one
//! pseudo-case, which gives the exact (Clopper-Pearson) bound, and only what holds both ways is claimed.

use serde::{Deserialize, Serialize};

use super::posterior::CellDraws;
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
    [cell, row - cell, column - cell, total - row - column + cell].map(|part| part.max(0.0))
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

    /// For each empty part, the cell's draws with a pseudo-case in that part.
    pub fn alternatives(&self, table: &Table, posterior: &Posterior, cell: usize, drawn: &CellDraws) -> Vec<CellDraws> {
        let (support, (i, j)) = (&self.support, table.place(cell));
        let supports = parts(support.counts[cell], support.row_totals[i], support.column_totals[j], support.total);
        let empty = (0..PARTS.len()).filter(|&part| supports[part] < 1.0 - 1e-6);
        empty.map(|part| self.with_case_in(part, table, posterior, cell, drawn)).collect()
    }

    fn with_case_in(
        &self,
        part: usize,
        table: &Table,
        posterior: &Posterior,
        cell: usize,
        drawn: &CellDraws,
    ) -> CellDraws {
        let (i, j) = table.place(cell);
        // The new case takes its share from the parts of the same multinomial.
        let shares_with =
            PARTS.map(|(row, column)| posterior.by_design(true, row == PARTS[part].0, column == PARTS[part].1));
        let pooled = |parts: &[f64; 4]| {
            parts.iter().zip(shares_with).map(|(part, is_shared)| part * f64::from(is_shared)).sum::<f64>()
        };
        let observed = parts(table.counts[cell], table.row_totals[i], table.column_totals[j], table.total);
        let per_case = table.effect(cell) / pooled(&observed).max(f64::MIN_POSITIVE);
        let within = table.total / posterior.base(table, cell);
        let mut draws = drawn.clone();
        for (draw, exponential) in self.exponentials.iter().enumerate() {
            let mut shares =
                parts(drawn.probability[draw] / within, posterior.rows[i][draw], posterior.columns[j][draw], 1.0);
            // The part takes a Beta(1, n) share of its multinomial, which is 1 - exp(-exponential / n).
            let (taken, pool) = (-(-exponential * per_case).exp_m1(), pooled(&shares));
            let shrinkage = (1.0 - taken) * pool / (pool - shares[part]).max(f64::EPSILON);
            for (share, _) in shares.iter_mut().zip(shares_with).filter(|&(_, is_shared)| is_shared) {
                *share *= shrinkage;
            }
            shares[part] = taken * pool;
            let independent = ((shares[0] + shares[1]) * (shares[0] + shares[2])).max(f64::MIN_POSITIVE);
            draws.probability[draw] = shares[0] * within;
            draws.gap[draw] = (shares[0] - independent) * within;
            draws.lift[draw] = shares[0] / independent;
        }
        draws
    }
}
