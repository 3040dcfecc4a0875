use latentable::data::Records;
use latentable::mixture::{Estimates, Fitted, Regression};
use latentable::stats::{Estimate, Level, mean};
use serde_json::{Value, json};

use crate::common::*;

fn mixtures() -> Value {
    reference("mixtures/mixtures.json")
}

fn level() -> Level {
    Level::new(0.95).unwrap()
}

/// The case's file, without the rows that are blank in any of `required`.
fn records_of(case: &Value, required: &Value) -> Records {
    let text = fixture(&format!("mixtures/{}", case["file"].as_str().unwrap()));
    let is_required: Vec<bool> = text
        .lines()
        .next()
        .unwrap()
        .split(',')
        .map(|name| required.as_array().is_some_and(|names| names.contains(&json!(name))))
        .collect();
    let is_kept =
        |line: &&str| line.split(',').zip(&is_required).all(|(cell, &is_required)| !(is_required && cell.is_empty()));
    records(&text.lines().filter(is_kept).collect::<Vec<_>>().join("\n"))
}

fn latent_class_records(case: &Value) -> Records {
    records_of(case, if case["missing"] == "listwise" { &case["items"] } else { &Value::Null })
}

fn error_tolerance(expected: f64) -> f64 {
    (0.01 * expected).max(1e-4)
}

fn se(estimate: &Estimate) -> f64 {
    estimate.se.unwrap_or(0.0)
}

/// Compares every item's probabilities, or their errors, in the reference's order of levels.
fn assert_items(
    fitted: Fitted,
    estimates: &Estimates,
    case: &Value,
    expected: &Value,
    of: fn(&Estimate) -> f64,
    tolerance: fn(f64) -> f64,
) {
    for (item, by_class) in fitted.classes.items.categorical.iter().zip(&estimates.probabilities) {
        let place = |label: &Value| item.labels.iter().position(|known| label == known).unwrap();
        let order: Vec<usize> = case["levels"][&item.name].as_array().unwrap().iter().map(place).collect();
        assert_all_near(
            by_class.iter().flat_map(|levels| order.iter().map(|&level| of(&levels[level]))),
            &expected[&item.name],
            tolerance,
            &item.name,
        );
    }
}

fn assert_solution(fitted: Fitted, case: &Value, expected: &Value, what: &str) -> Estimates {
    let (solution, estimates) = (fitted.solution, fitted.estimates(level()));
    assert_all_near([solution.log_likelihood], &expected["loglik"], |_| 1e-4, what);
    assert_all_near([solution.criteria.bic], &expected["bic"], |_| 2e-4, what);
    assert_eq!(
        (json!(fitted.fit.parameters), json!(fitted.classes.n() as u32)),
        (expected["npar"].clone(), expected["n"].clone()),
        "{what}"
    );
    assert_eq!(fitted.fit.identified, expected["identified"] != false, "{what}");
    assert!(solution.converged && solution.trace.is_sorted(), "{what}");
    if fitted.fit.identified && fitted.class_count() > 1 {
        assert_all_near(solution.shares.clone(), &expected["shares"], |_| 5e-4, what);
        assert_all_near(solution.entropy, &expected["relative_entropy"], |_| 5e-4, what);
    }
    if !expected["probs"].is_null() {
        assert_items(fitted, &estimates, case, &expected["probs"], |estimate| estimate.value, |_| 5e-4);
    }
    if !expected["se_observed"].is_null() {
        assert_all_near(estimates.shares.iter().map(se), &expected["se_observed"]["shares"], error_tolerance, what);
        assert_items(fitted, &estimates, case, &expected["se_observed"]["probs"], se, error_tolerance);
    }
    estimates
}

#[test]
fn latent_classes_match_polca() {
    for (name, case) in mixtures()["lca"].as_object().unwrap() {
        let fits = case["fits"].as_array().unwrap();
        let classes = fit(
            &latent_class_records(case),
            json!({ "categorical": case["items"], "classes": (1..=fits.len()).collect::<Vec<_>>() }),
        );
        for (index, expected) in fits.iter().enumerate() {
            let (fitted, what) = (classes.fitted(index).unwrap(), format!("{name} K = {}", index + 1));
            assert_solution(fitted, case, expected, &what);
            let goodness = fitted.goodness().unwrap();
            let found = [goodness.g_square, goodness.chi_square, goodness.df];
            assert_all_near(
                found,
                &json!([expected["g2"], expected["x2"], expected["df_cells"]]),
                |value| (1e-3 * value).max(1e-3),
                &what,
            );
        }
    }
}

#[test]
fn normal_mixtures_match_mclust() {
    for (name, case) in mixtures()["gaussian"].as_object().unwrap() {
        let records = records_of(case, &Value::Null);
        for expected in case["fits"].as_array().unwrap() {
            let classes = fit(
                &records,
                json!({ "numeric": case["columns"], "classes": [expected["K"]], "covariance": [expected["model"]] }),
            );
            let (fitted, what) =
                (classes.fitted(0).unwrap(), format!("{name} {} {}", expected["model"], expected["K"]));
            assert_eq!(fitted.fit.parameters, expected["npar"], "{what}");
            if expected["share_of_starts_at_best"].as_f64().is_none_or(|share| share >= 0.1) {
                assert_all_near([fitted.solution.log_likelihood], &expected["best_loglik"], |_| 1e-4, &what);
                if expected["K"] != 1 {
                    assert_all_near(fitted.solution.shares.clone(), &expected["shares"], |_| 5e-4, &what);
                }
            } else {
                assert!(
                    fitted.solution.log_likelihood > expected["default_converged_loglik"].as_f64().unwrap() - 1e-4,
                    "{what}"
                );
            }
        }
    }
}

#[test]
fn mixed_items_match_stepmix() {
    let case = &mixtures()["mixed"];
    let classes = fit(
        &records_of(case, &Value::Null),
        json!({ "categorical": case["categorical"], "numeric": case["continuous"], "classes": [3], "covariance": ["VVI"] }),
    );
    let estimates = assert_solution(classes.fitted(0).unwrap(), case, case, "mixed");
    assert_all_near(estimates.means[0].iter().map(|mean| mean.value), &case["means"], |_| 2e-3, "means");
    assert_all_near(
        estimates.variances[0].iter().map(|variance| variance.value),
        &case["variances"],
        |_| 0.05,
        "variances",
    );
}

fn log_odds(regression: &Regression) -> Vec<Estimate> {
    regression.coefficients(0, level()).iter().map(|coefficient| coefficient.log_odds.unwrap()).collect()
}

#[test]
fn latent_class_regression_matches_polca() {
    for (name, case) in mixtures()["lca_regression"].as_object().unwrap() {
        let expected = &case["fits"][0];
        let classes = fit(
            &latent_class_records(case),
            json!({ "categorical": case["items"], "covariates": [case["covariate"]], "classes": [expected["K"]] }),
        );
        let coefficients =
            log_odds(&assert_solution(classes.fitted(0).unwrap(), case, expected, name).regression.unwrap());
        assert_all_near(coefficients.iter().map(|estimate| estimate.value), &expected["coefficients"], |_| 2e-3, name);
        assert_all_near(coefficients.iter().map(se), &expected["se_observed"]["coefficients"], error_tolerance, name);
    }
}

#[test]
fn third_steps_match_stepmix() {
    let case = &mixtures()["three_step"];
    let records = records_of(case, &json!(["AGE", "PARTY"]));
    let classes = fit(&records, json!({ "categorical": case["items"], "classes": [3] }));
    let fitted = classes.fitted(0).unwrap();
    assert_all_near([fitted.solution.log_likelihood], &case["step1_loglik"], |_| 1e-4, "step 1");
    assert_all_near(
        fitted.solution.assigned_given_true().concat(),
        &case["assigned_given_true"],
        |_| 5e-4,
        "errors of assignment",
    );
    let means = fitted.class_means(&records, "AGE", level()).unwrap();
    assert_all_near(means.means.iter().map(|mean| mean.value), &case["distal"]["BCH"]["means"], |_| 2e-3, "BCH means");
    assert_all_near(
        means.sds.iter().map(|sd| sd.unwrap().powi(2)),
        &case["distal"]["BCH"]["variances"],
        |_| 0.05,
        "BCH variances",
    );
    let (regression, _) = fitted.third_step(&records, &["PARTY".into()], &Default::default()).unwrap();
    assert_all_near(
        log_odds(&regression).iter().map(|estimate| estimate.value),
        &case["covariate"]["ML"]["coefficients"],
        |_| 2e-3,
        "ML",
    );
}

#[test]
fn the_bootstrap_agrees_with_polcaparallel_and_mclust() {
    for case in mixtures()["blrt"].as_array().unwrap() {
        let settings = json!({ "categorical": case["items"], "numeric": case["columns"], "covariance": ["E"], "classes": [case["K_null"], case["K_alt"]] });
        let classes = fit(&records_of(case, &Value::Null), settings);
        let result = bootstrap(classes.fitted(1).unwrap(), 199);
        let (ratio, what) = (result.ratio.unwrap(), case["file"].to_string());
        assert_all_near([ratio.statistic], &case["statistic"], |_| 1e-3, &what);
        let p_error =
            (case["p_monte_carlo_se"].as_f64().unwrap().powi(2) + ratio.p() * (1.0 - ratio.p()) / 199.0).sqrt();
        assert_all_near([ratio.p()], &case["p"], |_| 4.0 * p_error, &what);
        assert!(result.null_ratios[0] >= 0.0);
        if case["tool"] != "mclust" {
            let mean_error =
                case["null_sd"].as_f64().unwrap() * (1.0 / 199.0 + 1.0 / case["replicates"].as_f64().unwrap()).sqrt();
            assert_all_near([mean(&result.null_ratios)], &case["null_mean"], |_| 4.0 * mean_error, &what);
        }
    }
}

#[test]
fn one_class_has_textbook_errors_and_residuals() {
    let faithful = records(&fixture("mixtures/faithful.csv"));
    let classes = fit(&faithful, json!({ "classes": [1], "covariance": ["VVI", "VVV"] }));
    for fitted in classes.solved() {
        let estimates = fitted.estimates(level());
        let variance = estimates.variances[1][0];
        assert_near(se(&estimates.means[1][0]), (variance.value / 272.0).sqrt(), 1e-4, "mean");
        assert_near(se(&variance), variance.value * (2.0 / 272.0_f64).sqrt(), 1e-2, "variance");
    }
    // cor(faithful) is 0.9008112.
    assert_near(classes.fitted(0).unwrap().residuals().unwrap()[0].value, 272.0 * 0.9008112_f64.powi(2), 1e-3, "n r²");

    let gss = fixture("mixtures/gss82.csv");
    let classes = fit(&records(&gss), json!({ "classes": [1] }));
    let classical = crosstab(&gss, json!({})).unwrap().classical;
    assert_near(
        classes.fitted(0).unwrap().residuals().unwrap()[0].value,
        classical.chi_square / classical.df as f64,
        1e-5,
        "X² / df",
    );
}

#[test]
fn survey_weights_give_sandwich_errors() {
    let records = records_with(&rows("q,w / a,3 x10 / a,1 x20 / b,0.5 x40"), json!({ "weight": "w" }));
    let classes = fit(&records, json!({ "classes": [1], "categorical": ["q"] }));
    let (p, found) = (50.0 / 70.0, classes.fitted(0).unwrap().estimates(level()).probabilities[0][0][0]);
    assert_near(found.value, p, 1e-9, "weighted share");
    assert_near(
        se(&found),
        (110.0 * (1.0 - p) * (1.0 - p) + 10.0 * p * p).sqrt() / 70.0,
        1e-5,
        "sum of w² residual² over (sum of w)²",
    );
}
