//! "Can I trust this fit?": each check in plain words, with what to do where it fails.

use super::Writer;
use crate::report::document::{Block, Tone};
use crate::report::format::{amount, fixed, percent, plural};
use crate::report::tr;

/// A bivariate residual beyond chi-square's 5% point for one degree of freedom.
pub(super) const LARGE_RESIDUAL: f64 = 3.84;

fn check(tone: Tone, title: &str, text: String) -> Block {
    Block::Note { tone, title: Some(title.into()), text }
}

impl Writer<'_> {
    pub(super) fn trust(self) -> Vec<Block> {
        let mut checks = vec![self.convergence()];
        if self.fitted.class_count() > 1 {
            checks.extend([self.replication(), self.identification(), self.class_sizes(), self.separation()]);
        }
        checks.extend(self.fit_tests().iter().map(|test| test.check(self.l)));
        checks.extend(self.boundaries().into_iter().chain(self.dependence()));
        checks.extend(self.set_aside().map(|models| {
            let text =
                tr!(self.l, "These could not be recommended: {models}.", "次のモデルは推奨の対象外です: {models}。");
            check(Tone::Info, self.l.pick("Models set aside", "除外したモデル"), text)
        }));
        checks
    }

    fn convergence(self) -> Block {
        let l = self.l;
        match self.fitted.solution.converged {
            true => check(
                Tone::Good,
                l.pick("Converged", "収束しました"),
                tr!(
                    l,
                    "Further iterations would not improve the fit.",
                    "反復を続けても当てはまりはこれ以上よくなりません。"
                ),
            ),
            false => check(
                Tone::Warning,
                l.pick("Not converged", "収束していません"),
                tr!(
                    l,
                    "The fit was still improving when it stopped. Allow more iterations, or use fewer classes.",
                    "改善の途中で計算が止まりました。反復回数の上限を上げるか、クラス数を減らしてください。"
                ),
            ),
        }
    }

    fn replication(self) -> Block {
        let (solution, l) = (self.fitted.solution, self.l);
        let (fit, found) = (self.fitted.fit, solution.times_found);
        let (starts, moves) = (amount(fit.starts as f64), amount(fit.moves as f64));
        let (text, advice) = if self.study.settings.starts.is_some() {
            let finished: usize = solution.maxima.iter().map(|maximum| maximum.1).sum();
            let text = tr!(
                l,
                "Of {starts} random starts the {finished} most promising were finished, and {found} reached this fit.",
                "{starts}通りの初期値のうち有望な{finished}通りを最後まで計算し、{found}通りがこの解に達しました。"
            );
            let advice = l.pick(
                " A better one may exist: clear the number of starts in the settings, for a more thorough search.",
                "もっとよい解があるかもしれません。設定の「初期値の数」を空欄にすると、より丁寧に探索します。",
            );
            (text, advice)
        } else {
            let text = tr!(
                l,
                "The search tried {starts} random starts and {moves} rearrangements of their classes, and came to this fit {} on its own.",
                "{starts}通りの初期値と、そのクラスを組み替えた{moves}通りを試し、独立に{}この解に達しました。",
                l.pick(&if found == 1 { "once".into() } else { format!("{found} times, each") }, &format!("{found}回"))
            );
            let advice = l.pick(
                " A better one may exist. If another seed gives other classes, use fewer of them.",
                "もっとよい解があるかもしれません。シードを変えて別のクラスになるようなら、クラス数を減らしてください。",
            );
            (text, advice)
        };
        if solution.is_tied {
            let text = tr!(
                l,
                "Different solutions fit equally well, so the one shown is arbitrary. Use fewer classes or more items.",
                "同じだけよく当てはまる別の解があり、表示している解はその1つにすぎません。クラス数を減らすか、項目を増やしてください。"
            );
            check(Tone::Warning, l.pick("Not unique", "解が1つに定まりません"), text)
        } else if !solution.is_replicated {
            check(Tone::Warning, l.pick("Seldom found", "再現回数が少ない解です"), text + advice)
        } else {
            check(Tone::Good, l.pick("Replicated", "再現されました"), text)
        }
    }

    fn identification(self) -> Block {
        let l = self.l;
        match self.fitted.fit.identified {
            true => check(
                Tone::Good,
                l.pick("Identified", "識別できます"),
                tr!(
                    l,
                    "These items are enough to tell this many classes apart.",
                    "このクラス数を見分けるのに十分な項目があります。"
                ),
            ),
            false => check(
                Tone::Warning,
                l.pick("Not identified", "識別できません"),
                tr!(
                    l,
                    "These items cannot tell this many classes apart, however many cases there are. Use fewer classes or more items.",
                    "ケースがいくら多くても、これらの項目ではこのクラス数を見分けられません。クラス数を減らすか、項目を増やしてください。"
                ),
            ),
        }
    }

    fn class_sizes(self) -> Block {
        let (l, share) = (self.l, self.fitted.solution.shares[self.names.len() - 1]);
        let cases = share * self.study.classes.cases;
        let text = tr!(
            l,
            "The smallest has {} of the cases, about {}.",
            "最小のクラスは全体の{}、約{}件です。",
            percent(share, 1),
            fixed(cases, 0)
        );
        match cases >= 100.0 || (cases >= 20.0 && share >= 0.05) {
            true => check(Tone::Good, l.pick("No tiny class", "極端に小さいクラスはありません"), text),
            false if share >= 0.1 => check(
                Tone::Warning,
                l.pick("Few cases", "件数が少なめです"),
                text + l.pick(" Treat the classes' percentages as rough.", "各クラスの割合は目安と考えてください。"),
            ),
            false => check(
                Tone::Warning,
                l.pick("A tiny class", "とても小さいクラスがあります"),
                text + l.pick(
                    " It may not recur in another sample: look at one class fewer too.",
                    "別の標本では現れないかもしれません。クラスが1つ少ないモデルも確認してください。",
                ),
            ),
        }
    }

    fn separation(self) -> Block {
        let (solution, l) = (self.fitted.solution, self.l);
        let correct = (0..self.names.len()).map(|class| solution.classification[class][class]).sum::<f64>()
            / self.study.classes.n();
        let weakest =
            solution.average_posteriors().into_iter().map(|certainty| certainty.unwrap_or(0.0)).fold(1.0, f64::min);
        let (correct, lowest, entropy) =
            (percent(correct, 0), percent(weakest, 0), fixed(solution.entropy.unwrap_or(1.0), 2));
        let text = tr!(
            l,
            "If the model is right, about {correct} of cases are assigned to their true class. Of those assigned to the least certain class, {lowest} belong there (entropy {entropy}).",
            "モデルが正しければ、約{correct}のケースが正しいクラスに割り当てられます。最も不確かなクラスでは、割り当てられたケースの{lowest}が本当にそのクラスに属します（エントロピー {entropy}）。"
        );
        match weakest >= 0.7 {
            true => check(Tone::Good, l.pick("Cases are clearly assigned", "所属クラスは明確です"), text),
            false => check(
                Tone::Warning,
                l.pick("Classes overlap", "クラスが重なっています"),
                text + l.pick(
                    " Use each row's probabilities, not its assigned class.",
                    "割り当てたクラスではなく、所属確率を使ってください。",
                ),
            ),
        }
    }

    fn boundaries(self) -> Option<Block> {
        let (l, count) = (self.l, self.fitted.point_estimates().boundary_count());
        let text = tr!(
            l,
            "In {} a class is estimated never to give an answer. This is common, and such estimates have no standard error. The weak prior in the settings keeps them above 0.",
            "あるクラスでの確率が0と推定された回答が{}あります。よくあることで、これらに標準誤差はありません。設定の「弱い事前分布」で0を避けられます。",
            l.pick(&plural(count, "place"), &format!("{count}個"))
        );
        (count > 0).then(|| check(Tone::Info, l.pick("Estimates at 0", "0と推定された確率があります"), text))
    }

    fn dependence(self) -> Option<Block> {
        let (l, titles) = (self.l, self.item_titles());
        let residuals = match self.study.residuals(self.fitted) {
            Ok(residuals) => residuals,
            Err(error) => return Some(Block::notice(error, l)),
        };
        let worst = residuals.iter().max_by(|a, b| a.value.total_cmp(&b.value))?;
        let (large, pairs) =
            (residuals.iter().filter(|residual| residual.value > LARGE_RESIDUAL).count(), residuals.len());
        // One pair in twenty may pass the mark by chance, but seldom by far.
        if 20 * large <= pairs && worst.value < LARGE_RESIDUAL + 2.0 * (pairs as f64).ln() {
            let text = tr!(
                l,
                "Within classes, no pair of items is related beyond what chance explains.",
                "クラスの中では、偶然の範囲を超えて関連する項目の組はありません。"
            );
            return Some(check(
                Tone::Good,
                l.pick("The classes explain the items", "項目間の関連はクラスで説明できています"),
                text,
            ));
        }
        let (first, second) = (l.quote(&titles[worst.items.0]), l.quote(&titles[worst.items.1]));
        let text = tr!(
            l,
            "{large} of the {pairs} pairs stay related within classes, most of all {first} and {second}. Drop one of two items that ask the same thing, or try more classes; see “Pairs of items”.",
            "{pairs}組のうち{large}組はクラスの中でも関連が残っており、最も強いのは{first}と{second}です。同じことを尋ねている項目の片方を外すか、クラス数を増やしてください（「項目間に残る関連」を参照）。"
        );
        Some(check(Tone::Warning, l.pick("Some items stay related", "関連が残っている項目があります"), text))
    }
}
