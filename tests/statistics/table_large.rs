//! Tables of over 2,500 cells, which have a sampler, a way of summarising and a simulation check of their own.

use latentable::crosstab::{CellChoice, Findings, Table, Verdict};
use latentable::data::CountTable;
use latentable::stats::{Level, Sampling, Seed, Summary, mean, pick};
use serde_json::json;

use crate::common::*;

const HEIGHT: usize = 58;
const WIDTH: usize = 52;
/// With this few, all the draws are kept and the table is summarised whole.
const DRAWS_KEPT_WHOLE: usize = 3300;

/// Independent sides whose last levels are rare, so that the table has both full and empty cells.
fn independent(cases: usize, seed: u32) -> CountTable {
    let (mut random, mut cells) = (Seed::new(seed).random(), vec![0.0; HEIGHT * WIDTH]);
    let shares: Vec<f64> = (0..HEIGHT as i32).map(|level| 0.94_f64.powi(level)).collect();
    (0..cases).for_each(|_| cells[pick(&mut random, &shares) * WIDTH + pick(&mut random, &shares[..WIDTH])] += 1.0);
    counts(WIDTH, cells)
}

/// Errors in units of the Monte Carlo error: none is large, and they do not lean one way.
#[track_caller]
fn assert_only_noise(errors: &[f64], what: &str) {
    errors.iter().for_each(|&error| assert_near(error, 0.0, 6.0, what));
    assert_near(mean(errors), 0.0, 0.15, &format!("{what}, on average"));
}

#[test]
fn strips_give_the_beta_means_and_the_intervals_of_the_whole_table() {
    let table = independent(6000, 1);
    for fixed in ["total", "rows", "columns"] {
        let with = |seed, draws| analyse(&table, json!({ "fixed": fixed }), Sampling::new(seed, 0.9, draws).unwrap());
        let (strips, whole) = (with(1, 4000), with(2, DRAWS_KEPT_WHOLE).findings);
        let Findings { table, cells, .. } = &strips.findings;
        let shape = |cell: usize| table.counts[cell] + strips.prior.pseudo_counts[cell];
        let multinomial = |cell: usize| match fixed {
            "rows" => table.place(cell).0,
            "columns" => table.place(cell).1,
            _ => 0,
        };
        let mut sums = [0.0; HEIGHT];
        (0..cells.len()).for_each(|cell| sums[multinomial(cell)] += shape(cell));
        let mean_error = |cell: usize| {
            let sum = sums[multinomial(cell)];
            let expected = shape(cell) / sum;
            (cells[cell].probability.mean - expected) / (expected * (1.0 - expected) / (sum + 1.0) / 4000.0).sqrt()
        };
        // The mean of a tiny shape's draws is far from normal.
        let errors: Vec<f64> = (0..cells.len()).filter(|&cell| shape(cell) > 0.05).map(mean_error).collect();
        assert_only_noise(&errors, &format!("{fixed}, mean"));

        type Quantile = (f64, fn(&Summary) -> f64);
        let quantiles: [Quantile; 3] = [(0.05, |gap| gap.lower), (0.5, |gap| gap.median), (0.95, |gap| gap.upper)];
        let mut errors = [(); 3].map(|_| [Vec::new(), Vec::new()]);
        for (cell, (found, other)) in cells.iter().zip(&whole.cells).enumerate() {
            let (is_empty, gaps) = (table.counts[cell] == 0.0, whole.posterior.cell_draws(table, cell).gap);
            for ((p, of), errors) in quantiles.iter().zip(&mut errors) {
                errors[usize::from(is_empty)].push(if is_empty {
                    // Its interval is widened, and so is no quantile of the draws. Two runs differ by about 1% of it.
                    (of(&found.gap) - of(&other.gap)) / (0.01 * (other.gap.upper - other.gap.lower))
                } else {
                    let below = gaps.iter().filter(|&&gap| gap < of(&found.gap)).count() as f64 / gaps.len() as f64;
                    (below - p) / (p * (1.0 - p) * (1.0 / 4000.0 + 1.0 / gaps.len() as f64)).sqrt()
                });
            }
        }
        for ((p, _), [full, empty]) in quantiles.iter().zip(&errors) {
            assert_only_noise(full, &format!("{fixed}, quantile {p}"));
            assert_only_noise(empty, &format!("{fixed}, quantile {p} of empty cells"));
        }
    }
}

#[test]
fn strips_do_not_depend_on_which_side_is_the_rows() {
    let table = independent(20_000, 2);
    let turn = |cell: usize| cell % HEIGHT * WIDTH + cell / HEIGHT;
    let turned = counts(HEIGHT, (0..HEIGHT * WIDTH).map(|cell| table.counts[turn(cell)]).collect());
    for (fixed, turned_fixed) in [("total", "total"), ("rows", "columns")] {
        let upright = analyse(&table, json!({ "fixed": fixed }), seeded(1)).findings;
        let turned = analyse(&turned, json!({ "fixed": turned_fixed }), seeded(1)).findings;
        assert_eq!(upright.verdict.p, turned.verdict.p);
        turned.cells.iter().enumerate().for_each(|(cell, found)| assert_eq!(*found, upright.cells[turn(cell)]));
    }
}

#[test]
fn a_closer_look_uses_the_draws_that_the_cell_was_summarised_from() {
    let findings = analyse(&independent(20_000, 3), json!({}), seeded(1)).findings;
    let choice = CellChoice { row: Some("2".into()), column: Some("11".into()), size: Some(0.0) };
    assert_eq!(findings.detail(&choice).unwrap().above, findings.cells[WIDTH + 10].positive);
}

#[test]
fn shuffled_tables_give_uniform_p_values() {
    let p_value = |run: u32| {
        let table = Table::new(&independent(4000, run).into(), &mut Vec::new()).unwrap();
        assert!(table.counts.len() > 2500);
        Verdict::of_table(&table, Level::new(0.9).unwrap(), Seed::new(run).named("check")).p
    };
    let p_values: Vec<f64> = (0..500).map(p_value).collect();
    for (cut, mark) in [(0.05, (0.025, 0.08)), (0.5, (0.44, 0.56)), (0.95, (0.92, 0.975))] {
        let below = p_values.iter().filter(|&&p| p <= cut).count();
        assert_rate(&format!("independent {HEIGHT}x{WIDTH}, p up to {cut}"), below, p_values.len(), mark);
    }
}
