//! A class analysis's methods paragraph, for a paper.

use super::{Writer, model_name};
use crate::mixture::{ClassNotice, Family};
use crate::report::format::{self, amount, decimals, fixed, percent};
use crate::report::messages::{cases, kish_method};
use crate::report::{preparation, software, tr};
use crate::study::Compared;

impl Writer<'_> {
    pub(super) fn methods(self) -> String {
        let (classes, settings, solution, l) =
            (&self.study.classes, &self.study.settings, self.fitted.solution, self.l);
        let (model, cases) = (self.models_and_items(), amount(classes.cases));
        let estimator = match settings.weak_prior {
            true => {
                l.pick("posterior modes under a prior of one pseudo-case", "擬似ケース1件の事前分布による事後最頻値")
            }
            false => l.pick("maximum likelihood", "最尤法"),
        };
        let mut tried: Vec<usize> = classes.choices().map(|choice| choice.classes).collect();
        tried.dedup();
        let (items, tried) =
            (self.titles(classes.items.names()), tried.iter().map(usize::to_string).collect::<Vec<_>>().join(", "));
        let code = self
            .fitted
            .fit
            .choice
            .covariance
            .map_or(String::new(), |covariance| format!(" [{}]", <&str>::from(covariance)));
        let (name, starts, found) = (
            model_name(self.fitted.fit.choice, self.normal_items().len(), l) + &code,
            amount(self.fitted.fit.starts as f64),
            solution.times_found,
        );
        let why = if classes.recommended() == Some(self.fitted.index) {
            l.pick(", which had the lowest BIC among sound fits", "適切な解の中でBICが最小であった")
        } else {
            ""
        };
        let (likelihood, bic, entropy) = (
            fixed(solution.log_likelihood, 3),
            fixed(solution.criteria.bic, 1),
            solution
                .entropy
                .map_or(String::new(), |entropy| tr!(l, ", entropy {}", "、エントロピー {}", fixed(entropy, 2))),
        );
        let (parameters, level) = (self.fitted.fit.parameters, format::level(self.study.confidence));
        let errors = if classes.is_weighted {
            l.pick("the sandwich estimator", "サンドイッチ推定量")
        } else {
            l.pick("the observed information", "観測情報行列")
        };
        let mut sentences = vec![
            tr!(
                l,
                "We fitted {model} ({items}; n = {cases}) by {estimator}, using accelerated EM and keeping cases with missing answers.",
                "{model}を当てはめた（{items}、n = {cases}）。推定は加速EMアルゴリズムを用いた{estimator}により、欠損のあるケースも分析に含めた。"
            ),
            tr!(
                l,
                "Of the models with {tried} classes we report the one with {name}{why} (log-likelihood {likelihood}, {parameters} parameters, BIC {bic}{entropy}).",
                "クラス数{tried}のモデルを比較し、{why}{name}のモデルを採用した（対数尤度 {likelihood}、パラメータ数 {parameters}、BIC {bic}{entropy}）。"
            ),
        ];
        sentences.extend(self.ordinal_methods());
        if let moves @ 1.. = self.fitted.fit.moves {
            let moves = amount(moves as f64);
            sentences.push(tr!(
                l,
                "An iterated local search ran from {starts} random starts, with {moves} moves that split, merged or relocated classes, and {found} of its independent chains reached this solution.",
                "{starts}通りの初期値から反復局所探索（クラスの分割・併合・移動を{moves}回）を行い、独立な{found}本の探索がこの解に達した。"
            ));
        } else if self.fitted.fit.starts > 1 {
            sentences.push(tr!(
                l,
                "It had {starts} random starts, of which the most promising were run to convergence and {found} reached this solution.",
                "{starts}通りの初期値のうち有望なものを収束まで計算し、{found}通りがこの解に達した。"
            ));
        }
        if let rough @ 1.. = classes.fits.iter().flatten().filter(|fit| fit.is_rough()).count() {
            sentences.push(tr!(
                l,
                "The search was stopped early for {rough} of the {} models, whose BIC was far above the lowest.",
                "{}個のモデルのうち、BICが最小値を大きく上回った{rough}個は探索を途中で打ち切った。",
                classes.fits.len()
            ));
        }
        sentences.extend(self.verdict_on_view().and_then(|verdict| self.verdict_method(verdict)));
        sentences.push(match self.has_intervals() {
            true => tr!(
                l,
                "The {level} confidence intervals come from {errors}, on the logit scale for probabilities.",
                "{level}信頼区間は{errors}から求めた（確率はロジット尺度）。"
            ),
            false => tr!(
                l,
                "No standard errors or confidence intervals were computed.",
                "標準誤差と信頼区間は求めていない。"
            ),
        });
        sentences.extend(
            self.sample_methods().into_iter().chain(self.further_methods()).chain([software(self.settings, l)]),
        );
        sentences.join(l.pick(" ", ""))
    }

    /// Errors that would be slow are not worked out for this one sentence.
    fn has_intervals(self) -> bool {
        let fitted = self.fitted;
        if fitted.has_quick_errors() {
            self.study.estimates(fitted).obstacle.is_none()
        } else {
            fitted.may_have_errors()
        }
    }

    /// What was fitted to what, as the object of "We fitted".
    fn models_and_items(self) -> String {
        let (items, l) = (&self.study.classes.items, self.l);
        let [categorical, normal, counts] =
            [items.categorical.len(), items.count(Family::Normal), items.count(Family::Count)];
        match (categorical, normal, counts) {
            (_, 0, 0) => tr!(
                l,
                "latent class models to {}",
                "{}に潜在クラスモデル",
                self.counted(categorical, "categorical item", "個のカテゴリ項目")
            ),
            (0, _, 0) => tr!(
                l,
                "normal mixtures to {}",
                "{}に混合正規分布モデル",
                self.counted(normal, "numeric item", "個の数値項目")
            ),
            (0, 0, _) => tr!(
                l,
                "Poisson mixtures to {}",
                "{}に混合ポアソン分布モデル",
                self.counted(counts, "count item", "個の回数項目")
            ),
            _ => {
                let kinds = [
                    (categorical, l.pick(" categorical", "個のカテゴリ項目")),
                    (normal, l.pick(" normal", "個の数値項目")),
                    (counts, l.pick(" Poisson count", "個の回数項目（ポアソン分布）")),
                ];
                let used = kinds.iter().filter(|(count, _)| *count > 0);
                let kinds: Vec<String> = used.map(|(count, kind)| format!("{count}{kind}")).collect();
                tr!(
                    l,
                    "latent class models to {} items",
                    "{}に潜在クラスモデル",
                    l.pick(&l.list(&kinds), &kinds.join("と"))
                )
            }
        }
    }

    /// Who was left out, how much was missing, and how the cases were weighted.
    fn sample_methods(self) -> Vec<String> {
        let (classes, l) = (&self.study.classes, self.l);
        let share = classes.missing_share();
        let missing = (share > 0.0).then(|| {
            tr!(
                l,
                "Of the analysed cases' answers to the items, {} were blank or coded as missing, and were taken as missing at random.",
                "分析したケースの項目への回答のうち{}は無回答または欠損コードであり、ランダムな欠損（MAR）と仮定した。",
                percent(share, decimals(100.0 * share, 1).max(1))
            )
        });
        let noted = classes.notices.iter().filter_map(|notice| match notice {
            ClassNotice::BlankRows { cases: count } => Some(tr!(
                l,
                "We left out {} with no answer to any item.",
                "どの項目にも回答のない{}は除いた。",
                cases(*count, l)
            )),
            ClassNotice::AnswersOffScale { labels } => Some(tr!(
                l,
                "On ordinal items, we took {} as missing.",
                "順序項目の{}は欠損として扱った。",
                l.quote_all(labels)
            )),
            ClassNotice::RowsLackCovariates { cases: count } => Some(tr!(
                l,
                "We left out {} with a missing covariate.",
                "共変量が欠損している{}は除いた。",
                cases(*count, l)
            )),
            ClassNotice::KishWeights { cases, effective } => Some(
                kish_method(*cases, *effective, l)
                    + l.pick(
                        " The log-likelihood and BIC are those of this pseudo-likelihood.",
                        "対数尤度とBICは、この擬似尤度にもとづく。",
                    ),
            ),
            _ => None,
        });
        preparation::sentences(self.preparation, l).into_iter().chain(missing).chain(noted).collect()
    }

    fn counted(self, count: usize, noun: &str, counter: &str) -> String {
        self.l.pick(&format::plural(count, noun), &format!("{count}{counter}")).into()
    }

    fn further_methods(self) -> impl Iterator<Item = String> {
        let (l, requests, covariates) = (self.l, &self.study.requests, &self.study.settings.covariates);
        let comparisons = self.study.comparisons(self.fitted).into_iter().flatten().map(move |compared| match compared {
            Compared::Means(means) => tr!(l, "Class means of {} were corrected for misclassification by the BCH method.", "{}のクラス別平均は、BCH法で分類誤差を補正した。", self.titles([&means.column])),
            Compared::Table(comparison) => tr!(
                l,
                "The table of classes by {} was sampled jointly with each case's class by Gibbs sampling, with the item likelihoods fixed, and is reported with {} credible intervals.",
                "クラスと{}の分割表は、項目の尤度を固定し、各ケースの所属とともにギブスサンプリングで推定して{}信用区間を示した。",
                self.titles(&comparison.findings.table.columns.name),
                format::level(comparison.findings.level)
            ),
        });
        let third_step = self.study.third_step(self.fitted, self.records).and_then(|result| result.as_ref().ok());
        let bootstrap = self.study.bootstrapped(self.fitted).and_then(|result| result.as_ref().ok());
        [
            self.study.regression(self.fitted).map(|_| {
                tr!(
                    l,
                    "Membership was regressed on {} inside the model.",
                    "{}を説明変数としてモデルに含め、クラス所属を予測した。",
                    self.titles(covariates)
                )
            }),
            bootstrap.map(|result| {
                tr!(
                    l,
                    "Parametric bootstrap tests used {} replicates.",
                    "パラメトリック・ブートストラップ検定の反復は{}回とした。",
                    result.requested
                )
            }),
            third_step.map(|_| {
                tr!(
                    l,
                    "Membership was regressed on {} by the bias-adjusted three-step maximum likelihood method.",
                    "{}を説明変数として、バイアスを補正した3ステップ最尤法でクラス所属を予測した。",
                    self.titles(&requests.predictors)
                )
            }),
            third_step.and_then(|(_, notice)| match notice {
                Some(ClassNotice::RowsLackColumn { cases: count, .. }) => Some(tr!(
                    l,
                    "That step left out {} with a missing predictor.",
                    "この分析では、説明変数に欠損のある{}を除いた。",
                    cases(*count, l)
                )),
                _ => None,
            }),
        ]
        .into_iter()
        .flatten()
        .chain(comparisons)
    }
}
