//! Results as one document of sentences, tables and chart descriptions, in either language.

mod classes;
mod document;
mod doubts;
mod entry;
pub mod figure;
pub(crate) mod format;
mod glossary;
mod messages;
pub(crate) mod preparation;
pub mod reading;
mod table;

pub(crate) use crate::language::tr;
pub use crate::language::{Language, Message, Worded};
pub use classes::{ClassDocument, ClassShape, class_names, given_names, shapes};
pub use document::{
    Block, Card, Change, Column, Control, ControlStyle, Document, Heading, Naming, Point, Row, SectionId, Table, Tone,
};
pub use doubts::WithDoubts;
pub use entry::Entry;
pub(crate) use entry::entries;
pub use figure::Chart;
pub use table::TableDocument;

/// The last sentence of a methods paragraph.
fn software(settings: &crate::study::Settings, language: Language) -> String {
    let (version, seed) = (env!("CARGO_PKG_VERSION"), settings.seed());
    tr!(
        language,
        "The analysis used Latentable {version} with seed {seed}.",
        "分析にはLatentable {version}（乱数シード {seed}）を用いた。"
    )
}
