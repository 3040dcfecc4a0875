//! The files that a session can save.

use serde::Serialize;
use strum::{EnumIter, EnumString};
use tsify::Tsify;

use super::{ExportError, Failure, Session, records};
use crate::crosstab::{Crosstab, Findings};
use crate::data::Source;
use crate::export::{
    Project, ReportOptions, class_script, draws_csv, has_class_script, report_html, rows_csv, table_script,
};
use crate::mixture::Fitted;
use crate::report::{Language, Message, Worded, class_names, given_names};
use crate::study::Compared;

const MOST_SAVED_DRAWS: usize = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumString, EnumIter, Tsify)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ExportKind {
    Report,
    Rows,
    Draws,
    Script,
    Project,
}

/// New rows with their classes, and what is to be known about them.
pub struct Export {
    pub bytes: Vec<u8>,
    pub notices: Vec<Message>,
}

impl Session {
    pub(super) fn crosstab(&self) -> Option<&Crosstab> {
        self.table()?.crosstab.as_ref().ok()
    }

    fn fitted(&self) -> Result<Fitted<'_>, Failure> {
        let study = self.class_study().filter(|study| study.classes.is_complete());
        study.ok_or(ExportError::NothingToExport)?.chosen()
    }

    /// The cross table on view, or the classes' first comparison with categories.
    fn findings(&self) -> Option<&Findings> {
        let compared = || {
            self.class_study()?.comparisons(self.fitted().ok()?).into_iter().find_map(|compared| match compared {
                Ok(Compared::Table(comparison)) => Some(&comparison.findings),
                _ => None,
            })
        };
        self.crosstab().map(|crosstab| &crosstab.findings).or_else(compared)
    }

    fn script(&self, language: Language) -> Result<String, Failure> {
        let doubts = self.doubts(language);
        if let Some(crosstab) = self.crosstab() {
            return Ok(table_script(crosstab, &self.settings.table, &doubts, language));
        }
        let fitted = self.fitted()?;
        let names = class_names(&self.settings.view, fitted, language);
        let reference = self.class_study().map_or(0, |study| study.reference(fitted));
        class_script(fitted, &names, reference, &doubts, language).ok_or(ExportError::NoScriptForModel.into())
    }

    /// The files that there are results for.
    pub fn exports(&self) -> Vec<ExportKind> {
        let (has_fit, has_table) = (self.fitted().is_ok(), self.crosstab().is_some());
        let kinds = [
            (ExportKind::Report, has_fit || has_table),
            (ExportKind::Rows, has_fit),
            (ExportKind::Draws, self.findings().is_some()),
            (ExportKind::Script, has_table || self.fitted().is_ok_and(has_class_script)),
            (ExportKind::Project, true),
        ];
        kinds.into_iter().filter_map(|(kind, is_there)| is_there.then_some(kind)).collect()
    }

    pub fn export(&self, kind: ExportKind, options: &ReportOptions, language: Language) -> Result<Vec<u8>, Failure> {
        Ok(match kind {
            ExportKind::Project => Project::write(&self.source, &self.settings),
            ExportKind::Report => {
                let (document, preview) =
                    self.document(language).zip(self.preview(language)).ok_or(ExportError::NothingToExport)?;
                let reading: Vec<String> = [preview.summary]
                    .into_iter()
                    .chain(preview.notices.into_iter().map(|notice| notice.message))
                    .collect();
                report_html(&*document, options, &reading, &self.settings, language).into()
            }
            ExportKind::Script => self.script(language)?.into(),
            ExportKind::Rows => {
                let fitted = self.fitted()?;
                let names = class_names(&self.settings.view, fitted, language);
                rows_csv(&self.source, records(self.dataset()?)?, &fitted.membership(), &names, language)
            }
            ExportKind::Draws => {
                let findings = self.findings().ok_or(ExportError::NothingToExport)?;
                if findings.cells.len() > MOST_SAVED_DRAWS / findings.posterior.draws() {
                    return Err(ExportError::TooManyDrawsToSave { most: MOST_SAVED_DRAWS }.into());
                }
                let named = |fitted| given_names(&self.settings.view, fitted, language);
                draws_csv(findings, &self.fitted().map_or(Vec::new(), named))
            }
        })
    }

    /// Classifies other rows with the model on view. They are read exactly as the fitted ones were.
    pub fn classify(&self, source: &Source, language: Language) -> Result<Export, Failure> {
        let fitted = self.fitted()?;
        let rows = self.dataset()?.read_new_rows(&self.source, source, &fitted.classes.items.wanted())?;
        let membership = fitted.classify(&rows)?;
        let bytes =
            rows_csv(source, &rows.records, &membership, &class_names(&self.settings.view, fitted, language), language);
        Ok(Export { bytes, notices: membership.notices.iter().map(|notice| notice.message(language)).collect() })
    }
}
