//! Share links, which hold no more of the data than the analysis needs.

use serde::Serialize;
use tsify::Tsify;

use super::{Failure, Session, records};
use crate::crosstab::TableSettings;
use crate::data::{ReadSettings, Source};
use crate::export::{MOST_LINK_LETTERS, Project};
use crate::mixture::ClassSettings;
use crate::report::format::amount;
use crate::report::{Language, tr};
use crate::study::{Analysis, ClassStudy, Settings, TableStudy, ViewSettings};

/// No text longer than this compresses into a link, so it is not tried.
const MOST_BYTES: usize = 8_000_000;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Link {
    pub fragment: String,
    /// What it holds, in words.
    pub contents: String,
}

impl Session {
    pub fn link(&self, language: Language) -> Result<Link, Failure> {
        let Settings { analysis, seed, level, draws, .. } = self.settings;
        let bare = Settings { analysis, seed, level, draws, ..Settings::default() };
        let (project, contents) = match (analysis, &self.table, self.classes.as_ref()) {
            (Analysis::Crosstab, Some(study), _) => self.shared_table(study, bare, language)?,
            (Analysis::Classes, _, Some(study)) => self.shared_classes(study, bare, language)?,
            _ => return Err(Failure::NothingToExport),
        };
        let fragment =
            Some(project).filter(|project| project.source.text().len() < MOST_BYTES).map(|project| project.link());
        Ok(Link {
            fragment: fragment.filter(|fragment| fragment.len() <= MOST_LINK_LETTERS).ok_or(Failure::LinkTooLong)?,
            contents,
        })
    }

    fn shared_table(&self, study: &TableStudy, bare: Settings, l: Language) -> Result<(Project, String), Failure> {
        let (counts, own) = (&study.tabulated.counts, &self.settings);
        let view = ViewSettings {
            cell: own.view.cell.clone(),
            contrast: own.view.contrast.clone(),
            ..ViewSettings::default()
        };
        if let (Some(split), Some(records)) = (&own.table.split, self.dataset()?.records()) {
            let [rows, columns] = own.table.side_names(records).map(|name| name.map(String::from));
            let (source, reading, contents) =
                self.patterns(rows.iter().chain(&columns).chain([split]).cloned().collect(), l)?;
            let table = TableSettings { rows, columns, scan: false, ..own.table.clone() };
            return Ok((Project { source, settings: Settings { reading, table, view, ..bare } }, contents));
        }
        let table = TableSettings {
            fixed: own.table.fixed,
            prior: own.table.prior.clone(),
            margins: own.table.margins,
            design_effects: study.tabulated.effects.clone(),
            ..TableSettings::default()
        };
        let (height, width) = (counts.rows.labels.len(), counts.columns.labels.len());
        let contents = tr!(
            l,
            "The link holds the {height} × {width} table of counts with its labels, and the settings. It holds no rows of records.",
            "リンクに含まれるのは、{height}行 × {width}列の度数とラベル、設定だけです。個々の行のデータは含まれません。"
        );
        Ok((Project { source: Source::from_counts(counts), settings: Settings { table, view, ..bare } }, contents))
    }

    fn shared_classes(&self, study: &ClassStudy, bare: Settings, l: Language) -> Result<(Project, String), Failure> {
        let (items, own) = (&study.classes.items, &self.settings);
        let mut columns: Vec<String> = items.names().into_iter().map(String::from).collect();
        let (categorical, numeric) = columns.split_at(items.categorical.len());
        let (categorical, numeric) = (Some(categorical.to_vec()), Some(numeric.to_vec()));
        let (records, compared) = (records(self.dataset()?)?, own.view.compared_columns());
        let others = own.classes.covariates.iter().chain(&compared).chain(&own.view.predictors);
        for name in others.filter(|name| records.variable(name).is_ok()) {
            columns.extend((!columns.contains(name)).then(|| name.clone()));
        }
        let used = |names: &[String]| names.iter().filter(|name| columns.contains(name)).cloned().collect();
        let classes =
            ClassSettings { categorical, numeric, factors: used(&own.classes.factors), ..own.classes.clone() };
        let view = ViewSettings {
            cell: Default::default(),
            contrast: Default::default(),
            plotted: used(&own.view.plotted),
            // They may tell of columns that the link leaves out.
            named_marks: Default::default(),
            ..own.view.clone()
        };
        let (source, reading, contents) = self.patterns(columns, l)?;
        Ok((Project { source, settings: Settings { reading, classes, view, ..bare } }, contents))
    }

    /// These columns and the weight, with equal rows merged and sorted.
    fn patterns(&self, mut columns: Vec<String>, l: Language) -> Result<(Source, ReadSettings, String), Failure> {
        let (source, reading) = self.dataset()?.extract(&columns)?;
        columns.extend(reading.weight.clone());
        let (names, cases) = (
            columns.iter().map(|name| l.quote(name)).collect::<Vec<_>>().join(l.pick(", ", "、")),
            amount(self.dataset()?.cases()),
        );
        let contents = tr!(
            l,
            "The link holds the settings, and the answers of {cases} cases in these columns only: {names}. Equal rows are merged, and the order of the rows is gone.",
            "リンクに含まれるのは、設定と、{cases}件の次の列の値だけです: {names}。同じ内容の行はまとめられ、行の順序は残りません。"
        );
        Ok((source, reading, contents))
    }
}
