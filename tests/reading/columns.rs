//! Types, levels, missing values and doubts in records.

use latentable::data::{Kind, MISSING, ReadError};
use serde_json::json;

use crate::support::*;

/// A column `x` that goes round these answers, beside another.
fn cycle(answers: &[&str], rows: usize) -> String {
    table("group\tx", rows, |row| format!("{}\t{}", ["a", "b"][row % 2], answers[row % answers.len()]))
}

#[test]
fn levels_take_their_natural_order_whatever_the_order_of_the_rows() {
    let cases: [(&[&str], bool); 11] = [
        (&["-2", "1", "2", "10"], true),
        (&["低い", "普通", "高い"], true),
        (&["never", "Sometimes", "OFTEN"], true),
        (&["Disagree", "Neutral", "Agree", "Don't know"], false),
        (&["Under 18", "18-29", "30-44", "65+"], true),
        (&["<20", "20-29", ">=30"], true),
        (&["20歳未満", "20代", "100歳以上"], true),
        (&["$500-$999", "$1,000-$4,999", "$5,000 or more"], true),
        (&["2 Quite well", "10 Badly"], true),
        (&["item 2", "Item 10", "other things"], false),
        (&["1", "2", "10", "refused"], false),
    ];
    for (labels, ordered) in cases {
        let reversed: Vec<&str> = labels.iter().copied().rev().collect();
        for answers in [labels, &reversed] {
            let records = records(&cycle(answers, 40));
            let found = records.categories("x").unwrap();
            assert_eq!(
                (found.labels, found.ordered),
                (labels.iter().map(|label| label.to_string()).collect(), ordered)
            );
        }
    }
}

#[test]
fn spellings_of_one_answer_are_one_level() {
    let labels = |answers: &[&str]| records(&cycle(answers, 30)).categories("x").unwrap().labels;
    assert_eq!(labels(&["1.0", "1", "２", "2"]), ["1", "2"]);
    assert_eq!(labels(&["01", "02"]), ["01", "02"]);
    assert_eq!(labels(&["café", "cafe\u{301}", "café", "tea"]), ["café", "tea"]);
    assert_eq!(labels(&["AA", "Aa", "aa"]).len(), 3);
    assert_eq!(labels(&["1.1", "1.10", "1.2", "none"]).len(), 4);
    assert_eq!(
        as_records(choose(&cycle(&["yes", "Yes", "no"], 30), "spellingsMerged")).categories("x").unwrap().labels.len(),
        3
    );
}

#[test]
fn naming_a_column_overrides_its_type() {
    let records = records(&table("age,rating,city", 3000, |row| {
        format!("{},{},{}", row % 400, row % 5, ["Oslo", "Rome"][row % 2])
    }));
    assert_eq!(
        records.variables().iter().map(|variable| variable.kind).collect::<Vec<_>>(),
        [Kind::Numeric, Kind::Categorical, Kind::Categorical]
    );
    let ages = records.categories("age").unwrap();
    assert_eq!((ages.labels.len(), &ages.labels[ages.codes[799] as usize][..]), (400, "399"));
    assert_eq!(records.numbers("rating").unwrap()[7], 2.0);
    assert_eq!(
        records.numbers("city").unwrap_err(),
        ReadError::NotANumber { column: "city".into(), row: 2, value: "Oslo".into() }
    );
    assert!(matches!(records.numbers("Age"), Err(ReadError::UnknownColumn { .. })));
}

#[test]
fn identifiers_dates_and_free_text_are_never_proposed() {
    for rows in [30, 5000] {
        let header = "serial,customerId,code,when,day,mail,remark,same,q1,q2,q3,year";
        let row = |row: usize| {
            let (serial, day) = (1000 + (row * 7) % rows, row % 28 + 1);
            let others = format!(
                "A-{row},2025-01-{day:02} 10:00,{day} Mar 2025,u{row}@example.org,I liked part {row} of it.,yes"
            );
            format!("{serial},{},{others},{},{},{},{}", row * 13, row % 2, row % 3, row % 5, 2020 + row % 3)
        };
        assert_eq!(records(&table(header, rows, row)).proposed_items().0, ["q1", "q2", "q3", "year"]);
        assert!(
            records(&table(header, rows, row)).variables()[..7].iter().all(|variable| variable.kind == Kind::Ignored)
        );
    }
    for labels in [["5 to 10 marks", "11 to 20 marks"], ["Yes, I agree with it.", "No, I do not."], ["1/2", "3/4"]] {
        assert_eq!(records(&cycle(&labels, 30)).variables()[1].kind, Kind::Categorical, "{labels:?}");
    }
}

#[test]
fn text_among_numbers_is_asked_about_however_late_it_comes() {
    for rows in [40, 4000] {
        let text =
            table("x,y", rows, |row| format!("{},a", if row + 1 == rows { "<5".into() } else { format!("{row}.25") }));
        assert_eq!(doubts(&text), ["textAmongNumbers"]);
        assert_eq!(
            records(&text).numbers("x").unwrap_err(),
            ReadError::NotANumber { column: "x".into(), row: rows + 1, value: "<5".into() }
        );
        assert!(as_records(choose(&text, "textAmongNumbers")).numbers("x").unwrap()[rows - 1].is_nan());
    }
}

#[test]
fn codes_far_from_the_other_numbers_are_asked_about() {
    for answers in
        [&["1", "2", "3", "9"][..], &["1", "2", "99"], &["0", "1", "-9"], &["1", "2", "3", "4", "5", "8", "9"]]
    {
        assert_eq!(doubts(&cycle(answers, 40)), ["suspectedCodes"], "{answers:?}");
    }
    let numbers = |range: std::ops::Range<i32>| range.map(|number| number.to_string()).collect::<Vec<_>>();
    for answers in [numbers(1..10), numbers(0..11), numbers(-3..4), numbers(60..100), numbers(-1..2)] {
        assert_eq!(
            doubts(&cycle(&answers.iter().map(String::as_str).collect::<Vec<_>>(), 120)),
            [""; 0],
            "{answers:?}"
        );
    }
    let heights =
        table("height,sex", 2000, |row| format!("{},f", if row == 1500 { 999.0 } else { 150.0 + row as f64 / 50.0 }));
    assert!(as_records(choose(&heights, "suspectedCodes")).numbers("height").unwrap()[1500].is_nan());
}

#[test]
fn an_ambiguous_decimal_mark_is_asked_about() {
    let text = table("x;y", 20, |row| format!("{}.{};a", row + 1, 234 + row));
    assert_eq!((doubts(&text), records(&text).numbers("x").unwrap()[0]), (vec!["decimalMark"], 1.234));
    assert_eq!(as_records(choose(&text, "decimalMark")).numbers("x").unwrap()[0], 1234.0);
    assert_eq!(doubts(&text.replace(';', ",")), [""; 0]);
}

#[test]
fn a_body_s_weight_is_a_measurement() {
    let text = table("height,weight", 30, |row| format!("{}.5,{}.5", 150 + row, 50 + row));
    assert_eq!((records(&text).proposed_items().1.len(), doubts(&text)), (2, vec![]));
}

#[test]
fn lists_of_codes_can_be_split() {
    let text = cycle(&["1,3", "2", "1,2,3", "3", "", "2,3"], 30);
    assert_eq!(doubts(&text), ["multiSelect"]);
    let split = as_records(choose(&text, "multiSelect"));
    assert_eq!(names(&split), ["group", "x - 1", "x - 2", "x - 3"]);
    assert_eq!(split.categories("x - 3").unwrap().codes[..6], [1, 0, 1, 1, MISSING, 1]);
    assert_eq!(doubts(&cycle(&["Rent, private", "Rent, public", "Own"], 30)), [""; 0]);
}

#[test]
fn missing_codes_match_as_numbers_and_as_text() {
    let records =
        as_records(read_with(&cycle(&["1", "99.0", "-9", "Refused"], 8), json!({ "missing": [99, "-9", "refused"] })));
    assert_eq!(records.categories("x").unwrap().codes[..4], [0, MISSING, MISSING, MISSING]);
}

#[test]
fn frequencies_and_amounts_in_mixed_units_go_from_low_to_high() {
    let scales: [&[&str]; 10] = [
        &["1回/月", "1回/週", "3回/週", "1回/日"],
        &["<1/month", "1-3/month", "1/week", "1/day", "2+/day"],
        &[
            "Quarterly",
            "Fortnightly",
            "1 per week",
            "Three times a week",
            "Most days",
            "Twice a day",
            "Four times a day",
        ],
        &["月1日未満", "月1〜3日", "週1日", "週5日以上"],
        &["Less than 6 months", "6-12 months", "1-2 years", "More than 5 years"],
        &["30分未満", "30分〜1時間", "2時間以上"],
        &["3,000円未満", "5,000〜1万円", "1〜3万円", "3万円以上"],
        &[
            "利用しない",
            "年に数回",
            "2〜3か月に1回",
            "月に1回程度",
            "月に2〜3回",
            "週に1〜2回",
            "週4回以上",
            "ほぼ毎日",
            "1日に2回以上",
        ],
        &[
            "Never",
            "Less than once a month",
            "Once a month",
            "Every 2 weeks",
            "Once or twice a week",
            "3-4 times a week",
            "Daily",
        ],
        &["1. Every day", "2. Once a week", "3. Never"],
    ];
    for scale in scales {
        let records = records(&table("id,often", 45, |row| format!("{row},\"{}\"", scale[row * 11 % scale.len()])));
        let categories = records.categories("often").unwrap();
        assert_eq!(
            (categories.labels, categories.ordered),
            (scale.iter().map(|label| label.to_string()).collect(), true)
        );
    }
}

#[test]
fn a_minus_after_an_amount_makes_it_negative() {
    let records = records(&table("kind,amount", 400, |row| format!("k{},{row}.25{}", row % 3, ["", "-"][row % 2])));
    assert_eq!(records.numbers("amount").unwrap()[398..], [398.25, -399.25]);
}

#[test]
fn background_columns_are_not_proposed_beside_enough_items() {
    let proposed = |header: &str| {
        records(&table(header, 60, |row| format!("{},{},{},{},{}", row % 2, row % 3, row % 4, row % 5, row / 30)))
            .proposed_items()
            .0
    };
    assert_eq!(proposed("Gender,q1,居住地域,q2,q3"), ["q1", "q2", "q3"]);
    assert_eq!(proposed("sex,age_group,region,q1,q2").len(), 5);
}

#[test]
fn a_slip_far_beyond_all_other_numbers_is_asked_about() {
    let weights = |slips: &[&str]| {
        table("weight_kg,x", 400, |row| {
            format!("{},{}", slips.get(row).map_or(format!("{}.5", 50 + row % 47), |slip| slip.to_string()), row % 3)
        })
    };
    for slips in [&["6100"][..], &["9999", "610.5"], &["-700"]] {
        assert_eq!(doubts(&weights(slips)), ["suspectedCodes"], "{slips:?}");
        let mended = as_records(choose(&weights(slips), "suspectedCodes"));
        assert_eq!(mended.variables()[0].summary.missing, slips.len() as f64);
    }
    // Neither a long tail nor a small group far away is a slip.
    let incomes = table("income", 500, |row| format!("{:.1}", 1e6 / (row as f64 + 1.0)));
    let far_group =
        table("x", 500, |row| format!("{:.2}", row as f64 / 100.0 + if row % 50 == 0 { 900.0 } else { 0.0 }));
    assert_eq!([weights(&["140"]), incomes, far_group].map(|text| doubts(&text)), [[""; 0]; 3]);
}
