//! Why input cannot be read. Rows are numbered as a spreadsheet would show the file, from 1.

use strum::IntoStaticStr;

use super::declared::FileFault;

#[derive(Clone, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub enum ReadError {
    EmptyInput,
    NotATable,
    NoDataRows,
    TooLarge(Limit),
    DamagedFile {
        format: String,
        detail: String,
    },
    /// The data of a project or a link do not agree with their own description.
    DamagedSource,
    PasswordProtected,
    UnknownFormat,
    UnknownSheet {
        name: String,
        sheets: Vec<String>,
    },
    SheetNotLoaded {
        name: String,
    },
    UnclosedQuote {
        row: usize,
    },
    RaggedRow {
        row: usize,
        label: String,
        found: usize,
        expected: usize,
    },
    SecondTable {
        row: usize,
    },
    /// A console left out rows or columns, and printed dots in their place.
    Abridged {
        row: usize,
    },
    Percentages(Cell),
    /// Fractions whose rows, columns or whole add up to 100 or to 1.
    Shares {
        total: u8,
    },
    NegativeCount(Cell),
    NotACount(Cell),
    EmptyCount(Cell),
    /// The likes of `n/a` in a column of frequencies.
    UnknownCount {
        column: String,
        row: usize,
        value: String,
    },
    EmptyDiagonal,
    NoCounts,
    /// A setting that needs records was given for a table of counts.
    NeedsRecords {
        setting: &'static str,
    },
    NoCountColumn,
    /// Rows to be classified that have none of the model's columns.
    NewRowsLackColumns {
        names: Vec<String>,
    },
    UnknownColumn {
        name: String,
        known: Vec<String>,
    },
    TooManyLevels {
        column: String,
    },
    TooManyOptions {
        column: String,
        options: usize,
    },
    NotANumber {
        column: String,
        row: usize,
        value: String,
    },
    TextColumn {
        column: String,
    },
    /// A negative or absurdly large count or weight.
    BadAmount {
        column: String,
        row: usize,
        value: f64,
    },
    NoRowsLeft,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Bytes,
    Rows,
    Columns,
    Cells,
    TableSide,
    Unpacked,
}

/// A cell of a table of counts, by its labels.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub row: String,
    pub column: String,
    pub text: String,
}

impl From<FileFault> for ReadError {
    fn from(fault: FileFault) -> ReadError {
        match fault {
            FileFault::Damaged { format, detail } => ReadError::DamagedFile { format, detail },
            FileFault::PasswordProtected => ReadError::PasswordProtected,
            FileFault::UnknownFormat => ReadError::UnknownFormat,
            FileFault::UnknownSheet { name, sheets } => ReadError::UnknownSheet { name, sheets },
            FileFault::TooLarge => ReadError::TooLarge(Limit::Unpacked),
        }
    }
}
