//! Bayes factors for association against independence (Gunel and Dickey 1974), as BayesFactor computes them.

use statrs::function::gamma::ln_gamma;

use super::{Fixed, Table, TableNotice};
use crate::stats::descending;

/// The most steps that the sum over all tables with both margins may take.
const MOST_STEPS: f64 = 2e7;

/// `a` is the prior's concentration per cell, at least 1. The error says why there is no value.
pub fn ln_bayes_factor(table: &Table, fixed: Fixed, a: f64) -> Result<f64, TableNotice> {
    let (height, width) = (table.height() as f64, table.width() as f64);
    let null_rows = ln_evidence(&table.row_totals, width * (a - 1.0) + 1.0);
    let null_columns = ln_evidence(&table.column_totals, height * (a - 1.0) + 1.0);
    let total_fixed = || ln_evidence(&table.counts, a) - null_rows - null_columns;
    match fixed {
        Fixed::Total => Ok(total_fixed()),
        Fixed::Rows => {
            Ok(table.counts.chunks(table.width()).map(|row| ln_evidence(row, a)).sum::<f64>() - null_columns)
        }
        Fixed::Columns => ln_bayes_factor(&table.transposed(), Fixed::Rows, a),
        Fixed::None => {
            // The total is negative binomial, with p = b / (1 + b) and b = R C a / n, under either hypothesis.
            let size = height * width * a;
            let ln_mass = |r: f64| ln_gamma(table.total + r) - ln_gamma(r) + r * (size / (size + table.total)).ln();
            Ok(total_fixed() + ln_mass(size) - ln_mass(size - table.degrees_of_freedom() as f64))
        }
        Fixed::Both => both_margins(table, a),
    }
}

/// ln B(x + s) - ln B(s, ..., s), with B the multivariate beta function.
fn ln_evidence(counts: &[f64], s: f64) -> f64 {
    let prior_total = s * counts.len() as f64;
    let cells: f64 = counts.iter().map(|count| ln_gamma(count + s)).sum();
    cells - counts.len() as f64 * ln_gamma(s) - ln_gamma(counts.iter().sum::<f64>() + prior_total)
        + ln_gamma(prior_total)
}

/// w(y) / (W h(y)): w is the product of Gamma(y + a) / y!, W its sum over the tables with these
/// margins, and h the hypergeometric probability.
fn both_margins(table: &Table, a: f64) -> Result<f64, TableNotice> {
    if !table.has_whole_counts() {
        return Err(TableNotice::BayesFactorNeedsWholeCounts);
    }
    let plans =
        [Dealing::new(&table.row_totals, &table.column_totals), Dealing::new(&table.column_totals, &table.row_totals)];
    let plan = plans.iter().min_by(|a, b| a.steps().total_cmp(&b.steps())).filter(|plan| plan.steps() <= MOST_STEPS);
    let ln_sum = plan.ok_or(TableNotice::BayesFactorTooLarge)?.ln_total_weight(a);
    let ln_factorials = |values: &[f64]| values.iter().map(|value| ln_gamma(value + 1.0)).sum::<f64>();
    let ln_margins =
        ln_factorials(&table.row_totals) + ln_factorials(&table.column_totals) - ln_gamma(table.total + 1.0);
    Ok(table.counts.iter().map(|count| ln_gamma(count + a)).sum::<f64>() - ln_sum - ln_margins)
}

/// Deals the rows one at a time. The state is what each column has taken; the largest column takes what is left.
struct Dealing {
    /// The largest row is last: it has no choice left.
    rows: Vec<f64>,
    columns: Vec<f64>,
    largest_column: f64,
}

impl Dealing {
    fn new(rows: &[f64], columns: &[f64]) -> Self {
        let ascending =
            |totals: &[f64]| descending(totals).iter().rev().map(|&level| totals[level]).collect::<Vec<_>>();
        let mut columns = ascending(columns);
        Dealing { rows: ascending(rows), largest_column: columns.pop().unwrap_or(0.0), columns }
    }

    /// The ways in which up to `cases` can fall into the tracked columns, at most.
    fn ways(&self, cases: f64) -> f64 {
        self.columns.iter().map(|column| column.min(cases) + 1.0).product()
    }

    fn steps(&self) -> f64 {
        let (mut dealt, mut steps) = (0.0, self.ways(f64::INFINITY) * self.rows.len() as f64);
        for row in &self.rows[..self.rows.len() - 1] {
            steps += self.ways(dealt) * self.ways(*row);
            dealt += row;
        }
        steps
    }

    fn ln_total_weight(&self, a: f64) -> f64 {
        let ln_weight = |count: f64| if a == 1.0 { 0.0 } else { ln_gamma(count + a) - ln_gamma(count + 1.0) };
        let mut states = vec![f64::NEG_INFINITY; self.ways(f64::INFINITY) as usize];
        states[0] = 0.0;
        let mut dealt = 0.0;
        for &row in &self.rows {
            let mut next = vec![f64::NEG_INFINITY; states.len()];
            dealt += row;
            let is_last = dealt == self.largest_column + self.columns.iter().sum::<f64>();
            for (state, &so_far) in states.iter().enumerate().filter(|(_, weight)| weight.is_finite()) {
                self.deal(
                    Partial { column: 0, stride: 1, state, left: row, taken: 0.0, ln_weight: so_far },
                    is_last,
                    &ln_weight,
                    &mut |end| {
                        if dealt - end.taken <= self.largest_column {
                            next[end.state] = ln_add(next[end.state], end.ln_weight + ln_weight(end.left));
                        }
                    },
                );
            }
            states = next;
        }
        states[states.len() - 1]
    }

    /// Visits every way to deal the rest of a row to the tracked columns. The last row must fill them.
    fn deal(&self, at: Partial, must_fill: bool, ln_weight: &dyn Fn(f64) -> f64, visit: &mut dyn FnMut(Partial)) {
        let Some(&capacity) = self.columns.get(at.column) else { return visit(at) };
        let held = at.state / at.stride % (capacity as usize + 1);
        let room = capacity as usize - held;
        for count in if must_fill { room } else { 0 }..=room.min(at.left as usize) {
            let next = Partial {
                column: at.column + 1,
                stride: at.stride * (capacity as usize + 1),
                state: at.state + count * at.stride,
                left: at.left - count as f64,
                taken: at.taken + (held + count) as f64,
                ln_weight: at.ln_weight + ln_weight(count as f64),
            };
            self.deal(next, must_fill, ln_weight, visit);
        }
    }
}

/// A row dealt as far as `column`.
#[derive(Clone, Copy)]
struct Partial {
    column: usize,
    stride: usize,
    state: usize,
    /// The row's cases still to deal.
    left: f64,
    /// All rows' cases in the columns so far.
    taken: f64,
    ln_weight: f64,
}

fn ln_add(a: f64, b: f64) -> f64 {
    a.max(b) + (-(a - b).abs()).exp().ln_1p()
}
