//! Vectors and arrays as R and Python print them, and a series of numbers typed on one line.

use super::lines::is_content;
use crate::data::words::is_value;

/// Fewer numbers on a line are more likely a row of a table.
const FEWEST_IN_SERIES: usize = 10;

/// One number a line, or one line for each row of an array.
pub(super) fn with_tabs(lines: &[&str]) -> Option<String> {
    let lines = lines.iter().filter(|line| is_content(line)).map(|line| line.trim());
    let first = lines.clone().next()?;
    let call = ["np.array(", "array(", "c("].iter().find_map(|call| first.strip_prefix(call));
    let mut rows = Vec::new();
    if first.starts_with("[1] ") {
        for line in lines {
            let (index, values) = line.strip_prefix('[')?.split_once(']')?;
            (index.parse() == Ok(rows.len() + 1)).then_some(())?;
            rows.extend(numbers(values, &[' '])?.into_iter().map(String::from));
        }
    } else if call.is_some() || first.starts_with('[') {
        let text = lines.collect::<Vec<_>>().join(" ");
        let text = &text[first.len() - call.unwrap_or(first).len()..];
        let text = text.split(", dtype=").next()?.trim_end_matches(')');
        let divider = if text.starts_with("[[") { "\t" } else { "\n" };
        // Without inner brackets, anything after the first closing one shows that these are labels.
        (divider == "\t" || !text.trim_end_matches(']').contains(']')).then_some(())?;
        for row in text.split(']') {
            rows.push(numbers(row, &[' ', ',', '['])?.join(divider));
        }
    } else if lines.take(2).count() == 1 {
        // Between spaces or semicolons, a comma within a number is part of it.
        let (is_spaced, only) = (first.contains([' ', '\t', ';']), first.replace(", ", " "));
        let dividers: &[char] = if is_spaced { &[' ', '\t', ';'] } else { &[','] };
        let (name, rest) = only.split_once(dividers)?;
        let series = numbers(rest, dividers).filter(|series| series.len() >= FEWEST_IN_SERIES - 1)?;
        rows = vec![name.into(), series.join("\n")];
    }
    Some(rows.join("\n")).filter(|text| !text.trim().is_empty())
}

/// None if anything else is among them. Dots are let through, for their own message.
fn numbers<'a>(text: &'a str, dividers: &[char]) -> Option<Vec<&'a str>> {
    let cells = text.split(dividers).filter(|cell| !cell.is_empty());
    cells.map(|cell| (is_value(cell) || cell == "...").then_some(cell)).collect()
}
