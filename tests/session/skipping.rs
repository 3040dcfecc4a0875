//! Questionnaires in which one answer makes people skip the other questions.

use latentable::report::SectionId;
use serde_json::{Value, json};

use crate::common::*;

/// Two classes, with exactly the counts that independence within each gives. Half of the second never fly, and are
/// asked nothing else.
fn text() -> String {
    let mut text = String::from("flies,a,b,c\n");
    for (yes, no) in [(4, 1), (1, 4)] {
        for pattern in 0..8 {
            let answers = [1, 2, 4].map(|bit| pattern & bit > 0);
            let times: usize = answers.iter().map(|&is_yes| if is_yes { yes } else { no }).product();
            let row = answers.map(|is_yes| if is_yes { "yes" } else { "no" }).join(",");
            text += &format!("often,{row}\nseldom,{row}\n").repeat(2 * times);
        }
    }
    text + &"never,,,\n".repeat(500)
}

fn settings(classes: usize) -> Value {
    json!({ "analysis": "classes", "categorical": ["flies", "a", "b", "c"], "classes": [classes], "detail": true })
}

#[test]
fn a_class_is_set_against_the_share_that_the_data_has() {
    let session = run(&text(), settings(2));
    let methods = words(&session, SectionId::Methods);
    assert_says(&methods, &["to “a” (50% overall)", "among those who answered the item"]);
    assert_says(&words(&session, SectionId::Answer), &["among those who answered the item"]);
}

#[test]
fn skipping_does_not_count_as_a_dependence_between_items() {
    let found = result(&text(), settings(2));
    let residuals = found["fits"][0]["residuals"].as_array().unwrap();
    assert_eq!(residuals.len(), 6);
    assert!(residuals.iter().all(|pair| pair["value"].as_f64().unwrap() < 0.5), "{residuals:?}");
}

#[test]
fn the_methods_claim_only_what_was_computed() {
    let one = words(&run(&text(), settings(1)), SectionId::Methods);
    assert!(!one.contains("entropy") && !one.contains("random starts"), "{one}");
    assert_says(&one, &["confidence intervals come from"]);
    let unidentified = with(settings(6), json!({ "model": { "classes": 6 }, "starts": 4 }));
    assert_says(
        &words(&run(&text(), unidentified), SectionId::Methods),
        &["No standard errors or confidence intervals"],
    );
}
