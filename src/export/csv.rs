//! Tables, rows and draws as CSV that a spreadsheet opens with Japanese intact and no label run as a formula.

use std::borrow::Cow;
use std::fmt::Write;

use crate::crosstab::Findings;
use crate::data::{LeftOut, Records, Source};
use crate::mixture::{Membership, Place};
use crate::report::{Language, Table, tr};
use crate::stats::{CHAINS, largest};

/// Excel takes a file for UTF-8 only if it starts with this.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Where spreadsheets end a cell. A file is split at semicolons in much of Europe, whatever it was written with.
const CELL_ENDS: [char; 4] = [';', '\t', '\r', '\n'];

/// A user's text with an apostrophe before whatever a spreadsheet would take for a formula. A negative number is left alone.
pub(super) fn as_text(cell: &str) -> Cow<'_, str> {
    let is_formula = |part: &str| {
        let start = part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let is_negative_number = || {
        cell.strip_prefix('-')
            .is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit() || b".,%".contains(&byte)))
            || cell.parse::<f64>().is_ok_and(|x| x < 0.0 && x.is_finite())
    };
    let parts = || cell.split_inclusive(CELL_ENDS);
    if !parts().any(is_formula) || is_negative_number() {
        return cell.into();
    }
    parts().flat_map(|part| [if is_formula(part) { "'" } else { "" }, part]).collect()
}

/// Which form of our numbers a table is written with.
#[derive(Clone, Copy)]
pub(super) enum Digits {
    AsShown,
    All,
}

struct Writer(csv::Writer<Vec<u8>>);

impl Writer {
    fn new(start: &str, separator: u8) -> Self {
        Writer(
            csv::WriterBuilder::new().delimiter(separator).terminator(csv::Terminator::CRLF).from_writer(start.into()),
        )
    }

    fn cell(&mut self, cell: &str) {
        self.0.write_field(cell).expect("it goes to memory");
    }

    fn end_row(&mut self) {
        self.0.write_record(None::<&[u8]>).expect("the rows are equally long");
    }

    fn finish(self) -> Vec<u8> {
        self.0.into_inner().expect("it goes to memory")
    }
}

impl Table {
    /// The header and then each row, with texts made safe and numbers without a plus sign.
    pub(super) fn safe_rows(&self, digits: Digits) -> Vec<Vec<Cow<'_, str>>> {
        let mut rows = vec![self.columns.iter().map(|column| as_text(&column.title)).collect()];
        for row in &self.rows {
            let cells = row.cells.iter().zip(&row.exact).map(|(shown, exact)| match (exact, digits) {
                (None, _) => as_text(shown),
                (Some(_), Digits::AsShown) => shown.trim_start_matches('+').into(),
                (Some(exact), Digits::All) => exact.into(),
            });
            rows.push(cells.collect());
        }
        rows
    }

    pub fn csv(&self) -> Vec<u8> {
        self.delimited(Writer::new(BYTE_ORDER_MARK, b','), Digits::All)
    }

    /// For the clipboard.
    pub fn tsv(&self) -> String {
        String::from_utf8_lossy(&self.delimited(Writer::new("", b'\t'), Digits::AsShown)).into()
    }

    fn delimited(&self, mut writer: Writer, digits: Digits) -> Vec<u8> {
        for row in self.safe_rows(digits) {
            row.iter().for_each(|cell| writer.cell(cell));
            writer.end_row();
        }
        writer.finish()
    }
}

/// Every input row in its order and as it was written, with its class and probabilities or the reason for having none.
pub fn rows_csv(source: &Source, records: &Records, membership: &Membership, names: &[String], l: Language) -> Vec<u8> {
    let (mut writer, mut row, mut number) = (Writer::new(BYTE_ORDER_MARK, b','), None::<usize>, String::new());
    records.original_rows(source, |cells| {
        cells.iter().for_each(|cell| writer.cell(&as_text(cell)));
        match row.map(|row| (row, membership.of(row))) {
            None => {
                let added = [tr!(l, "Class", "クラス")]
                    .into_iter()
                    .chain(names.iter().map(|name| format!("P({name})")))
                    .chain([tr!(l, "Left out because", "除外の理由")]);
                for mut title in added {
                    while cells.contains(&title.as_str()) {
                        title.push('_');
                    }
                    writer.cell(&as_text(&title));
                }
            }
            Some((_, Some(probabilities))) => {
                writer.cell(&as_text(&names[largest(probabilities)]));
                for probability in probabilities {
                    let millionths = (probability * 1e6).round() as u32;
                    number.clear();
                    write!(number, "{}.{:06}", millionths / 1_000_000, millionths % 1_000_000)
                        .expect("it goes to memory");
                    writer.cell(&number);
                }
                writer.cell("");
            }
            Some((row, None)) => {
                (0..=names.len()).for_each(|_| writer.cell(""));
                writer.cell(reason(membership.places[row], records.left_out(row), l));
            }
        }
        writer.end_row();
        row = Some(row.map_or(0, |row| row + 1));
    });
    writer.finish()
}

fn reason(place: Place, left_out: Option<LeftOut>, l: Language) -> &'static str {
    match (place, left_out) {
        (Place::LacksCovariate, _) => l.pick("a covariate is blank", "共変量が空欄"),
        (_, None) => l.pick("no item is answered", "どの項目にも回答なし"),
        (_, Some(LeftOut::Blank)) => l.pick("the row is empty", "空の行"),
        (_, Some(LeftOut::RepeatedHeader)) => l.pick("the row repeats the header", "見出しの繰り返し"),
        (_, Some(LeftOut::Total)) => l.pick("the row is a total", "合計の行"),
        (_, Some(LeftOut::Filtered)) => l.pick("filtered out", "絞り込みで除外"),
        (_, Some(LeftOut::ZeroCount)) => l.pick("the count is 0 or blank", "度数が0または空欄"),
        (_, Some(LeftOut::NoWeight)) => l.pick("the weight is 0 or blank", "ウェイトが0または空欄"),
    }
}

/// In the layout of R's `posterior::as_draws_df`, with cells numbered from 1 as [row, column].
/// A row that has a name in `row_names` goes by that.
pub fn draws_csv(findings: &Findings, row_names: &[String]) -> Vec<u8> {
    let (table, draws, mut writer) = (&findings.table, findings.posterior.draws(), Writer::new("", b','));
    let cells: Vec<_> = (0..table.counts.len()).map(|cell| findings.posterior.cell_draws(table, cell)).collect();
    [".chain", ".iteration", ".draw"].into_iter().for_each(|title| writer.cell(title));
    let row = |i: usize| match row_names.get(i).filter(|name| !name.is_empty()) {
        // `posterior` reads these three as part of the index.
        Some(name) => name.replace(['[', ',', ']'], " "),
        None => (i + 1).to_string(),
    };
    for name in ["probability", "gap"] {
        (0..cells.len())
            .map(|cell| table.place(cell))
            .for_each(|(i, j)| writer.cell(&as_text(&format!("{name}[{},{}]", row(i), j + 1))));
    }
    writer.end_row();
    for draw in 0..draws {
        [draw / (draws / CHAINS), draw % (draws / CHAINS), draw]
            .into_iter()
            .for_each(|index| writer.cell(&(index + 1).to_string()));
        let values = cells.iter().map(|cell| cell.probability[draw]).chain(cells.iter().map(|cell| cell.gap[draw]));
        values.for_each(|value| writer.cell(&format!("{value:e}")));
        writer.end_row();
    }
    writer.finish()
}
