//! Sources that are read back with no guess, for share links.

use serde::{Deserialize, Serialize};

use super::cells::Grid;
use super::coding::Coding;
use super::column::{Coded, Level, MISSING, Values};
use super::declared::is_default;
use super::limits::{MOST_CELLS, MOST_LEVELS};
use super::number::parse;
use super::recode::Codes;
use super::records::Origin;
use super::{
    Content, CountTable, Decimal, History, Kind, ReadError, ReadNotice, ReadSettings, Records, Separator, Source, Step,
    Variable, Weighting, counts,
};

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
    #[serde(default, rename = "statedOrder", skip_serializing_if = "is_default")]
    stated_order: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    coding: Coding,
    /// None for a column of plain numbers.
    #[serde(default, skip_serializing_if = "is_default")]
    levels: Option<Vec<Level>>,
}

impl Source {
    pub fn from_counts(table: &CountTable, history: History) -> Source {
        Source { exact: Some(Box::new(Exact::Counts(table.clone()))), history, ..Source::default() }
    }
}

impl Records {
    /// Only these columns and the weight, of the rows in use, with equal rows merged and sorted.
    pub fn extract(&self, columns: &[&str], steps: Vec<Step>) -> Result<(Source, ReadSettings), ReadError> {
        let (source, settings) = extract_records(self, columns)?;
        Ok((Source { history: History { steps, ..History::default() }, ..source }, settings))
    }
}

fn extract_records(records: &Records, columns: &[&str]) -> Result<(Source, ReadSettings), ReadError> {
    let mut names: Vec<String> = Vec::new();
    for name in columns.iter().copied().chain(records.weight_column()) {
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
        variables.push(ExactVariable {
            label,
            kind,
            ordered,
            stated_order: variable.stated_order,
            coding: variable.coding.clone(),
            levels,
        });
        keys.push(key);
    }
    let compare = |&a: &usize, &b: &usize| {
        let mut orders = keys.iter().map(|key: &Vec<f64>| key[a].total_cmp(&key[b]));
        orders.find(|order| order.is_ne()).unwrap_or(std::cmp::Ordering::Equal)
    };
    let mut rows: Vec<usize> = (0..records.len()).filter(|&row| records.left_out(row).is_none()).collect();
    rows.sort_by(compare);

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
    variables.push(ExactVariable {
        label: None,
        kind: Kind::Ignored,
        ordered: true,
        stated_order: None,
        coding: Coding::default(),
        levels: None,
    });
    let source = Source { text: to_csv(&lines), exact: Some(Box::new(Exact::Records(variables))), ..Source::default() };
    let weight = records.weight_column().map(String::from);
    Ok((source, ReadSettings { count: Some(count), weight, ..ReadSettings::default() }))
}

impl Exact {
    /// The settings apply as they do to any other source. A stored source may have been edited, so it is checked.
    pub fn read(
        &self,
        text: &str,
        settings: &ReadSettings,
        history: &mut History,
        notices: &mut Vec<ReadNotice>,
    ) -> Result<Content, ReadError> {
        match self {
            Exact::Counts(table) => {
                let (rows, columns) = (table.rows.labels.len(), table.columns.labels.len());
                let rearranged = |values: &[f64]| {
                    let is_sound = rows.max(columns) <= MOST_LEVELS + 1
                        && rows * columns == values.len()
                        && values.iter().all(|value| (0.0..1e30).contains(value));
                    if !is_sound {
                        return Err(ReadError::DamagedSource);
                    }
                    counts::rearrange(&CountTable { counts: values.to_vec(), ..table.clone() }, settings)
                };
                if let Some(Weighting { cases, squares }) = &mut history.weighting {
                    (*cases, *squares) = (rearranged(cases)?.counts, rearranged(squares)?.counts);
                }
                Ok(Content::Counts(rearranged(&table.counts)?))
            }
            Exact::Records(stored) => {
                let mut variables = read_variables(text, stored).ok_or(ReadError::DamagedSource)?;
                let count = variables.last().ok_or(ReadError::DamagedSource)?;
                let (rows, count) = (count.values.numbers().len(), count.name.clone());
                for variable in variables.iter_mut().filter(|variable| variable.kind != Kind::Ignored) {
                    let own = settings.variables.get(&variable.name).into_iter().flat_map(|chosen| &chosen.missing);
                    let codes = settings.missing.iter().chain(own);
                    Codes::new(codes.clone()).make_missing(&mut variable.values);
                    variable.coding.missing.extend(codes.cloned());
                }
                let columns = variables.iter().map(|variable| variable.name.clone()).enumerate().collect();
                let origin = Origin { separator: Separator::Comma, rows_above: 1, columns };
                Ok(Content::Records(Records::select(
                    variables,
                    vec![None; rows],
                    origin,
                    Some(&count),
                    settings,
                    notices,
                )?))
            }
        }
    }
}

fn read_variables<'a>(text: &str, stored: &'a [ExactVariable]) -> Option<Vec<Variable>> {
    let grid = Grid::new(text, Separator::Comma);
    let (mut rows, mut cells) = (grid.rows(), Vec::new());
    if !rows.next_into(&mut cells) || cells.len() != stored.len() {
        return None;
    }
    let names: Vec<String> = cells.iter().map(|name| name.to_string()).collect();
    let index = |levels: &'a Vec<Level>| -> foldhash::HashMap<&str, u16> {
        levels.iter().map(|level| level.label.as_str()).zip(0..MISSING).chain([("", MISSING)]).collect()
    };
    let mut columns: Vec<_> =
        stored.iter().map(|stored| (stored.levels.as_ref().map(index), Vec::new(), Vec::new())).collect();
    while rows.next_into(&mut cells) {
        if cells.len() != stored.len() || rows.number > MOST_CELLS / stored.len() {
            return None;
        }
        for (cell, (index, codes, numbers)) in cells.iter().zip(&mut columns) {
            match index {
                Some(index) => codes.push(*index.get(cell.as_ref())?),
                None => numbers.push(if cell.is_empty() { f64::NAN } else { parse(cell, Decimal::Point)? }),
            }
        }
    }
    let variable = |((name, stored), (_, codes, values)): ((String, &ExactVariable), _)| {
        let values = match &stored.levels {
            Some(levels) if levels.len() >= usize::from(MISSING) => return None,
            Some(levels) => Values::Coded(Coded::new(levels.clone(), codes)),
            None => Values::of_numbers(values, Vec::new()),
        };
        let variable = Variable::new(name, stored.label.clone(), stored.kind, stored.ordered, values);
        Some(Variable { stated_order: stored.stated_order, coding: stored.coding.clone(), ..variable })
    };
    names.into_iter().zip(stored).zip(columns).map(variable).collect()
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
