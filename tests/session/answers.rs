//! Ordinary tables on which the arithmetic is easy and the words around it can go wrong.

use latentable::data::Source;
use latentable::report::{Block, Language, SectionId, Worded};
use latentable::session::ExportKind;
use latentable::study::Settings;
use serde_json::{Value, json};

use crate::common::*;

fn crosstab(more: Value) -> Value {
    with(json!({ "analysis": "crosstab", "detail": true }), more)
}

fn answer(text: &str, more: Value) -> String {
    words(&run(text, crosstab(more)), SectionId::Answer)
}

#[test]
fn a_scale_listed_from_high_to_low_keeps_its_direction() {
    let ratings = fixture("faults/ratings_high_first.tsv");
    let found = result(&ratings, crosstab(json!({})));
    assert_eq!(found["trend"], 1);
    assert!(["gamma", "tauB"].iter().all(|measure| found["measures"][measure]["observed"].as_f64().unwrap() > 0.15));
    assert_says(&answer(&ratings, json!({})), &["the higher one is, the higher the other"]);

    let worded = ",Never,Sometimes,Always\nStrongly agree,5,20,60\nAgree,20,40,20\nDisagree,60,20,5";
    assert_says(
        &answer(worded, json!({})),
        &["the higher the other", "The high ends are “Strongly agree” and “Always”"],
    );
}

#[test]
fn an_order_that_only_the_user_knows_is_worded_by_its_ends() {
    let text = ",Bronze,Silver,Gold\nCaptain,5,20,60\nSergeant,20,40,20\nPrivate,60,20,5";
    let ordered = json!({ "rowLevels": { "ordered": true }, "columnLevels": { "ordered": true } });
    assert_says(
        &answer(text, ordered),
        &["the nearer the first is to “Private”, the nearer the second tends to be to “Bronze”"],
    );
}

#[test]
fn an_experiment_is_about_its_conversions() {
    for (conversions, more) in [([500, 620, 510], json!({})), ([9000, 9300, 9010], json!({ "transpose": true }))] {
        let [a, b, c] = conversions;
        let text = format!(",Visitors,Conversions\nA,10000,{a}\nB,10000,{b}\nC,10000,{c}");
        let settings = with(json!({ "subtractPart": true }), more);
        let contrast = &result(&text, crosstab(settings.clone()))["contrast"];
        assert_eq!((&contrast["outcome"], &contrast["group"]), (&json!("Conversions"), &json!("B")));
        assert_says(&answer(&text, settings), &["highest rate is over 99.9% for “B”", "0.1% for “A”", "0.1% for “C”"]);
    }
}

#[test]
fn digits_follow_the_precision_and_files_are_not_rounded() {
    let session = run(",Yes,No\nA,240,199760\nB,310,199690", crosstab(json!({})));
    assert_says(&words(&session, SectionId::Contrast), &["+0.035 | [+0.016, +0.054]"]);
    assert_says(&words(&session, SectionId::Answer), &["0.155% in “B” against 0.120% in “A”"]);

    let huge = run(",Yes,No\nA,5005000,4995000\nB,5000000,5000000", crosstab(json!({})));
    assert_says(
        &words(&huge, SectionId::Answer),
        &["50.050% in “A” against 50.000% in “B”, a difference of 0.050 points"],
    );
    assert_says(&words(&huge, SectionId::Contrast), &["Ratio | 1.00"]);
    assert!(!words(&huge, SectionId::Contrast).contains("[1.00, 1.00]"));

    let Some(Block::Table { table }) =
        section(&run(",x,y\na,1,2\nb,2,2", crosstab(json!({}))), SectionId::Classical).into_iter().nth(2)
    else {
        panic!("no row percentages")
    };
    assert_says(&String::from_utf8(table.csv()).unwrap(), &["a,33.3333333333%,66.6666666667%"]);
    assert_says(&table.tsv(), &["a\t33.3%\t66.7%"]);
}

fn split(file: &str, column: &str) -> (Value, String) {
    let (text, more) =
        (fixture(&format!("faults/{file}")), json!({ "rows": "Treatment", "columns": "Outcome", "split": column }));
    (result(&text, crosstab(more.clone()))["reversal"].clone(), answer(&text, more))
}

#[test]
fn a_reversal_is_stated_with_each_groups_rates() {
    let (reversal, text) = split("simpson_clear.tsv", "Severity");
    assert_eq!(reversal, json!({ "kind": "reversed", "clear": true }));
    assert_says(&text, &["the difference reverses", "runs the other way in “Mild” (", "“Severe” ("]);

    let (reversal, text) = split("simpson_kidney.tsv", "Stone");
    assert_eq!(reversal, json!({ "kind": "reversed", "clear": false }));
    assert_says(
        &text,
        &[
            "may reverse",
            "82.6% in “PCNL” against 78.0% in “Open”",
            "“Large” (68.8% against 73.0%)",
            "“Small” (86.7% against 93.1%)",
            "could be chance",
        ],
    );

    let (reversal, text) = split("groups_opposite.tsv", "Stone");
    assert_eq!(reversal, json!({ "kind": "opposed", "clear": true }));
    assert_says(&text, &["the groups go opposite ways", "55.0% in", "It is higher in", "“Mild” (", "“Severe” ("]);
    assert!(!text.contains("the other way"), "{text}");

    assert_eq!(split("simpson_clear.tsv", "Sex").0, Value::Null);
}

#[test]
fn a_prior_in_force_gives_one_story() {
    let (data, prior) = (",Yes,No\nA,30,970\nB,52,948", json!({ "prior": "A,520,9480\nB,300,9700" }));
    let session = run(data, crosstab(prior.clone()));
    assert_says(
        &words(&session, SectionId::Answer),
        &["A prior is in force", "worth 20,000 cases", "“Yes” is 5.00% in “A” against 3.20% in “B”"],
    );
    assert_says(&words(&session, SectionId::Contrast), &["The probability that “A” is the higher is over 99.9%"]);
    assert_says(&words(&session, SectionId::Cell), &["with the prior"]);
    let cells = &result(data, crosstab(prior))["cells"];
    assert!(cells[0][0]["standsOut"] == true && cells[0][0]["gap"]["mean"].as_f64().unwrap() > 0.0);
    assert!(!answer(data, json!({ "prior": 1 })).contains("prior"));
}

#[test]
fn a_prior_may_have_the_layout_of_the_data() {
    let expected = result(",Yes,No\nA,30,970\nB,52,948", crosstab(json!({ "prior": [[520, 9480], [300, 9700]] })));
    let layouts = [
        (",Visitors,Conversions\nA,1000,30\nB,1000,52", ",Visitors,Conversions\nB,10000,300\nA,10000,520", true),
        (
            "arm,bought,n\nA,Yes,30\nA,No,970\nB,Yes,52\nB,No,948",
            "arm,bought,n\nA,Yes,520\nA,No,9480\nB,Yes,300\nB,No,9700",
            false,
        ),
    ];
    for (data, prior, subtract) in layouts {
        let found = result(data, crosstab(json!({ "prior": prior, "subtractPart": subtract })));
        let rate = |result: &Value| result["contrast"]["rate"]["mean"].as_f64().unwrap();
        assert!((rate(&found) - rate(&expected)).abs() < 2e-4, "{data}");
    }
}

#[test]
fn an_empty_cell_that_expects_next_to_nothing_gives_no_cell_a_direction() {
    for fixed in ["total", "rows", "columns"] {
        let found = result(",rash,none\ndrug,0,12\ncontrol,5,983", crosstab(json!({ "fixed": fixed })));
        for cell in found["cells"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap()) {
            assert_eq!((&cell["positive"], &cell["excludesZero"]), (&json!(0.5), &json!(false)), "{fixed}");
        }
    }
    let chosen = json!({ "cell": { "row": "control", "column": "none" } });
    let text = words(&run(",rash,none\ndrug,0,12\ncontrol,5,983", crosstab(chosen)), SectionId::Cell);
    assert_says(&text, &["983 cases where 983.06 would be expected", "too few cases to say"]);
}

#[test]
fn the_clearest_cells_are_listed_whether_high_or_low() {
    let zero = answer(",a,b,c,d,e\nA,0,25,25,25,25\nB,100,100,100,100,100", json!({}));
    assert_says(&zero, &["The clearest:\nIn “A”, “a” makes up 0%"]);
    assert_says(&answer(",a,b,c,d,e\nA,10,23,30,29,28\nB,89,100,105,90,96", json!({})), &["In “A”, “a” makes up 8%"]);
}

#[test]
fn an_open_doubt_stands_beside_the_answer() {
    let (text, settings) = (fixture("faults/codes99.csv"), json!({ "analysis": "classes", "classes": [2] }));
    assert_eq!(result(&text, settings.clone())["notices"][0]["doubt"], true);
    let session = run(&text, settings.clone());
    assert_says(words(&session, SectionId::Answer).lines().nth(1).unwrap(), &["Check this first", "99"]);
    let report = export(&session, ExportKind::Report);
    assert!(report.find("Check this first").unwrap() < report.find("What the classes look like").unwrap());
    assert!(run(&text, with(settings, json!({ "missing": [99] }))).doubts(Language::En).is_empty());
}

#[test]
fn errors_on_the_page_use_its_terms_and_units() {
    let settings = Settings::from_value(crosstab(json!({ "level": 1 }))).unwrap();
    let failure = try_run(Source::from_text("60,40\n40,60".into()), settings).1.unwrap_err();
    assert_says(&failure.on_screen(Language::En), &["“Interval level (%)” is 100", "from 50 to 99.9"]);
    assert_says(&failure.text(Language::En), &["“level” is 1", "from 0.5 to 0.999"]);
}

#[test]
fn visitors_include_conversions_as_rows_too() {
    let text = ",A,B\nVisitors,1000,1000\nConversions,400,600";
    let notices = result(text, crosstab(json!({})))["notices"].clone();
    assert!(
        notices.as_array().unwrap().iter().any(|notice| notice["code"] == "partOfWhole" && notice["doubt"] == true)
    );
    assert_says(
        &answer(text, json!({ "subtractPart": true })),
        &["“Conversions” is 60.0% in “B” against 40.0% in “A”", "2,000 cases"],
    );
}

#[test]
fn a_small_group_with_no_events_is_not_the_likeliest_to_be_highest() {
    let arms = ",Visitors,Conversions\nA,100000,500\nB,100000,620\nC,10,0";
    let contrast = result(arms, crosstab(json!({ "subtractPart": true })))["contrast"].clone();
    let highest = |arm: usize| contrast["groups"][arm]["highest"].as_f64().unwrap();
    assert!(highest(1) > 0.6 && (0.1..0.4).contains(&highest(2)), "{contrast}");
    // Ten cases cannot rule out a rate of 15%.
    assert!(contrast["groups"][2]["rate"]["upper"].as_f64().unwrap() > 0.15);

    let (trial, choice) = (",rash,none\ndrug,0,12\ncontrol,5,99995", json!({ "group": "drug", "outcome": "rash" }));
    let contrast = result(trial, crosstab(json!({ "contrast": choice })))["contrast"].clone();
    let ratio = |end: &str| contrast["ratio"][end].as_f64().unwrap();
    assert!((0.2..0.8).contains(&contrast["higher"].as_f64().unwrap()) && ratio("lower") < 1.0 && ratio("upper") > 1.0);
    assert_says(&answer(trial, json!({})), &["0.005% in “control”"]);
}

#[test]
fn a_level_without_cases_is_named_with_its_variable() {
    let text =
        format!("flies,reclines\n{}", "Never,\nOften,Never\nOften,Always\nSeldom,Never\nSeldom,Always\n".repeat(9));
    assert_says(&report(&text, crosstab(json!({}))), &["“Never” of “flies”"]);
}

#[test]
fn a_tiny_arm_does_not_hide_the_difference_between_two_large_ones() {
    let found = result(",A,B,C\nNo,99500,99380,10\nYes,500,620,0", crosstab(json!({})));
    for row in 0..2 {
        assert_eq!([0, 1, 2].map(|arm| found["cells"][row][arm]["standsOut"] == true), [true, true, false]);
    }
}
