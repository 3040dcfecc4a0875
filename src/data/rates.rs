//! Answers that say how often, such as `2-3 times a week` and `月に1回程度`, as times a year.

const PERIODS: [(&str, f64); 8] = [
    ("fortnight", 26.0),
    ("quarter", 4.0),
    ("week|週", 52.0),
    ("month|月", 12.0),
    ("半年", 2.0),
    ("year|annual|年", 1.0),
    ("day|daily|日", 365.0),
    ("hour", 8760.0),
];
const AMOUNTS: [(&str, f64); 12] = [
    ("once", 1.0),
    ("one", 1.0),
    ("twice", 2.0),
    ("two", 2.0),
    ("other", 2.0),
    ("few", 2.5),
    ("three", 3.0),
    ("several", 3.2),
    ("four", 4.0),
    ("five", 5.0),
    ("six", 6.0),
    ("seven", 7.0),
];
const OTHER_WORDS: &str = "a an per every time times x or to at least less fewer more than about almost nearly most";

/// For a folded label. A range counts as its start.
pub(super) fn times_a_year(label: &str) -> Option<f64> {
    let has = |words: &str| words.split('|').any(|word| label.contains(word));
    let Some((period, a_year)) = PERIODS.into_iter().find(|(words, _)| has(words)) else {
        return if has("ほとんど|rarely|hardly|それ以下|それより少|less often") {
            Some(0.1)
        } else {
            (has("never|not at all|なし") || label.ends_with("ない")).then_some(0.0)
        };
    };
    let is_known = |word: &str| {
        let is_period = PERIODS.iter().flat_map(|(words, _)| words.split('|')).any(|period| word.starts_with(period));
        is_period || OTHER_WORDS.split(' ').chain(AMOUNTS.map(|amount| amount.0)).any(|known| known == word)
    };
    // Any other is a length of time, or the name of a day, a month or a newspaper.
    let is_rate = has("回|度|毎|once|twice|time|every|ly|per |most|/|a week|a month|週に|月に")
        || label.starts_with(['週', '月']) && has("日");
    (is_rate && !has("曜") && words(label).all(is_known)).then_some(())?;
    let at = period.split('|').find_map(|word| label.rfind(word))?;
    let (times, periods) = match label[..at].split_once("every").or(label[..at].split_once('/')) {
        Some(parts) => parts,
        None if period.split('|').any(|word| word.is_ascii() && label.contains(word)) => (&label[..at], ""),
        None => (&label[at..], &label[..at]),
    };
    let nudge = match () {
        _ if has("<|未満|以下|less|fewer|ほぼ|most|nearly") => 0.9,
        _ if has(">|+|以上|more") => 1.1,
        _ => 1.0,
    };
    Some(a_year * nudge * amount(times) / amount(periods).max(1.0))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty())
}

/// The first number in some words, or else 1.
fn amount(text: &str) -> f64 {
    let digits = text.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok());
    let named = || words(text).find_map(|word| Some(AMOUNTS.iter().find(|(name, _)| *name == word)?.1));
    digits.or_else(named).unwrap_or(if text.contains('数') { 2.5 } else { 1.0 })
}
