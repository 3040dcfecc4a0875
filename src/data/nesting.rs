//! What the nested rows of a table of counts turn out to be, once their totals are gone.

use super::text::{JOINT, all_distinct};
use super::{Axis, CountTable, ReadNotice};

/// Each row's outer and inner label, if every row has both. `inner` holds the innermost labels as written.
fn parts<'a>(table: &'a CountTable, inner: &[String]) -> Option<Vec<(&'a str, &'a str)>> {
    let split = |label: &'a String| {
        let outer = inner.iter().filter_map(|inner| label.strip_suffix(inner.as_str())?.strip_suffix(JOINT)).min()?;
        Some((outer, &label[outer.len() + JOINT.len()..]))
    };
    table.rows.labels.iter().map(split).collect()
}

/// One column of counts under two labels is a cross table in its long form.
pub(super) fn unstack(table: &CountTable, inner: &[String], names: &[String]) -> Option<CountTable> {
    let parts = parts(table, inner).filter(|_| table.columns.labels.len() == 1)?;
    // Inner labels that belong to one group each, as towns do to regions, cross nothing.
    (!all_distinct(&parts.iter().map(|part| part.1).collect::<Vec<_>>())).then_some(())?;
    let axis = |labels: Vec<&str>, names: &[String]| {
        let firsts = labels.iter().enumerate().filter(|(at, label)| !labels[..*at].contains(label));
        let name = Some(names.join(JOINT)).filter(|name| !name.is_empty());
        Axis { name, labels: firsts.map(|(_, label)| label.to_string()).collect(), ordered: false }
    };
    let (outer_names, inner_name) = names.split_at(if names.len() > 1 { names.len() - 1 } else { 0 });
    let rows = axis(parts.iter().map(|part| part.0).collect(), outer_names);
    let columns = axis(parts.iter().map(|part| part.1).collect(), if names.len() > 1 { inner_name } else { &[] });
    let mut counts = vec![0.0; rows.labels.len() * columns.labels.len()];
    let place = |axis: &Axis, label: &str| axis.labels.iter().position(|other| other == label);
    for ((outer, inner), count) in parts.iter().zip(&table.counts) {
        counts[place(&rows, outer)? * columns.labels.len() + place(&columns, inner)?] += count;
    }
    Some(CountTable { rows, columns, counts })
}

/// Groups of one size with no label in common are the same cases again, divided by sex and then by age, say.
pub(super) fn repeated_cases(table: &CountTable, inner: &[String]) -> Option<ReadNotice> {
    let (parts, sums) = (parts(table, inner)?, table.row_sums());
    let rows: Vec<usize> = (0..parts.len()).collect();
    let groups: Vec<&[usize]> = rows.chunk_by(|&a, &b| parts[a].0 == parts[b].0).collect();
    let size = |group: &[usize]| group.iter().map(|&row| sums[row]).sum::<f64>();
    let inner: Vec<&str> =
        parts.iter().map(|part| part.1).filter(|label| !super::scales::is_off_scale(&label.to_lowercase())).collect();
    let are_alike = groups.iter().all(|group| (size(group) / size(groups[0]) - 1.0).abs() < 0.1);
    let named = |group: &&[usize]| {
        (parts[group[0]].0.to_string(), group.iter().map(|&row| table.rows.labels[row].clone()).collect())
    };
    (groups.len() > 1 && are_alike && all_distinct(&inner))
        .then(|| ReadNotice::RepeatedCases { groups: groups.iter().map(named).collect(), in_rows: true })
}
