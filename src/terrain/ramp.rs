//! The arithmetic of one span: quick cubics in x, and the slow search that stands in where they do not fit.

use crate::num::int::{ROUGH_RECIPROCALS, headroom, mul_q16};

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
    #[inline(always)]
    pub(super) fn of(number: u32) -> Self {
        let shift = headroom(number);
        let top = number.wrapping_shl(shift) >> 16 | 0x8000;
        let rough = i32::from(ROUGH_RECIPROCALS[(top >> 8) as usize % 128]);
        // A step of Newton's method, which always falls short, and one more unit if that fits.
        let shortfall = |guess: i32| i32::MIN.wrapping_sub(guess.wrapping_mul(top as i32));
        let close = rough + (((shortfall(rough) >> 9) * rough) >> 22);
        Self { mantissa: close as u32 + u32::from(shortfall(close) >= top as i32), shift }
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

/// A cubic in a Q16 `u` of 0 to 1, which starts at 0 and takes three short multiplies.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    /// Of `u`, `u²` and `u³`. Their sizes add up to under 2^15.
    pub terms: [i32; 3],
    /// How far right a term times `u` shifts to be raw: 0 to 16.
    pub shift: u32,
}

impl Ramp {
    /// The Hermite cubic with this raw `rise` and these derivatives at its ends, all under 2^26.
    #[inline(always)]
    pub(super) fn new(rise: i32, at_start: i32, at_end: i32) -> Self {
        let cube = at_start + at_end - 2 * rise;
        let size =
            at_start.unsigned_abs() + (rise - at_start - cube).unsigned_abs() + cube.unsigned_abs();
        // The margin is for rounding.
        let dropped = 17_u32.saturating_sub(headroom(size + (size >> 8))).min(16);
        let short = |term: i32| (((term << 1) >> dropped) + 1) >> 1;
        let (linear, cube) = (short(at_start), short(cube));
        Self { terms: [linear, short(rise) - linear - cube, cube], shift: 16 - dropped }
    }

    #[inline(always)]
    pub(super) const fn at(&self, u: u32) -> i32 {
        let ([linear, square, cube], u) = (self.terms, u as i32);
        let inner = square.wrapping_add(cube.wrapping_mul(u) >> 16);
        linear.wrapping_add(inner.wrapping_mul(u) >> 16).wrapping_mul(u).wrapping_shr(self.shift)
    }
}

/// How far through a span's `t` a Q16 `u` across its width is: `u + u * (1 - u) * (lead + change * u)`.
#[derive(Clone, Copy)]
pub(super) struct Warp {
    pub lead: i32,
    pub change: i32,
}

impl Warp {
    /// The fraction bits of both terms, which are between -1 and 1.
    pub(super) const BITS: u32 = 10;

    /// In Q16.
    #[inline(always)]
    pub(super) const fn at(self, u: u32) -> u32 {
        let factor = (self.lead << 4).wrapping_add(self.change.wrapping_mul(u as i32) >> 12);
        let arch = u.wrapping_mul(WHOLE.wrapping_sub(u)) >> 16;
        u.wrapping_add_signed(factor.wrapping_mul(arch as i32) >> (Self::BITS + 4))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_reciprocal_is_within_one_and_never_over() {
        for top in 0x8000..=0xffff {
            let (exact, found) = ((1 << 31) / top, Reciprocal::of(top).mantissa);
            assert!(found == exact || found + 1 == exact && top != 0x8000, "{top}");
        }
    }
}
