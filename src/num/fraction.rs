//! Fractions of a whole, in Q32: a `u32` that runs from 0 up to 1, and so wraps as turns do.

use super::int::mul_q16;
use crate::geom::Angle;
use crate::geom::polar::Q15_ONE;

/// A half, in Q32.
pub(crate) const Q32_HALF: u32 = 1 << 31;

/// `value * fraction`, rounded to nearest.
#[inline]
pub(crate) const fn mul_q32(value: u32, fraction: u32) -> u32 {
    let (a_high, a_low, b_high, b_low) =
        (value >> 16, value & 0xffff, fraction >> 16, fraction & 0xffff);
    let first = a_high * b_low + ((a_low * b_low) >> 16);
    let second = a_low * b_high + (first & 0xffff) + 0x8000;
    (a_high * b_high).wrapping_add(first >> 16).wrapping_add(second >> 16)
}

/// A count and its reciprocal, so that dividing by it takes no divide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Count {
    count: u32,
    /// In Q32, and just too small.
    reciprocal: u32,
    /// The next 16 bits of that.
    finer: u16,
}

impl Count {
    /// It takes one 32-bit divide.
    pub(crate) const fn new(count: u32) -> Self {
        let Some(reciprocal) = u32::MAX.checked_div(count) else {
            return Self { count, reciprocal: 0, finer: 0 };
        };
        // What is left of 2^32 is divided by multiplying by the first part of the answer.
        let rest = reciprocal.wrapping_mul(count).wrapping_neg();
        Self { count, reciprocal, finer: (rest.wrapping_mul(reciprocal) >> 16) as u16 }
    }

    #[inline(always)]
    pub(crate) const fn get(self) -> u32 {
        self.count
    }

    /// `part / count` in Q32, for a `part` under the count. Within 2^-30 for counts up to 65,536, and 2^-23 up to a million.
    #[inline(always)]
    pub(crate) const fn fraction(self, part: u32) -> u32 {
        let finer = self.finer as u32;
        let fine = ((part >> 16) * finer).wrapping_add(((part & 0xffff) * finer + 0xffff) >> 16);
        part.wrapping_mul(self.reciprocal).wrapping_add(fine)
    }

    /// The quotient and remainder of `value / count`. A count of 0 gives `(0, value)`.
    #[inline]
    pub(crate) const fn divide(self, value: u32) -> (u32, u32) {
        // The product with the reciprocal, less its lowest part: never too much, and at most 4 too little.
        let (high, low) = (self.reciprocal >> 16, self.reciprocal & 0xffff);
        let mut quotient = ((value & 0xffff) * high) >> 16;
        if value >> 16 != 0 {
            quotient += (value >> 16) * high + (((value >> 16) * low) >> 16);
        }
        let mut rest = value.wrapping_sub(quotient.wrapping_mul(self.count));
        while rest >= self.count && self.count != 0 {
            (quotient, rest) = (quotient.wrapping_add(1), rest - self.count);
        }
        (quotient, rest)
    }
}

/// The terms in `x²`, `-x⁴` and `x⁶` of `1 - cos(x * pi / 2)`, in Q24: a minimax fit, within 10^-5 and exact at 0 and 1.
const VERSINE_TERMS: [u32; 3] = [20_695_058, 4_238_224, 320_382];

/// One minus the cosine of a Q32 fraction of a quarter turn, in Q24, within 2^-16.
pub(crate) const fn versine(fraction: u32) -> u32 {
    let [second, fourth, sixth] = VERSINE_TERMS;
    let square = mul_q32(fraction, fraction);
    // The smaller the term, the fewer bits of the square it needs.
    let inner = fourth - (((sixth >> 3) * (square >> 16)) >> 13);
    mul_q32(second.wrapping_sub(mul_q16(inner as i32, square >> 16) as u32), square)
}

/// The cosine in Q15, within 2^-13 and exact on the axes, from four short multiplies.
#[inline]
pub(crate) fn quick_cosine(angle: Angle) -> i32 {
    let [second, fourth, sixth] = VERSINE_TERMS.map(|term| (term + (1 << 8)) >> 9);
    let from_zero = angle.steps_from(Angle::ZERO).unsigned_abs();
    let x = from_zero.min(0x8000_u32.wrapping_sub(from_zero));
    let times = |value: u32, factor: u32| value.wrapping_mul(factor).wrapping_add(1 << 14) >> 15;
    let square = times(x << 1, x << 1);
    let versine = times(
        second.wrapping_sub(times(fourth.wrapping_sub(times(sixth, square)), square)),
        square,
    );
    let size = Q15_ONE - versine as i32;
    if x == from_zero { size } else { -size }
}

/// The sine, as [`quick_cosine`] gives the cosine.
#[inline]
pub(crate) fn quick_sine(angle: Angle) -> i32 {
    quick_cosine(angle - Angle::QUARTER_TURN)
}

#[cfg(test)]
mod tests {
    use super::*;
    use core::f64::consts::{FRAC_PI_2, TAU};

    #[test]
    fn products_and_ratios_equal_wide_arithmetic() {
        let mut rng = fastrand::Rng::with_seed(3);
        assert_eq!(mul_q32(u32::MAX, u32::MAX), u32::MAX - 1);
        for _ in 0..100_000 {
            let (a, b) = (rng.u32(..) >> rng.u32(..32), rng.u32(..));
            assert_eq!(u64::from(mul_q32(a, b)), (u64::from(a) * u64::from(b) + (1 << 31)) >> 32);
            let divisor = a.max(1);
            assert_eq!(Count::new(divisor).divide(b), (b / divisor, b % divisor));
            assert_eq!(Count::new(b.max(1)).divide(a), (a / b.max(1), a % b.max(1)));
            for (most, bound) in [(65_536, 4), (1_000_000, 512)] {
                let count = (rng.u32(1..=most) >> rng.u32(..16)).max(1);
                let part = rng.u32(..count);
                let exact = (u64::from(part) << 32) / u64::from(count);
                assert!(
                    exact.abs_diff(Count::new(count).fraction(part).into()) <= bound,
                    "{part}/{count}"
                );
            }
        }
    }

    #[test]
    fn cosines_are_accurate() {
        let mut total = 0.0;
        for bits in 0..=u16::MAX {
            let fraction = f64::from(bits) / 65_536.0;
            let cosine = f64::from(quick_cosine(Angle::from_bits(bits))) / f64::from(Q15_ONE);
            let error = (cosine - (fraction * TAU).cos()).abs();
            assert!(error <= if bits % 0x4000 == 0 { 1e-12 } else { 1.0 / 8192.0 }, "{bits}");
            total += error;
            let versine = f64::from(versine(u32::from(bits) << 16)) / f64::from(1 << 24);
            assert!(
                (versine - 1.0 + (fraction * FRAC_PI_2).cos()).abs() <= 1.0 / 65_536.0,
                "{bits}"
            );
        }
        assert!(total / 65_536.0 < 1.0 / 32_768.0, "{total}");
    }
}
