//! Anything that can stop a request.

use strum::IntoStaticStr;

use crate::crosstab::TableError;
use crate::data::ReadError;
use crate::export::ProjectError;
use crate::mixture::ClassError;
use crate::report::format::amount;
use crate::report::{Language, Worded, tr};
use crate::study::SettingsError;

#[derive(Clone, Debug, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub enum Failure {
    Settings(SettingsError),
    Read(ReadError),
    Project(ProjectError),
    Table(TableError),
    Classes(ClassError),
    NothingToExport,
    TooManyDrawsToSave { most: usize },
    NoScriptForModel,
    LinkTooLong,
}

macro_rules! from_errors {
    ($($variant:ident($error:ty)),*) => {
        $(impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Failure::$variant(error)
            }
        })*

        impl Failure {
            fn cause(&self) -> Option<&dyn Worded> {
                match self {
                    $(Failure::$variant(error) => Some(error),)*
                    _ => None,
                }
            }
        }
    };
}

from_errors!(Settings(SettingsError), Read(ReadError), Project(ProjectError), Table(TableError), Classes(ClassError));

impl Worded for Failure {
    fn code(&self) -> &'static str {
        self.cause().map_or(self.into(), Worded::code)
    }

    fn on_screen(&self, l: Language) -> String {
        self.cause().map_or_else(|| self.text(l), |cause| cause.on_screen(l))
    }

    fn text(&self, l: Language) -> String {
        match (self.cause(), self) {
            (Some(cause), _) => cause.text(l),
            (_, Self::TooManyDrawsToSave { most }) => {
                tr!(
                    l,
                    "At most {} values (cells × draws) can be saved. Lower the number of draws.",
                    "保存できる値は{}個（セル数 × サンプル数）までです。サンプル数を減らしてください。",
                    amount(*most as f64)
                )
            }
            (_, Self::NoScriptForModel) => tr!(
                l,
                "There is no R script for this model: poLCA takes only categorical items, and mclust only normal ones without covariates.",
                "このモデルのRスクリプトは作れません。poLCAはカテゴリ項目のみ、mclustは共変量のない正規分布の項目のみに対応しています。"
            ),
            (_, Self::LinkTooLong) => tr!(
                l,
                "This data is too large for a link. Save the project file and send that instead.",
                "このデータはリンクには大きすぎます。プロジェクトファイルを保存して送ってください。"
            ),
            _ => tr!(
                l,
                "This analysis has no such result to save. Run it first, or choose another.",
                "この分析には、保存できるその結果がありません。先に分析を実行するか、別のものを選んでください。"
            ),
        }
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.text(Language::En))
    }
}

impl std::error::Error for Failure {}
