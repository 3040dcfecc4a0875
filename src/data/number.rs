//! Numbers as people and spreadsheets write them, and which of `.` and `,` is the decimal mark.

use super::text::narrow;
use super::{Decimal, ReadNotice, Separator};

/// Beyond this, sums of squares would overflow.
const LARGEST: f64 = 1e140;
pub(super) const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '￥'];

/// Accepts full-width digits, groups of thousands, a currency or per cent sign, and Japanese counters.
#[inline(never)]
pub(super) fn parse(text: &str, decimal: Decimal) -> Option<f64> {
    let plain = if decimal == Decimal::Point { text.parse().ok() } else { None };
    // Adding 0 turns -0 into 0.
    plain.or_else(|| parse_formatted(text, decimal)).filter(|value: &f64| value.abs() <= LARGEST).map(|x| x + 0.0)
}

impl Decimal {
    /// The number that a cell is under this mark.
    pub fn read(self, cell: &str) -> Option<f64> {
        parse(cell, self)
    }
}

#[inline(never)]
fn parse_formatted(text: &str, decimal: Decimal) -> Option<f64> {
    let is_unit = |c: char| CURRENCIES.contains(&c) || matches!(c, '%' | '％' | ' ' | '\u{A0}');
    let text = text.trim_end_matches(['人', '名', '件']);
    let (mark, other_mark) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    // Accounts put negative amounts in brackets or before a minus. Without decimals, (1) is more likely the number
    // of an option, and 60- an open band.
    if let Some(amount) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).or(text.strip_suffix('-')) {
        let is_digit = |c: char| c.is_ascii_digit();
        let is_amount = amount.contains(mark) && amount.starts_with(is_digit) && !amount.ends_with('-');
        return is_amount.then(|| parse_formatted(amount, decimal)).flatten().map(|value| -value);
    }
    let mut plain = [0; 48];
    let (mut length, mut digits, mut grouped, mut whole) = (0, 0, false, true);
    for c in text.trim_end_matches(is_unit).chars() {
        let c = match c {
            '−' | '–' | '▲' | '△' => '-',
            _ => narrow(c),
        };
        let byte = match c {
            '0'..='9' => c as u8,
            _ if is_unit(c) && c != '%' && whole && digits == 0 && !grouped => continue,
            _ if whole && (c == other_mark || matches!(c, ' ' | '\u{A0}' | '\u{202F}' | '\'' | '’')) => {
                let first_group = (1..=3).contains(&digits) && plain[length - digits] != b'0';
                if !(if grouped { digits == 3 } else { first_group }) {
                    return None;
                }
                (digits, grouped) = (0, true);
                continue;
            }
            _ if whole && grouped && digits != 3 => return None,
            '+' | '-' | 'e' | 'E' => c as u8,
            _ if c == mark => b'.',
            _ => return None,
        };
        digits += usize::from(byte.is_ascii_digit());
        whole &= !matches!(byte, b'.' | b'e' | b'E');
        *plain.get_mut(length)? = byte;
        length += 1;
    }
    if whole && grouped && digits != 3 {
        return None;
    }
    std::str::from_utf8(&plain[..length]).ok()?.parse().ok()
}

/// The number under either decimal mark, for decisions in which the mark does not matter.
#[inline(never)]
pub(super) fn parse_any(text: &str) -> Option<f64> {
    parse(text, Decimal::Point).or_else(|| parse(text, Decimal::Comma))
}

pub(super) fn is_number(text: &str) -> bool {
    parse_any(text).is_some()
}

pub(super) fn is_whole(value: f64) -> bool {
    value.fract() == 0.0
}

/// The count in `12 (34.5%)` or `34.5% (12)`; any other cell as it is.
pub(super) fn without_share(cell: &str) -> &str {
    let Some((before, rest)) = cell.split_once(['(', '（', '[']) else { return cell };
    match (before.trim_end(), rest.strip_suffix([')', '）', ']']).map(str::trim).filter(|within| is_number(within))) {
        ("", _) | (_, None) => cell,
        (share, Some(count)) if is_share(share) && !is_share(count) && is_number(share) => count,
        (count, _) => count,
    }
}

/// The number in `30*`, `30▲`, `30 (60%)†` or `30a, b`, where only so many letters of the alphabet are flags.
pub(super) fn without_flag(cell: &str, letters: u8) -> Option<&str> {
    let is_letter = |c: char| c.is_ascii_alphabetic() && (c as u8).to_ascii_lowercase() - b'a' < letters;
    let number = cell.trim_end_matches(|c: char| is_letter(c) || "*＊†‡▲△▼▽↑↓ᵃᵇᶜᵈᵉᶠₐ, ".contains(c));
    let flags = cell[number.len()..].chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase());
    let is_flag = !cell[number.len()..].trim_matches([',', ' ']).is_empty() && flags.is_sorted_by(|a, b| a < b);
    (is_flag && is_number(without_share(number))).then_some(number)
}

/// Whether it is written with decimals, even zeros. Three digits are more likely thousands.
pub(super) fn has_decimals(text: &str) -> bool {
    let is_fraction = |(whole, rest): (&str, &str)| rest.len() != 3 || whole == "0";
    text.rsplit_once(['.', ',']).is_some_and(is_fraction) && is_number(text)
}

pub(super) fn is_share(text: &str) -> bool {
    text.ends_with(['%', '％'])
}

/// What some cells show about the decimal mark.
#[derive(Clone, Debug, Default)]
pub(super) struct MarkEvidence {
    points: usize,
    commas: usize,
    comma_example: Option<String>,
    /// A cell such as `1,234`, which is a number under both marks.
    ambiguous: Option<String>,
    plain_integers: bool,
    /// Whether any comma is unlike the one in `1,3`, which may be a list of ticked options.
    unlike_a_list: bool,
}

/// How to settle the decimal mark of a part of a table.
#[derive(Clone, Debug)]
pub(super) struct MarkRule {
    pub chosen: Option<Decimal>,
    pub separator: Separator,
    pub table: MarkEvidence,
}

impl MarkEvidence {
    pub fn add(&mut self, cell: &str) {
        if !cell.contains(['.', ',', '．', '，']) {
            self.plain_integers = self.plain_integers || is_number(cell);
            return;
        }
        // Groups of thousands have three digits, so most decimals need no second try.
        let is_plain = cell
            .split_once('.')
            .is_some_and(|(_, fraction)| fraction.len() != 3 && fraction.bytes().all(|byte| byte.is_ascii_digit()));
        match (parse(cell, Decimal::Point), if is_plain { None } else { parse(cell, Decimal::Comma) }) {
            (Some(_), None) => self.points += 1,
            (None, Some(_)) => {
                self.commas += 1;
                self.comma_example.get_or_insert_with(|| cell.into());
                self.unlike_a_list |= !matches!(cell.as_bytes(), [a @ b'1'..=b'9', b',', b] if a < b);
            }
            (Some(_), Some(_)) => _ = self.ambiguous.get_or_insert_with(|| cell.into()),
            (None, None) => {}
        }
    }

    fn majority(&self) -> Option<Decimal> {
        (self.points + self.commas > 0).then_some(if self.commas > self.points {
            Decimal::Comma
        } else {
            Decimal::Point
        })
    }
}

impl MarkRule {
    /// The mark of some cells, by their own evidence, then the table's, then the habits that go with the
    /// separator. Counts are expected to be whole.
    pub fn settle(&self, own: &MarkEvidence, counts: bool) -> (Decimal, Option<ReadNotice>) {
        let continental = self.separator == Separator::Semicolon;
        let british = self.separator == Separator::Comma;
        let (mark, sure) = match (self.chosen, own.majority().or(self.table.majority()), &own.ambiguous) {
            (Some(mark), ..) => (mark, true),
            (_, Some(mark), _) => {
                (mark, own.commas == 0 || own.unlike_a_list || self.table.unlike_a_list || continental)
            }
            (_, _, None) => (Decimal::Point, true),
            (_, _, Some(cell)) if cell.contains([',', '，']) => match continental && !own.plain_integers {
                true => (Decimal::Comma, false),
                false => (Decimal::Point, british || (!continental && (counts || own.plain_integers))),
            },
            _ => {
                let may_be_thousands = continental || (own.plain_integers && !british);
                match counts && may_be_thousands {
                    true => (Decimal::Comma, continental),
                    false => (Decimal::Point, !may_be_thousands),
                }
            }
        };
        let example = own.ambiguous.clone().or(own.comma_example.clone());
        let worth_saying = mark == Decimal::Comma || !sure || self.chosen.is_some();
        (mark, example.filter(|_| worth_saying).map(|example| ReadNotice::DecimalMark { mark, example, sure }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formatted_numbers() {
        let cases = [("1,234.5", 1234.5), ("１２", 12.0), ("−3", -3.0), ("-$1,200", -1200.0), ("12 480", 12480.0)];
        for (text, value) in cases.into_iter().chain([("(1.50)", -1.5), ("1,200.50-", -1200.5)]) {
            assert_eq!(parse(text, Decimal::Point), Some(value), "{text}");
        }
        assert_eq!(parse("1.234,5 €", Decimal::Comma), Some(1234.5));
        assert_eq!(parse("1,5E-3", Decimal::Comma), Some(0.0015));
    }

    #[test]
    fn text_that_is_no_number() {
        for text in [
            "", "-", "1,23", "0,123", "1,2345", "1-2", "5+", "60-", "1.5--", "1/2", "inf", "NaN", "1e999", "1 2", "%",
            "e",
        ] {
            assert_eq!(parse(text, Decimal::Point), None, "{text}");
        }
    }
}
