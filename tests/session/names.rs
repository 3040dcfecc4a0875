//! The names of classes survive a change of the fit, and reach every output.

use latentable::report::{Block, Chart, Language, Naming, SectionId};
use latentable::session::{ExportKind, Session};
use latentable::study::Settings;
use serde_json::{Value, json};

use crate::common::*;

fn text() -> String {
    let rows = [("x,x,x,1,p,p", 40), ("x,x,x,2,q,q", 50), ("y,y,y,1,p,q", 30), ("y,y,y,1,q,p", 30)];
    format!("a,b,c,site,d,e\n{}", rows.map(|(row, times)| format!("{row}\n").repeat(times)).concat())
}

fn naming(session: &Session) -> Naming {
    let naming = section(session, SectionId::Answer).into_iter().find_map(|block| match block {
        Block::Classes { naming, .. } => Some(naming),
        _ => None,
    });
    naming.unwrap()
}

/// The settings after a name has been typed on a card.
fn typed(settings: Value, naming: &Naming, class: usize, name: &str) -> Value {
    let view = Settings::from_value(settings.clone()).unwrap().view;
    with(settings, naming.rename(&view, class, name, Language::En).settings)
}

/// Both names are typed before the cards are written again.
fn named([first, second]: [&str; 2]) -> Value {
    let settings =
        json!({ "analysis": "classes", "categorical": ["a", "b", "c"], "classes": [1, 2], "model": { "classes": 2 } });
    let naming = naming(&run(&text(), settings.clone()));
    typed(typed(settings, &naming, 0, first), &naming, 1, second)
}

fn names(session: &Session) -> Vec<String> {
    naming(session).names
}

#[test]
fn typing_one_name_after_a_change_of_items_keeps_the_others() {
    let changed = with(named(["All x", "All y"]), json!({ "categorical": ["a", "b", "d"] }));
    let renamed = typed(changed.clone(), &naming(&run(&text(), changed)), 0, "Mostly x");
    assert_eq!(names(&run(&text(), renamed)), ["Mostly x", "All y"]);
}

#[test]
fn names_follow_their_classes_when_the_order_changes() {
    // The class of x is now the smaller one.
    let settings = with(named(["All x", "All y"]), json!({ "filters": [{ "column": "site", "keep": [1] }] }));
    let session = run(&text(), settings.clone());
    assert_eq!(names(&session), ["All y", "All x"]);
    assert_says(&words(&session, SectionId::Answer), &["The classes have changed since you named them"]);

    let confirmation = section(&session, SectionId::Answer).into_iter().find_map(|block| match block {
        Block::Controls { controls } => {
            controls[0].options.iter().find(|option| option.label.contains("names")).cloned()
        }
        _ => None,
    });
    let confirmed = run(&text(), with(settings, confirmation.unwrap().settings));
    assert_eq!(names(&confirmed), ["All y", "All x"]);
    assert!(!words(&confirmed, SectionId::Answer).contains("have changed"));
}

#[test]
fn a_name_is_not_given_to_a_class_that_is_nothing_like_it() {
    let session = run(&text(), with(named(["All x", "All y"]), json!({ "categorical": ["site", "d", "e"] })));
    assert_eq!(names(&session), ["", ""]);
    assert_says(&words(&session, SectionId::Answer), &["No class is now like “All x” and “All y”"]);
}

#[test]
fn two_classes_cannot_share_a_name() {
    assert_eq!(names(&run(&text(), named(["Same", "same "]))), ["Same", "same (2)"]);
    let listed = json!({ "analysis": "classes", "classes": [2], "names": { "2": ["Class 2", ""] } });
    assert_eq!(names(&run(&text(), listed)), ["Class 2 (2)", ""]);
}

#[test]
fn names_reach_the_chart_of_splits_and_the_draws() {
    let session = run(&text(), with(named(["All x", ""]), json!({ "compare": "site", "draws": 100 })));
    assert_says(&export(&session, ExportKind::Draws), &["probability[All x,1]", "gap[2,2]"]);
    let Some(Block::Figure { chart: chart @ Chart::Flow(_), .. }) = section(&session, SectionId::Search).pop() else {
        panic!("no splits")
    };
    assert_says(&chart.table("").tsv(), &["K = 2: All x"]);
}
