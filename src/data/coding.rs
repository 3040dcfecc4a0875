//! How a column's cells became its values, kept so that further rows are read the same way with no new guess.
//!
//! Links store these types as JSON: add fields with defaults, and never rename or remove one.

use serde::{Deserialize, Serialize};

use super::column::Level;
use super::declared::is_default;
use super::number::parse;
use super::recode::Codes;
use super::text::{fold, label, trim};
use super::{Code, Decimal, LevelSettings, words};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Coding {
    #[serde(skip_serializing_if = "is_default")]
    pub decimal: Decimal,
    /// The codes that have labels, each with its label.
    #[serde(skip_serializing_if = "is_default")]
    pub value_labels: Vec<(String, String)>,
    /// The user's missing codes, and the file's.
    #[serde(skip_serializing_if = "is_default")]
    pub missing: Vec<Code>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_tick_box: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub option: Option<SplitOption>,
    /// The merges and omissions of levels, in the order in which they were made.
    #[serde(skip_serializing_if = "is_default")]
    pub changes: Vec<LevelSettings>,
}

/// One option of a column of multiple answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SplitOption {
    pub column: String,
    pub divider: String,
    pub name: String,
}

/// What one cell says.
#[derive(Clone, Copy)]
pub(super) enum Answer {
    Missing,
    /// One of the variable's levels.
    Level(usize),
    /// A number that is none of its levels.
    Number(f64),
    /// A text that is none of its levels.
    Unknown,
}

/// Reads cells as one variable's were read.
pub(super) struct Decoder<'a> {
    coding: &'a Coding,
    levels: &'a [Level],
    missing: Codes,
    /// Every answer that a cell may stand for, as it was before the levels were changed.
    known: Vec<Known>,
}

struct Known {
    level: Level,
    folded: String,
    /// The code that stands for it, if it has a value label.
    code: Option<String>,
}

impl Coding {
    pub fn decoder<'a>(&'a self, levels: &'a [Level]) -> Decoder<'a> {
        let known = |label: &String, number: Option<f64>, code: Option<&String>| Known {
            level: Level { label: label.clone(), number },
            folded: fold(label),
            code: code.cloned(),
        };
        let labelled =
            self.value_labels.iter().map(|(code, name)| known(name, parse(code, Decimal::Point), Some(code)));
        let changed = self.changes.iter().flat_map(|change| change.merge.keys().chain(&change.leave_out));
        let known = labelled
            .chain(changed.map(|label| known(label, parse(label, Decimal::Point), None)))
            .chain(levels.iter().map(|level| known(&level.label, level.number, None)))
            .collect();
        Decoder { coding: self, levels, missing: Codes::new(self.missing.iter()), known }
    }
}

impl Decoder<'_> {
    pub fn read(&self, cell: &str) -> Answer {
        let Some(mut level) = self.before_changes(cell) else { return Answer::Missing };
        for change in &self.coding.changes {
            let merged = change.merge.get(&level.label).filter(|merged| !trim(merged).is_empty());
            if [Some(&level.label), merged].into_iter().flatten().any(|label| change.leave_out.contains(label)) {
                return Answer::Missing;
            }
            if let Some(merged) = merged {
                level = Level { label: merged.clone(), number: None };
            }
        }
        match self.levels.iter().position(|known| known.label == level.label) {
            Some(place) => Answer::Level(place),
            None => level.number.map_or(Answer::Unknown, Answer::Number),
        }
    }

    fn before_changes(&self, cell: &str) -> Option<Level> {
        let (coding, yes_or_no) = (self.coding, |is_yes: bool| Level::of_number(is_yes.into()));
        let is_marker = words::is_missing_marker(cell) || words::is_dash(cell);
        let is_blank = cell.is_empty() || self.missing.has_text(cell);
        if let Some(SplitOption { divider, name, .. }) = &coding.option {
            let is_chosen = cell.split(divider.as_str()).any(|part| fold(part) == fold(name));
            return (!is_blank && !is_marker).then(|| yes_or_no(is_chosen));
        }
        let number = parse(cell, coding.decimal);
        if coding.is_tick_box {
            return Some(yes_or_no(
                !is_blank && !is_marker && !number.is_some_and(|number| self.missing.has_number(number)),
            ));
        }
        // A marker such as NA is an answer only if it was one in the rows that were fitted.
        let level = match self.recognise(cell, number) {
            Some(level) => level.clone(),
            None if is_marker => return None,
            None => Level { label: number.map_or_else(|| label(cell), |number| number.to_string()), number },
        };
        (!is_blank && !self.missing.has(&level)).then_some(level)
    }

    /// By its very text, else by its value, else whatever its case and width. A code and its label are the same answer.
    fn recognise(&self, cell: &str, number: Option<f64>) -> Option<&Level> {
        if self.known.is_empty() {
            return None;
        }
        let (text, folded) = (label(cell), fold(cell));
        // The labels of numbers are written with a point, so under a decimal comma their text would mislead.
        let is_literal = |known: &Known| {
            known.code.as_ref() == Some(&text)
                || (known.level.label == text
                    && (self.coding.decimal == Decimal::Point || number.is_none() || known.level.number == number))
        };
        let found = (self.known.iter().find(|known| is_literal(known)))
            .or_else(|| self.known.iter().find(|known| number.is_some() && known.level.number == number))
            .or_else(|| self.known.iter().find(|known| number.is_none() && known.folded == folded));
        found.map(|known| &known.level)
    }
}
