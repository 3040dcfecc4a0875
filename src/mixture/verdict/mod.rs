//! Whether the classes are separate groups. BIC only counts the curves that it takes to describe the data.

mod dip;
mod discriminant;
mod histogram;
mod pair;
mod points;
mod valleys;

use serde::Serialize;

pub use dip::Dip;
pub use histogram::{Bar, Projection};
pub use pair::{SMALLEST_GROUP, VALLEY_LEVEL};
pub use valleys::Valleys;

use super::fit::Rival;
use super::sample::Sample;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verdict {
    pub kind: VerdictKind,
    /// The number of separate groups, if that is the kind.
    pub groups: Option<usize>,
    #[serde(skip)]
    pub evidence: Evidence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum VerdictKind {
    /// Separate kinds of case.
    Groups,
    /// Differences of degree, which the classes cut into slices.
    Continuum,
    /// No sign of more than one class.
    One,
    Unclear,
}

/// What the verdict rests on, besides BIC.
#[derive(Clone, Debug, PartialEq)]
pub enum Evidence {
    NotTested,
    /// Only one class is large enough to count as a group.
    SmallClasses,
    /// The search for valleys between the classes, in the numeric items.
    Valleys(Valleys),
    /// The models with traits in place of classes, for ordered and binary items.
    Traits(Vec<Rival>),
}

impl Verdict {
    const ONE_LARGE_CLASS: Verdict = Verdict { kind: VerdictKind::One, groups: None, evidence: Evidence::SmallClasses };

    pub(super) fn untested(kind: VerdictKind) -> Self {
        Verdict { kind, groups: None, evidence: Evidence::NotTested }
    }

    /// For a fit of several classes, with this BIC, that has at least one rival. The lower BIC wins.
    pub(super) fn by_traits(bic: f64, shares: &[f64], rivals: Vec<Rival>) -> Self {
        let lead = rivals.iter().map(|rival| rival.bic - bic).fold(f64::INFINITY, f64::min);
        let (kind, groups) = match shares.iter().filter(|&&share| share >= SMALLEST_GROUP).count() {
            _ if lead < -Rival::DECISIVE => (VerdictKind::Continuum, None),
            1 => return Verdict::ONE_LARGE_CLASS,
            groups if lead > Rival::DECISIVE => (VerdictKind::Groups, Some(groups)),
            _ => (VerdictKind::Unclear, None),
        };
        Verdict { kind, groups, evidence: Evidence::Traits(rivals) }
    }

    /// For a fit of several classes to a sample with numeric items. `posteriors` goes pattern by pattern.
    pub(super) fn by_valleys(sample: &Sample, shares: &[f64], posteriors: &[f64]) -> Self {
        let Some(valleys) = Valleys::find(sample, shares, posteriors) else {
            return Verdict::ONE_LARGE_CLASS;
        };
        // Categorical items may separate classes that the numeric ones do not.
        let has_untested_items = sample.schema.categorical_items() > 0;
        let (kind, groups) = match valleys.members.len() {
            1 if valleys.is_doubtful || has_untested_items => (VerdictKind::Unclear, None),
            1 => (VerdictKind::Continuum, None),
            groups => (VerdictKind::Groups, Some(groups)),
        };
        Verdict { kind, groups, evidence: Evidence::Valleys(valleys) }
    }
}
