//! From what was read to the table of counts that the settings ask for.

use super::table::transpose;
use super::{DesignEffects, MOST_LEVELS, Table, TableError, TableNotice, TableSettings};
use crate::data::{Axis, Categories, Content, CountTable, Dataset, Kind, MISSING, ReadSettings, Records, Weighting};
use crate::failure::Failure;
use crate::stats::kish_scale;

const MOST_GROUPS: usize = 24;
/// The label of the level that holds blank answers: a sign, so that it is the same in every language.
const BLANK_LABEL: &str = "( — )";

/// Counts with every level, the empty ones too.
#[derive(Clone, Debug)]
pub struct Tabulated {
    pub counts: CountTable,
    pub effects: DesignEffects,
    /// With survey weights, what lies behind each count.
    pub weighting: Option<Weighting>,
    /// The cases that are not in it, for a blank on either side.
    pub blank_cases: f64,
    /// How the data were read, so that a prior in the same layout can be read alike.
    pub reading: ReadSettings,
}

impl From<CountTable> for Tabulated {
    fn from(counts: CountTable) -> Self {
        Tabulated::new(counts, None, 0.0)
    }
}

impl Tabulated {
    /// Weighted counts are scaled to sum to Kish's effective n.
    fn new(mut counts: CountTable, mut weighting: Option<Weighting>, blank_cases: f64) -> Self {
        let mut effects = DesignEffects::default();
        if let Some(Weighting { squares, .. }) = &mut weighting {
            let scale = kish_scale(counts.counts.iter().sum(), squares.iter().sum());
            // Counts that were scaled before, as a link's were, keep their very digits.
            if (scale - 1.0).abs() > 1e-12 {
                counts.counts.iter_mut().for_each(|count| *count *= scale);
                squares.iter_mut().for_each(|square| *square *= scale * scale);
            }
            effects = DesignEffects::new(&counts, squares);
        }
        Tabulated { counts, effects, weighting, blank_cases, reading: ReadSettings::default() }
    }

    /// The cases in the table, before any survey weight.
    pub fn cases(&self) -> f64 {
        self.weighting.as_ref().map_or(&self.counts.counts, |weighting| &weighting.cases).iter().sum()
    }

    pub fn notices(&self) -> Vec<TableNotice> {
        let counts = &self.counts.counts;
        let weighted = match self.weighting {
            Some(_) => Some(TableNotice::KishWeights { cases: self.cases(), effective: counts.iter().sum() }),
            None => counts.iter().any(|count| count.fract() != 0.0).then_some(TableNotice::FractionalCounts),
        };
        let blanks = (self.blank_cases > 0.0).then_some(TableNotice::BlanksLeftOut { cases: self.blank_cases });
        weighted.into_iter().chain(blanks).collect()
    }

    /// Of one value for each cell, those of the rows and columns that have cases.
    pub(super) fn without_empty_levels(&self, values: &[f64]) -> Vec<f64> {
        let (rows, columns) = (self.counts.row_sums(), self.counts.column_sums());
        let is_kept = |&cell: &usize| rows[cell / columns.len()] > 0.0 && columns[cell % columns.len()] > 0.0;
        (0..values.len()).filter(is_kept).map(|cell| values[cell]).collect()
    }
}

pub fn tabulate(dataset: &Dataset, settings: &TableSettings) -> Result<Tabulated, Failure> {
    let tabulated = match &dataset.content {
        Content::Counts(counts) => {
            let needs_records = [("split", settings.split.is_some()), ("scan", settings.scan)];
            if let Some((key, _)) = needs_records.into_iter().find(|(_, is_set)| *is_set) {
                return Err(TableError::NeedsRecords { key }.into());
            }
            let mut counts = counts.clone();
            for (axis, name) in [(&mut counts.rows, &settings.row_name), (&mut counts.columns, &settings.column_name)] {
                axis.name = name.clone().or(axis.name.take());
            }
            let tabulated = Tabulated::new(counts, dataset.history.weighting.clone(), dataset.history.blank_cases);
            match tabulated.weighting {
                Some(_) => tabulated,
                None => Tabulated { effects: settings.design_effects.clone(), ..tabulated },
            }
        }
        Content::Records(records) => {
            let (rows, columns) = sides(records, settings)?;
            count(records, &rows, &columns, |_| true)
        }
    };
    Ok(Tabulated { reading: dataset.settings.clone(), ..oriented(tabulated, settings) })
}

/// One table for each answer in the `split` column, with that answer.
pub fn tabulate_groups(dataset: &Dataset, settings: &TableSettings) -> Result<Vec<(String, Tabulated)>, Failure> {
    let (Some(records), Some(name)) = (dataset.records(), &settings.split) else { return Ok(Vec::new()) };
    let (rows, columns) = sides(records, settings)?;
    if name == rows.name || name == columns.name {
        return Err(TableError::SameColumnTwice { name: name.clone() }.into());
    }
    let groups = Side::new(records, name, settings.blanks)?;
    Table::check_levels(Some(name), groups.categories.labels.len(), MOST_GROUPS)?;
    let table = |group| oriented(count(records, &rows, &columns, |row| groups.level(row) == Some(group)), settings);
    Ok(groups.axis().labels.into_iter().enumerate().map(|(group, label)| (label, table(group))).collect())
}

fn oriented(mut tabulated: Tabulated, settings: &TableSettings) -> Tabulated {
    if settings.transpose {
        std::mem::swap(&mut tabulated.effects.rows, &mut tabulated.effects.columns);
        let CountTable { rows, columns, counts } = tabulated.counts;
        if let Some(Weighting { cases, squares }) = &mut tabulated.weighting {
            (*cases, *squares) = (transpose(cases, columns.labels.len()), transpose(squares, columns.labels.len()));
        }
        tabulated.counts =
            CountTable { counts: transpose(&counts, columns.labels.len()), rows: columns, columns: rows };
    }
    tabulated
}

/// A column of records as one side of a table.
pub(super) struct Side<'a> {
    pub name: &'a str,
    /// Its question, if that is short enough for a headline.
    title: &'a str,
    categories: Categories<'a>,
    shows_blanks: bool,
}

impl<'a> Side<'a> {
    pub fn new(records: &'a Records, name: &'a str, blanks: bool) -> Result<Self, Failure> {
        let categories = records.categories(name)?;
        Table::check_levels(Some(name), categories.labels.len(), MOST_LEVELS)?;
        let has_blank =
            || (0..records.len()).any(|row| categories.codes[row] == MISSING && records.frequency(row) > 0.0);
        let question = Some(records.title(name)).filter(|title| title.chars().count() <= 70);
        Ok(Side { name, title: question.unwrap_or(name), shows_blanks: blanks && has_blank(), categories })
    }

    fn level(&self, row: usize) -> Option<usize> {
        match self.categories.codes[row] {
            MISSING => self.shows_blanks.then_some(self.categories.labels.len()),
            code => Some(code.into()),
        }
    }

    fn axis(&self) -> Axis {
        let labels = self.categories.labels.iter().cloned().chain(self.shows_blanks.then(|| BLANK_LABEL.into()));
        Axis {
            name: Some(self.title.into()),
            labels: labels.collect(),
            ordered: self.categories.ordered && !self.shows_blanks,
        }
    }
}

pub(super) fn categorical_names(records: &Records) -> impl Iterator<Item = &str> {
    records
        .variables()
        .iter()
        .filter(|variable| variable.kind == Kind::Categorical)
        .map(|variable| variable.name.as_str())
}

impl TableSettings {
    /// The rows and columns that are named; where one is not, the first categorical column that is free.
    pub fn side_names<'a>(&'a self, records: &'a Records) -> [Option<&'a str>; 2] {
        let named = [&self.rows, &self.columns, &self.split].map(Option::as_deref);
        let mut free = categorical_names(records).filter(|name| !named.contains(&Some(name)));
        [named[0], named[1]].map(|name| name.or_else(|| free.next()))
    }
}

pub(super) fn sides<'a>(records: &'a Records, settings: &'a TableSettings) -> Result<(Side<'a>, Side<'a>), Failure> {
    let [Some(rows), Some(columns)] = settings.side_names(records) else {
        return Err(TableError::NeedsTwoColumns.into());
    };
    if rows == columns {
        return Err(TableError::SameColumnTwice { name: rows.into() }.into());
    }
    Ok((Side::new(records, rows, settings.blanks)?, Side::new(records, columns, settings.blanks)?))
}

pub(super) fn count(records: &Records, rows: &Side, columns: &Side, is_wanted: impl Fn(usize) -> bool) -> Tabulated {
    let (row_axis, column_axis) = (rows.axis(), columns.axis());
    let width = column_axis.labels.len();
    let mut counts = vec![0.0; row_axis.labels.len() * width];
    let (mut squares, mut cases, mut blank) = (counts.clone(), counts.clone(), 0.0);
    let cell = |row| Some(rows.level(row)? * width + columns.level(row)?);

    for row in (0..records.len()).filter(|&row| is_wanted(row)) {
        let frequency = records.frequency(row);
        if let Some(cell) = cell(row) {
            counts[cell] += frequency * records.weight(row);
            squares[cell] += frequency * records.weight(row).powi(2);
            cases[cell] += frequency;
        } else {
            blank += frequency;
        }
    }
    let weighting = records.is_weighted().then_some(Weighting { cases, squares });
    Tabulated::new(CountTable { rows: row_axis, columns: column_axis, counts }, weighting, blank)
}
