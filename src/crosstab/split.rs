//! Whether the groups of a third column tell another story than all the cases together, as in Simpson's paradox.

use serde::Serialize;

use super::outcome::Rates;
use super::{Findings, Table};
use crate::stats::{largest, normal_quantile};

/// One comparison, of a cell's group with the others, that does not keep its direction under the split.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reversal {
    pub kind: ReversalKind,
    /// Whether it is beyond chance.
    pub clear: bool,
    /// In the whole table.
    #[serde(skip)]
    pub cell: usize,
    /// Each group of the split that has the comparison, with its label.
    #[serde(skip)]
    pub groups: Vec<(String, Rates)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum ReversalKind {
    /// Within the groups it runs against the whole table.
    Reversed,
    /// It runs one way in some groups and the other way in others.
    Opposed,
}

/// A cell within one group of the split.
struct Stratum<'a> {
    label: &'a str,
    findings: &'a Findings,
    cell: usize,
    /// The effective count less the expected one, and its variance under independence.
    excess: f64,
    variance: f64,
}

impl Stratum<'_> {
    fn z(&self) -> f64 {
        self.excess / self.variance.sqrt()
    }
}

/// It looks at the comparison that the answer leads with, and then at the one that is strongest within the groups.
pub fn reversal(whole: &Findings, groups: &[(&str, &Findings)]) -> Option<Reversal> {
    let effective: Vec<Table> = groups.iter().map(|(_, group)| group.basis.effective()).collect();
    let strata = |cell: usize| {
        let mut strata = Vec::new();
        for (&(label, findings), table) in groups.iter().zip(&effective) {
            strata.extend(table.find(whole.table.labels(cell)).map(|cell| Stratum {
                label,
                findings,
                cell,
                excess: table.counts[cell] - table.expected(cell),
                variance: table.expected(cell) * table.variance_factor(cell),
            }));
        }
        strata
    };
    // The strongest comparison within the groups is sought among the clearest cell of each.
    let leaders: Vec<usize> =
        groups.iter().filter_map(|(_, group)| whole.table.find(group.table.labels(group.leading_cell()))).collect();
    let strengths: Vec<f64> =
        leaders.iter().map(|&cell| strata(cell).iter().map(|stratum| stratum.z().powi(2)).sum()).collect();
    let strongest = leaders.get(largest(&strengths)).copied();
    [whole.leading_cell()].into_iter().chain(strongest).find_map(|cell| judge(whole, cell, &strata(cell)))
}

fn judge(whole: &Findings, cell: usize, strata: &[Stratum]) -> Option<Reversal> {
    if strata.len() < 2 {
        return None;
    }
    let (rates, is_pair) = (whole.rates(cell), whole.cells.len() == 4);
    let way = if rates.within < rates.elsewhere { -1.0 } else { 1.0 };
    // Two-sided marks, for one test and with Bonferroni's allowance for the number of groups.
    let [mark, strict_mark] = [1, strata.len()].map(|tests| -normal_quantile(whole.level.tail() / 2.0 / tests as f64));
    let any_beyond = |way: f64, mark: f64| {
        strata.iter().any(|stratum| stratum.findings.verdict.associated && way * stratum.z() > mark)
    };
    // Cochran, Mantel and Haenszel's statistic for the groups together.
    let pooled = strata.iter().map(|stratum| stratum.excess).sum::<f64>()
        / strata.iter().map(|stratum| stratum.variance).sum::<f64>().sqrt();
    // Among the many cells of a larger table with no association, one will reverse by chance.
    let has_direction = rates.within != rates.elsewhere && (is_pair || whole.verdict.associated);
    let is_pooled_against = way * pooled < -mark;
    let are_all_against = strata.iter().all(|stratum| way * stratum.excess < 0.0);
    let are_some_along = strata.iter().any(|stratum| way * stratum.excess > 0.0);

    let (kind, clear) = if any_beyond(way, mark) && any_beyond(-way, mark) {
        (ReversalKind::Opposed, any_beyond(way, strict_mark) && any_beyond(-way, strict_mark))
    } else if has_direction && (are_all_against || is_pooled_against) {
        (ReversalKind::Reversed, is_pooled_against)
    } else if whole.verdict.associated && are_some_along && any_beyond(-way, mark) {
        (ReversalKind::Opposed, any_beyond(-way, strict_mark))
    } else {
        return None;
    };
    let groups = strata.iter().map(|stratum| (stratum.label.into(), stratum.findings.rates(stratum.cell))).collect();
    Some(Reversal { kind, clear, cell, groups })
}
