//! The report, one HTML file that needs nothing else; and tables for the clipboard.

use std::borrow::Cow;

use serde::Deserialize;
use tsify::Tsify;

use super::csv::Digits;
use crate::chart::{Drawing, Theme, guess_width};
use crate::report::{Block, Card, Document, Language, Point, SectionId, Table, Tone, tr};
use crate::study::Settings;

const STYLE: &str = include_str!("report.css");
const CHART_WIDTH: f64 = 720.0;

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
        self.html_of(self.safe_rows(Digits::AsShown))
    }

    fn html_of(&self, rows: Vec<Vec<Cow<str>>>) -> String {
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

fn card(card: &Card) -> String {
    let title = if card.name.trim().is_empty() { &card.number } else { &card.name };
    element("h3", &format!("{title} ({})", card.share))
        + &points(&card.traits)
        + &card.remark.as_ref().map_or(String::new(), |remark| element("p", remark))
}

fn table(table: &Table) -> String {
    let header = table.columns.iter().map(|column| column.title.as_str().into()).collect();
    let rows = table.rows.iter().map(|row| row.cells.iter().map(|cell| cell.as_str().into()).collect());
    let mut notes: Vec<String> = table.note.iter().cloned().collect();
    for help in table.columns.iter().filter_map(|column| Some(format!("{}: {}", column.title, column.help.as_ref()?))) {
        notes.extend((!notes.contains(&help)).then_some(help));
    }
    let size = if table.columns.len() > 10 { "wide" } else { "narrow" };
    format!(
        r#"{}<div class="{size}">{}</div>{}"#,
        element("h3", &table.title),
        table.html_of([header].into_iter().chain(rows).collect()),
        notes.iter().map(|note| element("small", note)).collect::<String>()
    )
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
        Block::Figure { title, caption, chart } => {
            format!(
                "<figure>{}{}{}</figure>",
                element("h3", title),
                Drawing::new(chart, CHART_WIDTH, Theme::Light, &guess_width).svg(),
                element("figcaption", caption)
            )
        }
        Block::Classes { cards, .. } => cards.iter().map(card).collect(),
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
