//! Divides the lines of one printed table into cells, in whichever way suits the most of them.

use super::columns::Columns;
use super::lines::{Ruler, is_aside, is_content, span};
use super::typed::Typed;
use crate::data::separator::commonest;
use crate::data::words::is_value;

/// The lines by which a way is chosen.
const SAMPLE: usize = 300;

/// A table with tabs between its cells, line for line.
pub(super) struct Panel {
    pub lines: Vec<String>,
    pub header: usize,
    /// How many cells a row has, and how many of them label it.
    pub cells: usize,
    pub labels: usize,
    /// How many lines took part.
    pub suited: usize,
    pub is_aligned: bool,
}

enum Division {
    Aligned(Columns),
    /// At runs of at least so many spaces.
    Gaps {
        spaces: usize,
        cells: usize,
    },
    Typed(Typed),
}

impl Panel {
    /// Of ways that suit as many lines, the one that finds the most cells; but labels that all have two words are no
    /// reason to doubt a table that is padded with spaces and comes apart cleanly there.
    pub fn of(lines: &[&str]) -> Option<Panel> {
        let sample = &lines[..lines.len().min(SAMPLE)];
        let typed = Typed::find(sample.iter().filter(|line| is_content(line)).map(|line| between_gaps(line, 1)));
        if let Some(typed @ Typed { has_stem: true, .. }) = typed {
            return Some(Division::Typed(typed).apply(lines));
        }
        let mut candidates = vec![typed.map(Division::Typed), Division::gaps(sample, 1), Division::gaps(sample, 2)];
        let mut align = |ruler| candidates.push(Columns::find(sample, ruler).map(Division::Aligned));
        if !sample.iter().all(|line| line.is_ascii()) {
            align(Ruler::Narrow);
            let last_row = sample.iter().rfind(|line| line.starts_with("  ") && is_content(line));
            last_row.into_iter().for_each(|row| align(Ruler::ShortHeader(Ruler::Wide.end(row))));
        }
        align(Ruler::Wide);
        let tried = candidates.into_iter().flatten().map(|division| (division.apply(sample), division));
        let is_padded = sample.iter().any(|line| is_content(line) && line.contains("  "));
        let rank = |(panel, division): &(Panel, Division)| {
            let has_no_gap = !panel.rows().any(|row| row.contains("  "));
            let is_clean = match division {
                Division::Aligned(_) => has_no_gap,
                Division::Typed(_) => false,
                Division::Gaps { spaces, .. } => {
                    *spaces > 1 && panel.rows().skip(1).all(|row| row.split('\t').skip(1).all(is_value))
                }
            };
            (panel.suited, is_padded && is_clean, panel.cells - panel.labels, has_no_gap)
        };
        let (panel, best) = tried.max_by_key(rank)?;
        Some(if lines.len() > SAMPLE { best.apply(lines) } else { panel })
    }

    /// The header, and the lines under it that are divided.
    pub fn rows(&self) -> impl Iterator<Item = &String> {
        self.lines[self.header..].iter().filter(|line| line.contains('\t'))
    }

    /// The name over the columns, after a tab.
    pub fn banner(&self) -> Option<&String> {
        self.lines[..self.header].last().filter(|line| line.starts_with('\t'))
    }
}

impl Division {
    fn gaps(lines: &[&str], spaces: usize) -> Option<Division> {
        let cells = |line: &&str| between_gaps(line, spaces).len();
        let counts: Vec<usize> = lines.iter().filter(|line| !is_aside(line)).map(cells).filter(|&n| n > 1).collect();
        Some(Division::Gaps { spaces, cells: commonest(&counts)? })
    }

    fn apply(&self, lines: &[&str]) -> Panel {
        let (start, head, labels) = match self {
            Division::Aligned(columns) => columns.head(lines),
            &Division::Gaps { spaces, cells } => {
                let (start, header) = header(lines, spaces, cells);
                (start, vec![header], 1)
            }
            Division::Typed(typed) => {
                let start = lines.iter().position(|line| is_content(line)).unwrap_or(0);
                (start, vec![typed.with_tabs(&between_gaps(lines[start], 1))], 1)
            }
        };
        // R prints the name of the column variable above the header, indented.
        let above = |line: &&str| format!("{}{}", if line.starts_with("  ") { "\t" } else { "" }, line.trim());
        let (header, cells) = (start + head.len() - 1, head[head.len() - 1].split('\t').count());
        let mut suited = lines[start..=header].iter().filter(|line| is_content(line)).count();
        let mut tabbed: Vec<String> = lines[..start].iter().map(above).chain(head).collect();
        let mut outer = Vec::new();
        for line in &lines[header + 1..] {
            let divided = match self {
                _ if !is_content(line) => None,
                Division::Aligned(columns) => columns.row(line, &mut outer),
                Division::Typed(typed) => {
                    Some(between_gaps(line, 1)).filter(|row| typed.suits(row)).map(|row| typed.with_tabs(&row))
                }
                &Division::Gaps { spaces, cells } => {
                    Some(between_gaps(line, spaces)).filter(|row| row.len() == cells).map(|row| row.join("\t"))
                }
            };
            suited += usize::from(divided.is_some());
            tabbed.push(divided.unwrap_or_else(|| unsuited(line)));
        }
        Panel { lines: tabbed, header, cells, labels, suited, is_aligned: matches!(self, Division::Aligned(_)) }
    }
}

fn between_gaps(line: &str, spaces: usize) -> Vec<&str> {
    // The quick way for large files of plain words and numbers.
    if spaces == 1 && line.bytes().all(|byte| matches!(byte, b' ' | b'*'..=b'_' | b'a'..=b'z')) {
        return line.split_ascii_whitespace().collect();
    }
    Ruler::Wide.words(line).chunk_by(|a, b| b.start - a.end < spaces).map(|words| span(line, words)).collect()
}

/// The first line that divides, with or without a corner, and that another follows within two lines.
fn header(lines: &[&str], spaces: usize, cells: usize) -> (usize, String) {
    let content = |from: usize| (from..lines.len()).filter(|&at| is_content(lines[at]));
    let count = |at: usize| between_gaps(lines[at], spaces).len();
    let fits = |&at: &usize| (cells.max(3) - 1..=cells).contains(&count(at));
    let is_followed = |&at: &usize| content(at + 1).take(2).any(|below| count(below) == cells);
    let start = content(0).filter(fits).find(is_followed).or(content(0).find(fits)).unwrap_or(0);
    let corner = if count(start) < cells { "\t" } else { "" };
    (start, format!("{corner}{}", between_gaps(lines[start], spaces).join("\t")))
}

/// A row with a cell too few or too many must be reported, and not taken for a note.
fn unsuited(line: &str) -> String {
    let words = between_gaps(line, 1);
    let is_row = !is_aside(line) && !line.contains(" = ") && words.last().is_some_and(|last| is_value(last));
    if is_row { words.join("\t") } else { line.trim().into() }
}
