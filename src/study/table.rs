//! A cross table of a data set.

use crate::crosstab::{
    Crosstab, Progress, Scanned, TableError, TableNotice, TableSettings, Tabulated, scan, tabulate, tabulate_groups,
};
use crate::data::{Dataset, Kind};
use crate::stats::Sampling;

pub struct TableStudy {
    pub settings: TableSettings,
    /// With its empty levels.
    pub tabulated: Tabulated,
    /// The counts can be shown even where they cannot be analysed.
    pub crosstab: Result<Crosstab, TableError>,
    /// One for each answer of the splitting column.
    pub groups: Vec<(String, Result<Crosstab, TableError>)>,
    /// The cases that left that column blank, and so are in no group.
    pub ungrouped: f64,
    pub scanned: Vec<Scanned>,
    /// The numeric columns, which a scan passes over.
    pub unscanned: Vec<String>,
    pub sampling: Sampling,
}

impl TableStudy {
    pub fn new(
        dataset: &Dataset,
        settings: &TableSettings,
        sampling: Sampling,
        progress: Progress,
    ) -> Result<Self, TableError> {
        let (tabulated, groups) = (tabulate(dataset, settings)?, tabulate_groups(dataset, settings)?);
        let tables = (groups.len() + 1) as f64;
        let mut analyse = |table: &Tabulated, index: usize, sampling| {
            Crosstab::new(table, settings, sampling, &mut |done| progress((index as f64 + done) / tables))
        };
        let crosstab = analyse(&tabulated, 0, sampling);
        let group = |((label, table), index): ((String, Tabulated), usize)| {
            (label, analyse(&table, index, sampling.with_seed(sampling.seed.at(index))))
        };
        let groups = groups.into_iter().zip(1..).map(group).collect();
        let ungrouped = match (dataset.records(), &settings.split) {
            (Some(records), Some(name)) if !settings.blanks => records.variable(name)?.summary.missing,
            _ => 0.0,
        };
        let (scanned, unscanned) = match dataset.records() {
            Some(records) if settings.scan => {
                let numeric = records.variables().iter().filter(|variable| variable.kind == Kind::Numeric);
                (scan(records, settings, sampling)?, numeric.map(|variable| variable.name.clone()).collect())
            }
            _ => Default::default(),
        };
        Ok(TableStudy {
            settings: settings.clone(),
            tabulated,
            crosstab,
            groups,
            ungrouped,
            scanned,
            unscanned,
            sampling,
        })
    }

    pub fn notices(&self) -> impl Iterator<Item = &TableNotice> {
        self.tabulated.notices.iter().chain(self.crosstab.iter().flat_map(|crosstab| &crosstab.notices))
    }
}
