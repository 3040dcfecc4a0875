//! The first screen of a cross table: whether there is an association, how strong, and where.

use serde_json::json;

use super::{FindingsView, Writer, scan_table};
use crate::crosstab::{Findings, Fixed};
use crate::report::document::{Block, Tone};
use crate::report::format::{amount, decimals, fixed, interval, percent};
use crate::report::{Language, Worded, tr};
use crate::study::TableStudy;

/// The two sides' names, quoted.
fn sides(findings: &Findings, l: Language) -> (String, String) {
    match (&findings.table.rows.name, &findings.table.columns.name) {
        (Some(rows), Some(columns)) => (l.quote(rows), l.quote(columns)),
        (Some(rows), None) => (l.quote(rows), l.pick("the columns", "列").into()),
        (None, Some(columns)) => (l.pick("the rows", "行").into(), l.quote(columns)),
        (None, None) => (l.pick("the rows", "行").into(), l.pick("the columns", "列").into()),
    }
}

/// Strength goes by Cohen's w, with the customary steps at 0.1, 0.3 and 0.5.
fn headline(findings: &Findings, l: Language) -> String {
    let (table, (rows, columns)) = (&findings.table, sides(findings, l));
    if !findings.verdict.associated {
        return tr!(
            l,
            "There is no clear evidence of an association between {rows} and {columns}.",
            "{rows}と{columns}の間に、はっきりした関連は見られません。"
        );
    }
    let mut w = table.strength() * ((table.height().min(table.width()) - 1) as f64).sqrt();
    // A rare outcome keeps w small however much it changes, so a 2x2 also goes by its odds ratio: r is about ln OR / 3.63.
    if let [a, b, c, d] = table.counts[..] {
        w = w.max((((a + 0.5) * (d + 0.5) / ((b + 0.5) * (c + 0.5))).ln().abs() / 3.63).min(0.49));
    }
    let strength = match w {
        ..0.1 => l.pick("slight", "ごく弱い"),
        ..0.3 => l.pick("weak", "弱い"),
        ..0.5 => l.pick("moderate", "中程度の"),
        _ => l.pick("strong", "強い"),
    };
    tr!(
        l,
        "There is a {strength} association between {rows} and {columns}.",
        "{rows}と{columns}の間には、{strength}関連があります。"
    )
}

impl Writer<'_> {
    pub(super) fn answer(self) -> Vec<Block> {
        let (findings, l) = (&self.crosstab.findings, self.l);
        let (cells, standing_out, n) =
            (amount(findings.cells.len() as f64), self.view.standing_out(), fixed(findings.table.total, 0));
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
            (true, _) => tr!(
                l,
                "With {n} cases, {standing_out} of the {cells} cells stand out. The clearest:",
                "{n}件のデータで、{cells}セルのうち{standing_out}セルが目立っています。主なものは次のとおりです。"
            ),
        };
        let text = [self.two_rates(), self.trend(), Some(count)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(l.pick(" ", ""));
        let mut blocks = vec![Block::Headline { text: headline(findings, l) }, Block::paragraph(text)];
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
        let (table, cell) = (&findings.table, (findings.cells.len() == 4).then(|| self.crosstab.leading_cell())?);
        let by_columns = findings.posterior.fixed() == Fixed::Columns;
        let side = |cell: usize| {
            let ((row, column), (i, j)) = (self.view.labels(cell), table.place(cell));
            let (group, outcome, cases) =
                if by_columns { (column, row, table.column_totals[j]) } else { (row, column, table.row_totals[i]) };
            (l.quote(&group), l.quote(&outcome), table.counts[cell] / cases)
        };
        let ((group, outcome, high), (other, _, low)) = (side(cell), side(cell ^ if by_columns { 1 } else { 2 }));
        let digits = decimals(100.0 * high, 2).max(1);
        let (gap, high, low) = (fixed(100.0 * (high - low), digits), percent(high, digits), percent(low, digits));
        Some(tr!(
            l,
            "{outcome} is {high} in {group} against {low} in {other}, a difference of {gap} points.",
            "{outcome}の割合は{group}で{high}、{other}で{low}で、差は{gap}ポイントです。"
        ))
    }

    /// The direction of an ordered table, where tau-b's interval shows one.
    fn trend(self) -> Option<String> {
        let (findings, l) = (&self.crosstab.findings, self.l);
        // It takes another pass over all the draws, which a large table leaves until its measures are opened.
        let is_worded =
            findings.table.rows.ordered && findings.table.columns.ordered && (5..=2500).contains(&findings.cells.len());
        let tau = is_worded.then(|| findings.measures())?.tau_b?.posterior;
        let (value, range) = (fixed(tau.median, 2), interval(tau.lower, tau.upper, |x| fixed(x, 2)));
        let way = if tau.median > 0.0 { l.pick("higher", "高く") } else { l.pick("lower", "低く") };
        tau.excludes(0.0).then(|| match findings.verdict.associated {
            true => tr!(l, "The higher one side is, the {way} the other tends to be (rank correlation {value} {range}).", "一方が高いほど、もう一方が{way}なる傾向があります（順位相関 {value} {range}）。"),
            false => tr!(l, "Taken in order, the levels hint that the higher one side is, the {way} the other (rank correlation {value} {range}).", "順序を考えると、一方が高いほどもう一方は{way}なる兆しがあります（順位相関 {value} {range}）。"),
        })
    }

    pub(super) fn sensitivity(self) -> String {
        let (findings, l) = (&self.crosstab.findings, self.l);
        match self.crosstab.prior.sensitive_cells(&findings.table, findings.level) {
            0 => tr!(
                l,
                "The intervals hardly depend on the prior: halving or doubling it changes little.",
                "区間は事前分布にほとんど左右されません（半分や2倍にしてもほぼ同じです）。"
            ),
            cells => tr!(
                l,
                "In {cells} of the {} cells the data are thin enough for the prior to matter: halving or doubling it moves their intervals by over a quarter.",
                "{}セルのうち{cells}セルはデータが少なく、事前分布の影響を受けます（半分や2倍にすると区間が4分の1以上動きます）。",
                findings.cells.len()
            ),
        }
    }
}

pub(super) fn groups(study: &TableStudy, l: Language) -> Vec<Block> {
    let name = study.settings.split.as_deref().unwrap_or_default();
    let mut blocks = vec![Block::paragraph(l.pick(
        "Each group is analysed on its own, so one of many can stand out by chance.",
        "グループごとに別々に分析しています。グループが多いと、偶然どれかが目立つこともあります。",
    ))];
    for (label, crosstab) in &study.groups {
        let title = format!("{name}: {label}");
        match crosstab {
            Ok(crosstab) => {
                let findings = &crosstab.findings;
                blocks.push(Block::Note {
                    tone: Tone::Info,
                    title: Some(format!("{title} (n = {})", fixed(findings.table.total, 0))),
                    text: headline(findings, l),
                });
                blocks.push(FindingsView::of_table(findings, l).shaded(title, false));
            }
            Err(error) => blocks.push(Block::Note { tone: Tone::Warning, title: Some(title), text: error.text(l) }),
        }
    }
    blocks
}

pub(super) fn scan(study: &TableStudy, l: Language) -> Vec<Block> {
    let counts = &study.tabulated.counts;
    let name =
        if study.settings.transpose { &counts.columns.name } else { &counts.rows.name }.clone().unwrap_or_default();
    let (quoted, clear, all) =
        (l.quote(&name), study.scanned.iter().filter(|column| column.associated).count(), study.scanned.len());
    let text = tr!(
        l,
        "{quoted} is clearly associated with {clear} of the {all} other columns, allowing for their number.",
        "列の数を考慮すると、{quoted}は他の{all}列のうち{clear}列とはっきり関連しています。"
    );
    let title = tr!(l, "Columns by their association with {quoted}", "{quoted}との関連が強い列");
    vec![
        Block::paragraph(text),
        scan_table(
            title,
            &study.scanned,
            &|column| column.into(),
            &|column| json!({ "rows": name, "columns": column }),
            l,
        )
        .into(),
    ]
}
