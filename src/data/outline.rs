//! Groups of rows under headings in the same column, as a pivot table lays out two fields by default.

use super::number::{parse_any, without_share};
use super::region::Row;
use super::text::{JOINT, all_distinct};
use super::words;

type Labelled<'a> = (&'a Row<'a>, String);

/// If the rows are such groups, moves each heading into the labels under it, and returns the headings.
pub(super) fn flatten(rows: &mut Vec<Labelled>, counts: &[usize]) -> Vec<String> {
    let end = rows.len() - usize::from(rows.last().is_some_and(|(_, label)| words::is_plain_total(label)));
    let Some(heads) = summing_heads(&rows[..end], counts).or_else(|| bare_heads(&rows[..end], counts)) else {
        return Vec::new();
    };
    let mut headings = Vec::new();
    for &head in heads.iter().rev() {
        let last = heads.iter().find(|&&next| next > head).map_or(end, |&next| next);
        headings.insert(0, rows[head].1.clone());
        rows[head + 1..last].iter_mut().for_each(|(_, label)| *label = format!("{}{JOINT}{label}", headings[0]));
    }
    heads.iter().rev().for_each(|&head| _ = rows.remove(head));
    headings
}

/// Rows that equal the sum of the next few, which between them take up all the others.
fn summing_heads(rows: &[Labelled], counts: &[usize]) -> Option<Vec<usize>> {
    let values =
        |at: usize| counts.iter().map(move |&place| parse_any(without_share(rows[at].0.cell(place))).unwrap_or(0.0));
    let (mut heads, mut rest) = (Vec::new(), Vec::new());
    let is_spent = |rest: &[f64]| rest.iter().all(|value| value.abs() < 1e-6);
    for at in 0..rows.len() {
        if is_spent(&rest) && values(at).any(|value| value != 0.0) {
            heads.push(at);
            rest = values(at).collect();
        } else {
            rest.iter_mut().zip(values(at)).for_each(|(rest, value)| *rest -= value);
            if rest.iter().any(|&value| value < -1e-6) {
                return None;
            }
        }
    }
    // Equal pairs of rows, or sums in one column, can be chance.
    let members = (0..rows.len()).filter(|&at| !heads.contains(&at) && values(at).any(|value| value != 0.0));
    let is_outline =
        matches!(heads[..], [0, _, ..]) && counts.len() > 1 && is_spent(&rest) && members.count() > heads.len();
    is_outline.then_some(heads)
}

/// Rows without counts, over labels that come again. Over other labels they head different questions.
fn bare_heads(rows: &[Labelled], counts: &[usize]) -> Option<Vec<usize>> {
    let is_bare = |&at: &usize| counts.iter().all(|&place| rows[at].0.cell(place).is_empty());
    let heads: Vec<usize> = (0..rows.len()).filter(is_bare).collect();
    let labels: Vec<&str> =
        rows.iter().map(|(_, label)| label.as_str()).filter(|label| !words::may_be_total(label)).collect();
    (matches!(heads[..], [0, _, ..]) && !all_distinct(&labels)).then_some(heads)
}
