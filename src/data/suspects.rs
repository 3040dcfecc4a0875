//! Columns that may mean something other than they say. Nothing here changes a value: the user is asked.

use super::column::Values;
use super::levels::Draft;
use super::text::{fold, is_sentence};
use super::words;

const USUAL_CODES: [f64; 24] = [
    -9999.0, -999.0, -99.0, -98.0, -97.0, -88.0, -77.0, -9.0, -8.0, -7.0, -1.0, 8.0, 9.0, 77.0, 88.0, 97.0, 98.0, 99.0,
    888.0, 997.0, 998.0, 999.0, 9999.0, 99999.0,
];

/// Numbers that may be codes for "no answer", or slips of the hand.
#[inline(never)]
pub(super) fn stray_numbers(draft: &Draft) -> Vec<f64> {
    let mut strays = missing_codes(draft);
    for far in [1.0, -1.0]
        .into_iter()
        .filter(|_| draft.declared.value_labels.is_empty())
        .flat_map(|sign| far_out(&draft.values, sign))
    {
        strays.extend((!strays.contains(&far)).then_some(far));
    }
    strays
}

/// The few highest numbers, or with a negative sign the lowest, that lie beyond the others by five times their range.
/// One of them is enough to wreck a mixture of normals.
fn far_out(values: &Values, sign: f64) -> Vec<f64> {
    const MOST: usize = 4;
    let spread = values.spread();
    let (low, high) = if sign > 0.0 { (spread.min, spread.max) } else { (-spread.max, -spread.min) };
    // They leave the mean near the other end, which spares most columns a further pass.
    if spread.count < 30 || sign * spread.sum / spread.count as f64 - low > (high - low) / 4.0 {
        return Vec::new();
    }
    let (mut highest, numbers) = ([f64::NEG_INFINITY; MOST + 8], values.numbers());
    for value in numbers.iter().map(|value| sign * value) {
        if value > highest[highest.len() - 1] && !highest.contains(&value) {
            let place = highest.partition_point(|&other| other > value);
            highest[place..].rotate_right(1);
            highest[place] = value;
        }
    }
    // With fewer different numbers the column is codes, or amounts that are mostly 0.
    let is_gap = |&at: &usize| highest[MOST + 7] > low && highest[at - 1] - highest[at] > 5.0 * (highest[at] - low);
    let are_few = |&at: &usize| numbers.iter().filter(|&value| sign * value > highest[at]).count() * 25 <= spread.count;
    let count = (1..=MOST).rev().filter(is_gap).find(are_few).unwrap_or(0);
    highest[..count].iter().map(|value| sign * value).collect()
}

/// The usual codes for "no answer" that stand well apart from the column's other numbers.
fn missing_codes(draft: &Draft) -> Vec<f64> {
    let is_usual = |value: f64| USUAL_CODES.contains(&value);
    let numbers: std::borrow::Cow<[f64]> = match &draft.values {
        // A code with a value label says what it means.
        Values::Coded(coded) => coded
            .levels
            .iter()
            .filter(|level| super::number::is_number(&level.label))
            .filter_map(|level| level.number)
            .collect(),
        values if is_usual(values.spread().min) || is_usual(values.spread().max) => values.numbers(),
        _ => return Vec::new(),
    };
    let others = || numbers.iter().copied().filter(|&value| !value.is_nan() && !is_usual(value));
    let (min, max) = (others().fold(f64::INFINITY, f64::min), others().fold(f64::NEG_INFINITY, f64::max));
    if min >= max {
        return Vec::new();
    }
    let is_apart = |&code: &f64| match code {
        -1.0 => min >= 1.0 || min == 0.0 && max >= 2.0,
        ..0.0 => min >= 0.0 || code < 3.0 * min - 3.0,
        8.0 => max <= 5.0 && numbers.contains(&9.0) && numbers.len() <= 8,
        9.0 => (max <= 5.0 || max <= 7.0 && !numbers.contains(&8.0)) && numbers.len() <= 9,
        _ => code >= 1.5 * max,
    };
    let whole = others().all(super::number::is_whole);
    USUAL_CODES
        .into_iter()
        .filter(|code| is_apart(code) && (whole || code.abs() > 9.0 || *code < -1.0) && numbers.contains(code))
        .collect()
}

/// The text between the options, if the answers are combinations of a few.
pub(super) fn option_divider(draft: &Draft) -> Option<&'static str> {
    let answers = draft.texts();
    let is_list = |divider: &&str| {
        let sizes: Vec<usize> = answers.iter().map(|answer| answer.split(divider).count()).collect();
        if sizes.iter().filter(|&&size| size > 1).count() < 2 || sizes.iter().all(|&size| size == sizes[0]) {
            return false;
        }
        let options: foldhash::HashSet<&str> =
            answers.iter().flat_map(|answer| answer.split(divider)).map(str::trim).collect();
        options.len() <= 40 && options.len() < answers.len() && sizes.iter().sum::<usize>() >= 2 * options.len()
    };
    let all_numbers = answers.iter().all(|answer| super::number::is_number(answer));
    [";", ",", "、", "|"].into_iter().find(is_list).filter(|_| !all_numbers)
}

/// One answer and blanks: Some(true) if the answer is the option that the column is named for, or a tick.
pub(super) fn tick_box(draft: &Draft, rows: usize) -> Option<bool> {
    let Values::Coded(coded) = &draft.values else { return None };
    let [only] = &coded.levels[..] else { return None };
    let answer = fold(&only.label);
    let plain = fold(&draft.name).ends_with(&answer) && answer.len() > 1
        || ["x", "✓", "✔", "○", "〇", "checked", "selected"].contains(&answer.as_str());
    (coded.tally[0] < rows && (plain || !is_sentence(&answer))).then_some(plain)
}

/// Survey weights are positive and average about 1, which tells them from the weights of people and things.
pub(super) fn is_weight(draft: &Draft) -> bool {
    let Some(plain) = words::weight_name(&draft.name) else { return draft.declared.weight };
    let spread = draft.values.spread();
    let near_one = !spread.whole && (0.5..2.0).contains(&(spread.sum / spread.count as f64));
    draft.declared.weight || spread.count > 0 && spread.min >= 0.0 && (plain || near_one)
}
