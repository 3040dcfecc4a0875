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
    assert_says(&with("side"), &["separates the classes perfectly", "of “right” in “side” had no finite estimate"]);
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

#[test]
fn the_share_of_missing_answers_is_of_the_analysed_cases() {
    let text = format!(
        "id,a,b\n{}{}{}{}",
        "p,x,x\n".repeat(45),
        "p,y,y\n".repeat(45),
        "p,x,\n".repeat(10),
        "p,,\n".repeat(50)
    );
    let session = run(&text, json!({ "analysis": "classes", "categorical": ["a", "b"], "classes": [1] }));
    assert_says(&words(&session, SectionId::Methods), &["n = 100", "5.0% were blank"]);
}

#[test]
fn tests_of_the_model_are_in_the_results_and_the_trust_checks() {
    let gss = fixture("reference/mixtures/gss82.csv");
    let session = run(&gss, json!({ "analysis": "classes", "classes": [1, 2, 9], "model": { "classes": 2 } }));
    // poLCA gives G² = 79.34 on 22 df.
    assert_says(
        &words(&session, SectionId::Methods),
        &["rejected the model (G² = 79.34 on 22 df, p <0.001)", "9 classes, not identified"],
    );
    assert_says(&words(&session, SectionId::Trust), &["The test of fit rejects it", "9 classes, not identified"]);

    let session = run(&gss, json!({ "analysis": "classes", "classes": [1, 2], "bootstrap": 19 }));
    assert_says(
        &words(&session, SectionId::Methods),
        &["favoured 2 classes over 1", "bootstrap p ≤0.050 from 19 replicates"],
    );
    assert_says(&words(&session, SectionId::Trust), &["The last class is needed"]);
}

#[test]
fn criteria_that_differ_between_programs_name_their_convention() {
    let report = report(&fixture("reference/mixtures/gss82.csv"), json!({ "analysis": "classes", "classes": [1, 2] }));
    assert_says(&report, &["Banfield and Raftery", "mclust uses only", "poLCA gives fewer"]);
}
