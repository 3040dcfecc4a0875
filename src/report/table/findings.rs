//! The sentences, charts and tables that any table's findings get, a comparison of classes included.

use serde_json::{Value, json};

use crate::crosstab::{Findings, Fixed};
use crate::data::reply;
use crate::report::document::{Block, Column, Point, Table};
use crate::report::figure::{Axis, Chart, Dot, Dots, Grid, Ink, Key, Mosaic, Tile};
use crate::report::format::{self, amount, chance, decimals, fixed, interval, number, percent, points};
use crate::report::{Language, glossary, tr};
use crate::stats::{descending, extent};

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

    /// The decimals that percentages of this table need.
    pub fn decimals(self) -> usize {
        decimals(100.0 * extent(self.findings.cells.iter().map(|cell| cell.gap.sd)).1, 1).clamp(1, 4)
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

    /// The clearest cells in each direction. Of two levels one says it all, and a trifle beside the others is left out.
    pub fn points(self) -> Vec<Point> {
        let (table, by_columns) = (&self.findings.table, self.findings.posterior.fixed() == Fixed::Columns);
        let (groups, outcomes) = if by_columns {
            (&table.column_totals, &table.row_totals)
        } else {
            (&table.row_totals, &table.column_totals)
        };
        let outcome = |cell: usize| if by_columns { table.place(cell).0 } else { table.place(cell).1 };
        let mut cells = self.findings.ranked();
        cells.retain(|&cell| match (self.arrow(cell), &outcomes[..]) {
            (None, _) => false,
            (Some(_), [first, second]) => outcome(cell) == usize::from(second <= first),
            (Some(up), _) => up || groups.len() > 2,
        });
        let size = |cell: usize| self.shares(cell).0 - self.shares(cell).1;
        let largest = extent(cells.iter().take(5).map(|&cell| size(cell).abs())).1;
        let pointing = |up: bool| {
            cells.iter().filter(move |&&cell| self.arrow(cell) == Some(up) && size(cell).abs() >= largest / 5.0)
        };
        let chosen = pointing(true).take(3).chain(pointing(false).take(2));
        chosen.map(|&cell| Point { up: self.arrow(cell) == Some(true), text: self.sentence(cell) }).collect()
    }

    /// A cell's share of its row, or of its column where those are fixed; and the same share over the whole table.
    pub(super) fn shares(self, cell: usize) -> (f64, f64) {
        let (table, (i, j)) = (&self.findings.table, self.findings.table.place(cell));
        match self.findings.posterior.fixed() {
            Fixed::Columns => (table.counts[cell] / table.column_totals[j], table.row_totals[i] / table.total),
            _ => (table.counts[cell] / table.row_totals[i], table.column_totals[j] / table.total),
        }
    }

    /// A cell's labels, quoted: first that of the side within which its share is taken.
    pub(super) fn group_and_outcome(self, cell: usize) -> [String; 2] {
        let (row, column) = self.labels(cell);
        let labels = if self.findings.posterior.fixed() == Fixed::Columns { [column, row] } else { [row, column] };
        labels.map(|label| self.l.quote(&label))
    }

    fn sentence(self, cell: usize) -> String {
        let (l, mut sides, (within, overall)) = (self.l, self.named_labels(cell), self.shares(cell));
        if self.findings.posterior.fixed() == Fixed::Columns {
            sides.reverse();
        }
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

    pub fn lift(self, cell: usize) -> String {
        let lift = self.findings.cells[cell].lift;
        lift.map_or(self.l.pick("too few cases", "ケース数が不足").into(), |lift| {
            format!("{}× {}", fixed(lift.median, 2), interval(lift.lower, lift.upper, |x| fixed(x, 2)))
        })
    }

    pub fn choice(self, cell: usize) -> Value {
        let (row, column) = self.findings.table.labels(cell);
        json!({ "cell": { "row": row, "column": column } })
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
        let (table, l) = (&self.findings.table, self.l);
        let scores = &self.findings.verdict.scores;
        let furthest = extent(scores.iter().map(|score| score.abs())).1.max(6.0);
        let tile = |cell: usize| {
            let (count, arrow) = (table.counts[cell], self.arrow(cell));
            let depth = 0.2 + 0.75 * scores[cell].abs() / furthest;
            let (cases, expected, lift) =
                (fixed(count, usize::from(count.fract() != 0.0)), number(table.expected(cell)), self.lift(cell));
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
                change: is_clickable.then(|| self.choice(cell).to_string()),
            }
        };
        Grid {
            sides: [&table.rows, &table.columns]
                .map(|axis| axis.name.clone().filter(|_| self.is_observed).unwrap_or_default()),
            rows: self.rows.to_vec(),
            columns: table.columns.labels.clone(),
            tiles: (0..table.counts.len()).map(tile).collect(),
            keys: self.keys(Ink::Shade(0.0)),
        }
    }

    pub fn shaded(self, title: String, is_clickable: bool) -> Block {
        let caption = match self.is_observed {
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
            Chart::Mosaic(Mosaic { grid: self.grid(true), sizes: self.findings.table.counts.clone() }),
        )
    }

    pub fn ranking(self) -> Block {
        let (l, digits, level) = (self.l, self.decimals(), format::level(self.findings.level));
        let all = &self.findings.cells;
        let sizes: Vec<f64> = all.iter().map(|cell| cell.gap.mean.abs() + f64::from(cell.stands_out)).collect();
        let listed: Vec<usize> = descending(&sizes).into_iter().take(MOST_RANKED).collect();
        let gaps: Vec<f64> = listed.iter().map(|&cell| all[cell].gap.mean).collect();
        let cells: Vec<usize> = descending(&gaps).into_iter().map(|place| listed[place]).collect();
        let row = |&cell: &usize| {
            let gap = self.findings.cells[cell].gap;
            let ink = self.arrow(cell).map_or(Ink::Muted, |up| Ink::Shade(if up { 0.8 } else { -0.8 }));
            let text =
                format!("{} {}", points(gap.mean, digits), interval(gap.lower, gap.upper, |x| points(x, digits)));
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

    pub fn cell_labels(self, cell: usize) -> Vec<String> {
        let (i, j) = self.findings.table.place(cell);
        vec![self.rows[i].clone(), self.findings.table.columns.labels[j].clone()]
    }

    pub fn cell_table(self) -> Table {
        use glossary::*;
        let (l, digits, (cells, note), range) =
            (self.l, self.decimals(), self.listed(MOST_LISTED), credible(self.findings.level, self.l));
        let [count, expected, probability, gap, lift, positive, stands_out] =
            [COUNT, EXPECTED, PROBABILITY, GAP, LIFT, POSITIVE, STANDS_OUT].map(|term| term.column(l));
        let columns = [
            self.cell_columns(),
            vec![count, expected, probability, range.clone(), gap, range, lift, positive, stands_out],
        ]
        .concat();
        let mut table = Table { note, ..Table::new(l.pick("Every cell", "全セル"), columns) };
        for index in cells {
            let (cell, counts) = (self.findings.cells[index], &self.findings.table);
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
                amount(counts.counts[index]),
                fixed(counts.expected(index), 1),
                percent(cell.probability.mean, digits),
                interval(cell.probability.lower, cell.probability.upper, |x| percent(x, digits)),
                points(cell.gap.mean, digits),
                interval(cell.gap.lower, cell.gap.upper, |x| points(x, digits)),
                self.lift(index),
                chance(cell.positive),
                verdict.into(),
            ];
            table.push([self.cell_labels(index), values].concat()).marked = cell.stands_out;
        }
        table
    }
}
