//! What the model leaves unexplained: bivariate residuals, and the bootstrap's tests.

use serde_json::{Value, json};

use super::Writer;
use super::trust::LARGE_RESIDUAL;
use crate::mixture::{Bootstrapped, Residual, Tally};
use crate::report::document::{Block, Change, Column, Control, ControlStyle, Table, Tone};
use crate::report::figure::{Chart, Grid, Ink, Tile};
use crate::report::format::{NONE, fixed};
use crate::report::{glossary, tr};
use crate::stats::descending;

/// With no replicate as large, the p-value is only a bound.
fn bootstrap_p(tally: &Tally) -> String {
    match (tally.replicates, tally.exceedances) {
        (0, _) => NONE.into(),
        (_, 0) => format!("≤{}", fixed(tally.p().max(0.001), 3)),
        _ => fixed(tally.p(), 3),
    }
}

impl Writer<'_> {
    /// The settings that open a categorical pair's cross table.
    fn pair_table(self, Residual { items: (a, b), .. }: &Residual) -> Option<Value> {
        let items = &self.study.classes.items.categorical;
        Some(
            json!({ "analysis": "crosstab", "rows": items.get(*a)?.name, "columns": items.get(*b)?.name, "split": null, "scan": false, "prior": null }),
        )
    }

    pub(super) fn residuals(self) -> Vec<Block> {
        let (l, titles) = (self.l, self.item_titles());
        let residuals = match self.fitted.residuals() {
            Ok(residuals) if residuals.is_empty() => {
                return vec![Block::paragraph(l.pick(
                    "This model describes the correlation of every pair itself.",
                    "このモデルは、すべての項目間の相関をモデルの中で扱っています。",
                ))];
            }
            Ok(residuals) => residuals,
            Err(error) => return vec![Block::obstacle(&error, l)],
        };
        let side = titles.len() - 1;
        let mut tiles = vec![Tile::default(); side * side];
        for residual in &residuals {
            let (a, b) = residual.items;
            tiles[(b - 1) * side + a] = Tile {
                shade: if residual.value > LARGE_RESIDUAL {
                    (0.3 + 0.25 * (residual.value / LARGE_RESIDUAL).ln()).min(1.0)
                } else {
                    0.0
                },
                text: fixed(residual.value, usize::from(residual.value < 100.0)),
                hint: format!("{} × {}\n{}", titles[a], titles[b], fixed(residual.value, 2)),
                change: self.pair_table(residual).map(|settings| settings.to_string()),
                arrow: None,
            };
        }
        let keys = vec![(Ink::Shade(0.6), tr!(l, "over {LARGE_RESIDUAL}", "{LARGE_RESIDUAL}超"))];
        let chart = Chart::Grid(Grid {
            sides: Default::default(),
            rows: titles[1..].to_vec(),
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
                [titles[a].clone(), titles[b].clone(), fixed(value, 2)]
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

    pub(super) fn bootstrap(self) -> Vec<Block> {
        let l = self.l;
        let text = l.pick(
            "The bootstrap simulates data from the model and fits it again, many times. It tests whether the last class is needed, and gives p-values for the fit and for the pairs of items.",
            "ブートストラップは、モデルからデータを生成して当てはめ直すことを繰り返します。最後の1クラスが必要かを検定し、適合度と項目間の残差のp値も求めます。",
        );
        let requested = self.study.view.bootstrap;
        let option = |replicates: usize| {
            Change::new(
                tr!(l, "Run {replicates} replicates", "{replicates}回実行"),
                json!({ "bootstrap": replicates }),
                requested == Some(replicates),
            )
        };
        let off = requested.map(|_| Change::new(l.pick("Turn off", "やめる"), json!({ "bootstrap": null }), false));
        let mut blocks = vec![
            Block::paragraph(text),
            Block::controls(vec![Control::new(
                "",
                ControlStyle::Buttons,
                [99, 499].map(option).into_iter().chain(off).collect(),
            )]),
        ];
        match self.study.bootstrapped(self.fitted) {
            Some(Ok(result)) => blocks.extend(self.bootstrap_results(result)),
            Some(Err(error)) => blocks.push(Block::obstacle(error, l)),
            None => {}
        }
        blocks
    }

    fn bootstrap_results(self, result: &Bootstrapped) -> Vec<Block> {
        let (l, count, fewer) = (self.l, self.names.len(), self.names.len() - 1);
        let titles =
            [l.pick("Statistic", "統計量"), l.pick("As large or larger", "それ以上の回数")].map(Column::number);
        let columns = [
            vec![Column::text("")],
            titles.into(),
            vec![glossary::BOOTSTRAP_P.column(l), Column::number(l.pick("Failed replicates", "失敗した反復"))],
        ]
        .concat();
        let mut table = Table::new(l.pick("Bootstrap tests", "ブートストラップ検定"), columns);
        let share =
            |tally: &Tally| tr!(l, "{0} of {1} replicates", "{1}回中{0}回", tally.exceedances, tally.replicates);
        let ratio = result
            .ratio
            .iter()
            .map(|tally| (tr!(l, "{count} against {fewer} classes", "{count}クラス 対 {fewer}クラス"), tally));
        for (name, tally) in ratio.chain(["G²", "X²"].map(String::from).into_iter().zip(&result.goodness)) {
            table.push(vec![
                name,
                fixed(tally.statistic, 2),
                share(tally),
                bootstrap_p(tally),
                (result.requested - tally.replicates).to_string(),
            ]);
        }
        table.note = (!result.residuals.is_empty()).then(|| {
            tr!(
                l,
                "The p-values of the pairs are under “Pairs of items”.",
                "項目の組ごとのp値は「項目間に残る関連」にあります。"
            )
        });
        let verdict = match &result.ratio {
            Some(tally) if tally.replicates == 0 => Some(tr!(
                l,
                "No replicate had a sound fit, so there is no test.",
                "適切な解が得られた反復がなく、検定できません。"
            )),
            Some(tally) if tally.p() <= 0.05 => Some(tr!(
                l,
                "{count} classes fit clearly better than {fewer}: chance gave as large a gain in {}.",
                "{count}クラスは{fewer}クラスより明らかによく当てはまります。偶然で同程度の改善が出たのは{}でした。",
                share(tally)
            )),
            Some(tally) => Some(tr!(
                l,
                "There is no clear evidence for {count} classes over {fewer}: chance gave as large a gain in {}.",
                "{count}クラスが{fewer}クラスよりよいとは言えません。偶然で同程度の改善が出たのは{}でした。",
                share(tally)
            )),
            None => (fewer > 0).then(|| {
                tr!(
                    l,
                    "To test the last class, the models compared must include a sound one with {fewer} classes.",
                    "最後の1クラスを検定するには、比較するモデルに{fewer}クラスの適切な解が必要です。"
                )
            }),
        };
        verdict
            .map(|text| Block::note(Tone::Info, text))
            .into_iter()
            .chain((!table.rows.is_empty()).then(|| table.into()))
            .collect()
    }
}
