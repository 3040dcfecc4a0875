//! A cross table of a data set.

use super::Settings;
use super::running::{Delivery, Running, Study, StudyJob, Subject};
use crate::crosstab::{
    Crosstab, Findings, PriorChoice, Progress, Reversal, Scanned, Summarising, TableNotice, TableSettings, Tabulated,
    reversal, scan, tabulate, tabulate_groups,
};
use crate::data::{Dataset, Kind};
use crate::failure::Failure;
use crate::stats::{Job, Sampling};

/// With fewer cells x draws, a table is done sooner than workers can be given it.
const FEWEST_DRAWS_FOR_WORKERS: usize = 12_000_000;

pub struct TableStudy {
    pub settings: TableSettings,
    /// With its empty levels.
    pub tabulated: Tabulated,
    /// The counts can be shown even where they cannot be analysed.
    pub crosstab: Result<Crosstab, Failure>,
    /// One for each answer of the splitting column.
    pub groups: Vec<(String, Result<Crosstab, Failure>)>,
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
    running: Option<Running<TableStudy>>,
}

impl TableStudy {
    /// `earlier` must be a study of the same data. A large table is complete only once its job has been run.
    pub fn new(
        dataset: &Dataset,
        settings: &Settings,
        earlier: Option<TableStudy>,
        progress: Progress,
    ) -> Result<Self, Failure> {
        let mut study = match earlier.filter(|study| study.is_for(settings)) {
            Some(study) => study,
            None => TableStudy::analyse(dataset, &settings.table, settings.sampling()?, progress)?,
        };
        study.plan(dataset);
        Ok(study)
    }

    fn analyse(
        dataset: &Dataset,
        settings: &TableSettings,
        sampling: Sampling,
        progress: Progress,
    ) -> Result<Self, Failure> {
        let (tabulated, split) = (tabulate(dataset, settings)?, tabulate_groups(dataset, settings)?);
        let tables = (split.len() + 1) as f64;
        // A prior table describes all the cases together, and says nothing of any one group.
        let prior = settings.prior.clone().filter(|prior| matches!(prior, PriorChoice::PerCell(_)));
        let (group_settings, mut groups) = (TableSettings { prior, ..settings.clone() }, Vec::new());
        for (label, table) in split {
            let before = groups.len() as f64;
            groups.push((
                label,
                Crosstab::new(&table, &group_settings, sampling, &mut |done| progress((before + done) / tables)),
            ));
        }
        let is_large = tabulated.counts.counts.len() >= FEWEST_DRAWS_FOR_WORKERS / sampling.draws();
        let begin = if is_large { Crosstab::without_cells } else { Crosstab::new };
        let crosstab = begin(&tabulated, settings, sampling, &mut |done| progress((tables - 1.0 + done) / tables));

        let (mut ungrouped, mut scanned, mut scanned_by, mut unscanned) = Default::default();
        if let Some(records) = dataset.records() {
            if let Some(name) = settings.split.as_ref().filter(|_| !settings.blanks) {
                ungrouped = records.variable(name)?.summary.missing;
            }
            if settings.scan {
                let numeric = records.variables().iter().filter(|variable| variable.kind == Kind::Numeric);
                scanned = scan(records, settings, sampling)?;
                scanned_by = settings.side_names(records)[0].unwrap_or_default().into();
                unscanned = numeric.map(|variable| variable.name.clone()).collect();
            }
        }
        let settings = settings.clone();
        Ok(TableStudy {
            settings,
            tabulated,
            crosstab,
            groups,
            ungrouped,
            reversal: None,
            scanned,
            scanned_by,
            unscanned,
            sampling,
            running: None,
        })
    }

    pub fn is_for(&self, settings: &Settings) -> bool {
        self.settings == settings.table && settings.sampling() == Ok(self.sampling)
    }

    pub fn is_complete(&self) -> bool {
        self.crosstab.as_ref().map_or(true, |crosstab| crosstab.findings.is_complete())
    }

    pub fn notices(&self) -> impl Iterator<Item = TableNotice> {
        self.tabulated.notices().into_iter().chain(self.crosstab.iter().flat_map(|crosstab| crosstab.notices.clone()))
    }
}

impl Study for TableStudy {
    fn running(&mut self) -> &mut Option<Running<Self>> {
        &mut self.running
    }

    fn plan(&mut self, _: &Dataset) {
        let Ok(Crosstab { findings, .. }) = &self.crosstab else { return };
        if findings.is_complete() {
            let groups =
                self.groups.iter().filter_map(|(label, group)| Some((label.as_str(), &group.as_ref().ok()?.findings)));
            self.reversal = reversal(findings, &groups.collect::<Vec<_>>());
        } else if self.running.is_none() {
            let job = Summarising::new(findings);
            let done = job.progress();
            self.running.insert(Running::new(job, Subject::default())).state.done = done;
        }
    }
}

impl StudyJob<TableStudy> for Summarising {
    type Work = Findings;

    fn parts<'a>(&'a mut self, study: &'a TableStudy) -> (&'a Findings, &'a mut dyn Job<Findings>) {
        (&study.crosstab.as_ref().expect("only a table that can be analysed has a job").findings, self)
    }

    fn deliver(&mut self, study: &mut TableStudy) -> Delivery {
        let is_complete = study.crosstab.as_mut().is_ok_and(|crosstab| self.complete(&mut crosstab.findings));
        if is_complete { Delivery::All } else { Delivery::Nothing }
    }
}
