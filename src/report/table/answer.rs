//! The first screen of a cross table: whether there is an association, how strong, and where.

use super::Writer;
use crate::crosstab::Findings;
use crate::report::document::{Block, Tone};
use crate::report::format::{amount, fixed};
use crate::report::{Language, tr};

/// A table that is not clearly associated is borderline under this p-value.
const BORDERLINE: f64 = 0.15;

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

pub(super) fn headline(findings: &Findings, l: Language) -> String {
    let (rows, columns) = sides(findings, l);
    let strength = strength_word(findings.basis.effect_size(), l);
    match (findings.verdict.associated, direction(findings, l)) {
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
        (true, Some(direction)) => tr!(
            l,
            "There is a {strength} association between {rows} and {columns}: {direction}.",
            "{rows}と{columns}の間には{strength}関連があり、{direction}傾向があります。"
        ),
    }
}

/// The lowest and the highest level of the rows, and of the columns, quoted.
pub(super) fn ends(findings: &Findings, l: Language) -> [[String; 2]; 2] {
    [&findings.table.rows, &findings.table.columns].map(|axis| {
        let levels = axis.ascending();
        [levels[0], levels[levels.len() - 1]].map(|level| l.quote(&axis.labels[level]))
    })
}

/// An ordered table's direction. Where the labels do not say which end is high, it names the ends.
fn direction(findings: &Findings, l: Language) -> Option<String> {
    let (rises, table) = (findings.rises?, &findings.table);
    if table.rows.by_value().is_some() && table.columns.by_value().is_some() {
        let way = if rises { l.pick("higher", "高く") } else { l.pick("lower", "低く") };
        return Some(tr!(l, "the higher one is, the {way} the other tends to be", "一方が高いほどもう一方が{way}なる"));
    }
    let [[_, row], columns] = ends(findings, l);
    Some(tr!(
        l,
        "the nearer the first is to {row}, the nearer the second tends to be to {}",
        "前者が{row}に近いほど後者が{}に近づく",
        columns[usize::from(rises)]
    ))
}

impl Writer<'_> {
    pub(super) fn answer(self) -> Vec<Block> {
        let (findings, l) = (&self.crosstab.findings, self.l);
        let joined =
            |sentences: Vec<Option<String>>| sentences.into_iter().flatten().collect::<Vec<_>>().join(l.pick(" ", ""));
        let mut blocks =
            vec![Block::Headline { text: joined(vec![Some(headline(findings, l)), self.reversal_headline()]) }];
        blocks.extend(self.prior_note().into_iter().chain(self.split_finding()));
        blocks.push(Block::paragraph(joined(vec![self.leading_rates(), self.order_note(), Some(self.evidence())])));
        blocks.extend(
            (self.view.standing_out() > 0 && findings.cells.len() > 4)
                .then(|| Block::Points { points: self.view.points() }),
        );
        let title = match (&findings.table.rows.name, &findings.table.columns.name) {
            (Some(rows), Some(columns)) => format!("{rows} × {columns}"),
            _ => l.pick("Which cells stand out", "目立つセル").into(),
        };
        blocks.push(self.view.shaded(title, true));
        blocks.extend(self.study.notices().map(|notice| Block::notice(&notice, l)));
        blocks
    }

    fn prior_note(self) -> Option<Block> {
        let (prior, l) = (&self.crosstab.prior, self.l);
        let (worth, cases) = (amount(prior.given().sum()), fixed(self.crosstab.cases, 0));
        let text = tr!(
            l,
            "A prior is in force. It is worth {worth} cases beside the {cases} observed, and these findings and rates rest on both. The classical tests use the observed cases alone.",
            "事前分布が指定されています。観測した{cases}件に加えて{worth}件分の重みがあり、ここでの結論と割合は両方にもとづきます。古典的な検定は観測したデータだけを使います。"
        );
        prior.is_in_force().then(|| Block::note(Tone::Warning, text))
    }

    /// What the headline's "higher" means where the labels are words; or a direction that it was too unsure to give.
    fn order_note(self) -> Option<String> {
        let (findings, l) = (&self.crosstab.findings, self.l);
        let (direction, sides) = (direction(findings, l)?, [&findings.table.rows, &findings.table.columns]);
        let hint = (!findings.verdict.associated).then(|| {
            tr!(l, "Taken in order, the levels hint that {direction}.", "順序を考えると、{direction}兆しがあります。")
        });
        let has_words = sides.iter().flat_map(|side| &side.labels).any(|label| label.parse::<f64>().is_err());
        let [[_, row], [_, column]] = ends(findings, l);
        let highest = (has_words && sides.iter().all(|side| side.by_value().is_some()))
            .then(|| tr!(l, "The high ends are {row} and {column}.", "高い側は{row}と{column}です。"));
        hint.into_iter().chain(highest).reduce(|first, second| first + l.pick(" ", "") + &second)
    }

    /// How the table compares with chance, and how many cells stand out.
    fn evidence(self) -> String {
        let (findings, l) = (&self.crosstab.findings, self.l);
        let (cells, standing_out) = (amount(findings.cells.len() as f64), self.view.standing_out());
        let prior = if self.crosstab.prior.is_in_force() { l.pick(" and the prior", "と事前分布") } else { "" };
        let data = tr!(l, "{} cases{prior}", "{}件のデータ{prior}", fixed(self.crosstab.cases, 0));
        match (findings.verdict.associated, standing_out) {
            (false, _) if findings.verdict.p < BORDERLINE => tr!(
                l,
                "It is borderline: with {data}, chance alone gives differences like these about one time in {}.",
                "判断が分かれるところです。{data}では、この程度の違いは偶然でも約{}回に1回生じます。",
                fixed(1.0 / findings.verdict.p, 0)
            ),
            (false, _) => tr!(
                l,
                "With {data}, chance alone often gives differences like these. A small association is still possible.",
                "{data}では、この程度の違いは偶然でもよく生じます。小さな関連がある可能性は残ります。"
            ),
            (true, _) if findings.cells.len() == 4 => tr!(
                l,
                "With {data}, chance alone seldom gives such a difference.",
                "{data}では、この違いは偶然ではめったに生じません。"
            ),
            (true, 0) => tr!(
                l,
                "It is spread over the table: with {data}, no single cell stands out.",
                "関連は表全体に広がっており、{data}では単独で目立つセルはありません。"
            ),
            (true, 1) => tr!(
                l,
                "With {data}, 1 of the {cells} cells stands out.",
                "{data}で、{cells}セルのうち1セルが目立っています。"
            ),
            (true, _) if standing_out == findings.cells.len() => tr!(
                l,
                "With {data}, all {cells} cells stand out. The clearest:",
                "{data}で、{cells}セルすべてに偶然では説明しにくい偏りがあります。主なものは次のとおりです。"
            ),
            (true, _) => tr!(
                l,
                "With {data}, {standing_out} of the {cells} cells stand out. The clearest:",
                "{data}で、{cells}セルのうち{standing_out}セルが目立っています。主なものは次のとおりです。"
            ),
        }
    }
}
