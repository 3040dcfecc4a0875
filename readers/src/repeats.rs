//! An ods file writes equal cells and rows once, with a number of repeats, and the library spells them all out.

use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};

use crate::damaged;
use crate::declared::FileFault;

/// Over all sheets. The library holds each cell several times.
const MOST_CELLS: u64 = 20_000_000;
const MOST_TEXT_BYTES: u64 = 400_000_000;

/// Counts the filled part of each sheet and its text, without expanding anything.
pub fn check_expanded_size(content: impl BufRead) -> Result<(), FileFault> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    let (mut earlier_cells, mut cells, mut text) = (0u64, 0u64, 0u64);
    // Where the current cell ends, how often its row and it repeat, and the widest filled row of the sheet.
    let (mut row, mut column, mut row_repeats, mut cell_repeats, mut width) = (0u64, 0u64, 1, 1, 0);
    loop {
        let filled_with = match reader.read_event_into(&mut buffer).map_err(|error| damaged("ods", error))? {
            Event::Start(tag) => match tag.name().0 {
                "table:table" => {
                    (earlier_cells, cells, row, width) = (earlier_cells + cells, 0, 0, 0);
                    0
                }
                "table:table-row" => {
                    row_repeats = repeats(&tag, "table:number-rows-repeated");
                    row = row.saturating_add(row_repeats);
                    0
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    cell_repeats = repeats(&tag, "table:number-columns-repeated");
                    column = column.saturating_add(cell_repeats);
                    let has = |name| matches!(tag.try_get_attribute(name), Ok(Some(_)));
                    let value = tag.attributes().flatten().filter(|attribute| attribute.key.0.ends_with("value"));
                    let is_filled = has("office:value-type") || has("table:formula");
                    u64::from(is_filled) + value.map(|attribute| attribute.value.len() as u64).sum::<u64>()
                }
                "text:s" => repeats(&tag, "text:c"),
                _ => 0,
            },
            Event::Text(content) => content.trim().len() as u64,
            // What follows a row is not repeated with it.
            Event::End(tag) if tag.name().0 == "table:table-row" => {
                (column, row_repeats, cell_repeats) = (0, 1, 1);
                0
            }
            Event::Eof => return Ok(()),
            _ => 0,
        };
        buffer.clear();
        if filled_with > 0 && column > 0 {
            width = width.max(column);
            cells = row.saturating_mul(width);
            text = text.saturating_add(filled_with.saturating_mul(row_repeats * cell_repeats));
            if earlier_cells.saturating_add(cells) > MOST_CELLS || text > MOST_TEXT_BYTES {
                return Err(FileFault::TooLarge);
            }
        }
    }
}

fn repeats(tag: &BytesStart, name: &str) -> u64 {
    let attribute = tag.try_get_attribute(name).ok().flatten();
    attribute.map_or(1, |attribute| attribute.value.parse().unwrap_or(u32::MAX).into())
}
