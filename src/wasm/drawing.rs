//! Charts and tables on the page's own thread.

use plotters_canvas::CanvasBackend;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::to_js;
use crate::chart::{Bitmap, Drawing, FONT, FONT_SIZE, SUBPIXELS, Theme, guess_width};
use crate::report::{Chart, Table};

/// Browsers refuse a canvas with a longer side than 16,384 pixels.
const MOST_PIXELS_A_SIDE: f64 = 16_000.0;
/// iOS leaves a canvas of more than 4,096 × 4,096 pixels blank. The margin allows for rounding.
const MOST_PIXELS: f64 = 16_600_000.0;

fn context(canvas: &HtmlCanvasElement) -> Result<CanvasRenderingContext2d, JsValue> {
    Ok(canvas.get_context("2d")?.ok_or("no 2D context")?.unchecked_into())
}

/// A chart laid out at one width.
#[wasm_bindgen]
pub struct Picture(Drawing);

#[wasm_bindgen]
impl Picture {
    /// `ruler` is any canvas, to measure text with.
    #[wasm_bindgen(constructor)]
    pub fn new(
        chart: &[u8],
        width: f64,
        is_dark: bool,
        ruler: &HtmlCanvasElement,
        title: &str,
        caption: &str,
    ) -> Result<Picture, JsValue> {
        let ruler = context(ruler)?;
        ruler.set_font(&format!("{FONT_SIZE}px {FONT}"));
        let measure =
            |text: &str| ruler.measure_text(text).map_or_else(|_| guess_width(text), |metrics| metrics.width());
        Ok(Picture(Drawing::titled(
            &decode(chart)?,
            [title, caption],
            width,
            if is_dark { Theme::Dark } else { Theme::Light },
            &measure,
        )))
    }

    /// Sizes the canvas at `ratio` device pixels to a CSS pixel, or fewer if it would be too large, and paints it.
    pub fn paint(&self, canvas: HtmlCanvasElement, ratio: f64) -> Result<(), JsValue> {
        let (drawing, context) = (&self.0, context(&canvas)?);
        let ratio = ratio
            .min(MOST_PIXELS_A_SIDE / drawing.width.max(drawing.height))
            .min((MOST_PIXELS / (drawing.width * drawing.height)).sqrt());
        canvas.set_width((drawing.width * ratio).round() as u32);
        canvas.set_height((drawing.height * ratio).round() as u32);
        context.scale(ratio / SUBPIXELS, ratio / SUBPIXELS)?;
        context.set_line_join("round");
        let backend = CanvasBackend::with_canvas_object(canvas.clone()).ok_or("no 2D context")?;
        drawing.paint(backend).map_err(|error| error.to_string())?;
        context.translate(drawing.margin * SUBPIXELS, drawing.margin * SUBPIXELS)?;
        drawing.bitmap.as_ref().map_or(Ok(()), |bitmap| paint_bitmap(bitmap, &canvas))
    }

    pub fn svg(&self) -> String {
        self.0.svg()
    }

    /// The hint at a point, and the settings that a click there changes, as JSON.
    #[wasm_bindgen(js_name = regionAt, unchecked_return_type = "[hint: string, change: string | undefined] | undefined")]
    pub fn region_at(&self, x: f64, y: f64) -> JsValue {
        to_js(&self.0.region_at(x, y).map(|region| (&region.hint, &region.change)))
    }
}

fn decode(chart: &[u8]) -> Result<Chart, JsValue> {
    postcard::from_bytes(chart).map_err(|_| "not a chart".into())
}

fn paint_bitmap(bitmap: &Bitmap, canvas: &HtmlCanvasElement) -> Result<(), JsValue> {
    let (small, target): (HtmlCanvasElement, _) = (canvas.clone_node()?.unchecked_into(), context(canvas)?);
    small.set_width(bitmap.columns as u32);
    small.set_height((bitmap.pixels.len() / bitmap.columns) as u32);
    context(&small)?.put_image_data(
        &ImageData::new_with_u8_clamped_array(Clamped(bitmap.pixels.as_flattened()), small.width())?,
        0.0,
        0.0,
    )?;
    let [left, top, width, height] =
        [bitmap.area.left, bitmap.area.top, bitmap.area.width, bitmap.area.height].map(|pixels| pixels * SUBPIXELS);
    target.set_image_smoothing_enabled(false);
    target.draw_image_with_html_canvas_element_and_dw_and_dh(&small, left, top, width, height)
}

#[wasm_bindgen(js_name = chartTable, unchecked_return_type = "Table")]
pub fn chart_table(chart: &[u8], title: &str) -> Result<JsValue, JsValue> {
    Ok(to_js(&decode(chart)?.table(title)))
}

fn table_of(table: JsValue) -> Result<Table, JsValue> {
    Ok(serde_wasm_bindgen::from_value(table)?)
}

#[wasm_bindgen(js_name = tableCsv)]
pub fn table_csv(#[wasm_bindgen(unchecked_param_type = "Table")] table: JsValue) -> Result<Vec<u8>, JsValue> {
    Ok(table_of(table)?.csv())
}

#[wasm_bindgen(js_name = tableForClipboard, unchecked_return_type = "[text: string, html: string]")]
pub fn table_for_clipboard(#[wasm_bindgen(unchecked_param_type = "Table")] table: JsValue) -> Result<JsValue, JsValue> {
    table_of(table).map(|table| to_js(&(table.tsv(), table.html())))
}
