//! Estimates with their intervals, in labelled rows.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::drawing::{Area, Mark, Sheet};
use super::scale::Scale;
use super::text::LINE;
use crate::report::figure::{Dots, Ink};

impl Sheet<'_> {
    pub fn dots(&mut self, chart @ Dots { axis, rows, headings, keys, joined }: &Dots) {
        self.legend(keys, true);
        let labels = self.row_labels(rows.iter().map(|(label, _)| label), 0.4, 8);
        let series = rows.iter().map(|(_, dots)| dots.len()).max().unwrap_or(0);
        // A row's dots are spread over its height, so that their intervals do not hide each other.
        let spread = if series > 1 { (30.0 / series as f64).min(5.0) } else { 0.0 };
        let height = |row: usize| (22.0 + spread * (series as f64 - 1.0).max(0.0)).max(labels.height(row));
        let titles: Vec<&str> = headings.iter().map(|(_, text)| text.as_str()).collect();
        let titles = self.wrapped_apart(&titles, self.width() - 6.0, 5);
        let title_height = |lines: &[String]| LINE * lines.len() as f64 + 10.0;

        let (left, top, width) = (labels.left, self.take(0.0), self.width() - labels.left - 8.0);
        let mut bands = Vec::new();
        for row in 0..rows.len() {
            if let Some(heading) = headings.iter().position(|(first, _)| *first == row) {
                self.take(title_height(&titles[heading]));
            }
            bands.push(Area { left, top: self.take(height(row)), width, height: height(row) });
        }
        let frame = Area { left, top, width, height: self.take(0.0) - top };
        let scale = Scale::new(axis, reach(chart), (frame.left + 6.0, frame.right()));
        self.horizontal_axis(&scale, frame, true);

        let y = |row: usize, place: usize| bands[row].centre().1 + spread * (place as f64 - (series - 1) as f64 / 2.0);
        for place in (0..series).filter(|_| *joined) {
            let path = rows
                .iter()
                .enumerate()
                .filter_map(|(row, (_, dots))| Some((scale.at(dots.get(place)?.value), y(row, place))));
            self.line(path.collect(), 1.25, self.theme.colour(Ink::Series(place)).mix(0.3));
        }
        for ((first, _), lines) in headings.iter().zip(&titles) {
            let (bottom, height) = (bands.get(*first).map_or(frame.bottom(), |band| band.top), title_height(lines));
            let band = Area { left: 0.0, top: bottom - height + 4.0, width: self.width(), height: height - 5.0 };
            self.add(Mark::Rectangle(band), self.theme.colour(Ink::Shade(0.0)));
            self.write_lines(lines, (3.0, band.centre().1), HPos::Left, self.theme.colour(Ink::Text));
        }
        for (row, ((_, dots), &band)) in rows.iter().zip(&bands).enumerate() {
            self.row_label(&labels.lines[row], band);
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

/// The values that the axis must hold.
pub(super) fn reach(chart: &Dots) -> impl Iterator<Item = f64> {
    chart.rows.iter().flat_map(|(_, dots)| dots).flat_map(|dot| {
        let (lower, upper) = dot.interval.unwrap_or((dot.value, dot.value));
        [dot.value, lower, upper]
    })
}
