//! Scaling in 32 bits, for the step that changes piece.

use crate::num::Float;
use crate::num::int::{mul_halves, to_halves};
use crate::num::no_overflow::int32;

/// More than [`roughly_times`] is off, there and back, in units of the coarser of the two distances.
pub(super) const ROUGH_ERROR: i32 = 32;

/// The power of two that multiplies a factor's mantissa.
#[inline(always)]
pub(super) const fn exponent(factor: Float) -> i32 {
    int32::minus(30, factor.to_parts()[1])
}

/// How many bits a length may gain from a factor.
#[inline(always)]
pub(super) const fn growth(factor: Float) -> u32 {
    positive_part(exponent(factor))
}

#[inline(always)]
pub(super) const fn positive_part(value: i32) -> u32 {
    (value & !(value >> 31)) as u32
}

/// `value * 2^exponent`, wrapping or rounded down.
#[inline(always)]
pub(super) const fn shifted(value: i32, exponent: i32) -> i32 {
    // Two shifts, one of them by 0, are quicker than a branch.
    let up = positive_part(exponent);
    value.wrapping_shl(up).wrapping_shr(up.wrapping_sub(exponent as u32))
}

/// [`Float::of`] in a third of the time, wrapping, and less exact.
#[inline(always)]
pub(super) const fn roughly_times(value: i32, factor: Float) -> i32 {
    shifted(mul_halves(value, to_halves(factor.mantissa().to_bits())), exponent(factor))
}
