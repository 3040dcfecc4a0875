//! Ordinal items, answering styles, and the rivals with traits in place of classes.

use latentable::data::Records;
use latentable::mixture::{ClassError, ClassNotice, Classes, Family};
use latentable::stats::{Level, Random, Seed, mean, pick};
use rand::RngExt;
use rand_distr::{Distribution, StandardNormal};
use serde_json::{Value, from_value, json};

use crate::common::*;

fn election(more: Value) -> Classes {
    let text = fixture("mixtures/election.csv");
    let items: Vec<&str> = text.split(',').take(12).collect();
    let mut settings = json!({ "categorical": items, "ratings": true });
    settings.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    fit(&records(&text), settings)
}

/// The values are those of mirt 1.41's `gpcm`, with 61 nodes or 31 x 31.
#[test]
fn traits_match_mirt() {
    let rivals = election(json!({ "classes": [1], "styles": 1, "traits": [1, 2] })).rivals();
    assert_eq!((rivals[0].parameters, rivals[1].parameters), (48, 59));
    assert_near(rivals[0].log_likelihood, -21651.7816, 0.05, "one trait");
    assert_near(rivals[1].log_likelihood, -20347.4530, 0.3, "two traits");
}

/// The values are those of an independent prototype.
#[test]
fn classes_and_styles_match_the_reference() {
    for (classes, styles, log_likelihood, parameters) in [(3, 1, -21669.992, 62), (6, 3, -19989.702, 105)] {
        let found = election(json!({ "classes": [classes], "styles": styles }));
        let fitted = found.fitted(0).unwrap();
        assert_near(fitted.solution.log_likelihood, log_likelihood, 0.01, "log-likelihood");
        assert_eq!((fitted.fit.parameters, fitted.fit.is_sound()), (parameters, true));
    }
}

/// Carcinoma has probabilities of 0 and 1, where a slope is infinite.
#[test]
fn with_two_answers_an_ordinal_item_is_a_nominal_one() {
    for (name, classes) in [("values", 2), ("carcinoma", 3)] {
        let text = fixture(&format!("mixtures/{name}.csv"));
        let items: Vec<&str> = text.lines().next().unwrap().split(',').collect();
        let [(nominal, first), (ordinal, second)] = ["nominal", "ordinal"].map(|family| {
            let families: Value = items.iter().map(|&item| (item, family)).collect();
            let found = fit(&records(&text), json!({ "families": families, "classes": [classes] }));
            let fitted = found.fitted(0).unwrap();
            (fitted.estimates(Level::new(0.95).unwrap()), fitted.solution.criteria.bic)
        });
        assert_near(second, first, 1e-3, name);
        let pairs = nominal.probabilities.iter().zip(&ordinal.probabilities);
        for (a, b) in pairs.flat_map(|(a, b)| a.iter().flatten().zip(b.iter().flatten())) {
            assert_near(b.value, a.value, 1e-4, name);
            assert_near(b.se.unwrap_or(0.0), a.se.unwrap_or(0.0), 1e-3, name);
        }
    }
}

/// One answer from 1 to `levels`, for a person's slope on the item and their style's pull.
fn answer(random: &mut Random, levels: usize, slope: f64, pull: f64) -> String {
    (1 + pick(random, &odds(levels, slope, pull))).to_string()
}

fn odds(levels: usize, slope: f64, pull: f64) -> Vec<f64> {
    let from_middle = (0..levels).map(|level| level as f64 - (levels - 1) as f64 / 2.0);
    from_middle.map(|x| (slope * x + pull * x.abs() - 0.2 * x * x).exp()).collect()
}

fn table_of(items: usize, rows: impl Iterator<Item = Vec<String>>) -> Records {
    let header = (1..=items).map(|item| format!("q{item}")).collect();
    records(&[header].into_iter().chain(rows).map(|row: Vec<String>| row.join(",") + "\n").collect::<String>())
}

/// Two classes, of 65% and 35%, lean opposite ways on eight ratings. Half of each use the ends. A tenth is blank.
fn styled(run: u32, n: usize) -> Records {
    let mut random = Seed::new(run).named("styled").random();
    let row = |_| {
        let (lean, pull) = ([0.6, -0.6][pick(&mut random, &[0.65, 0.35])], [-0.7, 0.7][random.random_range(0..2)]);
        let cell = |item: usize| match random.random_bool(0.1) {
            true => String::new(),
            false => answer(&mut random, 5, if item < 4 { lean } else { -lean }, pull),
        };
        (0..8).map(cell).collect()
    };
    table_of(8, (0..n).map(row))
}

#[test]
fn styles_are_found_and_make_neither_classes_nor_residuals() {
    let data = styled(1, 1500);
    let found = fit(&data, json!({}));
    let best = found.chosen(None).unwrap();
    assert_eq!((best.class_count(), best.fit.choice.styles), (2, Some(2)));
    let mean_residual = |classes: &Classes| {
        let residuals = classes.chosen(None).unwrap().residuals().unwrap();
        residuals.iter().map(|residual| residual.value).sum::<f64>() / residuals.len() as f64
    };
    assert!(mean_residual(&found) < 1.2 && mean_residual(&fit(&data, json!({ "classes": [2], "styles": 1 }))) > 3.0);
    assert!(fit(&data, json!({ "ratings": false })).chosen(None).unwrap().class_count() > 2);
    // Data simulated from the fit are like the real ones, so the residuals' p-values are spread evenly.
    let p_values = |run| {
        let found = fit(&styled(run, 600), json!({ "classes": [2], "styles": 2 }));
        bootstrap(found.fitted(0).unwrap(), 19).residuals.iter().map(|tally| tally.p()).collect::<Vec<_>>()
    };
    assert_near(mean(&(0..12).flat_map(p_values).collect::<Vec<_>>()), 0.525, 0.07, "mean p-value");
}

#[test]
fn simulation_of_intervals_with_styles() {
    const RUNS: usize = 400;
    let in_style = |pull: f64| {
        odds(5, 0.6, pull).iter().map(|odds_of| odds_of / odds(5, 0.6, pull).iter().sum::<f64>()).collect::<Vec<_>>()
    };
    let truth: Vec<f64> = in_style(-0.7).iter().zip(in_style(0.7)).map(|(a, b)| (a + b) / 2.0).collect();
    let (score, mut covered) = ((1..).zip(&truth).map(|(level, p)| f64::from(level) * p).sum::<f64>(), [0; 3]);
    for run in 0..RUNS {
        let found = fit(&styled(run as u32, 600), json!({ "classes": [2], "styles": 2, "starts": 3 }));
        let estimates = found.fitted(0).unwrap().estimates(Level::new(0.95).unwrap());
        let pairs = [
            (estimates.shares[0], 0.65),
            (estimates.probabilities[0][0][4], truth[4]),
            (estimates.scores[0][0], score),
        ];
        for (hits, (estimate, truth)) in covered.iter_mut().zip(pairs) {
            *hits += usize::from(estimate.interval.is_some_and(|(lower, upper)| (lower..=upper).contains(&truth)));
        }
    }
    for (what, hits) in ["share", "probability", "mean score"].into_iter().zip(covered) {
        assert_rate(&format!("95% interval of a {what}, with styles"), hits, RUNS, (0.92, 0.98));
    }
}

#[test]
fn ratings_are_found_but_not_among_mere_codes_or_named_items() {
    let ordinal = |records: &Records, settings: Value| {
        let settings = from_value(settings).unwrap();
        Classes::prepare(records, &settings, seeded(1)).unwrap().items.count(Family::Ordinal)
    };
    let ratings = styled(2, 400);
    assert_eq!(ordinal(&ratings, json!({})), 8);
    assert_eq!(ordinal(&ratings, json!({ "categorical": ["q1", "q2", "q3"] })), 0);
    let named = json!({ "categorical": ["q1", "q2", "q3", "q4"], "ratings": true, "families": { "q1": "nominal" } });
    assert_eq!(ordinal(&ratings, named), 3);

    // Each of four classes has a favourite code on each item.
    let mut random = Seed::new(1).random();
    let favourites: Vec<usize> = (0..32).map(|_| random.random_range(1..=5)).collect();
    let row = |_| {
        let class = random.random_range(0..4);
        let code = |&own: &usize| if random.random_bool(0.5) { own } else { random.random_range(1..=5) }.to_string();
        favourites[8 * class..][..8].iter().map(code).collect()
    };
    assert_eq!(ordinal(&table_of(8, (0..600).map(row)), json!({})), 0);
}

#[test]
fn an_order_that_makes_no_sense_is_refused_by_name() {
    let refusal = |settings: Value| {
        let failure =
            Classes::prepare(&records(&fixture("mixtures/gss82.csv")), &from_value(settings).unwrap(), seeded(1));
        failure.err().unwrap().cause::<ClassError>().cloned()
    };
    let unordered = refusal(json!({ "families": { "PURPOSE": "ordinal" } }));
    assert!(matches!(unordered, Some(ClassError::UnorderedItem { name }) if name == "PURPOSE"));
    assert!(matches!(refusal(json!({ "traits": [1] })), Some(ClassError::TraitsNeedOrder)));
}

/// How 700 people differ: by so many normal traits, or as so many classes.
#[derive(Clone, Copy)]
enum Truth {
    Traits(usize),
    /// One log-normal trait, with this sd of its logarithm.
    Skewed(f64),
    Classes(usize),
    /// Three classes in a row: low, middling and high on every item.
    Steps,
}

/// With traits, each item measures one. With classes, each leans up on some items and down on the others.
fn battery(run: u32, truth: Truth, items: usize, levels: usize, pulls: &[f64]) -> Records {
    let mut random = Seed::new(run).named("battery").random();
    let strength = if levels == 2 { 1.5 } else { 0.7 };
    let row = |_| {
        let (traits, class): ([f64; 2], usize) =
            ([(); 2].map(|()| StandardNormal.sample(&mut random)), random.random_range(0..12));
        let pull = pulls[random.random_range(0..pulls.len())];
        let lean = |item: usize| match truth {
            Truth::Traits(count) => traits[item % count],
            Truth::Skewed(sd) => (sd * traits[0]).exp_m1() / sd,
            Truth::Steps => (class % 3) as f64 * 1.5 - 1.5,
            Truth::Classes(count) => {
                [[1.0; 4], [-1.0, -1.0, -1.0, -1.0], [1.0, -1.0, 1.0, -1.0], [-1.0, -1.0, 1.0, 1.0]][class % count]
                    [item % 4]
            }
        };
        (0..items)
            .map(|item| answer(&mut random, levels, strength * lean(item) + 0.1 * (item % 3) as f64, pull))
            .collect()
    };
    table_of(items, (0..700).map(row))
}

#[test]
fn simulation_of_the_verdict_on_ordered_and_binary_items() {
    let runs = verdict_runs(20) as usize;
    let (plain, styled) = (&[0.0][..], &[-0.7, 0.7][..]);
    for (name, truth, items, levels, pulls) in [
        ("one trait, 8 ratings", Truth::Traits(1), 8, 5, plain),
        ("one trait, 10 binary items", Truth::Traits(1), 10, 2, plain),
        ("two traits, 10 ratings", Truth::Traits(2), 10, 5, plain),
        ("two traits, 4 ratings", Truth::Traits(2), 4, 5, plain),
        ("one mildly skewed trait, 8 ratings", Truth::Skewed(0.4), 8, 5, plain),
        ("one very skewed trait, 8 ratings", Truth::Skewed(0.9), 8, 5, plain),
        ("3 classes in a row, ratings", Truth::Steps, 8, 5, plain),
        ("2 classes, binary", Truth::Classes(2), 10, 2, plain),
        ("3 classes, binary", Truth::Classes(3), 10, 2, plain),
        ("4 classes, binary", Truth::Classes(4), 10, 2, plain),
        ("2 classes, ratings", Truth::Classes(2), 8, 5, plain),
        ("3 classes, ratings", Truth::Classes(3), 8, 5, plain),
        ("4 classes, ratings", Truth::Classes(4), 8, 5, plain),
        ("3 classes, ratings with styles", Truth::Classes(3), 8, 5, styled),
    ] {
        let groups = |run| fit(&battery(run, truth, items, levels, pulls), json!({})).verdict().unwrap().groups;
        let found = (0..runs as u32).map(groups);
        let count = match truth {
            Truth::Traits(_) | Truth::Skewed(_) => None,
            Truth::Classes(count) => Some(count),
            Truth::Steps => Some(3),
        };
        match count {
            None => assert_rate(&format!("groups in {name}"), found.flatten().count(), runs, (0.0, 0.1)),
            Some(_) => assert_rate(name, found.filter(|&groups| groups == count).count(), runs, (0.85, 1.0)),
        }
    }
}

#[test]
fn unused_points_and_answers_off_the_scale_leave_a_rating_a_rating() {
    let mut random = Seed::new(3).random();
    let row = |_| {
        let trait_of: f64 = StandardNormal.sample(&mut random);
        let score = |item: i32| {
            (7.5 + 1.5 * trait_of + random.random_range(-1.5..1.5)).round().clamp(2.0 + f64::from(item), 10.0)
        };
        (0..5).map(score).map(|score| score.to_string()).collect()
    };
    assert_eq!(
        fit(&table_of(5, (0..100).map(row).chain([vec!["0".into(); 5]])), json!({ "classes": [1] }))
            .items
            .count(Family::Ordinal),
        5
    );

    let words = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"];
    let [unsure, blank] = ["Don't know", ""].map(|other| {
        let mut random = Seed::new(4).random();
        let row = |case: usize| {
            let lean = [0.7, -0.7][case % 2];
            let cell = |_| {
                if random.random_bool(0.06) { other } else { words[pick(&mut random, &odds(5, lean, 0.0))] }.to_string()
            };
            (0..6).map(cell).collect()
        };
        fit(&table_of(6, (0..300).map(row)), json!({ "classes": [2], "styles": 1 }))
    });
    assert_eq!((unsure.items.count(Family::Ordinal), format!("{:?}", unsure.fits)), (6, format!("{:?}", blank.fits)));
    assert_eq!(unsure.notices, [ClassNotice::AnswersOffScale { labels: vec!["Don't know".into()] }]);
}

#[test]
fn people_who_only_tick_the_middle_leave_the_others_their_errors() {
    let mut random = Seed::new(5).random();
    let row = |case: usize| {
        let (lean, pull) = ([0.7, -0.7][case % 2], if case < 60 { -50.0 } else { 0.3 });
        (0..8).map(|_| answer(&mut random, 5, lean, pull)).collect()
    };
    let found = fit(&table_of(8, (0..500).map(row)), json!({ "classes": [2], "styles": 2 }));
    let estimates = found.fitted(0).unwrap().estimates(Level::new(0.95).unwrap());
    assert_near(estimates.shares[0].se.unwrap(), (0.25_f64 / 440.0).sqrt(), 0.002, "the error of a share");
}
