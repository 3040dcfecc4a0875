//! Which columns a model uses, and how their answers become codes and standard units.

use super::covariates::{self, Coding, Covariate};
use super::sample::{BLANK, Frame, Mass, Sample};
use super::{ClassError, ClassNotice, ClassSettings};
use crate::data::{Categories, MISSING, ReadError, Records, Wanted};
use crate::stats::kish_scale;

pub const MOST_ITEM_LEVELS: usize = 200;
const MOST_NUMERIC_ITEMS: usize = 200;
const MOST_CASES: f64 = 1e12;

#[derive(Clone, Debug, PartialEq)]
pub struct Items {
    pub categorical: Vec<CategoricalItem>,
    pub numeric: Vec<NumericItem>,
    pub covariates: Vec<Covariate>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CategoricalItem {
    pub name: String,
    pub labels: Vec<String>,
    pub ordered: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NumericItem {
    pub name: String,
    pub scale: Scale,
}

/// A numeric column's mean, sd, range and smallest step between distinct values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub centre: f64,
    pub sd: f64,
    pub step: f64,
    pub range: (f64, f64),
}

impl Scale {
    /// `None` for a constant. The sums run in sorted order, so the order of the rows cannot change them.
    pub(super) fn of(records: &Records, name: &str, rows: &[u32]) -> Result<Option<Scale>, ClassError> {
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
            return Err(ClassError::ValuesTooLarge { name: name.into() });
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

/// What became of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Pattern(u32),
    /// Reading left it out, and has the reason.
    LeftOut,
    NoAnswers,
    LacksCovariate,
}

impl Items {
    /// Constant columns and identifiers are left out, and named in `notices`.
    pub fn choose(
        records: &Records,
        settings: &ClassSettings,
        notices: &mut Vec<ClassNotice>,
    ) -> Result<Items, ClassError> {
        let (categorical, numeric) = names(records, settings)?;
        let rows = rows_with(records, &settings.covariates)?;
        let (mut constant, mut identifiers) = (Vec::new(), Vec::new());
        let mut items = Items { categorical: Vec::new(), numeric: Vec::new(), covariates: Vec::new() };
        let cases: f64 = rows.iter().map(|&row| records.frequency(row as usize)).sum();
        for name in categorical {
            match labels_in(records, &name, &rows) {
                Ok(labels) if labels.len() < 2 => constant.push(name),
                Ok(labels) if labels.len() <= MOST_ITEM_LEVELS && (cases < 10.0 || (labels.len() as f64) < cases) => {
                    items.categorical.push(CategoricalItem { ordered: records.variable(&name)?.ordered, name, labels });
                }
                Ok(_) | Err(ReadError::TooManyLevels { .. }) => identifiers.push(name),
                Err(error) => return Err(error.into()),
            }
        }
        for name in numeric {
            match Scale::of(records, &name, &rows)? {
                Some(scale) => items.numeric.push(NumericItem { name, scale }),
                None => constant.push(name),
            }
        }
        if items.categorical.is_empty() && items.numeric.is_empty() {
            return Err(ClassError::NoItems { left_out: [constant, identifiers].concat() });
        }
        notices.extend((!constant.is_empty()).then_some(ClassNotice::ConstantItems { names: constant }));
        notices.extend((!identifiers.is_empty()).then_some(ClassNotice::IdentifierItems { names: identifiers }));
        items.covariates = covariates::choose(records, &settings.covariates, settings, &items, &rows)?;
        Ok(items)
    }

    /// The items, categorical ones first.
    pub fn names(&self) -> Vec<&str> {
        self.categorical
            .iter()
            .map(|item| item.name.as_str())
            .chain(self.numeric.iter().map(|item| item.name.as_str()))
            .collect()
    }

    /// The columns that new rows are classified by.
    pub fn wanted(&self) -> Vec<Wanted<'_>> {
        let categorical = self.categorical.iter().map(|item| (&item.name, false));
        let numeric = self.numeric.iter().map(|item| (&item.name, true));
        let covariates =
            self.covariates.iter().map(|covariate| (&covariate.name, matches!(covariate.coding, Coding::Number(_))));
        categorical.chain(numeric).chain(covariates).map(|(name, as_numbers)| Wanted { name, as_numbers }).collect()
    }

    /// The patterns of `records`, and each row's place. A level that these items do not have counts as blank.
    pub fn code(&self, records: &Records, notices: &mut Vec<ClassNotice>) -> Result<(Sample, Vec<Place>), ClassError> {
        let mut note_unseen = |name: &str, labels: Vec<String>| {
            notices.extend((!labels.is_empty()).then(|| ClassNotice::UnseenLevels { name: name.into(), labels }));
        };
        let (mut answers, mut numbers, mut predictors) = (Vec::new(), Vec::new(), Vec::new());
        for item in &self.categorical {
            let mut unseen = Vec::new();
            answers.push(levels_by_label(records, &item.name, &item.labels, &mut unseen)?);
            note_unseen(&item.name, unseen);
        }
        for item in &self.numeric {
            numbers.push(records.numbers(&item.name)?);
        }
        for covariate in &self.covariates {
            let mut unseen = Vec::new();
            predictors.push(covariate.values(records, &mut unseen)?);
            note_unseen(&covariate.name, unseen);
        }

        let code = |(categories, levels): &(Categories, Vec<Option<u8>>), row: usize| {
            levels.get(categories.codes[row] as usize).copied().flatten()
        };
        let mut rows = Vec::new();
        let place = |row: usize| {
            if records.frequency(row) == 0.0 {
                Place::LeftOut
            } else if answers.iter().all(|item| code(item, row).is_none())
                && numbers.iter().all(|column| column[row].is_nan())
            {
                Place::NoAnswers
            } else if predictors.iter().any(|column| column[row].is_nan()) {
                Place::LacksCovariate
            } else {
                rows.push(row as u32);
                Place::Pattern(rows.len() as u32 - 1)
            }
        };
        let mut places: Vec<Place> = (0..records.len()).map(place).collect();

        let (design, groups) = covariates::design(&self.covariates, &predictors, &rows);
        let mut cases = Sample::empty(self.frame(design));
        (cases.groups, cases.masses) = (groups, masses(records, &rows)?);
        cases.codes.reserve_exact(rows.len() * answers.len());
        cases.values.reserve_exact(rows.len() * numbers.len());
        for row in rows.iter().map(|&row| row as usize) {
            cases.codes.extend(answers.iter().map(|item| code(item, row).unwrap_or(BLANK)));
            cases.values.extend(
                self.numeric
                    .iter()
                    .zip(&numbers)
                    .map(|(item, column)| item.scale.standardise(column[row]).clamp(-1e100, 1e100)),
            );
        }
        let (sample, patterns) = cases.merged();
        for place in &mut places {
            if let Place::Pattern(case) = place {
                *case = patterns[*case as usize];
            }
        }
        Ok((sample, places))
    }

    fn frame(&self, design: Vec<Vec<f64>>) -> Frame {
        Frame {
            levels: self.categorical.iter().map(|item| item.labels.len()).collect(),
            scales: self.numeric.iter().map(|item| item.scale.sd).collect(),
            steps: self.numeric.iter().map(|item| item.scale.step / item.scale.sd).collect(),
            design,
        }
    }
}

impl ClassSettings {
    /// The categorical and the numeric items that are named, or else that reading proposes.
    pub fn item_names(&self, records: &Records) -> (Vec<String>, Vec<String>) {
        if self.categorical.is_some() || self.numeric.is_some() {
            return (self.categorical.clone().unwrap_or_default(), self.numeric.clone().unwrap_or_default());
        }
        let free = |names: Vec<String>| names.into_iter().filter(|name| !self.covariates.contains(name)).collect();
        let (categorical, numeric) = records.proposed_items();
        (free(categorical), free(numeric))
    }
}

fn names(records: &Records, settings: &ClassSettings) -> Result<(Vec<String>, Vec<String>), ClassError> {
    let (categorical, numeric) = settings.item_names(records);
    let mut seen = std::collections::BTreeSet::new();
    if let Some(name) = categorical.iter().chain(&numeric).chain(&settings.covariates).find(|&name| !seen.insert(name))
    {
        return Err(ClassError::ColumnUsedTwice { name: name.clone() });
    }
    if numeric.len() > MOST_NUMERIC_ITEMS {
        return Err(ClassError::TooManyNumericItems { most: MOST_NUMERIC_ITEMS });
    }
    Ok((categorical, numeric))
}

/// The rows in use that have a value in each of `columns`.
pub(super) fn rows_with(records: &Records, columns: &[String]) -> Result<Vec<u32>, ClassError> {
    let mut rows: Vec<u32> = (0..records.len() as u32).filter(|&row| records.frequency(row as usize) > 0.0).collect();
    for name in columns {
        let has_value = Covariate::presence(records, name)?;
        rows.retain(|&row| has_value[row as usize]);
    }
    if rows.is_empty() { Err(ClassError::NoRows) } else { Ok(rows) }
}

/// The rows' frequencies, with their survey weights scaled to Kish's effective n.
pub(super) fn masses(records: &Records, rows: &[u32]) -> Result<Vec<Mass>, ClassError> {
    let cases = rows.iter().map(|&row| (records.frequency(row as usize), records.weight(row as usize)));
    if cases.clone().map(|(frequency, _)| frequency).sum::<f64>() > MOST_CASES {
        return Err(ClassError::TooManyCases { most: MOST_CASES });
    }
    let (sum, squares) = cases.clone().fold((0.0, 0.0), |(sum, squares), (f, w)| (sum + f * w, squares + f * w * w));
    let scale = kish_scale(sum, squares);
    Ok(cases.map(|(frequency, weight)| Mass::new(frequency, weight * scale)).collect())
}

/// The levels that `rows` have, in their order.
pub(super) fn labels_in(records: &Records, name: &str, rows: &[u32]) -> Result<Vec<String>, ReadError> {
    let categories = records.categories(name)?;
    let mut is_used = vec![false; categories.labels.len()];
    rows.iter()
        .map(|&row| categories.codes[row as usize])
        .filter(|&code| code != MISSING)
        .for_each(|code| is_used[code as usize] = true);
    Ok(categories.labels.into_iter().zip(is_used).filter_map(|(label, is_used)| is_used.then_some(label)).collect())
}

/// A column, and the place among `labels` of each of its levels. Those that have none go to `unseen`.
pub(super) fn levels_by_label<'a>(
    records: &'a Records,
    name: &str,
    labels: &[String],
    unseen: &mut Vec<String>,
) -> Result<(Categories<'a>, Vec<Option<u8>>), ClassError> {
    let categories = records.categories(name)?;
    let find = |label: &String| {
        let level = labels.iter().position(|known| known == label);
        unseen.extend(level.is_none().then(|| label.clone()));
        level.map(|level| level as u8)
    };
    let levels = categories.labels.iter().map(find).collect();
    Ok((categories, levels))
}
