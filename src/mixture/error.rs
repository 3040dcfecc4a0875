//! What can stop a class analysis or one of its parts, and what its user should know when it runs.

use strum::IntoStaticStr;

use super::settings::Family;

#[derive(Clone, Debug, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub enum ClassError {
    NeedsRecords,
    NoItems {
        left_out: Vec<String>,
    },
    NoRows,
    ColumnUsedTwice {
        name: String,
    },
    EmptyList {
        key: &'static str,
    },
    TooManyNumericItems {
        most: usize,
    },
    TooManyCases {
        most: f64,
    },
    ValuesTooLarge {
        name: String,
    },
    /// The item has a value that its family cannot give.
    ImpossibleValue {
        name: String,
        family: Family,
        value: f64,
    },
    /// An ordinal item whose answers have no known order.
    UnorderedItem {
        name: String,
    },
    /// Rivals with traits were asked for, of items that are not all ordinal or binary.
    TraitsNeedOrder,
    ConstantColumn {
        name: String,
    },
    CollinearCovariate {
        name: String,
    },
    TooManyTerms {
        most: usize,
    },
    TooManyGroups {
        name: String,
        most: usize,
    },
    /// The classes were made from this column, so they differ on it by construction.
    ColumnIsItem {
        name: String,
    },
    NeedsTwoClasses,
    /// Some class is never the likeliest, so the errors of assignment cannot be undone.
    ClassesTooBlurred,
    NoSuchModel {
        classes: usize,
    },
    NoSoundModel,
    BootstrapNeedsPlainCases,
    BootstrapTooLarge {
        most: f64,
    },
    TooManyParameters {
        most: usize,
    },
    SingularInformation,
    TooManyItemPairs {
        most: usize,
    },
}

#[derive(Clone, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub enum ClassNotice {
    ConstantItems { names: Vec<String> },
    IdentifierItems { names: Vec<String> },
    AnswersOffScale { labels: Vec<String> },
    BlankRows { cases: f64 },
    RowsLackCovariates { cases: f64 },
    RowsLackColumn { names: Vec<String>, cases: f64 },
    KishWeights { cases: f64, effective: f64 },
    AbsentColumns { names: Vec<String> },
    FarValue { name: String, value: f64 },
    UnseenLevels { name: String, labels: Vec<String> },
}
