//! Each row's class probabilities, for the rows that were fitted or for new ones.

use crate::data::NewRows;
use crate::failure::Failure;
use crate::mixture::analysis::Fitted;
use crate::mixture::error::ClassNotice;
use crate::mixture::fit::Pass;
use crate::mixture::items::Place;
use crate::mixture::model::Model;
use crate::mixture::sample::{BLANK, NumericItem};

/// A new value is suspect if it lies outside the fitted ones by so many times their range.
const FAR: f64 = 5.0;

pub struct Membership {
    pub places: Vec<Place>,
    pub notices: Vec<ClassNotice>,
    classes: usize,
    posteriors: Vec<f64>,
}

impl Membership {
    /// `None` for a row that was left out; its place says why.
    pub fn of(&self, row: usize) -> Option<&[f64]> {
        let Place::Pattern(pattern) = self.places[row] else { return None };
        Some(&self.posteriors[pattern as usize * self.classes..][..self.classes])
    }
}

impl Fitted<'_> {
    pub fn membership(self) -> Membership {
        Membership {
            places: self.classes.places.clone(),
            notices: Vec::new(),
            classes: self.class_count(),
            posteriors: self.posteriors(),
        }
    }

    /// Whether it is the plain maximum likelihood fit that other programs give.
    pub fn is_plain(self) -> bool {
        let sample = self.sample();
        let has_whole_rows = sample.weights.iter().all(|weights| weights.cases.fract() == 0.0)
            && !sample.values.iter().any(|value| value.is_nan());
        has_whole_rows && !self.classes.is_weighted && self.fit.spec.prior == 0.0
    }

    /// Visits each pattern's cases, values and class probabilities. The values are the levels from 1,
    /// then the numbers, then the covariates' terms; NaN is missing.
    pub fn visit_patterns(self, mut visit: impl FnMut(f64, &[f64], &[f64])) {
        let (sample, numeric) = (self.sample(), &self.classes.items.numeric);
        for (pattern, posterior) in self.posteriors().chunks(self.class_count()).enumerate() {
            let levels = sample
                .codes_of(pattern)
                .iter()
                .map(|&code| if code == BLANK { f64::NAN } else { f64::from(code) + 1.0 });
            let numbers = sample.values_of(pattern).iter().zip(numeric).map(|(&value, item)| item.scale.restore(value));
            let terms = sample.design_of(pattern).iter().skip(1);
            visit(
                sample.weights[pattern].cases,
                &levels.chain(numbers).chain(terms.copied()).collect::<Vec<_>>(),
                posterior,
            );
        }
    }

    /// Applies Bayes' rule to other rows. An unseen level is named, and counts as blank.
    pub fn classify(self, NewRows { records, absent, unknown }: &NewRows) -> Result<Membership, Failure> {
        let items = &self.classes.items;
        let mut notices =
            Vec::from_iter((!absent.is_empty()).then(|| ClassNotice::AbsentColumns { names: absent.clone() }));
        notices.extend(unknown.iter().cloned().map(|(name, labels)| ClassNotice::UnseenLevels { name, labels }));
        for NumericItem { name, scale, .. } in &items.numeric {
            let (low, high) = scale.range;
            let is_far = |value: &&f64| (low - **value).max(**value - high) > FAR * (high - low);
            notices.extend(
                records
                    .numbers(name)?
                    .iter()
                    .find(is_far)
                    .map(|&value| ClassNotice::FarValue { name: name.clone(), value }),
            );
        }
        let (sample, places) = items.code(records, &mut notices)?;
        let posteriors = if sample.is_empty() {
            Vec::new()
        } else {
            Pass::new(&sample, &Model::new(&self.fit.spec, &sample.schema)).posteriors(&self.solution.theta)
        };
        Ok(Membership { places, notices, classes: self.class_count(), posteriors })
    }
}
