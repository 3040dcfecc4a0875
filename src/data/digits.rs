//! The plain decimal numbers that fill most large files, with many digits read at once.

use std::hint::black_box;
use std::ops::Range;

use wide::bytemuck::cast;
use wide::{i16x8, i32x8, u8x16};

use super::Decimal;

/// The characters that are read at once. So many digits are exact as a float.
const RUN: usize = 15;
/// 5^k and 10^k, as far as they are exact as floats.
const POWERS: [(u64, f64); 23] = {
    let (mut powers, mut k) = ([(1, 1.0); 23], 1);
    while k < powers.len() {
        powers[k] = (powers[k - 1].0 * 5, powers[k - 1].1 * 10.0);
        k += 1;
    }
    powers
};
/// By the place of the mark and the count of digits, the lanes that bring the digits to the end and close over the
/// mark. A lane past the last gives 0.
static CLOSINGS: [[[u8; 16]; 16]; 16] = {
    let (mut closings, mut at) = ([[[u8::MAX; 16]; 16]; 16], 0);
    while at < 16 * 16 * 16 {
        let (whole, count, digit) = (at / 256, at / 16 % 16, at % 16);
        if digit < count {
            closings[whole][count][16 - count + digit] = (digit + (digit >= whole) as usize) as u8;
        }
        at += 1;
    }
    closings
};

/// V8 builds a vector constant anew at each use, so these are hidden from the compiler.
#[derive(Clone, Copy)]
pub(super) struct Digits {
    mark: u8x16,
    zero: u8x16,
    nine: u8x16,
    /// What joins neighbours into numbers of two digits, of four and of eight.
    factors: [i16x8; 3],
}

impl Digits {
    pub fn new(decimal: Decimal) -> Digits {
        let [mark, zero, nine] = [if decimal == Decimal::Point { b'.' } else { b',' }, b'0', 9].map(u8x16::splat);
        let factors = [i16x8::splat(10 * 256 + 1), cast([[100i16, 1]; 4]), cast([[10_000i16, 1]; 4])];
        black_box(Digits { mark, zero, nine, factors })
    }

    /// The nearest float to a cell of up to 18 significant digits, a mark and a minus; NaN for an empty cell. None for
    /// any other, and near the end of the text.
    #[inline(always)]
    pub fn parse(&self, text: &[u8], Range { start, end }: Range<usize>) -> Option<f64> {
        let window: &[u8; 32] = text.get(start..)?.first_chunk()?;
        let sign = usize::from(window[0] == b'-');
        let length = (end - start).wrapping_sub(sign);
        let size = if (1..=RUN).contains(&length) {
            let (digits, decimals) = self.run(window[sign..].first_chunk()?, length)?;
            digits as f64 / POWERS.get(decimals.unwrap_or(0))?.1
        } else if (RUN..2 * RUN).contains(&length) {
            let (digits, decimals) = self.run(window[sign..].first_chunk()?, RUN)?;
            let (rest, None) = self.run(window[sign + RUN..].first_chunk()?, length - RUN)? else { return None };
            let (fives, tens) = POWERS[length - RUN];
            (digits as f64 * tens < 9e18).then_some(())?;
            quotient(digits * (fives << (length - RUN)) as i64 + rest, decimals? + length - RUN)?
        } else {
            return (start == end).then_some(f64::NAN);
        };
        // Adding 0 turns -0 into 0.
        Some(f64::from_bits(size.to_bits() | (sign as u64) << 63) + 0.0)
    }

    /// The digits among the first `length` bytes as a whole number, and how many follow the mark if there is one.
    #[inline(always)]
    fn run(&self, bytes: &[u8; 16], length: usize) -> Option<(i64, Option<usize>)> {
        let (bytes, inside) = (u8x16::from_array(*bytes), (1 << length) - 1);
        let digits = bytes - self.zero;
        let others = !digits.min(self.nine).simd_eq(digits).to_bitmask() & inside;
        let (whole, count) = ((others | (inside + 1)).trailing_zeros() as usize, length - usize::from(others != 0));
        if others & (!bytes.simd_eq(self.mark).to_bitmask() | others.wrapping_sub(1)) != 0 || count == 0 {
            return None;
        }
        let value = self.join(digits.shuffle_zeroing(u8x16::from_array(CLOSINGS[whole % 16][count % 16])));
        Some((value, (others != 0).then(|| count - whole)))
    }

    #[inline(always)]
    fn join(&self, digits: u8x16) -> i64 {
        let [to_twos, to_fours, to_eights] = self.factors;
        // The high byte of (a + 256 b)(256 × 10 + 1) is 10 a + b.
        let twos: i16x8 = (cast::<_, i16x8>(digits) * to_twos) >> 8;
        let fours = i16x8::from_i32x8_saturate(cast::<_, i32x8>([twos.dot(to_fours); 2]));
        let [high, low, ..] = fours.dot(to_eights).to_array();
        i64::from(high) * 100_000_000 + i64::from(low)
    }
}

/// digits / 10^k, correctly rounded. The floats' quotient M 2^e is within 1.5 units of its last place, so its error
/// in those units, (digits 2^(-e-k) - M 5^k) / 5^k, has a numerator small enough to be exact modulo 2^64.
#[inline(always)]
fn quotient(digits: i64, k: usize) -> Option<f64> {
    let &(fives, tens) = POWERS.get(k)?;
    let bits = (digits as f64 / tens).to_bits();
    // Below a power of two the units are smaller.
    let mantissa = Some(bits & ((1 << 52) - 1)).filter(|&fraction| fraction != 0)? | 1 << 52;
    let shifted = (digits as u64).unbounded_shl(1075u32.checked_sub((bits >> 52) as u32 + k as u32)?);
    let twice_error = 2 * shifted.wrapping_sub(mantissa.wrapping_mul(fives)) as i64;
    Some(f64::from_bits(bits + u64::from(twice_error > fives as i64) - u64::from(twice_error < -(fives as i64))))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn quickly(cell: &str) -> Option<f64> {
        Digits::new(Decimal::Point).parse(format!("7,{cell},{:9<40}", "").as_bytes(), 2..2 + cell.len())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn short_numbers_are_those_of_the_standard_library(cell in "-?([0-9]{1,7}\\.[0-9]{0,7}|[0-9]{1,15}|\\.[0-9]{1,14})") {
            prop_assert_eq!(quickly(&cell), cell.parse().ok());
        }

        #[test]
        fn long_numbers_are_correctly_rounded(cell in "-?([0-9]{1,4}\\.[0-9]{13,14}|[1-9]\\.[0-9]{15,17}|0\\.0{0,4}[1-9][0-9]{14,17})") {
            prop_assert_eq!(quickly(&cell), cell.parse().ok());
        }

        #[test]
        fn so_are_those_half_way_between_floats(bits in 0x3F60_0000_0000_0000..0x4130_0000_0000_0000_u64, near_power: bool, nudge in -1..=1_i64) {
            let bits = if near_power { (bits >> 52 << 52) - 3 + bits % 7 } else { bits };
            let decimals = (17.0 - f64::from_bits(bits).log10().floor()) as usize;
            let digits = |bits: u64| format!("{:.decimals$}", f64::from_bits(bits)).replace('.', "").parse::<i64>().unwrap();
            let middle = format!("{:01$}", (digits(bits) + digits(bits + 1)) / 2 + nudge, decimals + 1);
            let cell = format!("{}.{}", &middle[..middle.len() - decimals], &middle[middle.len() - decimals..]);
            prop_assert!(quickly(&cell).map_or(near_power, |value| Ok(value) == cell.parse()), "{cell}");
        }

        #[test]
        fn any_other_cell_is_passed_over_or_read_right(cell in "[-0-9./:eé ]{0,3}[0-9]{0,16}[-0-9./:e ]{0,3}[0-9]{0,16}") {
            prop_assert!(quickly(&cell).is_none_or(|value| cell.parse().map_or(cell.is_empty() && value.is_nan(), |plain: f64| plain == value)));
        }
    }
}
