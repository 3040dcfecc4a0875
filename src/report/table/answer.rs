//! The first screen of a cross table: whether there is an association, how strong, and where.

use super::Writer;
use crate::crosstab::{Findings, Fixed, TableNotice};
use crate::report::document::Block;
use crate::report::format::{amount, decimals, fixed, percent};
use crate::report::{Language, tr};

/// The two sides' names, quoted.
fn sides(findings: &Findings, l: Language) -> (String, String) {
    match (&findings.table.rows.name, &findings.table.columns.name) {
        (Some(rows), Some(columns)) => (l.quote(rows), l.quote(columns)),
        (Some(rows), None) => (l.quote(rows), l.pick("the columns", "列").into()),
        (None, Some(columns)) => (l.pick("the rows", "行").into(), l.quote(columns)),
        (None, None) => (l.pick("the rows", "行").into(), l.pick("the columns", "列").into()),
    }
}

/// By Cohen's w, with the customary steps.
pub(super) fn strength_word(effect_size: f64, l: Language) -> &'static str {
    match effect_size {
        ..0.1 => l.pick("slight", "ごく弱い"),
        ..0.3 => l.pick("weak", "弱い"),
        ..0.5 => l.pick("moderate", "中程度の"),
        _ => l.pick("strong", "強い"),
    }
}

/// `rises` is the direction of an ordered table, where it has a clear one.
pub(super) fn headline(findings: &Findings, rises: Option<bool>, l: Language) -> String {
    let (rows, columns) = sides(findings, l);
    let strength = strength_word(findings.table.effect_size(), l);
    match (findings.verdict.associated, rises) {
        (false, _) => tr!(
            l,
            "There is no clear evidence of an association between {rows} and {columns}.",
            "{rows}と{columns}の間に、はっきりした関連は見られません。"
        ),
        (true, None) => tr!(
            l,
            "There is a {strength} association between {rows} and {columns}.",
            "{rows}と{columns}の間には、{strength}関連があります。"
        ),
        (true, Some(rises)) => tr!(
            l,
            "There is a {strength} association between {rows} and {columns}: the higher one is, the {} the other tends to be.",
            "{rows}と{columns}の間には{strength}関連があり、一方が高いほどもう一方が{}なる傾向があります。",
            way(rises, l)
        ),
    }
}

fn way(rises: bool, l: Language) -> &'static str {
    if rises { l.pick("higher", "高く") } else { l.pick("lower", "低く") }
}

impl Writer<'_> {
    pub(super) fn answer(self) -> Vec<Block> {
        let (findings, l) = (&self.crosstab.findings, self.l);
        let weighted = self.study.notices().find_map(|notice| match notice {
            TableNotice::KishWeights { cases, .. } => Some(*cases),
            _ => None,
        });
        let (cells, standing_out) = (amount(findings.cells.len() as f64), self.view.standing_out());
        let n = fixed(weighted.unwrap_or(findings.table.total), 0);
        let count = match (findings.verdict.associated, standing_out) {
            (false, _) if findings.verdict.p < 0.15 => tr!(
                l,
                "It is borderline: with {n} cases, chance alone gives differences like these about one time in {}.",
                "判断が分かれるところです。{n}件のデータでは、この程度の違いは偶然でも約{}回に1回生じます。",
                fixed(1.0 / findings.verdict.p, 0)
            ),
            (false, _) => tr!(
                l,
                "With {n} cases, chance alone often gives differences like these. A small association is still possible.",
                "{n}件のデータでは、この程度の違いは偶然でもよく生じます。小さな関連がある可能性は残ります。"
            ),
            (true, _) if findings.cells.len() == 4 => tr!(
                l,
                "With {n} cases, chance alone seldom gives such a difference.",
                "{n}件のデータでは、この違いは偶然ではめったに生じません。"
            ),
            (true, 0) => tr!(
                l,
                "It is spread over the table: with {n} cases, no single cell stands out.",
                "関連は表全体に広がっており、{n}件のデータでは単独で目立つセルはありません。"
            ),
            (true, 1) => tr!(
                l,
                "With {n} cases, 1 of the {cells} cells stands out.",
                "{n}件のデータで、{cells}セルのうち1セルが目立っています。"
            ),
            (true, _) if standing_out == findings.cells.len() => tr!(
                l,
                "With {n} cases, all {cells} cells stand out. The clearest:",
                "{n}件のデータで、{cells}セルすべてに偶然では説明しにくい偏りがあります。主なものは次のとおりです。"
            ),
            (true, _) => tr!(
                l,
                "With {n} cases, {standing_out} of the {cells} cells stand out. The clearest:",
                "{n}件のデータで、{cells}セルのうち{standing_out}セルが目立っています。主なものは次のとおりです。"
            ),
        };
        let rises = self.trend();
        let hint = rises.filter(|_| !findings.verdict.associated).map(|rises| {
            tr!(
                l,
                "Taken in order, the levels hint that the higher one side is, the {} the other.",
                "順序を考えると、一方が高いほどもう一方は{}なる兆しがあります。",
                way(rises, l)
            )
        });
        let text =
            [self.two_rates(), hint, Some(count)].into_iter().flatten().collect::<Vec<_>>().join(l.pick(" ", ""));
        let mut blocks = vec![Block::Headline { text: headline(findings, rises, l) }];
        blocks.extend(self.split_finding().into_iter().chain([Block::paragraph(text)]));
        blocks.extend(
            (standing_out > 0 && findings.cells.len() > 4).then(|| Block::Points { points: self.view.points() }),
        );
        let title = match (&findings.table.rows.name, &findings.table.columns.name) {
            (Some(rows), Some(columns)) => format!("{rows} × {columns}"),
            _ => l.pick("Which cells stand out", "目立つセル").into(),
        };
        blocks.push(self.view.shaded(title, true));
        blocks.extend(self.study.notices().map(|notice| Block::notice(notice, l)));
        blocks
    }

    /// A 2x2 is two rates, as in an A/B test.
    fn two_rates(self) -> Option<String> {
        let (findings, l) = (&self.crosstab.findings, self.l);
        let cell = (findings.cells.len() == 4).then(|| self.crosstab.leading_cell())?;
        let by_columns = findings.posterior.fixed() == Fixed::Columns;
        let side = |cell: usize| (self.view.group_and_outcome(cell), self.view.shares(cell).0);
        let (([group, outcome], high), ([other, _], low)) = (side(cell), side(cell ^ if by_columns { 1 } else { 2 }));
        let digits = decimals(100.0 * high, 2).max(1);
        let (gap, high, low) = (fixed(100.0 * (high - low), digits), percent(high, digits), percent(low, digits));
        Some(tr!(
            l,
            "{outcome} is {high} in {group} against {low} in {other}, a difference of {gap} points.",
            "{outcome}の割合は{group}で{high}、{other}で{low}で、差は{gap}ポイントです。"
        ))
    }

    /// The direction of an ordered table, where tau-b's interval shows one.
    fn trend(self) -> Option<bool> {
        let findings = &self.crosstab.findings;
        // It takes another pass over all the draws, which a large table leaves until its measures are opened.
        let is_worded =
            findings.table.rows.ordered && findings.table.columns.ordered && (5..=2500).contains(&findings.cells.len());
        let tau = is_worded.then(|| findings.measures())?.tau_b?.posterior;
        // On thousands of cases a U-shape shows a trace of a trend, which would not describe it.
        (tau.excludes(0.0) && tau.median.abs() > findings.table.strength() / 2.0).then_some(tau.median > 0.0)
    }
}
