//! The rivals of the best fit: the same items and styles, with continuous traits in place of the classes.

use serde::Serialize;

use super::found::{Effort, Found};
use super::subsamples::Subsamples;
use crate::failure::Failure;
use crate::mixture::error::ClassError;
use crate::mixture::items::Items;
use crate::mixture::settings::{ClassSettings, Family, MOST_TRAITS, ModelChoice};
use crate::mixture::spec::{BlockSpec, Spec};
use crate::stats::SettingError;

/// With fewer items, a trait fits no better or worse than classes do.
const FEWEST_ITEMS: usize = 3;
const ITEMS_PER_TRAIT: usize = 2;
/// The sds of a log-normal trait's logarithm, for skewnesses of 1.3 and 3.7. They share a start, from which the sign
/// decides the side of the tail.
const SKEWS: [f64; 4] = [0.4, -0.4, 0.8, -0.8];
/// A rival's tables grow with the items times its hundreds of states.
const MOST_ITEMS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Rival {
    pub dimensions: usize,
    pub skewed: bool,
    pub styles: usize,
    pub log_likelihood: f64,
    pub parameters: usize,
    pub bic: f64,
}

impl Rival {
    /// A difference of BIC under this settles nothing.
    pub const DECISIVE: f64 = 10.0;
}

#[derive(Clone, Debug)]
pub struct Rivals {
    /// The numbers of traits, ascending.
    dimensions: Vec<usize>,
    /// Whether the user named them, so that all are fitted.
    are_named: bool,
    items: usize,
    /// Those that have been searched for, whichever fit led at the time.
    pub(super) searched: Vec<Found>,
}

impl Rivals {
    /// By default there are rivals only where the search chooses the number of classes itself.
    pub fn new(settings: &ClassSettings, items: &Items) -> Result<Self, Failure> {
        let count = items.categorical.len();
        let can_have = items.are_all_ordered() && items.covariates.is_empty() && count >= FEWEST_ITEMS;
        let is_open = settings.starts.is_none() && settings.classes.as_ref().is_none_or(|classes| classes.len() > 1);
        let mut dimensions: Vec<usize> = match &settings.traits {
            Some(named) if !can_have && !named.is_empty() => return Err(ClassError::TraitsNeedOrder.into()),
            Some(named) => named.clone(),
            None if can_have && is_open && count <= MOST_ITEMS => {
                (1..=MOST_TRAITS.min(count / ITEMS_PER_TRAIT)).collect()
            }
            None => Vec::new(),
        };
        for &traits in &dimensions {
            SettingError::check_count("traits", traits, 1..=MOST_TRAITS)?;
            SettingError::check_count("items", count, FEWEST_ITEMS..=MOST_ITEMS)?;
        }
        dimensions.sort_unstable();
        dimensions.dedup();
        Ok(Rivals { dimensions, are_named: settings.traits.is_some(), items: count, searched: Vec::new() })
    }

    /// The rivals of a leader that have been fitted, and the next one to fit. Traits are added until one more is worse.
    /// Then comes one skewed trait, which the classes would otherwise beat by its shape alone. The first to win ends it.
    pub(super) fn against(&self, subsamples: &Subsamples, leader: &Spec, bic: f64) -> (Vec<Rival>, Option<Spec>) {
        let mut rivals: Vec<Rival> = Vec::new();
        let skews = SKEWS.iter().filter(|_| !self.are_named && !self.dimensions.is_empty()).map(|&skew| (1, skew));
        for (traits, skew) in self.dimensions.iter().map(|&traits| (traits, 0.0)).chain(skews) {
            let skewed = skew != 0.0;
            let is_needless = match rivals[..] {
                [] => leader.classes == 1,
                [.., last] if last.bic < bic - Rival::DECISIVE => true,
                [.., before, last] => last.bic > before.bic && !skewed,
                [_] => false,
            };
            if is_needless && !self.are_named {
                continue;
            }
            let block = BlockSpec { family: Family::OF_RATINGS, items: 0..self.items, is_fixed: false };
            let choice = ModelChoice { styles: leader.styles.or(Some(1)), ..ModelChoice::of(1) };
            let spec = Spec { traits, skew, prior: leader.prior, ..Spec::new(choice, vec![block], false) };
            let Some(found) = self.searched.iter().find(|found| found.spec == spec && found.effort == Effort::Finished)
            else {
                return (rivals, Some(spec));
            };
            let (styles, parameters) =
                (leader.styles.unwrap_or(1), subsamples.model(&spec).parameters() + usize::from(skewed));
            let rival = |log_likelihood| Rival {
                dimensions: traits,
                skewed,
                styles,
                log_likelihood,
                parameters,
                bic: subsamples.bic(log_likelihood, parameters),
            };
            let latest = found.maxima.first().map(|best| rival(best.run.log_likelihood));
            // The skewed rival is the best of its skews.
            let earlier = rivals.pop_if(|earlier| earlier.skewed);
            rivals.extend(earlier.into_iter().chain(latest).min_by(|a, b| a.bic.total_cmp(&b.bic)));
        }
        (rivals, None)
    }
}
