//! Dividing with no divide instruction.

use super::int::{div_rem_narrow, headroom, mul_q16, scale_by_pow2};
use super::{NoOverflow, Q16, Q24};

/// 2^31 over the middle of the 16-bit numbers whose top byte is `128 + index`.
const fn rough_reciprocal(index: u32) -> u32 {
    div_rem_narrow(1 << 31, 0x8080 + 0x100 * index).0
}

/// A build for size works them out instead.
const ROUGH_RECIPROCALS: [u16; 128] = {
    let mut table = [0; 128];
    let mut i = 0;
    while i < table.len() {
        table[i] = rough_reciprocal(i as u32) as u16;
        i += 1;
    }
    table
};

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
        let index = (number.mul_pow2(shift) >> 24) % 128;
        let mantissa = if cfg!(compact) {
            rough_reciprocal(index)
        } else {
            ROUGH_RECIPROCALS[index as usize].into()
        };
        Self { mantissa, shift }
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

    /// The mantissa as a fraction. The reciprocal is that times `2^(shift - 31)`.
    #[inline(always)]
    pub(crate) const fn digits(self) -> Q16 {
        Q16::from_bits(self.mantissa as i32)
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

impl Q24 {
    /// `part / whole` within 2^-24, for a `part` no larger than the whole. Exact where Q24 holds it. `0 / 0` is 0.
    pub(crate) fn ratio(part: u32, whole: u32) -> Self {
        let per_whole = Reciprocal::of(whole);
        let rough = per_whole.fraction(part).to_bits();
        // A second digit of long division. The two products wrap, but their difference is small.
        let top = |number: u32| (number.wrapping_shl(per_whole.shift) >> 4) as i32;
        let rest = (top(part) << 16).wrapping_sub(top(whole).wrapping_mul(rough));
        let fine = (rest >> 17).times(per_whole.mantissa as i32).div_round_by::<{ 1 << 18 }>();
        Self::from_bits((rough << 8).plus(fine))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fine_ratios_are_within_a_step_and_exact_at_quarters() {
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..200_000 {
            let whole = (rng.u32(..) >> rng.u32(..32)).max(4);
            let part = rng.u32(..=whole);
            let exact = f64::from(part) / f64::from(whole) * f64::from(1 << 24);
            assert!((f64::from(Q24::ratio(part, whole).to_bits()) - exact).abs() < 1.0);
            for quarters in 0..=4 {
                let found = Q24::ratio(whole / 4 * quarters, whole / 4 * 4);
                assert_eq!(found.to_bits(), (quarters << 22) as i32, "{whole}");
            }
        }
    }

    #[test]
    fn every_reciprocal_is_within_one_and_never_over() {
        for top in 0x8000..=0xffff {
            let (exact, found) = ((1 << 31) / top, Reciprocal::of(top).mantissa);
            assert!(found == exact || found + 1 == exact && top != 0x8000, "{top}");
            assert!(Reciprocal::rough(top).mantissa.abs_diff(exact) <= exact / 250, "{top}");
        }
    }
}
