//! Dividing with no divide instruction.

use super::int::{ROUGH_RECIPROCALS, headroom, mul_q16, scale_by_pow2};
use super::{NoOverflow, Q16};

/// One over a number: `mantissa * 2^(shift - 47)`.
#[derive(Clone, Copy)]
pub(crate) struct Reciprocal {
    /// 2^31 over the number's top 16 bits: 2^15 to 2^16.
    pub mantissa: u32,
    /// How far left the number shifts to fill 32 bits.
    pub shift: u32,
}

impl Reciprocal {
    /// Within 0.4%, straight from a table.
    #[inline(always)]
    pub(crate) fn rough(number: u32) -> Self {
        let shift = headroom(number);
        let index = (number.mul_pow2(shift) >> 24) as usize % ROUGH_RECIPROCALS.len();
        Self { mantissa: ROUGH_RECIPROCALS[index].into(), shift }
    }

    /// To 15 bits, by a step of Newton's method, and never too large. 0 counts as 1.
    #[inline(always)]
    pub(crate) fn of(number: u32) -> Self {
        let Self { mantissa, shift } = Self::rough(number);
        let (rough, top) = (mantissa as i32, (number.mul_pow2(shift) >> 16 | 0x8000) as i32);
        // 2^31 less a product that is near it, so the wrapping cancels.
        let shortfall = |guess: i32| i32::MIN.wrapping_sub(guess.wrapping_mul(top));
        let close = rough + (((shortfall(rough) >> 9) * rough) >> 22);
        // Newton's method always falls short here, so one more unit may fit.
        Self { mantissa: close as u32 + u32::from(shortfall(close) >= top), shift }
    }

    /// `part / number`, for a `part` no larger than the number. A larger one gives nonsense, but never panics.
    #[inline(always)]
    pub(crate) const fn fraction(self, part: u32) -> Q16 {
        let top = part.wrapping_shl(self.shift) >> 16;
        Q16::from_bits((top.wrapping_mul(self.mantissa) >> 15) as i32)
    }

    /// `numerator / number`, saturating. For full precision, one of the two should be over 2^16.
    #[inline(always)]
    pub(crate) const fn ratio(self, numerator: i32) -> Q16 {
        Q16::from_bits(scale_by_pow2(mul_q16(numerator, self.mantissa), self.shift as i32 - 15))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_reciprocal_is_within_one_and_never_over() {
        for top in 0x8000..=0xffff {
            let (exact, found) = ((1 << 31) / top, Reciprocal::of(top).mantissa);
            assert!(found == exact || found + 1 == exact && top != 0x8000, "{top}");
            assert!(Reciprocal::rough(top).mantissa.abs_diff(exact) <= exact / 250, "{top}");
        }
    }
}
