//! Count items: each class's mean count, as a chart and as a table.

use super::Writer;
use super::estimates::precise_cells;
use crate::mixture::{Estimates, Family};
use crate::report::document::{Block, Column, Table};
use crate::report::figure::Axis;
use crate::report::format::{decimals, fixed};
use crate::report::{entries, tr};
use crate::stats::Estimate;

impl Writer<'_> {
    /// Each count item's title, and its mean in each class.
    fn mean_counts(self, estimates: &Estimates) -> Vec<(String, Vec<Estimate>)> {
        let items = self.study.classes.items.numeric.iter().zip(&estimates.means);
        let counts = items.filter(|(item, _)| item.family == Family::Count);
        counts.map(|(item, means)| (self.records.title(&item.name).into(), means.clone())).collect()
    }

    pub(super) fn count_dots(self, estimates: &Estimates) -> Option<Block> {
        let (rows, l) = (self.mean_counts(estimates), self.l);
        let digits = rows.iter().map(|(_, means)| digits_of(means)).max()?;
        Some(self.class_dots(
            l.pick("Mean counts by class", "クラス別の平均回数"),
            l.pick(
                "Within a class, each count follows a Poisson distribution with this mean.",
                "クラスの中では、各回数がこの平均のポアソン分布に従うとしています。",
            ),
            Axis::titled(l.pick("Mean count", "平均回数")).including(&[0.0]),
            rows,
            Vec::new(),
            &|x| fixed(x, digits),
        ))
    }

    pub(super) fn count_table(self, estimates: &Estimates) -> Table {
        let (rows, l) = (self.mean_counts(estimates), self.l);
        let mut columns = vec![Column::text(l.pick("Item", "項目")), Column::text(l.pick("Class", "クラス"))];
        columns.extend(self.estimate_columns(l.pick("Mean count", "平均回数")));
        let mut table = Table::new(l.pick("Poisson means", "ポアソン分布の平均"), columns);
        for (title, means) in &rows {
            for (name, &mean) in self.names.iter().zip(means) {
                table.push([entries![title, name], precise_cells(mean, digits_of(means))].concat());
            }
        }
        table.note = rows.iter().flat_map(|(_, means)| means).any(|mean| mean.value == 0.0).then(|| {
            tr!(
                l,
                "A mean of 0 has no standard error. Its interval is the exact one for a class of that size.",
                "平均が0の推定値に標準誤差はありません。区間は、そのクラスの大きさに対する正確な区間です。"
            )
        });
        table
    }
}

/// The decimals that give the largest mean three significant digits.
fn digits_of(means: &[Estimate]) -> usize {
    decimals(means.iter().map(|mean| mean.value).fold(0.0, f64::max), 3)
}
