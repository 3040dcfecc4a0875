//! False alarms, power and coverage of the default settings, on tables drawn from known probabilities.

use latentable::crosstab::Findings;
use latentable::stats::{Seed, normalise, pick};
use serde_json::json;

use crate::common::*;

fn geo(levels: i32, ratio: f64) -> Vec<f64> {
    (0..levels).map(|level| ratio.powi(level)).collect()
}

fn bell(levels: i32, centre: f64, sd: f64) -> Vec<f64> {
    (0..levels).map(|level| (-0.5 * ((f64::from(level) - centre) / sd).powi(2)).exp()).collect()
}

/// Checks coverage, and returns how often `is_hit` held. Cells are numbered from 0.
fn simulate(
    name: &str,
    (rows, columns): (Vec<f64>, Vec<f64>),
    tilt: fn(f64, f64) -> f64,
    n: usize,
    is_hit: fn(&Findings) -> bool,
    mark: (f64, f64),
) {
    let width = columns.len();
    let mut truth: Vec<f64> = (0..rows.len() * width)
        .map(|cell| rows[cell / width] * columns[cell % width] * tilt((cell / width) as f64, (cell % width) as f64))
        .collect();
    normalise(&mut truth);
    let gap = |i: usize, j: usize| {
        truth[i * width + j]
            - truth[i * width..][..width].iter().sum::<f64>() * truth.iter().skip(j).step_by(width).sum::<f64>()
    };
    let (total_runs, mut hits, mut covered, mut intervals) = (1000, 0, [0, 0], 0);
    for run in 0..total_runs {
        let (mut random, mut table) = (Seed::new(run).named(name).random(), vec![0.0; truth.len()]);
        (0..n).for_each(|_| table[pick(&mut random, &truth)] += 1.0);
        let findings = analyse(&counts(width, table), json!({}), seeded(run)).findings;
        hits += usize::from(is_hit(&findings));
        for (index, cell) in findings.cells.iter().enumerate() {
            let (row, column) = findings.table.labels(index);
            let (i, j) = (row.parse::<usize>().unwrap() - 1, column.parse::<usize>().unwrap() - 1);
            if truth[i * width + j] * n as f64 >= 5.0 {
                intervals += 1;
                covered[0] += usize::from(!cell.probability.excludes(truth[i * width + j]));
                covered[1] += usize::from(!cell.gap.excludes(gap(i, j)));
            }
        }
    }
    assert_rate(name, hits, total_runs as usize, mark);
    assert_rate(&format!("{name}, probabilities covered"), covered[0], intervals, (0.85, 0.95));
    assert_rate(&format!("{name}, gaps covered"), covered[1], intervals, (0.85, 0.95));
}

fn ratings() -> (Vec<f64>, Vec<f64>) {
    (bell(11, 7.0, 1.8), bell(7, 4.5, 1.1))
}

#[test]
fn independent_tables_seldom_raise_an_alarm() {
    let scenarios = [
        ("2x2", (geo(2, 1.0), geo(2, 1.0)), 200),
        ("4x4", (geo(4, 0.8), geo(4, 0.8)), 1000),
        ("11x7", ratings(), 200),
        ("20x10", (geo(20, 0.7), geo(10, 0.55)), 500),
    ];
    for (name, margins, n) in scenarios {
        simulate(
            &format!("independent {name}"),
            margins,
            |_, _| 1.0,
            n,
            |findings| findings.verdict.associated,
            (0.025, 0.12),
        );
    }
}

#[test]
fn a_tripled_cell_stands_out() {
    let tilt = |i, j| if (i, j) == (2.0, 3.0) { 3.0 } else { 1.0 };
    simulate(
        "tripled cell",
        (geo(8, 0.85), geo(8, 0.85)),
        tilt,
        1000,
        |findings| findings.cells[2 * 8 + 3].stands_out,
        (0.9, 1.0),
    );
}

#[test]
fn correlated_ratings_are_found() {
    let tilt = |i: f64, j: f64| (0.2 * (i - 7.0) * (j - 4.5)).exp();
    simulate("correlated 11x7", ratings(), tilt, 500, |findings| findings.verdict.associated, (0.95, 1.0));
}

#[test]
fn groups_that_were_weighted_up_do_not_raise_alarms() {
    let (total_runs, mut alarms, mut covered) = (1000, 0, 0);
    for run in 0..total_runs {
        let mut random = Seed::new(run).named("weights").random();
        let mut group = |(name, cases, weight): (&str, usize, u32)| {
            (0..cases)
                .map(|_| format!("{name},{},{weight}\n", ["x", "y", "z"][pick(&mut random, &[1.0; 3])]))
                .collect::<String>()
        };
        let text = format!("group,answer,w\n{}", [("a", 30, 5), ("b", 30, 5), ("c", 940, 1)].map(&mut group).concat());
        let findings = crosstab(&text, json!({ "weight": "w" })).unwrap().findings;
        alarms += usize::from(findings.verdict.associated);
        covered += usize::from(!findings.cells[0].excludes_zero);
    }
    assert_rate("independent, small groups weighted fivefold", alarms, total_runs as usize, (0.025, 0.12));
    assert_rate("… a small group's gap covered", covered, total_runs as usize, (0.85, 0.95));
}

/// 30 of 600 cases weigh five times as much as the others: those of one row, or any 30.
#[test]
fn classical_tests_and_the_bayes_factor_hold_their_level_under_weights() {
    for (name, is_one_row) in [("one row", true), ("any cases", false)] {
        let (total_runs, mut rejected, mut favoured) = (1000, [0, 0], 0);
        for run in 0..total_runs {
            let mut random = Seed::new(run).named(name).random();
            let mut row = |case: usize| {
                let group =
                    if is_one_row && case < 30 { 0 } else { usize::from(is_one_row) + pick(&mut random, &[1.0; 2]) };
                let answer = ["yes", "no"][pick(&mut random, &[0.55, 0.45])];
                format!("{},{answer},{}\n", ["a", "b", "c"][group], if case < 30 { 5 } else { 1 })
            };
            let text = format!("group,answer,w\n{}", (0..600).map(&mut row).collect::<String>());
            let analysis = crosstab(&text, json!({ "weight": "w" })).unwrap();
            rejected[0] += usize::from(analysis.classical.log_p.exp() < 0.05);
            rejected[1] += usize::from(analysis.classical.g_square_log_p.exp() < 0.05);
            favoured += usize::from(analysis.ln_bayes_factor.unwrap().exp() > 3.0);
        }
        assert_rate(&format!("X² at 5%, {name} weighted"), rejected[0], total_runs as usize, (0.025, 0.08));
        assert_rate(&format!("G² at 5%, {name} weighted"), rejected[1], total_runs as usize, (0.025, 0.08));
        assert_rate(&format!("Bayes factor over 3, {name} weighted"), favoured, total_runs as usize, (0.0, 0.03));
    }
}
