//! The length and direction of a pair of integers.

use super::hints::rarely;
use super::int::{headroom, interpolate, mul_q16, mul_wide, ratio_q30, sqrt};
use super::{Q15, Q30, Reciprocal};

#[inline(always)]
pub(crate) fn dot([a, b]: [i32; 2], [c, d]: [i32; 2]) -> i64 {
    mul_wide(a, c).saturating_add(mul_wide(b, d))
}

#[inline(always)]
pub(crate) fn cross([a, b]: [i32; 2], [c, d]: [i32; 2]) -> i64 {
    mul_wide(a, d).saturating_sub(mul_wide(b, c))
}

/// Rounded to nearest.
pub(crate) fn length(vector: [i32; 2]) -> u32 {
    sqrt(dot(vector, vector) as u64)
}

/// Within 2^-28. Zero stays zero.
pub(crate) fn unit([x, y]: [i32; 2]) -> [Q30; 2] {
    // A short vector's length has too few bits to divide by.
    let shift = headroom(x.unsigned_abs() | y.unsigned_abs()).saturating_sub(1);
    let (x, y) = (x << shift, y << shift);
    let length = length([x, y]);
    [Q30::from_bits(ratio_q30(x, length)), Q30::from_bits(ratio_q30(y, length))]
}

/// Squares from 2^28 to 2^31 index [`INVERSE_ROOTS`] by their top bits.
const SQUARE_INDEX_SHIFT: u32 = 24;
const FIRST_SQUARE_INDEX: usize = 16;

/// Entry `i` is `2 / sqrt(16 + i)` in Q16, lowered a little so that interpolation errs both ways.
static INVERSE_ROOTS: [u16; 114] = {
    let mut table = [0; 114];
    let mut i = 0;
    while i < table.len() {
        let square = (FIRST_SQUARE_INDEX + i) as u64;
        let root = ((1 << 50) / square).isqrt();
        table[i] = ((root - root / (16 * square * square) + 128) >> 8) as u16;
        i += 1;
    }
    table
};

/// The length, the unit vector and one over the length (within 2^-11) of a vector that is not negative, with no divide and
/// no root. Zero points along +x.
///
/// A table of inverse square roots gives a rough direction. The length is the vector's projection on that, in which the
/// direction's error counts only when squared. A step of Newton's method then corrects both.
#[inline(always)]
pub(crate) fn quick_norm([x, y]: [u32; 2]) -> (u32, [Q15; 2], Reciprocal) {
    if x | y == 0 {
        rarely();
        return (0, [Q15::ONE, Q15::ZERO], Reciprocal { mantissa: 0, shift: 0 });
    }
    let shift = headroom(x | y);
    let (x, y) = (((x << shift) >> 2) as i32, ((y << shift) >> 2) as i32);
    let (short_x, short_y) = (x >> 15, y >> 15);
    let square = (short_x * short_x + short_y * short_y) as u32;
    let index = ((square >> SQUARE_INDEX_SHIFT) as usize).wrapping_sub(FIRST_SQUARE_INDEX);
    let inverse = interpolate(&INVERSE_ROOTS, index, (square >> 10) as i32 & 0x3fff, 14);
    let (rough_x, rough_y) = ((short_x * inverse) >> 14, (short_y * inverse) >> 14);

    // How much longer than 1 the rough direction is, in Q24: half of what its square is over 1.
    let excess = (rough_x * rough_x + rough_y * rough_y - Q30::ONE.to_bits()) >> 7;
    let half = mul_q16(x, rough_x as u32) + mul_q16(y, rough_y as u32) + 1;
    let half = (half - (((half >> 14) * excess) >> 10)) as u32;
    let length = if shift < 4 { half << (3 - shift) } else { ((half >> (shift - 4)) + 1) >> 1 };
    let unit = |rough: i32| Q15::from_bits(rough - ((rough * excess + (1 << 23)) >> 24));
    let inverse = Reciprocal { mantissa: 2 * inverse as u32, shift };
    (length, [unit(rough_x), unit(rough_y)], inverse)
}
