//! Latent classes in poLCA for nominal items, in base R if any is ordinal, or in mclust for numeric ones.

use super::syntax::{comment, quoted, strings, vector};
use super::{opening, ordinal};
use crate::mixture::{Coding, Covariance, Covariate, Family, Fitted};
use crate::report::{Language, Message, tr};

/// Neither package fits both kinds of item at once, mclust has no covariates, and neither has count items.
pub fn has_class_script(fitted: Fitted) -> bool {
    let items = &fitted.classes.items;
    items.numeric.is_empty() || (items.count(Family::Normal) == items.names().len() && items.covariates.is_empty())
}

/// `names` are the classes' names, and `reference` is the class that the covariates' odds are against.
pub fn class_script(
    fitted: Fitted,
    names: &[String],
    reference: usize,
    doubts: &[Message],
    l: Language,
) -> Option<String> {
    if !has_class_script(fitted) {
        return None;
    }
    let mut opening = opening(doubts, l);
    if !fitted.is_plain() {
        opening += &comment(l.pick(
            "R's fit has no survey weights, fractional counts, prior or rows with blank numbers, so its figures will differ.",
            "Rの当てはめはウェイト・整数でない度数・事前分布・数値が欠けた行を使わないため、値は一致しません。",
        ));
    }
    let fit = match (fitted.fit.choice.covariance, fitted.fit.choice.styles) {
        (Some(covariance), _) => mclust(fitted, covariance, l),
        (None, styles) => {
            // With one class there is nothing for covariates to predict.
            let covariates = if fitted.class_count() > 1 { &fitted.classes.items.covariates[..] } else { &[] };
            let terms = covariates.iter().map(Covariate::terms).sum();
            let fit = styles.map_or_else(|| polca(terms, l), |styles| ordinal::fit(fitted, styles, terms, l));
            let coefficients = if terms > 0 { coefficients(covariates, reference, l) } else { String::new() };
            fit + &printing(fitted) + &coefficients
        }
    };
    let likelihood = fitted.solution.log_likelihood;
    Some(format!("{opening}# Latentable: log-likelihood = {likelihood:.3}\n\n{}\n{fit}", data(fitted, names, l)))
}

/// Leaves the items in `x` and Latentable's class probabilities in `start`.
fn data(fitted: Fitted, names: &[String], l: Language) -> String {
    let mut lines = String::new();
    fitted.visit_patterns(|cases, values, posterior| {
        let cells = values.iter().map(|value| if value.is_nan() { "NA".into() } else { value.to_string() });
        let start = posterior.iter().map(|probability| format!("{probability:.3}"));
        lines += &[cases.to_string()].into_iter().chain(cells).chain(start).collect::<Vec<_>>().join(",");
        lines.push('\n');
    });
    let note = comment(l.pick(
        "Each line has a number of cases, their items, any covariates, and Latentable's probability of each class.",
        "各行は、件数、項目の値、共変量（ある場合）、Latentableによる各クラスの所属確率です。",
    ));
    let (classes, items) = (strings(names), strings(fitted.classes.items.names()));
    format!(
        r#"classes <- {classes}
items <- {items}
{note}patterns <- read.csv(header = FALSE, text = "
{lines}")
data <- patterns[rep(seq_len(nrow(patterns)), round(patterns[[1]])), -1, drop = FALSE]
x <- data[seq_along(items)]
start <- as.matrix(data[tail(names(data), length(classes))])
"#
    )
}

/// `terms` is the number of the covariates' terms.
fn polca(terms: usize, l: Language) -> String {
    let predictors = if terms == 0 { "\"1\"".into() } else { format!("names(data)[ncol(x) + 1:{terms}]") };
    let start_note = comment(l.pick(
        "The first of the 30 starts is Latentable's solution. The others are random, and may find a better one.",
        "30個の初期値のうち、最初はLatentableの解です。残りはランダムで、より良い解が見つかることもあります。",
    ));
    let order_note = comment(l.pick(
        "poLCA's classes come in any order. Match them to Latentable's, which go by size, by the cases that they share.",
        "poLCAのクラスの順序は一定しません。共通するケースをもとに、大きい順に並んだLatentableのクラスに対応づけます。",
    ));
    format!(
        r#"library(poLCA)
model <- reformulate({predictors}, str2lang(paste0("cbind(", toString(names(x)), ")")))
{start_note}answered <- function(item) outer(replace(item, is.na(item), 0), seq_len(max(item, na.rm = TRUE)), "==")
first <- lapply(x, function(item) prop.table(crossprod(start, answered(item)) + 1e-3, 1))
fit <- poLCA(model, data, nclass = length(classes), probs.start = first, nrep = 30, maxiter = 10000,
  na.rm = FALSE, calc.se = FALSE, verbose = FALSE)

{order_note}shared <- crossprod(start, fit$posterior)
matched <- integer(length(classes))
for (step in seq_along(classes)) {{
  pair <- arrayInd(which.max(shared), dim(shared))
  matched[pair[1]] <- pair[2]
  shared[pair[1], ] <- shared[, pair[2]] <- -1
}}
"#
    )
}

/// Prints a `fit` that is laid out as poLCA's, whose classes are `matched` to Latentable's.
fn printing(fitted: Fitted) -> String {
    let answers =
        fitted.classes.items.categorical.iter().map(|item| strings(&item.labels)).collect::<Vec<_>>().join(",\n  ");
    format!(
        r#"
answers <- list({answers})
cat("log-likelihood:", sprintf("%.3f", fit$llik), "\n")
print(matrix(round(fit$P[matched], 4), dimnames = list(classes, "share")))
labelled <- function(p, labels) matrix(round(p[matched, ], 4), length(classes), dimnames = list(classes, head(labels, ncol(p))))
print(setNames(Map(labelled, fit$probs, answers), items))
"#
    )
}

/// The data holds each number as (value - centre) / sd, on which poLCA's Newton steps are stable.
fn coefficients(covariates: &[Covariate], reference: usize, l: Language) -> String {
    let (mut terms, mut centres, mut sds) = (vec![l.pick("(Intercept)", "（切片）").to_string()], vec![], vec![]);
    for Covariate { name, coding, .. } in covariates {
        match coding {
            Coding::Number(scale) => {
                terms.push(name.clone());
                centres.push(scale.centre);
                sds.push(scale.sd);
            }
            Coding::Levels(labels) => {
                for label in &labels[1..] {
                    terms.push(tr!(l, "{name}: {label} against {}", "{name}：{label}（基準は{}）", labels[0]));
                    centres.push(0.0);
                    sds.push(1.0);
                }
            }
        }
    }
    let note = comment(l.pick(
        "The covariates above are standardised. These steps give the log odds in the covariates' own units.",
        "上のデータの共変量は標準化されています。ここで元の単位での対数オッズに戻します。",
    ));
    let title = quoted(l.pick("Log odds against", "対数オッズの基準："));
    let (terms, centres, sds, reference) = (strings(terms), vector(centres), vector(sds), reference + 1);
    format!(
        r#"
{note}terms <- {terms}
centres <- {centres}
sds <- {sds}
log_odds <- cbind(0, fit$coeff)[, matched] / c(1, sds)
log_odds[1, ] <- log_odds[1, ] - colSums(log_odds[-1, , drop = FALSE] * centres)
dimnames(log_odds) <- list(terms, classes)
cat({title}, classes[{reference}], "\n")
print(log_odds[, -{reference}, drop = FALSE] - log_odds[, {reference}], digits = 4)
"#
    )
}

fn mclust(fitted: Fitted, covariance: Covariance, l: Language) -> String {
    let (model, data, variances) = match (fitted.classes.items.numeric.len(), covariance.is_shared()) {
        (1, true) => ("E", "x[[1]]", "fit$parameters$variance$sigmasq"),
        (1, false) => ("V", "x[[1]]", "fit$parameters$variance$sigmasq"),
        _ => (covariance.into(), "x", "apply(fit$parameters$variance$sigma, 3, diag)"),
    };
    let note = comment(l.pick(
        "mclust takes complete rows only, and one start. It starts from Latentable's classes, which go by size, and keeps their order.",
        "mclustは欠損のない行と1つの初期値だけを使います。大きい順に並んだLatentableのクラスを初期値にし、その順序を保ちます。",
    ));
    format!(
        r#"library(mclust)
{note}start <- prop.table(start[complete.cases(x), , drop = FALSE], 1)
x <- na.omit(x)
fit <- me(data = {data}, modelName = "{model}", z = start, control = emControl(tol = 1e-10))

cat("log-likelihood:", sprintf("%.3f", fit$loglik), "\n")
print(matrix(round(fit$parameters$pro, 4), dimnames = list(classes, "share")))
labelled <- function(values) matrix(values, length(items), length(classes), dimnames = list(items, classes))
print(list(mean = labelled(fit$parameters$mean), sd = labelled(sqrt({variances}))), digits = 5)
"#
    )
}
