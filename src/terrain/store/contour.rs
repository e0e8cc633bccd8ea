//! A piece's exact curve by `t`, and tests of its control points.

use crate::geom::{Cubic, Direction, Point, Polar};
use crate::num::int::{mul_wide, round_shift, scale_by_pow2};
use crate::num::{NoOverflow, Q15, Q16, Q24, RAW_LIMIT, Reciprocal, Sample, find_root};

/// Under this scaled speed, rounding decides the direction. The curve is then said to *stall*.
const STALL_SPEED: u32 = 2_048;

/// A piece's curve, measured from its own start so that moving the piece changes no bit.
#[derive(Clone, Copy)]
pub(crate) struct Contour(pub Cubic);

/// Whether the controls are on the ends, as a line's are.
pub(crate) fn is_line([from, control1, control2, to]: &[Point; 4]) -> bool {
    from == control1 && control2 == to
}

/// Whether x ever goes back, were each edge of the control polygon wider by a raw `slack`.
pub(crate) fn doubles_back(points: &[Point; 4], slack: i32) -> bool {
    if points[0].x <= points[1].x && points[1].x <= points[2].x && points[2].x <= points[3].x {
        return false;
    }
    let edge =
        |from: usize| points[from + 1].x.saturating_sub(points[from].x).saturating_add(slack);
    let (first, middle, last) = (edge(0), edge(1), edge(2));
    // The edges are the Bézier coefficients of x's derivative, which has a root when its discriminant is positive.
    points[3].x < points[0].x
        || first < 0
        || last < 0
        || (middle < 0 && mul_wide(middle, middle) > mul_wide(first, last))
}

/// Whether every point is within 32,767 of the first, as a [`Contour`] needs.
pub(crate) fn is_compact(points: &[Point; 4]) -> bool {
    let [first, rest @ ..] = points;
    rest.iter()
        .all(|point| point.x.abs_diff(first.x).max(point.y.abs_diff(first.y)) <= RAW_LIMIT as u32)
}

/// The `t` from `low` to `high` at which a rising `function` reaches `target`, or the nearer end if it never does.
#[inline(never)]
pub(crate) fn solve((low, high): (Q24, Q24), target: i32, function: &dyn Fn(Q24) -> i32) -> Q24 {
    /// In steps of `t`. On the largest curve this is 1/40 px, and the answer is far closer than the last step.
    const RESOLUTION: u32 = 4;
    let excess = |t: i32| function(Q24::from_bits(t)).saturating_sub(target);
    let sample = |t: Q24| Sample { at: t.to_bits(), value: excess(t.to_bits()) };
    match (sample(low), sample(high)) {
        (Sample { value: 0.., .. }, _) => low,
        (_, Sample { value: ..=0, .. }) => high,
        (below, above) => Q24::from_bits(find_root(below, above, RESOLUTION, excess)),
    }
}

#[inline(always)]
fn is_stalled(velocity: Point) -> bool {
    let is_slow = |part: i32| (part as u32).wrapping_add(STALL_SPEED) < 2 * STALL_SPEED;
    is_slow(velocity.x) && is_slow(velocity.y)
}

/// [`Direction::cross`] with no rounded direction. Near a stall, `turn` is large and mostly along the velocity, and a
/// 15-bit direction would leak that part into the curvature.
#[cold]
fn across_exactly(velocity: Point, turn: Point, per_speed: Reciprocal) -> i32 {
    let scaled = velocity.cross(turn).div_pow2(31.minus(per_speed.shift));
    round_shift(scaled * i64::from(per_speed.mantissa), 16) as i32
}

impl Contour {
    pub(crate) const EMPTY: Self = Self(Cubic::ZERO);

    /// The points must be [compact](is_compact). A line gets an even speed.
    pub(crate) fn new(points: &[Point; 4]) -> Self {
        let offset = |index: usize| points[index].minus(points[0]);
        Self(if is_line(points) {
            Cubic::line(offset(3))
        } else {
            Cubic::new(&[Point::ZERO, offset(1), offset(2), offset(3)])
        })
    }

    #[inline(always)]
    fn scaled_x(&self, t: Q24) -> i32 {
        self.0.displacement(|vector| vector * t).x
    }

    /// How far right of its start it is, raw.
    #[inline(always)]
    pub(crate) fn x(&self, t: Q24) -> i32 {
        self.0.scale.undo_saturating(self.scaled_x(t))
    }

    /// How far below its start it is, raw.
    #[inline(never)]
    pub(crate) fn y(&self, t: Q24) -> i32 {
        self.0.scale.undo_saturating(self.0.displacement(|vector| vector * t).y)
    }

    /// How far from its start it is, raw.
    #[inline(always)]
    pub(crate) fn offset(&self, t: Q24) -> Point {
        self.0.displacement(|vector| vector * t).map(|part| self.0.scale.undo_saturating(part))
    }

    /// The `t` within `range` at which it is a raw `x` to the right of its start.
    pub(crate) fn solve_x(&self, range: (Q24, Q24), x: i32) -> Q24 {
        solve(range, self.0.scale.apply_saturating(x), &|t| self.scaled_x(t))
    }

    /// The scaled velocity, and half of its derivative.
    #[inline(always)]
    pub(crate) fn derivatives(&self, t: Q24) -> (Point, Point) {
        let t: Q16 = t.to();
        self.0.derivatives(|vector| vector * t)
    }

    /// The scaled velocity at a whole number of sixteenths of `t`, and half of its derivative, within 32. It takes half the
    /// multiplies of any other `t`.
    #[inline(always)]
    pub(crate) fn at_sixteenths(&self, sixteenths: i32) -> (Point, Point) {
        self.0.derivatives(|vector| vector.map(|part| part.div_floor_by::<16>().times(sixteenths)))
    }

    /// The length of the scaled velocity there.
    #[inline(never)]
    pub(crate) fn speed(&self, sixteenths: i32) -> u32 {
        Polar::inline_of(self.at_sixteenths(sixteenths).0).length
    }

    /// A vector the way that it goes at `t`: the velocity, unless it stalls there.
    #[inline(never)]
    pub(crate) fn onward(&self, t: Q24) -> Point {
        self.onward_from(self.derivatives(t).0, t)
    }

    /// The same, given the velocity there.
    #[inline(always)]
    pub(crate) fn onward_from(&self, velocity: Point, t: Q24) -> Point {
        if is_stalled(velocity) { self.onward_from_stall(t) } else { velocity }
    }

    /// The first higher derivative that is not zero shows the way.
    #[cold]
    fn onward_from_stall(&self, t: Q24) -> Point {
        match self.derivatives(t).1 {
            turn if is_stalled(turn) => self.0.square,
            turn if t > Q24::HALF => -turn,
            turn => turn,
        }
    }

    /// The tangent, and the raw curvature, which is 0 at a stall.
    #[inline(never)]
    pub(crate) fn tangent_and_curvature(&self, t: Q24) -> (Direction, i32) {
        /// The velocity is a third of the first derivative, and the turn a sixth of the second.
        const TWO_THIRDS: Q15 = Q15::constant(2.0 / 3.0);
        let (mut velocity, mut turn) = self.derivatives(t);
        if is_stalled(velocity) {
            (velocity, turn) = (self.onward_from_stall(t), Point::ZERO);
        }
        let (tangent, per_speed) = Direction::with_inverse_length(velocity);
        let rough_speed = u32::MAX.div_pow2(per_speed.shift);
        let across = if (turn.x.unsigned_abs() | turn.y.unsigned_abs()) / 4 > rough_speed {
            across_exactly(velocity, turn, per_speed)
        } else {
            tangent.cross(turn)
        };
        // The curvature is `2/3 * across / speed²`: first the digits, then the exponent.
        let factor: Q15 = TWO_THIRDS.mul_unsigned(per_speed.digits());
        let factor: Q16 = factor.mul_unsigned(per_speed.digits());
        let exponent = 2 * per_speed.shift as i32 + self.0.scale.exponent - 30;
        (tangent, scale_by_pow2(across * factor, exponent))
    }
}
