//! The Dirichlet prior: pseudo-counts for each cell.

use super::{PriorChoice, Table, TableError};
use crate::data::{self, Axis, Content, CountTable, ReadSettings, Source};
use crate::stats::{Level, SettingError};

const LARGEST: f64 = 1e12;

#[derive(Clone, Debug, PartialEq)]
pub struct Prior {
    pub pseudo_counts: Vec<f64>,
    /// The user's number, if there is one for all cells.
    pub per_cell: Option<f64>,
    /// Which cells took the default.
    is_default: Vec<bool>,
}

impl Prior {
    /// A cell that is given no pseudo-count gets min(1, expected count / 10), which cannot outweigh a thin table.
    /// `given` is the table with its empty levels, by which an unlabelled prior is laid out.
    pub fn new(choice: Option<&PriorChoice>, given: &CountTable, table: &Table) -> Result<Self, TableError> {
        let unlabelled = |counts| CountTable { counts, ..given.clone() };
        let wrong_shape =
            || TableError::PriorShape { rows: given.rows.labels.len(), columns: given.columns.labels.len() };
        let mut per_cell = None;
        let chosen = match choice {
            None => return Ok(Prior::default_for(table)),
            Some(PriorChoice::PerCell(number)) => {
                per_cell = Some(SettingError::check("prior", *number, 0.001..=LARGEST)?);
                vec![*number; table.counts.len()]
            }
            Some(PriorChoice::Counts(rows)) => {
                if rows.len() != given.rows.labels.len()
                    || rows.iter().any(|row| row.len() != given.columns.labels.len())
                {
                    return Err(wrong_shape());
                }
                by_label(&unlabelled(rows.concat()), table)?
            }
            Some(PriorChoice::Pasted(text)) => {
                let read = data::read(&Source::from_text(text.clone()), &ReadSettings::default());
                let Content::Counts(pasted) = read.map_err(TableError::PriorUnreadable)?.content else {
                    return Err(wrong_shape());
                };
                let is_bare =
                    |axis: &Axis, like: &Axis| (1..=like.labels.len()).map(|n| n.to_string()).eq(axis.labels.clone());
                if is_bare(&pasted.rows, &given.rows) && is_bare(&pasted.columns, &given.columns) {
                    by_label(&pasted, table).or_else(|_| by_label(&unlabelled(pasted.counts), table))?
                } else {
                    by_label(&pasted, table)?
                }
            }
        };
        let mut prior = Prior { per_cell, ..Prior::default_for(table) };
        for (cell, count) in chosen.into_iter().enumerate() {
            if SettingError::check("prior", count, 0.0..=LARGEST)? > 0.0 {
                (prior.pseudo_counts[cell], prior.is_default[cell]) = (count, false);
            }
        }
        Ok(prior)
    }

    pub fn default_for(table: &Table) -> Self {
        let pseudo_counts = (0..table.counts.len()).map(|cell| (table.expected(cell) / 10.0).clamp(1e-30, 1.0));
        Prior { pseudo_counts: pseudo_counts.collect(), per_cell: None, is_default: vec![true; table.counts.len()] }
    }

    pub fn is_default(&self) -> bool {
        self.is_default.iter().all(|&is_default| is_default)
    }

    /// The posterior's Dirichlet parameters.
    pub(super) fn shapes(&self, table: &Table) -> Vec<f64> {
        table
            .counts
            .iter()
            .zip(&table.effects)
            .zip(&self.pseudo_counts)
            .map(|((count, effect), prior)| count / effect + prior)
            .collect()
    }

    /// A default prior under 1 is too sure that an empty cell is nearly impossible.
    pub(super) fn is_too_sure(&self, table: &Table, cell: usize) -> bool {
        table.counts[cell] == 0.0 && self.is_default[cell] && self.pseudo_counts[cell] < 1.0
    }

    /// How many cells' intervals move by over a quarter of their width when the prior is halved or doubled.
    /// Each cell is a Beta, taken as its mean and sd.
    pub fn sensitive_cells(&self, table: &Table, level: Level) -> usize {
        let (prior_total, z): (f64, f64) = (self.pseudo_counts.iter().sum(), level.z());
        let interval = |cell: usize, factor: f64| {
            let total = table.total + factor * prior_total;
            let mean = (table.counts[cell] + factor * self.pseudo_counts[cell]) / total;
            (mean, z * (mean * (1.0 - mean) / (total + 1.0)).sqrt())
        };
        let is_sensitive = |cell: usize| {
            let (mean, half) = interval(cell, 1.0);
            [0.5, 2.0].iter().any(|&factor| {
                let (moved_mean, moved_half) = interval(cell, factor);
                (moved_mean - mean).abs() + (moved_half - half).abs() > half / 2.0
            })
        };
        (0..table.counts.len()).filter(|&cell| !self.is_too_sure(table, cell) && is_sensitive(cell)).count()
    }
}

/// The pseudo-counts in the table's order, whichever way round they were given.
fn by_label(prior: &CountTable, table: &Table) -> Result<Vec<f64>, TableError> {
    let find = |axis: &Axis, label: &str| {
        axis.labels
            .iter()
            .position(|level| level == label)
            .ok_or_else(|| TableError::PriorLacksLevel { label: label.into() })
    };
    let lay_out = |is_transposed: bool| {
        let value = |cell| {
            let (row, column) = table.labels(cell);
            let (row, column) = if is_transposed { (column, row) } else { (row, column) };
            Ok(prior.counts[find(&prior.rows, row)? * prior.columns.labels.len() + find(&prior.columns, column)?])
        };
        (0..table.counts.len()).map(value).collect::<Result<Vec<f64>, TableError>>()
    };
    let is_turned = prior.rows.name.is_some() && prior.rows.name == table.columns.name;
    lay_out(is_turned).or_else(|error| lay_out(!is_turned).map_err(|_| error))
}
