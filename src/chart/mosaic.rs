//! The mosaic: a band for each row, as high as its share, divided among the columns.
//!
//! A column's tiles shift from row to row, so a line leads from each heading to the column's tile in the first row
//! that is more than a sliver.

use plotters::style::text_anchor::HPos;

use super::drawing::{Area, Mark, Point, Sheet};
use super::grid::{MOST_PAINTED_TILES, arrow};
use super::palette::text_on;
use super::text::LINE;
use super::wrap::words;
use crate::report::figure::{Ink, Mosaic, Tile};

/// Of all the rows together, so that the chart fits a page.
const MOST_HEIGHT: f64 = 600.0;
/// The part of that which the rows' labels may claim.
const MOST_LABELS_HEIGHT: f64 = 480.0;
/// A row whose tiles are lower than this is too thin to tell the columns by.
const SLIVER: f64 = 6.0;
const GAP: f64 = 3.0;
/// Of the lines that lead from headings to their tiles.
const LEADER_HEIGHT: f64 = 22.0;

impl Sheet<'_> {
    pub fn mosaic(&mut self, Mosaic { grid, sizes }: &Mosaic) {
        self.legend(&grid.keys, false);
        let (rows, columns) = (grid.rows.len(), grid.columns.len());
        let lines_each = (MOST_LABELS_HEIGHT / rows as f64 / LINE) as usize;
        let labels = self.row_labels(&grid.rows, 0.3, lines_each.saturating_sub(1).clamp(1, 5));
        let width = self.width() - labels.left;
        let gap = GAP.min(0.2 * width / columns as f64);

        // A thin row keeps its true height, in a band that is high enough for its label.
        let totals: Vec<f64> = sizes.chunks(columns).map(|row| row.iter().sum()).collect();
        let band_height = |row: usize, scale: f64| match lines_each {
            0 => totals[row] * scale,
            _ => (totals[row] * scale + GAP).max(labels.height(row)),
        };
        let mut scale = (36.0 * rows as f64).clamp(240.0, MOST_HEIGHT - 1.0) / totals.iter().sum::<f64>();
        while (0..rows).map(|row| band_height(row, scale)).sum::<f64>() > MOST_HEIGHT {
            scale *= 0.95;
        }

        let areas_of = |sizes: &[f64]| side_by_side(sizes, labels.left + 1.0, width - 2.0, gap);
        let headed = totals.iter().position(|total| total * scale >= SLIVER).unwrap_or(0);
        let depth = (0..headed).map(|row| band_height(row, scale)).sum();
        let leaders =
            self.headings_of_tiles(&grid.columns, &areas_of(&sizes[headed * columns..][..columns]), labels.left, depth);

        for (row, (tiles, sizes)) in grid.tiles.chunks(columns).zip(sizes.chunks(columns)).enumerate() {
            let mut areas = areas_of(sizes);
            let height = band_height(row, scale);
            let band = Area { left: labels.left, top: self.take(height), width, height };
            if height >= LINE - 3.0 {
                self.row_label(&labels.lines[row], band);
            }
            for ((tile, area), label) in tiles.iter().zip(&mut areas).zip(&grid.columns) {
                area.height = (totals[row] * scale).max(1.0);
                area.top = band.centre().1 - area.height / 2.0;
                // In a large table, tiles too small to see are passed over unless they stand out.
                if grid.tiles.len() < MOST_PAINTED_TILES || area.width * area.height > 40.0 || tile.arrow.is_some() {
                    self.named_tile(tile, label, *area);
                    let reach = Area { left: area.left - gap / 2.0, width: area.width + gap, ..band };
                    self.hover_tile(tile, reach);
                }
            }
        }
        for leader in leaders {
            self.line(leader, 1.0, self.theme.label());
        }
    }

    /// Each heading stands over its tile, but they move apart where they would overlap. Gives the lines that lead from
    /// them to the tiles, which are `depth` further down.
    fn headings_of_tiles(&mut self, labels: &[String], tiles: &[Area], left: f64, depth: f64) -> Vec<Vec<Point>> {
        let texts: Vec<&str> = labels.iter().map(String::as_str).collect();
        let rooms: Vec<f64> = tiles.iter().map(|tile| tile.width).collect();
        let headings = self
            .level_headings(&texts, &rooms)
            .unwrap_or_else(|| self.headings(labels, (self.width() - left) / labels.len() as f64));
        let targets: Vec<f64> = headings.iter().map(|heading| tiles[heading.column].centre().0).collect();
        let widths: Vec<f64> = headings.iter().map(|heading| heading.width).collect();
        let centres = spread(&targets, &widths, left, self.width());
        self.write_headings(&headings, &centres);

        let has_moved = centres.iter().zip(&targets).any(|(centre, target)| (centre - target).abs() > 0.5);
        let height = if has_moved { LEADER_HEIGHT } else { 5.0 };
        let top = self.take(height);
        let leader = |(centre, target): (f64, f64)| {
            vec![
                (centre, top),
                (centre, top + 0.15 * height),
                (target, top + 0.8 * height),
                (target, top + height + depth),
            ]
        };
        centres.into_iter().zip(targets).map(leader).collect()
    }

    /// With its column's label, if that fits whole. An empty cell is a hairline, so that every row has every column.
    fn named_tile(&mut self, tile: &Tile, label: &str, area: Area) {
        let fill = self.theme.colour(Ink::Shade(tile.shade));
        if area.width.min(area.height) < 2.0 {
            // The palest shade would not show in so thin a tile.
            let colour = if tile.arrow.is_some() { fill } else { self.theme.colour(Ink::Muted) };
            let width = area.width.max(0.75);
            return self.add(Mark::Rectangle(Area::around(area.centre(), width, area.height)), colour);
        }
        self.add(Mark::Rectangle(area), fill);
        // A label that is only a number would look like a count.
        let label = if label.parse::<f64>().is_ok() { format!("“{label}”") } else { label.into() };
        let arrow = arrow(tile);
        let (room, most_lines) = (area.width - 4.0, ((area.height + 2.0) / LINE) as usize);
        let whole = |text: &str| {
            let lines = self.wrapped(text, room, most_lines + 1);
            (lines.len() <= most_lines && self.widest(words(text)) <= room).then_some(lines)
        };
        if let Some(lines) = whole(&format!("{label} {arrow}")).or_else(|| whole(arrow)) {
            self.write_lines(&lines, area.centre(), HPos::Center, text_on(fill));
        }
    }
}

/// Divides a width in proportion to `sizes`, with a gap between neighbours. The areas have no height yet.
fn side_by_side(sizes: &[f64], mut left: f64, width: f64, gap: f64) -> Vec<Area> {
    let scale = (width - gap * (sizes.len() - 1) as f64) / sizes.iter().sum::<f64>();
    let place = |size: &f64| {
        let area = Area { left, top: 0.0, width: size * scale, height: 0.0 };
        left = area.right() + gap;
        area
    };
    sizes.iter().map(place).collect()
}

/// Centres near `targets` for boxes that must keep their order, not overlap, and stay between `left` and `right`.
/// Boxes that would overlap join in a run, which stands where their targets put it on average.
fn spread(targets: &[f64], widths: &[f64], left: f64, right: f64) -> Vec<f64> {
    // With all the boxes packed from 0, each has to move right by some shift, and the shifts may not decrease.
    let packed: Vec<f64> = (0..widths.len()).map(|at| widths[..at].iter().sum::<f64>() + widths[at] / 2.0).collect();
    let mut runs: Vec<(f64, usize)> = Vec::new();
    for (target, centre) in targets.iter().zip(&packed) {
        let (mut shift, mut count) = (target - centre, 1);
        while let Some((earlier, boxes)) = runs.pop_if(|run| run.0 > shift) {
            shift = (earlier * boxes as f64 + shift * count as f64) / (boxes + count) as f64;
            count += boxes;
        }
        runs.push((shift, count));
    }
    let most_shift = right - widths.iter().sum::<f64>();
    let shifts = runs.into_iter().flat_map(|(shift, count)| vec![shift.max(left).min(most_shift); count]);
    shifts.zip(packed).map(|(shift, centre)| shift + centre).collect()
}
