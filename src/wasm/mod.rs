//! The wasm-bindgen boundary. It only converts.

mod drawing;
mod session;

use serde::Serialize;
use strum::IntoEnumIterator;
use wasm_bindgen::prelude::*;

use crate::report::{Language, Naming, shapes};
use crate::session::ExportKind;
use crate::study::{Defaults, ViewSettings, Workload};

fn to_js(value: &impl Serialize) -> JsValue {
    value
        .serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true))
        .expect("results are plain data")
}

fn language(code: &str) -> Language {
    if code == "ja" { Language::Ja } else { Language::En }
}

/// Growing wasm memory is slow, and the allocator does it 64 kB at a time. One early step serves most
/// work, and pages that are never touched cost nothing.
#[wasm_bindgen(start)]
fn reserve_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(32 << 20)));
}

/// A seed from the system's source of randomness, for a user who asks for another.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u32, JsError> {
    getrandom::u32().map(|bits| bits % 1_000_000).map_err(|error| JsError::new(&error.to_string()))
}

#[wasm_bindgen(unchecked_return_type = "Defaults")]
pub fn defaults(dimensions: Option<usize>) -> JsValue {
    to_js(&Defaults::new(dimensions.unwrap_or(0)))
}

#[wasm_bindgen(js_name = classShapes, unchecked_return_type = "ClassShape[]")]
pub fn class_shapes(dimensions: usize, #[wasm_bindgen(unchecked_param_type = "Language")] code: &str) -> JsValue {
    to_js(&shapes(dimensions, language(code)))
}

#[wasm_bindgen(js_name = exportKinds, unchecked_return_type = "ExportKind[]")]
pub fn export_kinds() -> JsValue {
    to_js(&ExportKind::iter().collect::<Vec<_>>())
}

/// `settings` is JSON, which leaves out the keys that are undefined.
fn naming_and_view(naming: JsValue, settings: &str) -> Result<(Naming, ViewSettings), JsError> {
    Ok((serde_wasm_bindgen::from_value(naming)?, serde_json::from_str(settings)?))
}

#[wasm_bindgen(js_name = classNames)]
pub fn class_names(
    #[wasm_bindgen(unchecked_param_type = "Naming")] naming: JsValue,
    settings: &str,
) -> Result<Vec<String>, JsError> {
    naming_and_view(naming, settings).map(|(naming, view)| naming.names(&view))
}

#[wasm_bindgen(js_name = renameClass, unchecked_return_type = "Change")]
pub fn rename_class(
    #[wasm_bindgen(unchecked_param_type = "Naming")] naming: JsValue,
    settings: &str,
    index: usize,
    wanted: &str,
    #[wasm_bindgen(unchecked_param_type = "Language")] code: &str,
) -> Result<JsValue, JsError> {
    naming_and_view(naming, settings).map(|(naming, view)| to_js(&naming.rename(&view, index, wanted, language(code))))
}

#[wasm_bindgen(js_name = seriesColour)]
pub fn series_colour(series: usize) -> String {
    crate::chart::series_colour(series)
}

/// A pool worker's side of a job.
#[wasm_bindgen]
pub struct TaskRunner(Workload);

#[wasm_bindgen]
impl TaskRunner {
    #[wasm_bindgen(constructor)]
    pub fn new(workload: &[u8]) -> TaskRunner {
        TaskRunner(Workload::new(workload))
    }

    pub fn run(&self, task: &[u8]) -> Vec<u8> {
        self.0.run(task)
    }
}
