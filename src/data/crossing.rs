//! Columns whose values come in most of their combinations, each once: labels of a table, and seldom of cases.

use super::number::{is_whole, parse_any};
use super::region::Region;
use super::text::{JOINT, all_distinct};
use super::words;

/// Whether the rows have most of the combinations of these labels.
pub(super) fn are_crossed(region: &Region, places: &[usize]) -> bool {
    let rows = || region.body.iter().filter(|row| !words::may_be_total(row.first().1));
    let levels = |&place: &usize| {
        rows().map(|row| row.cell(place)).filter(|label| !label.is_empty()).collect::<foldhash::HashSet<_>>().len()
    };
    let (rows, levels) = (rows().count(), places.iter().map(levels));
    levels.clone().all(|levels| levels < rows) && fill_their_grid(rows, levels)
}

/// Whether so many rows are most of the combinations of variables with these numbers of levels.
pub(super) fn fill_their_grid(rows: usize, levels: impl Iterator<Item = usize>) -> bool {
    (1..rows + rows / 2).contains(&levels.fold(1, usize::saturating_mul))
}

/// How many of the first columns are labels although some hold numbers: those that are named, sorted into groups and
/// crossed, as sex and class are in a saved cross table.
pub(super) fn label_columns(region: &Region, first: usize) -> Option<usize> {
    let [header] = &region.header[..] else { return None };
    let is_named = |&place: &usize| header.has_name(place);
    let fewest_counts = if words::count_name(header.cell(region.needed.checked_sub(1)?)).is_some() { 1 } else { 2 };
    let named: Vec<usize> = (first..region.needed.saturating_sub(fewest_counts)).take_while(is_named).take(4).collect();
    let labels = |columns: usize| region.joined_labels(&named[..columns]);
    let columns = (1..=named.len()).find(|&columns| all_distinct(&labels(columns))).filter(|&columns| columns > 1)?;
    let outer = |label: String| label.rsplit_once(JOINT).map(|(outer, _)| outer.to_string());
    let mut groups: Vec<String> = labels(columns).into_iter().filter_map(outer).collect();
    groups.dedup();
    let holds_codes = |&place: &usize| {
        let codes = || region.body.iter().filter_map(|row| parse_any(row.cell(place)));
        codes().count() > 1 && codes().all(is_whole)
    };
    let places = &named[..columns];
    (groups.len() > 1 && all_distinct(&groups) && places.iter().any(holds_codes) && are_crossed(region, places))
        .then_some(columns)
}
