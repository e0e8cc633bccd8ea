//! `I16F16` as a scalar. It works on the raw bits: `fixed`'s operators floor, panic in debug and are slow in Thumb code.

use fixed::types::I16F16;

use super::hints::rarely;
use super::int::{div_round, mul_q16, mul_wide, round_shift, saturate};
use super::scalar::{AngleUnit, Kernels};
use super::{NoOverflow, Q30, Scalar, vector};

/// Fraction bits that Horner's rule drops, so that coefficients up to 12 times a coordinate fit in 32 bits.
const DROPPED_BITS: u32 = 4;

/// Adds an `offset`, short of [`DROPPED_BITS`], to `start`.
#[inline(always)]
fn offset_from(start: I16F16, offset: i32) -> I16F16 {
    let short = (start.to_bits() >> DROPPED_BITS).plus(offset);
    let bits = start.to_bits().wrapping_add(offset << DROPPED_BITS);
    if bits ^ short < 0 {
        // Rounding stepped over the end of the range.
        rarely();
        return I16F16::from_bits((short >> 31) ^ i32::MAX);
    }
    I16F16::from_bits(bits)
}

impl Scalar for I16F16 {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    #[inline]
    fn from_int(whole: i32) -> Self {
        Self::from_bits(saturate(i64::from(whole) << 16))
    }

    fn from_ratio(numerator: i32, denominator: i32) -> Self {
        if denominator == 0 {
            return Self::from_bits(saturate(i64::from(numerator) << 32));
        }
        let quotient = div_round(i64::from(numerator) << 16, denominator.unsigned_abs());
        Self::from_bits(saturate(if denominator < 0 { -quotient } else { quotient }))
    }

    #[inline]
    fn saturating_add(self, other: Self) -> Self {
        Self::from_bits(self.to_bits().saturating_add(other.to_bits()))
    }

    #[inline]
    fn saturating_sub(self, other: Self) -> Self {
        Self::from_bits(self.to_bits().saturating_sub(other.to_bits()))
    }

    #[inline]
    fn saturating_mul(self, other: Self) -> Self {
        Self::narrow(round_shift(mul_wide(self.to_bits(), other.to_bits()), 16))
    }

    #[inline]
    fn saturating_div(self, other: Self) -> Self {
        Self::from_ratio(self.to_bits(), other.to_bits())
    }
}

impl Kernels for I16F16 {
    type Wide = i64;

    const IS_RAW: bool = true;

    #[inline(always)]
    fn to_raw(self) -> i32 {
        self.to_bits()
    }

    #[inline(always)]
    fn from_raw(raw: i32) -> Self {
        Self::from_bits(raw)
    }

    fn to_word(self) -> i32 {
        self.to_bits()
    }

    #[cfg(feature = "serde")]
    fn from_word(word: i32) -> Self {
        Self::from_bits(word)
    }

    #[inline]
    fn from_q24(fraction: u32) -> Self {
        Self::from_bits((((fraction >> 7) + 1) >> 1) as i32)
    }

    #[inline(always)]
    fn is_finite(self) -> bool {
        true
    }

    #[inline(always)]
    fn is_fraction(self) -> bool {
        self.to_bits() >> 16 == 0
    }

    #[inline(always)]
    fn nearest_int(self) -> i32 {
        ((self.to_bits() >> 15) + 1) >> 1
    }

    #[inline]
    fn third(self) -> Self {
        const THIRD_Q32: i32 = 0x5555_5555;
        Self::from_bits(round_shift(mul_wide(self.to_bits(), THIRD_Q32), 32) as i32)
    }

    #[inline(always)]
    fn widen(self) -> i64 {
        i64::from(self.to_bits())
    }

    #[inline(always)]
    fn narrow(wide: i64) -> Self {
        Self::from_bits(saturate(wide))
    }

    #[inline(always)]
    fn halve(wide: i64) -> i64 {
        wide >> 1
    }

    #[inline]
    fn scale(wide: i64, factor: Self) -> i64 {
        round_shift(wide * factor.widen(), 16)
    }

    #[inline]
    fn interpolate(from: Self, to: Self, t: Self) -> Self {
        let change = match to.to_bits().checked_sub(from.to_bits()) {
            Some(span) => round_shift(mul_wide(span, t.to_bits()), 16),
            None => Self::scale(to.widen() - from.widen(), t),
        };
        Self::narrow(from.widen() + change)
    }

    #[inline(always)]
    fn quadratic([from, control, to]: [Self; 3], t: Self) -> Self {
        let short = |point: Self| point.to_bits() >> DROPPED_BITS;
        let (first, second, t) =
            (short(control) - short(from), short(to) - short(control), t.to_bits() as u32);
        offset_from(from, mul_q16(mul_q16(second - first, t) + 2 * first, t))
    }

    #[inline(always)]
    fn cubic([from, control1, control2, to]: [Self; 4], t: Self) -> Self {
        let short = |point: Self| point.to_bits() >> DROPPED_BITS;
        let (first, second) =
            (3 * (short(control1) - short(from)), 3 * (short(control2) - short(control1)));
        let t = t.to_bits() as u32;
        let sum = mul_q16(short(to) - short(from) - second, t) + (second - first);
        offset_from(from, mul_q16(mul_q16(sum, t) + first, t))
    }

    fn length(vector: [Self; 2]) -> Self {
        Self::narrow(vector::length(vector.map(Self::to_bits)).into())
    }

    fn dot(a: [Self; 2], b: [Self; 2]) -> Self {
        Self::narrow(round_shift(vector::dot(a.map(Self::to_bits), b.map(Self::to_bits)), 16))
    }

    fn cross(a: [Self; 2], b: [Self; 2]) -> Self {
        Self::narrow(round_shift(vector::cross(a.map(Self::to_bits), b.map(Self::to_bits)), 16))
    }

    fn normalized(vector: [Self; 2]) -> [Self; 2] {
        vector::unit(vector.map(Self::to_bits))
            .map(|part| Self::from_bits(part.rounded::<16>().to_bits()))
    }

    fn rotated(vector: [Self; 2], cosine: Q30, sine: Q30) -> [Self; 2] {
        [[cosine, -sine], [sine, cosine]].map(|row| {
            Self::narrow(round_shift(
                vector::dot(vector.map(Self::to_bits), row.map(Q30::to_bits)),
                30,
            ))
        })
    }

    fn direction([mut x, mut y]: [i64; 2]) -> [i32; 2] {
        while (x.unsigned_abs() | y.unsigned_abs()) >> 31 != 0 {
            (x, y) = (x / 2, y / 2);
        }
        [x as i32, y as i32]
    }

    #[inline]
    fn to_angle(self, unit: AngleUnit) -> u16 {
        round_shift(self.widen() * unit.turns_q32, 32) as u16
    }

    /// Five decimals tell any two values apart, and the host does the formatting.
    #[cfg(feature = "defmt")]
    #[allow(clippy::if_same_then_else, reason = "the strings differ")]
    fn log(self, formatter: defmt::Formatter<'_>) {
        let size = self.to_bits().unsigned_abs();
        let (whole, decimals) = ((size >> 16) as u16, ((size & 0xffff) * 3_125 + 1_024) >> 11);
        if self.to_bits() < 0 {
            defmt::write!(formatter, "-{=u16}.{=u32:05}", whole, decimals);
        } else {
            defmt::write!(formatter, "{=u16}.{=u32:05}", whole, decimals);
        }
    }
}
