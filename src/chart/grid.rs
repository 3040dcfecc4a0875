//! The shaded table and the heat map.

use plotters::style::text_anchor::HPos;

use super::drawing::{Area, Bitmap, Mark, Region, Sheet};
use super::palette::text_on;
use super::text::LINE;
use crate::report::figure::{Grid, Ink, Tile};

pub(super) const MOST_PAINTED_TILES: usize = 2600;
const GAP: f64 = 2.0;
/// Rows get lower to keep within this, but only those of a bitmap get too low for a line of text.
const MOST_HEIGHT: f64 = 2400.0;

impl Sheet<'_> {
    pub fn grid(&mut self, grid: &Grid) {
        self.legend(&grid.keys, false);
        let (columns, rows) = (grid.columns.len(), grid.rows.len());
        let is_bitmap = grid.tiles.len() > MOST_PAINTED_TILES;
        // Among a questionnaire's answers only a few are long, so those may wrap however many rows there are.
        let fewest_lines = if grid.headings.is_empty() { 1 } else { 4 };
        let most_lines =
            if is_bitmap { 1 } else { ((MOST_HEIGHT / rows as f64 / LINE) as usize).clamp(fewest_lines, 6) };
        // A bitmap has no room between its rows, so there the headings join the labels.
        let (names, headings) =
            if is_bitmap { (grid.whole_labels(), &[][..]) } else { (grid.rows.clone(), &grid.headings[..]) };
        let titles: Vec<&str> = headings.iter().map(|(_, text)| text.as_str()).collect();
        let titles = self.wrapped_apart(&titles, self.width() - 6.0, 5);
        let labels = self.row_labels(&names, if columns > 6 { 0.26 } else { 0.36 }, most_lines);
        let (left, width) = (labels.left, ((self.width() - labels.left) / columns as f64).min(170.0));
        // A bitmap's rows are all of one height, which may be too low for each to have its label.
        let least = width.clamp(LINE + 3.0, if rows > 24 { 22.0 } else { 34.0 });
        let height = |row: usize| match is_bitmap {
            true => width.clamp(3.0, 22.0).min(MOST_HEIGHT / rows as f64),
            false => labels.height(row).max(least.min(MOST_HEIGHT / rows as f64)),
        };
        self.sides(&grid.sides, left + width * columns as f64);
        self.column_labels(&grid.columns, left, width);
        let top = self.take(0.0);
        let labelled = (LINE / height(0)).ceil() as usize;
        // Numbers are in every tile or in none.
        let has_text = !is_bitmap && self.widest(grid.tiles.iter().map(|tile| &tile.text.shown)) <= width - 4.0;
        for (row, tiles) in grid.tiles.chunks(columns).enumerate() {
            if let Some(heading) = headings.iter().position(|(first, _)| *first == row) {
                let height = LINE * titles[heading].len() as f64;
                let middle = self.take(height + 12.0) + 9.0 + height / 2.0;
                self.write_lines(&titles[heading], (3.0, middle), HPos::Left, self.theme.colour(Ink::Text));
            }
            let first = Area { left, top: self.take(height(row)), width, height: height(row) };
            if row.is_multiple_of(labelled) {
                self.row_label(&labels.lines[row], first);
            }
            for (column, tile) in tiles.iter().enumerate().filter(|(_, tile)| !tile.hint.is_empty()) {
                let area = Area { left: left + column as f64 * width, ..first };
                self.hover_tile(tile, area);
                if !is_bitmap {
                    self.tile(tile, if has_text { &tile.text.shown } else { "" }, area);
                }
            }
        }
        self.take(1.0);
        if is_bitmap {
            let pixel = |tile: &Tile| {
                let colour = self.theme.colour(Ink::Shade(tile.shade));
                [colour.0, colour.1, colour.2, if tile.hint.is_empty() { 0 } else { 255 }]
            };
            let area = Area { left, top, width: width * columns as f64, height: height(0) * rows as f64 };
            self.drawing.bitmap = Some(Bitmap { area, columns, pixels: grid.tiles.iter().map(pixel).collect() });
        }
    }

    /// Takes a band for what the rows and the columns are, each in half of `width`.
    fn sides(&mut self, sides: &[String; 2], width: f64) {
        let half = width.max(self.width().min(340.0)) / 2.0;
        let wrap = |side: usize| match sides[side].as_str() {
            "" => Vec::new(),
            name => self.wrapped(&format!("{name} {}", ['↓', '→'][side]), half - 8.0, 6),
        };
        let both = [wrap(0), wrap(1)];
        let most_lines = both[0].len().max(both[1].len());
        let top = self.take(if most_lines > 0 { LINE * most_lines as f64 + 4.0 } else { 0.0 });
        for (lines, x) in both.iter().zip([1.0, half]) {
            self.write_lines(lines, (x, top + LINE * lines.len() as f64 / 2.0), HPos::Left, self.theme.label());
        }
    }

    pub fn hover_tile(&mut self, tile: &Tile, area: Area) {
        self.drawing.regions.push(Region { area, hint: tile.hint.clone(), change: tile.change.clone() });
    }

    /// With `text` and its arrow, as far as they fit. Before a number, ▲ would be a minus to Japanese readers.
    fn tile(&mut self, tile: &Tile, text: &str, area: Area) {
        let fill = self.theme.colour(Ink::Shade(tile.shade));
        self.add(Mark::Rectangle(area.inset(GAP)), fill);
        let arrow = arrow(tile);
        let forms = [format!("{text} {arrow}"), format!("{text}{arrow}"), text.into(), arrow.into()];
        let fits =
            |form: &&str| !form.is_empty() && area.height >= LINE - 2.0 && (self.measure)(form) <= area.width - GAP;
        let (form, (x, y)) = (forms.iter().map(|form| form.trim()).find(fits).unwrap_or(""), area.centre());
        if form == text && !arrow.is_empty() && area.height >= 2.0 * LINE - 2.0 {
            self.write(text, (x, y - 6.0), HPos::Center, text_on(fill));
            self.write(arrow, (x, y + 7.0), HPos::Center, text_on(fill));
        } else if !form.is_empty() {
            self.write(form, (x, y), HPos::Center, text_on(fill));
        }
    }
}

pub(super) fn arrow(tile: &Tile) -> &'static str {
    tile.arrow.map_or("", |up| if up { "▲" } else { "▼" })
}
