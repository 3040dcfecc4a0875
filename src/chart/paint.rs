//! Paints a drawing through plotters. The canvas and the SVG get the same marks.

use plotters::prelude::SVGBackend;
use plotters::style::text_anchor::{Pos, VPos};
use plotters::style::{Color, IntoFont, RGBAColor};
use plotters_backend::{DrawingBackend, DrawingErrorKind};

use super::drawing::{Area, Mark, Point};
use super::{Drawing, FONT_SIZE};

/// Plotters has whole-number coordinates, so it is given this many units to a CSS pixel.
pub const SUBPIXELS: f64 = 4.0;
pub const FONT: &str = "system-ui, sans-serif";

fn units((x, y): Point) -> (i32, i32) {
    ((x * SUBPIXELS).round() as i32, (y * SUBPIXELS).round() as i32)
}

impl Drawing {
    /// Paints all but the bitmap, on a backend that has [`SUBPIXELS`] units to a pixel.
    pub fn paint<B: DrawingBackend>(&self, backend: B) -> Result<(), DrawingErrorKind<B::ErrorType>> {
        self.paint_marks(backend, 1.0, &[])
    }

    /// Straight on the backend: a `DrawingArea` would clip to the canvas's size in pixels, not in these units.
    fn paint_marks<B: DrawingBackend>(
        &self,
        mut backend: B,
        font_scale: f64,
        tiles: &[(Mark, RGBAColor)],
    ) -> Result<(), DrawingErrorKind<B::ErrorType>> {
        let units = |(x, y): Point| units((x + self.margin, y + self.margin));
        let whole = Area { left: -self.margin, top: -self.margin, width: self.width + 1.0, height: self.height + 1.0 };
        for (mark, colour) in
            [&(Mark::Rectangle(whole), self.theme.background())].into_iter().chain(tiles).chain(&self.marks)
        {
            let (fill, path) =
                (colour.filled(), |points: &[Point]| points.iter().copied().map(units).collect::<Vec<_>>());
            match mark {
                Mark::Line { points, width } => {
                    backend.draw_path(path(points), &colour.stroke_width((width * SUBPIXELS) as u32))?
                }
                Mark::Polygon(points) => backend.fill_polygon(path(points), &fill)?,
                Mark::Rectangle(area) => backend.draw_rect(
                    units((area.left, area.top)),
                    units((area.right(), area.bottom())),
                    &fill,
                    true,
                )?,
                Mark::Circle { centre, radius } => {
                    backend.draw_circle(units(*centre), (radius * SUBPIXELS) as u32, &fill, true)?
                }
                Mark::Text { text, at, anchor, turn } => {
                    let font = (FONT, FONT_SIZE * SUBPIXELS * font_scale).into_font().transform(turn.clone());
                    backend.draw_text(text, &font.color(colour).pos(Pos::new(*anchor, VPos::Center)), units(*at))?;
                }
            }
        }
        backend.present()
    }

    pub fn svg(&self) -> String {
        let (mut svg, (width, height)) = (String::new(), units((self.width, self.height)));
        let backend = SVGBackend::with_string(&mut svg, (width as u32, height as u32));
        // That backend divides font sizes by 1.24.
        self.paint_marks(backend, 1.24, &self.bitmap_tiles()).expect("writing to a string cannot fail");
        let size = |width: f64, height: f64| format!(r#"width="{width}" height="{height}""#);
        svg.replacen(&size(width.into(), height.into()), &size(self.width, self.height), 1)
    }

    /// The bitmap as rectangles, one for each run of a colour.
    fn bitmap_tiles(&self) -> Vec<(Mark, RGBAColor)> {
        let Some(bitmap) = &self.bitmap else { return Vec::new() };
        let (width, height) = (
            bitmap.area.width / bitmap.columns as f64,
            bitmap.area.height / (bitmap.pixels.len() / bitmap.columns) as f64,
        );
        let mut tiles = Vec::new();
        for (row, pixels) in bitmap.pixels.chunks(bitmap.columns).enumerate() {
            let mut area = Area { top: bitmap.area.top + row as f64 * height, width: 0.0, height, ..bitmap.area };
            for run in pixels.chunk_by(|a, b| a == b) {
                (area.left, area.width) = (area.right(), run.len() as f64 * width);
                tiles.push((
                    Mark::Rectangle(area),
                    RGBAColor(run[0][0], run[0][1], run[0][2], f64::from(run[0][3]) / 255.0),
                ));
            }
        }
        tiles
    }
}
