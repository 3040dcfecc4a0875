//! Takes off the stars, arrows and letters by which published tables flag their significant counts.

use super::number::{is_number, without_flag, without_share};
use super::region::Region;
use super::{shape, words};

/// A region whose numbers have lost their flags.
pub(super) struct Unflagged<'a> {
    pub region: Region<'a>,
    /// A cell as it was written.
    pub example: String,
    /// Whether the cells could as well be codes, such as the class `5a` or a hotel's `4*`.
    pub is_doubtful: bool,
}

impl<'a> Unflagged<'a> {
    #[inline(never)]
    pub fn of(written: &Region<'a>) -> Option<Unflagged<'a>> {
        // Letters name the other columns or rows, from `a` on. Without the first few, `12k` is more likely thousands.
        let mut all = written.body.iter().flat_map(|row| &row.cells);
        let has_letters = all.any(|cell| without_flag(cell, 4).is_some() && without_flag(cell, 0).is_none());
        let letters = if has_letters { written.width.max(written.body.len()).min(26) as u8 } else { 0 };
        let cells = |place: usize| written.body.iter().map(move |row| row.cell(place));
        let is_flagged = |cell: &str| without_flag(cell, letters).is_some();
        let mut places: Vec<usize> =
            (written.left + 1..written.width).filter(|&place| cells(place).any(is_flagged)).collect();
        // One column in which every cell has a letter holds labels.
        if let [only] = places[..] {
            places.retain(|_| cells(only).any(|cell| is_number(without_share(cell))));
        }
        let example = cells(*places.first()?).find(|cell| is_flagged(cell))?.to_string();

        let mut region = written.clone();
        for &place in &places {
            for cell in region.body.iter_mut().filter_map(|row| row.cells.get_mut(place)) {
                if let Some(number) = without_flag(cell, letters) {
                    *cell = number.to_string().into();
                }
            }
        }
        let names = written.header.last().map_or(Vec::new(), |row| row.pick(&places));
        let has_corner = written.header.last().is_none_or(|row| !row.cell(written.left).is_empty());
        let mut labels = cells(written.left).chain(written.header.iter().flat_map(|row| row.filled().map(|at| at.1)));
        let is_table = !has_corner || labels.any(words::is_plain_total) || shape::are_answers(&names);
        Some(Unflagged { region, example, is_doubtful: !is_table && (has_letters || places.len() == 1) })
    }
}
