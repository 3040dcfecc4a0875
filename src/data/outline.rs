//! Groups of rows under headings in the same column, as a pivot table lays out its fields by default.

use std::ops::Range;

use super::number::{parse_any, without_share};
use super::region::Row;
use super::text::JOINT;
use super::words;

const DEEPEST: usize = 3;

type Labelled<'a> = (&'a Row<'a>, String);
/// A heading's row, and then those of its members. Inner groups come before the one that holds them.
type Groups = Vec<Range<usize>>;

/// If the rows are such groups, moves each heading into the labels under it, and returns the headings.
pub(super) fn flatten(rows: &mut Vec<Labelled>, counts: &[usize]) -> Vec<String> {
    let end = rows.len() - usize::from(rows.last().is_some_and(|(_, label)| words::is_plain_total(label)));
    let sums = Sums { rows, counts, end };
    let groups =
        (1..=DEEPEST).rev().find_map(|depth| sums.outline(depth)).or_else(|| bare_groups(&rows[..end], counts));
    let groups = groups.unwrap_or_default();
    let headings: Vec<String> = groups.iter().map(|group| rows[group.start].1.clone()).collect();
    for (group, heading) in groups.iter().zip(&headings) {
        rows[group.clone()].iter_mut().for_each(|(_, label)| *label = format!("{heading}{JOINT}{label}"));
    }
    let mut places = 0..;
    rows.retain(|_| places.next().is_some_and(|at| groups.iter().all(|group| group.start != at)));
    headings
}

/// Finds headings that are the sums of their members.
struct Sums<'a> {
    rows: &'a [Labelled<'a>],
    counts: &'a [usize],
    /// Where the grand total is, or would be.
    end: usize,
}

impl Sums<'_> {
    fn values(&self, at: usize) -> impl Iterator<Item = f64> {
        self.counts.iter().map(move |&place| parse_any(without_share(self.rows[at].0.cell(place))).unwrap_or(0.0))
    }

    fn outline(&self, depth: usize) -> Option<Groups> {
        let (mut groups, mut heads, mut next) = (Vec::new(), Vec::new(), 0);
        while next < self.end {
            heads.push(next);
            next = self.take_group(next, depth, &mut groups)?;
        }
        // Equal pairs of rows can be chance, and so can sums in one column unless the grand total bears them out.
        let members = (0..self.end).filter(|&at| self.values(at).any(|value| value != 0.0)).count() - groups.len();
        let adds_up =
            || self.values(self.end).sum::<f64>() == heads.iter().flat_map(|&at| self.values(at)).sum::<f64>();
        let is_sure = self.counts.len() > 1 || self.end < self.rows.len() && adds_up();
        (heads.len() > 1 && members > heads.len() && is_sure).then_some(groups)
    }

    /// Adds the group that starts at `head` and those within it, and gives the row after them.
    fn take_group(&self, head: usize, depth: usize, groups: &mut Groups) -> Option<usize> {
        if depth == 0 {
            return Some(head + 1);
        }
        let (mut rest, mut next): (Vec<f64>, _) = (self.values(head).collect(), head + 1);
        let is_spent = |rest: &[f64]| rest.iter().all(|value| value.abs() < 1e-6);
        (!is_spent(&rest)).then_some(())?;
        while !is_spent(&rest) || next < self.end && self.values(next).all(|value| value == 0.0) {
            (next < self.end).then_some(())?;
            rest.iter_mut().zip(self.values(next)).for_each(|(rest, value)| *rest -= value);
            rest.iter().all(|&value| value > -1e-6).then_some(())?;
            next = self.take_group(next, depth - 1, groups)?;
        }
        groups.push(head..next);
        Some(next)
    }
}

/// Rows without counts, each over several with, or over a pivot table's `Count of`.
fn bare_groups(rows: &[Labelled], counts: &[usize]) -> Option<Groups> {
    let is_bare = |&at: &usize| counts.iter().all(|&place| rows[at].0.cell(place).is_empty());
    let bounds: Vec<usize> = (0..rows.len()).filter(is_bare).chain([rows.len()]).collect();
    let groups: Groups = bounds.windows(2).map(|pair| pair[0]..pair[1]).collect();
    let is_count = |at: usize| words::count_name(&rows[at].1) == Some(true);
    let is_group = |group: &Range<usize>| group.len() > 2 || group.len() == 2 && is_count(group.start + 1);
    (bounds[0] == 0 && groups.len() > 1 && groups.iter().all(is_group)).then_some(groups)
}
