//! The bootstrap's tests.

use super::Writer;
use crate::mixture::{Bootstrapped, Tally};
use crate::report::document::{Block, Change, Column, Table, Tone};
use crate::report::format::{amount, fixed, monte_carlo_p, optional};
use crate::report::{Entry, entries, glossary, tr};
use crate::study::Edit;

pub(super) fn bootstrap_p(tally: &Tally) -> Entry {
    optional((tally.replicates > 0).then(|| tally.p()), |p| monte_carlo_p(p, tally.exceedances == 0))
}

impl Writer<'_> {
    pub(super) fn bootstrap(self) -> Vec<Block> {
        let l = self.l;
        let text = l.pick(
            "The bootstrap simulates data from the model and fits it again, many times. It tests whether the last class is needed, and gives p-values for the fit and for the pairs of items.",
            "ブートストラップは、モデルからデータを生成して当てはめ直すことを繰り返します。最後の1クラスが必要かを検定し、適合度と項目間の残差のp値も求めます。",
        );
        if let Err(error) = self.fitted.check_bootstrap() {
            let unweighted = Change::new(
                l.pick("Refit without the weight", "ウェイトなしで推定し直す"),
                [Edit::Weight(None)],
                false,
            );
            let remedy = Block::buttons(vec![unweighted]);
            let blocks = [Block::paragraph(text), Block::notice(&error, l)];
            return blocks.into_iter().chain(self.study.classes.is_weighted.then_some(remedy)).collect();
        }
        let requested = self.study.requests.bootstrap;
        let option = |replicates: usize| {
            Change::new(
                tr!(l, "Run {replicates} replicates", "{replicates}回実行"),
                [Edit::Bootstrap(Some(replicates))],
                requested == Some(replicates),
            )
        };
        let off = requested.map(|_| Change::new(l.pick("Turn off", "やめる"), [Edit::Bootstrap(None)], false));
        let mut blocks =
            vec![Block::paragraph(text), Block::buttons([99, 499].map(option).into_iter().chain(off).collect())];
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
            table.push(entries![
                name,
                fixed(tally.statistic, 2),
                share(tally),
                bootstrap_p(tally),
                amount((result.requested - tally.replicates) as f64),
            ]);
        }
        table.note = (!result.residuals.is_empty()).then(|| {
            tr!(
                l,
                "The p-values of the pairs are under “Pairs of items”.",
                "項目の組ごとのp値は「項目間に残る関連」にあります。"
            )
        });
        let lacks_smaller = (result.ratio.is_none() && fewer > 0).then(|| {
            tr!(
                l,
                "To test the last class, the models compared must include a sound one with {fewer} classes.",
                "最後の1クラスを検定するには、比較するモデルに{fewer}クラスの適切な解が必要です。"
            )
        });
        let mut blocks: Vec<Block> = self.fit_tests().into_iter().map(|test| test.check(l)).collect();
        blocks.extend(lacks_smaller.map(|text| Block::note(Tone::Info, text)));
        blocks.extend((!table.rows.is_empty()).then(|| table.into()));
        blocks
    }
}
