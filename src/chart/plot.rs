//! Layers on two numeric axes.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::drawing::{Area, Mark, Point, Sheet};
use super::scale::Scale;
use super::text::LINE;
use crate::report::figure::{Ink, Key, Layer, Plot, Shape};

impl Sheet<'_> {
    pub fn plot(&mut self, plot: &Plot) {
        let keys: Vec<Key> = plot.layers.iter().filter_map(|layer| Some((layer.ink, layer.name.clone()?))).collect();
        let has_markers = plot.layers.iter().all(|layer| {
            layer.name.is_none() || matches!(layer.shape, Shape::Markers | Shape::MarkedLine | Shape::Line)
        });
        self.legend(&keys, has_markers);
        let title = self.wrapped(&plot.y.title, self.width() - 2.0, 3);
        let title_height = LINE * title.len() as f64;
        let middle = self.take(title_height + 9.0) + title_height / 2.0;
        self.write_lines(&title, (1.0, middle), HPos::Left, self.theme.label());

        let is_scatter = plot.layers.iter().any(|layer| matches!(layer.shape, Shape::Markers | Shape::Squares { .. }));
        let height = (self.width() * if is_scatter { 0.62 } else { 0.36 }).clamp(190.0, 440.0);
        let (top, reach) = (self.take(height), plot.layers.iter().flat_map(reach).collect::<Vec<_>>());
        let y = Scale::new(&plot.y, reach.iter().map(|point| point.1), (top + height, top));
        let ticks = y.ticks(7);
        let left = self.widest(ticks.iter().map(|(_, label)| label)) + 10.0;
        let frame = Area { left, top, width: self.width() - left - 6.0, height };
        for (value, label) in &ticks {
            self.line(vec![(left, y.at(*value)), (frame.right(), y.at(*value))], 1.0, self.theme.rule());
            self.label(label, (left - 8.0, y.at(*value)), HPos::Right);
        }
        let x = Scale::new(&plot.x, reach.iter().map(|point| point.0), (left, frame.right()));
        self.horizontal_axis(&x, frame, false);
        plot.layers
            .iter()
            .filter(|layer| !layer.points.is_empty())
            .for_each(|layer| self.layer(layer, &x, &y, has_markers));
    }

    fn layer(&mut self, layer: &Layer, x: &Scale, y: &Scale, has_markers: bool) {
        let (colour, floor) = (self.theme.colour(layer.ink), y.pixels.0);
        let points: Vec<Point> = layer.points.iter().map(|point| (x.at(point.0), y.at(point.1))).collect();
        match &layer.shape {
            Shape::Guide => return self.line(points, 1.5, colour),
            Shape::Line | Shape::MarkedLine => {
                self.line(points.clone(), if layer.ink == Ink::Text { 1.5 } else { 2.0 }, colour);
                let every = if layer.shape == Shape::MarkedLine {
                    Some(1)
                } else {
                    (has_markers && layer.name.is_some()).then_some(10)
                };
                every
                    .into_iter()
                    .flat_map(|every| points.iter().step_by(every))
                    .for_each(|&point| self.marker(point, 3.5, layer.ink, 1.0));
            }
            Shape::Area => {
                let base = [(points[points.len() - 1].0, floor), (points[0].0, floor)];
                self.add(Mark::Polygon([&points[..], &base].concat()), colour.mix(0.22));
                self.line(points.clone(), 2.0, colour);
            }
            Shape::Markers => points.iter().for_each(|&point| self.marker(point, 3.0, layer.ink, 0.65)),
            Shape::Bars { width } => {
                for &(centre, top) in &points {
                    let width = x.length(*width);
                    self.add(
                        Mark::Rectangle(Area {
                            left: centre - width / 2.0 + 0.5,
                            top,
                            width: (width - 1.0).max(0.5),
                            height: floor - top,
                        }),
                        colour.mix(0.35),
                    );
                }
            }
            Shape::Whiskers(whiskers) => {
                for (&point, (lower, upper, _)) in points.iter().zip(whiskers) {
                    self.line(vec![(point.0, y.at(*lower)), (point.0, y.at(*upper))], 1.5, colour.mix(0.5));
                    self.marker(point, 3.0, layer.ink, 1.0);
                }
            }
            Shape::Squares { size, opacities } => {
                for (&point, &opacity) in points.iter().zip(opacities) {
                    self.add(
                        Mark::Rectangle(Area::around(point, x.length(size.0), y.length(size.1))),
                        colour.mix(opacity),
                    );
                }
            }
        }
        for (index, (&at, value)) in points.iter().zip(&layer.points).enumerate() {
            let hint = format!(
                "{}\n{}: {}\n{}: {}",
                layer.label(index),
                x.axis.title,
                x.axis.format(value.0),
                y.axis.title,
                y.axis.format(value.1)
            );
            self.hover(Area::around(at, 28.0, 28.0), hint.trim_start().into());
        }
    }
}

/// The points that the axes must hold for a layer.
fn reach(layer: &Layer) -> Vec<Point> {
    let mut points = layer.points.clone();
    if let Shape::Whiskers(whiskers) = &layer.shape {
        points.extend(
            layer
                .points
                .iter()
                .zip(whiskers)
                .flat_map(|(point, (lower, upper, _))| [(point.0, *lower), (point.0, *upper)]),
        );
    }
    points
}
