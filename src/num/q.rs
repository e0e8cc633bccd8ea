//! Fixed-point formats as types.
//!
//! `Q<N>` is an `i32` with `N` fraction bits. A distance or a coordinate stays a plain `i32`, and `length * share` keeps
//! the format of `length`. Sums and short products must not overflow, as in [`NoOverflow`].

use core::ops::{Add, AddAssign, Mul, Neg, Sub};

use super::NoOverflow;
use super::int::{mul_q16, mul_q30, mul_wide, round_shift, saturate};
use super::no_overflow::{int32, uint32};

/// A signed number in steps of `2^-BITS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub(crate) struct Q<const BITS: u32>(i32);

/// A piece's coefficients.
pub(crate) type Q14 = Q<14>;
/// Quick unit vectors.
pub(crate) type Q15 = Q<15>;
/// Fractions of a whole.
pub(crate) type Q16 = Q<16>;
/// Fine fractions: all that an `f32` holds.
pub(crate) type Q24 = Q<24>;
/// Precise ratios and unit vectors.
pub(crate) type Q30 = Q<30>;

impl<const BITS: u32> Q<BITS> {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const HALF: Self = Self(1 << (BITS - 1));
    pub(crate) const ONE: Self = Self(1 << BITS);
    /// The smallest step.
    pub(crate) const DELTA: Self = Self(1);

    #[inline(always)]
    pub(crate) const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub(crate) const fn to_bits(self) -> i32 {
        self.0
    }

    /// The nearest to `value`. For constants only: at run time it would link float code.
    pub(crate) const fn constant(value: f64) -> Self {
        Self((value * (1_u64 << BITS) as f64 + 0.5_f64.copysign(value)) as i32)
    }

    /// `value` rounded toward zero and held to `±limit`. NaN gives 0. It reads the IEEE 754 fields, so it links no float code.
    pub(crate) const fn from_f32(value: f32, limit: Self) -> Self {
        /// The exponent field at which the significand, moved to the top of a word, is the value itself.
        const WHOLE_WORD_EXPONENT: u32 = 127 + 31;
        let magnitude = value.to_bits() & !(1 << 31);
        let significand = magnitude << 8 | 1 << 31;
        let shift = WHOLE_WORD_EXPONENT.saturating_sub((magnitude >> 23) + BITS);
        let is_nan = magnitude > f32::INFINITY.to_bits();
        let size = if shift >= 32 || is_nan { 0 } else { significand >> shift };
        let size = if size < limit.0 as u32 { size as i32 } else { limit.0 };
        Self(if value.is_sign_negative() { int32::negated(size) } else { size })
    }

    /// In another format, rounded down.
    #[inline(always)]
    pub(crate) const fn to<const TO: u32>(self) -> Q<TO> {
        Q(rescale(self.0, BITS, TO))
    }

    /// In a coarser format, rounded to nearest, ties up.
    #[inline(always)]
    pub(crate) const fn rounded<const TO: u32>(self) -> Q<TO> {
        Q(rescale_rounded(self.0, BITS, TO))
    }

    /// The whole part, rounded down.
    #[inline(always)]
    pub(crate) const fn floor(self) -> i32 {
        self.0 >> BITS
    }

    /// The nearest whole number, ties up.
    #[inline(always)]
    pub(crate) const fn round(self) -> i32 {
        rescale_rounded(self.0, BITS, 0)
    }

    /// What [`floor`](Self::floor) leaves: from 0 up to 1.
    #[inline(always)]
    pub(crate) const fn fract(self) -> Self {
        Self(self.0 & (Self::ONE.0 - 1))
    }

    #[inline(always)]
    pub(crate) const fn abs(self) -> Self {
        Self(self.0.unsigned_abs() as i32)
    }

    /// `self * count`.
    #[inline(always)]
    pub(crate) const fn times(self, count: i32) -> Self {
        Self(int32::times(self.0, count))
    }

    /// `self / N` rounded down, for a power of two.
    #[inline(always)]
    pub(crate) fn div_floor_by<const N: u32>(self) -> Self {
        Self(self.0.div_floor_by::<N>())
    }

    /// `value * self` for any `value`: the `const` form of `*`. The format decides the method.
    ///
    /// | format | `self` is from | result | cost |
    /// |---|---|---|---|
    /// | up to Q15 | -1 to 1, or up to 2^15 steps | nearest | two short multiplies |
    /// | Q16 | 0 to 1 | rounded down | two short multiplies |
    /// | Q24 | 0 to 1 | under by less than 3 | three short multiplies |
    /// | any other | anything | nearest, saturating | a long multiply |
    #[inline(always)]
    pub(crate) const fn of(self, value: i32) -> i32 {
        match BITS {
            ..=15 => {
                let whole = int32::times(value >> BITS, self.0);
                int32::plus(whole, self.of_small_rounded(Self(value).fract().0))
            }
            16 => mul_q16(value, self.0 as u32),
            24 => {
                let fine = ((value >> 16) * (self.0 & 0xff)) >> 8;
                int32::plus(mul_q16(value, self.0 as u32 >> 8), fine)
            }
            30 => mul_q30(value, self.0),
            _ => self.of_wide(value),
        }
    }

    /// `value * self` for any two numbers, rounded to nearest and saturating. It takes a long multiply.
    #[inline(always)]
    pub(crate) const fn of_wide(self, value: i32) -> i32 {
        saturate(round_shift(mul_wide(value, self.0), BITS))
    }

    /// `value * self` rounded down, in one multiply. The product of their bits must fit an `i32`.
    #[inline(always)]
    pub(crate) const fn of_small(self, value: i32) -> i32 {
        int32::times(value, self.0) >> BITS
    }

    /// As [`of_small`](Self::of_small), rounded to nearest.
    #[inline(always)]
    pub(crate) const fn of_small_rounded(self, value: i32) -> i32 {
        self.times(value).round()
    }

    /// `self * other` rounded down, in one multiply. The product of their bits must fit an `i32`.
    #[inline(always)]
    pub(crate) const fn mul_small<const OTHER: u32>(self, other: Q<OTHER>) -> Self {
        Self(other.of_small(self.0))
    }

    /// The same for two numbers that are not negative, whose product has all of a `u32`. The result has any format.
    #[inline(always)]
    pub(crate) const fn mul_unsigned<const OTHER: u32, const TO: u32>(
        self,
        other: Q<OTHER>,
    ) -> Q<TO> {
        Q((uint32::times(self.0 as u32, other.0 as u32) >> (BITS + OTHER - TO)) as i32)
    }

    /// The exact product in one multiply, to be summed and then rounded once. It must fit an `i32`.
    #[inline(always)]
    pub(crate) const fn product<const OTHER: u32>(self, other: Q<OTHER>) -> Product<BITS, OTHER> {
        Product(int32::times(self.0, other.0))
    }
}

/// A number with `A + B` fraction bits, which stable Rust cannot write as a [`Q`].
#[derive(Clone, Copy)]
pub(crate) struct Product<const A: u32, const B: u32>(i32);

impl<const A: u32, const B: u32> Product<A, B> {
    /// Rounded down.
    #[inline(always)]
    pub(crate) const fn to<const TO: u32>(self) -> Q<TO> {
        Q(rescale(self.0, A + B, TO))
    }

    /// Rounded to nearest, ties up.
    #[inline(always)]
    pub(crate) const fn rounded<const TO: u32>(self) -> Q<TO> {
        Q(rescale_rounded(self.0, A + B, TO))
    }
}

#[inline(always)]
const fn rescale(bits: i32, from: u32, to: u32) -> i32 {
    if to > from { int32::mul_pow2(bits, to - from) } else { bits >> (from - to) }
}

#[inline(always)]
const fn rescale_rounded(bits: i32, from: u32, to: u32) -> i32 {
    int32::plus(rescale(bits, from, to + 1), 1) >> 1
}

macro_rules! sums {
    ($([$($generics:tt)*] $type:ty),*) => {$(
        impl<$($generics)*> Add for $type {
            type Output = Self;
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self(self.0.plus(other.0))
            }
        }

        impl<$($generics)*> Sub for $type {
            type Output = Self;
            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self(self.0.minus(other.0))
            }
        }
    )*};
}

sums!([const BITS: u32] Q<BITS>, [const A: u32, const B: u32] Product<A, B>, [] Q32);

impl<const BITS: u32> AddAssign for Q<BITS> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const BITS: u32> Neg for Q<BITS> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0.negated())
    }
}

/// See [`Q::of`].
impl<const BITS: u32> Mul<Q<BITS>> for i32 {
    type Output = Self;
    #[inline(always)]
    fn mul(self, share: Q<BITS>) -> Self {
        share.of(self)
    }
}

/// The product has the format of the left side. See [`Q::of`].
impl<const BITS: u32, const OTHER: u32> Mul<Q<OTHER>> for Q<BITS> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, share: Q<OTHER>) -> Self {
        Self(share.of(self.0))
    }
}

/// A fraction from 0 up to 1, in all 32 bits of a word: time along a leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub(crate) struct Q32(u32);

impl Q32 {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const HALF: Self = Self(1 << 31);

    #[inline(always)]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub(crate) const fn to_bits(self) -> u32 {
        self.0
    }

    /// The fractional part of `value`.
    #[inline(always)]
    pub(crate) const fn fract_of<const BITS: u32>(value: Q<BITS>) -> Self {
        Self((value.0 as u32) << (32 - BITS))
    }

    /// In another format, rounded down.
    #[inline(always)]
    pub(crate) const fn to<const TO: u32>(self) -> Q<TO> {
        Q((self.0 >> (32 - TO)) as i32)
    }

    /// `2 * self`, for a fraction under a half.
    #[inline(always)]
    pub(crate) const fn doubled(self) -> Self {
        Self(uint32::times(self.0, 2))
    }

    /// `1 - self`, for a fraction over 0.
    #[inline(always)]
    pub(crate) const fn complement(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

/// Rounded to nearest, from four short multiplies.
impl Mul<Q32> for u32 {
    type Output = Self;
    #[inline(always)]
    fn mul(self, share: Q32) -> Self {
        super::fraction::mul_q32(self, share.0)
    }
}

/// For a number that is not negative.
impl<const BITS: u32> Mul<Q32> for Q<BITS> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, share: Q32) -> Self {
        Self((self.0 as u32 * share) as i32)
    }
}

impl Mul for Q32 {
    type Output = Self;
    #[inline(always)]
    fn mul(self, share: Self) -> Self {
        Self(self.0 * share)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exact<const BITS: u32>(value: i32, share: Q<BITS>) -> f64 {
        f64::from(value) * f64::from(share.0) / f64::from(1 << BITS)
    }

    #[test]
    fn products_are_as_close_as_stated() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..100_000 {
            let value = rng.i32(-i32::MAX..) >> rng.u32(..31);
            let signed = Q::<30>(rng.i32(-(1 << 30)..=1 << 30));
            let share = Q::<24>(rng.i32(0..=1 << 24));
            let (short, coarse) = (signed.to::<15>(), share.to::<16>());
            assert_eq!(f64::from(value * short), (exact(value, short) + 0.5).floor());
            assert_eq!(f64::from(value * coarse), exact(value, coarse).floor());
            assert!((0.0..3.0).contains(&(exact(value, share) - f64::from(value * share))));
            assert!((exact(value, signed) - f64::from(value * signed)).abs() <= 0.5);
        }
    }

    #[test]
    fn conversions_round_as_named() {
        let value = Q16::constant(-1.625);
        assert_eq!((value.floor(), value.fract()), (-2, Q::constant(0.375)));
        assert_eq!(value.to::<2>(), Q::constant(-1.75));
        assert_eq!(value.rounded::<2>(), Q::constant(-1.5));
        assert_eq!(value.to::<24>(), Q::constant(-1.625));
        assert_eq!(value.to::<8>().product(Q14::HALF).to::<16>(), Q::constant(-0.8125));
        assert_eq!(Q32::fract_of(value).complement().to::<8>(), Q::constant(0.625));
    }
}
