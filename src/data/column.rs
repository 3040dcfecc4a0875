//! One column of records in compact form.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::limits::MOST_LEVELS;

/// The code of a missing answer.
pub const MISSING: u16 = u16::MAX;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Level {
    pub label: String,
    /// Its value, or the code behind a value label.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Coded {
    pub levels: Vec<Level>,
    pub codes: Vec<u16>,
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
    },
    /// Too many different texts to analyse, so only which rows have one is kept.
    Text {
        filled: Vec<bool>,
    },
}

impl Level {
    pub fn of_number(number: f64) -> Level {
        Level { label: number.to_string(), number: Some(number) }
    }
}

impl Coded {
    /// Moves level i to `targets[i]` among the new levels, or makes it missing.
    pub fn remap(&mut self, levels: Vec<Level>, targets: &[u16]) {
        self.levels = levels;
        if targets.iter().enumerate().any(|(from, &to)| from != to as usize) {
            for code in &mut self.codes {
                *code = targets.get(*code as usize).copied().unwrap_or(MISSING);
            }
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

    /// The number of rows at each level.
    pub fn tally(&self) -> Vec<usize> {
        let mut rows = vec![0; self.levels.len()];
        for &code in &self.codes {
            if let Some(count) = rows.get_mut(code as usize) {
                *count += 1;
            }
        }
        rows
    }
}

impl Values {
    /// The column as levels, unless it has too many different values.
    pub fn coded(&self) -> Option<Cow<'_, Coded>> {
        let (values, strays) = match self {
            Values::Coded(coded) => return Some(Cow::Borrowed(coded)),
            Values::Numbers { values, strays } => (values, strays),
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
        Some(Cow::Owned(Coded { levels, codes }))
    }

    /// The column as numbers, with NaN for blanks and for text.
    pub fn numbers(&self) -> Cow<'_, [f64]> {
        match self {
            Values::Coded(Coded { levels, codes }) => {
                let number = |&code: &u16| levels.get(code as usize).and_then(|level| level.number);
                codes.iter().map(|code| number(code).unwrap_or(f64::NAN)).collect()
            }
            Values::Numbers { values, .. } => Cow::Borrowed(values),
            Values::Text { filled } => Cow::Owned(vec![f64::NAN; filled.len()]),
        }
    }
}
