//! Latent classes of ordinal items. No common package has this model, so the script maximises its likelihood in base R.

use super::syntax::{comment, vector};
use crate::mixture::Fitted;
use crate::report::{Language, tr};

/// Leaves a `fit` that is laid out as poLCA's. `terms` is the number of the covariates' terms.
pub(super) fn fit(fitted: Fitted, styles: usize, terms: usize, l: Language) -> String {
    let items = &fitted.classes.items.categorical;
    let ordinal = vector(items.iter().map(|item| f64::from(item.family.is_ordinal())));
    let model = comment(l.pick(
        "A state is one class in one answering style. An ordinal answer's log odds are its intercept, plus the class's slope times its score, plus the style's pull times its distance from the middle. A nominal item has a slope for each answer.",
        "状態とは、クラスと回答スタイルの組です。順序項目の回答の対数オッズは、切片 + クラスの傾き × 得点 + スタイルの強さ × 中央からの距離です。名義項目は回答ごとに傾きをもちます。",
    ));
    let steps = comment(&tr!(
        l,
        "The first maximisation holds each case to Latentable's class probabilities, which keeps the classes in their order. The second is free.",
        "最初の最大化では各ケースの所属確率をLatentableの値に固定し、クラスの順序を保ちます。2回目は固定しません。"
    ));
    format!(
        r#"{model}ordinal <- {ordinal} == 1
style <- rep(seq_len({styles}), each = length(classes))
class <- rep(seq_along(classes), {styles})
design <- as.matrix(cbind(1, data[ncol(x) + seq_len({terms})]))
given <- lapply(x, function(item) outer(replace(item, is.na(item), 0), seq_len(max(item, na.rm = TRUE)), "==") + 0)
centred <- lapply(given, function(item) seq_len(ncol(item)) - (ncol(item) + 1) / 2)
scores <- Map(function(z, is_ordinal) if (is_ordinal) cbind(z) else diag(length(z)), centred, ordinal)
distances <- Map(function(z, is_ordinal) abs(z) * is_ordinal, centred, ordinal)
log_total <- function(m) {{ top <- do.call(pmax, as.data.frame(m)); top + log(rowSums(exp(m - top))) }}
softmax <- function(m) exp(m - log_total(m))
shape <- list(
  membership = matrix(0, ncol(design), length(classes)), shares = numeric({styles}), pulls = seq_len({styles}) - ({styles} + 1) / 2,
  items = Map(function(item, z) list(a = log(colMeans(item) + 1e-3), b = matrix(0, ncol(z), length(classes))), given, scores))

evaluate <- function(values, held = NULL) {{
  at <- relist(values, shape)
  priors <- softmax(design %*% at$membership)
  styles <- softmax(rbind(at$shares))
  tables <- Map(function(item, z, d) softmax(t(item$a + z %*% item$b[, class, drop = FALSE]) + outer(at$pulls[style], d)), at$items, scores, distances)
  joint <- log(priors[, class, drop = FALSE]) + rep(log(styles[style]), each = nrow(x))
  joint <- joint + Reduce(`+`, Map(function(item, p) item %*% t(log(p + 1e-300)), given, tables))
  by_class <- sapply(seq_along(classes), function(k) log_total(joint[, class == k, drop = FALSE]))
  posterior <- if (is.null(held)) softmax(by_class) else held
  cases <- posterior[, class, drop = FALSE] * exp(joint - by_class[, class, drop = FALSE])
  surplus <- Map(function(item, p) {{ counts <- crossprod(cases, item); counts - rowSums(counts) * p }}, given, tables)
  gradient <- list(
    crossprod(design, posterior - priors), rowsum(colSums(cases), style) - nrow(x) * c(styles),
    rowsum(Reduce(`+`, Map(`%*%`, surplus, distances)), style),
    Map(function(s, z) list(colSums(s), t(rowsum(s, class) %*% z)), surplus, scores))
  list(llik = if (is.null(held)) sum(log_total(by_class)) else sum(held * by_class), gradient = unlist(gradient),
    P = colMeans(posterior), probs = lapply(tables, function(p) rowsum(p * styles[style], class)),
    coeff = at$membership[, -1, drop = FALSE] - at$membership[, 1])
}}

{steps}maximise <- function(values, held = NULL) optim(values, function(v) evaluate(v, held)$llik, function(v) evaluate(v, held)$gradient,
  method = "BFGS", control = list(fnscale = -nrow(x), maxit = 5000, reltol = 1e-12))$par
fit <- evaluate(maximise(maximise(unlist(shape), prop.table(start, 1))))
matched <- seq_along(classes)
"#
    )
}
