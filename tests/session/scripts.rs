//! What the R scripts say, and when they are offered. `tests/product/scripts.test.js` runs them.

use latentable::report::Language;
use latentable::session::ExportKind;
use serde_json::json;

use crate::common::*;

#[test]
fn a_script_is_offered_only_for_a_model_that_r_can_fit() {
    let election = fixture("reference/mixtures/election.csv");
    let ratings = ["MORALG", "CARESG", "KNOWG"];
    for (mut settings, has_script) in [
        (json!({ "categorical": ratings, "covariates": ["AGE"] }), true),
        (json!({ "numeric": ["AGE"] }), true),
        (json!({ "categorical": ratings, "numeric": ["AGE"] }), false),
        (json!({ "numeric": ["AGE"], "covariates": ["GENDER"] }), false),
    ] {
        (settings["analysis"], settings["classes"], settings["starts"]) = (json!("classes"), json!([2]), json!(5));
        let session = run(&election, settings.clone());
        assert!(session.exports().contains(&ExportKind::Report), "{settings}");
        assert_eq!(session.exports().contains(&ExportKind::Script), has_script, "{settings}");
        assert_eq!(session.export(ExportKind::Script, &Default::default(), Language::En).is_ok(), has_script);
    }
}

/// The comments before the first line of code, as one text.
fn opening_comments(script: &str) -> String {
    script.lines().map_while(|line| line.strip_prefix("# ")).collect::<Vec<_>>().join(" ")
}

#[test]
fn open_doubts_stand_at_the_top_of_every_script() {
    let answer = |row: usize, item: usize| if row % 20 == item { 99 } else { 1 + (row / (item + 1) + row / 50) % 5 };
    let line = |row: usize| format!("{},{},{}\n", answer(row, 0), answer(row, 1), answer(row, 2));
    let text = format!("q1,q2,q3\n{}", (0..200).map(line).collect::<String>());
    for settings in [json!({ "analysis": "crosstab" }), json!({ "analysis": "classes", "classes": [1] })] {
        let session = run(&text, settings);
        let (doubts, script) = (session.doubts(Language::En), export(&session, ExportKind::Script));
        assert!(!doubts.is_empty());
        assert!(doubts.iter().all(|doubt| opening_comments(&script).contains(&doubt.message)), "{script}");
    }
}

#[test]
fn no_doubt_or_class_name_can_leave_its_comment_or_string() {
    use latentable::crosstab::{Crosstab, TableSettings, tabulate};
    use latentable::data::{ReadSettings, Source, read};

    let dataset = read(&Source::from_text(",x,y\na,6,4\nb,4,6".into()), &ReadSettings::default()).unwrap();
    let settings = TableSettings::default();
    let table = Crosstab::new(&tabulate(&dataset, &settings).unwrap(), &settings, Default::default(), &mut |_| ());
    let message = "a\nq()\rq()\u{2028}q()\u{85}q()\0q()".into();
    let doubt = latentable::report::Message { code: String::new(), message, doubt: true };
    let script = latentable::export::table_script(&table.unwrap(), &settings, &[doubt], Language::En);
    assert!(opening_comments(&script).ends_with("a q() q() q() q() q()"), "{script}");

    let settings = json!({ "analysis": "classes", "classes": [2], "names": { "2": ["a\"\nq()", "b\\"] } });
    let script = export(&run(&fixture("reference/mixtures/gss82.csv"), settings), ExportKind::Script);
    assert_says(&script, &[r#"classes <- c("a\"\U{a}q()", "b\\")"#]);
}
