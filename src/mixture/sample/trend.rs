//! Whether a column of a few numbers is a scale or only codes, as far as the items can tell.
//!
//! Along a scale such as 1 to 7 the answers change steadily. Along the codes of regions they jump about. So each
//! item's chi-square against the column is split into the part on a straight line and the rest (Cochran 1954).

use super::columns::{CategoricalItem, NumericItem};
use super::weights::row_weights;
use crate::data::Records;
use crate::failure::Failure;

/// The straight line's chi-square must be this many times what chance gives, and this many times the rest.
const CLEAR_RATIO: f64 = 3.0;

/// A chi-square of all the items together, in its two parts.
#[derive(Default)]
struct Parts {
    linear: f64,
    nonlinear: f64,
    /// The degrees of freedom of the linear part.
    df: f64,
}

impl Parts {
    /// Adds one quantity, given its sum and its number of cases at each code, and its variance from its mean.
    fn add(&mut self, codes: &[f64], sums: &[f64], cases: &[f64], variance: impl Fn(f64) -> f64) {
        let n: f64 = cases.iter().sum();
        let mean = sums.iter().sum::<f64>() / n;
        let mean_code = codes.iter().zip(cases).map(|(code, cases)| code * cases).sum::<f64>() / n;
        let (mut between, mut products, mut squares) = (0.0, 0.0, 0.0);
        for level in (0..codes.len()).filter(|&level| cases[level] > 0.0) {
            let (excess, offset) = (sums[level] - cases[level] * mean, codes[level] - mean_code);
            between += excess * excess / cases[level];
            products += offset * excess;
            squares += cases[level] * offset * offset;
        }
        if squares > 0.0 && variance(mean) > 0.0 {
            let linear = products * products / squares;
            self.linear += linear / variance(mean);
            self.nonlinear += (between - linear) / variance(mean);
        }
    }
}

/// Whether the items change clearly, and mostly in a straight line, with the numbers that label the column's levels.
pub(super) fn items_follow(
    records: &Records,
    name: &str,
    (categorical, numeric): (&[CategoricalItem], &[NumericItem]),
    rows: &[u32],
) -> Result<bool, Failure> {
    let (column, weights) = (records.categories(name)?, row_weights(records, rows)?);
    let codes: Vec<f64> = column.labels.iter().filter_map(|label| label.parse().ok()).collect();
    // Each row with its level of the column, and its weight.
    let placed = || {
        let rows = rows.iter().map(|&row| row as usize).zip(&weights);
        rows.map(|(row, weights)| (row, usize::from(column.codes[row]), weights.weight))
    };
    let mut parts = Parts::default();
    for item in categorical {
        let answers = records.categories(&item.name)?;
        let mut cases = vec![0.0; codes.len()];
        let mut counts = vec![cases.clone(); answers.labels.len()];
        for (row, level, weight) in placed() {
            if let Some(counts) = counts.get_mut(usize::from(answers.codes[row])) {
                counts[level] += weight;
                cases[level] += weight;
            }
        }
        // Dividing by each answer's share makes the sum Pearson's chi-square.
        counts.iter().for_each(|counts| parts.add(&codes, counts, &cases, |share| share));
        parts.df += (item.labels.len() - 1) as f64;
    }
    for item in numeric {
        let numbers = records.numbers(&item.name)?;
        let (mut sums, mut cases) = (vec![0.0; codes.len()], vec![0.0; codes.len()]);
        for (row, level, weight) in placed().filter(|&(row, ..)| !numbers[row].is_nan()) {
            sums[level] += weight * item.scale.standardise(numbers[row]);
            cases[level] += weight;
        }
        parts.add(&codes, &sums, &cases, |_| 1.0);
        parts.df += 1.0;
    }
    let nonlinear_beyond_chance = parts.nonlinear - parts.df * (codes.len() as f64 - 2.0);
    Ok(parts.linear > CLEAR_RATIO * parts.df && parts.linear - parts.df > CLEAR_RATIO * nonlinear_beyond_chance)
}
