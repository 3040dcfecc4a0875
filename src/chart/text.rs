//! Text on the sheet: paragraphs, and the labels of rows.

use plotters::style::text_anchor::HPos;
use plotters::style::{FontTransform, RGBAColor};

use super::drawing::{Area, Mark, Point, Sheet};
use super::wrap::{Lines, distinct, words, wrapped};
use crate::report::figure::Ink;

pub const FONT_SIZE: f64 = 12.5;
pub(super) const LINE: f64 = 15.0;

/// Between the labels of rows and the chart.
const LABEL_GAP: f64 = 10.0;
/// The labels of rows may take this share of the width, if less would split a word.
const MOST_LABEL_SHARE: f64 = 0.42;

/// For where there is no canvas to measure with. It goes by the widest of the common fonts, such as Verdana.
pub fn guess_width(text: &str) -> f64 {
    let ems = |letter: char| match letter {
        'i' | 'j' | 'l' | ' ' | '.' | ',' | ':' | ';' | '\'' => 0.34,
        'f' | 'r' | 't' | 'I' | '-' | '/' | '(' | ')' | '[' | ']' => 0.42,
        '+' | '−' | '<' | '>' | '=' | 'w' | '▲' | '▼' => 0.84,
        'm' | 'M' | 'W' | '%' | '\u{2000}'.. => 1.0,
        _ if letter.is_uppercase() => 0.76,
        _ => 0.64,
    };
    text.chars().map(ems).sum::<f64>() * FONT_SIZE
}

/// The labels of a chart's rows, wrapped to one width.
pub(super) struct RowLabels {
    /// Where the chart starts, to the right of them.
    pub left: f64,
    pub lines: Vec<Lines>,
}

impl RowLabels {
    /// What a row needs for its label. A label of several lines gets more space around it.
    pub fn height(&self, row: usize) -> f64 {
        let count = self.lines[row].len();
        LINE * count as f64 + if count > 1 { 7.0 } else { 0.0 }
    }
}

impl Sheet<'_> {
    pub fn write(&mut self, text: &str, at: Point, anchor: HPos, colour: RGBAColor) {
        self.add(Mark::Text { text: text.into(), at, anchor, turn: FontTransform::None }, colour);
    }

    /// Lines one under another, centred vertically on `y`.
    pub fn write_lines(&mut self, lines: &[String], (x, y): Point, anchor: HPos, colour: RGBAColor) {
        for (index, line) in lines.iter().enumerate() {
            self.write(line, (x, y + LINE * (index as f64 - (lines.len() - 1) as f64 / 2.0)), anchor, colour);
        }
    }

    /// In the quiet colour of axes and legends.
    pub fn label(&mut self, text: &str, at: Point, anchor: HPos) {
        self.write(text, at, anchor, self.theme.label());
    }

    /// Of at most the first few thousand, which is enough to lay out by.
    pub fn widest(&self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        texts.into_iter().take(3000).map(|text| (self.measure)(text.as_ref())).fold(0.0, f64::max)
    }

    pub fn wrapped(&self, text: &str, width: f64, most_lines: usize) -> Lines {
        wrapped(text, width, most_lines, self.measure)
    }

    /// Labels that a reader has to tell apart.
    pub fn wrapped_apart(&self, labels: &[&str], width: f64, most_lines: usize) -> Vec<Lines> {
        distinct(labels, &|_, text| self.wrapped(text, width, most_lines))
    }

    /// Takes a band across the sheet, unless there is no text.
    pub fn paragraph(&mut self, text: &str, colour: RGBAColor) {
        if !text.is_empty() {
            self.take(6.0);
            for line in self.wrapped(text, self.width() - 4.0, 8) {
                let middle = self.take(LINE + 2.0) + LINE / 2.0;
                self.write(&line, (1.0, middle), HPos::Left, colour);
            }
            self.take(4.0);
        }
    }

    /// They take up to `share` of the width, or more if a word would not fit or the lines would run out.
    pub fn row_labels<'t>(
        &self,
        labels: impl IntoIterator<Item = &'t String>,
        share: f64,
        most_lines: usize,
    ) -> RowLabels {
        let labels: Vec<&str> = labels.into_iter().map(String::as_str).collect();
        let (widest, longest_word) = (self.widest(&labels), self.widest(labels.iter().flat_map(|label| words(label))));
        // Wrapping leaves about a fifth of each line empty.
        let needed = longest_word.max(widest / (0.8 * most_lines as f64));
        let width = widest.min(needed.clamp(share * self.width(), MOST_LABEL_SHARE * self.width())) + 1.0;
        let lines = self.wrapped_apart(&labels, width, most_lines);
        RowLabels { left: self.widest(lines.iter().flatten()) + 1.0 + LABEL_GAP, lines }
    }

    /// The label of the row that `row` is the rest of.
    pub fn row_label(&mut self, lines: &[String], row: Area) {
        self.write_lines(lines, (row.left - LABEL_GAP, row.centre().1), HPos::Right, self.theme.colour(Ink::Text));
    }
}
