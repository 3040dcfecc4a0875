//! Finds the rows and columns of a table of counts that are sums of the others.

use super::counts::retain;
use super::number::is_whole;
use super::text::JOINT;
use super::{CountTable, ReadNotice, words};

/// The most lines that a subtotal is sought among.
const NEARBY: usize = 16;

impl CountTable {
    pub fn row_sums(&self) -> Vec<f64> {
        lines(self, true).iter().map(|line| line.iter().sum()).collect()
    }

    pub fn column_sums(&self) -> Vec<f64> {
        lines(self, false).iter().map(|line| line.iter().sum()).collect()
    }
}

/// The table's rows, or its columns.
fn lines(table: &CountTable, rows: bool) -> Vec<Vec<f64>> {
    let (height, width) = (table.rows.labels.len(), table.columns.labels.len());
    match rows {
        true => (0..height).map(|row| table.counts[row * width..][..width].to_vec()).collect(),
        false => (0..width).map(|column| (0..height).map(|row| table.counts[row * width + column]).collect()).collect(),
    }
}

/// One side of the table, and which of its lines are still taken for counts.
struct Side {
    labels: Vec<String>,
    lines: Vec<Vec<f64>>,
    keep: Vec<bool>,
    /// How far each term of a sum may be from its printed value.
    rounding: f64,
}

impl Side {
    fn is_sum(&self, line: usize, of: impl IntoIterator<Item = usize>) -> bool {
        let parts: Vec<&Vec<f64>> =
            of.into_iter().filter(|&part| part != line && self.keep[part]).map(|part| &self.lines[part]).collect();
        let matches = |(at, total): (usize, &f64)| {
            let sum: f64 = parts.iter().map(|part| part[at]).sum();
            (sum - total).abs() <= self.rounding * (parts.len() + 1) as f64
        };
        !parts.is_empty() && self.lines[line].iter().enumerate().all(matches)
    }

    /// Whether it is the sum of several lines in a row nearby, as the top two answers of a scale are given. With one
    /// number a line that could be chance, unless they follow at once and "total" is a word of its own.
    fn is_sum_of_run(&self, line: usize, is_named: &[bool]) -> bool {
        let reach = if self.lines[line].len() > 1 { NEARBY } else { 0 };
        if reach == 0 && !self.labels[line].contains([' ', '　', '・']) {
            return false;
        }
        let first_cell = |part: usize| self.lines[part][0];
        let near = line.saturating_sub(reach)..self.lines.len().min(line + 2 * NEARBY);
        (near.start..line + 2).any(|start| {
            let parts = (start..near.end).filter(|&part| self.keep[part] && !is_named[part]);
            let parts: Vec<usize> = parts.take(NEARBY).collect();
            let is_near =
                |run: &[usize]| (run.iter().copied().map(first_cell).sum::<f64>() - first_cell(line)).abs() < 2.0;
            (start > line || reach > 0)
                && (2..=parts.len())
                    .any(|end| is_near(&parts[..end]) && self.is_sum(line, parts[..end].iter().copied()))
        })
    }

    /// The last or else the first line, if it equals the sum of the others and no total was found by its name.
    fn unnamed_sum(&self) -> Option<usize> {
        let count = Some(self.lines.len()).filter(|&count| count >= 3 && !self.keep.contains(&false))?;
        let is_sum = |&line: &usize| self.lines[line].iter().any(|&total| total > 0.0) && self.is_sum(line, 0..count);
        [count - 1, 0].into_iter().find(is_sum)
    }

    /// Sets aside the lines that are called totals and add up: subtotals first, then grand totals. Returns the
    /// label of one that can only be a total and does not add up.
    fn set_labelled_aside(&mut self) -> Option<String> {
        let count = self.lines.len();
        // With several answers each, the base is less than their sum. N may also be North or No.
        let is_base = |line: usize| {
            let is_within = |other: &Vec<f64>| other.iter().zip(&self.lines[line]).all(|(part, whole)| part <= whole);
            (line == 0 || line == count - 1)
                && words::is_base(&self.labels[line])
                && self.lines.iter().all(is_within)
                && !self.labels.iter().any(|label| label == "S" || label == "Y")
        };
        let plain: Vec<usize> = (0..count)
            .filter(|&line| count > 2 && (words::is_plain_total(&self.labels[line]) || is_base(line)))
            .collect();
        for line in 0..count {
            self.keep[line] = !plain.contains(&line) && !words::is_shown_again(&self.labels[line]);
        }
        self.set_nested_aside();
        let named: Vec<bool> = self.labels.iter().map(|label| words::may_be_total(label)).collect();
        let mut group = 0;
        for line in 0..count {
            if named[line] && (self.is_sum(line, group..line) || self.is_sum_of_run(line, &named)) {
                self.keep[line] = false;
            }
            if !self.keep[line] {
                group = line + 1;
            }
        }
        for line in (0..count).filter(|&line| named[line]) {
            self.keep[line] &= !self.is_sum(line, 0..count);
        }
        plain.into_iter().find(|&line| !self.is_sum(line, 0..count)).map(|line| self.labels[line].clone())
    }

    /// Several runs of lines that each add up to the total, as sex and then age do under one banner. Each is given
    /// with a name and its labels.
    fn blocks(&self) -> Option<Vec<(String, Vec<String>)>> {
        let total = [0, self.lines.len().checked_sub(1)?].into_iter().find(|&line| !self.keep[line])?;
        let (mut blocks, mut block) = (Vec::new(), Vec::new());
        let size = |line: usize| self.lines[line].iter().sum::<f64>();
        for line in (0..self.lines.len()).filter(|&line| self.keep[line] && size(line) > 0.0) {
            block.push(line);
            if block.len() > NEARBY * 4 {
                return None;
            } else if self.is_sum(total, block.iter().copied()) {
                let labels: Vec<String> = block.drain(..).map(|line| self.labels[line].clone()).collect();
                let outer = labels[0].split_once(JOINT).map(|(outer, _)| outer.into());
                blocks.push((outer.unwrap_or_else(|| format!("{} … {}", labels[0], labels[labels.len() - 1])), labels));
            }
        }
        (blocks.len() > 1 && block.is_empty()).then_some(blocks)
    }

    /// Among nested labels: those with a total as any part, and those such as `East`, `East Total` or
    /// `East - All ages` that are blank or the sum of the lines under `East`.
    fn set_nested_aside(&mut self) {
        let labels = self.labels.clone();
        let under = |stem: &str| -> Vec<usize> {
            (0..labels.len())
                .filter(|&line| labels[line].strip_prefix(stem).is_some_and(|rest| rest.starts_with(JOINT)))
                .collect()
        };
        if !labels.iter().any(|label| label.contains(JOINT)) {
            return;
        }
        // The deepest first, so that the sums of the others are over lines of counts alone.
        let mut lines: Vec<usize> = (0..labels.len()).collect();
        let depth = |&line: &usize| labels[line].matches(JOINT).count();
        lines.sort_by_key(|line| std::cmp::Reverse(depth(line)));
        for line in lines {
            let label = labels[line].as_str();
            let (outer, last) = label.rsplit_once(JOINT).unwrap_or(("", label));
            let is_named = words::may_be_whole(last);
            let stems = [
                Some(label),
                label.rsplit_once(' ').map(|parts| parts.0).filter(|_| is_named),
                is_named.then_some(outer),
            ];
            let is_blank = self.lines[line].iter().all(|&count| count == 0.0);
            let is_sum = stems
                .into_iter()
                .flatten()
                .map(under)
                .any(|parts| !parts.is_empty() && (is_blank || self.is_sum(line, parts)));
            self.keep[line] &= !(is_sum || !outer.is_empty() && label.split(JOINT).any(words::is_plain_total));
        }
    }
}

/// Experiments are often written as all the cases and those that responded, but a cross table needs each case once.
/// The two may stand as columns or as rows.
pub(super) fn subtract_part(table: &mut CountTable, applied: bool, notices: &mut Vec<ReadNotice>) {
    let (height, width) = (table.rows.labels.len(), table.columns.labels.len());
    for (side, arms, is_rows) in [(&mut table.columns, height, false), (&mut table.rows, width, true)] {
        let [first, _] = &side.labels[..] else { continue };
        let whole = usize::from(!words::is_trials_name(first));
        let (whole_name, part_name) = (side.labels[whole].clone(), side.labels[1 - whole].clone());
        let cell = |arm: usize, level: usize| if is_rows { level * width + arm } else { arm * width + level };
        let pairs = (0..arms).map(|arm| (cell(arm, whole), cell(arm, 1 - whole)));
        if !words::is_trials_name(&whole_name)
            || pairs.clone().any(|(all, part)| table.counts[part] > table.counts[all])
        {
            continue;
        }
        if applied {
            pairs.for_each(|(all, part)| table.counts[all] -= table.counts[part]);
            side.labels[whole] = format!("{whole_name}{}{part_name}", super::meaning::MINUS);
        }
        return notices.push(ReadNotice::PartOfWhole { part: part_name, whole: whole_name, applied });
    }
}

/// Removes the totals, and tells whether there were any and all added up. Without a label that says so, a line
/// is a total only if the other side has one too, or if it heads several: one category can equal the sum of the others by chance.
pub(super) fn remove(
    table: &mut CountTable,
    unlabelled: bool,
    chosen: Option<bool>,
    notices: &mut Vec<ReadNotice>,
) -> bool {
    let step = [1.0, 0.1, 0.01]
        .into_iter()
        .find(|step| table.counts.iter().all(|count| is_whole((count / step * 1e6).round() / 1e6)));
    let rounding = match step {
        Some(1.0) => 0.0,
        step => step.unwrap_or(0.001) / 2.0,
    };
    let mut sides = [(&table.rows, true), (&table.columns, false)].map(|(axis, rows)| Side {
        labels: axis.labels.clone(),
        lines: lines(table, rows),
        keep: vec![true; axis.labels.len()],
        rounding,
    });
    let mut differing = Vec::new();
    for (side, in_rows) in sides.iter_mut().zip([true, false]) {
        match (side.set_labelled_aside(), side.blocks()) {
            (_, Some(groups)) if chosen != Some(false) => notices.push(ReadNotice::RepeatedCases { groups, in_rows }),
            (label, _) => differing.extend(label),
        }
    }
    let has_total = |side: &Side| side.keep.contains(&false) || side.unnamed_sum().is_some();
    let both = sides.iter().all(has_total);
    let (mut by_numbers, mut lone) = (0, None);
    for side in &mut sides {
        let Some(line) = side.unnamed_sum() else { continue };
        let (label, has_several) = (side.labels[line].clone(), side.lines[0].len() > 1);
        // A country over its regions, say.
        let heads_many = line == 0 && has_several && side.lines.len() > 3;
        if both || heads_many || chosen == Some(true) || label == "(blank)" {
            side.keep[line] = false;
            by_numbers += usize::from(label != "(blank)");
        } else if has_several {
            lone = Some(label);
        }
    }
    notices.extend(lone.map(|label| ReadNotice::EqualsSum { label }));

    let mut labels: Vec<String> = Vec::new();
    for side in &sides {
        labels.extend(side.labels.iter().zip(&side.keep).filter(|(_, keep)| !**keep).map(|(label, _)| label.clone()));
    }
    labels.dedup();
    if labels.is_empty() {
        return false;
    }
    let applied = chosen != Some(false);
    notices.push(ReadNotice::Totals {
        labels,
        applied,
        sure: by_numbers == 0 || unlabelled && both || chosen.is_some(),
    });
    notices.extend(differing.first().map(|label| ReadNotice::TotalsDiffer { label: label.clone() }));
    if applied {
        let [rows, columns] = &sides;
        let cells: Vec<bool> =
            rows.keep.iter().flat_map(|&row| columns.keep.iter().map(move |&column| row && column)).collect();
        retain(&mut table.counts, &cells);
        retain(&mut table.rows.labels, &rows.keep);
        retain(&mut table.columns.labels, &columns.keep);
    }
    differing.is_empty()
}
