//! The paragraphs for a paper say all that was done, and no more than was found.

use latentable::report::{Language, SectionId};
use serde_json::json;

use crate::common::*;

#[test]
fn a_paper_gets_every_comparison_and_no_dead_end() {
    let election = fixture("reference/mixtures/election.csv");
    let items: Vec<&str> = election.split([',', '\n']).take(6).collect();
    let settings = json!({
        "analysis": "classes", "categorical": items, "classes": [2], "compare": ["AGE", "GENDER"], "predictors": ["PARTY"], "weight": "EDUC",
    });
    let phrases = [
        "Mean AGE by class",
        "GENDER by class",
        "Wald test p",
        "simulation check p",
        "for “Class 2” (PARTY, for each 1 more)",
        "pseudo-likelihood",
    ];
    assert_says(&report(&election, settings.clone()), &phrases);
    let session = run(&election, settings);
    let document = session.document(Language::Ja).unwrap();
    let bootstrap = format!("{:?}", document.section(SectionId::Bootstrap));
    assert!(bootstrap.contains("ウェイトなしで推定し直す") && !bootstrap.contains("回実行"));
    assert!(!format!("{:?}", document.section(SectionId::Methods)).contains("ます"));
}

#[test]
fn a_paper_claims_nothing_of_a_regression_that_has_no_answer() {
    let text = format!("a,b,c,side,same\n{}", "1,1,1,left,k\n2,2,2,right,k\n".repeat(60));
    let with = |predictor: &str| {
        report(
            &text,
            json!({ "analysis": "classes", "categorical": ["a", "b", "c"], "classes": [2], "predictors": [predictor] }),
        )
    };
    assert_says(&with("side"), &["separates the classes perfectly", "of “side” had no finite estimate"]);
    assert!(!with("side").contains("held 1.") && !with("side").contains("No predictor clearly"));
    assert!(!with("same").contains("was regressed"));
}

#[test]
fn filters_recodes_and_exclusions_are_stated() {
    let election = fixture("reference/mixtures/election.csv");
    let items: Vec<&str> = election.split([',', '\n']).take(6).collect();
    let first = election.lines().nth(1).unwrap().split(',').next().unwrap();
    let reading = json!({
        "filters": [{ "column": "AGE", "min": 30, "max": 70 }, { "column": "GENDER", "keep": [1] }],
        "variables": { items[0]: { "levels": { "merge": { first: "Other" } } }, "PARTY": { "missing": [4] } },
    });
    let stated = [
        "only the cases where “AGE” was at least 30 and at most 70; and “GENDER” was “1”.",
        &format!("In “{}” we recoded “{first}” as “Other”.", items[0]),
        "We treated “4” as missing in “PARTY”.",
    ];
    let with = |mut settings: serde_json::Value| {
        settings.as_object_mut().unwrap().extend(reading.as_object().unwrap().clone());
        report(&election, settings)
    };
    let classes = with(json!({ "analysis": "classes", "categorical": items, "classes": [2], "predictors": ["PARTY"] }));
    assert_says(&classes, &stated);
    assert_says(&classes, &["cases with a missing predictor", "% answered “", r#"<tr class="marked">"#]);
    assert_says(&with(json!({ "analysis": "crosstab", "rows": items[0], "columns": "PARTY" })), &stated);
    let counts =
        report(",a,b\nx,5,10\ny,15,20\nz,9,1", json!({ "analysis": "crosstab", "rowLevels": { "leaveOut": ["z"] } }));
    assert_says(&counts, &["From the rows we left out “z”."]);
}
