//! Chart descriptions as drawings: marks and hover regions in CSS pixels, which plotters paints on a canvas or as SVG.

mod dots;
mod drawing;
mod flow;
mod grid;
mod headings;
mod mosaic;
mod paint;
mod palette;
mod parts;
mod plot;
mod scale;
mod stacks;
mod text;
mod wrap;

pub use drawing::{Bitmap, Drawing, Region};
pub use paint::{FONT, SUBPIXELS};
pub use palette::{Theme, series_colour};
pub use text::{FONT_SIZE, guess_width};
pub use wrap::Measure;
pub(crate) use wrap::{words, wrapped};

use crate::report::figure::{Chart, Ink};

impl Drawing {
    /// Lays a chart out at `width`. It takes the height that it needs.
    pub fn new(chart: &Chart, width: f64, theme: Theme, measure: Measure) -> Drawing {
        Self::titled(chart, ["", ""], width, theme, measure)
    }

    /// With a title above, a caption below and a margin, for a chart that leaves the page.
    pub fn titled(chart: &Chart, [title, caption]: [&str; 2], width: f64, theme: Theme, measure: Measure) -> Drawing {
        let margin = if title.is_empty() { 0.0 } else { 16.0 };
        let mut sheet = drawing::Sheet::new(width.max(240.0) - 2.0 * margin, theme, measure);
        sheet.paragraph(title, theme.colour(Ink::Text));
        match chart {
            Chart::Grid(grid) => sheet.grid(grid),
            Chart::Mosaic(mosaic) => sheet.mosaic(mosaic),
            Chart::Dots(dots) => sheet.dots(dots),
            Chart::Stacks(stacks) => sheet.stacks(stacks),
            Chart::Plot(plot) => sheet.plot(plot),
            Chart::Flow(flow) => sheet.flow(flow),
        }
        sheet.paragraph(caption, theme.label());
        Drawing {
            margin,
            width: sheet.width() + 2.0 * margin,
            height: sheet.drawing.height + 2.0 * margin,
            ..sheet.drawing
        }
    }
}
