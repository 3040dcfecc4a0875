//! The mosaic: a band for each row, as high as its share, divided among the columns.

use plotters::style::text_anchor::HPos;

use super::drawing::{Area, Sheet};
use super::text::LINE;
use crate::report::figure::Mosaic;

impl Sheet<'_> {
    pub fn mosaic(&mut self, Mosaic { grid, sizes }: &Mosaic) {
        self.legend(&grid.keys, false);
        let (columns, total, (left, _)) =
            (grid.columns.len(), sizes.iter().sum::<f64>(), self.row_labels(&grid.rows, 0.3));
        let (width, height) = (self.width() - left, (36.0 * grid.rows.len() as f64).clamp(240.0, 640.0));
        let (mut x, header) = (left, self.take(LINE + 6.0));
        for (column, label) in grid.columns.iter().enumerate() {
            let own = width * sizes.iter().skip(column).step_by(columns).sum::<f64>() / total;
            if own > 30.0 {
                self.name_in(label, Area { left: x, top: header, width: own - 4.0, height: LINE }, HPos::Center);
            }
            x += own;
        }
        for ((label, tiles), sizes) in grid.rows.iter().zip(grid.tiles.chunks(columns)).zip(sizes.chunks(columns)) {
            let row_total: f64 = sizes.iter().sum();
            let mut area =
                Area { left, top: self.take(height * row_total / total), width, height: height * row_total / total };
            if area.height >= LINE - 3.0 {
                self.row_label(label, area);
            }
            for ((tile, size), column) in tiles.iter().zip(sizes).zip(&grid.columns) {
                area.width = width * size / row_total;
                // Tiles too small to see are passed over, unless they stand out.
                if area.width * area.height > 40.0 || (tile.arrow.is_some() && *size > 0.0) || grid.tiles.len() < 2600 {
                    // A label that is only a number would look like a count.
                    self.tile(tile, if column.parse::<f64>().is_ok() { "" } else { column }, area, 3.0);
                }
                area.left += area.width;
            }
        }
    }
}
