//! Numbers as both languages write them. The minus sign is the ASCII one, which spreadsheets read.

use std::f64::consts::LN_10;

use super::{Entry, Language, tr};
use crate::crosstab::Verdict;
use crate::stats::Level;

/// Shown where there is no value.
pub const NONE: &str = "–";

/// `shown`, with the value to twelve digits beside it. More digits would only show rounding error.
fn with_exact(shown: String, value: f64) -> Entry {
    let value: f64 = format!("{value:.11e}").parse().unwrap_or(value);
    let is_plain = value == 0.0 || (1e-6..1e15).contains(&value.abs());
    Entry { shown, exact: Some(if is_plain { (value + 0.0).to_string() } else { format!("{value:e}") }) }
}

/// The same for a number that is known by its natural log, and may be beyond the range of f64.
fn with_exact_ln(shown: String, ln: f64) -> Entry {
    if ln.abs() < 700.0 {
        return with_exact(shown, ln.exp());
    }
    let exponent = (ln / LN_10).floor();
    Entry { shown, exact: Some(format!("{:.6}e{exponent}", 10_f64.powf(ln / LN_10 - exponent))) }
}

/// With commas between thousands.
pub fn fixed(value: f64, decimals: usize) -> Entry {
    if !value.is_finite() {
        return Entry::sign(NONE);
    }
    let text = format!("{:.decimals$}", value.abs());
    let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    let is_negative = value < 0.0 && text.bytes().any(|digit| digit > b'0');
    with_exact(format!("{}{}{fraction}", if is_negative { "-" } else { "" }, groups.join(",")), value)
}

/// A count, with at most two decimals where it is weighted.
pub fn amount(value: f64) -> Entry {
    let entry = fixed(value, 2);
    Entry { shown: entry.shown.trim_end_matches('0').trim_end_matches('.').into(), ..entry }
}

/// "1 row" or "3 rows".
pub fn plural(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", amount(count as f64), if count == 1 { "" } else { "s" })
}

/// The decimals that give `size` so many significant digits.
pub fn decimals(size: f64, digits: i32) -> usize {
    if size > 0.0 { (digits - 1 - size.log10().floor() as i32).clamp(0, 12) as usize } else { 0 }
}

/// The decimals for an estimate with this interval: those that give half its width two significant digits.
pub fn precision(lower: f64, upper: f64) -> usize {
    const MOST: usize = 8;
    decimals((upper - lower) / 2.0, 2).min(MOST)
}

/// The same for a share that is shown in per cent, which always has one decimal.
pub fn percent_precision(lower: f64, upper: f64) -> usize {
    precision(100.0 * lower, 100.0 * upper).max(1)
}

/// Three significant digits, or all the digits of a larger whole number.
pub fn number(value: f64) -> Entry {
    if value != 0.0 && !(1e-5..1e15).contains(&value.abs()) && value.is_finite() {
        return with_exact(format!("{value:.2e}"), value);
    }
    fixed(value, decimals(value.abs(), 3))
}

/// How to write a ratio with this interval: as [`number`], or with more digits where the interval is narrow.
pub fn ratio(lower: f64, upper: f64) -> impl Fn(f64) -> Entry + Copy {
    let digits = precision(lower, upper);
    move |value| if digits > decimals(value, 3) { fixed(value, digits) } else { number(value) }
}

pub fn percent(share: f64, decimals: usize) -> Entry {
    fixed(100.0 * share, decimals) + "%"
}

/// A difference of shares, in percentage points with its sign.
pub fn points(difference: f64, decimals: usize) -> Entry {
    let mut size = fixed(100.0 * difference, decimals);
    if difference > 0.0 && size.shown.bytes().any(|digit| digit > b'0') {
        size.shown.insert(0, '+');
    }
    size
}

/// A probability from a limited number of draws, which is never shown as a certainty.
pub fn chance(probability: f64) -> Entry {
    let entry = percent(probability, usize::from(!(0.05..0.95).contains(&probability)));
    match probability {
        ..0.001 => Entry { shown: "<0.1%".into(), ..entry },
        0.999.. => Entry { shown: ">99.9%".into(), ..entry },
        _ => entry,
    }
}

/// The same, for a sentence.
pub fn chance_in_words(probability: f64, language: Language) -> String {
    let shown = chance(probability).shown;
    match shown.split_at(1) {
        ("<", limit) => tr!(language, "under {limit}", "{limit}未満"),
        (">", limit) => tr!(language, "over {limit}", "{limit}超"),
        _ => shown,
    }
}

/// An interval's level: "90%" or "99.5%".
pub fn level(level: Level) -> Entry {
    amount(100.0 * level.value()) + "%"
}

pub fn interval(lower: f64, upper: f64, format: impl Fn(f64) -> Entry) -> Entry {
    Entry::sign("[") + format(lower) + ", " + format(upper) + "]"
}

/// A value and then its interval.
pub fn with_interval(value: f64, (lower, upper): (f64, f64), format: impl Fn(f64) -> Entry) -> Entry {
    format(value) + " " + interval(lower, upper, format)
}

pub fn p_value(ln_p: f64) -> Entry {
    with_exact_ln(if ln_p < 0.001_f64.ln() { "<0.001".into() } else { fixed(ln_p.exp(), 3).shown }, ln_p)
}

/// The p-value of a simulation. Where no simulated statistic was as extreme, it is only a bound.
pub fn monte_carlo_p(p: f64, is_bound: bool) -> Entry {
    Entry::sign(if is_bound { "≤" } else { "" }) + with_exact(fixed(p.max(0.001), 3).shown, p)
}

pub fn simulated_p(verdict: &Verdict) -> Entry {
    monte_carlo_p(verdict.p, verdict.p * (verdict.simulations as f64) < 1.0)
}

/// "p = 0.031" or "p <0.001".
pub fn stated_p(p: Entry) -> String {
    if p.shown.starts_with(['<', '≤']) { format!("p {p}") } else { format!("p = {p}") }
}

/// The number whose natural log is given, however large or small.
pub fn from_ln(ln: f64) -> Entry {
    if ln.abs() < 11.0 {
        return number(ln.exp());
    }
    with_exact_ln(format!("10^{}", fixed(ln / LN_10, usize::from(ln.abs() < 230.0))), ln)
}

pub fn optional<T>(value: Option<T>, format: impl Fn(T) -> Entry) -> Entry {
    value.map_or(Entry::sign(NONE), format)
}
