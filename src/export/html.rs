//! The report, one HTML file that needs nothing else; and tables for the clipboard.

use std::borrow::Cow;

use serde::Deserialize;
use tsify::Tsify;

use super::columns;
use super::csv::Digits;
use crate::chart::{Drawing, guess_width};
use crate::report::{Block, Card, Chart, Document, Language, Point, SectionId, Table, Tone, tr};
use crate::study::Settings;

const STYLE: &str = include_str!("report.css");
/// A4 within its margins is 680 px wide, so a chart's 12.5 px text prints at 8.9 pt.
const CHART_WIDTH: f64 = 720.0;
/// What a Letter page holds at that scale, with room for a title.
const MOST_CHART_HEIGHT: f64 = 900.0;

/// What the host knows of a report and the session does not.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct ReportOptions {
    /// Stands under the title: the name of the data, say, and the date.
    pub about: String,
    /// The sections that the user has open. They are included even if a report usually leaves them out.
    pub opened: Vec<SectionId>,
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escape(text))
}

impl Table {
    /// For the clipboard: Word and Excel both paste it as a table.
    pub fn html(&self) -> String {
        let rows = self.safe_rows(Digits::AsShown);
        let mut html = String::from("<table>");
        for (index, row) in rows.iter().enumerate() {
            let tag = if index == 0 { "th" } else { "td" };
            let cell = |(cell, column): (&Cow<str>, &crate::report::Column)| {
                // Excel would otherwise turn a label such as 1-2 into a date.
                let as_text = if column.numeric && index > 0 { "" } else { r#" style="mso-number-format:'\@'""# };
                format!(
                    r#"<{tag} align="{}"{as_text}>{}</{tag}>"#,
                    if column.numeric { "right" } else { "left" },
                    escape(cell)
                )
            };
            let cells: String = row.iter().zip(&self.columns).map(cell).collect();
            html += &match index.checked_sub(1).map(|row| self.rows[row].marked) {
                None => format!("<thead><tr>{cells}</tr></thead>"),
                Some(true) => format!(r#"<tr class="marked">{cells}</tr>"#),
                Some(false) => format!("<tr>{cells}</tr>"),
            };
        }
        html + "</table>"
    }
}

fn points(points: &[Point]) -> String {
    let point = |point: &Point| element("li", &format!("{} {}", if point.up { "▲" } else { "▼" }, point.text));
    format!("<ul>{}</ul>", points.iter().map(point).collect::<String>())
}

fn card((card, name): (&Card, &String)) -> String {
    let title = if name.is_empty() { &card.number } else { name };
    element("h3", &format!("{title} ({})", card.share))
        + &points(&card.traits)
        + &card.remark.as_ref().map_or(String::new(), |remark| element("p", remark))
}

/// Some of a table's columns. `widths` has the least width of every column, in ems.
fn table_part(table: &Table, columns: &[usize], widths: &[f64]) -> String {
    let align = |column: usize| if table.columns[column].numeric { "right" } else { "left" };
    let heading = |&column: &usize| {
        let (align, width, title) = (align(column), widths[column], escape(&table.columns[column].title));
        format!(r#"<th align="{align}" style="min-width:{width:.1}em">{title}</th>"#)
    };
    let mut html = format!("<table><thead><tr>{}</tr></thead>", columns.iter().map(heading).collect::<String>());
    for row in &table.rows {
        html += if row.marked { r#"<tr class="marked">"# } else { "<tr>" };
        for &column in columns {
            let text = row.cells.get(column).map_or("", String::as_str);
            html += &format!(r#"<td align="{}">{}</td>"#, align(column), escape(text));
        }
        html += "</tr>";
    }
    format!(r#"<div class="table">{html}</table></div>"#)
}

/// A table that is wider than a printed page comes in parts.
fn table(table: &Table) -> String {
    let widths = columns::least_widths(table);
    let parts = columns::parts(table, &widths);
    let mut html = String::new();
    for (index, columns) in parts.iter().enumerate() {
        html += &part_title(&table.title, index, parts.len());
        html += &table_part(table, columns, &widths);
    }
    let mut notes: Vec<String> = table.note.iter().cloned().collect();
    for help in table.columns.iter().filter_map(|column| Some(format!("{}: {}", column.title, column.help.as_ref()?))) {
        notes.extend((!notes.contains(&help)).then_some(help));
    }
    html + &notes.iter().map(|note| element("small", note)).collect::<String>()
}

/// A chart that is higher than a printed page comes in parts, with the caption under the last.
fn figure(title: &str, caption: &str, chart: &Chart) -> String {
    let parts = Drawing::in_parts(chart, CHART_WIDTH, MOST_CHART_HEIGHT, &guess_width);
    let part = |(index, drawing): (usize, &Drawing)| {
        let caption = if index + 1 == parts.len() { element("figcaption", caption) } else { String::new() };
        format!("<figure>{}{}{caption}</figure>", part_title(title, index, parts.len()), drawing.svg())
    };
    parts.iter().enumerate().map(part).collect()
}

fn part_title(title: &str, index: usize, parts: usize) -> String {
    if parts == 1 { element("h3", title) } else { element("h3", &format!("{title} ({}/{parts})", index + 1)) }
}

fn block(content: &Block) -> String {
    match content {
        Block::Headline { text } => format!(r#"<p class="headline">{}</p>"#, escape(text)),
        Block::Paragraph { text } => element("p", text),
        Block::Points { points: list } => points(list),
        Block::Note { tone, title, text } => {
            let sign = match tone {
                Tone::Good => "✓",
                Tone::Info => "ⓘ",
                Tone::Warning => "⚠",
            };
            format!("<p>{sign} {} {}</p>", element("strong", title.as_deref().unwrap_or_default()), escape(text))
        }
        Block::Table { table: content } => table(content),
        Block::Figure { title, caption, chart } => figure(title, caption, chart),
        Block::Classes { cards, naming } => cards.iter().zip(&naming.names).map(card).collect(),
        Block::Fold { blocks, .. } => blocks.iter().map(block).collect(),
        Block::Controls { .. } => String::new(),
    }
}

/// Every section that has something to say, with `reading`, the notes on what was read, and the settings.
pub fn report_html(
    document: &dyn Document,
    options: &ReportOptions,
    reading: &[String],
    settings: &Settings,
    l: Language,
) -> String {
    let mut body = element("p", &options.about);
    for heading in document.outline() {
        let is_unasked = match heading.id {
            SectionId::Summary | SectionId::Predicted => !settings.detail,
            SectionId::Bootstrap | SectionId::Covariates => heading.folded,
            _ => false,
        };
        if !is_unasked || options.opened.contains(&heading.id) {
            body += &format!(
                "<section>{}{}</section>\n",
                element("h2", &heading.title),
                document.section(heading.id).iter().map(block).collect::<String>()
            );
        }
    }
    body += &element("h2", l.pick("What was read", "読み取った内容"));
    body.extend(reading.iter().map(|note| element("p", note)));
    let summary = element(
        "summary",
        l.pick("Settings, to repeat the analysis with the command", "設定（コマンドで分析を再現する場合）"),
    );
    body += &format!("<details>{summary}{}</details>", element("pre", &settings.to_value().to_string()));
    let (code, title) = (l.pick("en", "ja"), tr!(l, "Latentable report", "Latentable 分析レポート"));
    format!(
        r#"<!doctype html>
<html lang="{code}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title><style>{STYLE}</style></head>
<body><main><h1>{title}</h1>
{body}</main></body></html>
"#
    )
}
