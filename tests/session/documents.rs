//! What the document says where the obvious wording would mislead.

use latentable::chart::{Drawing, Theme, guess_width};
use latentable::report::{Block, Language};
use serde_json::json;

use crate::common::*;

#[track_caller]
fn assert_says(report: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(report.contains(phrase), "the report lacks {phrase:?}");
    }
}

fn table(text: &str) -> String {
    report(text, json!({ "analysis": "crosstab" }))
}

#[test]
fn no_evidence_is_never_called_independence() {
    let report = table(&"10,10,10,10,10\n".repeat(5));
    assert_says(&report, &["no clear evidence", "its interval is no evidence of an association"]);
    assert!(!report.contains("are independent"));
}

#[test]
fn the_size_of_an_effect_comes_before_its_bayes_factor() {
    let report = table("5000,100\n100,5000");
    assert!(report.find("strong association").unwrap() < report.find("10^2,6").unwrap());
}

#[test]
fn thin_and_one_sided_tables_are_explained() {
    assert_says(&table("0,1\n1,98"), &["too few cases"]);
    assert_says(&table("80,20"), &["at least two levels", ">80</td>"]);
}

#[test]
fn a_bayes_factor_that_disagrees_is_explained() {
    // Two correlated ratings of 11 and 7 levels, at their expected counts.
    let count = |i: f64, j: f64| {
        (50.0
            * (-0.5 * ((i - 7.0) / 1.8).powi(2) - 0.5 * ((j - 4.5) / 1.1).powi(2) + 0.2 * (i - 7.0) * (j - 4.5)).exp())
        .round()
    };
    let row = |i: u8| {
        format!("{i},{}\n", (0..7_u8).map(|j| count(i.into(), j.into()).to_string()).collect::<Vec<_>>().join(","))
    };
    let report = table(&format!(",0,1,2,3,4,5,6\n{}", (0..11).map(row).collect::<String>()));
    assert_says(&report, &["There is a ", "Bayes factor leans the other way"]);
}

#[test]
fn doubtful_fits_say_so() {
    let tied = format!("a,b,c,d\n{}", "1,1,0,0\n0,0,1,1\n1,0,1,0\n0,1,0,1\n".repeat(25));
    assert_says(
        &report(&tied, json!({ "analysis": "classes", "classes": [2] })),
        &["Different solutions fit equally well", "cannot be relied on", "a: 1"],
    );
    assert_says(
        &report(&tied, json!({ "analysis": "classes", "classes": [3] })),
        &["Not identified", "sound enough to recommend"],
    );
    let collapsed = format!("x\n{}4\n5\n6\n7\n8", "1\n".repeat(10));
    assert_says(
        &report(&collapsed, json!({ "analysis": "classes", "numeric": ["x"], "classes": [1, 2], "covariance": ["V"] })),
        &["collapsed", "recommended"],
    );
}

#[test]
fn a_chart_has_its_values_as_a_table_and_on_hover() {
    let session = run(",x,y\na,60,40\nb,40,60", json!({ "analysis": "crosstab" }));
    let Some(Block::Figure { chart, .. }) =
        blocks(&session, Language::En).into_iter().find(|block| matches!(block, Block::Figure { .. }))
    else {
        panic!("no chart")
    };
    assert_eq!(chart.table("").rows[0].cells, ["a", "▲ 60", "▼ 40"]);
    let drawing = Drawing::new(&chart, 360.0, Theme::Light, &guess_width);
    assert!(
        drawing.region_at(350.0, drawing.height - 10.0).unwrap().hint.starts_with("b × y\n60 cases, 50.0 expected")
    );
}

#[test]
fn an_ab_test_leads_with_its_rates() {
    assert_says(
        &table(",Yes,No\nA,120,1880\nB,190,1810"),
        &["weak association", "“Yes” is 9.5% in “B” against 6.0% in “A”"],
    );
    assert_says(&table(",Yes,No\nA,120,1880\nB,147,1853"), &["no clear evidence", "It is borderline"]);
}
