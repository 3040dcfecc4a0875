//! Gathers one column cell by cell: as codes while its texts are few, then as numbers or as nothing.

use std::borrow::Cow;

use super::column::{MISSING, Stray};
use super::dictionary::{Dictionary, Text};
use super::limits::MOST_LEVELS;
use super::number::{MarkEvidence, MarkRule, is_number, parse};
use super::text::trim;
use super::{Decimal, ReadNotice};

/// With this many different texts, a column of numbers is cheaper to parse than to look up.
const MANY_NUMBERS: usize = 256;
/// With room for other spellings of some levels.
const MOST_TEXTS: usize = MOST_LEVELS + MOST_LEVELS / 4;
const MOST_STRAYS: usize = 200;

/// A column's cells, trimmed and otherwise as written.
pub(super) enum Raw<'a> {
    Texts { texts: Vec<Text<'a>>, codes: Vec<u16> },
    Numbers { values: Vec<f64>, strays: Vec<Stray> },
    Countless { filled: Vec<bool>, sample: Vec<String> },
}

pub(super) struct Builder<'a> {
    pub raw: Raw<'a>,
    pub decimal: Decimal,
    pub decimal_notice: Option<ReadNotice>,
    index: Dictionary<'a>,
    /// For a column whose every text is needed: labelled codes, or answers to be split.
    keep_texts: bool,
}

impl<'a> Builder<'a> {
    pub fn new(rows: usize, keep_texts: bool) -> Builder<'a> {
        Builder {
            raw: Raw::Texts { texts: Vec::new(), codes: Vec::with_capacity(rows) },
            decimal: Decimal::Point,
            decimal_notice: None,
            index: Dictionary::default(),

            keep_texts,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, cell: &Text<'a>, marks: &MarkRule) {
        let text = trim(cell);
        match &mut self.raw {
            Raw::Texts { codes, .. } => {
                let known = if text.is_empty() { Some(MISSING) } else { self.index.get(text) };
                match known {
                    Some(code) => codes.push(code),
                    None => self.push_new_text(cell, marks),
                }
            }
            Raw::Numbers { values, .. } if text.is_empty() => values.push(f64::NAN),
            Raw::Numbers { values, .. } => match parse(text, self.decimal) {
                Some(value) => values.push(value),
                None => self.push_stray(text),
            },
            Raw::Countless { filled, .. } => filled.push(!text.is_empty()),
        }
    }

    #[cold]
    fn push_new_text(&mut self, cell: &Text<'a>, marks: &MarkRule) {
        let Raw::Texts { texts, codes } = &mut self.raw else { return };
        let text = match cell {
            Cow::Borrowed(cell) => Cow::Borrowed(trim(cell)),
            Cow::Owned(cell) => Cow::Owned(trim(cell).into()),
        };
        let code = texts.len() as u16;

        self.index.insert(text.clone(), code);
        texts.push(text);
        codes.push(code);

        let full = texts.len() == if self.keep_texts { usize::from(MISSING) } else { MOST_TEXTS };
        if full || texts.len() == MANY_NUMBERS && !self.keep_texts {
            // Codes such as 007 keep their spelling for as long as they can be levels.
            let is_padded = |text: &str| matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
            let others = texts.iter().filter(|text| !is_number(text) || !full && is_padded(text)).count();
            if others <= (texts.len() / 8).min(MOST_STRAYS) {
                self.become_numbers(marks);
            } else if full {
                let filled = codes.iter().map(|&code| code != MISSING).collect();
                let sample = texts.iter().take(MANY_NUMBERS).map(|text| text.to_string()).collect();
                (self.raw, self.index) = (Raw::Countless { filled, sample }, Dictionary::default());
            }
        }
    }

    #[cold]
    fn push_stray(&mut self, text: &str) {
        let Raw::Numbers { values, strays } = &mut self.raw else { return };
        note_stray(strays, text, values.len());
        values.push(f64::NAN);
        if strays.len() > MOST_STRAYS {
            let mut filled: Vec<bool> = values.iter().map(|value| !value.is_nan()).collect();
            strays.iter().flat_map(|stray| &stray.rows).for_each(|&row| filled[row as usize] = true);
            self.raw = Raw::Countless { filled, sample: strays.drain(..).map(|stray| stray.text).collect() };
        }
    }

    fn become_numbers(&mut self, marks: &MarkRule) {
        self.finish(marks);
        let Raw::Texts { texts, codes } = &self.raw else { return };
        let numbers: Vec<Option<f64>> = texts.iter().map(|text| parse(text, self.decimal)).collect();
        let (mut values, mut strays) = (Vec::with_capacity(codes.capacity()), Vec::new());
        for (row, &code) in codes.iter().enumerate() {
            let number = numbers.get(code as usize);
            if number == Some(&None) {
                note_stray(&mut strays, &texts[code as usize], row);
            }
            values.push(number.copied().flatten().unwrap_or(f64::NAN));
        }
        self.raw = Raw::Numbers { values, strays };
    }

    /// Settles the decimal mark from the texts so far, unless they are numbers already.
    pub fn finish(&mut self, marks: &MarkRule) {
        self.index = Dictionary::default();
        if let Raw::Texts { texts, .. } = &self.raw {
            let mut evidence = MarkEvidence::default();
            texts.iter().for_each(|text| evidence.add(text));
            (self.decimal, self.decimal_notice) = marks.settle(&evidence, false);
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(&self.raw, Raw::Texts { texts, .. } if texts.is_empty())
    }
}

fn note_stray(strays: &mut Vec<Stray>, text: &str, row: usize) {
    match strays.iter_mut().find(|stray| stray.text == text) {
        Some(stray) => stray.rows.push(row as u32),
        None => strays.push(Stray { text: text.into(), rows: vec![row as u32] }),
    }
}
