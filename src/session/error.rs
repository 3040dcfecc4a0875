//! What can stop an export or a link.

use strum::IntoStaticStr;

use crate::failure::Cause;
use crate::report::format::amount;
use crate::report::{Language, Worded, tr};

#[derive(Clone, Debug, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub enum ExportError {
    NothingToExport,
    TooManyDrawsToSave { most: usize },
    NoScriptForModel,
    LinkTooLong,
}

impl Cause for ExportError {}

impl Worded for ExportError {
    fn code(&self) -> &'static str {
        self.into()
    }

    fn text(&self, l: Language) -> String {
        match self {
            Self::TooManyDrawsToSave { most } => {
                tr!(
                    l,
                    "At most {} values (cells × draws) can be saved. Lower the number of draws.",
                    "保存できる値は{}個（セル数 × サンプル数）までです。サンプル数を減らしてください。",
                    amount(*most as f64)
                )
            }
            Self::NoScriptForModel => tr!(
                l,
                "There is no R script for this model: the scripts take only categorical items, or only normal ones without covariates.",
                "このモデルのRスクリプトは作れません。対応しているのは、カテゴリ項目だけのモデルと、共変量のない正規分布の項目だけのモデルです。"
            ),
            Self::LinkTooLong => tr!(
                l,
                "This data is too large for a link. Save the project file and send that instead.",
                "このデータはリンクには大きすぎます。プロジェクトファイルを保存して送ってください。"
            ),
            Self::NothingToExport => tr!(
                l,
                "This analysis has no such result to save. Run it first, or choose another.",
                "この分析には、保存できるその結果がありません。先に分析を実行するか、別のものを選んでください。"
            ),
        }
    }
}
