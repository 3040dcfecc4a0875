//! What the model leaves unexplained between pairs of items.

use super::Writer;
use super::bootstrap::bootstrap_p;
use super::trust::LARGE_RESIDUAL;
use crate::mixture::Residual;
use crate::report::document::{Block, Change, Column, Table};
use crate::report::figure::{Chart, Grid, Ink, Tile};
use crate::report::format::fixed;
use crate::report::{entries, glossary, tr};
use crate::stats::descending;
use crate::study::{Analysis, Edit};

impl Writer<'_> {
    /// The settings that open a categorical pair's cross table.
    fn pair_table(self, Residual { items: (a, b), .. }: &Residual) -> Option<Vec<Edit>> {
        let items = &self.study.classes.items.categorical;
        let sides = [Edit::Rows(items.get(*a)?.name.clone()), Edit::Columns(items.get(*b)?.name.clone())];
        let plain = [Edit::Analysis(Analysis::Crosstab), Edit::Split(None), Edit::Scan(false), Edit::Prior(None)];
        Some(sides.into_iter().chain(plain).collect())
    }

    pub(super) fn residuals(self) -> Vec<Block> {
        let (l, titles) = (self.l, self.item_titles());
        let residuals = match self.study.residuals(self.fitted) {
            Ok([]) => {
                return vec![Block::paragraph(l.pick(
                    "This model describes the correlation of every pair itself.",
                    "このモデルは、すべての項目間の相関をモデルの中で扱っています。",
                ))];
            }
            Ok(residuals) => residuals,
            Err(error) => return vec![Block::obstacle(error, l)],
        };
        let side = titles.len() - 1;
        let mut tiles = vec![Tile::default(); side * side];
        for residual in residuals {
            let (a, b) = residual.items;
            tiles[(b - 1) * side + a] = Tile {
                shade: if residual.value > LARGE_RESIDUAL {
                    (0.3 + 0.25 * (residual.value / LARGE_RESIDUAL).ln()).min(1.0)
                } else {
                    0.0
                },
                text: fixed(residual.value, usize::from(residual.value < 100.0)),
                hint: format!("{} × {}\n{}", titles[a], titles[b], fixed(residual.value, 2)),
                change: self.pair_table(residual).map(|edits| Edit::merged(edits).to_string()),
                arrow: None,
            };
        }
        let keys = vec![(Ink::Shade(0.6), tr!(l, "over {LARGE_RESIDUAL}", "{LARGE_RESIDUAL}超"))];
        let chart = Chart::Grid(Grid {
            sides: Default::default(),
            rows: titles[1..].to_vec(),
            headings: Vec::new(),
            columns: titles[..side].to_vec(),
            tiles,
            keys,
        });

        let tallies = self
            .study
            .bootstrapped(self.fitted)
            .and_then(|result| result.as_ref().ok())
            .map(|result| &result.residuals);
        let mut columns = vec![
            Column::text(l.pick("Item", "項目")),
            Column::text(l.pick("Item", "項目")),
            glossary::RESIDUAL.column(l),
        ];
        columns.extend(tallies.map(|_| glossary::BOOTSTRAP_P.column(l)));
        let mut table = Table::new(l.pick("Pairs, most related first", "関連が強く残っている順"), columns);
        for index in descending(&residuals.iter().map(|residual| residual.value).collect::<Vec<_>>()) {
            let Residual { items: (a, b), value } = residuals[index];
            let row = table.push(
                entries![&titles[a], &titles[b], fixed(value, 2)]
                    .into_iter()
                    .chain(tallies.map(|tallies| bootstrap_p(&tallies[index])))
                    .collect(),
            );
            (row.marked, row.change) = (
                value > LARGE_RESIDUAL,
                self.pair_table(&residuals[index])
                    .map(|settings| Change::new(l.pick("Cross table", "分割表"), settings, false)),
            );
        }
        vec![Block::figure(glossary::RESIDUAL.name(l), glossary::RESIDUAL.help(l), chart), table.into()]
    }
}
