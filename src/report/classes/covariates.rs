//! Columns that predict membership, inside the model or as a third step.

use super::{Writer, toggled};
use crate::data::{Kind, Variable};
use crate::mixture::{Coding, Covariate, Regression};
use crate::report::document::{Block, Change, Control, ControlStyle};
use crate::report::figure::{Axis, Chart, Ink, Layer, Plot, Shape};
use crate::report::format::percent;
use crate::report::tr;
use crate::stats::Estimate;
use crate::study::Edit;

impl<'a> Writer<'a> {
    pub(super) fn covariates(self) -> Vec<Block> {
        let (l, inside, predictors) = (self.l, &self.study.settings.covariates, &self.study.requests.predictors);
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
        let chosen = if is_inside { &settings.covariates } else { &self.study.requests.predictors };
        let edit = if is_inside { Edit::Covariates } else { Edit::Predictors };
        let check = |variable: &&Variable| {
            let name = &variable.name;
            Change::new(self.records.title(name), [edit(toggled(chosen, name))], chosen.contains(name))
        };
        let mut controls = vec![Control::new(
            l.pick("Predict membership from", "所属を予測する列"),
            ControlStyle::Checks,
            others.iter().map(check).collect(),
        )];
        if chosen.is_empty() {
            return Block::controls(controls);
        }
        let codes: Vec<Change> = self
            .regressions()
            .flat_map(|regression| &regression.covariates)
            .filter_map(|covariate| self.coding_choice(covariate))
            .collect();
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
                [Edit::Predictors(chosen.clone()), Edit::Covariates(Vec::new())],
                !is_inside,
            ),
            Change::new(
                l.pick("Refit with predictors", "予測変数を含めて再推定"),
                [Edit::Predictors(Vec::new()), Edit::Covariates(chosen.clone())],
                is_inside,
            ),
        ];
        let reference = |(class, name): (usize, &String)| {
            Change::new(name, [Edit::Reference(class + 1)], class == self.study.reference(self.fitted))
        };
        controls.push(Control::new(l.pick("Method", "方法"), ControlStyle::Switch, ways));
        controls.push(Control::new(
            l.pick("Odds against", "基準クラス"),
            ControlStyle::Select,
            self.names.iter().enumerate().map(reference).collect(),
        ));
        Block::controls(controls)
    }

    /// The regressions inside the model and in a third step, as far as there are any.
    pub(super) fn regressions(self) -> impl Iterator<Item = &'a Regression> {
        let third = self.study.third_step(self.fitted, self.records).into_iter().flatten();
        self.study.regression(self.fitted).into_iter().chain(third.map(|(regression, _)| regression))
    }

    /// For a covariate of a few numbers, the change from one slope to a term for each level, or back.
    fn coding_choice(self, Covariate { name, coding, .. }: &Covariate) -> Option<Change> {
        let variable = self.records.variable(name).ok()?;
        if variable.kind != Kind::Categorical || variable.summary.levels.len() < 3 || !variable.has_number_labels() {
            return None;
        }
        let (settings, has_levels) = (&self.study.settings, matches!(coding, Coding::Levels(_)));
        let listed = |list: &[String], is_in: bool| {
            if list.contains(name) == is_in { list.to_vec() } else { toggled(list, name) }
        };
        let other_way =
            [Edit::Factors(listed(&settings.factors, !has_levels)), Edit::Slopes(listed(&settings.slopes, has_levels))];
        Some(Change::new(self.records.title(name), other_way, has_levels))
    }

    fn regression(self, regression: &Regression) -> Vec<Block> {
        let curves = (0..regression.covariates.len()).map(|covariate| self.curve(regression, covariate));
        self.odds_blocks(regression).into_iter().chain(curves).collect()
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
