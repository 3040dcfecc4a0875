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

/// Bins hold about this many draws on average. With fewer, counting the bins costs more than sorting them saves.
const DRAWS_A_BIN: usize = 2;
/// The bins span a sample of this many draws, which leaves about 1% of the draws beyond either end.
const SAMPLED_FOR_SPAN: usize = 100;
/// Draws that reach zero are moved until their span's ends are at most about this far apart, so few bins are wasted.
const WIDEST_RATIO: f64 = 64.0;

/// Finds exact order statistics in linear time: one pass chains each draw to its bin, and a bin is gathered and sorted
/// only when a rank inside it is asked for. It keeps its buffers between calls.
#[derive(Default)]
pub struct Summariser {
    bins: Vec<Bin>,
    /// For each draw, the one that went into its bin before it.
    earlier: Vec<u32>,
    /// The draws of the sorted bins, at their ranks.
    sorted: Vec<f64>,
}

#[derive(Clone, Copy, Default)]
struct Bin {
    /// The draws in it; and, once all are dealt, in it and the bins below.
    count: u32,
    /// The last draw to go into it, or `SORTED`.
    last: u32,
}

const SORTED: u32 = u32::MAX;

impl Summariser {
    pub fn summarise(&mut self, draws: &[f64], level: Level) -> Summary {
        let ((mean, sd), mut ranked) = (moments(draws), self.rank(draws));
        let (median, lower, upper) = ranked.median_and_interval(level);
        let (below, above) = ((draws.len() - 1) / 2, draws.len() / 2);
        let mad = 1.4826 * (ranked.nth_distance(median, below) + ranked.nth_distance(median, above)) / 2.0;
        Summary { mean, median, sd, mad, lower, upper }
    }

    pub fn median_and_interval(&mut self, draws: &[f64], level: Level) -> (f64, f64, f64) {
        self.rank(draws).median_and_interval(level)
    }

    #[inline(never)]
    pub(super) fn rank<'a>(&'a mut self, draws: &'a [f64]) -> Ranked<'a> {
        let Summariser { bins, earlier, sorted } = self;
        let scale = BinScale::new(draws);
        bins.clear();
        bins.resize(scale.count(), Bin::default());
        earlier.resize(draws.len(), 0);
        sorted.resize(draws.len(), 0.0);
        let (bins, mut index) = (bins.as_mut_slice(), 0);
        let mut deal = |(bin, link): (usize, &mut u32)| {
            let bin = &mut bins[bin];
            *link = bin.last;
            *bin = Bin { count: bin.count + 1, last: index };
            index += 1;
        };
        let ((blocks, rest), (links, last_links)) = (draws.as_chunks::<4>(), earlier.as_chunks_mut::<4>());
        for (&block, links) in blocks.iter().zip(links) {
            scale.bins_of(block).into_iter().zip(links).for_each(&mut deal);
        }
        rest.iter().map(|&draw| scale.bins_of([draw; 4])[0]).zip(last_links).for_each(deal);
        let mut count = 0;
        for bin in bins.iter_mut() {
            count += bin.count;
            bin.count = count;
        }
        Ranked { draws, bins, earlier, sorted }
    }
}

/// Bins of equal width in the bits of a positive number. Those rise as its logarithm does, so even the draws of an empty
/// cell, which span a hundred powers of ten, spread over the bins.
struct BinScale {
    /// Added to every draw, to make the sampled ones positive.
    offset: f64,
    /// The span, after the offset. The first and the last bin take whatever is beyond it.
    low: f64,
    high: f64,
    /// The number of low bits that differ within a bin.
    shift: u32,
}

impl BinScale {
    fn new(draws: &[f64]) -> Self {
        let sampled = draws.iter().step_by(draws.len().div_ceil(SAMPLED_FOR_SPAN));
        let (low, high) = sampled.fold((f64::MAX, f64::MIN), |(low, high), &draw| {
            (if draw < low { draw } else { low }, if draw > high { draw } else { high })
        });
        let offset = if low > 0.0 { 0.0 } else { (-2.0 * low).max(high / WIDEST_RATIO).min(f64::MAX) };
        let low = (low + offset).max(f64::MIN_POSITIVE);
        let high = (high + offset).max(low);
        let width = (high.to_bits() - low.to_bits()) / draws.len().div_ceil(DRAWS_A_BIN) as u64;
        BinScale { offset, low, high, shift: u64::BITS - width.leading_zeros() }
    }

    fn count(&self) -> usize {
        self.bins_of([f64::INFINITY; 4])[0] + 1
    }

    #[inline(always)]
    fn bins_of(&self, draws: [f64; 4]) -> [usize; 4] {
        let (low, high, moved) =
            (f64x4::splat(self.low), f64x4::splat(self.high), f64x4::from_array(draws) + self.offset);
        // Unlike `fast_max`, a comparison gives a NaN a bin on every processor.
        let within = moved.simd_gt(low).select(moved, low).fast_min(high);
        // Rounded up, so that draws which tie at the low end have a bin to themselves and need no sorting.
        let steps = within.to_bits() - self.low.to_bits().wrapping_sub((1 << self.shift) - 1);
        (steps >> self.shift).to_array().map(|bin| bin as usize)
    }
}

/// Draws that have been dealt into a [`Summariser`]'s bins.
pub(super) struct Ranked<'a> {
    draws: &'a [f64],
    bins: &'a mut [Bin],
    earlier: &'a [u32],
    sorted: &'a mut [f64],
}

impl Ranked<'_> {
    fn median_and_interval(&mut self, level: Level) -> (f64, f64, f64) {
        (self.quantile(0.5), self.quantile(level.tail()), self.quantile(1.0 - level.tail()))
    }

    pub fn quantile(&mut self, probability: f64) -> f64 {
        let position = probability * (self.draws.len() - 1) as f64;
        let below = self.nth(position as usize);
        below + position.fract() * (self.nth(position.ceil() as usize) - below)
    }

    fn nth(&mut self, rank: usize) -> f64 {
        let bin = self.bins.partition_point(|bin| bin.count as usize <= rank);
        let mut draw = std::mem::replace(&mut self.bins[bin].last, SORTED);
        if draw != SORTED {
            let start = bin.checked_sub(1).map_or(0, |below| self.bins[below].count);
            let places = &mut self.sorted[start as usize..self.bins[bin].count as usize];
            for place in places.iter_mut() {
                *place = self.draws[draw as usize];
                draw = self.earlier[draw as usize];
            }
            places.sort_unstable_by(f64::total_cmp);
        }
        self.sorted[rank]
    }

    /// The `rank`-th smallest |draw - centre|. The nearest draws are consecutive, so bisect for the first.
    fn nth_distance(&mut self, centre: f64, rank: usize) -> f64 {
        let (mut first, mut last_possible) = (0, self.draws.len() - rank - 1);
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
