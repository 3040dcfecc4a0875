//! Summaries of draws, as R's `posterior` defines them: type 7 quantiles, and mad scaled by 1.4826.

use serde::{Deserialize, Serialize};
use wide::f64x4;

use super::{Level, extent};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub mean: f64,
    pub median: f64,
    pub sd: f64,
    pub mad: f64,
    pub lower: f64,
    pub upper: f64,
}

impl Summary {
    pub fn of(draws: &[f64], level: Level) -> Self {
        Summariser::default().summarise(draws, level)
    }

    pub fn excludes(&self, value: f64) -> bool {
        self.lower > value || self.upper < value
    }
}

/// A maximum likelihood estimate. Its error and interval are `None` where they do not exist.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub se: Option<f64>,
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    pub fn bare(value: f64) -> Self {
        Estimate { value, se: None, interval: None }
    }

    /// A normal interval on the value's own scale.
    pub fn normal(value: f64, variance: f64, level: Level) -> Self {
        Self::through(value, variance, |se| (value - level.z() * se, value + level.z() * se))
    }

    /// A normal interval on the log scale.
    pub fn positive(value: f64, variance: f64, level: Level) -> Self {
        Self::through(value, variance, |se| {
            let factor = (level.z() * se / value).min(50.0).exp();
            (value / factor, value * factor)
        })
    }

    /// A normal interval on the logit scale.
    pub fn probability(p: f64, variance: f64, level: Level) -> Self {
        Self::through(p, variance, |se| {
            let factor = (level.z() * se / (p * (1.0 - p))).min(50.0).exp();
            (p / (p + (1.0 - p) * factor), p / (p + (1.0 - p) / factor))
        })
    }

    /// In another unit; `factor` is positive.
    pub fn times(self, factor: f64) -> Self {
        let interval = self.interval.map(|(lower, upper)| (factor * lower, factor * upper));
        Estimate { value: factor * self.value, se: self.se.map(|se| factor * se), interval }
    }

    fn through(value: f64, variance: f64, interval: impl FnOnce(f64) -> (f64, f64)) -> Self {
        let se = (variance > 0.0 && variance.is_finite()).then(|| variance.sqrt());
        Estimate { value, se, interval: se.map(interval) }
    }
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Finds exact order statistics in linear time: the draws are dealt into equal-width bins, and a
/// bin is sorted only when a rank inside it is asked for. It keeps its buffers between calls.
#[derive(Default)]
pub struct Summariser {
    bin_of_draw: Vec<u32>,
    /// Where each bin starts in `dealt`, and then the number of draws.
    starts: Vec<u32>,
    is_sorted: Vec<bool>,
    dealt: Vec<f64>,
}

impl Summariser {
    pub fn summarise(&mut self, draws: &[f64], level: Level) -> Summary {
        let (mean, sd) = self.load(draws);
        let median = self.quantile(0.5);
        let (below, above) = ((draws.len() - 1) / 2, draws.len() / 2);
        let mad = 1.4826 * (self.nth_distance(median, below) + self.nth_distance(median, above)) / 2.0;
        Summary { mean, median, sd, mad, lower: self.quantile(level.tail()), upper: self.quantile(1.0 - level.tail()) }
    }

    pub fn median_and_interval(&mut self, draws: &[f64], level: Level) -> (f64, f64, f64) {
        self.load(draws);
        (self.quantile(0.5), self.quantile(level.tail()), self.quantile(1.0 - level.tail()))
    }

    /// Takes the draws that `quantile` then describes, and returns their mean and sd.
    pub(super) fn load(&mut self, draws: &[f64]) -> (f64, f64) {
        let (mean, sd) = moments(draws);
        let bins = (draws.len() / 8).max(1);
        let (low, scale) = (mean - 3.0 * sd, bins as f64 / (6.0 * sd).max(1e-290));
        let last = (bins - 1) as f64;
        self.bin_of_draw.clear();
        self.bin_of_draw.extend(draws.iter().map(|x| bin_index((x - low) * scale, last)));
        self.starts.clear();
        self.starts.resize(bins + 1, 0);
        self.bin_of_draw.iter().for_each(|&bin| self.starts[bin as usize] += 1);
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.dealt.resize(draws.len(), 0.0);
        for (&bin, &draw) in self.bin_of_draw.iter().zip(draws) {
            self.starts[bin as usize] -= 1;
            self.dealt[self.starts[bin as usize] as usize] = draw;
        }
        self.is_sorted.clear();
        self.is_sorted.resize(bins, false);
        (mean, sd)
    }

    pub(super) fn quantile(&mut self, probability: f64) -> f64 {
        let position = probability * (self.dealt.len() - 1) as f64;
        let below = self.nth(position as usize);
        below + position.fract() * (self.nth(position.ceil() as usize) - below)
    }

    fn nth(&mut self, rank: usize) -> f64 {
        let bin = self.starts.partition_point(|&start| start as usize <= rank) - 1;
        if !std::mem::replace(&mut self.is_sorted[bin], true) {
            self.dealt[self.starts[bin] as usize..self.starts[bin + 1] as usize].sort_unstable_by(f64::total_cmp);
        }
        self.dealt[rank]
    }

    /// The `rank`-th smallest |draw - centre|. The nearest draws are consecutive, so bisect for the first.
    fn nth_distance(&mut self, centre: f64, rank: usize) -> f64 {
        let (mut first, mut last_possible) = (0, self.dealt.len() - rank - 1);
        while first < last_possible {
            let middle = (first + last_possible) / 2;
            if centre - self.nth(middle) > self.nth(middle + rank + 1) - centre {
                first = middle + 1;
            } else {
                last_possible = middle;
            }
        }
        (centre - self.nth(first)).max(self.nth(first + rank) - centre)
    }
}

/// The nearest whole number in 0..=last. Adding 2^52 leaves it in the low bits, which vectorises where a cast does not.
fn bin_index(position: f64, last: f64) -> u32 {
    let above_zero = if position > 0.0 { position } else { 0.0 };
    let clamped = if above_zero < last { above_zero } else { last };
    (clamped + 4_503_599_627_370_496.0).to_bits() as u32
}

/// Mean and sd in one pass, about the first draw so that a large offset loses no digits.
fn moments(draws: &[f64]) -> (f64, f64) {
    let (origin, n) = (draws[0], draws.len() as f64);
    let (blocks, rest) = draws.as_chunks::<4>();
    let mut padded = [origin; 4];
    padded[..rest.len()].copy_from_slice(rest);
    let (mut sum, mut squares) = (f64x4::ZERO, f64x4::ZERO);
    let mut add = |block: &[f64; 4]| {
        let offset = f64x4::from_array(*block) - origin;
        sum += offset;
        squares += offset * offset;
    };
    blocks.iter().for_each(&mut add);
    add(&padded);
    let (sum, squares) = (sum.reduce_add(), squares.reduce_add());
    (origin + sum / n, ((squares - sum * sum / n).max(0.0) / (n - 1.0).max(1.0)).sqrt())
}

/// A Gaussian kernel density with Silverman's bandwidth, as (value, density) at evenly spaced values.
pub fn density(draws: &[f64]) -> Vec<(f64, f64)> {
    const POINTS: usize = 160;
    let (low, high) = extent(draws.iter().copied());
    let step = (high - low).max(1e-12) / (POINTS - 1) as f64;
    let bandwidth = (1.06 * moments(draws).1 * (draws.len() as f64).powf(-0.2)).max(step);
    let mut shares = [0.0; POINTS];
    draws.iter().for_each(|x| shares[((x - low) / step).round() as usize] += 1.0 / draws.len() as f64);
    let kernel = |steps: usize| (-0.5 * (steps as f64 * step / bandwidth).powi(2)).exp() / (bandwidth * 2.506_628);
    (0..POINTS)
        .map(|at| (low + at as f64 * step, (0..POINTS).map(|bin| shares[bin] * kernel(at.abs_diff(bin))).sum()))
        .collect()
}
