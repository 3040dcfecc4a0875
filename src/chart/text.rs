//! Labels that fit: measured, wrapped and shortened.

use plotters::style::RGBAColor;
use plotters::style::text_anchor::HPos;

use super::drawing::{Area, Mark, Point, Sheet};
use crate::report::figure::Ink;

pub const FONT_SIZE: f64 = 12.5;
pub(super) const LINE: f64 = 15.0;

/// The width of a text, in CSS pixels.
pub type Measure<'a> = &'a dyn Fn(&str) -> f64;

/// For where there is no canvas to measure with. It errs on the wide side.
pub fn guess_width(text: &str) -> f64 {
    text.chars()
        .map(|letter| {
            if letter > '\u{2000}' {
                1.0
            } else if letter.is_uppercase() || letter == '%' {
                0.76
            } else {
                0.58
            }
        })
        .sum::<f64>()
        * FONT_SIZE
}

impl Sheet<'_> {
    pub fn write(&mut self, text: &str, at: Point, anchor: HPos, colour: RGBAColor) {
        self.add(Mark::Text { text: text.into(), at, anchor, is_upright: false }, colour);
    }

    /// In the quiet colour of axes and legends.
    pub fn label(&mut self, text: &str, at: Point, anchor: HPos) {
        self.write(text, at, anchor, self.theme.label());
    }

    /// Of at most the first few hundred, which is enough to lay out by.
    pub fn widest<'t>(&self, texts: impl IntoIterator<Item = &'t String>) -> f64 {
        texts.into_iter().take(300).map(|text| (self.measure)(text)).fold(0.0, f64::max)
    }

    /// The longest start of `text` that fits, and at least one letter.
    fn fitting<'t>(&self, text: &'t str, width: f64) -> &'t str {
        let ends: Vec<usize> = text.char_indices().take(400).map(|(at, letter)| at + letter.len_utf8()).collect();
        let fits = ends.partition_point(|&end| (self.measure)(&text[..end]) <= width);
        &text[..ends.get(fits.max(1) - 1).copied().unwrap_or(0)]
    }

    /// Cut in the middle, since questions of one battery share their start and differ at their end.
    pub fn shortened(&self, text: &str, width: f64) -> String {
        let text = text.replace(char::is_control, " ");
        if (self.measure)(&text) <= width {
            return text;
        }
        let reversed: String = text.chars().rev().collect();
        let end: String = self.fitting(&reversed, (width - FONT_SIZE) / 2.0).chars().rev().collect();
        format!("{}…{end}", self.fitting(&text, width - FONT_SIZE - (self.measure)(&end)))
    }

    pub fn wrapped(&self, text: &str, width: f64, most_lines: usize) -> Vec<String> {
        let (mut lines, text) = (Vec::new(), text.replace(char::is_control, " "));
        let mut rest = text.as_str();
        while lines.len() + 1 < most_lines && (self.measure)(rest) > width {
            let start = self.fitting(rest, width);
            let end = if rest[start.len()..].starts_with(' ') {
                None
            } else {
                start.rfind(' ').filter(|&space| space > start.len() / 3)
            };
            let end = end.unwrap_or(start.len());
            lines.push(rest[..end].into());
            rest = rest[end..].trim_start();
        }
        lines.push(self.shortened(rest, width));
        lines
    }

    /// Takes a band across the sheet, unless there is no text.
    pub fn paragraph(&mut self, text: &str, colour: RGBAColor) {
        if !text.is_empty() {
            self.take(6.0);
            for line in self.wrapped(text, self.width() - 4.0, 4) {
                let middle = self.take(LINE + 2.0) + LINE / 2.0;
                self.write(&line, (1.0, middle), HPos::Left, colour);
            }
            self.take(4.0);
        }
    }

    /// A user's label, in as many lines as `area` holds.
    pub fn name_in(&mut self, text: &str, area: Area, anchor: HPos) {
        let lines = self.wrapped(text, area.width, ((area.height / LINE) as usize).clamp(1, 3));
        let x = match anchor {
            HPos::Left => area.left,
            HPos::Center => area.centre().0,
            HPos::Right => area.right(),
        };
        for (index, line) in lines.iter().enumerate() {
            let y = area.centre().1 + LINE * (index as f64 - (lines.len() - 1) as f64 / 2.0);
            self.write(line, (x, y), anchor, self.theme.colour(Ink::Text));
        }
    }

    /// The width of a column of row labels with its gap, and the height that a row needs for them.
    pub fn row_labels<'t>(&self, labels: impl IntoIterator<Item = &'t String>, most_share: f64) -> (f64, f64) {
        let (widest, most) = (self.widest(labels) + 1.0, most_share * self.width());
        (widest.min(most) + 10.0, LINE * (widest / most).ceil().min(3.0) + if widest > most { 7.0 } else { 3.0 })
    }

    /// The label of the row that `row` is the rest of.
    pub fn row_label(&mut self, text: &str, row: Area) {
        let area = Area { left: 0.0, width: row.left - 10.0, ..row };
        self.name_in(text, area, HPos::Right);
    }

    /// Takes a band for the labels of equal columns: level if they fit, and otherwise upright.
    pub fn column_labels(&mut self, labels: &[String], left: f64, each: f64) {
        let widest = self.widest(labels);
        let words: Vec<String> = labels
            .iter()
            .take(300)
            .flat_map(|label| label.split(|letter: char| letter == ' ' || letter > '\u{2000}'))
            .map(String::from)
            .collect();
        if widest < each - 2.0 || (each >= 44.0 && self.widest(&words) < each - 2.0 && widest < 2.6 * each) {
            let height = LINE
                * labels.iter().map(|label| self.wrapped(label, each - 2.0, 3).len()).max().unwrap_or(1) as f64
                + 6.0;
            let top = self.take(height);
            for (column, label) in labels.iter().enumerate() {
                self.name_in(
                    label,
                    Area { left: left + column as f64 * each + 1.0, top, width: each - 2.0, height },
                    HPos::Center,
                );
            }
            return;
        }
        let height = widest.min(130.0);
        let bottom = self.take(height + 8.0) + height + 2.0;
        for (column, label) in labels.iter().enumerate().step_by((LINE / each).ceil() as usize) {
            let at = (left + (column as f64 + 0.5) * each, bottom);
            self.add(
                Mark::Text { text: self.shortened(label, height), at, anchor: HPos::Left, is_upright: true },
                self.theme.colour(Ink::Text),
            );
        }
    }
}
