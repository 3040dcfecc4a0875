//! Writes cells as comma-separated text, within the limits.

use std::fmt::{Display, Write};

use crate::declared::FileFault;
use crate::limits::{MOST_BYTES, MOST_CELLS, MOST_ROWS};

pub struct Output {
    writer: csv::Writer<Vec<u8>>,
    buffer: String,
    cells: usize,
    pub rows: usize,
}

impl Output {
    pub fn new() -> Output {
        let writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        Output { writer, buffer: String::new(), cells: 0, rows: 0 }
    }

    pub fn cell(&mut self, value: impl Display) -> Result<(), FileFault> {
        self.buffer.clear();
        self.cells += 1;
        let written = write!(self.buffer, "{value}").is_ok() && self.writer.write_field(&self.buffer).is_ok();
        let fits = self.cells <= MOST_CELLS && self.writer.get_ref().len() <= MOST_BYTES;
        if written && fits { Ok(()) } else { Err(FileFault::TooLarge) }
    }

    pub fn end_row(&mut self) -> Result<(), FileFault> {
        self.rows += 1;
        let written = self.writer.write_record(None::<&[u8]>).is_ok();
        if written && self.rows <= MOST_ROWS + 1 { Ok(()) } else { Err(FileFault::TooLarge) }
    }

    pub fn finish(self) -> Result<Vec<u8>, FileFault> {
        self.writer.into_inner().map_err(|_| FileFault::TooLarge)
    }
}

/// Refuses at once a file that says it is too large.
pub fn check_size(rows: u64, columns: u64) -> Result<(), FileFault> {
    let fits = rows <= MOST_ROWS as u64 && rows.saturating_mul(columns) <= MOST_CELLS as u64;
    if fits { Ok(()) } else { Err(FileFault::TooLarge) }
}
