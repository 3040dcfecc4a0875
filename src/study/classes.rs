//! A class analysis with what is asked of it afterwards. It keeps whatever a change of settings leaves valid.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicU32, Ordering};

use super::hosting::Running;
use super::{Settings, ViewSettings};
use crate::crosstab::Scanned;
use crate::data::{Kind, Records};
use crate::mixture::{
    Bootstrapped, ClassError, ClassMeans, ClassNotice, ClassSettings, Classes, Comparison, Estimates, Fitted,
    MOST_REPLICATES, Regression, Residual,
};
use crate::stats::{Level, SettingError};

/// Which fits get the bootstrap and the comparison, when the settings choose no model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Recommended,
    All,
}

pub enum Compared {
    Table(Box<Comparison>),
    Means(ClassMeans),
}

type ThirdStep = Result<(Regression, Option<ClassNotice>), ClassError>;

/// What was worked out for one fit, each with the setting that asked for it.
#[derive(Default)]
pub(super) struct Extras {
    estimates: OnceCell<Estimates>,
    residuals: OnceCell<Result<Vec<Residual>, ClassError>>,
    overview: OnceCell<Vec<Scanned>>,
    /// For the predictors on view.
    third_step: OnceCell<ThirdStep>,
    pub bootstrap: Option<(usize, Result<Bootstrapped, ClassError>)>,
    pub compared: Vec<(String, Result<Compared, ClassError>)>,
}

pub struct ClassStudy {
    pub classes: Classes,
    pub settings: ClassSettings,
    pub view: ViewSettings,
    /// Of the confidence intervals.
    pub confidence: Level,
    scope: Scope,
    pub(super) extras: Vec<Extras>,
    pub(super) running: Option<Running>,
    /// Differs for every job, so that a host can tell when its workers hold the wrong one.
    pub(super) job_number: u32,
}

impl ClassStudy {
    /// `earlier` must be a study of the same records. Run the result's jobs until it has none.
    pub fn new(
        records: &Records,
        settings: &Settings,
        scope: Scope,
        earlier: Option<ClassStudy>,
    ) -> Result<Self, ClassError> {
        let (sampling, confidence) = (settings.sampling()?, settings.confidence()?);
        if let Some(replicates) = settings.view.bootstrap {
            SettingError::check_count("bootstrap", replicates, 1..=MOST_REPLICATES)?;
        }
        let mut study = match earlier {
            Some(study)
                if (&study.settings, study.classes.sampling, study.confidence)
                    == (&settings.classes, sampling, confidence) =>
            {
                study
            }
            earlier => {
                let mut classes = Classes::prepare(records, &settings.classes, sampling)?;
                let search =
                    |settings: &ClassSettings| ClassSettings { classes: None, covariance: None, ..settings.clone() };
                if let Some(study) = earlier.filter(|study| {
                    search(&study.settings) == search(&settings.classes) && study.classes.sampling.seed == sampling.seed
                }) {
                    classes.adopt(study.classes);
                }
                let extras = classes.fits.iter().map(|_| Extras::default()).collect();
                ClassStudy {
                    classes,
                    settings: settings.classes.clone(),
                    view: ViewSettings::default(),
                    confidence,
                    scope,
                    extras,
                    running: None,
                    job_number: 0,
                }
            }
        };
        if study.view.predictors != settings.view.predictors {
            study.extras.iter_mut().for_each(|extras| extras.third_step = OnceCell::new());
        }
        study.view = settings.view.clone();
        study.plan(records);
        Ok(study)
    }

    /// The model on view.
    pub fn chosen(&self) -> Result<Fitted<'_>, ClassError> {
        self.classes.chosen(self.view.model)
    }

    pub(super) fn in_scope(&self) -> Vec<Fitted<'_>> {
        match (self.scope, self.view.model) {
            (Scope::All, None) => self.classes.solved().collect(),
            _ => self.chosen().into_iter().collect(),
        }
    }

    /// With errors, computed once.
    pub fn estimates(&self, fitted: Fitted) -> &Estimates {
        self.extras[fitted.index].estimates.get_or_init(|| fitted.estimates(self.confidence))
    }

    pub fn residuals(&self, fitted: Fitted) -> Result<&[Residual], &ClassError> {
        self.extras[fitted.index].residuals.get_or_init(|| fitted.residuals()).as_deref()
    }

    /// `None` without predictors.
    pub fn third_step(&self, fitted: Fitted, records: &Records) -> Option<&ThirdStep> {
        let fit = || fitted.third_step(records, &self.view.predictors, &self.settings);
        (!self.view.predictors.is_empty()).then(|| self.extras[fitted.index].third_step.get_or_init(fit))
    }

    /// `None` without covariates in the model.
    pub fn regression(&self, fitted: Fitted) -> Option<&Regression> {
        (!self.settings.covariates.is_empty()).then(|| self.estimates(fitted))?.regression.as_ref()
    }

    pub fn overview(&self, fitted: Fitted, records: &Records) -> &[Scanned] {
        self.extras[fitted.index].overview.get_or_init(|| fitted.overview(records))
    }

    /// `None` until it has been asked for and has finished.
    pub fn bootstrapped(&self, fitted: Fitted) -> Option<&Result<Bootstrapped, ClassError>> {
        self.extras[fitted.index]
            .bootstrap
            .as_ref()
            .filter(|(replicates, _)| self.view.bootstrap == Some(*replicates))
            .map(|(_, result)| result)
    }

    fn compared(&self, fitted: Fitted, column: &str) -> Option<&Result<Compared, ClassError>> {
        self.extras[fitted.index].compared.iter().find(|(name, _)| name == column).map(|(_, result)| result)
    }

    /// Those that have been asked for and have finished, in the order of the settings.
    pub fn comparisons(&self, fitted: Fitted) -> Vec<&Result<Compared, ClassError>> {
        self.view.compared_columns().iter().filter_map(|column| self.compared(fitted, column)).collect()
    }

    /// The class, from 0, against which odds are given.
    pub fn reference(&self, fitted: Fitted) -> usize {
        self.view.reference.filter(|class| (1..=fitted.class_count()).contains(class)).map_or(0, |class| class - 1)
    }

    /// Begins the next job that the settings call for, unless it is the one that is running.
    pub(super) fn plan(&mut self, records: &Records) {
        if !self.classes.is_complete() {
            if self.running.is_none() {
                self.begin(Running::Search(self.classes.searches()));
            }
            return;
        }
        for fit in self.in_scope().iter().map(|fitted| fitted.index).collect::<Vec<_>>() {
            let columns: Vec<String> = self.view.compared_columns().into_iter().cloned().collect();
            if columns.into_iter().any(|column| self.plan_comparison(records, fit, column)) || self.plan_bootstrap(fit)
            {
                return;
            }
        }
        self.running = None;
    }

    /// Whether a job is now running for it.
    fn plan_comparison(&mut self, records: &Records, fit: usize, column: String) -> bool {
        let fitted = self.classes.fitted(fit).expect("only solved fits are in scope");
        if self.compared(fitted, &column).is_some() {
            return false;
        }
        if matches!(&self.running, Some(Running::Compare(index, name, ..)) if (*index, name) == (fit, &column)) {
            return true;
        }
        let result = if records.variable(&column).is_ok_and(|variable| variable.kind == Kind::Numeric) {
            fitted.class_means(records, &column, self.confidence).map(Compared::Means)
        } else {
            match fitted.compare(records, &column) {
                Ok((work, job)) => return self.begin(Running::Compare(fit, column, work, Box::new(job))),
                Err(error) => Err(error),
            }
        };
        self.extras[fit].compared.push((column, result));
        false
    }

    fn plan_bootstrap(&mut self, fit: usize) -> bool {
        let fitted = self.classes.fitted(fit).expect("only solved fits are in scope");
        let Some(replicates) = self.view.bootstrap.filter(|_| self.bootstrapped(fitted).is_none()) else {
            return false;
        };
        if matches!(&self.running, Some(Running::Bootstrap(index, _, job)) if (*index, job.result.requested) == (fit, replicates))
        {
            return true;
        }
        let result = match fitted.bootstrap(replicates) {
            Ok((_, job)) if job.is_done() => Ok(job.result),
            Ok((work, job)) => return self.begin(Running::Bootstrap(fit, Box::new(work), job)),
            Err(error) => Err(error),
        };
        self.extras[fit].bootstrap = Some((replicates, result));
        false
    }

    fn begin(&mut self, job: Running) -> bool {
        static JOBS_BEGUN: AtomicU32 = AtomicU32::new(0);
        (self.running, self.job_number) = (Some(job), JOBS_BEGUN.fetch_add(1, Ordering::Relaxed));
        true
    }
}
