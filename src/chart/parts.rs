//! Charts that are higher than a page, in parts that each have the legend, the headings and the same axis.

use std::ops::Range;

use super::{Drawing, Measure, Theme};
use crate::report::figure::{Axis, Chart, Dots, Grid, Headings, Stacks};
use crate::stats::extent;

impl Drawing {
    /// Divides the chart's rows evenly among as few drawings as it takes for none to be higher than `most_height`.
    pub fn in_parts(chart: &Chart, width: f64, most_height: f64, measure: Measure) -> Vec<Drawing> {
        let draw = |chart: &Chart| Drawing::new(chart, width, Theme::Light, measure);
        let (mut drawings, rows) = (vec![draw(chart)], row_count(chart));
        while drawings.len() < rows && drawings.iter().any(|drawing| drawing.height > most_height) {
            let fewest = drawings.iter().map(|drawing| drawing.height).sum::<f64>() / most_height;
            let count = (fewest.ceil() as usize).clamp(drawings.len() + 1, rows);
            let part = |index: usize| draw(&with_rows(chart, index * rows / count..(index + 1) * rows / count));
            drawings = (0..count).map(part).collect();
        }
        drawings
    }
}

/// The other kinds of chart limit their own height, and count as one row.
fn row_count(chart: &Chart) -> usize {
    match chart {
        Chart::Grid(grid) => grid.rows.len(),
        Chart::Dots(dots) => dots.rows.len(),
        Chart::Stacks(stacks) => stacks.items.len(),
        Chart::Mosaic(_) | Chart::Plot(_) | Chart::Flow(_) => 1,
    }
}

fn with_rows(chart: &Chart, rows: Range<usize>) -> Chart {
    match chart {
        Chart::Grid(grid) => Chart::Grid(Grid {
            sides: grid.sides.clone(),
            columns: grid.columns.clone(),
            keys: grid.keys.clone(),
            tiles: grid.tiles[rows.start * grid.columns.len()..rows.end * grid.columns.len()].to_vec(),
            headings: headings_over(&grid.headings, &rows),
            rows: grid.rows[rows].to_vec(),
        }),
        Chart::Dots(dots) => Chart::Dots(dots_with_rows(dots, rows)),
        Chart::Stacks(Stacks { panels, items }) => {
            Chart::Stacks(Stacks { panels: panels.clone(), items: items[rows].to_vec() })
        }
        Chart::Mosaic(_) | Chart::Plot(_) | Chart::Flow(_) => chart.clone(),
    }
}

/// A part that starts among a heading's rows repeats the heading.
fn headings_over(headings: &Headings, rows: &Range<usize>) -> Headings {
    let in_force = headings.iter().rposition(|(first, _)| *first <= rows.start).unwrap_or(0);
    let shown = headings[in_force..].iter().filter(|(first, _)| *first < rows.end);
    shown.map(|(first, text)| (first.saturating_sub(rows.start), text.clone())).collect()
}

fn dots_with_rows(dots: &Dots, rows: Range<usize>) -> Dots {
    let (low, high) = extent(super::dots::reach(dots).filter(|value| value.is_finite()));
    Dots {
        axis: Axis { includes: [&dots.axis.includes[..], &[low, high]].concat(), ..dots.axis.clone() },
        headings: headings_over(&dots.headings, &rows),
        rows: dots.rows[rows].to_vec(),
        keys: dots.keys.clone(),
        joined: dots.joined,
    }
}
