//! What a user can choose about a cross table.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::DesignEffects;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct TableSettings {
    /// The column of records whose answers become the rows.
    pub rows: Option<String>,
    pub columns: Option<String>,
    /// A third column, for each of whose answers the table is made again.
    pub split: Option<String>,
    /// Also rank every other column by its association with `rows`.
    pub scan: bool,
    /// Show blank answers as a level instead of leaving their cases out.
    pub blanks: bool,
    /// What the rows and the columns of a table of counts are called, as it was pasted.
    pub row_name: Option<String>,
    pub column_name: Option<String>,
    pub transpose: bool,
    pub fixed: Fixed,
    pub prior: Option<PriorChoice>,
    pub margins: Margins,
    /// For a table of weighted counts. From records with survey weights they are worked out.
    pub design_effects: DesignEffects,
}

/// What was fixed when the data were collected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Fixed {
    #[default]
    Total,
    Rows,
    Columns,
    Both,
    None,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(untagged, expecting = "expected a number, rows of numbers, or a table as text")]
pub enum PriorChoice {
    PerCell(f64),
    /// Pseudo-counts by position.
    Counts(Vec<Vec<f64>>),
    /// Pseudo-counts as a pasted table, matched by label.
    Pasted(String),
}

/// Where a gap's row and column probabilities come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Margins {
    /// The same draw as the cell.
    #[default]
    Joint,
    /// Posteriors of their own, which overstates the gap's sd.
    Separate,
}

/// The cell to look at closely.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct CellChoice {
    pub row: Option<String>,
    pub column: Option<String>,
    /// The smallest gap that matters, as a probability.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<f64>,
}

/// Two groups to compare on one outcome. Groups are rows, or columns where those are fixed or the rows are conversions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct ContrastChoice {
    pub group: Option<String>,
    /// `None` is all the other groups together.
    pub against: Option<String>,
    pub outcome: Option<String>,
}
