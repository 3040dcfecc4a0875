//! Coverage, test size and bias, on data drawn from known models.

use latentable::data::Records;
use latentable::mixture::Classes;
use latentable::stats::{Estimate, Level, Sampling, Seed, mean, pick};
use rand::RngExt;
use rand_distr::{Distribution, StandardNormal};
use serde_json::{Value, from_value, json};

use crate::common::*;

const ITEMS: [&str; 6] = ["q1", "q2", "q3", "q4", "q5", "q6"];

#[derive(Clone, Copy, PartialEq)]
enum Design {
    /// Every case is as likely to be sampled.
    Simple,
    /// The chance depends on the class, on `g`, on `q1` and on `x`, and the survey weight is its inverse.
    Weighted,
    /// The same sample, read without its weights.
    WeightsIgnored,
}

/// A sample from a population of two classes, which are drawn with a three-level column `g` from `table`. It has six
/// binary items at 0.72 or 0.28, and a number `x` that is N(0, 1) or N(2, 1.5²).
fn survey(run: u32, n: usize, table: &[f64; 6], design: Design) -> Records {
    let (mut random, mut rows) = (Seed::new(run).named("survey").random(), Vec::new());
    while rows.len() < n {
        let cell = pick(&mut random, table);
        let (class, noise): (usize, f64) = (cell / 3, StandardNormal.sample(&mut random));
        let answers = ITEMS.map(|_| ["yes", "no"][(class + pick(&mut random, &[0.72, 0.28])) % 2]);
        let (g, x) = (["a", "b", "c"][cell % 3], [noise, 2.0 + 1.5 * noise][class]);
        let weight = [1.0, 1.0, 1.0, 2.5, 1.0, 1.0][cell]
            * if answers[0] == "yes" { 1.5 } else { 1.0 }
            * if x > 3.0 { 2.0 } else { 1.0 };
        if design == Design::Simple || random.random_bool(1.0 / weight) {
            rows.push(format!("{},{g},{x:.4},{weight}\n", answers.join(",")));
        }
    }
    let reading = if design == Design::Weighted { json!({ "weight": "w" }) } else { json!({}) };
    records_with(&format!("{},g,x,w\n{}", ITEMS.join(","), rows.concat()), reading)
}

fn fit_run(records: &Records, run: u32, settings: Value) -> Classes {
    Classes::fit(records, &from_value(settings).unwrap(), seeded(run)).unwrap()
}

fn covers(estimate: &Estimate, truth: f64) -> usize {
    usize::from(estimate.interval.is_some_and(|(lower, upper)| lower <= truth && truth <= upper))
}

/// The first class holds 65% of the cases, in every level alike.
const UNRELATED: [f64; 6] = [0.26, 0.13, 0.26, 0.14, 0.07, 0.14];
const RELATED: [f64; 6] = [0.30, 0.12, 0.08, 0.08, 0.12, 0.30];

/// Checks how often the 95% intervals of four kinds of estimate hold the truth.
fn assert_coverage(name: &str, design: Design, runs: usize, pass_mark: (f64, f64)) {
    let mut covered = [0; 4];
    for run in 0..runs as u32 {
        let settings =
            json!({ "categorical": ITEMS, "numeric": ["x"], "covariance": ["VVI"], "classes": [2], "starts": 5 });
        let classes = fit_run(&survey(run, 1000, &UNRELATED, design), run, settings);
        let estimates = classes.fitted(0).unwrap().estimates(Level::new(0.95).unwrap());
        let yes = classes.items.categorical[0].labels.iter().position(|label| label == "yes").unwrap();
        covered[0] += covers(&estimates.shares[0], 0.65);
        covered[1] += covers(&estimates.probabilities[0][0][yes], 0.72);
        covered[2] += covers(&estimates.means[0][1], 2.0);
        covered[3] += covers(&estimates.variances[0][1], 2.25);
    }
    for (what, hits) in ["share", "probability", "mean", "variance"].into_iter().zip(covered) {
        assert_rate(&format!("95% interval of a {what}, {name}"), hits, runs, pass_mark);
    }
}

#[test]
fn intervals_cover_at_their_level() {
    assert_coverage("unweighted", Design::Simple, 1000, (0.925, 0.975));
}

#[test]
fn intervals_cover_with_survey_weights_and_not_without_them() {
    assert_coverage("weighted", Design::Weighted, 1000, (0.925, 0.975));
    assert_coverage("weights ignored", Design::WeightsIgnored, 200, (0.0, 0.85));
}

#[test]
fn the_bootstrap_test_holds_its_size() {
    let (total, mut rejected) = (400, 0);
    for run in 0..total {
        let classes = fit_run(
            &survey(run, 400, &UNRELATED, Design::Simple),
            run,
            json!({ "categorical": ITEMS, "classes": [2, 3], "starts": 40 }),
        );
        rejected += usize::from(bootstrap(classes.fitted(1).unwrap(), 19).ratio.unwrap().p() <= 0.05);
    }
    assert_rate("bootstrap rejections of a true K = 2 at 5%", rejected, total as usize, (0.02, 0.08));
}

#[test]
fn a_comparison_recovers_the_true_gap() {
    let (total, mut gaps, mut covered, mut means_covered) = (500, Vec::new(), 0, 0);
    for run in 0..total {
        let records = survey(run, 1000, &RELATED, Design::Simple);
        let classes = fit_run(&records, run, json!({ "categorical": ITEMS, "classes": [2], "starts": 10 }));
        let (fitted, truth) = (classes.fitted(0).unwrap(), 0.30 - 0.5 * 0.38);
        let comparison = compare(fitted, &records, "g");
        assert!(comparison.has_converged() && comparison.findings.verdict.associated);
        let class = usize::from(comparison.findings.cells[0].gap.mean < 0.0);
        let gap = comparison.findings.cells[3 * class].gap;
        gaps.push(gap.mean / truth);
        covered += usize::from(!gap.excludes(truth));
        means_covered +=
            covers(&fitted.class_means(&records, "x", Level::new(0.95).unwrap()).unwrap().means[1 - class], 2.0);
    }
    println!("share of the gap recovered: {:.1}%", 100.0 * mean(&gaps));
    assert_near(mean(&gaps), 1.0, 0.05, "share of the gap");
    assert_rate("90% interval of the gap", covered, total as usize, (0.85, 0.95));
    // These errors take the classes as known, so the intervals are a little narrow.
    assert_rate("95% interval of a BCH mean", means_covered, total as usize, (0.87, 0.975));
}

#[test]
fn an_unrelated_column_seldom_raises_an_alarm() {
    let cases = [
        ("n = 1000", 1000, Design::Simple, 1000, (0.03, 0.12)),
        ("n = 150, weighted", 150, Design::Weighted, 1000, (0.03, 0.12)),
        ("n = 1000, weights ignored", 1000, Design::WeightsIgnored, 100, (0.5, 1.0)),
    ];
    for (name, n, design, total, pass_mark) in cases {
        let mut alarms = 0;
        for run in 0..total {
            let records = survey(run, n, &UNRELATED, design);
            let settings = from_value(json!({ "categorical": ITEMS, "classes": [2], "starts": 10 })).unwrap();
            let classes = Classes::fit(&records, &settings, Sampling::new(run, 0.9, 100).unwrap()).unwrap();
            alarms += usize::from(compare(classes.fitted(0).unwrap(), &records, "g").findings.verdict.associated);
        }
        assert_rate(&format!("false alarms of a comparison, {name}"), alarms, total as usize, pass_mark);
    }
}

#[test]
fn the_overview_ranks_related_columns_first() {
    for (table, is_related) in [(&UNRELATED, false), (&RELATED, true)] {
        let records = survey(1, 1000, table, Design::Simple);
        let classes = fit(&records, json!({ "categorical": ITEMS, "classes": [2] }));
        let overview = classes.fitted(0).unwrap().overview(&records);
        let ranked: Vec<_> = overview.iter().map(|column| (column.column.as_str(), column.associated)).collect();
        assert_eq!(ranked, [("x", true), ("g", is_related)]);
    }
}

/// 30 of 600 cases weigh five times as much as the others, and they are all of level "a".
#[test]
fn a_comparison_covers_the_gap_of_a_group_that_was_weighted_up() {
    let (total, mut covered) = (400, 0);
    for run in 0..total {
        let mut random = Seed::new(run).named("weighted up").random();
        let mut row = |case: usize| {
            let class = pick(&mut random, &[0.6, 0.4]);
            let answers = ITEMS.map(|_| ["yes", "no"][(class + pick(&mut random, &[0.8, 0.2])) % 2]).join(",");
            format!("{answers},{}\n", if case < 30 { "a,5" } else { ["b,1", "c,1"][case % 2] })
        };
        let text = format!("{},g,w\n{}", ITEMS.join(","), (0..600).map(&mut row).collect::<String>());
        let records = records_with(&text, json!({ "weight": "w" }));
        let settings = from_value(json!({ "categorical": ITEMS, "classes": [2], "starts": 5 })).unwrap();
        let classes = Classes::fit(&records, &settings, Sampling::new(run, 0.9, 1000).unwrap()).unwrap();
        covered += usize::from(!compare(classes.fitted(0).unwrap(), &records, "g").findings.cells[0].gap.excludes(0.0));
    }
    assert_rate("90% interval of the gap of a group weighted fivefold", covered, total as usize, (0.85, 0.95));
}
