//! Each row's class probabilities, for the rows that were fitted or for new ones.

use super::fit::posteriors;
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
