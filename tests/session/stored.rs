//! What users stored must keep opening. These fixtures are never regenerated.

use latentable::export::{Project, ProjectError};
use latentable::report::Language;
use latentable::session::ExportKind;
use serde_json::json;

use crate::common::*;

#[test]
fn a_version_1_project_opens_whole() {
    let Project { source, settings } = Project::read(fixture("stored/v1.latentable").as_bytes()).unwrap();
    let (session, result) = try_run(source, settings);
    let result = result.unwrap();
    assert_eq!(
        (&result["cases"], &result["levels"][0]),
        (&json!(600.0), &json!(["賛成", "どちらともいえない", "反対"]))
    );
    assert_eq!(result["fits"][1]["comparison"]["columns"], json!(["都市部", "その他"]));
    assert!(export(&session, ExportKind::Report).contains("地域志向"));
}

#[test]
fn version_1_links_open_whole() {
    let open = |name: &str| {
        let Project { source, settings } = Project::from_link(fixture(&format!("stored/{name}")).trim()).unwrap();
        try_run(source, settings).1.unwrap()
    };
    let table = open("v1-table.link");
    assert_eq!((&table["rows"][0], &table["counts"][0]), (&json!("Laundry"), &json!([156, 14, 2, 4])));
    assert!((open("v1-classes.link")["fits"][2]["logLikelihood"].as_f64().unwrap() + 2754.545405).abs() < 1e-4);
}

#[test]
fn damaged_and_newer_ones_are_told_apart() {
    let (project, link) = (fixture("stored/v1.latentable"), fixture("stored/v1-table.link"));
    assert_eq!(Project::read(&project.as_bytes()[..900]), Err(ProjectError::DamagedProject));
    assert_eq!(
        Project::read(project.replace(r#""version":1"#, r#""version":3"#).as_bytes()),
        Err(ProjectError::NewerFormat)
    );
    assert_eq!(Project::from_link(&link.replacen("v1.", "v3.", 1)), Err(ProjectError::NewerFormat));
    for end in 0..link.trim().len() - 1 {
        assert_eq!(Project::from_link(&link[..end]), Err(ProjectError::DamagedLink));
    }
}

#[test]
fn a_link_does_not_depend_on_the_order_of_the_rows() {
    let text = fixture("reference/mixtures/gss82.csv");
    let mut lines: Vec<&str> = text.lines().collect();
    lines[1..].reverse();
    let link =
        |text: &str| run(text, json!({ "analysis": "classes", "classes": [2] })).link(Language::En).unwrap().fragment;
    assert_eq!(link(&text), link(&lines.join("\n")));
}

#[test]
fn version_2_opens_whole() {
    let project = Project::read(fixture("stored/v2.latentable").as_bytes());
    for Project { source, settings } in
        [project, Project::from_link(fixture("stored/v2-classes.link").trim())].map(Result::unwrap)
    {
        let (session, result) = try_run(source, settings);
        let result = result.unwrap();
        assert_eq!((&result["cases"], &result["fits"][1]["classes"]), (&json!(1167.0), &json!(2)));
        assert_says(
            &export(&session, ExportKind::Report),
            &["Believers", "Doubters", "“COOPERAT” was “Cooperative” or “Interested”"],
        );
    }
}
