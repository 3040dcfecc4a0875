//! Some rows as the bounds of their cells, so that each column can take its cells in one tight loop.

use std::borrow::Cow;
use std::ops::Range;

use super::cells::{Rows, unquote};

/// Few enough for the text and its bounds to stay in the processor's cache.
const CELLS: usize = 16_384;
const FEWEST_ROWS: usize = 32;

pub(super) struct Block<'a> {
    /// As it was before the first row.
    pub start: Rows<'a>,
    bounds: Vec<u32>,
    /// For each row, the indices in `bounds` of its cells.
    rows: Vec<Range<u32>>,
}

impl<'a> Block<'a> {
    pub fn new(start: Rows<'a>) -> Block<'a> {
        Block { start, bounds: Vec::new(), rows: Vec::new() }
    }

    /// Takes the next rows; false if there are none.
    #[inline(never)]
    pub fn read(&mut self, rows: &mut Rows<'a>) -> bool {
        self.start = *rows;
        self.bounds.clear();
        self.rows.clear();
        while self.bounds.len() < CELLS || self.rows.len() < FEWEST_ROWS {
            let first = self.bounds.len() as u32;
            if !rows.push_bounds(&mut self.bounds) {
                break;
            }
            self.rows.push(first..self.bounds.len() as u32 - 1);
        }
        !self.rows.is_empty()
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Keeps so many rows, and sets `rows`, which this block was read from, back to just after them.
    pub fn keep(&mut self, count: usize, rows: &mut Rows) {
        if let Some(next) = self.rows.get(count) {
            (rows.at, rows.number) = (self.bounds[next.start as usize] as usize, self.start.number + count);
        }
        self.rows.truncate(count);
    }

    pub fn make_blank(&mut self, row: usize) {
        self.rows[row].end = self.rows[row].start;
    }

    #[inline]
    pub fn cells(&self, row: usize) -> impl ExactSizeIterator<Item = Cow<'a, str>> + Clone {
        self.rows[row].clone().map(|index| unquote(&self.start.text[self.span(index)]))
    }

    /// Where each row's cell at this place is in the text, quotation marks included. A row that ends earlier gives
    /// an empty one.
    #[inline]
    pub fn column(&self, place: usize) -> impl ExactSizeIterator<Item = Range<usize>> {
        self.rows.iter().map(move |row| match row.start + place as u32 {
            index if index < row.end => self.span(index),
            _ => 0..0,
        })
    }

    #[inline]
    fn span(&self, index: u32) -> Range<usize> {
        self.bounds[index as usize] as usize..self.bounds[index as usize + 1] as usize - 1
    }
}
