//! The default search reaches the best maximum, and spends its effort on the models that matter.

use latentable::data::Records;
use latentable::mixture::{Classes, Fit, Solution};
use latentable::stats::{Job, Seed, Work, pick};
use rand::RngExt;
use rand_distr::{Distribution, StandardNormal};
use serde_json::{Value, from_value, json};

use crate::common::*;

fn search(name: &str, settings: &Value, seed: u32) -> Classes {
    let records = records(&fixture(&format!("search/{name}.csv")));
    Classes::fit(&records, &from_value(settings.clone()).unwrap(), seeded(seed)).unwrap()
}

fn only(classes: &Classes) -> &Solution {
    classes.fitted(0).unwrap().solution
}

fn fits(classes: &Classes) -> impl Iterator<Item = &Fit> {
    classes.fits.iter().flatten()
}

/// Each is the best of 2,000 random starts, of which under ten reach it.
#[test]
fn rare_maxima_are_found() {
    for (name, classes, best) in [("binary5", 5, -2346.2995), ("binary8", 8, -2303.8130), ("normal5", 5, -1616.5893)] {
        let settings = json!({ "classes": [classes], "covariance": ["VVV"] });
        let reaches = |&seed: &u32| only(&search(name, &settings, seed)).log_likelihood > best - 1e-3;
        assert!(reaches(&1), "{name} with the default seed");
        assert_rate(name, (2..12).filter(reaches).count(), 10, (0.9, 1.0));
    }
}

#[test]
fn a_few_agreeing_starts_among_many_are_not_called_replicated() {
    let found = search("binary5", &json!({ "classes": [5], "starts": 200 }), 1);
    assert!(only(&found).log_likelihood < -2347.0 && only(&found).times_found >= 3);
    assert!(!only(&found).is_replicated);
}

/// The BICs are those of mclust 6.1.1 with the same 24 models.
#[test]
fn the_default_job_has_a_bic_as_low_as_mclust() {
    for (name, classes, bic) in [("separate3", 3, 16410.131), ("thin6", 6, 2001.640), ("normal5", 4, 3488.907)] {
        let found = search(name, &json!({}), 1);
        let best = found.chosen(None).unwrap();
        assert!(best.solution.criteria.bic < bic + 0.01, "{name}: {}", best.solution.criteria.bic);
        assert_eq!((best.class_count(), best.fit.is_rough(), best.solution.converged), (classes, false, true));
    }
}

#[test]
fn models_far_behind_stay_rough_until_they_are_named() {
    let raced = search("separate3", &json!({ "covariance": ["EEI", "VVI"] }), 1);
    let named = search("separate3", &json!({ "covariance": ["EEI", "VVI"], "classes": [1, 2, 3, 4, 5, 6] }), 1);
    assert!(fits(&raced).any(Fit::is_rough) && !fits(&named).any(Fit::is_rough));
    assert_eq!(raced.recommended(), named.recommended());
    let bic = |fit: &Fit| fit.solution.as_ref().unwrap().criteria.bic;
    let lowest = raced.chosen(None).unwrap().solution.criteria.bic;
    for (raced, named) in fits(&raced).zip(fits(&named)) {
        if raced.is_rough() {
            assert!(bic(named) > lowest + 6.0, "{:?} was close to the best", raced.choice);
        } else {
            assert_eq!(format!("{raced:?}"), format!("{named:?}"));
        }
    }
}

#[test]
fn the_race_does_not_depend_on_the_order_of_rows_or_of_outcomes() {
    let text = fixture("search/separate3.csv");
    let mut lines: Vec<&str> = text.lines().collect();
    lines[1..].reverse();
    let mut backward = Classes::prepare(&records(&lines.join("\n")), &Default::default(), seeded(1)).unwrap();
    let (mut searches, mut done) = (backward.searches(), 0.0);
    while !searches.is_over() {
        let tasks: Vec<_> = std::iter::from_fn(|| searches.next_task(&backward.subsamples)).take(5).collect();
        tasks.into_iter().rev().for_each(|task| searches.accept(&backward.subsamples, backward.subsamples.run(task)));
        backward.collect(&searches);
        assert!((done..=1.0).contains(&searches.progress()));
        done = searches.progress();
    }
    assert_eq!(format!("{:?}", search("separate3", &json!({}), 1).fits), format!("{:?}", backward.fits));
}

#[test]
fn finalists_that_collapse_give_way_to_the_next() {
    let found = search("normal5", &json!({ "classes": [8], "covariance": ["VVV"], "starts": 200 }), 1);
    let finished: usize = only(&found).maxima.iter().map(|maximum| maximum.1).sum();
    assert!(found.fitted(0).unwrap().fit.degenerate_starts >= 10);
    assert_eq!(finished, 20);
}

/// 300 cases of 5 to 8 overlapping classes: twelve binary items, or three numbers.
fn hard_set(run: u32) -> (Records, usize) {
    let (mut random, classes, is_binary) =
        (Seed::new(run).named("hard").random(), 5 + run as usize / 2 % 4, run.is_multiple_of(2));
    let items = if is_binary { 12 } else { 3 };
    let traits: Vec<f64> = (0..classes * items).map(|_| random.random_range(0.15..0.85)).collect();
    let shares: Vec<f64> = (0..classes).map(|_| random.random_range(1.0..3.0)).collect();
    let mut text = (0..items).map(|item| format!("v{item}")).collect::<Vec<_>>().join(",");
    for _ in 0..300 {
        let class = pick(&mut random, &shares);
        let cell = |&level: &f64| match is_binary {
            true => if random.random_bool(level) { "yes" } else { "no" }.to_string(),
            false => format!("{:.3}", 10.0 * level + Distribution::<f64>::sample(&StandardNormal, &mut random)),
        };
        text += &format!("\n{}", traits[class * items..][..items].iter().map(cell).collect::<Vec<_>>().join(","));
    }
    (records(&text), classes)
}

#[test]
fn simulation_of_hard_sets_against_2000_starts() {
    const RUNS: usize = 40;
    let (mut reached, mut replicated, mut rightly) = (0, 0, 0);
    for run in 0..RUNS {
        let (records, classes) = hard_set(run as u32);
        let [default, many] = [None, Some(2000)]
            .map(|starts| fit(&records, json!({ "classes": [classes], "covariance": ["VVV"], "starts": starts })));
        let has_reached = only(&default).log_likelihood > only(&many).log_likelihood - 0.01;
        reached += usize::from(has_reached);
        replicated += usize::from(only(&default).is_replicated);
        rightly += usize::from(has_reached && only(&default).is_replicated);
    }
    assert_rate("the default search reaches the maximum of 2,000 starts", reached, RUNS, (0.95, 1.0));
    assert_rate("… where it is called replicated", rightly, replicated, (0.95, 1.0));
}
