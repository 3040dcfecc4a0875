//! Gamma draws eight at a time, for tables that need a hundred million of them.
//!
//! Proposals are made and tested in single precision, which moves a probability by less than 1 in 100,000.
//! Each stage is a call of its own over a batch, so that a browser optimises it early and keeps it in registers.

use std::f64::consts::E;

use rand::Rng;
use wide::bytemuck::cast;
use wide::{f32x8, f64x8, i32x8, u32x8};

use super::lanes::{exp, ln, sin_cos};
use super::random::{Random, SMALLEST_LN_GAMMA};

const LANES: usize = 8;
/// Enough to spread the cost of the calls, and few enough that little of the last batch is wasted.
const VECTORS_A_BATCH: usize = 16;
/// The fourth power of a smaller number would be subnormal, which is slow, and is as good as 0 in a test.
const SMALLEST_ROOT: f32 = 1e-9;
/// Draws that are raised to the floor are spread over this range of logs above it, so that they do not crowd one bin
/// of a summary.
const FLOOR_SPREAD: f32 = 30.0;

type Batch = [f32x8; VECTORS_A_BATCH];

/// Draws from Gamma(shape, 1), like [`fill_gamma`](super::fill_gamma) but not the same ones.
pub fn fill_gamma_in_lanes(random: &mut Random, shape: f64, mut draws: &mut [f64]) {
    assert!(shape > 0.0 && shape.is_finite(), "shapes are finite and positive");
    let [mut proposals, mut tests] = [[f32x8::ZERO; VECTORS_A_BATCH]; 2];
    let mut uniforms = Uniforms::new(random);
    while !draws.is_empty() {
        uniforms.fill(&mut proposals);
        uniforms.fill(&mut tests);
        let filled = if shape < 1.0 {
            ahrens_dieter(shape, &proposals, &tests, draws)
        } else {
            box_muller(&mut proposals);
            marsaglia_tsang(shape, &proposals, &tests, draws)
        };
        draws = &mut draws[filled..];
    }
}

/// Blackman and Vigna's xoshiro128+, one generator in each lane.
struct Uniforms([u32x8; 4]);

impl Uniforms {
    fn new(random: &mut Random) -> Self {
        Uniforms([(); 4].map(|_| u32x8::from_array([(); LANES].map(|_| random.next_u32()))))
    }

    /// Above 0, and up to 1.
    #[inline(never)]
    fn fill(&mut self, batch: &mut Batch) {
        let [mut a, mut b, mut c, mut d] = self.0;
        for vector in batch {
            let high_bits: i32x8 = cast((a + d) >> 1);
            *vector = (f32x8::from_i32x8(high_bits) + 0.5) * (1.0 / i32::MAX as f32);
            (c, d) = (c ^ a, d ^ b);
            (a, b, c, d) = (a ^ d, b ^ c, c ^ (b << 9), (d << 11) | (d >> 21));
        }
        self.0 = [a, b, c, d];
    }
}

/// Turns uniform numbers into standard normal ones.
#[inline(never)]
fn box_muller(batch: &mut Batch) {
    for [first, second] in batch.as_chunks_mut::<2>().0 {
        let (radius, (sine, cosine)) = ((ln(*first) * -2.0).sqrt(), sin_cos(*second));
        (*first, *second) = (radius * sine, radius * cosine);
    }
}

/// The method and the bound are those of the plain sampler. Returns how many draws it filled.
#[inline(never)]
fn marsaglia_tsang(shape: f64, normals: &Batch, tests: &Batch, draws: &mut [f64]) -> usize {
    let d = shape - 1.0 / 3.0;
    let (c, bound) = (1.0 / (9.0 * d).sqrt(), (1.0 / (108.0 * d)) as f32);
    let mut filled = 0;
    for (&x, &uniform) in normals.iter().zip(tests) {
        let (t, square) = (x * c as f32, x * x);
        let mut rejected = ((1.0 - uniform) * (t.fast_min(f32x8::ZERO) + 1.0)).simd_le(square * square * bound);
        if rejected.any() {
            // The terms nearly cancel, so they must all see the t that is left once 1 + t is rounded.
            let t = (1.0 + t) - 1.0;
            let ln_chance = (ln(1.0 + t) - t * (1.0 - t * (0.5 - t * (1.0 / 3.0)))) * (3.0 * d) as f32;
            rejected &= ln(uniform).simd_ge(ln_chance) | t.simd_le(f32x8::splat(-1.0));
        }
        let root = widen(x) * c + 1.0;
        filled = append(root * root * root * d, rejected, draws, filled);
    }
    filled
}

/// Ahrens and Dieter's method for a shape a under 1. With b = 1 + a / e and p uniform up to b, the draw is p^(1/a),
/// accepted with probability e^-x; or for p over 1 it is -ln((b - p) / a), accepted with probability x^(a - 1).
#[inline(never)]
fn ahrens_dieter(shape: f64, uniforms: &Batch, tests: &Batch, draws: &mut [f64]) -> usize {
    let (ln_b, ln_tail_scale) = ((shape / E).ln_1p() as f32, (1.0 / shape + 1.0 / E).ln() as f32);
    // p = b (1 - w). ln(1 - w) is below -w, also where 1 - w rounds to 1.
    let ln_p = uniforms.map(|w| ln(1.0 - w).fast_min(-w) + ln_b);
    // Fourth roots, since the draws themselves can be too small for single precision.
    let roots: Batch = std::array::from_fn(|vector| {
        let floor = (1.0 - uniforms[vector]) * FLOOR_SPREAD + SMALLEST_LN_GAMMA as f32;
        exp((ln_p[vector] * (1.0 / shape) as f32).fast_max(floor).fast_min(f32x8::ZERO) * 0.25)
    });
    let mut filled = 0;
    for (vector, &uniform) in tests.iter().enumerate() {
        let mut root = roots[vector];
        let normal_root = root.fast_max(f32x8::splat(SMALLEST_ROOT));
        let x = (normal_root * normal_root) * (normal_root * normal_root);
        // e^-x is at least 1 - x.
        let mut rejected = (1.0 - uniform).simd_le(x);
        if rejected.any() {
            let (is_tail, tail) = (ln_p[vector].simd_gt(f32x8::ZERO), -ln(uniforms[vector]) - ln_tail_scale);
            root = is_tail.select(tail.sqrt().sqrt(), root);
            rejected = ln(uniform).simd_gt(is_tail.select(ln(tail) * (shape - 1.0) as f32, -x));
        }
        let square = widen(root) * widen(root);
        filled = append(square * square, rejected, draws, filled);
    }
    filled
}

#[inline(always)]
fn widen(values: f32x8) -> f64x8 {
    f64x8::from_array(values.to_array().map(f64::from))
}

/// Writes the values that were not rejected after the `filled` draws, as far as there is room, and returns the new count.
#[inline(always)]
fn append(values: f64x8, rejected: f32x8, draws: &mut [f64], mut filled: usize) -> usize {
    let (values, rejected) = (values.to_array(), rejected.to_bitmask());
    if let (0, Some(block)) = (rejected, draws[filled..].first_chunk_mut()) {
        *block = values;
        return filled + LANES;
    }
    for (lane, value) in values.into_iter().enumerate() {
        let Some(draw) = draws.get_mut(filled) else { break };
        *draw = value;
        filled += usize::from(rejected >> lane & 1 == 0);
    }
    filled
}
