//! Further rows for a fitted model: their columns are found by name, and their cells read as the fitted ones were.

use std::borrow::Cow;

use foldhash::HashMap;

use super::cells::Grid;
use super::coding::{Answer, Decoder};
use super::column::{Coded, Level, MISSING, Values};
use super::limits::{MOST_CELLS, MOST_ROWS};
use super::records::Origin;
use super::text::{fold, label, make_distinct, trim};
use super::{Dataset, LeftOut, Limit, ReadError, Records, Separator, Source, Variable};

/// How far down the header is looked for, beyond the rows that stood above the fitted ones.
const MOST_TITLE_ROWS: usize = 10;
/// The most unknown answers of one column that are named.
const MOST_UNKNOWN: usize = 20;

pub struct NewRows {
    /// One row for each line under the header, and the wanted columns.
    pub records: Records,
    /// The wanted columns that the rows lack, which are missing in all of them.
    pub absent: Vec<String>,
    /// By column, the answers that the fitted rows never had. They are missing too.
    pub unknown: Vec<(String, Vec<String>)>,
}

/// A column of the fitted records, and whether the model takes it as numbers.
pub struct Wanted<'a> {
    pub name: &'a str,
    pub as_numbers: bool,
}

/// One way to find the wanted columns in the new text.
struct Heading {
    origin: Origin,
    /// For each wanted column, its place in a row.
    places: Vec<Option<usize>>,
    width: usize,
    /// Whether none of the first rows is wider than the header.
    fits: bool,
}

impl Dataset {
    /// `own_source` is the one that these records were read from.
    pub fn read_new_rows(&self, own_source: &Source, source: &Source, wanted: &[Wanted]) -> Result<NewRows, ReadError> {
        let records = self.records().ok_or(ReadError::NoDataRows)?;
        let variables = wanted.iter().map(|column| records.variable(column.name)).collect::<Result<Vec<_>, _>>()?;
        let own_top = first_rows(own_source.text(), records.origin.separator, records.origin.rows_above);
        let finder = Finder {
            origin: &records.origin,
            top: &own_top,
            has_header: self.layout.header_rows > 0,
            variables: &variables,
        };
        let separators = [
            records.origin.separator,
            Separator::Tab,
            Separator::Comma,
            Separator::Semicolon,
            Separator::None,
            Separator::Bar,
            Separator::Spaces,
        ];
        // The separator is the first that finds the most columns.
        let found = |heading: &Heading| (heading.places.iter().flatten().count(), heading.fits);
        let headings = separators.into_iter().flat_map(|separator| finder.headings(source.text(), separator));
        let best = headings.reduce(|best, next| if found(&next) > found(&best) { next } else { best });
        let heading = best.filter(|heading| found(heading).0 > 0).ok_or_else(|| ReadError::NewRowsLackColumns {
            names: variables.iter().map(|variable| variable.source_column().into()).collect(),
        })?;
        decode(source.text(), heading, &variables, wanted)
    }
}

impl Variable {
    /// The column of the file that it comes from.
    fn source_column(&self) -> &str {
        self.coding.option.as_ref().map_or(&self.name, |option| &option.column)
    }
}

/// The first rows' cells, without the blanks at their ends.
fn first_rows(text: &str, separator: Separator, count: usize) -> Vec<Vec<String>> {
    let grid = Grid::new(text, separator);
    let (mut rows, mut cells, mut first) = (grid.rows(), Vec::new(), Vec::new());
    while first.len() < count && rows.next_into(&mut cells) {
        first.push(cells[..filled_width(&cells)].iter().map(|cell| label(cell)).collect());
    }
    first
}

fn filled_width(cells: &[Cow<str>]) -> usize {
    cells.iter().rposition(|cell| !trim(cell).is_empty()).map_or(0, |last| last + 1)
}

struct Finder<'a> {
    origin: &'a Origin,
    /// The rows above the fitted ones: their titles and headers.
    top: &'a [Vec<String>],
    has_header: bool,
    variables: &'a [&'a Variable],
}

impl Finder<'_> {
    /// The text under the fitted file's own header, if it starts with that; then under each of its first rows as names.
    fn headings(&self, text: &str, separator: Separator) -> Vec<Heading> {
        let rows = first_rows(text, separator, self.top.len() + MOST_TITLE_ROWS);
        let heading = |rows_above: usize, columns: Vec<(usize, String)>, places| {
            let width = columns.last().map_or(0, |(place, _)| place + 1);
            let fits = rows[rows_above..].iter().all(|row| row.len() <= width);
            Heading { origin: Origin { separator, rows_above, columns }, places, width, fits }
        };
        let mut headings = Vec::new();
        let repeated = rows.iter().take_while(|row| self.top.contains(row)).count();
        let is_as_wide =
            || rows.iter().any(|row| self.origin.columns.last().is_some_and(|(last, _)| row.len() > *last));
        let has_own_header = self.top.last().is_some_and(|header| rows[..repeated].contains(header));
        if has_own_header || (!self.has_header && is_as_wide()) {
            let place = |variable: &&Variable| self.own_place(variable);
            let named =
                rows.get(repeated).is_some_and(|row| row.iter().eq(self.origin.columns.iter().map(|(_, name)| name)));
            headings.push(heading(
                repeated + usize::from(named),
                self.origin.columns.clone(),
                self.variables.iter().map(place).collect(),
            ));
        }
        for (number, row) in rows.iter().enumerate() {
            let mut names = row.clone();
            make_distinct(&mut names);
            let places: Vec<Option<usize>> =
                self.variables.iter().map(|variable| place_by_name(variable, &names)).collect();
            // Further header rows, such as the questions under their names, may have been copied too.
            let is_header = |row: &&Vec<String>| self.top.iter().any(|header| self.repeats(row, &places, header));
            let rows_above = number + 1 + rows[number + 1..].iter().take_while(is_header).count();
            headings.push(heading(rows_above, names.into_iter().enumerate().collect(), places));
        }
        headings
    }

    fn own_place(&self, variable: &Variable) -> Option<usize> {
        self.origin.columns.iter().find(|(_, name)| name == variable.source_column()).map(|(place, _)| *place)
    }

    /// Whether a new row has, in the wanted columns, what one of the fitted header rows has.
    fn repeats(&self, row: &[String], places: &[Option<usize>], header: &[String]) -> bool {
        let pairs = || {
            self.variables
                .iter()
                .zip(places)
                .filter_map(|(variable, place)| Some((row.get((*place)?), header.get(self.own_place(variable)?))))
        };
        pairs().any(|(cell, _)| cell.is_some_and(|cell| !cell.is_empty())) && pairs().all(|(cell, own)| cell == own)
    }
}

/// By its name, else by its name or its question whatever their case and width.
fn place_by_name(variable: &Variable, names: &[String]) -> Option<usize> {
    let own = variable.source_column();
    let loosely = || {
        let wanted: Vec<String> = [own].into_iter().chain(variable.label.as_deref()).map(fold).collect();
        names.iter().position(|name| wanted.contains(&fold(name)))
    };
    names.iter().position(|name| name == own).or_else(loosely)
}

/// Gathers one wanted column.
struct Column<'a> {
    decoder: Decoder<'a>,
    levels: &'a [Level],
    as_numbers: bool,
    /// Each row's number, or the place of its level; NaN is missing.
    values: Vec<f64>,
    /// The value of each text that has come, for a column that has levels.
    recalled: HashMap<String, f64>,
    unknown: Vec<String>,
}

impl Column<'_> {
    fn push(&mut self, cell: &str) {
        let value = self.recalled.get(cell).copied().unwrap_or_else(|| self.decode(cell));
        self.values.push(value);
    }

    fn decode(&mut self, cell: &str) -> f64 {
        let value = match (self.decoder.read(cell), self.as_numbers) {
            (Answer::Missing, _) => Some(f64::NAN),
            (Answer::Level(place), false) => Some(place as f64),
            (Answer::Level(place), true) => self.levels[place].number,
            (Answer::Number(number), true) => Some(number),
            (Answer::Number(_), false) | (Answer::Unknown, _) => None,
        };
        if value.is_none() && self.unknown.len() < MOST_UNKNOWN && !self.unknown.iter().any(|known| known == cell) {
            self.unknown.push(cell.into());
        }
        if !self.levels.is_empty() {
            self.recalled.insert(cell.into(), value.unwrap_or(f64::NAN));
        }
        value.unwrap_or(f64::NAN)
    }

    fn into_values(self) -> Values {
        if self.as_numbers {
            return Values::of_numbers(self.values, Vec::new());
        }
        let code = |place: f64| if place.is_nan() { MISSING } else { place as u16 };
        Values::Coded(Coded::new(self.levels.to_vec(), self.values.into_iter().map(code).collect()))
    }
}

fn decode(text: &str, heading: Heading, variables: &[&Variable], wanted: &[Wanted]) -> Result<NewRows, ReadError> {
    let Heading { origin, places, width, .. } = heading;
    let levels = |(variable, wanted): (&&Variable, &Wanted)| match &variable.values {
        Values::Numbers { .. } if wanted.as_numbers => Vec::new(),
        values => values.coded().map_or(Vec::new(), |coded| coded.levels.clone()),
    };
    let levels: Vec<Vec<Level>> = variables.iter().zip(wanted).map(levels).collect();
    let mut columns = Vec::new();
    for ((variable, levels), wanted) in variables.iter().zip(&levels).zip(wanted) {
        let (decoder, as_numbers) = (variable.coding.decoder(levels), wanted.as_numbers);
        columns.push(Column {
            decoder,
            levels,
            as_numbers,
            values: Vec::new(),
            recalled: HashMap::default(),
            unknown: Vec::new(),
        });
    }

    // Under several columns, a row with no answers still has its separators, so empty lines at the end are no rows.
    let text = if width > 1 { text.trim_end_matches(['\r', '\n']) } else { text };
    let grid = Grid::new(text, origin.separator);
    let (mut rows, mut cells, mut left_out) = (grid.rows(), Vec::new(), Vec::new());
    while rows.next_into(&mut cells) {
        let filled = filled_width(&cells);
        if rows.number <= origin.rows_above {
            continue;
        } else if filled > width {
            return Err(ReadError::RaggedRow {
                row: rows.number,
                label: String::new(),
                found: filled,
                expected: width,
            });
        } else if left_out.len() >= MOST_ROWS.min(MOST_CELLS / columns.len()) {
            return Err(ReadError::TooLarge(if left_out.len() >= MOST_ROWS { Limit::Rows } else { Limit::Cells }));
        }
        left_out.push((filled == 0 && width > 1).then_some(LeftOut::Blank));
        for (column, place) in columns.iter_mut().zip(&places) {
            match place {
                Some(place) => column.push(cells.get(*place).map_or("", |cell| trim(cell))),
                None => column.values.push(f64::NAN),
            }
        }
    }
    if let Some(row) = rows.unclosed_quote {
        return Err(ReadError::UnclosedQuote { row });
    }
    if left_out.is_empty() {
        return Err(ReadError::NoDataRows);
    }

    let (mut absent, mut unknown, mut read) = (Vec::new(), Vec::new(), Vec::new());
    for ((variable, mut column), place) in variables.iter().zip(columns).zip(places) {
        let name = || variable.name.clone();
        absent.extend(place.is_none().then(name));
        unknown.extend((!column.unknown.is_empty()).then(|| (name(), std::mem::take(&mut column.unknown))));
        read.push(Variable::new(name(), variable.label.clone(), variable.kind, variable.ordered, column.into_values()));
    }
    let cases = left_out.iter().filter(|left_out| left_out.is_none()).count() as f64;
    let records = Records { variables: read, left_out, count: None, weight: None, cases, origin };
    Ok(NewRows { records, absent, unknown })
}
