//! Reading's errors in words: the cause, the place and what to do.

use super::{amount, excerpt, plural};
use crate::data::limits::{MOST_BYTES, MOST_CELLS, MOST_COLUMNS, MOST_LEVELS, MOST_ROWS};
use crate::data::{Cell, Limit, ReadError};
use crate::failure::Cause;
use crate::report::tr;
use crate::report::{Language, Worded};

impl Cause for ReadError {}

impl Worded for ReadError {
    fn code(&self) -> &'static str {
        self.into()
    }

    fn text(&self, language: Language) -> String {
        use ReadError::*;
        let quote = |text: &str| language.quote(&excerpt(text));
        let say = |english, japanese| language.pick(english, japanese).to_string();
        let holds = |Cell { row, column, text }: &Cell| {
            let (row, column, text) = (quote(row), quote(column), quote(text));
            tr!(language, "Row {row}, column {column} holds {text}", "行{row}・列{column}の値は{text}です")
        };
        match self {
            EmptyInput => say(
                "There is nothing to read: the input is empty. Paste a table or choose a file.",
                "入力が空です。表を貼り付けるか、ファイルを選んでください。",
            ),
            NotATable => say(
                "This looks like plain text, not a table. Copy the cells from a spreadsheet, or put one row on each \
                 line with tabs or commas between the cells.",
                "表ではなく文章のようです。表計算ソフトからセルをコピーするか、1行ずつタブまたはカンマで区切って入力してください。",
            ),
            NoDataRows => say(
                "There is a header but no row of data under it. Copy the rows too.",
                "見出しだけで、データの行がありません。データの行も含めてコピーしてください。",
            ),
            TooLarge(limit) => too_large(*limit, language),
            DamagedFile { format, detail } => tr!(
                language,
                "This {format} file is damaged or cut short ({detail}). Save or download it again.",
                "この{format}ファイルは壊れているか、途中で切れています（{detail}）。保存またはダウンロードをやり直してください。"
            ),
            DamagedSource => say(
                "The stored data are damaged. Ask for the link or the project file again.",
                "保存されたデータが壊れています。リンクまたはプロジェクトファイルをもう一度入手してください。",
            ),
            PasswordProtected => say(
                "This file is protected by a password. Save a copy without one, and open that.",
                "このファイルはパスワードで保護されています。パスワードを外したコピーを開いてください。",
            ),
            UnknownFormat => say(
                "This kind of file cannot be read. Use CSV or other text, xlsx, xls, ods, SPSS .sav or Stata .dta, \
                 or copy the cells and paste them.",
                "この形式のファイルは読めません。CSVなどのテキスト、xlsx、xls、ods、SPSS（.sav）、Stata（.dta）を使うか、セルをコピーして貼り付けてください。",
            ),
            UnknownSheet { name, sheets } => {
                let (name, sheets) = (quote(name), language.quote_all(sheets));
                tr!(
                    language,
                    "No sheet named {name} holds data. The workbook has {sheets}.",
                    "{name}という名前でデータのあるシートはありません。このブックのシートは{sheets}です。"
                )
            }
            SheetNotLoaded { name } => tr!(
                language,
                "Sheet {} is not loaded. Open the workbook again to read it.",
                "シート{}は読み込まれていません。ブックをもう一度開いてください。",
                quote(name)
            ),
            UnclosedQuote { row } => tr!(
                language,
                "A quotation mark in row {row} is never closed, so the file may be cut short. Close or remove it, or \
                 save the file again.",
                "{row}行目の引用符が閉じられていません。ファイルが途中で切れている可能性があります。引用符を直すか、保存し直してください。"
            ),
            RaggedRow { row, label, found, expected } => {
                let (label, values, columns) = (
                    if label.is_empty() { String::new() } else { quote(label) },
                    plural(*found, "value"),
                    plural(*expected, "column"),
                );
                let label = if label.is_empty() { label } else { tr!(language, " ({label})", "（{label}）") };
                let remedy = match found < expected {
                    true => language.pick("Nothing shows which is absent: fill it in, or check that the file is not \
                     cut short.", "どの値が欠けているか分かりません。値を補うか、ファイルが途中で切れていないか確認してください。"),
                    false => language.pick("Remove the extra one, or put quotation marks around a value that holds \
                     the separator.", "余分な値を除くか、区切り文字を含む値を引用符で囲んでください。"),
                };
                tr!(
                    language,
                    "Row {row}{label} has {values} for {columns}. {remedy}",
                    "{row}行目{label}は、{expected}列に対して値が{found}個あります。{remedy}"
                )
            }
            SecondTable { row } => tr!(
                language,
                "A second table starts at row {row}. One table is read at a time.",
                "{row}行目から別の表が始まっています。一度に読める表は1つです。"
            ),
            NewRowsLackColumns { names } => tr!(
                language,
                "These rows have none of the model's columns. Paste them under their headers, such as {}.",
                "これらの行には、モデルの列が1つもありません。{}などの見出しをつけて貼り付けてください。",
                language.quote_all(names.first())
            ),
            Abridged { row } => tr!(
                language,
                "Row {row} shows that some rows or columns were not printed. Print the table in full, or save it as CSV.",
                "{row}行目は、行または列が省略されていることを示しています。表全体を表示するか、CSVで保存してください。"
            ),
            Percentages(cell) => tr!(
                language,
                "{}: these are percentages (%). Paste the counts behind them, since how sure a result is depends on \
                 the number of cases.",
                "{}。割合（%）ではなく度数を貼り付けてください。結果の確かさはケース数で決まります。",
                holds(cell)
            ),
            Shares { total } => tr!(
                language,
                "These numbers add up to {total}, so they look like shares or percentages (%). Paste the counts \
                 behind them, since how sure a result is depends on the number of cases.",
                "合計が{total}になるため、割合（%）の表のようです。度数を貼り付けてください。結果の確かさはケース数で決まります。"
            ),
            NegativeCount(cell) => tr!(
                language,
                "{}, but a count cannot be negative. Correct that cell.",
                "{}。度数は負になりません。このセルを直してください。",
                holds(cell)
            ),
            NotACount(cell) => tr!(
                language,
                "{}, which is not a count. Correct that cell.",
                "{}。度数として読めません。このセルを直してください。",
                holds(cell)
            ),
            EmptyCount(cell) => tr!(
                language,
                "{}, but every cell needs a count. Were there no such cases?",
                "{}。どのセルにも度数が必要です。該当するケースが0件という意味ですか。",
                holds(cell)
            ),
            UnknownCount { column, row, value } => tr!(
                language,
                "Column {} holds {} in row {row}, but every row needs a count. Were there no such cases?",
                "列{}の{row}行目が{}です。どの行にも度数が必要です。該当するケースが0件という意味ですか。",
                quote(column),
                quote(value)
            ),
            EmptyDiagonal => say(
                "The cells on the diagonal have no counts. Is it that they cannot occur? Then this analysis does not \
                 suit the table, since it would take them for very rare. If they can occur and just did not, write 0.",
                "対角のセルに度数がありません。起こりえない組み合わせ（構造的ゼロ）ですか。その場合は「非常にまれ」と誤って解釈されるため、この分析には向きません。起こりうるが0件だった場合は、0としてください。",
            ),
            NoCounts => say(
                "No counts are left in the table. It needs at least one row and one column of numbers.",
                "表に度数が残っていません。数値の行と列が少なくとも1つずつ必要です。",
            ),
            NeedsRecords { setting } => tr!(
                language,
                "The setting “{setting}” applies to rows of records, not to a table of counts.",
                "設定「{setting}」は1行1ケースのデータ用で、分割表には使えません。"
            ),
            NoCountColumn => say(
                "No column can be the number of cases. It must hold only numbers, none negative.",
                "度数として使える列がありません。0以上の数値だけの列が必要です。",
            ),
            UnknownColumn { name, known } => {
                let (name, known) =
                    (quote(name), language.list(&known.iter().map(|name| quote(name)).collect::<Vec<_>>()));
                tr!(
                    language,
                    "There is no column named {name}. The columns are {known}.",
                    "{name}という列はありません。列は{known}です。"
                )
            }
            TooManyLevels { column } => {
                let (column, most) = (quote(column), amount(MOST_LEVELS as f64));
                tr!(
                    language,
                    "Column {column} has more than {most} different values, too many for categories. Group them \
                     first, or choose another column.",
                    "列{column}は値が{most}種類を超えるため、カテゴリとして扱えません。値をまとめるか、別の列を選んでください。"
                )
            }
            TooManyOptions { column, options } => tr!(
                language,
                "Splitting {} would give {options} columns. Check the text that it is split at.",
                "列{}を分けると{options}列になります。区切り文字を確認してください。",
                quote(column)
            ),
            NotANumber { column, row, value } => {
                let (column, value) = (quote(column), quote(value));
                tr!(
                    language,
                    "Column {column} holds {value} in row {row}, which is not a number. Correct it, or list it as a \
                     missing code.",
                    "列{column}の{row}行目の{value}は数値ではありません。修正するか、欠損コードに指定してください。"
                )
            }
            TextColumn { column } => tr!(
                language,
                "Column {} holds text, not numbers. Choose another column.",
                "列{}は数値ではなく文字列です。別の列を選んでください。",
                quote(column)
            ),
            BadAmount { column, row, value } => tr!(
                language,
                "Column {} holds {value} in row {row}. A count or a weight cannot be negative, or above 10^18.",
                "列{}の{row}行目が{value}です。度数とウェイトは0以上、10^18以下にしてください。",
                quote(column)
            ),
            NoRowsLeft => say(
                "No rows are left: each is filtered out, or has a count or weight of 0.",
                "使える行がありません。すべての行が絞り込みで除かれたか、度数またはウェイトが0です。",
            ),
        }
    }
}

fn too_large(limit: Limit, language: Language) -> String {
    let (most, english, japanese) = match limit {
        Limit::Bytes => (MOST_BYTES / 1_000_000, "MB", "MB"),
        Limit::Rows => (MOST_ROWS, "rows", "行"),
        Limit::Columns => (MOST_COLUMNS, "columns", "列"),
        Limit::Cells => (MOST_CELLS, "cells", "セル"),
        Limit::TableSide => (MOST_LEVELS, "levels on a side of a table of counts", "水準（分割表の1辺あたり）"),
        Limit::Unpacked => {
            let english = "This file unpacks to more than can be read. Save the one sheet that you need as CSV, or \
             keep fewer rows or columns.";
            return language.pick(english, "このファイルは展開すると上限を超えます。必要なシートだけをCSVで保存するか、行や列を減らしてください。").into();
        }
    };
    let most = amount(most as f64);
    tr!(
        language,
        "The input is past the limit of {most} {english}. Keep only the rows and columns that you need.",
        "入力が上限の{most}{japanese}を超えています。必要な行と列だけにしてください。"
    )
}
