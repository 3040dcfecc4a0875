//! The columns of a table that a program has aligned. A column is where a word of the header and the cells under it
//! share an edge, so labels may hold spaces.

use std::ops::Range;

use super::lines::{Ruler, Word, is_content, is_types, span};
use crate::data::separator::commonest;
use crate::data::text::{inherit, join};
use crate::data::words::is_value;

pub(super) struct Columns {
    /// The terminal column from which each cell after the first takes its words.
    cuts: Vec<usize>,
    /// The terminal columns at which the cells that are aligned to the right end.
    rights: Vec<usize>,
    /// A line for each level of the header. A pandas series has none.
    header: Range<usize>,
    under: Under,
    ruler: Ruler,
    /// How many cells label a row.
    labels: usize,
    /// Whether the columns are the levels of a variable, as in a cross table.
    is_crossed: bool,
}

/// The line after the header.
#[derive(Clone, Copy, PartialEq)]
enum Under {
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
        for word in ruler.words(line) {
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
        if is_better && !header.iter().any(|word| word.left < from && to < word.right) {
            best = Some(from..to);
        }
    }
    // A corner that is wider than the labels ends at its first wide gap.
    let corner = header.chunk_by(|a, b| b.start - a.end < 2).next().filter(|corner| corner[0].left == 0);
    let corner_end = corner.map_or(0, |corner| corner[corner.len() - 1].right);
    best.map(|best| if best.contains(&corner_end) { corner_end } else { best.start })
}

impl Columns {
    pub fn find(lines: &[&str], ruler: Ruler) -> Option<Columns> {
        let (mut header, under, rows) = parts(lines, ruler)?;
        let has_names = under == Under::Names;
        let tally = tally(lines, ruler, rows.iter().copied().chain(has_names.then_some(header.end)));
        let is_shared_right = |at: usize| tally[at].ends == tally[at - 1].covers && tally[at].ends * 2 >= rows.len();
        let mut edges = Vec::new();
        if under == Under::Types {
            let edge = |word: &Word| match tally[word.left].starts == rows.len() {
                true => Edge::Left(word.left),
                false => Edge::Right(word.right),
            };
            edges.extend(ruler.words(lines[header.end]).iter().map(edge));
        } else {
            let (last, names) =
                (ruler.end(lines[*rows.last()?]), if has_names { ruler.words(lines[header.end]) } else { Vec::new() });
            // Two words of one name have neither a wide gap between them nor a row that starts at the second.
            let is_indent = |at: usize| rows.iter().any(|&row| ruler.words(lines[row])[0].left == at);
            let inner = names.windows(2).filter(|pair| pair[1].left > pair[0].right + 1 || is_indent(pair[1].left));
            let is_shared_left = |&at: &usize| tally[at].starts > 1 && tally[at - 1].covers == 0;
            edges.extend(inner.map(|pair| pair[1].left).filter(is_shared_left).map(Edge::Left));
            let mut is_named = vec![false; tally.len()];
            let labels = lines[header.clone()].iter().flat_map(|line| ruler.words(line));
            labels.filter(|word| word.left > 0).for_each(|word| is_named[word.right] = true);
            let after_names = names.last().map_or(0, |name| name.right) + 1;
            edges.extend((after_names..last).filter(|&at| is_named[at] && is_shared_right(at)).map(Edge::Right));
            edges.push(Edge::Right(last));
        }

        let (mut cuts, mut rights, mut previous) = (Vec::new(), Vec::new(), Edge::Left(0));
        let lowest = lines[header.clone()].last().copied().unwrap_or_default();
        for edge in edges {
            cuts.extend(match (previous, edge) {
                (_, Edge::Left(at)) => tally[..at].iter().any(|place| place.covers > 0).then_some(at),
                (Edge::Right(at), _) => Some(at),
                (Edge::Left(from), Edge::Right(to)) => gutter(&tally, from..to, &ruler.words(lowest)),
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
        let mut columns = Columns { labels: 1, is_crossed: false, cuts, rights, header, under, ruler };
        match under {
            Under::Row => {}
            // The unnamed first column only numbers the rows.
            Under::Types => columns.labels = usize::from(columns.cells(lowest)[0].is_empty()),
            Under::Names => {
                columns.labels =
                    (columns.cuts.len() + 1).checked_sub(columns.rights.len()).filter(|&labels| labels > 0)?;
                columns.is_crossed = columns.header.clone().any(|at| !columns.level(lines[at]).0.is_empty());
            }
        }
        (!columns.cuts.is_empty() && !rows.is_empty()).then_some(columns)
    }

    fn divide<'w>(&self, mut words: &'w [Word]) -> Vec<&'w [Word]> {
        let take = |&cut: &usize| {
            let cell;
            (cell, words) = words.split_at(words.iter().take_while(|word| word.left < cut).count());
            cell
        };
        self.cuts.iter().chain(&[usize::MAX]).map(take).collect()
    }

    fn cells<'a>(&self, line: &'a str) -> Vec<&'a str> {
        self.divide(&self.ruler.words(line)).into_iter().map(|cell| span(line, cell)).collect()
    }

    /// The name and the labels on one line of a header. pandas prints the name in the corner, and `ftable` just after it.
    fn level<'a>(&self, line: &'a str) -> (&'a str, Vec<&'a str>) {
        let words = self.ruler.words(line);
        let mut cells = self.divide(&words);
        let mut name = &words[..cells[..self.labels].iter().map(|cell| cell.len()).sum()];
        if let ([], first @ [word, _, ..]) = (name, cells[self.labels])
            && word.left == self.cuts[self.labels - 1] + 1
        {
            (name, cells[self.labels]) = first.split_at(1);
        }
        (span(line, name), cells[self.labels..].iter().map(|cell| span(line, cell)).collect())
    }

    /// The line at which the table starts, its lines down to the first row, and how many cells label a row. The last
    /// of the lines is the whole header, under the name of the column variable.
    pub fn head(&self, lines: &[&str]) -> (usize, Vec<String>, usize) {
        let (start, under) = (self.header.start, self.header.end);
        match self.under {
            Under::Row => (start, vec![self.cells(lines[start]).join("\t")], 1),
            Under::Types => {
                (start, vec![String::new(), self.cells(lines[start])[self.labels..].join("\t").replace('`', "")], 0)
            }
            Under::Names => {
                let (names, mut levels): (Vec<_>, Vec<_>) =
                    lines[start..under].iter().map(|line| self.level(line)).unzip();
                // One heading over all the columns tells none of them apart.
                levels.retain(|labels| labels.len() == 1 || labels[1..].iter().any(|label| !label.is_empty()));
                let mut outer = Vec::new();
                let label = |place: usize| {
                    inherit(&mut outer, &levels.iter().map(|labels| labels[place]).collect::<Vec<_>>());
                    if levels.is_empty() { series_name(lines).into() } else { join(&outer) }
                };
                let labels: Vec<String> = (0..self.rights.len()).map(label).collect();
                let mut head = vec![String::new(); under - start];
                if let Some(banner) = head.last_mut().filter(|_| self.is_crossed) {
                    *banner = format!("\t{}", join(&names));
                }
                head.push(format!("{}\t{}", self.stub(&self.cells(lines[under])[..self.labels]), labels.join("\t")));
                (start, head, if self.is_crossed { 1 } else { self.labels })
            }
        }
    }

    /// The row with tabs, if its cells end where they should. `outer` holds the labels of the row above.
    pub fn row<'a>(&self, line: &'a str, outer: &mut Vec<&'a str>) -> Option<String> {
        let words = if self.ruler == Ruler::Narrow { self.ruler } else { Ruler::Wide }.words(line);
        let divided = self.divide(&words);
        let cells: Vec<&str> = divided.iter().map(|cell| span(line, cell)).collect();
        if self.under == Under::Types {
            return Some(cells[self.labels..].join("\t"));
        }
        let mut ends = divided.iter().rev().zip(self.rights.iter().rev());
        let is_aligned = ends.all(|(cell, &right)| cell.last().is_none_or(|last| last.right == right));
        (is_aligned && !cells[cells.len() - 1].is_empty()).then_some(())?;
        if self.under == Under::Row {
            return Some(cells.join("\t"));
        }
        inherit(outer, &cells[..self.labels]);
        Some(format!("{}\t{}", self.stub(outer), cells[self.labels..].join("\t")))
    }

    /// A cross table's row has one label. Other labels stay columns of their own.
    fn stub(&self, labels: &[&str]) -> String {
        if self.is_crossed { join(labels) } else { labels.join("\t") }
    }
}

/// From the line under a pandas series. Whole numbers without a name are the sizes of groups.
fn series_name<'a>(lines: &[&'a str]) -> &'a str {
    let foot = lines.iter().find(|line| line.contains("dtype: ")).copied().unwrap_or_default();
    let name = foot.strip_prefix("Name: ").and_then(|rest| rest.split(", ").next());
    name.unwrap_or(if foot.contains("int") { "count" } else { "" })
}
