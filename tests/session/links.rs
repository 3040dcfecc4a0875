//! Links and projects carry how the data was prepared.

use latentable::export::{Project, ProjectError};
use latentable::report::{Language, SectionId};
use latentable::session::{ExportKind, Session};
use serde_json::{Value, json};

use crate::common::*;

fn prepared(more: Value) -> Session {
    let reading = json!({
        "weight": "wt", "filters": [{ "column": "Wave", "keep": ["Wave1", "Wave2"] }],
        "variables": { "Region": { "levels": { "merge": { "North": "N/S", "South": "N/S" }, "leaveOut": ["East"] } }, "Q1": { "missing": ["Maybe"] } },
    });
    run(&fixture("faults/weighted.csv"), with(reading, more))
}

fn received(sender: &Session) -> Session {
    let Project { source, settings } = Project::from_link(&sender.link(Language::En).unwrap().fragment).unwrap();
    try_run(source, settings).0
}

#[test]
fn the_recipient_gets_the_same_cases_and_the_same_methods() {
    let table = json!({ "analysis": "crosstab", "rows": "Region", "columns": "Satisfaction" });
    let analyses = [
        table.clone(),
        with(table.clone(), json!({ "transpose": true, "fixed": "rows" })),
        with(table, json!({ "split": "Gender" })),
        json!({ "analysis": "classes", "categorical": ["Q1", "Q2", "Q3", "Q4"], "classes": [2], "compare": "Region" }),
    ];
    for analysis in analyses {
        let sender = prepared(analysis);
        assert_says(&words(&sender, SectionId::Methods), &["“Wave” was “Wave1” or “Wave2”", "recoded “North”", "Kish"]);
        // A link of a link loses nothing either.
        for recipient in [received(&sender), received(&received(&sender))] {
            for id in [SectionId::Answer, SectionId::Methods, SectionId::Classical] {
                assert_eq!(words(&recipient, id), words(&sender, id));
            }
        }
    }
}

#[test]
fn a_weighted_table_keeps_its_cases() {
    let settings = json!({ "analysis": "crosstab", "rows": "Region", "columns": "Satisfaction", "weight": "wt" });
    let recipient = received(&run(&fixture("faults/weighted.csv"), settings));
    assert_says(&words(&recipient, SectionId::Answer), &["With 900 cases"]);
    assert_says(&recipient.preview(Language::En).unwrap().summary, &["n = 900"]);
}

#[test]
fn a_prior_in_the_layout_of_the_data_is_shared_too() {
    let layout = |a: u32, b: u32| format!(",Visitors,Conversions\nA,1000,{a}\nB,1000,{b}");
    let sender = run(&layout(30, 52), json!({ "analysis": "crosstab", "subtractPart": true, "prior": layout(90, 20) }));
    assert_eq!(words(&received(&sender), SectionId::Answer), words(&sender, SectionId::Answer));
}

#[test]
fn the_panel_says_what_is_left_out_and_when_a_link_is_too_long_for_mail() {
    let contents = |more: Value| prepared(more).link(Language::En).unwrap().contents;
    let table = contents(json!({ "analysis": "crosstab", "rows": "Region", "columns": "Q1", "scan": true }));
    assert_says(&table, &["“Wave” was “Wave1” or “Wave2”", "every other column is left out"]);
    assert!(!table.contains("too long"));
    assert_says(
        &contents(json!({ "analysis": "classes", "classes": [2] })),
        &["other columns are left out", "too long for some mail"],
    );
}

#[test]
fn a_filter_follows_its_levels() {
    let cases = |merge: Value| {
        let filters = json!([{ "column": "Region", "keep": ["North", "South"] }]);
        let settings = json!({ "analysis": "describe", "filters": filters, "variables": { "Region": { "levels": { "merge": merge } } } });
        result(&fixture("faults/weighted.csv"), settings)["n"].clone()
    };
    assert_eq!(
        [cases(json!({ "North": "N" })), cases(json!({ "North": "N/S", "South": "N/S" }))],
        [cases(json!({})), cases(json!({}))]
    );
}

#[test]
fn a_project_records_its_seed_and_engine_and_a_later_one_says_so() {
    let mut stored: Value =
        serde_json::from_str(&export(&run("6,4\n4,6", json!({ "analysis": "crosstab" })), ExportKind::Project))
            .unwrap();
    assert_eq!((&stored["settings"]["seed"], &stored["engine"]), (&json!(1), &json!(env!("CARGO_PKG_VERSION"))));
    for settings in [json!({ "analysis": "crosstab", "notYetKnown": 1 }), json!({ "analysis": "notYetKnown" })] {
        stored["settings"] = settings;
        assert_eq!(Project::read(stored.to_string().as_bytes()), Err(ProjectError::NewerFormat));
    }
}

#[test]
fn a_project_offers_only_the_sheet_that_it_holds() {
    let source = json!({ "text": ",x,y\na,6,4\nb,4,6", "declared": { "sheets": ["Cover", "Data"], "sheet": "Data" } });
    let stored =
        json!({ "format": "latentable", "version": 1, "settings": { "analysis": "crosstab" }, "source": source });
    let Project { source, settings } = Project::read(stored.to_string().as_bytes()).unwrap();
    let preview = try_run(source, settings).0.preview(Language::En).unwrap();
    assert_eq!((preview.sheets, preview.notices.len()), (vec!["Data".to_string()], 0));
}
