//! The lines of a print-out: their words, and which are only its frame or the console's own.

use std::borrow::Cow;

use crate::data::Separator;
use crate::data::number::{is_number, without_share};
use crate::data::text::{self, trim, width};
use crate::data::words::among;

const BARS: [char; 4] = ['|', '│', '┆', '┃'];

/// A run of text without spaces, one in quotation marks, or a count with its share.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub start: usize,
    pub end: usize,
    /// The terminal columns at which it starts and ends.
    pub left: usize,
    pub right: usize,
}

/// How the program that aligned a table measured East Asian characters.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ruler {
    /// As two columns, like a terminal.
    Wide,
    /// As one, like pandas.
    Narrow,
    /// As two, but R pads a table's corner by its bytes, so the header falls short of this column, where the rows end.
    ShortHeader(usize),
}

impl Ruler {
    pub fn words(self, line: &str) -> Vec<Word> {
        let mut words = measured_words(line, if self == Ruler::Narrow { |text| text.chars().count() } else { width });
        if let (Ruler::ShortHeader(end), [corner, labels @ ..]) = (self, &mut words[..])
            && corner.left == 0
            && !line[..corner.end].is_ascii()
        {
            let short = labels.last().map_or(0, |last| end.saturating_sub(last.right));
            labels.iter_mut().for_each(|word| (word.left, word.right) = (word.left + short, word.right + short));
        }
        words
    }

    pub fn end(self, line: &str) -> usize {
        self.words(line).last().map_or(0, |word| word.right)
    }
}

fn measured_words(line: &str, width: fn(&str) -> usize) -> Vec<Word> {
    let (mut words, mut at, mut right) = (Vec::<Word>::new(), 0, 0);
    while let Some(offset) = line[at..].find(|c: char| !c.is_whitespace()) {
        let start = at + offset;
        let closing = |mark: char| Some(line[start..].strip_prefix(mark)?.find(mark)? + 2);
        let quoted = closing('"').or(closing('`')).unwrap_or(0);
        let end = line[start + quoted..].find(char::is_whitespace).map_or(line.len(), |end| start + quoted + end);
        let left = right + width(&line[at..start]);
        right = left + width(&line[start..end]);
        let is_pair = |last: &Word| line[start..].starts_with('(') && is_number(without_share(&line[last.start..end]));
        match words.last_mut() {
            Some(last) if is_pair(last) => (last.end, last.right) = (end, right),
            _ => words.push(Word { start, end, left, right }),
        }
        at = end;
    }
    words
}

/// The text from the first of the words to the last.
pub(super) fn span<'a>(line: &'a str, words: &[Word]) -> &'a str {
    words.first().zip(words.last()).map_or("", |(first, last)| &line[first.start..last.end])
}

/// The lines, with the ruled ones emptied, and without the marks that a knitted document puts before its output.
pub(super) fn of<'a>(text: &'a str) -> Vec<&'a str> {
    let unmarked = |line: &'a str| {
        let rest = line.strip_prefix("##").or(line.strip_prefix("#>"));
        rest.map_or(line, |rest| rest.strip_prefix(' ').unwrap_or(rest))
    };
    let mut lines: Vec<&str> = text::lines(text).map(unmarked).collect();
    // The rule under the header goes to the top, so that it is no empty row and the rows keep their numbers.
    let first = lines.iter().position(|line| is_content(line) && !is_rule(line)).unwrap_or(0);
    let under_header = (first..lines.len()).skip_while(|&at| !is_rule(lines[at])).take_while(|&at| is_rule(lines[at]));
    for at in under_header.take(3).collect::<Vec<_>>() {
        (0..at).rev().for_each(|above| lines.swap(above, above + 1));
    }
    lines.iter_mut().filter(|line| is_rule(line)).for_each(|line| *line = "");
    lines
}

/// A ruled line, or the line of column types that Polars and DuckDB draw with one.
fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| "|+-:= ".contains(c) || ('─'..='╿').contains(&c);
    let is_type = |cell: &str| {
        let name = cell.trim().trim_end_matches(|c: char| c.is_ascii_digit());
        among("|i|u|f|str|cat|enum|bool|date|varchar|int|uint|float|double|boolean", name)
    };
    line.chars().all(is_stroke)
        && !line.contains("| +")
        && ["--", "==", "─", "═", "━"].iter().any(|stroke| line.contains(stroke))
        || line.starts_with('│') && line.contains(char::is_alphabetic) && line.split(BARS).all(is_type)
}

fn is_framed(text: &str) -> bool {
    text::lines(text).take(30).any(|line| is_rule(line) || line.trim().starts_with(BARS) && line.trim().ends_with(BARS))
}

/// Removes the outer bars, and empties the ruled lines.
pub(in crate::data) fn without_frame(text: &str) -> Cow<'_, str> {
    if !is_framed(text) {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for line in of(text).into_iter().map(str::trim) {
        let line = line.strip_prefix(BARS).map_or(line, |line| line.strip_suffix(BARS).unwrap_or(line));
        plain.extend([&line.replace("**", "").replace("\\|", "¦").replace(BARS, "|"), "\n"]);
    }
    plain.into()
}

/// Whether its bars only fence in several columns of numbers, as Stata's do.
pub(in crate::data) fn has_columns_between_bars(sample: &str) -> bool {
    let is_several = |cell: &str| cell.trim().contains("  ") && cell.split_whitespace().all(is_number);
    is_framed(sample) && text::lines(sample).any(|line| line.contains(BARS) && line.split(BARS).any(is_several))
}

pub(super) fn without_bars(text: &str) -> Cow<'_, str> {
    if is_framed(text) { text.replace(BARS, " ").into() } else { text.into() }
}

pub(super) fn is_content(line: &str) -> bool {
    !trim(line).is_empty() && !is_aside(line)
}

/// Not a row such as `> median  30  20`.
pub(super) fn is_prompt(line: &str) -> bool {
    let is_row = |rest: &str| {
        rest.starts_with(|c: char| c.is_ascii_digit())
            || rest.split_whitespace().rev().take_while(|word| is_number(word)).count()
                + usize::from(rest.contains("  "))
                > 1
    };
    line.strip_prefix("> ").is_some_and(|rest| !is_row(rest)) || line.starts_with(">>>")
}

/// A console's prompt, a comment, or what a program says about its table.
pub(super) fn is_aside(line: &str) -> bool {
    is_prompt(line)
        || ["# ", "shape: (", "Key: <"].iter().any(|start| line.starts_with(start))
        || line.ends_with("columns]")
        || line.contains("dtype: ")
}

/// The line of column types under the header of a tibble or a data.table.
pub(super) fn is_types(line: &str) -> bool {
    line.contains('<')
        && line.split_whitespace().all(|word| word.starts_with('<') && word.ends_with('>') && word != "<NA>")
}

/// The first row that stands for rows or columns which were not printed.
pub(in crate::data) fn first_omission(text: &str, separator: Separator) -> Option<usize> {
    let is_boxed = separator == Separator::Bar && text::lines(text).take(30).any(|line| line.starts_with('│'));
    (is_boxed || separator == Separator::Spaces).then_some(())?;
    ["...", "…", "·", " more ", "---", "max.print"].iter().any(|sign| text.contains(sign)).then_some(())?;
    let mut is_typed = false;
    let is_omission = |line: &str| {
        is_typed |= is_types(line);
        let is_dots = |cell: &str| among("...|…|·", cell.trim_matches([' ', ',']));
        let has_dots = || match is_boxed {
            true => line.split(BARS).any(is_dots),
            false => {
                let words = || line.split([' ', ',', '[', ']']).filter(|word| !word.is_empty());
                let is_among_numbers = || {
                    words().skip_while(|word| !is_dots(word)).nth(1).is_some_and(is_number)
                        && words().filter(|word| is_number(word)).count() > 3
                };
                line.split("  ").any(is_dots) || line.contains("...") && is_among_numbers()
            }
        };
        let has_more = || [" more row", " more var", "--- "].iter().any(|more| format!("{line} ").contains(more));
        is_typed && has_more() || line.contains("max.print") || !is_aside(line) && has_dots()
    };
    text::lines(text).position(is_omission).map(|at| at + 1)
}
