//! Takes off the stars, arrows and letters by which published tables flag their significant counts.

use super::number::{is_number, without_share};
use super::region::Region;
use super::words;

/// A region whose numbers have lost their flags.
pub(super) struct Unflagged<'a> {
    pub region: Region<'a>,
    /// A cell as it was written.
    pub example: String,
    /// Whether the cells could as well be codes, such as the classes `5a` and `5b`.
    pub is_doubtful: bool,
}

impl<'a> Unflagged<'a> {
    #[inline(never)]
    pub fn of(written: &Region<'a>) -> Option<Unflagged<'a>> {
        // Letters name the other columns or rows, from `a` on.
        let letters = written.width.max(written.body.len()).min(26) as u8;
        let cells = |place: usize| written.body.iter().map(move |row| row.cell(place));
        let is_flagged = |cell: &str| without_flag(cell, letters).is_some();
        let mut places: Vec<usize> =
            (written.left + 1..written.width).filter(|&place| cells(place).any(is_flagged)).collect();
        // One column in which every cell has a letter holds labels.
        if let [only] = places[..] {
            places.retain(|_| cells(only).any(|cell| is_number(without_share(cell))));
        }
        let example = cells(*places.first()?).find(|cell| is_flagged(cell))?.to_string();

        let (mut region, mut has_letters) = (written.clone(), false);
        for &place in &places {
            for cell in region.body.iter_mut().filter_map(|row| row.cells.get_mut(place)) {
                if let Some(number) = without_flag(cell, letters) {
                    has_letters |= cell.ends_with(|c: char| c.is_ascii_alphabetic());
                    *cell = number.to_string().into();
                }
            }
        }
        let has_corner = written.header.last().is_none_or(|row| !row.cell(written.left).is_empty());
        let has_total = cells(written.left).any(words::is_plain_total);
        Some(Unflagged { region, example, is_doubtful: has_letters && has_corner && !has_total })
    }
}

/// The number in `30*`, `30▲`, `30 (60%)†` or `30a, b`, where only so many letters of the alphabet are flags.
fn without_flag(cell: &str, letters: u8) -> Option<&str> {
    let is_letter = |c: char| c.is_ascii_alphabetic() && (c as u8).to_ascii_lowercase() - b'a' < letters;
    let number = cell.trim_end_matches(|c: char| is_letter(c) || "*＊†‡▲△▼▽↑↓ᵃᵇᶜᵈᵉᶠₐ, ".contains(c));
    let flags = cell[number.len()..].chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase());
    let is_flag = !cell[number.len()..].trim_matches([',', ' ']).is_empty() && flags.is_sorted_by(|a, b| a < b);
    (is_flag && is_number(without_share(number))).then_some(number)
}
