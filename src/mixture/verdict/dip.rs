//! Hartigan and Hartigan's (1985) dip: the distance from a distribution function to the nearest one with a single mode.

use crate::stats::largest;

/// The upper tail areas of the columns of `QUANTILES`.
const TAILS: [f64; 8] = [0.9, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.001];
/// By n, quantiles of sqrt(n) x dip in 50,000 samples from the uniform distribution. In large samples no other
/// distribution with one mode gives larger dips.
const QUANTILES: [(f64, [f64; 8]); 9] = [
    (6.0, [0.204, 0.301, 0.366, 0.390, 0.404, 0.439, 0.469, 0.538]),
    (7.0, [0.216, 0.312, 0.361, 0.381, 0.424, 0.463, 0.487, 0.536]),
    (8.0, [0.232, 0.314, 0.356, 0.402, 0.437, 0.471, 0.491, 0.545]),
    (10.0, [0.247, 0.309, 0.375, 0.412, 0.441, 0.477, 0.504, 0.571]),
    (20.0, [0.255, 0.329, 0.395, 0.435, 0.471, 0.511, 0.540, 0.621]),
    (50.0, [0.267, 0.345, 0.417, 0.459, 0.498, 0.543, 0.575, 0.670]),
    (150.0, [0.278, 0.360, 0.434, 0.478, 0.518, 0.565, 0.600, 0.708]),
    (500.0, [0.285, 0.368, 0.444, 0.490, 0.530, 0.579, 0.615, 0.713]),
    (5000.0, [0.291, 0.376, 0.453, 0.499, 0.543, 0.592, 0.628, 0.729]),
];

/// The dip test of one mode.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dip {
    /// From 0 to 1/4. Twice the dip is the share of the cases that a second mode holds above the valley.
    pub statistic: f64,
    /// Under 0.001 it is extrapolated.
    pub p: f64,
    /// The middle of the thin stretch between that second mode and the first.
    pub valley: Option<f64>,
}

impl Dip {
    /// From values with their positive weights, which count as `n` independent cases. Rounded values must have been
    /// spread over their step, or each is a mode.
    pub fn test(mut values: Vec<(f64, f64)>, n: f64) -> Dip {
        values.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (statistic, valley) = statistic_and_valley(&values);
        Dip { statistic, p: p_value(statistic, n), valley }
    }
}

/// A distribution function with one mode is convex up to a modal interval, and concave after it. The interval is
/// narrowed until the two hulls are no further apart inside it than the steps are from their hull outside it.
fn statistic_and_valley(sorted: &[(f64, f64)]) -> (f64, Option<f64>) {
    // The distribution function steps from `heights[i]` to `heights[i + 1]` at `xs[i]`.
    let (mut xs, mut heights, mut total) = (Vec::new(), vec![0.0], 0.0);
    for tied in sorted.chunk_by(|a, b| a.0 == b.0) {
        total += tied.iter().map(|(_, weight)| weight).sum::<f64>();
        xs.push(tied[0].0);
        heights.push(total);
    }
    let (mut interval, mut distance, mut valley) = (0..xs.len(), 0.0, None);
    while interval.len() > 1 {
        let (xs, below, above) = (&xs[interval.clone()], &heights[interval.clone()], &heights[1..][interval.clone()]);
        let (minorant, majorant) = (Hull::new(xs, below, Side::Below), Hull::new(xs, above, Side::Above));
        let corners = [&minorant.corners[..], &majorant.corners].concat();
        let gaps: Vec<f64> = corners.iter().map(|&at| majorant.heights[at] - minorant.heights[at]).collect();
        let widest = largest(&gaps);
        if gaps[widest] <= distance {
            break;
        }
        let at = corners[widest];
        let (first, last) = (minorant.corner_up_to(at), majorant.corner_from(at));
        for step in (0..first).chain(last + 1..xs.len()) {
            let is_before = step < first;
            let gap =
                if is_before { above[step] - minorant.heights[step] } else { majorant.heights[step] - below[step] };
            if gap > distance {
                // The cases are thinner than the hull from here to its next corner towards the modal interval.
                let corner = if is_before { minorant.corner_from(step + 1) } else { majorant.corner_up_to(step - 1) };
                (distance, valley) = (gap, Some(xs[step].midpoint(xs[corner])));
            }
        }
        interval = interval.start + first..interval.start + last + 1;
    }
    (if total > 0.0 { distance / total / 2.0 } else { 0.0 }, valley)
}

#[derive(Clone, Copy)]
enum Side {
    Below,
    Above,
}

/// The greatest convex minorant or the least concave majorant of two points or more.
struct Hull {
    corners: Vec<usize>,
    /// At every point.
    heights: Vec<f64>,
}

impl Hull {
    fn new(xs: &[f64], ys: &[f64], side: Side) -> Hull {
        let chord = |from: usize, to: usize, at: usize| {
            ys[from] + (ys[to] - ys[from]) * (xs[at] - xs[from]) / (xs[to] - xs[from])
        };
        let mut corners: Vec<usize> = Vec::new();
        for next in 0..xs.len() {
            while let [.., before, last] = corners[..] {
                match side {
                    Side::Below if ys[last] < chord(before, next, last) => break,
                    Side::Above if ys[last] > chord(before, next, last) => break,
                    _ => corners.pop(),
                };
            }
            corners.push(next);
        }
        let mut heights = ys.to_vec();
        for edge in corners.windows(2) {
            (edge[0] + 1..edge[1]).for_each(|at| heights[at] = chord(edge[0], edge[1], at));
        }
        Hull { corners, heights }
    }

    fn corner_up_to(&self, point: usize) -> usize {
        self.corners[self.corners.partition_point(|&corner| corner <= point) - 1]
    }

    fn corner_from(&self, point: usize) -> usize {
        self.corners[self.corners.partition_point(|&corner| corner < point)]
    }
}

/// The quantiles are linear in 1 / sqrt(n) between the table's rows, and ln p in the squared dip between its columns.
fn p_value(dip: f64, n: f64) -> f64 {
    if n < QUANTILES[0].0 {
        return 1.0;
    }
    let row = QUANTILES[1..QUANTILES.len() - 1].partition_point(|(size, _)| *size < n);
    let ((smaller, lower), (larger, upper)) = (QUANTILES[row], QUANTILES[row + 1]);
    let along = (n.powf(-0.5) - smaller.powf(-0.5)) / (larger.powf(-0.5) - smaller.powf(-0.5));
    let squared_quantile = |column: usize| (lower[column] + along * (upper[column] - lower[column])).powi(2);
    let observed = n * dip * dip;
    let column = (1..TAILS.len() - 1).take_while(|&column| squared_quantile(column) < observed).count();
    let along = (observed - squared_quantile(column)) / (squared_quantile(column + 1) - squared_quantile(column));
    (TAILS[column] * (TAILS[column + 1] / TAILS[column]).powf(along)).min(1.0)
}
