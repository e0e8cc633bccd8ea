//! The arithmetic of one span: quick cubics in x, and the slow search that stands in where they do not fit.

use crate::num::int::{headroom, mul_q16};

/// All of a Q16 fraction.
pub(super) const WHOLE: u32 = 1 << 16;

/// `value * fraction` for a Q24 `fraction` of 0 to 1, within 3.
#[inline(always)]
pub(super) const fn mul_q24(value: i32, fraction: u32) -> i32 {
    mul_q16(value, fraction >> 8).wrapping_add(((value >> 16) * (fraction & 0xff) as i32) >> 8)
}

/// `value * 2^shift`, saturating or rounding to nearest.
#[inline(always)]
pub(super) const fn shifted(value: i32, shift: i32) -> i32 {
    if shift < -31 {
        0
    } else if shift < 0 {
        (value >> (-1 - shift)).saturating_add(1) >> 1
    } else {
        let shift = if shift < 31 { shift } else { 31 };
        if (value << shift) >> shift == value { value << shift } else { (value >> 31) ^ i32::MAX }
    }
}

/// One over a number, to 15 bits and never too large.
#[derive(Clone, Copy)]
pub(super) struct Reciprocal {
    /// 2^31 over the number's top 16 bits: 2^15 to 2^16.
    pub mantissa: u32,
    /// How far left the number shifts to fill 32 bits.
    pub shift: u32,
}

impl Reciprocal {
    /// 0 counts as 1.
    #[inline(never)]
    pub(super) fn of(number: u32) -> Self {
        let shift = headroom(number);
        Self { mantissa: (1 << 31) / (number.wrapping_shl(shift) >> 16 | 0x8000), shift }
    }

    /// `part / number` in Q16, for a `part` no larger than the number.
    #[inline(always)]
    pub(super) const fn fraction(self, part: u32) -> u32 {
        (part.wrapping_shl(self.shift) >> 16).wrapping_mul(self.mantissa) >> 15
    }

    /// `numerator / number` in Q16, saturating. The number should be over 2^16, or else the numerator.
    #[inline(always)]
    pub(super) const fn ratio(self, numerator: i32) -> i32 {
        shifted(mul_q16(numerator, self.mantissa), self.shift as i32 - 15)
    }
}

/// How a cubic from `u` = 0 to 1 departs from its chord: by `u * (1 - u) * (lead + change * u)`.
#[derive(Clone, Copy)]
pub(super) struct Bulge {
    /// `lead` in the high half and `change` in the low.
    pub terms: i32,
    /// How far right a term in Q16 shifts to be in the cubic's own format: 0 to 16.
    pub shift: u32,
}

impl Bulge {
    /// The bits of a term, besides its sign.
    const TERM_BITS: u32 = 14;

    /// From how much steeper than its chord the cubic is at each end, both under 2^28.
    #[inline(never)]
    pub(super) fn new(at_start: i32, at_end: i32) -> Self {
        let change = at_start.wrapping_add(at_end).wrapping_neg();
        let bits = 32 - headroom(at_start.unsigned_abs() | change.unsigned_abs());
        let dropped = bits.saturating_sub(Self::TERM_BITS).min(16);
        Self {
            terms: (at_start >> dropped) << 16 | (change >> dropped) & 0xffff,
            shift: 16 - dropped,
        }
    }

    /// The cubic that goes from 0 to `rise`, at a Q16 `u`.
    #[inline(always)]
    pub(super) const fn ramp(self, rise: i32, u: u32) -> i32 {
        let change = (self.terms as i16 as i32).wrapping_mul(u as i32) >> 16;
        let bulge = ((self.terms >> 16) + change).wrapping_mul(WHOLE.wrapping_sub(u) as i32);
        mul_q16(rise.wrapping_add(bulge.wrapping_shr(self.shift)), u)
    }
}

/// Where from `low` to `high` a rising `function` reaches `target`: `halvings` of the range, and then a straight line.
#[inline(never)]
pub(super) fn solve(
    (mut low, mut high): (u32, u32),
    halvings: u32,
    target: i32,
    function: &dyn Fn(u32) -> i32,
) -> u32 {
    let (mut below, mut above) = (function(low), function(high));
    if target <= below || target >= above {
        return if target <= below { low } else { high };
    }
    for _ in 0..halvings {
        let middle = low.midpoint(high);
        let value = function(middle);
        if value <= target {
            (low, below) = (middle, value)
        } else {
            (high, above) = (middle, value)
        }
    }
    let fraction = Reciprocal::of(above.abs_diff(below)).fraction(target.abs_diff(below));
    low.wrapping_add(mul_q16(high.wrapping_sub(low) as i32, fraction) as u32)
}
