//! The sentences, charts and tables that any table's findings get, a comparison of classes included.

use crate::crosstab::{Findings, Rates};
use crate::data::reply;
use crate::report::document::{Block, Column, Point, Table};
use crate::report::figure::{Axis, Chart, Dot, Dots, Grid, Ink, Key, Mosaic, Tile};
use crate::report::format::{
    self, amount, chance, decimals, fixed, interval, percent, percent_precision, points, precision, with_interval,
};
use crate::report::{Entry, Language, entries, glossary, tr};
use crate::stats::{descending, extent};
use crate::study::Edit;

/// The most cells that a table lists, and that a chart of intervals shows.
const MOST_LISTED: usize = 2500;
const MOST_RANKED: usize = 20;

#[derive(Clone, Copy)]
pub struct FindingsView<'a> {
    findings: &'a Findings,
    rows: &'a [String],
    /// Whether the counts were observed. Those of classes were sampled, so shares of the row are shown instead.
    is_observed: bool,
    l: Language,
}

impl<'a> FindingsView<'a> {
    pub fn of_table(findings: &'a Findings, l: Language) -> Self {
        FindingsView { findings, rows: &findings.table.rows.labels, is_observed: true, l }
    }

    pub fn of_classes(findings: &'a Findings, names: &'a [String], l: Language) -> Self {
        FindingsView { findings, rows: names, is_observed: false, l }
    }

    /// A cell's row and column. Labels that say nothing alone, such as 3 or Yes, come with the name of their side.
    fn named_labels(self, cell: usize) -> [(Option<&'a str>, String); 2] {
        let (table, (i, j)) = (&self.findings.table, self.findings.table.place(cell));
        let named = |name: &'a Option<String>, side: &str, label: &String| {
            let is_plain =
                label.parse::<f64>().is_ok() || self.rows.contains(label) && table.columns.labels.contains(label);
            match name {
                Some(name) if is_plain || reply(label).is_some() => (Some(name.as_str()), label.clone()),
                None if is_plain => (None, format!("{side} {label}")),
                _ => (None, label.clone()),
            }
        };
        [
            named(&table.rows.name, self.l.pick("row", "行"), &self.rows[i]),
            named(&table.columns.name, self.l.pick("column", "列"), &table.columns.labels[j]),
        ]
    }

    pub fn labels(self, cell: usize) -> (String, String) {
        let whole =
            |(name, label): (Option<&str>, String)| name.map_or(label.clone(), |name| format!("{name}: {label}"));
        self.named_labels(cell).map(whole).into()
    }

    pub fn name(self, cell: usize) -> String {
        let (row, column) = self.labels(cell);
        format!("{row} × {column}")
    }

    /// The decimals that a cell's probability and gap need, in per cent.
    pub fn decimals(self, cell: usize) -> usize {
        let gap = self.findings.cells[cell].gap;
        percent_precision(gap.lower, gap.upper)
    }

    /// Whether a prior's pseudo-counts are among the counts that the findings rest on.
    pub fn has_prior(self) -> bool {
        self.findings.basis.total > self.findings.table.total
    }

    /// A cell's expected count, with the digits that tell it from the count.
    pub fn expected(self, cell: usize) -> Entry {
        let (count, expected) = (self.findings.basis.counts[cell], self.findings.basis.expected(cell));
        let digits = if expected < 100.0 { 1 } else { 0 };
        fixed(expected, decimals((count - expected).abs(), 1).min(4).max(digits))
    }

    /// Up to `most` cells, in the table's order; of more than that, those furthest from expected. The note says so.
    pub fn listed(self, most: usize) -> (Vec<usize>, Option<String>) {
        let (cells, all) = (self.findings.ranked(), amount(self.findings.cells.len() as f64));
        let note = (cells.len() > most).then(|| {
            tr!(
                self.l,
                "Of the {all} cells, the {most} furthest from expected. The command gives them all.",
                "全{all}セルのうち、期待度数から最も離れた{most}セルです。すべてのセルはコマンドで得られます。"
            )
        });
        let mut is_listed = vec![false; cells.len()];
        cells.iter().take(most).for_each(|&cell| is_listed[cell] = true);
        ((0..cells.len()).filter(|&cell| is_listed[cell]).collect(), note)
    }

    pub fn standing_out(self) -> usize {
        self.findings.cells.iter().filter(|cell| cell.stands_out).count()
    }

    pub fn points(self) -> Vec<Point> {
        let point = |cell: usize| Point { up: self.arrow(cell) == Some(true), text: self.sentence(cell) };
        self.findings.clearest().into_iter().map(point).collect()
    }

    /// A cell's labels, quoted: first that of the side within which its share is taken.
    pub(super) fn group_and_outcome(self, cell: usize) -> [String; 2] {
        let (row, column) = self.labels(cell);
        self.findings.by_role(row, column).map(|label| self.l.quote(&label))
    }

    /// What a cell's group is compared with: the other one of two, or all the others.
    pub(super) fn other_groups(self, cell: usize) -> String {
        let (table, (i, j)) = (&self.findings.table, self.findings.table.place(cell));
        let [(groups, twin), _] = self
            .findings
            .by_role((table.height(), (i ^ 1) * table.width() + j), (table.width(), i * table.width() + (j ^ 1)));
        if groups == 2 { self.group_and_outcome(twin)[0].clone() } else { tr!(self.l, "the others", "それ以外") }
    }

    fn sentence(self, cell: usize) -> String {
        let (l, [row, column], Rates { within, overall, .. }) =
            (self.l, self.named_labels(cell), self.findings.rates(cell));
        let sides = self.findings.by_role(row, column);
        let digits = decimals(100.0 * (within - overall).abs(), 1).max(usize::from(within.max(overall) < 0.1));
        let (within, overall) = (percent(within, digits), percent(overall, digits));
        let quoted = |label: String| if label.parse::<f64>().is_ok() { label } else { l.quote(&label) };
        let [group, outcome] = sides.map(|(name, label)| (name.map(|name| l.quote(name)), quoted(label)));
        let group = match group {
            (Some(name), label) => tr!(l, "Where {name} is {label}", "{name}が{label}の場合"),
            (None, label) => tr!(l, "In {label}", "{label}では"),
        };
        let outcome = match outcome {
            (Some(name), label) => tr!(l, "{name} is {label} in {within} of cases", "{name}が{label}の割合は{within}"),
            (None, label) => tr!(l, "{label} makes up {within}", "{label}が{within}"),
        };
        tr!(l, "{group}, {outcome}, against {overall} overall.", "{group}、{outcome}です（全体では{overall}）。")
    }

    fn arrow(self, cell: usize) -> Option<bool> {
        let cell = &self.findings.cells[cell];
        cell.stands_out.then_some(cell.gap.mean > 0.0)
    }

    pub fn lift(self, cell: usize) -> Entry {
        let lift = self.findings.cells[cell].lift;
        lift.map_or(self.l.pick("too few cases", "ケース数が不足").into(), |lift| {
            let digits = precision(lift.lower, lift.upper).max(2);
            fixed(lift.median, digits) + "× " + interval(lift.lower, lift.upper, |x| fixed(x, digits))
        })
    }

    fn keys(self, neither: Ink) -> Vec<Key> {
        let key = |ink, english, japanese| (ink, self.l.pick(english, japanese).into());
        vec![
            key(Ink::Shade(0.8), "▲ more than expected", "▲ 期待度数より多い"),
            key(Ink::Shade(-0.8), "▼ fewer than expected", "▼ 期待度数より少ない"),
            key(neither, "could be chance", "偶然の範囲内"),
        ]
    }

    fn grid(self, is_clickable: bool) -> Grid {
        let (table, l) = (&self.findings.basis, self.l);
        let scores = &self.findings.verdict.scores;
        let furthest = extent(scores.iter().map(|score| score.abs())).1.max(6.0);
        let tile = |cell: usize| {
            let (count, arrow) = (table.counts[cell], self.arrow(cell));
            let depth = 0.2 + 0.75 * scores[cell].abs() / furthest;
            let (cases, expected, lift) =
                (fixed(count, usize::from(count.fract() != 0.0)), self.expected(cell), self.lift(cell));
            Tile {
                shade: arrow.map_or(0.0, |up| if up { depth } else { -depth }),
                hint: tr!(
                    l,
                    "{}\n{cases} cases, {expected} expected\nLift {lift}",
                    "{}\n{cases}件（期待度数 {expected}）\nリフト {lift}",
                    self.name(cell)
                ),
                text: if self.is_observed { cases } else { percent(count / table.row_totals[table.place(cell).0], 0) },
                arrow,
                change: is_clickable.then(|| Edit::merged([Edit::cell(table.labels(cell))]).to_string()),
            }
        };
        Grid {
            sides: [&table.rows, &table.columns]
                .map(|axis| axis.name.clone().filter(|_| self.is_observed).unwrap_or_default()),
            rows: self.rows.to_vec(),
            headings: Vec::new(),
            columns: table.columns.labels.clone(),
            tiles: (0..table.counts.len()).map(tile).collect(),
            keys: self.keys(Ink::Shade(0.0)),
        }
    }

    pub fn shaded(self, title: String, is_clickable: bool) -> Block {
        let caption = match self.is_observed {
            true if self.has_prior() => self.l.pick(
                "Counts plus the prior's pseudo-counts. “Expected” is what a cell would hold if rows and columns were unrelated. Only cells beyond chance are shaded.",
                "数値は度数に事前分布の擬似度数を加えたものです。「期待度数」は行と列が無関係だった場合の度数で、偶然の範囲を超えたセルだけに色をつけています。",
            ),
            true if self.findings.table.counts.iter().any(|count| count.fract() != 0.0) => self.l.pick(
                "Weighted counts. “Expected” is what a cell would hold if rows and columns were unrelated. Only cells beyond chance are shaded.",
                "数値はウェイト付きの度数です。「期待度数」は行と列が無関係だった場合の度数で、偶然の範囲を超えたセルだけに色をつけています。",
            ),
            true => self.l.pick(
                "Counts. “Expected” is what a cell would hold if rows and columns were unrelated. Only cells beyond chance are shaded.",
                "数値は度数です。「期待度数」は行と列が無関係だった場合の度数で、偶然の範囲を超えたセルだけに色をつけています。",
            ),
            false => self.l.pick(
                "The share of each class, allowing for uncertain membership. Only cells beyond chance are shaded.",
                "所属の不確かさを考慮した、各クラスの中での割合です。偶然の範囲を超えたセルだけに色をつけています。",
            ),
        };
        Block::figure(title, caption, Chart::Grid(self.grid(is_clickable)))
    }

    pub fn mosaic(self) -> Block {
        let caption = self.l.pick(
            "Each tile's area is its share of all cases, in the order of the table's columns.",
            "タイルの面積は全体に占める割合で、並び順は表の列と同じです。",
        );
        Block::figure(
            self.l.pick("Mosaic", "モザイク図"),
            caption,
            Chart::Mosaic(Mosaic { grid: self.grid(true), sizes: self.findings.basis.counts.clone() }),
        )
    }

    pub fn ranking(self) -> Block {
        let (l, level) = (self.l, format::level(self.findings.level));
        let all = &self.findings.cells;
        let sizes: Vec<f64> = all.iter().map(|cell| cell.gap.mean.abs() + f64::from(cell.stands_out)).collect();
        let listed: Vec<usize> = descending(&sizes).into_iter().take(MOST_RANKED).collect();
        let gaps: Vec<f64> = listed.iter().map(|&cell| all[cell].gap.mean).collect();
        let cells: Vec<usize> = descending(&gaps).into_iter().map(|place| listed[place]).collect();
        let row = |&cell: &usize| {
            let gap = self.findings.cells[cell].gap;
            let ink = self.arrow(cell).map_or(Ink::Muted, |up| Ink::Shade(if up { 0.8 } else { -0.8 }));
            let text = with_interval(gap.mean, (gap.lower, gap.upper), |x| points(x, self.decimals(cell)));
            (
                self.name(cell),
                vec![Dot {
                    ink,
                    value: 100.0 * gap.mean,
                    interval: Some((100.0 * gap.lower, 100.0 * gap.upper)),
                    text,
                }],
            )
        };
        let title = match self.findings.cells.len() > MOST_RANKED {
            true => tr!(
                l,
                "The {MOST_RANKED} largest gaps, taking those that stand out first",
                "乖離の大きい{MOST_RANKED}セル（目立つセルを優先）"
            ),
            false => tr!(l, "Each cell against expected", "各セルの期待度数との差"),
        };
        let caption = tr!(
            l,
            "{} Lines are {level} credible intervals. A grey cell could be chance even where its line misses 0, since among many cells some always do.",
            "{}線は{level}信用区間です。セルが多いと偶然でも0を含まない区間が出るため、灰色のセルは0を含まなくても偶然の可能性があります。",
            glossary::GAP.help(l)
        );
        let axis = Axis::titled(glossary::GAP.name(l)).marking(0.0);
        Block::figure(
            title,
            caption,
            Chart::Dots(Dots::new(axis, cells.iter().map(row).collect(), self.keys(Ink::Muted))),
        )
    }

    /// The two columns that say which cell a row is about.
    pub fn cell_columns(self) -> Vec<Column> {
        let (table, l) = (&self.findings.table, self.l);
        let rows = if self.is_observed { l.pick("Row", "行") } else { l.pick("Class", "クラス") };
        vec![
            Column::text(table.rows.name.as_deref().unwrap_or(rows)),
            Column::text(table.columns.name.as_deref().unwrap_or(l.pick("Column", "列"))),
        ]
    }

    pub fn cell_labels(self, cell: usize) -> Vec<Entry> {
        let (i, j) = self.findings.table.place(cell);
        entries![&self.rows[i], &self.findings.table.columns.labels[j]]
    }

    pub fn cell_table(self) -> Table {
        use glossary::*;
        let (l, (cells, note), range) = (self.l, self.listed(MOST_LISTED), credible(self.findings.level, self.l));
        let [count, expected, probability, gap, lift, positive, stands_out] =
            [COUNT, EXPECTED, PROBABILITY, GAP, LIFT, POSITIVE, STANDS_OUT].map(|term| term.column(l));
        let columns = [
            self.cell_columns(),
            vec![count],
            Vec::from_iter(self.has_prior().then(|| WITH_PRIOR.column(l))),
            vec![expected, probability, range.clone(), gap, range, lift, positive, stands_out],
        ]
        .concat();
        let mut table = Table { note, ..Table::new(l.pick("Every cell", "全セル"), columns) };
        for index in cells {
            let (cell, digits) = (self.findings.cells[index], self.decimals(index));
            let counts = [&self.findings.table].into_iter().chain(self.has_prior().then_some(&self.findings.basis));
            let counts = counts.map(|table| amount(table.counts[index])).collect();
            let verdict = match self.arrow(index) {
                Some(up) => {
                    if up {
                        l.pick("▲ more", "▲ 多い")
                    } else {
                        l.pick("▼ fewer", "▼ 少ない")
                    }
                }
                None if cell.excludes_zero => l.pick("interval only", "区間のみ"),
                None => "",
            };
            let values = vec![
                self.expected(index),
                percent(cell.probability.mean, digits),
                interval(cell.probability.lower, cell.probability.upper, |x| percent(x, digits)),
                points(cell.gap.mean, digits),
                interval(cell.gap.lower, cell.gap.upper, |x| points(x, digits)),
                self.lift(index),
                chance(cell.positive),
                verdict.into(),
            ];
            table.push([self.cell_labels(index), counts, values].concat()).marked = cell.stands_out;
        }
        table
    }
}
