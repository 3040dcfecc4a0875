//! Elementary functions of eight single-precision numbers, good to about six digits.
//!
//! Those of `wide` take longer, for the infinities and subnormal numbers that these are never given.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, LN_2, LOG2_E};

use wide::bytemuck::cast;
use wide::{f32x8, i32x8};

const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;

/// By Horner's rule, with the constant term first.
#[inline(always)]
fn polynomial<const TERMS: usize>(x: f32x8, coefficients: [f32; TERMS]) -> f32x8 {
    let highest = f32x8::splat(coefficients[TERMS - 1]);
    coefficients[..TERMS - 1].iter().rev().fold(highest, |sum, &coefficient| sum * x + coefficient)
}

/// For a positive x = 2^k m with m within a factor of sqrt(2) of 1. ln m = 2 artanh((m - 1) / (m + 1)).
#[inline(always)]
pub fn ln(x: f32x8) -> f32x8 {
    let bits: i32x8 = cast(x);
    let k = (bits - FRAC_1_SQRT_2.to_bits() as i32) >> MANTISSA_BITS;
    let m: f32x8 = cast(bits - (k << MANTISSA_BITS));
    let s = (m - 1.0) / (m + 1.0);
    f32x8::from_i32x8(k) * LN_2 + s * polynomial(s * s, [2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0])
}

/// For x = k ln 2 + r within ±80, by the series of e^r.
#[inline(always)]
pub fn exp(x: f32x8) -> f32x8 {
    // Adding this rounds to a whole number, and leaves it in the low bits.
    const ROUNDER: f32 = (3 << (MANTISSA_BITS - 1)) as f32;
    let rounded = x * LOG2_E + ROUNDER;
    let r = x - (rounded - ROUNDER) * LN_2;
    let series = polynomial(r, [1.0, 1.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0]);
    cast(cast::<_, i32x8>(series) + (cast::<_, i32x8>(rounded) << MANTISSA_BITS))
}

/// The sine and cosine of 2π (turn - 1/2), for a turn from 0 to 1: the series at a quarter of the angle, doubled twice.
#[inline(always)]
pub fn sin_cos(turn: f32x8) -> (f32x8, f32x8) {
    let x = (turn - 0.5) * FRAC_PI_2;
    let sine = x * polynomial(x * x, [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0]);
    let cosine = polynomial(x * x, [1.0, -1.0 / 2.0, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0]);
    let double = |(sine, cosine): (f32x8, f32x8)| ((sine + sine) * cosine, 1.0 - (sine + sine) * sine);
    double(double((sine, cosine)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_match_double_precision() {
        for step in 1..=100_000 {
            let unit = step as f32 / 100_000.0;
            let check = |found: f32x8, expected: f64, tolerance: f64| {
                assert!(
                    (f64::from(found.to_array()[0]) - expected).abs() <= tolerance,
                    "{unit}: {found} for {expected}"
                );
            };
            for x in [unit, unit.powi(6), 1.0 / unit] {
                check(ln(x.into()), f64::from(x).ln(), 4e-7 * f64::from(x).ln().abs());
            }
            let x = -60.0 * unit;
            check(exp(x.into()), f64::from(x).exp(), 1e-7 * f64::from(4.0 - x) * f64::from(x).exp());
            let ((sine, cosine), angle) = (sin_cos(unit.into()), std::f64::consts::TAU * (f64::from(unit) - 0.5));
            check(sine, angle.sin(), 1e-6);
            check(cosine, angle.cos(), 1e-6);
        }
    }
}
