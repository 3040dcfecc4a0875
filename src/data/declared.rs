//! What a file declares besides its cells. The readers' module compiles this file too, and project files store
//! these types as JSON: add fields with defaults, and never rename or remove one.

use serde::{Deserialize, Serialize};

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Declared {
    /// The encoding of a text file that was not UTF-8.
    #[serde(skip_serializing_if = "is_default")]
    pub encoding: Option<String>,
    /// A workbook's sheets that hold anything. With these or `variables`, the text is comma-separated.
    #[serde(skip_serializing_if = "is_default")]
    pub sheets: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub sheet: Option<String>,
    /// One a column of an SPSS or Stata file, whose text is one line of names and then records.
    #[serde(skip_serializing_if = "is_default")]
    pub variables: Vec<DeclaredVariable>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct DeclaredVariable {
    #[serde(skip_serializing_if = "is_default")]
    pub label: Option<String>,
    /// Codes as the text writes them, each with its label.
    #[serde(skip_serializing_if = "is_default")]
    pub value_labels: Vec<(String, String)>,
    /// The codes in the text that the file marks as missing.
    #[serde(skip_serializing_if = "is_default")]
    pub missing: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub ordinal: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub date: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub weight: bool,
}

/// Why the readers' module gave no text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FileFault {
    Damaged { format: String, detail: String },
    PasswordProtected,
    UnknownFormat,
    UnknownSheet { name: String, sheets: Vec<String> },
    TooLarge,
}

/// The readers' output is the text, this byte (which UTF-8 never holds) and a `Result<Declared, FileFault>` as
/// JSON. The text comes first so that it is taken without a copy.
pub const END_OF_TEXT: u8 = 0xFF;
