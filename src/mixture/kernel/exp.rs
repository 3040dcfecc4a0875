//! The exponential of log densities, which is much of a pass over few numeric items.

use std::f64::consts::{LN_2, LOG2_E};

use wide::f64x8;

use super::lanes::{Column, chunk, chunks, set_chunk};

/// The lowest log density relative to the likeliest state. It keeps later products off the slow subnormal numbers.
const LOWEST_LN_RATIO: f64 = -300.0;
/// Adding this rounds a number to a whole one, which is left in the lowest bits.
const ROUNDER: f64 = (3_u64 << 51) as f64;
const MANTISSA_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// Turns each value into exp(value - top), to within about as much as the rounding of that difference changes it.
///
/// With x = n ln 2 + r, exp(x) is 2^n times the [6/6] Padé approximant of exp(r), whose error is under 1e-18.
/// Two short loops overlap their iterations better than one long one.
pub(super) fn exp_of_ratios(values: &mut Column, tops: &Column, patterns: usize, room: &mut Column) {
    for index in chunks(patterns) {
        let x = (chunk(values, index) - chunk(tops, index)).fast_max(f64x8::splat(LOWEST_LN_RATIO));
        let rounded = x * LOG2_E + ROUNDER;
        set_chunk(room, index, rounded);
        set_chunk(values, index, x - (rounded - ROUNDER) * LN_2);
    }
    for index in chunks(patterns) {
        let r = chunk(values, index);
        let square = r * r;
        let fourth = square * square;
        let even = (square + 840.0) * fourth + (square * 75_600.0 + 665_280.0);
        let odd = (fourth * 42.0 + (square * 10_080.0 + 332_640.0)) * r;
        let exponents = chunk(room, index).to_bits() << MANTISSA_BITS;
        set_chunk(values, index, f64x8::from_bits(((even + odd) / (even - odd)).to_bits() + exponents));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mixture::kernel::lanes::ZEROS;
    use crate::mixture::sample::BATCH;

    #[test]
    fn it_agrees_with_the_library_down_to_the_lowest_ratio() {
        for spacing in [0.0, 1e-9, 0.003, 0.11, 2.3, 1e9] {
            let given: Column = std::array::from_fn(|at| at as f64 * -spacing);
            let (mut values, mut room) = (given, ZEROS);
            exp_of_ratios(&mut values, &ZEROS, BATCH, &mut room);
            for (found, x) in values.iter().zip(given.map(|x| x.max(LOWEST_LN_RATIO))).take(BATCH) {
                assert!((found / x.exp() - 1.0).abs() <= f64::EPSILON * (3.0 - x), "exp({x}) is not {found}");
            }
        }
    }
}
