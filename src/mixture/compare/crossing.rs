//! The patterns crossed with the levels of another column.

use serde::{Deserialize, Serialize};

use crate::crosstab::Table;
use crate::data::{Axis, Kind, Records};
use crate::failure::Failure;
use crate::mixture::analysis::Fitted;
use crate::mixture::error::{ClassError, ClassNotice};
use crate::mixture::fit::Pass;
use crate::mixture::membership::share_parameters;
use crate::mixture::model::Model;
use crate::mixture::sample::Weights;
use crate::mixture::spec::{MembershipSpec, Spec};

const MOST_GROUPS: usize = 60;

/// The cases with one pattern and one level.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Unit {
    pub pattern: u32,
    pub level: u32,
    pub weights: Weights,
}

pub struct Crossing {
    pub axis: Axis,
    /// By level, and then by pattern.
    pub units: Vec<Unit>,
    pub notice: Option<ClassNotice>,
}

impl Fitted<'_> {
    /// Class probabilities from the items alone, as if the model had no covariates.
    pub(super) fn item_posteriors(self) -> Vec<f64> {
        let mut theta = self.solution.theta.clone();
        theta.splice(self.model().membership_places(), share_parameters(&self.solution.shares));
        let spec = Spec { membership: MembershipSpec::Shares, ..self.fit.spec.clone() };
        Pass::new(self.sample(), &Model::new(&spec, &self.sample().schema)).posteriors(&theta)
    }

    /// A numeric column is cut into fifths.
    pub(super) fn crossing(self, records: &Records, name: &str) -> Result<Crossing, Failure> {
        let overlap = self.overlap_with(records, &[name.into()])?;
        let (labels, ordered, levels): (Vec<String>, bool, Vec<u32>) = if records.variable(name)?.kind == Kind::Numeric
        {
            let numbers = records.numbers(name)?;
            let values: Vec<f64> = overlap.rows.iter().map(|&row| numbers[row as usize]).collect();
            ((1..=5).map(|fifth| format!("{fifth}/5")).collect(), true, fifths(&values, &overlap.weights))
        } else {
            let categories = records.categories(name)?;
            (
                categories.labels,
                categories.ordered,
                overlap.rows.iter().map(|&row| categories.codes[row as usize].into()).collect(),
            )
        };
        let unit = |((level, pattern), weights)| Unit { pattern, level, weights };
        let mut units: Vec<Unit> = levels.into_iter().zip(overlap.patterns).zip(overlap.weights).map(unit).collect();
        units.sort_unstable_by_key(|unit| (unit.level, unit.pattern));
        units.dedup_by(|next, kept| {
            let is_same = (next.level, next.pattern) == (kept.level, kept.pattern);
            kept.weights += if is_same { next.weights } else { Weights::default() };
            is_same
        });
        let mut axis = Axis { name: Some(name.into()), labels: Vec::new(), ordered };
        for same_level in units.chunk_by_mut(|a, b| a.level == b.level) {
            axis.labels.push(labels[same_level[0].level as usize].clone());
            same_level.iter_mut().for_each(|unit| unit.level = axis.labels.len() as u32 - 1);
        }
        match axis.labels.len() {
            ..2 => Err(ClassError::ConstantColumn { name: name.into() }.into()),
            2..=MOST_GROUPS => Ok(Crossing { axis, units, notice: overlap.notice }),
            _ => Err(ClassError::TooManyGroups { name: name.into(), most: MOST_GROUPS }.into()),
        }
    }
}

fn fifths(values: &[f64], weights: &[Weights]) -> Vec<u32> {
    let total: f64 = weights.iter().map(|weights| weights.cases).sum();
    let (mut levels, mut above) = (vec![0; values.len()], 0.0);
    for ties in crate::stats::descending(values).chunk_by(|&a, &b| values[a] == values[b]) {
        ties.iter().for_each(|&row| levels[row] = 4 - (5.0 * above / total) as u32);
        above += ties.iter().map(|&row| weights[row].cases).sum::<f64>();
    }
    levels
}

impl Crossing {
    /// The table of classes by levels that has `counts`.
    fn table(&self, counts: Vec<f64>) -> Table {
        let labels = (1..=counts.len() / self.axis.labels.len()).map(|class| class.to_string()).collect();
        Table::unchecked(Axis { name: None, labels, ordered: false }, self.axis.clone(), counts)
    }

    /// The table of the summed class probabilities, with the design effects of its classes and levels.
    pub fn expected_table(&self, posteriors: &[f64], classes: usize) -> Table {
        let squares = self.sums(posteriors, classes, |weights| weights.squares);
        self.table(self.sums(posteriors, classes, |weights| weights.weight)).with_squared_weights(&squares)
    }

    /// Class by class, the sum within each level of the class's probabilities times `weight`.
    pub fn sums(&self, posteriors: &[f64], classes: usize, weight: fn(&Weights) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; classes * self.axis.labels.len()];
        for unit in &self.units {
            let cells = sums.iter_mut().skip(unit.level as usize).step_by(self.axis.labels.len());
            cells
                .zip(&posteriors[unit.pattern as usize * classes..])
                .for_each(|(sum, p)| *sum += weight(&unit.weights) * p);
        }
        sums
    }
}
