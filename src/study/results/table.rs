//! The result of `crosstab`, part of which a comparison of classes shares.

use serde::Serialize;

use super::Count;
use crate::crosstab::{
    Cell, CellDetail, Classical, Contrast, Crosstab, Described, Findings, Measures, Prediction, Reversal, Scanned,
};
use crate::failure::Failure;
use crate::stats::Summary;
use crate::study::{Requests, TableStudy};

/// One value for each cell, as rows.
type ByCell<T> = Vec<Vec<T>>;

fn by_cell<T>(findings: &Findings, of: impl Fn(usize) -> T) -> ByCell<T> {
    let width = findings.table.width();
    (0..findings.table.height()).map(|i| (0..width).map(|j| of(i * width + j)).collect()).collect()
}

#[derive(Serialize)]
pub struct TableResult<'a> {
    #[serde(flatten)]
    whole: CrosstabResult<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<CellDetail>,
    #[serde(skip_serializing_if = "Option::is_none")]
    contrast: Option<Contrast>,
    #[serde(flatten)]
    split: Option<SplitResult<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scan: Option<&'a [Scanned]>,
}

#[derive(Serialize)]
struct SplitResult<'a> {
    groups: Vec<GroupResult<'a>>,
    reversal: Option<&'a Reversal>,
}

#[derive(Serialize)]
struct GroupResult<'a> {
    label: &'a str,
    result: Option<CrosstabResult<'a>>,
}

#[derive(Serialize)]
struct CrosstabResult<'a> {
    #[serde(flatten)]
    findings: FindingsResult<'a>,
    cases: f64,
    strength: f64,
    trend: i8,
    #[serde(flatten)]
    detail: Option<CrosstabDetail>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CrosstabDetail {
    adjusted_residuals: ByCell<f64>,
    predicted: ByCell<Described>,
    side_by_side: ByCell<Prediction>,
    prior_sensitive_cells: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FindingsResult<'a> {
    rows: &'a [String],
    columns: &'a [String],
    counts: ByCell<Count>,
    n: f64,
    associated: bool,
    simulation_p: f64,
    /// These two are null for a comparison of classes.
    log_bayes_factor: Option<f64>,
    classical: Option<&'a Classical>,
    cells: ByCell<Cell>,
    #[serde(flatten)]
    detail: Option<FindingsDetail>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FindingsDetail {
    row_margins: Vec<Summary>,
    column_margins: Vec<Summary>,
    measures: Measures,
    expected: ByCell<f64>,
    summaries: ByCell<CellSummaries>,
}

#[derive(Serialize)]
struct CellSummaries {
    probability: Described,
    gap: Described,
}

impl<'a> TableResult<'a> {
    pub fn of(study: &'a TableStudy, requests: &Requests, detail: bool) -> Result<Self, Failure> {
        let whole = study.crosstab.as_ref().map_err(Clone::clone)?;
        let group = |(label, analysis): &'a (String, Result<Crosstab, Failure>)| GroupResult {
            label,
            result: analysis.as_ref().ok().map(|analysis| CrosstabResult::of(analysis, detail)),
        };
        let split =
            || SplitResult { groups: study.groups.iter().map(group).collect(), reversal: study.reversal.as_ref() };
        Ok(TableResult {
            whole: CrosstabResult::of(whole, detail),
            cell: (detail || requests.cell != Default::default())
                .then(|| whole.findings.detail(&requests.cell))
                .transpose()?,
            contrast: (detail || requests.contrast != Default::default())
                .then(|| whole.contrast(&requests.contrast))
                .transpose()?,
            split: study.settings.split.is_some().then(split),
            scan: study.settings.scan.then_some(&study.scanned),
        })
    }
}

impl<'a> CrosstabResult<'a> {
    fn of(crosstab: &'a Crosstab, detail: bool) -> Self {
        let found = &crosstab.findings;
        let details = || {
            let residuals = found.table.adjusted_residuals();
            let sides = crosstab.side_by_side(&(0..found.cells.len()).collect::<Vec<_>>());
            CrosstabDetail {
                adjusted_residuals: by_cell(found, |cell| residuals[cell]),
                predicted: by_cell(found, |cell| found.describe(&crosstab.predicted(cell))),
                side_by_side: by_cell(found, |cell| sides[cell]),
                prior_sensitive_cells: crosstab.prior.sensitive_cells(&found.table, found.level),
            }
        };
        CrosstabResult {
            findings: FindingsResult {
                log_bayes_factor: crosstab.ln_bayes_factor,
                classical: Some(&crosstab.classical),
                ..FindingsResult::of(found, detail)
            },
            cases: crosstab.cases,
            strength: found.basis.strength(),
            trend: found.trend(),
            detail: detail.then(details),
        }
    }
}

impl<'a> FindingsResult<'a> {
    pub(super) fn of(findings: &'a Findings, detail: bool) -> Self {
        let table = &findings.table;
        let summaries = |cell: usize| {
            let [probability, gap] = findings.describe_cell(cell);
            CellSummaries { probability, gap }
        };
        let details = || FindingsDetail {
            row_margins: findings.row_margins(),
            column_margins: findings.column_margins(),
            measures: findings.measures(),
            expected: by_cell(findings, |cell| table.expected(cell)),
            summaries: by_cell(findings, summaries),
        };
        FindingsResult {
            rows: &table.rows.labels,
            columns: &table.columns.labels,
            counts: by_cell(findings, |cell| Count(table.counts[cell])),
            n: table.total,
            associated: findings.verdict.associated,
            simulation_p: findings.verdict.p,
            log_bayes_factor: None,
            classical: None,
            cells: by_cell(findings, |cell| findings.cells[cell]),
            detail: detail.then(details),
        }
    }
}
