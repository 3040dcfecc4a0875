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

/// A trait needs so many items, or it fits no better or worse than classes do.
const ITEMS_PER_TRAIT: usize = 3;
/// A rival's tables grow with the items times its hundreds of states.
const MOST_ITEMS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Rival {
    pub dimensions: usize,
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
        let can_have = items.are_all_ordered() && items.covariates.is_empty() && count >= ITEMS_PER_TRAIT;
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
            SettingError::check_count("items", count, ITEMS_PER_TRAIT..=MOST_ITEMS)?;
        }
        dimensions.sort_unstable();
        dimensions.dedup();
        Ok(Rivals { dimensions, are_named: settings.traits.is_some(), items: count, searched: Vec::new() })
    }

    /// The rivals of a leader that have been fitted, and the next one to fit. They end with the first that wins, or that
    /// is worse than the one before.
    pub(super) fn against(&self, subsamples: &Subsamples, leader: &Spec, bic: f64) -> (Vec<Rival>, Option<Spec>) {
        let mut rivals: Vec<Rival> = Vec::new();
        for &traits in &self.dimensions {
            let is_settled = match rivals[..] {
                [.., before, last] if last.bic > before.bic => true,
                [.., last] => last.bic < bic - Rival::DECISIVE,
                [] => leader.classes == 1,
            };
            if is_settled && !self.are_named {
                break;
            }
            let block = BlockSpec { family: Family::OF_RATINGS, items: 0..self.items, is_fixed: false };
            let choice = ModelChoice { styles: leader.styles.or(Some(1)), ..ModelChoice::of(1) };
            let spec = Spec { traits, prior: leader.prior, ..Spec::new(choice, vec![block], false) };
            let Some(found) = self.searched.iter().find(|found| found.spec == spec && found.effort == Effort::Finished)
            else {
                return (rivals, Some(spec));
            };
            let (styles, parameters) = (leader.styles.unwrap_or(1), subsamples.model(&spec).parameters());
            let rival = |log_likelihood| Rival {
                dimensions: traits,
                styles,
                log_likelihood,
                parameters,
                bic: subsamples.bic(log_likelihood, parameters),
            };
            rivals.extend(found.maxima.first().map(|best| rival(best.run.log_likelihood)));
        }
        (rivals, None)
    }
}
