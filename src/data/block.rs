//! Some rows as the bounds of their cells, so that each column can take its cells in one tight loop.

use std::borrow::Cow;
use std::ops::Range;

use super::cells::{Rows, unquote};

/// Few enough for the text and its bounds to stay in the processor's cache.
const CELLS: usize = 16_384;
const FEWEST_ROWS: usize = 96;
const BATCH: usize = 48;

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
        self.rows[row].clone().map(|index| unquote(&self.start.text[span(&self.bounds, index).unwrap_or(0..0)]))
    }

    /// The row's first cell as written, if it has so many cells.
    #[inline(always)]
    pub fn first_of(&self, row: usize, cells: usize) -> Option<&'a [u8]> {
        let row = &self.rows[row];
        self.start.text.as_bytes().get(span(&self.bounds, row.start).filter(|_| row.len() == cells)?)
    }

    pub fn column(&self, place: usize) -> Column<'a, '_> {
        Column { text: self.start.text, bounds: &self.bounds, rows: &self.rows, place: place as u32 }
    }
}

/// The cells at one place of a block's rows.
#[derive(Clone, Copy)]
pub(super) struct Column<'a, 'b> {
    pub text: &'a str,
    bounds: &'b [u32],
    rows: &'b [Range<u32>],
    place: u32,
}

impl Column<'_, '_> {
    #[inline(always)]
    fn cell(&self, row: &Range<u32>) -> Range<usize> {
        let index = row.start + self.place;
        if index < row.end
            && let Some(cell) = span(self.bounds, index)
        {
            return cell;
        }
        std::hint::cold_path();
        0..0
    }

    /// Adds the values of the cells before the first that `read` has none for.
    #[inline(always)]
    pub fn take_run<T: Copy + Default>(
        &mut self,
        values: &mut Vec<T>,
        read: impl Fn(&[u8], Range<usize>) -> Option<T>,
    ) {
        let mut found = [T::default(); BATCH];
        loop {
            let count = self.fill(&mut found, &read);
            values.extend_from_slice(&found[..count]);
            self.rows = &self.rows[count..];
            if count < BATCH {
                return;
            }
        }
    }

    /// A loop that calls nothing keeps its variables in registers.
    #[inline(never)]
    fn fill<T>(self, found: &mut [T; BATCH], read: &impl Fn(&[u8], Range<usize>) -> Option<T>) -> usize {
        let take = |(value, row): (&mut T, _)| read(self.text.as_bytes(), self.cell(row)).map(|read| *value = read);
        found.iter_mut().zip(self.rows).map_while(take).count()
    }
}

/// Where each cell is in the text, quotation marks included. A row that ends earlier gives an empty one.
impl Iterator for Column<'_, '_> {
    type Item = Range<usize>;

    #[inline]
    fn next(&mut self) -> Option<Range<usize>> {
        self.rows.split_off_first().map(|row| self.cell(row))
    }
}

#[inline(always)]
fn span(bounds: &[u32], index: u32) -> Option<Range<usize>> {
    let &[start, next] = bounds.get(index as usize..)?.first_chunk()?;
    Some(start as usize..next as usize - 1)
}
