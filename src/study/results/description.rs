//! The result of `describe`. Counts are of the rows in use, by their frequencies and without survey weights.

use serde::Serialize;

use super::Count;
use crate::data::{Content, Dataset, Kind, Shape, Variable};

#[derive(Serialize)]
pub struct Description<'a> {
    shape: Shape,
    n: Count,
    #[serde(flatten)]
    content: Described<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Described<'a> {
    Counts { rows: &'a [String], columns: &'a [String], counts: Vec<Vec<Count>> },
    Records { count: Option<&'a str>, weight: Option<&'a str>, variables: Vec<DescribedVariable<'a>> },
}

#[derive(Serialize)]
struct DescribedVariable<'a> {
    name: &'a str,
    label: Option<&'a str>,
    #[serde(rename = "type")]
    kind: Kind,
    ordered: bool,
    missing: Count,
    levels: Vec<DescribedLevel<'a>>,
    mean: Option<f64>,
}

#[derive(Serialize)]
struct DescribedLevel<'a> {
    label: &'a str,
    count: Count,
}

impl<'a> Description<'a> {
    pub fn of(dataset: &'a Dataset) -> Self {
        let content = match &dataset.content {
            Content::Counts(table) => {
                let row = |counts: &[f64]| counts.iter().copied().map(Count).collect();
                let counts = table.counts.chunks(table.columns.labels.len()).map(row).collect();
                Described::Counts { rows: &table.rows.labels, columns: &table.columns.labels, counts }
            }
            Content::Records(records) => Described::Records {
                count: records.count_column(),
                weight: records.weight_column(),
                variables: records.variables().iter().map(DescribedVariable::of).collect(),
            },
        };
        Description { shape: dataset.shape(), n: Count(dataset.cases()), content }
    }
}

impl<'a> DescribedVariable<'a> {
    fn of(variable: &'a Variable) -> Self {
        let is_categorical = variable.kind == Kind::Categorical;
        let levels = variable.summary.levels.iter().filter(|(_, cases)| is_categorical && *cases > 0.0);
        DescribedVariable {
            name: &variable.name,
            label: variable.label.as_deref(),
            kind: variable.kind,
            ordered: variable.ordered && is_categorical,
            missing: Count(variable.summary.missing),
            levels: levels.map(|(label, cases)| DescribedLevel { label, count: Count(*cases) }).collect(),
            mean: variable.summary.mean,
        }
    }
}
