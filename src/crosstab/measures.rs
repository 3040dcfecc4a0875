//! Whole-table measures of association, computed for every draw.

use serde::Serialize;

use super::draws::add;
use super::{Findings, Fixed, Posterior, Table};
use crate::stats::Summary;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Measure {
    pub observed: f64,
    pub posterior: Summary,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Measures {
    /// Positive in every draw, so its interval is never evidence of an association.
    pub cramers_v: Measure,
    /// Only where both sides have an order.
    pub gamma: Option<Measure>,
    pub tau_b: Option<Measure>,
}

impl Findings {
    pub fn measures(&self) -> Measures {
        let table = &self.table;
        let as_one_draw =
            Posterior::sampled(table, table.counts.iter().map(|&count| vec![count]).collect(), Fixed::Total);
        let (observed, drawn) = (by_draw(table, &as_one_draw), by_draw(table, &self.posterior));
        let measure =
            |which: usize| Measure { observed: observed[which][0], posterior: Summary::of(&drawn[which], self.level) };
        let is_ordered = table.is_ordered();
        Measures { cramers_v: measure(0), gamma: is_ordered.then(|| measure(1)), tau_b: is_ordered.then(|| measure(2)) }
    }
}

impl Table {
    /// Both sides have an order. Two levels have one as soon as the other side does.
    pub fn is_ordered(&self) -> bool {
        let sides = [&self.rows, &self.columns];
        sides.iter().any(|side| side.ordered) && sides.iter().all(|side| side.ordered || side.labels.len() == 2)
    }
}

/// Cramér's V, Goodman and Kruskal's gamma and Kendall's tau-b. The levels are taken from low to high.
fn by_draw(table: &Table, posterior: &Posterior) -> [Vec<f64>; 3] {
    let zeros = vec![0.0; posterior.draws()];
    let (mut concordant, mut discordant, mut cell) = (zeros.clone(), zeros.clone(), zeros.clone());
    let (mut row_cells, mut above) = (vec![zeros.clone(); table.width()], vec![zeros.clone(); table.width()]);
    // Per column, the sum over rows of p² / row share. Margins are summed here: the posterior's may be separate.
    let (mut squares, mut row_ties) = (vec![zeros.clone(); table.width()], zeros.clone());
    let columns = table.columns.ascending();
    for i in table.rows.ascending() {
        let (mut left, mut right) = (zeros.clone(), sum(&above));
        for &j in &columns {
            posterior.joint(table, i * table.width() + j, &mut cell);
            for (d, p) in cell.iter().enumerate() {
                right[d] -= above[j][d];
                concordant[d] += p * left[d];
                discordant[d] += p * right[d].max(0.0);
            }
            add(&mut left, &above[j]);
            add(&mut above[j], &cell);
            std::mem::swap(&mut row_cells[j], &mut cell);
        }
        let row = sum(&row_cells);
        row_ties.iter_mut().zip(&row).for_each(|(ties, share)| *ties += share * share);
        for (squares, cell) in squares.iter_mut().zip(&row_cells) {
            squares.iter_mut().zip(cell).zip(&row).for_each(|((square, p), share)| *square += p * p / share);
        }
    }
    let each = |measure: &dyn Fn(usize) -> f64| (0..posterior.draws()).map(measure).collect();
    let phi_squared =
        |d: usize| squares.iter().zip(&above).map(|(squares, column)| squares[d] / column[d]).sum::<f64>() - 1.0;
    let untied = |d: usize| (1.0 - row_ties[d]) * (1.0 - above.iter().map(|column| column[d] * column[d]).sum::<f64>());
    [
        each(&|d| (phi_squared(d).max(0.0) / table.largest_phi_squared()).sqrt()),
        each(&|d| (concordant[d] - discordant[d]) / (concordant[d] + discordant[d]).max(f64::MIN_POSITIVE)),
        each(&|d| 2.0 * (concordant[d] - discordant[d]) / untied(d).max(1e-30).sqrt()),
    ]
}

fn sum(levels: &[Vec<f64>]) -> Vec<f64> {
    let mut sums = vec![0.0; levels[0].len()];
    levels.iter().for_each(|level| add(&mut sums, level));
    sums
}
