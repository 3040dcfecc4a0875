//! A class analysis's results paragraph, for a paper.

use std::collections::BTreeSet;

use super::Writer;
use super::compare::mean_decimals;
use super::covariates::{clear_odds, lacks_interval, odds};
use crate::mixture::{Coefficient, Regression, Trait};
use crate::report::format::{self, decimals, fixed, interval, optional, p_value, percent};
use crate::report::tr;
use crate::study::Compared;

impl Writer<'_> {
    pub(super) fn results(self) -> String {
        let (l, estimates) = (self.l, self.fitted.point_estimates());
        let (items, titles) = (&self.study.classes.items, self.item_titles());
        let clause = |Trait { item, level, in_class, overall }| match (level, l.quote(&titles[item])) {
            (Some(level), title) => {
                let (answer, own, all) =
                    (l.quote(&items.categorical[item].labels[level]), percent(in_class, 0), percent(overall, 0));
                tr!(
                    l,
                    "{own} answered {answer} to {title} ({all} overall)",
                    "{title}に{answer}と答えた割合が{own}（全体 {all}）"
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
            match l.list(&self.traits(&estimates, class).take(3).map(clause).collect::<Vec<_>>()).as_str() {
                "" => tr!(l, "{name} held {share} of the cases.", "{name}は全体の{share}を占めた。"),
                traits => tr!(
                    l,
                    "{name} held {share} of the cases. In it, {traits}.",
                    "{name}は全体の{share}を占め、{traits}であった。"
                ),
            }
        };
        let mut sentences: Vec<String> = self.names.iter().enumerate().map(class).collect();
        sentences.extend(
            self.study.comparisons(self.fitted).into_iter().flatten().map(|compared| self.compared_result(compared)),
        );
        let third =
            self.study.third_step(self.fitted, self.records).into_iter().flatten().map(|(regression, _)| regression);
        let regressions = self.study.regression(self.fitted).into_iter().chain(third);
        sentences.extend(regressions.flat_map(|regression| self.regression_results(regression)));
        sentences.join(l.pick(" ", ""))
    }

    fn compared_result(self, compared: &Compared) -> String {
        let l = self.l;
        let p = |p: String| if p.starts_with(['<', '≤']) { format!("p {p}") } else { format!("p = {p}") };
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
                    p(optional(means.log_p, p_value))
                );
                (self.titles([&means.column]), means.differ(self.study.confidence), evidence)
            }
            Compared::Table(comparison) => {
                let (findings, verdict) = (&comparison.findings, &comparison.findings.verdict);
                let evidence =
                    tr!(l, "simulation check {}", "シミュレーションによる検定 {}", p(format::simulated_p(verdict)));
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

    fn regression_results(self, regression: &Regression) -> Vec<String> {
        let (l, reference, level) = (self.l, self.study.reference(self.fitted), self.study.confidence);
        let coefficients = regression.coefficients(reference, level);
        let describe = |coefficient: &Coefficient| {
            let (estimate, term, class) =
                (clear_odds(coefficient)?, self.term(regression, coefficient), l.quote(&self.names[coefficient.class]));
            let (ratio, range) =
                (odds(estimate.value), estimate.interval.map(|(low, high)| interval(low, high, odds))?);
            Some(tr!(l, "{ratio} {range} for {class} ({term})", "{term}の{class}に対するオッズ比 {ratio} {range}"))
        };
        let clear = coefficients.iter().filter_map(describe).collect::<Vec<_>>().join(l.pick("; ", "、"));
        let unknown: BTreeSet<&String> =
            coefficients.iter().filter(|&each| lacks_interval(each)).flat_map(|each| &each.covariate).collect();
        let (reference, level) = (l.quote(&self.names[reference]), format::level(level));
        let found = match clear.is_empty() {
            true => unknown.is_empty().then(|| {
                tr!(
                    l,
                    "Against {reference}, every odds ratio's {level} interval held 1.",
                    "{reference}を基準としたオッズ比の{level}信頼区間は、いずれも1を含んだ。"
                )
            }),
            false => Some(tr!(
                l,
                "Against {reference}, these odds ratios had {level} intervals that excluded 1: {clear}.",
                "{reference}を基準としたとき、{level}信頼区間が1を含まなかったのは、{clear}であった。"
            )),
        };
        let unknown = (!unknown.is_empty()).then(|| {
            tr!(
                l,
                "Some odds ratios of {} had no finite estimate or interval.",
                "{}のオッズ比の一部は、有限の推定値または区間が得られなかった。",
                self.titles(unknown)
            )
        });
        found.into_iter().chain(unknown).collect()
    }
}
