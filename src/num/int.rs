//! Integer arithmetic for processors with no divide and no long multiply.

use super::hints::rarely;
use super::no_overflow::{int32, int64, uint32};

/// ARM cores with no atomics run Thumb-1, where a 64-bit product is a slow library call.
const LACKS_LONG_MULTIPLY: bool = cfg!(all(target_arch = "arm", not(target_has_atomic = "32")));

/// `value * fraction / 65,536`, rounded down, for a `fraction` of 0 to 65,536.
#[inline(always)]
pub(crate) const fn mul_q16(value: i32, fraction: u32) -> i32 {
    let high = int32::times(value >> 16, fraction as i32);
    let low = uint32::times(value as u32 & 0xffff, fraction) >> 16;
    int32::plus(high, low as i32)
}

/// The whole product.
#[inline]
pub(crate) const fn mul_wide(a: i32, b: i32) -> i64 {
    if LACKS_LONG_MULTIPLY { mul_wide_by_halves(a, b) } else { a as i64 * b as i64 }
}

const fn mul_wide_by_halves(a: i32, b: i32) -> i64 {
    let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xffff, b >> 16, b & 0xffff);
    let low = a_low as u32 * b_low as u32;
    let first = a_high * b_low + (low >> 16) as i32;
    let second = a_low * b_high + (first & 0xffff);
    let high = a_high * b_high + (first >> 16) + (second >> 16);
    (high as i64) << 32 | ((second as u32) << 16 | low & 0xffff) as i64
}

/// `value * ratio` for a Q30 `ratio` of -1 to 1, rounded to nearest.
#[inline]
pub(crate) const fn mul_q30(value: i32, ratio: i32) -> i32 {
    saturate(round_shift(mul_wide(value, ratio), 30))
}

/// A Q30 ratio of -1 to 1 as two signed halves, ready for [`mul_halves`]. The high half takes the low one's carry.
pub(crate) const fn to_halves(ratio: i32) -> i32 {
    ratio.wrapping_add((ratio & 0x8000) << 1)
}

/// `value` times a ratio from [`to_halves`], in three short multiplies: within 3, and exact for 0 and ±1.
#[inline(always)]
pub(crate) const fn mul_halves(value: i32, halves: i32) -> i32 {
    let (whole, fraction, high, low) =
        (value >> 16, value & 0xffff, halves >> 16, halves as i16 as i32);
    let fine = (fraction * high).wrapping_add(whole * low).wrapping_add(1 << 13) >> 14;
    ((whole * high) << 2).wrapping_add(fine)
}

/// `start + step * count`, saturating, in two short multiplies.
#[inline(never)]
pub(crate) const fn add_repeatedly(start: i32, step: i32, count: i16) -> i32 {
    let low = ((step & 0xffff) * count as i32).wrapping_add(start & 0xffff);
    let high = (step >> 16) * count as i32 + (start >> 16) + (low >> 16);
    if high as i16 as i32 == high { high << 16 | low & 0xffff } else { (high >> 31) ^ i32::MAX }
}

/// `value / 2^shift` rounded to nearest, ties up, for a `shift` of 1 to 63.
#[inline(always)]
pub(crate) const fn round_shift(value: i64, shift: u32) -> i64 {
    int64::plus(int64::div_pow2(value, uint32::minus(shift, 1)), 1) >> 1
}

/// `value * 2^exponent`, saturating or rounding to nearest.
#[inline(always)]
pub(crate) const fn scale_by_pow2(value: i32, exponent: i32) -> i32 {
    if exponent < -31 {
        0
    } else if exponent < 0 {
        (value >> (-1 - exponent)).saturating_add(1) >> 1
    } else {
        let shift = if exponent < 31 { exponent } else { 31 };
        if (value << shift) >> shift == value { value << shift } else { (value >> 31) ^ i32::MAX }
    }
}

/// The raw number that an `f32` would make of `raw`: 24 significant bits, ties to even.
pub(crate) const fn nearest_f32(raw: i32) -> i32 {
    let size = raw.unsigned_abs();
    let step = f32_step(size);
    let is_odd = step > 1 && size & step != 0;
    let size = ((size + (step - 1) / 2 + is_odd as u32) & !(step - 1)) as i64;
    saturate(if raw < 0 { -size } else { size })
}

/// The gap between the `f32`s near a whole number of this size, or 1 if that is more.
#[inline(always)]
pub(crate) const fn f32_step(size: u32) -> u32 {
    1 << (u32::BITS - f32::MANTISSA_DIGITS).saturating_sub(headroom(size))
}

/// `amount * part / whole`, within 1, with `part` held to `0..=whole`.
pub(crate) fn exact_share(amount: i32, part: i64, whole: i64) -> i32 {
    let (part, whole) = (clamp(part, 0, whole) as u64, whole.max(0) as u64);
    let spare = if whole >> 32 == 0 { 0 } else { 32 - headroom((whole >> 32) as u32) };
    let (part, whole) = ((part >> spare) as u32, (whole >> spare) as u32);
    div_round(i64::from(amount) * i64::from(part), whole) as i32
}

/// The nearest `i32`.
#[inline(always)]
pub(crate) const fn saturate(value: i64) -> i32 {
    if value as i32 as i64 == value { value as i32 } else { (value >> 63) as i32 ^ i32::MAX }
}

macro_rules! division {
    ($(#[$doc:meta])* $name:ident, $by_bits:ident, $word:ty) => {
        $(#[$doc])*
        pub(crate) const fn $name(numerator: $word, denominator: u32) -> ($word, $word) {
            match denominator as $word {
                0 => (0, numerator),
                denominator if LACKS_LONG_MULTIPLY => $by_bits(numerator, denominator),
                denominator => (numerator / denominator, numerator % denominator),
            }
        }

        const fn $by_bits(mut rest: $word, denominator: $word) -> ($word, $word) {
            let (mut multiple, mut quotient) = (denominator, 0);
            while multiple <= rest >> 1 {
                multiple <<= 1;
            }
            while multiple >= denominator {
                quotient <<= 1;
                if rest >= multiple {
                    rest -= multiple;
                    quotient |= 1;
                }
                multiple >>= 1;
            }
            (quotient, rest)
        }
    };
}

division! {
    /// Quotient and remainder, in time that grows with the quotient's bits. Dividing by 0 gives `(0, numerator)`.
    ///
    /// A tenth the size of the compiler's routine, and quicker for the small quotients of laps and ratios.
    div_rem, div_rem_by_bits, u64
}

division! {
    /// [`div_rem`] in 32 bits.
    div_rem_narrow, div_rem_narrow_by_bits, u32
}

/// [`div_rem_narrow`] for a path that runs every frame. On the GBA, it saves about 150 cycles a division.
#[inline(always)]
pub(crate) fn quick_div_rem(numerator: u32, denominator: u32) -> (u32, u32) {
    if LACKS_LONG_MULTIPLY && !cfg!(compact) {
        div_rem_by_nibbles(numerator, denominator)
    } else {
        div_rem_narrow(numerator, denominator)
    }
}

/// Long division, with four bits of the quotient in each turn of the loop.
#[inline(never)]
fn div_rem_by_nibbles(mut rest: u32, denominator: u32) -> (u32, u32) {
    if denominator == 0 {
        return (0, rest);
    }
    let (mut multiple, mut quotient) = (denominator, 0);
    while multiple <= rest >> 4 {
        multiple <<= 4;
    }
    while multiple >= denominator {
        quotient <<= 4;
        for bit in [3, 2, 1, 0] {
            if rest >> bit >= multiple {
                // Not rare, but the hint keeps this a branch: Thumb code has no quick way to select a value.
                rarely();
                (rest, quotient) = (rest - (multiple << bit), quotient | 1 << bit);
            }
        }
        multiple >>= 4;
    }
    (quotient, rest)
}

/// `from`, moved toward `to` by a `size` that does not pass it.
#[inline(always)]
pub(crate) const fn toward(from: i32, to: i32, size: u32) -> i32 {
    if to < from { from.wrapping_sub_unsigned(size) } else { from.wrapping_add_unsigned(size) }
}

/// `numerator / denominator` rounded to nearest, ties away from zero. A `denominator` of 0 gives 0.
pub(crate) const fn div_round(numerator: i64, denominator: u32) -> i64 {
    let quotient =
        div_rem(numerator.unsigned_abs() + (denominator >> 1) as u64, denominator).0 as i64;
    if numerator < 0 { quotient.wrapping_neg() } else { quotient }
}

/// `numerator / denominator` in Q30, saturating. A `denominator` of 0 gives 0.
pub(crate) const fn ratio_q30(numerator: i32, denominator: u32) -> i32 {
    let mut rest = numerator.unsigned_abs();
    if denominator == 0 || rest / 2 >= denominator {
        return if denominator == 0 { 0 } else { (numerator >> 31) ^ i32::MAX };
    }
    // Long division, to one bit more than is kept.
    let (mut quotient, mut carry, mut bits) = (0_u32, false, 32);
    while bits > 0 {
        quotient <<= 1;
        if carry || rest >= denominator {
            (rest, quotient) = (rest.wrapping_sub(denominator), quotient | 1);
        }
        (carry, rest, bits) = (rest >> 31 != 0, rest << 1, bits - 1);
    }
    let size = (quotient.saturating_add(1) >> 1) as i32;
    if numerator < 0 { -size } else { size }
}

/// Within 2, with no divide: a third is 0x5555 / 0xffff.
pub(crate) fn one_third(value: i32) -> i32 {
    let short = mul_q16(value.saturating_abs(), 0x5555);
    (short + (short >> 16)) * value.signum()
}

/// Reads a table between entries `index` and `index + 1`, by a `fraction` of `bits` bits, or a little outside them.
/// Both must be in the table.
#[inline(always)]
pub(super) fn interpolate<const N: usize>(
    table: &[u16; N],
    index: usize,
    fraction: i32,
    bits: u32,
) -> i32 {
    if index > N - 2 {
        rarely();
        return 0;
    }
    let (low, high) = (i32::from(table[index]), i32::from(table[index + 1]));
    low + (int32::times(high - low, fraction) >> bits)
}

/// The square root, rounded to nearest, by the schoolbook method in base 2.
pub(crate) const fn sqrt(square: u64) -> u32 {
    let (mut rest, mut root, mut bit) = (square, 0, 1 << 62);
    while bit > rest {
        bit >>= 2;
    }
    while bit != 0 {
        let trial = root | bit;
        root >>= 1;
        if rest >= trial {
            rest -= trial;
            root |= bit;
        }
        bit >>= 2;
    }
    (root as u32).saturating_add((rest > root) as u32)
}

/// How far `value` can be shifted left before it loses a bit; 31 for 0. Quicker and smaller than the compiler's routine.
#[cfg_attr(compact, inline(never))]
#[cfg_attr(not(compact), inline(always))]
pub(crate) const fn headroom(mut value: u32) -> u32 {
    if !LACKS_LONG_MULTIPLY {
        return (value | 1).leading_zeros();
    }
    if !cfg!(compact) {
        return headroom_by_table(value);
    }
    let (mut zeros, mut width) = (0, 16);
    while width > 0 {
        if value >> (32 - width) == 0 {
            value <<= width;
            zeros += width;
        }
        width >>= 1;
    }
    zeros
}

/// About 70 cycles quicker than the loop in Thumb code, for a table of 256 bytes.
#[inline(always)]
const fn headroom_by_table(value: u32) -> u32 {
    const OF_BYTE: [u8; 256] = {
        let (mut table, mut byte) = ([0; 256], 0);
        while byte < table.len() {
            table[byte] = (byte as u8 | 1).leading_zeros() as u8;
            byte += 1;
        }
        table
    };
    let (top, zeros) = if value >> 24 != 0 {
        (value >> 24, 0)
    } else if value >> 16 != 0 {
        (value >> 16, 8)
    } else if value >> 8 != 0 {
        (value >> 8, 16)
    } else {
        rarely();
        (value, 24)
    };
    let table: &[u8; 256] = &OF_BYTE;
    zeros + table[top as u8 as usize] as u32
}

/// `value` held to `low..=high`. Unlike `Ord::clamp` it has no panic to link.
#[inline(always)]
pub(crate) fn clamp<T: Ord>(value: T, low: T, high: T) -> T {
    value.min(high).max(low)
}

/// How many of the numbers `0..count` pass `is_before`, given that those which do come first.
#[inline(always)]
pub(crate) fn count_while(count: usize, is_before: impl Fn(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low + (high - low) / 2;
        if is_before(middle) { low = middle + 1 } else { high = middle }
    }
    low
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every magnitude, with the extremes among them.
    fn any_i32(rng: &mut fastrand::Rng) -> i32 {
        let bits = [i32::MIN, i32::MAX, -1, rng.i32(..), rng.i32(..)][rng.usize(..5)];
        bits >> (rng.u32(..48).saturating_sub(16))
    }

    #[test]
    fn kernels_equal_wide_arithmetic() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200_000 {
            let (a, b, fraction) = (any_i32(&mut rng), any_i32(&mut rng), rng.u32(..=65_536));
            let product = i64::from(a) * i64::from(b);
            assert_eq!(mul_wide_by_halves(a, b), product);
            assert_eq!(i64::from(mul_q16(a, fraction)), (i64::from(a) * i64::from(fraction)) >> 16);
            let count = (b >> 16).max(-32_767) as i16;
            assert_eq!(
                add_repeatedly(b, a, count),
                saturate(i64::from(b) + i64::from(a) * i64::from(count))
            );
            assert!((mul_halves(a / 2, to_halves(b / 2)) - mul_q30(a / 2, b / 2)).abs() <= 3);
            let (numerator, denominator) = (product as u64, any_i32(&mut rng) as u32 | 1);
            let wide = u64::from(denominator);
            assert_eq!(div_rem_by_bits(numerator, wide), (numerator / wide, numerator % wide));
            let ratio = saturate(div_round(i64::from(a) << 30, denominator));
            assert_eq!(ratio_q30(a, denominator).max(-i32::MAX), ratio.max(-i32::MAX));
            let narrow = a as u32;
            for divide in [div_rem_narrow_by_bits, div_rem_by_nibbles] {
                assert_eq!(
                    divide(narrow, denominator),
                    (narrow / denominator, narrow % denominator)
                );
            }
            assert_eq!(div_rem_by_nibbles(narrow, 0), (0, narrow));
            assert_eq!(headroom_by_table(a as u32), (a | 1).leading_zeros());
            assert_eq!(nearest_f32(a), a as f32 as i32);
            let square = product.unsigned_abs();
            assert_eq!(u128::from(sqrt(square)), (u128::from(square) * 4).isqrt().div_ceil(2));
        }
    }
}
