//! A cross table in base R: the classical test, and the posterior gaps from Dirichlet draws.

use super::opening;
use super::syntax::{comment, quoted, strings, vector};
use crate::crosstab::{Crosstab, Fixed, Margins, RaoScott, Table, TableSettings};
use crate::report::{Language, Message, tr};

pub fn table_script(crosstab: &Crosstab, settings: &TableSettings, doubts: &[Message], l: Language) -> String {
    [opening(doubts, l), data(crosstab, settings, l), classical(crosstab, l), gaps(crosstab, settings, l)].join("\n")
}

fn matrix(table: &Table, cells: &[f64]) -> String {
    format!("matrix({}, nrow = {}, byrow = TRUE)", vector(cells), table.height())
}

fn data(crosstab: &Crosstab, settings: &TableSettings, l: Language) -> String {
    let table = &crosstab.findings.table;
    let note = settings.split.as_ref().map_or(String::new(), |split| {
        comment(&tr!(
            l,
            "This is the whole table. Its split by {} is not repeated here.",
            "これは全体の表です。{}で分けた表は再現しません。",
            l.quote(split)
        ))
    });
    let (counts, prior) = (matrix(table, &table.counts), matrix(table, &crosstab.prior.pseudo_counts));
    let [rows, columns] = [&table.rows, &table.columns].map(|side| strings(&side.labels));
    let [row_name, column_name] = [&table.rows, &table.columns].map(|side| quoted(side.name.as_deref().unwrap_or("")));
    let effects: Vec<f64> = (0..table.counts.len()).map(|cell| table.effect(cell)).collect();
    let effects = if table.has_design_effects() { matrix(table, &effects) } else { "1".into() };
    format!(
        r#"{note}counts <- {counts}
dimnames(counts) <- setNames(list({rows}, {columns}), c({row_name}, {column_name}))
prior <- {prior}
design_effect <- {effects}
print(counts)
"#
    )
}

fn classical(crosstab: &Crosstab, l: Language) -> String {
    let (pearson, caveat) = match crosstab.classical.rao_scott {
        None => (crosstab.classical.chi_square, String::new()),
        Some(RaoScott { pearson, f, df: [first, second], .. }) => {
            let caveat = tr!(
                l,
                "chisq.test ignores the survey weights' design effect, so do not report its p-value. Latentable corrects the same X-squared to the Rao-Scott F({first:.2}, {second:.2}) = {f:.3}.",
                "chisq.testはウェイトによるデザイン効果を無視するため、そのp値は報告しないでください。Latentableは同じカイ二乗値をRao-ScottのF({first:.2}, {second:.2}) = {f:.3}に補正しています。"
            );
            (pearson, comment(&caveat))
        }
    };
    format!("{caveat}# Latentable: X-squared = {pearson:.4}\nprint(chisq.test(counts, correct = FALSE))\n")
}

fn gaps(crosstab: &Crosstab, settings: &TableSettings, l: Language) -> String {
    let findings = &crosstab.findings;
    let mut note = comment(l.pick(
        "A gap is a cell's probability less what independence gives. R makes its own draws, so the last digits differ.",
        "gapはセルの確率と、独立な場合の確率との差です。Rは別の乱数を使うため、末尾の桁は一致しません。",
    ));
    if findings.table.counts.contains(&0.0) {
        note += &comment(l.pick(
            "Latentable may widen the intervals in the row and the column of an empty cell. These are not widened.",
            "Latentableは度数0のセルがある行と列の区間を広げることがあります。ここでは広げません。",
        ));
    }
    let (scaled, within) = match findings.posterior.fixed() {
        Fixed::Rows => ("prop.table(g, 1) * rowSums(counts) / sum(counts)", r#"sweep(gap, 1, rowSums(p), "/")"#),
        Fixed::Columns => {
            (r#"sweep(prop.table(g, 2), 2, colSums(counts) / sum(counts), "*")"#, r#"sweep(gap, 2, colSums(p), "/")"#)
        }
        Fixed::Total | Fixed::Both | Fixed::None => ("g / sum(g)", "gap"),
    };
    let (definition, margins) = match settings.margins {
        Margins::Joint => (String::new(), "rowSums(p), colSums(p)"),
        Margins::Separate => (separate_margin(crosstab), "draw_margin(rowSums), draw_margin(colSums)"),
    };
    let (draws, tail) = (findings.posterior.draws(), findings.level.tail() as f32);
    format!(
        r#"{note}{definition}gaps <- replicate({draws}, {{
  g <- matrix(rgamma(length(counts), counts / design_effect + prior), nrow(counts)) * design_effect
  p <- {scaled}
  gap <- p - outer({margins})
  {within}
}})
summarise <- function(f, ...) structure(apply(gaps, 1:2, f, ...), dimnames = dimnames(counts))
print(list(gap = summarise(mean), lower = summarise(quantile, {tail}), upper = summarise(quantile, 1 - {tail})), digits = 3)
"#
    )
}

/// An R function that draws one margin apart from the cells. A total's design effect is the mean of its cases'.
fn separate_margin(crosstab: &Crosstab) -> String {
    let prior = crosstab.prior.per_cell.unwrap_or(1.0);
    format!(
        r#"draw_margin <- function(sums) {{
  effect <- sums(counts * design_effect) / sums(counts)
  prop.table(rgamma(length(effect), sums(counts) / effect + {prior}) * effect)
}}
"#
    )
}
