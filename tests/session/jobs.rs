//! Jobs give the same results through a pool as on one thread, and a session keeps the analyses that it has finished.

use latentable::data::Source;
use latentable::report::Language;
use latentable::session::{ExportKind, Session};
use latentable::study::{Scope, Settings, Workload};
use serde_json::{Value, json};

use crate::common::*;

fn begin(session: &mut Session, settings: &Value) {
    session.read(Settings::from_value(settings.clone()).unwrap()).unwrap();
    session.analyse(&mut |_| ()).unwrap();
}

/// Runs the jobs as a pool of three workers would whose outcomes come in backwards, and gives their phases.
fn run_on_pool(session: &mut Session) -> Vec<&'static str> {
    let ((jobs, dataset), mut phases) = (session.jobs().unwrap(), Vec::new());
    while let Some(state) = jobs.state() {
        phases.push(state.phase);
        let worker = Workload::new(&jobs.workload().unwrap());
        while jobs.state().is_some_and(|now| now.number == state.number) {
            let tasks: Vec<Vec<u8>> = std::iter::from_fn(|| jobs.next_task()).take(3).collect();
            tasks.iter().rev().for_each(|task| _ = jobs.accept(dataset, &worker.run(task)));
        }
    }
    phases
}

fn table(height: usize, width: usize) -> String {
    let line = |cell: &dyn Fn(usize) -> String| (0..width).map(cell).collect::<Vec<_>>().join(",");
    let row = |i: usize| format!("r{i},{}\n", line(&|j| ((i * 7 + j * j) % 9).to_string()));
    format!(",{}\n{}", line(&|j| format!("c{j}")), (0..height).map(row).collect::<String>())
}

#[test]
fn a_pool_gives_the_report_of_one_thread() {
    let classes = json!({ "analysis": "classes", "categorical": ["PURPOSE", "ACCURACY", "UNDERSTA"], "classes": [1, 2], "compare": "COOPERAT", "bootstrap": 5 });
    let cases = [
        (table(10, 12), json!({ "analysis": "crosstab", "draws": 100_000 }), &["cells"][..]),
        (table(60, 52), json!({ "analysis": "crosstab" }), &["cells"]),
        (fixture("reference/mixtures/gss82.csv"), classes, &["search", "compare", "bootstrap"]),
    ];
    for (text, settings, phases) in cases {
        let mut session = Session::new(Source::from_text(text.clone()), Scope::Recommended);
        begin(&mut session, &settings);
        assert!(!session.exports().contains(&ExportKind::Report));
        assert_eq!(run_on_pool(&mut session), phases);
        assert_eq!(export(&session, ExportKind::Report), report(&text, settings));
    }
}

#[test]
fn going_back_to_an_earlier_analysis_needs_no_job() {
    let mut session = Session::new(Source::from_text(fixture("reference/mixtures/gss82.csv")), Scope::Recommended);
    let with_items = |items: &[&str]| json!({ "analysis": "classes", "categorical": items, "classes": [2] });
    let analyses = [
        with_items(&["PURPOSE", "ACCURACY", "UNDERSTA"]),
        with_items(&["PURPOSE", "ACCURACY", "COOPERAT"]),
        json!({ "analysis": "crosstab" }),
    ];
    let mut visit = |settings: &Value| {
        begin(&mut session, settings);
        (
            run_on_pool(&mut session).len(),
            session.export(ExportKind::Report, &Default::default(), Language::En).unwrap(),
        )
    };
    let (first, again) = (analyses.each_ref().map(&mut visit), analyses.each_ref().map(&mut visit));
    assert_eq!((first.each_ref().map(|visit| visit.0), again.each_ref().map(|visit| visit.0)), ([1, 1, 0], [0, 0, 0]));
    assert!(first.iter().zip(&again).all(|(first, again)| first.1 == again.1));
}
