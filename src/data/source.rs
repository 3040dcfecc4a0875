//! A table's text and what its file declared: all that reading needs, and what projects and links store.

use serde::{Deserialize, Serialize};

use super::declared::{Declared, END_OF_TEXT, FileFault, is_default};
use super::exact::Exact;
use super::limits::MOST_BYTES;
use super::{History, Limit, ReadError, ReadSettings};

/// Serialise it in a self-describing format such as JSON: fields at their defaults are left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub(super) text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) declared: Declared,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) exact: Option<Box<Exact>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) history: History,
}

/// The outcome of offering a file to the core.
#[derive(Debug)]
pub enum Opened {
    Source(Source),
    /// The file's bytes again, for the readers' module, whose output goes to [`Source::from_readers`].
    NeedsReaders(Vec<u8>),
}

impl Source {
    pub fn from_text(text: String) -> Source {
        Source { text, ..Source::default() }
    }

    /// Takes a file of plain UTF-8 text, and hands back any other.
    pub fn open(bytes: Vec<u8>) -> Result<Opened, ReadError> {
        if bytes.len() > MOST_BYTES {
            return Err(ReadError::TooLarge(Limit::Bytes));
        }
        // UTF-16, ISO-2022-JP and some binary files are valid UTF-8 too, but hold NUL or escape bytes.
        if bytes.iter().take(4096).any(|byte| matches!(byte, 0 | 0x1B)) {
            return Ok(Opened::NeedsReaders(bytes));
        }
        Ok(as_text(bytes).map_or_else(Opened::NeedsReaders, |text| Opened::Source(Source::from_text(text))))
    }

    /// Takes what the readers' module returned for a file.
    pub fn from_readers(mut output: Vec<u8>) -> Result<Source, ReadError> {
        let end = output.iter().rposition(|&byte| byte == END_OF_TEXT).ok_or(ReadError::UnknownFormat)?;
        let outcome: Result<Declared, FileFault> =
            serde_json::from_slice(&output[end + 1..]).map_err(|_| ReadError::UnknownFormat)?;
        let declared = outcome?;
        output.truncate(end);
        let text = as_text(output).map_err(|_| ReadError::UnknownFormat)?;
        Ok(Source { text, declared, ..Source::default() })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// A workbook's sheets that hold anything. Only [`Source::sheet`] is loaded.
    pub fn sheets(&self) -> &[String] {
        &self.declared.sheets
    }

    pub fn sheet(&self) -> Option<&str> {
        self.declared.sheet.as_deref()
    }

    /// Forgets the sheets that are not loaded, for a source that is stored without its workbook.
    pub fn forget_other_sheets(&mut self) {
        self.declared.sheets.retain(|name| Some(name) == self.declared.sheet.as_ref());
    }

    /// Whether the settings ask for another sheet, so that the file must go through the readers again.
    pub fn needs_other_sheet(&self, settings: &ReadSettings) -> bool {
        self.sheet().is_some() && settings.sheet.is_some() && self.sheet() != settings.sheet.as_deref()
    }
}

/// `String::from_utf8`, several times as fast on Japanese.
fn as_text(bytes: Vec<u8>) -> Result<String, Vec<u8>> {
    match simdutf8::basic::from_utf8(&bytes) {
        // SAFETY: the bytes were just found to be UTF-8.
        Ok(_) => Ok(unsafe { String::from_utf8_unchecked(bytes) }),
        Err(_) => Err(bytes),
    }
}
