//! The changes of settings that a document's controls offer.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Analysis, Mark, ProfileView};
use crate::crosstab::{CellChoice, ContrastChoice, PriorChoice};
use crate::mixture::ModelChoice;

/// A new value for the setting of the same name. `None` restores its default.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    Analysis(Analysis),
    Weight(Option<String>),
    Rows(String),
    Columns(String),
    Split(Option<String>),
    Scan(bool),
    Prior(Option<PriorChoice>),
    /// The size of gap that matters stays as it is.
    Cell(CellChoice),
    Contrast(ContrastChoice),
    Classes(Vec<usize>),
    Ratings(bool),
    Covariates(Vec<String>),
    Factors(Vec<String>),
    Slopes(Vec<String>),
    Model(ModelChoice),
    Finish(Vec<ModelChoice>),
    Bootstrap(Option<usize>),
    Compare(Vec<String>),
    Predictors(Vec<String>),
    Reference(usize),
    Names(BTreeMap<String, Vec<String>>),
    NamedFits(BTreeMap<String, f64>),
    NamedMarks(BTreeMap<String, Vec<Vec<Mark>>>),
    Profile(ProfileView),
    Plotted(Vec<String>),
    Step(usize),
}

impl Edit {
    pub fn cell((row, column): (&str, &str)) -> Edit {
        Edit::Cell(CellChoice { row: Some(row.into()), column: Some(column.into()), size: None })
    }

    /// As one object of settings, which the page lays over its own.
    pub fn merged(edits: impl IntoIterator<Item = Edit>) -> Value {
        let keys = |edit: Edit| match serde_json::to_value(edit) {
            Ok(Value::Object(keys)) => keys,
            _ => unreachable!("an edit is written as its name and its value"),
        };
        edits.into_iter().flat_map(keys).collect::<Map<_, _>>().into()
    }
}
