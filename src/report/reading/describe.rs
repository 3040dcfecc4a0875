//! The result of the command's `describe`.

use serde::Serialize;
use serde_json::{Value, json};
use tsify::Tsify;

use crate::data::{Content, Dataset, Kind, Variable};

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct LevelCount {
    pub label: String,
    pub count: f64,
}

/// Counts are of the rows in use, by their frequencies and without survey weights.
pub fn describe(dataset: &Dataset) -> Value {
    let mut description = match &dataset.content {
        Content::Counts(table) => {
            let row = |counts: &[f64]| counts.iter().copied().map(count).collect::<Value>();
            let counts: Value = table.counts.chunks(table.columns.labels.len()).map(row).collect();
            json!({ "rows": table.rows.labels, "columns": table.columns.labels, "counts": counts })
        }
        Content::Records(records) => json!({
            "count": records.count_column(),
            "weight": records.weight_column(),
            "variables": records.variables().iter().map(variable).collect::<Value>(),
        }),
    };
    description["shape"] = json!(dataset.shape());
    description["n"] = count(dataset.cases());
    description
}

fn variable(variable: &Variable) -> Value {
    let levels = variable.summary.levels.iter().filter(|(_, cases)| variable.kind == Kind::Categorical && *cases > 0.0);
    json!({
        "name": variable.name,
        "label": variable.label,
        "type": variable.kind,
        "ordered": variable.ordered && variable.kind == Kind::Categorical,
        "missing": count(variable.summary.missing),
        "levels": levels.map(|(label, cases)| json!({ "label": label, "count": count(*cases) })).collect::<Value>(),
        "mean": variable.summary.mean,
    })
}

/// A whole count is written without ".0".
fn count(value: f64) -> Value {
    if value as u64 as f64 == value { (value as u64).into() } else { value.into() }
}
