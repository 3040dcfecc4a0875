//! Marks and hover regions, and the sheet on which charts lay them out from the top down.

use plotters::style::text_anchor::HPos;
use plotters::style::{Color, FontTransform, RGBAColor};

use super::text::LINE;
use super::{Measure, Theme};
use crate::report::figure::{Ink, Key};

pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }

    pub fn centre(self) -> Point {
        (self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    pub fn around((x, y): Point, width: f64, height: f64) -> Area {
        Area { left: x - width / 2.0, top: y - height / 2.0, width, height }
    }

    /// Smaller by `gap` in all, where it can spare that.
    pub fn inset(self, gap: f64) -> Area {
        let shrink = |length: f64| (length - gap).max(0.7 * length);
        Area::around(self.centre(), shrink(self.width), shrink(self.height))
    }
}

#[derive(Clone)]
pub(super) enum Mark {
    Line {
        points: Vec<Point>,
        width: f64,
    },
    Polygon(Vec<Point>),
    Rectangle(Area),
    Circle {
        centre: Point,
        radius: f64,
    },
    /// Centred vertically on `at`, and then turned about it.
    Text {
        text: String,
        at: Point,
        anchor: HPos,
        turn: FontTransform,
    },
}

/// A heat map with too many tiles to paint one by one.
#[derive(Clone, Debug)]
pub struct Bitmap {
    pub area: Area,
    pub columns: usize,
    /// RGBA, row by row.
    pub pixels: Vec<[u8; 4]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    pub area: Area,
    pub hint: String,
    /// The settings that a click changes, as JSON.
    pub change: Option<String>,
}

#[derive(Clone)]
pub struct Drawing {
    pub width: f64,
    pub height: f64,
    /// On each side. Marks, regions and the bitmap are placed within it.
    pub margin: f64,
    pub bitmap: Option<Bitmap>,
    pub(super) theme: Theme,
    pub(super) marks: Vec<(Mark, RGBAColor)>,
    pub(super) regions: Vec<Region>,
}

impl Drawing {
    /// Of the regions under a point, the one whose centre is nearest.
    pub fn region_at(&self, x: f64, y: f64) -> Option<&Region> {
        let holds = |region: &&Region| {
            (region.area.left..region.area.right()).contains(&x) && (region.area.top..region.area.bottom()).contains(&y)
        };
        let distance = |region: &&Region| (region.area.centre().0 - x).hypot(region.area.centre().1 - y);
        self.regions.iter().filter(holds).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

pub(super) struct Sheet<'a> {
    /// Its height is where the next part goes.
    pub drawing: Drawing,
    pub theme: Theme,
    pub measure: Measure<'a>,
}

impl<'a> Sheet<'a> {
    pub fn new(width: f64, theme: Theme, measure: Measure<'a>) -> Self {
        Sheet {
            drawing: Drawing {
                width,
                height: 0.0,
                margin: 0.0,
                bitmap: None,
                theme,
                marks: Vec::new(),
                regions: Vec::new(),
            },
            theme,
            measure,
        }
    }

    pub fn width(&self) -> f64 {
        self.drawing.width
    }

    /// Takes a band of this height across the sheet, and returns its top.
    pub fn take(&mut self, height: f64) -> f64 {
        self.drawing.height += height;
        self.drawing.height - height
    }

    pub fn add(&mut self, mark: Mark, colour: RGBAColor) {
        self.drawing.marks.push((mark, colour));
    }

    pub fn line(&mut self, points: Vec<Point>, width: f64, colour: RGBAColor) {
        self.add(Mark::Line { points, width }, colour);
    }

    pub fn hover(&mut self, area: Area, hint: String) {
        self.drawing.regions.push(Region { area, hint, change: None });
    }

    /// Each series has a shape of its own, and shades point their way, so that colour is never the only signal.
    pub fn marker(&mut self, (x, y): Point, radius: f64, ink: Ink, opacity: f64) {
        let corners = |offsets: &[Point]| {
            Mark::Polygon(offsets.iter().map(|(right, down)| (x + radius * right, y + radius * down)).collect())
        };
        let shape = match ink {
            Ink::Series(series) => series % 5,
            Ink::Shade(shade) => {
                if shade > 0.0 {
                    2
                } else {
                    4
                }
            }
            Ink::Muted | Ink::Text => 0,
        };
        let mark = match shape {
            1 => corners(&[(0.9, -0.9), (0.9, 0.9), (-0.9, 0.9), (-0.9, -0.9)]),
            2 => corners(&[(0.0, -1.4), (1.2, 0.7), (-1.2, 0.7)]),
            3 => corners(&[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)]),
            4 => corners(&[(0.0, 1.4), (-1.2, -0.7), (1.2, -0.7)]),
            _ => Mark::Circle { centre: (x, y), radius },
        };
        self.add(mark, self.theme.colour(ink).mix(opacity));
    }

    /// Keys in as many lines as they need, each with a marker or a swatch.
    pub fn legend(&mut self, keys: &[Key], has_markers: bool) {
        // A marker already shows the arrow that a label may begin with.
        let arrows: &[char] = if has_markers { &['▲', '▼', ' '] } else { &[] };
        let labels: Vec<&str> = keys.iter().map(|(_, label)| label.trim_start_matches(arrows)).collect();
        let (mut x, mut y) = (f64::INFINITY, 0.0);
        for ((ink, _), lines) in keys.iter().zip(self.wrapped_apart(&labels, self.width() - 24.0, 3)) {
            // A key of several lines has them to itself.
            let more_height = LINE * (lines.len() - 1) as f64;
            let width = if lines.len() > 1 { self.width() } else { 18.0 + self.widest(&lines) };
            if x + width > self.width() {
                (x, y) = (1.0, self.take(20.0 + more_height) + 10.0);
            }
            if has_markers {
                self.marker((x + 6.0, y), 4.5, *ink, 1.0);
            } else {
                self.add(Mark::Rectangle(Area::around((x + 6.0, y), 13.0, 13.0)), self.theme.rule());
                self.add(Mark::Rectangle(Area::around((x + 6.0, y), 12.0, 12.0)), self.theme.colour(*ink));
            }
            self.write_lines(&lines, (x + 17.0, y + more_height / 2.0), HPos::Left, self.theme.label());
            x += width + 16.0;
        }
        self.take(if keys.is_empty() { 2.0 } else { 8.0 });
    }
}
