//! A cross table's methods paragraph, for a paper.

use super::Writer;
use crate::crosstab::{Fixed, Margins, TableNotice};
use crate::report::document::Block;
use crate::report::format::{self, amount};
use crate::report::messages::{cases, kish_method};
use crate::report::{preparation, software, tr};

impl Writer<'_> {
    pub(super) fn methods(self) -> Vec<Block> {
        let (findings, prior, l) = (&self.crosstab.findings, &self.crosstab.prior, self.l);
        let (height, width, n) = (findings.table.height(), findings.table.width(), amount(self.crosstab.cases));
        let model = match self.study.settings.fixed {
            Fixed::Total => l.pick(
                "one multinomial over all cells, with the total fixed",
                "総度数を固定した、全セルにわたる1つの多項分布",
            ),
            Fixed::Rows => {
                l.pick("one multinomial for each row, with the row totals fixed", "行和を固定した、行ごとの多項分布")
            }
            Fixed::Columns => l.pick(
                "one multinomial for each column, with the column totals fixed",
                "列和を固定した、列ごとの多項分布",
            ),
            Fixed::Both => l.pick(
                "one multinomial over all cells (the Bayes factor holds both margins fixed)",
                "全セルにわたる1つの多項分布（ベイズファクターは行和と列和を固定）",
            ),
            Fixed::None => l.pick("independent Poisson counts", "独立なポアソン分布"),
        };
        let prior = match prior.per_cell {
            Some(count) => tr!(l, "{count} for each cell", "各セル{count}"),
            None if prior.is_default() => {
                tr!(l, "min(1, expected count / 10) for each cell", "各セル min(1, 期待度数 / 10)")
            }
            None => tr!(l, "a given table of pseudo-counts", "指定した擬似度数の表"),
        };
        let margins = match self.study.settings.margins {
            Margins::Joint => l.pick("from the same draw", "同じサンプルの"),
            Margins::Separate => l.pick("from separate posteriors", "別に推定した"),
        };
        let (draws, level, tables) = (
            amount(findings.posterior.draws() as f64),
            format::level(findings.level),
            amount(findings.verdict.simulations as f64),
        );
        let tail = amount(100.0 * findings.level.tail());
        let main = tr!(
            l,
            "The {height} × {width} table (n = {n}) was modelled as {model}, with a Dirichlet prior of {prior}. We took {draws} independent draws from the posterior and report central {level} credible intervals. A cell's gap is its probability minus the product of its row's and column's probabilities {margins}. A cell stands out if its gap's interval excludes zero and its standardised deviance is in the top {tail}% of the largest deviances of {tables} simulated independent tables with the same margins. In a row or column that holds most of the cases, that deviance is the root of G² for the cell against the rest. An association is reported if G² or any cell is in that tail.",
            "{height}行 × {width}列の分割表（n = {n}）を、{model}でモデル化し、ディリクレ事前分布（{prior}）を用いた。事後分布から{draws}個の独立なサンプルを生成し、{level}信用区間を示した。セルの乖離は、セルの確率から{margins}行と列の周辺確率の積を引いた値である。乖離の区間が0を含まず、かつ標準化逸脱度が、同じ周辺度数をもつ独立な表{tables}個における最大逸脱度の上位{tail}%に入るセルを「目立つセル」とした。ケースの過半数を占める行や列では、そのセルとそれ以外を比べたG²の平方根を標準化逸脱度とした。G²またはいずれかのセルがこの基準を満たす場合に関連ありと判断した。"
        );
        let sentences = [main].into_iter().chain(self.further_methods()).chain([software(self.settings, l)]);
        vec![Block::paragraph(sentences.collect::<Vec<_>>().join(l.pick(" ", "")))]
    }

    fn further_methods(self) -> Vec<String> {
        let (settings, l) = (&self.study.settings, self.l);
        let noted = self.study.notices().filter_map(|notice| match notice {
            TableNotice::KishWeights { cases, effective } => Some(kish_method(cases, effective, l)),
            TableNotice::BlanksLeftOut { cases: blank } => Some(tr!(
                l,
                "We left out {} with a blank in either column.",
                "いずれかの列が欠損している{}は除いた。",
                cases(blank, l)
            )),
            _ => None,
        });
        let effects = (self.study.tabulated.effects != Default::default()).then(|| {
            tr!(
                l,
                "The intervals, the simulation check and the Bayes factor allow for each row's and column's own design effect, and the chi-square tests have Rao and Scott's second-order correction.",
                "区間・シミュレーション・ベイズファクターでは行・列ごとのデザイン効果も考慮し、カイ二乗検定にはRao–Scottの2次修正を用いた。"
            )
        });
        let split = settings.split.as_deref().map(|name| {
            tr!(
                l,
                "The analysis was repeated within each level of {}, with no adjustment for their number.",
                "同じ分析を{}の水準ごとに繰り返した（多重比較の補正は行っていない）。",
                l.quote(name)
            )
        });
        let scan = settings.scan.then(|| {
            tr!(
                l,
                "Associations with {} other columns were tested by simulated G², with Holm's adjustment.",
                "他の{}列との関連は、シミュレーションによるG²で検定し、ホルム法で補正した。",
                self.study.scanned.len()
            )
        });
        let prior = self.crosstab.prior.is_in_force().then(|| {
            tr!(
                l,
                "The prior's {} pseudo-cases were added to the counts for the simulation check and the reported rates.",
                "シミュレーションと報告した割合では、事前分布の擬似度数（計{}件）を度数に加えた。",
                amount(self.crosstab.prior.given().sum())
            )
        });
        preparation::sentences(self.preparation, l)
            .into_iter()
            .chain(noted)
            .chain(effects)
            .chain(prior)
            .chain(split)
            .chain(scan)
            .collect()
    }
}
