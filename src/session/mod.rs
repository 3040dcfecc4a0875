//! One user's data and the analyses on it: all that the page and the command do, apart from carrying bytes.

mod error;
mod sharing;
mod studies;
mod taking;

use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

use studies::Studies;

pub use crate::failure::Failure;
pub use error::ExportError;
pub use sharing::Link;
pub use taking::{Export, ExportKind};

use crate::crosstab::Progress;
use crate::data::{self, Dataset, Opened, Records, Shape, Source, Step};
use crate::export::Project;
use crate::mixture::ClassError;
use crate::report::reading::{self, Preview};
use crate::report::{ClassDocument, Document, Language, Message, TableDocument, WithDoubts, Worded};
use crate::study::{
    Analysis, ClassResult, ClassStudy, Compared, Description, Jobs, Scope, Settings, SettingsError, TableResult,
    TableStudy, Watcher,
};

/// What a file turned out to be.
pub enum Opening {
    Data(Source),
    Project(Box<Project>),
    /// Its bytes again, for the readers' module, whose output goes to [`Source::from_readers`].
    NeedsReaders(Vec<u8>),
}

impl Opening {
    pub fn of(bytes: Vec<u8>) -> Result<Opening, Failure> {
        if Project::is_one(&bytes) {
            return Ok(Opening::Project(Box::new(Project::read(&bytes)?)));
        }
        Ok(match Source::open(bytes)? {
            Opened::Source(source) => Opening::Data(source),
            Opened::NeedsReaders(bytes) => Opening::NeedsReaders(bytes),
        })
    }
}

/// Settings from JSON or from a project file. Those that the JSON lacks come from `base`, if there is one.
pub fn settings_from(bytes: &[u8], base: Option<&Settings>) -> Result<Settings, Failure> {
    if Project::is_one(bytes) {
        return Ok(Project::read(bytes)?.settings);
    }
    let text = String::from_utf8_lossy(bytes);
    let mut keys: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| SettingsError::SettingsNotJson { detail: error.to_string() })?;
    if let (Value::Object(keys), Some(Value::Object(base))) = (&mut keys, base.map(Settings::to_value)) {
        base.into_iter().for_each(|(key, value)| _ = keys.entry(key).or_insert(value));
    }
    Ok(Settings::from_value(keys)?)
}

/// What [`Session::run`] gives.
#[derive(Serialize)]
struct Output<'a> {
    #[serde(flatten)]
    result: Analysed<'a>,
    notices: Vec<Message>,
    seconds: f64,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Analysed<'a> {
    Description(Description<'a>),
    Table(Box<TableResult<'a>>),
    Classes(ClassResult<'a>),
}

/// It holds several analyses of its data at once, and whatever else a change of settings leaves valid.
pub struct Session {
    source: Source,
    settings: Settings,
    /// Of the class analyses that begin from now on.
    pub scope: Scope,
    dataset: Option<Dataset>,
    tables: Studies<TableStudy>,
    classes: Studies<ClassStudy>,
}

impl Session {
    pub fn new(source: Source, scope: Scope) -> Self {
        Session {
            source,
            settings: Settings::default(),
            scope,
            dataset: None,
            tables: Studies::default(),
            classes: Studies::default(),
        }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Takes new settings, and reads the data again if they call for it.
    pub fn read(&mut self, settings: Settings) -> Result<(), Failure> {
        if settings.analysis != self.settings.analysis {
            self.abandon_job();
        }
        self.settings = settings;
        let (reading, columns) = (&self.settings.reading, self.settings.named_columns().collect::<Vec<_>>());
        let still_holds = |dataset: &Dataset| {
            dataset.settings == *reading
                && (columns.is_empty() || reading.shape.is_some() || dataset.shape() != Shape::Counts)
        };
        if !self.dataset.as_ref().is_some_and(still_holds) {
            (self.dataset, self.tables, self.classes) = Default::default();
            self.dataset = Some(data::read_for(&self.source, reading, &columns)?);
        }
        Ok(())
    }

    fn dataset(&self) -> Result<&Dataset, Failure> {
        self.dataset.as_ref().ok_or(ExportError::NothingToExport.into())
    }

    pub fn preview(&self, language: Language) -> Option<Preview> {
        Some(reading::preview(&self.source, self.dataset().ok()?, &self.settings, language))
    }

    /// Works out what is quick, and plans jobs for the rest; see [`Session::jobs`] and [`Session::complete`].
    pub fn analyse(&mut self, progress: Progress) -> Result<(), Failure> {
        let (Some(dataset), settings) = (&self.dataset, &self.settings) else {
            return Err(ExportError::NothingToExport.into());
        };
        match settings.analysis {
            Analysis::Describe => {}
            Analysis::Crosstab => {
                let earlier = self.tables.take(&[&|study| study.is_for(settings)]);
                self.tables.on_view = Some(TableStudy::new(dataset, settings, earlier, progress)?);
            }
            Analysis::Classes => {
                let earlier =
                    self.classes.take(&[&|study| study.is_for(settings), &|study| study.has_fits_for(settings)]);
                self.classes.on_view = Some(ClassStudy::new(records(dataset)?, settings, self.scope, earlier)?);
            }
        }
        Ok(())
    }

    /// The cross table on view, once it is complete.
    fn table(&self) -> Option<&TableStudy> {
        self.tables.on_view.as_ref().filter(|study| self.settings.analysis == Analysis::Crosstab && study.is_complete())
    }

    /// The class analysis on view.
    fn class_study(&self) -> Option<&ClassStudy> {
        self.classes.on_view.as_ref().filter(|_| self.settings.analysis == Analysis::Classes)
    }

    /// The jobs of the analysis on view, for a host that runs them on workers.
    pub fn jobs(&mut self) -> Option<(&mut dyn Jobs, &Dataset)> {
        let jobs: &mut dyn Jobs = match self.settings.analysis {
            Analysis::Describe => return None,
            Analysis::Crosstab => self.tables.on_view.as_mut()?,
            Analysis::Classes => self.classes.on_view.as_mut()?,
        };
        Some((jobs, self.dataset.as_ref()?))
    }

    /// Forgets the running job, as when its workers were ended.
    pub fn abandon_job(&mut self) {
        if let Some((jobs, _)) = self.jobs() {
            jobs.abandon();
        }
    }

    /// The columns of records that the analysis on view uses, each once.
    fn used_columns(&self) -> Vec<&str> {
        let (Settings { table, classes, requests, .. }, Some(records)) =
            (&self.settings, self.dataset.as_ref().and_then(Dataset::records))
        else {
            return Vec::new();
        };
        let (mut columns, others): (Vec<&str>, Vec<&String>) = match self.class_study() {
            Some(study) => {
                let others = classes.covariates.iter().chain(requests.compared_columns()).chain(&requests.predictors);
                (study.classes.items.names(), others.collect())
            }
            None => (table.side_names(records).into_iter().flatten().collect(), table.split.iter().collect()),
        };
        for name in others.into_iter().filter(|name| records.variable(name).is_ok()) {
            columns.extend((!columns.contains(&name.as_str())).then_some(name.as_str()));
        }
        columns
    }

    /// What was done to the data that the analysis on view uses.
    fn preparation(&self) -> Vec<Step> {
        self.dataset.as_ref().map_or(Vec::new(), |dataset| dataset.preparation(&self.used_columns()))
    }

    pub fn document(&self, language: Language) -> Option<Box<dyn Document + '_>> {
        let (settings, preparation) = (&self.settings, self.preparation());
        let document: Box<dyn Document> = match settings.analysis {
            Analysis::Describe => return None,
            Analysis::Crosstab => Box::new(TableDocument { study: self.table()?, settings, preparation, language }),
            Analysis::Classes => Box::new(ClassDocument {
                study: self.class_study()?,
                records: self.dataset.as_ref()?.records()?,
                settings,
                preparation,
                language,
            }),
        };
        Some(Box::new(WithDoubts { document, doubts: self.doubts(language), language }))
    }

    /// Analyses what was read, all on this thread.
    pub fn complete(&mut self, watcher: Watcher) -> Result<(), Failure> {
        self.analyse(&mut |done| watcher("cells", done))?;
        if let Some((jobs, dataset)) = self.jobs() {
            jobs.finish(dataset, watcher);
        }
        Ok(())
    }

    /// Reads, analyses on this thread, and gives the command's result. `clock` is any steady time.
    pub fn run(
        &mut self,
        settings: Settings,
        language: Language,
        clock: &dyn Fn() -> Duration,
    ) -> Result<Value, Failure> {
        self.run_watched(settings, language, clock, &|_, _| ())
    }

    /// As [`Session::run`], with reports of its progress.
    pub fn run_watched(
        &mut self,
        settings: Settings,
        language: Language,
        clock: &dyn Fn() -> Duration,
        watcher: Watcher,
    ) -> Result<Value, Failure> {
        self.read(settings)?;
        let start = clock();
        self.complete(watcher)?;
        let (dataset, Settings { requests, detail, .. }) = (self.dataset()?, &self.settings);
        let result = match (self.table(), self.class_study()) {
            (Some(study), _) => Analysed::Table(Box::new(TableResult::of(study, requests, *detail)?)),
            (_, Some(study)) => Analysed::Classes(ClassResult::of(study, records(dataset)?, *detail)?),
            _ => Analysed::Description(Description::of(dataset)),
        };
        let output = Output { result, notices: self.notices(language), seconds: (clock() - start).as_secs_f64() };
        Ok(serde_json::to_value(output).expect("results are plain data"))
    }

    /// The open questions about the reading. Every output shows them beside its answer.
    pub fn doubts(&self, language: Language) -> Vec<Message> {
        self.reading_notices(language).filter(|notice| notice.doubt).collect()
    }

    fn reading_notices(&self, language: Language) -> impl Iterator<Item = Message> {
        let notices = self.dataset().into_iter().flat_map(|dataset| &dataset.notices);
        notices
            .map(move |notice| Message { doubt: notice.is_doubt(&self.settings.reading), ..notice.message(language) })
    }

    fn notices(&self, language: Language) -> Vec<Message> {
        let mut notices: Vec<Message> = self.reading_notices(language).collect();
        match (self.table(), self.class_study()) {
            (Some(study), _) => notices.extend(study.notices().map(|notice| notice.message(language))),
            (_, Some(study)) => {
                let mut each_fit = study.classes.solved().map(|fitted| study.comparisons(fitted));
                let compared = each_fit.find(|all| all.iter().any(|result| result.is_ok())).unwrap_or_default();
                let lacking = compared.into_iter().flatten().flat_map(|compared| match compared {
                    Compared::Table(comparison) => &comparison.notices,
                    Compared::Means(means) => &means.notices,
                });
                notices.extend(study.classes.notices.iter().chain(lacking).map(|notice| notice.message(language)));
            }
            _ => {}
        }
        notices
    }
}

fn records(dataset: &Dataset) -> Result<&Records, Failure> {
    dataset.records().ok_or(ClassError::NeedsRecords.into())
}
