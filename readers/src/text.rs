//! Text in other encodings than UTF-8.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::Outcome;
use crate::declared::{Declared, FileFault};

/// How much text the detector sees, from the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 1 << 20;

pub fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

pub fn read(bytes: &[u8]) -> Outcome {
    // `decode` lets a byte order mark overrule the guess.
    let (text, encoding, malformed) = guess_encoding(bytes).decode(bytes);
    let is_binary = |byte: &u8| *byte < 9;
    if bytes.starts_with(b"%PDF") || text.trim_end_matches('\0').bytes().take(4096).filter(is_binary).count() > 2 {
        return Err(FileFault::UnknownFormat);
    }
    if malformed {
        let line = text.split('\u{FFFD}').next().map_or(0, |before| before.matches('\n').count()) + 1;
        return Err(crate::damaged(encoding.name(), format!("line {line}")));
    }
    Ok((text.into_owned().into_bytes(), Declared { encoding: Some(encoding.name().into()), ..Declared::default() }))
}
