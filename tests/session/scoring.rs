//! New rows are read as the fitted ones were, and each gets one line.

use latentable::data::Source;
use latentable::export::Project;
use latentable::report::{Language, Worded};
use latentable::session::{ExportKind, Session};
use latentable::study::Settings;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::common::*;

fn fitted(source: Source, more: Value) -> Session {
    let settings = with(json!({ "analysis": "classes", "classes": [2], "starts": 10 }), more);
    let (session, result) = try_run(source, Settings::from_value(settings).unwrap());
    result.unwrap();
    session
}

fn of_text(text: &str, more: Value) -> Session {
    fitted(Source::from_text(text.into()), more)
}

/// The lines under the header, and the codes of the notices.
fn classified(session: &Session, text: &str) -> (Vec<String>, Vec<String>) {
    let export = session.classify(&Source::from_text(text.into()), Language::En).unwrap();
    let lines = String::from_utf8(export.bytes).unwrap().lines().skip(1).map(String::from).collect();
    (lines, export.notices.into_iter().map(|notice| notice.code).collect())
}

/// A line's class, its two probabilities and its reason.
fn verdict(line: &str) -> Vec<&str> {
    line.rsplit(',').take(4).collect()
}

/// Made-up answers with a missing code, a marker, two spellings, a tick box and a merged level.
fn messy() -> (String, Value) {
    let row = |at: usize| {
        let high = usize::from(at % 5 < 2) ^ usize::from(at.is_multiple_of(11));
        let rating = if at.is_multiple_of(13) { "99" } else { ["1", "2", "4", "5"][2 * high + at % 2] };
        let reply = if at.is_multiple_of(17) {
            "N/A"
        } else {
            ["no", "No", "yes", "YES"][2 * usize::from(at % 5 < 2) + usize::from(at.is_multiple_of(7))]
        };
        format!("{rating};{reply};{};{},{:03}\n", ["", "x"][high], 1 + high, at * 37 % 1000)
    };
    let settings = json!({
        "categorical": ["rating", "reply", "box"], "numeric": ["kg"], "covariance": ["EEI"], "missing": [99],
        "variables": { "box": { "tickBox": true }, "rating": { "levels": { "merge": { "4": "high", "5": "high" } } } },
    });
    (format!("rating;reply;box;kg\n{}", (0..200).map(row).collect::<String>()), settings)
}

#[test]
fn any_of_the_fitted_rows_give_their_own_lines() {
    let hobbies = json!({ "variables": { "Hobbies": { "splitAt": "," } }, "covariates": ["region", "age"] });
    let files =
        [(fixture("faults/decimal_commas.txt"), json!({})), (fixture("faults/multi_select.csv"), hobbies), messy()];
    for (text, settings) in files {
        let (session, lines) = (of_text(&text, settings), text.lines().collect::<Vec<_>>());
        let own = export(&session, ExportKind::Rows);
        let own: Vec<&str> = own.lines().collect();
        let config = ProptestConfig {
            cases: 150,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        };
        proptest!(config, |(rows in prop::collection::vec(1..lines.len(), 1..4))| {
            let subset: Vec<&str> = [0].iter().chain(&rows).map(|&row| lines[row]).collect();
            let expected: Vec<String> = rows.iter().map(|&row| own[row].into()).collect();
            prop_assert_eq!(classified(&session, &subset.join("\n")), (expected, Vec::new()));
        });
    }
}

#[test]
fn a_link_classifies_as_its_sender_does() {
    let (text, settings) = messy();
    let sender = of_text(&text, settings);
    let Project { source, settings } = Project::from_link(&sender.link(Language::En).unwrap().fragment).unwrap();
    assert_eq!(classified(&try_run(source, settings).0, &text), classified(&sender, &text));
}

#[test]
fn three_decimals_after_a_comma_are_no_thousands() {
    let session = of_text(&fixture("faults/decimal_commas.txt"), json!({ "numeric": ["Gewicht", "Länge"] }));
    let (lines, _) = classified(&session, "Gewicht\tLänge\n1,312\t2,105\n1,31\t2,1\n2,6\t3,4");
    assert!(verdict(&lines[0])[3] == verdict(&lines[1])[3] && verdict(&lines[0])[3] != verdict(&lines[2])[3]);
    assert_eq!(classified(&session, "Gewicht\tLänge\n1.312\t2,1").1, ["farValue"]);
}

fn three_items() -> Session {
    let rows = [("x,x,x", 60), ("y,y,y", 30), ("x,y,x", 5), ("y,x,y", 5), ("x,x,y", 5)];
    of_text(&format!("a,b,c\n{}", rows.map(|(row, times)| format!("{row}\n").repeat(times)).concat()), json!({}))
}

#[test]
fn every_row_gets_a_line_and_a_reason() {
    let session = three_items();
    let (lines, notices) = classified(&session, "id,a,b,c\n1,,,\n2,y,Y,y\n3,z,y,y\n4,,y,y\n5,z,,\n6,,,\n");
    assert_eq!([0, 4, 5].map(|row| verdict(&lines[row])[0]), ["no item is answered"; 3]);
    assert_eq!((lines.len(), verdict(&lines[1])[3], verdict(&lines[2])), (6, "Class 2", verdict(&lines[3])));
    assert_eq!(notices, ["unseenLevels"]);
    assert_eq!(classified(&session, "a\tb\tc\n\t\t\n").0, [",,,,,,the row is empty"]);
}

#[test]
fn absent_items_are_missing_and_columns_may_come_in_any_order() {
    let session = three_items();
    let (some, notices) = classified(&session, "C\tb\ny\tx");
    assert_eq!(verdict(&some[0]), verdict(&classified(&session, "a,b,c\n,x,y").0[0]));
    assert_eq!(notices, ["absentColumns"]);
    let Err(failure) = session.classify(&Source::from_text("x,x,y".into()), Language::En) else { panic!("no header") };
    assert_eq!(failure.code(), "newRowsLackColumns");
}

#[test]
fn codes_and_their_labels_are_the_same_answers() {
    let file = std::fs::read(format!("{}/tests/fixtures/faults/codes.sav", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let source = Source::from_readers(latentable_readers::read_file(&file, None)).unwrap();
    let codes: String = source.text().lines().take(20).map(|line| format!("{line}\n")).collect();
    let described = try_run(source.clone(), Settings::default()).1.unwrap();
    let session = fitted(source, json!({}));
    let own = export(&session, ExportKind::Rows);
    assert_eq!(classified(&session, &codes).0, own.lines().skip(1).take(19).collect::<Vec<_>>());

    let item =
        &described["variables"].as_array().unwrap().iter().find(|variable| variable["type"] == "categorical").unwrap();
    let (name, label) = (item["name"].as_str().unwrap(), item["levels"][0]["label"].as_str().unwrap());
    let (lines, _) = classified(&session, &format!("{name}\n1\n{label}"));
    assert!(label != "1" && verdict(&lines[0]) == verdict(&lines[1]) && verdict(&lines[0])[0].is_empty(), "{lines:?}");
}
