//! The one value that describes an analysis, for the page, share links, project files, the command and the tests.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use strum::IntoStaticStr;
use tsify::Tsify;

use super::Mark;
use crate::crosstab::{CellChoice, ContrastChoice, TableSettings};
use crate::data::ReadSettings;
use crate::mixture::{ClassSettings, ModelChoice};
use crate::stats::{Level, Sampling, SettingError};

/// Confidence intervals are 95% by custom.
pub(super) const DEFAULT_CONFIDENCE: f64 = 0.95;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Analysis {
    #[default]
    Describe,
    Crosstab,
    Classes,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub analysis: Analysis,
    pub seed: Option<u32>,
    /// Of all intervals. By default 0.9 for posteriors, and 0.95 for the estimates of a class model.
    pub level: Option<f64>,
    pub draws: Option<usize>,
    /// Adds the folded-away results to the command's output.
    pub detail: bool,
    #[serde(flatten)]
    pub reading: ReadSettings,
    #[serde(flatten)]
    pub table: TableSettings,
    #[serde(flatten)]
    pub classes: ClassSettings,
    #[serde(flatten)]
    pub requests: Requests,
    #[serde(flatten)]
    pub view: ViewSettings,
    /// The keys that none of the above took.
    #[serde(flatten, skip_serializing)]
    pub unknown: BTreeMap<String, IgnoredAny>,
}

/// What else to work out from an analysis once it has run. None of these changes a posterior or a finished fit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Requests {
    pub cell: CellChoice,
    pub contrast: ContrastChoice,
    /// The model that the rest are asked of; by default the recommended one.
    pub model: Option<ModelChoice>,
    /// Other models to finish, however poorly they fit. The page lists here the rough ones that were opened.
    pub finish: Vec<ModelChoice>,
    /// The number of bootstrap replicates; none are drawn without it.
    pub bootstrap: Option<usize>,
    /// What to compare the classes by.
    pub compare: Option<Columns>,
    /// Columns that predict membership in a third step, which leaves the classes as they are.
    pub predictors: Vec<String>,
    /// The class, from 1, against which odds are given.
    pub reference: Option<usize>,
}

/// How results are shown. No number depends on these.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct ViewSettings {
    /// The classes' names, by model: "3", or "3 VVV" with numeric items.
    #[tsify(type = "Record<string, string[]>")]
    pub names: BTreeMap<String, Vec<String>>,
    /// By model, the log-likelihood of the fit that was named. The classes of any other fit may be different
    /// ones, so they get the names only by `named_marks`.
    #[tsify(type = "Record<string, number>")]
    pub named_fits: BTreeMap<String, f64>,
    /// By model and class, what set it apart when it was named, by which it is found again in another fit.
    #[tsify(type = "Record<string, Mark[][]>")]
    pub named_marks: BTreeMap<String, Vec<Vec<Mark>>>,
    pub profile: Option<ProfileView>,
    /// The numeric items on the two axes of the scatter; the first also has the histogram.
    pub plotted: Vec<String>,
    /// The step of EM on view, for one numeric item.
    pub step: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(untagged, expecting = "expected a column's name, or a list of names")]
pub enum Columns {
    One(String),
    Several(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ProfileView {
    Answers,
    Stacked,
    Scores,
    Heat,
}

#[derive(Clone, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub enum SettingsError {
    SettingsNotJson { detail: String },
    UnknownSetting { key: String },
    InvalidSetting { key: String, detail: String },
    AnalysisMissing,
}

impl Settings {
    /// Names the key that is unknown or has the wrong type. A null is the same as no value.
    pub fn from_value(value: Value) -> Result<Self, SettingsError> {
        let Value::Object(mut keys) = value else {
            return Err(SettingsError::SettingsNotJson { detail: value.to_string() });
        };
        keys.retain(|_, value| !value.is_null());
        let parse = |keys: Map<String, Value>| serde_json::from_value::<Settings>(Value::Object(keys));
        let settings = parse(keys.clone()).map_err(|error| {
            // serde cannot name the key at fault in flattened structs, so each is tried alone.
            let at_fault =
                keys.iter().find(|&(key, value)| parse(Map::from_iter([(key.clone(), value.clone())])).is_err());
            SettingsError::InvalidSetting {
                key: at_fault.map(|(key, _)| key.clone()).unwrap_or_default(),
                detail: error.to_string(),
            }
        })?;
        if let Some(key) = settings.unknown.keys().next() {
            return Err(SettingsError::UnknownSetting { key: key.clone() });
        }
        if keys.contains_key("analysis") { Ok(settings) } else { Err(SettingsError::AnalysisMissing) }
    }

    /// Only the keys that differ from their defaults, and the analysis.
    pub fn to_value(&self) -> Value {
        let [mut keys, defaults] = [self, &Settings::default()]
            .map(|settings| serde_json::to_value(settings).expect("settings are plain data"));
        if let Value::Object(keys) = &mut keys {
            keys.retain(|key, value| key == "analysis" || *value != defaults[key]);
        }
        keys
    }

    /// The columns of records that the analysis names.
    pub fn named_columns(&self) -> impl Iterator<Item = &String> {
        let table = [&self.table.rows, &self.table.columns]
            .into_iter()
            .flatten()
            .filter(|_| self.analysis == Analysis::Crosstab);
        let items = [&self.classes.categorical, &self.classes.numeric].into_iter().flatten().flatten();
        let items = items.chain(self.classes.families.keys());
        table.chain(items.filter(|_| self.analysis == Analysis::Classes))
    }

    pub fn seed(&self) -> u32 {
        self.seed.unwrap_or(Sampling::DEFAULT_SEED)
    }

    pub fn sampling(&self) -> Result<Sampling, SettingError> {
        Sampling::new(
            self.seed(),
            self.level.unwrap_or(Sampling::DEFAULT_LEVEL),
            self.draws.unwrap_or(Sampling::DEFAULT_DRAWS),
        )
    }

    pub(super) fn confidence(&self) -> Result<Level, SettingError> {
        Level::new(self.level.unwrap_or(DEFAULT_CONFIDENCE))
    }
}

impl Requests {
    /// Each once.
    pub fn compared_columns(&self) -> Vec<&String> {
        let names = match &self.compare {
            None => &[],
            Some(Columns::One(name)) => std::slice::from_ref(name),
            Some(Columns::Several(names)) => &names[..],
        };
        names.iter().enumerate().filter(|(at, name)| !names[..*at].contains(name)).map(|(_, name)| name).collect()
    }
}
