//! What is said of ratings, and that they stay ratings, or nominal, in whatever is stored.

use latentable::data::Source;
use latentable::export::Project;
use latentable::report::{Block, Language, SectionId};
use serde_json::{Value, json};

use crate::common::*;

/// The election's twelve ratings alone.
fn ratings() -> String {
    let first = |line: &str| line.split(',').take(12).collect::<Vec<_>>().join(",") + "\n";
    fixture("reference/mixtures/election.csv").lines().map(first).collect()
}

#[test]
fn the_election_is_a_continuum_of_two_traits() {
    let (session, result) =
        try_run(Source::from_text(ratings()), serde_json::from_value(json!({ "analysis": "classes" })).unwrap());
    let result = result.unwrap();
    assert_eq!(result["verdict"], json!({ "kind": "continuum", "groups": null }));
    assert_eq!((&result["rivals"][1]["dimensions"], &result["rivals"][1]["styles"]), (&json!(2), &json!(3)));
    let answer = words(&session, SectionId::Answer);
    assert_says(
        &answer,
        &["differ by degree", "2 sliding scales", "convenient slices", "12 items were treated as ratings"],
    );
    assert_says(
        &words(&session, SectionId::Methods),
        &["3 response styles", "partial credit", "slices of a continuum"],
    );
}

#[test]
fn a_card_gives_the_mean_in_the_answers_own_numbers_with_its_arrow() {
    // The answers are numbered from 0 with words, from 0 without, and from 1 in an order that the user reversed.
    let from_0 = ratings().replace('1', "0").replace('2', "1").replace('3', "2").replace('4', "3");
    let (header, rows) = from_0.split_once('\n').unwrap();
    let bare = format!("{header}\n{}", rows.replace(|letter: char| letter.is_alphabetic() || letter == ' ', ""));
    let reversed: Value = header
        .split(',')
        .map(|name| (name, json!({ "levels": { "order": ["3", "2", "1", "0"], "ordered": true } })))
        .collect();
    for (text, variables) in [(&from_0, json!({})), (&bare, json!({})), (&bare, reversed)] {
        let session = run(text, json!({ "analysis": "classes", "classes": [3], "styles": 1, "variables": variables }));
        let cards = section(&session, SectionId::Answer).into_iter().find_map(|block| match block {
            Block::Classes { cards, .. } => Some(cards),
            _ => None,
        });
        let points: Vec<_> = cards.unwrap().into_iter().flat_map(|card| card.traits).collect();
        assert!(points.iter().any(|point| point.up) && points.iter().any(|point| !point.up));
        for point in points {
            let words: Vec<&str> = point.text.split([':', ' ', '\u{a0}']).collect();
            let [own, all] = [4, 2].map(|from_end| words[words.len() - from_end].parse::<f64>().unwrap());
            let column = header.split(',').position(|name| name == words[0]).unwrap();
            let values: Vec<f64> = bare.lines().filter_map(|line| line.split(',').nth(column)?.parse().ok()).collect();
            assert!((all - values.iter().sum::<f64>() / values.len() as f64).abs() <= 0.05, "{}", point.text);
            assert_eq!((point.up, point.text.contains("towards")), (own > all, *text == from_0), "{}", point.text);
        }
    }
}

#[test]
fn links_and_version_1_projects_keep_their_families() {
    let family = |Project { source, settings }| try_run(source, settings).1.unwrap()["families"][0].clone();
    let proposed = json!({ "analysis": "classes", "classes": [2], "styles": 1 });
    let named = with(proposed.clone(), json!({ "categorical": ["MORALG", "CARESG", "KNOWG", "LEADG"] }));
    let through_link =
        |settings: &Value| Project::from_link(&run(&ratings(), settings.clone()).link(Language::En).unwrap().fragment);
    assert_eq!(family(through_link(&proposed).unwrap()), "ordinal");
    assert_eq!(family(through_link(&named).unwrap()), "nominal");
    assert_says(&words(&run(&ratings(), named), SectionId::Answer), &["the order of their answers was not used"]);
    let settings = json!({ "analysis": "classes", "classes": [2] });
    let stored = json!({ "format": "latentable", "version": 1, "source": { "text": ratings() }, "settings": settings });
    assert_eq!(family(Project::read(stored.to_string().as_bytes()).unwrap()), "nominal");
}

#[test]
fn a_link_keeps_the_names_of_a_model_with_styles() {
    let settings = json!({ "analysis": "classes", "classes": [2] });
    let fits = result(&ratings(), settings.clone());
    let best = &fits["fits"][fits["recommended"].as_u64().unwrap() as usize];
    assert_eq!(best["styles"], 3);
    let second = &fits["fits"][1];
    for (named, model) in [(best, Value::Null), (second, json!({ "classes": 2, "styles": 2 }))] {
        let names = json!({ "names": { "2": ["Left", "Right"] }, "namedFits": { "2": named["logLikelihood"] }, "model": model });
        let link = run(&ratings(), with(settings.clone(), names)).link(Language::En).unwrap();
        let Project { source, settings } = Project::from_link(&link.fragment).unwrap();
        assert_says(&words(&try_run(source, settings).0, SectionId::Methods), &["“Left” held", "“Right” held"]);
    }
}
