//! What the draws and the verdict say of each cell.

use serde::Serialize;

use super::posterior::CellDraws;
use super::table::level_of;
use super::{CellChoice, Posterior, Prior, Progress, Table, TableError, Verdict};
use crate::stats::{Level, SettingError, Summariser, Summary, density, descending};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Lift {
    pub median: f64,
    pub lower: f64,
    pub upper: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
#[derive(Clone, Debug)]
pub struct Findings {
    pub table: Table,
    pub posterior: Posterior,
    pub verdict: Verdict,
    pub cells: Vec<Cell>,
    pub level: Level,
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

impl Findings {
    pub(crate) fn new(
        table: Table,
        prior: &Prior,
        mut posterior: Posterior,
        verdict: Verdict,
        level: Level,
        progress: Progress,
    ) -> Self {
        let (mut draws, mut summariser) = (CellDraws::default(), Summariser::default());
        let (mut open_rows, mut open_columns) = (vec![false; table.height()], vec![false; table.width()]);
        for (i, j) in
            (0..table.counts.len()).filter(|&cell| prior.is_too_sure(&table, cell)).map(|cell| table.place(cell))
        {
            (open_rows[i], open_columns[j]) = (true, true);
        }
        // The cases in a cell's row or column, if it has an empty cell of which the prior is too sure.
        let thinnest_side = |cell: usize| {
            let (i, j) = table.place(cell);
            let sides =
                [open_rows[i].then_some(table.row_totals[i]), open_columns[j].then_some(table.column_totals[j])];
            sides.into_iter().flatten().reduce(f64::min).map(|cases| cases / table.effects[cell])
        };
        let summarise = |index: usize| {
            posterior.cell(&table, index, &mut draws);
            let mut probability = summariser.summarise(&draws.probability, level);
            let mut gap = summariser.summarise(&draws.gap, level);
            let (median, lower, upper) = summariser.median_and_interval(&draws.lift, level);
            let mut lift = Lift { median, lower, upper };
            let mut positive = share(&draws.gap, |gap| gap > 0.0);
            if prior.is_too_sure(&table, index) {
                // The exact upper bound for no success in n trials.
                let (n, independent) =
                    (posterior.base(&table, index) / table.effects[index], probability.mean - gap.mean);
                (probability.lower, probability.upper) = (0.0, probability.upper.max(1.0 - level.tail().powf(1.0 / n)));
                gap.upper = gap.upper.max(probability.upper - independent);
                (lift.lower, lift.upper) = (0.0, lift.upper.max(probability.upper / independent));
                positive = positive.max((1.0 - independent).powf(n));
            } else if let Some(n) = thinnest_side(index) {
                // What an empty cell beside it might hold would come out of this one.
                let (kept, independent) = (level.tail().powf(1.0 / n), probability.mean - gap.mean);
                if lift.median * kept < lift.lower {
                    lift.lower = lift.median * kept;
                    gap.lower = gap.lower.min(independent * (lift.lower - 1.0));
                    probability.lower = probability.lower.min(probability.median * kept);
                    positive = positive.min(if lift.median > 1.0 { 1.0 - lift.median.powf(-n) } else { 0.5 });
                }
            }
            let lift = (!has_too_few_cases(&table, index)).then_some(lift);
            let excludes_zero = gap.excludes(0.0);
            let is_same_way = (gap.mean > 0.0) == (verdict.scores[index] > 0.0);
            let stands_out = excludes_zero && verdict.beyond[index] && is_same_way && lift.is_some();
            if index.is_multiple_of(256) {
                progress(index as f64 / table.counts.len() as f64);
            }
            Cell { probability, gap, lift, positive, excludes_zero, stands_out }
        };
        let cells = (0..table.counts.len()).map(summarise).collect();
        posterior.forget_cells();
        Findings { table, posterior, verdict, cells, level }
    }

    /// Cell numbers: those that stand out first, and then by how far each is from independence.
    pub fn ranked(&self) -> Vec<usize> {
        let distances: Vec<f64> = self.verdict.scores.iter().map(|score| score.abs()).collect();
        let (standing_out, others): (Vec<usize>, Vec<usize>) =
            descending(&distances).into_iter().partition(|&cell| self.cells[cell].stands_out);
        [standing_out, others].concat()
    }

    pub fn row_margins(&self) -> Vec<Summary> {
        self.posterior.rows.iter().map(|draws| Summary::of(draws, self.level)).collect()
    }

    pub fn column_margins(&self) -> Vec<Summary> {
        self.posterior.columns.iter().map(|draws| Summary::of(draws, self.level)).collect()
    }

    /// The chosen cell, by default the first in rank, against a gap of by default one percentage point.
    pub fn detail(&self, choice: &CellChoice) -> Result<CellDetail, TableError> {
        let (first_row, first_column) = self.table.place(self.ranked()[0]);
        let i = choice.row.as_ref().map_or(Ok(first_row), |label| level_of(&self.table.rows, label))?;
        let j = choice.column.as_ref().map_or(Ok(first_column), |label| level_of(&self.table.columns, label))?;
        let size = SettingError::check("cell.size", choice.size.unwrap_or(0.01), 0.0..=1.0)?;
        let cell = i * self.table.width() + j;
        let gaps = self.posterior.cell_draws(&self.table, cell).gap;
        let (above, below) = (share(&gaps, |gap| gap > size), share(&gaps, |gap| gap < -size));
        Ok(CellDetail { cell, size, above, below, gap_density: density(&gaps) })
    }
}

pub(super) fn has_too_few_cases(table: &Table, cell: usize) -> bool {
    table.counts[cell] == 0.0 && table.expected(cell) < 3.0
}

#[inline(never)]
pub(super) fn share(draws: &[f64], is_counted: impl Fn(f64) -> bool) -> f64 {
    draws.iter().filter(|&&draw| is_counted(draw)).count() as f64 / draws.len() as f64
}
