//! The posterior in full: margins, predicted counts and the summary table with its convergence checks.

use super::Writer;
use crate::crosstab::Described;
use crate::report::document::{Block, Column, Table, Tone};
use crate::report::figure::{Axis, Chart, Ink, Layer, Plot, Shape};
use crate::report::format::{self, amount, fixed, interval, number, optional, percent, percent_precision};
use crate::report::{Entry, entries, glossary, tr};
use crate::stats::{Summary, extent};

impl Writer<'_> {
    /// As many cells as can be drawn again and summarised in about a second.
    fn affordable_cells(self, values: usize) -> (Vec<usize>, Option<String>) {
        self.view.listed((values / self.crosstab.sampling.draws()).max(4))
    }

    /// Each row and then each column, with its side's name.
    fn margin_labels(self) -> Vec<Vec<Entry>> {
        let table = &self.crosstab.findings.table;
        let sides = self.view.cell_columns().into_iter().zip([&table.rows, &table.columns]);
        sides.flat_map(|(side, axis)| axis.labels.iter().map(move |label| entries![&side.title, label])).collect()
    }

    pub(super) fn sensitivity(self) -> Block {
        let (findings, l) = (&self.crosstab.findings, self.l);
        let text = match self.crosstab.prior.sensitive_cells(&findings.table, findings.level) {
            0 => tr!(
                l,
                "The intervals hardly depend on the prior: halving or doubling it changes little.",
                "区間は事前分布にほとんど左右されません（半分や2倍にしてもほぼ同じです）。"
            ),
            cells => tr!(
                l,
                "In {cells} of the {} cells the data are thin enough for the prior to matter: halving or doubling it moves their intervals by over a quarter. Merge rare levels if those cells matter to you.",
                "{}セルのうち{cells}セルはデータが少なく、事前分布の影響を受けます（半分や2倍にすると区間が4分の1以上動きます）。それらのセルが重要なら、少ない水準をまとめてください。",
                findings.cells.len()
            ),
        };
        Block::note(Tone::Info, text)
    }

    pub(super) fn margins(self) -> Table {
        let (findings, l) = (&self.crosstab.findings, self.l);
        let columns = vec![
            Column::text(""),
            Column::text(l.pick("Level", "水準")),
            glossary::COUNT.column(l),
            Column::number(l.pick("Share", "割合")),
            glossary::credible(findings.level, l),
        ];
        let mut table = Table::new(l.pick("Margins", "周辺確率"), columns);
        let totals = findings.table.row_totals.iter().chain(&findings.table.column_totals);
        for ((labels, &total), share) in self
            .margin_labels()
            .into_iter()
            .zip(totals)
            .zip([findings.row_margins(), findings.column_margins()].concat())
        {
            let (digits, range) = if share.sd < 1e-12 {
                (1, l.pick("fixed", "固定").into())
            } else {
                let digits = percent_precision(share.lower, share.upper);
                (digits, interval(share.lower, share.upper, |x| percent(x, digits)))
            };
            table.push([labels, vec![amount(total), percent(share.mean, digits), range]].concat());
        }
        table
    }

    pub(super) fn predicted(self) -> Vec<Block> {
        let (findings, l, (cells, note)) = (&self.crosstab.findings, self.l, self.affordable_cells(2_000_000));
        let predicted: Vec<Summary> =
            cells.iter().map(|&cell| Summary::of(&self.crosstab.predicted(cell), findings.level)).collect();
        let points: Vec<(f64, f64)> =
            cells.iter().zip(&predicted).map(|(&cell, count)| (findings.table.counts[cell], count.mean)).collect();
        let whiskers = cells
            .iter()
            .zip(&predicted)
            .map(|(&cell, count)| (count.lower, count.upper, self.view.name(cell)))
            .collect();
        let (low, high) = extent(points.iter().map(|point| point.0));
        let plot = Plot {
            x: Axis::titled(l.pick("Observed count", "観測度数")),
            y: Axis::titled(glossary::PREDICTED.name(l)),
            layers: vec![
                Layer::new(None, Ink::Muted, Shape::Guide, vec![(low, low), (high, high)]),
                Layer::new(None, Ink::Series(0), Shape::Whiskers(whiskers), points),
            ],
        };
        let caption = tr!(
            l,
            "{} Lines are {} intervals.",
            "{}線は{}区間です。",
            glossary::PREDICTED.help(l),
            format::level(findings.level)
        );

        let (total, rows, range) = (
            l.pick("Total fixed", "総度数固定"),
            l.pick("Rows fixed", "行和固定"),
            glossary::credible(findings.level, l),
        );
        let titles = [total, rows, l.pick("Difference", "差")]
            .into_iter()
            .flat_map(|title| [Column::number(title), glossary::SD.column(l), range.clone()]);
        let probabilities =
            [tr!(l, "Probability, of all", "確率（全体）"), tr!(l, "Probability, of its row", "確率（行内）")]
                .map(Column::number);
        let columns = self
            .view
            .cell_columns()
            .into_iter()
            .chain([glossary::COUNT.column(l)])
            .chain(titles)
            .chain(probabilities)
            .collect();
        let mut table = Table {
            note,
            ..Table::new(
                l.pick(
                    "Predicted counts with the total fixed and with the rows fixed",
                    "総度数固定と行和固定の予測度数",
                ),
                columns,
            )
        };
        for (&cell, both) in cells.iter().zip(self.crosstab.side_by_side(&cells)) {
            let described = |count: Summary| {
                [fixed(count.mean, 1), fixed(count.sd, 1), interval(count.lower, count.upper, |x| fixed(x, 0))]
            };
            let counts = [both.total_fixed, both.rows_fixed, both.difference].map(described).concat();
            let shares = [both.total_probability, both.row_probability]
                .map(|share| percent(share.mean, percent_precision(share.lower, share.upper)))
                .into();
            table.push(
                [self.view.cell_labels(cell), vec![amount(findings.table.counts[cell])], counts, shares].concat(),
            );
        }
        vec![
            Block::figure(
                l.pick("Predicted against observed counts", "予測度数と観測度数"),
                caption,
                Chart::Plot(plot),
            ),
            table.into(),
        ]
    }

    pub(super) fn summary(self) -> Vec<Block> {
        use glossary::*;
        let (findings, l, (cells, note)) = (&self.crosstab.findings, self.l, self.affordable_cells(800_000));
        let quantile = |probability: f64| Column::number(format!("q{}", amount(100.0 * probability)));
        let columns: Vec<Column> = [MEAN, MEDIAN, SD, MAD]
            .map(|term| term.column(l))
            .into_iter()
            .chain([quantile(findings.level.tail()), quantile(1.0 - findings.level.tail())])
            .chain([RHAT, ESS_BULK, ESS_TAIL].map(|term| term.column(l)))
            .collect();
        let values = |Described { summary: s, convergence: c }| {
            let checks = [
                optional(c.rhat, |x| fixed(x, 3)),
                optional(c.ess_bulk, |x| fixed(x, 0)),
                optional(c.ess_tail, |x| fixed(x, 0)),
            ];
            let digits = format::decimals(s.sd.max(1e-3 * s.mean.abs()), 2).min(8);
            [s.mean, s.median, s.sd, s.mad, s.lower, s.upper]
                .map(|x| if s.sd > 0.0 { fixed(x, digits) } else { number(x) })
                .into_iter()
                .chain(checks)
                .collect::<Vec<_>>()
        };
        let mut tables = [PROBABILITY.name(l), l.pick("Gap", "乖離"), PREDICTED.name(l)].map(|title| Table {
            note: note.clone(),
            ..Table::new(title, [self.view.cell_columns(), columns.clone()].concat())
        });
        for &cell in &cells {
            let [probability, gap] = findings.describe_cell(cell);
            for (table, described) in
                tables.iter_mut().zip([probability, gap, findings.describe(&self.crosstab.predicted(cell))])
            {
                table.push([self.view.cell_labels(cell), values(described)].concat());
            }
        }
        let mut margins = Table::new(
            l.pick("Margins", "周辺確率"),
            [vec![Column::text(""), Column::text(l.pick("Level", "水準"))], columns].concat(),
        );
        let drawn = findings.posterior.margins(&findings.table);
        for (labels, draws) in self.margin_labels().into_iter().zip(drawn.rows.iter().chain(drawn.columns.iter())) {
            let (low, high) = extent(draws.iter().copied());
            // A fixed margin varies only by rounding.
            if high - low > 1e-12 {
                margins.push([labels, values(findings.describe(draws))].concat());
            }
        }
        let text = l.pick(
            "The draws come straight from the posterior, in four independent chains, so R-hat and ESS only confirm it.",
            "サンプルは4本の独立なチェーンとして事後分布から直接生成しています。R-hatとESSはその確認です。",
        );
        [Block::paragraph(text)].into_iter().chain(tables.map(Block::from)).chain([margins.into()]).collect()
    }
}
