//! Which of a table's first rows are headers, and the names that they give.

use super::number::{is_number, parse_any, without_flag};
use super::region::Row;
use super::text::{JOINT, all_distinct, fold, is_date, label, unbracketed};
use super::words::{self, is_dash, is_value};

/// The rows that a candidate header is compared with.
const ROWS_COMPARED: usize = 200;

/// How the filled cells of the first of some rows compare with the columns under them.
#[derive(Default)]
struct Contrast {
    cells: usize,
    /// Numbers, dashes and the like.
    values: usize,
    /// Texts that come again below.
    recurring: usize,
    over_numbers: usize,
    /// Texts that do not come again, over a few answers that do.
    over_answers: usize,
    /// The same, on the weaker evidence of a short column.
    over_repeats: usize,
}

fn contrast(rows: &[Row]) -> Contrast {
    let mut contrast = Contrast::default();
    let [row, below @ ..] = &rows[..rows.len().min(ROWS_COMPARED)] else { return contrast };
    for (place, cell) in row.filled().filter(|(_, cell)| !is_dash(cell)).take(100) {
        let column: Vec<&str> = below.iter().map(|row| row.cell(place)).filter(|cell| !cell.is_empty()).collect();
        let repeats = column.iter().enumerate().take(30).filter(|(at, cell)| column[..*at].contains(cell)).count();
        contrast.cells += 1;
        if is_value(cell) || is_date(cell) && column.first().is_some_and(|below| is_date(below)) {
            contrast.values += 1;
        } else if column.iter().filter(|cell| is_value(cell)).count() * 2 > column.len() {
            contrast.over_numbers += 1;
        } else if column.iter().any(|other| other.eq_ignore_ascii_case(cell)) {
            contrast.recurring += 1;
        } else if repeats >= 2 && repeats * 3 > column.len().min(30) {
            contrast.over_repeats += 1;
            contrast.over_answers += usize::from(repeats >= 5 && repeats * 2 > column.len().min(30));
        }
    }
    contrast
}

/// Whether the first of the rows is plainly unlike the others, as names are.
pub(super) fn names_columns(rows: &[Row]) -> bool {
    let Contrast { cells, values, recurring, over_numbers, over_answers, .. } = contrast(rows);
    let evidence = over_numbers >= 1 && (over_numbers + over_answers) * 2 >= cells || over_answers >= 3;
    cells >= 2 && values == 0 && recurring == 0 && evidence
}

/// Whether the numbers after the corner could label columns: years, or rising in even steps.
pub(super) fn are_scale_points(row: &Row, left: usize) -> bool {
    let points: Vec<f64> =
        row.filled().filter(|&(place, _)| place > left).filter_map(|(_, cell)| parse_any(cell)).collect();
    let [first, second, ..] = points[..] else { return false };
    let even = points.windows(2).all(|pair| pair[1] - pair[0] == second - first);
    let years = points.iter().all(|point| (1900.0..2100.0).contains(point)) && points.is_sorted_by(|a, b| a < b);
    years || even && (second - first == 1.0 && first <= 1.0 || points.len() >= 3 && second > first)
}

/// Whether it is 1, 2, 3 and so on, as survey reports number their options.
pub(super) fn numbers_columns(row: &Row) -> bool {
    let number = |cell: &str| parse_any(unbracketed(cell));
    row.filled().count() > 1 && row.filled().zip(1..).all(|((_, cell), at)| number(cell) == Some(f64::from(at)))
}

/// Whether the first row only numbers the names in the second.
pub(super) fn starts_with_numbers(rows: &[Row]) -> bool {
    let [numbers, names, ..] = rows else { return false };
    let named: Vec<&str> = numbers.filled().map(|(place, _)| names.cell(place)).collect();
    numbers_columns(numbers) && names_columns(&rows[1..]) && !named.contains(&"") && all_distinct(&named)
}

/// How many of the rows are headers.
pub(super) fn count_rows(rows: &[Row], left: usize) -> usize {
    if !is_header(rows, left) {
        return 0;
    }
    // Qualtrics ends its headers with a row of import codes.
    if let Some(at) =
        rows.iter().take(3).position(|row| fold(row.first().1).replace('\'', "\"").starts_with("{\"importid\""))
    {
        return at + 1;
    }
    let [upper, lower, _, ..] = rows else { return 1 };
    let is_flagged = |(place, cell)| place == lower.first().0 || without_flag(cell, 4).is_some();
    if lower.first().0 <= rows[2].first().0 && lower.filled().count() > 2 && lower.filled().all(is_flagged) {
        return 1;
    }
    let below = contrast(&rows[1..]);
    let spanned = lower.filled().filter(|&(place, _)| place > upper.first().0 && upper.cell(place).is_empty()).count();
    let unlike_data =
        below.values == 0 && below.recurring * 2 <= below.cells && below.over_numbers + below.over_answers > 0;
    let captions = lower.filled().any(|(_, cell)| words::is_response_caption(cell));
    let pivot_labels = are_scale_points(lower, left) && !is_number(lower.cell(left)) && upper.filled().count() <= 3;
    let sub_headers = spanned > 0 && (unlike_data || captions || pivot_labels);
    // A row of units has dashes over the columns that have none.
    let units = lower.cells.len() > 1 && lower.filled().all(|(_, cell)| is_dash(cell));
    let options = numbers_columns(lower) && upper.cell(left).is_empty() && lower.first().0 > rows[2].first().0;
    if !(sub_headers || units || options || names_columns(&rows[1..])) {
        return 1;
    }
    // SPSS has `N` and `%` under each level.
    let third = || rows[2].filled().map(|(_, cell)| words::statistic(cell));
    2 + usize::from(third().count() > 3 && third().all(|statistic| statistic.is_some()))
}

fn is_header(rows: &[Row], left: usize) -> bool {
    let (row, found) = (&rows[0], contrast(rows));
    let corner = row.cell(left);
    if found.over_numbers > 0 {
        return true;
    }
    if corner.is_empty() {
        // An empty corner marks labels, unless it is a blank among records.
        let labels: Vec<&str> = rows[1..].iter().map(|row| row.cell(left)).filter(|cell| !cell.is_empty()).collect();
        let names: Vec<&str> = row.filled().map(|(_, cell)| cell).collect();
        if all_distinct(&labels) && labels.len() + 1 == rows.len() && all_distinct(&names) {
            return true;
        }
    }
    if found.values == 0 && found.cells > 0 {
        // Names may come again as answers, as those of tick boxes do, but then no other answer does.
        let is_tick_box =
            |(place, name): (usize, &str)| rows[1..].iter().all(|row| ["", name].contains(&row.cell(place)));
        return found.recurring < found.cells
            || row.filled().all(is_tick_box) && rows.iter().any(|row| row.filled().count() < found.cells);
    }
    let numbered = corner == "1" && row.cell(left + 1) == "2" && found.cells >= 5 && rows.len() > found.cells;
    let is_name = !is_value(corner) && !corner.is_empty() && found.recurring == 0;
    let names_both_sides = is_name && corner.contains(['\\', '＼']);
    names_both_sides
        || (is_name || numbered) && are_scale_points(row, left)
        || is_name && (found.over_repeats * 2 > found.cells || names_columns(&rows[1..]))
}

/// The name and the question of each column. A second header under a full one holds questions; under one with
/// gaps, it holds the parts of the headings that span them.
#[inline(never)]
pub(super) fn names(header: &[Row], left: usize, width: usize) -> Vec<(String, Option<String>)> {
    let (upper, lower) = match header {
        [] => return vec![Default::default(); width],
        [only] => return (0..width).map(|place| (label(only.cell(place)), None)).collect(),
        [upper, lower, ..] => (upper, lower),
    };
    let is_spanned = |place: usize| place > left && ["", upper.cell(place - 1)].contains(&upper.cell(place));
    let spans = lower.filled().any(|(place, part)| is_spanned(place) && !is_dash(part));
    let mut heading = "";
    let name = |place: usize| {
        let (own, part) = (upper.cell(place), lower.cell(place));
        if !spans {
            let question = (!part.is_empty() && !is_dash(part) && part != own).then(|| label(part));
            return if own.is_empty() { (label(part), None) } else { (label(own), question) };
        }
        if !own.is_empty() || part.is_empty() {
            heading = own;
        }
        match (heading, part) {
            (_, "") => (label(heading), None),
            ("", _) => (label(part), None),
            _ if words::is_response_caption(part) => (label(heading), None),
            _ => (format!("{}{JOINT}{}", label(heading), label(part)), None),
        }
    };
    (0..width).map(name).collect()
}
