//! Answers that say how often, such as `2-3 times a week` and `月に1回程度`, as times a year.

/// For a folded label. A range counts as its start.
pub(super) fn times_a_year(label: &str) -> Option<f64> {
    let has = |words: &str| words.split('|').any(|word| label.contains(word));
    let periods =
        [("week|週", 52.0), ("month|月", 12.0), ("半年", 2.0), ("year|annual|年", 1.0), ("day|daily|日", 365.0)];
    let Some((period, a_year)) = periods.into_iter().find(|(words, _)| has(words)) else {
        return if has("ほとんど|rarely|hardly|それ以下|それより少|less often") {
            Some(0.1)
        } else {
            (has("never|not at all|なし") || label.ends_with("ない")).then_some(0.0)
        };
    };
    // Without such a word it is a length of time, or the name of a day or a month.
    if !has("回|度|毎|once|twice|times|every|daily|weekly|monthly|yearly|annually|a week|a month|週に|月に") {
        return None;
    }
    let at = period.split('|').find_map(|word| label.find(word))?;
    let (times, periods) = match label[..at].split_once("every") {
        Some(parts) => parts,
        None if label.is_ascii() => (&label[..at], ""),
        None => (&label[at..], &label[..at]),
    };
    let nudge = match () {
        _ if has("未満|以下|less|fewer|ほぼ|almost|nearly") => 0.9,
        _ if has("以上|more") => 1.1,
        _ => 1.0,
    };
    Some(a_year * nudge * amount(times) / amount(periods))
}

/// The first number in some words, or else 1.
fn amount(words: &str) -> f64 {
    let digits = words.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok());
    let named = [("once", 1.0), ("twice", 2.0), ("two", 2.0), ("few", 2.5), ("数", 2.5), ("several", 3.0)];
    digits.or_else(|| Some(named.iter().find(|(word, _)| words.contains(word))?.1)).unwrap_or(1.0)
}
