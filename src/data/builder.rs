//! Gathers one column: as codes while its texts are few, then as numbers or as nothing.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashMap;

use super::block::Column;
use super::cells::unquote;
use super::column::{MISSING, Stray};
use super::digits::Digits;
use super::limits::MOST_LEVELS;
use super::number::{MarkEvidence, MarkRule, has_decimals, is_number, parse};
use super::recall::Recall;
use super::text::{trim, trimmed};
use super::{Decimal, ReadNotice};

/// Part of the source, unless its quotation marks had to be undone.
type Text<'a> = Cow<'a, str>;

/// With this many different texts, a column of numbers is cheaper to parse than to look up.
const MANY_NUMBERS: usize = 256;
/// A long column that starts with so many decimals, hardly any of them twice, will have that many.
const FIRST_DECIMALS: usize = 40;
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
    index: HashMap<Text<'a>, u16>,
    recall: Recall,
    /// For a column whose every text is needed: labelled codes, or answers to be split.
    keep_texts: bool,
}

impl<'a> Builder<'a> {
    pub fn new(rows: usize, keep_texts: bool) -> Builder<'a> {
        Builder {
            raw: Raw::Texts { texts: Vec::new(), codes: Vec::with_capacity(rows) },
            decimal: Decimal::Point,
            decimal_notice: None,
            index: HashMap::default(),
            recall: Recall::new(),
            keep_texts,
        }
    }

    #[inline(never)]
    pub fn extend(&mut self, mut cells: Column<'a, '_>, marks: &MarkRule) {
        let text = cells.text;
        loop {
            // The usual cells are taken in runs, up to one that needs more thought.
            match &mut self.raw {
                Raw::Texts { codes, .. } => cells.take_run(codes, |text, cell| self.recall.get(text, cell)),
                Raw::Numbers { values, .. } => {
                    let digits = Digits::new(self.decimal);
                    cells.take_run(values, move |text, cell| digits.parse(text, cell));
                }
                Raw::Countless { filled, .. } => {
                    return filled.extend(cells.map(|cell| !trim(&unquote(&text[cell])).is_empty()));
                }
            }
            let Some(cell) = cells.next() else { return };
            self.push(text, cell, marks);
        }
    }

    #[inline(never)]
    fn push(&mut self, text: &'a str, place: Range<usize>, marks: &MarkRule) {
        let cell = trimmed(unquote(&text[place.clone()]));
        match &mut self.raw {
            Raw::Texts { codes, .. } => match if cell.is_empty() { Some(&MISSING) } else { self.index.get(&cell) } {
                // Only a text that has come twice is worth recalling.
                Some(&code) => {
                    codes.push(code);
                    self.recall.insert(text.as_bytes(), place, code);
                }
                None => self.push_new_text(cell, marks),
            },
            Raw::Numbers { values, .. } if cell.is_empty() => values.push(f64::NAN),
            Raw::Numbers { values, .. } => match parse(&cell, self.decimal) {
                Some(value) => values.push(value),
                None => self.push_stray(&cell),
            },
            Raw::Countless { filled, .. } => filled.push(!cell.is_empty()),
        }
    }

    fn push_new_text(&mut self, text: Text<'a>, marks: &MarkRule) {
        let Raw::Texts { texts, codes } = &mut self.raw else { return };
        let code = texts.len() as u16;
        self.index.insert(text.clone(), code);
        texts.push(text);
        codes.push(code);

        let full = texts.len() == if self.keep_texts { usize::from(MISSING) } else { MOST_TEXTS };
        let are_measurements = texts.len() == FIRST_DECIMALS
            && codes.len() < FIRST_DECIMALS + 8
            && codes.capacity() > 1000
            && texts.iter().filter(|text| has_decimals(text)).count() > FIRST_DECIMALS / 2;
        if full || (are_measurements || texts.len() == MANY_NUMBERS) && !self.keep_texts {
            // Codes such as 007 keep their spelling for as long as they can be levels.
            let is_padded = |text: &str| matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
            let others = texts.iter().filter(|text| !is_number(text) || !full && is_padded(text)).count();
            if others <= (texts.len() / 8).min(MOST_STRAYS) {
                self.become_numbers(marks);
            } else if full {
                let filled = codes.iter().map(|&code| code != MISSING).collect();
                let sample = texts.iter().take(MANY_NUMBERS).map(|text| text.to_string()).collect();
                (self.raw, self.index) = (Raw::Countless { filled, sample }, HashMap::default());
            }
        }
    }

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
        self.index = HashMap::default();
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
