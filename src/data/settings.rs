//! Every choice that a user can make about reading. Whatever is unset is worked out from the data.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::declared::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct ReadSettings {
    /// The column with the number of cases in each row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<String>,
    /// The column of survey weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<String>,
    /// Codes that mean "missing" in every column of records but the count and the weight.
    #[serde(skip_serializing_if = "is_default")]
    pub missing: Vec<Code>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub separator: Option<Separator>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal: Option<Decimal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    /// The row at which the table starts, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_row: Option<u32>,
    /// The row at which it ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_row: Option<u32>,
    /// How many rows of headers it starts with; 0 for none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub header_rows: Option<u32>,
    /// Whether the first column of a table of counts holds labels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row_labels: Option<bool>,
    /// True leaves out a first or last row or column that equals the sums, whatever its label; false keeps all totals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub totals: Option<bool>,
    /// Reads what look like notes under the table as data.
    #[serde(skip_serializing_if = "is_default")]
    pub keep_notes: bool,
    /// Fills rows that end early with blanks.
    #[serde(skip_serializing_if = "is_default")]
    pub pad_rows: bool,
    /// Reads every cell without a count as 0, on the diagonal too.
    #[serde(skip_serializing_if = "is_default")]
    pub empty_as_zero: bool,
    /// Of two columns or rows of counts, reads one (visitors) as including the other (conversions), and subtracts.
    #[serde(skip_serializing_if = "is_default")]
    pub subtract_part: bool,
    /// Keeps apart answers that differ only in case or character width.
    #[serde(skip_serializing_if = "is_default")]
    pub keep_spellings: bool,
    /// By column name.
    #[serde(skip_serializing_if = "is_default")]
    #[tsify(type = "Record<string, VariableSettings>")]
    pub variables: BTreeMap<String, VariableSettings>,
    /// The rows of a table of counts.
    #[serde(skip_serializing_if = "is_default")]
    pub row_levels: LevelSettings,
    /// The columns of a table of counts.
    #[serde(skip_serializing_if = "is_default")]
    pub column_levels: LevelSettings,
    /// A row is used if it passes all of these.
    #[serde(skip_serializing_if = "is_default")]
    pub filters: Vec<Filter>,
    /// The codes of the doubts that were answered.
    #[serde(skip_serializing_if = "is_default")]
    pub answered: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct VariableSettings {
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    #[serde(skip_serializing_if = "is_default")]
    pub missing: Vec<Code>,
    /// Keeps as answers the likes of `NA`, and the codes that the file declares missing.
    #[serde(skip_serializing_if = "is_default")]
    pub keep_markers: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub levels: LevelSettings,
    /// Splits a multi-select answer at this text, into one 0/1 column an option.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub split_at: Option<String>,
    /// Reads a blank as 0 and any answer as 1.
    #[serde(skip_serializing_if = "is_default")]
    pub tick_box: bool,
}

/// Applied in the order of the fields. Labels that the data lack are passed over, so settings suit new data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct LevelSettings {
    /// From a level's label to its new one. Levels that end with the same label become one.
    #[serde(skip_serializing_if = "is_default")]
    #[tsify(type = "Record<string, string>")]
    pub merge: BTreeMap<String, String>,
    /// In records, these answers become missing.
    #[serde(skip_serializing_if = "is_default")]
    pub leave_out: Vec<String>,
    /// These come first, and the others follow as they were.
    #[serde(skip_serializing_if = "is_default")]
    pub order: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ordered: Option<bool>,
}

/// A row passes if it has a value in the column that meets every condition given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Filter {
    pub column: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keep: Option<Vec<Code>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
}

/// A value of a column. `99` and `"99"` mean the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(untagged, expecting = "expected a number or a text")]
pub enum Code {
    Number(f64),
    Text(String),
}

impl std::fmt::Display for Code {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Code::Number(number) => number.fmt(formatter),
            Code::Text(text) => text.fmt(formatter),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Categorical,
    Numeric,
    Ignored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Counts,
    Records,
    /// Records with a count column.
    Frequencies,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Separator {
    Tab,
    Comma,
    Semicolon,
    Bar,
    Spaces,
    /// One column.
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Decimal {
    #[default]
    Point,
    Comma,
}
