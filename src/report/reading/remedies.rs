//! The settings that would settle an error of reading.

use super::Decision;
use super::choices::{Offer, variable};
use crate::data::{Code, Limit, ReadError, ReadSettings, Separator, Shape};
use crate::report::{Language, Worded};

/// An error in the form of a notice. It is a doubt if any choice can settle it.
pub fn refusal(error: &ReadError, settings: &ReadSettings, language: Language) -> Decision {
    use ReadError::*;
    let mut offer = Offer { settings, language, choices: Vec::new() };
    match error {
        NotATable if settings.separator.is_none() => {
            offer.add("Read each line as one answer", "各行を1件の回答として読む", &|settings| {
                settings.separator = Some(Separator::None);
            })
        }
        NoDataRows if settings.header_rows != Some(0) => {
            offer.add("There is no header", "見出しはない", &|settings| settings.header_rows = Some(0));
        }
        UnknownSheet { sheets, .. } => offer.sheets(sheets),
        RaggedRow { found, expected, .. } if found < expected => {
            offer.add("The last cells are the empty ones", "足りないのは行末のセル", &|settings| {
                settings.pad_rows = true
            });
        }
        SecondTable { row } => {
            let row = *row as u32;
            offer.add("Read the first table", "1つ目の表を読む", &|settings| settings.last_row = Some(row - 1));
            offer.add("Read the next table", "次の表を読む", &|settings| settings.first_row = Some(row));
        }
        EmptyDiagonal | EmptyCount(_) | UnknownCount { .. } => {
            offer.add("They can occur, and were 0", "起こりうるが、0件だった", &|settings| {
                settings.empty_as_zero = true
            });
        }
        Shares { .. } => {
            offer.add("They are weighted counts", "ウェイト付きの度数である", &|settings| {
                settings.shape = Some(Shape::Counts)
            });
            offer.shape(Shape::Records);
        }
        Percentages(_)
        | NegativeCount(_)
        | NotACount(_)
        | TooLarge(Limit::TableSide)
        | NeedsRecords { .. }
        | NoCountColumn => {
            offer.shape(Shape::Records);
        }
        NotANumber { column, value, .. } => offer.add("Treat it as missing", "欠損として扱う", &|settings| {
            variable(settings, column).missing.push(Code::Text(value.clone()));
        }),
        _ => {}
    }
    // Settings that were made for other data, or a wrong turn, must never be a dead end.
    let start = ReadSettings { sheet: settings.sheet.clone(), ..ReadSettings::default() };
    if *settings != start {
        offer.add("Undo all choices about reading", "読み込みの設定を元に戻す", &|settings| {
            *settings = start.clone()
        });
    }
    let choices = offer.choices;
    Decision { code: error.code().into(), message: error.text(language), doubt: !choices.is_empty(), choices }
}
