//! A class analysis's results paragraph, for a paper.

use super::Writer;
use super::compare::mean_decimals;
use super::covariates::{clear_odds, odds};
use crate::mixture::Regression;
use crate::report::format::{self, fixed, interval, optional, p_value};
use crate::report::tr;
use crate::study::Compared;

impl Writer<'_> {
    pub(super) fn results(self) -> String {
        let (l, estimates, view) = (self.l, self.fitted.point_estimates(), &self.study.view);
        let class = |(class, name): (usize, &String)| {
            let (card, name) = (self.card(&estimates, class), l.quote(name));
            let traits: Vec<String> = card.traits.into_iter().take(3).map(|point| point.text).collect();
            match traits.join(l.pick("; ", "、")).as_str() {
                "" => tr!(l, "{name} held {} of the cases.", "{name}は全体の{}を占めた。", card.share),
                traits => tr!(
                    l,
                    "{name} held {} of the cases, and was marked by {traits}.",
                    "{name}は全体の{}を占め、その特徴は、{traits}であった。",
                    card.share
                ),
            }
        };
        let mut sentences: Vec<String> = self.names.iter().enumerate().map(class).collect();
        sentences.extend(
            self.study.comparisons(self.fitted).into_iter().flatten().map(|compared| self.compared_result(compared)),
        );
        let inside =
            (!self.study.settings.covariates.is_empty()).then(|| self.study.estimates(self.fitted).regression.as_ref());
        let third = (!view.predictors.is_empty())
            .then(|| self.fitted.third_step(self.records, &view.predictors, &self.study.settings.factors).ok());
        let third = third.flatten().map(|(regression, _)| regression);
        sentences
            .extend(inside.flatten().into_iter().chain(&third).map(|regression| self.regression_result(regression)));
        sentences.join(l.pick(" ", ""))
    }

    fn compared_result(self, compared: &Compared) -> String {
        let l = self.l;
        let p = |p: String| if p.starts_with(['<', '≤']) { format!("p {p}") } else { format!("p = {p}") };
        let (column, differ, evidence) = match compared {
            Compared::Means(means) => {
                let each = self.names.iter().zip(&means.means);
                let each: Vec<String> =
                    each.map(|(name, mean)| format!("{name} {}", fixed(mean.value, mean_decimals(means)))).collect();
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

    fn regression_result(self, regression: &Regression) -> String {
        let (l, reference, level) = (self.l, self.study.reference(self.fitted), self.study.confidence);
        let describe = |coefficient: crate::mixture::Coefficient| {
            let (estimate, term, class) = (
                clear_odds(&coefficient)?,
                self.term(regression, &coefficient),
                l.quote(&self.names[coefficient.class]),
            );
            let (ratio, range) =
                (odds(estimate.value), estimate.interval.map(|(low, high)| interval(low, high, odds))?);
            Some(tr!(l, "{ratio} {range} for {class} ({term})", "{class}の{ratio} {range}〔{term}〕"))
        };
        let clear: Vec<String> = regression.coefficients(reference, level).into_iter().filter_map(describe).collect();
        let (reference, level) = (l.quote(&self.names[reference]), format::level(level));
        match clear.join(l.pick("; ", "、")).as_str() {
            "" => tr!(
                l,
                "Against {reference}, every odds ratio's {level} interval held 1.",
                "{reference}を基準としたオッズ比の{level}信頼区間は、いずれも1を含んだ。"
            ),
            clear => tr!(
                l,
                "Against {reference}, these odds ratios had {level} intervals that excluded 1: {clear}.",
                "{reference}を基準としたオッズ比のうち、{level}信頼区間が1を含まなかったのは、{clear}であった。"
            ),
        }
    }
}
