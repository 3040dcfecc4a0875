//! The samples, saved again in other ways, read the same.

use latentable::data::{ReadSettings, Source, read};
use serde_json::Value;

use crate::samples::{expected, sample};
use crate::support::{describe, open};

type Rows = Vec<Vec<String>>;

fn described(source: &Source) -> Value {
    read(source, &ReadSettings::default())
        .map_or_else(|error| format!("{error:?}").into(), |dataset| describe(&dataset))
}

/// Each sample that is CSV or TSV and can be read: its name, its cells and its description.
fn samples() -> Vec<(String, Rows, Value)> {
    let is_plain = |(file, wanted): &(String, Value)| {
        (file.ends_with(".csv") || file.ends_with(".tsv")) && wanted["message_names"].is_null()
    };
    let load = |(file, _): (String, Value)| {
        let source = sample(&file);
        let first_line = source.text().lines().next().unwrap();
        let separator = [b'\t', b';'].into_iter().find(|&byte| first_line.contains(byte as char)).unwrap_or(b',');
        let mut reader =
            csv::ReaderBuilder::new().delimiter(separator).has_headers(false).from_reader(source.text().as_bytes());
        let rows = reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect();
        (file, rows, described(&source))
    };
    // Under another separator, this table's 1.234 is truly ambiguous.
    expected().into_iter().filter(is_plain).filter(|(file, _)| !file.starts_with("c12")).map(load).collect()
}

pub fn write(rows: &Rows, separator: u8, line_end: &str, quote_all: bool) -> String {
    let style = if quote_all { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
    let line = |row: &Vec<String>| {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).quote_style(style).from_writer(Vec::new());
        writer.write_record(row).unwrap();
        let line = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        format!("{}{line_end}", &line[..line.len() - 1])
    };
    rows.iter().map(line).collect()
}

#[test]
fn other_separators_line_ends_and_quoting() {
    for (file, rows, wanted) in samples() {
        for separator in *b",\t;|" {
            for (line_end, quote_all) in [("\n", false), ("\r\n", true), ("\r", false)] {
                let text = write(&rows, separator, line_end, quote_all);
                assert_eq!(described(&Source::from_text(text)), wanted, "{file} {:?} {line_end:?}", separator as char);
            }
        }
    }
}

#[test]
fn other_encodings() {
    for (file, rows, wanted) in samples() {
        let text = write(&rows, b',', "\r\n", false);
        let marked = format!("\u{FEFF}{text}");
        let mut files = vec![
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
        ];
        let is_japanese = text.chars().any(|c| c > '\u{3000}');
        let encodings = if is_japanese {
            vec![encoding_rs::SHIFT_JIS, encoding_rs::EUC_JP]
        } else {
            vec![encoding_rs::WINDOWS_1252]
        };
        files.extend(
            encodings
                .iter()
                .map(|encoding| encoding.encode(&text))
                .filter(|encoded| !encoded.2)
                .map(|encoded| encoded.0.into_owned()),
        );
        for bytes in files {
            assert_eq!(described(&open(bytes, None).unwrap()), wanted, "{file}");
        }
    }
}

#[test]
fn empty_rows_margins_and_titles() {
    for (file, rows, wanted) in samples().into_iter().filter(|(_, rows, _)| rows[0].len() > 1) {
        let blank = vec![String::new(); rows[0].len()];
        let title = [&["Results of the spring survey".to_string()], &blank[1..]].concat();
        let (upper, lower) = rows.split_at(rows.len() - 2);
        let blanks = [blank.clone(), blank.clone()];
        let variants = [
            [&blanks[..1], upper, &blanks[..1], lower, &blanks].concat(),
            [&[title.clone(), blank][..], &rows].concat(),
            [&[title][..], &rows].concat(),
            rows.iter().map(|row| [&[String::new()][..], row, &[String::new()]].concat()).collect(),
            rows.iter().map(|row| row.iter().map(|cell| format!(" {cell} ")).collect()).collect(),
        ];
        for (variant, rows) in variants.iter().enumerate() {
            assert_eq!(
                described(&Source::from_text(write(rows, b',', "\n", false))),
                wanted,
                "{file}, variant {variant}"
            );
        }
    }
}

#[test]
fn other_letter_case() {
    for (file, rows, wanted) in samples() {
        let found = described(&Source::from_text(write(&rows, b',', "\n", false).to_ascii_uppercase()));
        assert_eq!(found.to_string().to_ascii_uppercase(), wanted.to_string().to_ascii_uppercase(), "{file}");
    }
}
