//! A floating-point number in integers, for ratios whose range no Q format holds.

use super::int::{clamp, div_round, headroom, mul_wide, round_shift, saturate, scale_by_pow2};
use super::{NoOverflow, Q, Q15, Q30, Reciprocal};

/// `mantissa / 2^shift`, with 30 significant bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Float {
    /// 0, or of a size from 2^29 to 2^30.
    mantissa: i32,
    shift: i32,
}

impl Float {
    pub(crate) const ONE: Self = Self { mantissa: 1 << 30, shift: 30 };

    /// The top 30 bits of `value`.
    pub(crate) fn from_int(value: i64) -> Self {
        let size = value.unsigned_abs();
        let (high, low) = ((size >> 32) as u32, size as u32);
        let spare = if high == 0 { 32 + headroom(low) } else { headroom(high) };
        let top = (size.mul_pow2(spare) >> 34) as i32;
        Self { mantissa: if value < 0 { -top } else { top }, shift: spare as i32 - 34 }
    }

    /// `numerator / denominator`, unless either is 0.
    pub(crate) fn ratio(numerator: u32, denominator: u32) -> Option<Self> {
        if numerator == 0 || denominator == 0 {
            return None;
        }
        let (up, down) = (headroom(numerator), headroom(denominator));
        let (numerator, denominator) = (numerator << up, denominator << down);
        let bits = if numerator > denominator { 29 } else { 30 };
        let mantissa = div_round(i64::from(numerator) << bits, denominator) as i32;
        Some(Self { mantissa, shift: (bits + up) as i32 - down as i32 })
    }

    /// The number itself, if its size is from 2^-20 to 2^20, or up to twice that. [`of`](Self::of) needs this.
    pub(crate) fn in_range(self) -> Option<Self> {
        (10..=50).contains(&self.shift).then_some(self)
    }

    /// The mantissa and the shift, to save.
    pub(crate) const fn to_parts(self) -> [i32; 2] {
        [self.mantissa, self.shift]
    }

    /// What [`to_parts`](Self::to_parts) gave, if it is a number over 0 and [in range](Self::in_range).
    pub(crate) fn from_parts([mantissa, shift]: [i32; 2]) -> Option<Self> {
        Self { mantissa, shift }.in_range().filter(|_| (1 << 29..=1 << 30).contains(&mantissa))
    }

    pub(crate) fn times(self, other: Self) -> Self {
        let product = mul_wide(self.mantissa, other.mantissa);
        let (mantissa, dropped) = if product.unsigned_abs() > 1 << 59 {
            (round_shift(product, 30), 30)
        } else {
            (round_shift(product, 29), 29)
        };
        Self { mantissa: mantissa as i32, shift: self.shift.plus(other.shift).minus(dropped) }
    }

    /// `1 / self`, for a number over 0.
    pub(crate) fn inverse(self) -> Self {
        let mantissa = div_round(1 << 59, self.mantissa as u32) as i32;
        Self { mantissa, shift: 59.minus(self.shift) }
    }

    /// `value * self`, rounded to nearest and saturating, for a number [in range](Self::in_range).
    #[inline]
    pub(crate) fn of(self, value: i32) -> i32 {
        self.apply_exponent(mul_wide(value, self.mantissa))
    }

    /// The same for a long `value`, with the result held to `±limit`.
    pub(crate) fn of_long(self, value: i64, limit: i64) -> i64 {
        let doubled = (i128::from(value) * i128::from(self.mantissa))
            .wrapping_shr(self.shift.minus(1) as u32);
        // Rounded in 64 bits: for AVR, LLVM 22 gets the carry wrong when it adds a constant to 128.
        let limit = 2 * i128::from(limit);
        round_shift(clamp(doubled, -limit, limit) as i64, 1)
    }

    /// Its digits: from a half to 1. Multiply by them, and then [`apply_exponent`](Self::apply_exponent).
    pub(crate) const fn mantissa(self) -> Q30 {
        Q30::from_bits(self.mantissa)
    }

    /// Finishes a multiplication by a number [in range](Self::in_range), given the whole product with its mantissa.
    #[inline]
    pub(crate) fn apply_exponent(self, product: i64) -> i32 {
        saturate(round_shift(product, self.shift as u32))
    }

    /// The whole number nearest to `self * share`, for a number of any size. It saturates.
    #[inline(never)]
    pub(crate) fn share(self, share: Q15) -> i32 {
        scale_by_pow2(self.mantissa * share, self.shift.negated())
    }

    /// The nearest number in a Q format, saturating.
    #[inline(always)]
    pub(crate) fn to<const BITS: u32>(self) -> Q<BITS> {
        Q::from_bits(scale_by_pow2(self.mantissa, (BITS as i32).minus(self.shift)))
    }
}

impl From<Reciprocal> for Float {
    fn from(Reciprocal { mantissa, shift }: Reciprocal) -> Self {
        Self { mantissa: (mantissa << 14) as i32, shift: 61.minus(shift as i32) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_close(found: Float, exact: f64, bits: i32) {
        let found = f64::from(found.mantissa) / 2_f64.powi(found.shift);
        assert!((found - exact).abs() <= exact.abs() / 2_f64.powi(bits), "{found} {exact}");
    }

    #[test]
    fn operations_keep_their_bits() {
        let mut rng = fastrand::Rng::with_seed(6);
        for _ in 0..50_000 {
            let [a, b] = [(); 2].map(|()| (rng.u32(..) >> rng.u32(..32)).max(1));
            let long = rng.i64(..) >> rng.u32(..64);
            let (ratio, exact) = (Float::ratio(a, b).unwrap(), f64::from(a) / f64::from(b));
            assert_close(ratio, exact, 30);
            assert_close(ratio.inverse(), 1.0 / exact, 29);
            assert_close(ratio.times(Float::from_int(long)), exact * long as f64, 28);
            assert_close(Reciprocal::of(a).into(), 1.0 / f64::from(a), 14);
            if let Some(ratio) = ratio.in_range() {
                assert!((f64::from(ratio.of(500)) - 500.0 * exact).abs() <= 1.5);
                assert_eq!(ratio.of_long(-500, i64::MAX / 2), i64::from(ratio.of(-500)));
                assert_eq!(ratio.to::<8>().to_bits(), ratio.of(256));
            }
        }
    }
}
