//! SPSS .sav and .zsav.

use std::collections::BTreeSet;
use std::io::Cursor;

use ambers::{Measure, MissingSpec, SpssMetadata, Value};
use arrow_array::Array;
use arrow_array::cast::AsArray;
use arrow_array::types::{Date32Type, DurationMicrosecondType, Float64Type, TimestampMicrosecondType};

use crate::declared::{Declared, DeclaredVariable, FileFault};
use crate::output::{Output, check_size};
use crate::{Outcome, damaged};

const BATCH_ROWS: usize = 2000;
/// Of the values in a range that is declared missing. Any more are written as blanks.
const MOST_MISSING_CODES: usize = 50;

pub fn read(bytes: &[u8]) -> Outcome {
    let fault = |error| damaged("SPSS", error);
    let mut scanner = ambers::scan_sav_from_reader(Cursor::new(bytes), BATCH_ROWS).map_err(fault)?;
    let metadata = scanner.metadata().clone();
    let names = &metadata.variable_names;
    let declared_rows = metadata.number_rows.and_then(|rows| u64::try_from(rows).ok());
    check_size(declared_rows.unwrap_or(0), names.len() as u64)?;

    let mut output = Output::new();
    names.iter().try_for_each(|name| output.cell(name))?;
    output.end_row()?;
    let rules = |name| metadata.variable_missing_values.get(name).map_or(&[][..], Vec::as_slice);
    let mut columns: Vec<Column> =
        names.iter().map(|name| Column { rules: rules(name), missing: BTreeSet::new() }).collect();
    while let Some(batch) = scanner.next_batch().map_err(fault)? {
        for row in 0..batch.num_rows() {
            for (column, values) in columns.iter_mut().zip(batch.columns()) {
                column.write(values.as_ref(), row, &mut output)?;
            }
            output.end_row()?;
        }
    }
    // The library stops at the end of the bytes without a complaint.
    if let Some(rows) = declared_rows.filter(|&rows| rows > scanner.rows_read() as u64) {
        return Err(damaged("SPSS", format!("{} / {rows}", scanner.rows_read())));
    }
    let schema = scanner.schema();
    let variable = |((name, column), field): ((&String, Column), bool)| declare(&metadata, name, column.missing, field);
    let dates = schema.fields().iter().map(|field| field.data_type().is_temporal());
    let variables = names.iter().zip(columns).zip(dates).map(variable).collect();
    Ok((output.finish()?, Declared { variables, ..Declared::default() }))
}

struct Column<'a> {
    rules: &'a [MissingSpec],
    /// The values met so far that the rules mark as missing.
    missing: BTreeSet<String>,
}

impl Column<'_> {
    fn write(&mut self, values: &dyn Array, row: usize, output: &mut Output) -> Result<(), FileFault> {
        if values.is_null(row) {
            output.cell("")
        } else if let Some(numbers) = values.as_primitive_opt::<Float64Type>() {
            let number = numbers.value(row);
            let is_missing = self.rules.iter().any(|rule| match *rule {
                MissingSpec::Value(code) => number == code,
                MissingSpec::Range { lo, hi } => (lo..=hi).contains(&number),
                MissingSpec::StringValue(_) => false,
            });
            if is_missing { self.write_missing(number.to_string(), output) } else { output.cell(number) }
        } else if let Some(texts) = values.as_string_view_opt() {
            let text = texts.value(row).trim();
            let is_missing =
                self.rules.iter().any(|rule| matches!(rule, MissingSpec::StringValue(code) if code.trim() == text));
            if is_missing { self.write_missing(text.into(), output) } else { output.cell(text) }
        } else if let Some(days) = values.as_primitive_opt::<Date32Type>() {
            output.cell(days.value_as_date(row).unwrap_or_default())
        } else if let Some(moments) = values.as_primitive_opt::<TimestampMicrosecondType>() {
            output.cell(moments.value_as_datetime(row).unwrap_or_default())
        } else {
            let durations = values.as_primitive_opt::<DurationMicrosecondType>();
            output.cell(durations.ok_or(FileFault::UnknownFormat)?.value(row) as f64 / 1e6)
        }
    }

    fn write_missing(&mut self, code: String, output: &mut Output) -> Result<(), FileFault> {
        if self.missing.len() < MOST_MISSING_CODES {
            self.missing.insert(code.clone());
        }
        output.cell(if self.missing.contains(&code) { &code } else { "" })
    }
}

fn declare(metadata: &SpssMetadata, name: &str, missing: BTreeSet<String>, date: bool) -> DeclaredVariable {
    let code = |value: &Value| match value {
        Value::Numeric(number) => number.to_string(),
        Value::String(text) => text.trim().into(),
    };
    let labels = metadata.value_labels(name).into_iter().flatten();
    DeclaredVariable {
        label: metadata.label(name).filter(|label| !label.is_empty()).map(String::from),
        value_labels: labels.map(|(value, label)| (code(value), label.clone())).collect(),
        missing: missing.into_iter().collect(),
        ordinal: metadata.measure(name) == Some(Measure::Ordinal),
        date,
        weight: metadata.weight_variable.as_deref() == Some(name),
    }
}
