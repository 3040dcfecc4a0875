//! The user's changes to a column: missing codes, tick boxes, split answers and rearranged levels.

use foldhash::HashMap;

use super::column::{Coded, Level, MISSING, Values};
use super::number::parse;
use super::text::{fold, trim};
use super::{Code, Decimal, LevelSettings, order};

/// A list of codes, ready to be matched.
pub(super) struct Codes {
    numbers: Vec<f64>,
    texts: Vec<String>,
}

impl Codes {
    pub fn new<'a>(codes: impl Iterator<Item = &'a Code>) -> Codes {
        let (mut numbers, mut texts) = (Vec::new(), Vec::new());
        for code in codes {
            match code {
                Code::Number(number) => numbers.push(*number),
                Code::Text(text) => {
                    numbers.extend(parse(trim(text), Decimal::Point));
                    texts.push(fold(text));
                }
            }
        }
        Codes { numbers, texts }
    }

    pub fn has_number(&self, number: f64) -> bool {
        self.numbers.contains(&number)
    }

    pub fn has_text(&self, text: &str) -> bool {
        !self.texts.is_empty() && self.texts.contains(&fold(text))
    }

    pub fn has(&self, level: &Level) -> bool {
        level.number.is_some_and(|number| self.has_number(number)) || self.has_text(&level.label)
    }

    pub fn make_missing(&self, values: &mut Values) {
        match values {
            _ if self.numbers.is_empty() && self.texts.is_empty() => {}
            Values::Coded(coded) => coded.retain(&|_, level| !self.has(level)),
            Values::Numbers { values: numbers, strays, .. } => {
                numbers.iter_mut().filter(|value| self.has_number(**value)).for_each(|value| *value = f64::NAN);
                strays.retain(|stray| !self.has_text(&stray.text));
                *values = Values::of_numbers(std::mem::take(numbers), std::mem::take(strays));
            }
            Values::Text { .. } => {}
        }
    }
}

/// The labels after the user's changes, and the new place of each old one, or [`MISSING`].
pub(super) fn rearrange<'a>(labels: &'a [String], chosen: &'a LevelSettings) -> (Vec<String>, Vec<u16>) {
    let merged = |label: &'a String| chosen.merge.get(label).filter(|merged| !trim(merged).is_empty()).unwrap_or(label);
    let is_kept = |&label: &&'a String| !chosen.leave_out.contains(label) && !chosen.leave_out.contains(merged(label));
    let kept: Vec<&String> = labels.iter().filter(is_kept).map(merged).collect();
    let (mut new, mut places) = (Vec::new(), HashMap::default());
    for label in chosen.order.iter().filter(|label| kept.contains(label)).chain(kept.iter().copied()) {
        places.entry(label.as_str()).or_insert_with(|| {
            new.push(label.clone());
            new.len() as u16 - 1
        });
    }
    let targets = labels.iter().map(|label| if is_kept(&label) { places[merged(label).as_str()] } else { MISSING });
    (new, targets.collect())
}

/// A level with a new label has the number that the label spells, or else its old one if nothing was merged into it.
pub(super) fn rearrange_column(coded: &mut Coded, chosen: &LevelSettings) {
    let labels: Vec<String> = coded.levels.iter().map(|level| level.label.clone()).collect();
    let (labels, targets) = rearrange(&labels, chosen);
    let level = |(place, label): (usize, String)| {
        let sources: Vec<&Level> = coded
            .levels
            .iter()
            .zip(&targets)
            .filter(|(_, to)| **to as usize == place)
            .map(|(level, _)| level)
            .collect();
        let same = sources.iter().find(|level| level.label == label).map(|level| level.number);
        let number =
            same.unwrap_or_else(|| parse(&label, Decimal::Point).or(sources[0].number.filter(|_| sources.len() == 1)));
        Level { label, number }
    };
    let levels = labels.into_iter().enumerate().map(level).collect();
    coded.remap(levels, &targets);
}

fn yes_or_no(codes: Vec<u16>) -> Coded {
    Coded::new(vec![Level::of_number(0.0), Level::of_number(1.0)], codes)
}

pub(super) fn tick(coded: &Coded) -> Coded {
    yes_or_no(coded.codes.iter().map(|&code| u16::from(code != MISSING)).collect())
}

/// The options that the answers combine, in natural order.
pub(super) fn options(coded: &Coded, divider: &str) -> Vec<String> {
    let parts = coded.levels.iter().flat_map(|level| level.label.split(divider)).map(trim);
    let mut seen = foldhash::HashSet::default();
    let options: Vec<Level> = parts
        .filter(|part| !part.is_empty() && seen.insert(*part))
        .map(|part| Level { label: part.into(), number: None })
        .collect();
    order::natural(&options).into_iter().map(|index| options[index].label.clone()).collect()
}

/// Whether each row chose the option. A row without any answer stays missing.
pub(super) fn chose(coded: &Coded, divider: &str, option: &str) -> Coded {
    let ticked: Vec<u16> =
        coded.levels.iter().map(|level| level.label.split(divider).any(|part| trim(part) == option).into()).collect();
    yes_or_no(coded.codes.iter().map(|&code| ticked.get(code as usize).copied().unwrap_or(MISSING)).collect())
}
