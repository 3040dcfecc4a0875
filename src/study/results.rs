//! Results as the command prints them. Outside programs depend on these names.

use serde::Serialize;
use serde_json::{Map, Value};

use super::{ClassStudy, Columns, Compared, TableStudy, ViewSettings};
use crate::crosstab::{Classical, Crosstab, Findings, TableError};
use crate::data::Records;
use crate::mixture::{Bootstrapped, ClassError, Fit, Fitted, Regression, Tally};

type Object = Map<String, Value>;

fn value(value: impl Serialize) -> Value {
    serde_json::to_value(value).expect("results are plain data")
}

/// Adds `"key": value` pairs to an object.
macro_rules! put {
    ($object:expr, $($key:literal: $value:expr),* $(,)?) => {{
        $($object.insert($key.into(), value(&$value));)*
    }};
}

/// One value for each cell, as rows.
fn by_cell<T: Serialize>(findings: &Findings, of: impl Fn(usize) -> T) -> Value {
    let width = findings.table.width();
    (0..findings.table.height()).map(|i| (0..width).map(|j| value(of(i * width + j))).collect::<Value>()).collect()
}

fn findings(findings: &Findings, detail: bool) -> Object {
    let (table, mut result) = (&findings.table, Object::new());
    put!(result,
        "rows": table.rows.labels, "columns": table.columns.labels, "n": table.total, "associated": findings.verdict.associated,
        "simulationP": findings.verdict.p, "logBayesFactor": None::<f64>, "classical": None::<Classical>,
    );
    let count = |cell: usize| {
        if table.counts[cell].fract() == 0.0 { value(table.counts[cell] as u64) } else { value(table.counts[cell]) }
    };
    result.insert("counts".into(), by_cell(findings, count));
    result.insert("cells".into(), by_cell(findings, |cell| findings.cells[cell]));
    if detail {
        put!(result,
            "rowMargins": findings.row_margins(), "columnMargins": findings.column_margins(), "measures": findings.measures(),
            "expected": by_cell(findings, |cell| table.expected(cell)),
            "summaries": by_cell(findings, |cell| Object::from_iter(["probability", "gap"].map(String::from).into_iter().zip(findings.describe_cell(cell).map(value)))),
        );
    }
    result
}

fn crosstab(crosstab: &Crosstab, detail: bool) -> Object {
    let (found, mut result) = (&crosstab.findings, findings(&crosstab.findings, detail));
    put!(result, "logBayesFactor": crosstab.ln_bayes_factor, "classical": crosstab.classical, "strength": found.basis.strength(), "trend": found.trend(), "cases": crosstab.cases);
    if detail {
        let residuals = found.table.adjusted_residuals();
        let sides = crosstab.side_by_side(&(0..found.cells.len()).collect::<Vec<_>>());
        put!(result,
            "adjustedResiduals": by_cell(found, |cell| residuals[cell]),
            "predicted": by_cell(found, |cell| found.describe(&crosstab.predicted(cell))),
            "sideBySide": by_cell(found, |cell| sides[cell]),
            "priorSensitiveCells": crosstab.prior.sensitive_cells(&found.table, found.level),
        );
    }
    result
}

impl TableStudy {
    pub fn result(&self, view: &ViewSettings, detail: bool) -> Result<Object, TableError> {
        let analysis = self.crosstab.as_ref().map_err(Clone::clone)?;
        let mut result = crosstab(analysis, detail);
        if detail || view.cell != Default::default() {
            put!(result, "cell": analysis.findings.detail(&view.cell)?);
        }
        if detail || view.contrast != Default::default() {
            put!(result, "contrast": analysis.contrast(&view.contrast)?);
        }
        if self.settings.split.is_some() {
            let group = |(label, analysis): &(String, Result<Crosstab, _>)| {
                let mut group = Object::new();
                put!(group, "label": label, "result": analysis.as_ref().ok().map(|analysis| crosstab(analysis, detail)));
                group
            };
            put!(result, "groups": self.groups.iter().map(group).collect::<Vec<_>>(), "reversal": self.reversal);
        }
        if self.settings.scan {
            put!(result, "scan": self.scanned);
        }
        Ok(result)
    }
}

impl ClassStudy {
    pub fn result(&self, records: &Records, detail: bool) -> Result<Object, ClassError> {
        if self.view.model.is_some() {
            self.chosen()?;
        }
        let fits =
            self.classes.fits.iter().flatten().enumerate().map(|(index, fit)| self.fit(records, index, fit, detail));
        let (items, mut result) = (&self.classes.items, Object::new());
        put!(result,
            "n": self.classes.n(), "cases": self.classes.cases, "recommended": self.classes.recommended(), "items": items.names(),
            "levels": items.categorical.iter().map(|item| &item.labels).collect::<Vec<_>>(), "fits": fits.collect::<Result<Vec<_>, _>>()?,
        );
        Ok(result)
    }

    fn fit(&self, records: &Records, index: usize, fit: &Fit, detail: bool) -> Result<Object, ClassError> {
        let (solution, mut result) = (fit.solution.as_ref(), Object::new());
        put!(result,
            "classes": fit.choice.classes, "covariance": fit.choice.covariance, "parameters": fit.parameters, "identified": fit.identified,
            "degenerate": solution.is_none(), "starts": fit.starts, "degenerateStarts": fit.degenerate_starts,
            "converged": solution.is_some_and(|found| found.converged), "timesFound": solution.map_or(0, |found| found.times_found),
            "logLikelihood": solution.map(|found| found.log_likelihood), "entropy": solution.and_then(|found| found.entropy),
            "shares": solution.map(|found| &found.shares), "tied": solution.map(|found| found.is_tied), "comparison": Value::Null,
        );
        let criteria = value(solution.map(|found| found.criteria));
        result
            .extend(["aic", "bic", "adjustedBic", "caic", "awe", "icl"].map(|key| (key.into(), criteria[key].clone())));
        if let Some(fitted) = self.in_scope().into_iter().find(|fitted| fitted.index == index) {
            self.add_requested(records, fitted, detail, &mut result)?;
        }
        Ok(result)
    }

    fn add_requested(
        &self,
        records: &Records,
        fitted: Fitted,
        detail: bool,
        result: &mut Object,
    ) -> Result<(), ClassError> {
        let describe = |compared: &Result<Compared, ClassError>| {
            let compared = unless_inapplicable(compared.as_ref().map_err(Clone::clone))?;
            Ok(compared.map(|compared| comparison(compared, detail)))
        };
        let comparisons = self.comparisons(fitted).into_iter().map(describe).collect::<Result<Vec<_>, ClassError>>()?;
        match self.view.compare {
            Some(Columns::Several(_)) => put!(result, "comparison": comparisons),
            _ => put!(result, "comparison": comparisons.first()),
        }
        if let Some(bootstrapped) = self.bootstrapped(fitted) {
            put!(result, "bootstrap": bootstrap(bootstrapped.as_ref().map_err(Clone::clone)?));
        }
        let coefficients = |regression: &Regression| regression.coefficients(self.reference(fitted), self.confidence);
        if !self.settings.covariates.is_empty() {
            put!(result, "coefficients": self.regression(fitted).map(coefficients));
        }
        if let Some(third) = self.third_step(fitted, records) {
            let third = unless_inapplicable(third.as_ref().map_err(Clone::clone))?;
            put!(result, "thirdStep": third.map(|(regression, _)| coefficients(regression)));
        }
        if detail {
            put!(result,
                "estimates": self.estimates(fitted), "goodness": fitted.goodness(), "residuals": self.residuals(fitted).ok(),
                "classification": fitted.solution.classification, "maxima": fitted.solution.maxima, "trace": fitted.solution.trace,
                "overview": self.overview(fitted, records),
            );
        }
        Ok(())
    }
}

fn comparison(compared: &Compared, detail: bool) -> Value {
    match compared {
        Compared::Means(means) => value(means),
        Compared::Table(comparison) => {
            let mut table = findings(&comparison.findings, detail);
            put!(table, "convergence": comparison.convergence, "converged": comparison.has_converged(), "sweeps": comparison.sweeps);
            table.into()
        }
    }
}

/// What cannot be had for one fit among several is null. A fault in the request is an error.
fn unless_inapplicable<T>(result: Result<T, ClassError>) -> Result<Option<T>, ClassError> {
    match result {
        Err(ClassError::NeedsTwoClasses | ClassError::ClassesTooBlurred) => Ok(None),
        other => other.map(Some),
    }
}

fn bootstrap(bootstrapped: &Bootstrapped) -> Object {
    let tally = |tally: &Tally| {
        let mut result = value(tally);
        result["p"] = tally.p().into();
        result
    };
    let mut result = Object::new();
    put!(result,
        "ratio": bootstrapped.ratio.as_ref().map(tally), "nullRatios": bootstrapped.null_ratios,
        "gSquare": bootstrapped.goodness.first().map(tally), "chiSquare": bootstrapped.goodness.get(1).map(tally),
        "residuals": bootstrapped.residuals.iter().map(tally).collect::<Value>(),
    );
    result
}
