//! One group against another, or against the rest, on one outcome.

use serde::Serialize;

use super::arrangement::standard_order;
use super::draws::share;
use super::table::{level_of, transpose};
use super::{ContrastChoice, Crosstab, Fixed};
use crate::failure::Failure;
use crate::stats::{Level, Summary, fill_gamma, largest};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Contrast {
    pub group: String,
    /// `None` is all the other groups together.
    pub against: Option<String>,
    pub outcome: String,
    pub rate: Summary,
    pub other_rate: Summary,
    pub difference: Summary,
    pub ratio: Summary,
    pub odds_ratio: Summary,
    /// The probability that the group's rate is the higher.
    pub higher: f64,
    pub groups: Vec<GroupRate>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GroupRate {
    pub label: String,
    pub rate: Summary,
    /// The probability that no group has a higher rate.
    pub highest: f64,
}

/// The mean and variance of a Gamma weight, which are both its shape without survey weights.
type Moments = (f64, f64);

fn pooled(parts: impl Iterator<Item = Moments>) -> Moments {
    parts.fold((0.0, 0.0), |sum, part| (sum.0 + part.0, sum.1 + part.1))
}

/// Draws of one group's odds of the outcome. The two kinds differ only where a side has no case, and gets half of one.
#[derive(Clone, Default)]
struct Odds {
    /// The half case comes with as many of the other side as the overall rate gives it. Otherwise 0 of 10 would count
    /// as 5%, and beat every large group whose rate is 0.5%.
    likely: Vec<f64>,
    /// The half case comes alone, so an interval reaches as far as the group's own cases allow.
    cautious: Vec<f64>,
}

impl Odds {
    /// Of a function of these odds and another group's. The interval spans both kinds of draws.
    fn summary(&self, other: &Odds, f: &dyn Fn(f64, f64) -> f64, level: Level) -> Summary {
        let of =
            |a: &[f64], b: &[f64]| Summary::of(&a.iter().zip(b).map(|(&a, &b)| f(a, b)).collect::<Vec<_>>(), level);
        let likely = of(&self.likely, &other.likely);
        if self.likely == self.cautious && other.likely == other.cautious {
            return likely;
        }
        let cautious = of(&self.cautious, &other.cautious);
        Summary { lower: likely.lower.min(cautious.lower), upper: likely.upper.max(cautious.upper), ..likely }
    }
}

impl Crosstab {
    /// By default the leading cell gives the group and the outcome.
    pub fn contrast(&self, choice: &ContrastChoice) -> Result<Contrast, Failure> {
        let findings = &self.findings;
        let first = findings.leading_cell();
        let (mut shapes, (mut group, mut outcome)) = (self.prior.shapes(&findings.table), findings.table.place(first));
        let mut table = findings.table.clone();
        // A group that is named only among the rows is a row, unless the columns were fixed.
        let names_row = choice.group.as_ref().is_some_and(|label| !table.columns.labels.contains(label));
        if findings.groups_are_columns() && (!names_row || findings.posterior.fixed() == Fixed::Columns) {
            (shapes, table, group, outcome) = (transpose(&shapes, table.width()), table.transposed(), outcome, group);
        }
        let group = choice.group.as_ref().map_or(Ok(group), |label| level_of(&table.rows, label))?;
        let outcome = choice.outcome.as_ref().map_or(Ok(outcome), |label| level_of(&table.columns, label))?;
        let against = choice.against.as_ref().map(|label| level_of(&table.rows, label)).transpose()?;
        let against = against.filter(|&other| other != group).or((table.height() == 2).then(|| 1 - group));

        // Given its group, the outcome's rate is Beta(cell, rest of the group) under every design.
        let moments: Vec<Moments> = shapes
            .iter()
            .zip(&table.effects)
            .map(|(shape, effect)| (shape * effect, shape * effect * effect))
            .collect();
        let split = |row: &[Moments]| [row[outcome], pooled(row[..outcome].iter().chain(&row[outcome + 1..]).copied())];
        let parts: Vec<[Moments; 2]> = moments.chunks(table.width()).map(split).collect();
        let overall = pooled(parts.iter().map(|part| part[0])).0 / pooled(parts.iter().map(|part| part[1])).0;
        let mut odds = vec![Odds::default(); parts.len()];
        for (stream, level) in standard_order(&table.rows, &table.row_totals).into_iter().enumerate() {
            odds[level] = self.draw_odds(parts[level], overall, stream);
        }
        let rest =
            |side: usize| pooled((0..parts.len()).filter(|&other| other != group).map(|other| parts[other][side]));
        let other_odds = against
            .map_or_else(|| self.draw_odds([rest(0), rest(1)], overall, parts.len()), |other| odds[other].clone());

        let rate = |odds: f64| odds / (1.0 + odds);
        let paired = |f: &dyn Fn(f64, f64) -> f64| odds[group].summary(&other_odds, f, findings.level);
        let (mut wins, draws) = (vec![0.0; odds.len()], self.sampling.draws());
        for draw in 0..draws {
            wins[largest(&odds.iter().map(|group| group.likely[draw]).collect::<Vec<_>>())] += 1.0;
        }
        let group_rate = |level: usize| GroupRate {
            label: table.rows.labels[level].clone(),
            rate: odds[level].summary(&odds[level], &|odds, _| rate(odds), findings.level),
            highest: wins[level] / draws as f64,
        };
        let leads: Vec<f64> = odds[group].likely.iter().zip(&other_odds.likely).map(|(a, b)| a - b).collect();
        Ok(Contrast {
            group: table.rows.labels[group].clone(),
            against: against.map(|other| table.rows.labels[other].clone()),
            outcome: table.columns.labels[outcome].clone(),
            rate: paired(&|a, _| rate(a)),
            other_rate: paired(&|_, b| rate(b)),
            difference: paired(&|a, b| rate(a) - rate(b)),
            ratio: paired(&|a, b| rate(a) / rate(b)),
            odds_ratio: paired(&|a, b| a / b),
            higher: share(&leads, |lead| lead > 0.0),
            groups: (0..odds.len()).map(group_rate).collect(),
        })
    }

    /// `overall` is the odds of all the groups together.
    fn draw_odds(&self, parts: [Moments; 2], overall: f64, stream: usize) -> Odds {
        // The default prior would make a ratio with an empty cell all but infinite: use Jeffreys' half a case.
        let floor = if self.prior.is_default() { 0.5 } else { 0.0 };
        let mut random = self.sampling.seed.named("contrast").at(stream).random();
        let [yes, no] = parts.map(|(mean, variance)| {
            let mut weights = vec![0.0; self.sampling.draws()];
            fill_gamma(&mut random, (mean * mean / variance).max(floor), &mut weights);
            weights.iter_mut().for_each(|weight| *weight *= variance / mean);
            weights
        });
        // What the floor added to one side is matched on the other, at the overall odds.
        let [added_yes, added_no] = parts.map(|(mean, variance)| (floor * variance / mean - mean).max(0.0));
        let odds = |more_yes: f64, more_no: f64| {
            yes.iter().zip(&no).map(|(yes, no)| ((yes + more_yes) / (no + more_no)).clamp(1e-70, 1e70)).collect()
        };
        Odds { likely: odds(added_no * overall, added_yes / overall), cautious: odds(0.0, 0.0) }
    }
}
