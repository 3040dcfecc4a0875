//! The labels of columns: level where they fit, and otherwise vertical.

use plotters::style::FontTransform;
use plotters::style::text_anchor::HPos;

use super::drawing::{Mark, Point, Sheet};
use super::text::{FONT_SIZE, LINE};
use super::wrap::{Lines, distinct, is_wide, words, wrapped};
use crate::report::figure::Ink;

const MOST_LEVEL_LINES: usize = 5;
const MOST_VERTICAL_LINES: usize = 4;
const LONGEST_VERTICAL: f64 = 260.0;
/// The lengths that a vertical line may have. The first that holds every label whole is used.
const VERTICAL_LENGTHS: [f64; 6] = [80.0, 105.0, 135.0, 170.0, 200.0, LONGEST_VERTICAL];
/// Vertical labels any closer than this would touch, so some are left out.
const LEAST_PITCH: f64 = 11.0;
/// From one stacked letter to the next.
const STACKED_LETTER: f64 = FONT_SIZE + 0.5;
/// Between neighbouring headings: the least, and what keeps long ones clearly apart.
const GAP: f64 = 5.0;
const WIDE_GAP: f64 = 14.0;

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Level,
    /// Turned to read from the bottom up.
    Turned,
    /// Upright letters from the top down, in lines from right to left, as Japanese is written.
    Stacked,
}

pub(super) struct Heading {
    pub column: usize,
    /// With the gap to its neighbours.
    pub width: f64,
    height: f64,
    lines: Lines,
    direction: Direction,
}

fn stacked_length(text: &str) -> f64 {
    STACKED_LETTER * text.chars().count() as f64
}

impl Sheet<'_> {
    /// Takes a band for the labels of equal columns.
    pub fn column_labels(&mut self, labels: &[String], left: f64, each: f64) {
        let headings = self.headings(labels, each);
        let centres: Vec<f64> = headings.iter().map(|heading| left + (heading.column as f64 + 0.5) * each).collect();
        self.write_headings(&headings, &centres);
    }

    /// None is wider than `each`, unless that is so narrow that only every n-th column can have one.
    pub fn headings(&self, labels: &[String], each: f64) -> Vec<Heading> {
        let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
        let rooms = vec![each; labels.len()];
        self.level_headings(&labels, &rooms).unwrap_or_else(|| self.vertical_headings(&labels, each))
    }

    /// `None` unless each label fits whole in its room, with no word split.
    pub fn level_headings(&self, labels: &[&str], rooms: &[f64]) -> Option<Vec<Heading>> {
        let heading = |(column, (label, room)): (usize, (&&str, &f64))| {
            let (width, lines) = (room - GAP, self.wrapped(label, room - GAP, MOST_LEVEL_LINES + 1));
            // Japanese in lines of one or two letters would read like vertical text.
            let is_readable = lines.len() == 1 || width >= 3.0 * FONT_SIZE;
            (is_readable && lines.len() <= MOST_LEVEL_LINES && self.widest(words(label)) <= width).then(|| Heading {
                column,
                width: (self.widest(&lines) + WIDE_GAP).min(2.0 * self.widest(&lines)).min(*room),
                height: LINE * lines.len() as f64,
                lines,
                direction: Direction::Level,
            })
        };
        labels.iter().zip(rooms).enumerate().map(heading).collect()
    }

    fn vertical_headings(&self, labels: &[&str], each: f64) -> Vec<Heading> {
        let most_lines = (((each - 2.0 * GAP) / LINE) as usize).clamp(1, MOST_VERTICAL_LINES);
        let is_stacked = |column: usize| labels[column].contains(is_wide);
        let length = |column: usize, text: &str| match is_stacked(column) {
            true => stacked_length(text),
            false => (self.measure)(text),
        };
        let wrap = |column, text: &str, room, lines| wrapped(text, room, lines, &|part| length(column, part));
        let holds_all = |&room: &f64| {
            labels.iter().enumerate().all(|(column, label)| {
                wrap(column, label, room, most_lines + 1).len() <= most_lines
                    && words(label).all(|word| length(column, word) <= room)
            })
        };
        let room = VERTICAL_LENGTHS.into_iter().find(holds_all).unwrap_or(LONGEST_VERTICAL);
        let heading = |(column, lines): (usize, Lines)| Heading {
            column,
            width: (LINE * lines.len() as f64 + if most_lines > 1 { WIDE_GAP } else { GAP }).min(each.max(LEAST_PITCH)),
            height: lines.iter().map(|line| length(column, line)).fold(0.0, f64::max),
            lines,
            direction: if is_stacked(column) { Direction::Stacked } else { Direction::Turned },
        };
        let step = if each < LEAST_PITCH { (LINE / each).ceil() as usize } else { 1 };
        let all = distinct(labels, &|column, text| wrap(column, text, room, most_lines));
        all.into_iter().enumerate().step_by(step).map(heading).collect()
    }

    /// Takes a band, and stands each heading on its lower edge.
    pub fn write_headings(&mut self, headings: &[Heading], centres: &[f64]) {
        let tallest = headings.iter().map(|heading| heading.height).fold(0.0, f64::max);
        let (bottom, colour) = (self.take(tallest + 7.0) + tallest + 3.0, self.theme.colour(Ink::Text));
        for (Heading { lines, height, direction, .. }, &centre) in headings.iter().zip(centres) {
            for (index, line) in lines.iter().enumerate() {
                let offset = LINE * (index as f64 - (lines.len() - 1) as f64 / 2.0);
                match direction {
                    Direction::Level => {
                        self.write(line, (centre, bottom - height / 2.0 + offset), HPos::Center, colour)
                    }
                    Direction::Stacked => self.stack(line, (centre - offset, bottom - height)),
                    Direction::Turned => {
                        let (at, turn) = ((centre + offset, bottom), FontTransform::Rotate270);
                        self.add(Mark::Text { text: line.clone(), at, anchor: HPos::Left, turn }, colour);
                    }
                }
            }
        }
    }

    /// One line of vertical Japanese. Brackets and dashes turn with the line, and stops move to the upper right.
    fn stack(&mut self, line: &str, (x, top): Point) {
        for (index, letter) in line.chars().enumerate() {
            let y = top + STACKED_LETTER * (index as f64 + 0.5);
            let shift = if "、。，．".contains(letter) { 0.55 * FONT_SIZE } else { 0.0 };
            let is_turned = "ー－-–—～〜~…（）()「」『』【】［］[]：".contains(letter);
            let turn = if is_turned { FontTransform::Rotate90 } else { FontTransform::None };
            let text = Mark::Text { text: letter.into(), at: (x + shift, y - shift), anchor: HPos::Center, turn };
            self.add(text, self.theme.colour(Ink::Text));
        }
    }
}
