//! A class analysis's results paragraph, for a paper.

use super::Writer;
use super::compare::mean_decimals;
use super::ratings::Standing;
use crate::mixture::Trait;
use crate::report::format::{self, decimals, fixed, optional, p_value, percent, stated_p};
use crate::report::tr;
use crate::study::Compared;

impl Writer<'_> {
    pub(super) fn results(self) -> String {
        let (l, estimates) = (self.l, self.fitted.point_estimates());
        let (items, titles) = (&self.study.classes.items, self.item_titles());
        let clause =
            |class: usize, found @ Trait { item, level, in_class, overall }| match (level, l.quote(&titles[item])) {
                (Some(level), title) => {
                    let (answer, own, all) =
                        (l.quote(&items.categorical[item].labels[level]), percent(in_class, 0), percent(overall, 0));
                    tr!(
                        l,
                        "{own} answered {answer} to {title} ({all} overall)",
                        "{title}に{answer}と答えた割合が{own}（全体 {all}）"
                    )
                }
                (None, title) if item < items.categorical.len() => {
                    let Standing { own, all, end, .. } = self.standing(&estimates, class, found);
                    let end = end.map_or(String::new(), |end| tr!(l, ", towards {end}", "、{end}寄り"));
                    tr!(
                        l,
                        "the mean rating of {title} was {own} ({all} overall{end})",
                        "{title}の平均評定が{own}（全体 {all}{end}）"
                    )
                }
                (None, title) => {
                    let digits = decimals(items.numeric[item - items.categorical.len()].scale.sd, 3);
                    let (own, all) = (fixed(in_class, digits), fixed(overall, digits));
                    tr!(l, "the mean of {title} was {own} ({all} overall)", "{title}の平均が{own}（全体 {all}）")
                }
            };
        let class = |(class, name): (usize, &String)| {
            let (share, name) = (self.share(class), l.quote(name));
            match l
                .list(&self.traits(&estimates, class).take(3).map(|found| clause(class, found)).collect::<Vec<_>>())
                .as_str()
            {
                "" => tr!(l, "{name} held {share} of the cases.", "{name}は全体の{share}を占めた。"),
                traits => tr!(
                    l,
                    "{name} held {share} of the cases. In it, {traits}.",
                    "{name}は全体の{share}を占め、{traits}であった。"
                ),
            }
        };
        let mut sentences: Vec<String> = self.soundness().into_iter().collect();
        sentences.extend(
            self.set_aside()
                .map(|models| tr!(l, "We set aside these models: {models}.", "次のモデルは除外した: {models}。")),
        );
        sentences.extend(self.verdict_on_view().and_then(|verdict| self.verdict_result(verdict)));
        sentences.extend(self.fit_tests().iter().map(|test| test.result(l)));
        if self.names.len() > 1 {
            sentences.extend(self.names.iter().enumerate().map(class).chain(self.base_of_figures()));
        }
        sentences.extend(
            self.study.comparisons(self.fitted).into_iter().flatten().map(|compared| self.compared_result(compared)),
        );
        sentences.extend(self.regressions().flat_map(|regression| self.odds_results(regression)));
        sentences.join(l.pick(" ", ""))
    }

    /// Why the reported model cannot be relied on, if it cannot.
    fn soundness(self) -> Option<String> {
        let (solution, l) = (self.fitted.solution, self.l);
        let fault = match (self.fitted.fit.identified, solution.converged, solution.is_tied) {
            (false, ..) => l.pick("was not identified", "識別不能であり"),
            (_, false, _) => l.pick("had not converged", "収束しておらず"),
            (.., true) => l.pick("had other solutions that fitted equally well", "同じだけ当てはまる別の解をもち"),
            _ => return None,
        };
        Some(tr!(
            l,
            "The model {fault}, so its estimates cannot be relied on.",
            "このモデルは{fault}、推定値は信頼できない。"
        ))
    }

    fn compared_result(self, compared: &Compared) -> String {
        let l = self.l;
        let (column, differ, evidence) = match compared {
            Compared::Means(means) => {
                let each = self.names.iter().zip(&means.means);
                let each: Vec<String> = each
                    .map(|(name, mean)| {
                        tr!(l, "{1} in {0}", "{0}が{1}", l.quote(name), fixed(mean.value, mean_decimals(means)))
                    })
                    .collect();
                let evidence = tr!(
                    l,
                    "means: {}; Wald test {}",
                    "平均は{}、ワルド検定 {}",
                    each.join(l.pick(", ", "、")),
                    stated_p(optional(means.log_p, p_value))
                );
                (self.titles([&means.column]), means.differ(self.study.confidence), evidence)
            }
            Compared::Table(comparison) => {
                let (findings, verdict) = (&comparison.findings, &comparison.findings.verdict);
                let evidence = tr!(
                    l,
                    "simulation check {}",
                    "シミュレーションによる検定 {}",
                    stated_p(format::simulated_p(verdict))
                );
                (self.titles(&findings.table.columns.name), verdict.associated, evidence)
            }
        };
        match differ {
            true => tr!(
                l,
                "The classes differed by {column} ({evidence}).",
                "{column}はクラスによって異なった（{evidence}）。"
            ),
            false => tr!(
                l,
                "There was no clear difference by {column} ({evidence}).",
                "{column}には、クラスによる明確な違いは見られなかった（{evidence}）。"
            ),
        }
    }
}
