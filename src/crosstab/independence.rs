//! The simulation check: how the table compares with independent tables that have its margins.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::Table;
use super::cells::has_too_few_cases;
use super::unseen::parts;
use crate::stats::{Level, Random, Seed, hypergeometric, ln_chi_square_tail, mean, monte_carlo_p, x_ln_ratio};

/// A hypergeometric draw costs about as much as shuffling this many cases.
const CASES_A_DRAW: f64 = 20.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub associated: bool,
    /// Each cell's signed distance from independence, in standard deviations.
    pub scores: Vec<f64>,
    /// Whether each cell is beyond the largest cell of the simulated tables.
    pub beyond: Vec<bool>,
    /// The Monte Carlo p-value of the whole table's statistic.
    pub p: f64,
    pub simulations: usize,
}

/// One table's whole-table statistic, and its largest absolute cell score, for each simulated table.
#[derive(Default)]
pub(crate) struct NullStatistics {
    pub whole: Vec<f64>,
    pub largest: Vec<f64>,
}

impl Verdict {
    /// The whole table and its largest cell each get one tail, so false alarms stay under 1 - level.
    pub(crate) fn new(statistic: f64, scores: Vec<f64>, null: &NullStatistics, level: Level) -> Self {
        let is_beyond = |score: &f64| level.is_beyond(monte_carlo_p(score.abs(), &null.largest));
        let beyond: Vec<bool> = scores.iter().map(is_beyond).collect();
        let p = monte_carlo_p(statistic, &null.whole);
        Verdict {
            associated: level.is_beyond(p) || beyond.contains(&true),
            scores,
            beyond,
            p,
            simulations: null.whole.len(),
        }
    }

    pub fn of_table(table: &Table, level: Level, seed: Seed) -> Self {
        let table = &table.effective_cases();
        let null = simulate(table, level.simulations((400_000 / table.counts.len()).clamp(199, 1999)), seed);
        let score = |cell: usize| {
            let (count, expected) = (table.counts[cell], table.expected(cell));
            let size = squared_score(table, cell, count).sqrt();
            if has_too_few_cases(table, cell) { 0.0 } else { size.copysign(count - expected) }
        };
        Verdict::new(g_squared(table), (0..table.counts.len()).map(score).collect(), &null, level)
    }
}

/// 2 (x ln(x/e) - x + e). Over a whole table these sum to G².
fn deviance(count: f64, expected: f64) -> f64 {
    (2.0 * (x_ln_ratio(count, expected) - (count - expected))).max(0.0)
}

/// Whether the cell's row or column holds most of the cases.
fn is_in_majority(table: &Table, cell: usize) -> bool {
    let (i, j) = table.place(cell);
    table.row_totals[i].max(table.column_totals[j]) > table.total / 2.0
}

/// The square of the score that the cell would have with this count: its deviance over its variance factor. Within a
/// majority that overstates (9 of 10 where 9.94 are expected would score 4), so there it is G² of the cell against the rest.
fn squared_score(table: &Table, cell: usize, count: f64) -> f64 {
    if !is_in_majority(table, cell) {
        return deviance(count, table.expected(cell)) / table.variance_factor(cell);
    }
    let (i, j) = table.place(cell);
    let (row, column, n) = (table.row_totals[i], table.column_totals[j], table.total);
    // As products, since subtracting would lose a tiny expected count beside a huge one.
    let expected = [row * column, row * (n - column), (n - row) * column, (n - row) * (n - column)];
    parts(count, row, column, n).into_iter().zip(expected).map(|(count, product)| deviance(count, product / n)).sum()
}

pub(super) fn g_squared(table: &Table) -> f64 {
    (0..table.counts.len()).map(|cell| deviance(table.counts[cell], table.expected(cell))).sum()
}

/// `table` has whole counts.
pub(super) fn simulate(table: &Table, simulations: usize, seed: Seed) -> NullStatistics {
    let table = &table.standard();
    let cell = |cell: usize| {
        let expected = table.expected(cell);
        // The few cells within a majority are scored apart.
        let inverse_factor = if is_in_majority(table, cell) { 0.0 } else { 1.0 / table.variance_factor(cell) };
        [expected, expected.max(f64::MIN_POSITIVE).ln(), inverse_factor]
    };
    let cells: Vec<[f64; 3]> = (0..table.counts.len()).map(cell).collect();
    let in_majority: Vec<usize> = (0..cells.len()).filter(|&cell| is_in_majority(table, cell)).collect();
    // Logarithms are most of the cost, and small counts recur.
    let ln_counts: Vec<f64> = (0..1024).map(|count| f64::from(count.max(1)).ln()).collect();
    let (mut random, mut counts, mut null) = (seed.random(), table.counts.clone(), NullStatistics::default());
    let is_thin = table.is_large() && table.total <= CASES_A_DRAW * counts.len() as f64;
    let mut cases = is_thin.then(|| columns_of_cases(&table.column_totals));
    for _ in 0..simulations {
        match &mut cases {
            Some(cases) => shuffle_table(&mut random, &table.row_totals, cases, &mut counts),
            None => draw_table(&mut random, &table.row_totals, &table.column_totals, &mut counts),
        }
        let (sum, largest) = deviances(&counts, &cells, &ln_counts);
        null.whole.push(sum);
        let apart = in_majority.iter().map(|&cell| squared_score(table, cell, counts[cell]));
        null.largest.push(apart.fold(largest, f64::max).sqrt());
    }
    null
}

/// Their sum, and the largest once standardised. Each cell has its expected count, the log of that, and the inverse
/// of its variance factor. Like `draw_table` it is a call of its own, since a browser optimises only between calls.
#[inline(never)]
fn deviances(counts: &[f64], cells: &[[f64; 3]], ln_counts: &[f64]) -> (f64, f64) {
    counts.iter().zip(cells).fold((0.0, 0.0), |(sum, largest), (&count, &[expected, ln_expected, inverse_factor])| {
        let deviance = match ln_counts.get(count as usize) {
            Some(ln_count) => 2.0 * (count * (ln_count - ln_expected) - (count - expected)),
            None => deviance(count, expected),
        };
        (sum + deviance, if deviance * inverse_factor > largest { deviance * inverse_factor } else { largest })
    })
}

/// Deals each row's cases among what is left of the columns, one hypergeometric draw a cell.
#[inline(never)]
fn draw_table(random: &mut Random, rows: &[f64], columns: &[f64], counts: &mut [f64]) {
    let mut columns = columns.to_vec();
    for (&row_total, cells) in rows.iter().zip(counts.chunks_mut(columns.len())) {
        let (mut to_deal, mut pool) = (row_total, columns.iter().sum::<f64>());
        for (column, cell) in columns.iter_mut().zip(cells) {
            *cell = hypergeometric(random, pool, *column, to_deal);
            pool -= *column;
            *column -= *cell;
            to_deal -= *cell;
        }
    }
}

fn columns_of_cases(totals: &[f64]) -> Vec<u16> {
    (0..).zip(totals).flat_map(|(column, &total)| std::iter::repeat_n(column, total as usize)).collect()
}

/// Deals the cases to the rows in a random order, by Fisher and Yates's shuffle. Each case is the number of its column.
#[inline(never)]
fn shuffle_table(random: &mut Random, rows: &[f64], cases: &mut [u16], counts: &mut [f64]) {
    let mut stream = random.clone();
    for last in 1..cases.len() {
        cases.swap(last, stream.random_range(..=last as u32) as usize);
    }
    *random = stream;
    counts.fill(0.0);
    let (mut cases, width) = (&*cases, counts.len() / rows.len());
    for (&row_total, cells) in rows.iter().zip(counts.chunks_mut(width)) {
        let dealt;
        (dealt, cases) = cases.split_at(row_total as usize);
        dealt.iter().for_each(|&column| cells[usize::from(column)] += 1.0);
    }
}

/// ln p from the scaled chi-square with the simulated statistics' mean and variance. Unlike a count of
/// exceedances it has no floor, so it survives an allowance for hundreds of tests.
pub fn scaled_chi_square_ln_p(statistic: f64, simulated: &[f64]) -> f64 {
    let centre = mean(simulated);
    let variance = simulated.iter().map(|x| (x - centre).powi(2)).sum::<f64>() / (simulated.len() - 1) as f64;
    if variance <= 1e-12 {
        return monte_carlo_p(statistic, simulated).ln();
    }
    let scale = variance / (2.0 * centre);
    let smooth = ln_chi_square_tail(statistic / scale, centre / scale);
    // A lumpy null, as in a thin table, can have a heavier tail than the curve.
    let reached = monte_carlo_p(statistic, simulated) - 1.0 / (simulated.len() + 1) as f64;
    if reached > 0.0 { smooth.max(reached.ln()) } else { smooth }
}
