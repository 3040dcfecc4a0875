//! R scripts that repeat the plain fit, with the coded data inside them, for a sceptical reviewer.

use crate::crosstab::{Crosstab, Fixed, Margins, TableSettings};
use crate::mixture::{Covariance, Fitted};
use crate::report::{Language, tr};

/// An R string in ASCII, so that no label can end it or depend on the reader's locale.
fn quoted(text: &str) -> String {
    let letter = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        ' '..='~' => letter.into(),
        _ => format!("\\U{{{:x}}}", u32::from(letter).max(1)),
    };
    format!("\"{}\"", text.chars().map(letter).collect::<String>())
}

fn vector(values: impl IntoIterator<Item = String>) -> String {
    let values: Vec<String> = values.into_iter().collect();
    format!("c({})", values.chunks(12).map(|line| line.join(", ")).collect::<Vec<_>>().join(",\n  "))
}

fn labels(labels: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    vector(labels.into_iter().map(|label| quoted(label.as_ref())))
}

fn opening(l: Language) -> String {
    let version = env!("CARGO_PKG_VERSION");
    tr!(
        l,
        "# Repeats an analysis by Latentable {version}. This file holds the data that it used.\nset.seed(1)\n",
        "# Latentable {version} の分析をRで再現します。このファイルには分析に使ったデータが含まれています。\nset.seed(1)\n"
    )
}

/// In base R: the classical test, and the posterior gaps from Dirichlet draws.
pub fn table_script(crosstab: &Crosstab, settings: &TableSettings, l: Language) -> String {
    let (table, findings) = (&crosstab.findings.table, &crosstab.findings);
    let matrix = |values: &[f64]| {
        format!("matrix({}, nrow = {}, byrow = TRUE)", vector(values.iter().map(f64::to_string)), table.height())
    };
    let (scaled, within) = match findings.posterior.fixed() {
        Fixed::Rows => ("prop.table(g, 1) * rowSums(counts) / sum(counts)", "sweep(gap, 1, rowSums(p), \"/\")"),
        Fixed::Columns => {
            ("sweep(prop.table(g, 2), 2, colSums(counts) / sum(counts), \"*\")", "sweep(gap, 2, colSums(p), \"/\")")
        }
        _ => ("g / sum(g)", "gap"),
    };
    let effects: Vec<f64> = (0..table.counts.len()).map(|cell| table.effect(cell)).collect();
    let effects = if effects.iter().all(|&effect| effect == 1.0) { "1".into() } else { matrix(&effects) };
    let margins = match settings.margins {
        Margins::Joint => "rowSums(p), colSums(p)".into(),
        Margins::Separate => {
            let margin = |side: &str| {
                format!(
                    "prop.table(rgamma(n{side}(p), {side}Sums(counts) + {}))",
                    crosstab.prior.per_cell.unwrap_or(1.0)
                )
            };
            format!("{}, {}", margin("row"), margin("col"))
        }
    };
    let (opening, counts, prior) = (opening(l), matrix(&table.counts), matrix(&crosstab.prior.pseudo_counts));
    let (rows, columns, draws, tail) =
        (labels(&table.rows.labels), labels(&table.columns.labels), findings.posterior.draws(), findings.level.tail());
    let chi_square = crosstab.classical.chi_square;
    format!(
        r#"{opening}
counts <- {counts}
dimnames(counts) <- list({rows}, {columns})
prior <- {prior}
design_effect <- {effects}

# Latentable: X-squared = {chi_square:.4}
print(chisq.test(counts, correct = FALSE))

gaps <- replicate({draws}, {{
  g <- matrix(rgamma(length(counts), counts / design_effect + prior), nrow(counts)) * design_effect
  p <- {scaled}
  gap <- p - outer({margins})
  {within}
}})
summarise <- function(f, ...) structure(apply(gaps, 1:2, f, ...), dimnames = dimnames(counts))
print(list(gap = summarise(mean), lower = summarise(quantile, {tail:.4}), upper = summarise(quantile, 1 - {tail:.4})), digits = 3)
"#
    )
}

/// In poLCA for categorical items, or in mclust for numeric ones. Neither package fits both kinds at once.
pub fn class_script(fitted: Fitted, l: Language) -> Option<String> {
    let (items, classes) = (&fitted.classes.items, fitted.class_count());
    let (columns, terms) =
        (items.names().len(), items.covariates.iter().map(|covariate| covariate.terms()).sum::<usize>());
    let fit = match fitted.fit.choice.covariance {
        None => {
            let predictors = if terms == 0 || classes == 1 {
                "\"1\"".into()
            } else {
                format!("paste(names(data)[{columns} + 1:{terms}], collapse = \" + \")")
            };
            format!(
                r#"library(poLCA)
model <- as.formula(paste0("cbind(", toString(names(data)[1:{columns}]), ") ~ ", {predictors}))
fit <- poLCA(model, data, nclass = {classes}, nrep = 30, maxiter = 10000, na.rm = FALSE, verbose = FALSE)
cat("log-likelihood:", sprintf("%.3f", fit$llik), "\n")
print(fit$P)
print(setNames(fit$probs, items), digits = 3)"#
            )
        }
        Some(_) if !items.categorical.is_empty() || terms > 0 => return None,
        Some(covariance) => {
            let code = if columns > 1 {
                covariance.into()
            } else {
                <&str>::from(if covariance.is_shared() { Covariance::Eei } else { Covariance::Vvi }).split_at(1).0
            };
            let note = tr!(
                l,
                "# mclust takes complete rows only, and one start. This starts it from Latentable's classes.",
                "# mclustは欠損のない行と1つの初期値だけを使います。ここではLatentableのクラスを初期値にします。"
            );
            format!(
                r#"library(mclust)
{note}
data <- na.omit(data)
x <- setNames(data[1:{columns}], items)
start <- as.matrix(data[{columns} + 1:{classes}])
fit <- me(data = if (ncol(x) == 1) x[[1]] else x, modelName = "{code}", z = start / rowSums(start), control = emControl(tol = 1e-10))
cat("log-likelihood:", sprintf("%.3f", fit$loglik), "\n")
print(fit$parameters[c("pro", "mean")])"#
            )
        }
    };
    let mut lines = String::new();
    fitted.visit_patterns(|cases, values, posterior| {
        let start = posterior.iter().filter(|_| !items.numeric.is_empty()).map(|p| format!("{p:.3}"));
        let cells = values.iter().map(|value| if value.is_nan() { "NA".into() } else { value.to_string() });
        lines += &[cases.to_string()].into_iter().chain(cells).chain(start).collect::<Vec<_>>().join(",");
        lines.push('\n');
    });
    let levels: Vec<String> = items.categorical.iter().map(|item| labels(&item.labels)).collect();
    let caveat = if fitted.is_plain() {
        String::new()
    } else {
        tr!(
            l,
            "# R's fit has no survey weights, fractional counts, prior or rows with blank numbers, so its figures will differ.\n",
            "# Rの当てはめはウェイト・整数でない度数・事前分布・数値が欠けた行を使わないため、値は一致しません。\n"
        )
    };
    let (opening, names, levels, likelihood) =
        (opening(l), labels(items.names()), levels.join(",\n  "), fitted.solution.log_likelihood);
    Some(format!(
        r#"{opening}{caveat}# Latentable: log-likelihood = {likelihood:.3}

items <- {names}
answers <- list({levels})
patterns <- read.csv(header = FALSE, text = "
{lines}")
data <- patterns[rep(seq_len(nrow(patterns)), round(patterns[[1]])), -1, drop = FALSE]

{fit}
"#
    ))
}
