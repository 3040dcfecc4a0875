//! Data with its settings, as a project file or as the fragment of a share link.
//!
//! What a release wrote must open in every later one: a change of format takes a new version and a migration.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::Serialize;
use serde_json::Value;
use strum::IntoStaticStr;

use crate::data::Source;
use crate::failure::Cause;
use crate::report::{Language, Worded, tr};
use crate::study::{Analysis, Settings, SettingsError};

const FORMAT: &str = "latentable";
const VERSION: u32 = 2;
/// Browsers take longer addresses, but mail and chat programs cut them.
pub const MOST_LINK_LETTERS: usize = 32_000;
const MOST_UNPACKED_BYTES: usize = 40_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    pub source: Source,
    pub settings: Settings,
}

#[derive(Serialize)]
struct Stored<'a> {
    format: &'a str,
    version: u32,
    /// The version of Latentable that wrote it.
    engine: &'a str,
    settings: Value,
    source: &'a Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub enum ProjectError {
    DamagedProject,
    DamagedLink,
    NewerFormat,
}

impl Project {
    /// Whether a file's bytes are meant as a project.
    pub fn is_one(bytes: &[u8]) -> bool {
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(80)]).replace(char::is_whitespace, "");
        start.trim_start_matches('\u{feff}').starts_with(&format!(r#"{{"format":"{FORMAT}""#))
    }

    pub fn write(source: &Source, settings: &Settings) -> Vec<u8> {
        // The seed is written even where it is the default, which a later version may change.
        let settings = Settings { seed: Some(settings.seed()), ..settings.clone() }.to_value();
        let stored = Stored { format: FORMAT, version: VERSION, engine: env!("CARGO_PKG_VERSION"), settings, source };
        serde_json::to_vec(&stored).expect("projects are plain data")
    }

    pub fn read(bytes: &[u8]) -> Result<Project, ProjectError> {
        let text = std::str::from_utf8(bytes).map_err(|_| ProjectError::DamagedProject)?;
        let mut stored: Value =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|_| ProjectError::DamagedProject)?;
        let version = stored
            .get("version")
            .and_then(Value::as_u64)
            .filter(|&version| version > 0)
            .ok_or(ProjectError::DamagedProject)?;
        if version > u64::from(VERSION) {
            return Err(ProjectError::NewerFormat);
        }
        let mut source: Source =
            serde_json::from_value(stored["source"].take()).map_err(|error| not_understood(&error.to_string()))?;
        let mut settings = Settings::from_value(stored["settings"].take()).map_err(|error| match error {
            SettingsError::UnknownSetting { .. } => ProjectError::NewerFormat,
            SettingsError::InvalidSetting { detail, .. } => not_understood(&detail),
            _ => ProjectError::DamagedProject,
        })?;
        source.forget_other_sheets();
        if version == 1 {
            upgrade_from_version_1(&mut settings);
        }
        Ok(Project { source, settings })
    }

    /// `v`, the version and a dot; and then the project file, zlib-compressed, in base64url.
    pub fn link(&self) -> String {
        format!(
            "v{VERSION}.{}",
            URL_SAFE_NO_PAD
                .encode(miniz_oxide::deflate::compress_to_vec_zlib(&Project::write(&self.source, &self.settings), 9))
        )
    }

    pub fn from_link(fragment: &str) -> Result<Project, ProjectError> {
        let (version, letters) =
            fragment.strip_prefix('v').and_then(|rest| rest.split_once('.')).ok_or(ProjectError::DamagedLink)?;
        if version.parse::<u32>().is_ok_and(|version| version > VERSION) {
            return Err(ProjectError::NewerFormat);
        }
        let packed = URL_SAFE_NO_PAD.decode(letters).map_err(|_| ProjectError::DamagedLink)?;
        let bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, MOST_UNPACKED_BYTES)
            .map_err(|_| ProjectError::DamagedLink)?;
        Project::read(&bytes)
            .map_err(|error| if error == ProjectError::NewerFormat { error } else { ProjectError::DamagedLink })
    }
}

/// Damage breaks the JSON. A name that is well formed but unknown was written by a later version.
fn not_understood(serde_message: &str) -> ProjectError {
    if serde_message.starts_with("unknown ") { ProjectError::NewerFormat } else { ProjectError::DamagedProject }
}

fn upgrade_from_version_1(Settings { analysis, classes, requests, view, .. }: &mut Settings) {
    // It had no ordinal items.
    classes.ratings = (*analysis == Analysis::Classes).then_some(false);
    // Names belong to one maximum. Version 1's search finds it again, where today's might find a better one.
    if !view.names.is_empty() && classes.starts.is_none() {
        (classes.starts, classes.rounds) = (Some(200), Some(5));
    }
    // It gave one slope to every covariate of numeric codes that was not listed as a factor.
    let covariates = classes.covariates.iter().chain(&requests.predictors);
    classes.slopes = covariates.filter(|name| !classes.factors.contains(name)).cloned().collect();
}

impl Cause for ProjectError {}

impl Worded for ProjectError {
    fn code(&self) -> &'static str {
        self.into()
    }

    fn text(&self, l: Language) -> String {
        match self {
            Self::DamagedProject => tr!(
                l,
                "This project file is damaged or incomplete. Save or download it again.",
                "このプロジェクトファイルは壊れているか、途中で切れています。保存またはダウンロードし直してください。"
            ),
            Self::DamagedLink => tr!(
                l,
                "This link is damaged, perhaps cut short by a mail or chat program. Ask for it again, or for the project file.",
                "このリンクは壊れています。メールやチャットで途中が切れたのかもしれません。リンクかプロジェクトファイルを送り直してもらってください。"
            ),
            Self::NewerFormat => tr!(
                l,
                "This was saved by a newer Latentable. Open it in the latest version.",
                "新しいバージョンのLatentableで保存されたものです。最新版で開いてください。"
            ),
        }
    }
}
