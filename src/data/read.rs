//! The stages of reading, in their order.

use super::beside::Bare;
use super::cells::{Grid, Rows};
use super::flags::Unflagged;
use super::limits::MOST_BYTES;
use super::number::{MarkEvidence, MarkRule, is_number};
use super::region::Region;
use super::shape::{self, Guess};
use super::stub::Stub;
use super::text::trim;
use super::{
    Content, Dataset, History, Layout, Limit, ReadError, ReadNotice, ReadSettings, Separator, Shape, Source, amounts,
    assemble, counts, printed, separator,
};

/// How much of the text [`Layout::top`] holds.
const TOP_ROWS: usize = 12;
const TOP_COLUMNS: usize = 100;
const TOP_CHARACTERS: usize = 200;

/// Reads a source as a table of counts or as records. The same source and settings always give the same dataset.
pub fn read(source: &Source, settings: &ReadSettings) -> Result<Dataset, ReadError> {
    read_for(source, settings, &[])
}

/// Reads for an analysis of these columns. If the source has them all, that settles what a few rows of numbers are.
pub fn read_for(source: &Source, settings: &ReadSettings, columns: &[&String]) -> Result<Dataset, ReadError> {
    let (text, declared) = (source.text(), &source.declared);
    if text.len() > MOST_BYTES {
        return Err(ReadError::TooLarge(Limit::Bytes));
    }
    if source.needs_other_sheet(settings) {
        return Err(ReadError::SheetNotLoaded { name: settings.sheet.clone().unwrap_or_default() });
    }
    let mut notices = file_notices(source);
    let is_typed = declared.sheet.is_some() || !declared.variables.is_empty() || source.exact.is_some();
    let separator =
        if is_typed { Separator::Comma } else { settings.separator.unwrap_or_else(|| separator::guess(text)) };
    let grid = Grid::new(text, separator);
    let mut rows = grid.rows();
    let mut layout = Layout { separator, first_row: 1, header_rows: 1, top: top(rows) };
    if let Some(exact) = &source.exact {
        let mut history = source.history.clone();
        let content = exact.read(text, settings, &mut history, &mut notices)?;
        return Ok(Dataset { content, notices, layout, settings: settings.clone(), history });
    }
    rows.last = settings.last_row.map_or(usize::MAX, |row| row as usize);

    if !is_typed && settings.separator.is_none() && separator::is_prose(text, separator) {
        return Err(ReadError::NotATable);
    }
    refuse_parts(text, &grid, separator, settings)?;
    let names_first = !declared.variables.is_empty();
    let region = Region::find(rows, settings, names_first, &mut notices)?;
    if region.body.is_empty() {
        return Err(if region.needed > 1 { ReadError::NoDataRows } else { ReadError::NotATable });
    }
    (layout.first_row, layout.header_rows) = (region.first_row, region.header_rows);

    let mut table = MarkEvidence::default();
    region.body.iter().take(100).flat_map(|row| &row.cells).for_each(|cell| table.add(cell));
    let marks = MarkRule { chosen: settings.decimal, separator, table };
    let may_be_counts = settings.shape == Some(Shape::Counts) || region.complete && !names_first;
    let as_written = settings.totals == Some(false);
    let unflagged = may_be_counts.then(|| Unflagged::of(&region)).flatten();
    let plain = unflagged.as_ref().map_or(&region, |unflagged| &unflagged.region);
    let stub = may_be_counts.then(|| Stub::find(plain, settings.row_labels, !as_written));
    let bare = stub.as_ref().and_then(|stub| Bare::of(plain, stub, !as_written));
    let bare_stub = bare.as_ref().map(|bare| Stub::find(&bare.region, settings.row_labels, !as_written));
    let guess = match (&stub, bare.as_ref().zip(bare_stub.as_ref())) {
        (Some(stub), None) if region.complete => shape::guess(plain, stub),
        (Some(stub), Some((bare, its_stub))) if region.complete => {
            shape::guess_again(bare, its_stub, shape::guess(plain, stub))
        }
        _ => Guess::Records,
    };
    let guess = if unflagged.as_ref().is_some_and(|unflagged| unflagged.is_doubtful) { guess.doubted() } else { guess };
    let are_named = || {
        let (names, _) = assemble::names(&region);
        !columns.is_empty() && columns.iter().all(|column| names.iter().any(|(name, _)| name == *column))
    };
    let counts = is_counts(guess, &region, settings, guess != Guess::Records && are_named(), &mut notices)?;
    let content = if let Some(stub) = bare_stub.or(stub).filter(|_| counts) {
        if let Some(first) = region.notes.first() {
            let (rows, first, applied) = (region.notes.len(), first.first().1.into(), true);
            notices.push(ReadNotice::NotesSkipped { rows, first, applied });
        }
        notices.extend(bare.iter().flat_map(|bare| bare.notices.clone()));
        notices.extend(unflagged.iter().map(|found| ReadNotice::FlagsIgnored { example: found.example.clone() }));
        let region = bare.as_ref().map_or(plain, |bare| &bare.region);
        let table = counts::read(region, &stub, &marks, settings, &mut notices)?;
        if settings.shape.is_none() && guess == (Guess::Counts { sure: true }) {
            notices.extend(amounts::sign(region, &stub, &table).map(|sign| ReadNotice::MayBeAmounts { sign }));
        }
        Content::Counts(table)
    } else {
        refuse_scraps(&region, settings)?;
        Content::Records(assemble::records(rows, &region, &declared.variables, &marks, settings, &mut notices)?)
    };
    Ok(Dataset { content, notices, layout, settings: settings.clone(), history: History::default() })
}

fn file_notices(source: &Source) -> Vec<ReadNotice> {
    let mut notices: Vec<_> =
        source.declared.encoding.iter().map(|name| ReadNotice::Encoding { name: name.clone() }).collect();
    if let Some(name) = source.sheet().filter(|_| source.sheets().len() > 1) {
        let others = source.sheets().iter().filter(|other| *other != name).cloned().collect();
        notices.push(ReadNotice::SheetChosen { name: name.into(), others });
    }
    notices
}

/// A print-out may leave rows out, or hold several tables.
fn refuse_parts(text: &str, grid: &Grid, separator: Separator, settings: &ReadSettings) -> Result<(), ReadError> {
    let (first, last) = (settings.first_row.unwrap_or(0), settings.last_row.unwrap_or(u32::MAX));
    let is_within = |&row: &usize| first < row as u32 && row as u32 <= last;
    if let Some(row) = grid.further_tables.iter().copied().find(is_within) {
        return Err(ReadError::SecondTable { row });
    }
    let omission = printed::first_omission(text, separator).filter(is_within);
    omission.map_or(Ok(()), |row| Err(ReadError::Abridged { row }))
}

fn is_counts(
    guess: Guess,
    region: &Region,
    settings: &ReadSettings,
    has_named_columns: bool,
    notices: &mut Vec<ReadNotice>,
) -> Result<bool, ReadError> {
    let for_records = [
        ("count", settings.count.is_some()),
        ("weight", settings.weight.is_some()),
        ("filters", !settings.filters.is_empty()),
    ];
    let needs_records = for_records.iter().find(|(_, given)| *given).map(|&(setting, _)| setting);
    let counts = match (settings.shape, needs_records) {
        (Some(Shape::Counts), Some(setting)) => return Err(ReadError::NeedsRecords { setting }),
        (Some(shape), _) => shape == Shape::Counts,
        (None, Some(_)) => return Ok(false),
        (None, None) if has_named_columns => return Ok(false),
        (None, None) => matches!(guess, Guess::Counts { .. }),
    };
    let plain = counts && guess == Guess::Counts { sure: true } && !region.header.is_empty();
    if (counts || guess != Guess::Records) && !plain {
        let sure = settings.shape.is_some() || !matches!(guess, Guess::Counts { sure: false } | Guess::UnsureRecords);
        notices.push(ReadNotice::ShapeGuessed { shape: if counts { Shape::Counts } else { Shape::Records }, sure });
    }
    Ok(counts)
}

/// A few different lines of several words each are a message or a list, and nothing to analyse.
fn refuse_scraps(region: &Region, settings: &ReadSettings) -> Result<(), ReadError> {
    let lines: Vec<&str> = region.header.iter().chain(&region.body).map(|row| row.first().1).collect();
    let is_phrase = |line: &&str| !is_number(line) && line.split(' ').count() >= 3;
    let scraps =
        region.width == 1 && region.complete && lines.iter().all(is_phrase) && super::text::all_distinct(&lines);
    if scraps && settings.separator.is_none() { Err(ReadError::NotATable) } else { Ok(()) }
}

fn top(mut rows: Rows) -> Vec<Vec<String>> {
    let (mut top, mut cells) = (Vec::new(), Vec::new());
    while top.len() < TOP_ROWS && rows.next_into(&mut cells) {
        top.push(
            cells.iter().take(TOP_COLUMNS).map(|cell| trim(cell).chars().take(TOP_CHARACTERS).collect()).collect(),
        );
    }
    top
}
