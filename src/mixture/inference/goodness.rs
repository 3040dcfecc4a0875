//! How well a fit reproduces the counts of whole patterns.

use serde::Serialize;

use crate::mixture::analysis::Fitted;
use crate::mixture::fit::Pass;
use crate::mixture::model::Model;
use crate::mixture::sample::{BLANK, Sample};
use crate::stats::{ln_chi_square_tail, x_ln_ratio};

/// From the complete rows, with the expected counts scaled to their number, as in poLCA.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Goodness {
    pub g_square: f64,
    pub chi_square: f64,
    /// cells - 1 - parameters.
    pub df: f64,
    pub complete_cases: f64,
    /// For G², where it is near chi-square: no missing answers, and five cases for each cell.
    pub log_p: Option<f64>,
}

impl Fitted<'_> {
    /// `None` with numeric items, covariates or survey weights, and without complete rows.
    pub fn goodness(self) -> Option<Goodness> {
        goodness(self.sample(), &self.model(), &self.solution.theta).filter(|_| !self.classes.is_weighted)
    }
}

pub(super) fn goodness(sample: &Sample, model: &Model, theta: &[f64]) -> Option<Goodness> {
    let cells: f64 = sample.schema.levels.iter().map(|&levels| levels as f64).product();
    if sample.schema.numeric_items() > 0 || !sample.schema.design.is_empty() || cells > 1e100 {
        return None;
    }
    let (df, mut complete, mut pattern) = (cells - 1.0 - model.parameters() as f64, Vec::new(), 0);
    Pass::new(sample, model).visit(theta, &mut |ln_probability, _| {
        if !sample.codes_of(pattern).contains(&BLANK) {
            complete.push((sample.weights[pattern].weight, ln_probability.exp().max(1e-250)));
        }
        pattern += 1;
    });
    let n: f64 = complete.iter().map(|(count, _)| count).sum();
    let g_square = (2.0 * complete.iter().map(|&(count, p)| x_ln_ratio(count, n * p)).sum::<f64>()).max(0.0);
    let chi_square = (complete.iter().map(|&(count, p)| count * count / (n * p)).sum::<f64>() - n).max(0.0);
    let is_chi_square = complete.len() == sample.len() && df > 0.0 && n >= 5.0 * cells;
    (n > 0.0).then(|| Goodness {
        g_square,
        chi_square,
        df,
        complete_cases: n,
        log_p: is_chi_square.then(|| ln_chi_square_tail(g_square, df)),
    })
}
