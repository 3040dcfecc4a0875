//! Tables meant for the eye: Markdown, and the columns that R and pandas print. Both are rewritten as
//! separated text.

use std::borrow::Cow;

use super::number::is_number;
use super::separator::commonest;
use super::text::{self, trim, width};
use super::words::is_value;

/// Removes the outer bars, and empties the ruled lines.
pub(super) fn without_frame(text: &str) -> Cow<'_, str> {
    let is_rule = |line: &str| line.contains("--") && line.bytes().all(|byte| b"|+-:= ".contains(&byte));
    if !text::lines(text)
        .take(30)
        .any(|line| is_rule(line) || line.trim().starts_with('|') && line.trim().ends_with('|'))
    {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for line in text::lines(text).map(str::trim) {
        if !is_rule(line) {
            let line = line.strip_prefix('|').map_or(line, |line| line.strip_suffix('|').unwrap_or(line));
            plain.push_str(&line.replace("**", "").replace("\\|", "¦"));
        }
        plain.push('\n');
    }
    plain.into()
}

/// A run of text without spaces, or one in quotation marks.
#[derive(Clone, Copy)]
struct Word {
    start: usize,
    end: usize,
    /// The terminal columns at which it starts and ends.
    left: usize,
    right: usize,
}

/// A way to divide lines into `cells` cells.
enum Division {
    /// At the places where right-aligned numbers end, so that labels may hold spaces.
    Aligned { rights: Vec<usize>, labels_end: usize },
    /// At runs of at least so many spaces.
    Gaps { spaces: usize, cells: usize },
}

fn words(line: &str) -> Vec<Word> {
    let (mut words, mut at, mut right) = (Vec::new(), 0, 0);
    while let Some(offset) = line[at..].find(|c: char| !c.is_whitespace()) {
        let start = at + offset;
        let quoted = line[start..].strip_prefix('"').and_then(|rest| rest.find('"')).map_or(0, |close| close + 2);
        let end = line[start + quoted..].find(char::is_whitespace).map_or(line.len(), |end| start + quoted + end);
        let left = right + width(&line[at..start]);
        right = left + width(&line[start..end]);
        words.push(Word { start, end, left, right });
        at = end;
    }
    words
}

/// A console's prompt, a comment, or the size that pandas prints under a table.
fn is_aside(line: &str) -> bool {
    let prompt = line.strip_prefix("> ").is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
    prompt || line.starts_with(">>>") || line.starts_with("# ") || line.ends_with("columns]") || is_types(line)
}

/// The line of column types under a tibble's header.
fn is_types(line: &str) -> bool {
    line.contains('<')
        && line.split_whitespace().all(|word| word.starts_with('<') && word.ends_with('>') && word != "<NA>")
}

impl Division {
    /// The line's cells, if it has the right number. A header may lack the corner.
    fn divide<'a>(&self, line: &'a str, header: bool) -> Option<Vec<&'a str>> {
        let words = words(line);
        let span = |words: &[Word]| words.first().map_or("", |first| &line[first.start..words[words.len() - 1].end]);
        match self {
            _ if is_aside(line) => None,
            Division::Gaps { spaces, cells } => {
                let mut found: Vec<&str> = words.chunk_by(|a, b| b.start - a.end < *spaces).map(span).collect();
                if header && found.len() + 1 == *cells && found.len() > 1 {
                    found.insert(0, "");
                }
                (found.len() == *cells).then_some(found)
            }
            Division::Aligned { rights, labels_end } => {
                let mut from = words.iter().take_while(|word| word.right <= *labels_end).count();
                let mut found = vec![span(&words[..from])];
                for right in rights {
                    let to = from + words[from..].iter().position(|word| word.right == *right)? + 1;
                    found.push(span(&words[from..to]));
                    from = to;
                }
                (from == words.len()).then_some(found)
            }
        }
    }

    fn aligned(lines: &[&str]) -> Option<Division> {
        let values =
            |line: &str| words(line).iter().rev().take_while(|word| is_value(&line[word.start..word.end])).count();
        let rows: Vec<&str> = lines.iter().copied().filter(|line| !is_aside(line) && values(line) > 0).collect();
        let last = words(rows.last()?);
        let body = rows.iter().skip(usize::from(rows.len() > 2));
        let columns = body.clone().map(|line| values(line)).min()?.min(last.len() - 1);
        let rights: Vec<usize> = last[last.len() - columns..].iter().map(|word| word.right).collect();
        let label_end = |line: &&str| words(line).iter().rev().nth(columns).map_or(0, |word| word.right);
        let labels_end = body.map(label_end).max()?;
        // The corner may be wider than the labels; it then ends at the first wide gap.
        let corner_end = |line: &&str| {
            let words = words(line);
            let at_gap = words.windows(2).find(|pair| pair[1].start - pair[0].end > 1 && pair[0].right < rights[0]);
            at_gap.filter(|_| !line.starts_with(' ')).map_or(0, |pair| pair[0].right)
        };
        (columns > 0).then(|| {
            let labels_end = lines.iter().map(corner_end).fold(labels_end, usize::max);
            Division::Aligned { rights: rights.clone(), labels_end }
        })
    }

    /// A data frame, whose columns of text are aligned to the right too, after a column of row names.
    fn frame(lines: &[&str]) -> Option<Division> {
        let rows: Vec<Vec<Word>> = lines.iter().filter(|line| !is_aside(line)).map(|line| words(line)).collect();
        let end = |row: &Vec<Word>| row.last().map(|word| word.right);
        let full: Vec<&Vec<Word>> = rows.iter().filter(|row| end(row) == rows.last().and_then(end)).collect();
        let labels_end = full.iter().skip(1).filter_map(|row| row.first()).map(|word| word.right).max()?;
        // Later row names may be longer than these, up to where the first column starts.
        let start = |row: &&Vec<Word>| row.iter().find(|word| word.right > labels_end).map(|word| word.left);
        let labels_end = full.iter().filter_map(start).min()?.saturating_sub(1).max(labels_end);
        let is_shared =
            |&right: &usize| full.iter().all(|row| row.binary_search_by_key(&right, |word| word.right).is_ok());
        let rights = full[0].iter().map(|word| word.right).filter(|&right| right > labels_end).filter(is_shared);
        Some(Division::Aligned { rights: rights.collect(), labels_end })
    }

    fn gaps(lines: &[&str], spaces: usize) -> Option<Division> {
        let cells = |line: &&str| words(line).chunk_by(|a, b| b.start - a.end < spaces).count();
        let counts: Vec<usize> = lines.iter().filter(|line| !is_aside(line)).map(cells).filter(|&n| n > 1).collect();
        Some(Division::Gaps { spaces, cells: commonest(&counts)? })
    }

    /// The division that suits the most lines, and how many. Of equals, the one that finds the most cells.
    fn best(lines: &[&str]) -> Option<(Division, usize)> {
        let candidates =
            [Division::frame(lines), Division::gaps(lines, 1), Division::gaps(lines, 2), Division::aligned(lines)];
        let scored = candidates.into_iter().flatten().map(|division| {
            let header = division.header(lines);
            let rows = lines.iter().enumerate().filter_map(|(at, line)| division.divide(line, Some(at) == header));
            let (suited, cells) =
                rows.filter(|row| row.len() > 1).fold((0, 0), |(suited, _), row| (suited + 1, row.len()));
            (division, suited, cells)
        });
        scored.max_by_key(|&(_, suited, cells)| (suited, cells)).map(|(division, suited, _)| (division, suited))
    }

    /// The line that the table starts with: the first that divides, and that another follows within two lines.
    fn header(&self, lines: &[&str]) -> Option<usize> {
        let followed = |at: usize| lines.iter().skip(at + 1).take(2).any(|line| self.divide(line, false).is_some());
        (0..lines.len()).find(|&at| self.divide(lines[at], true).is_some() && followed(at))
    }
}

fn first_lines(text: &str) -> Vec<&str> {
    text::lines(text).filter(|line| !trim(line).is_empty()).take(100).filter(|line| line.len() < 1 << 17).collect()
}

/// The share of lines that spaces divide evenly; 0 if they may as well be answers of several words.
pub(super) fn evenness(text: &str) -> f64 {
    let lines = first_lines(text);
    let Some((division, suited)) = Division::best(&lines) else { return 0.0 };
    let rows: Vec<Vec<&str>> = lines.iter().filter_map(|line| division.divide(line, false)).collect();
    let share = |test: &dyn Fn(&&Vec<&str>) -> bool| rows.iter().filter(test).count() as f64 / rows.len().max(1) as f64;
    let two_values = share(&|row| row.iter().filter(|cell| is_value(cell)).count() >= 2) >= 0.5;
    let laid_out = lines.iter().filter(|line| line.trim_end().contains("  ") || line.contains("\" ")).count();
    let every_line = suited == lines.len()
        && (suited >= 5 && share(&|row| row.len() >= 3) == 1.0
            || share(&|row| row.iter().any(|c| is_number(c))) >= 0.5);
    let table_lines = lines.iter().filter(|line| !is_aside(line)).count().max(1);
    let evenness = suited as f64 / table_lines as f64;
    let counts_alone = lines.len() == 1 && rows.iter().flatten().all(|cell| is_number(cell));
    let divided = (suited >= 2 || counts_alone) && (two_values || laid_out * 2 > suited || every_line);
    if divided && evenness >= 0.5 { evenness } else { 0.0 }
}

/// The text with tabs between its cells. Lines around the table stay whole.
pub(super) fn with_tabs(text: &str) -> String {
    let sample = first_lines(text);
    let Some((division, _)) = Division::best(&sample) else { return text.into() };
    let header = sample[division.header(&sample).unwrap_or(0)];
    let (mut plain, mut started) = (String::with_capacity(text.len()), false);
    for line in text::lines(text) {
        if is_types(line) {
            continue;
        }
        let is_header = std::ptr::eq(line, header);
        started |= is_header;
        let words = || words(line).iter().map(|word| &line[word.start..word.end]).collect::<Vec<_>>();
        let cells = match division.divide(line, is_header) {
            Some(cells) if started => cells,
            // A row with a cell too few or too many, which must be reported and not taken for a note.
            None if started && !is_aside(line) && words().len() > 1 && words().last().is_some_and(|w| is_value(w)) => {
                words()
            }
            // R prints the name of the column variable above the header, indented.
            _ if !started && line.starts_with("  ") => vec!["", line.trim()],
            _ => vec![line.trim()],
        };
        plain.push_str(&cells.join("\t"));
        plain.push('\n');
    }
    plain
}
