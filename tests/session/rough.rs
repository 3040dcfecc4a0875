//! A rough fit is marked wherever it shows, and is finished as soon as anything more is asked of it.

use latentable::data::Source;
use latentable::export::Project;
use latentable::report::{Block, Language, SectionId};
use latentable::session::{ExportKind, Session};
use latentable::study::{Scope, Settings, Workload};
use serde_json::{Value, json};

use crate::common::*;

fn data() -> String {
    fixture("reference/search/separate3.csv")
}

fn settings(more: Value) -> Value {
    with(json!({ "analysis": "classes", "covariance": ["EEI"] }), more)
}

/// The numbers of classes of the rough fits.
fn rough(result: &Value) -> Vec<u64> {
    let fits = result["fits"].as_array().unwrap().iter();
    fits.filter(|fit| fit["rough"] == true).map(|fit| fit["classes"].as_u64().unwrap()).collect()
}

#[test]
fn rough_fits_are_marked_in_the_results_the_table_and_the_methods() {
    let result = result(&data(), settings(json!({})));
    assert_eq!((rough(&result), &result["recommended"]), (vec![4, 5, 6], &json!(2)));
    assert_eq!((&result["fits"][4]["converged"], &result["fits"][4]["replicated"]), (&json!(false), &json!(false)));
    let session = run(&data(), settings(json!({})));
    assert_says(
        &words(&session, SectionId::Models),
        &["5 classes (same spread, uncorrelated) | rough", "Opening one finishes it"],
    );
    assert_says(&words(&session, SectionId::Methods), &["stopped early for 3 of the 6 models"]);
    assert!(!words(&session, SectionId::Trust).contains("set aside"));
}

#[test]
fn whatever_asks_more_of_a_fit_finishes_it() {
    for (more, still_rough) in [
        (json!({ "model": { "classes": 5 } }), vec![4, 6]),
        (json!({ "model": { "classes": 5 }, "bootstrap": 1 }), vec![6]),
        (json!({ "finish": [{ "classes": 4, "covariance": "EEI" }] }), vec![5, 6]),
        (json!({ "names": { "6 EEI": ["a"] } }), vec![4, 5]),
        (json!({ "classes": [3, 5] }), vec![]),
    ] {
        assert_eq!(rough(&result(&data(), settings(more.clone()))), still_rough, "{more}");
    }
    let mut session = Session::new(Source::from_text(data()), Scope::All);
    let detailed = Settings::from_value(settings(json!({ "detail": true }))).unwrap();
    assert_eq!(rough(&session.run(detailed, Language::En, &Default::default).unwrap()), [0; 0]);
}

#[test]
fn opening_a_rough_fit_and_going_back_gives_the_report_of_a_fresh_run() {
    let (mut now, mut session) = (settings(json!({})), run(&data(), settings(json!({}))));
    let mut go_to = |settings: &Value| {
        session.run(Settings::from_value(settings.clone()).unwrap(), Language::En, &Default::default).unwrap();
        assert_eq!(export(&session, ExportKind::Report), report(&data(), settings.clone()));
        section(&session, SectionId::Models)
    };
    for row in [4, 2] {
        let table = go_to(&now)
            .into_iter()
            .find_map(|block| if let Block::Table { table } = block { Some(table) } else { None });
        now = with(now, table.unwrap().rows[row].change.clone().unwrap().settings);
    }
    assert_eq!((&now["model"]["classes"], &now["finish"][0]["classes"]), (&json!(3), &json!(5)));
    go_to(&now);
    go_to(&settings(json!({})));
}

#[test]
fn the_answer_so_far_says_so_and_cannot_be_exported() {
    let mut session = Session::new(Source::from_text(data()), Scope::Recommended);
    session.read(Settings::from_value(settings(json!({}))).unwrap()).unwrap();
    session.analyse(&mut |_| ()).unwrap();
    let worker = Workload::new(&session.jobs().unwrap().0.workload().unwrap());
    let outline = |session: &Session| -> Vec<SectionId> {
        session.document(Language::En).unwrap().outline().iter().map(|heading| heading.id).collect()
    };
    let mut earlier = Vec::new();
    while let Some(task) = session.jobs().unwrap().0.next_task() {
        if outline(&session).contains(&SectionId::Answer) {
            assert_says(&words(&session, SectionId::Answer), &["So far", "has not finished"]);
            assert!(!session.exports().contains(&ExportKind::Report));
            earlier = outline(&session);
        }
        let (jobs, dataset) = session.jobs().unwrap();
        jobs.accept(dataset, &worker.run(&task));
    }
    assert!(earlier.len() > 1 && outline(&session).starts_with(&earlier));
    assert!(!words(&session, SectionId::Answer).contains("So far"));
}

/// The log-likelihood is what version 0.1 saved for this file. Today's search finds a better maximum.
#[test]
fn a_version_1_project_opens_on_the_maximum_that_was_named() {
    let names = json!({ "5": ["a", "b", "c", "d", "e"] });
    let stored = json!({
        "format": "latentable", "version": 1, "source": { "text": fixture("reference/search/binary5.csv") },
        "settings": { "analysis": "classes", "classes": [5], "names": names, "namedFits": { "5": -2347.7818 } },
    });
    let Project { source, settings } = Project::read(stored.to_string().as_bytes()).unwrap();
    let (session, result) = try_run(source, settings);
    assert!((result.unwrap()["fits"][0]["logLikelihood"].as_f64().unwrap() + 2347.7818).abs() < 1e-3);
    assert!(!words(&session, SectionId::Answer).contains("have changed"));
}
