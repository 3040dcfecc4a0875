//! The frequentist statistics that colleagues ask for. None has a continuity correction.

use serde::Serialize;

use super::independence::g_squared;
use super::{RaoScott, Table};
use crate::data::Weighting;
use crate::stats::{extent, ln_chi_square_tail};

/// Fisher's sum has a term for each possible table; beyond this n it is the chi-square test anyway.
const MOST_FISHER_CASES: f64 = 1e6;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Classical {
    /// With survey weights this and G² are divided by the mean design effect, and their p-values are Rao and Scott's.
    pub chi_square: f64,
    pub df: usize,
    pub log_p: f64,
    pub g_square: f64,
    pub g_square_log_p: f64,
    pub cramers_v: f64,
    /// Two-sided, for a 2x2 of whole counts.
    pub fisher_log_p: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rao_scott: Option<RaoScott>,
}

impl Classical {
    pub(super) fn of(table: &Table, weighting: Option<&Weighting>) -> Self {
        let (chi_square, g_square, df) = (table.chi_square(), g_squared(table), table.degrees_of_freedom());
        let rao_scott =
            (weighting.is_some() || table.has_design_effects()).then(|| RaoScott::new(table, weighting, chi_square));
        let mean_effect = rao_scott.map_or(1.0, |test| test.trace / df as f64);
        let ln_p =
            |statistic| rao_scott.map_or_else(|| ln_chi_square_tail(statistic, df as f64), |test| test.ln_p(statistic));
        let has_fisher = df == 1 && rao_scott.is_none() && table.has_whole_counts() && table.total <= MOST_FISHER_CASES;
        Classical {
            chi_square: chi_square / mean_effect,
            df,
            log_p: ln_p(chi_square),
            g_square: g_square / mean_effect,
            g_square_log_p: ln_p(g_square),
            cramers_v: (chi_square / table.total / table.largest_phi_squared()).sqrt(),
            fisher_log_p: has_fisher.then(|| fisher(table)),
            rao_scott,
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
    /// With survey weights noise gives more or less than df, by the design effects.
    pub fn strength(&self) -> f64 {
        let noise: f64 = (0..self.counts.len()).map(|cell| self.effect(cell) * self.variance_factor(cell)).sum();
        let excess = (self.chi_square() - noise).max(0.0);
        (excess / self.total / self.largest_phi_squared()).sqrt()
    }

    /// Cohen's w, less what noise alone would give. A rare outcome keeps w small however much it changes, so a 2x2
    /// also goes by its odds ratio: r is about ln OR / 3.63.
    pub fn effect_size(&self) -> f64 {
        let w = self.strength() * self.largest_phi_squared().sqrt();
        let [a, b, c, d] = self.counts[..] else { return w };
        w.max((((a + 0.5) * (d + 0.5) / ((b + 0.5) * (c + 0.5))).ln().abs() / 3.63).min(0.49))
    }

    /// With survey weights, those of the effective counts.
    pub fn adjusted_residuals(&self) -> Vec<f64> {
        let table = self.effective();
        let residual = |cell: usize| {
            (table.counts[cell] - table.expected(cell)) / (table.expected(cell) * table.variance_factor(cell)).sqrt()
        };
        (0..table.counts.len()).map(residual).collect()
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
