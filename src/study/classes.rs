//! A class analysis with what is asked of it afterwards. It keeps whatever a change of settings leaves valid.

use std::cell::OnceCell;

use super::running::{Delivery, Running, Study, StudyJob, Subject};
use super::{Requests, Settings};
use crate::crosstab::Scanned;
use crate::data::{Dataset, Kind, Records};
use crate::failure::Failure;
use crate::mixture::{
    Bootstrap, Bootstrapped, Chains, ClassMeans, ClassNotice, ClassSettings, Classes, Comparison, Estimates, Fitted,
    GibbsSampler, MOST_REPLICATES, ModelChoice, Regression, Replicates, Residual, Searches, Subsamples,
};
use crate::stats::{Job, Level, SettingError};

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

type ThirdStep = Result<(Regression, Option<ClassNotice>), Failure>;

/// What was worked out for one fit, each with the setting that asked for it.
#[derive(Default)]
struct Extras {
    estimates: OnceCell<Estimates>,
    residuals: OnceCell<Result<Vec<Residual>, Failure>>,
    overview: OnceCell<Vec<Scanned>>,
    /// For the predictors on view.
    third_step: OnceCell<ThirdStep>,
    bootstrap: Option<(usize, Result<Bootstrapped, Failure>)>,
    compared: Vec<(String, Result<Compared, Failure>)>,
}

pub struct ClassStudy {
    pub classes: Classes,
    pub settings: ClassSettings,
    pub requests: Requests,
    /// Of the confidence intervals.
    pub confidence: Level,
    scope: Scope,
    wants_extras: bool,
    extras: Vec<Extras>,
    running: Option<Running<ClassStudy>>,
}

impl ClassStudy {
    /// `earlier` must be a study of the same records. Run the result's jobs until it has none.
    pub fn new(
        records: &Records,
        settings: &Settings,
        scope: Scope,
        earlier: Option<ClassStudy>,
    ) -> Result<Self, Failure> {
        let (sampling, confidence) = (settings.sampling()?, settings.confidence()?);
        if let Some(replicates) = settings.requests.bootstrap {
            SettingError::check_count("bootstrap", replicates, 1..=MOST_REPLICATES)?;
        }
        let mut study = match earlier {
            Some(study) if study.is_for(settings) => study,
            earlier => {
                let mut classes = Classes::prepare(records, &settings.classes, sampling)?;
                if let Some(study) = earlier.filter(|study| study.has_fits_for(settings)) {
                    classes.ask_for(|model| is_asked_for(model, settings));
                    classes.adopt(study.classes);
                }
                let extras = classes.fits.iter().map(|_| Extras::default()).collect();
                ClassStudy {
                    classes,
                    settings: settings.classes.clone(),
                    requests: Requests::default(),
                    confidence,
                    scope,
                    wants_extras: false,
                    extras,
                    running: None,
                }
            }
        };
        if study.requests.predictors != settings.requests.predictors {
            study.extras.iter_mut().for_each(|extras| extras.third_step = OnceCell::new());
        }
        (study.requests, study.wants_extras) = (settings.requests.clone(), wants_extras(settings));
        if study.classes.ask_for(|model| is_asked_for(model, settings)) {
            study.running = None;
        }
        study.plan_for(records);
        Ok(study)
    }

    /// Whether these settings ask for just this study's models, so that all of it still holds.
    pub fn is_for(&self, settings: &Settings) -> bool {
        self.settings == settings.classes
            && settings.sampling() == Ok(self.classes.sampling)
            && settings.confidence() == Ok(self.confidence)
            && self.requests.finish.iter().all(|model| settings.requests.finish.contains(model))
    }

    /// Whether its fits are the ones that these settings would find, for the models that both have.
    pub fn has_fits_for(&self, settings: &Settings) -> bool {
        let search = |settings: &ClassSettings| ClassSettings {
            classes: None,
            covariance: None,
            styles: None,
            traits: None,
            ..settings.clone()
        };
        search(&self.settings) == search(&settings.classes)
            && settings.sampling().is_ok_and(|sampling| sampling.seed == self.classes.sampling.seed)
    }

    /// Whether there is an answer to show: the final one, or the best so far. One class alone is not yet an answer.
    pub fn has_answer(&self) -> bool {
        let has_several_classes = self.classes.solved().any(|fitted| fitted.class_count() > 1);
        self.classes.is_complete() || (has_several_classes && self.chosen().is_ok())
    }

    /// The model on view.
    pub fn chosen(&self) -> Result<Fitted<'_>, Failure> {
        self.classes.chosen(self.requests.model)
    }

    pub(super) fn in_scope(&self) -> Vec<Fitted<'_>> {
        match (self.scope, self.requests.model) {
            (Scope::All, None) => self.classes.solved().filter(|fitted| !fitted.fit.is_rough()).collect(),
            _ => self.chosen().into_iter().collect(),
        }
    }

    /// With errors, computed once.
    pub fn estimates(&self, fitted: Fitted) -> &Estimates {
        self.extras[fitted.index].estimates.get_or_init(|| fitted.estimates(self.confidence))
    }

    pub fn residuals(&self, fitted: Fitted) -> Result<&[Residual], &Failure> {
        self.extras[fitted.index].residuals.get_or_init(|| fitted.residuals()).as_deref()
    }

    /// `None` without predictors.
    pub fn third_step(&self, fitted: Fitted, records: &Records) -> Option<&ThirdStep> {
        let fit = || fitted.third_step(records, &self.requests.predictors, &self.settings);
        (!self.requests.predictors.is_empty()).then(|| self.extras[fitted.index].third_step.get_or_init(fit))
    }

    /// `None` without covariates in the model.
    pub fn regression(&self, fitted: Fitted) -> Option<&Regression> {
        (!self.settings.covariates.is_empty()).then(|| self.estimates(fitted))?.regression.as_ref()
    }

    pub fn overview(&self, fitted: Fitted, records: &Records) -> &[Scanned] {
        self.extras[fitted.index].overview.get_or_init(|| fitted.overview(records))
    }

    /// `None` until it has been asked for and has finished.
    pub fn bootstrapped(&self, fitted: Fitted) -> Option<&Result<Bootstrapped, Failure>> {
        self.extras[fitted.index]
            .bootstrap
            .as_ref()
            .filter(|(replicates, _)| self.requests.bootstrap == Some(*replicates))
            .map(|(_, result)| result)
    }

    fn compared(&self, fitted: Fitted, column: &str) -> Option<&Result<Compared, Failure>> {
        self.extras[fitted.index].compared.iter().find(|(name, _)| name == column).map(|(_, result)| result)
    }

    /// Those that have been asked for and have finished, in the order of the settings.
    pub fn comparisons(&self, fitted: Fitted) -> Vec<&Result<Compared, Failure>> {
        self.requests.compared_columns().iter().filter_map(|column| self.compared(fitted, column)).collect()
    }

    /// The class, from 0, against which odds are given.
    pub fn reference(&self, fitted: Fitted) -> usize {
        self.requests.reference.filter(|class| (1..=fitted.class_count()).contains(class)).map_or(0, |class| class - 1)
    }

    /// Has the fits finished that the extras need, and says whether any is yet to be. Of the numbers of styles, only
    /// the best fit's gets them. The bootstrap also needs the model with a class fewer.
    fn ask_for_extras(&mut self) -> bool {
        let Ok(chosen) = self.chosen() else { return false };
        let are_for_all = self.wants_extras && self.scope == Scope::All && self.requests.model.is_none();
        let tested = if self.requests.bootstrap.is_some() { self.in_scope() } else { Vec::new() };
        let smaller: Vec<ModelChoice> =
            tested.into_iter().filter_map(Fitted::smaller).map(|fitted| fitted.fit.choice).collect();
        let styles = chosen.fit.choice.styles;
        self.classes.ask_for(|model| (are_for_all && model.styles == styles) || smaller.contains(&model))
    }

    fn plan_for(&mut self, records: &Records) {
        if self.classes.is_complete() && self.ask_for_extras() {
            self.running = None;
        }
        if !self.classes.is_complete() {
            if self.running.is_none() {
                self.running = Some(Running::new(self.classes.searches(), Subject::default()));
            }
            return;
        }
        let columns: Vec<String> = self.requests.compared_columns().into_iter().cloned().collect();
        for fit in self.in_scope().iter().map(|fitted| fitted.index).collect::<Vec<_>>() {
            if columns.iter().any(|column| self.plan_comparison(records, fit, column)) || self.plan_bootstrap(fit) {
                return;
            }
        }
        self.running = None;
    }

    fn is_running(&self, subject: &Subject) -> bool {
        self.running.as_ref().is_some_and(|running| running.state.subject == *subject)
    }

    /// Whether a job is now running for it.
    fn plan_comparison(&mut self, records: &Records, fit: usize, column: &str) -> bool {
        let fitted = self.classes.fitted(fit).expect("only solved fits are in scope");
        let subject = Subject { fit: Some(fit), column: Some(column.into()), replicates: None };
        if self.compared(fitted, column).is_some() || self.is_running(&subject) {
            return self.is_running(&subject);
        }
        let result = if records.variable(column).is_ok_and(|variable| variable.kind == Kind::Numeric) {
            fitted.class_means(records, column, self.confidence).map(Compared::Means)
        } else {
            match fitted.compare(records, column) {
                Ok((work, job)) => {
                    self.running = Some(Running::new(Comparing { fit, column: column.into(), work, job }, subject));
                    return true;
                }
                Err(error) => Err(error),
            }
        };
        self.extras[fit].compared.push((column.into(), result));
        false
    }

    fn plan_bootstrap(&mut self, fit: usize) -> bool {
        let fitted = self.classes.fitted(fit).expect("only solved fits are in scope");
        let Some(replicates) = self.requests.bootstrap.filter(|_| self.bootstrapped(fitted).is_none()) else {
            return false;
        };
        let subject = Subject { fit: Some(fit), column: None, replicates: Some(replicates) };
        if self.is_running(&subject) {
            return true;
        }
        let result = match fitted.bootstrap(replicates) {
            Ok((_, job)) if job.is_done() => Ok(job.result),
            Ok((work, job)) => {
                self.running = Some(Running::new(Bootstrapping { fit, work, job }, subject));
                return true;
            }
            Err(error) => Err(error),
        };
        self.extras[fit].bootstrap = Some((replicates, result));
        false
    }
}

/// Whether the settings open the model, or name its classes.
fn is_asked_for(model: ModelChoice, Settings { requests, view, .. }: &Settings) -> bool {
    requests.model.iter().chain(&requests.finish).any(|choice| choice.covers(model))
        || view.names.contains_key(&model.key())
}

/// Whether the settings want more of a fit than its criteria.
fn wants_extras(Settings { requests, classes, detail, .. }: &Settings) -> bool {
    let has_columns =
        !(requests.compared_columns().is_empty() && requests.predictors.is_empty() && classes.covariates.is_empty());
    *detail || requests.bootstrap.is_some() || has_columns
}

impl Study for ClassStudy {
    fn running(&mut self) -> &mut Option<Running<Self>> {
        &mut self.running
    }

    fn plan(&mut self, dataset: &Dataset) {
        self.plan_for(dataset.records().expect("classes are found in records"));
    }
}

impl StudyJob<ClassStudy> for Searches {
    type Work = Subsamples;

    fn parts<'a>(&'a mut self, study: &'a ClassStudy) -> (&'a Subsamples, &'a mut dyn Job<Subsamples>) {
        (&study.classes.subsamples, self)
    }

    fn deliver(&mut self, study: &mut ClassStudy) -> Delivery {
        let renewed = study.classes.collect(self);
        renewed.iter().for_each(|&fit| study.extras[fit] = Extras::default());
        match (self.is_over(), renewed.is_empty()) {
            (true, _) => Delivery::All,
            (false, false) => Delivery::Some,
            (false, true) => Delivery::Nothing,
        }
    }
}

struct Bootstrapping {
    fit: usize,
    work: Bootstrap,
    job: Replicates,
}

impl StudyJob<ClassStudy> for Bootstrapping {
    type Work = Bootstrap;

    fn parts<'a>(&'a mut self, _: &'a ClassStudy) -> (&'a Bootstrap, &'a mut dyn Job<Bootstrap>) {
        (&self.work, &mut self.job)
    }

    fn deliver(&mut self, study: &mut ClassStudy) -> Delivery {
        if !self.job.is_done() {
            return Delivery::Nothing;
        }
        study.extras[self.fit].bootstrap = Some((self.job.result.requested, Ok(self.job.result.clone())));
        Delivery::All
    }
}

struct Comparing {
    fit: usize,
    column: String,
    work: GibbsSampler,
    job: Chains,
}

impl StudyJob<ClassStudy> for Comparing {
    type Work = GibbsSampler;

    fn parts<'a>(&'a mut self, _: &'a ClassStudy) -> (&'a GibbsSampler, &'a mut dyn Job<GibbsSampler>) {
        (&self.work, &mut self.job)
    }

    fn deliver(&mut self, study: &mut ClassStudy) -> Delivery {
        let Some(comparison) = self.job.result.take() else { return Delivery::Nothing };
        study.extras[self.fit].compared.push((self.column.clone(), Ok(Compared::Table(Box::new(comparison)))));
        Delivery::All
    }
}
