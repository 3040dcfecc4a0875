//! The comparison of models, whose rows appear and improve as the search goes on.

use super::{Writer, model_name, variant_name};
use crate::mixture::{Classes, Criteria, Family, Fit, Fitted, ModelChoice};
use crate::report::document::{Block, Change, Column, Table};
use crate::report::figure::{Axis, Chart, Ink, Layer, Plot, Shape};
use crate::report::format::{NONE, amount, fixed, optional, p_value, percent};
use crate::report::{Language, entries, glossary, tr};
use crate::study::{ClassStudy, Edit};

pub(super) fn section(study: &ClassStudy, l: Language) -> Vec<Block> {
    let classes = &study.classes;
    let has_curve =
        classes.solved().any(|fitted| classes.solved().any(|other| other.class_count() != fitted.class_count()));
    let mut blocks: Vec<Block> = has_curve.then(|| criteria_chart(classes, l)).into_iter().collect();
    blocks.push(comparison(study, l).into());
    if classes.is_complete() && classes.fits.iter().flatten().any(Fit::is_rough) {
        blocks.push(Block::paragraph(l.pick(
            "Models marked “rough” were far behind the best, so their search was cut short. They may fit better than shown. Opening one finishes it.",
            "「概算」のモデルは最良のモデルに大きく劣るため、探索を途中で打ち切りました。実際の当てはまりは表の値よりよいことがあります。表示すると最後まで計算します。",
        )));
        let all = [Edit::Finish(classes.choices().collect())];
        blocks.push(Block::buttons(vec![Change::new(
            l.pick("Finish all the models", "すべて最後まで計算する"),
            all,
            false,
        )]));
    }
    blocks
}

/// The change that puts a model on view. A rough one is finished, and stays so when another is opened.
pub(super) fn opening(study: &ClassStudy, fit: &Fit, label: impl Into<String>, is_shown: bool) -> Change {
    let finish = || Edit::Finish(study.requests.finish.iter().copied().chain([fit.choice]).collect());
    Change::new(label, [Edit::Model(fit.choice)].into_iter().chain(fit.is_rough().then(finish)), is_shown)
}

fn remark(fit: &Fit, is_recommended: bool, l: Language) -> &'static str {
    match &fit.solution {
        Some(_) if !fit.identified => l.pick("not identified", "識別不能"),
        _ if fit.is_rough() => l.pick("rough", "概算"),
        None => l.pick("collapsed", "退化"),
        Some(solution) if !solution.converged => l.pick("not converged", "未収束"),
        Some(_) if is_recommended => l.pick("recommended", "推奨"),
        Some(_) => "",
    }
}

impl Writer<'_> {
    /// The other models that were not sound, each with the reason.
    pub(super) fn set_aside(self) -> Option<String> {
        let (classes, l) = (&self.study.classes, self.l);
        // A rough fit with no solution may still have one.
        let is_unsound = |fit: &&Fit| !fit.is_sound() && (!fit.is_rough() || fit.solution.is_some());
        let unsound =
            classes.fits.iter().flatten().filter(is_unsound).filter(|fit| fit.choice != self.fitted.fit.choice);
        let describe = |fit: &Fit| {
            tr!(
                l,
                "{}, {}",
                "{}は{}",
                model_name(fit.choice, classes.items.count(Family::Normal), l),
                remark(fit, false, l)
            )
        };
        Some(unsound.map(describe).collect::<Vec<_>>().join(l.pick("; ", "、"))).filter(|models| !models.is_empty())
    }
}

fn comparison(study: &ClassStudy, l: Language) -> Table {
    use glossary::*;
    let classes = &study.classes;
    let recommended = classes.recommended().filter(|_| classes.is_complete());
    let chosen = study.chosen().ok().filter(|_| study.has_answer()).map(|fitted| fitted.index);
    // G² means something only where the table of patterns is well filled; that is the same for every model.
    let has_goodness = classes
        .solved()
        .next()
        .and_then(Fitted::goodness)
        .is_some_and(|goodness| goodness.complete_cases >= goodness.df);
    let mut columns = vec![Column::text(l.pick("Model", "モデル")), Column::text(l.pick("Status", "状態"))];
    columns.extend(
        [BIC, ENTROPY, SMALLEST, FOUND, LOG_LIKELIHOOD, PARAMETERS, AIC, ADJUSTED_BIC, CAIC, AWE, ICL]
            .map(|term| term.column(l)),
    );
    columns
        .extend([G_SQUARE, CHI_SQUARE, MODEL_DF, P_VALUE].iter().filter(|_| has_goodness).map(|term| term.column(l)));
    let (width, mut table) = (columns.len(), Table::new(l.pick("Models compared", "比較したモデル"), columns));
    for (index, fit) in classes.fits.iter().enumerate().filter_map(|(index, fit)| Some((index, fit.as_ref()?))) {
        let mut cells = entries![
            model_name(fit.choice, classes.items.count(Family::Normal), l),
            remark(fit, recommended == Some(index), l),
        ];
        if let Some(fitted) = classes.fitted(index) {
            let (solution, Criteria { aic, bic, adjusted_bic, caic, awe, icl }) =
                (fitted.solution, fitted.solution.criteria);
            let found = if fit.choice.classes == 1 || fit.is_rough() {
                NONE.into()
            } else {
                amount(solution.times_found as f64)
            };
            let smallest = solution.shares.iter().copied().fold(1.0, f64::min);
            cells.extend([
                fixed(bic, 1),
                optional(solution.entropy, |x| fixed(x, 2)),
                percent(smallest, 1),
                found,
                fixed(solution.log_likelihood, 3),
                amount(fit.parameters as f64),
            ]);
            cells.extend([aic, adjusted_bic, caic, awe, icl].map(|criterion| fixed(criterion, 1)));
            if let Some(goodness) = has_goodness.then(|| fitted.goodness()).flatten() {
                table.note = (goodness.complete_cases < classes.cases).then(|| {
                    tr!(
                        l,
                        "G² and X² use only the {} complete cases; for their p-values use the bootstrap.",
                        "G²とX²は欠損のない{}件だけで計算しています。p値はブートストラップで求めてください。",
                        amount(goodness.complete_cases)
                    )
                });
                cells.extend([
                    fixed(goodness.g_square, 2),
                    fixed(goodness.chi_square, 2),
                    amount(goodness.df),
                    optional(goodness.log_p.filter(|_| fit.identified), p_value),
                ]);
            }
        }
        cells.resize(width, NONE.into());
        let (row, is_chosen) = (table.push(cells), chosen == Some(index));
        let label = if is_chosen { l.pick("Shown", "表示中") } else { l.pick("Show", "表示") };
        (row.marked, row.change) =
            (is_chosen, (chosen.is_some() && fit.solution.is_some()).then(|| opening(study, fit, label, is_chosen)));
    }
    table
}

/// BIC for each kind of model; with only one kind, BIC beside two other criteria.
fn criteria_chart(classes: &Classes, l: Language) -> Block {
    let mut kinds: Vec<ModelChoice> = classes.choices().collect();
    kinds.sort_by_key(|choice| (choice.covariance, choice.styles));
    kinds.dedup_by(|a, b| a.is_like(*b));
    let curve = |series: usize, name: &str, kind: ModelChoice, criterion: fn(&Criteria) -> f64| {
        let fits = classes.solved().filter(|fitted| fitted.fit.choice.is_like(kind));
        let mut points: Vec<(f64, f64)> =
            fits.map(|fitted| (fitted.class_count() as f64, criterion(&fitted.solution.criteria))).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        Layer::new(Some(name.into()), Ink::Series(series), Shape::MarkedLine, points)
    };
    let (title, layers) = match kinds[..] {
        [only] => {
            let adjusted = curve(1, glossary::ADJUSTED_BIC.name(l), only, |criteria| criteria.adjusted_bic);
            (
                l.pick("Criterion", "情報量規準"),
                vec![
                    curve(0, "BIC", only, |criteria| criteria.bic),
                    adjusted,
                    curve(2, "AIC", only, |criteria| criteria.aic),
                ],
            )
        }
        _ => {
            let bic = |(series, &kind)| {
                let name = variant_name(kind, classes.items.count(Family::Normal), l);
                let name = name.as_deref().unwrap_or(l.pick("one answering style", "回答スタイル1種"));
                curve(series, name, kind, |criteria| criteria.bic)
            };
            ("BIC", kinds.iter().enumerate().map(bic).collect())
        }
    };
    let plot =
        Plot { x: Axis::titled(l.pick("Number of classes", "クラス数")).whole(), y: Axis::titled(title), layers };
    let caption = l.pick(
        "Lower is better. Where the curve flattens, further classes add little.",
        "低いほどよいモデルです。曲線が平らになった先は、クラスを増やしてもあまり改善しません。",
    );
    Block::figure(l.pick("BIC against the number of classes", "クラス数とBIC"), caption, Chart::Plot(plot))
}
