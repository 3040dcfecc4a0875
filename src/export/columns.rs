//! Divides the columns of a wide table among parts that each fit the width of a printed page.

use crate::chart::{FONT_SIZE, guess_width, words};
use crate::report::Table;

/// Widths are in ems of the table's font. `report.css` prints tables at 8.5 pt, and A4 within its margins is 510 pt.
const PAGE_WIDTH: f64 = 59.0;
/// Of both sides of a cell, as in `report.css`.
const PADDING: f64 = 1.0;
/// Headings and marked rows are bold, which is this much wider.
const BOLD: f64 = 1.12;
/// A longer cell wraps. An estimate with its interval should not have to.
const MOST_TEXT_WIDTH: f64 = 12.0;
const MOST_NUMBER_WIDTH: f64 = 20.0;
const HEADING_LINES: f64 = 3.0;
/// Only so many columns are repeated, which leaves room for at least one more.
const MOST_LABEL_COLUMNS: usize = 2;

/// The least width of each column's text at which no number and no ordinary word is split.
pub(super) fn least_widths(table: &Table) -> Vec<f64> {
    let ems = |text: &str, is_bold: bool| guess_width(text) / FONT_SIZE * if is_bold { BOLD } else { 1.0 };
    let width = |index: usize| {
        let column = &table.columns[index];
        let longest_word = words(&column.title).map(|word| ems(word, true)).fold(0.0, f64::max);
        let heading = longest_word.max(ems(&column.title, true) / HEADING_LINES).min(MOST_TEXT_WIDTH);
        let cells = table.rows.iter().filter_map(|row| Some(ems(row.cells.get(index)?, row.marked)));
        let most = if column.numeric { MOST_NUMBER_WIDTH } else { MOST_TEXT_WIDTH };
        cells.fold(heading, f64::max).min(most)
    };
    (0..table.columns.len()).map(width).collect()
}

/// Whether the column means nothing without the one before it: it holds intervals, or has a title such as "SE" that
/// other columns have too.
fn follows_estimate(table: &Table, index: usize) -> bool {
    let has_intervals = table.rows.iter().any(|row| row.cells.get(index).is_some_and(|cell| cell.starts_with('[')));
    has_intervals || table.columns.iter().filter(|other| other.title == table.columns[index].title).count() > 1
}

/// The columns of each part. Every part starts with the columns that name the rows.
pub(super) fn parts(table: &Table, widths: &[f64]) -> Vec<Vec<usize>> {
    let labels = table.columns.iter().take_while(|column| !column.numeric).count().clamp(1, MOST_LABEL_COLUMNS);
    let labels: Vec<usize> = (0..labels.min(widths.len())).collect();
    let width_of = |columns: &[usize]| columns.iter().map(|&column| widths[column] + PADDING).sum::<f64>();
    let others: Vec<usize> = (labels.len()..widths.len()).collect();
    // An estimate and its error and interval stay in one part, unless they are too wide for any.
    let groups: Vec<&[usize]> = others
        .chunk_by(|_, &next| follows_estimate(table, next))
        .flat_map(|group| group.chunks(if width_of(&labels) + width_of(group) > PAGE_WIDTH { 1 } else { group.len() }))
        .collect();
    let fill = |room: f64| {
        let (mut parts, mut part) = (Vec::new(), labels.clone());
        for group in &groups {
            if part.len() > labels.len() && width_of(&part) + width_of(group) > room {
                parts.push(std::mem::replace(&mut part, labels.clone()));
            }
            part.extend_from_slice(group);
        }
        parts.push(part);
        parts
    };
    // The narrowest division into as few parts as the page allows is the most even one.
    let fewest = fill(PAGE_WIDTH);
    (1..PAGE_WIDTH as u32).map(|room| fill(room.into())).find(|parts| parts.len() == fewest.len()).unwrap_or(fewest)
}
