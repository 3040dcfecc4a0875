//! Turns any file that is not plain UTF-8 text into such text, with what the file declares about it.
//!
//! The page loads this as a second wasm module, on first use. `latentable::data::Source::from_readers` takes
//! what [`read_file`] returns.

#[path = "../../src/data/declared.rs"]
mod declared;
#[allow(dead_code, reason = "the core uses the rest")]
#[path = "../../src/data/limits.rs"]
mod limits;
mod output;
mod repeats;
mod spss;
mod stata;
mod text;
mod workbook;

use declared::{Declared, END_OF_TEXT, FileFault};
use wasm_bindgen::prelude::wasm_bindgen;

/// UTF-8 text, and what was declared about it.
type Outcome = Result<(Vec<u8>, Declared), FileFault>;

/// Reads a file of any known format. Of a workbook it reads the sheet named, or else the first with a table.
#[wasm_bindgen(js_name = readFile)]
pub fn read_file(bytes: &[u8], sheet: Option<String>) -> Vec<u8> {
    let (mut output, declared) = match convert(bytes, sheet.as_deref()) {
        Ok((text, declared)) => (text, Ok(declared)),
        Err(fault) => (Vec::new(), Err(fault)),
    };
    let trailer = serde_json::to_vec(&declared).expect("declarations are plain data");
    output.reserve_exact(1 + trailer.len());
    output.push(END_OF_TEXT);
    output.extend(trailer);
    output
}

/// Goes by the file's first bytes, since its name may be wrong or absent.
fn convert(bytes: &[u8], sheet: Option<&str>) -> Outcome {
    match bytes {
        _ if bytes.len() > limits::MOST_BYTES => Err(FileFault::TooLarge),
        [b'P', b'K', 3, 4, ..] => workbook::read_zipped(bytes, sheet),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => workbook::read_compound(bytes, sheet),
        [b'$', b'F', b'L', b'2' | b'3', ..] => spss::read(bytes),
        _ if bytes.get(8..20) == Some(b"ENCRYPTEDSAV") => Err(FileFault::PasswordProtected),
        // Before Stata 13: the release, the byte order and the file type.
        [102..=116, 0..=2, 1, ..] => stata::read(bytes),
        _ if bytes.starts_with(b"<stata_dta>") => stata::read(bytes),
        _ => text::read(bytes),
    }
}

fn damaged(format: &str, error: impl ToString) -> FileFault {
    FileFault::Damaged { format: format.into(), detail: error.to_string().chars().take(120).collect() }
}
