//! The classes against a column that was not used to find them.

use super::estimates::cells;
use super::{Writer, toggled};
use crate::data::{Kind, Variable};
use crate::mixture::{ClassMeans, Comparison};
use crate::report::document::{Block, Change, Column, Control, ControlStyle, Table, Tone};
use crate::report::figure::{Axis, Chart, Dot, Dots, Ink};
use crate::report::format::{self, amount, decimals, fixed, optional, p_value};
use crate::report::table::{FindingsView, scan_table};
use crate::report::{entries, glossary, tr};
use crate::stats::descending;
use crate::study::{Compared, Edit};

impl<'a> Writer<'a> {
    /// The usable columns that are not items.
    pub(super) fn other_columns(self) -> Vec<&'a Variable> {
        let items: std::collections::BTreeSet<&str> = self.study.classes.items.names().into_iter().collect();
        let is_other = |variable: &&Variable| {
            variable.kind != Kind::Ignored && variable.summary.varies && !items.contains(variable.name.as_str())
        };
        self.records.variables().iter().filter(is_other).collect()
    }

    pub(super) fn no_other_columns(self) -> Vec<Block> {
        vec![Block::paragraph(self.l.pick(
            "Every usable column is an item. Take one such as age or region out of the items to relate the classes to it.",
            "使える列はすべて項目になっています。年齢や地域などの列を項目から外すと、クラスとの関係を調べられます。",
        ))]
    }

    pub(super) fn compare(self) -> Vec<Block> {
        let (l, others) = (self.l, self.other_columns());
        let chosen: &Vec<String> = &self.study.requests.compared_columns().into_iter().cloned().collect();
        // A chosen column that has since become an item, or is gone, stays listed so that it can be unticked.
        let lost = chosen.iter().filter(|&name| others.iter().all(|other| other.name != *name));
        if others.is_empty() && chosen.is_empty() {
            return self.no_other_columns();
        }
        let option = |name: &String| {
            Change::new(self.records.title(name), [Edit::Compare(toggled(chosen, name))], chosen.contains(name))
        };
        let label = l.pick("Compare classes by", "クラスを比べる列");
        let options = others.iter().map(|variable| &variable.name).chain(lost).map(option).collect();
        let mut blocks = vec![Block::controls(vec![Control::new(label, ControlStyle::Checks, options)])];
        for compared in self.study.comparisons(self.fitted) {
            match compared {
                Ok(Compared::Table(comparison)) => blocks.extend(self.table_comparison(comparison)),
                Ok(Compared::Means(means)) => blocks.extend(self.mean_comparison(means)),
                Err(error) => blocks.push(Block::obstacle(error, l)),
            }
        }
        let title = tr!(l, "Columns by how much they differ between classes", "クラス間の違いが大きい列");
        let overview = self.study.overview(self.fitted, self.records);
        let opened = |column: &str| {
            [column]
                .into_iter()
                .chain(chosen.iter().map(String::as_str).filter(|&other| other != column))
                .map(String::from)
                .collect::<Vec<_>>()
        };
        let open = |column: &str| (self.records.title(column).into(), vec![Edit::Compare(opened(column))]);
        let table = || scan_table(title, overview, self.study.classes.is_weighted, &open, l).into();
        blocks.extend((!overview.is_empty()).then(table));
        blocks
    }

    fn verdict(self, column: &str, differs: bool) -> Block {
        let (l, column) = (self.l, self.l.quote(self.records.title(column)));
        let text = match differs {
            true => tr!(l, "The classes differ by {column}.", "{column}はクラスによって異なります。"),
            false => tr!(
                l,
                "There is no clear evidence that the classes differ by {column}.",
                "{column}に、クラスによるはっきりした違いは見られません。"
            ),
        };
        Block::Headline { text }
    }

    fn details(self, blocks: Vec<Block>) -> Block {
        Block::Fold { title: self.l.pick("Intervals and checks", "区間と詳細").into(), blocks }
    }

    fn table_comparison(self, comparison: &Comparison) -> Vec<Block> {
        let (findings, l) = (&comparison.findings, self.l);
        let (view, column) = (
            FindingsView::of_classes(findings, self.names, l),
            findings.table.columns.name.as_deref().unwrap_or_default(),
        );
        let mut blocks = vec![self.verdict(column, findings.verdict.associated)];
        blocks.extend((view.standing_out() > 0).then(|| Block::Points { points: view.points() }));
        blocks.push(view.shaded(tr!(l, "{} by class", "クラス別の{}", self.records.title(column)), false));
        let mut details = vec![view.ranking(), view.cell_table().into()];
        let (checks, sweeps) = (comparison.convergence, amount(comparison.sweeps as f64));
        let (rhat, [bulk, tail]) = (
            optional(checks.rhat, |x| fixed(x, 3)),
            [checks.ess_bulk, checks.ess_tail].map(|ess| optional(ess, |x| fixed(x, 0))),
        );
        let text = tr!(
            l,
            "Over {sweeps} sweeps in four chains, the worst cell has R-hat {rhat}, bulk ESS {bulk} and tail ESS {tail}.",
            "4本のチェーンで計{sweeps}回サンプリングし、最も悪いセルでR-hat {rhat}、バルクESS {bulk}、テールESS {tail}でした。"
        );
        if comparison.has_converged() {
            details.push(Block::note(Tone::Good, text));
        } else {
            let advice = l.pick(
                " The intervals are rough: merge rare levels, or use fewer classes.",
                "区間は粗い近似です。少ない水準をまとめるか、クラス数を減らしてください。",
            );
            blocks.push(Block::note(Tone::Warning, text + advice));
        }
        blocks.push(self.details(details));
        blocks.extend(comparison.notices.iter().map(|notice| Block::notice(notice, l)));
        blocks
    }

    fn mean_comparison(self, means: &ClassMeans) -> Vec<Block> {
        let (l, title, level) = (self.l, self.records.title(&means.column), self.study.confidence);
        let digits = mean_decimals(means);
        let columns = [
            vec![Column::text(l.pick("Class", "クラス"))],
            self.estimate_columns(l.pick("Mean", "平均")),
            vec![glossary::SD.column(l)],
        ]
        .concat();
        let (heading, mut rows) = (tr!(l, "Mean {title} by class", "クラス別の{title}の平均"), Vec::new());
        let mut table = Table::new(&heading, columns);
        for (class, (name, &mean)) in self.names.iter().zip(&means.means).enumerate() {
            let cells = cells(mean, digits);
            rows.push((
                name.clone(),
                vec![Dot {
                    ink: Ink::Series(class),
                    value: mean.value,
                    interval: mean.interval,
                    text: cells[0].clone() + " " + cells[2].clone(),
                }],
            ));
            table.push([entries![name], cells, vec![optional(means.sds[class], |sd| fixed(sd, digits))]].concat());
        }
        table.note = means.log_p.map(|ln_p| {
            tr!(
                l,
                "Wald test that all the means are equal: p {}.",
                "平均がすべて等しいかのワルド検定: p {}",
                p_value(ln_p)
            )
        });
        let mut differences = Table::new(
            l.pick("Differences between classes", "クラス間の差"),
            [vec![Column::text("")], self.estimate_columns(l.pick("Difference", "差"))].concat(),
        );
        for difference in &means.differences {
            let (label, estimate) = (
                format!("{} − {}", self.names[difference.classes.0], self.names[difference.classes.1]),
                difference.estimate,
            );
            differences.push([entries![label], cells(estimate, digits)].concat()).marked =
                estimate.interval.is_some_and(|(lower, upper)| lower * upper > 0.0);
        }
        let caption = tr!(
            l,
            "Corrected for cases assigned to the wrong class (BCH). Lines are {} confidence intervals.",
            "クラスの割り当て誤差を補正しています（BCH法）。線は{}信頼区間です。",
            format::level(level)
        );
        let chart = Chart::Dots(Dots::new(Axis::titled(title), rows, Vec::new()));
        let verdict = self.verdict(&means.column, means.differ(level));
        let order = descending(&means.means.iter().map(|mean| mean.value).collect::<Vec<_>>());
        let [high, low] = [order[0], order[order.len() - 1]]
            .map(|class| (l.quote(&self.names[class]), fixed(means.means[class].value, digits)));
        let range = Block::paragraph(tr!(
            l,
            "The mean is highest in {} ({}) and lowest in {} ({}).",
            "平均が最も高いのは{}（{}）、最も低いのは{}（{}）です。",
            high.0,
            high.1,
            low.0,
            low.1
        ));
        [verdict, range, Block::figure(heading, caption, chart), self.details(vec![table.into(), differences.into()])]
            .into_iter()
            .chain(means.notices.iter().map(|notice| Block::notice(notice, l)))
            .collect()
    }
}

/// Those that the smallest standard error calls for.
pub(super) fn mean_decimals(means: &ClassMeans) -> usize {
    decimals(means.means.iter().filter_map(|mean| mean.se).fold(1e9, f64::min), 2)
}
