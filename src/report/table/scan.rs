//! Columns ranked by their association with one column, or with the classes.

use super::answer::strength_word;
use crate::crosstab::Scanned;
use crate::report::document::{Block, Change, Column, Table};
use crate::report::format::{fixed, p_value};
use crate::report::{Language, entries, glossary, tr};
use crate::stats::descending;
use crate::study::{Edit, TableStudy};

pub(super) fn section(study: &TableStudy, l: Language) -> Vec<Block> {
    let counts = &study.tabulated.counts;
    let side = if study.settings.transpose { &counts.columns } else { &counts.rows };
    let name = side.name.as_deref().unwrap_or_default();
    let (quoted, all) = (l.quote(name), study.scanned.len());
    let clear = study.scanned.iter().filter(|column| column.associated).count();
    let mut text = tr!(
        l,
        "{quoted} is associated with {clear} of the {all} other columns of categories, allowing for how many were tried.",
        "{quoted}は、他のカテゴリの列{all}列のうち{clear}列と関連しています（多重比較を補正済み）。"
    );
    if !study.unscanned.is_empty() {
        text += &tr!(
            l,
            " Columns of numbers are not compared: {}.",
            "数値の列（{}）は対象外です。",
            l.quote_all(&study.unscanned)
        );
    }
    let title = tr!(l, "Columns by their association with {quoted}", "{quoted}との関連の強さ順");
    let is_weighted = study.tabulated.weighting.is_some();
    let open = |column: &str| {
        let split = study.settings.split.as_deref().filter(|&split| split != column);
        let edits = vec![
            Edit::Rows(study.scanned_by.clone()),
            Edit::Columns(column.into()),
            Edit::Split(split.map(String::from)),
        ];
        (column.into(), edits)
    };
    vec![Block::paragraph(text), scan_table(title, &study.scanned, is_weighted, &open, l).into()]
}

/// `describe` gives a column's title, and the settings that open it.
pub fn scan_table(
    title: String,
    scanned: &[Scanned],
    is_weighted: bool,
    describe: &dyn Fn(&str) -> (String, Vec<Edit>),
    l: Language,
) -> Table {
    let columns = [
        Column::text(l.pick("Column", "列")),
        Column::text(l.pick("Association", "関連")),
        glossary::EFFECT_SIZE.column(l),
        glossary::ADJUSTED_P.column(l),
        if is_weighted { glossary::EFFECTIVE_N.column(l) } else { Column::number("n") },
    ];
    let mut table = Table::new(title, columns.into());
    let order: Vec<f64> =
        scanned.iter().map(|column| column.effect_size + 1e3 * f64::from(column.associated)).collect();
    for column in descending(&order).into_iter().map(|index| &scanned[index]) {
        let (title, settings) = describe(&column.column);
        let verdict = match column.associated {
            true => strength_word(column.effect_size, l).trim_end_matches('の'),
            false => l.pick("not clear", "不明確"),
        };
        let row = table.push(entries![
            title,
            verdict,
            fixed(column.effect_size, 2),
            p_value(column.log_p),
            fixed(column.n, 0),
        ]);
        (row.marked, row.change) = (column.associated, Some(Change::new(l.pick("Open", "表示"), settings, false)));
    }
    table
}
