//! Reading's decisions in words.

use super::{amount, excerpt, plural};
use crate::data::{Decimal, ReadNotice, Shape, Unfit};
use crate::report::tr;
use crate::report::{Language, Worded};

impl Worded for ReadNotice {
    fn code(&self) -> &'static str {
        self.into()
    }

    fn text(&self, language: Language) -> String {
        use ReadNotice::*;
        let quote = |text: &str| language.quote(&excerpt(text));
        let all = |texts: &[String]| language.quote_all(texts.iter().map(|text| excerpt(text)));
        let say = |english, japanese| language.pick(english, japanese).to_string();
        match self {
            Encoding { name } => tr!(language, "Read the text as {name}.", "文字コードを{name}として読みました。"),
            SheetChosen { name, others } => tr!(
                language,
                "Read sheet {}. The workbook also has {}.",
                "シート{}を読みました。ほかに{}があります。",
                quote(name),
                all(others)
            ),
            TitleSkipped { rows, first } => {
                let (lines, first) = (plural(*rows, "line"), quote(first));
                tr!(
                    language,
                    "Skipped {lines} above the table, from {first}.",
                    "表の上の{rows}行（{first}から）を読み飛ばしました。"
                )
            }
            NotesSkipped { rows, first, applied } => {
                let (lines, first) = (plural(*rows, "line"), quote(first));
                match applied {
                    true => tr!(
                        language,
                        "Skipped {lines} under the table, from {first}.",
                        "表の下の{rows}行（{first}から）を読み飛ばしました。"
                    ),
                    false => tr!(
                        language,
                        "Read the last {lines}, from {first}, as data.",
                        "末尾の{rows}行（{first}から）をデータとして読みました。"
                    ),
                }
            }
            NoHeader => {
                say("Found no header, so the first row is data.", "見出しがないため、先頭行もデータとして読みました。")
            }
            HeaderRows { rows } => {
                tr!(language, "Read the first {rows} rows as headers.", "先頭の{rows}行を見出しとして読みました。")
            }
            DecimalMark { mark, example, .. } => {
                let (example, value) =
                    (quote(example), mark.read(example).map(|value| value.to_string()).unwrap_or_default());
                match mark {
                    Decimal::Comma => tr!(
                        language,
                        "Read “,” as the decimal mark and “.” as dividing thousands, so {example} is {value}.",
                        "「,」を小数点、「.」を桁区切りとして読みました（{example}は{value}）。"
                    ),
                    Decimal::Point => tr!(
                        language,
                        "Read “.” as the decimal mark and “,” as dividing thousands, so {example} is {value}.",
                        "「.」を小数点、「,」を桁区切りとして読みました（{example}は{value}）。"
                    ),
                }
            }
            ShapeGuessed { shape: Shape::Counts, .. } => say(
                "Read the numbers as a table of counts, not as one row a case.",
                "1行1ケースのデータではなく、分割表（度数）として読みました。",
            ),
            ShapeGuessed { .. } => say(
                "Read each row as one case, not the whole as a table of counts.",
                "分割表（度数）ではなく、1行1ケースのデータとして読みました。",
            ),
            RowsPadded { rows, first } => {
                let short = plural(*rows, "short row");
                tr!(
                    language,
                    "Took the last cells of {short} to be blank. The first is row {first}.",
                    "セルが足りない{rows}行（最初は{first}行目）は、行末が空欄であるとみなしました。"
                )
            }
            LabelsNumbered { rows, columns } => tr!(
                language,
                "Read a {rows} by {columns} table, and numbered the rows or columns that had no labels.",
                "{rows}行{columns}列の表として読み、見出しのない行や列には番号を付けました。"
            ),
            Totals { labels, applied: true, .. } => {
                tr!(language, "Left out the totals: {}.", "合計（{}）を除きました。", all(labels))
            }
            Totals { labels, .. } => tr!(
                language,
                "Kept what look like totals as data: {}.",
                "合計と思われる{}をデータとして残しました。",
                all(labels)
            ),
            TotalsDiffer { label } => tr!(
                language,
                "{} does not equal the sum of the others. Check for a mistyped or absent cell, or for answers that \
                 were counted more than once.",
                "{}がほかの値の合計と一致しません。入力の誤りや抜け、複数回答がないか確認してください。",
                quote(label)
            ),
            EqualsSum { label } => tr!(
                language,
                "Kept {}, though it equals the sum of the others.",
                "{}はほかの値の合計と一致しますが、そのまま残しました。",
                quote(label)
            ),
            EmptyAsZero { cells, .. } => {
                let empty = plural(*cells, "cell");
                tr!(
                    language,
                    "Read {empty} with a blank or a dash as 0.",
                    "空欄または「-」のセル{cells}個を0として読みました。"
                )
            }
            PartOfWhole { part, whole, applied } => {
                let (part, whole) = (quote(part), quote(whole));
                match applied {
                    true => tr!(
                        language,
                        "Took {part} out of {whole}, so that each case counts once.",
                        "各ケースを1回だけ数えるため、{whole}から{part}を引きました。"
                    ),
                    false => tr!(
                        language,
                        "{whole} may include {part}. If so, those cases now count twice.",
                        "{whole}には{part}が含まれているかもしれません。その場合、同じケースを2回数えています。"
                    ),
                }
            }
            PercentagesIgnored => say(
                "Used the counts, and ignored the percentages beside them.",
                "度数を使い、併記された割合は無視しました。",
            ),
            FlagsIgnored { example } => tr!(
                language,
                "Ignored the marks after the counts, as in {}.",
                "度数に付いた記号（{}など）は無視しました。",
                quote(example)
            ),
            MayBeAmounts { sign } => tr!(
                language,
                "{} suggests amounts or measurements. A cross table is right only if each number is a count of cases.",
                "{}とあるため、金額や測定値かもしれません。分割表として分析できるのは、人数や件数だけです。",
                quote(sign)
            ),
            StatisticsIgnored { names } => {
                tr!(language, "Left out what is not a count: {}.", "度数ではない{}は除きました。", all(names))
            }
            CountsFromShares { base, are_marked: false, .. } => tr!(
                language,
                "The numbers add up to 100 and not to {}, so they were taken as percentages of it and turned into rounded counts.",
                "数値の合計が{}ではなく100になるため、割合（%）とみなして度数（概数）を求めました。",
                quote(base)
            ),
            CountsFromShares { base, sure, .. } => {
                let caveat = say(
                    " The percentages are rounded, so the counts are too. Paste the real counts if you have them.",
                    "割合が丸められているため、度数は概数です。元の度数があれば、そちらを貼り付けてください。",
                );
                let text = tr!(
                    language,
                    "Worked out the counts from the percentages and {}.",
                    "割合と{}から度数を求めました。",
                    quote(base)
                );
                if *sure { text } else { text + &caveat }
            }
            RemarksIgnored { columns } => tr!(
                language,
                "Left out the remarks beside the counts: {}.",
                "度数の横の注記（{}）は除きました。",
                all(columns)
            ),
            LabelsJoined { example, headings } if headings.is_empty() => tr!(
                language,
                "Joined the labels of each row into one, as in {}.",
                "各行の見出しを{}のようにつなげました。",
                quote(example)
            ),
            LabelsJoined { example, headings } => tr!(
                language,
                "Read {} as the headings of groups of rows, as in {}.",
                "{}を行のグループの見出しとして読み、{}のようにつなげました。",
                all(headings),
                quote(example)
            ),
            Unstacked => say(
                "Made the inner labels the columns, since there is one count a row.",
                "度数が1行に1つずつのため、内側の見出しを列にしました。",
            ),
            RepeatedCases { groups, .. } => tr!(
                language,
                "The groups {} seem to divide the same cases in different ways. If so, use one at a time: together they count each case more than once.",
                "{}は、同じケースを別の切り口で分けたもののようです。まとめて分析すると同じケースを重複して数えるため、1つずつ使ってください。",
                language.quote_all(groups.iter().map(|(name, _)| excerpt(name)))
            ),
            UnansweredLevel { label, applied: false, .. } => tr!(
                language,
                "{} looks like the cases with no answer. It was kept as a level.",
                "{}は無回答のようです。1つの水準として残しています。",
                quote(label)
            ),
            UnansweredLevel { label, .. } => {
                tr!(language, "Left out {}, the cases with no answer.", "無回答の{}を除きました。", quote(label))
            }
            Renamed { names } => tr!(
                language,
                "Numbered the later uses of a repeated name: {}.",
                "重複する名前（{}）には、2つ目から番号を付けました。",
                all(names)
            ),
            BlankRows { rows } => {
                let empty = plural(*rows, "empty row");
                tr!(language, "Left out {empty}.", "空の行を{rows}行除きました。")
            }
            RepeatedHeader { rows } => {
                let copies = plural(*rows, "repeat");
                tr!(language, "Left out {copies} of the header.", "見出しの繰り返しを{rows}行除きました。")
            }
            ColumnsIgnored { reason, columns } => {
                let reason = match reason {
                    Unfit::Identifier => language.pick("identifiers", "ID"),
                    Unfit::Date => language.pick("dates or times", "日付・時刻"),
                    Unfit::FreeText => language.pick("free text", "自由記述"),
                    Unfit::Metadata => language.pick("the survey service's own", "調査ツールの管理情報"),
                    Unfit::Share => language.pick("percentages or running totals", "割合や累積値"),
                    Unfit::Empty => language.pick("empty", "空の列"),
                };
                tr!(language, "Left out as {reason}: {}.", "{}は{reason}とみなし、分析から外しました。", all(columns))
            }
            MissingMarkers { markers, applied: true, .. } => {
                tr!(language, "Read {} as missing.", "{}を欠損として読みました。", all(markers))
            }
            MissingMarkers { markers, columns, .. } => tr!(
                language,
                "Kept {0} as answers in {1}.",
                "{1}の{0}を回答として残しました。",
                all(markers),
                all(columns)
            ),
            MarkerIsAnswer { columns, applied: false } => tr!(
                language,
                "Kept “NA” as an answer in {}, since the other answers are short codes too. It may mean missing.",
                "{}はほかの値も略号のため、「NA」を回答として残しました。欠損の可能性もあります。",
                all(columns)
            ),
            MarkerIsAnswer { columns, .. } => {
                tr!(language, "Read “NA” as missing in {}.", "{}の「NA」を欠損として読みました。", all(columns))
            }
            SuspectedCodes { codes, applied } => {
                let (codes, columns) =
                    gather(codes.iter().map(|(column, codes)| (column, codes.iter().map(f64::to_string).collect())));
                let (codes, columns) = (language.list(&codes), all(&columns));
                match applied {
                    true => tr!(
                        language,
                        "Read {codes} as missing in {columns}.",
                        "{columns}の{codes}を欠損として読みました。"
                    ),
                    false => tr!(
                        language,
                        "Kept {codes} in {columns} as answers. Such numbers, far from the others, are often codes \
                         for missing, or typing errors.",
                        "{columns}の{codes}を回答として残しています。ほかの値から離れているため、欠損コードか入力ミスかもしれません。"
                    ),
                }
            }
            TextAmongNumbers { texts, applied } => {
                let (texts, columns) = gather(texts.iter().map(|(column, texts)| (column, texts.clone())));
                let (texts, columns) = (all(&texts), all(&columns));
                match applied {
                    true => tr!(
                        language,
                        "Read {texts} as missing in {columns}.",
                        "{columns}の{texts}を欠損として読みました。"
                    ),
                    false => tr!(
                        language,
                        "Found {texts} among the numbers of {columns}. To use the numbers, correct such text or \
                         treat it as missing.",
                        "数値の列{columns}に{texts}が混じっています。数値として使うには、修正するか欠損として扱ってください。"
                    ),
                }
            }
            SpellingsMerged { columns, applied: true } => tr!(
                language,
                "In {}, merged answers that differ only in case, width or spacing, under the commonest spelling.",
                "{}では、大文字・小文字、全角・半角、空白だけが違う回答を、最も多い表記にまとめました。",
                all(columns)
            ),
            SpellingsMerged { columns, .. } => tr!(
                language,
                "In {}, kept apart answers that differ only in case, width or spacing.",
                "{}では、大文字・小文字、全角・半角、空白だけが違う回答も区別しています。",
                all(columns)
            ),
            ValueLabels => say("Used the file's value labels.", "ファイルの値ラベルを使いました。"),
            TickBoxes { columns, applied: false } => tr!(
                language,
                "Read blanks as missing in {}. If these are tick boxes, a blank means not ticked.",
                "{}の空欄を欠損として読みました。チェックボックスであれば、空欄は「選択なし」の意味です。",
                all(columns)
            ),
            TickBoxes { columns, .. } => tr!(
                language,
                "Read {} as tick boxes: 1 if ticked, 0 if blank.",
                "{}をチェックボックスとして読みました（選択は1、空欄は0）。",
                all(columns)
            ),
            MultiSelect { column, applied: false, .. } => tr!(
                language,
                "{} seems to allow several answers. Each combination was read as a level of its own.",
                "{}は複数回答のようです。今は組み合わせごとに別の回答として扱っています。",
                quote(column)
            ),
            MultiSelect { column, .. } => tr!(
                language,
                "Split {} into one 0/1 item for each option.",
                "{}を選択肢ごとの0/1の列に分けました。",
                quote(column)
            ),
            CountColumn { column, applied: true, .. } => tr!(
                language,
                "Used {} as the number of cases in each row.",
                "{}を各行の度数として使いました。",
                quote(column)
            ),
            CountColumn { column, .. } => tr!(
                language,
                "{} may be the number of cases in each row. It was not used so: each row counts once.",
                "{}は各行の度数かもしれません。今は度数として使わず、1行を1ケースとしています。",
                quote(column)
            ),
            PossibleWeight { column, applied: false } => tr!(
                language,
                "{} looks like a survey weight. Should the results be weighted by it? Until it is applied they are unweighted, and it is not an item.",
                "{}は調査のウェイトのようです。ウェイトとして使いますか？ 指定するまではウェイトなしで計算し、項目にも含めません。",
                quote(column)
            ),
            PossibleWeight { column, .. } => {
                tr!(language, "Weighted the rows by {}.", "{}をウェイトとして使いました。", quote(column))
            }
            RowsLeftOut { filtered, without_weight } => {
                let reasons =
                    [(filtered, "by the filters", "絞り込みで"), (without_weight, "with no weight", "ウェイトのない")];
                let part = |&(&rows, english, japanese): &(&usize, &str, &str)| {
                    let (counted, number) = (plural(rows, "row"), amount(rows as f64));
                    (rows > 0).then(|| tr!(language, "{counted} {english}", "{japanese}{number}行"))
                };
                tr!(
                    language,
                    "Left out {}.",
                    "{}を除きました。",
                    language.list(&reasons.iter().filter_map(part).collect::<Vec<_>>())
                )
            }
        }
    }
}

/// The first different values that some columns have, and the columns.
fn gather<'a>(found: impl Iterator<Item = (&'a String, Vec<String>)>) -> (Vec<String>, Vec<String>) {
    let (mut values, mut columns) = (Vec::new(), Vec::new());
    for (column, own) in found {
        columns.push(column.clone());
        let new: Vec<String> = own.into_iter().filter(|value| values.len() < 1000 && !values.contains(value)).collect();
        values.extend(new);
    }
    (values, columns)
}
