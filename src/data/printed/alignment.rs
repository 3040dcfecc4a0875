//! Finds the columns of a table that a program has aligned. A column is where a word of the header and the cells
//! under it share an edge, so labels may hold spaces.

use std::ops::Range;

use super::lines::{Ruler, Word, is_content, is_types, span};
use crate::data::separator::commonest;
use crate::data::words::is_value;

pub(super) struct Alignment {
    /// The terminal column from which each cell after the first takes its words.
    pub cuts: Vec<usize>,
    /// The terminal columns at which the cells that are aligned to the right end.
    pub rights: Vec<usize>,
    /// A line for each level of the header. A pandas series has none.
    pub header: Range<usize>,
    pub under: Under,
}

/// The line after the header.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Under {
    Row,
    /// Of the columns that label the rows, in pandas and in R's `ftable`.
    Names,
    Types,
}

#[derive(Clone, Copy)]
enum Edge {
    Left(usize),
    Right(usize),
}

/// How many rows have a word that starts at a terminal column, that covers it, or that ends just before it.
#[derive(Clone, Copy, Default)]
struct Tally {
    starts: usize,
    /// Whether some row's first word starts here.
    is_indent: bool,
    covers: usize,
    ends: usize,
    value_ends: usize,
}

fn ends_in_value(line: &str) -> bool {
    Ruler::Wide.words(line).last().is_some_and(|last| is_value(span(line, &[*last])))
}

/// The lines of the header, what is under it, and the lines that are plainly rows.
fn parts(lines: &[&str], ruler: Ruler) -> Option<(Range<usize>, Under, Vec<usize>)> {
    let content: Vec<usize> = (0..lines.len()).filter(|&at| is_content(lines[at])).collect();
    if let Some(types) = (1..lines.len()).find(|&at| is_types(lines[at])) {
        return Some((types - 1..types, Under::Types, content.into_iter().filter(|&at| at > types).collect()));
    }
    let usual = commonest(&content.iter().map(|&at| ruler.end(lines[at])).collect::<Vec<_>>())?;
    let is_full = |at: &usize| ruler.end(lines[*at]) == usual;
    // The name over the columns may end with them by chance.
    let is_banner = |pair: &[usize]| {
        let is_over_rows =
            !lines[pair[1]].starts_with(' ') && lines.get(pair[1] + 1).is_some_and(|row| row.starts_with("  "));
        ruler.words(lines[pair[0]]).len() == 1 && (is_over_rows || ruler.words(lines[pair[1]]).len() > 2)
    };
    let starts_table =
        |pair: &[usize]| is_full(&pair[0]) && (is_full(&pair[1]) || pair[1] == pair[0] + 1) && !is_banner(pair);
    let first = content.windows(2).position(starts_table)?;
    let table = &content[first..=content.iter().rposition(is_full)?];
    let (first, rows) =
        (table[0], |above: usize| table.iter().copied().filter(|at| *at > above && is_full(at)).collect());
    let is_names = |at: &usize| is_content(lines[*at]) && !lines[*at].starts_with(' ') && !ends_in_value(lines[*at]);
    let is_series = lines.get(table[table.len() - 1] + 1).is_some_and(|line| line.contains("dtype: "));
    if let Some(names) = first.checked_sub(1).filter(|names| is_series && is_names(names)) {
        return Some((names..names, Under::Names, rows(names)));
    }
    let is_below_header = |&names: &usize| {
        let is_level = |at: usize| is_content(lines[at]) && !(is_full(&at) && ends_in_value(lines[at]));
        names <= first + 3 && (first + 1..names).all(is_level)
    };
    match table.iter().copied().rfind(|at| !is_full(at)).filter(is_names).filter(is_below_header) {
        Some(names) => Some((first..names, Under::Names, rows(names))),
        None => Some((first..first + 1, Under::Row, rows(first))),
    }
}

fn tally(lines: &[&str], ruler: Ruler, rows: impl Iterator<Item = usize>) -> Vec<Tally> {
    let mut tally = vec![Tally::default(); lines.iter().map(|line| ruler.end(line)).max().unwrap_or(0) + 1];
    for line in rows.map(|at| lines[at]) {
        for (index, word) in ruler.words(line).into_iter().enumerate() {
            tally[word.left].is_indent |= index == 0;
            tally[word.left..word.right].iter_mut().for_each(|place| place.covers += 1);
            tally[word.left].starts += 1;
            tally[word.right].ends += 1;
            tally[word.right].value_ends += usize::from(is_value(span(line, &[word])));
        }
    }
    tally
}

/// Where a column aligned to the left ends, before one aligned to the right: at the last gutter before numbers, or
/// else at the widest.
fn gutter(tally: &[Tally], Range { start, end }: Range<usize>, header: &[Word]) -> Option<usize> {
    let mut best: Option<Range<usize>> = None;
    for from in (start + 1..end).filter(|&at| tally[at - 1].covers > 0 && tally[at].covers == 0) {
        let Some(to) = (from..end).find(|&at| tally[at].covers > 0) else { break };
        let is_better =
            tally[end].value_ends == tally[end].ends || best.as_ref().is_none_or(|best| to - from > best.len());
        if is_better
            && header[..header.partition_point(|word| word.left < from)].last().is_none_or(|word| word.right <= to)
        {
            best = Some(from..to);
        }
    }
    // A corner that is wider than the labels ends at its first wide gap.
    let corner = header.chunk_by(|a, b| b.start - a.end < 2).next().filter(|corner| corner[0].left == 0);
    let corner_end = corner.map_or(0, |corner| corner[corner.len() - 1].right);
    best.map(|best| if best.contains(&corner_end) { corner_end } else { best.start })
}

/// The edges that `rows` rows share with the names of their labels, on the left, and with the header, on the right.
fn shared_edges(tally: &[Tally], rows: usize, names: &[Word], header: impl Iterator<Item = Word>) -> Vec<Edge> {
    // Two words of one name have neither a wide gap between them nor a row that starts at the second.
    let inner = names.windows(2).filter(|pair| pair[1].left > pair[0].right + 1 || tally[pair[1].left].is_indent);
    let lefts = inner.map(|pair| pair[1].left).filter(|&at| tally[at].starts > 1 && tally[at - 1].covers == 0);
    let mut is_named = vec![false; tally.len()];
    header.filter(|word| word.left > 0).for_each(|word| is_named[word.right] = true);
    let is_shared = |&at: &usize| is_named[at] && tally[at].ends == tally[at - 1].covers && tally[at].ends * 2 >= rows;
    let (after_names, last) =
        (names.last().map_or(0, |name| name.right) + 1, tally.iter().rposition(|place| place.ends > 0));
    let rights = (after_names..last.unwrap_or(0)).filter(is_shared).chain(last);
    lefts.map(Edge::Left).chain(rights.map(Edge::Right)).collect()
}

impl Alignment {
    pub fn find(lines: &[&str], ruler: Ruler) -> Option<Alignment> {
        let (mut header, under, rows) = parts(lines, ruler).filter(|(.., rows)| !rows.is_empty())?;
        let has_names = under == Under::Names;
        let tally = tally(lines, ruler, rows.iter().copied().chain(has_names.then_some(header.end)));
        let below = if under == Under::Row { Vec::new() } else { ruler.words(lines[header.end]) };
        let of_type = |word: &Word| match tally[word.left].starts == rows.len() {
            true => Edge::Left(word.left),
            false => Edge::Right(word.right),
        };
        let edges = match under {
            Under::Types => below.iter().map(of_type).collect(),
            _ => shared_edges(
                &tally,
                rows.len(),
                &below,
                lines[header.clone()].iter().flat_map(|line| ruler.words(line)),
            ),
        };

        let (mut cuts, mut rights, mut previous) = (Vec::new(), Vec::new(), Edge::Left(0));
        let lowest = ruler.words(lines[header.clone()].last().copied().unwrap_or_default());
        for edge in edges {
            cuts.extend(match (previous, edge) {
                (_, Edge::Left(at)) => tally[..at].iter().any(|place| place.covers > 0).then_some(at),
                (Edge::Right(at), _) => Some(at),
                (Edge::Left(from), Edge::Right(to)) => gutter(&tally, from..to, &lowest),
            });
            if let Edge::Right(at) = edge {
                rights.push(at);
            }
            previous = edge;
        }
        let is_level = |line: &str| is_content(line) && rights.contains(&ruler.end(line));
        while has_names && !header.is_empty() && header.start > 0 && is_level(lines[header.start - 1]) {
            header.start -= 1;
        }
        (!cuts.is_empty()).then_some(Alignment { cuts, rights, header, under })
    }
}
