//! The analysis of one observed table, from its counts to its findings.

use super::strips::Strips;
use super::summarising::PREPARING;
use super::{
    Classical, Findings, Fixed, Margins, Posterior, Prior, Summarising, Table, TableError, TableNotice, TableSettings,
    Tabulated, Verdict, ln_bayes_factor,
};
use crate::data::Weighting;
use crate::failure::Failure;
use crate::stats::Sampling;

/// Told the share done, from 0 to 1.
pub type Progress<'a> = &'a mut dyn FnMut(f64);

/// The margins of every draw are held in memory: draws x (rows + columns) values.
const MOST_MARGIN_VALUES: usize = 24_000_000;

#[derive(Clone, Debug)]
pub struct Crosstab {
    pub findings: Findings,
    /// The number of cases, before any survey weight.
    pub cases: f64,
    pub prior: Prior,
    pub classical: Classical,
    /// For association against independence, under the design.
    pub ln_bayes_factor: Option<f64>,
    pub notices: Vec<TableNotice>,
    pub sampling: Sampling,
}

impl Crosstab {
    /// The whole analysis, on this thread.
    pub fn new(
        tabulated: &Tabulated,
        settings: &TableSettings,
        sampling: Sampling,
        progress: Progress,
    ) -> Result<Self, Failure> {
        let mut crosstab = Crosstab::without_cells(tabulated, settings, sampling, progress)?;
        Summarising::run_here(&mut crosstab.findings, progress);
        Ok(crosstab)
    }

    /// All but the summaries of the cells, which a [`Summarising`] job adds. Its progress goes on from where this stops.
    pub(crate) fn without_cells(
        tabulated: &Tabulated,
        settings: &TableSettings,
        sampling: Sampling,
        progress: Progress,
    ) -> Result<Self, Failure> {
        let mut notices = Vec::new();
        let table = Table::new(tabulated, &mut notices)?;
        let prior = Prior::new(settings, tabulated, &table)?;
        let most_draws = MOST_MARGIN_VALUES / (table.height() + table.width());
        if sampling.draws() > most_draws {
            return Err(TableError::TooManyDraws { most: most_draws }.into());
        }
        let is_separate = settings.margins == Margins::Separate;
        if is_separate && matches!(settings.fixed, Fixed::Rows | Fixed::Columns) {
            return Err(TableError::SeparateMarginsNeedTotal.into());
        }
        let (shapes, seed) = (prior.shapes(&table), sampling.seed.named("cells"));
        let mut posterior = Posterior::dirichlet(&table, shapes, settings.fixed, sampling.draws(), seed);
        let strips = Strips::of(&table, settings, sampling.draws());
        if strips.is_none() {
            posterior = posterior.drawn(&table, &mut |done| progress(PREPARING * done));
        }
        if is_separate {
            posterior = posterior.with_separate_margins(&table, prior.per_cell.unwrap_or(1.0));
        }
        let verdict = Verdict::of_table(&prior.basis(&table), sampling.level, sampling.seed.named("independence"));
        // A concentration under 1 would make the null's prior improper.
        let bayes_factor = ln_bayes_factor(&table.effective(), settings.fixed, prior.per_cell.unwrap_or(1.0).max(1.0));
        let ln_bayes_factor = bayes_factor.map_err(|reason| notices.push(reason)).ok();
        let weighting = tabulated.weighting.as_ref().map(|Weighting { cases, squares }| Weighting {
            cases: tabulated.without_empty_levels(cases),
            squares: tabulated.without_empty_levels(squares),
        });
        let classical = Classical::of(&table, weighting.as_ref());
        let findings = Findings::without_cells(table, &prior, posterior, strips, verdict, sampling.level);
        Ok(Crosstab { findings, cases: tabulated.cases(), prior, classical, ln_bayes_factor, notices, sampling })
    }
}
