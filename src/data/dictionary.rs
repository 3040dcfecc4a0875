//! Looks up the code of a cell's text, which is most of the work of reading answers.

use std::borrow::Cow;

use foldhash::HashMap;

/// Part of the source, unless its quotation marks had to be undone.
pub(super) type Text<'a> = Cow<'a, str>;

const SLOT_BITS: u32 = 6;
const LONGEST_PACKED: usize = 24;

/// A short text as overlapping words, which together with its length hold every byte of it.
#[derive(Clone, Copy, Default)]
struct Packed {
    words: [u64; 3],
    length: u16,
}

/// A hash map behind a small cache of short texts, which compares whole words where the map compares bytes.
#[derive(Default)]
pub(super) struct Dictionary<'a> {
    codes: HashMap<Text<'a>, u16>,
    recent: Vec<(Packed, u16)>,
    /// Coded answers are single digits, and need no hashing at all.
    digits: [Option<u16>; 10],
}

impl Packed {
    /// For 1 to [`LONGEST_PACKED`] bytes.
    #[inline]
    fn new(bytes: &[u8]) -> Packed {
        let length = bytes.len();
        let long = |at: usize| bytes[at..].first_chunk().map_or(0, |word| u64::from_le_bytes(*word));
        let short = |at: usize| bytes[at..].first_chunk().map_or(0, |word| u32::from_le_bytes(*word).into());
        let words = match length {
            8.. => [long(0), long(length / 2 - 4), long(length - 8)],
            4.. => [short(0), 0, short(length - 4)],
            _ => [bytes[0], bytes[length / 2], bytes[length - 1]].map(u64::from),
        };
        Packed { words, length: length as u16 }
    }

    /// Multiplicative hashing, by the golden ratio.
    #[inline]
    fn slot(&self) -> usize {
        let [first, middle, last] = self.words;
        let mixed = first ^ middle.rotate_left(21) ^ last.rotate_left(42);
        (mixed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize
    }

    #[inline]
    fn equals(&self, other: &Packed) -> bool {
        let ([a, b, c], [x, y, z]) = (self.words, other.words);
        (a ^ x) | (b ^ y) | (c ^ z) | u64::from(self.length ^ other.length) == 0
    }
}

impl<'a> Dictionary<'a> {
    #[inline]
    pub fn get(&mut self, text: &str) -> Option<u16> {
        if let [digit @ b'0'..=b'9'] = text.as_bytes() {
            return self.digits[usize::from(digit - b'0')];
        }
        if !(1..=LONGEST_PACKED).contains(&text.len()) {
            return self.look_up(text);
        }
        let packed = Packed::new(text.as_bytes());
        match self.recent.get(packed.slot()) {
            Some((known, code)) if known.equals(&packed) => Some(*code),
            _ => {
                let code = self.look_up(text)?;
                self.recent[packed.slot()] = (packed, code);
                Some(code)
            }
        }
    }

    #[inline(never)]
    fn look_up(&self, text: &str) -> Option<u16> {
        self.codes.get(text).copied()
    }

    pub fn insert(&mut self, text: Text<'a>, code: u16) {
        if let [digit @ b'0'..=b'9'] = text.as_bytes() {
            self.digits[usize::from(digit - b'0')] = Some(code);
        }
        self.recent.resize(1 << SLOT_BITS, Default::default());
        self.codes.insert(text, code);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_that_differ_in_any_one_byte_or_in_length_are_told_apart() {
        let mut texts = Vec::new();
        for length in 1..=LONGEST_PACKED + 2 {
            texts.push("a".repeat(length));
            texts.extend((0..length).map(|at| format!("{}b{}", "a".repeat(at), "a".repeat(length - at - 1))));
        }
        let mut dictionary = Dictionary::default();
        texts.iter().zip(0..).for_each(|(text, code)| dictionary.insert(text.into(), code));
        for (text, code) in texts.iter().zip(0..) {
            assert_eq!([dictionary.get(text), dictionary.get(text)], [Some(code); 2], "{text}");
        }
    }
}
