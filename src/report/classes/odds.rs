//! A regression's odds ratios, as a list, a table and sentences for a paper.

use super::Writer;
use crate::mixture::{Coding, Coefficient, Covariate, FEW_CASES, Regression};
use crate::report::document::{Block, Column, Point, Table, Tone};
use crate::report::format::{self, NONE, decimals, fixed, from_ln, interval, number, optional, with_interval};
use crate::report::messages::cases;
use crate::report::{Entry, entries, glossary, tr};
use crate::stats::Estimate;

/// With more clear odds than these, the table says them better than a list.
const MOST_POINTS: usize = 8;

/// One coefficient as it is reported.
struct Odds<'a> {
    class: usize,
    /// `None` is the intercept.
    covariate: Option<&'a Covariate>,
    /// The level, and its number of cases.
    level: Option<(&'a str, f64)>,
    /// What changes, in words.
    term: String,
    /// For the change that `term` names. `None` where it would be infinite.
    log_odds: Option<Estimate>,
}

impl Odds<'_> {
    /// A predictor's log odds with their interval, if that excludes 0.
    fn clear(&self) -> Option<(f64, (f64, f64))> {
        let Estimate { value, interval, .. } = self.covariate.and(self.log_odds)?;
        Some((value, interval.filter(|(low, high)| low * high > 0.0)?))
    }

    /// As where a predictor separates the classes, or the model is not identified.
    fn lacks_interval(&self) -> bool {
        self.covariate.is_some() && self.log_odds.is_none_or(|odds| odds.interval.is_none())
    }
}

/// How to write the odds ratios of log odds with this interval.
fn ratio_format(range: Option<(f64, f64)>) -> impl Fn(f64) -> Entry + Copy {
    let (low, high) = range.unwrap_or((0.0, 1.0));
    let narrow = format::ratio(low.exp(), high.exp());
    move |ln: f64| if ln.abs() < 1.0 { narrow(ln.exp()) } else { from_ln(ln) }
}

impl Writer<'_> {
    fn odds(self, regression: &Regression) -> Vec<Odds<'_>> {
        let l = self.l;
        let reported = |Coefficient { class, covariate, level, log_odds }| {
            let covariate = regression.covariates.iter().find(|known| Some(&known.name) == covariate.as_ref());
            let intercept =
                Odds { class, covariate, level: None, term: tr!(l, "(intercept)", "（切片）"), log_odds };
            let Some(Covariate { name, coding, level_cases }) = covariate else { return intercept };
            let title = self.records.title(name);
            match coding {
                Coding::Number(scale) => {
                    let unit = scale.readable_unit();
                    let step = fixed(unit, decimals(unit, 1));
                    let term = tr!(l, "{title}, for each {step} more", "{title}（{step}増えるごと）");
                    Odds { term, log_odds: log_odds.map(|odds| odds.times(unit)), ..intercept }
                }
                Coding::Levels(labels) => {
                    let place = labels.iter().position(|label| Some(label) == level.as_ref()).unwrap_or(0);
                    let (own, base) = (l.quote(&labels[place]), l.quote(&labels[0]));
                    let term = tr!(l, "{title} {own} against {base}", "{title}が{own}（基準は{base}）");
                    Odds { term, level: Some((&labels[place], level_cases[place])), ..intercept }
                }
            }
        };
        let coefficients = regression.coefficients(self.study.reference(self.fitted), self.study.confidence);
        coefficients.into_iter().map(reported).collect()
    }

    pub(super) fn odds_blocks(self, regression: &Regression) -> Vec<Block> {
        let (odds, l) = (self.odds(regression), self.l);
        let reference = l.quote(&self.names[self.study.reference(self.fitted)]);
        let point = |odds: &Odds| {
            let (value, range) = odds.clear()?;
            let (term, class, ratio) = (&odds.term, l.quote(&self.names[odds.class]), ratio_format(Some(range))(value));
            let way = if value > 0.0 { l.pick("more", "なりやすい") } else { l.pick("less", "なりにくい") };
            let text = tr!(
                l,
                "{term}: {way} likely to be in {class} rather than {reference} (odds × {ratio}).",
                "{term}: {reference}と比べて{class}に{way}（オッズは{ratio}倍）。"
            );
            Some(Point { up: value > 0.0, text })
        };
        let points: Vec<Point> = odds.iter().filter_map(point).collect();
        let findings = match points.len() {
            0 if !odds.iter().any(Odds::lacks_interval) => Some(Block::paragraph(
                l.pick("No predictor clearly changes the odds.", "オッズをはっきり変える列はありません。"),
            )),
            1..=MOST_POINTS => Some(Block::Points { points }),
            _ => None,
        };
        let mut warnings: Vec<String> = Vec::new();
        for warning in odds.iter().filter_map(|odds| self.why_infinite(odds)) {
            warnings.extend((!warnings.contains(&warning)).then_some(warning));
        }
        let warnings = warnings.into_iter().map(|text| Block::note(Tone::Warning, text));
        warnings.chain(findings).chain([self.odds_table(&odds, regression.n).into()]).collect()
    }

    /// A predictor's title, quoted, with the level if it has levels.
    fn subject(self, odds: &Odds) -> Option<String> {
        let (title, l) = (self.titles([&odds.covariate?.name]), self.l);
        Some(match odds.level {
            Some((level, _)) => tr!(l, "{} in {title}", "{title}の{}", l.quote(level)),
            None => title,
        })
    }

    fn why_infinite(self, odds: &Odds) -> Option<String> {
        let (subject, l) = (self.subject(odds).filter(|_| odds.log_odds.is_none())?, self.l);
        Some(match odds.level {
            Some((_, count)) if count < FEW_CASES => tr!(
                l,
                "{subject} is rare, with {}, so some of its odds have no finite estimate. Merge it with another level.",
                "{subject}は{}しかないため、そのオッズの一部は有限の値になりません。他の水準とまとめてください。",
                cases(count, l)
            ),
            _ => tr!(
                l,
                "{subject} separates the classes perfectly, so some odds have no finite estimate. Merge levels, or remove the column.",
                "{subject}がクラスを完全に分けてしまうため、一部のオッズは有限の値になりません。水準をまとめるか、この列を外してください。"
            ),
        })
    }

    fn odds_table(self, odds: &[Odds], n: f64) -> Table {
        let (l, reference) = (self.l, self.l.quote(&self.names[self.study.reference(self.fitted)]));
        let columns = vec![
            Column::text(l.pick("Class", "クラス")),
            Column::text(l.pick("Predictor", "予測に使う列")),
            glossary::ODDS_RATIO.column(l),
            glossary::confidence(self.study.confidence, l),
            glossary::LOG_ODDS.column(l),
            glossary::STANDARD_ERROR.column(l),
        ];
        let mut table =
            Table::new(tr!(l, "Odds of each class against {reference}", "{reference}を基準としたオッズ"), columns);
        for odds in odds {
            let values = match odds.log_odds {
                Some(Estimate { value, se, .. }) if odds.covariate.is_none() => {
                    entries![NONE, NONE, number(value), optional(se, number)]
                }
                Some(Estimate { value, se, interval: range }) => {
                    let ratio = ratio_format(range);
                    let range = optional(range, |(low, high)| interval(low, high, ratio));
                    vec![ratio(value), range, number(value), optional(se, number)]
                }
                None => entries![NONE, NONE, NONE, NONE],
            };
            let labels = entries![&self.names[odds.class], &odds.term];
            table.push([labels, values].concat()).marked = odds.clear().is_some();
        }
        let size = if self.study.classes.is_weighted { glossary::EFFECTIVE_N.name(l) } else { "n" };
        table.note = Some(tr!(
            l,
            "Highlighted rows have an interval that excludes 1. {size} = {}",
            "色のついた行は区間が1を含みません。{size} = {}",
            fixed(n, 0)
        ));
        table
    }

    pub(super) fn odds_results(self, regression: &Regression) -> Vec<String> {
        let (odds, l) = (self.odds(regression), self.l);
        let describe = |odds: &Odds| {
            let ((value, range), term, class) = (odds.clear()?, &odds.term, l.quote(&self.names[odds.class]));
            let ratio = with_interval(value, range, ratio_format(Some(range)));
            Some(tr!(l, "{ratio} for {class} ({term})", "{term}の{class}に対するオッズ比 {ratio}"))
        };
        let clear = odds.iter().filter_map(describe).collect::<Vec<_>>().join(l.pick("; ", "、"));
        let mut unknown: Vec<String> =
            odds.iter().filter(|odds| odds.lacks_interval()).filter_map(|odds| self.subject(odds)).collect();
        unknown.sort();
        unknown.dedup();
        let reference = l.quote(&self.names[self.study.reference(self.fitted)]);
        let level = format::level(self.study.confidence);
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
                l.list(&unknown)
            )
        });
        found.into_iter().chain(unknown).collect()
    }
}
