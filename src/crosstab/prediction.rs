//! The counts that a repeat of the study would give, and summaries with their convergence checks.

use rand_distr::{Distribution, Poisson};
use serde::Serialize;

use super::{Crosstab, Findings, Fixed, Posterior};
use crate::stats::{Convergence, Summary, binomial};

/// A row of the full summary table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Described {
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(flatten)]
    pub convergence: Convergence,
}

/// One cell under the total-fixed and the rows-fixed model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Prediction {
    pub total_probability: Summary,
    pub row_probability: Summary,
    pub total_fixed: Summary,
    pub rows_fixed: Summary,
    /// Total-fixed minus rows-fixed predicted count.
    pub difference: Summary,
}

impl Findings {
    pub fn describe(&self, draws: &[f64]) -> Described {
        Described { summary: Summary::of(draws, self.level), convergence: Convergence::of(draws) }
    }

    /// A cell's probability and gap, with the intervals that `cells` has.
    pub fn describe_cell(&self, cell: usize) -> [Described; 2] {
        let (draws, summaries) = (self.posterior.cell_draws(&self.table, cell), &self.cells[cell]);
        [(summaries.probability, draws.probability), (summaries.gap, draws.gap)]
            .map(|(summary, draws)| Described { summary, convergence: Convergence::of(&draws) })
    }
}

impl Crosstab {
    /// Draws of a cell's count in a new study of the same design and size.
    pub fn predicted(&self, cell: usize) -> Vec<f64> {
        self.predict(&self.findings.posterior, cell)
    }

    fn predict(&self, posterior: &Posterior, cell: usize) -> Vec<f64> {
        let table = &self.findings.table;
        let mut random = self.sampling.seed.named("predict").at(posterior.fixed() as usize).at(cell).random();
        if posterior.fixed() == Fixed::None {
            // Rates are Gamma(x + a, 1 + b), where b = sum(a) / n centres the prior total on n.
            let exposure = table.total / (table.total + self.prior.pseudo_counts.iter().sum::<f64>());
            return posterior
                .weights(cell, &mut Vec::new())
                .iter()
                .map(|rate| Poisson::new(rate * exposure).map_or(0.0, |law| law.sample(&mut random)))
                .collect();
        }
        let cases = posterior.base(table, cell);
        posterior.cell_draws(table, cell).probability.iter().map(|&p| binomial(&mut random, cases, p)).collect()
    }

    /// The two models side by side, drawn independently, whatever the design on view.
    pub fn side_by_side(&self, cells: &[usize]) -> Vec<Prediction> {
        let (table, level) = (&self.findings.table, self.findings.level);
        let [total, rows] = [Fixed::Total, Fixed::Rows].map(|fixed| {
            let seed = self.sampling.seed.named("side by side").at(fixed as usize);
            Posterior::dirichlet(table, self.prior.shapes(table), fixed, self.sampling.draws(), seed)
                .drawn(table, &mut |_| ())
        });
        let compare = |&cell: &usize| {
            let (total_fixed, rows_fixed) = (self.predict(&total, cell), self.predict(&rows, cell));
            let difference: Vec<f64> = total_fixed.iter().zip(&rows_fixed).map(|(a, b)| a - b).collect();
            Prediction {
                total_probability: Summary::of(&total.cell_draws(table, cell).probability, level),
                row_probability: Summary::of(&rows.cell_draws(table, cell).probability, level),
                total_fixed: Summary::of(&total_fixed, level),
                rows_fixed: Summary::of(&rows_fixed, level),
                difference: Summary::of(&difference, level),
            }
        };
        cells.iter().map(compare).collect()
    }
}
