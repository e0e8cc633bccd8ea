//! Directions, as a wrapping fraction of a turn.

use core::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use super::Vec2;
use super::polar::unit_vector;
use crate::num::int::mul_q16;
use crate::num::scalar::AngleUnit;
use crate::num::{RAW_ONE, Scalar};

const TURNS: AngleUnit = AngleUnit { per_turn: 1.0, turns_q32: 1 << 32 };
const DEGREES: AngleUnit = AngleUnit { per_turn: 360.0, turns_q32: 11_930_465 };
const RADIANS: AngleUnit = AngleUnit { per_turn: core::f32::consts::TAU, turns_q32: 683_565_276 };

/// Radians in a turn, in Q24.
const TAU_Q24: i32 = 105_414_357;

/// A direction, in 1/65,536ths of a turn. 0 is +x and a quarter turn is +y, so with y down it grows clockwise.
///
/// Adding and subtracting wrap round.
///
/// ```
/// use curveride::{Angle, Vec2};
///
/// let down = Angle::from_vector(Vec2::new(0.0, 5.0));
/// assert_eq!(down.to_degrees::<f32>(), 90.0);
/// assert_eq!(down.sector(32), 8);
/// assert_eq!(down + Angle::from_degrees(270.0), Angle::ZERO);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Angle(u16);

impl Angle {
    /// Along +x.
    pub const ZERO: Self = Self(0);
    /// Along +y.
    pub const QUARTER_TURN: Self = Self(0x4000);
    /// Along -x.
    pub const HALF_TURN: Self = Self(0x8000);
    pub(crate) const EIGHTH_TURN: Self = Self(0x2000);

    /// The angle of `bits` 65,536ths of a turn.
    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The angle in 65,536ths of a turn, as the GBA's BIOS takes it.
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The nearest angle to any number of turns.
    pub fn from_turns<S: Scalar>(turns: S) -> Self {
        turns.to_angle(TURNS)
    }

    /// The nearest angle to any number of degrees.
    pub fn from_degrees<S: Scalar>(degrees: S) -> Self {
        degrees.to_angle(DEGREES)
    }

    /// The nearest angle to any number of radians.
    pub fn from_radians<S: Scalar>(radians: S) -> Self {
        radians.to_angle(RADIANS)
    }

    /// The way that `vector` points, within 0.011 degrees, and exactly on an axis or a diagonal. Zero points along +x.
    pub fn from_vector<S: Scalar>(vector: impl Into<Vec2<S>>) -> Self {
        S::direction(vector.into().map(S::widen))
    }

    /// From 0 up to 1.
    pub fn to_turns<S: Scalar>(self) -> S {
        S::from_raw(self.0.into())
    }

    /// From 0 up to 360.
    pub fn to_degrees<S: Scalar>(self) -> S {
        S::from_raw(i32::from(self.0) * 360)
    }

    /// From 0 up to 2π.
    pub fn to_radians<S: Scalar>(self) -> S {
        S::from_raw((mul_q16(TAU_Q24, self.0.into()) + 128) >> 8)
    }

    /// The vector of length 1 that points this way, within 1/65,536.
    pub fn to_vector<S: Scalar>(self) -> Vec2<S> {
        unit_vector(self).times_q30(RAW_ONE).to_vec2()
    }

    /// The nearest of `count` evenly spread directions, of which number 0 is +x: the index of a sprite's picture or
    /// matrix. Ties go to the next one. A `count` of 0 gives 0.
    #[inline]
    pub const fn sector(self, count: u16) -> usize {
        let nearest = (self.0 as u32 * count as u32 + 0x8000) >> 16;
        if nearest == count as u32 { 0 } else { nearest as usize }
    }

    /// Turned toward `target` the shorter way round, by no more than `limit`.
    #[must_use]
    pub const fn toward(self, target: Self, limit: Self) -> Self {
        let turn = target.steps_from(self);
        if turn.unsigned_abs() <= limit.0 as u32 {
            target
        } else if turn < 0 {
            Self(self.0.wrapping_sub(limit.0))
        } else {
            Self(self.0.wrapping_add(limit.0))
        }
    }

    /// The shorter turn from `other` to this angle: -32,768 to 32,767 steps.
    #[inline(always)]
    pub(crate) const fn steps_from(self, other: Self) -> i32 {
        self.0.wrapping_sub(other.0) as i16 as i32
    }
}

impl Add for Angle {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl AddAssign for Angle {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
