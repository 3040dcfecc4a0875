//! The analyses' notices and errors, in words.

use super::format::{amount, fixed, number};
use super::{Language, Worded, tr};
use crate::crosstab::{TableError, TableNotice};
use crate::mixture::{ClassError, ClassNotice};
use crate::stats::SettingError;
use crate::study::SettingsError;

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
}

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

fn kish(cases: f64, effective: f64, l: Language) -> String {
    let (cases, effective) = (amount(cases), fixed(effective, 1));
    tr!(
        l,
        "With the survey weights, the {cases} cases count as {effective} (Kish's effective n). This is an approximation: strata and clusters are not modelled.",
        "ウェイトを考慮すると、{cases}件は{effective}件に相当します（Kishの有効標本サイズ）。これは近似であり、層化や集落抽出は考慮していません。"
    )
}

fn cases(count: f64, l: Language) -> String {
    if count == 1.0 { tr!(l, "1 case", "1件") } else { tr!(l, "{} cases", "{}件", amount(count)) }
}

impl Worded for TableNotice {
    fn code(&self) -> &'static str {
        self.into()
    }

    fn text(&self, l: Language) -> String {
        match self {
            Self::EmptyLevels { labels } => tr!(
                l,
                "Left out of the analysis for having no cases: {}.",
                "{}は該当するケースがないため、分析から除きました。",
                l.quote_all(labels)
            ),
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

impl Worded for TableError {
    fn code(&self) -> &'static str {
        match self {
            Self::Read(error) => error.code(),
            Self::Setting(error) => error.code(),
            _ => self.into(),
        }
    }

    fn text(&self, l: Language) -> String {
        match self {
            Self::Read(error) => error.text(l),
            Self::Setting(error) => error.text(l),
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
                    "A table of this size allows at most {} draws. Lower the setting “draws”.",
                    "この大きさの表ではサンプル数は{}までです。設定「draws」を減らしてください。",
                    amount(*most as f64)
                )
            }
            Self::SeparateMarginsNeedTotal => tr!(
                l,
                "Separate margins cannot be combined with fixed row or column totals. Change one of the settings “margins” and “fixed”.",
                "周辺確率を別に推定する方法は、行や列の合計が固定の場合には使えません。設定「margins」か「fixed」を変えてください。"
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

fn too_many_cases(most: f64, l: Language) -> String {
    tr!(
        l,
        "The counts add up to more than {} cases. Check that they are counts of cases.",
        "度数の合計が{}件を超えています。ケースの数になっているか確認してください。",
        number(most)
    )
}

impl Worded for ClassNotice {
    fn code(&self) -> &'static str {
        self.into()
    }

    fn text(&self, l: Language) -> String {
        match self {
            Self::ConstantItems { names } => tr!(
                l,
                "Left out {}: everyone has the same answer.",
                "{}は全員が同じ回答のため除きました。",
                l.quote_all(names)
            ),
            Self::IdentifierItems { names } => {
                tr!(
                    l,
                    "Left out {}: like an ID, too many different values to be an item.",
                    "{}はIDのように値の種類が多すぎるため除きました。",
                    l.quote_all(names)
                )
            }
            Self::BlankRows { cases: count } => tr!(
                l,
                "Left out {} with no answer to any item.",
                "どの項目にも回答のない{}を除きました。",
                cases(*count, l)
            ),
            Self::RowsLackCovariates { cases: count } => {
                tr!(l, "Left out {} with a blank covariate.", "共変量が空欄の{}を除きました。", cases(*count, l))
            }
            Self::RowsLackColumn { names, cases: count } => {
                tr!(
                    l,
                    "Left out here: {0} with no value in {1}.",
                    "{1}が空欄の{0}は、ここでは除いています。",
                    cases(*count, l),
                    l.quote_all(names)
                )
            }
            Self::KishWeights { cases, effective } => kish(*cases, *effective, l),
            Self::UnseenLevels { name, labels } => {
                tr!(
                    l,
                    "In {} the model has never seen {}, which was taken as blank.",
                    "{}の{}はモデルにない回答のため、空欄として扱いました。",
                    l.quote(name),
                    l.quote_all(labels)
                )
            }
        }
    }
}

impl Worded for ClassError {
    fn code(&self) -> &'static str {
        match self {
            Self::Read(error) => error.code(),
            Self::Setting(error) => error.code(),
            _ => self.into(),
        }
    }

    fn text(&self, l: Language) -> String {
        match self {
            Self::Read(error) => error.text(l),
            Self::Setting(error) => error.text(l),
            Self::NeedsRecords => tr!(
                l,
                "Classes are found in rows of records, one row a case, but this was read as a table of counts. Paste the records, or change the shape.",
                "クラスの推定には1行1ケースのデータが必要ですが、これは集計済みの表として読み取られました。元のデータを貼り付けるか、データの形を変更してください。"
            ),
            Self::NoItems { left_out } if left_out.is_empty() => tr!(
                l,
                "No column is chosen as an item. Choose at least one.",
                "項目が選ばれていません。列を1つ以上選んでください。"
            ),
            Self::NoItems { left_out } => tr!(
                l,
                "No item is left: {} either never varies or differs in every row. Choose other columns.",
                "使える項目がありません。{}は値が一定か、行ごとにすべて異なります。別の列を選んでください。",
                l.quote_all(left_out)
            ),
            Self::NoRows => tr!(
                l,
                "No row has values in the chosen columns. Check the filters and missing codes.",
                "選んだ列に値のある行がありません。絞り込みや欠損コードを確認してください。"
            ),
            Self::ColumnUsedTwice { name } => tr!(
                l,
                "{} is chosen twice among the items and covariates. Use it once.",
                "{}が項目と共変量の中で2回選ばれています。1回だけにしてください。",
                l.quote(name)
            ),
            Self::EmptyList { key } => tr!(
                l,
                "The setting {} is an empty list. Give it at least one value.",
                "設定{}が空です。値を1つ以上指定してください。",
                l.quote(key)
            ),
            Self::TooManyNumericItems { most } => tr!(
                l,
                "A model can have at most {most} numeric items. Choose fewer.",
                "数値の項目は{most}個までです。項目を減らしてください。"
            ),
            Self::TooManyCases { most } => too_many_cases(*most, l),
            Self::ValuesTooLarge { name } => tr!(
                l,
                "The numbers in {} are too large or too small to compute with. Change their unit.",
                "{}の数値は大きすぎるか小さすぎて計算できません。単位を変えてください。",
                l.quote(name)
            ),
            Self::ConstantColumn { name } => tr!(
                l,
                "{} is the same for everyone, so it cannot tell the classes apart. Choose another column.",
                "{}は全員が同じ値のため、クラスの違いを説明できません。別の列を選んでください。",
                l.quote(name)
            ),
            Self::CollinearCovariate { name } => tr!(
                l,
                "{} repeats what the covariates before it already say (it is collinear). Remove it.",
                "{}は他の共変量から決まってしまいます（多重共線性）。この列を外してください。",
                l.quote(name)
            ),
            Self::TooManyTerms { most } => tr!(
                l,
                "The covariates need more than {most} coefficients a class. Use fewer, or merge their levels.",
                "共変量の係数が1クラスあたり{most}個を超えます。共変量を減らすか、水準をまとめてください。"
            ),
            Self::TooManyGroups { name, most } => tr!(
                l,
                "{} has more than {most} levels. Merge some, or choose another column.",
                "{}の水準が{most}個を超えています。水準をまとめるか、別の列を選んでください。",
                l.quote(name)
            ),
            Self::ColumnIsItem { name } => tr!(
                l,
                "{} is one of the items that the classes were made from, so they differ on it by construction. See it in the profiles, or take it out of the items first.",
                "{}はクラスを作るのに使った項目なので、クラス間で違うのは当然です。プロフィールで確認するか、先に項目から外してください。",
                l.quote(name)
            ),
            Self::NeedsTwoClasses => {
                tr!(l, "This needs a model with at least two classes.", "これには2クラス以上のモデルが必要です。")
            }
            Self::ClassesTooBlurred => tr!(
                l,
                "The classes overlap too much for the errors of assignment to be corrected. Choose a model with fewer classes.",
                "クラスの重なりが大きすぎて、割り当ての誤差を補正できません。クラス数の少ないモデルを選んでください。"
            ),
            Self::NoSuchModel { classes } => tr!(
                l,
                "No sound model with {classes} classes was fitted. Choose another.",
                "{classes}クラスの適切なモデルは得られていません。別のモデルを選んでください。"
            ),
            Self::NoSoundModel => tr!(
                l,
                "Every fit collapsed onto too few cases or values. Try fewer classes, or treat items with few values as categorical.",
                "どのモデルも、ごく少数のケースや値に退化しました。クラス数を減らすか、値の種類が少ない項目をカテゴリとして扱ってください。"
            ),
            Self::BootstrapNeedsPlainCases => tr!(
                l,
                "There is no bootstrap with survey weights or fractional counts: simulated cases would have no weights to match.",
                "ウェイトや整数でない度数がある場合、生成したケースに対応するウェイトがないため、ブートストラップは使えません。"
            ),
            Self::BootstrapTooLarge { most } => tr!(
                l,
                "The bootstrap is limited to {} answers (cases × items). At this size, go by BIC.",
                "ブートストラップは回答数（ケース数 × 項目数）{}までです。この規模ではBICで判断してください。",
                number(*most)
            ),
            Self::TooManyParameters { most } => tr!(
                l,
                "Intervals are computed for at most {most} parameters, so the estimates are shown alone.",
                "区間を計算できるのはパラメータ{most}個までのため、推定値のみを示します。"
            ),
            Self::SingularInformation => tr!(
                l,
                "There are no intervals, because the data do not pin down every parameter of this model. Try fewer classes.",
                "このモデルのパラメータがデータから一意に定まらないため、区間は求められません。クラス数を減らしてみてください。"
            ),
            Self::TooManyItemPairs { most } => tr!(
                l,
                "Pairs of items are checked for at most {most} items.",
                "項目の組み合わせを確認できるのは{most}項目までです。"
            ),
        }
    }
}
