//! Random data and settings end in a result or a worded error: never in a panic, a NaN or an endless loop.

use latentable::chart::{Drawing, Theme, guess_width};
use latentable::data::Source;
use latentable::export::Project;
use latentable::report::{Block, Language, Worded};
use latentable::study::Settings;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::common::*;

/// A NaN would be written as null, so only these may be.
const MAY_BE_NULL: &str = "entropy covariance comparison lift se interval logBayesFactor classical fisherLogP gamma tauB rhat essBulk \
    essTail against recommended goodness logP result ratio gSquare chiSquare coefficients thirdStep covariate level logOdds sds reversal";

fn assert_defined(value: &Value, key: &str) {
    match value {
        Value::Null => assert!(MAY_BE_NULL.split_whitespace().any(|allowed| allowed == key), "{key} is null"),
        Value::Array(values) => values.iter().for_each(|value| assert_defined(value, key)),
        Value::Object(keys) if keys.get("degenerate") != Some(&Value::Bool(true)) => {
            keys.iter().for_each(|(key, value)| assert_defined(value, key))
        }
        _ => {}
    }
}

fn check(text: String, settings: Value, language: Language) {
    let (session, result) = try_run(Source::from_text(text), Settings::from_value(settings).unwrap());
    let result = match result {
        Ok(result) => result,
        Err(failure) => return assert!(failure.text(language).len() > 20),
    };
    assert_defined(&result, "");
    for block in blocks(&session, language) {
        assert!(!format!("{block:?}").contains("NaN"), "{block:?}");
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

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..ProptestConfig::default() })]

    #[test]
    fn any_table_of_counts(
        width in 1..6_usize,
        counts in prop::collection::vec(select(vec![0.0, 0.0, 1.0, 2.0, 7.0, 40.0, 0.25, 0.001, 3e9]), 30),
        height in 1..6_usize,
        fixed in select(vec!["total", "rows", "columns", "both", "none"]),
        prior in prop::option::of(select(vec![0.001, 1.0, 1e6])),
        level in select(vec![0.5, 0.9, 0.99]),
        language in language(),
    ) {
        let row = |i: usize| format!("r{i},{}\n", counts[i * width..][..width].iter().map(f64::to_string).collect::<Vec<_>>().join(","));
        let text = format!(",{}\n{}", ["1", "2", "3", "4", "5"][..width].join(","), (0..height).map(row).collect::<String>());
        check(text, json!({ "analysis": "crosstab", "decimal": "point", "fixed": fixed, "prior": prior, "level": level, "draws": 100, "detail": true }), language);
    }

    #[test]
    fn any_cross_table_of_records(text in records(), split in prop::option::of(Just("c")), weight in prop::option::of(Just("w")), blanks: bool, language in language()) {
        check(text, json!({ "analysis": "crosstab", "rows": "a", "columns": "b", "split": split, "weight": weight, "blanks": blanks, "scan": true, "draws": 100 }), language);
    }

    #[test]
    fn any_class_analysis(
        text in records(),
        categorical in prop::sample::subsequence(vec!["a", "b", "c"], 0..=3),
        numeric in prop::sample::subsequence(vec!["x", "y"], 0..=2),
        (covariance, classes) in (select(vec!["EII", "VII", "EEI", "VVI", "EEE", "VVV"]), 1..5_usize),
        (request, column) in (select(vec!["compare", "covariates", "predictors", "bootstrap"]), select(vec!["g", "g", "y"])),
        (weight, weak_prior) in (prop::option::of(Just("w")), any::<bool>()),
        language in language(),
    ) {
        let mut settings = json!({
            "analysis": "classes", "categorical": categorical, "numeric": numeric, "covariance": [covariance], "classes": [classes, classes + 1],
            "model": { "classes": classes + 1 }, "weight": weight, "weakPrior": weak_prior, "starts": 6, "draws": 100, "detail": true,
        });
        settings[request] = match request {
            "compare" if column == "y" => json!(column),
            "bootstrap" => json!(2),
            _ => json!([column]),
        };
        check(text, settings, language);
    }
}
