//! The integer vector that all logic works on.

use core::ops::{Add, Mul, Neg, Sub};

use super::Angle;
use crate::num::int::{mul_q30, round_shift};
use crate::num::{Checksum, NoOverflow, Q, RAW_LIMIT, digest, trig, vector};

/// Two integers, raw unless said otherwise. The operators saturate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename = "Vec2"))]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub(crate) const ZERO: Self = Self::new(0, 0);

    #[inline(always)]
    pub(crate) const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline(always)]
    pub(crate) fn map(self, f: impl Fn(i32) -> i32) -> Self {
        Self::new(f(self.x), f(self.y))
    }

    #[inline(always)]
    pub(crate) fn zip(self, other: Self, f: impl Fn(i32, i32) -> i32) -> Self {
        Self::new(f(self.x, other.x), f(self.y, other.y))
    }

    /// The sum, where it [cannot overflow](NoOverflow). It is quicker than `+`.
    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Self {
        Self::new(self.x.plus(other.x), self.y.plus(other.y))
    }

    /// The difference, where it cannot overflow.
    #[inline(always)]
    pub(crate) fn minus(self, other: Self) -> Self {
        Self::new(self.x.minus(other.x), self.y.minus(other.y))
    }

    /// The sum, wrapping: for an offset that may be too long for an `i32`, to a point that is in range.
    #[inline(always)]
    pub(crate) fn wrapping_add(self, other: Self) -> Self {
        Self::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }

    /// The difference, wrapping.
    #[inline(always)]
    pub(crate) fn wrapping_sub(self, other: Self) -> Self {
        Self::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }

    /// The point a fraction `t` of the way to `other`, rounded to nearest.
    pub(crate) fn lerp<const BITS: u32>(self, other: Self, t: Q<BITS>) -> Self {
        let (from, to) = ((Q::ONE - t).to_bits(), t.to_bits());
        self.zip(other, |a, b| round_shift(vector::dot([a, b], [from, to]), BITS) as i32)
    }

    #[inline(always)]
    pub(super) fn sizes(self) -> [u32; 2] {
        [self.x.unsigned_abs(), self.y.unsigned_abs()]
    }

    #[inline(always)]
    pub(super) fn are_negative(self) -> (bool, bool) {
        (self.x < 0, self.y < 0)
    }

    /// The size of its larger coordinate.
    #[inline(always)]
    pub(crate) fn max_norm(self) -> u32 {
        self.x.unsigned_abs().max(self.y.unsigned_abs())
    }

    pub(crate) fn is_within_limits(self) -> bool {
        self.max_norm() <= RAW_LIMIT as u32
    }

    /// Rounded to nearest. [`Polar::of`](super::Polar::of) is four times quicker and nearly as good.
    pub(crate) fn length(self) -> u32 {
        vector::length([self.x, self.y])
    }

    /// The direction in Q30, within 2^-28. Zero stays zero.
    pub(crate) fn unit(self) -> Self {
        let [x, y] = vector::unit([self.x, self.y]);
        Self::new(x.to_bits(), y.to_bits())
    }

    /// Within 2 steps, and exact on the axes and diagonals.
    pub(crate) fn angle(self) -> Angle {
        Angle::from_bits(trig::angle_of(self.sizes(), self.are_negative()))
    }

    pub(crate) fn dot(self, other: Self) -> i64 {
        vector::dot([self.x, self.y], [other.x, other.y])
    }

    /// Positive when `other` is to the right of `self`, with y down.
    pub(crate) fn cross(self, other: Self) -> i64 {
        vector::cross([self.x, self.y], [other.x, other.y])
    }

    /// Turned from +x toward +y: to the right, with y down.
    pub(crate) fn quarter_turned(self) -> Self {
        Self::new(self.y.saturating_neg(), self.x)
    }

    /// The product of a Q30 and a raw value, whichever is the vector.
    pub(crate) fn times_q30(self, factor: i32) -> Self {
        self.map(|part| mul_q30(part, factor))
    }
}

impl Checksum for Point {
    fn checksum(&self) -> u32 {
        digest([self.x as u32, self.y as u32])
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, i32::saturating_add)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, i32::saturating_sub)
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self.map(i32::saturating_neg)
    }
}

/// See [`Q::of`].
impl<const BITS: u32> Mul<Q<BITS>> for Point {
    type Output = Self;
    #[inline(always)]
    fn mul(self, share: Q<BITS>) -> Self {
        Self::new(self.x * share, self.y * share)
    }
}
