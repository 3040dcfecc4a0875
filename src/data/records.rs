//! Rows of records: one row a case, or a pattern of answers with its count.

use std::borrow::Cow;

use super::cells::Grid;
use super::coding::Coding;
use super::column::{Coded, MISSING, Values};
use super::limits::MOST_LEVELS;
use super::{Kind, ReadError, Separator, Source, words};

#[derive(Clone, Debug)]
pub struct Records {
    pub(super) variables: Vec<Variable>,
    /// One a row.
    pub(super) left_out: Vec<Option<LeftOut>>,
    pub(super) count: Option<Amounts>,
    pub(super) weight: Option<Amounts>,
    pub(super) cases: f64,
    pub(super) origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// The question, where the file gives one.
    pub label: Option<String>,
    pub kind: Kind,
    pub ordered: bool,
    /// What the user or the file said of its order, if either did. `ordered` may be a guess.
    pub stated_order: Option<bool>,
    pub summary: Summary,
    pub(super) values: Values,
    pub(super) coding: Coding,
}

/// Over the rows in use, counted by their frequencies and without survey weights.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub missing: f64,
    /// Of a column with few values, in order. A level that only rows left out have is listed with 0.
    pub levels: Vec<(String, f64)>,
    /// Of a numeric column.
    pub mean: Option<f64>,
    /// Whether it has two different values.
    pub varies: bool,
}

/// A column of counts or weights.
#[derive(Clone, Debug)]
pub(super) struct Amounts {
    pub column: String,
    pub values: Vec<f64>,
}

/// Where the rows are in the source.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub separator: Separator,
    pub rows_above: usize,
    /// The place in a row and the name of each column that was read.
    pub columns: Vec<(usize, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftOut {
    /// An empty row between others, in a table of several columns.
    Blank,
    RepeatedHeader,
    /// Its count is the sum of those of other rows.
    Total,
    Filtered,
    /// Its count is blank or 0.
    ZeroCount,
    /// Its weight is blank or 0.
    NoWeight,
}

/// The levels that the rows in use have, in their order, and each row's index into them or [`MISSING`].
#[derive(Clone, Debug, PartialEq)]
pub struct Categories<'a> {
    pub labels: Vec<String>,
    pub ordered: bool,
    pub codes: Cow<'a, [u16]>,
}

impl Variable {
    /// Whether each of its levels is called by a number.
    pub fn has_number_labels(&self) -> bool {
        self.summary.levels.iter().all(|(label, _)| label.parse::<f64>().is_ok())
    }
}

impl Records {
    /// Every data row of the input, also those that are left out.
    pub fn len(&self) -> usize {
        self.left_out.len()
    }

    pub fn is_empty(&self) -> bool {
        self.left_out.is_empty()
    }

    /// The sum of the frequencies.
    pub fn cases(&self) -> f64 {
        self.cases
    }

    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    pub fn variable(&self, name: &str) -> Result<&Variable, ReadError> {
        Ok(&self.variables[self.position(name)?])
    }

    /// A column's question, where its file gave one, and otherwise its name.
    pub fn title<'a>(&'a self, name: &'a str) -> &'a str {
        let variable = self.variables.iter().find(|variable| variable.name == name);
        variable.and_then(|variable| variable.label.as_deref()).unwrap_or(name)
    }

    pub(super) fn position(&self, name: &str) -> Result<usize, ReadError> {
        self.variables.iter().position(|variable| variable.name == name).ok_or_else(|| ReadError::UnknownColumn {
            name: name.into(),
            known: self.variables.iter().map(|variable| variable.name.clone()).collect(),
        })
    }

    /// Any column as categories, whatever its guessed type.
    pub fn categories(&self, name: &str) -> Result<Categories<'_>, ReadError> {
        let variable = self.variable(name)?;
        let coded = self.levels_in_use(variable).filter(|coded| coded.levels.len() <= MOST_LEVELS);
        let coded = coded.ok_or_else(|| ReadError::TooManyLevels { column: name.into() })?;
        let labels = coded.levels.iter().map(|level| level.label.clone()).collect();
        let codes = match coded {
            Cow::Borrowed(coded) => Cow::Borrowed(coded.codes.as_slice()),
            Cow::Owned(coded) => Cow::Owned(coded.codes),
        };
        Ok(Categories { labels, ordered: variable.ordered, codes })
    }

    pub(super) fn levels_in_use<'a>(&self, variable: &'a Variable) -> Option<Cow<'a, Coded>> {
        let mut coded = variable.values.coded()?;
        let mut used = vec![false; coded.levels.len()];
        for (&code, left_out) in coded.codes.iter().zip(&self.left_out) {
            if code != MISSING && left_out.is_none() {
                used[code as usize] = true;
            }
        }
        if used.contains(&false) {
            coded.to_mut().retain(&|index, _| used[index]);
        }
        Some(coded)
    }

    /// Any column as numbers, with NaN for missing. Labelled codes give their codes.
    pub fn numbers(&self, name: &str) -> Result<Cow<'_, [f64]>, ReadError> {
        let values = &self.variable(name)?.values;
        let in_use = |row: usize| self.left_out[row].is_none();
        let first_text = match values {
            Values::Coded(Coded { levels, codes, .. }) => codes.iter().enumerate().find_map(|(row, &code)| {
                let level = levels.get(code as usize)?;
                (level.number.is_none() && in_use(row)).then_some((row, &level.label))
            }),
            Values::Numbers { strays, .. } => strays
                .iter()
                .filter_map(|stray| {
                    Some((stray.rows.iter().map(|&row| row as usize).find(|&row| in_use(row))?, &stray.text))
                })
                .min(),
            Values::Text { .. } => return Err(ReadError::TextColumn { column: name.into() }),
        };
        match first_text {
            Some((row, text)) => {
                Err(ReadError::NotANumber { column: name.into(), row: self.source_row(row), value: text.clone() })
            }
            None => Ok(values.numbers()),
        }
    }

    /// The row's count, else 1; 0 if it is left out.
    pub fn frequency(&self, row: usize) -> f64 {
        match self.left_out[row] {
            Some(_) => 0.0,
            None => self.count.as_ref().map_or(1.0, |count| count.values[row]),
        }
    }

    /// The row's survey weight (0 if it has none), else 1.
    pub fn weight(&self, row: usize) -> f64 {
        self.weight.as_ref().map_or(1.0, |weight| weight.values[row])
    }

    pub fn is_weighted(&self) -> bool {
        self.weight.is_some()
    }

    pub fn count_column(&self) -> Option<&str> {
        self.count.as_ref().map(|count| count.column.as_str())
    }

    pub fn weight_column(&self) -> Option<&str> {
        self.weight.as_ref().map(|weight| weight.column.as_str())
    }

    pub fn left_out(&self, row: usize) -> Option<LeftOut> {
        self.left_out[row]
    }

    /// The row's number as a spreadsheet would show the file.
    pub fn source_row(&self, row: usize) -> usize {
        self.origin.rows_above + row + 1
    }

    /// The categorical and the numeric columns that a class analysis starts from. Mixed models are seldom
    /// meant: the numbers beside a battery of items are background, and so are the few groups beside measurements.
    pub fn proposed_items(&self) -> (Vec<String>, Vec<String>) {
        let is_background = |variable: &Variable| {
            variable.label.iter().chain([&variable.name]).any(|name| words::is_background_name(name))
        };
        let names = |kind: Kind| -> Vec<String> {
            let fit = || self.variables.iter().filter(move |variable| variable.kind == kind && variable.summary.varies);
            let can_spare = fit().filter(|variable| !is_background(variable)).count() >= 3;
            fit()
                .filter(|variable| !(can_spare && is_background(variable)))
                .map(|variable| variable.name.clone())
                .collect()
        };
        let (categorical, numeric) = (names(Kind::Categorical), names(Kind::Numeric));
        // One categorical item can show no classes, but a lone column of whole numbers can be a mixture.
        if matches!(&categorical[..], [only] if numeric.is_empty() && self.numbers(only).is_ok()) {
            (Vec::new(), categorical)
        } else if numeric.is_empty() || (categorical.len() >= 3 && categorical.len() > numeric.len()) {
            (categorical, Vec::new())
        } else {
            (Vec::new(), numeric)
        }
    }

    /// Visits the header, then each of the `len()` rows with its cells as written.
    pub fn original_rows(&self, source: &Source, mut visit: impl FnMut(&[&str])) {
        let Origin { separator, rows_above, columns } = &self.origin;
        visit(&columns.iter().map(|(_, name)| name.as_str()).collect::<Vec<_>>());
        let grid = Grid::new(source.text(), *separator);
        let (mut rows, mut cells) = (grid.rows(), Vec::new());
        for row in 0..rows_above + self.len() {
            rows.next_into(&mut cells);
            if row >= *rows_above {
                let cell = |&(place, _): &(usize, String)| cells.get(place).map_or("", |cell| cell.as_ref());
                visit(&columns.iter().map(cell).collect::<Vec<_>>());
            }
        }
    }
}
