//! Which character divides the cells: the one that gives the first lines the most even number of them.

use super::cells::Grid;
use super::number::{is_number, parse};
use super::text::{is_sentence, trim};
use super::{Decimal, Separator, printed};

const SAMPLE_LINES: usize = 100;

#[inline(never)]
pub(super) fn guess(text: &str) -> Separator {
    let sample = sample(text);
    if printed::is_list(sample) || printed::has_columns_between_bars(sample) {
        return Separator::Spaces;
    }
    // The rarer a character is within cells, the less evenness it needs.
    let candidates =
        [(Separator::Tab, 0.4), (Separator::Semicolon, 0.05), (Separator::Bar, 0.0), (Separator::Comma, 0.0)];
    let (mut best, mut best_score) = (Separator::None, 0.0);
    for (separator, head_start) in candidates {
        let (evenness, first_is_divided) = evenness(sample, separator);
        // Under one header, such characters are part of the answers.
        let plausible = evenness >= 0.34 && (first_is_divided || separator == Separator::Tab || evenness >= 0.5);
        if plausible && evenness + head_start > best_score {
            (best, best_score) = (separator, evenness + head_start);
        }
    }
    if best == Separator::Comma && is_one_column_with_commas(sample) {
        return Separator::None;
    }
    // Digits on both sides of every comma, and spaces besides, are numbers such as 1,234 or (0,10] in a printed table.
    let commas_in_numbers = best == Separator::Comma && sample.contains("  ") && commas_only_in_numbers(sample);
    let commas_in_labels = best == Separator::Comma && sample.contains("  ") && !evenness(sample, best).1;
    if (best_score < 0.75 || commas_in_numbers || commas_in_labels) && best != Separator::Tab {
        let spaced = printed::evenness(sample);
        if spaced > best_score || (commas_in_numbers && spaced > 0.0) {
            return Separator::Spaces;
        }
    }
    best
}

/// Whether the text is sentences, and so no table.
#[inline(never)]
pub(super) fn is_prose(text: &str, separator: Separator) -> bool {
    let lines: Vec<&str> = lines(sample(text)).collect();
    let flowing = |line: &str| {
        let bare_commas = line.matches([',', ';']).count() - line.matches(", ").count() - line.matches("; ").count();
        let wordy = line.split(' ').filter(|word| !word.is_empty() && !is_number(word)).count() >= 8;
        bare_commas == 0 && !line.contains(" ,") && !line.contains("  ") && (is_sentence(line) || wordy)
    };
    let dividers = |line: &str| line.matches([',', ';']).count();
    let even = lines.len() >= 3 && lines.iter().all(|line| dividers(line) > 0 && dividers(line) == dividers(lines[0]));
    !matches!(separator, Separator::Tab | Separator::Bar)
        && !printed::is_list(sample(text))
        && !lines.is_empty()
        && !even
        && lines.iter().filter(|line| flowing(line)).count() * 3 >= lines.len() * 2
        && super::text::all_distinct(&lines)
}

fn sample(text: &str) -> &str {
    let text = text.trim_start_matches(['\u{FEFF}', '\r', '\n']);
    let (mut lines, mut start) = (0, 0);
    for (end, _) in text.match_indices(['\n', '\r']) {
        lines += usize::from(end > start);
        start = end + 1;
        if lines >= SAMPLE_LINES || (lines >= 10 && end > 1 << 18) {
            return &text[..end];
        }
    }
    &text[..text.floor_char_boundary(1 << 22)]
}

fn lines(sample: &str) -> impl Iterator<Item = &str> {
    sample.split(['\n', '\r']).map(trim).filter(|line| !line.is_empty())
}

/// The share of rows that have the commonest number of cells above one (a neighbouring number counts half), and
/// whether a divided row could be the header.
fn evenness(sample: &str, separator: Separator) -> (f64, bool) {
    let grid = Grid::new(sample, separator);
    let (mut rows, mut cells, mut widths) = (grid.rows(), Vec::new(), Vec::new());
    while rows.next_into(&mut cells) {
        if cells.len() > 1 || !trim(&cells[0]).is_empty() {
            widths.push(cells.len());
        }
    }
    let divided: Vec<usize> = widths.iter().copied().filter(|&width| width > 1).collect();
    let Some(usual) = commonest(&divided) else { return (0.0, false) };
    // Titles and notes lie outside the divided rows. Undivided rows among them tell against the separator.
    let first = widths.iter().position(|&width| width > 1).unwrap_or(0);
    let inner = &widths[first..=widths.iter().rposition(|&width| width > 1).unwrap_or(first)];
    if separator != Separator::Tab && (inner.len() - divided.len()) * 5 > inner.len() + 4 {
        return (0.0, false);
    }
    let score = |&width: &usize| if width == usual { 1.0 } else { 0.5 * f64::from(width > 1) };
    let outer = (widths.len() - inner.len()) as f64;
    let outer_weight = if inner.len() > 1 && outer <= 15.0 { 0.25 } else { 1.0 };
    (inner.iter().map(score).sum::<f64>() / (inner.len() as f64 + outer * outer_weight), first == 0)
}

/// The commonest value; of several, the largest.
pub(super) fn commonest(values: &[usize]) -> Option<usize> {
    let mut counts = vec![0usize; values.iter().max()? + 1];
    values.iter().for_each(|&value| counts[value] += 1);
    (0..counts.len()).max_by_key(|&value| counts[value])
}

/// One column of numbers such as `1,5` or `1,234`, known by a header without a comma, by lines without one,
/// or by fractions that start with 0.
fn is_one_column_with_commas(sample: &str) -> bool {
    let lines: Vec<&str> = lines(sample).collect();
    let header = usize::from(lines.first().is_some_and(|line| !line.contains(',')));
    let body = &lines[header..];
    let one_number = |line: &&str| {
        parse(line, Decimal::Comma).is_some() && !line.contains('.') || !line.contains(',') && is_number(line)
    };
    let padded = |line: &&str| line.split_once(",0").is_some_and(|(_, rest)| !rest.is_empty());
    body.iter().all(one_number)
        && (header == 1 && body.len() > 2 || body.iter().any(|line| padded(line) || !line.contains(',')))
}

fn commas_only_in_numbers(sample: &str) -> bool {
    sample.split_whitespace().all(|word| {
        !word.contains(',') || is_number(word) || word.starts_with(['[', '(']) && word.ends_with([']', ')', ','])
    })
}
