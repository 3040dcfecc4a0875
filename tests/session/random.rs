//! Random data and settings end in a result or an error that the input explains: never in a panic, a NaN or an endless loop.

use std::cell::Cell;
use std::collections::HashSet;

use latentable::chart::{Drawing, Theme, guess_width};
use latentable::data::Source;
use latentable::export::Project;
use latentable::report::{Block, Change, Language, Worded};
use latentable::study::Settings;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::common::*;

/// A NaN would be written as null, so only these may be.
const MAY_BE_NULL: &str = "entropy covariance comparison lift se interval logBayesFactor classical fisherLogP gamma tauB rhat essBulk \
    essTail against recommended goodness logP result ratio gSquare chiSquare coefficients thirdStep covariate level logOdds sds reversal";

fn assert_defined(value: &Value, key: &str) {
    match value {
        Value::Null => assert!(MAY_BE_NULL.split_whitespace().any(|allowed| allowed == key), "{key} is null"),
        Value::Array(values) => values.iter().for_each(|value| assert_defined(value, key)),
        Value::Object(_) if key == "verdict" => assert_eq!(value["groups"].is_null(), value["kind"] != "groups"),
        Value::Object(keys) if keys.get("degenerate") != Some(&Value::Bool(true)) => {
            keys.iter().for_each(|(key, value)| assert_defined(value, key))
        }
        _ => {}
    }
}

/// Whether there was a result. `may_fail` has the codes of the errors that this input can rightly give.
fn check(text: String, settings: Value, language: Language, may_fail: &[&str]) -> bool {
    let (session, result) = try_run(Source::from_text(text), Settings::from_value(settings.clone()).unwrap());
    let result = match result {
        Ok(result) => result,
        Err(failure) => {
            assert!(may_fail.contains(&failure.code()), "{}: {}", failure.code(), failure.text(language));
            return false;
        }
    };
    assert_defined(&result, "");
    for block in blocks(&session, language) {
        assert!(!format!("{block:?}").contains("NaN"), "{block:?}");
        for change in offered(&block) {
            Settings::from_value(with(settings.clone(), change.settings.clone())).unwrap();
        }
        if let Block::Figure { chart, .. } = block {
            let svg = Drawing::new(&chart, 340.0, Theme::Dark, &guess_width).svg();
            assert!(!svg.contains("2147483647") && !chart.table("").rows.is_empty(), "{chart:?}");
        }
    }
    for kind in session.exports() {
        assert!(!session.export(kind, &Default::default(), language).unwrap().is_empty());
    }
    let Project { source, settings } = Project::from_link(&session.link(language).unwrap().fragment).unwrap();
    let shared = try_run(source, settings).1.unwrap();
    assert_eq!((&shared["associated"], &shared["recommended"]), (&result["associated"], &result["recommended"]));
    true
}

fn offered(block: &Block) -> Vec<&Change> {
    match block {
        Block::Controls { controls } => controls.iter().flat_map(|control| &control.options).collect(),
        Block::Table { table } => table.rows.iter().flat_map(|row| &row.change).collect(),
        _ => Vec::new(),
    }
}

/// Runs seeded cases, of which many must give a result, or the checks of results would seldom run.
fn run_cases<S: Strategy>(strategy: S, has_result: impl Fn(S::Value) -> bool) {
    let config = ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    };
    let results = Cell::new(0);
    let count = |input| {
        results.set(results.get() + usize::from(has_result(input)));
        Ok(())
    };
    TestRunner::new(config).run(&strategy, count).unwrap();
    assert!(results.get() >= 75, "only {} of 300 cases gave a result", results.get());
}

fn language() -> impl Strategy<Value = Language> {
    select(vec![Language::En, Language::Ja])
}

/// Columns a, b and c of answers, x and y of numbers, g to compare by, and w of weights.
fn records() -> impl Strategy<Value = String> {
    let answer = || select(vec!["yes", "yes", "no", "no", "<maybe>", ""]).prop_map(String::from);
    let number = || prop_oneof![6 => (-30..30).prop_map(|tenths| (f64::from(tenths) / 10.0).to_string()), 2 => select(vec!["1", "1", "", "2500"]).prop_map(String::from)];
    let row =
        (answer(), answer(), answer(), number(), number(), answer(), select(vec!["1", "0.2", "7.5", "0"]), 1..6_usize);
    let line = |(a, b, c, x, y, g, w, times): (_, _, _, _, _, _, _, usize)| {
        format!("{a},{b},{c},{x},{y},{g},{w}\n").repeat(times)
    };
    prop::collection::vec(row.prop_map(line), 1..40).prop_map(|lines| format!("a,b,c,x,y,g,w\n{}", lines.concat()))
}

#[test]
fn any_table_of_counts() {
    let counts = prop::collection::vec(select(vec![0.0, 0.0, 1.0, 2.0, 7.0, 40.0, 0.25, 0.001, 3e9]), 30);
    let design = (
        select(vec!["total", "rows", "columns", "both", "none"]),
        prop::option::of(select(vec![0.001, 1.0, 1e6])),
        select(vec![0.5, 0.9, 0.99]),
    );
    run_cases(
        (1..6_usize, 1..6_usize, counts, design, language()),
        |(height, width, counts, (fixed, prior, level), language)| {
            let rows: Vec<&[f64]> = counts.chunks(width).take(height).collect();
            let line = |(i, row): (usize, &&[f64])| {
                format!("r{i},{}\n", row.iter().map(f64::to_string).collect::<Vec<_>>().join(","))
            };
            let text = format!(
                ",{}\n{}",
                ["1", "2", "3", "4", "5"][..width].join(","),
                rows.iter().enumerate().map(line).collect::<String>()
            );
            let filled_rows = rows.iter().filter(|row| row.iter().any(|&count| count > 0.0)).count();
            let filled_columns = (0..width).filter(|&j| rows.iter().any(|row| row[j] > 0.0)).count();
            let settings = json!({
            "analysis": "crosstab", "shape": "counts", "headerRows": 1, "totals": false, "decimal": "point", "fixed": fixed, "prior": prior, "level": level, "draws": 100, "detail": true,
            });
            let is_table = filled_rows.min(filled_columns) > 1;
            assert_eq!(check(text, settings, language, &["needsTwoLevels", "noCounts"]), is_table);
            is_table
        },
    );
}

#[test]
fn any_cross_table_of_records() {
    let options = (prop::option::of(Just("c")), prop::option::of(Just("w")), any::<bool>());
    run_cases((records(), options, language()), |(text, (split, weight, blanks), language)| {
        let settings = json!({ "analysis": "crosstab", "headerRows": 1, "rows": "a", "columns": "b", "split": split, "weight": weight, "blanks": blanks, "scan": true, "draws": 100 });
        check(text, settings, language, &["needsTwoLevels", "noRowsLeft"])
    });
}

#[test]
fn any_class_analysis() {
    let items =
        (prop::sample::subsequence(vec!["a", "b", "c"], 0..=3), prop::sample::subsequence(vec!["x", "y"], 0..=2));
    let model = (
        select(vec!["EII", "VII", "EEI", "VVI", "EEE", "VVV"]),
        1..5_usize,
        prop::option::of(Just("w")),
        any::<bool>(),
    );
    let request = (select(vec!["compare", "covariates", "predictors", "bootstrap"]), select(vec!["g", "g", "y"]));
    run_cases(
        (records(), items, model, request, language()),
        |(text, (categorical, numeric), model, (request, column), language)| {
            let (covariance, classes, weight, weak_prior) = model;
            let mut settings = json!({
            "analysis": "classes", "headerRows": 1, "categorical": categorical, "numeric": numeric, "covariance": [covariance], "classes": [classes, classes + 1],
            "model": { "classes": classes + 1 }, "weight": weight, "weakPrior": weak_prior, "starts": 6, "draws": 100, "detail": true,
            });
            settings[request] = match request {
                "compare" if column == "y" => json!(column),
                "bootstrap" => json!(2),
                _ => json!([column]),
            };
            let (uses_column, items) = (request != "bootstrap", [&categorical[..], &numeric[..]].concat());
            // The rows with a weight, an answer to some item, and a value of the column that is asked about.
            let mut rows: Vec<Vec<&str>> = text.lines().skip(1).map(|line| line.split(',').collect()).collect();
            let place = |name: &str| "abcxygw".find(name).unwrap();
            rows.retain(|row| weight.is_none() || row[place("w")] != "0");
            let has_no_weight = rows.is_empty();
            rows.retain(|row| request != "covariates" || !row[place(column)].is_empty());
            let is_constant = |rows: &[Vec<&str>], name: &str| {
                rows.iter().map(|row| row[place(name)]).filter(|cell| !cell.is_empty()).collect::<HashSet<_>>().len()
                    < 2
            };
            let varying: Vec<&str> = items.into_iter().filter(|item| !is_constant(&rows, item)).collect();
            rows.retain(|row| {
                varying.iter().any(|item| !row[place(item)].is_empty())
                    && (!uses_column || !row[place(column)].is_empty())
            });
            let reasons = [
                ("noItems", varying.is_empty()),
                ("noRowsLeft", has_no_weight),
                ("noRows", rows.is_empty()),
                ("constantColumn", uses_column && is_constant(&rows, column)),
                ("columnIsItem", uses_column && numeric.contains(&column)),
                ("columnUsedTwice", request == "covariates" && numeric.contains(&column)),
                ("bootstrapNeedsPlainCases", request == "bootstrap" && weight.is_some()),
                // Only normal classes can collapse.
                ("noSuchModel", !numeric.is_empty()),
            ];
            let may_fail: Vec<&str> =
                reasons.into_iter().filter_map(|(code, applies)| applies.then_some(code)).collect();
            check(text, settings, language, &may_fail)
        },
    );
}
