//! The answer for a table of two outcomes, as in an A/B test: the groups' rates, and which is the highest.

use super::Writer;
use crate::crosstab::{Contrast, ContrastChoice};
use crate::report::format::{chance_in_words, decimals, fixed, percent, percent_precision};
use crate::report::tr;
use crate::stats::descending;

/// Of more groups than these, only the likeliest to be the highest are named.
const MOST_NAMED: usize = 10;

/// Enough decimals for the difference's precision, and for the larger rate not to show as 0.
pub(super) fn rate_digits(Contrast { difference, rate, other_rate, .. }: &Contrast) -> usize {
    percent_precision(difference.lower, difference.upper).max(decimals(100.0 * rate.mean.max(other_rate.mean), 1))
}

impl Writer<'_> {
    pub(super) fn leading_rates(self) -> Option<String> {
        let (findings, l) = (&self.crosstab.findings, self.l);
        let [_, outcomes] = findings.groups_and_outcomes();
        let is_pair = findings.cells.len() == 4;
        // Two rates need no ranking, unless they are an experiment's.
        let is_ranked = if is_pair { outcomes.conversions() } else { outcomes.success() }.is_some();
        let contrast = (is_pair || is_ranked).then(|| self.crosstab.contrast(&ContrastChoice::default()))?.ok()?;
        let digits = rate_digits(&contrast);
        let sentences = [
            Some(if is_pair { self.two_rates(digits) } else { self.highest_rate(digits) }),
            is_ranked.then(|| self.chances_of_highest(&contrast)),
        ];
        Some(sentences.into_iter().flatten().collect::<Vec<_>>().join(l.pick(" ", "")))
    }

    fn two_rates(self, digits: usize) -> String {
        let cell = self.crosstab.findings.leading_cell();
        let ([group, outcome], other) = (self.view.group_and_outcome(cell), self.view.other_groups(cell));
        let rates = self.crosstab.findings.rates(cell);
        let (high, low) = (percent(rates.within, digits), percent(rates.elsewhere, digits));
        tr!(
            self.l,
            "{outcome} is {high} in {group} against {low} in {other}, a difference of {} points.",
            "{outcome}の割合は{group}で{high}、{other}で{low}で、差は{}ポイントです。",
            fixed(100.0 * (rates.within - rates.elsewhere), digits)
        )
    }

    fn highest_rate(self, digits: usize) -> String {
        let cell = self.crosstab.findings.leading_cell();
        let ([group, outcome], rates) = (self.view.group_and_outcome(cell), self.crosstab.findings.rates(cell));
        let (high, low) = (percent(rates.within, digits), percent(rates.elsewhere, digits));
        tr!(
            self.l,
            "{outcome} is {high} in {group} against {low} in the others.",
            "{outcome}の割合は{group}で{high}、それ以外で{low}です。"
        )
    }

    fn chances_of_highest(self, Contrast { groups, .. }: &Contrast) -> String {
        let l = self.l;
        let chance = |group: usize| {
            let (label, chance) = (l.quote(&groups[group].label), chance_in_words(groups[group].highest, l));
            tr!(l, "{chance} for {label}", "{label}が{chance}")
        };
        let order = descending(&groups.iter().map(|group| group.highest).collect::<Vec<_>>());
        let named = if groups.len() > MOST_NAMED { 3 } else { groups.len() };
        let chances = order.into_iter().take(named).map(chance).collect::<Vec<_>>().join(l.pick(", ", "、"));
        tr!(l, "The chance of truly having the highest rate is {chances}.", "真の割合が最も高い確率は、{chances}です。")
    }
}
