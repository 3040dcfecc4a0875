//! Comparing and recognising the text of cells.

use std::borrow::Cow;

use foldhash::HashSet;
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

/// Between the parts of a nested label.
pub(super) const JOINT: &str = " - ";

/// A nested label, from those of its parts that are not blank.
pub(super) fn join(parts: &[&str]) -> String {
    parts.iter().filter(|part| !part.is_empty()).map(|part| label(part)).collect::<Vec<_>>().join(JOINT)
}

/// Moves on to the next nested label, in which a blank before a filled part is the one above it.
pub(super) fn inherit<'a>(parts: &mut Vec<&'a str>, next: &[&'a str]) {
    let inherited = next.iter().position(|part| !part.is_empty()).unwrap_or(0);
    parts.resize(inherited, "");
    parts.extend(&next[inherited..]);
}

/// Without surrounding white space, visible or not.
#[inline]
pub(super) fn trim(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] | [] => cell,
        _ => cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')),
    }
}

pub(super) fn trimmed(cell: Cow<'_, str>) -> Cow<'_, str> {
    match cell {
        Cow::Borrowed(cell) => Cow::Borrowed(trim(cell)),
        Cow::Owned(cell) => Cow::Owned(trim(&cell).into()),
    }
}

pub(super) fn unbracketed(cell: &str) -> &str {
    cell.trim_matches(['(', ')', '（', '）'])
}

/// A cell as a name or a label: the same whichever line ends its file has.
pub(super) fn label(cell: &str) -> String {
    trim(cell).replace("\r\n", "\n").replace('\r', "\n")
}

/// The form in which spellings are equal that differ only in case, character width or spacing.
#[inline(never)]
pub(super) fn fold(text: &str) -> String {
    let text: Cow<str> = if text.is_ascii() { text.into() } else { text.nfkc().collect() };
    // Windows and other systems map the same Shift_JIS wave dash to different characters.
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().replace('〜', "~").replace('’', "'")
}

/// A full-width letter, digit or sign as ASCII.
pub(super) fn narrow(c: char) -> char {
    if ('！'..='～').contains(&c) { (c as u32 - 0xFEE0) as u8 as char } else { c }
}

/// Folded, with letters and digits only: `Start Date` and `start_date` have the same key.
pub(super) fn key(text: &str) -> String {
    fold(text).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The lines, whichever of the three line ends they have.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

pub(super) fn all_distinct(texts: &[impl AsRef<str>]) -> bool {
    let mut seen = HashSet::default();
    texts.iter().all(|text| seen.insert(text.as_ref()))
}

/// Numbers the later ones of equal names, and returns the names that were repeated.
pub(super) fn make_distinct(names: &mut [String]) -> Vec<String> {
    let mut taken: HashSet<String> = names.iter().cloned().collect();
    let mut copies: foldhash::HashMap<String, usize> = Default::default();
    let mut repeated = Vec::new();
    for name in names {
        let copy = copies.entry(name.clone()).or_insert(0);
        *copy += 1;
        if *copy == 2 {
            repeated.push(name.clone());
        }
        if *copy >= 2 {
            while !taken.insert(format!("{name} ({copy})")) {
                *copy += 1;
            }
            *name = format!("{name} ({copy})");
        }
    }
    repeated
}

/// The columns that a terminal gives the text. East Asian characters take two.
pub(super) fn width(text: &str) -> usize {
    text.width()
}

/// Whether the text reads as a sentence and not as the name of an answer.
pub(super) fn is_sentence(text: &str) -> bool {
    text.ends_with(['.', '!', '?', '。', '！', '？']) && (text.split(' ').count() >= 3 || !text.is_ascii())
}

/// A day in any usual order, with or without a time; or a time of day with seconds.
pub(super) fn is_date(text: &str) -> bool {
    const MONTHS: &str = "january february march april may june july august september october november december";
    let is_month = |word: &str| word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    let text = fold(text);
    let runs: Vec<&str> = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
    let marks: Vec<&str> = text.split(|c: char| c.is_ascii_digit()).filter(|mark| !mark.is_empty()).collect();
    let has_month = || text.split(|c: char| !c.is_alphabetic()).any(is_month);
    match (runs.as_slice(), marks.as_slice()) {
        ([a, b, c, ..], [first, second, ..]) if first == second && ["-", "/", ".", ":"].contains(first) => {
            matches!((a.len(), b.len(), c.len()), (4, 1..=2, 1..=2) | (1..=2, 1..=2, 2 | 4))
        }
        ([_, _, _, ..], _) if marks.contains(&"年") && marks.contains(&"月") => true,
        ([day, year, ..], _) => day.len() <= 2 && matches!(year.len(), 2 | 4) && text.len() < 40 && has_month(),
        _ => false,
    }
}
