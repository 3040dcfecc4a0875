//! Short ways to read an input and look at the result.

use latentable::data::{Content, CountTable, Dataset, Opened, ReadError, ReadSettings, Records, Source, read};
use latentable::report::reading::{Decision, preview};
use latentable::report::{Language, Worded};
use latentable::study::Settings;
use serde_json::Value;

pub fn fixture(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Opens a file as the page and the command do.
pub fn open(bytes: Vec<u8>, sheet: Option<&str>) -> Result<Source, ReadError> {
    match Source::open(bytes)? {
        Opened::Source(source) => Ok(source),
        Opened::NeedsReaders(bytes) => {
            Source::from_readers(latentable_readers::read_file(&bytes, sheet.map(String::from)))
        }
    }
}

pub fn settings(json: Value) -> ReadSettings {
    serde_json::from_value(json).unwrap()
}

pub fn read_with(text: &str, json: Value) -> Result<Dataset, ReadError> {
    read(&Source::from_text(text.into()), &settings(json))
}

pub fn try_read(text: &str) -> Result<Dataset, ReadError> {
    read(&Source::from_text(text.into()), &ReadSettings::default())
}

#[track_caller]
pub fn as_counts(dataset: Result<Dataset, ReadError>) -> CountTable {
    match dataset.unwrap().content {
        Content::Counts(table) => table,
        Content::Records(records) => panic!("read as records: {:?}", names(&records)),
    }
}

#[track_caller]
pub fn as_records(dataset: Result<Dataset, ReadError>) -> Records {
    match dataset.unwrap().content {
        Content::Records(records) => records,
        Content::Counts(table) => panic!("read as counts: {table:?}"),
    }
}

#[track_caller]
pub fn counts(text: &str) -> CountTable {
    as_counts(try_read(text))
}

#[track_caller]
pub fn records(text: &str) -> Records {
    as_records(try_read(text))
}

pub fn names(records: &Records) -> Vec<&str> {
    records.variables().iter().map(|variable| variable.name.as_str()).collect()
}

pub fn decisions(source: &Source, settings: &ReadSettings) -> Vec<Decision> {
    preview(source, &read(source, settings).unwrap(), &describing(settings), Language::En).notices
}

/// The codes of what the page would ask about a text.
#[track_caller]
pub fn doubts(text: &str) -> Vec<&'static str> {
    let notices = try_read(text).unwrap().notices;
    notices.iter().filter(|notice| notice.is_doubt(&ReadSettings::default())).map(Worded::code).collect()
}

/// The text after the first choice that the notice with this code offers.
#[track_caller]
pub fn choose(text: &str, code: &str) -> Result<Dataset, ReadError> {
    let source = Source::from_text(text.into());
    let decision = decisions(&source, &ReadSettings::default()).into_iter().find(|decision| decision.code == code);
    read(&source, &decision.expect("no such notice").choices[0].settings)
}

/// A header and so many rows.
pub fn table(header: &str, rows: usize, row: impl Fn(usize) -> String) -> String {
    std::iter::once(header.to_string()).chain((0..rows).map(row)).map(|line| line + "\n").collect()
}

pub fn describing(reading: &ReadSettings) -> Settings {
    Settings { reading: reading.clone(), ..Settings::default() }
}

/// The command's result of `describe`.
pub fn describe(dataset: &latentable::data::Dataset) -> serde_json::Value {
    serde_json::to_value(latentable::study::Description::of(dataset)).unwrap()
}
