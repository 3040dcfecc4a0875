//! Descriptions of charts: what they show, with no geometry.

use serde::{Deserialize, Serialize};

use super::document::{Column, Table};
use super::format::{NONE, number};
use super::{Entry, entries};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Chart {
    Grid(Grid),
    Mosaic(Mosaic),
    Dots(Dots),
    Stacks(Stacks),
    Plot(Plot),
    Flow(Flow),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ink {
    /// The colour and marker of a class or series.
    Series(usize),
    /// From -1 (far below) through 0 (blank) to 1 (far above).
    Shade(f64),
    Muted,
    Text,
}

/// What a colour means.
pub type Key = (Ink, String);

/// Titles among a chart's rows, such as the question over its answers. Each has the first row that it stands over.
pub type Headings = Vec<(usize, String)>;

fn after_heading(headings: &Headings, row: usize, label: &str) -> String {
    let heading = headings.iter().rfind(|(first, _)| *first <= row);
    heading.map_or(label.into(), |(_, heading)| format!("{heading}: {label}"))
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grid {
    /// What the rows and the columns are, or nothing.
    pub sides: [String; 2],
    pub rows: Vec<String>,
    pub headings: Headings,
    pub columns: Vec<String>,
    /// Row by row.
    pub tiles: Vec<Tile>,
    pub keys: Vec<Key>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tile {
    pub shade: f64,
    pub text: Entry,
    /// An arrow that repeats what the colour says: true is up.
    pub arrow: Option<bool>,
    pub hint: String,
    /// The settings that a click changes, as JSON.
    pub change: Option<String>,
}

/// A grid whose tiles have areas in proportion to `sizes`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mosaic {
    pub grid: Grid,
    pub sizes: Vec<f64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Axis {
    pub title: String,
    pub is_percent: bool,
    pub is_whole: bool,
    /// Whether its values are logs to base 10, which are labelled in the original units.
    pub is_log: bool,
    /// Values that the axis must reach.
    pub includes: Vec<f64>,
    /// A value to mark with a line.
    pub reference: Option<f64>,
}

/// Estimates with intervals, in labelled rows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dots {
    pub axis: Axis,
    pub rows: Vec<(String, Vec<Dot>)>,
    pub headings: Headings,
    pub keys: Vec<Key>,
    /// Whether a line joins each row's n-th dot to the next row's.
    pub joined: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dot {
    pub ink: Ink,
    pub value: f64,
    pub interval: Option<(f64, f64)>,
    /// The value and its interval in words.
    pub text: Entry,
}

/// For each item and class, one bar divided among the answers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stacks {
    pub panels: Vec<String>,
    pub items: Vec<Stack>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stack {
    pub name: String,
    pub levels: Vec<Key>,
    /// By panel and level.
    pub shares: Vec<Vec<f64>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layer {
    /// Layers with a name are in the legend.
    pub name: Option<String>,
    pub ink: Ink,
    pub shape: Shape,
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Line,
    /// A line for the eye, with no values of its own.
    Guide,
    MarkedLine,
    Area,
    Markers,
    Bars {
        width: f64,
    },
    /// Markers with a vertical interval and a label each.
    Whiskers(Vec<(f64, f64, String)>),
    /// Squares of a grid, each with its opacity.
    Squares {
        size: (f64, f64),
        opacities: Vec<f64>,
    },
}

/// Stages of classes, and the share of cases that passes from each class to each of the next stage.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Flow {
    pub stages: Vec<String>,
    /// By stage, what its classes are called.
    pub names: Vec<Vec<String>>,
    /// The stage whose names are in the legend.
    pub on_view: usize,
    pub passages: Vec<Vec<Vec<f64>>>,
}

impl Axis {
    pub(super) fn titled(title: impl Into<String>) -> Axis {
        Axis { title: title.into(), ..Axis::default() }
    }

    pub(super) fn percent(self) -> Axis {
        Axis { is_percent: true, ..self }
    }

    pub(super) fn whole(self) -> Axis {
        Axis { is_whole: true, ..self }
    }

    pub(super) fn log(self) -> Axis {
        Axis { is_log: true, ..self }
    }

    pub(super) fn including(self, values: &[f64]) -> Axis {
        Axis { includes: values.to_vec(), ..self }
    }

    pub(super) fn marking(self, value: f64) -> Axis {
        Axis { reference: Some(value), ..self }
    }

    /// One of its values, with the digits that tell it from its neighbours.
    pub fn format(&self, value: f64) -> Entry {
        let value = if self.is_log { 10_f64.powf(value) } else { value };
        match (self.is_percent, value.abs() >= 10.0) {
            (true, _) => number(100.0 * value) + "%",
            (_, is_large) if is_large || self.is_whole => super::format::amount(value),
            _ => number(value),
        }
    }
}

impl Layer {
    pub(super) fn new(name: Option<String>, ink: Ink, shape: Shape, points: Vec<(f64, f64)>) -> Layer {
        Layer { name, ink, shape, points }
    }

    /// What one of its points is called.
    pub fn label(&self, point: usize) -> &str {
        match &self.shape {
            Shape::Whiskers(whiskers) => &whiskers[point].2,
            _ => self.name.as_deref().unwrap_or_default(),
        }
    }
}

impl Dots {
    /// Rows that stand alone.
    pub(super) fn new(axis: Axis, rows: Vec<(String, Vec<Dot>)>, keys: Vec<Key>) -> Dots {
        Dots { axis, rows, headings: Vec::new(), keys, joined: false }
    }

    /// A row's label after its heading.
    pub fn whole_label(&self, row: usize) -> String {
        after_heading(&self.headings, row, &self.rows[row].0)
    }
}

impl Grid {
    /// Each row's label after its heading.
    pub fn whole_labels(&self) -> Vec<String> {
        self.rows.iter().enumerate().map(|(row, label)| after_heading(&self.headings, row, label)).collect()
    }
}

impl Chart {
    /// The values that the chart shows, for readers who cannot see it or want the numbers.
    pub fn table(&self, title: &str) -> Table {
        let share = |share: f64| super::format::percent(share, 1);
        match self {
            Chart::Grid(grid) | Chart::Mosaic(Mosaic { grid, .. }) => {
                Table::matrix(title, "", &grid.whole_labels(), &grid.columns, &|i, j| {
                    let tile = &grid.tiles[i * grid.columns.len() + j];
                    tile.text.clone() + tile.arrow.map_or("", |up| if up { " ▲" } else { " ▼" })
                })
            }
            Chart::Dots(dots @ Dots { axis, rows, keys, .. }) => {
                let columns: Vec<String> = match rows.iter().any(|(_, dots)| dots.len() > 1) {
                    true => keys.iter().map(|(_, name)| name.clone()).collect(),
                    false => vec![axis.title.clone()],
                };
                let labels: Vec<String> = (0..rows.len()).map(|row| dots.whole_label(row)).collect();
                Table::matrix(title, "", &labels, &columns, &|i, j| {
                    rows[i].1.get(j).map_or(NONE.into(), |dot| dot.text.clone())
                })
            }
            Chart::Stacks(Stacks { panels, items }) => {
                let levels: Vec<(&Stack, usize)> =
                    items.iter().flat_map(|item| (0..item.levels.len()).map(move |level| (item, level))).collect();
                let labels: Vec<String> =
                    levels.iter().map(|(item, level)| format!("{}: {}", item.name, item.levels[*level].1)).collect();
                Table::matrix(title, "", &labels, panels, &|i, j| share(levels[i].0.shares[j][levels[i].1]))
            }
            Chart::Plot(Plot { x, y, layers }) => {
                let mut table =
                    Table::new(title, vec![Column::text(""), Column::number(&x.title), Column::number(&y.title)]);
                for layer in layers.iter().filter(|layer| layer.shape != Shape::Guide) {
                    for (index, point) in layer.points.iter().enumerate() {
                        table.push(entries![layer.label(index), x.format(point.0), y.format(point.1)]);
                    }
                }
                table
            }
            Chart::Flow(Flow { stages, names, passages, .. }) => {
                let mut table = Table::new(title, vec![Column::text("→"), Column::number("%")]);
                for ((stages, names), passage) in stages.windows(2).zip(names.windows(2)).zip(passages) {
                    for (from, shares) in passage.iter().enumerate() {
                        for (to, &part) in shares.iter().enumerate().filter(|(_, part)| **part > 0.0) {
                            table.push(entries![
                                format!("{}: {} → {}: {}", stages[0], names[0][from], stages[1], names[1][to]),
                                share(part),
                            ]);
                        }
                    }
                }
                table
            }
        }
    }
}
