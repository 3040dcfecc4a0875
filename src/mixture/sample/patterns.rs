//! The coded answers that a fit sees: distinct patterns with their weights, in an order that does
//! not depend on the order of the rows.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use super::em::Packed;

/// The code of a categorical item that was not answered.
pub const BLANK: u8 = u8::MAX;

/// What the cases of every sample of one analysis have in common.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Frame {
    /// The number of levels of each categorical item.
    pub levels: Vec<usize>,
    /// Each numeric item's sd, by which its values were divided.
    pub scales: Vec<f64>,
    /// Each numeric item's smallest step between distinct values, in sds.
    pub steps: Vec<f64>,
    /// One row for each distinct set of covariate values, starting with the intercept; empty without covariates.
    pub design: Vec<Vec<f64>>,
}

impl Frame {
    pub fn items(&self) -> usize {
        self.levels.len()
    }

    pub fn dimensions(&self) -> usize {
        self.scales.len()
    }

    /// Where each item's levels start among the levels of all items.
    pub fn first_levels(&self) -> Vec<usize> {
        self.levels.iter().scan(0, |next, levels| Some(std::mem::replace(next, *next + levels))).collect()
    }
}

/// How much one pattern counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mass {
    pub cases: f64,
    /// The sum of its cases' weights, and of their squares.
    pub weight: f64,
    pub squares: f64,
}

impl Mass {
    pub fn new(cases: f64, weight_each: f64) -> Self {
        Mass { cases, weight: cases * weight_each, squares: cases * weight_each * weight_each }
    }
}

impl std::ops::AddAssign for Mass {
    fn add_assign(&mut self, other: Mass) {
        *self = Mass {
            cases: self.cases + other.cases,
            weight: self.weight + other.weight,
            squares: self.squares + other.squares,
        };
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sample {
    pub frame: Frame,
    /// Pattern by pattern, as are `values`.
    pub codes: Vec<u8>,
    /// NaN is missing.
    pub values: Vec<f64>,
    /// Each pattern's row of the design; empty without covariates.
    pub groups: Vec<u32>,
    pub masses: Vec<Mass>,
    #[serde(skip)]
    packed: OnceCell<Packed>,
}

impl Sample {
    pub fn empty(frame: Frame) -> Self {
        Sample { frame, ..Sample::default() }
    }

    pub fn len(&self) -> usize {
        self.masses.len()
    }

    pub fn is_empty(&self) -> bool {
        self.masses.is_empty()
    }

    /// The number of cases, or Kish's effective number with survey weights.
    pub fn n(&self) -> f64 {
        self.masses.iter().map(|mass| mass.weight).sum()
    }

    pub fn codes_of(&self, pattern: usize) -> &[u8] {
        &self.codes[pattern * self.frame.items()..][..self.frame.items()]
    }

    pub fn values_of(&self, pattern: usize) -> &[f64] {
        &self.values[pattern * self.frame.dimensions()..][..self.frame.dimensions()]
    }

    /// The total weight of each row of the design.
    pub fn group_weights(&self) -> Vec<f64> {
        let mut weights = vec![0.0; self.frame.design.len()];
        self.groups.iter().zip(&self.masses).for_each(|(&group, mass)| weights[group as usize] += mass.weight);
        weights
    }

    pub(super) fn packed(&self) -> &Packed {
        self.packed.get_or_init(|| Packed::new(self))
    }

    /// Merges equal patterns, and gives the new place of each old one.
    pub fn merged(&self) -> (Sample, Vec<u32>) {
        let mut keyed: Vec<(u64, u32)> = (0..self.len()).map(|pattern| (self.key(pattern), pattern as u32)).collect();
        keyed.sort_unstable_by_key(|&(key, _)| key);
        let (mut distinct, mut distinct_of) = (Vec::<(usize, Mass)>::new(), vec![0; self.len()]);
        let is_same = |a: &(u64, u32), b: &(u64, u32)| a.0 == b.0 && self.is_same(a.1 as usize, b.1 as usize);
        for equal in keyed.chunk_by(is_same) {
            let mut mass = Mass::default();
            for &(_, pattern) in equal {
                mass += self.masses[pattern as usize];
                distinct_of[pattern as usize] = distinct.len() as u32;
            }
            distinct.push((equal[0].1 as usize, mass));
        }
        drop(keyed);
        let (sample, places) = self.select(&distinct);
        distinct_of.iter_mut().for_each(|index| *index = places[*index as usize]);
        (sample, distinct_of)
    }

    /// A systematic sample of `cases` cases that stand for all. With numeric items half of them are
    /// drawn in proportion to their squared distance from the mean, so that a small distant class is kept.
    pub fn thinned(&self, cases: usize) -> Sample {
        let distance = |pattern: usize| {
            self.values_of(pattern).iter().filter(|value| !value.is_nan()).map(|value| value * value).sum::<f64>()
        };
        let n = self.n();
        let mean_distance =
            self.masses.iter().enumerate().map(|(pattern, mass)| mass.weight * distance(pattern)).sum::<f64>() / n;
        let mut passed = 0.5;
        let pick = |(pattern, mass): (usize, &Mass)| {
            let preference = if mean_distance > 0.0 { (1.0 + distance(pattern) / mean_distance) / 2.0 } else { 1.0 };
            let (before, step): (f64, _) = (passed, n / cases as f64 / preference);
            passed += mass.weight / step;
            let picks = passed.floor() - before.floor();
            (picks > 0.0).then(|| (pattern, Mass::new(picks, step)))
        };
        self.select(&self.masses.iter().enumerate().filter_map(pick).collect::<Vec<_>>()).0
    }

    /// The chosen patterns and their places. Patterns that lack the same numeric items become
    /// neighbours, and among them those of one frequency, since the kernels are quicker on such runs.
    fn select(&self, chosen: &[(usize, Mass)]) -> (Sample, Vec<u32>) {
        let run = |&(pattern, mass): &(usize, Mass)| {
            let gaps = self.values_of(pattern).iter().enumerate().filter(|(_, value)| value.is_nan());
            gaps.fold(0, |hash, (item, _)| mix(hash, item as u64 + 1)) << 5 | mass.cases.min(31.0) as u64
        };
        let mut order: Vec<(u64, u32)> = chosen.iter().map(run).zip(0..).collect();
        order.sort_by_key(|&(run, _)| run);
        let (mut sample, mut places) = (Sample::empty(self.frame.clone()), vec![0; chosen.len()]);
        sample.codes.reserve_exact(chosen.len() * self.frame.items());
        sample.values.reserve_exact(chosen.len() * self.frame.dimensions());
        sample.masses.reserve_exact(chosen.len());
        for (place, &(_, index)) in order.iter().enumerate() {
            let (pattern, mass) = chosen[index as usize];
            sample.codes.extend_from_slice(self.codes_of(pattern));
            sample.values.extend_from_slice(self.values_of(pattern));
            sample.groups.extend(self.groups.get(pattern));
            sample.masses.push(mass);
            places[index as usize] = place as u32;
        }
        (sample, places)
    }

    /// A lone numeric item sorts by value, so that thinning picks its quantiles; all else by a hash.
    fn key(&self, pattern: usize) -> u64 {
        if let ([value], [], None) = (self.values_of(pattern), self.codes_of(pattern), self.groups.first()) {
            return value.to_bits() ^ if value.is_sign_negative() { u64::MAX } else { 1 << 63 };
        }
        let words = self
            .codes_of(pattern)
            .chunks(8)
            .map(|codes| codes.iter().fold(0, |word, &code| word << 8 | u64::from(code)));
        let values = self.values_of(pattern).iter().map(|&value| bits(value));
        words.chain(values).chain(self.groups.get(pattern).map(|&group| group.into())).fold(0, mix)
    }

    fn is_same(&self, a: usize, b: usize) -> bool {
        self.codes_of(a) == self.codes_of(b)
            && self.groups.get(a) == self.groups.get(b)
            && self.values_of(a).iter().zip(self.values_of(b)).all(|(&a, &b)| bits(a) == bits(b))
    }
}

fn bits(value: f64) -> u64 {
    if value.is_nan() { u64::MAX } else { value.to_bits() }
}

/// A fixed hash: the order of the patterns, and so every result, must be the same on every machine and release.
fn mix(hash: u64, word: u64) -> u64 {
    let spread = |x: u64| (x ^ (x >> 31)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    spread(spread((hash ^ word).wrapping_add(0x632B_E59B_D9B4_E019)))
}
