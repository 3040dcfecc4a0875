//! Which categorical items are ratings.
//!
//! Codes such as 1 to 5 look ordered whatever they stand for. But ratings are related to each other mostly in two
//! ways: they rise or fall together, and the same people use the ends. Mere codes are related in any way at all.

use std::ops::RangeInclusive;

use super::columns::{CategoricalItem, levels_by_label};
use crate::data::Records;
use crate::failure::Failure;

/// The points of a rating scale. Longer lists are such things as months or ages.
const POINTS: RangeInclusive<usize> = 3..=11;
/// A battery has at least so many ordered items with the same number of answers.
const FEWEST_ITEMS: usize = 3;
/// Each item is crossed with so many of the next.
const PARTNERS: usize = 3;
/// A battery is mere codes if the rest of its association is over this share of what ratings would have, and so many
/// standard errors over chance.
const LARGEST_REST: f64 = 0.5;
const CLEAR: f64 = 4.0;

/// For each item, whether it is in a battery of ratings; or else, beside such a battery, is ordered by its words or by
/// the user, or has only answers that the battery has.
pub fn find_ratings(records: &Records, items: &[CategoricalItem], rows: &[u32]) -> Result<Vec<bool>, Failure> {
    let is_scale = |item: &CategoricalItem| item.ordered && POINTS.contains(&item.labels.len());
    let mut scales: Vec<&CategoricalItem> = items.iter().filter(|item| is_scale(item)).collect();
    scales.sort_by_key(|item| item.labels.len());
    let mut ratings: Vec<&CategoricalItem> = Vec::new();
    for battery in scales.chunk_by(|a, b| a.labels.len() == b.labels.len()) {
        if battery.len() >= FEWEST_ITEMS && behave_as_ratings(records, battery, rows)? {
            ratings.extend(battery);
        }
    }
    let is_rating = |item: &CategoricalItem| {
        let variable = records.variable(&item.name)?;
        let is_known_scale = variable.stated_order == Some(true) || !variable.has_number_labels();
        let goes_with =
            |rating: &&CategoricalItem| is_known_scale || item.labels.iter().all(|label| rating.labels.contains(label));
        Ok(is_scale(item) && ratings.iter().any(goes_with))
    };
    items.iter().map(is_rating).collect()
}

fn behave_as_ratings(records: &Records, battery: &[&CategoricalItem], rows: &[u32]) -> Result<bool, Failure> {
    let levels = battery[0].labels.len();
    let mut columns = Vec::new();
    for item in battery {
        let (categories, places) = levels_by_label(records, &item.name, &item.labels, &mut Vec::new())?;
        let place = |&row: &u32| places.get(categories.codes[row as usize] as usize).copied().flatten();
        columns.push(rows.iter().map(place).collect::<Vec<_>>());
    }
    let (mut of_ratings, mut rest, mut df) = (0.0, 0.0, 0.0);
    for (index, first) in columns.iter().enumerate() {
        for second in columns[index + 1..].iter().take(PARTNERS) {
            let mut table = vec![0.0; levels * levels];
            for ((a, b), &row) in first.iter().zip(second).zip(rows) {
                if let (Some(a), Some(b)) = (a, b) {
                    table[*a as usize * levels + *b as usize] += records.frequency(row as usize);
                }
            }
            let (whole, explained) = chi_squares(&table, levels);
            of_ratings += explained - 2.0;
            rest += whole - explained;
            df += (levels - 1).pow(2) as f64 - 2.0;
        }
    }
    Ok(rest - df < (LARGEST_REST * of_ratings).max(CLEAR * (2.0 * df).sqrt()))
}

/// Pearson's X² of a square table, and the part of it that is n r² of the scores plus n r² of their curvature.
fn chi_squares(table: &[f64], levels: usize) -> (f64, f64) {
    let n = table.iter().sum::<f64>().max(1e-9);
    let rows: Vec<f64> = table.chunks(levels).map(|row| row.iter().sum::<f64>() / n).collect();
    let columns: Vec<f64> = (0..levels).map(|at| table.iter().skip(at).step_by(levels).sum::<f64>() / n).collect();
    let cells = || table.iter().enumerate().map(|(at, count)| (at / levels, at % levels, count / n));
    let whole: f64 =
        cells().map(|(i, j, share)| (share - rows[i] * columns[j]).powi(2) / (rows[i] * columns[j]).max(1e-12)).sum();
    let square = |(a, b): (Vec<f64>, Vec<f64>)| cells().map(|(i, j, share)| share * a[i] * b[j]).sum::<f64>().powi(2);
    let explained: f64 = polynomials(&rows).into_iter().zip(polynomials(&columns)).map(square).sum();
    (n * whole, n * explained)
}

/// The linear and the quadratic scores of the levels, with mean 0 and variance 1 under these shares, and uncorrelated.
fn polynomials(shares: &[f64]) -> [Vec<f64>; 2] {
    let product = |a: &[f64], b: &[f64]| shares.iter().zip(a).zip(b).map(|((share, a), b)| share * a * b).sum::<f64>();
    let mut known = vec![vec![1.0; shares.len()]];
    [1, 2].map(|power| {
        let mut scores: Vec<f64> = (0..shares.len()).map(|level| (level as f64).powi(power)).collect();
        for lower in &known {
            let overlap = product(&scores, lower);
            scores.iter_mut().zip(lower).for_each(|(score, lower)| *score -= overlap * lower);
        }
        let sd = product(&scores, &scores).sqrt().max(1e-6);
        scores.iter_mut().for_each(|score| *score /= sd);
        known.push(scores.clone());
        scores
    })
}
