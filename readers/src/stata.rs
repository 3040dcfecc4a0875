//! Stata .dta, of any release.

use std::collections::{BTreeSet, HashMap};
use std::io::Cursor;

use dta::stata::dta::dta_error::DtaError;
use dta::stata::dta::dta_reader::DtaReader;
use dta::stata::dta::long_string_table::LongStringTable;
use dta::stata::dta::record_reader::RecordReader;
use dta::stata::dta::value::Value;
use dta::stata::missing_value::MissingValue;
use dta::stata::stata_byte::StataByte;
use dta::stata::stata_double::StataDouble;
use dta::stata::stata_float::StataFloat;
use dta::stata::stata_int::StataInt;
use dta::stata::stata_long::StataLong;
use dta::stata::temporal::TemporalKind;
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::declared::{Declared, DeclaredVariable, FileFault};
use crate::output::{Output, check_size};
use crate::{Outcome, damaged, text};

type ValueLabels = HashMap<String, Vec<(String, String)>>;

fn fault(error: DtaError) -> FileFault {
    damaged("Stata", error)
}

pub fn read(bytes: &[u8]) -> Outcome {
    let header = DtaReader::new().from_reader(Cursor::new(bytes)).read_header().map_err(fault)?.header().clone();
    check_size(header.observation_count(), header.variable_count().into())?;
    // Before Stata 14 (release 118), text is in the unnamed encoding of the machine that wrote it.
    let encoding =
        if header.release() >= dta::stata::dta::release::Release::V118 { UTF_8 } else { legacy_encoding(bytes)? };
    // Long strings and value labels come after the records.
    let (long_strings, labels) = read_end(open(bytes, encoding)?).map_err(fault)?;

    // pandas writes long strings as UTF-8 whatever the release, so their encoding is a question of its own.
    let sample: Vec<u8> = long_strings.iter().take(1000).flat_map(|text| [text.data(), b"\n"].concat()).collect();
    let long_encoding = text::guess_encoding(&sample);

    let mut records = open(bytes, encoding)?;
    let schema = records.schema().clone();
    let mut output = Output::new();
    schema.variables().iter().try_for_each(|variable| output.cell(variable.name()))?;
    output.end_row()?;
    let mut missing = vec![BTreeSet::new(); schema.variables().len()];
    while let Some(record) = records.read_record().map_err(fault)? {
        for (value, missing) in record.values().iter().zip(&mut missing) {
            match value {
                Value::Byte(StataByte::Present(number)) => output.cell(number),
                Value::Int(StataInt::Present(number)) => output.cell(number),
                Value::Long(StataLong::Present(number)) => output.cell(number),
                Value::Float(StataFloat::Present(number)) => output.cell(number),
                Value::Double(StataDouble::Present(number)) => output.cell(number),
                Value::Byte(StataByte::Missing(kind))
                | Value::Int(StataInt::Missing(kind))
                | Value::Long(StataLong::Missing(kind))
                | Value::Float(StataFloat::Missing(kind))
                | Value::Double(StataDouble::Missing(kind)) => match kind {
                    MissingValue::System => output.cell(""),
                    _ => output.cell(kind).map(|()| _ = missing.insert(kind.to_string())),
                },
                Value::String(text) => output.cell(text),
                Value::LongStringRef(reference) => match long_strings.get(reference) {
                    Some(text) => output.cell(long_encoding.decode(text.data()).0.trim_end_matches('\0')),
                    None => output.cell(""),
                },
            }?;
        }
        output.end_row()?;
    }
    let variables = schema.variables().iter().zip(missing).map(|(variable, missing)| DeclaredVariable {
        label: Some(variable.label().to_string()).filter(|label| !label.is_empty()),
        value_labels: labels.get(variable.value_label_name()).cloned().unwrap_or_default(),
        missing: missing.into_iter().collect(),
        date: TemporalKind::from_format(variable.format()).is_some(),
        ..DeclaredVariable::default()
    });
    Ok((output.finish()?, Declared { variables: variables.collect(), ..Declared::default() }))
}

fn open<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<RecordReader<Cursor<&'a [u8]>>, FileFault> {
    let schema = DtaReader::new().encoding(encoding).from_reader(Cursor::new(bytes)).read_header().map_err(fault)?;
    let mut characteristics = schema.read_schema().map_err(fault)?;
    characteristics.skip_to_end().and_then(|()| characteristics.into_record_reader()).map_err(fault)
}

fn read_end(mut records: RecordReader<Cursor<&[u8]>>) -> Result<(LongStringTable, ValueLabels), DtaError> {
    let (mut long_strings, mut labels) = (LongStringTable::for_reading(), ValueLabels::new());
    records.skip_to_end()?;
    let mut reader = records.into_long_string_reader()?;
    reader.read_remaining_into(&mut long_strings)?;
    let mut reader = reader.into_value_label_reader()?;
    while let Some(set) = reader.read_value_label_set()? {
        let code = |value: i32| MissingValue::try_from(value as u32).map_or(value.to_string(), |kind| kind.to_string());
        let entries = set.entries().iter().map(|entry| (code(entry.value()), entry.label().into()));
        labels.insert(set.name().into(), entries.collect());
    }
    Ok((long_strings, labels))
}

/// Gives the detector the file's labels and its first strings. Windows-1252 keeps every byte of them.
fn legacy_encoding(bytes: &[u8]) -> Result<&'static Encoding, FileFault> {
    let mut records = open(bytes, WINDOWS_1252)?;
    let mut texts: Vec<String> = records.schema().variables().iter().map(|variable| variable.label().into()).collect();
    for _ in 0..1000 {
        let Some(record) = records.read_record().map_err(fault)? else { break };
        texts.extend(record.values().iter().filter_map(|value| match value {
            Value::String(text) if !text.is_ascii() => Some(text.to_string()),
            _ => None,
        }));
    }
    let mut labels: Vec<String> =
        read_end(records).map_err(fault)?.1.into_values().flatten().map(|(_, label)| label).collect();
    labels.sort();
    let sample = [texts, labels].concat().join("\n");
    Ok(if sample.is_ascii() { WINDOWS_1252 } else { text::guess_encoding(&WINDOWS_1252.encode(&sample).0) })
}
