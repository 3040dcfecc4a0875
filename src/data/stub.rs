//! Which columns of a table of counts label its rows, which hold counts, and which only remarks.

use super::header::are_scale_points;
use super::number::{is_number, parse_any, without_share};
use super::region::{Region, Row};
use super::text::{all_distinct, label};
use super::{crossing, outline, words};

pub(super) struct Stub<'a> {
    /// The columns of labels, from the outermost.
    pub labels: Vec<usize>,
    pub counts: Vec<usize>,
    pub remarks: Vec<usize>,
    /// Whether some labels are numbers, known only by being crossed with the others.
    pub has_coded_labels: bool,
    /// Whether a column before the labels only numbers the rows, as in a saved data frame.
    pub has_row_numbers: bool,
    /// The name that SPSS prints in a column before the labels.
    pub name: Option<&'a str>,
    /// The rows of counts, each with its whole label.
    pub rows: Vec<(&'a Row<'a>, String)>,
    /// The rows that only head a group of others.
    pub headings: Vec<String>,
}

impl<'a> Stub<'a> {
    /// Takes the region for counts. `labelled` is the user's word on whether it has labels.
    #[inline(never)]
    pub fn find(region: &'a Region<'a>, labelled: Option<bool>, outlined: bool) -> Stub<'a> {
        let (name, may_have_labels) = (name_column(region), labelled != Some(false));
        let has_row_numbers = may_have_labels && numbers_rows(region, region.left);
        let first = region.left + usize::from(name.is_some() || has_row_numbers);
        let (mut remarks, mut counts): (Vec<usize>, Vec<usize>) =
            (first..region.width).partition(|&place| may_have_labels && is_wording(region, place));
        let is_label = |place: &usize| remarks.contains(place) && !is_named_remark(region, *place);
        let mut labels = Vec::new();
        let crossed = crossing::label_columns(region, first).filter(|_| may_have_labels);
        if let Some(columns) = region.label_columns.filter(|_| may_have_labels).or(crossed) {
            labels.extend(first..first + columns);
        } else if may_have_labels && is_label(&(first + 1)) && holds_codes(region, first) {
            labels.push(first + 1);
            remarks.push(counts.remove(0));
        } else if labelled.unwrap_or_else(|| has_labels(region, first)) {
            labels.push(first);
            while let Some(&last) = labels.last()
                && (is_label(&(last + 1)) || spans_rows(region, last) || precedes_scale(region, last + 1))
            {
                labels.push(last + 1);
            }
        } else {
            labels.extend(remarks.iter().filter(|&&place| !is_remark(region, place)));
        }
        remarks.retain(|place| !labels.contains(place));
        counts.retain(|place| !labels.contains(place));

        let mut rows: Vec<_> = region.body.iter().zip(region.joined_labels(&labels)).collect();
        for (row, text) in rows.iter_mut().filter(|(_, text)| name.is_some() && text.is_empty()) {
            *text = label(row.cell(region.left));
        }
        let headings = if outlined && labels.len() == 1 { outline::flatten(&mut rows, &counts) } else { Vec::new() };
        Stub { labels, counts, remarks, has_coded_labels: crossed.is_some(), has_row_numbers, name, rows, headings }
    }

    pub fn is_nested(&self) -> bool {
        self.labels.len() > 1 || !self.headings.is_empty()
    }
}

/// SPSS prints the name of the row variable once, in a first column that holds only totals otherwise.
fn name_column<'a>(region: &'a Region) -> Option<&'a str> {
    let (left, [first, others @ ..]) = (region.left, &region.body[..]) else { return None };
    let is_spare =
        |row: &Row| row.cell(left).is_empty() || words::is_plain_total(row.cell(left)) && row.cell(left + 1).is_empty();
    let unnamed = !region.header.is_empty() && region.header.iter().all(|row| row.cell(left + 1).is_empty());
    let labelled = region.body.iter().take(2).all(|row| !row.cell(left + 1).is_empty());
    (!others.is_empty() && unnamed && labelled && others.iter().all(is_spare)).then(|| first.cell(left))
}

/// Whether it has no name and counts from 0 or 1, before a named column of labels.
fn numbers_rows(region: &Region, place: usize) -> bool {
    let [header] = &region.header[..] else { return false };
    let counts_from = |place: usize, first: f64| {
        region.body.iter().zip(0..).all(|(row, at)| parse_any(row.cell(place)) == Some(first + f64::from(at)))
    };
    let is_named = header.has_name(place + 1);
    let is_run = |first: f64| (region.body.len() > 2 || first == 0.0) && counts_from(place + 1, first);
    let are_labels = || {
        is_wording(region, place + 1)
            || region.body.first().and_then(|row| parse_any(row.cell(place + 1))).is_some_and(is_run)
            || precedes_scale(region, place + 1)
            || crossing::label_columns(region, place + 1).is_some()
    };
    header.cell(place).is_empty() && is_named && (counts_from(place, 0.0) || counts_from(place, 1.0)) && are_labels()
}

fn has_labels(region: &Region, place: usize) -> bool {
    let labels: Vec<&str> = region.body.iter().map(|row| without_share(row.cell(place))).collect();
    let has_text = labels.iter().any(|cell| !cell.is_empty() && !is_number(cell) && !words::is_dash(cell));
    let Some(header) = region.header.last() else { return has_text };
    let points: Vec<f64> = labels.iter().filter_map(|cell| parse_any(cell)).collect();
    let step = if let [first, second, _, ..] = points[..] { second - first } else { 1.0 };
    let steps = points.len() > 1 && step != 0.0 && points.windows(2).all(|pair| pair[1] - pair[0] == step);
    has_text || header.cell(place).is_empty() || are_scale_points(header, place) || steps && region.width > place + 2
}

/// Whether the column has words and no number.
fn is_wording(region: &Region, place: usize) -> bool {
    let mut cells = region.body.iter().map(|row| row.cell(place));
    let is_word = |cell: &str| cell.contains(char::is_alphanumeric) && !words::is_missing_marker(cell);
    !cells.clone().any(|cell| is_number(without_share(cell))) && cells.any(is_word)
}

/// Whether the column has a name, and all those after it the points of a scale.
fn precedes_scale(region: &Region, place: usize) -> bool {
    let [header] = &region.header[..] else { return false };
    let is_point = |at: usize| is_number(header.cell(at));
    let is_name = header.has_name(place) && !words::may_be_total(header.cell(place));
    is_name && (place + 1..region.needed).all(is_point) && are_scale_points(header, place)
}

/// Whether it numbers the rows that the next column names.
fn holds_codes(region: &Region, place: usize) -> bool {
    let is_named = |name: &str| words::is_identifier_name(name, true) || words::is_code_name(name);
    let names: Vec<&str> = region.body.iter().map(|row| row.cell(place + 1)).collect();
    !is_wording(region, place) && region.header.iter().any(|row| is_named(row.cell(place))) && all_distinct(&names)
}

fn is_named_remark(region: &Region, place: usize) -> bool {
    region.header.iter().any(|row| words::is_comment_name(row.cell(place)))
}

/// Whether a column of words is plainly no variable: by its name, or because half of the rows do without it.
pub(super) fn is_remark(region: &Region, place: usize) -> bool {
    let blanks = region.body.iter().filter(|row| row.cell(place).is_empty()).count();
    is_named_remark(region, place) || 2 * blanks >= region.body.len()
}

/// Whether each text of the column stands for the blanks under it, over inner labels that come again in each group.
fn spans_rows(region: &Region, place: usize) -> bool {
    let rows: Vec<&Row> = region.body.iter().filter(|row| !row.cell(place + 1).is_empty()).collect();
    let heads: Vec<usize> = (0..rows.len()).filter(|&at| !rows[at].cell(place).is_empty()).collect();
    let inner = |at: usize| rows[at].cell(place + 1);
    let is_nested = || {
        let restarts = heads.iter().all(|&at| inner(at) == inner(0));
        all_distinct(&heads.iter().map(|&at| rows[at].cell(place)).collect::<Vec<_>>())
            && (restarts || is_wording(region, place + 1) && region.body.iter().all(|row| row.reach() > place + 2))
    };
    matches!(heads[..], [0, _, ..]) && heads.len() < rows.len() && is_wording(region, place) && is_nested()
}
