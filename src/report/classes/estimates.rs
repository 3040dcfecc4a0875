//! Every estimate, with its standard error and interval.

use super::Writer;
use crate::mixture::is_boundary;
use crate::report::document::{Block, Column, Table};
use crate::report::format::{decimals, fixed, interval, optional};
use crate::report::{Entry, entries, glossary, tr};
use crate::stats::Estimate;

/// The value, the standard error and the interval.
pub(super) fn cells(estimate: Estimate, digits: usize) -> Vec<Entry> {
    let format = |value| fixed(value, digits);
    vec![
        format(estimate.value),
        optional(estimate.se, format),
        optional(estimate.interval, |(lower, upper)| interval(lower, upper, format)),
    ]
}

/// The same, with more than `digits` decimals where the standard error would otherwise read as 0.
pub(super) fn precise_cells(estimate: Estimate, digits: usize) -> Vec<Entry> {
    cells(estimate, estimate.se.map_or(digits, |se| digits.max(decimals(se, 1).min(digits + 4))))
}

impl Writer<'_> {
    /// The columns of [`cells`].
    pub(super) fn estimate_columns(self, title: &str) -> Vec<Column> {
        vec![
            Column::number(title),
            glossary::STANDARD_ERROR.column(self.l),
            glossary::confidence(self.study.confidence, self.l),
        ]
    }

    pub(super) fn estimates(self) -> Vec<Block> {
        let (estimates, items, l) = (self.study.estimates(self.fitted), &self.study.classes.items, self.l);
        let [item_column, class_column, answer_column] =
            [l.pick("Item", "項目"), l.pick("Class", "クラス"), l.pick("Answer", "回答")]
                .map(|title| vec![Column::text(title)]);
        let mut shares = Table::new(
            l.pick("Class shares", "クラスの構成比"),
            [class_column.clone(), self.estimate_columns(glossary::SHARE.name(l))].concat(),
        );
        for (name, &share) in self.names.iter().zip(&estimates.shares) {
            shares.push([entries![name], precise_cells(share, 3)].concat());
        }

        let by_class = self.names.iter().flat_map(|name| self.estimate_columns(name)).collect();
        let mut answers = Table::new(
            l.pick("Probability of each answer, by class", "クラス別の回答確率"),
            [item_column.clone(), answer_column, by_class].concat(),
        );
        for (item, by_class) in items.categorical.iter().zip(&estimates.probabilities) {
            for (level, label) in item.labels.iter().enumerate() {
                let values = by_class.iter().flat_map(|levels| {
                    let mut cells = precise_cells(levels[level], 3);
                    if is_boundary(levels[level].value) {
                        cells[1] = l.pick("boundary", "境界").into();
                    }
                    cells
                });
                answers.push(entries![self.records.title(&item.name), label].into_iter().chain(values).collect());
            }
        }
        answers.note = (estimates.boundary_count() > 0).then(|| {
            tr!(
                l,
                "An estimate at 0 or 1 has no standard error. Its interval is the exact one for a class of that size.",
                "0または1の推定値に標準誤差はありません。区間は、そのクラスの大きさに対する正確な区間です。"
            )
        });

        let columns = [
            item_column,
            class_column,
            self.estimate_columns(l.pick("Mean", "平均")),
            self.estimate_columns(l.pick("Variance", "分散")),
        ]
        .concat();
        let mut numbers = Table::new(l.pick("Means and variances", "平均と分散"), columns);
        for (index, item) in self.normal_items().iter().enumerate() {
            let (means, variances) = (&estimates.means[index], &estimates.variances[index]);
            let smallest = variances.iter().map(|variance| variance.value).fold(f64::INFINITY, f64::min);
            for (class, name) in self.names.iter().enumerate() {
                let labels = entries![self.records.title(&item.name), name];
                numbers.push(
                    [
                        labels,
                        precise_cells(means[class], decimals(smallest.sqrt(), 3)),
                        precise_cells(variances[class], decimals(smallest, 4)),
                    ]
                    .concat(),
                );
            }
        }

        let titles = &self.item_titles()[items.categorical.len()..][..self.normal_items().len()];
        let correlations =
            estimates.correlations.iter().zip(self.names).filter(|_| titles.len() > 1).map(|(matrix, name)| {
                Table::matrix(
                    &tr!(l, "Correlations within {name}", "{name}の中での相関"),
                    "",
                    titles,
                    titles,
                    &|i, j| fixed(matrix[i][j], 2),
                )
            });
        let tables = [shares, answers, numbers, self.count_table(estimates)]
            .into_iter()
            .filter(|table| !table.rows.is_empty())
            .chain(correlations);
        estimates.obstacle.iter().map(|error| Block::obstacle(error, l)).chain(tables.map(Block::from)).collect()
    }
}
