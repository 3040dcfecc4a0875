//! The points that an ordinal item's slope depends on: the classes, or a grid over independent standard normal traits.

use crate::mixture::kernel::Sparse;

/// By the number of traits, the spacing of the grid and the radius beyond which it has no node. The sum over nodes is
/// near the integral while the spacing is under about one and a half of a case's posterior sds. More traits get a
/// coarser grid, since the nodes multiply.
const GRIDS: [(f64, f64); 3] = [(0.25, 5.0), (0.5, 4.6), (1.0, 3.4)];
/// Styles multiply the nodes too, so with them the largest grid, that of two traits, has this spacing.
const SPACING_WITH_STYLES: f64 = 0.65;

pub(super) struct Point {
    /// The slope is the sum of the item's slopes at these places, times these values.
    pub terms: Sparse,
    /// Its probability within its class.
    pub weight: f64,
}

pub(super) fn of_classes(classes: usize) -> Vec<Point> {
    (0..classes).map(|class| Point { terms: vec![(class, 1.0)], weight: 1.0 }).collect()
}

pub(super) fn of_traits(traits: usize, styles: usize, skew: f64) -> Vec<Point> {
    let (spacing, radius) = GRIDS[traits - 1];
    let spacing = if styles > 1 && traits == 2 { SPACING_WITH_STYLES } else { spacing };
    let reach = (radius / spacing) as usize;
    let (side, mut points) = (2 * reach + 1, Vec::new());
    for node in 0..side.pow(traits as u32) {
        let coordinate = |axis: usize| spacing * ((node / side.pow(axis as u32) % side) as f64 - reach as f64);
        let square: f64 = (0..traits).map(|axis| coordinate(axis).powi(2)).sum();
        if square <= radius * radius {
            let value = |axis| if skew != 0.0 { (skew * coordinate(axis)).exp_m1() / skew } else { coordinate(axis) };
            let terms = (0..traits).map(|axis| (axis, value(axis))).collect();
            points.push(Point { terms, weight: (-square / 2.0).exp() });
        }
    }
    let total: f64 = points.iter().map(|point| point.weight).sum();
    points.iter_mut().for_each(|point| point.weight /= total);
    points
}
