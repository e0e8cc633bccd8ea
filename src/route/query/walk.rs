//! Finding where a quantity stops falling or rising along a curved section: the step that every search shares.
//!
//! The quantity is known by its *slope*, which is how it changes with the track's distance.

use super::offset::dot_q14;
use super::section::Section;
use crate::geom::Point;
use crate::num::int::{exact_share, mul_wide};
use crate::num::{NoOverflow, Q14, Q16, Reciprocal, Sample, find_root};

/// A walk's steps are halved down to the piece's span over this. A dip that hides in one such step is under 1/16,384 of the
/// piece deep.
const FINE_STEPS: u32 = 16;

/// A dip or a peak is refined until it moves by less than the span over this. What error is left is far smaller.
const RESOLUTION_STEPS: u32 = 256;

/// What the quantity does at a distance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trend {
    /// Or level.
    Rising,
    Falling,
    Dip,
    Peak,
}

impl Section<'_> {
    /// Visits both ends, every dip and peak, and perhaps some other distances, in the track's order.
    ///
    /// `slope` takes a position and a Q14 velocity, and is linear in the velocity. So if the position stood still, the slope
    /// would be a parabola, as the velocity is. `doubt` says how far it can stray from one over a given length.
    #[inline(always)]
    pub(super) fn walk(
        &self,
        slope: impl Fn(Point, Point) -> i32,
        doubt: impl Fn(i32) -> i32,
        mut visit: impl FnMut(i32, Trend),
    ) {
        let ([low, high], span) = (self.range(), self.span() as u32);
        let fine_step = (span / FINE_STEPS + 1) as i32;
        let lane = (self.portion.view.lane() != 0).then(|| LaneVelocity::of(self));
        // A lane's velocity is no parabola, so no longer step is safe.
        let mut step = if lane.is_some() { fine_step } else { high.minus(low) };
        let slope_at = |distance| self.slope_at(distance, lane.as_ref(), &slope);
        let sample = |at| Sample { at, value: slope_at(at) };
        let mut last = sample(low);
        loop {
            let is_falling = last.value < 0;
            visit(last.at, if is_falling { Trend::Falling } else { Trend::Rising });
            if last.at >= high {
                return;
            }
            let next = loop {
                let next = sample(last.at.plus(step.min(high.minus(last.at))));
                if step <= fine_step || self.turns_at_most_once(last, next, &slope, &doubt) {
                    break next;
                }
                step = step.div_round_by::<2>();
            };
            if is_falling != (next.value < 0) {
                let at = find_root(last, next, self.resolution::<RESOLUTION_STEPS>(), slope_at);
                visit(at, if is_falling { Trend::Dip } else { Trend::Peak });
            }
            last = next;
        }
    }

    /// [`walk`](Self::walk) for how far the route is to the right of a line, whose direction is in Q14.
    #[inline(always)]
    pub(super) fn walk_beside(&self, line: Point, visit: impl FnMut(i32, Trend)) {
        let slope = |_, velocity: Point| line.x.times(velocity.y).minus(line.y.times(velocity.x));
        self.walk(slope, |_| 0, visit);
    }

    #[inline(never)]
    fn slope_at(
        &self,
        distance: i32,
        lane: Option<&LaneVelocity>,
        slope: &impl Fn(Point, Point) -> i32,
    ) -> i32 {
        let (position, velocity) = match lane {
            None => self.motion(distance),
            Some(lane) => lane.motion(self, distance),
        };
        slope(position, velocity)
    }

    /// Whether the slope surely changes sign at most once between two samples: it is monotonic, or stays clear of 0.
    #[inline(always)]
    fn turns_at_most_once(
        &self,
        a: Sample,
        b: Sample,
        slope: &impl Fn(Point, Point) -> i32,
        doubt: &impl Fn(i32) -> i32,
    ) -> bool {
        let length = b.at.minus(a.at);
        let width = Q16::from_bits(self.piece.parameter_for(length));
        // The parabola sags from its chord by 3/4 of the cube term's slope times the width squared.
        let half_term = self.piece.cube_term().map(i32::div_floor_by::<2>);
        let half_slope = slope(
            self.position(a.at.plus(length.div_floor_by::<2>())),
            self.portion.view.turn_vector(half_term),
        );
        let two_thirds_of_sag = (half_slope.abs() * width.mul_unsigned::<16, 16>(width)) as u32;
        let leeway = two_thirds_of_sag.plus(two_thirds_of_sag / 2).plus(doubt(length) as u32);
        let (first, last) = (a.value, b.value);
        first.abs_diff(last) / 4 > leeway
            || ((first < 0) == (last < 0) && first.unsigned_abs().min(last.unsigned_abs()) > leeway)
    }
}

/// A lane is its curve plus its offset times the curve's velocity, turned to the right. So where the bend is tighter than the
/// offset, it runs backward.
///
/// Only the velocity's direction matters to a walk, so both terms are scaled to add up to 1 at most.
struct LaneVelocity {
    forward: Q14,
    /// What the offset adds at the piece's start and end. Between them it is linear.
    added: [Point; 2],
    per_span: Reciprocal,
    /// See [`Piece::has_quick_lane`](crate::track::Piece::has_quick_lane).
    is_cubic: bool,
}

impl LaneVelocity {
    #[inline(never)]
    fn of(section: &Section<'_>) -> Self {
        let (piece, span, lane) = (section.piece, section.span(), section.portion.view.lane());
        let [_, square, cube] = piece.terms();
        // Half of the velocity's derivative by the parameter, in Q14.
        let end = Q16::from_bits(piece.parameter_for(span));
        let bends = [square, square.plus(cube.map(|part| part.times(3)) * end)];
        let added = bends.map(|bend| [bend.y.negated(), bend.x].map(|part| mul_wide(part, lane)));

        // Half of the raw length that the whole parameter would cover, in Q14.
        let forward = (1_i64 << 43).div_pow2(piece.scale());
        let [first, last] = added.map(|[x, y]| x.abs().plus(y.abs()));
        let whole = forward.plus(first.max(last));
        let share = |part: i64| {
            exact_share(Q14::ONE.times(part.signum() as i32).to_bits(), part.abs(), whole)
        };
        Self {
            forward: Q14::from_bits(share(forward)),
            added: added.map(|[x, y]| Point::new(share(x), share(y))),
            per_span: Reciprocal::of(span as u32),
            is_cubic: piece.has_quick_lane(lane),
        }
    }

    /// [`Section::motion`] for a lane.
    #[inline(never)]
    fn motion(&self, section: &Section<'_>, distance: i32) -> (Point, Point) {
        let [first, last] = self.added;
        let share: Q14 = self.per_span.fraction(distance.minus(section.piece.start) as u32).to();
        let (centre, mut added) =
            (section.piece.velocity(distance), first.plus(last.minus(first) * share));
        if !self.is_cubic {
            // Its normal does not change length, so it moves only along the curve.
            added = centre * Q14::from_bits(dot_q14(added, centre));
        }
        let velocity = centre.map(|part| self.forward.of_small(part)).plus(added);
        (section.pose(distance).position, section.portion.view.turn_vector(velocity))
    }
}
