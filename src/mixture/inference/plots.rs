//! The observed distribution of numeric items, reduced to what a chart can show.

use super::estimates::Estimates;
use crate::mixture::analysis::Fitted;
use crate::stats::largest;

/// Bars of one width, whose areas sum to 1.
#[derive(Clone, Debug)]
pub struct Histogram {
    pub start: f64,
    pub width: f64,
    pub densities: Vec<f64>,
}

/// A point, or on a large sample a square of a grid, with its commonest class.
#[derive(Clone, Copy, Debug)]
pub struct Scatter {
    pub at: (f64, f64),
    pub class: usize,
    pub cases: f64,
}

/// One class's part in the distribution of a numeric item.
#[derive(Clone, Copy, Debug)]
pub struct Component {
    pub share: f64,
    pub mean: f64,
    pub sd: f64,
}

impl Estimates {
    pub fn components(&self, item: usize) -> Vec<Component> {
        let classes = self.shares.iter().zip(&self.means[item]).zip(&self.variances[item]);
        classes
            .map(|((share, mean), variance)| Component {
                share: share.value,
                mean: mean.value,
                sd: variance.value.sqrt(),
            })
            .collect()
    }
}

impl Fitted<'_> {
    /// Bars span a whole number of the steps between values, so that rounded data leave no bar empty.
    pub fn histogram(self, item: usize) -> Histogram {
        let (scale, sample) = (self.classes.items.numeric[item].scale, self.sample());
        let (range, bars) = (scale.range.1 - scale.range.0, (1.5 * self.classes.cases.sqrt()).clamp(8.0, 80.0));
        let (start, width) = (scale.range.0 - scale.step / 2.0, (range / bars / scale.step).ceil() * scale.step);
        let mut densities = vec![0.0; ((scale.range.1 - start) / width) as usize + 1];
        let last = densities.len() - 1;
        for (pattern, weights) in sample.weights.iter().enumerate() {
            let value = scale.restore(sample.values_of(pattern)[item]);
            if !value.is_nan() {
                densities[(((value - start) / width) as usize).min(last)] += weights.weight;
            }
        }
        let area = densities.iter().sum::<f64>() * width;
        Histogram { start, width, densities: densities.iter().map(|weight| weight / area).collect() }
    }

    /// The patterns that have both items, and the size of a square if they had to be binned.
    pub fn scatter(self, x: usize, y: usize) -> (Vec<Scatter>, Option<(f64, f64)>) {
        const MOST_POINTS: usize = 2000;
        const GRID: usize = 56;
        let (sample, classes, posteriors) = (self.sample(), self.class_count(), self.posteriors());
        let [x_scale, y_scale] = [x, y].map(|item| self.classes.items.numeric[item].scale);
        let point = |(pattern, posterior): (usize, &[f64])| {
            let at = (x_scale.restore(sample.values_of(pattern)[x]), y_scale.restore(sample.values_of(pattern)[y]));
            (!(at.0 + at.1).is_nan()).then(|| Scatter {
                at,
                class: largest(posterior),
                cases: sample.weights[pattern].cases,
            })
        };
        let points = posteriors.chunks(classes).enumerate().filter_map(point);
        if sample.len() <= MOST_POINTS {
            return (points.collect(), None);
        }
        let bin =
            |value: f64, (low, high): (f64, f64)| (((value - low) / (high - low) * GRID as f64) as usize).min(GRID - 1);
        let centre = |bin: usize, (low, high): (f64, f64)| low + (bin as f64 + 0.5) / GRID as f64 * (high - low);
        let size = [x_scale, y_scale].map(|scale| (scale.range.1 - scale.range.0) / GRID as f64).into();
        let mut grid = vec![0.0; GRID * GRID * classes];
        for point in points {
            grid[(bin(point.at.0, x_scale.range) * GRID + bin(point.at.1, y_scale.range)) * classes + point.class] +=
                point.cases;
        }
        let square = |(index, cases): (usize, &[f64])| Scatter {
            at: (centre(index / GRID, x_scale.range), centre(index % GRID, y_scale.range)),
            class: largest(cases),
            cases: cases.iter().sum(),
        };
        (grid.chunks(classes).enumerate().map(square).filter(|square| square.cases > 0.0).collect(), Some(size))
    }
}
