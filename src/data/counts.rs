//! A region's cells as a table of counts.

use super::limits::MOST_LEVELS;
use super::number::{MarkEvidence, MarkRule, is_share, is_whole, parse, without_share};
use super::region::{Region, Row};
use super::stub::Stub;
use super::text::{join, label, make_distinct};
use super::{
    Axis, Cell, CountTable, LevelSettings, Limit, ReadError, ReadNotice, ReadSettings, bases, header, nesting, order,
    recode, totals, words,
};

/// The part of a region that holds counts, with its labels. Labels that the text lacks are empty.
struct Frame<'a> {
    rows: Vec<&'a Row<'a>>,
    places: Vec<usize>,
    row_axis: Axis,
    column_axis: Axis,
}

#[inline(never)]
pub(super) fn read(
    region: &Region,
    stub: &Stub,
    marks: &MarkRule,
    settings: &ReadSettings,
    notices: &mut Vec<ReadNotice>,
) -> Result<CountTable, ReadError> {
    let mut frame = Frame::new(region, stub, settings)?;
    if !stub.remarks.is_empty() {
        let name = |&place: &usize| {
            region.header.iter().chain(&region.body).map(|row| row.cell(place)).find(|text| !text.is_empty())
        };
        notices.push(ReadNotice::RemarksIgnored { columns: stub.remarks.iter().filter_map(name).map(label).collect() });
    }
    if frame.texts().any(|text| without_share(text) != text) && !notices.contains(&ReadNotice::PercentagesIgnored) {
        notices.push(ReadNotice::PercentagesIgnored);
    }
    let (rows, columns) = (frame.rows.len(), frame.places.len());
    if number_blanks(&mut frame.row_axis, notices) | number_blanks(&mut frame.column_axis, notices) {
        notices.retain(|notice| *notice != ReadNotice::NoHeader);
        notices.push(ReadNotice::LabelsNumbered { rows, columns });
    }
    let (counts, empty) = frame.counts(marks, settings, notices)?;
    // Dashes are how tables print zero, and blanks how pivot tables do. Other blanks may be numbers that were forgotten.
    let has_blanks = region.banner.is_none() && frame.texts().any(str::is_empty);
    let percentage = frame.texts().position(|text| is_share(without_share(text))).map(|at| frame.cell(at));
    let mut table = CountTable { rows: frame.row_axis, columns: frame.column_axis, counts };
    let are_marked = percentage.is_some() || !table.counts.iter().all(|&count| is_whole(count));
    let may_be_shares = are_marked || settings.shape.is_none();
    match (may_be_shares.then(|| bases::to_counts(&mut table, are_marked)).flatten(), percentage) {
        (None, Some(cell)) => return Err(ReadError::Percentages(cell)),
        (notice, _) => notices.extend(notice),
    }
    totals::subtract_part(&mut table, settings.subtract_part, notices);
    let confirmed = totals::remove(&mut table, region.header.is_empty(), settings.totals, notices);
    if stub.is_nested() {
        let inner: Vec<String> =
            stub.rows.iter().map(|(row, _)| label(row.cell(stub.labels[stub.labels.len() - 1]))).collect();
        let names: Vec<String> = region
            .header
            .last()
            .iter()
            .flat_map(|row| stub.labels.iter().map(|&place| label(row.cell(place))))
            .collect();
        let repeated = nesting::repeated_cases(&table, &inner);
        let crossed = nesting::unstack(&table, &inner, &names).filter(|_| repeated.is_none());
        let is_known = notices.iter().any(|notice| matches!(notice, ReadNotice::RepeatedCases { in_rows: true, .. }));
        notices.extend(repeated.filter(|_| !is_known));
        match (crossed, table.rows.labels.first()) {
            (Some(crossed), _) => {
                table = crossed;
                notices.push(ReadNotice::Unstacked);
            }
            (_, Some(example)) => {
                notices.push(ReadNotice::LabelsJoined { example: example.clone(), headings: stub.headings.clone() })
            }
            _ => {}
        }
    }
    if empty > 0 {
        notices
            .push(ReadNotice::EmptyAsZero { cells: empty, sure: confirmed || settings.empty_as_zero || !has_blanks });
    }
    if settings.shape.is_none() {
        refuse_shares(&table)?;
    }
    for (axis, chosen, in_rows) in
        [(&mut table.rows, &settings.row_levels, true), (&mut table.columns, &settings.column_levels, false)]
    {
        if let Some(label) = axis.labels.iter().find(|label| words::is_unanswered(label)) {
            notices.push(ReadNotice::UnansweredLevel {
                label: label.clone(),
                in_rows,
                applied: chosen.leave_out.contains(label),
            });
        }
        let generated = if in_rows { stub.labels.is_empty() } else { region.header.is_empty() };
        let kept: Vec<&str> =
            axis.labels.iter().filter(|label| !chosen.leave_out.contains(label)).map(String::as_str).collect();
        axis.ordered = !generated && order::values(&kept).is_some();
    }
    rearrange(&table, settings)
}

impl<'a> Frame<'a> {
    fn new(region: &'a Region, stub: &Stub<'a>, settings: &ReadSettings) -> Result<Frame<'a>, ReadError> {
        let (mut rows, mut row_labels): (Vec<&Row>, Vec<String>) = stub.rows.iter().cloned().unzip();
        let corners = region.header.last().into_iter().flat_map(|row| stub.labels.iter().map(|&place| row.cell(place)));
        let corner = join(&corners.collect::<Vec<_>>());
        let (mut row_name, mut column_name) = (corner.as_str(), region.banner.as_deref().unwrap_or(""));
        if let Some(name) = stub.name {
            row_name = name;
        } else if rows.len() > 1
            && !stub.labels.is_empty()
            && rows[0].reach() == 1
            && (rows[0].cells.len() == 1 || region.header.len() > 1)
        {
            // pandas prints the column variable in the corner, and the row variable on a line of its own.
            (row_name, column_name) = (rows.remove(0).cell(0), &corner);
            row_labels.remove(0);
        } else if let Some((rows, columns)) = corner.split_once(['\\', '＼']) {
            (row_name, column_name) = (rows, columns);
        }

        let from = stub.counts.first().copied().unwrap_or(region.width);
        let needed = (0..region.needed).rfind(|place| !stub.remarks.contains(place)).map_or(0, |last| last + 1);
        for (row, label) in rows.iter().zip(&row_labels) {
            if row.reach() > region.width || row.cells.len() < needed && !settings.pad_rows {
                let found = if row.reach() > region.width { row.reach() } else { row.cells.len() };
                let (found, expected) = (found.saturating_sub(from), needed.saturating_sub(from));
                return Err(ReadError::RaggedRow { row: row.number, label: label.clone(), found, expected });
            }
        }

        let mut names: Vec<String> =
            header::names(&region.header, region.left, region.width).into_iter().map(|(name, _)| name).collect();
        if let [upper, lower] = &region.header[..] {
            let headings: Vec<&str> = upper
                .filled()
                .filter(|&(place, _)| stub.counts.contains(&place) && !lower.cell(place).is_empty())
                .map(|(_, text)| text)
                .collect();
            if let [only] = headings[..]
                && lower.filled().any(|(_, text)| !words::is_dash(text))
            {
                column_name = only;
                lower
                    .filled()
                    .filter(|(place, _)| *place < region.width)
                    .for_each(|(place, text)| names[place] = label(text));
            }
        }
        let is_used = |&place: &usize| !names[place].is_empty() || rows.iter().any(|row| !row.cell(place).is_empty());
        let places: Vec<usize> = stub.counts.iter().copied().filter(is_used).collect();
        if !region.complete || rows.len().max(places.len()) > MOST_LEVELS + 1 {
            return Err(ReadError::TooLarge(Limit::TableSide));
        }
        let axis = |name: &str, labels| {
            let name = Some(label(name)).filter(|name| !name.is_empty() && !words::is_pivot_caption(name));
            Axis { name, labels, ordered: false }
        };
        let column_axis = axis(column_name, places.iter().map(|&place| names[place].clone()).collect());
        Ok(Frame { row_axis: axis(row_name, row_labels), column_axis, rows, places })
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().flat_map(|row| self.places.iter().map(|&place| row.cell(place)))
    }

    fn cell(&self, at: usize) -> Cell {
        let (row, column) = (at / self.places.len(), at % self.places.len());
        let text = self.rows[row].cell(self.places[column]).into();
        Cell { row: self.row_axis.labels[row].clone(), column: self.column_axis.labels[column].clone(), text }
    }

    /// The counts, and how many of them were blanks or dashes.
    fn counts(
        &self,
        marks: &MarkRule,
        settings: &ReadSettings,
        notices: &mut Vec<ReadNotice>,
    ) -> Result<(Vec<f64>, usize), ReadError> {
        let mut evidence = MarkEvidence::default();
        self.texts().for_each(|text| evidence.add(without_share(text)));
        let (decimal, notice) = MarkRule { table: MarkEvidence::default(), ..marks.clone() }.settle(&evidence, true);
        notices.extend(notice);
        if !settings.empty_as_zero && self.has_empty_diagonal() {
            return Err(ReadError::EmptyDiagonal);
        }
        let (mut counts, mut empty) = (Vec::new(), 0);
        for (at, text) in self.texts().enumerate() {
            let cell = || self.cell(at);
            counts.push(match parse(without_share(text), decimal) {
                Some(value) if value < 0.0 => return Err(ReadError::NegativeCount(cell())),
                Some(value) if value <= 1e18 => value,
                None if words::is_missing_marker(text) && !settings.empty_as_zero => {
                    return Err(ReadError::EmptyCount(cell()));
                }
                None if text.is_empty() || words::is_dash(text) || words::is_missing_marker(text) => {
                    empty += 1;
                    0.0
                }
                _ => return Err(ReadError::NotACount(cell())),
            });
        }
        Ok((counts, empty))
    }

    /// With the same labels on both sides, such cells often cannot occur (nobody moves from a place to itself).
    fn has_empty_diagonal(&self) -> bool {
        let levels = |axis: &'_ Axis| -> Vec<(usize, String)> {
            axis.labels.iter().cloned().enumerate().filter(|(_, label)| !words::is_plain_total(label)).collect()
        };
        let (rows, columns) = (levels(&self.row_axis), levels(&self.column_axis));
        let is_empty = |(row, label): &(usize, String)| {
            let column = columns.iter().find(|(_, other)| other == label);
            column.is_some_and(|(column, _)| {
                super::number::parse_any(without_share(self.rows[*row].cell(self.places[*column]))).is_none()
            })
        };
        rows.len() >= 2 && rows.len() == columns.len() && rows.iter().all(is_empty)
    }
}

pub(super) fn retain<T>(items: &mut Vec<T>, keep: &[bool]) {
    let mut keep = keep.iter();
    items.retain(|_| keep.next() == Some(&true));
}

/// Gives every level a label of its own, and tells whether the whole side had none.
fn number_blanks(axis: &mut Axis, notices: &mut Vec<ReadNotice>) -> bool {
    let unlabelled = axis.labels.iter().all(String::is_empty);
    for (at, label) in axis.labels.iter_mut().enumerate().filter(|(_, label)| label.is_empty()) {
        *label = if unlabelled { (at + 1).to_string() } else { "(blank)".into() };
    }
    let names = make_distinct(&mut axis.labels);
    if !names.is_empty() {
        notices.push(ReadNotice::Renamed { names });
    }
    unlabelled
}

/// Percentages without their sign are known by their sums. Whole numbers that add up to 100 may well be counts.
fn refuse_shares(table: &CountTable) -> Result<(), ReadError> {
    if table.counts.iter().all(|&count| is_whole(count)) {
        return Ok(());
    }
    let whole = vec![table.counts.iter().sum()];
    let sums = [table.row_sums(), table.column_sums(), whole];
    let adds_up = |total: &u8| {
        sums.iter().any(|sums| {
            sums.iter().all(|sum| (sum / f64::from(*total) - 1.0).abs() <= if *total == 1 { 0.021 } else { 0.0031 })
        })
    };
    [100, 1].into_iter().find(adds_up).map_or(Ok(()), |total| Err(ReadError::Shares { total }))
}

/// Merges, leaves out and orders the levels of both sides as the user chose.
pub(super) fn rearrange(table: &CountTable, settings: &ReadSettings) -> Result<CountTable, ReadError> {
    let side = |axis: &Axis, chosen: &LevelSettings| {
        let (labels, targets) = recode::rearrange(&axis.labels, chosen);
        (Axis { name: axis.name.clone(), labels, ordered: chosen.ordered.unwrap_or(axis.ordered) }, targets)
    };
    let (rows, row_targets) = side(&table.rows, &settings.row_levels);
    let (columns, column_targets) = side(&table.columns, &settings.column_levels);
    let mut counts = vec![0.0; rows.labels.len() * columns.labels.len()];
    if counts.is_empty() {
        return Err(ReadError::NoCounts);
    }
    for (at, count) in table.counts.iter().enumerate() {
        let (row, column) = (row_targets[at / column_targets.len()], column_targets[at % column_targets.len()]);
        if row != super::MISSING && column != super::MISSING {
            counts[row as usize * columns.labels.len() + column as usize] += count;
        }
    }
    Ok(CountTable { rows, columns, counts })
}
