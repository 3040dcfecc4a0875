//! Estimates with their intervals, in labelled rows.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::drawing::{Area, Mark, Sheet};
use super::scale::Scale;
use super::text::LINE;
use crate::report::figure::{Dot, Dots, Ink};

impl Sheet<'_> {
    pub fn dots(&mut self, chart @ Dots { axis, rows, headings, keys, joined }: &Dots) {
        self.legend(keys, true);
        let (left, label_height) = self.row_labels(rows.iter().map(|(label, _)| label), 0.4);
        let series = rows.iter().map(|(_, dots)| dots.len()).max().unwrap_or(0);
        // A row's dots are spread over its height, so that their intervals do not hide each other.
        let spread = if series > 1 { (30.0 / series as f64).min(5.0) } else { 0.0 };
        let height = (22.0 + spread * (series as f64 - 1.0).max(0.0)).max(label_height);
        let lines = |text: &str| self.wrapped(text, self.width() - 4.0, 2).len() as f64;
        let heading_heights: Vec<f64> = headings.iter().map(|(_, text)| LINE * lines(text) + 10.0).collect();
        let above = |row: usize| -> f64 {
            let before = headings.iter().zip(&heading_heights).take_while(|((first, _), _)| *first <= row);
            row as f64 * height + before.map(|(_, height)| height).sum::<f64>()
        };
        let whole = above(rows.len());
        let frame = Area { left, top: self.take(whole), width: self.width() - left - 8.0, height: whole };
        let reach = |dot: &Dot| {
            [
                dot.value,
                dot.interval.map_or(dot.value, |range| range.0),
                dot.interval.map_or(dot.value, |range| range.1),
            ]
        };
        let scale =
            Scale::new(axis, rows.iter().flat_map(|(_, dots)| dots).flat_map(reach), (frame.left + 6.0, frame.right()));
        self.horizontal_axis(&scale, frame, true);

        let y = |row: usize, place: usize| {
            frame.top + above(row) + 0.5 * height + spread * (place as f64 - (series - 1) as f64 / 2.0)
        };
        for place in (0..series).filter(|_| *joined) {
            let path = rows
                .iter()
                .enumerate()
                .filter_map(|(row, (_, dots))| Some((scale.at(dots.get(place)?.value), y(row, place))));
            self.line(path.collect(), 1.25, self.theme.colour(Ink::Series(place)).mix(0.3));
        }
        for ((first, text), &height) in headings.iter().zip(&heading_heights) {
            let band = Area {
                left: 0.0,
                top: frame.top + above(*first) - height + 4.0,
                width: self.width(),
                height: height - 5.0,
            };
            self.add(Mark::Rectangle(band), self.theme.colour(Ink::Shade(0.0)));
            self.name_in(text, Area { left: 3.0, width: band.width - 4.0, ..band }, HPos::Left);
        }
        for (row, (label, dots)) in rows.iter().enumerate() {
            let band = Area { top: frame.top + above(row), height, ..frame };
            self.row_label(label, band);
            let mut hint = chart.whole_label(row);
            for (place, dot) in dots.iter().enumerate() {
                if let Some((lower, upper)) = dot.interval {
                    self.line(
                        vec![(scale.at(lower), y(row, place)), (scale.at(upper), y(row, place))],
                        2.0,
                        self.theme.colour(dot.ink),
                    );
                }
                self.marker((scale.at(dot.value), y(row, place)), 4.0, dot.ink, 1.0);
                let name =
                    keys.get(place).filter(|_| series > 1).map_or(String::new(), |(_, name)| format!("{name}: "));
                hint += &format!("\n{name}{}", dot.text);
            }
            self.hover(Area { left: 0.0, width: self.width(), ..band }, hint);
        }
    }
}
