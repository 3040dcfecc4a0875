//! The settings by which users change what was read.

use latentable::data::{LeftOut, MISSING, ReadError, ReadSettings, read};
use latentable::report::Language;
use latentable::report::reading::preview;
use serde_json::json;

use crate::samples::{expected, sample};
use crate::support::*;

const PEOPLE: &str = "city,rating,age,w\nOslo,1,20,1.5\nRome,2,31,0.5\nOslo,3,45,\nLima,3,52,2\nRome,1,67,0\n";

#[test]
fn levels_of_records_can_be_merged_left_out_and_ordered() {
    let levels =
        json!({ "merge": { "Oslo": "Europe", "Rome": "Europe" }, "order": ["Lima", "Paris"], "ordered": true });
    let records = as_records(read_with(
        PEOPLE,
        json!({ "variables": { "city": { "levels": levels }, "rating": { "levels": { "leaveOut": ["2"] } } } }),
    ));
    let city = records.categories("city").unwrap();
    assert_eq!(
        (city.labels, city.ordered, &city.codes[..]),
        (vec!["Lima".into(), "Europe".into()], true, &[1, 1, 1, 0, 1][..])
    );
    assert_eq!(records.categories("rating").unwrap().codes[..], [0, MISSING, 1, 1, 0]);
}

#[test]
fn levels_of_a_table_can_be_merged_left_out_and_ordered() {
    let settings = json!({ "rowLevels": { "merge": { "z": "x" }, "order": ["y"] }, "columnLevels": { "leaveOut": ["b"], "ordered": true } });
    let table = as_counts(read_with(",a,b,c\nx,1,2,3\ny,40,50,60\nz,7,8,9", settings));
    assert_eq!(
        (table.rows.labels, table.counts, table.columns.ordered),
        (vec!["y".into(), "x".into()], vec![40.0, 60.0, 8.0, 12.0], true)
    );
}

#[test]
fn filters_and_weights_leave_rows_in_their_places() {
    let filters = json!([{ "column": "city", "keep": ["Oslo", "Rome"] }, { "column": "age", "min": 30 }]);
    let records = as_records(read_with(PEOPLE, json!({ "filters": filters, "weight": "w" })));
    let (filtered, unweighted) = (Some(LeftOut::Filtered), Some(LeftOut::NoWeight));
    assert_eq!(
        (0..5).map(|row| records.left_out(row)).collect::<Vec<_>>(),
        [filtered, None, unweighted, filtered, unweighted]
    );
    assert_eq!((records.frequency(0), records.frequency(1), records.weight(1), records.cases()), (0.0, 1.0, 0.5, 1.0));
    assert_eq!(records.categories("city").unwrap().labels, ["Rome"]);
    assert_eq!(
        read_with(PEOPLE, json!({ "filters": [{ "column": "age", "max": 0 }] })).unwrap_err(),
        ReadError::NoRowsLeft
    );
}

#[test]
fn settings_hold_only_what_was_chosen_and_refuse_unknown_nested_keys() {
    assert_eq!(serde_json::to_value(ReadSettings::default()).unwrap(), json!({}));
    let chosen = json!({ "missing": [99.0, "x"], "variables": { "a": { "type": "numeric" } } });
    assert_eq!(serde_json::to_value(settings(chosen.clone())).unwrap(), chosen);
    assert!(serde_json::from_value::<ReadSettings>(json!({ "variables": { "a": { "typo": 1 } } })).is_err());
}

#[test]
fn every_offered_choice_changes_the_settings_and_both_languages_offer_the_same() {
    let start = ReadSettings::default();
    for file in expected().keys() {
        let source = sample(file);
        let Ok(dataset) = read(&source, &start) else { continue };
        let [english, japanese] = [Language::En, Language::Ja]
            .map(|language| preview(&source, &dataset, &describing(&start), language).notices);
        for (english, japanese) in english.iter().zip(&japanese) {
            assert_ne!(english.message, japanese.message, "{file}");
            for (english, japanese) in english.choices.iter().zip(&japanese.choices) {
                assert!(
                    english.settings != start
                        && english.settings == japanese.settings
                        && english.label != japanese.label,
                    "{file}"
                );
            }
        }
    }
}
