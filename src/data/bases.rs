//! Turns percentages into counts, where the table gives the number of cases that each set of them is of.

use super::number::is_whole;
use super::{CountTable, ReadNotice, words};

/// Does so if a first or last column is such a base, and the rest of each row adds up to 100 or to 1; or likewise a row.
/// `are_marked` says that they have signs or decimals; whole numbers could add up to 100 by chance.
pub(super) fn to_counts(table: &mut CountTable, are_marked: bool) -> Option<ReadNotice> {
    let (height, width) = (table.rows.labels.len(), table.columns.labels.len());
    let sides = [(&table.columns.labels, height, [1, width]), (&table.rows.labels, width, [width, 1])];
    for (labels, sets, [step, set_step]) in sides.into_iter().filter(|(labels, ..)| labels.len() > 2) {
        let is_base = |&line: &usize| words::is_base(&labels[line]) || words::is_plain_total(&labels[line]);
        let Some(base) = [0, labels.len() - 1].into_iter().find(is_base) else { continue };
        let is_part = |&line: &usize| line != base && !words::may_be_total(&labels[line]);
        let cell = |set: usize, line: usize| set * set_step + line * step;
        let size = |set: usize| table.counts[cell(set, base)];
        let sum = |set: usize| (0..labels.len()).filter(is_part).map(|line| table.counts[cell(set, line)]).sum::<f64>();
        let decimals = (0..4)
            .find(|&digits| table.counts.iter().all(|share| is_whole((share * 10f64.powi(digits + 3)).round() / 1e3)));
        let rounding = decimals.map_or(1e-4, |digits| 0.5 / 10f64.powi(digits));
        let filled = || (0..sets).filter(|&set| size(set) > 0.0);
        let adds_up = |whole: &f64| {
            let is_whole = |set| (sum(set) - whole).abs() <= (rounding * labels.len() as f64).min(0.04 * whole);
            let is_other = |set| (size(set) / whole - 1.0).abs() > 0.04;
            filled().next().is_some()
                && filled().all(is_whole)
                && if are_marked { filled().any(is_other) } else { filled().all(is_other) }
        };
        let Some(whole) = [100.0, 1.0].into_iter().find(adds_up) else { continue };

        // Each count is certain if the rounding of its percentage is worth less than half a case.
        let mut counts = table.counts.clone();
        let mut is_exact = are_marked && filled().all(|set| rounding * size(set) / whole <= 0.5);
        for set in 0..sets {
            for at in (0..labels.len()).filter(|&line| line != base).map(|line| cell(set, line)) {
                counts[at] = (counts[at] * size(set) / whole).round();
            }
            let found: f64 = (0..labels.len()).filter(is_part).map(|line| counts[cell(set, line)]).sum();
            is_exact &= found == size(set);
            counts[cell(set, base)] = found;
        }
        table.counts = counts;
        return Some(ReadNotice::CountsFromShares { base: labels[base].clone(), are_marked, sure: is_exact });
    }
    None
}
