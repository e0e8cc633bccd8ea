//! Exact products and quotients of whole words, in short multiplies.

use super::int::div_rem;
use super::no_overflow::uint32::{minus, plus, times};

/// `value * fraction / 2^32`, rounded to nearest.
#[inline]
pub(crate) const fn mul_q32(value: u32, fraction: u32) -> u32 {
    let (a_high, a_low, b_high, b_low) =
        (value >> 16, value & 0xffff, fraction >> 16, fraction & 0xffff);
    let first = a_high * b_low + ((a_low * b_low) >> 16);
    let second = a_low * b_high + (first & 0xffff) + 0x8000;
    plus(plus(a_high * b_high, first >> 16), second >> 16)
}

/// A count and its reciprocal, so that dividing by it takes no divide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Divisor {
    count: u32,
    /// In Q32, rounded down.
    reciprocal: u32,
}

impl Divisor {
    /// It takes one 32-bit divide.
    pub(crate) const fn new(count: u32) -> Self {
        let reciprocal =
            if let Some(quotient) = u32::MAX.checked_div(count) { quotient } else { 0 };
        Self { count, reciprocal }
    }

    #[inline(always)]
    pub(crate) const fn get(self) -> u32 {
        self.count
    }

    /// `value / count` in Q32, rounded down to 16 of its fraction bits, for a count over 0.
    #[inline(always)]
    pub(crate) const fn ratio(self, value: u32) -> u64 {
        let (whole, rest) = self.divide(value);
        let fraction = match rest {
            ..=0xffff => self.divide(rest << 16).0,
            _ => div_rem((rest as u64) << 16, self.count).0 as u32,
        };
        (whole as u64) << 32 | (fraction << 16) as u64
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
        let mut rest = minus(value, times(quotient, self.count));
        while rest >= self.count && self.count != 0 {
            (quotient, rest) = (plus(quotient, 1), rest - self.count);
        }
        (quotient, rest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_and_ratios_equal_wide_arithmetic() {
        let mut rng = fastrand::Rng::with_seed(3);
        assert_eq!(mul_q32(u32::MAX, u32::MAX), u32::MAX - 1);
        for _ in 0..100_000 {
            let (a, b) = (rng.u32(..) >> rng.u32(..32), rng.u32(..));
            assert_eq!(u64::from(mul_q32(a, b)), (u64::from(a) * u64::from(b) + (1 << 31)) >> 32);
            let divisor = a.max(1);
            assert_eq!(Divisor::new(divisor).divide(b), (b / divisor, b % divisor));
            assert_eq!(Divisor::new(b.max(1)).divide(a), (a / b.max(1), a % b.max(1)));
            let ratio = (u64::from(b) << 16) / u64::from(divisor);
            assert_eq!(Divisor::new(divisor).ratio(b), ratio << 16);
        }
    }
}
