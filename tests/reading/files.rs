//! Workbooks, SPSS and Stata files, sound and unsound.

use std::io::{Cursor, Read, Write};

use latentable::data::{Kind, ReadError, ReadSettings, read};
use latentable::report::Worded;
use serde_json::json;

use crate::samples::sample;
use crate::support::*;

const WORKBOOK: &str = "inputs/c24_report_with_cover.xlsx";

fn outcome(bytes: Vec<u8>) -> &'static str {
    open(bytes, None)
        .and_then(|source| read(&source, &ReadSettings::default()))
        .map_or_else(|error| error.code(), |_| "read")
}

/// The workbook with other rows in each of its sheets.
fn workbook_with(rows: &str) -> Vec<u8> {
    repack(WORKBOOK, "xl/worksheets/sheet", &|_| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"))
}

/// A zipped fixture, with the parts whose names start so changed.
fn repack(file: &str, parts: &str, change: &dyn Fn(&str) -> String) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(fixture(file))).unwrap();
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        let (mut part, mut content) = (archive.by_index(index).unwrap(), String::new());
        part.read_to_string(&mut content).unwrap();
        let name = String::from_utf8_lossy(part.name_raw()).into_owned();
        if name.starts_with(parts) {
            content = change(&content);
        }
        writer.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(content.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn another_sheet_can_be_chosen() {
    let source = sample("c24_report_with_cover.xlsx");
    let choice = decisions(&source, &ReadSettings::default()).remove(0).choices.remove(0);
    assert!(source.needs_other_sheet(&choice.settings));
    assert!(matches!(read(&source, &choice.settings), Err(ReadError::SheetNotLoaded { .. })));
    let cover = open(fixture(WORKBOOK), choice.settings.sheet.as_deref()).unwrap();
    assert_eq!(cover.sheet(), Some(&source.sheets()[0][..]));
    assert!(matches!(open(fixture(WORKBOOK), Some("Other")), Err(ReadError::UnknownSheet { .. })));
}

#[test]
fn a_file_cut_short_is_refused() {
    for file in [
        "c24_report_with_cover.xlsx",
        "c25_libreoffice.ods",
        "r17_excel97.xls",
        "r18_spss_labels.sav",
        "r19_stata_labels.dta",
    ] {
        let bytes = fixture(&format!("inputs/{file}"));
        for tenths in 1..10 {
            assert_eq!(outcome(bytes[..bytes.len() * tenths / 10].to_vec()), "damagedFile", "{file}, {tenths}");
        }
    }
}

#[test]
fn files_that_hold_no_table_are_named() {
    assert_eq!(outcome(b"%PDF-1.7\n%\xE2\xE3\xCF\xD3\n1 0 obj".to_vec()), "unknownFormat");
    assert_eq!(outcome(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR".to_vec()), "unknownFormat");
    assert_eq!(outcome(b"\x1C\0\0\0\0\0\0\0ENCRYPTEDSAV\x15\0\0\0".to_vec()), "passwordProtected");
    for format in ["xlsx", "xls", "ods"] {
        assert_eq!(outcome(fixture(&format!("inputs/extra/locked.{format}"))), "passwordProtected", "{format}");
    }
    assert_eq!(outcome(workbook_with("")), "emptyInput");
}

#[test]
fn a_small_workbook_that_unpacks_to_a_huge_one_is_refused() {
    let corners = r#"<row r="1"><c r="XFD1"><v>1</v></c></row><row r="1048576"><c r="A1048576"><v>1</v></c></row>"#;
    assert_eq!(outcome(workbook_with(corners)), "tooLarge");
    for (rows, columns, text) in [(1_000_000, 16_000, "x".into()), (10_000, 1_000, "x".repeat(200))] {
        let row = format!(
            r#"<table:table-row table:number-rows-repeated="{rows}">
                <table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">
                <text:p>{text}</text:p></table:table-cell></table:table-row><table:table-row"#
        );
        let repeated =
            repack("inputs/c25_libreoffice.ods", "content.xml", &|xml| xml.replacen("<table:table-row", &row, 1));
        assert_eq!(outcome(repeated), "tooLarge");
    }
    // An archive's directory holds each part's unpacked size 24 bytes into its entry.
    let mut bytes = fixture(WORKBOOK);
    let entry = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&3_000_000_000u32.to_le_bytes());
    assert_eq!(outcome(bytes), "tooLarge");
}

#[test]
fn labelled_codes_are_numbers_too() {
    let records = as_records(read(
        &sample("r18_spss_labels.sav"),
        &settings(json!({ "variables": { "q3": { "keepMarkers": true } } })),
    ));
    let (categories, numbers) = (records.categories("q1").unwrap(), records.numbers("q1").unwrap());
    assert!(
        categories
            .codes
            .iter()
            .zip(&*numbers)
            .all(|(&code, &number)| number.is_nan() || number == f64::from(code) + 1.0)
    );
    assert!(records.categories("q3").unwrap().labels.len() > 2);
}

/// Each holds the same twelve people; see `extra/README.txt`.
#[test]
fn other_releases_and_cell_types_read_alike() {
    for file in ["people.zsav", "people_114.dta", "people_117.dta", "people.xlsx", "people.xlsb"] {
        let records = as_records(read(&sample(&format!("extra/{file}")), &ReadSettings::default()));
        let kinds: Vec<Kind> = records.variables().iter().map(|variable| variable.kind).collect();
        assert_eq!(kinds, [Kind::Ignored, Kind::Categorical, Kind::Categorical, Kind::Numeric], "{file}");
        assert_eq!(records.categories("town").unwrap().labels, ["Genève", "Zürich"], "{file}");
        assert_eq!(records.categories("rating").unwrap().labels, ["low", "high"], "{file}");
        let sizes = records.numbers("size").unwrap();
        assert!(sizes.len() == 12 && sizes[1] == 1.1 && sizes[2].is_nan(), "{file}");
    }
}
