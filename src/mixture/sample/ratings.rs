//! Which categorical items are ratings.
//!
//! Codes such as 1 to 5 look ordered whatever they stand for. But ratings are related to each other mostly in two
//! ways: they rise or fall together, and the same people use the ends. Mere codes are related in any way at all.

use std::ops::RangeInclusive;

use super::columns::{CategoricalItem, levels_by_label};
use crate::data::{Records, points_before_others};
use crate::failure::Failure;

/// The points of a rating scale. Longer lists are such things as months or ages.
const POINTS: RangeInclusive<usize> = 3..=11;
/// A battery has at least so many ordered items on one scale.
const FEWEST_ITEMS: usize = 3;
/// Each item is crossed with so many of the next.
const PARTNERS: usize = 3;
/// A battery is mere codes if the rest of its association is over this share of what ratings would have, and so many
/// standard errors over chance.
const LARGEST_REST: f64 = 0.5;
const CLEAR: f64 = 4.0;
/// For that test, answers are pooled until each has this share of the cases.
const RAREST: f64 = 0.05;

/// The item with only the answers on its scale, if it has one. "Don't know" is on none.
pub fn on_its_scale(records: &Records, item: &CategoricalItem) -> Option<CategoricalItem> {
    if item.ordered {
        return Some(item.clone());
    }
    let points = points_before_others(&item.labels.iter().map(String::as_str).collect::<Vec<_>>())?;
    let may_be_ordered = records.variable(&item.name).is_ok_and(|variable| variable.stated_order != Some(false));
    may_be_ordered.then(|| CategoricalItem { labels: item.labels[..points].to_vec(), ordered: true, ..item.clone() })
}

/// The items, on their scales, that are in a battery of ratings; and beside such a battery, those that are ordered by
/// their words or by the user.
pub fn find_ratings(
    records: &Records,
    items: &[CategoricalItem],
    rows: &[u32],
) -> Result<Vec<CategoricalItem>, Failure> {
    let mut scales: Vec<CategoricalItem> = items.iter().filter_map(|item| on_its_scale(records, item)).collect();
    scales.retain(|item| POINTS.contains(&item.labels.len()));
    scales.sort_by_key(|item| std::cmp::Reverse(item.labels.len()));
    let mut batteries: Vec<Vec<CategoricalItem>> = Vec::new();
    for item in scales {
        // An item may lack points that nobody chose.
        let is_on_scale_of = |battery: &&mut Vec<CategoricalItem>| {
            let longest = &battery[0].labels;
            let shared = item.labels.iter().filter(|label| longest.contains(label)).count();
            item.labels.len() == longest.len() || 2 * shared >= longest.len()
        };
        match batteries.iter_mut().find(is_on_scale_of) {
            Some(battery) => battery.push(item),
            None => batteries.push(vec![item]),
        }
    }
    let (mut ratings, mut others) = (Vec::new(), Vec::new());
    for battery in batteries {
        let is_of_ratings = battery.len() >= FEWEST_ITEMS && behave_as_ratings(records, &battery, rows)?;
        if is_of_ratings { ratings.extend(battery) } else { others.extend(battery) }
    }
    if ratings.is_empty() {
        return Ok(ratings);
    }
    for item in others {
        let variable = records.variable(&item.name)?;
        ratings.extend((variable.stated_order == Some(true) || !variable.has_number_labels()).then_some(item));
    }
    Ok(ratings)
}

fn behave_as_ratings(records: &Records, battery: &[CategoricalItem], rows: &[u32]) -> Result<bool, Failure> {
    let mut columns = Vec::new();
    for item in battery {
        let (categories, places) = levels_by_label(records, &item.name, &item.labels, &mut Vec::new())?;
        let place = |&row: &u32| places.get(categories.codes[row as usize] as usize).copied().flatten();
        let mut cases = vec![0.0; item.labels.len()];
        rows.iter().for_each(|row| {
            place(row).into_iter().for_each(|level| cases[level as usize] += records.frequency(*row as usize))
        });
        let pools = pooled(&cases);
        let column: Vec<Option<u8>> = rows.iter().map(|row| Some(pools[place(row)? as usize])).collect();
        columns.extend(pools.last().map(|&last| (last as usize + 1, column)).filter(|(levels, _)| *levels > 2));
    }
    let (mut of_ratings, mut rest, mut df) = (0.0, 0.0, 0.0);
    for (index, (height, first)) in columns.iter().enumerate() {
        for (levels, second) in columns[index + 1..].iter().take(PARTNERS) {
            let mut table = vec![0.0; height * levels];
            for ((a, b), &row) in first.iter().zip(second).zip(rows) {
                if let (Some(a), Some(b)) = (a, b) {
                    table[*a as usize * levels + *b as usize] += records.frequency(row as usize);
                }
            }
            let (whole, explained) = chi_squares(&table, *levels);
            of_ratings += explained - 2.0;
            rest += whole - explained;
            df += ((height - 1) * (levels - 1)) as f64 - 2.0;
        }
    }
    Ok(rest - df <= (LARGEST_REST * of_ratings).max(CLEAR * (2.0 * df).sqrt()))
}

/// The level that each one is pooled into, with its neighbours, so that none is rare. One odd case could otherwise make all of X².
fn pooled(cases: &[f64]) -> Vec<u8> {
    let (mut left, mut in_pool, mut pool) = (cases.iter().sum::<f64>(), 0.0, 0);
    let fewest = RAREST * left;
    let place = |&own: &f64| {
        if in_pool >= fewest && left >= fewest {
            (pool, in_pool) = (pool + 1, 0.0);
        }
        (in_pool, left) = (in_pool + own, left - own);
        pool
    };
    cases.iter().map(place).collect()
}

/// Pearson's X² of a table with so many columns, and the part of it that is n r² of the scores plus n r² of their curvature.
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
