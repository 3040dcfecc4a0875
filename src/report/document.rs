//! What every output renders: sections of sentences, tables, charts and the controls that change them.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::EnumString;
use tsify::Tsify;

use super::{Chart, Entry, Language, Worded};
use crate::study::{Edit, Mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, Tsify)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum SectionId {
    Answer,
    Scan,
    Groups,
    Ranking,
    Cell,
    Contrast,
    Cells,
    Measures,
    Classical,
    Mosaic,
    Predicted,
    Summary,
    Profiles,
    Models,
    Trust,
    Compare,
    Covariates,
    Rows,
    Estimates,
    Residuals,
    Bootstrap,
    Search,
    Methods,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Heading {
    pub id: SectionId,
    pub title: String,
    /// A folded section is worked out only when it is opened.
    pub folded: bool,
}

/// An analysis as sections that are worked out one at a time.
pub trait Document {
    fn outline(&self) -> Vec<Heading>;

    fn section(&self, id: SectionId) -> Vec<Block>;
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Block {
    Headline {
        text: String,
    },
    Paragraph {
        text: String,
    },
    Points {
        points: Vec<Point>,
    },
    Note {
        tone: Tone,
        title: Option<String>,
        text: String,
    },
    Table {
        table: Table,
    },
    Figure {
        title: String,
        caption: String,
        #[serde(serialize_with = "as_bytes")]
        #[tsify(type = "Uint8Array")]
        chart: Chart,
    },
    Classes {
        naming: Naming,
        cards: Vec<Card>,
    },
    Controls {
        controls: Vec<Control>,
    },
    /// Detail that the page shows on request.
    Fold {
        title: String,
        blocks: Vec<Block>,
    },
}

/// The page only hands a chart back to be drawn, so it travels as bytes.
fn as_bytes<S: serde::Serializer>(chart: &Chart, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(&postcard::to_allocvec(chart).map_err(serde::ser::Error::custom)?)
}

/// A finding that points up or down.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Point {
    pub up: bool,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Good,
    Info,
    Warning,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Card {
    /// "Class 2".
    pub number: String,
    pub share: String,
    pub traits: Vec<Point>,
    /// Said in place of the traits, if there are none.
    pub remark: Option<String>,
}

/// The names of one fit's classes, with all that the settings keep beside a name.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Naming {
    /// The model's key, and the fit's log-likelihood.
    pub key: String,
    pub fit: f64,
    /// By class; empty for a class that has none.
    pub names: Vec<String>,
    pub marks: Vec<Vec<Mark>>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Control {
    pub label: String,
    pub style: ControlStyle,
    pub options: Vec<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ControlStyle {
    Select,
    /// A few options side by side, of which one is selected.
    Switch,
    Checks,
    Buttons,
}

/// New values for some settings.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Change {
    pub label: String,
    #[tsify(type = "Settings")]
    pub settings: Value,
    pub selected: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
pub struct Table {
    pub title: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    pub note: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Column {
    pub title: String,
    pub numeric: bool,
    /// One line on what the statistic means.
    pub help: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Row {
    pub cells: Vec<String>,
    /// For each cell that is one of our numbers, the same unrounded.
    pub exact: Vec<Option<String>>,
    pub marked: bool,
    #[serde(default, deserialize_with = "forget")]
    pub change: Option<Change>,
}

impl Block {
    pub(super) fn paragraph(text: impl Into<String>) -> Block {
        Block::Paragraph { text: text.into() }
    }

    pub(super) fn note(tone: Tone, text: impl Into<String>) -> Block {
        Block::Note { tone, title: None, text: text.into() }
    }

    pub(super) fn notice(notice: &dyn Worded, language: Language) -> Block {
        Block::note(Tone::Info, notice.text(language))
    }

    pub(super) fn obstacle(error: &dyn Worded, language: Language) -> Block {
        Block::note(Tone::Warning, error.on_screen(language))
    }

    pub(super) fn figure(title: impl Into<String>, caption: impl Into<String>, chart: Chart) -> Block {
        Block::Figure { title: title.into(), caption: caption.into(), chart }
    }

    pub(super) fn controls(controls: Vec<Control>) -> Block {
        Block::Controls { controls }
    }

    pub(super) fn buttons(changes: Vec<Change>) -> Block {
        Block::controls(vec![Control::new("", ControlStyle::Buttons, changes)])
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Block {
        Block::Table { table }
    }
}

impl Control {
    pub(super) fn new(label: &str, style: ControlStyle, options: Vec<Change>) -> Control {
        Control { label: label.into(), style, options }
    }
}

impl Change {
    pub(super) fn new(label: impl Into<String>, edits: impl IntoIterator<Item = Edit>, selected: bool) -> Change {
        Change { label: label.into(), settings: Edit::merged(edits), selected }
    }
}

impl Column {
    pub(super) fn text(title: impl Into<String>) -> Column {
        Column { title: title.into(), numeric: false, help: None }
    }

    pub(super) fn number(title: impl Into<String>) -> Column {
        Column { numeric: true, ..Column::text(title) }
    }
}

impl Table {
    pub(super) fn new(title: impl Into<String>, columns: Vec<Column>) -> Table {
        Table { title: title.into(), columns, ..Table::default() }
    }

    /// Labelled rows of numbers under labelled columns.
    pub(super) fn matrix(
        title: &str,
        corner: &str,
        rows: &[String],
        columns: &[String],
        cell: &dyn Fn(usize, usize) -> Entry,
    ) -> Table {
        let mut table =
            Table::new(title, [Column::text(corner)].into_iter().chain(columns.iter().map(Column::number)).collect());
        for (i, label) in rows.iter().enumerate() {
            table.push([label.into()].into_iter().chain((0..columns.len()).map(|j| cell(i, j))).collect());
        }
        table
    }

    pub(super) fn push(&mut self, entries: Vec<Entry>) -> &mut Row {
        let (cells, exact) = entries.into_iter().map(|entry| (entry.shown, entry.exact)).unzip();
        self.rows.push(Row { cells, exact, marked: false, change: None });
        self.rows.last_mut().expect("a row was just added")
    }
}

impl Heading {
    /// From (id, title, is folded, is shown).
    pub(super) fn those_shown(sections: &[(SectionId, &str, bool, bool)]) -> Vec<Heading> {
        sections
            .iter()
            .filter(|section| section.3)
            .map(|&(id, title, folded, _)| Heading { id, title: title.into(), folded })
            .collect()
    }
}

/// A table comes back from the page only to be exported, which needs no buttons.
fn forget<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Change>, D::Error> {
    serde::de::IgnoredAny::deserialize(deserializer).map(|_| None)
}
