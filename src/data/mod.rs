//! Text to a [`Dataset`].
#![allow(dead_code)]

mod cells;
mod column;
mod dataset;
mod declared;
mod error;
mod exact;
pub mod limits;
mod notice;
mod records;
mod settings;
mod source;

pub use column::MISSING;
pub use dataset::{Axis, Content, CountTable, Dataset, Layout};
pub use error::{Cell, Limit, ReadError};
pub use notice::{ReadNotice, Unfit};
pub use records::{Categories, LeftOut, Records, Summary, Variable};
pub use settings::{Code, Decimal, Filter, Kind, LevelSettings, ReadSettings, Separator, Shape, VariableSettings};
pub use source::{Opened, Source};

mod order {
    pub fn sort_indices(indices: &mut [usize], compare: &dyn Fn(&usize, &usize) -> std::cmp::Ordering) {
        indices.sort_by(compare);
    }
}
mod printed {
    pub fn without_frame(text: &str) -> std::borrow::Cow<'_, str> {
        text.into()
    }
    pub fn with_tabs(text: &str) -> String {
        text.replace(' ', "\t")
    }
}

/// Reads clean CSV or TSV with one header row: counts if its corner is empty, else records.
pub fn read(source: &Source, _settings: &ReadSettings) -> Result<Dataset, ReadError> {
    let separator = if source.text.contains('\t') { Separator::Tab } else { Separator::Comma };
    let grid = cells::Grid::new(&source.text, separator);
    let (mut rows, mut row, mut table) = (grid.rows(), Vec::new(), Vec::new());
    while rows.next_into(&mut row) {
        table.push(row.clone());
    }
    let (header, body) = table.split_first().ok_or(ReadError::EmptyInput)?;
    let content = if header[0].is_empty() {
        let axis = |labels| Axis { name: None, labels, ordered: false };
        let counts = body.iter().flat_map(|row| &row[1..]).map(|cell| cell.parse().map_err(|_| ReadError::NotATable));
        Content::Counts(CountTable {
            rows: axis(body.iter().map(|row| row[0].to_string()).collect()),
            columns: axis(header[1..].iter().map(|cell| cell.to_string()).collect()),
            counts: counts.collect::<Result<_, _>>()?,
        })
    } else {
        let variable = |(place, name): (usize, &std::borrow::Cow<str>)| {
            let cells: Vec<&str> = body.iter().map(|row| row.get(place).map_or("", |cell| cell)).collect();
            let mut labels: Vec<&str> = cells.iter().copied().filter(|cell| !cell.is_empty()).collect();
            labels.sort();
            labels.dedup();
            let numeric = labels.len() > 12 && labels[0].parse::<f64>().is_ok();
            let values = if numeric {
                column::Values::Numbers {
                    values: cells.iter().map(|cell| cell.parse().unwrap_or(f64::NAN)).collect(),
                    strays: Vec::new(),
                }
            } else {
                column::Values::Coded(column::Coded {
                    codes: cells
                        .iter()
                        .map(|cell| labels.binary_search(cell).map_or(MISSING, |at| at as u16))
                        .collect(),
                    levels: labels
                        .iter()
                        .map(|&label| column::Level { label: label.into(), number: label.parse().ok() })
                        .collect(),
                })
            };
            let kind = if numeric { Kind::Numeric } else { Kind::Categorical };
            let summary = Summary { varies: labels.len() > 1, ..Summary::default() };
            Variable { name: name.to_string(), label: None, kind, ordered: false, summary, values }
        };
        let columns = header.iter().map(|name| name.to_string()).enumerate().collect();
        Content::Records(Records {
            variables: header.iter().enumerate().map(variable).collect(),
            left_out: vec![None; body.len()],
            count: None,
            weight: None,
            cases: body.len() as f64,
            origin: records::Origin { separator, rows_above: 1, columns },
        })
    };
    Ok(Dataset {
        content,
        notices: Vec::new(),
        layout: Layout { separator, first_row: 1, header_rows: 1, top: Vec::new() },
    })
}
