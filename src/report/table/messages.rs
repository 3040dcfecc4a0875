//! A cross table's notices and errors, in words.

use crate::crosstab::{TableError, TableNotice};
use crate::failure::Cause;
use crate::report::format::amount;
use crate::report::messages::{cases, kish, too_many_cases};
use crate::report::{Language, Worded, tr};

impl Worded for TableNotice {
    fn code(&self) -> &'static str {
        self.into()
    }

    fn text(&self, l: Language) -> String {
        match self {
            Self::EmptyLevels { name, labels } => {
                let labels = l.quote_all(labels);
                let levels = name
                    .as_ref()
                    .map_or(labels.clone(), |name| tr!(l, "{labels} of {}", "{}の{labels}", l.quote(name)));
                tr!(
                    l,
                    "Left out for having no cases in this table: {levels}.",
                    "{levels}は、この表に該当するケースがないため除きました。"
                )
            }
            Self::FractionalCounts => tr!(
                l,
                "Some counts are not whole numbers. They are used as weighted counts, so their total should be the effective number of cases.",
                "整数でない度数があります。重み付きの度数としてそのまま使うため、合計が有効標本サイズになっている必要があります。"
            ),
            Self::BlanksLeftOut { cases: count } => tr!(
                l,
                "Left out {} with a blank in either column.",
                "どちらかの列が空欄の{}を除きました。",
                cases(*count, l)
            ),
            Self::KishWeights { cases, effective } => kish(*cases, *effective, l),
            Self::BayesFactorTooLarge => tr!(
                l,
                "There is no Bayes factor: with both margins fixed it is a sum over every possible table, and there are too many.",
                "ベイズファクターは求められません。行と列の合計が固定の場合はありうるすべての表について和をとる必要があり、その数が多すぎます。"
            ),
            Self::BayesFactorNeedsWholeCounts => {
                tr!(
                    l,
                    "There is no Bayes factor: with both margins fixed it needs whole counts.",
                    "行と列の合計が固定の場合、度数が整数でないとベイズファクターは求められません。"
                )
            }
        }
    }
}

impl Cause for TableError {}

impl Worded for TableError {
    fn code(&self) -> &'static str {
        self.into()
    }

    fn text(&self, l: Language) -> String {
        match self {
            Self::NeedsTwoColumns => tr!(
                l,
                "A cross table needs two columns of categories, and the data have fewer. Add a second column, or mark one as categorical.",
                "分割表にはカテゴリの列が2つ必要ですが、足りません。列を追加するか、列の型をカテゴリに変えてください。"
            ),
            Self::SameColumnTwice { name } => tr!(
                l,
                "{} is chosen twice. Choose different columns.",
                "{}が2回選ばれています。別々の列を選んでください。",
                l.quote(name)
            ),
            Self::NeedsRecords { key } => {
                tr!(
                    l,
                    "The setting {} needs rows of records, but this is a table of counts.",
                    "設定{}には1行1ケースのデータが必要ですが、これは集計済みの表です。",
                    l.quote(key)
                )
            }
            Self::NeedsTwoLevels { rows, columns } => tr!(
                l,
                "Each side of a cross table needs at least two levels with cases, and this table is {rows} × {columns}. Add the rows or columns to compare with.",
                "分割表の行と列には、ケースのある水準がそれぞれ2つ以上必要ですが、この表は{rows}行 × {columns}列です。比べる行や列を加えてください。"
            ),
            Self::TooManyLevels { name, levels, most } => {
                let side =
                    name.as_ref().map_or(l.pick("One side of the table", "表の一辺").into(), |name| l.quote(name));
                tr!(
                    l,
                    "{side} has {levels} levels, and the limit here is {most}. Merge some, or choose another column.",
                    "{side}の水準が{levels}個あります（上限は{most}個）。水準をまとめるか、別の列を選んでください。"
                )
            }
            Self::TooManyCases { most } => too_many_cases(*most, l),
            Self::TooManyDraws { most } => {
                tr!(
                    l,
                    "A table of this size allows at most {} draws. Lower the number of posterior draws.",
                    "この大きさの表ではサンプル数は{}までです。事後サンプル数を減らしてください。",
                    amount(*most as f64)
                )
            }
            Self::SeparateMarginsNeedTotal => tr!(
                l,
                "Separate margins cannot be combined with fixed row or column totals. Do not estimate the margins separately, or choose another way in which the data were collected.",
                "周辺確率を別に推定する方法は、行や列の合計が固定の場合には使えません。周辺確率を別に推定するのをやめるか、データの集め方を変えてください。"
            ),
            Self::PriorUnreadable(error) => {
                tr!(l, "The prior's table cannot be read. {}", "事前分布の表を読み取れません。{}", error.text(l))
            }
            Self::PriorShape { rows, columns } => {
                tr!(
                    l,
                    "The prior must be one number, or a {rows} × {columns} table of pseudo-counts.",
                    "事前分布は、1つの数値か、{rows}行 × {columns}列の擬似度数の表にしてください。"
                )
            }
            Self::PriorLacksLevel { label } => {
                tr!(
                    l,
                    "The prior's table has no row or column {}. Give it the same labels as the data.",
                    "事前分布の表に{}という行・列がありません。データと同じラベルにしてください。",
                    l.quote(label)
                )
            }
            Self::UnknownLevel { label } => tr!(
                l,
                "The table has no level {}. Choose another.",
                "表に{}という水準はありません。別の水準を選んでください。",
                l.quote(label)
            ),
        }
    }
}
