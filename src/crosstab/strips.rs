//! A large table as narrow tables, so that its cells are drawn only once.
//!
//! A cell's gap needs its margins, and those need every cell, which are too many to keep. But merging cells of a
//! Dirichlet gives a Dirichlet. So a few columns, beside one that merges all the others, make a table in which those
//! columns' cells and margins have exactly their posterior in the whole table, and whose draws can be kept.

use serde::{Deserialize, Serialize};

use super::posterior::MOST_KEPT;
use super::table::transpose;
use super::unseen::{Source, Unseen};
use super::{Findings, Fixed, Margins, Posterior, Table, TableSettings};

/// With its merged level, the longest strip has as many values at the default number of draws as can be kept.
const LEVELS_A_STRIP: usize = 9;

/// The cells in the standard arrangement. Each line crosses every strip, and is a fixed row or column if there are such.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Strips {
    lines: Vec<Vec<usize>>,
}

/// One strip as a table of its own. Its rows are the lines, and its last column is the rest of each.
pub(super) struct Strip {
    table: Table,
    posterior: Posterior,
    unseen: Unseen,
    /// Each cell's number in the whole table, and in this one.
    pub cells: Vec<(usize, usize)>,
}

impl Strip {
    pub fn source(&self) -> Source<'_> {
        Source::new(&self.table, &self.posterior, &self.unseen)
    }

    /// The number here of a cell of the whole table.
    pub fn number_of(&self, cell: usize) -> usize {
        self.cells.iter().find(|(in_whole, _)| *in_whole == cell).expect("the strip holds the cell").1
    }
}

impl Strips {
    /// `None` for a table that is drawn whole. Cells with different design effects do not merge into a Gamma weight,
    /// and separate margins are not those of the cells.
    pub fn of(table: &Table, settings: &TableSettings, draws: usize) -> Option<Self> {
        let is_kept_whole = table.counts.len() <= MOST_KEPT / draws;
        if !table.is_large() || is_kept_whole || table.has_design_effects() || settings.margins == Margins::Separate {
            return None;
        }
        let (mut cells, mut width) = table.standard_cells();
        let lines_are_rows = table.place(cells[0]).0 == table.place(cells[1]).0;
        if settings.fixed == if lines_are_rows { Fixed::Columns } else { Fixed::Rows } {
            (cells, width) = (transpose(&cells, width), cells.len() / width);
        }
        Some(Strips { lines: cells.chunks(width).map(Vec::from).collect() })
    }

    pub fn count(&self) -> usize {
        self.lines[0].len().div_ceil(LEVELS_A_STRIP)
    }

    /// The number of the strip that has this cell.
    pub fn holding(&self, cell: usize) -> usize {
        let level = self.lines.iter().find_map(|line| line.iter().position(|&other| other == cell));
        level.expect("every cell is in a line") / LEVELS_A_STRIP
    }

    pub fn draw(&self, number: usize, whole: &Findings) -> Strip {
        let first = number * LEVELS_A_STRIP;
        let end = self.lines[0].len().min(first + LEVELS_A_STRIP);
        // For each cell of the strip, the cells of the whole table that it stands for.
        let (mut groups, mut cells) = (Vec::new(), Vec::new());
        for line in &self.lines {
            for &cell in &line[first..end] {
                cells.push((cell, groups.len()));
                groups.push(vec![cell]);
            }
            groups.push([&line[..first], &line[end..]].concat());
        }
        let table = whole.table.merged(&groups, end - first + 1);
        let posterior = whole.posterior.merged(&groups, number).drawn(&table, &mut |_| ());
        Strip { unseen: whole.unseen.merged(&groups, table.width()), table, posterior, cells }
    }
}

impl Table {
    /// A table of `width` columns with no labels or design effects, whose counts are the sums of these groups of cells.
    pub(super) fn merged(&self, groups: &[Vec<usize>], width: usize) -> Table {
        let sum = |group: &Vec<usize>| group.iter().map(|&cell| self.counts[cell]).sum();
        Table::unlabelled(groups.iter().map(sum).collect(), width)
    }
}
