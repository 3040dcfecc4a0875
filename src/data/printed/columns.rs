//! Divides the header and the rows of an aligned table, and makes one header of its levels and names.

use super::alignment::{Alignment, Under};
use super::lines::{Ruler, Word, span};
use crate::data::text::{inherit, join};

pub(super) struct Columns {
    alignment: Alignment,
    ruler: Ruler,
    /// How many cells label a row.
    labels: usize,
    /// Whether the columns are the levels of a variable, as in a cross table.
    is_crossed: bool,
}

impl Columns {
    pub fn find(lines: &[&str], ruler: Ruler) -> Option<Columns> {
        let mut columns = Columns { alignment: Alignment::find(lines, ruler)?, ruler, labels: 1, is_crossed: false };
        let Alignment { cuts, rights, header, under } = &columns.alignment;
        match under {
            Under::Row => {}
            // The unnamed first column only numbers the rows.
            Under::Types => columns.labels = usize::from(columns.cells(lines[header.start])[0].is_empty()),
            Under::Names => {
                columns.labels = (cuts.len() + 1).checked_sub(rights.len()).filter(|&labels| labels > 0)?;
                columns.is_crossed = header.clone().any(|at| !columns.level(lines[at]).0.is_empty());
            }
        }
        Some(columns)
    }

    fn divide<'w>(&self, mut words: &'w [Word]) -> Vec<&'w [Word]> {
        let take = |&cut: &usize| {
            let cell;
            (cell, words) = words.split_at(words.iter().take_while(|word| word.left < cut).count());
            cell
        };
        self.alignment.cuts.iter().chain(&[usize::MAX]).map(take).collect()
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
            && word.left == self.alignment.cuts[self.labels - 1] + 1
        {
            (name, cells[self.labels]) = first.split_at(1);
        }
        (span(line, name), cells[self.labels..].iter().map(|cell| span(line, cell)).collect())
    }

    /// The line at which the table starts, its lines down to the first row, and how many cells label a row. The last
    /// of the lines is the whole header, under the name of the column variable.
    pub fn head(&self, lines: &[&str]) -> (usize, Vec<String>, usize) {
        let (start, under) = (self.alignment.header.start, self.alignment.header.end);
        match self.alignment.under {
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
                let labels: Vec<String> = (0..self.alignment.rights.len()).map(label).collect();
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
        if self.alignment.under == Under::Types {
            return Some(cells[self.labels..].join("\t"));
        }
        let mut ends = divided.iter().rev().zip(self.alignment.rights.iter().rev());
        let is_aligned = ends.all(|(cell, &right)| cell.last().is_none_or(|last| last.right == right));
        (is_aligned && !cells[cells.len() - 1].is_empty()).then_some(())?;
        if self.alignment.under == Under::Row {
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
