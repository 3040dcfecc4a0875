//! The result of `classes`.

use serde::Serialize;

use super::table::FindingsResult;
use crate::crosstab::Scanned;
use crate::data::Records;
use crate::failure::Failure;
use crate::mixture::{
    Bootstrapped, ClassError, ClassMeans, Coefficient, Covariance, Criteria, Estimates, Family, Fit, Fitted, Goodness,
    Regression, Residual, Rival, Tally, Verdict,
};
use crate::stats::Convergence;
use crate::study::{ClassStudy, Columns, Compared};

#[derive(Serialize)]
pub struct ClassResult<'a> {
    n: f64,
    cases: f64,
    recommended: Option<usize>,
    verdict: Option<&'a Verdict>,
    items: Vec<&'a str>,
    levels: Vec<&'a [String]>,
    families: Vec<Family>,
    rivals: Vec<Rival>,
    fits: Vec<FitResult<'a>>,
}

/// The statistics of a fit with no sound solution are null.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FitResult<'a> {
    classes: usize,
    covariance: Option<Covariance>,
    styles: usize,
    parameters: usize,
    identified: bool,
    degenerate: bool,
    rough: bool,
    starts: usize,
    degenerate_starts: usize,
    moves: usize,
    converged: bool,
    times_found: usize,
    replicated: bool,
    log_likelihood: Option<f64>,
    aic: Option<f64>,
    bic: Option<f64>,
    adjusted_bic: Option<f64>,
    caic: Option<f64>,
    awe: Option<f64>,
    icl: Option<f64>,
    entropy: Option<f64>,
    shares: Option<&'a [f64]>,
    tied: Option<bool>,
    #[serde(flatten)]
    requested: Requested<'a>,
}

/// What was asked of a fit. A key is there only on request, and is then null if this fit cannot have it.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Requested<'a> {
    comparison: Option<Comparisons<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bootstrap: Option<BootstrapResult<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coefficients: Option<Option<Vec<Coefficient>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    third_step: Option<Option<Vec<Coefficient>>>,
    #[serde(flatten)]
    detail: Option<FitDetail<'a>>,
}

#[derive(Serialize)]
struct FitDetail<'a> {
    estimates: &'a Estimates,
    goodness: Option<Goodness>,
    residuals: Option<&'a [Residual]>,
    classification: &'a [Vec<f64>],
    maxima: &'a [(f64, usize)],
    trace: &'a [f64],
    overview: &'a [Scanned],
}

#[derive(Serialize)]
#[serde(untagged)]
enum Comparisons<'a> {
    One(ComparisonResult<'a>),
    Several(Vec<Option<ComparisonResult<'a>>>),
}

#[derive(Serialize)]
#[serde(untagged)]
enum ComparisonResult<'a> {
    Means(&'a ClassMeans),
    Table {
        #[serde(flatten)]
        findings: Box<FindingsResult<'a>>,
        convergence: Convergence,
        converged: bool,
        sweeps: usize,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct BootstrapResult<'a> {
    ratio: Option<Test<'a>>,
    null_ratios: &'a [f64],
    g_square: Option<Test<'a>>,
    chi_square: Option<Test<'a>>,
    residuals: Vec<Test<'a>>,
}

#[derive(Serialize)]
struct Test<'a> {
    #[serde(flatten)]
    tally: &'a Tally,
    p: f64,
}

impl<'a> ClassResult<'a> {
    pub fn of(study: &'a ClassStudy, records: &'a Records, detail: bool) -> Result<Self, Failure> {
        if study.requests.model.is_some() {
            study.chosen()?;
        }
        let (classes, in_scope, mut fits) = (&study.classes, study.in_scope(), Vec::new());
        for (index, fit) in classes.fits.iter().flatten().enumerate() {
            let fitted = in_scope.iter().find(|fitted| fitted.index == index);
            let requested = fitted.map(|&fitted| Requested::of(study, records, fitted, detail)).transpose()?;
            fits.push(FitResult::of(fit, requested.unwrap_or_default()));
        }
        Ok(ClassResult {
            n: classes.n(),
            cases: classes.cases,
            recommended: classes.recommended(),
            verdict: classes.verdict(),
            items: classes.items.names(),
            levels: classes.items.categorical.iter().map(|item| &item.labels[..]).collect(),
            families: classes.items.families(),
            rivals: classes.rivals(),
            fits,
        })
    }
}

impl<'a> FitResult<'a> {
    fn of(fit: &'a Fit, requested: Requested<'a>) -> Self {
        let solution = fit.solution.as_ref();
        let criterion = |pick: fn(Criteria) -> f64| solution.map(|found| pick(found.criteria));
        FitResult {
            classes: fit.choice.classes,
            covariance: fit.choice.covariance,
            styles: fit.choice.styles.unwrap_or(1),
            parameters: fit.parameters,
            identified: fit.identified,
            degenerate: solution.is_none(),
            rough: fit.is_rough(),
            starts: fit.starts,
            moves: fit.moves,
            degenerate_starts: fit.degenerate_starts,
            converged: solution.is_some_and(|found| found.converged),
            times_found: solution.map_or(0, |found| found.times_found),
            replicated: solution.is_some_and(|found| found.is_replicated),
            log_likelihood: solution.map(|found| found.log_likelihood),
            aic: criterion(|criteria| criteria.aic),
            bic: criterion(|criteria| criteria.bic),
            adjusted_bic: criterion(|criteria| criteria.adjusted_bic),
            caic: criterion(|criteria| criteria.caic),
            awe: criterion(|criteria| criteria.awe),
            icl: criterion(|criteria| criteria.icl),
            entropy: solution.and_then(|found| found.entropy),
            shares: solution.map(|found| &found.shares[..]),
            tied: solution.map(|found| found.is_tied),
            requested,
        }
    }
}

impl<'a> Requested<'a> {
    fn of(study: &'a ClassStudy, records: &'a Records, fitted: Fitted<'a>, detail: bool) -> Result<Self, Failure> {
        let mut comparisons = Vec::new();
        for compared in study.comparisons(fitted) {
            comparisons.push(unless_inapplicable(compared)?.map(|compared| ComparisonResult::of(compared, detail)));
        }
        let comparison = match study.requests.compare {
            Some(Columns::Several(_)) => Some(Comparisons::Several(comparisons)),
            _ => comparisons.pop().flatten().map(Comparisons::One),
        };
        let bootstrapped =
            study.bootstrapped(fitted).map(|result| result.as_ref().map_err(Clone::clone)).transpose()?;
        let coefficients = |regression: &Regression| regression.coefficients(study.reference(fitted), study.confidence);
        let third_step = study.third_step(fitted, records).map(unless_inapplicable).transpose()?;
        let details = || FitDetail {
            estimates: study.estimates(fitted),
            goodness: fitted.goodness(),
            residuals: study.residuals(fitted).ok(),
            classification: &fitted.solution.classification,
            maxima: &fitted.solution.maxima,
            trace: &fitted.solution.trace,
            overview: study.overview(fitted, records),
        };
        Ok(Requested {
            comparison,
            bootstrap: bootstrapped.map(BootstrapResult::of),
            coefficients: (!study.settings.covariates.is_empty()).then(|| study.regression(fitted).map(coefficients)),
            third_step: third_step.map(|third| third.map(|(regression, _)| coefficients(regression))),
            detail: detail.then(details),
        })
    }
}

/// What cannot be had for one fit among several is null. A fault in the request is an error.
fn unless_inapplicable<T>(result: &Result<T, Failure>) -> Result<Option<&T>, Failure> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) => match error.cause() {
            Some(ClassError::NeedsTwoClasses | ClassError::ClassesTooBlurred) => Ok(None),
            _ => Err(error.clone()),
        },
    }
}

impl<'a> ComparisonResult<'a> {
    fn of(compared: &'a Compared, detail: bool) -> Self {
        match compared {
            Compared::Means(means) => ComparisonResult::Means(means),
            Compared::Table(comparison) => ComparisonResult::Table {
                findings: Box::new(FindingsResult::of(&comparison.findings, detail)),
                convergence: comparison.convergence,
                converged: comparison.has_converged(),
                sweeps: comparison.sweeps,
            },
        }
    }
}

impl<'a> BootstrapResult<'a> {
    fn of(bootstrapped: &'a Bootstrapped) -> Self {
        let test = |tally: &'a Tally| Test { tally, p: tally.p() };
        BootstrapResult {
            ratio: bootstrapped.ratio.as_ref().map(test),
            null_ratios: &bootstrapped.null_ratios,
            g_square: bootstrapped.goodness.first().map(test),
            chi_square: bootstrapped.goodness.get(1).map(test),
            residuals: bootstrapped.residuals.iter().map(test).collect(),
        }
    }
}
