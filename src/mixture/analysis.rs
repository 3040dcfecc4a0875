//! A class analysis of one data set: its items, the models to compare, and their fits.

use super::sample::BLANK;
use super::search::Plan;
use super::{
    ClassError, ClassNotice, ClassSettings, Covariance, Fit, Fitted, Items, Ladder, MOST_CLASSES, Model, ModelChoice,
    Place, Sample, Searches, covariates,
};
use crate::data::Records;
use crate::stats::{Sampling, SettingError, run_here};

pub struct Classes {
    pub items: Items,
    /// What became of each row of the input.
    pub places: Vec<Place>,
    pub notices: Vec<ClassNotice>,
    pub is_weighted: bool,
    /// The rows used, counted by their frequencies.
    pub cases: f64,
    /// One for each model, as its search ends.
    pub fits: Vec<Option<Fit>>,
    pub sampling: Sampling,
    pub ladder: Ladder,
    pub(super) plan: Plan,
    models: Vec<Model>,
}

impl Classes {
    /// Fits every model on this thread.
    pub fn fit(records: &Records, settings: &ClassSettings, sampling: Sampling) -> Result<Self, ClassError> {
        let mut classes = Classes::prepare(records, settings, sampling)?;
        let mut searches = classes.searches();
        run_here(&classes.ladder, &mut searches);
        classes.collect(&searches);
        Ok(classes)
    }

    /// Checks the settings and codes the rows. Run [`Classes::searches`] on the ladder, and [`Classes::collect`] them.
    pub fn prepare(records: &Records, settings: &ClassSettings, sampling: Sampling) -> Result<Self, ClassError> {
        let mut plan = Plan::DEFAULT;
        if let Some(starts) = settings.starts {
            plan = Plan::with_starts(SettingError::check_count("starts", starts, 1..=10_000)?);
        }
        plan.most_steps =
            SettingError::check_count("iterations", settings.iterations.unwrap_or(plan.most_steps), 1..=100_000)?;
        let mut notices = Vec::new();
        let items = Items::choose(records, settings, &mut notices)?;
        let prior = f64::from(settings.weak_prior);
        let models: Vec<Model> = choices(settings, items.numeric.len())?
            .into_iter()
            .map(|choice| Model { prior, ..Model::new(choice) })
            .collect();
        // Levels that only the rows left out have are no news.
        let (sample, places) = items.code(records, &mut Vec::new())?;
        covariates::check_rank(&items.covariates, &sample.frame.design)?;

        let cases_in = |place: Place| {
            (0..places.len()).filter(|&row| places[row] == place).map(|row| records.frequency(row)).sum::<f64>()
        };
        let (blank, lacking) = (cases_in(Place::NoAnswers), cases_in(Place::LacksCovariate));
        let (cases, is_weighted) = (sample.masses.iter().map(|mass| mass.cases).sum(), records.is_weighted());
        notices.extend((blank > 0.0).then_some(ClassNotice::BlankRows { cases: blank }));
        notices.extend((lacking > 0.0).then_some(ClassNotice::RowsLackCovariates { cases: lacking }));
        notices.extend(is_weighted.then(|| ClassNotice::KishWeights { cases, effective: sample.n() }));
        Ok(Classes {
            items,
            places,
            notices,
            is_weighted,
            cases,
            fits: vec![None; models.len()],
            sampling,
            ladder: Ladder::new(sample),
            plan,
            models,
        })
    }

    /// The searches for the models that have no fit yet.
    pub fn searches(&self) -> Searches {
        let unfitted: Vec<Model> =
            self.models.iter().zip(&self.fits).filter(|(_, fit)| fit.is_none()).map(|(&model, _)| model).collect();
        Searches::new(&self.ladder, &unfitted, self.plan, self.sampling.seed.named("starts"))
    }

    /// Takes the fits whose searches have ended, and says whether any was new.
    pub fn collect(&mut self, searches: &Searches) -> bool {
        let mut has_news = false;
        for (&model, fit) in self.models.iter().zip(&mut self.fits).filter(|(_, fit)| fit.is_none()) {
            *fit = searches.found(model).map(|found| Fit::new(&self.ladder.sample, found));
            has_news |= fit.is_some();
        }
        has_news
    }

    /// Takes over the fits of an analysis that differed only in its list of models.
    pub fn adopt(&mut self, mut earlier: Classes) {
        for (model, fit) in self.models.iter().zip(&mut self.fits) {
            *fit = earlier.models.iter().position(|known| known == model).and_then(|index| earlier.fits[index].take());
        }
    }

    pub fn is_complete(&self) -> bool {
        self.fits.iter().all(Option::is_some)
    }

    pub fn choices(&self) -> impl Iterator<Item = ModelChoice> {
        self.models.iter().map(|model| model.choice)
    }

    /// The sample size of the criteria: the cases, or Kish's effective n.
    pub fn n(&self) -> f64 {
        self.sample().n()
    }

    /// The share of the analysed cases' answers that are missing.
    pub fn missing_share(&self) -> f64 {
        let sample = self.sample();
        let blanks = |pattern: usize| {
            sample.codes_of(pattern).iter().filter(|&&code| code == BLANK).count()
                + sample.values_of(pattern).iter().filter(|value| value.is_nan()).count()
        };
        let missing: f64 =
            sample.masses.iter().enumerate().map(|(pattern, mass)| mass.cases * blanks(pattern) as f64).sum();
        missing / (self.cases * self.items.names().len() as f64)
    }

    pub(super) fn sample(&self) -> &Sample {
        &self.ladder.sample
    }

    /// The sound fit with the lowest BIC.
    pub fn recommended(&self) -> Option<usize> {
        let sound = self.solved().filter(|fitted| fitted.fit.is_sound());
        // Of two ways to write one model, as with one class, the first.
        sound
            .reduce(
                |best, next| if next.solution.criteria.bic < best.solution.criteria.bic - 1e-6 { next } else { best },
            )
            .map(|best| best.index)
    }

    /// The fits that have a solution.
    pub fn solved(&self) -> impl Iterator<Item = Fitted<'_>> {
        (0..self.fits.len()).filter_map(|index| self.fitted(index))
    }

    pub fn fitted(&self, index: usize) -> Option<Fitted<'_>> {
        let fit = self.fits.get(index)?.as_ref()?;
        Some(Fitted { classes: self, index, fit, solution: fit.solution.as_ref()? })
    }

    /// The chosen model; by default the recommended one, or failing that the first with a solution.
    pub fn chosen(&self, choice: Option<ModelChoice>) -> Result<Fitted<'_>, ClassError> {
        let Some(choice) = choice else {
            return self
                .recommended()
                .and_then(|index| self.fitted(index))
                .or_else(|| self.solved().next())
                .ok_or(ClassError::NoSoundModel);
        };
        let matches = |fitted: &Fitted| {
            fitted.fit.choice.classes == choice.classes
                && choice.covariance.is_none_or(|wanted| fitted.fit.choice.covariance == Some(wanted))
        };
        let by_bic = |a: &Fitted, b: &Fitted| a.solution.criteria.bic.total_cmp(&b.solution.criteria.bic);
        self.solved().filter(matches).min_by(by_bic).ok_or(ClassError::NoSuchModel { classes: choice.classes })
    }
}

/// Each number of classes with each covariance structure, in the order given.
fn choices(settings: &ClassSettings, dimensions: usize) -> Result<Vec<ModelChoice>, ClassError> {
    let structures: Vec<Option<Covariance>> = match dimensions {
        0 => vec![None],
        _ => settings
            .covariance
            .as_deref()
            .unwrap_or(Covariance::defaults(dimensions))
            .iter()
            .copied()
            .map(Some)
            .collect(),
    };
    let mut choices = Vec::new();
    for &classes in settings.classes.as_deref().unwrap_or(&ClassSettings::DEFAULT_CLASSES) {
        SettingError::check_count("classes", classes, 1..=MOST_CLASSES)?;
        for choice in structures.iter().map(|&covariance| ModelChoice { classes, covariance }) {
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
    }
    let key = if structures.is_empty() { "covariance" } else { "classes" };
    if choices.is_empty() { Err(ClassError::EmptyList { key }) } else { Ok(choices) }
}
