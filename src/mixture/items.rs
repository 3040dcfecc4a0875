//! Which columns a model uses, and how their answers become codes and standard units.

use super::error::{ClassError, ClassNotice};
use super::families;
use super::sample::{
    BLANK, CategoricalItem, Coding, Covariate, NumericItem, Sample, Scale, Schema, choose_covariates, design_rows,
    find_ratings, labels_in, levels_by_label, on_its_scale, row_weights, rows_with,
};
use super::settings::{ClassSettings, Family};
use super::spec::BlockSpec;
use crate::data::{Categories, ReadError, Records, Wanted};
use crate::failure::Failure;

const MOST_ITEM_LEVELS: usize = 200;
const MOST_NUMERIC_ITEMS: usize = 200;
/// From this many cases, a column with a different level for each case is taken for an identifier.
const FEWEST_CASES_FOR_IDENTIFIER: f64 = 10.0;

/// Each list of items is in the order of their families.
#[derive(Clone, Debug, PartialEq)]
pub struct Items {
    pub categorical: Vec<CategoricalItem>,
    pub numeric: Vec<NumericItem>,
    pub covariates: Vec<Covariate>,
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
    ) -> Result<Items, Failure> {
        let (categorical, numeric): (Vec<_>, Vec<_>) =
            settings.items(records).into_iter().partition(|(_, family)| family.is_categorical());
        check_names(&categorical, &numeric, &settings.covariates)?;
        let rows = rows_with(records, &settings.covariates)?;
        let (mut constant, mut identifiers) = (Vec::new(), Vec::new());
        let mut items = Items { categorical: Vec::new(), numeric: Vec::new(), covariates: Vec::new() };
        let cases: f64 = rows.iter().map(|&row| records.frequency(row as usize)).sum();
        let is_identifier = |levels: usize| {
            levels > MOST_ITEM_LEVELS || (cases >= FEWEST_CASES_FOR_IDENTIFIER && levels as f64 >= cases)
        };
        for (name, family) in categorical {
            match labels_in(records, &name, &rows) {
                Ok(labels) if labels.len() < 2 => constant.push(name),
                Ok(labels) if !is_identifier(labels.len()) => {
                    let ordered = records.variable(&name)?.ordered;
                    items.categorical.push(CategoricalItem { ordered, name, family, labels });
                }
                Ok(_) | Err(ReadError::TooManyLevels { .. }) => identifiers.push(name),
                Err(error) => return Err(error.into()),
            }
        }
        items.take_ratings(records, settings, &rows, notices)?;
        for (name, family) in numeric {
            match Scale::of(records, &name, &rows)? {
                Some(scale) => items.numeric.push(NumericItem { name, family, scale }),
                None => constant.push(name),
            }
        }
        if items.categorical.is_empty() && items.numeric.is_empty() {
            return Err(ClassError::NoItems { left_out: [constant, identifiers].concat() }.into());
        }
        notices.extend((!constant.is_empty()).then_some(ClassNotice::ConstantItems { names: constant }));
        notices.extend((!identifiers.is_empty()).then_some(ClassNotice::IdentifierItems { names: identifiers }));
        items.covariates =
            choose_covariates(records, &settings.covariates, settings, (&items.categorical, &items.numeric), &rows)?;
        Ok(items)
    }

    /// Makes the ratings ordinal, and leaves every ordinal item with only the answers on its scale.
    fn take_ratings(
        &mut self,
        records: &Records,
        settings: &ClassSettings,
        rows: &[u32],
        notices: &mut Vec<ClassNotice>,
    ) -> Result<(), Failure> {
        let found = if settings.finds_ratings() { find_ratings(records, &self.categorical, rows)? } else { Vec::new() };
        let mut off_scale: Vec<String> = Vec::new();
        for item in &mut self.categorical {
            let is_found =
                found.iter().any(|rating| rating.name == item.name) && !settings.families.contains_key(&item.name);
            if is_found || (item.family.is_ordinal() && item.labels.len() > 2) {
                let scale =
                    on_its_scale(records, item).ok_or_else(|| ClassError::UnorderedItem { name: item.name.clone() })?;
                off_scale.extend_from_slice(&item.labels[scale.labels.len()..]);
                *item = CategoricalItem { family: Family::OF_RATINGS, ..scale };
            }
        }
        self.categorical.sort_by_key(|item| item.family);
        off_scale.sort();
        off_scale.dedup();
        notices.extend((!off_scale.is_empty()).then_some(ClassNotice::AnswersOffScale { labels: off_scale }));
        Ok(())
    }

    /// The items, categorical ones first.
    pub fn names(&self) -> Vec<&str> {
        self.categorical
            .iter()
            .map(|item| item.name.as_str())
            .chain(self.numeric.iter().map(|item| item.name.as_str()))
            .collect()
    }

    /// Each item's family, in the order of [`Items::names`].
    pub fn families(&self) -> Vec<Family> {
        self.categorical.iter().map(|item| item.family).chain(self.numeric.iter().map(|item| item.family)).collect()
    }

    /// The number of items of one family.
    pub fn count(&self, family: Family) -> usize {
        self.families().into_iter().filter(|&own| own == family).count()
    }

    /// Whether every item is ordinal or has two answers, so that a trait can stand behind them all.
    pub fn are_all_ordered(&self) -> bool {
        self.numeric.is_empty()
            && self.categorical.iter().all(|item| item.family.is_ordinal() || item.labels.len() == 2)
    }

    /// One block for each family that has items.
    pub(super) fn blocks(&self) -> Vec<BlockSpec> {
        let mut blocks: Vec<BlockSpec> = Vec::new();
        for (item, family) in self.families().into_iter().enumerate() {
            match blocks.last_mut() {
                Some(block) if block.family == family => block.items.end += 1,
                _ => blocks.push(BlockSpec { family, items: item..item + 1, is_fixed: false }),
            }
        }
        blocks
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
    pub(super) fn code(
        &self,
        records: &Records,
        notices: &mut Vec<ClassNotice>,
    ) -> Result<(Sample, Vec<Place>), Failure> {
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
            let column = records.numbers(&item.name)?;
            check_values(records, item, &column)?;
            numbers.push(column);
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

        let (design, groups) = design_rows(&self.covariates, &predictors, &rows);
        let mut cases = Sample::empty(self.schema(design));
        (cases.groups, cases.weights) = (groups, row_weights(records, &rows)?);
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

    fn schema(&self, design: Vec<Vec<f64>>) -> Schema {
        Schema {
            levels: self.categorical.iter().map(|item| item.labels.len()).collect(),
            scales: self.numeric.iter().map(|item| item.scale).collect(),
            design,
        }
    }
}

fn check_names(
    categorical: &[(String, Family)],
    numeric: &[(String, Family)],
    covariates: &[String],
) -> Result<(), Failure> {
    let mut seen = std::collections::BTreeSet::new();
    let mut names = categorical.iter().chain(numeric).map(|(name, _)| name).chain(covariates);
    if let Some(name) = names.find(|&name| !seen.insert(name)) {
        return Err(ClassError::ColumnUsedTwice { name: name.clone() }.into());
    }
    if numeric.len() > MOST_NUMERIC_ITEMS {
        return Err(ClassError::TooManyNumericItems { most: MOST_NUMERIC_ITEMS }.into());
    }
    Ok(())
}

/// Refuses the first value, among the rows in use, that the item's family cannot give.
fn check_values(records: &Records, item: &NumericItem, column: &[f64]) -> Result<(), Failure> {
    let family = families::of(item.family);
    for (row, &value) in column.iter().enumerate() {
        if !value.is_nan() && !family.can_give(value) && records.frequency(row) > 0.0 {
            return Err(ClassError::ImpossibleValue { name: item.name.clone(), family: item.family, value }.into());
        }
    }
    Ok(())
}
