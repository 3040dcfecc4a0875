//! The direction of a table whose sides both have an order.

use super::{Findings, Table};

/// Whether high goes with high, if the direction is clear and describes the table. A 2x2 has its two rates instead.
pub(super) fn trend(findings: &Findings) -> Option<bool> {
    let table = &findings.basis;
    if !(table.rows.ordered && table.columns.ordered) || table.counts.len() <= 4 {
        return None;
    }
    let effective = table.effective();
    let correlation = rank_correlation(&effective);
    // Under independence r sqrt(n - 1) is about standard normal (Mantel 1963).
    let is_clear = correlation.abs() * (effective.total - 1.0).max(0.0).sqrt() > findings.level.z();
    // On thousands of cases a U-shape shows a trace of a trend, which would not describe it.
    let describes_table = correlation.abs() > table.strength() / 2.0;
    let measures_agree = || {
        let tau = findings.measures().tau_b.map(|tau| tau.posterior);
        tau.is_some_and(|tau| tau.excludes(0.0) && tau.median * correlation > 0.0)
    };
    // Tau-b's posterior takes another pass over every draw, which a large table leaves until its measures are opened.
    (is_clear && describes_table && (table.is_large() || measures_agree())).then_some(correlation > 0.0)
}

/// Spearman's correlation, with each level at the middle of its cases' ranks.
fn rank_correlation(table: &Table) -> f64 {
    let standard_ranks = |ascending: Vec<usize>, totals: &[f64]| {
        let (mut ranks, mut below) = (vec![0.0; totals.len()], 0.0);
        for level in ascending {
            ranks[level] = (below + totals[level] / 2.0) / table.total - 0.5;
            below += totals[level];
        }
        let variance = ranks.iter().zip(totals).map(|(rank, total)| rank * rank * total).sum::<f64>() / table.total;
        ranks.into_iter().map(|rank| rank / variance.sqrt()).collect::<Vec<_>>()
    };
    let rows = standard_ranks(table.rows.ascending(), &table.row_totals);
    let columns = standard_ranks(table.columns.ascending(), &table.column_totals);
    let product = |(cell, count): (usize, &f64)| count * rows[table.place(cell).0] * columns[table.place(cell).1];
    table.counts.iter().enumerate().map(product).sum::<f64>() / table.total
}
