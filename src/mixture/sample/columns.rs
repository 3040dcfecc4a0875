//! Columns as a model reads them: as levels, or as numbers in standard units.

use serde::{Deserialize, Serialize};

use crate::data::{Categories, MISSING, ReadError, Records};
use crate::failure::Failure;
use crate::mixture::error::ClassError;
use crate::mixture::settings::Family;

#[derive(Clone, Debug, PartialEq)]
pub struct CategoricalItem {
    pub name: String,
    pub family: Family,
    pub labels: Vec<String>,
    pub ordered: bool,
}

impl CategoricalItem {
    /// Whether it is ordinal with more than two answers, so that its mean score describes it.
    pub fn is_rating(&self) -> bool {
        self.family.is_ordinal() && self.labels.len() > 2
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct NumericItem {
    pub name: String,
    pub family: Family,
    pub scale: Scale,
}

/// A numeric column's mean, sd, range and smallest step between distinct values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    pub centre: f64,
    pub sd: f64,
    pub step: f64,
    pub range: (f64, f64),
}

impl Scale {
    /// `None` for a constant. The sums run in sorted order, so the order of the rows cannot change them.
    pub(in crate::mixture) fn of(records: &Records, name: &str, rows: &[u32]) -> Result<Option<Scale>, Failure> {
        let numbers = records.numbers(name)?;
        let weighted =
            |&row: &u32| (numbers[row as usize], records.frequency(row as usize) * records.weight(row as usize));
        let mut values: Vec<(f64, f64)> = rows.iter().map(weighted).filter(|(value, _)| !value.is_nan()).collect();
        values.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        values.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0.0 };
            next.0 == kept.0
        });
        let [(low, _), .., (high, _)] = values[..] else { return Ok(None) };
        let average = |f: &dyn Fn(f64) -> f64| {
            values.iter().map(|&(x, w)| w * f(x)).sum::<f64>() / values.iter().map(|(_, w)| w).sum::<f64>()
        };
        let centre = low + average(&|x| x - low);
        let sd = average(&|x| (x - centre).powi(2)).sqrt();
        if !(1e-60..1e60).contains(&sd) {
            return Err(ClassError::ValuesTooLarge { name: name.into() }.into());
        }
        let step = values.windows(2).map(|pair| pair[1].0 - pair[0].0).fold(f64::INFINITY, f64::min);
        Ok(Some(Scale { centre, sd, step, range: (low, high) }))
    }

    /// A power of ten near the sd, and not under the values' own step: 10,000 for incomes, or 10 for ages.
    pub fn readable_unit(&self) -> f64 {
        // The allowance keeps a step of 0.1 from counting as 0.0999….
        10_f64.powf((self.sd.max(self.step).log10() + 1e-9).floor())
    }

    pub fn standardise(&self, value: f64) -> f64 {
        (value - self.centre) / self.sd
    }

    pub fn restore(&self, standard: f64) -> f64 {
        self.centre + self.sd * standard
    }
}

/// Which rows have a value.
fn presence(records: &Records, name: &str) -> Result<Vec<bool>, Failure> {
    Ok(match records.numbers(name) {
        Ok(numbers) => numbers.iter().map(|number| !number.is_nan()).collect(),
        Err(_) => records.categories(name)?.codes.iter().map(|&code| code != MISSING).collect(),
    })
}

/// The rows in use that have a value in each of `columns`.
pub fn rows_with(records: &Records, columns: &[String]) -> Result<Vec<u32>, Failure> {
    let mut rows: Vec<u32> = (0..records.len() as u32).filter(|&row| records.frequency(row as usize) > 0.0).collect();
    for name in columns {
        let has_value = presence(records, name)?;
        rows.retain(|&row| has_value[row as usize]);
    }
    if rows.is_empty() { Err(ClassError::NoRows.into()) } else { Ok(rows) }
}

/// The levels that `rows` have, in their order.
pub fn labels_in(records: &Records, name: &str, rows: &[u32]) -> Result<Vec<String>, ReadError> {
    let categories = records.categories(name)?;
    let mut is_used = vec![false; categories.labels.len()];
    rows.iter()
        .map(|&row| categories.codes[row as usize])
        .filter(|&code| code != MISSING)
        .for_each(|code| is_used[code as usize] = true);
    Ok(categories.labels.into_iter().zip(is_used).filter_map(|(label, is_used)| is_used.then_some(label)).collect())
}

/// A column, and the place among `labels` of each of its levels. Those that have none go to `unseen`.
pub fn levels_by_label<'a>(
    records: &'a Records,
    name: &str,
    labels: &[String],
    unseen: &mut Vec<String>,
) -> Result<(Categories<'a>, Vec<Option<u8>>), Failure> {
    let categories = records.categories(name)?;
    let find = |label: &String| {
        let level = labels.iter().position(|known| known == label);
        unseen.extend(level.is_none().then(|| label.clone()));
        level.map(|level| level as u8)
    };
    let levels = categories.labels.iter().map(find).collect();
    Ok((categories, levels))
}
