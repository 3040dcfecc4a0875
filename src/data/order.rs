//! The natural order of a column's levels, which depends on their labels alone.

use super::column::Level;
use super::number::{parse, parse_any};
use super::text::fold;
use super::{Decimal, rates, scales};

/// Where each label lies on a scale, if all do, leaving aside the likes of "don't know", which get infinity.
fn ranks(labels: &[&str]) -> Option<Vec<f64>> {
    let folded: Vec<String> = labels.iter().map(|label| fold(label)).collect();
    let answers: Vec<&str> = folded.iter().map(String::as_str).filter(|label| !scales::is_off_scale(label)).collect();
    let all = |rank: fn(&str) -> Option<f64>| answers.iter().map(|label| rank(label)).collect::<Option<Vec<f64>>>();
    let numbered =
        |label: &&str| label.split_once(['.', ':', ')']).is_some_and(|(number, _)| parse_any(number).is_some());
    let has_ties = |ranks: &[f64]| (1..ranks.len()).any(|at| ranks[..at].contains(&ranks[at]));
    let ranks = scales::ranks(&answers)
        .or_else(|| all(rates::times_a_year).filter(|rates| !answers.iter().all(numbered) && !has_ties(rates)))
        .or_else(|| all(duration_start))
        .or_else(|| all(band_start))?;
    let mut ranks = ranks.into_iter();
    Some(
        folded
            .iter()
            .map(|label| if scales::is_off_scale(label) { None } else { ranks.next() }.unwrap_or(f64::INFINITY))
            .collect(),
    )
}

/// The number that a label such as `3 Not too well`, `20代`, `15-25k`, `under 15` or `1/4` starts from.
fn band_start(label: &str) -> Option<f64> {
    if let Some(number) = parse_any(label) {
        return Some(number);
    }
    let (prefix, rest) = label.split_at(label.find(|c: char| c.is_ascii_digit())?);
    let end = rest.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').unwrap_or(rest.len());
    let (digits, suffix) = (rest[..end].trim_end_matches(['.', ',']), &rest[end..]);
    let mut number = parse_any(digits)?;
    if let Some(denominator) = suffix.strip_prefix('/').and_then(|rest| parse(rest, Decimal::Point)) {
        number /= denominator.max(1.0);
    }
    number *= unit(&[("千万", 1e7), ("千", 1e3), ("万", 1e4), ("億", 1e8)], number, suffix).unwrap_or(1.0);
    let below =
        ["未満", "以下", "or less", "or under", "or younger", "and under"].iter().any(|word| suffix.contains(word))
            && !suffix.contains(|c: char| c.is_ascii_digit());
    let nudge = match prefix.trim_matches([' ', '$', '€', '£', '¥', '(', '[']) {
        "" if below => -1.0,
        "" | ">=" | "≥" => 0.0,
        "-" => return Some(-number),
        "<" | "<=" | "≤" | "~" | "under" | "below" | "less than" | "up to" => -1.0,
        ">" | "over" | "above" | "more than" => 1.0,
        _ => return None,
    };
    Some(number + nudge * 1e-9 * number.max(1.0))
}

/// The size of the unit that follows a number or its range. It may belong to the end alone, as in `5,000〜1万円`.
fn unit(units: &[(&str, f64)], number: f64, suffix: &str) -> Option<f64> {
    let rest = suffix.trim_start_matches(|c: char| c.is_ascii_digit() || ",.-–~+ かヶカケto".contains(c));
    let (_, size) = units.iter().find(|(words, _)| words.split('|').any(|word| rest.starts_with(word)))?;
    let end = parse_any(suffix[..suffix.len() - rest.len()].trim_matches(|c: char| !c.is_ascii_digit()));
    Some(if end.is_some_and(|end| end < number) { 1.0 } else { *size })
}

/// The minutes that a label such as `6-12 months` or `30分未満` starts from.
fn duration_start(label: &str) -> Option<f64> {
    const MINUTES: [(&str, f64); 7] = [
        ("sec|秒", 1.0 / 60.0),
        ("min|分", 1.0),
        ("hour|hr|時間", 60.0),
        ("day|日", 1440.0),
        ("week|週", 10_080.0),
        ("month|月", 43_800.0),
        ("year|yr|年", 525_600.0),
    ];
    Some(band_start(label)? * unit(&MINUTES, 0.0, &label[label.find(|c: char| c.is_ascii_digit())?..])?)
}

/// Text with each run of digits padded, so that `item 2` comes before `item 10`.
fn alphabetical_key(label: &str) -> String {
    let mut key = Vec::new();
    for run in fold(label).as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + 20usize.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    String::from_utf8_lossy(&key).into()
}

/// The indices of the levels in natural order: by number or code, else by scale, else alphabetically.
pub(super) fn natural(levels: &[Level]) -> Vec<usize> {
    let labels: Vec<&str> = levels.iter().map(|level| level.label.as_str()).collect();
    let numbers: Vec<f64> = levels.iter().map(|level| level.number.unwrap_or(f64::INFINITY)).collect();
    let all_numbers = numbers.iter().all(|number| number.is_finite());
    let ranks = if all_numbers { numbers } else { ranks(&labels).unwrap_or(numbers) };
    let keys: Vec<String> =
        labels.iter().map(|label| if all_numbers { String::new() } else { alphabetical_key(label) }).collect();
    let mut indices: Vec<usize> = (0..levels.len()).collect();
    indices.sort_by(|&a, &b| {
        ranks[a].total_cmp(&ranks[b]).then_with(|| (&keys[a], labels[a]).cmp(&(&keys[b], labels[b])))
    });
    indices
}

/// Each label's place on a scale, if there are several and all are on it.
pub(super) fn values(labels: &[&str]) -> Option<Vec<f64>> {
    ranks(labels).filter(|ranks| ranks.len() > 1 && ranks.iter().all(|rank| rank.is_finite()))
}

/// The number of labels that are the points of a scale, if the likes of "don't know" follow them.
pub fn points_before_others(labels: &[&str]) -> Option<usize> {
    let points = labels.iter().position(|label| scales::is_off_scale(&fold(label)))?;
    let are_others = labels[points..].iter().all(|label| scales::is_off_scale(&fold(label)));
    (are_others && are_in_order(&labels[..points])).then_some(points)
}

/// Whether the labels are the points of a scale, in its order or the reverse.
pub(super) fn are_in_order(labels: &[&str]) -> bool {
    values(labels).is_some_and(|values| values.is_sorted() || values.is_sorted_by(|a, b| a >= b))
}
