use std::time::Duration;

use latentable::data::Source;
use latentable::report::{Block, Language, SectionId};
use latentable::session::{ExportKind, Failure, Session};
use latentable::study::{Scope, Settings};
use serde_json::Value;

pub fn fixture(path: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn try_run(source: Source, settings: Settings) -> (Session, Result<Value, Failure>) {
    let mut session = Session::new(source, Scope::Recommended);
    let result = session.run(settings, Language::En, &|| Duration::ZERO);
    (session, result)
}

pub fn run(text: &str, settings: Value) -> Session {
    try_run(Source::from_text(text.into()), Settings::from_value(settings).unwrap()).0
}

pub fn blocks(session: &Session, language: Language) -> Vec<Block> {
    let unfolded = |block| match block {
        Block::Fold { blocks, .. } => blocks,
        block => vec![block],
    };
    let document = session.document(language).unwrap();
    document.outline().iter().flat_map(|heading| document.section(heading.id)).flat_map(unfolded).collect()
}

pub fn export(session: &Session, kind: ExportKind) -> String {
    String::from_utf8(session.export(kind, &Default::default(), Language::En).unwrap()).unwrap()
}

#[track_caller]
pub fn assert_says(report: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(report.contains(phrase), "{phrase:?} is not in:\n{report:.1000}");
    }
}

/// All the words of the document in English, as the report has them.
pub fn report(text: &str, settings: Value) -> String {
    export(&run(text, settings), ExportKind::Report)
}

pub fn result(text: &str, settings: Value) -> Value {
    try_run(Source::from_text(text.into()), Settings::from_value(settings).unwrap()).1.unwrap()
}

pub fn section(session: &Session, id: SectionId) -> Vec<Block> {
    session.document(Language::En).unwrap().section(id)
}

/// A section's sentences and the cells of its tables, a line each.
pub fn words(session: &Session, id: SectionId) -> String {
    let lines = |block: Block| match block {
        Block::Headline { text } | Block::Paragraph { text } => vec![text],
        Block::Note { title, text, .. } => vec![format!("{} {text}", title.unwrap_or_default())],
        Block::Points { points } => points.into_iter().map(|point| point.text).collect(),
        Block::Table { table } => table.rows.iter().map(|row| row.cells.join(" | ")).collect(),
        _ => Vec::new(),
    };
    section(session, id).into_iter().flat_map(lines).collect::<Vec<_>>().join("\n")
}

/// `base` with the keys of `more` added.
pub fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}
