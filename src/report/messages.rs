//! Errors in the settings, and the phrases that both analyses' messages share.

use super::format::{amount, fixed, number};
use super::{Language, Worded, tr};
use crate::failure::Cause;
use crate::stats::SettingError;
use crate::study::SettingsError;

impl Cause for SettingError {}

impl Worded for SettingError {
    fn code(&self) -> &'static str {
        "invalidSetting"
    }

    fn text(&self, l: Language) -> String {
        let (key, value, low, high) = (l.quote(self.key), self.value, self.allowed.start(), self.allowed.end());
        tr!(
            l,
            "The setting {key} is {value}. Choose a value from {low} to {high}.",
            "設定{key}が{value}になっています。{low}から{high}までの値にしてください。"
        )
    }

    fn on_screen(&self, l: Language) -> String {
        let (label, unit) = match self.key {
            "level" => (l.pick("Interval level (%)", "区間の水準（%）"), 100.0),
            "cell.size" => (l.pick("Smallest gap that matters (points)", "意味のある差の最小値（ポイント）"), 100.0),
            "draws" => (l.pick("Posterior draws", "事後サンプル数"), 1.0),
            "prior" => (l.pick("Prior", "事前分布"), 1.0),
            "starts" => (l.pick("Random starts", "初期値の数"), 1.0),
            "iterations" => (l.pick("Most iterations", "反復回数の上限"), 1.0),
            "classes" => (l.pick("Numbers of classes to compare", "比較するクラス数"), 1.0),
            _ => return self.text(l),
        };
        let [value, low, high] = [self.value, *self.allowed.start(), *self.allowed.end()]
            .map(|value| fixed(unit * value, 0).exact.unwrap_or_default());
        tr!(
            l,
            "{} is {value}. Choose a value from {low} to {high}.",
            "{}が{value}になっています。{low}から{high}までの値にしてください。",
            l.quote(label)
        )
    }
}

impl Cause for SettingsError {}

impl Worded for SettingsError {
    fn code(&self) -> &'static str {
        self.into()
    }

    fn text(&self, l: Language) -> String {
        match self {
            Self::SettingsNotJson { detail } => {
                tr!(l, "The settings are not a JSON object: {detail}", "設定がJSONオブジェクトではありません: {detail}")
            }
            Self::UnknownSetting { key } => tr!(
                l,
                "There is no setting {}. Check its spelling.",
                "{}という設定はありません。つづりを確認してください。",
                l.quote(key)
            ),
            Self::InvalidSetting { key, detail } => tr!(
                l,
                "The setting {} cannot have that value: {detail}.",
                "設定{}にその値は使えません: {detail}",
                l.quote(key)
            ),
            Self::AnalysisMissing => tr!(
                l,
                "The settings need “analysis”: describe, crosstab or classes.",
                "設定に「analysis」（describe、crosstab、classesのいずれか）が必要です。"
            ),
        }
    }
}

pub(super) fn kish(cases: f64, effective: f64, l: Language) -> String {
    let (cases, effective) = (amount(cases), fixed(effective, 0));
    tr!(
        l,
        "With the survey weights, the {cases} cases are worth about {effective} unweighted ones. This is an approximation: strata and clusters are not modelled.",
        "ウェイトを考慮すると、{cases}件はウェイトなしの約{effective}件に相当します。これは近似であり、層化や集落抽出は考慮していません。"
    )
}

/// The same, as a paper says it.
pub(super) fn kish_method(cases: f64, effective: f64, l: Language) -> String {
    let (cases, effective) = (amount(cases), fixed(effective, 1));
    tr!(
        l,
        "The survey weights of the {cases} cases were scaled to sum to Kish's effective n of {effective}; strata and clusters were not modelled.",
        "{cases}件のウェイトは、合計がKishの有効標本サイズ（{effective}）になるよう調整した。層化や集落抽出は考慮していない。"
    )
}

pub(super) fn cases(count: f64, l: Language) -> String {
    if count == 1.0 { tr!(l, "1 case", "1件") } else { tr!(l, "{} cases", "{}件", amount(count)) }
}

pub(super) fn too_many_cases(most: f64, l: Language) -> String {
    tr!(
        l,
        "The counts add up to more than {} cases. Check that they are counts of cases.",
        "度数の合計が{}件を超えています。ケースの数になっているか確認してください。",
        number(most)
    )
}
