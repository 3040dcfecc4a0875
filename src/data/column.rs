//! One column of records in compact form.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::limits::MOST_LEVELS;
use super::number::is_whole;

/// The code of a missing answer.
pub const MISSING: u16 = u16::MAX;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Level {
    pub label: String,
    /// Its value, or the code behind a value label.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<f64>,
}

#[derive(Clone, Debug)]
pub(super) struct Coded {
    pub levels: Vec<Level>,
    pub codes: Vec<u16>,
    /// The number of rows at each level.
    pub tally: Vec<usize>,
}

/// Text in a column of many numbers. Its rows hold NaN.
#[derive(Clone, Debug)]
pub(super) struct Stray {
    pub text: String,
    pub rows: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(super) enum Values {
    Coded(Coded),
    Numbers {
        values: Vec<f64>,
        strays: Vec<Stray>,
        spread: Spread,
    },
    /// Too many different texts to analyse, so only which rows have one is kept.
    Text {
        filled: Vec<bool>,
    },
}

/// The numbers of a column at a glance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spread {
    pub count: usize,
    pub min: f64,
    pub max: f64,
    pub sum: f64,
    pub whole: bool,
}

impl Level {
    pub fn of_number(number: f64) -> Level {
        Level { label: number.to_string(), number: Some(number) }
    }
}

impl Coded {
    #[inline(never)]
    pub fn new(levels: Vec<Level>, codes: Vec<u16>) -> Coded {
        // The last place gathers the missing answers.
        let mut tally = vec![0; levels.len() + 1];
        codes.iter().for_each(|&code| tally[usize::from(code).min(levels.len())] += 1);
        tally.pop();
        Coded { levels, codes, tally }
    }

    /// Moves level i to `targets[i]` among the new levels, or makes it missing.
    #[inline(never)]
    pub fn remap(&mut self, levels: Vec<Level>, targets: &[u16]) {
        let mut tally = vec![0; levels.len()];
        for (&to, rows) in targets.iter().zip(&self.tally).filter(|(to, _)| **to != MISSING) {
            tally[usize::from(to)] += rows;
        }
        (self.levels, self.tally) = (levels, tally);
        if targets.iter().enumerate().any(|(from, &to)| from != to as usize) {
            let targets = [targets, &[MISSING]].concat();
            self.codes.iter_mut().for_each(|code| *code = targets[usize::from(*code).min(targets.len() - 1)]);
        }
    }

    /// Makes missing the levels whose index fails the test.
    pub fn retain(&mut self, keep: &dyn Fn(usize, &Level) -> bool) {
        let mut levels = Vec::new();
        let mut targets = vec![MISSING; self.levels.len()];
        for (index, level) in self.levels.iter().enumerate().filter(|(index, level)| keep(*index, level)) {
            targets[index] = levels.len() as u16;
            levels.push(level.clone());
        }
        self.remap(levels, &targets);
    }
}

impl Spread {
    const NONE: Spread = Spread { count: 0, min: f64::INFINITY, max: f64::NEG_INFINITY, sum: 0.0, whole: true };

    #[inline(always)]
    fn with(self, value: f64, rows: usize) -> Spread {
        Spread {
            count: self.count + rows,
            min: if value < self.min { value } else { self.min },
            max: if value > self.max { value } else { self.max },
            sum: self.sum + value * rows as f64,
            whole: self.whole && is_whole(value),
        }
    }

    /// Called for each part of a column, since a browser optimises a function only between calls.
    #[inline(never)]
    fn with_all(self, values: &[f64]) -> Spread {
        values.iter().filter(|value| !value.is_nan()).fold(self, |spread, &value| spread.with(value, 1))
    }
}

impl Values {
    pub fn of_numbers(values: Vec<f64>, strays: Vec<Stray>) -> Values {
        Values::Numbers { spread: values.chunks(4096).fold(Spread::NONE, Spread::with_all), values, strays }
    }

    pub fn spread(&self) -> Spread {
        match self {
            Values::Coded(coded) => {
                let numbers =
                    coded.levels.iter().zip(&coded.tally).filter_map(|(level, &rows)| Some((level.number?, rows)));
                numbers.fold(Spread::NONE, |spread, (value, rows)| spread.with(value, rows))
            }
            Values::Numbers { spread, .. } => *spread,
            Values::Text { .. } => Spread::NONE,
        }
    }

    /// The column as levels, unless it has too many different values.
    pub fn coded(&self) -> Option<Cow<'_, Coded>> {
        let (values, strays) = match self {
            Values::Coded(coded) => return Some(Cow::Borrowed(coded)),
            Values::Numbers { values, strays, .. } => (values, strays),
            Values::Text { .. } => return None,
        };
        let mut distinct: Vec<f64> = Vec::new();
        let place = |distinct: &[f64], value: f64| distinct.binary_search_by(|other| other.total_cmp(&value));
        for &value in values.iter().filter(|value| !value.is_nan()) {
            match place(&distinct, value) {
                Err(_) if distinct.len() == MOST_LEVELS => return None,
                Err(at) => distinct.insert(at, value),
                Ok(_) => {}
            }
        }
        let mut codes: Vec<u16> =
            values.iter().map(|&value| place(&distinct, value).map_or(MISSING, |at| at as u16)).collect();
        let mut levels: Vec<Level> = distinct.into_iter().map(Level::of_number).collect();
        for stray in strays {
            stray.rows.iter().for_each(|&row| codes[row as usize] = levels.len() as u16);
            levels.push(Level { label: stray.text.clone(), number: None });
        }
        Some(Cow::Owned(Coded::new(levels, codes)))
    }

    /// The column as numbers, with NaN for blanks and for text.
    pub fn numbers(&self) -> Cow<'_, [f64]> {
        match self {
            Values::Coded(Coded { levels, codes, .. }) => {
                let number = |&code: &u16| levels.get(code as usize).and_then(|level| level.number);
                codes.iter().map(|code| number(code).unwrap_or(f64::NAN)).collect()
            }
            Values::Numbers { values, .. } => Cow::Borrowed(values),
            Values::Text { filled } => Cow::Owned(vec![f64::NAN; filled.len()]),
        }
    }
}
