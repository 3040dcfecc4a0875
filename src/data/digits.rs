//! The short decimal numbers that fill most large files, with all their digits read at once.

use std::ops::Range;

use wide::bytemuck::cast;
use wide::{i8x16, i16x8, i32x8, u8x16};

pub(super) const LONGEST_SHORT: usize = 15;
const POWERS_OF_TEN: [f64; 15] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
const LANES: i8x16 = i8x16::from_array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

/// A cell of up to 15 digits and marks, with or without a minus; NaN for an empty one; None for any other, and near the end of the text.
/// The digits and the power of ten are both exact as floats, so their quotient is correctly rounded.
#[inline(always)]
pub(super) fn parse_short<const MARK: u8>(text: &[u8], Range { start, end }: Range<usize>) -> Option<f64> {
    let window: &[u8; 17] = text.get(start..)?.first_chunk()?;
    let sign = usize::from(window[0] == b'-');
    let (bytes, length): (&[u8; 16], _) = (window[sign..].first_chunk()?, (end - start).wrapping_sub(sign));
    if !(1..=LONGEST_SHORT).contains(&length) {
        return (start == end).then_some(f64::NAN);
    }
    let digits = u8x16::from_array(*bytes) - u8x16::splat(b'0');
    let inside = (1 << length) - 1;
    let others = !digits.min(u8x16::splat(9)).simd_eq(digits).to_bitmask() & inside;
    let marks = u8x16::from_array(*bytes).simd_eq(u8x16::splat(MARK)).to_bitmask();
    let (whole, count) = ((others | (inside + 1)).trailing_zeros() as usize, length - others.count_ones() as usize);
    if others & (!marks | others.wrapping_sub(1)) != 0 || count == 0 {
        return None;
    }
    // The digits move to the last lanes, closing over the mark. A negative index gives 0.
    let places = LANES + i8x16::splat(count as i8 - 16);
    let value = join(digits.shuffle_zeroing(cast(places - places.simd_gt(i8x16::splat(whole as i8 - 1)))));
    Some((value * (1 - 2 * sign as i64)) as f64 / POWERS_OF_TEN.get(count - whole)?)
}

/// Joins neighbours into numbers of two digits, then of four, eight and sixteen.
#[inline(always)]
fn join(digits: u8x16) -> i64 {
    let neighbours: i16x8 = cast(digits);
    let twos: i16x8 = (neighbours & i16x8::splat(0xFF)) * i16x8::splat(10) + (neighbours >> 8);
    let fours = twos.dot(cast([[100i16, 1]; 4]));
    let [high, low, ..] =
        i16x8::from_i32x8_saturate(cast::<_, i32x8>([fours; 2])).dot(cast([[10_000i16, 1]; 4])).to_array();
    i64::from(high) * 100_000_000 + i64::from(low)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn short(cell: &str) -> Option<f64> {
        parse_short::<b'.'>(format!("7,{cell},{:9<20}", "").as_bytes(), 2..2 + cell.len())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn short_numbers_are_those_of_the_standard_library(cell in "-?([0-9]{1,7}\\.[0-9]{0,7}|[0-9]{1,15}|\\.[0-9]{1,14})") {
            prop_assert_eq!(short(&cell), cell.parse().ok());
        }

        #[test]
        fn any_other_cell_is_passed_over_or_read_right(cell in "[-0-9./:eé ]{0,3}[0-9]{0,10}[-0-9./:e ]{0,3}[0-9]{0,10}") {
            prop_assert!(short(&cell).is_none_or(|value| cell.parse().map_or(cell.is_empty() && value.is_nan(), |plain: f64| plain == value)));
        }
    }
}
