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
    /// The rows at which a print-out starts another table.
    pub further_tables: Vec<usize>,
}

impl<'a> Grid<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Grid<'a> {
        let text = text.trim_start_matches('\u{FEFF}').trim_end_matches(['\0', '\u{1A}']);
        let mut further_tables = Vec::new();
        let (text, separator) = match separator {
            Separator::Tab => (text.into(), b'\t'),
            Separator::Comma => (text.into(), b','),
            Separator::Semicolon => (text.into(), b';'),
            Separator::None => (text.into(), b'\n'),
            Separator::Bar => (printed::without_frame(text), b'|'),
            Separator::Spaces => {
                let tabbed;
                (tabbed, further_tables) = printed::with_tabs(text);
                (tabbed.into(), b'\t')
            }
        };
        Grid { text, separator, further_tables }
    }

    pub fn rows(&self) -> Rows<'_> {
        Rows { text: &self.text, at: 0, separator: self.separator, number: 0, last: usize::MAX, unclosed_quote: None }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub text: &'a str,
    /// Where the next row starts.
    pub at: usize,
    separator: u8,
    /// Of the row last read, from 1.
    pub number: usize,
    /// The row after which to stop.
    pub last: usize,
    /// The row of a quotation mark that the text never closes.
    pub unclosed_quote: Option<usize>,
}

impl<'a> Rows<'a> {
    /// Reads the next row, untrimmed; false at the end.
    #[inline(never)]
    pub fn next_into(&mut self, cells: &mut Vec<Cow<'a, str>>) -> bool {
        let mut bounds = Vec::with_capacity(cells.len() + 1);
        let found = self.push_bounds(&mut bounds);
        cells.clear();
        cells.extend(bounds.windows(2).map(|pair| unquote(&self.text[pair[0] as usize..pair[1] as usize - 1])));
        found
    }

    /// Adds where each cell of the next row starts, and where one more would; false at the end. Past the limit of
    /// columns, one last cell stands for the rest.
    #[inline(always)]
    pub fn push_bounds(&mut self, bounds: &mut Vec<u32>) -> bool {
        let (bytes, mut at) = (self.text.as_bytes(), self.at);
        if at >= bytes.len() || self.number >= self.last {
            return false;
        }
        self.number += 1;
        let most = bounds.len() + MOST_COLUMNS + 1;
        bounds.push(at as u32);
        loop {
            let window = Window::at(bytes, at);
            let stops = window.places([b'\n', b'\r', b'"']);
            let mut separators = window.places([self.separator]) & !stops & stops.wrapping_sub(1);
            bounds.extend((0..separators.count_ones()).map(|_| {
                let place = separators.trailing_zeros();
                separators &= separators - 1;
                at as u32 + place + 1
            }));
            bounds.truncate(most);
            at += stops.trailing_zeros() as usize;
            match bytes.get(at) {
                _ if stops == 0 => {}
                Some(b'"') => at = self.past_quotation(bounds[bounds.len() - 1] as usize, at),
                _ => break,
            }
        }
        bounds.push(at as u32 + 1);
        self.at = match bytes[at..] {
            [] => at,
            [b'\r', b'\n', ..] => at + 2,
            [b'\r', b'\r', b'\n', ..] => at + 3,
            _ => at + 1,
        };
        true
    }

    /// The end of the cell at `start` if the mark at `quote` and its partner enclose all of it; else just past the mark.
    #[inline]
    fn past_quotation(&mut self, start: usize, quote: usize) -> usize {
        let bytes = self.text.as_bytes();
        if bytes[start..quote].iter().rev().any(|&byte| byte != b' ') {
            return quote + 1;
        }
        let Some(close) = closing_quote(bytes, quote + 1) else {
            // Clipboards leave a cell's own quotation marks as they are; files of CSV never do.
            if self.separator != b'\t' {
                self.unclosed_quote.get_or_insert(self.number);
            }
            return quote + 1;
        };
        let end = close + 1 + bytes[close + 1..].iter().take_while(|&&byte| byte == b' ').count();
        let ends_cell = bytes.get(end).is_none_or(|&next| next == self.separator || next == b'\n' || next == b'\r');
        if ends_cell { end } else { quote + 1 }
    }

    /// No fewer than the rows that remain.
    pub fn most_remaining(&self) -> usize {
        let parts = self.text.as_bytes()[self.at..].chunks(1 << 16);
        let count = |end: u8| parts.clone().map(|part| count_byte(part, end)).sum::<usize>();
        match count(b'\n') {
            0 => count(b'\r') + 1,
            lines => lines + 1,
        }
    }

    pub fn remaining_bytes(&self) -> usize {
        self.text.len() - self.at
    }
}

/// A cell as written, without any quotation marks that enclose all of it.
#[inline]
pub(super) fn unquote(cell: &str) -> Cow<'_, str> {
    if !matches!(cell.as_bytes(), [b'"' | b' ', ..]) {
        return cell.into();
    }
    let enclosed = cell.trim_matches(' ').strip_prefix('"');
    match enclosed.and_then(|rest| rest.strip_suffix('"').map(|inner| (inner, rest))) {
        Some((inner, _)) if !inner.bytes().any(|byte| byte == b'"') => inner.into(),
        Some((inner, rest)) if closing_quote(rest.as_bytes(), 0) == Some(inner.len()) => {
            inner.replace("\"\"", "\"").into()
        }
        _ => cell.into(),
    }
}

/// The first quotation mark from `at` on that is not one of a doubled pair.
#[inline]
fn closing_quote(bytes: &[u8], mut at: usize) -> Option<usize> {
    while at < bytes.len() {
        let quotes = Window::at(bytes, at).places([b'"']);
        at += quotes.trailing_zeros() as usize;
        match bytes.get(at + 1) {
            _ if quotes == 0 => {}
            Some(b'"') => at += 2,
            _ => return Some(at),
        }
    }
    None
}

/// 32 bytes that are searched at once. Line ends stand for whatever is past the end of the text.
struct Window([u8x16; 2]);

impl Window {
    #[inline]
    fn at(bytes: &[u8], at: usize) -> Window {
        let rest = bytes.get(at..).unwrap_or_default();
        let window: [u8; 32] = rest.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [b'\n'; 32];
            padded[..rest.len()].copy_from_slice(rest);
            padded
        });
        let halves = window.as_chunks().0;
        Window([u8x16::from_array(halves[0]), u8x16::from_array(halves[1])])
    }

    /// One bit for each byte that is among those wanted.
    #[inline]
    fn places<const N: usize>(&self, wanted: [u8; N]) -> u32 {
        let [low, high] = self.0.map(|half| {
            wanted.iter().fold(u8x16::splat(0), |found, &byte| found | half.simd_eq(u8x16::splat(byte))).to_bitmask()
        });
        low | high << 16
    }
}

/// Called for each part of a text, since a browser optimises a function only between calls.
#[inline(never)]
fn count_byte(bytes: &[u8], wanted: u8) -> usize {
    let (windows, rest) = bytes.as_chunks::<32>();
    let in_window = |window: &[u8; 32]| Window::at(window, 0).places([wanted]).count_ones() as usize;
    windows.iter().map(in_window).sum::<usize>() + rest.iter().filter(|&&byte| byte == wanted).count()
}
