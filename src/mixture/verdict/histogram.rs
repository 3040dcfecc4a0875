//! The cases along the separating direction, reduced to what a chart can show.

use super::pair::{Pair, Placed, total_weight};
use super::points::Column;
use crate::stats::largest;

/// There are sqrt(n) bars within these limits: enough to show a valley, and few enough for a phone.
const BARS: (f64, f64) = (8.0, 36.0);
/// The bars reach `MARGIN` of their span past the quantiles at `TAIL`, so that outliers do not squeeze the rest.
const TAIL: f64 = 0.015;
const MARGIN: f64 = 0.3;

/// A histogram: of the only numeric item (of its log to base 10, if that was tested), or along a discriminant.
#[derive(Clone, Debug, PartialEq)]
pub struct Projection {
    /// The classes that the direction runs from, and to.
    pub sides: [Vec<usize>; 2],
    pub width: f64,
    /// Those that hold any case.
    pub bars: Vec<Bar>,
    /// Whether some cases lie beyond the bars.
    pub is_trimmed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    pub centre: f64,
    /// Of the cases of both sides.
    pub share: f64,
    /// Its commonest class.
    pub class: usize,
}

impl Projection {
    pub(super) fn new(Pair { sides, mut cases, n, .. }: Pair, columns: &[Column]) -> Projection {
        cases.sort_by(|a, b| a.at.total_cmp(&b.at));
        let Some((mut start, end)) = range(&cases) else {
            return Projection { sides, width: 1.0, bars: Vec::new(), is_trimmed: false };
        };
        let mut width = (end - start) / n.sqrt().clamp(BARS.0, BARS.1);
        if let [column @ Column { is_log: false, step, .. }] = columns {
            // Each bar takes whole steps, so that a rounded value is not cut in two.
            (start, width) = (column.edge_below(start), (width / step).ceil() * step);
        }
        let total = total_weight(&cases);
        let class_count = cases.iter().map(|case| case.class + 1).max().unwrap_or(0);
        let mut shares = vec![vec![0.0; class_count]; ((end - start) / width) as usize + 1];
        let mut is_trimmed = false;
        for case in &cases {
            match shares.get_mut(((case.at - start) / width) as usize).filter(|_| case.at >= start) {
                Some(bar) => bar[case.class] += case.weight / total,
                None => is_trimmed = true,
            }
        }
        let bar = |(index, shares): (usize, &Vec<f64>)| Bar {
            centre: start + (index as f64 + 0.5) * width,
            share: shares.iter().sum(),
            class: largest(shares),
        };
        let bars = shares.iter().enumerate().map(bar).filter(|bar| bar.share > 0.0).collect();
        Projection { sides, width, bars, is_trimmed }
    }
}

/// What the bars cover. `None` if the cases have no spread.
fn range(sorted: &[Placed]) -> Option<(f64, f64)> {
    let (last, tail) = (sorted.len().checked_sub(1)?, (TAIL * sorted.len() as f64) as usize);
    let (low, high) = (sorted[tail].at, sorted[last - tail].at);
    let margin = MARGIN * (high - low);
    (low < high).then(|| (sorted[0].at.max(low - margin), sorted[last].at.min(high + margin)))
}
