//! A body on a face: gaining and losing speed, turning corners, and leaving.

use super::energy::speed_after;
use super::state::{Frame, RawBody, limited};
use super::stride::{Slope, turn_between};
use crate::geom::{Direction, Point};
use crate::num::int::{clamp, mul_wide};
use crate::num::{NoOverflow, Q15, Q16, Q24, RAW_ONE, Reciprocal};
use crate::terrain::coordinates::ROUNDING;
use crate::terrain::query::faces::{Beyond, Footing, Shape};

/// The sine of a turn that is only the rounding of two tangents.
const STRAIGHT: Q15 = Q15::from_bits(12);
/// The cosine of the sharpest corner that a body rides into at no loss, and of the steepest floor: 60 degrees.
const SHARP: Q15 = Q15::HALF;
/// The same for a corner that leads up an upright face: just over 45 degrees.
const SHARP_TO_UPRIGHT: Q15 = Q15::constant(0.69);
/// How far a hit may be from the face, raw.
const NEAR: i32 = RAW_ONE / 8;
/// Under this raw speed, plus two frames of gravity, the rounding of a height would swamp the energy.
const CRAWL: i32 = RAW_ONE / 64;

/// A body's ride during one frame.
pub(super) struct Ride<'a> {
    pub footing: Footing,
    pub shape: Shape<'a>,
    pub slope: Slope,
}

/// The way that a body goes, or is about to, and how fast and how much faster, raw.
#[derive(Clone, Copy)]
struct Course {
    is_forward: bool,
    speed: i32,
    pull: i32,
}

impl Course {
    /// Between a number along the face and one along this course.
    #[inline(always)]
    fn signed(self, number: i32) -> i32 {
        if self.is_forward { number } else { number.negated() }
    }
}

/// What a move along a face leaves the body doing.
#[derive(PartialEq, Eq)]
pub(super) enum Outcome {
    Riding,
    Flying,
}

impl<'a> Ride<'a> {
    /// At the place that is square to `point`, which is within a fraction of a pixel of `footing`.
    #[inline(never)]
    pub(super) fn beside(point: Point, mut footing: Footing, shape: Shape<'a>) -> Self {
        let slope = Slope::at(shape, footing.t);
        let along = slope
            .tangent
            .dot((point - shape.point(footing.t)).map(|part| clamp(part, -NEAR, NEAR)));
        footing.t = if along >= 0 {
            footing.t + slope.stride(shape, true, Q24::ONE - footing.t, along).0
        } else {
            footing.t - slope.stride(shape, false, footing.t, along.negated()).0
        };
        Self { footing, shape, slope }
    }

    /// Makes one stride, or turns one corner.
    #[inline(always)]
    pub(super) fn go_on(&mut self, body: &mut RawBody, frame: &mut Frame<'a>) -> Outcome {
        let (speed, pull) = (body.velocity.x, frame.pull_along(self.slope.tangent));
        let is_forward = if speed == 0 { pull >= 0 } else { speed > 0 };
        let (speed, pull) =
            if is_forward { (speed, pull) } else { (speed.negated(), pull.negated()) };
        let course = Course { is_forward, speed, pull };
        let room = if is_forward { Q24::ONE - self.footing.t } else { self.footing.t };
        if room == Q24::ZERO && (speed, pull) != (0, 0) {
            self.turn_corner(body, frame, course)
        } else {
            self.stride(body, frame, course, room)
        }
    }

    #[inline(always)]
    fn stride(
        &mut self,
        body: &mut RawBody,
        frame: &mut Frame<'a>,
        course: Course,
        room: Q24,
    ) -> Outcome {
        let Course { is_forward, speed, pull } = course;
        let (mut time, mut end_speed) = (frame.time, speed.plus(pull * frame.time));
        let turns_back = end_speed < 0;
        if turns_back {
            (time, end_speed) = (time_for(speed, pull.negated()).min(time), 0);
        }
        let wanted = speed.plus(end_speed).div_floor_by::<2>() * time;
        let (change, fell_short) = self.slope.stride(self.shape, is_forward, room, wanted);
        let t = self.footing.t + Q24::from_bits(course.signed(change.to_bits()));
        let (position, slope) = (self.shape.point(t), self.slope.at_next(self.shape, t));

        let mean_pull = pull.midpoint(course.signed(frame.pull_along(slope.tangent)));
        let mut guess = speed.plus(mean_pull * time);
        let work = |distance: i32| {
            let pushed =
                if frame.push == 0 { 0 } else { mul_wide(course.signed(frame.push), distance) };
            mul_wide(frame.gravity, position.y.saturating_sub(body.position.y)).plus(pushed)
        };
        if let Some(distance) = fell_short {
            guess = speed.plus(mean_pull * time_for(distance, speed).min(time));
        }
        let is_crawling = speed <= frame.gravity.wrapping_abs().times(2).plus(CRAWL);
        end_speed = match fell_short {
            None if turns_back => 0,
            None if is_crawling => limited(guess.max(0)),
            _ => speed_after(speed, work(fell_short.unwrap_or(wanted)), guess.max(0)),
        };
        let mean_speed = speed.midpoint(end_speed);
        if let Some(distance) = fell_short {
            time = time_for(distance, mean_speed).min(time);
        }

        let leaves =
            frame.falls_away([self.slope.tangent, slope.tangent], is_forward, mean_speed, time);
        if leaves && !frame.must_ride {
            return self.leave(body);
        }
        (body.position, body.velocity.x) = (position, course.signed(end_speed));
        (self.footing.t, self.slope) = (t, slope);
        (frame.time, frame.must_ride) = (frame.time - time, false);
        if leaves { self.leave(body) } else { Outcome::Riding }
    }

    #[inline(never)]
    fn turn_corner(
        &mut self,
        body: &mut RawBody,
        frame: &mut Frame<'a>,
        course: Course,
    ) -> Outcome {
        let (footing, shape) =
            match frame.faces.beyond(self.footing.face, self.shape, course.is_forward) {
                Beyond::Face(footing, shape) => (footing, shape),
                Beyond::Cliff => return self.stop(body, frame, course),
                Beyond::Air => return self.leave_edge(body),
            };
        let next = Self { footing, shape, slope: Slope::at(shape, footing.t) };
        let (here, there) = (self.slope.tangent, next.slope.tangent);
        let (sine, cosine) = turn_between(here, there, course.is_forward);
        // Where heights double back, it is a spike if the body was climbing. The importer does not link a solid's spikes.
        let is_spike =
            || frame.faces.solids.is_empty() && (here.y < Q15::ZERO) == course.is_forward;
        if sine > STRAIGHT || sine >= -STRAIGHT && cosine < Q15::ZERO && is_spike() {
            frame.lift = frame.lift.saturating_add(course.speed * sine);
            if cosine < Q15::ZERO || frame.lift >= frame.gravity * there.x {
                return self.leave_edge(body);
            }
            *self = next;
            return Outcome::Riding;
        }

        let (support, next_support) = (frame.support(here), frame.support(there));
        let is_sharp = cosine < if next_support <= STRAIGHT { SHARP_TO_UPRIGHT } else { SHARP };
        if is_sharp && next_support < support.min(SHARP) {
            return self.stop(body, frame, course);
        }
        let mut speed = if is_sharp { course.speed * cosine.max(Q15::ZERO) } else { course.speed };
        frame.wall_impact = frame.wall_impact.max(course.speed.minus(speed));
        // It would roll back into this corner within a frame, ever more often, so it rests there on the flatter side.
        let next_pull = course.signed(frame.pull_along(there));
        let is_settled = sine < -STRAIGHT && course.pull >= 0 && speed < next_pull / -2;
        if is_settled && support.max(next_support) > Q15::ZERO {
            (speed, frame.time) = (0, Q16::ZERO);
        }
        if !(is_settled && support >= next_support.max(Q15::DELTA)) {
            *self = next;
        }
        body.velocity.x = course.signed(speed);
        Outcome::Riding
    }

    fn stop(&self, body: &mut RawBody, frame: &mut Frame<'_>, course: Course) -> Outcome {
        frame.wall_impact = frame.wall_impact.max(course.speed);
        body.velocity.x = 0;
        if frame.support(self.slope.tangent) <= Q15::ZERO {
            return self.leave_edge(body);
        }
        if course.pull >= 0 {
            frame.time = Q16::ZERO;
        }
        Outcome::Riding
    }

    #[inline(never)]
    fn leave(&self, body: &mut RawBody) -> Outcome {
        body.stand(self.footing, self.slope.tangent);
        body.launch(body.world_velocity());
        Outcome::Flying
    }

    /// It starts just clear of the edge, so that one that flies straight up from a lip falls back on the side that it left.
    fn leave_edge(&self, body: &mut RawBody) -> Outcome {
        body.position = body.position - self.slope.tangent.quarter_turned() * ROUNDING;
        body.stand(self.footing, self.slope.tangent);
        body.throw(body.world_velocity());
        Outcome::Flying
    }
}

impl Frame<'_> {
    /// Whether a stride with these tangents at its ends turns away faster than gravity can make up in this frame.
    #[inline(always)]
    fn falls_away(
        &mut self,
        [from, to]: [Direction; 2],
        is_forward: bool,
        speed: i32,
        time: Q16,
    ) -> bool {
        let (sine, cosine) = turn_between(from, to, is_forward);
        let turn = match cosine < Q15::ZERO {
            true if sine < Q15::ZERO => -Q15::ONE,
            true => Q15::ONE,
            false => sine.min(Q15::ONE).max(-Q15::ONE),
        };
        let hold = self.gravity * (from.x + to.x).div_floor_by::<2>();
        self.lift = self.lift.saturating_add((speed * turn).minus(hold * time)).max(0);
        self.lift > 0
            && self.lift > (hold.max(0) * (self.time - time)).plus(speed * STRAIGHT).plus(1)
    }
}

/// The time, up to a frame, in which an `amount` is used up at a `rate`. Neither is negative.
fn time_for(amount: i32, rate: i32) -> Q16 {
    if amount == 0 {
        Q16::ZERO
    } else if amount >= rate {
        Q16::ONE
    } else {
        Reciprocal::of(rate as u32).fraction(amount as u32)
    }
}
