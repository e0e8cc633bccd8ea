//! A piece's exact curve, by `t`, measured from its own start so that moving it changes no bit.

use super::ramp::{Reciprocal, mul_q24, shifted, solve};
use crate::num::int::{headroom, mul_q16, mul_wide};
use crate::num::polar::Polar;
use crate::num::{Point, Q24_ONE};

/// All of `t`, which is Q24.
pub(super) const T_END: u32 = Q24_ONE;

/// *Scaled* numbers are raw ones shifted so that the farthest control point has this many bits, which leaves room for
/// the nine times as much that evaluating needs.
const SCALED_BITS: i32 = 27;

/// Under this scaled speed, rounding decides the direction.
const STALL_SPEED: u32 = 1 << 11;

/// A cubic, as a third of its derivative: `constant + 2 * linear * t + square * t²`, scaled.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub constant: Point,
    pub linear: Point,
    pub square: Point,
    /// How far left a raw number is shifted to be scaled: -4 to 26.
    pub shift: i32,
}

/// Whether the controls are on the ends, as a line's are.
pub(super) fn is_line([from, control1, control2, to]: &[Point; 4]) -> bool {
    from == control1 && control2 == to
}

/// Whether x ever goes back, were each leg of the control polygon longer by a raw `slack`.
pub(super) fn doubles_back(points: &[Point; 4], slack: i32) -> bool {
    let leg = |from: usize| points[from + 1].x.saturating_sub(points[from].x).saturating_add(slack);
    let (first, middle, last) = (leg(0), leg(1), leg(2));
    points[3].x < points[0].x
        || first < 0
        || last < 0
        || (middle < 0 && mul_wide(middle, middle) > mul_wide(first, last))
}

/// Whether every point is within 32,767 of the first, as a [`Shape`] needs.
pub(super) fn is_compact(points: &[Point; 4]) -> bool {
    points.iter().all(|&point| (point - points[0]).is_within_limits())
}

/// The scaled vector's larger part.
#[inline(always)]
pub(super) fn size(vector: Point) -> u32 {
    vector.x.unsigned_abs().max(vector.y.unsigned_abs())
}

#[inline(never)]
fn offset_along(constant: i32, linear: i32, square: i32, t: u32) -> i32 {
    let inner = mul_q24(linear.wrapping_mul(3).wrapping_add(mul_q24(square, t)), t);
    mul_q24(constant.wrapping_mul(3).wrapping_add(inner), t)
}

/// One axis of [`Shape::motion`].
#[inline(always)]
fn motion_along(constant: i32, linear: i32, square: i32, t: u32) -> (i32, i32) {
    let turn = linear.wrapping_add(mul_q16(square, t >> 8));
    (constant.wrapping_add(mul_q16(linear.wrapping_add(turn), t >> 8)), turn)
}

impl Shape {
    pub(super) const EMPTY: Self =
        Self { constant: Point::ZERO, linear: Point::ZERO, square: Point::ZERO, shift: 0 };

    /// The points must be [compact](is_compact). A line gets an even pace.
    pub(super) fn new(points: &[Point; 4]) -> Self {
        let offset = |index: usize| points[index].zip(points[0], i32::wrapping_sub);
        let shift =
            headroom(size(offset(1)) | size(offset(2)) | size(offset(3))) as i32 + SCALED_BITS - 32;
        let scaled =
            |index: usize| offset(index).map(|part| (part >> (-shift).max(0)) << shift.max(0));
        let (first, second, third) = (scaled(1), scaled(2), scaled(3));
        if is_line(points) {
            return Self { constant: third.map(|part| part / 3), shift, ..Self::EMPTY };
        }
        Self {
            constant: first,
            linear: second.zip(first, |second, first| second - 2 * first),
            square: third.zip(first.zip(second, |a, b| 3 * (a - b)), |third, rest| third + rest),
            shift,
        }
    }

    /// From scaled to raw, saturating.
    #[inline(never)]
    pub(super) fn unscale(&self, scaled: i32) -> i32 {
        shifted(scaled, self.shift.wrapping_neg())
    }

    /// From the start, raw.
    pub(super) fn offset(&self, t: u32) -> Point {
        let Self { constant, linear, square, .. } = self;
        Point::new(
            self.unscale(offset_along(constant.x, linear.x, square.x, t)),
            self.unscale(offset_along(constant.y, linear.y, square.y, t)),
        )
    }

    /// The `t` within `range` at which it is a raw `x` to the right of its start.
    pub(super) fn solve_x(&self, range: (u32, u32), x: i32) -> u32 {
        /// On the largest curve, these leave a chord within 1/50 px of it.
        const HALVINGS: u32 = 9;
        let Self { constant, linear, square, shift } = *self;
        solve(range, HALVINGS, shifted(x, shift), &|t| {
            offset_along(constant.x, linear.x, square.x, t)
        })
    }

    /// A third of the first derivative and a sixth of the second, scaled.
    #[inline(always)]
    pub(super) fn motion(&self, t: u32) -> (Point, Point) {
        let Self { constant, linear, square, .. } = self;
        let x = motion_along(constant.x, linear.x, square.x, t);
        let y = motion_along(constant.y, linear.y, square.y, t);
        (Point::new(x.0, y.0), Point::new(x.1, y.1))
    }

    /// A third of the derivative, scaled.
    #[inline(never)]
    pub(super) fn velocity(&self, t: u32) -> Point {
        self.motion(t).0
    }

    /// The length of the [velocity](Self::velocity).
    pub(super) fn speed(&self, t: u32) -> u32 {
        Polar::of(self.velocity(t)).length
    }

    /// The way that it goes at `t`, where it has this `velocity`: the same, unless it stalls there.
    #[inline(always)]
    pub(super) fn direction(&self, t: u32, velocity: Point) -> Point {
        if size(velocity) < STALL_SPEED { self.direction_at_stall(t) } else { velocity }
    }

    #[cold]
    fn direction_at_stall(&self, t: u32) -> Point {
        match self.motion(t).1 {
            turn if size(turn) < STALL_SPEED => self.square,
            turn if t > T_END / 2 => -turn,
            turn => turn,
        }
    }

    /// The direction, and the raw curvature, which is 0 at a stall.
    #[inline(always)]
    pub(super) fn bearing(&self, t: u32) -> (Polar, i32) {
        /// 2/3 in Q16, from the thirds and sixths of [`Shape::motion`].
        const TWO_THIRDS: u32 = 43_691;
        let (velocity, turn) = self.motion(t);
        let polar = Polar::of(self.direction(t, velocity));
        if size(velocity) < STALL_SPEED {
            return (polar, 0);
        }
        // The unit vector is Q15, so this is half of the turn's part across it.
        let half =
            |part: i32, unit: i32| (part >> 16) * unit + (((part & 0xffff) * (unit >> 1)) >> 15);
        let across = half(turn.y, polar.unit.x).wrapping_sub(half(turn.x, polar.unit.y));
        // One over the speed is `mantissa * 2^(shift - 47)`, and `factor` is 2/3 of `mantissa² / 2^16`.
        let Reciprocal { mantissa, shift } = Reciprocal::of(polar.length);
        let factor = ((mantissa * TWO_THIRDS) >> 16).wrapping_mul(mantissa) >> 16;
        (polar, shifted(mul_q16(across, factor), 2 * shift as i32 + self.shift - 29))
    }
}
