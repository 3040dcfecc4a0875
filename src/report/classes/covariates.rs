//! Columns that predict membership, inside the model or as a third step.

use serde_json::json;

use super::{Writer, toggled};
use crate::data::{Kind, Variable};
use crate::mixture::{Coding, Coefficient, Regression};
use crate::report::document::{Block, Change, Column, Control, ControlStyle, Point, Table, Tone};
use crate::report::figure::{Axis, Chart, Ink, Layer, Plot, Shape};
use crate::report::format::{NONE, fixed, from_ln, interval, number, optional, percent};
use crate::report::{glossary, tr};
use crate::stats::Estimate;

/// An odds ratio near 1, as for one more year of age, needs another digit.
pub(super) fn odds(ln: f64) -> String {
    if ln.abs() < 0.1 { fixed(ln.exp(), 3) } else { from_ln(ln) }
}

/// A predictor's log odds, if its interval excludes 0.
pub(super) fn clear_odds(coefficient: &Coefficient) -> Option<Estimate> {
    let is_clear = |odds: &Estimate| odds.interval.is_some_and(|(low, high)| low * high > 0.0);
    coefficient.log_odds.filter(|odds| coefficient.covariate.is_some() && is_clear(odds))
}

/// As where a predictor separates the classes, or the model is not identified.
pub(super) fn lacks_interval(coefficient: &Coefficient) -> bool {
    coefficient.covariate.is_some() && coefficient.log_odds.is_none_or(|odds| odds.interval.is_none())
}

impl Writer<'_> {
    pub(super) fn covariates(self) -> Vec<Block> {
        let (l, inside, predictors) = (self.l, &self.study.settings.covariates, &self.study.view.predictors);
        if self.other_columns().is_empty() && inside.is_empty() && predictors.is_empty() {
            return self.no_other_columns();
        }
        let mut blocks = vec![self.covariate_controls()];
        if let Some(regression) = self.study.regression(self.fitted) {
            blocks.push(Block::paragraph(l.pick(
                "The covariates are inside the model, so they help to form the classes.",
                "共変量はモデルに含まれており、クラス分けそのものにも影響します。",
            )));
            blocks.extend(self.regression(regression));
        }
        match self.study.third_step(self.fitted, self.records) {
            Some(Ok((regression, notice))) => {
                blocks.push(Block::paragraph(l.pick(
                    "The classes stay as they are, and the odds are corrected for cases assigned to the wrong class.",
                    "クラス分けは変えずに、割り当ての誤差を補正してオッズを推定しています。",
                )));
                blocks.extend(self.regression(regression));
                blocks.extend(notice.iter().map(|notice| Block::notice(notice, l)));
            }
            Some(Err(error)) => blocks.push(Block::obstacle(error, l)),
            None => {}
        }
        blocks
    }

    fn covariate_controls(self) -> Block {
        let (l, settings, others) = (self.l, &self.study.settings, self.other_columns());
        let is_inside = !settings.covariates.is_empty();
        let (key, chosen) =
            if is_inside { ("covariates", &settings.covariates) } else { ("predictors", &self.study.view.predictors) };
        let check = |key: &str, list: &[String], variable: &Variable| {
            Change::new(
                self.records.title(&variable.name),
                json!({ key: toggled(list, &variable.name) }),
                list.contains(&variable.name),
            )
        };
        let mut controls = vec![Control::new(
            l.pick("Predict membership from", "所属を予測する列"),
            ControlStyle::Checks,
            others.iter().map(|variable| check(key, chosen, variable)).collect(),
        )];
        if chosen.is_empty() {
            return Block::controls(controls);
        }
        let is_coded = |variable: &&&Variable| {
            let levels = &variable.summary.levels;
            chosen.contains(&variable.name)
                && variable.kind == Kind::Categorical
                && levels.len() > 2
                && levels.iter().all(|(label, _)| label.parse::<f64>().is_ok())
        };
        let codes: Vec<Change> =
            others.iter().filter(is_coded).map(|variable| check("factors", &settings.factors, variable)).collect();
        controls.extend((!codes.is_empty()).then(|| {
            Control::new(
                l.pick("Numbers that are only codes, not amounts", "量ではなく、単なるコードとして扱う列"),
                ControlStyle::Checks,
                codes,
            )
        }));
        let ways = vec![
            Change::new(
                l.pick("Keep classes fixed", "クラスは固定"),
                json!({ "predictors": chosen, "covariates": [] }),
                !is_inside,
            ),
            Change::new(
                l.pick("Refit with predictors", "予測変数を含めて再推定"),
                json!({ "predictors": [], "covariates": chosen }),
                is_inside,
            ),
        ];
        let reference = |(class, name): (usize, &String)| {
            Change::new(name, json!({ "reference": class + 1 }), class == self.study.reference(self.fitted))
        };
        controls.push(Control::new(l.pick("Method", "方法"), ControlStyle::Switch, ways));
        controls.push(Control::new(
            l.pick("Odds against", "基準クラス"),
            ControlStyle::Select,
            self.names.iter().enumerate().map(reference).collect(),
        ));
        Block::controls(controls)
    }

    fn regression(self, regression: &Regression) -> Vec<Block> {
        let (l, reference, mut separating) = (self.l, self.study.reference(self.fitted), Vec::new());
        let (coefficients, mut points) = (regression.coefficients(reference, self.study.confidence), Vec::new());
        let labels = [l.pick("Class", "クラス"), l.pick("Predictor", "予測に使う列")].map(Column::text);
        let numbers = [
            glossary::ODDS_RATIO.column(l),
            glossary::confidence(self.study.confidence, l),
            glossary::LOG_ODDS.column(l),
            glossary::STANDARD_ERROR.column(l),
        ];
        let mut table = Table::new(
            tr!(l, "Odds of each class against {}", "{}を基準としたオッズ", l.quote(&self.names[reference])),
            labels.into_iter().chain(numbers).collect(),
        );
        for coefficient in &coefficients {
            let (covariate, term) = (coefficient.covariate.as_ref(), self.term(regression, coefficient));
            points.extend(clear_odds(coefficient).map(|Estimate { value, .. }| {
                let (class, reference) = (l.quote(&self.names[coefficient.class]), l.quote(&self.names[reference]));
                let way =
                    if value > 0.0 { l.pick("more", "なりやすい") } else { l.pick("less", "なりにくい") };
                let text = tr!(
                    l,
                    "{term}: {way} likely to be in {class} rather than {reference} (odds × {}).",
                    "{term}: {reference}と比べて{class}に{way}（オッズは{}倍）。",
                    odds(value)
                );
                Point { up: value > 0.0, text }
            }));
            let values = match coefficient.log_odds {
                Some(Estimate { value, se, .. }) if covariate.is_none() => {
                    [NONE.into(), NONE.into(), number(value), optional(se, number)]
                }
                Some(Estimate { value, se, interval: range }) => [
                    odds(value),
                    optional(range, |(low, high)| interval(low, high, odds)),
                    number(value),
                    optional(se, number),
                ],
                None => [NONE; 4].map(String::from),
            };
            separating.extend(
                covariate.filter(|name| coefficient.log_odds.is_none() && !separating.contains(*name)).cloned(),
            );
            table.push([self.names[coefficient.class].clone(), term].into_iter().chain(values).collect()).marked =
                clear_odds(coefficient).is_some();
        }
        let n = if self.study.classes.is_weighted { glossary::EFFECTIVE_N.name(l) } else { "n" };
        table.note = Some(tr!(
            l,
            "Highlighted rows have an interval that excludes 1. {n} = {}",
            "色のついた行は区間が1を含みません。{n} = {}",
            fixed(regression.n, 0)
        ));
        let warning = (!separating.is_empty()).then(|| {
            let text = tr!(l, "{} separates the classes perfectly, so some odds have no finite estimate. Merge its levels, or remove it.", "{}がクラスを完全に分けてしまうため、一部のオッズは有限の値になりません。水準をまとめるか、この列を外してください。", l.quote_all(&separating));
            Block::note(Tone::Warning, text)
        });
        let findings = match points.len() {
            0 if !coefficients.iter().any(lacks_interval) => Some(Block::paragraph(
                l.pick("No predictor clearly changes the odds.", "オッズをはっきり変える列はありません。"),
            )),
            1..=8 => Some(Block::Points { points }),
            _ => None,
        };
        warning
            .into_iter()
            .chain(findings)
            .chain([table.into()])
            .chain((0..regression.covariates.len()).map(|covariate| self.curve(regression, covariate)))
            .collect()
    }

    pub(super) fn term(self, regression: &Regression, coefficient: &Coefficient) -> String {
        let l = self.l;
        let covariate =
            regression.covariates.iter().find(|covariate| Some(&covariate.name) == coefficient.covariate.as_ref());
        match covariate.map(|covariate| (self.records.title(&covariate.name), &covariate.coding)) {
            None => l.pick("(intercept)", "（切片）").into(),
            Some((title, Coding::Number(_))) => tr!(l, "{title}, for each 1 more", "{title}（1増えるごと）"),
            Some((title, Coding::Levels(labels))) => tr!(
                l,
                "{title} {} against {}",
                "{title}が{}（基準は{}）",
                l.quote(coefficient.level.as_deref().unwrap_or_default()),
                l.quote(&labels[0])
            ),
        }
    }

    fn curve(self, regression: &Regression, index: usize) -> Block {
        let (l, covariate, curve) = (self.l, &regression.covariates[index], regression.curve(index));
        let (title, axis) = (
            self.records.title(&covariate.name),
            Axis::titled(l.pick("Probability of the class", "所属確率")).percent().including(&[0.0, 1.0]),
        );
        let heading = tr!(l, "Class probabilities along {title}", "{title}と所属確率");
        let caption = l.pick("Any other predictors are held at their means.", "他の予測変数は平均に固定しています。");
        if let Coding::Levels(labels) = &covariate.coding {
            let rows = labels
                .iter()
                .cloned()
                .zip(curve.into_iter().map(|(_, priors)| priors.into_iter().map(Estimate::bare).collect()))
                .collect();
            return self.class_dots(&heading, caption, axis, rows, vec![(0, title.into())], &|x| percent(x, 0));
        }
        let line = |(class, name): (usize, &String)| {
            Layer::new(
                Some(name.clone()),
                Ink::Series(class),
                Shape::Line,
                curve.iter().map(|(x, priors)| (*x, priors[class])).collect(),
            )
        };
        Block::figure(
            heading,
            caption,
            Chart::Plot(Plot {
                x: Axis::titled(title),
                y: axis,
                layers: self.names.iter().enumerate().map(line).collect(),
            }),
        )
    }
}
