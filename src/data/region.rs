//! Where the table is among the rows: under which titles, with how many headers, and above which notes.

use std::borrow::Cow;

use super::cells::Rows;
use super::limits::{MOST_COLUMNS, MOST_LEVELS};
use super::number::{is_number, parse_any, without_share};
use super::separator::commonest;
use super::text::{all_distinct, inherit, is_sentence, join, trim, trimmed, unbracketed, width};
use super::tiers::Tiers;
use super::{Limit, ReadError, ReadNotice, ReadSettings, header, words};

/// A row that holds something, trimmed.
#[derive(Clone, Debug)]
pub(super) struct Row<'a> {
    pub number: usize,
    pub cells: Vec<Cow<'a, str>>,
}

impl Row<'_> {
    #[inline(never)]
    pub fn cell(&self, place: usize) -> &str {
        self.cells.get(place).map_or("", |cell| cell)
    }

    /// Whether the cell is filled, and no number.
    pub fn has_name(&self, place: usize) -> bool {
        !self.cell(place).is_empty() && !is_number(self.cell(place))
    }

    pub fn pick(&self, places: &[usize]) -> Vec<&str> {
        places.iter().map(|&place| self.cell(place)).collect()
    }

    pub fn filled(&self) -> impl DoubleEndedIterator<Item = (usize, &str)> + Clone {
        self.cells.iter().map(|cell| cell.as_ref()).enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    pub fn first(&self) -> (usize, &str) {
        self.filled().next().unwrap_or((0, ""))
    }

    /// The number of cells up to the last filled one.
    pub fn reach(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |place| place + 1)
    }

    pub fn follows(&self, above: &Row) -> bool {
        self.number == above.number + 1
    }
}

/// The start of the table, which is all of any table of counts.
#[derive(Clone)]
pub(super) struct Region<'a> {
    /// The name over the columns, from the line above the header.
    pub banner: Option<String>,
    /// What a pivot table says that its numbers are, such as `Sum of Sales`.
    pub caption: Option<String>,
    pub header: Vec<Row<'a>>,
    /// How many rows of the text the header was made of.
    pub header_rows: usize,
    /// How many columns hold labels, if the header shows it.
    pub label_columns: Option<usize>,
    /// Without blank rows, and if `complete`, without the notes at the end.
    pub body: Vec<Row<'a>>,
    pub notes: Vec<Row<'a>>,
    /// Whether the text ends here.
    pub complete: bool,
    pub first_row: usize,
    /// The rows of the text before the data.
    pub rows_above: usize,
    /// The first column that holds anything.
    pub left: usize,
    /// The cells that a row must have, and the cells that it may have.
    pub needed: usize,
    pub width: usize,
}

impl<'a> Region<'a> {
    /// `names_first` says that the file is known to be one line of names and then records.
    #[inline(never)]
    pub fn find(
        rows: Rows<'a>,
        settings: &ReadSettings,
        names_first: bool,
        notices: &mut Vec<ReadNotice>,
    ) -> Result<Region<'a>, ReadError> {
        let (mut head, complete) = read_head(rows, settings.first_row.unwrap_or(0) as usize)?;
        let start = if names_first || settings.first_row.is_some() { 0 } else { table_start(&head) };
        let mut body = head.split_off(start);
        let mut titles = head;
        let left = body.iter().map(|row| row.first().0).min().ok_or(ReadError::EmptyInput)?;
        let first_row = body[0].number;
        let is_banner =
            |row: &mut Row| row.number + 1 == first_row && row.reach() > left + 1 && !header::numbers_columns(row);
        let mut caption = caption(titles.last().into_iter().chain(body.iter().take(2)));
        let mut banner = titles.pop_if(is_banner).map(|row| row.cell(row.reach() - 1).to_string());
        if let Some(first) = titles.first() {
            notices.push(ReadNotice::TitleSkipped { rows: titles.len(), first: first.first().1.into() });
        }

        let lacks_corner = settings.header_rows != Some(0) && !names_first && lacks_corner(&body);
        if lacks_corner {
            body[0].cells.insert(0, "".into());
        }
        let tiers = Tiers::of(&body)
            .filter(|tiers| !names_first && settings.header_rows.is_none_or(|rows| rows as usize == tiers.rows));
        let header_rows = match settings.header_rows.or(tiers.as_ref().map(|tiers| tiers.rows as u32)) {
            Some(rows) => (rows as usize).min(body.len()),
            None if names_first => 1,
            None => {
                let is_named = banner.is_some() && !words::is_value(body[0].cell(left));
                header::count_rows(&body, left).max(usize::from(lacks_corner || is_named))
            }
        };
        match header_rows {
            0 => notices.push(ReadNotice::NoHeader),
            1 => {}
            rows => notices.push(ReadNotice::HeaderRows { rows }),
        }
        let (mut header, mut label_columns): (Vec<Row>, _) = (body.drain(..header_rows).collect(), None);
        if let Some(tiers) = tiers {
            (header, banner, label_columns) = (tiers.header, tiers.banner, Some(tiers.label_columns));
            caption = tiers.measure;
        }
        let usual = commonest(&body.iter().map(|row| row.cells.len()).collect::<Vec<_>>()).unwrap_or(0);
        let (needed, width) = match header.iter().map(Row::reach).max() {
            Some(reach) => (reach, header.iter().map(|row| row.cells.len()).fold(reach, usize::max)),
            None => (usual.min(body.iter().map(Row::reach).max().unwrap_or(0)), usual),
        };
        let rows_above = header.last().map_or(first_row - 1, |row| row.number);
        let mut region = Region {
            banner,
            caption,
            header,
            header_rows,
            label_columns,
            body,
            notes: Vec::new(),
            complete,
            first_row,
            rows_above,
            left,
            needed,
            width,
        };
        if complete && !names_first && !settings.keep_notes {
            region.set_notes_aside();
        }
        region.unbracket_bases();
        if settings.last_row.is_none() {
            region.refuse_second_table()?;
        }
        Ok(region)
    }

    /// Each row's nested label, from these columns.
    pub fn joined_labels(&self, places: &[usize]) -> Vec<String> {
        let mut parts = Vec::new();
        let joined = |row| {
            inherit(&mut parts, &Row::pick(row, places).iter().map(|part| part.trim_matches('〃')).collect::<Vec<_>>());
            join(&parts)
        };
        self.body.iter().map(joined).collect()
    }

    /// Whether a row that only such rows follow is a note. `apart` says that a blank row or a note is above it.
    pub fn is_note(&self, cells: &[Cow<str>], apart: bool) -> bool {
        let mut filled = cells.iter().map(|cell| trim(cell)).enumerate().filter(|(_, cell)| !cell.is_empty());
        let Some((place, text)) = filled.next() else { return false };
        let is_short = cells.len() < self.needed;
        let marked = words::starts_note(text);
        if place > self.left
            || !marked && (self.needed < self.left + 2 || filled.next().is_some() && !(apart && is_short))
        {
            return false;
        }
        let wordy = is_sentence(text) || text.split(' ').count() >= 3 || width(text) >= 24 || text.starts_with('*');
        let is_answer = || self.body.iter().take(100).filter(|row| row.cell(place) == text).nth(1).is_some();
        let has_number = || cells.iter().any(|cell| is_number(trim(cell)));
        (marked || (apart || is_short || wordy) && !has_number()) && !is_answer()
    }

    fn set_notes_aside(&mut self) {
        let mut end = self.body.len();
        while end > 1 && self.is_note(&self.body[end - 1].cells, true) {
            end -= 1;
        }
        let starts_notes =
            |at: &usize| self.is_note(&self.body[*at].cells, !self.body[*at].follows(&self.body[*at - 1]));
        if let Some(first) = (end..self.body.len()).find(starts_notes) {
            self.notes = self.body.split_off(first);
        }
    }

    /// Survey reports put the number of people asked in brackets.
    fn unbracket_bases(&mut self) {
        for (place, _) in self.header.iter().flat_map(Row::filled).take(4).filter(|(_, name)| words::is_base(name)) {
            for cell in self.body.iter_mut().filter_map(|row| row.cells.get_mut(place)) {
                *cell = unbracketed(cell).to_string().into();
            }
        }
    }

    /// Two small tables of numbers, one under the other, would otherwise pass for records.
    fn refuse_second_table(&self) -> Result<(), ReadError> {
        let numbers = |row: &Row| row.filled().filter(|(_, cell)| is_number(without_share(cell))).count();
        let texts = |row: &Row| {
            row.filled().filter(|(_, cell)| !words::is_missing_marker(cell) && !words::is_dash(cell)).count()
        };
        let first_table = self.body.iter().take(40).take_while(|row| numbers(row) >= 2).count();
        let (above, below) = self.body.split_at(first_table);
        let header = below.iter().take(4).position(|row| numbers(row) == 0 && texts(row) >= 2);
        match (above, header) {
            ([_, .., last], Some(header))
                if !below[0].follows(last) && below.get(header + 1).is_some_and(|row| numbers(row) >= 2) =>
            {
                Err(ReadError::SecondTable { row: below[0].number })
            }
            _ => Ok(()),
        }
    }
}

/// Enough rows to hold the largest table of counts, and whether they are all.
fn read_head<'a>(mut rows: Rows<'a>, first_row: usize) -> Result<(Vec<Row<'a>>, bool), ReadError> {
    const MOST: usize = MOST_LEVELS + 50;
    let (mut head, mut cells, mut size) = (Vec::new(), Vec::new(), 0);
    while rows.next_into(&mut cells) {
        if cells.len() > MOST_COLUMNS {
            return Err(ReadError::TooLarge(Limit::Columns));
        }
        if let Some(row) = rows.unclosed_quote {
            return Err(ReadError::UnclosedQuote { row });
        }
        if rows.number < first_row || cells.iter().all(|cell| trim(cell).is_empty()) {
            continue;
        }
        size += cells.len();
        head.push(Row { number: rows.number, cells: cells.drain(..).map(trimmed).collect() });
        if head.len() > MOST || size > MOST * MOST {
            return Ok((head, false));
        }
    }
    Ok((head, true))
}

/// The index of the first row that is no title.
fn table_start(head: &[Row]) -> usize {
    let head = &head[..head.len().min(100)];
    let filled: Vec<usize> = head.iter().map(|row| row.filled().count()).collect();
    let fullest = filled.iter().copied().max().unwrap_or(0);
    if fullest < 2 {
        return column_start(head);
    }
    if let Some(start) = (0..head.len().min(10)).find(|&at| Tiers::of(&head[at..]).is_some()) {
        return start;
    }
    let is_caption = |at: usize| {
        let (row, text) = (&head[at], head[at].first().1);
        // A title with a comma in it is cut into cells, though seldom into as many as the table has.
        let over_header = |next: &Row| {
            let cut = row.cells.len() != next.cells.len() && row.cells.len() != head[head.len() - 1].cells.len();
            (cut || !next.follows(row) && row.reach() <= next.reach()) && header::names_columns(&head[at + 1..])
        };
        filled[at] <= 2 && fullest > 2 && text.ends_with([':', '：'])
            || words::starts_note(text)
            || head.get(at + 1).is_some_and(over_header)
    };
    let is_wide = |at: usize| filled[at] >= 2 && (filled[at] * 2 > fullest || filled[at] >= 5) && !is_caption(at);
    let Some(mut start) = (0..head.len()).find(|&at| is_wide(at)) else { return 0 };
    // Thin rows directly above belong to the table if they are numbers, or headers over some of its columns.
    while start > 0 && head[start].follows(&head[start - 1]) {
        let (row, left) = (&head[start - 1], head[start].first().0);
        let are_values =
            row.filled().all(|(_, cell)| parse_any(cell).is_some()) && row.cells.len() >= head[start].cells.len();
        let only_header = row.reach() > left + 1
            && !header::names_columns(&head[start..])
            && !header::are_scale_points(&head[start], left);
        let upper_header = filled[start - 1] >= 2 && row.reach() > left + 2 && !is_caption(start - 1);
        if !(are_values && !header::names_columns(&head[start..]) || only_header && fullest == 2 || upper_header) {
            break;
        }
        start -= 1;
    }
    start + usize::from(header::starts_with_numbers(&head[start..]))
}

/// A pivot table's word for sums or means, unless it has counts too.
fn caption<'r>(rows: impl Iterator<Item = &'r Row<'r>> + Clone) -> Option<String> {
    let mut texts = rows.flat_map(Row::filled).map(|(_, text)| text);
    let has_counts = texts.clone().any(words::is_pivot_count);
    texts.find(|text| !has_counts && words::summed(text).is_some()).map(String::from)
}

/// Over one column of numbers, the lines of text are titles, but for a last one that stands like a header.
fn column_start(head: &[Row]) -> usize {
    let is_value = |row: &Row| is_number(row.first().1) || words::is_missing_marker(row.first().1);
    let texts = head.iter().take_while(|row| !is_value(row)).count();
    let values = head.iter().filter(|row| is_value(row)).count();
    let distinct = all_distinct(&head[..texts].iter().map(|row| row.first().1).collect::<Vec<_>>());
    if texts == 0 || !distinct || values <= texts || values * 10 < (head.len() - texts) * 8 {
        return head
            .iter()
            .take_while(|row| words::starts_note(row.first().1))
            .count()
            .min(head.len().saturating_sub(1));
    }
    let (last, text) = (&head[texts - 1], head[texts - 1].first().1);
    let stands_apart = !head[texts].follows(last) && (texts > 1 || text.split(' ').count() >= 3);
    if stands_apart || words::starts_note(text) { texts } else { texts - 1 }
}

/// R writes no corner over its row names, and a trimmed paste loses the tab that stood for one.
fn lacks_corner(rows: &[Row]) -> bool {
    let [header, body @ ..] = rows else { return false };
    let longer: Vec<&Row> = body.iter().filter(|row| row.cells.len() == header.cells.len() + 1).collect();
    longer.len() * 2 > body.len()
        && longer.iter().any(|row| row.reach() == row.cells.len())
        && all_distinct(&longer.iter().map(|row| row.cell(0)).collect::<Vec<_>>())
}
