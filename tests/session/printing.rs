//! What the report holds for printing. Its sizes on the page are measured in a browser, in `tests/product`.

use latentable::export::ReportOptions;
use latentable::report::{Block, Language, SectionId};
use latentable::session::ExportKind;
use serde_json::json;

use crate::common::*;

/// The text of each cell of each row.
fn cells(table: &str) -> Vec<Vec<String>> {
    let text = |cell: &str| {
        let escaped = cell.split_once('>').unwrap().1.split('<').next().unwrap();
        escaped.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&")
    };
    table.split("<tr").skip(1).map(|row| row.split(" align=").skip(1).map(text).collect()).collect()
}

#[test]
fn a_wide_table_comes_in_parts_that_repeat_its_labels_and_lose_no_cell() {
    let line = |label: &str, cell: &dyn Fn(usize) -> String| {
        format!("{label},{}\n", (0..20).map(cell).collect::<Vec<_>>().join(","))
    };
    let mut text = line("", &|column| format!("Brand of the shop number {column}"));
    for (row, label) in ["North of the river and hills", "South", "West"].into_iter().enumerate() {
        text += &line(label, &|column| (100 + (row * 371 + column * column * 53) % 900).to_string());
    }
    let session = run(&text, json!({ "analysis": "crosstab", "detail": true }));
    let (html, mut divided) = (export(&session, ExportKind::Report), 0);
    let mut parts = html.split("<table>").skip(1).map(|rest| cells(rest.split("</table>").next().unwrap()));
    for block in blocks(&session, Language::En) {
        let Block::Table { table } = block else { continue };
        let labels = table.columns.iter().take_while(|column| !column.numeric).count().clamp(1, 2);
        let mut joined = parts.next().unwrap();
        assert!(joined[0].len() <= 14, "{} has {} columns on a page", table.title, joined[0].len());
        while joined[0].len() < table.columns.len() {
            for (row, more) in joined.iter_mut().zip(parts.next().unwrap()) {
                assert_eq!(row[..labels], more[..labels]);
                assert!(!more[labels].starts_with('['), "an interval of {} has left its estimate", table.title);
                row.extend_from_slice(&more[labels..]);
            }
            divided += 1;
        }
        assert!(joined[0].iter().eq(table.columns.iter().map(|column| &column.title)));
        assert!(joined[1..].iter().eq(table.rows.iter().map(|row| &row.cells)));
    }
    assert!(divided > 0);
}

#[test]
fn a_section_that_is_usually_left_out_is_included_when_it_is_open() {
    let session = run(",x,y\na,60,40\nb,40,60", json!({ "analysis": "crosstab" }));
    let outline = session.document(Language::En).unwrap().outline();
    let has = |opened: SectionId, id: SectionId| {
        let options = ReportOptions { opened: vec![opened], ..Default::default() };
        let html = String::from_utf8(session.export(ExportKind::Report, &options, Language::En).unwrap()).unwrap();
        html.contains(&format!("<h2>{}</h2>", outline.iter().find(|heading| heading.id == id).unwrap().title))
    };
    let sections = [SectionId::Summary, SectionId::Predicted];
    assert_eq!(sections.map(|opened| sections.map(|id| has(opened, id))), [[true, false], [false, true]]);
}
