//! The one pass over the rows of records, which feeds each cell to its column.

use std::borrow::Cow;

use super::builder::Builder;
use super::cells::Rows;
use super::limits::{MOST_CELLS, MOST_ROWS};
use super::number::{MarkRule, is_number};
use super::region::Region;
use super::text::trim;
use super::{LeftOut, Limit, ReadError, ReadNotice, ReadSettings, Separator, words};

pub(super) struct Scan<'a, 'r> {
    pub builders: Vec<Builder<'a>>,
    pub left_out: Vec<Option<LeftOut>>,
    region: &'r Region<'a>,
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
            count_rows(rows.clone(), region.width)?;
        }
        let expected = expected.min(MOST_CELLS / region.width);
        // Growing wasm's memory is slow, and the many small columns of a wide table would each ask for it.
        if region.width > 100 {
            std::hint::black_box(Vec::<u8>::with_capacity(rows.remaining_bytes()));
        }
        let builders = keep_texts.iter().map(|&keep| Builder::new(expected, keep)).collect();
        let mut scan =
            Scan { builders, left_out: Vec::with_capacity(expected), region, marks, settings, padded: (0, 0) };

        // Rows that may be the foot are held back, and read again if data follow them.
        let (mut held, mut before): (Option<Rows>, _) = (None, rows.clone());
        while rows.next_into(&mut cells) {
            if scan.foot(&cells, held.is_some()).is_some() {
                held.get_or_insert(before);
            } else {
                if let Some(mut again) = held.take() {
                    let mut cells = Vec::new();
                    while again.number + 1 < rows.number && again.next_into(&mut cells) {
                        scan.push(&cells, again.number)?;
                    }
                }
                scan.push(&cells, rows.number)?;
            }
            before = rows.clone();
        }
        if let Some(row) = rows.unclosed_quote {
            return Err(ReadError::UnclosedQuote { row });
        }
        if let Some(foot) = held {
            scan.read_foot(foot, notices)?;
        }
        scan.builders.iter_mut().for_each(|builder| builder.finish(marks));
        scan.report(notices);
        Ok(scan)
    }

    fn foot(&self, cells: &[Cow<str>], apart: bool) -> Option<Foot> {
        let Some(first) = cells.iter().map(|cell| trim(cell)).find(|cell| !cell.is_empty()) else {
            return Some(Foot::Blank);
        };
        // The quick way out for nearly every row.
        if first.as_bytes()[0].is_ascii_digit() && cells.len() >= self.region.needed {
            return None;
        }
        if self.region.is_note(cells, apart) {
            return Some(Foot::Note);
        }
        let numbers = || cells.iter().map(|cell| trim(cell)).filter(|&cell| !cell.is_empty() && cell != first);
        let is_answer = || self.region.body.iter().take(100).filter(|row| row.first().1 == first).nth(1).is_some();
        let may_be_total = first.starts_with(['T', 't', 'G', 'g', 'S', 's', '合', '総', '計']);
        let is_total =
            may_be_total && numbers().next().is_some() && numbers().all(is_number) && words::is_plain_total(first);
        (is_total && !is_answer()).then_some(Foot::Total)
    }

    fn read_foot(&mut self, mut rows: Rows<'a>, notices: &mut Vec<ReadNotice>) -> Result<(), ReadError> {
        let (mut cells, mut notes, mut first_note, mut labels) = (Vec::new(), 0, None, Vec::new());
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
                while self.region.rows_above + self.left_out.len() + 1 < rows.number {
                    self.push(&[], rows.number)?;
                }
                cells.resize(cells.len().max(self.region.needed), "".into());
                self.push(&cells, rows.number)?;
            }
        }
        notices.extend(first_note.map(|first| ReadNotice::NotesSkipped { rows: notes, first, applied: !keep_notes }));
        if !labels.is_empty() {
            notices.push(ReadNotice::Totals { labels, applied: !keep_totals, sure: true });
        }
        Ok(())
    }

    fn push(&mut self, mut cells: &[Cow<'a, str>], number: usize) -> Result<(), ReadError> {
        let Region { needed, width, left, .. } = *self.region;
        refuse_too_many(self.left_out.len() + 1, width)?;
        let is_blank = |cells: &[Cow<str>]| cells.iter().all(|cell| trim(cell).is_empty());
        let repeats =
            |header: &super::region::Row| header.cells.iter().zip(cells).all(|(name, cell)| *name == trim(cell));
        let mut left_out = None;
        if is_blank(cells) {
            left_out = (needed > left + 1).then_some(LeftOut::Blank);
        } else if cells.len() < needed || cells.len() > width && !is_blank(&cells[width..]) {
            // Editors and chat programs drop the tabs at the end of a line, but no comma.
            if cells.len() > width || !(self.settings.pad_rows || self.marks.separator == Separator::Tab) {
                let (label, found) = (trim(&cells[0]).into(), cells.len());
                return Err(ReadError::RaggedRow { row: number, label, found, expected: needed });
            }
            self.padded = (self.padded.0 + 1, if self.padded.0 == 0 { number } else { self.padded.1 });
        } else if needed > left + 1 && self.region.header.iter().any(repeats) && self.names_are_no_answers() {
            (cells, left_out) = (&[], Some(LeftOut::RepeatedHeader));
        }
        self.left_out.push(left_out);
        for (place, builder) in self.builders.iter_mut().enumerate() {
            builder.push(cells.get(place).unwrap_or(&Cow::Borrowed("")), self.marks);
        }
        Ok(())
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
    let (mut cells, above) = (Vec::new(), rows.number);
    while rows.next_into(&mut cells) {
        if cells.iter().any(|cell| !cell.is_empty()) {
            refuse_too_many(rows.number - above, width)?;
        }
    }
    Ok(())
}
