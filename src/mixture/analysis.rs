//! A class analysis of one data set: its items, the models to compare, and their fits.

use std::cell::OnceCell;

use super::error::{ClassError, ClassNotice};
use super::fit::{Effort, Fit, Pass, Plan, Race, Rival, Rivals, Searches, Solution, Subsamples};
use super::items::{Items, Place};
use super::model::Model;
use super::sample::{Sample, check_rank, find_ratings};
use super::settings::{ClassSettings, Family, MOST_CLASSES, MOST_STYLES, ModelChoice};
use super::spec::Spec;
use super::verdict::{Verdict, VerdictKind};
use crate::data::Records;
use crate::failure::Failure;
use crate::stats::{Sampling, SettingError, largest, run_here};

pub struct Classes {
    pub items: Items,
    /// What became of each row of the input.
    pub places: Vec<Place>,
    pub notices: Vec<ClassNotice>,
    pub is_weighted: bool,
    /// The rows used, counted by their frequencies.
    pub cases: f64,
    /// One for each model: the best so far, once it has any.
    pub fits: Vec<Option<Fit>>,
    pub sampling: Sampling,
    pub subsamples: Subsamples,
    race: Race,
    /// Cleared whenever a fit changes.
    verdict: OnceCell<Verdict>,
}

impl Classes {
    /// Runs the whole search on this thread.
    pub fn fit(records: &Records, settings: &ClassSettings, sampling: Sampling) -> Result<Self, Failure> {
        let mut classes = Classes::prepare(records, settings, sampling)?;
        let mut searches = classes.searches();
        run_here(&classes.subsamples, &mut searches);
        classes.collect(&searches);
        Ok(classes)
    }

    /// Checks the settings and codes the rows. Run [`Classes::searches`] on the subsamples, and [`Classes::collect`] them.
    pub fn prepare(records: &Records, settings: &ClassSettings, sampling: Sampling) -> Result<Self, Failure> {
        let most_steps = settings.iterations.unwrap_or(Plan::DEFAULT.most_steps);
        let plan = Plan {
            starts: settings
                .starts
                .map(|starts| SettingError::check_count("starts", starts, 1..=10_000))
                .transpose()?,
            rounds: settings.rounds.map(|rounds| SettingError::check_count("rounds", rounds, 1..=100)).transpose()?,
            most_steps: SettingError::check_count("iterations", most_steps, 1..=100_000)?,
            ..Plan::DEFAULT
        };
        let mut notices = Vec::new();
        let items = Items::choose(records, settings, &mut notices)?;
        let prior = f64::from(settings.weak_prior);
        let spec = |choice| Spec { prior, ..Spec::new(choice, items.blocks(), !items.covariates.is_empty()) };
        let specs: Vec<Spec> = choices(settings, &items.families())?.into_iter().map(spec).collect();
        // Skip the notices: here a level is unseen only if no row in use has it.
        let (sample, places) = items.code(records, &mut Vec::new())?;
        check_rank(&items.covariates, &sample.schema.design)?;

        let cases_in = |place: Place| {
            (0..places.len()).filter(|&row| places[row] == place).map(|row| records.frequency(row)).sum::<f64>()
        };
        let (blank, lacking) = (cases_in(Place::NoAnswers), cases_in(Place::LacksCovariate));
        let (cases, is_weighted) = (sample.weights.iter().map(|weights| weights.cases).sum(), records.is_weighted());
        notices.extend((blank > 0.0).then_some(ClassNotice::BlankRows { cases: blank }));
        notices.extend((lacking > 0.0).then_some(ClassNotice::RowsLackCovariates { cases: lacking }));
        notices.extend(is_weighted.then(|| ClassNotice::KishWeights { cases, effective: sample.n() }));
        let (fits, subsamples) = (vec![None; specs.len()], Subsamples::new(sample));
        let race = Race::new(&subsamples, specs, Rivals::new(settings, &items)?, plan, sampling.seed.named("starts"));
        let verdict = OnceCell::new();
        let mut classes =
            Classes { items, places, notices, is_weighted, cases, fits, sampling, subsamples, race, verdict };
        classes.ask_for(|_| settings.classes.is_some() || settings.starts.is_some());
        Ok(classes)
    }

    /// Has these models finished, however poorly they fit. Says whether any of them is yet to be.
    pub fn ask_for(&mut self, is_wanted: impl Fn(ModelChoice) -> bool) -> bool {
        let mut has_more_to_do = false;
        for entry in self.race.entries.iter_mut().filter(|entry| is_wanted(entry.found.spec.choice())) {
            has_more_to_do |= !entry.is_asked_for && entry.found.effort < Effort::Finished;
            entry.is_asked_for = true;
        }
        has_more_to_do
    }

    /// The rest of the search.
    pub fn searches(&self) -> Searches {
        Searches::new(&self.subsamples, self.race.clone())
    }

    /// Takes the fits that the searches have brought further, and gives their indices.
    pub fn collect(&mut self, searches: &Searches) -> Vec<usize> {
        let mut renewed = Vec::new();
        for (index, (entry, latest)) in self.race.entries.iter_mut().zip(&searches.race.entries).enumerate() {
            if latest.found.effort > entry.found.effort {
                entry.found = latest.found.clone();
                self.fits[index] = Some(Fit::new(&self.subsamples.sample, entry));
                self.verdict.take();
                renewed.push(index);
            }
        }
        self.race.rivals = searches.race.rivals.clone();
        renewed
    }

    /// The models with traits in place of classes that the best fit has been set against.
    pub fn rivals(&self) -> Vec<Rival> {
        self.race.rivals(&self.subsamples)
    }

    /// From an analysis that differed only in its list of models, takes over the finished fits that this one asks for.
    pub fn adopt(&mut self, earlier: Classes) {
        for (known, known_fit) in earlier.race.entries.into_iter().zip(earlier.fits) {
            let place =
                self.race.entries.iter().position(|entry| entry.is_asked_for && entry.found.spec == known.found.spec);
            if let Some(index) = place.filter(|_| known.found.effort == Effort::Finished) {
                (self.race.entries[index].found, self.fits[index]) = (known.found, known_fit);
                self.verdict.take();
            }
        }
    }

    /// Whether the search is over. Models that are neither asked for nor near the best may still be rough.
    pub fn is_complete(&self) -> bool {
        self.race.next_heat(&self.subsamples).is_empty()
    }

    pub fn choices(&self) -> impl Iterator<Item = ModelChoice> {
        self.race.entries.iter().map(|entry| entry.found.spec.choice())
    }

    /// The sample size of the criteria: the cases, or Kish's effective n.
    pub fn n(&self) -> f64 {
        self.sample().n()
    }

    /// Whether some nominal items would be ordinal if ratings were looked for.
    pub fn has_nominal_ratings(&self, records: &Records) -> bool {
        let rows = (0..self.places.len() as u32).filter(|&row| matches!(self.places[row as usize], Place::Pattern(_)));
        let found = find_ratings(records, &self.items.categorical, &rows.collect::<Vec<_>>()).unwrap_or_default();
        found.iter().any(|rating| !rating.family.is_ordinal())
    }

    /// The share of the analysed cases' answers that are missing.
    pub fn missing_share(&self) -> f64 {
        let sample = self.sample();
        let blanks = |pattern: usize| sample.blanks_of(pattern).filter(|&is_blank| is_blank).count();
        let missing: f64 =
            sample.weights.iter().enumerate().map(|(pattern, weights)| weights.cases * blanks(pattern) as f64).sum();
        missing / (self.cases * self.items.names().len() as f64)
    }

    pub(super) fn sample(&self) -> &Sample {
        &self.subsamples.sample
    }

    /// The sound fit with the lowest BIC.
    pub fn recommended(&self) -> Option<usize> {
        let sound = self.solved().filter(|fitted| fitted.fit.is_sound());
        // Ties go to the earlier model. They arise where two structures coincide, as with one class.
        sound
            .reduce(
                |best, next| if next.solution.criteria.bic < best.solution.criteria.bic - 1e-6 { next } else { best },
            )
            .map(|best| best.index)
    }

    /// Whether the recommended fit's classes are separate groups. `None` until the search is over.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.is_complete().then(|| self.verdict.get_or_init(|| self.judge()))
    }

    fn judge(&self) -> Verdict {
        let rivals = self.rivals();
        let has_several_classes = self.solved().any(|fitted| fitted.class_count() > 1 && fitted.fit.is_sound());
        match self.recommended().and_then(|index| self.fitted(index)) {
            Some(best) if best.class_count() == 1 && has_several_classes => Verdict::untested(VerdictKind::One),
            Some(best) if best.class_count() > 1 && !self.items.numeric.is_empty() => {
                Verdict::by_valleys(self.sample(), &best.solution.shares, &best.posteriors())
            }
            Some(best) if best.class_count() > 1 && !rivals.is_empty() => {
                Verdict::by_traits(best.solution.criteria.bic, &best.solution.shares, rivals)
            }
            _ => Verdict::untested(VerdictKind::Unclear),
        }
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
    pub fn chosen(&self, choice: Option<ModelChoice>) -> Result<Fitted<'_>, Failure> {
        let Some(choice) = choice else {
            return self
                .recommended()
                .and_then(|index| self.fitted(index))
                .or_else(|| self.solved().next())
                .ok_or(ClassError::NoSoundModel.into());
        };
        let by_bic = |a: &Fitted, b: &Fitted| a.solution.criteria.bic.total_cmp(&b.solution.criteria.bic);
        self.solved()
            .filter(|fitted| choice.covers(fitted.fit.choice))
            .min_by(by_bic)
            .ok_or(ClassError::NoSuchModel { classes: choice.classes }.into())
    }
}

/// Each number of classes with each covariance structure and number of styles, in the order given.
fn choices(settings: &ClassSettings, families: &[Family]) -> Result<Vec<ModelChoice>, Failure> {
    let structures = settings.structures(families);
    SettingError::check_count("styles", settings.styles.unwrap_or(1), 1..=MOST_STYLES)?;
    let mut choices = Vec::new();
    for &classes in settings.classes.as_deref().unwrap_or(&ClassSettings::DEFAULT_CLASSES) {
        SettingError::check_count("classes", classes, 1..=MOST_CLASSES)?;
        for &covariance in &structures {
            for styles in settings.styles(families) {
                let choice = ModelChoice { classes, covariance, styles };
                choices.extend((!choices.contains(&choice)).then_some(choice));
            }
        }
    }
    let key = if structures.is_empty() { "covariance" } else { "classes" };
    if choices.is_empty() { Err(ClassError::EmptyList { key }.into()) } else { Ok(choices) }
}

/// A fit that has a solution, with the analysis that it belongs to.
#[derive(Clone, Copy)]
pub struct Fitted<'a> {
    pub classes: &'a Classes,
    /// Its place among the fits.
    pub index: usize,
    pub fit: &'a Fit,
    pub solution: &'a Solution,
}

impl<'a> Fitted<'a> {
    pub fn class_count(self) -> usize {
        self.fit.choice.classes
    }

    pub(super) fn sample(self) -> &'a Sample {
        self.classes.sample()
    }

    pub(super) fn model(self) -> Model {
        Model::new(&self.fit.spec, &self.sample().schema)
    }

    /// Pattern by pattern, the class probabilities.
    pub(super) fn posteriors(self) -> Vec<f64> {
        Pass::new(self.sample(), &self.model()).posteriors(&self.solution.theta)
    }

    /// The fit with one class fewer that is otherwise the same.
    pub fn smaller(self) -> Option<Fitted<'a>> {
        let wanted = ModelChoice { classes: self.class_count() - 1, ..self.fit.choice };
        self.classes.solved().find(|other| other.fit.choice == wanted)
    }

    /// The share of cases that are in each of this fit's classes (first index) and each of `other`'s.
    pub fn overlap(self, other: Fitted) -> Vec<Vec<f64>> {
        let (mut overlap, n) = (vec![vec![0.0; other.class_count()]; self.class_count()], self.classes.n());
        let (own, others) = (self.posteriors(), other.posteriors());
        for ((own, others), weights) in
            own.chunks(self.class_count()).zip(others.chunks(other.class_count())).zip(&self.sample().weights)
        {
            overlap[largest(own)][largest(others)] += weights.weight / n;
        }
        overlap
    }
}
