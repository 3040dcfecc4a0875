//! A cross table of a data set.

use crate::crosstab::{
    Crosstab, Findings, PriorChoice, Progress, Reversal, Scanned, TableError, TableNotice, TableSettings, Tabulated,
    reversal, scan, tabulate, tabulate_groups,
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
    /// Where the groups tell another story than the whole table.
    pub reversal: Option<Reversal>,
    pub scanned: Vec<Scanned>,
    /// The name of the column that a scan sets the others against.
    pub scanned_by: String,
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
        let mut analyse = |table: &Tabulated, settings, index: usize| {
            Crosstab::new(table, settings, sampling, &mut |done| progress((index as f64 + done) / tables))
        };
        let crosstab = analyse(&tabulated, settings, 0);
        // A prior table describes all the cases together, and says nothing of any one group.
        let prior = settings.prior.clone().filter(|prior| matches!(prior, PriorChoice::PerCell(_)));
        let group_settings = TableSettings { prior, ..settings.clone() };
        let group =
            |((label, table), index): ((String, Tabulated), usize)| (label, analyse(&table, &group_settings, index));
        let groups: Vec<(String, Result<Crosstab, TableError>)> = groups.into_iter().zip(1..).map(group).collect();
        let analysed: Vec<(&str, &Findings)> =
            groups.iter().filter_map(|(label, group)| Some((label.as_str(), &group.as_ref().ok()?.findings))).collect();
        let reversal = crosstab.as_ref().ok().and_then(|whole| reversal(&whole.findings, &analysed));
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
        let scanned_by =
            dataset.records().and_then(|records| settings.side_names(records)[0]).unwrap_or_default().into();
        Ok(TableStudy {
            scanned_by,
            settings: settings.clone(),
            tabulated,
            crosstab,
            groups,
            ungrouped,
            reversal,
            scanned,
            unscanned,
            sampling,
        })
    }

    pub fn notices(&self) -> impl Iterator<Item = TableNotice> {
        self.tabulated.notices().into_iter().chain(self.crosstab.iter().flat_map(|crosstab| crosstab.notices.clone()))
    }
}
