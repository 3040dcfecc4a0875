//! The tests of the model on view. The trust checks, the bootstrap's section and the results paragraph all word these.

use super::Writer;
use super::bootstrap::bootstrap_p;
use crate::mixture::Tally;
use crate::report::document::{Block, Tone};
use crate::report::format::{amount, fixed, p_value, stated_p};
use crate::report::{Language, tr};

/// The customary size of a test.
const SIZE: f64 = 0.05;

pub(super) struct FitTest {
    question: Question,
    /// Whether it rejects the smaller model, or the model itself. `None` if the replicates were too few to tell.
    rejects: Option<bool>,
    /// The statistic and its p-value, in words.
    evidence: String,
}

enum Question {
    /// Whether this many classes fit better than one fewer.
    LastClass(usize),
    /// Whether the model reproduces the table of answers.
    WholeFit,
}

impl Writer<'_> {
    pub(super) fn fit_tests(self) -> Vec<FitTest> {
        let l = self.l;
        let by_bootstrap = |question: Question, name: &str, tally: &Tally| {
            let (statistic, p, replicates) =
                (fixed(tally.statistic, 2), stated_p(bootstrap_p(tally)), tally.replicates);
            FitTest {
                question,
                rejects: (1.0 / (replicates + 1) as f64 <= SIZE).then(|| tally.p() <= SIZE),
                evidence: tr!(
                    l,
                    "{name} = {statistic}, bootstrap {p} from {replicates} replicates",
                    "{name} = {statistic}、ブートストラップ{replicates}回で {p}"
                ),
            }
        };
        let by_chi_square = || {
            let goodness = self.fitted.goodness().filter(|_| self.fitted.fit.identified)?;
            let (statistic, df, ln_p) = (fixed(goodness.g_square, 2), amount(goodness.df), goodness.log_p?);
            let p = stated_p(p_value(ln_p));
            let evidence = tr!(l, "G² = {statistic} on {df} df, {p}", "G² = {statistic}、自由度 {df}、{p}");
            Some(FitTest { question: Question::WholeFit, rejects: Some(ln_p.exp() <= SIZE), evidence })
        };
        let bootstrapped = self.study.bootstrapped(self.fitted).and_then(|result| result.as_ref().ok());
        let last_class = bootstrapped.and_then(|result| result.ratio.as_ref()).map(|tally| {
            by_bootstrap(Question::LastClass(self.names.len()), l.pick("likelihood ratio", "尤度比"), tally)
        });
        let whole_fit = bootstrapped
            .and_then(|result| result.goodness.first())
            .map(|tally| by_bootstrap(Question::WholeFit, "G²", tally));
        last_class.into_iter().chain(whole_fit.or_else(by_chi_square)).collect()
    }
}

impl FitTest {
    pub(super) fn check(&self, l: Language) -> Block {
        let evidence = &self.evidence;
        let (tone, title, text) = match (&self.question, self.rejects) {
            (_, None) => (
                Tone::Info,
                l.pick("Too few replicates", "反復が足りません"),
                tr!(
                    l,
                    "A test at 5% needs 19 replicates with a sound fit ({evidence}).",
                    "5%水準の検定には、適切な解が得られた反復が19回必要です（{evidence}）。"
                ),
            ),
            (Question::LastClass(count), Some(true)) => (
                Tone::Good,
                l.pick("The last class is needed", "最後のクラスは必要です"),
                tr!(
                    l,
                    "{count} classes fit clearly better than {} ({evidence}).",
                    "{count}クラスは{}クラスより明らかによく当てはまります（{evidence}）。",
                    count - 1
                ),
            ),
            (Question::LastClass(count), Some(false)) => (
                Tone::Warning,
                l.pick("The last class may not be needed", "最後のクラスは不要かもしれません"),
                tr!(
                    l,
                    "There is no clear evidence for {count} classes over {} ({evidence}). Look at one class fewer.",
                    "{count}クラスが{}クラスよりよいとは言えません（{evidence}）。クラスが1つ少ないモデルも確認してください。",
                    count - 1
                ),
            ),
            (Question::WholeFit, Some(true)) => (
                Tone::Warning,
                l.pick("The test of fit rejects it", "適合度検定で棄却されます"),
                tr!(
                    l,
                    "The model does not reproduce the answers fully ({evidence}). See “Pairs of items” for where, or try more classes.",
                    "このモデルは回答パターンを十分には再現できていません（{evidence}）。「項目間に残る関連」で合わない箇所を確認するか、クラス数を増やしてください。"
                ),
            ),
            (Question::WholeFit, Some(false)) => (
                Tone::Good,
                l.pick("It passes the test of fit", "適合度検定で棄却されません"),
                tr!(
                    l,
                    "The model reproduces the answers as well as chance allows ({evidence}).",
                    "このモデルは、偶然の範囲内で回答パターンを再現できています（{evidence}）。"
                ),
            ),
        };
        Block::Note { tone, title: Some(title.into()), text }
    }

    /// As a paper says it.
    pub(super) fn result(&self, l: Language) -> String {
        let evidence = &self.evidence;
        match (&self.question, self.rejects) {
            (_, None) => tr!(
                l,
                "There were too few replicates for a test at 5% ({evidence}).",
                "5%水準の検定には反復が不足していた（{evidence}）。"
            ),
            (Question::LastClass(count), Some(true)) => tr!(
                l,
                "The bootstrap likelihood ratio test favoured {count} classes over {} ({evidence}).",
                "ブートストラップ尤度比検定は、{}クラスより{count}クラスを支持した（{evidence}）。",
                count - 1
            ),
            (Question::LastClass(count), Some(false)) => tr!(
                l,
                "The bootstrap likelihood ratio test did not favour {count} classes over {} ({evidence}).",
                "ブートストラップ尤度比検定では、{count}クラスが{}クラスよりよいとは言えなかった（{evidence}）。",
                count - 1
            ),
            (Question::WholeFit, Some(true)) => {
                tr!(
                    l,
                    "The test of fit rejected the model ({evidence}).",
                    "適合度検定でモデルは棄却された（{evidence}）。"
                )
            }
            (Question::WholeFit, Some(false)) => tr!(
                l,
                "The test of fit did not reject the model ({evidence}).",
                "適合度検定でモデルは棄却されなかった（{evidence}）。"
            ),
        }
    }
}
