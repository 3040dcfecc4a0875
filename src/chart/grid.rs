//! The shaded table and the heat map.

use plotters::style::text_anchor::HPos;

use super::drawing::{Area, Bitmap, Mark, Region, Sheet};
use super::palette::text_on;
use super::text::LINE;
use crate::report::figure::{Grid, Ink, Tile};

const MOST_PAINTED_TILES: usize = 2600;
const MOST_HEIGHT: f64 = 2400.0;

impl Sheet<'_> {
    pub fn grid(&mut self, grid: &Grid) {
        self.legend(&grid.keys, false);
        let (columns, rows) = (grid.columns.len(), grid.rows.len());
        let (left, label_height) = self.row_labels(&grid.rows, if columns > 6 { 0.26 } else { 0.36 });
        let width = ((self.width() - left) / columns as f64).min(170.0);
        let height = if width < LINE {
            width.max(3.0)
        } else {
            width.min(if rows > 24 { 22.0 } else { 34.0 }).max(label_height)
        }
        .min(MOST_HEIGHT / rows as f64);
        if grid.sides.iter().any(|side| !side.is_empty()) {
            let (middle, half) = (self.take(LINE + 4.0) + LINE / 2.0, (left + width * columns as f64) / 2.0);
            for (side, arrow, x) in
                [(&grid.sides[0], '↓', 1.0), (&grid.sides[1], '→', half)].into_iter().filter(|side| !side.0.is_empty())
            {
                self.label(&self.shortened(&format!("{side} {arrow}"), half - 8.0), (x, middle), HPos::Left);
            }
        }
        self.column_labels(&grid.columns, left, width);
        let top = self.take(height * rows as f64 + 1.0);
        let labelled = (LINE / height).ceil() as usize;
        for (i, label) in grid.rows.iter().enumerate().step_by(labelled) {
            self.row_label(label, Area { left, top: top + i as f64 * height, width, height });
        }
        let is_bitmap = grid.tiles.len() > MOST_PAINTED_TILES;
        // Numbers are in every tile or in none.
        let has_text = height >= LINE && self.widest(grid.tiles.iter().map(|tile| &tile.text.shown)) <= width - 4.0;
        for (index, tile) in grid.tiles.iter().enumerate().filter(|(_, tile)| !tile.hint.is_empty()) {
            let area = Area {
                left: left + (index % columns) as f64 * width,
                top: top + (index / columns) as f64 * height,
                width,
                height,
            };
            if is_bitmap {
                self.drawing.regions.push(Region { area, hint: tile.hint.clone(), change: tile.change.clone() });
            } else {
                self.tile(tile, if has_text { &tile.text.shown } else { "" }, area, 2.0);
            }
        }
        if is_bitmap {
            let pixel = |tile: &Tile| {
                let colour = self.theme.colour(Ink::Shade(tile.shade));
                [colour.0, colour.1, colour.2, if tile.hint.is_empty() { 0 } else { 255 }]
            };
            let area = Area { left, top, width: width * columns as f64, height: height * rows as f64 };
            self.drawing.bitmap = Some(Bitmap { area, columns, pixels: grid.tiles.iter().map(pixel).collect() });
        }
    }

    /// With `text` and its arrow, as far as they fit. Before a number, ▲ would be a minus to Japanese readers.
    pub fn tile(&mut self, tile: &Tile, text: &str, area: Area, gap: f64) {
        let fill = self.theme.colour(Ink::Shade(tile.shade));
        self.add(Mark::Rectangle(area.inset(gap)), fill);
        self.drawing.regions.push(Region { area, hint: tile.hint.clone(), change: tile.change.clone() });
        let arrow = tile.arrow.map_or("", |up| if up { "▲" } else { "▼" });
        let forms = [format!("{text} {arrow}"), format!("{text}{arrow}"), text.into(), arrow.into()];
        let fits =
            |form: &&str| !form.is_empty() && area.height >= LINE - 2.0 && (self.measure)(form) <= area.width - gap;
        let (form, (x, y)) = (forms.iter().map(|form| form.trim()).find(fits).unwrap_or(""), area.centre());
        if form == text && !arrow.is_empty() && area.height >= 2.0 * LINE - 2.0 {
            self.write(text, (x, y - 6.0), HPos::Center, text_on(fill));
            self.write(arrow, (x, y + 7.0), HPos::Center, text_on(fill));
        } else if !form.is_empty() {
            self.write(form, (x, y), HPos::Center, text_on(fill));
        }
    }
}
