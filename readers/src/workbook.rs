//! xlsx, xlsb, xls and ods: one sheet's values as text, in their places.

use std::io::{BufReader, Cursor, Read};

use calamine::{Data, Ods, OdsError, Reader, SheetType, SheetVisible, Sheets, Xls, XlsError, Xlsb, Xlsx, XlsxError};

use crate::declared::{Declared, FileFault};
use crate::output::{Output, check_size};
use crate::{Outcome, damaged, repeats};

/// The sheets of an xlsx file are read as a stream. All other parts are held in memory, several times over.
const MOST_STREAMED_BYTES: u64 = 2_000_000_000;
const MOST_HELD_BYTES: u64 = 400_000_000;
/// A sheet's first cells show whether it has a table.
const CELLS_GLANCED_AT: usize = 2000;
/// Titles and headers are within so many rows.
const HEADER_ROWS: usize = 20;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;
/// Takes a filled cell's row, column and value, and tells whether to go on.
type Visit<'a> = &'a mut dyn FnMut(usize, usize, &Data) -> Result<bool, FileFault>;

pub fn read_zipped(bytes: &[u8], sheet: Option<&str>) -> Outcome {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged("xlsx/ods", error))?;
    check_unpacked_size(&mut archive)?;
    let mut manifest = String::new();
    _ = archive.by_name("META-INF/manifest.xml").map(|mut part| part.read_to_string(&mut manifest));
    if manifest.contains("encryption-data") {
        return Err(FileFault::PasswordProtected);
    }
    if let Ok(content) = archive.by_name("content.xml") {
        repeats::check_expanded_size(BufReader::new(content))?;
    }
    let has = |name| archive.index_for_name(name).is_some();
    let workbook = if has("content.xml") {
        Sheets::Ods(Ods::new(Cursor::new(bytes)).map_err(|error| match error {
            OdsError::CellLimitExceeded { .. } => FileFault::TooLarge,
            OdsError::InvalidMime(_) => FileFault::UnknownFormat,
            error => damaged("ods", error),
        })?)
    } else if has("xl/workbook.bin") {
        Sheets::Xlsb(Xlsb::new(Cursor::new(bytes)).map_err(|error| damaged("xlsb", error))?)
    } else if has("[Content_Types].xml") && !has("word/document.xml") && !has("ppt/presentation.xml") {
        Sheets::Xlsx(Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged("xlsx", error))?)
    } else {
        return Err(FileFault::UnknownFormat);
    };
    read(workbook, sheet)
}

/// The container of xls files, and of xlsx files that have a password.
pub fn read_compound(bytes: &[u8], sheet: Option<&str>) -> Outcome {
    match Xls::new(Cursor::new(bytes)) {
        Ok(workbook) => read(Sheets::Xls(workbook), sheet),
        Err(XlsError::Password) => Err(FileFault::PasswordProtected),
        Err(_) if matches!(Xlsx::new(Cursor::new(bytes)), Err(XlsxError::Password)) => {
            Err(FileFault::PasswordProtected)
        }
        Err(error) => Err(damaged("xls", error)),
    }
}

/// Checks the sizes that the archive declares, and then that no part is larger than declared.
fn check_unpacked_size(archive: &mut zip::ZipArchive<Cursor<&[u8]>>) -> Result<(), FileFault> {
    let (mut streamed, mut held) = (0u64, 0u64);
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index).map_err(|error| damaged("xlsx/ods", error))?;
        if part.encrypted() {
            return Err(FileFault::PasswordProtected);
        }
        let total = if part.name_raw().starts_with(b"xl/worksheets/") { &mut streamed } else { &mut held };
        *total = total.saturating_add(part.size());
    }
    if streamed > MOST_STREAMED_BYTES || held > MOST_HELD_BYTES {
        return Err(FileFault::TooLarge);
    }
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|error| damaged("xlsx/ods", error))?;
        let declared = part.size();
        let found = std::io::copy(&mut part.take(declared + 1), &mut std::io::sink());
        if found.map_err(|error| damaged("xlsx/ods", error))? > declared {
            return Err(FileFault::TooLarge);
        }
    }
    Ok(())
}

fn read(mut workbook: Workbook, wanted: Option<&str>) -> Outcome {
    let (mut sheets, mut best) = (Vec::new(), None);
    for sheet in workbook.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        if let Some(promise) = promise(&mut workbook, &sheet.name)? {
            let rank = (sheet.visible == SheetVisible::Visible, promise);
            if best.as_ref().is_none_or(|(best, _)| rank > *best) {
                best = Some((rank, sheet.name.clone()));
            }
            sheets.push(sheet.name);
        }
    }
    let name = match (wanted, best) {
        (_, None) => return Ok(Default::default()),
        (Some(name), _) if sheets.iter().any(|sheet| sheet == name) => name.to_string(),
        (Some(name), _) => return Err(FileFault::UnknownSheet { name: name.into(), sheets }),
        (None, Some((_, name))) => name,
    };
    Ok((write_sheet(&mut workbook, &name)?, Declared { sheets, sheet: Some(name), ..Declared::default() }))
}

/// How much a sheet looks like a table and not like a cover: 2 with rows of numbers or many rows, 1 with rows of
/// several cells, 0 otherwise; None if it is empty.
fn promise(workbook: &mut Workbook, name: &str) -> Result<Option<u8>, FileFault> {
    let (mut rows, mut numbers) = (Vec::new(), 0);
    visit_cells(workbook, name, &mut |row, _, value| {
        rows.push(row);
        numbers += usize::from(matches!(value, Data::Int(_) | Data::Float(_)));
        Ok(rows.len() < CELLS_GLANCED_AT)
    })?;
    let wide_rows = rows.chunk_by(|a, b| a == b).filter(|cells| cells.len() > 1).count();
    let is_table = numbers >= 4 || wide_rows >= 12 || rows.len() >= 50;
    Ok((!rows.is_empty()).then_some(if is_table { 2 } else { u8::from(wide_rows >= 2) }))
}

fn visit_cells(workbook: &mut Workbook, name: &str, visit: Visit) -> Result<(), FileFault> {
    let is_filled = |value: &Data| !matches!(value, Data::Empty) && *value != "";
    if let Sheets::Xlsx(workbook) = workbook {
        let mut cells = workbook.worksheet_cells_reader(name).map_err(|error| damaged("xlsx", error))?;
        while let Some(cell) = cells.next_cell().map_err(|error| damaged("xlsx", error))? {
            let ((row, column), value) = (cell.get_position(), Data::from(cell.get_value().clone()));
            if is_filled(&value) && !visit(row as usize, column as usize, &value)? {
                break;
            }
        }
        return Ok(());
    }
    let range = workbook.worksheet_range(name).map_err(|error| damaged("xls/ods", error))?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, value) in range.used_cells().filter(|(_, _, value)| is_filled(value)) {
        if !visit(top as usize + row, left as usize + column, value)? {
            break;
        }
    }
    Ok(())
}

/// Each row is filled out to the widest of the first rows and of those so far, so none seems cut short.
fn write_sheet(workbook: &mut Workbook, name: &str) -> Result<Vec<u8>, FileFault> {
    let (mut output, mut written, mut width) = (Output::new(), 0, 0);
    visit_cells(workbook, name, &mut |row, column, _| {
        width = width.max(column + 1);
        Ok(row < HEADER_ROWS)
    })?;
    let end_row = |output: &mut Output, written: usize, width: usize| {
        (written..width).try_for_each(|_| output.cell("")).and_then(|()| output.end_row())
    };
    visit_cells(workbook, name, &mut |row, column, value| {
        if (row, column) < (output.rows, written) {
            return Err(damaged("xlsx", format!("row {}", row + 1)));
        }
        check_size(row as u64 + 1, width.max(column + 1) as u64)?;
        while output.rows < row {
            end_row(&mut output, std::mem::take(&mut written), width)?;
        }
        (written..column).try_for_each(|_| output.cell(""))?;
        (written, width) = (column + 1, width.max(column + 1));
        write_value(&mut output, value).map(|()| true)
    })?;
    end_row(&mut output, written, width)?;
    output.finish()
}

fn write_value(output: &mut Output, value: &Data) -> Result<(), FileFault> {
    match value {
        // Spreadsheets show 15 digits, which hides the dust of their sums.
        Data::Float(number) if number.fract() != 0.0 => {
            output.cell(format!("{number:.14e}").parse().unwrap_or(*number))
        }
        Data::Bool(truth) => output.cell(if *truth { "TRUE" } else { "FALSE" }),
        Data::DateTime(moment) if moment.is_duration() => output.cell(moment.as_f64()),
        Data::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => output.cell(format_args!("{year}-{month:02}-{day:02}")),
            (year, month, day, hour, minute, second, _) => {
                output.cell(format_args!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"))
            }
        },
        value => output.cell(value),
    }
}
