//! Whether a table is counts or records.

use super::beside::Bare;
use super::header::are_scale_points;
use super::number::{is_number, is_share, is_whole, parse, parse_any, without_share};
use super::region::{Region, Row};
use super::stub::{self, Stub};
use super::text::{JOINT, all_distinct, is_date};
use super::{Decimal, crossing, order, words};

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
    /// A few rows of counts, but for a column of words too many.
    UnsureRecords,
    Counts {
        sure: bool,
    },
}

impl Guess {
    pub fn doubted(self) -> Guess {
        if matches!(self, Guess::Counts { .. }) { Guess::UnsureRecords } else { self }
    }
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

fn survey(region: &Region, stub: &Stub) -> Cells {
    let mut cells = Cells::default();
    for &place in &stub.counts {
        let (mut numbers, mut texts, mut empty, mut whole, mut shares) = (0, 0, 0, true, false);
        for cell in region.body.iter().map(|row| without_share(row.cell(place))) {
            match parse_any(cell) {
                Some(value) => {
                    numbers += 1;
                    cells.negative += usize::from(value < 0.0);
                    cells.largest = cells.largest.max(value);
                    shares |= is_share(cell);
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

#[inline(never)]
pub(super) fn guess(region: &Region, stub: &Stub) -> Guess {
    let cells = survey(region, stub);
    let measurements =
        cells.negative > 2 && region.body.len() > FEW_ROWS || cells.negative > 0 && cells.fractional_columns > 0;
    if cells.numbers == 0 || cells.text_columns > 0 || cells.texts * 4 > cells.numbers || measurements {
        return Guess::Records;
    }
    let guess =
        if stub.labels.is_empty() { guess_unlabelled(region, &cells) } else { guess_labelled(region, stub, &cells) };
    let is_plain =
        stub.labels.iter().all(|&place| stub.labels.len() == 1 && place < stub.counts[0]) && stub.remarks.is_empty();
    if starts_with_total(stub) {
        return Guess::Counts { sure: true };
    }
    let guess = if is_plain { guess } else { guess_among_words(region, stub, &cells, guess) };
    if stub.has_row_numbers { guess_for_frame(region, stub, &cells, guess) } else { guess }
}

/// Most data frames are records, so one is counts without a question only if its columns are answers.
fn guess_for_frame(region: &Region, stub: &Stub, cells: &Cells, otherwise: Guess) -> Guess {
    let names = region.header.iter().flat_map(|row| row.pick(&stub.counts));
    match otherwise {
        Guess::Counts { .. } if cells.columns < 2 || cells.fractional_columns > 0 => Guess::Records,
        _ if are_answers(&names.filter(|name| !words::is_plain_total(name)).collect::<Vec<_>>()) => otherwise,
        Guess::Counts { .. } if region.body.len() > FEW_ROWS && stub.labels.len() == 1 => Guess::LikelyRecords,
        _ => otherwise.doubted(),
    }
}

/// The guess without what stands beside the counts. A mean or a rate may also be one of the measurements of records.
pub(super) fn guess_again(bare: &Bare, stub: &Stub, before: Guess) -> Guess {
    match (guess(&bare.region, stub), before) {
        (Guess::Counts { .. }, Guess::Records | Guess::LikelyRecords | Guess::UnsureRecords) if bare.is_doubtful => {
            if bare.region.body.len() <= FEW_ROWS {
                Guess::Counts { sure: false }
            } else {
                before
            }
        }
        (guess, _) => guess,
    }
}

/// Whether the first row is named and filled as the total of the others, or of a first block of them.
fn starts_with_total(stub: &Stub) -> bool {
    let [(first, label), others @ ..] = &stub.rows[..] else { return false };
    let counts = |row: &Row| {
        row.pick(&stub.counts).into_iter().map(|cell| parse_any(without_share(cell)).unwrap_or(0.0)).collect()
    };
    let mut rest: Vec<f64> = counts(first);
    let spends_it = |(row, _): &(&Row, String)| {
        rest.iter_mut().zip(counts(row)).for_each(|(rest, count)| *rest -= count);
        rest.iter().all(|&rest| rest == 0.0)
    };
    // In one column, the first few rows could add up to it by chance.
    let shortest = if stub.counts.len() > 1 { 2 } else { others.len().max(2) };
    (words::is_plain_total(label) || words::may_be_total(label))
        && all_distinct(&stub.rows.iter().map(|(_, label)| label.as_str()).collect::<Vec<_>>())
        && others.iter().map(spends_it).zip(1..).any(|(is_spent, rows)| is_spent && rows >= shortest)
}

/// Records mix columns of words and numbers freely, so such a table is counts only if something else says so.
fn guess_among_words(region: &Region, stub: &Stub, cells: &Cells, otherwise: Guess) -> Guess {
    let name = |&place: &usize| region.header.last().map_or("", |row| row.cell(place));
    let answers: Vec<&str> =
        stub.counts.iter().map(name).filter(|name| !name.is_empty() && !words::is_plain_total(name)).collect();
    let has_total = stub.rows.iter().any(|(_, label)| label.split(JOINT).any(words::is_plain_total));
    if cells.columns == 1 {
        // A list of frequencies is records, unless it has subtotals or leaves its outer labels to be understood.
        let is_outer =
            |stem: &str| stub.rows.iter().any(|(_, label)| label.split_once(JOINT).is_some_and(|at| at.0 == stem));
        let is_subtotal = |label: &str| match label.split_once(JOINT) {
            Some((_, inner)) => inner.split(JOINT).any(words::is_plain_total),
            None => words::may_be_total(label) && label.rsplit_once(' ').is_some_and(|(stem, _)| is_outer(stem)),
        };
        let has_subtotal = stub.rows.iter().any(|(_, label)| is_subtotal(label));
        let outer = stub.rows.iter().filter_map(|(row, _)| Some(row.cell(*stub.labels.first()?)));
        let is_grouped = all_distinct(&outer.filter(|label| !label.is_empty()).collect::<Vec<_>>())
            && stub.rows.iter().any(|(row, _)| stub.labels.iter().skip(1).any(|&place| place == row.first().0));
        let is_count = answers.iter().all(|name| words::count_name(name).is_some());
        return if is_count && (has_subtotal || is_grouped) { Guess::Counts { sure: true } } else { Guess::Records };
    }
    // An `n` before the others is their base.
    let has_count =
        answers.iter().skip_while(|name| words::is_base(name)).any(|name| words::count_name(name) == Some(true));
    let names_cases = stub.labels.iter().map(name).any(|name| words::is_identifier_name(name, false));
    let (Guess::Counts { .. }, false) = (otherwise, has_count || names_cases && !has_total) else {
        return Guess::Records;
    };
    let is_numbered = stub.labels.first().is_none_or(|&first| region.body.iter().all(|row| is_number(row.cell(first))));
    let has_total = has_total || region.label_columns.is_some() || has_margin(stub, &answers);
    let has_corner = region.header.is_empty() || stub.labels.iter().any(|place| !name(place).is_empty());
    let explained = stub.remarks.iter().all(|&place| stub::is_remark(region, place) || place < stub.counts[0]);
    let few = region.body.len() <= FEW_ROWS;
    match () {
        _ if stub.has_coded_labels && !has_total => guess_coded(&answers, cells, region.body.len(), otherwise),
        _ if has_total || explained && !is_numbered && (!has_corner || are_answers(&answers)) => otherwise,
        _ if cells.fractional_columns > 0 || is_numbered && !(explained && stub.labels.len() < 2) => Guess::Records,
        _ if explained && stub.labels.len() > 1 && crossing::are_crossed(region, &stub.labels) => {
            Guess::Counts { sure: false }
        }
        _ if few => Guess::UnsureRecords,
        _ => Guess::LikelyRecords,
    }
}

/// Repeated measurements are sorted and crossed too: by mouse and day, or by year and month.
fn guess_coded(names: &[&str], cells: &Cells, rows: usize, otherwise: Guess) -> Guess {
    let are_bounds = names.iter().all(|name| words::among("low|high", &name.to_lowercase()));
    match () {
        _ if cells.fractional_columns > 0 => Guess::Records,
        _ if are_answers(names) && !are_bounds => otherwise,
        _ if rows <= 5 * FEW_ROWS && cells.empty == 0 => Guess::UnsureRecords,
        _ => Guess::LikelyRecords,
    }
}

/// Whether the last row and column have the same name for a total, as `All` is in pandas.
fn has_margin(stub: &Stub, names: &[&str]) -> bool {
    stub.rows.last().is_some_and(|(_, label)| words::may_be_total(label) && names.last() == Some(&label.as_str()))
}

pub(super) fn are_answers(names: &[&str]) -> bool {
    names.len() > 1 && (names.iter().all(|name| words::is_common_answer(name)) || order::are_in_order(names))
}

fn guess_labelled(region: &Region, stub: &Stub, cells: &Cells) -> Guess {
    let (place, rows) = (stub.labels[0], stub.rows.len());
    let labels: Vec<&str> = stub.rows.iter().map(|(_, label)| label.as_str()).collect();
    let header = region.header.last();
    let corner = header.map_or("", |row| row.cell(place));
    let names =
        || header.into_iter().flat_map(Row::filled).filter(|(at, _)| stub.counts.contains(at)).map(|(_, name)| name);
    let has_totals = labels.iter().copied().chain(names()).any(words::is_plain_total);
    let has_count = names().next_back().is_some_and(|name| words::count_name(name).is_some());
    let levels: Vec<&str> = labels.iter().copied().filter(|label| !words::is_plain_total(label)).collect();
    let total_row = levels.len() < labels.len();
    if has_count && cells.columns == 1 && stub.headings.is_empty() {
        return Guess::Records;
    } else if !all_distinct(&levels) {
        // Groups that could not be made out. Their total will not add up, and so is asked about.
        return if total_row && words::is_pivot_caption(corner) {
            Guess::Counts { sure: true }
        } else {
            Guess::Records
        };
    }
    let few = rows <= FEW_ROWS;
    let scale_header = header.is_some_and(|row| are_scale_points(row, place));
    let (numbered, named) = (parse_any(labels[0]).is_some(), !corner.is_empty());
    let (like_codes, fractional) = (cells.largest <= LARGEST_CODE, cells.fractional_columns > 0);

    let labels_are_cases = words::is_identifier_name(corner, true) || !few && labels.iter().all(|label| is_date(label));
    let first_row: Vec<f64> = stub.counts.iter().filter_map(|&place| parse_any(stub.rows[0].0.cell(place))).collect();
    let ends_in_sum = first_row.last().is_some_and(|last| 2.0 * last == first_row.iter().sum::<f64>());
    let patterns_with_count = numbered && (named || !ends_in_sum) && has_count && !total_row;
    if labels_are_cases && !scale_header || patterns_with_count {
        return if few { Guess::LikelyRecords } else { Guess::Records };
    }
    let has_margin = has_margin(stub, &names().collect::<Vec<_>>());
    if total_row || has_margin || scale_header || region.banner.is_some() && !fractional || !stub.headings.is_empty() {
        return Guess::Counts { sure: true };
    }
    // R numbers its rows from 1, and pandas from 0.
    let row_numbers =
        matches!(parse_any(labels[0]), Some(0.0 | 1.0)) || labels[0] == "[1,]" && rows > 2 * cells.columns + 6;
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
    // The first rows of a data frame are numbered, or hold measurements. Percentages come with a base, or are refused.
    let is_frame =
        (row_numbers && numbered || fractional && !names().any(words::is_base) || names().any(words::is_measure_name))
            && !are_answers(&names().collect::<Vec<_>>());
    let doubtful = long || numbered && named || is_frame || row_numbers && (like_codes || fractional);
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
    let names = || region.header.iter().flat_map(Row::filled);
    let has_answers = are_answers(&names().map(|(_, name)| name).collect::<Vec<_>>());
    if cells.columns < 2 || !has_answers && names().any(is_special) {
        return Guess::Records;
    }
    let plausible = match (region.header.is_empty(), cells.fractional_columns > 0) {
        (false, fractional) => rows <= 4 && !like_codes && !fractional && cells.empty == 0,
        (true, true) => rows <= 5 && !blanks,
        (true, false) if like_codes => !blanks && rows <= 6 && (cells.largest > 2.0 || rows <= 2),
        (true, false) => rows <= FEW_ROWS || rows <= 2 * cells.columns && !blanks,
    };
    // R prints a one-way table as its levels over their counts.
    let top: Vec<f64> = region.body[0].filled().filter_map(|(_, cell)| parse_any(cell)).collect();
    let is_one_way =
        rows == 2 && top.len() > 2 && top.windows(3).all(|run| run[0] < run[1] && run[1] - run[0] == run[2] - run[1]);
    match plausible {
        true => Guess::Counts {
            sure: region.header.is_empty()
                && !is_one_way
                && !(like_codes && rows > 3 && rows != cells.columns)
                && rows <= 3 * cells.columns,
        },
        false if rows <= FEW_ROWS && has_answers && !like_codes && cells.fractional_columns == 0 => {
            Guess::UnsureRecords
        }
        false if rows <= FEW_ROWS => Guess::LikelyRecords,
        false => Guess::Records,
    }
}
