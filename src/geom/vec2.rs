//! Points, vectors and boxes in the user's scalar.

use super::polar::unit_vector;
use super::{Angle, Point};
use crate::num::{Checksum, Decimal, Q30, RAW_LIMIT, RAW_ONE, Scalar, describe};

/// A point or a vector. It adds, subtracts, and multiplies or divides by its scalar or an `i32`. Its operators saturate.
///
/// Wherever a point is asked for, anything that is [`IntoVec2`] will do.
///
/// ```
/// use curveride::{I16F16, Vec2};
///
/// let gap = Vec2::<I16F16>::from((408, 200)) - Vec2::from([208, 350]);
/// assert_eq!(gap.length(), 250); // although 200 squared is too much for an I16F16
/// assert_eq!(gap.pixel(), (200, -150));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Vec2<S> {
    /// Grows to the right.
    pub x: S,
    /// Grows downward.
    pub y: S,
}

describe!([S: Scalar] Vec2[S], |it| { x: Decimal(it.x), y: Decimal(it.y) });

/// A point: a [`Vec2`], or a tuple or an array of the scalar or of `i32`s. Features add those of other crates.
///
/// It is `Into<Vec2<S>>` under a name of its own, so that the compiler can say in plain words what is wrong with a point.
#[diagnostic::on_unimplemented(
    message = "this is not a point in the scalar that is used here",
    label = "expected a `Vec2`, `(x, y)` or `[x, y]`, of that scalar or of `i32`s",
    note = "`f32` and `I16F16` do not mix: for fixed point, write `I16F16::lit(\"1.5\")` or `I16F16::from_num(x)`",
    note = "points of other crates need curveride's feature `mint`, `embedded-graphics` or `agb`"
)]
pub trait IntoVec2<S>: Into<Vec2<S>> {}

#[diagnostic::do_not_recommend]
impl<S, P: Into<Vec2<S>>> IntoVec2<S> for P {}

impl<S> Vec2<S> {
    /// The vector `(x, y)`.
    #[inline(always)]
    pub const fn new(x: S, y: S) -> Self {
        Self { x, y }
    }

    #[inline(always)]
    pub(crate) fn map<T>(self, f: impl Fn(S) -> T) -> Vec2<T> {
        Vec2::new(f(self.x), f(self.y))
    }

    #[inline(always)]
    pub(crate) fn zip<T>(self, other: Self, f: impl Fn(S, S) -> T) -> Vec2<T> {
        Vec2::new(f(self.x, other.x), f(self.y, other.y))
    }
}

impl<S: Scalar> Vec2<S> {
    /// The origin.
    pub const ZERO: Self = Self::new(S::ZERO, S::ZERO);

    /// The length. Nothing overflows on the way; only a result beyond the scalar's range saturates.
    pub fn length(self) -> S {
        S::length(self.into())
    }

    /// The dot product: with a vector of length 1, how far this one goes that way. Only the result saturates.
    pub fn dot(self, other: Self) -> S {
        S::dot(self.into(), other.into())
    }

    /// The cross product: with this vector of length 1, how far `other` goes to its right, with y down. Only the result
    /// saturates.
    pub fn cross(self, other: Self) -> S {
        S::cross(self.into(), other.into())
    }

    /// How far away `other` is. Only a result beyond the scalar's range saturates.
    pub fn distance(self, other: Self) -> S {
        (other - self).length()
    }

    /// The point a fraction `t` of the way to `other`: exactly this one at 0, and `other` at 1. Any other `t` carries on
    /// along the line. Only the result saturates.
    ///
    /// ```
    /// use curveride::{I16F16, Vec2};
    ///
    /// let (west, east) = (Vec2::<I16F16>::from((-30_000, 0)), Vec2::from((30_000, 80)));
    /// assert_eq!(west.lerp(east, I16F16::lit("0.75")).pixel(), (15_000, 60));
    /// ```
    #[must_use]
    pub fn lerp(self, other: Self, t: S) -> Self {
        self.zip(other, |from, to| S::interpolate(from, to, t))
    }

    /// Turned about the origin by `angle`: clockwise, with y down. Quarter turns are exact. Only the result saturates.
    ///
    /// ```
    /// use curveride::{Angle, Vec2};
    ///
    /// let muzzle = Vec2::new(8.0, -2.0);
    /// assert_eq!(muzzle.rotate(Angle::QUARTER_TURN), Vec2::new(2.0, 8.0));
    /// ```
    #[must_use]
    pub fn rotate(self, angle: Angle) -> Self {
        let Point { x: cosine, y: sine } = unit_vector(angle);
        S::rotated(self.into(), Q30::from_bits(cosine), Q30::from_bits(sine)).into()
    }

    /// The vector of length 1 that points the same way. Zero stays zero.
    #[must_use]
    pub fn normalized(self) -> Self {
        S::normalized(self.into()).into()
    }

    /// The vector of length 1 a quarter turn on: to the right of this one, with y down. Zero stays zero.
    #[must_use]
    pub fn normal(self) -> Self {
        let unit = self.normalized();
        Self::new(S::ZERO.saturating_sub(unit.y), unit.x)
    }

    /// The nearest pixel. Ties go toward +infinity.
    #[inline(always)]
    pub fn pixel(self) -> (i32, i32) {
        (self.x.nearest_int(), self.y.nearest_int())
    }

    #[inline(always)]
    pub(crate) fn to_raw(self) -> Point {
        Point::new(self.x.to_raw(), self.y.to_raw())
    }

    /// Cuts the line from here to `to` where it leaves the range of raw numbers. Gives that point, and the share of the line
    /// before it. Clamping each of an `f32`'s coordinates instead would change the line's direction.
    pub(crate) fn reach_toward(self, to: Self) -> (Self, S) {
        if S::IS_RAW || to.to_raw().is_within_limits() || !self.to_raw().is_within_limits() {
            return (to, S::ONE);
        }
        let shares = self.zip(to, |from, to| {
            let edge = S::from_raw(to.to_raw());
            let share = edge.saturating_sub(from).saturating_div(to.saturating_sub(from));
            if to.to_raw().unsigned_abs() > RAW_LIMIT as u32 { share } else { S::ONE }
        });
        let share = if shares.x < shares.y { shares.x } else { shares.y };
        (self + (to - self) * share, share)
    }

    pub(crate) fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl Point {
    #[inline(always)]
    pub(crate) fn to_vec2<S: Scalar>(self) -> Vec2<S> {
        Vec2 { x: S::from_raw(self.x), y: S::from_raw(self.y) }
    }
}

impl Angle {
    /// The way that `vector` points, within 0.011 degrees, and exactly on an axis or a diagonal. Zero points along +x.
    pub fn from_vector<S: Scalar>(vector: impl IntoVec2<S>) -> Self {
        Self::from_wide::<S>(vector.into().map(S::widen))
    }

    pub(crate) fn from_wide<S: Scalar>(vector: Vec2<S::Wide>) -> Self {
        let [x, y] = S::direction([vector.x, vector.y]);
        Point::new(x, y).angle()
    }

    /// The vector of length 1 that points this way, within 1/65,536.
    pub fn to_vector<S: Scalar>(self) -> Vec2<S> {
        unit_vector(self).times_q30(RAW_ONE).to_vec2()
    }
}

impl<S: Scalar> Checksum for Vec2<S> {
    fn checksum(&self) -> u32 {
        Point::new(self.x.to_word(), self.y.to_word()).checksum()
    }
}

/// The smallest upright box that holds a shape.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bounds<S> {
    /// The top left corner.
    pub min: Vec2<S>,
    /// The bottom right corner.
    pub max: Vec2<S>,
}

describe!([S: Scalar] Bounds[S], |it| { min: it.min, max: it.max });

impl<S: Scalar> Bounds<S> {
    /// The smallest box that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.zip(other.min, |a, b| if b < a { b } else { a }),
            max: self.max.zip(other.max, |a, b| if b > a { b } else { a }),
        }
    }
}
