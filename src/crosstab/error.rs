//! What can stop a cross table, and what its user should know when it runs.

use strum::IntoStaticStr;

use crate::data::ReadError;

#[derive(Clone, Debug, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub enum TableError {
    /// Records with fewer than two categorical columns, and none named.
    NeedsTwoColumns,
    SameColumnTwice {
        name: String,
    },
    /// Settings that name columns, given with a table of counts.
    NeedsRecords {
        key: &'static str,
    },
    NeedsTwoLevels {
        rows: usize,
        columns: usize,
    },
    TooManyLevels {
        name: Option<String>,
        levels: usize,
        most: usize,
    },
    TooManyCases {
        most: f64,
    },
    TooManyDraws {
        most: usize,
    },
    SeparateMarginsNeedTotal,
    PriorUnreadable(ReadError),
    PriorShape {
        rows: usize,
        columns: usize,
    },
    PriorLacksLevel {
        label: String,
    },
    UnknownLevel {
        label: String,
    },
}

#[derive(Clone, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub enum TableNotice {
    EmptyLevels { name: Option<String>, labels: Vec<String> },
    FractionalCounts,
    BlanksLeftOut { cases: f64 },
    KishWeights { cases: f64, effective: f64 },
    BayesFactorTooLarge,
    BayesFactorNeedsWholeCounts,
}
