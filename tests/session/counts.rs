//! Count items in a whole session: the words, links, exports and new rows.

use latentable::data::Source;
use latentable::export::Project;
use latentable::report::{Language, SectionId, Worded};
use latentable::session::{ExportError, ExportKind, Session};
use serde_json::{Value, json};

use crate::common::*;

/// 120 people who make 0 to 2 visits, and 80 who make 18 to 22.
fn shoppers() -> String {
    let row = |at: usize| {
        let is_heavy = at % 5 < 2;
        let visits = if is_heavy { 18 + at / 5 % 5 } else { at / 5 % 3 };
        let (spend, age) = (at * 37 % 23 + 30 * usize::from(is_heavy), 20 + at * 13 % 41);
        let card = ["no", "yes"][usize::from(is_heavy != at.is_multiple_of(7))];
        format!("{visits},{spend}.5,{},{card},{age},1,{}\n", at * 11 % 17, ["N", "S", "W"][at % 3])
    };
    format!("visits,spend,distance,card,age,same,region\n{}", (0..200).map(row).collect::<String>())
}

fn fitted(more: Value) -> Session {
    let settings = json!({ "analysis": "classes", "families": { "visits": "count" }, "classes": [1, 2], "starts": 10 });
    run(&shoppers(), with(settings, more))
}

fn in_japanese(session: &Session) -> String {
    String::from_utf8(session.export(ExportKind::Report, &Default::default(), Language::Ja).unwrap()).unwrap()
}

#[test]
fn a_count_is_described_as_one_in_both_languages() {
    let session = fitted(json!({}));
    let report = export(&session, ExportKind::Report);
    assert_says(&report, &["visits: mean 20.00", "Mean counts by class", "Poisson mixtures to 1 count item"]);
    assert!(!report.contains("normal curve") && !report.contains("spread"));
    // The error is the root of 20 / 80.
    assert_says(&words(&session, SectionId::Estimates), &["visits | Class 2 | 20.0 | 0.5 |"]);
    assert_says(
        &in_japanese(&session),
        &["visits: 平均 20.00", "クラス別の平均回数", "1個の回数項目に混合ポアソン分布モデル"],
    );
    let script = session.export(ExportKind::Script, &Default::default(), Language::En);
    assert!(matches!(script.unwrap_err().cause(), Some(ExportError::NoScriptForModel)));
}

#[test]
fn a_link_keeps_counts_among_other_items() {
    let sender = fitted(json!({
        "categorical": ["card"], "numeric": ["spend", "distance"], "families": { "visits": "count", "same": "count" },
        "covariance": ["VVV"], "compare": ["region", "age"], "predictors": ["age"], "bootstrap": 5,
    }));
    assert_says(
        &words(&sender, SectionId::Methods),
        &["1 categorical, 2 normal and 1 Poisson count items", "BCH", "Gibbs", "three-step"],
    );
    assert_says(&in_japanese(&sender), &["2個の数値項目と1個の回数項目（ポアソン分布）", "の中での相関"]);
    let Project { source, settings } = Project::from_link(&sender.link(Language::En).unwrap().fragment).unwrap();
    let recipient = try_run(source, settings).0;
    for id in [SectionId::Estimates, SectionId::Methods, SectionId::Bootstrap] {
        assert_eq!(words(&recipient, id), words(&sender, id));
    }
}

#[test]
fn new_rows_are_scored_and_must_hold_counts() {
    let session = fitted(json!({}));
    let classify = |text: &str| session.classify(&Source::from_text(text.into()), Language::En);
    let scored = String::from_utf8(classify("id,visits\na,0\nb,25\nc,\n").unwrap().bytes).unwrap();
    let lines: Vec<&str> = scored.lines().skip(1).collect();
    assert!(lines[0].contains("Class 1") && lines[1].contains("Class 2") && !lines[2].contains("Class"), "{scored}");
    let refusal = classify("id,visits\na,1\nb,2.5\n").err().unwrap();
    assert_says(&refusal.text(Language::En), &["“visits” has the value 2.5", "whole number from 0 to 1,000,000"]);
    assert_says(&refusal.text(Language::Ja), &["2.5", "整数"]);
}
