//! A region's rows as records.

use super::cells::Rows;
use super::declared::DeclaredVariable;
use super::kinds::Context;
use super::levels::Draft;
use super::number::MarkRule;
use super::records::Origin;
use super::region::Region;
use super::scan::Scan;
use super::text::make_distinct;
use super::variables::Table;
use super::{ReadError, ReadNotice, ReadSettings, Records, VariableSettings, frequencies, header, subtotals, words};

/// The name given to a first column that has none, where R and pandas write their row names.
pub(super) const ROW_NAMES: &str = "row";

/// Each column's name, which no other has, and its question; and the names that were written more than once.
pub(super) fn names(region: &Region) -> (Vec<(String, Option<String>)>, Vec<String>) {
    let (written, questions): (Vec<String>, Vec<_>) =
        header::names(&region.header, region.left, region.width).into_iter().unzip();
    let name = |(place, written): (usize, &String)| match written.is_empty() {
        true if place == region.left && !region.header.is_empty() => ROW_NAMES.into(),
        true => format!("V{}", (place + 1).saturating_sub(region.left)),
        false => written.clone(),
    };
    let mut names: Vec<String> = written.iter().enumerate().map(name).collect();
    let repeated = make_distinct(&mut names).into_iter().filter(|name| written.contains(name)).collect();
    (names.into_iter().zip(questions).collect(), repeated)
}

pub(super) fn records<'a>(
    rows: Rows<'a>,
    region: &Region<'a>,
    declared: &[DeclaredVariable],
    marks: &MarkRule,
    settings: &ReadSettings,
    notices: &mut Vec<ReadNotice>,
) -> Result<Records, ReadError> {
    let (namings, repeated) = names(region);
    if !repeated.is_empty() {
        notices.push(ReadNotice::Renamed { names: repeated });
    }

    let (undeclared, unchosen) = (DeclaredVariable::default(), VariableSettings::default());
    let declared = |place: usize| declared.get(place).unwrap_or(&undeclared);
    let chosen = |place: usize| settings.variables.get(&namings[place].0).unwrap_or(&unchosen);
    let keep_texts = |place: usize| declared(place).value_labels.len() > 20 || chosen(place).split_at.is_some();
    let keep_texts: Vec<bool> = (0..region.width).map(keep_texts).collect();
    let Scan { builders, mut left_out, .. } = Scan::run(rows, region, &keep_texts, marks, settings, notices)?;

    let (mut drafts, mut columns) = (Vec::new(), Vec::new());
    for (place, (builder, naming)) in builders.into_iter().zip(namings.iter().cloned()).enumerate() {
        if !builder.is_empty() || region.header.iter().take(2).any(|row| !row.cell(place).is_empty()) {
            columns.push((place, naming.0.clone()));
            drafts.push(Draft::new(naming, builder, declared(place), chosen(place), settings.keep_spellings));
        }
    }
    let rows = left_out.iter().filter(|left_out| left_out.is_none()).count();
    if rows == 0 || drafts.is_empty() {
        return Err(ReadError::NoDataRows);
    }
    let from_survey_service = namings.iter().filter(|(name, _)| words::metadata_name(name) == Some(true)).count() >= 2;
    let context = Context { is_first: false, is_alone: drafts.len() == 1, aggregated: false, from_survey_service };
    let count = frequencies::count_column(&drafts, context, settings, notices)?;
    let counts = drafts.iter().find(|draft| Some(&draft.name) == count.as_ref() && !settings.empty_as_zero);
    if let Some(Draft { name, first_marker: Some((row, value)), .. }) = counts {
        let (column, row, value) = (name.clone(), region.rows_above + row + 1, value.clone());
        return Err(ReadError::UnknownCount { column, row, value });
    }
    if let Some(count) = &count {
        subtotals::remove(&mut drafts, count, &mut left_out, settings, notices);
    }
    let context = Context { aggregated: count.is_some(), ..context };
    let variables = Table { settings, count: count.as_deref(), context, rows }.variables(drafts, notices)?;
    let origin = Origin { separator: marks.separator, rows_above: region.rows_above, columns };
    Records::select(variables, left_out, origin, count.as_deref(), settings, notices)
}
