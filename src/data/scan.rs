//! The one pass over the rows of records, which feeds each cell to its column.

use std::borrow::Cow;

use super::block::Block;
use super::builder::Builder;
use super::cells::Rows;
use super::limits::{MOST_CELLS, MOST_ROWS};
use super::number::{MarkRule, has_decimals, is_number};
use super::region::{Region, Row};
use super::text::{trim, trimmed};
use super::words::Statistic;
use super::{LeftOut, Limit, ReadError, ReadNotice, ReadSettings, Separator, words};

pub(super) struct Scan<'a, 'r> {
    pub builders: Vec<Builder<'a>>,
    pub left_out: Vec<Option<LeftOut>>,
    region: &'r Region<'a>,
    /// The first cell of each header row.
    corners: Vec<&'r [u8]>,
    marks: &'r MarkRule,
    settings: &'r ReadSettings,
    /// How many rows were short, and the first.
    padded: (usize, usize),
}

/// What a row is if only such rows follow it.
#[derive(Clone, Copy, PartialEq)]
enum Foot {
    Blank,
    Note,
    Total,
}

/// What to take rows as.
#[derive(Clone, Copy, PartialEq)]
enum Take {
    Written,
    Blank,
    /// A note that is read as data need not have all its cells.
    Whole,
}

impl<'a, 'r> Scan<'a, 'r> {
    /// Reads all of the rows under the header. `keep_texts` has one entry a column.
    #[inline(never)]
    pub fn run(
        mut rows: Rows<'a>,
        region: &'r Region<'a>,
        keep_texts: &[bool],
        marks: &'r MarkRule,
        settings: &'r ReadSettings,
        notices: &mut Vec<ReadNotice>,
    ) -> Result<Scan<'a, 'r>, ReadError> {
        let mut cells = Vec::new();
        while rows.number < region.rows_above && rows.next_into(&mut cells) {}
        // Lines within quotation marks make this too high, so it decides only how much to reserve.
        let expected = rows.most_remaining().min(rows.remaining_bytes() / region.width + 1);
        if expected > MOST_ROWS || expected > MOST_CELLS / region.width {
            count_rows(rows, region.width)?;
        }
        let expected = expected.min(MOST_CELLS / region.width);
        // Growing wasm's memory is slow, and the many small columns of a wide table would each ask for it.
        if region.width > 100 {
            std::hint::black_box(Vec::<u8>::with_capacity(rows.remaining_bytes() / 2 * 3));
        }
        let builders = keep_texts.iter().map(|&keep| Builder::new(expected, keep)).collect();
        let corners = region.header.iter().map(|row| row.cell(0).as_bytes()).collect();
        let mut scan =
            Scan { builders, left_out: Vec::with_capacity(expected), region, corners, marks, settings, padded: (0, 0) };

        // Rows that may be the foot are held back, and read again if data follow them.
        let (mut held, mut block) = (rows, Block::new(rows));
        while block.read(&mut rows) {
            let is_data = |&row: &usize| scan.foot(&block.cells(row).collect::<Vec<_>>(), true).is_none();
            if let Some(last) = (0..block.len()).rfind(is_data) {
                scan.push_through(&mut held, block.start.number, Take::Written)?;
                block.keep(last + 1, &mut rows);
                scan.push(&mut block, Take::Written)?;
                held = rows;
            }
        }
        if let Some(row) = rows.unclosed_quote {
            return Err(ReadError::UnclosedQuote { row });
        }
        scan.read_foot(held, notices)?;
        scan.builders.iter_mut().for_each(|builder| builder.finish(marks));
        scan.report(notices);
        Ok(scan)
    }

    fn foot(&self, cells: &[Cow<str>], apart: bool) -> Option<Foot> {
        let Some(first) = cells.iter().map(|cell| trim(cell)).find(|cell| !cell.is_empty()) else {
            return Some(Foot::Blank);
        };
        // An answer such as a date or `65 or older` may stand alone in its row.
        if first.starts_with(|c: char| c.is_ascii_digit()) && cells.len() >= self.region.needed {
            return None;
        }
        if self.region.is_note(cells, apart) {
            return Some(Foot::Note);
        }
        let numbers = || {
            cells
                .iter()
                .map(|cell| trim(cell))
                .filter(|&cell| !cell.is_empty() && cell != first && !words::is_dash(cell))
        };
        let is_answer = || self.region.body.iter().take(100).filter(|row| row.first().1 == first).nth(1).is_some();
        let is_mean = || words::statistic(first) == Some(Statistic::Other) && self.has_new_decimals(cells);
        let is_named = || words::is_plain_total(first) || is_mean();
        let is_total = numbers().next().is_some() && numbers().all(is_number) && is_named();
        (is_total && !is_answer()).then_some(Foot::Total)
    }

    /// Whether the row has decimals under a column of whole numbers, as a row of means does.
    fn has_new_decimals(&self, cells: &[Cow<str>]) -> bool {
        let is_new = |place: usize| self.region.body.iter().take(3).all(|row| !has_decimals(row.cell(place)));
        cells.iter().enumerate().any(|(place, cell)| has_decimals(trim(cell)) && is_new(place))
    }

    /// Sorts the last rows, each of which would be part of the foot if one above it is.
    fn read_foot(&mut self, mut held: Rows<'a>, notices: &mut Vec<ReadNotice>) -> Result<(), ReadError> {
        let (mut rows, mut cells, mut last_data) = (held, Vec::new(), held.number);
        while rows.next_into(&mut cells) && self.foot(&cells, false).is_none() {
            last_data = rows.number;
        }
        self.push_through(&mut held, last_data, Take::Written)?;

        let (mut rows, mut notes, mut first_note, mut labels) = (held, 0, None, Vec::new());
        let (keep_notes, keep_totals) = (self.settings.keep_notes, self.settings.totals == Some(false));
        while rows.next_into(&mut cells) {
            let first = || cells.iter().map(|cell| trim(cell)).find(|cell| !cell.is_empty()).unwrap_or("").to_string();
            let keep = match self.foot(&cells, true) {
                Some(Foot::Total) => {
                    labels.push(first());
                    keep_totals
                }
                Some(Foot::Note) => {
                    notes += 1;
                    first_note.get_or_insert_with(first);
                    keep_notes
                }
                _ => false,
            };
            if keep {
                self.push_through(&mut held, rows.number - 1, Take::Blank)?;
                self.push_through(&mut held, rows.number, Take::Whole)?;
            }
        }
        notices.extend(first_note.map(|first| ReadNotice::NotesSkipped { rows: notes, first, applied: !keep_notes }));
        if !labels.is_empty() {
            notices.push(ReadNotice::Totals { labels, applied: !keep_totals, sure: true });
        }
        Ok(())
    }

    /// Takes the rows up to the one with this number.
    fn push_through(&mut self, rows: &mut Rows<'a>, last: usize, take: Take) -> Result<(), ReadError> {
        let (end, mut block) = (std::mem::replace(&mut rows.last, last), Block::new(*rows));
        while block.read(rows) {
            self.push(&mut block, take)?;
        }
        rows.last = end;
        Ok(())
    }

    #[inline(never)]
    fn push(&mut self, block: &mut Block<'a>, take: Take) -> Result<(), ReadError> {
        refuse_too_many(self.left_out.len() + block.len(), self.region.width)?;
        for row in 0..block.len() {
            if take == Take::Blank {
                block.make_blank(row);
            }
            let is_plain = block.first_of(row, self.region.width).is_some_and(|first| self.starts_record(first));
            let left_out = if is_plain { None } else { self.examine(block, row, take)? };
            if left_out.is_some() {
                block.make_blank(row);
            }
            self.left_out.push(left_out);
        }
        for (place, builder) in self.builders.iter_mut().enumerate() {
            builder.extend(block.column(place), self.marks);
        }
        Ok(())
    }

    /// The quick way out for nearly every row: a first cell that is neither blank nor a header's.
    #[inline(always)]
    fn starts_record(&self, cell: &[u8]) -> bool {
        let cell = cell.strip_prefix(b"\"").unwrap_or(cell);
        let is_name = |name: &&[u8]| {
            name.first() == cell.first()
                && name.iter().zip(cell).take_while(|(byte, _)| **byte != b'"').all(|(a, b)| a == b)
        };
        cell.first().is_some_and(|first| first.is_ascii_alphanumeric() || *first == b'-')
            && !self.corners.iter().any(is_name)
    }

    /// Why the row is no case, if it is none.
    #[inline(never)]
    fn examine(&mut self, block: &Block, row: usize, take: Take) -> Result<Option<LeftOut>, ReadError> {
        let Region { needed, width, left, .. } = *self.region;
        let (cells, number) = (block.cells(row).map(trimmed), block.start.number + row + 1);
        let Some((place, first)) = cells.clone().enumerate().find(|(_, cell)| !cell.is_empty()) else {
            return Ok((needed > left + 1).then_some(LeftOut::Blank));
        };
        let found = cells.len();
        if found < needed && take != Take::Whole
            || found > width && cells.clone().skip(width).any(|cell| !cell.is_empty())
        {
            // Editors and chat programs drop the tabs at the end of a line, but no comma.
            if found > width || !(self.settings.pad_rows || self.marks.separator == Separator::Tab) {
                let label = if place == 0 { first.into() } else { String::new() };
                return Err(ReadError::RaggedRow { row: number, label, found, expected: needed });
            }
            self.padded = (self.padded.0 + 1, if self.padded.0 == 0 { number } else { self.padded.1 });
            return Ok(None);
        }
        let repeats = |header: &Row| {
            header.cells.get(place) == Some(&first)
                && header.cells.iter().zip(cells.clone()).all(|(name, cell)| *name == cell)
        };
        let is_header = needed > left + 1 && self.region.header.iter().any(repeats) && self.names_are_no_answers();
        Ok(is_header.then_some(LeftOut::RepeatedHeader))
    }

    /// A row can equal a header of numbers, or of tick boxes that are all ticked, and still be a record.
    fn names_are_no_answers(&self) -> bool {
        let Region { header, body, .. } = self.region;
        let is_name = |(place, name): (usize, &str)| {
            !is_number(name) && body.iter().take(50).any(|row| !["", name].contains(&row.cell(place)))
        };
        header.iter().all(|row| row.filled().any(is_name))
    }

    fn report(&self, notices: &mut Vec<ReadNotice>) {
        let count = |reason| self.left_out.iter().filter(|&&left_out| left_out == Some(reason)).count();
        if let rows @ 1.. = count(LeftOut::Blank) {
            notices.push(ReadNotice::BlankRows { rows });
        }
        if let rows @ 1.. = count(LeftOut::RepeatedHeader) {
            notices.push(ReadNotice::RepeatedHeader { rows });
        }
        if let (rows @ 1.., first) = self.padded {
            notices.push(ReadNotice::RowsPadded { rows, first });
        }
    }
}

fn refuse_too_many(rows: usize, width: usize) -> Result<(), ReadError> {
    match rows {
        _ if rows > MOST_ROWS => Err(ReadError::TooLarge(Limit::Rows)),
        _ if rows as u64 * width as u64 > MOST_CELLS as u64 => Err(ReadError::TooLarge(Limit::Cells)),
        _ => Ok(()),
    }
}

/// Refuses a table past the limits before any memory is spent on it.
fn count_rows(mut rows: Rows, width: usize) -> Result<(), ReadError> {
    let (mut block, above) = (Block::new(rows), rows.number);
    while block.read(&mut rows) {
        if let Some(last) = (0..block.len()).rfind(|&row| block.cells(row).any(|cell| !cell.is_empty())) {
            refuse_too_many(block.start.number + last + 1 - above, width)?;
        }
    }
    Ok(())
}
