//! Bad input gets an error that names the cause and the place.

use latentable::data::limits::{MOST_CELLS, MOST_COLUMNS, MOST_LEVELS};
use latentable::data::{Limit, ReadError, ReadSettings, Source, read};
use latentable::report::reading::refusal;
use latentable::report::{Language, Worded};
use serde_json::json;

use crate::support::*;

#[test]
fn each_fault_is_named() {
    let cases = [
        ("", "emptyInput", "empty"),
        (" \n,,\n\t\n", "emptyInput", "empty"),
        ("hello", "notATable", "not a table"),
        ("Please analyse my survey for me", "notATable", "not a table"),
        (
            "Dear team, here are the results.\nWe asked 200 people, and most agreed.\n\nThanks!",
            "notATable",
            "not a table",
        ),
        ("今日は晴れです。\n明日は、雨が降るでしょう。", "notATable", "not a table"),
        ("a,b,c\n", "noDataRows", "header"),
        ("a,b\nx,y\nx,\"cut sh", "unclosedQuote", "row 3"),
        ("a,b,c\nx,y,z\nx,y\nx,z,z", "raggedRow", "Row 3"),
        ("a,b\nx,y\nx,y,z\nx,z", "raggedRow", "Row 3"),
        ("     a  b  c\nx   10 20 30\ny   10 20\nz   15 25 35", "raggedRow", "“y”"),
        (",a,b\nx,5,1O\ny,15,20\nz,3,4", "notACount", "“1O”"),
        (",a,b\nx,5,NA\ny,15,20", "emptyCount", "“x”"),
        (",a,b\nx,33.3,66.7\ny,42.9,57.1", "shares", "%"),
        (",a,b\nx,0.1,0.2\ny,0.3,0.4", "shares", "%"),
        ("     a    b\n0   1.5  2.5\n..  ...  ...\n99  3.5  4.5", "abridged", "Row 3"),
        ("5,-3\n2,8", "negativeCount", "-3"),
        (",a,b\nx,-5,-3\ny,-2,8", "negativeCount", "-5"),
        (",a,b\nx,5,10\ny,15,20\n\nWomen\n,a,b\nx,1,2\ny,3,4", "secondTable", "row 5"),
    ];
    for (text, code, part) in cases {
        let message = try_read(text).map(|dataset| dataset.content).expect_err(text).message(Language::En);
        assert!(message.code == code && message.message.contains(part), "{text}: {message:?}");
    }
}

#[test]
fn a_bad_count_or_weight_is_named() {
    let text = "a,w\nx,1\ny,-2\nx,many";
    assert!(matches!(read_with(text, json!({ "weight": "w" })), Err(ReadError::NotANumber { row: 4, .. })));
    assert!(matches!(read_with(text, json!({ "count": "w", "lastRow": 3 })), Err(ReadError::BadAmount { row: 3, .. })));
    assert!(matches!(read_with(text, json!({ "count": "n" })), Err(ReadError::UnknownColumn { .. })));
}

#[test]
fn the_offered_remedies_work() {
    let texts = [
        "-,5,3\n4,-,6\n2,7,-",
        "a,b,c\nx,y,z\nx,y\nx,z,z",
        ",a,b\nx,33.3,66.7\ny,42.9,57.1",
        ",a,b\nx,5,10\ny,15,20\n\n,a,b\nx,1,2\ny,3,4",
    ];
    for source in texts.map(|text| Source::from_text(text.into())) {
        let start = ReadSettings::default();
        let choices = refusal(&read(&source, &start).unwrap_err(), &start, Language::En).choices;
        assert!(
            !choices.is_empty() && choices.iter().all(|choice| read(&source, &choice.settings).is_ok()),
            "{source:?}"
        );
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_eq!(
        try_read(&("1,".repeat(MOST_COLUMNS + 1) + "\n").repeat(2)).unwrap_err(),
        ReadError::TooLarge(Limit::Columns)
    );
    let header = (0..10_000).map(|place| format!("q{place}")).collect::<Vec<_>>().join("\t");
    let sparse = format!("{header}\n{}1\t2\n", "\n".repeat(MOST_CELLS / 10_000));
    assert_eq!(
        read_with(&sparse, json!({ "shape": "records", "firstRow": 1 })).unwrap_err(),
        ReadError::TooLarge(Limit::Cells)
    );
    let long = table(",a,b", 2 * MOST_LEVELS, |row| format!("r{row},1,2"));
    assert_eq!(read_with(&long, json!({ "shape": "counts" })).unwrap_err(), ReadError::TooLarge(Limit::TableSide));
    assert_eq!(records(&long).categories("row").unwrap_err(), ReadError::TooManyLevels { column: "row".into() });
}
