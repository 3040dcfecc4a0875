//! What a model is: its item blocks, its membership model and its equalities. Workers are sent this, as plain data.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::settings::{Covariance, Family, ModelChoice};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spec {
    pub classes: usize,
    /// In the order of their items. Blocks are independent of each other within a class.
    pub blocks: Vec<BlockSpec>,
    pub membership: MembershipSpec,
    pub equalities: Equalities,
    /// The number of answering styles, if there are ordinal items.
    pub styles: Option<usize>,
    /// The number of normal traits that the ordinal items depend on. A model with any has one class.
    pub traits: usize,
    /// Unless this is 0, a trait t is replaced by the log-normal (exp(skew t) - 1) / skew.
    pub skew: f64,
    /// The number of pseudo-cases in the weak prior, over all classes.
    pub prior: f64,
}

/// Neighbouring items of one family.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockSpec {
    pub family: Family,
    /// Items are numbered with the categorical ones first.
    pub items: Range<usize>,
    /// Whether its parameters are known, and so keep their starting values.
    pub is_fixed: bool,
}

/// What gives the class probabilities before any answer is seen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MembershipSpec {
    Shares,
    /// A multinomial logit on the sample's covariates. It needs two classes or more.
    Logit,
}

/// Which parameters are held equal to each other. Each family reads the fields that concern it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Equalities {
    pub covariance: Option<Covariance>,
}

impl Spec {
    /// By maximum likelihood, with no prior.
    pub fn new(choice: ModelChoice, blocks: Vec<BlockSpec>, has_covariates: bool) -> Self {
        let ModelChoice { classes, covariance, styles } = choice;
        let membership = if has_covariates && classes > 1 { MembershipSpec::Logit } else { MembershipSpec::Shares };
        Spec {
            classes,
            blocks,
            membership,
            equalities: Equalities { covariance },
            styles,
            traits: 0,
            skew: 0.0,
            prior: 0.0,
        }
    }

    pub fn choice(&self) -> ModelChoice {
        ModelChoice { classes: self.classes, covariance: self.equalities.covariance, styles: self.styles }
    }

    /// Tells apart the models of one analysis that have the same number of classes, so that each has its own starts.
    pub fn variant(&self) -> usize {
        self.equalities.covariance.map_or(0, |covariance| covariance as usize) + 10 * self.styles.unwrap_or(0)
    }

    pub fn prior_per_class(&self) -> f64 {
        self.prior / self.classes as f64
    }
}
