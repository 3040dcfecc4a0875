//! Share links, which hold no more of the data than the analysis needs.

use serde::Serialize;
use tsify::Tsify;

use super::{ExportError, Failure, Session, records};
use crate::crosstab::{Prior, PriorChoice, TableSettings, Tabulated};
use crate::data::{History, ReadSettings, Source};
use crate::export::{MOST_LINK_LETTERS, Project};
use crate::mixture::ClassSettings;
use crate::report::format::amount;
use crate::report::{Language, preparation, tr};
use crate::study::{Analysis, ClassStudy, Requests, Settings, TableStudy, ViewSettings};

/// Many mail and chat programs wrap or cut a longer address.
const MOST_LETTERS_FOR_MAIL: usize = 2000;
/// No text longer than this compresses into a link, so it is not tried.
const MOST_BYTES: usize = 8_000_000;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Link {
    pub fragment: String,
    /// What it holds and what it leaves out, in words.
    pub contents: String,
}

impl Session {
    pub fn link(&self, language: Language) -> Result<Link, Failure> {
        let Settings { analysis, seed, level, draws, .. } = self.settings;
        let bare = Settings { analysis, seed, level, draws, ..Settings::default() };
        let (project, contents) = match (self.table(), self.class_study()) {
            (Some(study), _) => self.shared_table(study, bare, language)?,
            (_, Some(study)) => self.shared_classes(study, bare, language)?,
            _ => return Err(ExportError::NothingToExport.into()),
        };
        let fragment =
            Some(project).filter(|project| project.source.text().len() < MOST_BYTES).map(|project| project.link());
        let fragment =
            fragment.filter(|fragment| fragment.len() <= MOST_LINK_LETTERS).ok_or(ExportError::LinkTooLong)?;
        let sentences = [contents].into_iter().chain(self.link_notes(fragment.len(), language));
        Ok(Link { contents: sentences.collect::<Vec<_>>().join(language.pick(" ", "")), fragment })
    }

    fn link_notes(&self, letters: usize, l: Language) -> impl Iterator<Item = String> {
        let prepared = preparation::sentences(&self.preparation(), l).join(l.pick(" ", ""));
        let prepared = (!prepared.is_empty()).then(|| {
            tr!(
                l,
                "It holds the data as you prepared them, and says so: “{prepared}” The rows and answers that you left out are not in it.",
                "データは加工後の状態で、次の説明も含まれます:「{prepared}」除いた行や回答は含まれません。"
            )
        });
        let scan = (self.settings.analysis == Analysis::Crosstab && self.settings.table.scan).then(|| {
            tr!(l, "The comparison with every other column is left out.", "他のすべての列との関連は含まれません。")
        });
        let length = (letters > MOST_LETTERS_FOR_MAIL).then(|| {
            tr!(
                l,
                "At {} letters it is too long for some mail and chat programs. If it arrives broken, send the project file.",
                "長さが{}文字あり、メールやチャットでは途中で切れることがあります。その場合はプロジェクトファイルを送ってください。",
                amount(letters as f64)
            )
        });
        [prepared, scan, length].into_iter().flatten()
    }

    fn shared_table(&self, study: &TableStudy, bare: Settings, l: Language) -> Result<(Project, String), Failure> {
        let (Tabulated { counts, effects, weighting, blank_cases, .. }, own) = (&study.tabulated, &self.settings);
        let Requests { cell, contrast, .. } = own.requests.clone();
        let requests = Requests { cell, contrast, ..Requests::default() };
        let prior = shared_prior(study);
        if let (Some(_), Some(records)) = (&own.table.split, self.dataset()?.records()) {
            let [rows, columns] = own.table.side_names(records).map(|name| name.map(String::from));
            let (source, reading, contents) = self.patterns(l)?;
            let table = TableSettings { rows, columns, prior, scan: false, ..own.table.clone() };
            return Ok((Project { source, settings: Settings { reading, table, requests, ..bare } }, contents));
        }
        let table = TableSettings {
            fixed: own.table.fixed,
            prior,
            margins: own.table.margins,
            design_effects: if weighting.is_some() { Default::default() } else { effects.clone() },
            ..TableSettings::default()
        };
        let (height, width) = (counts.rows.labels.len(), counts.columns.labels.len());
        let contents = tr!(
            l,
            "The link holds the {height} × {width} table of counts with its labels, and the settings. It holds no rows of records.",
            "リンクに含まれるのは、{height}行 × {width}列の度数とラベル、設定だけです。個々の行のデータは含まれません。"
        );
        let history = History { steps: self.preparation(), blank_cases: *blank_cases, weighting: weighting.clone() };
        Ok((
            Project { source: Source::from_counts(counts, history), settings: Settings { table, requests, ..bare } },
            contents,
        ))
    }

    fn shared_classes(&self, study: &ClassStudy, bare: Settings, l: Language) -> Result<(Project, String), Failure> {
        let (items, own) = (&study.classes.items, &self.settings);
        let names: Vec<String> = items.names().into_iter().map(String::from).collect();
        let (categorical, numeric) = names.split_at(items.categorical.len());
        let columns = self.used_columns();
        let used = |names: &[String]| names.iter().filter(|name| columns.contains(&name.as_str())).cloned().collect();
        let mut families = own.classes.families.clone();
        families.retain(|name, _| names.contains(name));
        let classes = ClassSettings {
            categorical: Some(categorical.to_vec()),
            numeric: Some(numeric.to_vec()),
            families,
            ratings: Some(own.classes.finds_ratings()),
            factors: used(&own.classes.factors),
            slopes: used(&own.classes.slopes),
            ..own.classes.clone()
        };
        // Names that were carried over from an earlier fit go as this fit's own.
        let mut names = own.view.names.clone();
        let mut named_fits = own.view.named_fits.clone();
        // Models that differ only in their styles share a key. It goes to the one on view, or else the one that was named.
        let on_view = study.chosen().ok().map(|fitted| fitted.index);
        let mut fits: Vec<_> = study.classes.solved().map(|fitted| (fitted, own.view.names_of(fitted))).collect();
        fits.sort_by_key(|(fitted, given)| (fitted.fit.choice.key(), Some(fitted.index) != on_view, given.are_carried));
        fits.dedup_by_key(|(fitted, _)| fitted.fit.choice.key());
        for (fitted, given) in fits.into_iter().filter(|(_, given)| given.are_carried) {
            names.insert(fitted.fit.choice.key(), given.names);
            named_fits.insert(fitted.fit.choice.key(), fitted.solution.log_likelihood);
        }
        let requests = Requests { cell: Default::default(), contrast: Default::default(), ..own.requests.clone() };
        let view = ViewSettings {
            plotted: used(&own.view.plotted),
            names,
            named_fits,
            // They may tell of columns that the link leaves out.
            named_marks: Default::default(),
            ..own.view.clone()
        };
        let (source, reading, contents) = self.patterns(l)?;
        Ok((Project { source, settings: Settings { reading, classes, requests, view, ..bare } }, contents))
    }

    /// The columns in use and the weight, with equal rows merged and sorted.
    fn patterns(&self, l: Language) -> Result<(Source, ReadSettings, String), Failure> {
        let (records, mut columns) = (records(self.dataset()?)?, self.used_columns());
        let (source, reading) = records.extract(&columns, self.preparation())?;
        columns.extend(records.weight_column());
        let (names, cases) = (
            columns.iter().map(|name| l.quote(name)).collect::<Vec<_>>().join(l.pick(", ", "、")),
            amount(self.dataset()?.cases()),
        );
        let contents = tr!(
            l,
            "The link holds the settings, and the answers of {cases} cases in these columns only: {names}. The other columns are left out, equal rows are merged, and the order of the rows is gone.",
            "リンクに含まれるのは、設定と、{cases}件の次の列の値だけです: {names}。他の列は含まれません。同じ内容の行はまとめられ、行の順序は残りません。"
        );
        Ok((source, reading, contents))
    }
}

/// A pasted prior stays as it is, unless it needs the settings of reading, which a link has applied already.
fn shared_prior(study: &TableStudy) -> Option<PriorChoice> {
    let (Some(PriorChoice::Pasted(_)), Ok(crosstab)) = (&study.settings.prior, &study.crosstab) else {
        return study.settings.prior.clone();
    };
    let (counts, table) = (&study.tabulated.counts, &crosstab.findings.table);
    if Prior::new(&study.settings, &counts.clone().into(), table).is_ok_and(|plain| plain == crosstab.prior) {
        return study.settings.prior.clone();
    }
    let given: Vec<f64> = crosstab.prior.given().collect();
    let row = |row: &String| {
        counts.columns.labels.iter().map(|column| table.find((row, column)).map_or(0.0, |cell| given[cell])).collect()
    };
    Some(PriorChoice::Counts(counts.rows.labels.iter().map(row).collect()))
}
