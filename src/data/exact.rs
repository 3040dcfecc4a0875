//! Sources that are read back with no guess, for share links.

use serde::{Deserialize, Serialize};

use super::column::{Level, Values};
use super::declared::is_default;
use super::{Content, CountTable, Dataset, Kind, ReadError, ReadSettings, Records, Source};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Exact {
    /// The source's text is empty.
    Counts(CountTable),
    /// The source's text is comma-separated: the names, then labels or numbers. The last column is the count.
    Records(Vec<ExactVariable>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ExactVariable {
    #[serde(default, skip_serializing_if = "is_default")]
    label: Option<String>,
    #[serde(rename = "type")]
    kind: Kind,
    #[serde(default, skip_serializing_if = "is_default")]
    ordered: bool,
    /// None for a column of plain numbers.
    #[serde(default, skip_serializing_if = "is_default")]
    levels: Option<Vec<Level>>,
}

impl Source {
    pub fn from_counts(table: &CountTable) -> Source {
        Source { exact: Some(Exact::Counts(table.clone())), ..Source::default() }
    }
}

impl Dataset {
    /// Only these columns and the weight, of the rows in use, with equal rows merged and sorted. A table of
    /// counts is given whole.
    pub fn extract(&self, columns: &[String]) -> Result<(Source, ReadSettings), ReadError> {
        match &self.content {
            Content::Counts(table) => Ok((Source::from_counts(table), ReadSettings::default())),
            Content::Records(records) => extract_records(records, columns),
        }
    }
}

fn extract_records(records: &Records, columns: &[String]) -> Result<(Source, ReadSettings), ReadError> {
    let mut names: Vec<String> = Vec::new();
    for name in columns.iter().map(String::as_str).chain(records.weight_column()) {
        if !names.iter().any(|known| known == name) {
            names.push(name.into());
        }
    }
    // Each column as sortable numbers: a level's index, or the value itself.
    let (mut variables, mut keys) = (Vec::new(), Vec::new());
    for name in &names {
        let variable = records.variable(name)?;
        let numbers = match variable.values {
            Values::Coded(_) => None,
            _ => records.numbers(name).ok(),
        };
        let (levels, key) = match numbers {
            Some(numbers) => (None, numbers.into_owned()),
            None => {
                let coded = records.levels_in_use(variable).ok_or(ReadError::TooManyLevels { column: name.clone() })?;
                (Some(coded.levels.clone()), coded.codes.iter().map(|&code| f64::from(code)).collect())
            }
        };
        let (label, kind, ordered) = (variable.label.clone(), variable.kind, variable.ordered);
        variables.push(ExactVariable { label, kind, ordered, levels });
        keys.push(key);
    }
    let compare = |&a: &usize, &b: &usize| {
        let mut orders = keys.iter().map(|key: &Vec<f64>| key[a].total_cmp(&key[b]));
        orders.find(|order| order.is_ne()).unwrap_or(std::cmp::Ordering::Equal)
    };
    let mut rows: Vec<usize> = (0..records.len()).filter(|&row| records.left_out(row).is_none()).collect();
    super::order::sort_indices(&mut rows, &compare);

    let mut count = String::from("count");
    while names.contains(&count) {
        count.push('_');
    }
    names.push(count.clone());
    let mut lines = vec![names];
    for equal in rows.chunk_by(|a, b| compare(a, b).is_eq()) {
        let mut cells: Vec<String> =
            variables.iter().zip(&keys).map(|(variable, key)| variable.cell(key[equal[0]])).collect();
        cells.push(equal.iter().map(|&row| records.frequency(row)).sum::<f64>().to_string());
        lines.push(cells);
    }
    variables.push(ExactVariable { label: None, kind: Kind::Ignored, ordered: true, levels: None });
    let source = Source { text: to_csv(&lines), exact: Some(Exact::Records(variables)), ..Source::default() };
    let weight = records.weight_column().map(String::from);
    Ok((source, ReadSettings { count: Some(count), weight, ..ReadSettings::default() }))
}

impl ExactVariable {
    fn cell(&self, key: f64) -> String {
        match &self.levels {
            Some(levels) => levels.get(key as usize).map(|level| level.label.clone()).unwrap_or_default(),
            None if key.is_nan() => String::new(),
            None => key.to_string(),
        }
    }
}

fn to_csv(lines: &[Vec<String>]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for line in lines {
        writer.write_record(line).expect("the lines are equally long, and go to memory");
    }
    String::from_utf8(writer.into_inner().expect("the lines go to memory")).expect("the cells are UTF-8")
}
