//! Moving along one face by distance, in *strides*: steps of `t` so short that the curve hardly changes its pace or its way.

use crate::geom::{Direction, Point, Polar};
use crate::num::int::clamp;
use crate::num::{NoOverflow, Q15, Q16, Q24, Reciprocal};
use crate::terrain::query::faces::Shape;
use crate::terrain::store::contour::solve;

/// The shortest stride is 2^-this of `t`. Only beside a stall does the curve still change much in one.
const FINEST_BITS: u32 = 6;

/// How a face goes on from one `t`.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    pub tangent: Direction,
    /// The length of the contour's velocity, and half of that velocity's derivative, both scaled.
    pace: i32,
    turn: Point,
}

impl Slope {
    #[inline(never)]
    pub(super) fn at(shape: Shape<'_>, t: Q24) -> Self {
        let (velocity, turn) = shape.contour.derivatives(t);
        let onward = shape.contour.onward_from(velocity, t);
        let Polar { length, unit } = Polar::inline_of(onward);
        Self { tangent: unit, pace: if onward == velocity { length as i32 } else { 0 }, turn }
    }

    /// The same on this slope's own face, where a line's does not change.
    #[inline(always)]
    pub(super) fn at_next(&self, shape: Shape<'_>, t: Q24) -> Self {
        let is_straight = self.turn == Point::ZERO && shape.contour.0.square == Point::ZERO;
        if is_straight { *self } else { Self::at(shape, t) }
    }

    /// The same for less, where the tangent is known.
    #[inline(always)]
    pub(super) fn along(tangent: Direction, shape: Shape<'_>, t: Q24) -> Self {
        let (velocity, turn) = shape.contour.derivatives(t);
        Self { tangent, pace: tangent.dot(velocity).max(0), turn }
    }

    /// How far `t` changes in a raw `distance`, toward the face's end if `is_forward`. If one stride or the `room` that is left
    /// in `t` falls short, it also gives the distance that was covered.
    #[inline(always)]
    pub(super) fn stride(
        &self,
        shape: Shape<'_>,
        is_forward: bool,
        room: Q24,
        distance: i32,
    ) -> (Q24, Option<i32>) {
        let cubic = &shape.contour.0;
        // The velocity may change by a quarter of itself.
        let (mut bits, mut linear, mut square) =
            (0, self.turn.max_norm().times(2), cubic.square.max_norm());
        while bits < FINEST_BITS && linear.plus(square) > self.pace as u32 / 4 {
            (bits, linear, square) = (bits + 1, linear / 2, square / 4);
        }
        let gain = self.tangent.dot(self.turn);
        let gain = if is_forward { gain } else { gain.negated() };

        // The mean pace is the first one, plus `gain` times the stride. A pace is a third of the length that all of `t` takes.
        let gained = gain.div_pow2(bits).max(self.pace / -2);
        let mean_pace = self.pace.plus(gained);
        let length = cubic.scale.undo_saturating(tripled(mean_pace).div_pow2(bits));
        let mut share = Q24::ONE;
        if distance < length {
            share = Q24::ratio(distance as u32, length as u32).min(Q24::ONE);
            if gained != 0 {
                let unevenness =
                    Reciprocal::rough(mean_pace as u32).fraction(gained.unsigned_abs());
                let unevenness = unevenness.min(Q16::ONE).to::<15>();
                share = evened(share, if gained < 0 { -unevenness } else { unevenness });
            }
        } else if distance == 0 {
            share = Q24::ZERO;
        }
        let change = Q24::from_bits(share.to_bits().div_pow2(bits));
        if change <= room {
            return (change, (distance > length).then_some(length));
        }
        let mean_pace = self.pace.plus((gain * room).max(self.pace / -2));
        (room, Some(cubic.scale.undo_saturating(tripled(mean_pace) * room).min(distance)))
    }
}

/// By sums, since to check a product for overflow takes a long multiply.
#[inline(always)]
fn tripled(pace: i32) -> i32 {
    pace.saturating_add(pace).saturating_add(pace)
}

/// The share `x` of a stride's `t` that covers a `share` of its length, which is `x - unevenness * x * (1 - x)`.
#[inline(always)]
fn evened(share: Q24, unevenness: Q15) -> Q24 {
    if unevenness.abs() > Q15::constant(0.25) {
        return evened_beside_stall(share, unevenness);
    }
    // The inverse's series, to the square of the unevenness.
    let rest: Q15 = Q15::ONE - share.to();
    let factor = Q15::ONE + unevenness.mul_small(rest.times(2) - Q15::ONE);
    clamp(share + share * unevenness.mul_small(rest).mul_small(factor), Q24::ZERO, Q24::ONE)
}

#[cold]
fn evened_beside_stall(share: Q24, unevenness: Q15) -> Q24 {
    let covered = |x: Q24| (x - x * (Q24::ONE - x) * unevenness).to_bits();
    solve((Q24::ZERO, Q24::ONE), share.to_bits(), &covered)
}

/// The sine and the cosine of the turn from one tangent to the next, for a body that goes this way. The sine is positive where
/// the surface falls away.
#[inline(always)]
pub(super) fn turn_between(from: Direction, to: Direction, is_forward: bool) -> (Q15, Q15) {
    let sine: Q15 = (from.x.product(to.y) - from.y.product(to.x)).rounded();
    let cosine = (from.x.product(to.x) + from.y.product(to.y)).rounded();
    (if is_forward { sine } else { -sine }, cosine)
}
