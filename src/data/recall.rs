//! Recalls the code of a cell from its bytes as written, which is most of the work of reading answers.
//!
//! A general hash map spends its time in branches on the length of the key. Here all keys are four words.

use std::ops::Range;

const KEY_BYTES: usize = 32;
const SLOTS: usize = 512;
const MOST_KEYS: usize = u8::MAX as usize;

/// A short text, filled out with a byte that UTF-8 never holds.
type Key = [u64; KEY_BYTES / 8];

/// It holds only short texts, and only so many: whoever asks must be able to do without it.
pub(super) struct Recall {
    /// Coded answers are one byte or none, and need no hashing.
    by_byte: [Option<u16>; 129],
    /// An open-addressed table of indices into `known`.
    slots: [u8; SLOTS],
    known: Vec<(Key, u16)>,
}

impl Recall {
    pub fn new() -> Recall {
        Recall { by_byte: [None; 129], slots: [u8::MAX; SLOTS], known: Vec::new() }
    }

    #[inline(always)]
    pub fn get(&self, text: &[u8], cell: Range<usize>) -> Option<u16> {
        match byte_index(text, cell.clone()) {
            Some(index) => *self.by_byte.get(index)?,
            None => self.find(&key(text, cell)?).ok(),
        }
    }

    pub fn insert(&mut self, text: &[u8], cell: Range<usize>, code: u16) {
        if let Some(index) = byte_index(text, cell.clone()) {
            self.by_byte[index] = Some(code);
        } else if self.known.len() < MOST_KEYS
            && let Some(key) = key(text, cell)
            && let Err(slot) = self.find(&key)
        {
            self.slots[slot] = self.known.len() as u8;
            self.known.push((key, code));
        }
    }

    /// The code, or else the free slot that the key would take.
    #[inline(always)]
    fn find(&self, &[a, b, c, d]: &Key) -> Result<u16, usize> {
        // Multiplicative hashing, by the golden ratio.
        let mixed = a ^ b.rotate_left(17) ^ c.rotate_left(31) ^ d.rotate_left(47);
        let mut slot = (mixed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOTS.ilog2())) as usize;
        loop {
            let &([w, x, y, z], code) = self.known.get(usize::from(self.slots[slot])).ok_or(slot)?;
            if (a ^ w) | (b ^ x) | (c ^ y) | (d ^ z) == 0 {
                return Ok(code);
            }
            slot = (slot + 1) % SLOTS;
        }
    }
}

/// 0 for an empty cell, and 1 more than the byte for a cell of one.
#[inline(always)]
fn byte_index(text: &[u8], Range { start, end }: Range<usize>) -> Option<usize> {
    if end - start > 1 { None } else { Some((usize::from(*text.get(start)?) + 1) * (end - start)) }
}

/// None for a long cell, and near the end of the text.
#[inline(always)]
fn key(text: &[u8], Range { start, end }: Range<usize>) -> Option<Key> {
    const FILLING: [[u8; KEY_BYTES]; 2] = [[0; KEY_BYTES], [0xFF; KEY_BYTES]];
    let words = |bytes: &[u8]| {
        let words = bytes.first_chunk::<KEY_BYTES>()?.as_chunks().0;
        Some(std::array::from_fn(|at| u64::from_le_bytes(words[at])))
    };
    let filling: Key = words(&FILLING.as_flattened()[KEY_BYTES.checked_sub(end - start)?..])?;
    let written: Key = words(text.get(start..)?)?;
    Some(std::array::from_fn(|at| written[at] | filling[at]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_that_differ_in_any_one_byte_or_in_length_are_told_apart() {
        for length in 1..=KEY_BYTES {
            let mut cells: Vec<String> = (0..=length).map(|shorter| "a".repeat(shorter)).collect();
            cells.extend((0..length).map(|at| format!("{}\0{}", "a".repeat(at), "a".repeat(length - at - 1))));
            let mut recall = Recall::new();
            for (cell, code) in cells.iter().zip(0..) {
                recall.insert(format!("{cell:x<40}").as_bytes(), 0..cell.len(), code);
            }
            for (cell, code) in cells.iter().zip(0..) {
                assert_eq!(recall.get(format!(",{cell:y<40}").as_bytes(), 1..1 + cell.len()), Some(code), "{cell}");
            }
        }
    }
}
