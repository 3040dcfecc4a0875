//! Small inputs that other tools get wrong.

use latentable::mixture::{ClassError, ClassNotice, Classes, Solution};
use latentable::stats::{Job, Level, Seed, Work, pick};
use rand_distr::{Distribution, Normal};
use serde_json::{Value, from_value, json};

use crate::common::*;

/// Headed `a,b,c…`, and read as records whatever they look like.
fn table(text: &str) -> latentable::data::Records {
    let body = rows(text);
    let names: Vec<String> = (0..body.lines().next().unwrap().split(',').count())
        .map(|column| ((b'a' + column as u8) as char).to_string())
        .collect();
    records_with(&format!("{}\n{body}", names.join(",")), json!({ "shape": "records" }))
}

fn first(classes: &Classes) -> &Solution {
    classes.fitted(0).unwrap().solution
}

fn fit_error(records: &latentable::data::Records, settings: Value) -> ClassError {
    Classes::prepare(records, &from_value(settings).unwrap(), seeded(1)).err().unwrap().cause().cloned().unwrap()
}

#[test]
fn the_coding_of_answers_does_not_matter() {
    let text = fixture("mixtures/values.csv");
    for [no, yes] in [["0", "1"], ["1", "5"], ["no", "yes"]] {
        let classes =
            fit(&records(&text.replace('1', "#").replace('2', yes).replace('#', no)), json!({ "classes": [2] }));
        assert_near(first(&classes).log_likelihood, -504.46767, 1e-4, yes);
        assert_eq!(classes.fitted(0).unwrap().fit.parameters, 9);
    }
}

#[test]
fn the_order_of_rows_and_of_outcomes_does_not_matter() {
    let text = fixture("mixtures/election.csv");
    let mut lines: Vec<&str> = text.lines().collect();
    let settings = json!({ "classes": [2, 3], "categorical": ["MORALG", "CARESG", "LEADB", "KNOWB"], "numeric": ["AGE"], "covariance": ["VVI"] });
    let forward = fit(&records(&text), settings.clone());
    lines[1..].reverse();
    let mut backward =
        Classes::prepare(&records(&lines.join("\n")), &from_value(settings).unwrap(), seeded(1)).unwrap();
    let mut searches = backward.searches();
    while !backward.is_complete() {
        let tasks: Vec<_> = std::iter::from_fn(|| searches.next_task(&backward.subsamples)).collect();
        tasks.into_iter().rev().for_each(|task| searches.accept(&backward.subsamples, backward.subsamples.run(task)));
        backward.collect(&searches);
    }
    assert_eq!(format!("{:?}", forward.fits), format!("{:?}", backward.fits));
}

#[test]
fn rows_with_blanks_fit_and_complete_rows_are_counted() {
    let classes =
        fit(&table("1,_,1 / 2,1,_ / 2,2,2 / _,2,1"), json!({ "categorical": ["a", "b", "c"], "classes": [1, 2] }));
    assert_near(
        first(&classes).log_likelihood,
        3.0 * ((1.0 / 3.0_f64).ln() + 2.0 * (2.0 / 3.0_f64).ln()),
        1e-9,
        "one class",
    );
    let goodness = classes.fitted(1).unwrap().goodness().unwrap();
    assert_eq!((classes.n(), goodness.complete_cases, goodness.log_p), (4.0, 1.0, None));
}

#[test]
fn thousands_of_items_do_not_underflow() {
    let mut random = Seed::new(1).random();
    let names: Vec<String> = (0..2500).map(|item| format!("q{item}")).collect();
    let mut text = names.join(",");
    for row in 0..40 {
        text += &format!(
            "\n{}",
            (0..2500).map(|_| ["no", "yes"][(row + pick(&mut random, &[0.7, 0.3])) % 2]).collect::<Vec<_>>().join(",")
        );
    }
    let classes = fit(&records(&text), json!({ "classes": [2], "starts": 20 }));
    assert_near(first(&classes).log_likelihood / 1e5, 0.7 * 0.7_f64.ln() + 0.3 * 0.3_f64.ln(), 0.04, "per answer");
    let membership = classes.fitted(0).unwrap().membership();
    (0..40).for_each(|row| assert_near(membership.of(row).unwrap().iter().sum(), 1.0, 1e-12, "posteriors"));
    assert!(matches!(
        classes.fitted(0).unwrap().estimates(Level::new(0.95).unwrap()).obstacle.unwrap().cause(),
        Some(ClassError::TooManyParameters { .. })
    ));
}

#[test]
fn perfect_separation_has_entropy_one_and_intervals_of_some_width() {
    let classes = fit(&table("1,1,1,1 x20 / 2,2,2,2 x20"), json!({ "classes": [1, 2] }));
    assert_eq!(first(&classes).entropy, None);
    assert_near(classes.fitted(1).unwrap().solution.entropy.unwrap(), 1.0, 1e-9, "entropy");
    for estimate in classes.fitted(1).unwrap().estimates(Level::new(0.95).unwrap()).probabilities.concat().concat() {
        let (lower, upper) = estimate.interval.unwrap();
        assert!(estimate.se.is_none() && upper - lower > 0.1);
    }
}

#[test]
fn parameters_are_counted_as_the_textbooks_do() {
    let classes = fit(&table("1,1,1 x9 / 2,2,2 x9 / 1,2,3 x9"), json!({ "classes": [2] }));
    assert_eq!(
        (classes.fitted(0).unwrap().fit.parameters, classes.fitted(0).unwrap().goodness().unwrap().df),
        (9, 2.0)
    );
    let iris = fit(&records(&fixture("mixtures/iris.csv")), json!({ "classes": [3], "covariance": ["VVI"] }));
    assert_eq!(iris.fitted(0).unwrap().fit.parameters, 26);
}

#[test]
fn unidentified_models_are_never_recommended() {
    for text in ["1,1,2 x90 / 1,2,1 x90 / 2,1,1 x90", "1,1,1,1 x90 / 2,2,2,2 x90 / 1,2,1,2 x90"] {
        let classes = fit(&table(text), json!({ "classes": [2, 3] }));
        let three = classes.fitted(1).unwrap();
        assert!(!three.fit.identified && three.solution.criteria.bic < first(&classes).criteria.bic);
        assert_eq!(classes.recommended(), Some(0));
    }
}

#[test]
fn equally_good_solutions_are_noticed() {
    assert!(
        first(&fit(&table("1,1,0,0 x25 / 0,0,1,1 x25 / 1,0,1,0 x25 / 0,1,0,1 x25"), json!({ "classes": [2] }))).is_tied
    );
    assert!(!first(&fit(&records(&fixture("mixtures/values.csv")), json!({ "classes": [2] }))).is_tied);
}

#[test]
fn the_largest_class_is_first_for_every_seed() {
    for seed in 0..10 {
        let classes = Classes::fit(
            &table("2,2,2 x30 / 1,1,1 x70"),
            &from_value(json!({ "classes": [2] })).unwrap(),
            seeded(seed),
        )
        .unwrap();
        assert_near(classes.fitted(0).unwrap().membership().of(99).unwrap()[0], 1.0, 1e-6, "class 1 is the 70");
    }
}

#[test]
fn constants_and_identifiers_are_left_out_by_name() {
    let text: Vec<String> = (0..30).map(|row| format!("p{row},yes,{},{}", row % 2, row % 3)).collect();
    let classes = fit(&table(&text.join(" / ")), json!({ "categorical": ["a", "b", "c", "d"], "classes": [1] }));
    assert_eq!(
        classes.notices,
        [
            ClassNotice::ConstantItems { names: vec!["b".into()] },
            ClassNotice::IdentifierItems { names: vec!["a".into()] }
        ]
    );
    assert_eq!(classes.items.names(), ["c", "d"]);
}

#[test]
fn collapsed_fits_are_marked_and_the_rest_stay() {
    let classes = fit(
        &table("1 x10 / 4 / 5 / 6 / 7 / 8"),
        json!({ "numeric": ["a"], "classes": [1, 2, 3, 4], "covariance": ["V"] }),
    );
    assert_eq!((classes.solved().count(), classes.recommended(), classes.is_complete()), (1, Some(0), true));
}

#[test]
fn units_do_not_change_the_classes() {
    for (shift, factor) in [(0.0, 1.0), (1e9, 1.0), (0.0, 1e-6)] {
        let text: Vec<String> =
            [1.0, 2.0, 3.0, 11.0, 12.0, 13.0].iter().map(|x: &f64| (x * factor + shift).to_string()).collect();
        let classes = fit(&table(&text.join(" / ")), json!({ "numeric": ["a"], "classes": [2] }));
        let means = classes.chosen(None).unwrap().point_estimates().means.concat();
        assert_all_near(means.iter().map(|mean| (mean.value - shift) / factor), &json!([2, 12]), |_| 1e-5, "means");
    }
}

#[test]
fn tight_distant_classes_are_sound() {
    let mut random = Seed::new(2).random();
    let text: Vec<String> = (0..400)
        .map(|row| Normal::new(1000.0 * f64::from(row % 2), 1.0).unwrap().sample(&mut random).to_string())
        .collect();
    let classes = fit(&table(&text.join(" / ")), json!({ "classes": [2], "covariance": ["V"] }));
    classes.fitted(0).unwrap().point_estimates().variances[0]
        .iter()
        .for_each(|variance| assert_near(variance.value.sqrt(), 1.0, 0.15, "sd"));
}

#[test]
fn a_count_column_equals_repeated_rows() {
    let counted = records_with(&rows("a,b,c,d,n / 1,1,1,x,30 / 2,2,2,y,10 / 1,2,1,y,5"), json!({ "count": "n" }));
    let outputs = |records| {
        let classes = fit(records, json!({ "classes": [1, 2], "categorical": ["a", "b", "c"] }));
        let fitted = classes.fitted(1).unwrap();
        let estimates = fitted.estimates(Level::new(0.95).unwrap());
        format!(
            "{:?}",
            (
                &classes.fits,
                estimates,
                fitted.residuals(),
                bootstrap(fitted, 9),
                compare(fitted, records, "d").findings.cells
            )
        )
    };
    assert_eq!(outputs(&counted), outputs(&table("1,1,1,x x30 / 2,2,2,y x10 / 1,2,1,y x5")));
}

#[test]
fn the_scale_of_survey_weights_does_not_matter() {
    let weighted = |factor: f64| {
        let text = fixture("mixtures/values.csv");
        let line = |(row, line): (usize, &str)| {
            if row == 0 { format!("{line},w\n") } else { format!("{line},{}\n", factor * (1 + row % 3) as f64) }
        };
        fit(
            &records_with(&text.lines().enumerate().map(line).collect::<String>(), json!({ "weight": "w" })),
            json!({ "classes": [1, 2] }),
        )
    };
    let (plain, scaled) = (weighted(1.0), weighted(1000.0));
    assert_near(plain.n(), 216.0 * 6.0 / 7.0, 1e-9, "Kish's n");
    assert_near(
        plain.fitted(1).unwrap().solution.criteria.bic,
        scaled.fitted(1).unwrap().solution.criteria.bic,
        1e-6,
        "BIC",
    );
    assert!(plain.fitted(1).unwrap().goodness().is_none());
    assert!(matches!(
        plain.fitted(1).unwrap().bootstrap(9).err().unwrap().cause(),
        Some(ClassError::BootstrapNeedsPlainCases)
    ));
}

#[test]
fn an_unconverged_fit_is_never_recommended() {
    let classes = fit(&records(&fixture("mixtures/carcinoma.csv")), json!({ "classes": [1, 3], "iterations": 3 }));
    let three = classes.fitted(1).unwrap().solution;
    assert!(!three.converged && three.trace.len() == 4 && three.criteria.bic < first(&classes).criteria.bic);
    assert_eq!(classes.recommended(), Some(0));
}

#[test]
fn the_weak_prior_keeps_estimates_off_the_boundary() {
    let classes = fit(&table("1,1,1,1 x20 / 2,2,2,2 x20"), json!({ "classes": [2], "weakPrior": true }));
    let estimates = classes.fitted(0).unwrap().point_estimates();
    assert_near(
        estimates.probabilities[0][0].iter().map(|p| p.value).fold(1.0, f64::min),
        0.25 / 20.5,
        1e-5,
        "a quarter of a case in 20.5",
    );
}

/// Each of two classes needs three of these eight cases, which many simulated data sets do not give.
#[test]
fn a_bootstrap_counts_only_the_replicates_that_have_a_sound_fit() {
    let records = table("0.1,0.3 / 2.2,0.9 / 0.8,2.4 / 1.4,1.1 / 10.3,9.6 / 12.1,10.8 / 10.9,12.7 / 11.6,11.9");
    let classes = fit(&records, json!({ "numeric": ["a", "b"], "covariance": ["VVV"], "classes": [1, 2] }));
    let result = bootstrap(classes.fitted(1).unwrap(), 99);
    let ratio = result.ratio.unwrap();
    assert!((25..70).contains(&ratio.replicates), "{} of 99 replicates were sound", ratio.replicates);
    assert_eq!(result.null_ratios.len(), ratio.replicates);
    let exceedances = result.null_ratios.iter().filter(|&&null| null >= ratio.statistic).count();
    assert_eq!(ratio.p(), (1 + exceedances) as f64 / (1 + result.null_ratios.len()) as f64);
}

#[test]
fn a_search_on_awkward_data_ends() {
    let mut random = Seed::new(4).random();
    let text: Vec<String> =
        (0..30).map(|_| [0; 3].map(|_| (1 + pick(&mut random, &[1.0; 3])).to_string()).join(",")).collect();
    let classes = fit(
        &table(&text.join(" / ")),
        json!({ "numeric": ["a", "b", "c"], "covariance": ["VVV"], "classes": [1, 2, 3, 4] }),
    );
    assert!(classes.is_complete());
    assert_eq!(classes.recommended(), Some(0));
}

#[test]
fn a_bootstrap_takes_both_kinds_of_item_with_blanks() {
    let settings = json!({ "categorical": ["MORALG", "CARESG", "LEADB"], "numeric": ["AGE"], "covariance": ["VVI"], "classes": [1, 2] });
    let result = bootstrap(fit(&records(&fixture("mixtures/election.csv")), settings).fitted(1).unwrap(), 9);
    assert_eq!(
        (result.ratio.as_ref().unwrap().exceedances, result.ratio.unwrap().p(), result.residuals.len()),
        (0, 0.1, 6)
    );
}

#[test]
fn each_item_sums_to_one_in_each_class() {
    let classes = fit(&records(&fixture("mixtures/gss82.csv")), json!({ "classes": [3] }));
    for levels in classes.fitted(0).unwrap().point_estimates().probabilities.concat() {
        assert_near(levels.iter().map(|p| p.value).sum(), 1.0, 1e-12, "item");
    }
}

#[test]
fn unusable_covariates_are_named() {
    let text: Vec<String> = (0..120)
        .map(|row| format!("{0},{0},{1},7,{2},{3},{0}", row % 2, (row + row / 110) % 2, row % 7, 2 * (row % 7) + 1))
        .collect();
    let (records, items) = (table(&text.join(" / ")), json!(["a", "b", "c"]));
    let with = |covariates: &[&str]| json!({ "categorical": items, "covariates": covariates, "classes": [2] });
    assert!(matches!(fit_error(&records, with(&["d"])), ClassError::ConstantColumn { name } if name == "d"));
    assert!(matches!(fit_error(&records, with(&["e", "f"])), ClassError::CollinearCovariate { name } if name == "f"));
    assert!(matches!(fit_error(&records, with(&["a"])), ClassError::ColumnUsedTwice { name } if name == "a"));

    let (inside, plain, level) = (fit(&records, with(&["g"])), fit(&records, with(&[])), Level::new(0.95).unwrap());
    let third = plain.fitted(0).unwrap().third_step(&records, &["g".into()], &Default::default()).unwrap().0;
    for regression in [inside.fitted(0).unwrap().estimates(level).regression.unwrap(), third] {
        assert!(
            regression.coefficients(0, level).iter().all(|coefficient| coefficient.log_odds.is_none()),
            "separation gives no estimate"
        );
    }
    assert!(
        matches!(plain.fitted(0).unwrap().compare(&records, "a").err().unwrap().cause(), Some(ClassError::ColumnIsItem { name }) if name == "a")
    );
}

fn normals(groups: &[(usize, f64, f64)]) -> latentable::data::Records {
    let mut random = Seed::new(6).random();
    let mut group = |&(cases, mean, sd): &(usize, f64, f64)| {
        (0..cases).map(|_| format!("{:.5}", Normal::new(mean, sd).unwrap().sample(&mut random))).collect::<Vec<_>>()
    };
    table(&groups.iter().flat_map(&mut group).collect::<Vec<_>>().join(" / "))
}

#[test]
fn a_small_distant_class_survives_the_thinning_of_a_large_sample() {
    let classes = fit(
        &normals(&[(15_000, 0.0, 1.0), (15_000, 4.0, 1.0), (15, 25.0, 1.0)]),
        json!({ "classes": [3], "covariance": ["V"] }),
    );
    assert_near(first(&classes).shares[2] * classes.n(), 15.0, 0.01, "the small class");
}

#[test]
fn two_small_tight_groups_are_found_and_merged_classes_are_no_solution() {
    let classes = fit(&normals(&[(15, 0.0, 0.1), (15, 10.0, 0.1)]), json!({ "classes": [1, 2, 3] }));
    assert_eq!(classes.chosen(None).unwrap().class_count(), 2);
    let far = fit(&normals(&[(200, 0.0, 1.0), (200, 1000.0, 1.0)]), json!({ "classes": [2, 3], "covariance": ["E"] }));
    assert!(far.solved().all(|fitted| fitted.solution.log_likelihood >= first(&far).log_likelihood));
}

#[test]
fn identification_counts_only_what_was_asked_together() {
    let split = table(
        "1,1,_,_ x40 / 2,2,_,_ x40 / 1,2,_,_ x9 / 2,1,_,_ x9 / _,_,1,1 x40 / _,_,2,2 x40 / _,_,1,2 x9 / _,_,2,1 x9",
    );
    assert!(!fit(&split, json!({ "classes": [2] })).fitted(0).unwrap().fit.identified);
    let overlapping = table("1,1,1,_ x40 / 2,2,2,_ x40 / 1,2,1,_ x9 / _,1,1,1 x40 / _,2,2,2 x40 / _,2,1,2 x9");
    assert!(fit(&overlapping, json!({ "classes": [2] })).fitted(0).unwrap().fit.identified);
}

#[test]
fn one_case_in_a_level_is_no_certainty() {
    let records = table("1,1,1,x x50 / 2,2,2,x x50 / 1,1,1,y");
    let classes = fit(&records, json!({ "categorical": ["a", "b", "c"], "classes": [2] }));
    assert!(compare(classes.fitted(0).unwrap(), &records, "d").findings.cells.iter().all(|cell| !cell.excludes_zero));
}

#[test]
fn families_name_items_and_overrule_the_lists() {
    let records = records(&fixture("mixtures/election.csv"));
    let items = |settings: Value| Classes::prepare(&records, &from_value(settings).unwrap(), seeded(1)).unwrap().items;
    let listed = items(json!({ "categorical": ["MORALG", "CARESG"], "numeric": ["AGE"] }));
    assert_eq!(items(json!({ "families": { "AGE": "normal", "CARESG": "nominal", "MORALG": "nominal" } })), listed);
    assert_eq!(
        items(json!({ "categorical": ["MORALG"], "numeric": ["CARESG", "AGE"], "families": { "CARESG": "nominal" } })),
        listed
    );
    let twice = fit_error(&records, json!({ "families": { "AGE": "normal" }, "covariates": ["AGE"] }));
    assert!(matches!(twice, ClassError::ColumnUsedTwice { .. }));
}
