//! The frequentist statistics that colleagues ask for. None has a continuity correction.

use serde::Serialize;

use super::Table;
use super::independence::g_squared;
use super::table::level_of;
use crate::stats::{extent, ln_chi_square_tail};

/// Fisher's sum has a term for each possible table; beyond this n it is the chi-square test anyway.
const MOST_FISHER_CASES: f64 = 1e6;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Classical {
    pub chi_square: f64,
    pub df: usize,
    pub log_p: f64,
    pub g_square: f64,
    pub g_square_log_p: f64,
    pub cramers_v: f64,
    /// Two-sided, for a 2x2 of whole counts.
    pub fisher_log_p: Option<f64>,
}

impl Classical {
    pub fn of(table: &Table) -> Self {
        let (chi_square, g_square, df) = (table.chi_square(), g_squared(table), table.degrees_of_freedom());
        Classical {
            chi_square,
            df,
            log_p: ln_chi_square_tail(chi_square, df as f64),
            g_square,
            g_square_log_p: ln_chi_square_tail(g_square, df as f64),
            cramers_v: (chi_square / table.total / table.largest_phi_squared()).sqrt(),
            fisher_log_p: (df == 1 && table.has_whole_counts() && table.total <= MOST_FISHER_CASES)
                .then(|| fisher(table)),
        }
    }
}

impl Table {
    fn chi_square(&self) -> f64 {
        (0..self.counts.len()).map(|cell| (self.counts[cell] - self.expected(cell)).powi(2) / self.expected(cell)).sum()
    }

    pub(super) fn largest_phi_squared(&self) -> f64 {
        (self.height().min(self.width()) - 1) as f64
    }

    /// Cramér's V less what noise alone would give: sqrt(max(0, X² - df) / (n (min(R, C) - 1))).
    pub fn strength(&self) -> f64 {
        let excess = (self.chi_square() - self.degrees_of_freedom() as f64).max(0.0);
        (excess / self.total / self.largest_phi_squared()).sqrt()
    }

    /// Cohen's w, less what noise alone would give. A rare outcome keeps w small however much it changes, so a 2x2
    /// also goes by its odds ratio: r is about ln OR / 3.63.
    pub fn effect_size(&self) -> f64 {
        let w = self.strength() * self.largest_phi_squared().sqrt();
        let [a, b, c, d] = self.counts[..] else { return w };
        w.max((((a + 0.5) * (d + 0.5) / ((b + 0.5) * (c + 0.5))).ln().abs() / 3.63).min(0.49))
    }

    /// Whether, over the cells that both have, the two tables depart from independence in opposite ways.
    pub fn is_contrary_to(&self, other: &Table) -> bool {
        let excess = |table: &Table, cell: usize| table.counts[cell] - table.expected(cell);
        let product = |cell: usize| {
            let (row, column) = self.labels(cell);
            let same = level_of(&other.rows, row).ok()? * other.width() + level_of(&other.columns, column).ok()?;
            Some((excess(self, cell) / self.expected(cell).sqrt(), excess(other, same) / other.expected(same).sqrt()))
        };
        let sum = |term: fn((f64, f64)) -> f64| (0..self.counts.len()).filter_map(product).map(term).sum::<f64>();
        // The correlation of their Pearson residuals is under -1/2.
        sum(|(a, b)| a * b) < -0.5 * (sum(|(a, _)| a * a) * sum(|(_, b)| b * b)).sqrt()
    }

    pub fn adjusted_residual(&self, cell: usize) -> f64 {
        (self.counts[cell] - self.expected(cell)) / (self.expected(cell) * self.variance_factor(cell)).sqrt()
    }
}

/// ln of the total probability of the tables that are no likelier than the observed one.
fn fisher(table: &Table) -> f64 {
    let (row, column, total) = (table.row_totals[0], table.column_totals[0], table.total);
    let lowest = (row + column - total).max(0.0);
    let mut ln_weights = vec![0.0];
    for x in (lowest as u32 + 1..=row.min(column) as u32).map(f64::from) {
        let ratio = (row - x + 1.0) * (column - x + 1.0) / (x * (total - row - column + x));
        ln_weights.push(ln_weights[ln_weights.len() - 1] + ratio.ln());
    }
    let observed = ln_weights[(table.counts[0] - lowest) as usize];
    let ln_sum =
        |top: f64| top + ln_weights.iter().filter(|&&w| w <= top + 1e-7).map(|w| (w - top).exp()).sum::<f64>().ln();
    (ln_sum(observed) - ln_sum(extent(ln_weights.iter().copied()).1)).min(0.0)
}
