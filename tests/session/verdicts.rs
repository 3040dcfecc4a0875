//! What the answer, the paper's paragraphs and the command say about whether the classes are separate groups.

use latentable::report::{Block, SectionId};
use latentable::stats::normal_quantile;
use serde_json::json;

use crate::common::*;

/// The quantiles of a log-normal distribution.
fn incomes() -> Vec<String> {
    (0..600).map(|case| format!("{:.1}", 300.0 * normal_quantile((f64::from(case) + 0.5) / 600.0).exp())).collect()
}

#[test]
fn a_skewed_column_is_cut_into_slices() {
    let (text, settings) = (format!("income\n{}\n", incomes().join("\n")), json!({ "analysis": "classes" }));
    assert_eq!(result(&text, settings.clone())["verdict"], json!({ "kind": "continuum", "groups": null }));
    let report = report(&text, settings);
    assert_says(&report, &["differ by degree", "would look the same", "convenient slices", "income (log scale)"]);
    assert_says(&report, &["took “income” on the log scale", "slices of a continuum"]);
}

#[test]
fn classes_with_no_valley_between_them_are_one_group() {
    let settings = json!({ "analysis": "classes", "classes": [3], "covariance": ["EEE"] });
    let text = fixture("reference/mixtures/faithful.csv");
    assert_eq!(result(&text, settings.clone())["verdict"], json!({ "kind": "groups", "groups": 2 }));
    assert_says(
        &report(&text, settings),
        &["fall into 2 separate groups", "count as one group", "The valley between the groups", "formed one group"],
    );
}

#[test]
fn a_chosen_model_gets_no_verdict() {
    let settings = json!({ "analysis": "classes", "model": { "classes": 5 } });
    let session = run(&fixture("reference/mixtures/faithful.csv"), settings);
    assert_says(&words(&session, SectionId::Answer), &["cases as 5 classes", "You chose this model"]);
    assert!(!section(&session, SectionId::Answer).iter().any(|block| matches!(block, Block::Figure { .. })));
    assert!(!words(&session, SectionId::Methods).contains("valley"));
}

#[test]
fn categorical_items_are_not_passed_off_as_tested() {
    let rows =
        incomes().into_iter().zip(["a", "b"].into_iter().cycle()).map(|(income, kind)| format!("{income},{kind}\n"));
    let text = format!("income,kind\n{}", rows.collect::<String>());
    let settings = json!({ "analysis": "classes", "numeric": ["income"], "categorical": ["kind"] });
    assert_eq!(result(&text, settings.clone())["verdict"]["kind"], "unclear");
    assert_says(&report(&text, settings), &["the other items were not tested"]);

    let (text, settings) =
        (fixture("reference/mixtures/gss82.csv"), json!({ "analysis": "classes", "classes": [1, 2] }));
    assert_eq!(result(&text, settings.clone())["verdict"], json!({ "kind": "unclear", "groups": null }));
    let answer = words(&run(&text, settings), SectionId::Answer);
    assert!(answer.contains("was not tested") && !answer.contains("hidden groups"), "{answer}");
}
