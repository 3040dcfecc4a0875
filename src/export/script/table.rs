//! A cross table in base R: the classical test, and the posterior gaps from Dirichlet draws.

use super::opening;
use super::syntax::{comment, quoted, strings, vector};
use crate::crosstab::{Crosstab, Fixed, Margins, Table, TableSettings};
use crate::report::{Language, Message, tr};

pub fn table_script(crosstab: &Crosstab, settings: &TableSettings, doubts: &[Message], l: Language) -> String {
    [opening(doubts, l), data(crosstab, settings, l), classical(crosstab, l), gaps(crosstab, settings, l)].join("\n")
}

fn matrix(table: &Table, cells: &[f64]) -> String {
    format!("matrix({}, nrow = {}, byrow = TRUE)", vector(cells), table.height())
}

/// `None` if there are no survey weights.
fn design_effects(table: &Table) -> Option<Vec<f64>> {
    let effects: Vec<f64> = (0..table.counts.len()).map(|cell| table.effect(cell)).collect();
    effects.iter().any(|&effect| effect != 1.0).then_some(effects)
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
    let effects = design_effects(table).map_or("1".into(), |effects| matrix(table, &effects));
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
    let caveat = design_effects(&crosstab.findings.table).map_or(String::new(), |_| {
        comment(l.pick(
            "chisq.test takes weighted counts for cases and ignores the design effect, so do not report its p-value.",
            "chisq.testはウェイト付きの度数をそのまま件数として扱い、デザイン効果を無視します。このp値は報告しないでください。",
        ))
    });
    let chi_square = crosstab.classical.chi_square;
    format!("{caveat}# Latentable: X-squared = {chi_square:.4}\nprint(chisq.test(counts, correct = FALSE))\n")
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
    let margin_prior = crosstab.prior.per_cell.unwrap_or(1.0);
    let [rows, columns] = ["row", "col"].map(|side| match settings.margins {
        Margins::Joint => format!("{side}Sums(p)"),
        Margins::Separate => format!("prop.table(rgamma(n{side}(p), {side}Sums(counts) + {margin_prior}))"),
    });
    let (draws, tail) = (findings.posterior.draws(), findings.level.tail() as f32);
    format!(
        r#"{note}gaps <- replicate({draws}, {{
  g <- matrix(rgamma(length(counts), counts / design_effect + prior), nrow(counts)) * design_effect
  p <- {scaled}
  gap <- p - outer({rows}, {columns})
  {within}
}})
summarise <- function(f, ...) structure(apply(gaps, 1:2, f, ...), dimnames = dimnames(counts))
print(list(gap = summarise(mean), lower = summarise(quantile, {tail}), upper = summarise(quantile, 1 - {tail})), digits = 3)
"#
    )
}
