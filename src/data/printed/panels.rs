//! Tables that a console prints in parts: too wide for it, or with a third variable.

use super::division::Panel;
use super::lines::{is_content, is_prompt, is_types};
use crate::data::separator::commonest;
use crate::data::text::{JOINT, all_distinct, join, width};
use crate::data::words::is_value;

/// Tables that are narrower than this did not fill a console, so what follows them is another table.
const WRAPPED_WIDTH: usize = 50;
/// Enough for the widest table of counts. Each part is compared with all before it.
const MOST_PARTS: usize = 500;
/// More than a console keeps.
const MOST_LINES: usize = 50_000;
/// How R heads each level of the further variables, as in `, , Sex = Male`.
const SLICE: &str = ", , ";

/// The tables that the parts make up, if there are several parts.
pub(super) fn tables(lines: &[&str]) -> Option<Vec<Panel>> {
    (lines.len() <= MOST_LINES).then_some(())?;
    stacked(lines).map(|table| vec![table]).or_else(|| unwrapped(lines))
}

/// The last part of a sample may be cut short, so two are enough.
pub(super) fn has_several(lines: &[&str]) -> bool {
    let parts = parts(lines);
    parts.len() > 1 && parts[..2].iter().all(|part| headed(part).is_some())
}

/// Splits the lines wherever rows give way to another header. R indents its rows alike and its headers otherwise;
/// pandas marks a wrapped line with a backslash, and leaves a line empty.
fn parts<'l, 'a>(lines: &'l [&'a str]) -> Vec<&'l [&'a str]> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let sample = || lines.iter().take(300).filter(|line| is_content(line));
    let usual = commonest(&sample().map(|line| indent(line)).collect::<Vec<_>>());
    let (is_pandas, is_typed) = (sample().any(|line| is_continued(line)), sample().any(|line| is_types(line)));
    let is_row = |at: usize| match (is_pandas, is_typed) {
        _ if !is_content(lines[at]) => false,
        (true, _) => true,
        (_, true) => !lines[at..].iter().take(2).any(|line| is_types(line)),
        _ => Some(indent(lines[at])) == usual,
    };
    let (mut parts, mut start, mut end, mut run) = (Vec::new(), 0, None, 0);
    for at in 0..lines.len() {
        // Titles and notes may be indented as rows are, but are not equally long.
        let follows = || is_pandas || is_typed || width(lines[at].trim_end()) == width(lines[at - 1].trim_end());
        run = if !is_row(at) {
            0
        } else if run > 0 && follows() {
            run + 1
        } else {
            1
        };
        if let Some(cut) = end.filter(|_| run == 2) {
            parts.push(&lines[start..cut]);
            start = cut;
        }
        if run >= 2 {
            end = Some(at + 1);
        }
    }
    parts.push(&lines[start..]);
    parts
}

fn is_continued(line: &str) -> bool {
    line.ends_with("  \\")
}

/// The part as a table, if it starts with what can only be a header.
fn headed(part: &[&str]) -> Option<Panel> {
    let lines: Vec<&str> = part.iter().map(|line| line.strip_suffix("  \\").unwrap_or(line)).collect();
    Panel::of(&lines).filter(|panel| {
        let header = &panel.lines[panel.header];
        let is_header = panel.banner().is_some() || header.starts_with('\t') || !header.split('\t').any(is_value);
        panel.is_aligned && is_header && panel.rows().count() > 2
    })
}

/// A row's labels, and the cells after them.
fn split<'a>(panel: &Panel, row: &'a str) -> (&'a str, &'a str) {
    let start = row.split('\t').take(panel.labels).map(|label| label.len() + 1).sum::<usize>();
    row.split_at(start.min(row.len()))
}

/// Puts each part beside the one before, if it has the same rows and other columns, and the console was full.
fn unwrapped(lines: &[&str]) -> Option<Vec<Panel>> {
    let parts = Some(parts(lines)).filter(|parts| (2..=MOST_PARTS).contains(&parts.len()))?;
    let (mut tables, mut was_full) = (Vec::<Panel>::new(), false);
    for part in parts {
        let panel = headed(part)?;
        let is_same_output = !part[..panel.header].iter().any(|line| is_prompt(line));
        let is_full = part.iter().any(|line| is_continued(line) || is_content(line) && width(line) >= WRAPPED_WIDTH);
        match tables.last_mut().filter(|table| was_full && is_same_output && continues(table, &panel)) {
            Some(table) => {
                let rows = table.lines[table.header..].iter_mut().filter(|line| line.contains('\t'));
                rows.zip(panel.rows()).for_each(|(row, more)| row.extend(["\t", split(&panel, more).1]));
                table.lines.extend(part.iter().map(|_| String::new()));
            }
            None => tables.push(panel),
        }
        was_full = is_full;
    }
    Some(tables)
}

fn continues(table: &Panel, next: &Panel) -> bool {
    let labels = |panel| Panel::rows(panel).map(move |row| split(panel, row).0);
    let names = [table, next].into_iter().flat_map(|panel| split(panel, &panel.lines[panel.header]).1.split('\t'));
    table.banner() == next.banner() && labels(table).eq(labels(next)) && all_distinct(&names.collect::<Vec<_>>())
}

/// Nests the rows of each slice under its levels, as `ftable` would.
fn stacked(lines: &[&str]) -> Option<Panel> {
    let (mut whole, mut header) = (None::<Panel>, String::new());
    let first = lines.iter().position(|line| line.starts_with(SLICE))?;
    for slice in lines[first..].chunk_by(|_, next| !next.starts_with(SLICE)) {
        let levels = slice[0][SLICE.len()..].split(", ").map(|level| level.split_once(" = ").unwrap_or(("", level)));
        let (names, levels): (Vec<&str>, Vec<&str>) = levels.map(|(name, level)| (name.trim(), level.trim())).unzip();
        let slice = [&[""], &slice[1..]].concat();
        let mut panel = match unwrapped(&slice) {
            Some(mut tables) => tables.pop().filter(|_| tables.is_empty())?,
            None => headed(&slice)?,
        };
        let (above, rows) = panel.lines.split_at_mut(panel.header + 1);
        rows.iter_mut().filter(|row| row.contains('\t')).for_each(|row| *row = [&join(&levels), JOINT, row].concat());
        match &mut whole {
            Some(whole) => {
                (above[panel.header] == header).then_some(())?;
                above.fill(String::new());
                whole.lines.append(&mut panel.lines);
            }
            None => {
                header = above[panel.header].clone();
                let (corner, labels) = header.split_once('\t')?;
                above[panel.header] = format!("{}\t{labels}", join(&[&join(&names), corner]));
                panel.lines.splice(0..0, lines[..first].iter().map(|line| line.trim().into()));
                panel.header += first;
                whole = Some(panel);
            }
        }
    }
    whole
}
