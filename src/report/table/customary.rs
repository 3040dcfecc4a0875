//! What colleagues will ask for: percentages, expected counts, classical tests and the Bayes factor.

use super::Writer;
use crate::data::CountTable;
use crate::report::document::{Block, Column, Table, Tone};
use crate::report::format::{NONE, amount, fixed, from_ln, p_value, percent, simulated_p};
use crate::report::{Entry, Language, entries, glossary, tr};

/// With every level and the totals.
pub(super) fn counts(table: &CountTable, l: Language) -> Table {
    let [rows, columns] =
        [&table.rows, &table.columns].map(|axis| [axis.labels.clone(), vec![l.pick("Total", "合計").into()]].concat());
    let (row_sums, column_sums) = (table.row_sums(), table.column_sums());
    Table::matrix(
        l.pick("Counts", "度数"),
        table.rows.name.as_deref().unwrap_or_default(),
        &rows,
        &columns,
        &|i, j| {
            amount(match (row_sums.get(i), column_sums.get(j)) {
                (Some(_), Some(_)) => table.counts[i * column_sums.len() + j],
                (Some(&sum), None) | (None, Some(&sum)) => sum,
                (None, None) => row_sums.iter().sum(),
            })
        },
    )
}

impl Writer<'_> {
    pub(super) fn classical(self) -> Vec<Block> {
        let (table, l) = (&self.crosstab.findings.table, self.l);
        let matrix = |title: &str, cell: &dyn Fn(usize) -> Entry| {
            Table::matrix(
                title,
                table.rows.name.as_deref().unwrap_or_default(),
                &table.rows.labels,
                &table.columns.labels,
                &|i, j| cell(i * table.width() + j),
            )
        };
        let residual_note = l.pick(
            "Each cell's distance from expected in standard deviations. Beyond ±2 is unusual for one cell, but common somewhere among many.",
            "各セルの期待度数との差を標準偏差の単位で示します。±2を超えることは1つのセルでは珍しくても、セルが多ければよく起こります。",
        );
        let residuals = table.adjusted_residuals();
        let tables = [
            counts(&self.study.tabulated.counts, l),
            matrix(l.pick("Row percentages", "行の構成比"), &|cell| {
                percent(table.counts[cell] / table.row_totals[table.place(cell).0], 1)
            }),
            matrix(l.pick("Column percentages", "列の構成比"), &|cell| {
                percent(table.counts[cell] / table.column_totals[table.place(cell).1], 1)
            }),
            Table {
                note: Some(glossary::EXPECTED.help(l).into()),
                ..matrix(l.pick("Expected counts", "期待度数"), &|cell| fixed(table.expected(cell), 1))
            },
            Table {
                note: Some(residual_note.into()),
                ..matrix(l.pick("Adjusted residuals", "調整済み残差"), &|cell| fixed(residuals[cell], 2))
            },
        ];
        [self.tests().into()].into_iter().chain(self.disagreement()).chain(tables.map(Block::from)).collect()
    }

    fn tests(self) -> Table {
        let (classical, findings, l) = (&self.crosstab.classical, &self.crosstab.findings, self.l);
        let columns = vec![
            Column::text(""),
            Column::number(l.pick("Value", "値")),
            glossary::DF.column(l),
            glossary::P_VALUE.column(l),
            Column::text(l.pick("Meaning", "意味")),
        ];
        let mut table = Table::new(l.pick("Tests of association", "関連の検定"), columns);
        let mut add = |term: glossary::Term, value: Entry, df: &Entry, p: Entry| {
            table.push(entries![term.name(l), value, df.clone(), p, term.help(l)]);
        };
        let (df, none) = (amount(classical.df as f64), &Entry::sign(NONE));
        if let Some(test) = classical.rao_scott {
            add(
                glossary::RAO_SCOTT,
                fixed(test.f, 2),
                &(fixed(test.df[0], 2) + " / " + fixed(test.df[1], 1)),
                p_value(classical.log_p),
            );
        }
        add(glossary::CHI_SQUARE, fixed(classical.chi_square, 2), &df, p_value(classical.log_p));
        add(glossary::G_SQUARE, fixed(classical.g_square, 2), &df, p_value(classical.g_square_log_p));
        if let Some(ln_p) = classical.fisher_log_p {
            add(glossary::FISHER, none.clone(), none, p_value(ln_p));
        }
        // With a prior in force the check is of the counts and the prior together, so it is no classical test.
        if !self.view.has_prior() {
            add(glossary::SIMULATION, none.clone(), none, simulated_p(&findings.verdict));
        }
        if let Some(ln) = self.crosstab.ln_bayes_factor {
            add(glossary::BAYES_FACTOR, from_ln(ln), none, none.clone());
        }
        let thin = (0..findings.cells.len()).filter(|&cell| findings.table.expected(cell) < 5.0).count();
        table.note = (5 * thin > findings.cells.len() && !self.view.has_prior()).then(|| {
            tr!(
                l,
                "{thin} cells expect fewer than 5 cases, so trust the simulation check over the chi-square p-values.",
                "期待度数が5未満のセルが{thin}個あるため、カイ二乗のp値よりシミュレーションの結果を信頼してください。"
            )
        });
        table
    }

    /// Why these tests may seem to contradict the headline: a prior, or a Bayes factor of 3 to 1 against it.
    fn disagreement(self) -> Option<Block> {
        if self.view.has_prior() {
            let text = self.l.pick(
                "This section uses the observed counts alone. The answer also rests on the prior, so it can differ.",
                "この節は観測した度数だけを使っています。結論は事前分布にももとづくため、一致しないことがあります。",
            );
            return Some(Block::note(Tone::Info, text));
        }
        let (ln, l) = (self.crosstab.ln_bayes_factor?, self.l);
        let text = match self.crosstab.findings.verdict.associated {
            true if ln < -1.1 => l.pick(
                "The Bayes factor leans the other way. Its flat prior spreads over every possible pattern, most of them extreme, so it counts against a mild association in a table of many cells. Go by the simulation check and the intervals.",
                "ベイズファクターは逆の結論に傾いています。一様な事前分布は極端なものも含むあらゆるパターンに広がるため、セルの多い表の穏やかな関連には不利に働きます。シミュレーションの結果と区間を優先してください。",
            ),
            false if ln > 1.1 => l.pick(
                "The Bayes factor favours an association, but unrelated tables with the same totals often look like this one. With small or uneven counts it depends heavily on its prior, so treat the association as unproven.",
                "ベイズファクターは「関連あり」を支持していますが、同じ周辺度数の無関連な表でもこの程度の偏りはよく生じます。度数が少ない表や偏った表では事前分布の影響が大きいため、関連は未確認と考えてください。",
            ),
            _ => return None,
        };
        Some(Block::note(Tone::Info, text))
    }
}
