//! Each row's class probabilities, for the rows that were fitted or for new ones.

use super::fit::posteriors;
use super::sample::BLANK;
use super::{ClassError, ClassNotice, Fitted, Place};
use crate::data::Records;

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
        let has_whole_rows = sample.masses.iter().all(|mass| mass.cases.fract() == 0.0)
            && !sample.values.iter().any(|value| value.is_nan());
        has_whole_rows && !self.classes.is_weighted && self.fit.model.prior == 0.0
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
            let terms = sample.groups.get(pattern).map_or(&[][..], |&group| &sample.frame.design[group as usize][1..]);
            visit(
                sample.masses[pattern].cases,
                &levels.chain(numbers).chain(terms.iter().copied()).collect::<Vec<_>>(),
                posterior,
            );
        }
    }

    /// Applies Bayes' rule to other rows with the same columns. An unseen level is named, and counts as blank.
    pub fn classify(self, records: &Records) -> Result<Membership, ClassError> {
        let mut notices = Vec::new();
        let (sample, places) = self.classes.items.code(records, &mut notices)?;
        Ok(Membership {
            places,
            notices,
            classes: self.class_count(),
            posteriors: posteriors(&sample, self.fit.model, &self.solution.theta),
        })
    }
}
