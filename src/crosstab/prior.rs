//! The Dirichlet prior: pseudo-counts for each cell.

use super::{PriorChoice, Table, TableError, TableSettings, Tabulated, tabulate};
use crate::data::{self, Axis, CountTable, ReadSettings, Source};
use crate::failure::Failure;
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
    pub fn new(settings: &TableSettings, tabulated: &Tabulated, table: &Table) -> Result<Self, Failure> {
        let (given, mut per_cell) = (&tabulated.counts, None);
        let chosen = match &settings.prior {
            None => return Ok(Prior::default_for(table)),
            Some(PriorChoice::PerCell(number)) => {
                per_cell = Some(SettingError::check("prior", *number, 0.001..=LARGEST)?);
                vec![*number; table.counts.len()]
            }
            Some(PriorChoice::Counts(rows)) => {
                if rows.len() != given.rows.labels.len()
                    || rows.iter().any(|row| row.len() != given.columns.labels.len())
                {
                    return Err(wrong_shape(given).into());
                }
                tabulated.without_empty_levels(&rows.concat())
            }
            Some(PriorChoice::Pasted(text)) => {
                // It may be laid out as the data are, or as the table that is made from them.
                let read = |reading: &ReadSettings| read_pasted(text, reading, settings, tabulated, table);
                read(&tabulated.reading).or_else(|_| read(&ReadSettings::default()))?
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

    /// Whether it brings evidence of its own, as a table does, or more than one pseudo-case a cell.
    pub fn is_in_force(&self) -> bool {
        self.per_cell.map_or(!self.is_default(), |count| count > 1.0)
    }

    /// The pseudo-counts that the user gave, and 0 for the other cells.
    pub fn given(&self) -> impl Iterator<Item = f64> {
        self.pseudo_counts
            .iter()
            .zip(&self.is_default)
            .map(|(&count, &is_default)| if is_default { 0.0 } else { count })
    }

    /// The table with the pseudo-counts of a prior that is in force added to it.
    pub(super) fn basis(&self, table: &Table) -> Table {
        let share = f64::from(self.is_in_force());
        let added = self.given().zip(&table.effects).map(|(count, effect)| share * count * effect);
        table.with_counts(table.counts.iter().zip(added).map(|(count, added)| count + added).collect())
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
        let table = &table.effective();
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

fn wrong_shape(given: &CountTable) -> TableError {
    TableError::PriorShape { rows: given.rows.labels.len(), columns: given.columns.labels.len() }
}

fn read_pasted(
    text: &str,
    reading: &ReadSettings,
    settings: &TableSettings,
    tabulated: &Tabulated,
    table: &Table,
) -> Result<Vec<f64>, Failure> {
    let given = &tabulated.counts;
    let dataset = data::read(&Source::from_text(text.into()), reading).map_err(TableError::PriorUnreadable)?;
    let sides = TableSettings {
        rows: settings.rows.clone(),
        columns: settings.columns.clone(),
        blanks: settings.blanks,
        ..TableSettings::default()
    };
    let mut pasted = tabulate(&dataset, &sides).map_err(|_| wrong_shape(given))?.counts;
    by_label(&pasted, table).or_else(|error| {
        // Without labels, visitors and conversions could not be told from the two outcomes.
        if tabulated.reading.subtract_part {
            return Err(error);
        }
        // A side that was pasted without labels has the table's, in their order.
        for (side, like) in [(&mut pasted.rows, &given.rows), (&mut pasted.columns, &given.columns)] {
            if (1..=like.labels.len()).map(|level| level.to_string()).eq(side.labels.clone()) {
                side.labels.clone_from(&like.labels);
            }
        }
        by_label(&pasted, table)
    })
}

/// The pseudo-counts in the table's order, whichever way round they were given.
fn by_label(prior: &CountTable, table: &Table) -> Result<Vec<f64>, Failure> {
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
        (0..table.counts.len()).map(value).collect::<Result<Vec<f64>, Failure>>()
    };
    let is_turned = prior.rows.name.is_some() && prior.rows.name == table.columns.name;
    lay_out(is_turned).or_else(|error| lay_out(!is_turned).map_err(|_| error))
}
