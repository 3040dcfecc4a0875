use std::time::Duration;

use latentable::data::Source;
use latentable::report::{Block, Language};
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
        assert!(report.contains(phrase), "the report lacks {phrase:?}");
    }
}

/// All the words of the document in English, as the report has them.
pub fn report(text: &str, settings: Value) -> String {
    export(&run(text, settings), ExportKind::Report)
}
