//! Whether a table is counts or records.

use super::header::are_scale_points;
use super::number::{is_whole, parse, parse_any, without_share};
use super::region::{Region, Row};
use super::text::{all_distinct, is_date};
use super::{Decimal, words};

/// Counts rarely stay within the range of a rating scale, and answer codes rarely leave it.
const LARGEST_CODE: f64 = 10.0;
/// More rows than this are records, unless labels say otherwise.
const FEW_ROWS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Guess {
    /// Nothing else is plausible.
    Records,
    /// A small table of numbers, which could be read either way.
    LikelyRecords,
    Counts {
        sure: bool,
    },
}

/// What the cells beside the labels are like.
#[derive(Default)]
struct Cells {
    numbers: usize,
    /// Blanks, dashes and the likes of NA.
    empty: usize,
    texts: usize,
    negative: usize,
    largest: f64,
    text_columns: usize,
    whole_columns: usize,
    fractional_columns: usize,
    columns: usize,
}

fn survey(region: &Region, from: usize) -> Cells {
    let mut cells = Cells::default();
    for place in from..region.width {
        let (mut numbers, mut texts, mut empty, mut whole, mut shares) = (0, 0, 0, true, false);
        for cell in region.body.iter().map(|row| without_share(row.cell(place))) {
            match parse_any(cell) {
                Some(value) => {
                    numbers += 1;
                    cells.negative += usize::from(value < 0.0);
                    cells.largest = cells.largest.max(value);
                    shares |= cell.ends_with(['%', '％']);
                    whole &= is_whole(value) || parse(cell, Decimal::Comma).is_some_and(is_whole);
                }
                None if cell.is_empty() || words::is_dash(cell) || words::is_missing_marker(cell) => empty += 1,
                None => texts += 1,
            }
        }
        let named = region.header.iter().any(|row| !row.cell(place).is_empty());
        if numbers + texts > 0 || named {
            shares |= region.header.iter().any(|row| row.cell(place).contains(['%', '％']));
            cells.columns += 1;
            cells.numbers += numbers;
            cells.texts += texts;
            cells.empty += empty;
            cells.text_columns += usize::from(texts > numbers);
            cells.whole_columns += usize::from(whole && !shares);
            cells.fractional_columns += usize::from(!whole && !shares);
        }
    }
    cells
}

/// The column of the labels: the first, or the second where the first only names them, as SPSS lays tables out.
pub(super) fn label_place(region: &Region) -> usize {
    let (left, rows) = (region.left, &region.body);
    let is_spare =
        |row: &Row| row.cell(left).is_empty() || words::is_plain_total(row.cell(left)) && row.cell(left + 1).is_empty();
    let unnamed = region.header.iter().all(|row| row.cell(left + 1).is_empty());
    let labelled = rows.iter().take(2).all(|row| !row.cell(left + 1).is_empty());
    left + usize::from(
        rows.len() > 1 && !region.header.is_empty() && unnamed && labelled && rows[1..].iter().all(is_spare),
    )
}

/// Whether the first column holds labels, given that the table is counts.
pub(super) fn has_labels(region: &Region) -> bool {
    let place = label_place(region);
    let labels: Vec<&str> = region.body.iter().map(|row| without_share(row.cell(place))).collect();
    let is_text = |cell: &&str| !cell.is_empty() && parse_any(cell).is_none() && !words::is_dash(cell);
    let texts = labels.iter().filter(|cell| is_text(cell)).count();
    let Some(header) = region.header.last() else { return texts > 0 };
    let points: Vec<f64> = labels.iter().filter_map(|cell| parse_any(cell)).collect();
    let step = if let [first, second, _, ..] = points[..] { second - first } else { 1.0 };
    let steps = points.len() > 1 && step != 0.0 && points.windows(2).all(|pair| pair[1] - pair[0] == step);
    texts > 0 || header.cell(place).is_empty() || are_scale_points(header, place) || steps && region.width > place + 2
}

#[inline(never)]
pub(super) fn guess(region: &Region) -> Guess {
    let labelled = has_labels(region);
    let cells = survey(region, label_place(region) + usize::from(labelled));
    let measurements =
        cells.negative > 2 && region.body.len() > FEW_ROWS || cells.negative > 0 && cells.fractional_columns > 0;
    if cells.numbers == 0 || cells.text_columns > 0 || cells.texts * 4 > cells.numbers || measurements {
        return Guess::Records;
    }
    if labelled { guess_labelled(region, &cells) } else { guess_unlabelled(region, &cells) }
}

fn guess_labelled(region: &Region, cells: &Cells) -> Guess {
    let (place, rows) = (label_place(region), region.body.len());
    let labels: Vec<&str> = region.body.iter().map(|row| row.cell(place)).collect();
    let header = region.header.last();
    let corner = header.map_or("", |row| row.cell(place));
    let names = || header.into_iter().flat_map(Row::filled).filter(|&(at, _)| at > place).map(|(_, name)| name);
    let has_totals = labels.iter().copied().chain(names()).any(words::is_plain_total);
    let has_count = names().next_back().is_some_and(|name| words::count_name(name).is_some());
    let levels: Vec<&str> = labels.iter().copied().filter(|label| !words::is_plain_total(label)).collect();
    if !all_distinct(&levels) || has_count && cells.columns == 1 {
        return Guess::Records;
    }
    let few = rows <= FEW_ROWS;
    let scale_header = header.is_some_and(|row| are_scale_points(row, place));
    let total_row = labels.iter().any(|label| words::is_plain_total(label));
    let (numbered, named) = (parse_any(labels[0]).is_some(), !corner.is_empty());
    let (like_codes, fractional) = (cells.largest <= LARGEST_CODE, cells.fractional_columns > 0);

    let labels_are_cases = words::is_identifier_name(corner, true) || !few && labels.iter().all(|label| is_date(label));
    let patterns_with_count = numbered && named && has_count && !total_row;
    if labels_are_cases && !scale_header || patterns_with_count {
        return if few { Guess::LikelyRecords } else { Guess::Records };
    }
    if total_row || scale_header {
        return Guess::Counts { sure: true };
    }
    // R numbers its rows from 1, and pandas from 0.
    let row_numbers = ["0", "1"].contains(&labels[0]);
    // Weighted counts are fractions in every column, and come in small tables.
    let small_cross_table = few && !named && !numbered;
    let measurements = fractional && (cells.whole_columns > 0 || !few) && !small_cross_table;
    let long_list = cells.columns == 1 && rows > 50;
    let first_is_variable = numbered && named && (!few || like_codes || fractional);
    let ratings = like_codes && named && !few && rows > 2 * cells.columns;
    if row_numbers && !few || measurements || long_list || first_is_variable || ratings {
        return Guess::LikelyRecords;
    }
    let long = named && rows > 60 && rows > 4 * cells.columns;
    let doubtful = long || numbered && named || row_numbers && (like_codes || fractional);
    Guess::Counts { sure: has_totals || !doubtful }
}

fn guess_unlabelled(region: &Region, cells: &Cells) -> Guess {
    let rows = region.body.len();
    let blanks = region
        .body
        .iter()
        .any(|row| (region.left..region.needed).any(|place| row.cell(place).is_empty() && place < row.cells.len()));
    let like_codes = cells.largest <= LARGEST_CODE && cells.fractional_columns == 0;
    let is_special =
        |(place, name)| words::count_name(name).is_some() || words::is_identifier_name(name, place == region.left);
    if cells.columns < 2 || region.header.iter().flat_map(Row::filled).any(is_special) {
        return Guess::Records;
    }
    let plausible = match (region.header.is_empty(), cells.fractional_columns > 0) {
        (false, fractional) => rows <= 4 && !like_codes && !fractional && cells.empty == 0,
        (true, true) => rows <= 5 && !blanks,
        (true, false) if like_codes => !blanks && rows <= 6 && (cells.largest > 2.0 || rows <= 2),
        (true, false) => rows <= FEW_ROWS || rows <= 2 * cells.columns && !blanks,
    };
    match plausible {
        true => Guess::Counts {
            sure: region.header.is_empty()
                && !(like_codes && rows > 3 && rows != cells.columns)
                && rows <= 3 * cells.columns,
        },
        false if rows <= FEW_ROWS => Guess::LikelyRecords,
        false => Guess::Records,
    }
}
