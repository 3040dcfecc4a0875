//! Poisson count items, against a published fit, closed forms and the plain formula.

use latentable::data::Records;
use latentable::mixture::{ClassError, Classes, Estimates, Family};
use latentable::stats::{Estimate, Level, Seed, pick};
use nalgebra::Matrix3;
use rand::RngExt;
use rand_distr::{Distribution, Normal, Poisson};
use serde_json::{Value, from_value, json};

use crate::common::*;

/// The days with 0 to 9 death notices of women over 80 in The Times, 1910 to 1912 (Hasselblad 1969).
const DAYS: [usize; 10] = [162, 267, 271, 185, 111, 61, 27, 8, 3, 1];

fn column(values: &str) -> Records {
    records_with(&format!("y\n{}", rows(values)), json!({ "shape": "records" }))
}

fn death_notices() -> Records {
    column(&DAYS.iter().enumerate().map(|(count, days)| format!("{count} x{days}")).collect::<Vec<_>>().join(" / "))
}

fn counts_in(classes: &[usize]) -> Value {
    json!({ "families": { "y": "count" }, "classes": classes })
}

fn estimates(classes: &Classes, index: usize) -> Estimates {
    classes.fitted(index).unwrap().estimates(Level::new(0.95).unwrap())
}

fn ln_poisson(count: f64, rate: f64) -> f64 {
    (1..=count as usize).map(|factor| (rate / factor as f64).ln()).sum::<f64>() - rate
}

#[test]
fn the_death_notices_give_the_same_fit_as_bboptim_in_r() {
    let classes = fit(&death_notices(), counts_in(&[1, 2, 3]));
    let (fitted, found) = (classes.chosen(None).unwrap(), estimates(&classes, 1));
    assert_eq!((fitted.class_count(), fitted.fit.parameters, fitted.fit.choice.covariance), (2, 3, None));
    assert_near(fitted.solution.log_likelihood, -1989.946, 1e-3, "log-likelihood");
    let point = [found.shares[1], found.means[0][1], found.means[0][0]];
    assert_all_near(point.map(|estimate| estimate.value), &json!([0.3599, 1.2561, 2.6634]), |_| 1e-3, "estimates");

    // The errors, against a numerical Hessian of the plain formula.
    let log_likelihood = |[share, low, high]: [f64; 3]| {
        let probability = |count| share * ln_poisson(count, low).exp() + (1.0 - share) * ln_poisson(count, high).exp();
        DAYS.iter().enumerate().map(|(count, &days)| days as f64 * probability(count as f64).ln()).sum::<f64>()
    };
    const STEP: f64 = 1e-3;
    let information = Matrix3::from_fn(|a, b| {
        let at = |along_a: f64, along_b: f64| {
            let mut moved = point.map(|estimate| estimate.value);
            moved[a] += along_a * STEP;
            moved[b] += along_b * STEP;
            log_likelihood(moved)
        };
        (at(1.0, -1.0) + at(-1.0, 1.0) - at(1.0, 1.0) - at(-1.0, -1.0)) / (4.0 * STEP * STEP)
    });
    for (estimate, variance) in point.iter().zip(&information.try_inverse().unwrap().diagonal()) {
        assert_near(estimate.se.unwrap() / variance.sqrt(), 1.0, 0.005, "standard error");
    }
}

#[test]
fn the_bootstrap_finds_two_classes_in_the_death_notices_and_no_third() {
    let classes = fit(&death_notices(), counts_in(&[1, 2, 3]));
    let [second, third] = [1, 2].map(|index| bootstrap(classes.fitted(index).unwrap(), 99));
    assert_eq!(second.ratio.unwrap().p(), 0.01);
    assert!(third.ratio.unwrap().p() > 0.2);
    // Under one Poisson class the ratio is 0 about half of the time, and otherwise near a chi-square of 1 or 2 df.
    let mean = second.null_ratios.iter().sum::<f64>() / 99.0;
    assert!((0.3..1.6).contains(&mean), "{mean}");
}

#[test]
fn one_class_has_the_closed_forms() {
    let found = estimates(&fit(&column("0 x10 / 3 x20 / 7 x10"), counts_in(&[1])), 0).means[0][0];
    assert_near(found.value, 3.25, 1e-6, "mean");
    assert_near(found.se.unwrap(), (3.25_f64 / 40.0).sqrt(), 1e-5, "error");

    // With survey weights, the error is the root of the sum of w² (y - mean)² over the sum of w.
    let text = format!("y,w\n{}", rows("0,3 x10 / 3,1 x20 / 7,0.5 x10"));
    let weighted = records_with(&text, json!({ "weight": "w" }));
    let (found, mean) = (estimates(&fit(&weighted, counts_in(&[1])), 0).means[0][0], 95.0_f64 / 55.0);
    let squares = 90.0 * mean.powi(2) + 20.0 * (3.0 - mean).powi(2) + 2.5 * (7.0 - mean).powi(2);
    assert_near(found.value, mean, 1e-6, "weighted mean");
    assert_near(found.se.unwrap(), squares.sqrt() / 55.0, 1e-5, "sandwich error");
}

#[test]
fn a_class_that_never_counts_has_an_exact_interval_unless_there_is_a_prior() {
    for large in [40.0, Family::LARGEST_COUNT] {
        let records = column(&format!("0 x60 / {large} x20 / {} x20", large - 6.0));
        let found = estimates(&fit(&records, counts_in(&[2])), 0);
        let Estimate { value, se, interval } = found.means[0][0];
        assert_eq!((value, se), (0.0, None));
        assert_near(interval.unwrap().1, -0.025_f64.ln() / 60.0, 1e-6, "upper bound");
        assert_near(found.means[0][1].value, large - 3.0, 1e-3 * large.sqrt(), "the other mean");
        assert_near(found.means[0][1].se.unwrap() / ((large - 3.0) / 40.0).sqrt(), 1.0, 1e-3, "its error");
    }
    let settings = json!({ "families": { "y": "count" }, "classes": [2], "weakPrior": true });
    let found = estimates(&fit(&column("0 x60 / 40 x20 / 34 x20"), settings), 0);
    assert_near(found.means[0][0].value, 0.5 * 14.8 / 60.5, 1e-5, "half a case at the overall mean");
}

#[test]
fn a_value_that_is_no_count_is_refused() {
    for wrong in [-1.0, 2.5, 1e7] {
        let records = column(&format!("0 x5 / 3 x5 / {wrong}"));
        let error = Classes::prepare(&records, &from_value(counts_in(&[2])).unwrap(), seeded(1)).err().unwrap();
        assert!(
            matches!(error.cause(), Some(ClassError::ImpossibleValue { name, value, .. }) if name == "y" && *value == wrong)
        );
    }
}

/// The second class has log odds -1 + z. The columns are `q` (1 or 2), a normal `x`, counts `a` and `b`, `z` and a
/// weight. A tenth of the items are blank, as NaN.
fn mixed_cases(run: u32, n: usize) -> Vec<[f64; 6]> {
    let mut random = Seed::new(run).named("counts").random();
    let case = |_| {
        let z = f64::from(random.random_range(-20..=20)) / 10.0;
        let class = pick(&mut random, &[1.0, (z - 1.0).exp()]);
        let q = 1.0 + pick(&mut random, &[[0.8, 0.2], [0.3, 0.7]][class]) as f64;
        let x = Normal::new(class as f64, 1.0).unwrap().sample(&mut random);
        let [a, b] = [[1.0, 4.0], [12.0, 8.0]].map(|rates| Poisson::new(rates[class]).unwrap().sample(&mut random));
        let [q, x, a, b] = [q, x, a, b].map(|value| if random.random_bool(0.1) { f64::NAN } else { value });
        [q, x, a, b, z, if a > 3.0 { 2.0 } else { 1.0 }]
    };
    (0..n).map(case).collect()
}

fn mixed_records(cases: &[[f64; 6]], reading: Value) -> Records {
    let line =
        |case: &[f64; 6]| case.map(|value| if value.is_nan() { String::new() } else { value.to_string() }).join(",");
    records_with(&format!("q,x,a,b,z,w\n{}", cases.iter().map(line).collect::<Vec<_>>().join("\n")), reading)
}

fn mixed_settings(covariates: &[&str]) -> Value {
    let families = json!({ "q": "nominal", "x": "normal", "a": "count", "b": "count" });
    json!({ "families": families, "covariates": covariates, "covariance": ["EEI"], "classes": [2], "starts": 10 })
}

/// ln P(case, class), by the plain formula.
fn ln_joint(found: &Estimates, &[q, x, a, b, ..]: &[f64; 6], class: usize) -> f64 {
    let (mean, variance) = (|item: usize| found.means[item][class].value, found.variances[0][class].value);
    let unless_blank = |value: f64, term: &dyn Fn() -> f64| if value.is_nan() { 0.0 } else { term() };
    found.shares[class].value.ln()
        + unless_blank(q, &|| found.probabilities[0][class][q as usize - 1].value.ln())
        + unless_blank(x, &|| -0.5 * ((x - mean(0)).powi(2) / variance + (std::f64::consts::TAU * variance).ln()))
        + unless_blank(a, &|| ln_poisson(a, mean(1)))
        + unless_blank(b, &|| ln_poisson(b, mean(2)))
}

/// Checks the log-likelihood, each row's probabilities, and that each rate is the mean that those give.
fn assert_plain_formula(cases: &[[f64; 6]]) {
    let classes = fit(&mixed_records(cases, json!({ "weight": "w" })), mixed_settings(&[]));
    let (fitted, found) = (classes.fitted(0).unwrap(), estimates(&classes, 0));
    assert_eq!(fitted.fit.parameters, 1 + 2 + 3 + 4);
    let membership = fitted.membership();
    let used = || cases.iter().enumerate().filter_map(|(row, case)| Some((case, membership.of(row)?)));
    let kish = used().map(|(case, _)| case[5]).sum::<f64>() / used().map(|(case, _)| case[5].powi(2)).sum::<f64>();
    let mut log_likelihood = 0.0;
    for (case, posterior) in used() {
        let [first, second] = [0, 1].map(|class| ln_joint(&found, case, class));
        let ln_total = first.max(second) + (-(first - second).abs()).exp().ln_1p();
        log_likelihood += kish * case[5] * ln_total;
        assert_near(posterior[0], (first - ln_total).exp(), 1e-4, "posterior");
    }
    assert_near(fitted.solution.log_likelihood, log_likelihood, 1e-5, "log-likelihood");
    for (item, class) in [(1, 0), (1, 1), (2, 0), (2, 1)] {
        let observed = || used().filter(|(case, _)| !case[item + 1].is_nan());
        let total: f64 = observed().map(|(case, posterior)| case[5] * posterior[class] * case[item + 1]).sum();
        let size: f64 = observed().map(|(case, posterior)| case[5] * posterior[class]).sum();
        assert_near(found.means[item][class].value / (total / size), 1.0, 1e-4, "rate");
    }
}

#[test]
fn three_families_with_blanks_and_weights_follow_the_plain_formula() {
    assert_plain_formula(&mixed_cases(1, 500));
}

/// The last case's count rules out one class, and its number the other, each by more than an f64 could hold.
#[test]
fn a_count_and_a_number_that_disagree_do_not_underflow() {
    let mut cases = mixed_cases(2, 3000);
    for (index, case) in cases.iter_mut().enumerate().filter(|(index, _)| index % 3 == 0) {
        (case[1], case[2]) = (case[1] + 200.0, 1500.0 + (index % 50) as f64);
    }
    cases.push([1.0, 200.0, 0.0, 10.0, 0.0, 1.0]);
    assert_plain_formula(&cases);
}

#[test]
fn intervals_cover_with_blanks_and_a_covariate() {
    let (runs, mut covered, mut large_residuals) = (500, [0; 3], 0);
    for run in 0..runs {
        let classes = fit(&mixed_records(&mixed_cases(run, 600), json!({})), mixed_settings(&["z"]));
        let found = estimates(&classes, 0);
        let slope = found.regression.as_ref().unwrap().coefficients(0, Level::new(0.95).unwrap())[1].log_odds.unwrap();
        for (hits, (estimate, truth)) in
            covered.iter_mut().zip([(found.means[1][1], 4.0), (found.means[2][0], 12.0), (slope, 1.0)])
        {
            *hits += usize::from(estimate.interval.is_some_and(|(lower, upper)| (lower..upper).contains(&truth)));
        }
        let residuals = classes.fitted(0).unwrap().residuals().unwrap();
        large_residuals += residuals.iter().filter(|residual| residual.value > 3.84).count();
    }
    for (what, hits) in ["a small rate", "a large rate", "a slope"].into_iter().zip(covered) {
        assert_rate(&format!("95% interval of {what}, with count items"), hits, runs as usize, (0.92, 0.98));
    }
    assert_rate("residuals over 3.84 under a true model", large_residuals, 6 * runs as usize, (0.0, 0.06));
}

#[test]
fn counts_that_share_a_cause_within_classes_have_the_largest_residual() {
    let (mut cases, mut random) = (mixed_cases(3, 2000), Seed::new(3).random());
    for case in &mut cases {
        let shared = Poisson::new(2.0).unwrap().sample(&mut random);
        (case[2], case[3]) = (case[2] + shared, case[3] + shared);
    }
    let classes = fit(&mixed_records(&cases, json!({})), mixed_settings(&[]));
    let residuals = classes.fitted(0).unwrap().residuals().unwrap();
    let largest = residuals.iter().max_by(|a, b| a.value.total_cmp(&b.value)).unwrap();
    assert!(largest.items == (2, 3) && largest.value > 20.0, "{residuals:?}");
}
