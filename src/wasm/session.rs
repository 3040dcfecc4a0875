//! A session for the data worker and the command. A method that fails throws a `Refusal` on the page, and a
//! `Decision` in the command.

use std::time::Duration;

use js_sys::Function;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{language, to_js};
use crate::data::limits::MOST_BYTES;
use crate::data::{Limit, ReadError, Source};
use crate::export::{Project, ReportOptions};
use crate::report::reading::{Decision, refusal};
use crate::report::{Language, Worded};
use crate::session::{ExportError, Failure, Opening, Session, settings_from};
use crate::study::{Scope, Settings};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen(typescript_custom_section)]
const WATCHER: &str = "export type Watcher = (phase: Phase, done: number) => void;";

fn calling(watcher: &Function) -> impl Fn(&str, f64) {
    |phase, done| drop(watcher.call2(&JsValue::NULL, &phase.into(), &done.into()))
}

/// A failure in both languages, so that the page can switch language without repeating the request.
#[derive(Serialize, Tsify)]
pub struct Refusal {
    en: Decision,
    ja: Decision,
}

#[wasm_bindgen]
pub struct Analyst {
    session: Session,
    is_command: bool,
    /// The session takes these when it next reads. Until then its document keeps to the earlier ones.
    settings: Settings,
    language: Language,
    file: Vec<u8>,
}

/// The command works on every fit, and the page on the one on view.
fn new_session(source: Source, is_command: bool) -> Session {
    Session::new(source, if is_command { Scope::All } else { Scope::Recommended })
}

#[wasm_bindgen]
impl Analyst {
    #[wasm_bindgen(constructor)]
    pub fn new(is_command: bool) -> Analyst {
        Analyst {
            session: new_session(Source::default(), is_command),
            is_command,
            settings: Settings::default(),
            language: Language::En,
            file: Vec::new(),
        }
    }

    fn thrown(&self, failure: impl Into<Failure>) -> JsValue {
        let failure = failure.into();
        let worded = |language| match failure.cause() {
            Some(error) => refusal(error, &self.settings.reading, language),
            None => Decision {
                code: failure.code().into(),
                message: if self.is_command { failure.text(language) } else { failure.on_screen(language) },
                doubt: false,
                choices: Vec::new(),
            },
        };
        if self.is_command {
            to_js(&worded(self.language))
        } else {
            to_js(&Refusal { en: worded(Language::En), ja: worded(Language::Ja) })
        }
    }

    #[wasm_bindgen(js_name = setLanguage)]
    pub fn set_language(&mut self, #[wasm_bindgen(unchecked_param_type = "Language")] code: &str) {
        self.language = language(code);
    }

    /// Takes JSON, or the settings of a project file. With `is_update`, keys that it lacks keep their values.
    #[wasm_bindgen(js_name = applySettings)]
    pub fn apply_settings(&mut self, given: Option<Vec<u8>>, is_update: bool) -> Result<(), JsValue> {
        let settings = settings_from(given.as_deref().unwrap_or(b"{}"), is_update.then_some(&self.settings));
        self.settings = settings.map_err(|failure| self.thrown(failure))?;
        Ok(())
    }

    /// Makes room for a file, which then comes in parts so that the host never holds a copy of it.
    #[wasm_bindgen(js_name = beginFile)]
    pub fn begin_file(&mut self, bytes: f64) -> Result<(), JsValue> {
        self.take(Source::default());
        self.file = Vec::new();
        self.make_room(bytes as usize)
    }

    #[wasm_bindgen(js_name = addToFile)]
    pub fn add_to_file(&mut self, part: &[u8]) -> Result<(), JsValue> {
        self.make_room(part.len()).map(|()| self.file.extend_from_slice(part))
    }

    fn make_room(&mut self, bytes: usize) -> Result<(), JsValue> {
        if bytes > MOST_BYTES - self.file.len() {
            return Err(self.thrown(ReadError::TooLarge(Limit::Bytes)));
        }
        self.file.reserve(bytes);
        Ok(())
    }

    /// Hands back a file that `open` left for the readers' module.
    #[wasm_bindgen(js_name = takeFile)]
    pub fn take_file(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.file)
    }

    /// Only the keys that differ from their defaults.
    #[wasm_bindgen(unchecked_return_type = "Settings")]
    pub fn settings(&self) -> JsValue {
        to_js(&self.settings.to_value())
    }

    /// Opens the file. A project brings its settings with it. For any other result, see `openConverted`.
    #[wasm_bindgen(unchecked_return_type = "\"data\" | \"project\" | \"needsReaders\"")]
    pub fn open(&mut self) -> Result<String, JsValue> {
        let kind = match Opening::of(self.take_file()).map_err(|failure| self.thrown(failure))? {
            Opening::Data(source) => {
                self.take(source);
                "data"
            }
            Opening::Project(project) => {
                self.take_project(*project);
                "project"
            }
            Opening::NeedsReaders(bytes) => {
                self.file = bytes;
                "needsReaders"
            }
        };
        Ok(kind.into())
    }

    /// Takes what the readers' module made of a file.
    #[wasm_bindgen(js_name = openConverted)]
    pub fn open_converted(&mut self, output: Vec<u8>) -> Result<(), JsValue> {
        self.file = Vec::new();
        Source::from_readers(output).map(|source| self.take(source)).map_err(|error| self.thrown(error))
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&mut self, fragment: &str) -> Result<(), JsValue> {
        Project::from_link(fragment).map(|project| self.take_project(project)).map_err(|error| self.thrown(error))
    }

    fn take(&mut self, source: Source) {
        self.session = new_session(source, self.is_command);
    }

    fn take_project(&mut self, project: Project) {
        self.take(project.source);
        self.settings = project.settings;
    }

    pub fn read(&mut self) -> Result<(), JsValue> {
        self.session.read(self.settings.clone()).map_err(|failure| self.thrown(failure))
    }

    /// What the last successful `read` found.
    #[wasm_bindgen(unchecked_return_type = "Preview")]
    pub fn preview(&self, #[wasm_bindgen(unchecked_param_type = "Language")] code: &str) -> JsValue {
        to_js(&self.session.preview(language(code)))
    }

    /// A project file of the open data with these settings, as JSON. Nothing has to be read or analysed first.
    pub fn project(&self, settings: &[u8]) -> Result<Vec<u8>, JsValue> {
        let settings = settings_from(settings, None).map_err(|failure| self.thrown(failure))?;
        Ok(Project::write(self.session.source(), &settings))
    }

    pub fn analyse(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "(done: number) => void")] progress: &Function,
    ) -> Result<(), JsValue> {
        self.session
            .analyse(&mut |done| drop(progress.call1(&JsValue::NULL, &done.into())))
            .map_err(|failure| self.thrown(failure))
    }

    /// Reads and analyses on this thread, and gives the command's line of JSON.
    pub fn run(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Watcher")] watcher: &Function,
    ) -> Result<String, JsValue> {
        let clock = || Duration::from_secs_f64(now() / 1000.0);
        let result = self.session.run_watched(self.settings.clone(), self.language, &clock, &calling(watcher));
        result.map(|result| result.to_string()).map_err(|failure| self.thrown(failure))
    }

    #[wasm_bindgen(js_name = runAndExport)]
    pub fn run_and_export(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "ExportKind")] kind: &str,
        #[wasm_bindgen(unchecked_param_type = "ReportOptions")] options: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Watcher")] watcher: &Function,
    ) -> Result<Vec<u8>, JsValue> {
        // A file is about the model on view alone.
        self.session.scope = Scope::Recommended;
        self.read()?;
        self.session.complete(&calling(watcher)).map_err(|failure| self.thrown(failure))?;
        self.export_file(kind, options)
    }

    #[wasm_bindgen(unchecked_return_type = "JobState | undefined")]
    pub fn job(&mut self) -> JsValue {
        to_js(&self.session.jobs().and_then(|(jobs, _)| jobs.state()))
    }

    pub fn workload(&mut self) -> Option<Vec<u8>> {
        self.session.jobs()?.0.workload()
    }

    #[wasm_bindgen(js_name = nextTask)]
    pub fn next_task(&mut self) -> Option<Vec<u8>> {
        self.session.jobs()?.0.next_task()
    }

    /// Whether there is something new to show.
    pub fn accept(&mut self, outcome: &[u8]) -> bool {
        self.session.jobs().is_some_and(|(jobs, dataset)| jobs.accept(dataset, outcome))
    }

    #[wasm_bindgen(js_name = abandonJob)]
    pub fn abandon_job(&mut self) {
        self.session.abandon_job();
    }

    #[wasm_bindgen(unchecked_return_type = "Heading[]")]
    pub fn outline(&self) -> JsValue {
        to_js(&self.session.document(self.language).map_or(Vec::new(), |document| document.outline()))
    }

    #[wasm_bindgen(unchecked_return_type = "Block[]")]
    pub fn section(&self, #[wasm_bindgen(unchecked_param_type = "SectionId")] id: &str) -> JsValue {
        to_js(
            &self
                .session
                .document(self.language)
                .zip(id.parse().ok())
                .map_or(Vec::new(), |(document, id)| document.section(id)),
        )
    }

    #[wasm_bindgen(unchecked_return_type = "ExportKind[]")]
    pub fn exports(&self) -> JsValue {
        to_js(&self.session.exports())
    }

    #[wasm_bindgen(js_name = exportFile)]
    pub fn export_file(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ExportKind")] kind: &str,
        #[wasm_bindgen(unchecked_param_type = "ReportOptions")] options: JsValue,
    ) -> Result<Vec<u8>, JsValue> {
        let options: ReportOptions = serde_wasm_bindgen::from_value(options)?;
        kind.parse()
            .map_err(|_| ExportError::NothingToExport.into())
            .and_then(|kind| self.session.export(kind, &options, self.language))
            .map_err(|failure| self.thrown(failure))
    }

    #[wasm_bindgen(unchecked_return_type = "Message[]")]
    pub fn doubts(&self) -> JsValue {
        to_js(&self.session.doubts(self.language))
    }

    #[wasm_bindgen(unchecked_return_type = "Link")]
    pub fn link(&self) -> Result<JsValue, JsValue> {
        self.session.link(self.language).map(|link| to_js(&link)).map_err(|failure| self.thrown(failure))
    }

    /// The rows as CSV with their classes, and notices about them.
    #[wasm_bindgen(unchecked_return_type = "[Uint8Array, Message[]]")]
    pub fn classify(&self, text: String) -> Result<JsValue, JsValue> {
        let export =
            self.session.classify(&Source::from_text(text), self.language).map_err(|failure| self.thrown(failure))?;
        Ok(js_sys::Array::of2(&js_sys::Uint8Array::from(&export.bytes[..]), &to_js(&export.notices)).into())
    }
}
