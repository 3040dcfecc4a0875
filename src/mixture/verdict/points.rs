//! The cases as points in the numeric items, with no ties and with skewed items on the log scale.

use rand::RngExt;

use crate::mixture::sample::{Sample, Scale, Weights};
use crate::stats::{Seed, descending, mean};

/// More cases are thinned to so many, which are enough to show any valley that is deep enough to count.
const MOST_POINTS: f64 = 5000.0;
/// A positive item with more skewness than this is put on the log scale, if it is less skewed there.
const MOST_SKEWNESS: f64 = 0.5;
/// A value is common if it has this share of the cases of the third commonest. One or two may be spikes, as at zero.
const COMMON_SHARE: f64 = 1.0 / 3.0;

/// How one item's values become coordinates.
#[derive(Clone, Copy)]
pub struct Column {
    scale: Scale,
    /// The unit that its values were rounded to.
    pub step: f64,
    pub is_log: bool,
}

pub struct Point {
    pub pattern: usize,
    /// Those of one case.
    pub weights: Weights,
    /// In the items' own units, or their logs to base 10. NaN is missing.
    pub coordinates: Vec<f64>,
}

pub struct Points {
    pub columns: Vec<Column>,
    pub points: Vec<Point>,
}

impl Points {
    /// One point for each case, or for a systematic sample of them. They follow the order of the patterns and a fixed
    /// stream, so neither the order of the rows nor the seed changes them.
    pub fn new(sample: &Sample) -> Points {
        let cases: f64 = sample.weights.iter().map(|weights| weights.cases).sum();
        let (rate, mut passed, mut patterns) = ((MOST_POINTS / cases).min(1.0), 0.5_f64, Vec::new());
        for (pattern, weights) in sample.weights.iter().enumerate() {
            let before = passed;
            passed += weights.cases * rate;
            patterns.extend(std::iter::repeat_n(pattern, (passed.floor() - before.floor()) as usize));
        }
        let column = |(item, &scale): (usize, &Scale)| {
            let values = patterns.iter().map(|&pattern| scale.restore(sample.values_of(pattern)[item]));
            Column::new(scale, values.filter(|value| !value.is_nan()).collect())
        };
        let columns: Vec<Column> = sample.schema.scales.iter().enumerate().map(column).collect();
        let mut random = Seed::new(0).named("ties").random();
        let point = |&pattern: &usize| {
            let Weights { cases, weight, squares } = sample.weights[pattern];
            let values = columns.iter().zip(sample.values_of(pattern));
            Point {
                pattern,
                weights: Weights { cases: 1.0, weight: weight / cases, squares: squares / cases },
                coordinates: values.map(|(column, &standard)| column.coordinate(standard, random.random())).collect(),
            }
        };
        let points = patterns.iter().map(point).collect();
        Points { columns, points }
    }
}

impl Column {
    fn new(scale: Scale, mut values: Vec<f64>) -> Column {
        values.sort_unstable_by(f64::total_cmp);
        let logs: Vec<f64> = values.iter().map(|value| value.ln()).collect();
        let skew = skewness(&values);
        let is_log = scale.range.0 > 0.0 && skew > MOST_SKEWNESS && skewness(&logs).abs() < skew;
        Column { scale, step: rounding_step(&values).unwrap_or(scale.step), is_log }
    }

    /// The nearest boundary between rounded values that is not above `at`.
    pub fn edge_below(self, at: f64) -> f64 {
        let lowest = self.scale.range.0 - self.step / 2.0;
        lowest + ((at - lowest) / self.step).floor() * self.step
    }

    /// The place `along` (0 to 1) the interval that rounds to this value.
    fn coordinate(self, standard: f64, along: f64) -> f64 {
        let value = self.scale.restore(standard);
        let (mut low, mut high) = (value - self.step / 2.0, value + self.step / 2.0);
        if self.is_log {
            (low, high) = (low.max(value / 2.0).log10(), high.log10());
        }
        low + along * (high - low)
    }
}

/// The median gap between common values. The smallest gap would miss answers that are mostly given in fives.
fn rounding_step(sorted: &[f64]) -> Option<f64> {
    let (values, counts): (Vec<f64>, Vec<f64>) =
        sorted.chunk_by(|a, b| a == b).map(|tied| (tied[0], tied.len() as f64)).unzip();
    let third = *descending(&counts).get(2)?;
    let is_common = |&index: &usize| counts[index] >= COMMON_SHARE * counts[third];
    let common: Vec<f64> = (0..values.len()).filter(is_common).map(|index| values[index]).collect();
    let mut gaps: Vec<f64> = common.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.sort_unstable_by(f64::total_cmp);
    Some(gaps[(gaps.len() - 1) / 2])
}

fn skewness(values: &[f64]) -> f64 {
    let centre = mean(values);
    let moment = |power| values.iter().map(|value| (value - centre).powi(power)).sum::<f64>() / values.len() as f64;
    moment(3) / moment(2).powf(1.5)
}
