//! What the draws and the verdict say of each cell.

use serde::{Deserialize, Serialize};

use super::draws::{CellDraws, share};
use super::strips::Strips;
use super::table::level_of;
use super::trend::trend;
use super::unseen::{Source, Unseen};
use super::{CellChoice, Posterior, Prior, Progress, Summarising, Table, Verdict};
use crate::failure::Failure;
use crate::stats::{Level, SettingError, Summariser, Summary, density, descending};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lift {
    pub median: f64,
    pub lower: f64,
    pub upper: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cell {
    pub probability: Summary,
    pub gap: Summary,
    /// `None` for an empty cell with an expected count under 3: too few cases.
    pub lift: Option<Lift>,
    /// The probability that the gap is positive.
    pub positive: f64,
    pub excludes_zero: bool,
    /// The interval excludes zero, and the cell is beyond the largest one of independent tables.
    pub stands_out: bool,
}

/// A table with its posterior, summarised. Observed tables and class comparisons both end here.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    pub table: Table,
    /// The counts that every claim rests on: the table's, plus the pseudo-counts of a prior that is in force.
    pub basis: Table,
    pub posterior: Posterior,
    pub verdict: Verdict,
    pub cells: Vec<Cell>,
    pub level: Level,
    /// Where both sides have an order and there is a clear direction: whether high goes with high.
    pub rises: Option<bool>,
    pub(super) unseen: Unseen,
    /// Where the cells are summarised from strips, and not from draws of the whole table.
    pub(super) strips: Option<Strips>,
}

/// One cell, closely.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CellDetail {
    #[serde(skip)]
    pub cell: usize,
    pub size: f64,
    /// The probabilities that the gap is over `size`, and under minus `size`.
    pub above: f64,
    pub below: f64,
    #[serde(skip)]
    pub gap_density: Vec<(f64, f64)>,
}

impl Cell {
    /// From its draws alone. Whether it stands out is settled later.
    fn of(draws: &CellDraws, has_lift: bool, summariser: &mut Summariser, level: Level) -> Cell {
        let lift = has_lift.then(|| summariser.median_and_interval(&draws.lift, level));
        Cell {
            probability: summariser.summarise(&draws.probability, level),
            gap: summariser.summarise(&draws.gap, level),
            lift: lift.map(|(median, lower, upper)| Lift { median, lower, upper }),
            positive: share(&draws.gap, |gap| gap > 0.0),
            excludes_zero: false,
            stands_out: false,
        }
    }

    /// Keeps to what other draws of the cell would also claim. An empty cell's probability is left to its closed form.
    fn widen(&mut self, other: &CellDraws, is_empty: bool, summariser: &mut Summariser, level: Level) {
        let mut reach = |draws: &[f64], lower: &mut f64, upper: &mut f64| {
            let (_, low, high) = summariser.median_and_interval(draws, level);
            (*lower, *upper) = (lower.min(low), upper.max(high));
        };
        if !is_empty {
            reach(&other.probability, &mut self.probability.lower, &mut self.probability.upper);
        }
        reach(&other.gap, &mut self.gap.lower, &mut self.gap.upper);
        if let Some(lift) = &mut self.lift {
            reach(&other.lift, &mut lift.lower, &mut lift.upper);
        }
        // Of the range between the two probabilities, the point that is nearest to a half.
        let positive = share(&other.gap, |gap| gap > 0.0);
        self.positive = 0.5_f64.clamp(self.positive.min(positive), self.positive.max(positive));
    }
}

impl Findings {
    pub(crate) fn new(
        table: Table,
        prior: &Prior,
        posterior: Posterior,
        verdict: Verdict,
        level: Level,
        progress: Progress,
    ) -> Self {
        let mut findings = Findings::without_cells(table, prior, posterior, None, verdict, level);
        Summarising::run_here(&mut findings, progress);
        findings
    }

    /// For a [`Summarising`] job to complete.
    pub(super) fn without_cells(
        table: Table,
        prior: &Prior,
        posterior: Posterior,
        strips: Option<Strips>,
        verdict: Verdict,
        level: Level,
    ) -> Self {
        let (basis, unseen) = (prior.basis(&table), Unseen::new(&table, prior, posterior.draws()));
        Findings { table, basis, posterior, verdict, cells: Vec::new(), level, rises: None, unseen, strips }
    }

    pub fn is_complete(&self) -> bool {
        !self.cells.is_empty()
    }

    pub(super) fn source(&self) -> Source<'_> {
        Source::new(&self.table, &self.posterior, &self.unseen)
    }

    /// Each of `cells` is a number in this table, and that cell's number in the source.
    pub(super) fn summarise(
        &self,
        mut source: Source,
        cells: impl Iterator<Item = (usize, usize)>,
    ) -> Vec<(usize, Cell)> {
        let Findings { table, basis, posterior, verdict, level, unseen, .. } = self;
        let mut summariser = Summariser::default();
        let summarise = |(index, in_source)| {
            let ((drawn, alternatives), is_empty) = (source.draw(in_source), unseen.is_empty(index));
            let mut cell = Cell::of(drawn, !has_too_few_cases(basis, index), &mut summariser, *level);
            for alternative in alternatives {
                cell.widen(alternative, is_empty, &mut summariser, *level);
            }
            if is_empty {
                // The cell's own interval has a closed form: the exact one for no success in n trials.
                let n = posterior.base(table, index) / table.effect(index);
                (cell.probability.lower, cell.probability.upper) =
                    (0.0, cell.probability.upper.max(1.0 - level.tail().powf(1.0 / n)));
                cell.lift = cell.lift.map(|lift| Lift { lower: 0.0, ..lift });
            }
            let is_same_way = (cell.gap.mean > 0.0) == (verdict.scores[index] > 0.0);
            cell.excludes_zero = cell.gap.excludes(0.0);
            cell.stands_out = cell.excludes_zero && verdict.beyond[index] && is_same_way && cell.lift.is_some();
            (index, cell)
        };
        cells.map(summarise).collect()
    }

    pub(super) fn take_cells(&mut self, cells: Vec<Cell>) {
        self.cells = cells;
        self.rises = trend(self);
        self.posterior.forget_cells();
    }

    /// The direction that the headline gives: 1, -1, or 0 for none.
    pub fn trend(&self) -> i8 {
        self.rises.filter(|_| self.verdict.associated).map_or(0, |rises| if rises { 1 } else { -1 })
    }

    /// Cell numbers: those that stand out first, and then by how far each is from independence.
    pub fn ranked(&self) -> Vec<usize> {
        let (cells, _) = self.table.standard_cells();
        let distances: Vec<f64> = cells.iter().map(|&cell| self.verdict.scores[cell].abs()).collect();
        let (standing_out, others): (Vec<usize>, Vec<usize>) =
            descending(&distances).into_iter().map(|place| cells[place]).partition(|&cell| self.cells[cell].stands_out);
        [standing_out, others].concat()
    }

    pub fn row_margins(&self) -> Vec<Summary> {
        self.posterior.margins(&self.table).rows.iter().map(|draws| Summary::of(draws, self.level)).collect()
    }

    pub fn column_margins(&self) -> Vec<Summary> {
        self.posterior.margins(&self.table).columns.iter().map(|draws| Summary::of(draws, self.level)).collect()
    }

    /// The chosen cell, by default the first in rank, against a gap of by default one percentage point.
    pub fn detail(&self, choice: &CellChoice) -> Result<CellDetail, Failure> {
        let (first_row, first_column) = self.table.place(self.ranked()[0]);
        let i = choice.row.as_ref().map_or(Ok(first_row), |label| level_of(&self.table.rows, label))?;
        let j = choice.column.as_ref().map_or(Ok(first_column), |label| level_of(&self.table.columns, label))?;
        let size = SettingError::check("cell.size", choice.size.unwrap_or(0.01), 0.0..=1.0)?;
        let cell = i * self.table.width() + j;
        // From the very draws that the cell was summarised from.
        let strip = self.strips.as_ref().map(|strips| strips.draw(strips.holding(cell), self));
        let (mut source, in_source) = match &strip {
            Some(strip) => (strip.source(), strip.number_of(cell)),
            None => (self.source(), cell),
        };
        let (drawn, alternatives) = source.draw(in_source);
        let least = |is_counted: &dyn Fn(f64) -> bool| {
            alternatives.iter().chain([drawn]).map(|draws| share(&draws.gap, is_counted)).fold(1.0, f64::min)
        };
        let (above, below) = (least(&|gap| gap > size), least(&|gap| gap < -size));
        Ok(CellDetail { cell, size, above, below, gap_density: density(&drawn.gap) })
    }
}

pub(super) fn has_too_few_cases(table: &Table, cell: usize) -> bool {
    table.counts[cell] == 0.0 && table.expected(cell) < 3.0
}
