//! What the labels of a table's side say of its levels, wherever they are listed.

use super::text::fold;
use super::{Axis, order, words};

/// Between the names in the label of the cases that remain when a part is taken from its whole.
pub(super) const MINUS: &str = " − ";

impl Axis {
    /// The levels from low to high, if their labels tell: numbers, bands, the steps of a known scale, or no and yes.
    pub fn by_value(&self) -> Option<Vec<usize>> {
        let labels: Vec<&str> = self.labels.iter().map(String::as_str).collect();
        let Some(values) = order::values(&labels) else { return self.success().map(|yes| vec![1 - yes, yes]) };
        let mut levels: Vec<usize> = (0..labels.len()).collect();
        levels.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
        Some(levels)
    }

    /// The levels from low to high. Where their labels do not tell, the first is the lowest.
    pub fn ascending(&self) -> Vec<usize> {
        self.by_value().unwrap_or_else(|| (0..self.labels.len()).collect())
    }

    /// Of an experiment's two outcomes, such as visitors and conversions, the conversions.
    pub fn conversions(&self) -> Option<usize> {
        self.only_one(|own, other| {
            words::is_trials_name(other) || other.strip_suffix(own).is_some_and(|whole| whole.ends_with(MINUS))
        })
    }

    /// Of two levels, the one in which something happened: conversions, yes, 1, or "Cured" beside "Not cured".
    pub fn success(&self) -> Option<usize> {
        self.conversions().or_else(|| {
            self.only_one(|own, other| {
                words::reply(own) == Some(true) || (own, other) == ("1", "0") || words::denies(&fold(other), &fold(own))
            })
        })
    }

    /// Of two levels, the only one that passes a test of its label and the other's.
    fn only_one(&self, test: impl Fn(&str, &str) -> bool) -> Option<usize> {
        let [first, second] = &self.labels[..] else { return None };
        let passes = test(second, first);
        (passes != test(first, second)).then_some(passes.into())
    }
}
