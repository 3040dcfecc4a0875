//! What a user can choose about latent classes and mixtures.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use tsify::Tsify;

use crate::data::Records;

pub const MOST_CLASSES: usize = 20;
pub const MOST_STYLES: usize = 3;
pub const MOST_TRAITS: usize = 3;
/// With fewer ratings, a style cannot be told from an opinion.
const FEWEST_ITEMS_FOR_STYLES: usize = 5;

/// The settings that decide which models are fitted, and how.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct ClassSettings {
    /// Nominal items. If no setting names any item, the columns that reading proposes are used.
    pub categorical: Option<Vec<String>>,
    /// Normal items.
    pub numeric: Option<Vec<String>>,
    /// Items by column, each with its family. For a column that is in a list above as well, this family holds.
    #[tsify(type = "Record<string, Family>")]
    pub families: BTreeMap<String, Family>,
    /// Whether the categorical items that are ratings are ordinal. By default they are, unless the items are named.
    pub ratings: Option<bool>,
    /// The number of answering styles on the ordinal items. By default 1 to 3 are compared if `ratings` holds.
    pub styles: Option<usize>,
    /// The numbers of traits of the rivals, which have no classes. By default as many as the verdict needs.
    pub traits: Option<Vec<usize>>,
    /// Columns that predict membership inside the model.
    pub covariates: Vec<String>,
    /// Covariates whose numbers are only codes: each level gets a term of its own.
    pub factors: Vec<String>,
    /// Covariates whose few numbers are a scale: they get one slope.
    pub slopes: Vec<String>,
    /// The numbers of classes to compare; 1 to 6 by default. Those that are named are all finished.
    pub classes: Option<Vec<usize>>,
    pub covariance: Option<Vec<Covariance>>,
    /// Exactly so many random starts for every model, in place of the default search.
    pub starts: Option<usize>,
    /// The most rounds of the search. Rounds of `starts` go on until the best fit has been found three times.
    pub rounds: Option<usize>,
    /// The most iterations of one start.
    pub iterations: Option<usize>,
    /// Add one pseudo-case, spread as the observed margins.
    pub weak_prior: bool,
}

impl ClassSettings {
    pub const DEFAULT_CLASSES: [usize; 6] = [1, 2, 3, 4, 5, 6];
    pub const DEFAULT_ITERATIONS: usize = 5000;

    fn names_items(&self) -> bool {
        self.categorical.is_some() || self.numeric.is_some() || !self.families.is_empty()
    }

    pub fn finds_ratings(&self) -> bool {
        self.ratings.unwrap_or(!self.names_items())
    }

    /// The numbers of styles to compare, for items of these families. Only ordinal items have any.
    pub(super) fn styles(&self, families: &[Family]) -> Vec<Option<usize>> {
        match (families.iter().filter(|family| family.is_ordinal()).count(), self.styles) {
            (0, _) => vec![None],
            (FEWEST_ITEMS_FOR_STYLES.., None) if self.finds_ratings() => (1..=MOST_STYLES).map(Some).collect(),
            (_, styles) => vec![styles.or(Some(1))],
        }
    }

    /// The items that are named, or else those that reading proposes, in the order of their families.
    pub fn items(&self, records: &Records) -> Vec<(String, Family)> {
        let (nominal, normal) = if self.names_items() {
            (self.categorical.clone().unwrap_or_default(), self.numeric.clone().unwrap_or_default())
        } else {
            let free = |names: Vec<String>| names.into_iter().filter(|name| !self.covariates.contains(name)).collect();
            let (categorical, numeric) = records.proposed_items();
            (free(categorical), free(numeric))
        };
        let mut items = Vec::new();
        for (names, default) in [(nominal, Family::Nominal), (normal, Family::Normal)] {
            for name in names {
                let family = self.families.get(&name).copied().unwrap_or(default);
                items.push((name, family));
            }
        }
        // A JSON object has no order, so the items that only `families` names take the order of their columns.
        let mut others: Vec<(String, Family)> = self.families.clone().into_iter().collect();
        others.retain(|other| !items.contains(other));
        others.sort_by_key(|(name, _)| records.variables().iter().position(|variable| variable.name == *name));
        items.append(&mut others);
        items.sort_by_key(|&(_, family)| family);
        items
    }

    /// The names of the categorical items, and those of the numeric ones.
    pub fn item_names(&self, records: &Records) -> (Vec<String>, Vec<String>) {
        let (mut categorical, mut numeric) = (Vec::new(), Vec::new());
        for (name, family) in self.items(records) {
            if family.is_categorical() { categorical.push(name) } else { numeric.push(name) }
        }
        (categorical, numeric)
    }

    /// The covariance structures to compare, for items of these families. Only normal items have any.
    pub(super) fn structures(&self, families: &[Family]) -> Vec<Option<Covariance>> {
        let dimensions = families.iter().filter(|&&family| family == Family::Normal).count();
        if dimensions == 0 {
            return vec![None];
        }
        self.covariance.as_deref().unwrap_or(Covariance::defaults(dimensions)).iter().copied().map(Some).collect()
    }
}

/// The distribution of an item within a class. A model's items stand in this order, so categorical families come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    Nominal,
    Ordinal,
    Normal,
    /// Poisson.
    Count,
}

impl Family {
    /// The largest value of a count item.
    pub const LARGEST_COUNT: f64 = 1e6;

    /// That of the ratings that are found among the categorical items, and of every item of a rival.
    pub(super) const OF_RATINGS: Family = Family::Ordinal;

    /// Whether its columns are read as levels, and not as numbers.
    pub fn is_categorical(self) -> bool {
        self <= Family::Ordinal
    }

    pub fn is_ordinal(self) -> bool {
        self == Family::Ordinal
    }
}

/// mclust's codes: Equal or Varying between classes, and spherical (II), diagonal (I) or full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify, IntoStaticStr)]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE")]
pub enum Covariance {
    Eii,
    Vii,
    #[serde(alias = "E")]
    Eei,
    #[serde(alias = "V")]
    Vvi,
    Eee,
    Vvv,
}

impl Covariance {
    /// The structures that are compared unless others are chosen. One item has no correlations.
    pub fn defaults(dimensions: usize) -> &'static [Covariance] {
        &[Covariance::Eei, Covariance::Vvi, Covariance::Eee, Covariance::Vvv][..if dimensions == 1 { 2 } else { 4 }]
    }

    pub fn is_shared(self) -> bool {
        matches!(self, Covariance::Eii | Covariance::Eei | Covariance::Eee)
    }

    pub fn is_spherical(self) -> bool {
        matches!(self, Covariance::Eii | Covariance::Vii)
    }

    pub fn is_full(self) -> bool {
        matches!(self, Covariance::Eee | Covariance::Vvv)
    }
}

/// One of the models compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct ModelChoice {
    pub classes: usize,
    /// `None` without normal items.
    #[tsify(optional)]
    pub covariance: Option<Covariance>,
    /// `None` without ordinal items.
    #[tsify(optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub styles: Option<usize>,
}

impl ModelChoice {
    /// With no structure and no styles, or as a choice, with any.
    pub fn of(classes: usize) -> Self {
        ModelChoice { classes, covariance: None, styles: None }
    }

    /// Whether the two differ at most in their number of classes.
    pub fn is_like(self, other: ModelChoice) -> bool {
        (self.covariance, self.styles) == (other.covariance, other.styles)
    }

    /// Whether it means that model. A choice that leaves out the structure or the styles means each of them.
    pub fn covers(self, model: ModelChoice) -> bool {
        self.classes == model.classes
            && self.covariance.is_none_or(|wanted| model.covariance == Some(wanted))
            && self.styles.is_none_or(|wanted| model.styles == Some(wanted))
    }
}
