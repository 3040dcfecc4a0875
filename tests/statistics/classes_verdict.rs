//! Whether classes of numeric items are called separate groups, on data whose truth is known.

use latentable::mixture::{Classes, Evidence, Verdict, VerdictKind};
use latentable::stats::{Random, Seed};
use rand::RngExt;
use rand_distr::{Distribution, Exp1, Poisson, StandardNormal};
use serde_json::{Value, from_value, json};

use crate::common::*;

/// Draws one row. NaN is a blank.
type Population = fn(&mut Random) -> Vec<f64>;

fn normal(random: &mut Random) -> f64 {
    StandardNormal.sample(random)
}

fn normals(random: &mut Random, columns: usize) -> Vec<f64> {
    (0..columns).map(|_| normal(random)).collect()
}

/// 40% of the cases are 4 sd above the others.
fn two_normals(random: &mut Random) -> Vec<f64> {
    vec![normal(random) + if random.random_bool(0.4) { 4.0 } else { 0.0 }]
}

fn skewed_columns(random: &mut Random) -> Vec<f64> {
    let common = normal(random);
    normals(random, 3).iter().map(|own| (0.6 * common + 0.5 * own).exp()).collect()
}

/// Their centres are 5 sd apart.
fn three_clusters(random: &mut Random) -> Vec<f64> {
    let mut row = normals(random, 5);
    row[random.random_range(0..3)] += 5.0 / 2_f64.sqrt();
    row
}

fn with_blanks(row: Vec<f64>, random: &mut Random) -> Vec<f64> {
    row.into_iter().map(|value| if random.random_bool(0.1) { f64::NAN } else { value }).collect()
}

fn zero_or(value: f64, random: &mut Random) -> Vec<f64> {
    vec![if random.random_bool(0.4) { 0.0 } else { value }]
}

fn lines(population: Population, n: usize, run: u32) -> Vec<String> {
    let mut random = Seed::new(run).named("verdict").random();
    let cell = |value: &f64| if value.is_nan() { String::new() } else { format!("{value:.4}") };
    (0..n).map(|_| population(&mut random).iter().map(cell).collect::<Vec<_>>().join(",")).collect()
}

/// Every column is a numeric item, but for a last one that `reading` names as `w`.
fn judge(lines: &[String], reading: Value, mut settings: Value) -> Verdict {
    let has_extra = reading != json!({});
    let items: Vec<String> =
        (0..lines[0].split(',').count() - usize::from(has_extra)).map(|item| format!("x{item}")).collect();
    let text = format!("{}{}\n{}\n", items.join(","), if has_extra { ",w" } else { "" }, lines.join("\n"));
    settings["numeric"] = json!(items);
    let classes = Classes::fit(&records_with(&text, reading), &from_value(settings).unwrap(), seeded(1)).unwrap();
    classes.verdict().unwrap().clone()
}

fn by_default(lines: &[String]) -> Verdict {
    judge(lines, json!({}), json!({}))
}

fn simulate(what: &str, population: Population, n: usize, runs: u32, settings: Value, groups: Option<usize>) {
    let runs = verdict_runs(runs);
    let verdicts: Vec<Verdict> =
        (0..runs).map(|run| judge(&lines(population, n, run), json!({}), settings.clone())).collect();
    let kinds = [VerdictKind::Groups, VerdictKind::Continuum, VerdictKind::One, VerdictKind::Unclear];
    println!("{:?}", kinds.map(|kind| (kind, verdicts.iter().filter(|verdict| verdict.kind == kind).count())));
    let (hits, pass_mark) = match groups {
        None => (verdicts.iter().filter(|verdict| verdict.kind == VerdictKind::Groups).count(), (0.0, 0.1)),
        Some(_) => (verdicts.iter().filter(|verdict| verdict.groups == groups).count(), (0.85, 1.0)),
    };
    assert_rate(&format!("groups found in {what}"), hits, runs as usize, pass_mark);
}

#[test]
fn one_population_is_seldom_called_groups_in_a_simulation() {
    let populations: [(&str, Population); 7] = [
        ("a log-normal", |random| vec![normal(random).exp()]),
        ("an exponential", |random| vec![Exp1.sample(random)]),
        ("flat ages", |random| vec![f64::from(random.random_range(18..=80))]),
        ("a peaked rating", |random| vec![(7.0 + 1.7 * normal(random)).round().clamp(0.0, 10.0)]),
        ("a normal with outliers", |random| vec![normal(random) * if random.random_bool(0.01) { 10.0 } else { 1.0 }]),
        ("three skewed columns", skewed_columns),
        ("ages that are mostly given in fives", |random| {
            let step = if random.random_bool(0.7) { 5.0 } else { 1.0 };
            vec![((45.0 + 10.0 * normal(random)) / step).round() * step]
        }),
    ];
    for (what, population) in populations {
        simulate(what, population, 700, 10, json!({}), None);
    }
}

#[test]
fn separate_groups_are_counted_in_a_simulation() {
    let populations: [(&str, Population, usize); 6] = [
        ("two normals", two_normals, 2),
        ("two log-normals", |random| vec![(0.5 * two_normals(random)[0]).exp()], 2),
        ("zeros and a Poisson count", |random| zero_or(Poisson::new(8.0).unwrap().sample(random), random), 2),
        ("zeros and a normal spend", |random| zero_or((50.0 + 15.0 * normal(random)).max(0.0), random), 2),
        ("three clusters", three_clusters, 3),
        ("three clusters with blanks", |random| with_blanks(three_clusters(random), random), 3),
    ];
    for (what, population, groups) in populations {
        simulate(what, population, 700, 10, json!({}), Some(groups));
    }
}

/// BIC seldom wants two classes here, so the second half forces them.
#[test]
fn many_columns_make_no_valley_in_a_simulation() {
    simulate("a normal in 30 dimensions", |random| normals(random, 30), 150, 10, json!({}), None);
    for covariance in ["EEI", "EEE"] {
        let settings = json!({ "classes": [2], "covariance": [covariance] });
        simulate(&format!("… with two {covariance} classes"), |random| normals(random, 30), 150, 20, settings, None);
    }
}

#[test]
fn the_order_of_the_rows_and_their_frequencies_change_nothing() {
    let mut rows = lines(|random| three_clusters(random)[..3].iter().map(|value| value.round()).collect(), 600, 1);
    let verdict = by_default(&rows);
    assert_eq!(verdict.groups, Some(3));
    rows.sort();
    assert_eq!(by_default(&rows), verdict);
    let counted: Vec<String> = rows.chunk_by(|a, b| a == b).map(|same| format!("{},{}", same[0], same.len())).collect();
    assert_eq!(judge(&counted, json!({ "count": "w" }), json!({})), verdict);
}

#[test]
fn survey_weights_fill_a_valley_that_the_sampling_made() {
    let is_rarely_sampled = |row: &String| row.parse::<f64>().unwrap().abs() < 0.5;
    let rows = lines(|random| vec![random.random_range(-2.0..2.0)], 2000, 1);
    let sampled = rows.into_iter().enumerate().filter(|(index, row)| !is_rarely_sampled(row) || index % 4 == 0);
    let rows: Vec<String> = sampled.map(|(_, row)| row).collect();
    assert_eq!(by_default(&rows).groups, Some(2));
    let weighted: Vec<String> =
        rows.iter().map(|row| format!("{row},{}", if is_rarely_sampled(row) { 4 } else { 1 })).collect();
    assert_eq!(judge(&weighted, json!({ "weight": "w" }), json!({})).groups, None);
}

#[test]
fn a_tiny_class_is_no_group_and_a_small_distant_one_is_not_denied() {
    let with_distant = |cases: usize| {
        by_default(
            &[lines(|random| normals(random, 1), 400, 1), lines(|random| vec![12.0 + normal(random)], cases, 2)]
                .concat(),
        )
    };
    assert_eq!((with_distant(8).kind, with_distant(8).evidence), (VerdictKind::One, Evidence::SmallClasses));
    assert_eq!(with_distant(16).kind, VerdictKind::Unclear);
    assert_eq!(with_distant(60).groups, Some(2));
}

#[test]
fn a_valley_inside_a_class_neither_parts_the_classes_nor_hides_one_between_them() {
    let two_classes = |population: Population| {
        judge(&lines(population, 1500, 1), json!({}), json!({ "classes": [2], "covariance": ["VVI"] }))
    };
    let near_humps_and_a_far_one =
        two_classes(|random| vec![normal(random) + [-8.0, -8.0, 0.0, 0.0, 60.0][random.random_range(0..5)]]);
    assert_eq!(near_humps_and_a_far_one.groups, Some(2));
    let humps_on_a_wide_class = two_classes(|random| match random.random_range(0..3) {
        0 => vec![30.0 * normal(random)],
        hump => vec![normal(random) + [0.0, -3.0, 3.0][hump]],
    });
    assert_eq!(humps_on_a_wide_class.kind, VerdictKind::Unclear);
}
