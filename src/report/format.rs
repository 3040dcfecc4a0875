//! Numbers as both languages write them. The minus sign is the ASCII one, which spreadsheets read.

use std::f64::consts::LN_10;

/// Shown where there is no value.
pub const NONE: &str = "–";

/// With commas between thousands.
pub fn fixed(value: f64, decimals: usize) -> String {
    if !value.is_finite() {
        return NONE.into();
    }
    let text = format!("{:.decimals$}", value.abs());
    let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    let is_negative = value < 0.0 && text.bytes().any(|digit| digit > b'0');
    format!("{}{}{fraction}", if is_negative { "-" } else { "" }, groups.join(","))
}

/// A count, with at most two decimals where it is weighted.
pub fn amount(value: f64) -> String {
    fixed(value, 2).trim_end_matches('0').trim_end_matches('.').into()
}

/// "1 row" or "3 rows".
pub fn plural(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", amount(count as f64), if count == 1 { "" } else { "s" })
}

/// The decimals that give `size` so many significant digits.
pub fn decimals(size: f64, digits: i32) -> usize {
    if size > 0.0 { (digits - 1 - size.log10().floor() as i32).clamp(0, 12) as usize } else { 0 }
}

/// Three significant digits, or all the digits of a larger whole number.
pub fn number(value: f64) -> String {
    if value != 0.0 && !(1e-5..1e15).contains(&value.abs()) && value.is_finite() {
        return format!("{value:.2e}");
    }
    fixed(value, decimals(value.abs(), 3))
}

pub fn percent(share: f64, decimals: usize) -> String {
    fixed(100.0 * share, decimals) + "%"
}

/// A difference of shares, in percentage points with its sign.
pub fn points(difference: f64, decimals: usize) -> String {
    let size = fixed(100.0 * difference, decimals);
    if difference > 0.0 && size.bytes().any(|digit| digit > b'0') { format!("+{size}") } else { size }
}

/// A probability from a limited number of draws, which never claims certainty.
pub fn chance(probability: f64) -> String {
    match probability {
        ..0.001 => "<0.1%".into(),
        0.999.. => ">99.9%".into(),
        _ => percent(probability, usize::from(!(0.05..0.95).contains(&probability))),
    }
}

/// The same, for a sentence.
pub fn chance_in_words(probability: f64, language: super::Language) -> String {
    match chance(probability).split_at(1) {
        ("<", limit) => super::tr!(language, "under {limit}", "{limit}未満"),
        (">", limit) => super::tr!(language, "over {limit}", "{limit}超"),
        _ => chance(probability),
    }
}

/// An interval's level: "90%" or "99.5%".
pub fn level(level: crate::stats::Level) -> String {
    amount(100.0 * level.value()) + "%"
}

pub fn interval(lower: f64, upper: f64, format: impl Fn(f64) -> String) -> String {
    format!("[{}, {}]", format(lower), format(upper))
}

pub fn p_value(ln_p: f64) -> String {
    if ln_p < 0.001_f64.ln() { "<0.001".into() } else { fixed(ln_p.exp(), 3) }
}

/// With no simulated table as extreme, it is only a bound.
pub fn simulated_p(verdict: &crate::crosstab::Verdict) -> String {
    let bound = if verdict.p * (verdict.simulations as f64) < 1.0 { "≤" } else { "" };
    format!("{bound}{}", fixed(verdict.p.max(0.001), 3))
}

/// The number whose natural log is given, however large or small.
pub fn from_ln(ln: f64) -> String {
    if ln.abs() < 11.0 { number(ln.exp()) } else { format!("10^{}", fixed(ln / LN_10, usize::from(ln.abs() < 230.0))) }
}

pub fn optional<T>(value: Option<T>, format: impl Fn(T) -> String) -> String {
    value.map_or(NONE.into(), format)
}
