//! The names that users gave to classes, and how they find their classes again after the fit has changed.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::ViewSettings;
use crate::mixture::{Estimates, Fitted, ModelChoice, Trait};
use crate::stats::descending;

/// Enough to know a class by, after some of its items have gone or been recoded.
const MARKS: usize = 8;
/// Fits whose log-likelihoods are this close are the same one.
const SAME_FIT: f64 = 0.01;

/// An item, its answer or nothing for a mean, and whether the class is above everyone on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Mark(pub String, pub String, pub bool);

/// The user's names for the classes of one fit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GivenNames {
    /// By class; empty for a class that has none.
    pub names: Vec<String>,
    /// Whether they were given to the classes of another fit, and matched to these.
    pub are_carried: bool,
    /// The names of that fit that no class now resembles.
    pub unmatched: Vec<String>,
}

impl ModelChoice {
    /// Its key in [`ViewSettings::names`], which models that differ only in their styles share.
    pub fn key(self) -> String {
        self.covariance
            .map_or(self.classes.to_string(), |covariance| format!("{} {}", self.classes, <&str>::from(covariance)))
    }
}

impl ViewSettings {
    pub fn names_of(&self, fitted: Fitted) -> GivenNames {
        let (own_key, count) = (fitted.fit.choice.key(), fitted.class_count());
        let is_same_fit =
            self.named_fits.get(&own_key).is_none_or(|named| (named - fitted.solution.log_likelihood).abs() < SAME_FIT);
        if let Some(names) = self.names.get(&own_key).filter(|_| is_same_fit) {
            let name = |class: usize| names.get(class).map_or("", |name| name.trim()).into();
            return GivenNames { names: (0..count).map(name).collect(), ..GivenNames::default() };
        }
        // A change of items can also change the covariance structure, and with it the key.
        let with_as_many = self.named_marks.iter().filter(|(_, marks)| marks.len() == count).map(|(key, _)| key);
        match [&own_key].into_iter().chain(with_as_many).find_map(|key| self.names.get_key_value(key)) {
            Some((key, names)) => carried(fitted, names, self.named_marks.get(key).map_or(&[], Vec::as_slice)),
            None => GivenNames { names: vec![String::new(); count], ..GivenNames::default() },
        }
    }
}

/// What sets a class apart most, which is kept with its name.
pub fn marks(fitted: Fitted, estimates: &Estimates, class: usize) -> Vec<Mark> {
    let items = &fitted.classes.items;
    let mark = |Trait { item, level, in_class, overall }| {
        let answer = level.map_or(String::new(), |level| items.categorical[item].labels[level].clone());
        Mark(items.names()[item].into(), answer, in_class > overall)
    };
    estimates.traits(class).into_iter().take(MARKS).map(mark).collect()
}

/// How far the class leans the way of the mark, in sds; 0 if the model no longer has that item or answer.
fn lean(fitted: Fitted, estimates: &Estimates, class: usize, Mark(name, answer, is_up): &Mark) -> f64 {
    let items = &fitted.classes.items;
    let Some(item) = items.names().iter().position(|item| item == name) else { return 0.0 };
    let level = match items.categorical.get(item) {
        _ if answer.is_empty() => Some(None),
        Some(described) => described.labels.iter().position(|label| label == answer).map(Some),
        None => None,
    };
    level.map_or(0.0, |level| estimates.excess(class, item, level).0) * if *is_up { 1.0 } else { -1.0 }
}

/// Pairs each earlier class with a present one, the most alike first. A class that does not lean the way of a
/// name's marks never gets it, unless the name had none: then it was the average class, and takes what is left.
fn carried(fitted: Fitted, names: &[String], marks: &[Vec<Mark>]) -> GivenNames {
    let (estimates, count) = (fitted.point_estimates(), fitted.class_count());
    let earlier = marks.len().min(names.len());
    let likeness = |pair: usize| -> f64 {
        marks[pair / count].iter().map(|mark| lean(fitted, &estimates, pair % count, mark)).sum()
    };
    let likenesses: Vec<f64> = (0..earlier * count).map(likeness).collect();
    let (mut matched, mut waiting) =
        (vec![None; count], names.iter().map(|name| Some(name.trim())).collect::<Vec<_>>());
    for pair in descending(&likenesses) {
        let (named, class) = (pair / count, pair % count);
        if matched[class].is_none() && (likenesses[pair] > 0.0 || marks[named].is_empty()) {
            matched[class] = waiting[named].take();
        }
    }
    GivenNames {
        names: matched.into_iter().map(|name| name.unwrap_or_default().into()).collect(),
        are_carried: true,
        unmatched: waiting.into_iter().flatten().filter(|name| !name.is_empty()).map(String::from).collect(),
    }
}
