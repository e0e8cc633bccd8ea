//! A piece's exact curve, by `t`, measured from its own start so that moving it changes no bit.

use super::ramp::{mul_q24, shifted, solve};
use crate::geom::Point;
use crate::geom::polar::{InverseLength, Polar};
use crate::num::int::{headroom, mul_q16, mul_wide};
use crate::num::{Q24_ONE, RAW_LIMIT};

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

/// Within 2, with no divide: a third is 0x5555 / 0xffff.
pub(super) fn one_third(value: i32) -> i32 {
    let short = mul_q16(value.saturating_abs(), 0x5555);
    (short + (short >> 16)) * value.signum()
}

/// Whether the controls are on the ends, as a line's are.
pub(super) fn is_line([from, control1, control2, to]: &[Point; 4]) -> bool {
    from == control1 && control2 == to
}

/// Whether x ever goes back, were each leg of the control polygon longer by a raw `slack`.
pub(super) fn doubles_back(points: &[Point; 4], slack: i32) -> bool {
    if points[0].x <= points[1].x && points[1].x <= points[2].x && points[2].x <= points[3].x {
        return false;
    }
    let leg = |from: usize| points[from + 1].x.saturating_sub(points[from].x).saturating_add(slack);
    let (first, middle, last) = (leg(0), leg(1), leg(2));
    points[3].x < points[0].x
        || first < 0
        || last < 0
        || (middle < 0 && mul_wide(middle, middle) > mul_wide(first, last))
}

/// Whether every point is within 32,767 of the first, as a [`Shape`] needs.
pub(super) fn is_compact(points: &[Point; 4]) -> bool {
    let [first, rest @ ..] = points;
    rest.iter()
        .all(|point| point.x.abs_diff(first.x).max(point.y.abs_diff(first.y)) <= RAW_LIMIT as u32)
}

/// The scaled vector's larger part.
#[inline(always)]
pub(super) fn size(vector: Point) -> u32 {
    vector.x.unsigned_abs().max(vector.y.unsigned_abs())
}

#[inline(always)]
fn is_stalled(velocity: Point) -> bool {
    let is_slow = |part: i32| (part as u32).wrapping_add(STALL_SPEED) < 2 * STALL_SPEED;
    is_slow(velocity.x) && is_slow(velocity.y)
}

/// Near a stall the turn is large and mostly along the velocity, and a 15-bit tangent would leak that part into the curvature.
#[cold]
fn half_across_exactly(velocity: Point, turn: Point, inverse: InverseLength) -> i32 {
    let over_scale = velocity.cross(turn).wrapping_shr(32_u32.wrapping_sub(inverse.shift));
    mul_q16(over_scale as i32, (inverse.digits as u32) << 1)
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
            return Self { constant: third.map(one_third), shift, ..Self::EMPTY };
        }
        Self {
            constant: first,
            linear: second.zip(first, |second, first| second - 2 * first),
            square: third.zip(first.zip(second, |a, b| 3 * (a - b)), |third, rest| third + rest),
            shift,
        }
    }

    /// From scaled to raw, saturating.
    #[inline(always)]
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
        if is_stalled(velocity) { self.direction_at_stall(t) } else { velocity }
    }

    #[cold]
    fn direction_at_stall(&self, t: u32) -> Point {
        match self.motion(t).1 {
            turn if is_stalled(turn) => self.square,
            turn if t > T_END / 2 => -turn,
            turn => turn,
        }
    }

    /// The Q15 tangent, and the raw curvature, which is 0 at a stall.
    #[inline(never)]
    pub(super) fn bearing(&self, t: u32) -> (Point, i32) {
        /// 2/3 in Q15, from the thirds and sixths of [`Shape::motion`].
        const TWO_THIRDS: i32 = 21_845;
        let (mut velocity, mut turn) = self.motion(t);
        if is_stalled(velocity) {
            (velocity, turn) = (self.direction_at_stall(t), Point::ZERO);
        }
        let (unit, InverseLength { digits: inverse, shift }) = Polar::unit_and_inverse(velocity);
        // The unit vector is Q15, so this is half of the turn's part across it.
        let half =
            |part: i32, unit: i32| (part >> 16) * unit + ((((part & 0xffff) >> 1) * unit) >> 15);
        let mut across = half(turn.y, unit.x).wrapping_sub(half(turn.x, unit.y));
        if (turn.x.unsigned_abs() | turn.y.unsigned_abs()) >> 2 > u32::MAX.wrapping_shr(shift) {
            across = half_across_exactly(velocity, turn, InverseLength { digits: inverse, shift });
        }
        let factor = (((inverse * TWO_THIRDS) >> 15) * inverse) >> 14;
        (unit, shifted(mul_q16(across, factor as u32), 2 * shift as i32 + self.shift - 29))
    }
}
