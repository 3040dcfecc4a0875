//! The coded answers that a fit sees: distinct patterns with their weights, in an order that does
//! not depend on the order of the rows.

use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::batches::Batches;
use super::columns::Scale;
use super::weights::Weights;

/// The code of a categorical item that was not answered.
pub const BLANK: u8 = u8::MAX;

/// The columns of a sample. Thinned and simulated samples share the schema of the observed one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Schema {
    /// The number of levels of each categorical item.
    pub levels: Vec<usize>,
    /// How each numeric item was standardised.
    pub scales: Vec<Scale>,
    /// One row for each distinct set of covariate values, starting with the intercept; empty without covariates.
    pub design: Vec<Vec<f64>>,
}

impl Schema {
    pub fn categorical_items(&self) -> usize {
        self.levels.len()
    }

    pub fn numeric_items(&self) -> usize {
        self.scales.len()
    }

    pub fn items(&self) -> usize {
        self.categorical_items() + self.numeric_items()
    }

    /// The places of some numeric items among a pattern's values.
    pub fn numeric_columns(&self, items: &Range<usize>) -> Range<usize> {
        items.start - self.categorical_items()..items.end - self.categorical_items()
    }
}

/// How a categorical item was answered.
#[derive(Clone, Debug)]
pub struct Margin {
    /// Each level's share of the answers.
    pub shares: Vec<f64>,
    pub has_blanks: bool,
}

/// Some columns, and the copy of them that a kernel laid out for itself.
type Packed = (Range<usize>, Arc<dyn Any + Send + Sync>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sample {
    pub schema: Schema,
    /// Pattern by pattern, as are `values`.
    pub codes: Vec<u8>,
    /// In standard units; NaN is missing.
    pub values: Vec<f64>,
    /// Each pattern's row of the design; empty without covariates.
    pub groups: Vec<u32>,
    pub weights: Vec<Weights>,
    #[serde(skip)]
    batches: OnceCell<Batches>,
    #[serde(skip)]
    margins: OnceCell<Vec<Margin>>,
    #[serde(skip)]
    packed: RefCell<Vec<Packed>>,
}

impl Sample {
    pub fn empty(schema: Schema) -> Self {
        Sample { schema, ..Sample::default() }
    }

    /// One for each categorical item.
    pub fn margins(&self) -> &[Margin] {
        self.margins.get_or_init(|| {
            let mut answers = vec![[0.0; 256]; self.schema.categorical_items()];
            for (pattern, weight) in self.batches().weights.iter().enumerate() {
                answers
                    .iter_mut()
                    .zip(self.codes_of(pattern))
                    .for_each(|(answers, &code)| answers[code as usize] += weight);
            }
            let margin = |(answers, &levels): (&[f64; 256], &usize)| {
                let answered = answers[..levels].iter().sum::<f64>().max(f64::MIN_POSITIVE);
                Margin {
                    shares: answers[..levels].iter().map(|cases| cases / answered).collect(),
                    has_blanks: answers[BLANK as usize] > 0.0,
                }
            };
            answers.iter().zip(&self.schema.levels).map(margin).collect()
        })
    }

    pub fn len(&self) -> usize {
        self.weights.len()
    }

    pub fn is_empty(&self) -> bool {
        self.weights.is_empty()
    }

    /// The number of cases, or Kish's effective number with survey weights.
    pub fn n(&self) -> f64 {
        self.weights.iter().map(|weights| weights.weight).sum()
    }

    pub fn codes_of(&self, pattern: usize) -> &[u8] {
        &self.codes[pattern * self.schema.categorical_items()..][..self.schema.categorical_items()]
    }

    pub fn values_of(&self, pattern: usize) -> &[f64] {
        &self.values[pattern * self.schema.numeric_items()..][..self.schema.numeric_items()]
    }

    /// The total weight of each row of the design.
    pub fn group_weights(&self) -> Vec<f64> {
        let mut weights = vec![0.0; self.schema.design.len()];
        self.groups.iter().zip(&self.weights).for_each(|(&group, own)| weights[group as usize] += own.weight);
        weights
    }

    /// The pattern's row of the design; empty without covariates.
    pub fn design_of(&self, pattern: usize) -> &[f64] {
        self.groups.get(pattern).map_or(&[], |&group| &self.schema.design[group as usize])
    }

    /// For each item, whether the pattern lacks it.
    pub fn blanks_of(&self, pattern: usize) -> impl Iterator<Item = bool> {
        let codes = self.codes_of(pattern).iter().map(|&code| code == BLANK);
        codes.chain(self.values_of(pattern).iter().map(|value| value.is_nan()))
    }

    /// One numeric item's values, pattern by pattern.
    pub fn column(&self, column: usize) -> impl Iterator<Item = f64> {
        self.values.iter().skip(column).step_by(self.schema.numeric_items()).copied()
    }

    pub fn batches(&self) -> &Batches {
        self.batches.get_or_init(|| Batches::new(self.weights.iter().map(|weights| weights.weight).collect()))
    }

    /// A kernel's own layout of some columns. `pack` runs once, and every later pass shares its result.
    pub fn packed<T: Any + Send + Sync>(&self, columns: &Range<usize>, pack: impl FnOnce() -> T) -> Arc<T> {
        let is_wanted = |(of, packed): &Packed| packed.clone().downcast::<T>().ok().filter(|_| of == columns);
        let known = self.packed.borrow().iter().find_map(is_wanted);
        known.unwrap_or_else(|| {
            let packed = Arc::new(pack());
            self.packed.borrow_mut().push((columns.clone(), packed.clone()));
            packed
        })
    }

    /// Merges equal patterns, and gives the new place of each old one.
    pub fn merged(&self) -> (Sample, Vec<u32>) {
        let mut keyed: Vec<(u64, u32)> = (0..self.len()).map(|pattern| (self.key(pattern), pattern as u32)).collect();
        keyed.sort_unstable_by_key(|&(key, _)| key);
        let (mut distinct, mut distinct_of) = (Vec::<(usize, Weights)>::new(), vec![0; self.len()]);
        let is_same = |a: &(u64, u32), b: &(u64, u32)| a.0 == b.0 && self.is_same(a.1 as usize, b.1 as usize);
        for equal in keyed.chunk_by(is_same) {
            let mut weights = Weights::default();
            for &(_, pattern) in equal {
                weights += self.weights[pattern as usize];
                distinct_of[pattern as usize] = distinct.len() as u32;
            }
            distinct.push((equal[0].1 as usize, weights));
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
            self.weights.iter().enumerate().map(|(pattern, weights)| weights.weight * distance(pattern)).sum::<f64>()
                / n;
        let mut passed = 0.5;
        let pick = |(pattern, weights): (usize, &Weights)| {
            let preference = if mean_distance > 0.0 { (1.0 + distance(pattern) / mean_distance) / 2.0 } else { 1.0 };
            let (before, step): (f64, _) = (passed, n / cases as f64 / preference);
            passed += weights.weight / step;
            let picks = passed.floor() - before.floor();
            (picks > 0.0).then(|| (pattern, Weights::new(picks, step)))
        };
        self.select(&self.weights.iter().enumerate().filter_map(pick).collect::<Vec<_>>()).0
    }

    /// The chosen patterns and their places. They are sorted by how many numeric items they lack, then by which, and
    /// then by frequency, since the kernels are quicker on such runs.
    fn select(&self, chosen: &[(usize, Weights)]) -> (Sample, Vec<u32>) {
        let run = |&(pattern, weights): &(usize, Weights)| {
            let gaps = self.values_of(pattern).iter().enumerate().filter(|(_, value)| value.is_nan());
            let (count, hash) = gaps.fold((0, 0), |(count, hash), (item, _)| (count + 1, mix(hash, item as u64 + 1)));
            // One word, which sorts quickly: a byte for the count, six for the hash and one for the frequency.
            u64::min(count, 255) << 56 | hash >> 16 << 8 | weights.cases.min(31.0) as u64
        };
        let mut order: Vec<(u64, u32)> = chosen.iter().map(run).zip(0..).collect();
        order.sort_by_key(|&(run, _)| run);
        let (mut sample, mut places) = (Sample::empty(self.schema.clone()), vec![0; chosen.len()]);
        sample.codes.reserve_exact(chosen.len() * self.schema.categorical_items());
        sample.values.reserve_exact(chosen.len() * self.schema.numeric_items());
        sample.weights.reserve_exact(chosen.len());
        for (place, &(_, index)) in order.iter().enumerate() {
            let (pattern, weights) = chosen[index as usize];
            sample.codes.extend_from_slice(self.codes_of(pattern));
            sample.values.extend_from_slice(self.values_of(pattern));
            sample.groups.extend(self.groups.get(pattern));
            sample.weights.push(weights);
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
