//! From a column's texts to its answers: markers of missing values go, spellings merge, and codes get their labels.

use std::borrow::Cow;

use foldhash::HashMap;

use super::builder::{Builder, Raw};
use super::coding::Coding;
use super::column::{Coded, Level, MISSING, Values};
use super::declared::DeclaredVariable;
use super::number::parse;
use super::text::{fold, label, make_distinct};
use super::{Code, Decimal, ReadNotice, VariableSettings, order, words};

/// A column on its way to being a variable.
pub(super) struct Draft<'a> {
    pub name: String,
    pub question: Option<String>,
    pub declared: &'a DeclaredVariable,
    pub chosen: &'a VariableSettings,
    pub values: Values,
    pub coding: Coding,
    /// The first row with the likes of `n/a`, and its text.
    pub first_marker: Option<(usize, String)>,
    /// Some texts of a column that has too many to keep.
    pub sample: Vec<String>,
    /// Of the decisions so far. They are dropped if the column turns out to be of no use.
    pub notices: Vec<ReadNotice>,
}

impl<'a> Draft<'a> {
    pub fn new(
        (name, question): (String, Option<String>),
        builder: Builder,
        declared: &'a DeclaredVariable,
        chosen: &'a VariableSettings,
        keep_spellings: bool,
    ) -> Draft<'a> {
        let (question, notices) = (declared.label.clone().or(question), builder.decimal_notice.into_iter().collect());
        let values = Values::Text { filled: Vec::new() };
        let declared_missing = declared.missing.iter().filter(|_| !chosen.keep_markers).cloned().map(Code::Text);
        let coding = Coding { decimal: builder.decimal, missing: declared_missing.collect(), ..Coding::default() };
        let mut draft =
            Draft { name, question, declared, chosen, values, coding, first_marker: None, sample: Vec::new(), notices };
        draft.values = match builder.raw {
            Raw::Texts { texts, codes } => Values::Coded(draft.code(&texts, codes, builder.decimal, keep_spellings)),
            Raw::Numbers { mut values, mut strays } => {
                let marker = strays.iter().find(|stray| draft.is_marker(&stray.text));
                draft.first_marker = marker.map(|stray| (stray.rows[0] as usize, stray.text.clone()));
                let is_marker = |text: &str| words::is_dash(text) || draft.is_marker(text);
                let mut markers: Vec<String> =
                    strays.iter().map(|stray| stray.text.clone()).filter(|text| is_marker(text)).collect();
                strays.retain(|stray| chosen.keep_markers || !is_marker(&stray.text));
                let codes: Vec<f64> = declared.missing.iter().filter_map(|code| code.parse().ok()).collect();
                if !chosen.keep_markers && !codes.is_empty() {
                    values.iter_mut().filter(|value| codes.contains(value)).for_each(|value| *value = f64::NAN);
                }
                markers.extend(codes.iter().map(f64::to_string));
                draft.report_markers(markers);
                Values::of_numbers(values, strays)
            }
            Raw::Countless { filled, sample } => {
                draft.sample = sample;
                Values::Text { filled }
            }
        };
        draft
    }

    /// The labels of its levels, or a sample of them.
    pub fn texts(&self) -> Vec<&str> {
        match &self.values {
            Values::Coded(coded) => coded.levels.iter().map(|level| level.label.as_str()).collect(),
            _ => self.sample.iter().map(String::as_str).collect(),
        }
    }

    fn is_marker(&self, text: &str) -> bool {
        words::is_missing_marker(text) || self.declared.missing.iter().any(|code| code == text)
    }

    fn report_markers(&mut self, markers: Vec<String>) {
        if !markers.is_empty() {
            let (columns, applied) = (vec![self.name.clone()], !self.chosen.keep_markers);
            self.notices.push(ReadNotice::MissingMarkers { markers, columns, applied });
        }
    }

    /// Which texts mean "missing". A dash does among numbers, and NA does not among other short codes, where it
    /// may be Namibia or North America.
    fn find_markers(&mut self, texts: &[Cow<str>], numbers: &[Option<f64>]) -> Vec<bool> {
        let answers = || texts.iter().zip(numbers).filter(|(text, _)| !self.is_marker(text) && !words::is_dash(text));
        let among_numbers = answers().next().is_some() && answers().all(|(_, number)| number.is_some());
        let is_code = |text: &str| {
            (2..=5).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_uppercase()) && text != "YES"
        };
        let among_codes = answers().count() >= 2
            && answers().all(|(text, _)| is_code(text))
            && answers().any(|(text, _)| text.len() == 2);
        let is_marker = |text: &str| {
            !(among_codes && text == "NA") && (self.is_marker(text) || among_numbers && words::is_dash(text))
        };
        let marked: Vec<bool> = texts.iter().map(|text| is_marker(text)).collect();
        if among_codes && texts.iter().any(|text| text == "NA") {
            self.notices.push(ReadNotice::MarkerIsAnswer { columns: vec![self.name.clone()], applied: false });
        }
        self.report_markers(
            texts.iter().zip(&marked).filter(|(_, marked)| **marked).map(|(text, _)| text.to_string()).collect(),
        );
        if self.chosen.keep_markers { vec![false; texts.len()] } else { marked }
    }

    fn code(&mut self, texts: &[Cow<str>], codes: Vec<u16>, decimal: Decimal, keep_spellings: bool) -> Coded {
        let number = |text: &Cow<str>| parse(text, decimal).filter(|_| self.chosen.split_at.is_none());
        let numbers: Vec<Option<f64>> = texts.iter().map(number).collect();
        let markers = self.find_markers(texts, &numbers);
        if let Some(marker) = texts.iter().position(|text| self.is_marker(text)) {
            self.first_marker =
                codes.iter().position(|&code| usize::from(code) == marker).map(|row| (row, label(&texts[marker])));
        }
        let levels = texts.iter().zip(&numbers).map(|(text, &number)| Level { label: label(text), number }).collect();
        let mut coded = Coded::new(levels, codes);
        coded.retain(&|index, _| !markers[index]);
        if !coded.levels.iter().all(|level| level.number.is_some()) {
            self.notices.retain(|notice| !matches!(notice, ReadNotice::DecimalMark { .. }) || coded.levels.len() > 20);
        } else if !keep_spellings {
            coded.levels.iter_mut().for_each(write_plainly);
        }
        if merge_spellings(&mut coded, keep_spellings) {
            let columns = vec![self.name.clone()];
            self.notices.push(ReadNotice::SpellingsMerged { columns, applied: !keep_spellings });
        }

        let indices = order::natural(&coded.levels);
        let mut targets = vec![MISSING; indices.len()];
        indices.iter().enumerate().for_each(|(place, &index)| targets[index] = place as u16);
        let named: HashMap<&str, &str> =
            self.declared.value_labels.iter().map(|(code, name)| (code.as_str(), name.as_str())).collect();
        let name = |text: &String| {
            named.get(text.as_str()).map(|name| label(name)).filter(|name| !name.is_empty()).unwrap_or(text.clone())
        };
        let mut labels: Vec<String> = indices.iter().map(|&index| name(&coded.levels[index].label)).collect();
        make_distinct(&mut labels);
        let pairs = indices.iter().map(|&index| coded.levels[index].label.clone()).zip(labels.clone());
        self.coding.value_labels = pairs.filter(|(code, label)| code != label).collect();
        let levels =
            labels.into_iter().zip(&indices).map(|(label, &index)| Level { label, number: coded.levels[index].number });
        coded.remap(levels.collect(), &targets);
        if !named.is_empty() {
            self.notices.push(ReadNotice::ValueLabels);
        }
        coded
    }
}

/// `1.0`, `1,0` and `１` are all `1`. A unit, a plus sign or a leading zero is part of the label, and so are
/// the digits that a float cannot hold.
fn write_plainly(level: &mut Level) {
    let text = fold(&level.label);
    let is_padded = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let is_bare = text.bytes().all(|byte| byte.is_ascii_digit() || b".,-".contains(&byte));
    if let Some(number) = level.number.filter(|number| is_bare && !is_padded && number.abs() < 1e15) {
        *level = Level::of_number(number);
    }
}

/// Makes one level of spellings that differ in case, width or spacing, under the commonest, and tells whether
/// there were any. Where case is all that tells the answers apart (AA, Aa, aa), it is meant.
fn merge_spellings(coded: &mut Coded, keep_spellings: bool) -> bool {
    let group = |key: &dyn Fn(&str) -> String| {
        let mut groups: HashMap<String, u16> = HashMap::default();
        let mut place = |level: &Level| {
            let next = groups.len() as u16;
            *groups.entry(key(&level.label)).or_insert(next)
        };
        let targets: Vec<u16> = coded.levels.iter().map(&mut place).collect();
        (targets, groups.len())
    };
    let (exact, folded) = (group(&|text| text.into()), group(&fold));
    let case_is_meant = folded.1 == 1 && coded.levels.iter().all(|level| level.label.len() <= 2);
    let found = folded.1 < exact.1 && !case_is_meant;
    let (targets, count) = if found && !keep_spellings { folded } else { exact };
    if count < targets.len() {
        let rank = |index: usize| (coded.tally[index], std::cmp::Reverse(&coded.levels[index].label));
        let mut best: Vec<Option<usize>> = vec![None; count];
        for (index, &target) in targets.iter().enumerate() {
            let best = &mut best[target as usize];
            *best = Some(best.filter(|&other| rank(other) >= rank(index)).unwrap_or(index));
        }
        let levels = best.into_iter().flatten().map(|index| coded.levels[index].clone()).collect();
        coded.remap(levels, &targets);
    }
    found
}
