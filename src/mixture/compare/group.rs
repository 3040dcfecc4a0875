//! The cases that have one level of the compared column, laid out for drawing their classes.

use rand::Rng;
use serde::{Deserialize, Serialize};
use wide::{f32x8, u32x8};

use super::crossing::Unit;
use crate::mixture::settings::MOST_CLASSES;
use crate::stats::{Random, binomial};

const LANES: usize = 8;
/// From this many cases a pattern is split by binomial draws, whose cost does not grow with their number.
const MANY_CASES: f64 = 30.0;
/// Keeps single-precision products off the slow subnormal numbers.
const FLOOR: f64 = 1e-15;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Group {
    /// The cases that are drawn one by one, eight at a time: their weights, and then each class's item likelihoods.
    singles: Vec<[f32; LANES]>,
    single_cases: usize,
    frequent: Vec<FrequentPattern>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct FrequentPattern {
    cases: f64,
    weight_each: f64,
    likelihoods: Vec<f64>,
}

impl Group {
    pub fn add(&mut self, unit: &Unit, likelihoods: Vec<f64>) {
        let cases = unit.weights.cases.round().max(1.0);
        let weight_each = unit.weights.weight / cases;
        if cases >= MANY_CASES {
            return self.frequent.push(FrequentPattern { cases, weight_each, likelihoods });
        }
        let stride = likelihoods.len() + 1;
        for _ in 0..cases as usize {
            let (first, lane) = (self.single_cases / LANES * stride, self.single_cases % LANES);
            self.singles.resize(first + stride, [0.0; LANES]);
            let values = [weight_each].into_iter().chain(likelihoods.iter().map(|likelihood| likelihood.max(FLOOR)));
            self.singles[first..].iter_mut().zip(values).for_each(|(vector, value)| vector[lane] = value as f32);
            self.single_cases += 1;
        }
    }

    /// Draws every case's class given the level's column of the table, and adds up their weights.
    pub fn draw_counts(&self, column: &[f64], random: &mut Random, counts: &mut [f64]) {
        let total: f64 = column.iter().sum();
        let chances: Vec<f32x8> =
            column.iter().map(|weight| f32x8::splat((weight / total).max(FLOOR) as f32)).collect();
        // Short blocks keep the single-precision sums exact enough.
        for block in self.singles.chunks(256 * (column.len() + 1)) {
            let reaching = draw_singles(block, &chances, random).map(|weights| f64::from(weights.reduce_add()));
            counts.iter_mut().zip(reaching.windows(2)).for_each(|(count, pair)| *count += (pair[0] - pair[1]).max(0.0));
        }
        for pattern in &self.frequent {
            let mut cases = pattern.cases;
            for class in 0..column.len() {
                let rest: f64 = pattern.likelihoods[class..]
                    .iter()
                    .zip(&column[class..])
                    .map(|(likelihood, weight)| likelihood * weight)
                    .sum();
                let drawn = binomial(random, cases, pattern.likelihoods[class] * column[class] / rest);
                counts[class] += drawn * pattern.weight_each;
                cases -= drawn;
            }
        }
    }
}

/// For each class, the weight of the cases that fall in it or a later one.
fn draw_singles(block: &[[f32; LANES]], chances: &[f32x8], random: &mut Random) -> [f32x8; MOST_CLASSES + 1] {
    let mut reaching = [f32x8::ZERO; MOST_CLASSES + 1];
    for cases in block.chunks_exact(chances.len() + 1) {
        let weights = f32x8::from_array(cases[0]);
        let parts =
            cases[1..].iter().zip(chances).map(|(&likelihoods, &chance)| f32x8::from_array(likelihoods) * chance);
        let mut left = parts.clone().fold(f32x8::ZERO, |sum, part| sum + part) * uniforms(random);
        for (reaching, part) in reaching.iter_mut().zip(parts) {
            *reaching += weights & left.simd_ge(f32x8::ZERO);
            left -= part;
        }
    }
    reaching
}

/// Uniform from 0 to 1: a float with the exponent of 1 and a random mantissa is uniform from 1 to 2.
fn uniforms(random: &mut Random) -> f32x8 {
    let words = [(); 4].map(|()| random.next_u64());
    let bits = u32x8::from_array(std::array::from_fn(|lane| (words[lane / 2] >> (32 * (lane % 2))) as u32));
    f32x8::from_bits(bits >> 9 | u32x8::splat(1.0_f32.to_bits())) - f32x8::ONE
}
