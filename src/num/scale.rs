//! Block floating point: a group of numbers shares one exponent, so that small shapes keep as many bits as large ones.

use super::NoOverflow;
use super::int::{headroom, scale_by_pow2};

/// The power of two that takes raw numbers to *scaled* ones.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub exponent: i32,
}

impl Scale {
    /// The scale that gives a number of this `size` exactly `bits` bits.
    #[inline(always)]
    pub(crate) fn fitting(size: u32, bits: u32) -> Self {
        Self { exponent: (headroom(size) + bits) as i32 - 32 }
    }

    /// From raw to scaled, rounded down. It may wrap, which leaves the differences of nearby numbers right.
    #[inline(always)]
    pub(crate) fn apply(self, raw: i32) -> i32 {
        (raw >> (-self.exponent).max(0)) << self.exponent.max(0)
    }

    /// From scaled to raw, rounded to nearest. It may wrap, as [`apply`](Self::apply) does.
    #[inline(always)]
    pub(crate) fn undo(self, scaled: i32) -> i32 {
        if self.exponent > 0 {
            scaled.div_pow2(self.exponent as u32 - 1).plus(1) >> 1
        } else {
            scaled.wrapping_shl(self.exponent.unsigned_abs())
        }
    }

    /// From raw to scaled, rounded to nearest and saturating.
    #[inline(always)]
    pub(crate) fn apply_saturating(self, raw: i32) -> i32 {
        scale_by_pow2(raw, self.exponent)
    }

    /// From scaled to raw, rounded to nearest and saturating.
    #[inline(always)]
    pub(crate) fn undo_saturating(self, scaled: i32) -> i32 {
        if self.exponent > 0 { self.undo(scaled) } else { scale_by_pow2(scaled, -self.exponent) }
    }

    /// The scale that undoes this one.
    #[inline(always)]
    pub(crate) fn inverse(self) -> Self {
        Self { exponent: self.exponent.negated() }
    }
}
