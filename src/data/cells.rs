//! Text into rows of cells.
//!
//! A general CSV parser will not do here. It drops empty lines, which are missing values in one column, and it
//! lets the unpaired quotation marks that clipboards hold swallow the rows after them.

use std::borrow::Cow;

use wide::u8x16;

use super::limits::MOST_COLUMNS;
use super::{Separator, printed};

/// Text whose cells are divided by one byte. Printed tables are rewritten so.
pub(super) struct Grid<'a> {
    text: Cow<'a, str>,
    separator: u8,
}

impl<'a> Grid<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Grid<'a> {
        let text = text.trim_start_matches('\u{FEFF}').trim_end_matches(['\0', '\u{1A}']);
        let (text, separator) = match separator {
            Separator::Tab => (text.into(), b'\t'),
            Separator::Comma => (text.into(), b','),
            Separator::Semicolon => (text.into(), b';'),
            Separator::None => (text.into(), b'\n'),
            Separator::Bar => (printed::without_frame(text), b'|'),
            Separator::Spaces => (printed::with_tabs(text).into(), b'\t'),
        };
        Grid { text, separator }
    }

    pub fn rows(&self) -> Rows<'_> {
        Rows { rest: &self.text, separator: self.separator, number: 0, last: usize::MAX, unclosed_quote: None }
    }
}

#[derive(Clone)]
pub(super) struct Rows<'a> {
    rest: &'a str,
    separator: u8,
    /// Of the row last read, from 1.
    pub number: usize,
    /// The row after which to stop.
    pub last: usize,
    /// The row of a quotation mark that the text never closes.
    pub unclosed_quote: Option<usize>,
}

impl<'a> Rows<'a> {
    /// Reads the next row, untrimmed; false at the end. At most one cell past the limit of columns is kept.
    pub fn next_into(&mut self, cells: &mut Vec<Cow<'a, str>>) -> bool {
        cells.clear();
        let text = self.rest;
        if text.is_empty() || self.number >= self.last {
            return false;
        }
        self.number += 1;
        let bytes = text.as_bytes();
        let (mut start, mut stops) = (0, Stops::new(bytes, self.separator, 0));
        loop {
            let quoted = if matches!(bytes.get(start), Some(b'"' | b' ')) { self.quoted(start) } else { None };
            let (cell, end) = match quoted {
                Some((cell, end)) => {
                    stops = Stops::new(bytes, self.separator, end + 1);
                    (cell, end)
                }
                None => {
                    let end = stops.next();
                    (Cow::Borrowed(&text[start..end]), end)
                }
            };
            if cells.len() <= MOST_COLUMNS {
                cells.push(cell);
            }
            if bytes.get(end).is_some_and(|&stop| stop != b'\n' && stop != b'\r') {
                start = end + 1;
                continue;
            }
            let line_end = match bytes[end..] {
                [] => 0,
                [b'\r', b'\n', ..] => 2,
                [b'\r', b'\r', b'\n', ..] => 3,
                _ => 1,
            };
            self.rest = &text[end + line_end..];
            return true;
        }
    }

    /// The cell at `start` and its end, if quotation marks enclose all of it.
    #[inline(never)]
    fn quoted(&mut self, start: usize) -> Option<(Cow<'a, str>, usize)> {
        let inner = self.rest[start..].trim_start_matches(' ').strip_prefix('"')?;
        let bytes = inner.as_bytes();
        let (mut close, mut doubled) = (0, false);
        loop {
            match bytes[close..] {
                [b'"', b'"', ..] => (close, doubled) = (close + 2, true),
                [b'"', ..] => break,
                [_, ..] => close += 1,
                [] => {
                    // Clipboards leave a cell's own quotation marks as they are; files of CSV never do.
                    if self.separator != b'\t' {
                        self.unclosed_quote.get_or_insert(self.number);
                    }
                    return None;
                }
            }
        }
        let after = inner[close + 1..].trim_start_matches(' ');
        if after.bytes().next().is_some_and(|next| next != self.separator && next != b'\n' && next != b'\r') {
            return None;
        }
        let cell = if doubled { inner[..close].replace("\"\"", "\"").into() } else { inner[..close].into() };
        Some((cell, self.rest.len() - after.len()))
    }

    /// No fewer than the rows that remain.
    pub fn most_remaining(&self) -> usize {
        let count = |end: u8| self.rest.as_bytes().chunks(1 << 16).map(|part| count_byte(part, end)).sum::<usize>();
        match count(b'\n') {
            0 => count(b'\r') + 1,
            lines => lines + 1,
        }
    }

    pub fn remaining_bytes(&self) -> usize {
        self.rest.len()
    }
}

/// The places of the separators and line ends in some text, found 16 bytes at a time.
struct Stops<'a> {
    bytes: &'a [u8],
    separator: u8x16,
    block: usize,
    /// One bit for each stop of the block that has not been given yet.
    found: u32,
}

impl<'a> Stops<'a> {
    #[inline]
    fn new(bytes: &'a [u8], separator: u8, from: usize) -> Stops<'a> {
        let mut stops = Stops { bytes, separator: u8x16::splat(separator), block: from, found: 0 };
        stops.search();
        stops
    }

    /// Line ends stand for whatever is past the end of the text.
    #[inline]
    fn search(&mut self) {
        let rest = self.bytes.get(self.block..).unwrap_or_default();
        let block = u8x16::from_array(rest.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [b'\n'; 16];
            padded[..rest.len()].copy_from_slice(rest);
            padded
        }));
        let line_ends = block.simd_eq(u8x16::splat(b'\n')) | block.simd_eq(u8x16::splat(b'\r'));
        self.found = (block.simd_eq(self.separator) | line_ends).to_bitmask();
    }

    #[inline]
    fn next(&mut self) -> usize {
        while self.found == 0 {
            self.block += 16;
            self.search();
        }
        let place = self.block + self.found.trailing_zeros() as usize;
        self.found &= self.found - 1;
        place
    }
}

/// Called for each part of a text, since a browser optimises a function only between calls.
#[inline(never)]
fn count_byte(bytes: &[u8], wanted: u8) -> usize {
    let (blocks, rest) = bytes.as_chunks();
    let in_block =
        |block: &[u8; 16]| u8x16::from_array(*block).simd_eq(u8x16::splat(wanted)).to_bitmask().count_ones() as usize;
    blocks.iter().map(in_block).sum::<usize>() + rest.iter().filter(|&&byte| byte == wanted).count()
}
