//! The files of `fixtures/inputs`, each against its entry in `expected.json` (see `LAYOUT.txt` there).

use std::collections::BTreeMap;

use latentable::data::{ReadSettings, Source, read};
use latentable::report::{Language, Worded};
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::support::{decisions, describe, fixture, open};

pub fn expected() -> BTreeMap<String, Value> {
    serde_json::from_slice(&fixture("inputs/expected.json")).unwrap()
}

pub fn sample(name: &str) -> Source {
    open(fixture(&format!("inputs/{name}")), None).unwrap()
}

fn plain(label: &str) -> String {
    label.nfkc().collect::<String>().trim().into()
}

fn labels(list: &Value) -> Vec<String> {
    list.as_array().unwrap().iter().map(|label| plain(label.as_str().unwrap())).collect()
}

fn check_variable(file: &str, name: &str, found: &Value, wanted: &Value) {
    let place = format!("{file}, {name}");
    if wanted["name_generated"] != true {
        assert_eq!(plain(found["name"].as_str().unwrap()), plain(name), "{place}");
    }
    assert_eq!(found["type"], wanted["type"], "{place}");
    assert_eq!(found["missing"], wanted["missing"], "{place}");
    let levels = found["levels"].as_array().unwrap();
    let label = |level: &Value| plain(level["label"].as_str().unwrap());
    if let Some(wanted) = wanted["levels"].as_object() {
        let found: BTreeMap<_, _> = levels.iter().map(|level| (label(level), &level["count"])).collect();
        assert_eq!(found, wanted.iter().map(|(label, count)| (plain(label), count)).collect(), "{place}");
    }
    if wanted["order"].is_array() {
        assert_eq!(levels.iter().map(label).collect::<Vec<_>>(), labels(&wanted["order"]), "{place}");
    }
    if let Some(mean) = wanted["mean"].as_f64() {
        assert!((found["mean"].as_f64().unwrap() - mean).abs() < 1e-6, "{place}: {found}");
    }
    if wanted["label"].is_string() {
        assert_eq!(found["label"], wanted["label"], "{place}");
    }
}

fn check(file: &str, wanted: &Value) {
    let source = sample(file);
    let dataset = read(&source, &ReadSettings::default());
    if let Some(parts) = wanted["message_names"].as_array() {
        let error = dataset.expect_err(file);
        for message in [Language::En, Language::Ja].map(|language| error.text(language)) {
            assert!(parts.iter().all(|part| message.contains(part.as_str().unwrap())), "{file}: {message}");
        }
        return;
    }
    let dataset = dataset.unwrap_or_else(|error| panic!("{file}: {error:?}"));
    let found = describe(&dataset);
    assert_eq!(found["shape"], wanted["shape"], "{file}");
    assert_eq!(source.sheet(), wanted["sheet"].as_str(), "{file}");
    // The analysis, not reading, speaks of the empty row.
    assert!(wanted["notice"].is_null() || !dataset.notices.is_empty() || file.contains("all_zero_row"), "{file}");
    if wanted["shape"] == "counts" {
        assert_eq!(labels(&found["rows"]), labels(&wanted["rows"]), "{file}");
        assert_eq!(labels(&found["columns"]), labels(&wanted["columns"]), "{file}");
        assert_eq!(found["counts"], wanted["counts"], "{file}");
        return;
    }
    assert_eq!((&found["n"], &found["count"]), (&wanted["n"], &wanted["count_column"]), "{file}");
    let variables = wanted["variables"].as_object().unwrap();
    assert_eq!(found["variables"].as_array().unwrap().len(), variables.len(), "{file}");
    for (name, variable) in variables {
        check_variable(file, name, &found["variables"][variable["column"].as_u64().unwrap() as usize - 1], variable);
    }
}

#[test]
fn every_sample_reads_as_expected() {
    let expected = expected();
    assert_eq!(expected.len(), 47);
    let fails = |(file, wanted): &(&String, &Value)| std::panic::catch_unwind(|| check(file, wanted)).is_err();
    assert_eq!(expected.iter().filter(fails).map(|(file, _)| file).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn only_the_doubtful_samples_are_asked_about() {
    let asked = |file: &String| {
        let (source, settings) = (sample(file), ReadSettings::default());
        let notices = read(&source, &settings).ok()?.notices;
        let doubts: Vec<&str> = notices.iter().filter(|notice| notice.is_doubt(&settings)).map(Worded::code).collect();
        (!doubts.is_empty()).then(|| format!("{} {}", &file[..3], doubts.join(" ")))
    };
    let wanted = [
        "c07 unansweredLevel",
        "r01 multiSelect",
        "r03 tickBoxes",
        "r05 suspectedCodes",
        "r08 markerIsAnswer",
        "r15 possibleWeight",
    ];
    assert_eq!(expected().keys().filter_map(asked).collect::<Vec<_>>(), wanted);
}

#[test]
fn accepting_a_suggestion_gives_the_expected_change_and_can_be_undone() {
    for (file, wanted) in
        expected().iter().filter(|(file, wanted)| wanted["if_accepted"].is_object() && !file.contains("all_zero_row"))
    {
        let (source, wanted, start) = (sample(file), &wanted["if_accepted"], ReadSettings::default());
        let doubt = decisions(&source, &start).remove(0);
        let accepted = &doubt.choices[0].settings;
        let found = describe(&read(&source, accepted).unwrap());
        if wanted["rows"].is_array() {
            assert_eq!((&found["rows"], &found["counts"]), (&wanted["rows"], &wanted["counts"]), "{file}");
        }
        let variable = |name: &Value| {
            found["variables"].as_array().into_iter().flatten().find(|variable| variable["name"] == *name)
        };
        for (name, wanted) in wanted["variables"].as_object().into_iter().flatten() {
            check_variable(file, name, variable(&name.as_str().into()).expect(name), wanted);
        }
        assert_eq!(variable(&wanted["replaces"]), None, "{file}");

        let as_read = describe(&read(&source, &start).unwrap());
        let kept = &doubt.choices.last().unwrap().settings;
        assert_eq!(describe(&read(&source, kept).unwrap()), as_read, "{file}");
        for answered in [accepted, kept] {
            assert!(decisions(&source, answered).iter().all(|decision| !decision.doubt), "{file}");
        }
        let again = decisions(&source, accepted).into_iter().find(|decision| decision.code == doubt.code).unwrap();
        assert_eq!(describe(&read(&source, &again.choices[0].settings).unwrap()), as_read, "{file}");
    }
}

#[test]
fn an_empty_row_can_be_left_out() {
    let file = "c19_all_zero_row.csv";
    let settings = crate::support::settings(serde_json::json!({ "rowLevels": { "leaveOut": ["Doctorate"] } }));
    let (found, wanted) = (describe(&read(&sample(file), &settings).unwrap()), &expected()[file]["if_accepted"]);
    assert_eq!((&found["rows"], &found["counts"]), (&wanted["rows"], &wanted["counts"]));
}
