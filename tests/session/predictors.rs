//! What predicts membership, in units and levels that mean something.

use latentable::export::Project;
use latentable::report::SectionId;
use serde_json::{Value, json};

use crate::common::*;

fn two_classes(file: &str, items: usize, more: Value) -> (String, Value) {
    let text = fixture(file);
    let names: Vec<&str> = text.split([',', '\n']).take(items).collect();
    let settings = with(json!({ "analysis": "classes", "categorical": names, "classes": [2] }), more);
    (text, settings)
}

fn said(file: &str, items: usize, more: Value) -> String {
    let (text, settings) = two_classes(file, items, more);
    words(&run(&text, settings), SectionId::Covariates)
}

#[test]
fn a_few_codes_are_categories_unless_they_are_known_to_be_a_scale() {
    let region = |more: Value| said("faults/nominal_codes.csv", 6, more);
    for key in ["predictors", "covariates"] {
        let text = region(json!({ key: ["region"] }));
        assert_says(&text, &["region “2” against “1”", "likely to be in"]);
        assert!(!text.contains("for each") && !text.contains("No predictor"));
    }
    let stated =
        [json!({ "slopes": ["region"] }), json!({ "variables": { "region": { "levels": { "ordered": true } } } })];
    for more in stated {
        assert_says(&region(with(json!({ "predictors": ["region"] }), more)), &["region, for each 1 more"]);
    }
    // The ratings change steadily from strong Democrats to strong Republicans.
    let election = said("reference/mixtures/election.csv", 12, json!({ "predictors": ["PARTY", "GENDER"] }));
    assert_says(&election, &["PARTY, for each 1 more", "GENDER “2” against “1”"]);
}

#[test]
fn a_version_1_project_keeps_its_slope() {
    let (text, settings) = two_classes("faults/nominal_codes.csv", 6, json!({ "covariates": ["region"] }));
    let stored = json!({ "format": "latentable", "version": 1, "settings": settings, "source": { "text": text } });
    let Project { source, settings } = Project::read(stored.to_string().as_bytes()).unwrap();
    assert_eq!(try_run(source, settings).1.unwrap()["fits"][0]["parameters"], 12 + 2);
}

#[test]
fn two_values_are_never_an_amount() {
    let more = json!({ "predictors": ["wave"], "variables": { "wave": { "type": "numeric" } } });
    assert_says(&said("faults/income_predictor.csv", 8, more), &["wave “2024” against “2023”"]);
}

#[test]
fn odds_are_for_a_readable_unit() {
    let text = said("faults/income_predictor.csv", 8, json!({ "predictors": ["income", "age"] }));
    assert_says(&text, &["income, for each 10,000 more", "age, for each 10 more"]);
    assert!(!text.contains("1.000"));
}

#[test]
fn a_rare_level_is_named() {
    let text = said("faults/income_predictor.csv", 8, json!({ "predictors": ["city"] }));
    assert_says(&text, &["“Rare” in “city” is rare"]);
    assert!(!text.contains("separates"));
    let (text, settings) =
        two_classes("faults/income_predictor.csv", 8, json!({ "predictors": ["city"], "detail": true }));
    let terms = result(&text, settings)["fits"][0]["thirdStep"].clone();
    let has_estimate: Vec<bool> = terms.as_array().unwrap().iter().map(|term| !term["logOdds"].is_null()).collect();
    assert_eq!(has_estimate, [true, true, false], "the intercept, Oslo and Rare");
}
