//! The header of a table that pandas or R's `ftable` has saved: a row for each level of its columns, and then one
//! that names the columns of labels.

use super::region::Row;
use super::text::{all_distinct, inherit, join};
use super::words;

const MOST_TIERS: usize = 4;

pub(super) struct Tiers<'a> {
    /// How many rows of the text it takes.
    pub rows: usize,
    /// The outer levels as one row, over the innermost with the names of the labels.
    pub header: Vec<Row<'a>>,
    /// The names of the levels.
    pub banner: Option<String>,
    pub label_columns: usize,
    /// The column that the numbers sum up, if it is named like a measurement.
    pub measure: Option<String>,
}

impl<'a> Tiers<'a> {
    /// The tiers that the rows start with.
    pub fn of(rows: &[Row<'a>]) -> Option<Tiers<'a>> {
        let (top, from) = (rows.first()?, rows.iter().take(MOST_TIERS + 1).position(is_names)?);
        let (tiers, [names, first, ..]) = rows.split_at(from) else { return None };
        let (labels, lowest) = (names.reach(), tiers.last()?);
        // `ftable` gives the names of the levels a column of their own.
        let is_spaced = tiers.iter().all(|row| row.first().0 == labels)
            && rows[from..].iter().take(20).all(|row| row.cell(labels).is_empty());
        let start = labels + usize::from(is_spaced);
        let is_tier = |row: &Row| row.filled().filter(|&(place, _)| place < start).count() <= 1;
        let is_filled = (0..labels).all(|place| !first.cell(place).is_empty()) && first.reach() > start;
        (is_filled && tiers.iter().all(is_tier) && !words::may_be_total(lowest.first().1)).then_some(())?;

        // `pivot_table` puts the name of the column that it counted over all the others.
        let is_lone = |row: &Row| row.first().0 == start && row.filled().all(|(_, text)| text == row.cell(start));
        let has_caption = from > 1 && is_lone(top);
        let tiers = &tiers[usize::from(has_caption)..];
        let (mut parts, mut outer, mut whole) = (Vec::new(), vec!["".into(); start], Vec::new());
        for place in start..tiers.iter().map(Row::reach).max()? {
            inherit(&mut parts, &tiers.iter().map(|row| row.cell(place)).collect::<Vec<_>>());
            outer.push(join(&parts[..tiers.len() - 1]).into());
            whole.push(join(&parts));
        }
        let inner: Vec<&str> = lowest.filled().filter(|&(place, _)| place >= start).map(|(_, text)| text).collect();
        let is_spanned = (start + 1..outer.len()).any(|place| ["", top.cell(place - 1)].contains(&top.cell(place)));
        let is_section = |row: &Row| is_names(row) && row.number < rows[rows.len() - 1].number;
        let is_named = lowest.first().0 < start;
        let is_tiered = is_spaced || is_spanned && (has_caption && is_named || from > 1 && !all_distinct(&inner));
        // With more such rows, each is the heading of a section.
        (is_tiered && all_distinct(&whole) && !rows[from + 1..].iter().any(is_section)).then_some(())?;

        let cells = names.cells[..start].iter().chain(lowest.cells.iter().skip(start)).cloned().collect();
        let upper = (tiers.len() > 1).then_some(Row { number: top.number, cells: outer });
        let levels: Vec<&str> = tiers.iter().map(Row::first).filter(|at| at.0 < start).map(|at| at.1).collect();
        Some(Tiers {
            rows: from + 1,
            header: upper.into_iter().chain([Row { number: names.number, cells }]).collect(),
            banner: Some(join(&levels)).filter(|banner| !banner.is_empty()),
            label_columns: labels,
            measure: Some(top.cell(start).to_string()).filter(|name| has_caption && words::is_measure_name(name)),
        })
    }
}

/// Words in its first few cells, and nothing after them.
fn is_names(row: &Row) -> bool {
    let names = &row.cells[..row.reach()];
    names.len() <= MOST_TIERS
        && names.iter().all(|name| !name.is_empty() && !words::is_value(name))
        && names.len() < row.cells.len()
}
