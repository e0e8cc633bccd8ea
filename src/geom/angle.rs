//! Directions, as a wrapping fraction of a turn.

use core::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use crate::num::scalar::AngleUnit;
use crate::num::{Checksum, Q15, Q16, Q24, RAW_ONE, Scalar, trig};

const TURNS: AngleUnit = AngleUnit { per_turn: 1.0, turns_q32: 1 << 32 };
const DEGREES: AngleUnit = AngleUnit { per_turn: 360.0, turns_q32: 11_930_465 };
const RADIANS: AngleUnit = AngleUnit { per_turn: core::f32::consts::TAU, turns_q32: 683_565_276 };

const RADIANS_IN_TURN: Q24 = Q24::constant(core::f64::consts::TAU);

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
        Self(turns.to_angle(TURNS))
    }

    /// The nearest angle to any number of degrees.
    pub fn from_degrees<S: Scalar>(degrees: S) -> Self {
        Self(degrees.to_angle(DEGREES))
    }

    /// The nearest angle to any whole number of degrees, in a `const`.
    ///
    /// ```
    /// use curveride::Angle;
    ///
    /// const UP: Angle = Angle::from_degrees_int(-90);
    /// assert_eq!(UP, -Angle::QUARTER_TURN);
    /// ```
    pub const fn from_degrees_int(degrees: i32) -> Self {
        Self(((degrees.rem_euclid(360) * RAW_ONE + 180) / 360) as u16)
    }

    /// The nearest angle to any number of radians.
    pub fn from_radians<S: Scalar>(radians: S) -> Self {
        Self(radians.to_angle(RADIANS))
    }

    /// From 0 up to 1.
    pub fn to_turns<S: Scalar>(self) -> S {
        S::from_raw(self.0.into())
    }

    /// From 0 up to 360.
    pub fn to_degrees<S: Scalar>(self) -> S {
        S::from_raw(i32::from(self.0) * 360)
    }

    /// From -180 up to 180. Of a difference, it is the shorter turn: see [`delta`](Self::delta).
    pub fn to_signed_degrees<S: Scalar>(self) -> S {
        S::from_raw(self.steps_from(Self::ZERO) * 360)
    }

    /// From 0 up to 2π.
    pub fn to_radians<S: Scalar>(self) -> S {
        S::from_raw((RADIANS_IN_TURN * self.turns()).rounded::<16>().to_bits())
    }

    /// The nearest of `count` evenly spread directions, of which number 0 is +x: the index of a sprite's picture or
    /// matrix. Ties go to the next one. A `count` of 0 gives 0.
    #[inline]
    pub const fn sector(self, count: u16) -> usize {
        let nearest = (self.0 as u32 * count as u32 + 0x8000) / 0x1_0000;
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

    /// The shorter turn from this angle to `target`, in 65,536ths of a turn: positive if it is clockwise, with y down.
    /// Exactly half a turn counts as negative.
    ///
    /// ```
    /// use curveride::Angle;
    ///
    /// let (heading, wanted) = (Angle::from_degrees_int(45), Angle::from_degrees_int(315));
    /// assert_eq!(heading.delta(wanted), -16_384);
    /// assert_eq!((wanted - heading).to_signed_degrees::<f32>(), -90.0);
    /// ```
    #[inline(always)]
    pub const fn delta(self, target: Self) -> i16 {
        target.steps_from(self) as i16
    }

    /// As a fraction of a turn.
    #[inline(always)]
    const fn turns(self) -> Q16 {
        Q16::from_bits(self.0 as i32)
    }

    /// Within 2^-13, and exact on the axes.
    #[inline(always)]
    pub(crate) fn quick_sine(self) -> Q15 {
        trig::quick_direction(self.0)[1]
    }

    /// The shorter turn from `other` to this angle: -32,768 to 32,767 steps.
    #[inline(always)]
    pub(crate) const fn steps_from(self, other: Self) -> i32 {
        self.0.wrapping_sub(other.0) as i16 as i32
    }
}

impl Checksum for Angle {
    fn checksum(&self) -> u32 {
        self.0.checksum()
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
