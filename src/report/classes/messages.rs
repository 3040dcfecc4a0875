//! A class analysis's notices and errors, in words.

use crate::failure::Cause;
use crate::mixture::{ClassError, ClassNotice, Family};
use crate::report::format::{amount, number};
use crate::report::messages::{cases, kish, too_many_cases};
use crate::report::{Language, Worded, tr};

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
            Self::AnswersOffScale { labels } => tr!(
                l,
                "On the ratings, {} counted as no answer, being off the scale.",
                "評定尺度の項目では、{}は尺度上にないため無回答として扱いました。",
                l.quote_all(labels)
            ),
            Self::BlankRows { cases: count } => tr!(
                l,
                "Left out {} with no answer to any item.",
                "どの項目にも回答のない{}を除きました。",
                cases(*count, l)
            ),
            Self::RowsLackCovariates { cases: count } => {
                tr!(l, "Left out {} with a blank covariate.", "共変量が空欄の{}を除きました。", cases(*count, l))
            }
            Self::RowsLackColumn { names, cases: count } if names.len() > 1 => tr!(
                l,
                "Left out here: {0} with a missing value in any of {1}.",
                "{1}のいずれかが欠損している{0}は、ここでは除いています。",
                cases(*count, l),
                l.quote_all(names)
            ),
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
            Self::AbsentColumns { names } => tr!(
                l,
                "The new rows have no column {}, which was taken as blank in all of them.",
                "新しい行には{}の列がないため、すべて空欄として扱いました。",
                l.quote_all(names)
            ),
            Self::FarValue { name, value } => tr!(
                l,
                "In {} the value {value} is far outside those that were fitted, so its row's class means little. Check its unit and decimal mark.",
                "{}の値{value}は推定に使った範囲から大きく外れており、その行のクラスは当てになりません。単位と小数点を確認してください。",
                l.quote(name)
            ),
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

impl Cause for ClassError {}

impl Worded for ClassError {
    fn code(&self) -> &'static str {
        self.into()
    }

    fn on_screen(&self, l: Language) -> String {
        match self {
            Self::EmptyList { key: "covariance" } => tr!(
                l,
                "Tick at least one shape of the classes to compare.",
                "比較するクラスの形を1つ以上選んでください。"
            ),
            _ => self.text(l),
        }
    }

    fn text(&self, l: Language) -> String {
        match self {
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
            Self::ImpossibleValue { name, value, family: Family::Count } => tr!(
                l,
                "{} has the value {value}, but a count must be a whole number from 0 to {}. Correct the value, declare it missing, or use the column as a normal item.",
                "{}に {value} という値がありますが、回数は0〜{}の整数でなければなりません。値を直すか、欠損値に指定するか、正規分布の項目として使ってください。",
                l.quote(name),
                amount(Family::LARGEST_COUNT)
            ),
            Self::ImpossibleValue { name, value, .. } => tr!(
                l,
                "{} has the value {value}, which its family cannot give. Correct the value, or choose another family.",
                "{}には、指定した分布ではありえない値 {value} があります。値を直すか、別の分布を選んでください。",
                l.quote(name)
            ),
            Self::UnorderedItem { name } => tr!(
                l,
                "The answers to {} have no known order, so it cannot be an ordinal item. Put them in order and mark the column as ordered, declare answers off the scale missing, or use it as a nominal item.",
                "{}の回答には順序が見つからないため、順序項目にできません。水準を並べて順序ありに指定するか、尺度上にない回答を欠損値に指定するか、名義項目として使ってください。",
                l.quote(name)
            ),
            Self::TraitsNeedOrder => tr!(
                l,
                "Models with traits need at least three items, each ordinal or with two answers, and no covariate.",
                "特性モデルには、順序項目または2値の項目が3個以上必要で、共変量は使えません。"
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
