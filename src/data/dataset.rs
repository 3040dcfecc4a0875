//! What reading gives: a table of counts or rows of records, and how they were arrived at.

use serde::{Deserialize, Serialize};

use super::{History, ReadNotice, ReadSettings, Records, Separator, Shape};

#[derive(Clone, Debug)]
pub struct Dataset {
    pub content: Content,
    pub notices: Vec<ReadNotice>,
    pub layout: Layout,
    /// Those that it was read with.
    pub settings: ReadSettings,
    pub history: History,
}

#[derive(Clone, Debug)]
pub enum Content {
    Counts(CountTable),
    Records(Records),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub name: Option<String>,
    pub labels: Vec<String>,
    pub ordered: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CountTable {
    pub rows: Axis,
    pub columns: Axis,
    /// Row-major, finite and not negative.
    pub counts: Vec<f64>,
}

/// Where the table was found in the text.
#[derive(Clone, Debug)]
pub struct Layout {
    pub separator: Separator,
    /// From 1.
    pub first_row: usize,
    pub header_rows: usize,
    /// The first rows of the text, titles and headers included, as written.
    pub top: Vec<Vec<String>>,
}

impl Dataset {
    pub fn records(&self) -> Option<&Records> {
        match &self.content {
            Content::Records(records) => Some(records),
            Content::Counts(_) => None,
        }
    }

    pub fn shape(&self) -> Shape {
        match &self.content {
            Content::Counts(_) => Shape::Counts,
            Content::Records(records) if records.count_column().is_some() => Shape::Frequencies,
            Content::Records(_) => Shape::Records,
        }
    }

    /// The number of cases in use, before any survey weight.
    pub fn cases(&self) -> f64 {
        match &self.content {
            Content::Counts(table) => {
                self.history.weighting.as_ref().map_or(&table.counts, |weighting| &weighting.cases).iter().sum()
            }
            Content::Records(records) => records.cases(),
        }
    }
}
