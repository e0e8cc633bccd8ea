//! Steering at a target, with no route.

use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use super::Step;
use crate::geom::{Angle, Direction, Point, Polar, Pose, RawPose, Vec2};
use crate::num::hints::rarely;
use crate::num::int::{clamp, div_rem};
use crate::num::{Decimal, NoOverflow, Q14, Q15, Q32, Reciprocal, Scalar, describe};

/// The steps of an [`Angle`] in a radian, rounded up.
const STEPS_IN_RADIAN: u64 = 10_431;
const STEPS_IN_HALF_TURN: u16 = Angle::HALF_TURN.to_bits();

/// Under this many steps of an [`Angle`] a frame, rounding the turn rate up would shrink the circle by over 1.6%.
const SLOW_TURN: u32 = 64;

/// The last step may be longer by one of this many parts, so that rounding never leaves a sliver for another frame.
const ARRIVAL_SLACK_PARTS: u32 = 64;

/// Flies from a pose to a target at a steady speed, with no bake. It is 24 bytes, and is given the target at each call.
///
/// It leaves along its heading, turns on a circle until it faces the target, and then flies straight. If the target is
/// inside that circle, it first flies on until there is room to turn. It lands exactly on the target, and then stays on it.
///
/// The target may move, or be swapped for another. One that is slower than the dive is always caught: within two radii
/// the dive turns as much tighter as that takes.
///
/// The circle's radius is within 2% while it is at most 5,000 times the speed. Beyond that it is narrower than asked, and
/// never more than 10,430 times the speed.
///
/// ```
/// use curveride::{Angle, Dive, Pose, Vec2};
///
/// let slot = Pose { position: Vec2::new(120.0, 20.0), heading: Angle::ZERO };
/// let mut dive = Dive::new(slot, 3.0, 24.0);
/// let mut player = Vec2::new(60.0, 150.0);
/// while !dive.is_finished() {
///     player.x += 0.5;
///     dive.step(player);
/// }
/// assert_eq!(dive.pose().position, player);
/// ```
#[derive(Clone, Copy)]
pub struct Dive<S> {
    pub(crate) flight: Flight,
    pub(crate) scalar: PhantomData<S>,
}

describe!([S: Scalar] Dive[S], |it| {
    pose: it.pose(), speed: Decimal(it.speed()), turn_radius: Decimal::<S>::raw(it.flight.radius as i32),
    finished: it.is_finished(),
});

/// All raw.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Flight {
    pub(crate) position: Point,
    /// Under 2^31.
    pub(crate) speed: u32,
    /// From 1, and under 2^31.
    pub(crate) radius: u32,
    pub(crate) heading: Angle,
    /// The way to the target, one step ago.
    pub(crate) bearing: Angle,
    /// How far a step turns on the circle, rounded up. It follows from the speed and the radius.
    pub(crate) turn_rate: u16,
    pub(crate) stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Stage {
    /// Flying straight until the target is outside the turning circle. Never entered again, or a target could dodge for ever.
    MakingRoom,
    Closing,
    Arrived,
}

impl<S: Scalar> Dive<S> {
    /// A dive from a pose, at a speed in units a frame, that turns on a circle of `turn_radius`. Signs are ignored.
    pub fn new(from: Pose<S>, speed: S, turn_radius: S) -> Self {
        let flight = Flight {
            position: from.position.to_raw(),
            speed: 0,
            radius: size(turn_radius).max(1),
            heading: from.heading,
            bearing: from.heading,
            turn_rate: 0,
            stage: Stage::MakingRoom,
        };
        Self { flight: flight.at_speed(size(speed)), scalar: PhantomData }
    }

    /// Moves on by one frame toward where the target now is. The step that lands is [`finished`](Step::finished), and has
    /// the [`leftover`](Step::leftover). No step passes a waypoint.
    #[inline]
    pub fn step(&mut self, target: impl Into<Vec2<S>>) -> Step<S> {
        let leftover = self.flight.step(target.into().to_raw());
        Step::off_route(self.flight.pose(), self.is_finished(), leftover as i32)
    }

    /// Moves on as one step at a speed of `distance` would. To leave a route with no hitch, give it a follower's leftover.
    pub fn advance(&mut self, target: impl Into<Vec2<S>>, distance: S) -> Step<S> {
        let Flight { speed, turn_rate, .. } = self.flight;
        self.set_speed(distance);
        let step = self.step(target);
        self.flight = Flight { speed, turn_rate, ..self.flight };
        step
    }

    /// The pose where it is.
    #[inline]
    pub fn pose(&self) -> Pose<S> {
        self.flight.pose().typed()
    }

    /// Its speed, to 1/65,536.
    pub fn speed(&self) -> S {
        S::from_raw(self.flight.speed as i32)
    }

    /// Changes the speed from the next step on. The circle that it turns on stays the same.
    pub fn set_speed(&mut self, speed: S) {
        self.flight = self.flight.at_speed(size(speed));
    }

    /// Whether it has landed.
    pub const fn is_finished(&self) -> bool {
        matches!(self.flight.stage, Stage::Arrived)
    }
}

fn size<S: Scalar>(value: S) -> u32 {
    value.to_raw().saturating_abs() as u32
}

/// A raw `length` under 2^31 times `ratio`, rounded alike for both signs so that mirrored dives stay mirrored.
#[inline(always)]
fn part_of(length: u32, ratio: Q15) -> i32 {
    let half_ratio = Q32::fract_of(ratio.abs().to::<16>().div_floor_by::<2>());
    let size = (length.times(2) * half_ratio).min(length) as i32;
    if ratio < Q15::ZERO { size.negated() } else { size }
}

/// The distance and direction from one point to another, which may be further apart than a [`Point`] holds.
#[inline(always)]
fn gap_between(from: Point, to: Point) -> Polar {
    if let (Some(x), Some(y)) = (to.x.checked_sub(from.x), to.y.checked_sub(from.y)) {
        return Polar::of(Point::new(x, y));
    }
    rarely();
    let half = Polar::of(to.zip(from, |to, from| to / 2 - from / 2));
    Polar { length: half.length.saturating_add(half.length), ..half }
}

impl Flight {
    #[inline(always)]
    fn pose(&self) -> RawPose {
        RawPose { position: self.position, heading: self.heading }
    }

    pub(crate) fn at_speed(self, speed: u32) -> Self {
        // Rounded up, so that the circle flown is never wider than the one that it made room for.
        let (steps, rest) = div_rem(u64::from(speed) * STEPS_IN_RADIAN, self.radius);
        let turn_rate =
            steps.saturating_add((rest != 0).into()).min(STEPS_IN_HALF_TURN.into()) as u16;
        Self { speed, turn_rate, ..self }
    }

    /// Gives the leftover.
    fn step(&mut self, target: Point) -> u32 {
        if self.stage == Stage::Arrived {
            self.position = target;
            return 0;
        }
        let gap = gap_between(self.position, target);
        let bearing = if gap.length == 0 { self.heading } else { gap.angle() };
        let off_course = bearing.steps_from(self.heading);
        let lands = gap.length <= self.speed.saturating_add(self.speed / ARRIVAL_SLACK_PARTS);
        // Within a step a moving target may lie any way at all, and there is nothing left to steer for.
        let limit = if lands {
            self.turn_rate.into()
        } else {
            self.turn_limit(gap.length, bearing, off_course) as i32
        };
        self.heading += Angle::from_bits(clamp(off_course, limit.negated(), limit) as u16);
        self.bearing = bearing;

        if lands {
            (self.position, self.stage) = (target, Stage::Arrived);
            return self.speed.saturating_sub(gap.length);
        }
        let direction =
            if self.heading == bearing { gap.unit } else { Direction::of(self.heading) };
        self.position = self.position
            + Point::new(part_of(self.speed, direction.x), part_of(self.speed, direction.y));
        0
    }

    /// How far it may turn on this step.
    #[inline(always)]
    fn turn_limit(&mut self, gap: u32, bearing: Angle, off_course: i32) -> u32 {
        let (mut rate, diameter) = (u32::from(self.turn_rate), self.radius.times(2));
        // A bearing is only good to 2 steps, which must not pass for a moving target when the turn is as slow as that.
        let mut noise = 0;
        if rate < SLOW_TURN {
            (rate, noise) = (self.slow_turn(off_course), 2);
        }
        let off_course = off_course.unsigned_abs();
        if self.stage == Stage::MakingRoom {
            // The target is inside the circle if it is nearer than the circle's chord toward it. A step turns and then
            // moves, so the circle's tangent is half a step's turn ahead of the heading.
            let from_tangent = Angle::from_bits(off_course.saturating_sub(rate / 2) as u16);
            let is_inside =
                gap < diameter && gap / 2 < part_of(self.radius, from_tangent.quick_sine()) as u32;
            // At the edge of the range there is no more room to be had.
            if is_inside && self.position.is_within_limits() {
                return 0;
            }
            self.stage = Stage::Closing;
            return rate;
        }
        if gap >= diameter || off_course <= rate {
            return rate;
        }
        // On the circle that passes through a point, the heading turns twice as fast as the bearing to that point.
        let needed = bearing.steps_from(self.bearing).unsigned_abs().saturating_sub(noise) * 2;
        // A target that jumps would ask for a kink. One slower than the dive never needs a circle narrower than the gap.
        let (mut most, mut width) = (rate, diameter);
        while most < needed && gap < width {
            (most, width) = (most.times(2), width / 2);
        }
        clamp(needed, rate, most)
    }

    /// This step's turn on a wide circle: `turn_rate`, or one step less, so that the mean rate is right.
    ///
    /// The saved state has no room for a fraction of a step. So picture one mark round the compass for each frame of the
    /// circle, and choose the turn that ends nearer to a mark.
    #[cold]
    fn slow_turn(&self, off_course: i32) -> u32 {
        const QUARTER_TURN_IN_RADIANS: Q14 = Q14::constant(core::f64::consts::FRAC_PI_2);
        let rate = u32::from(self.turn_rate);
        if rate < 2 {
            return rate;
        }
        // Each quarter has the same marks, so that mirrored dives stay mirrored.
        let frames_in_radian = Reciprocal::of(self.speed).ratio(self.radius as i32);
        let marks = 4 * (frames_in_radian * QUARTER_TURN_IN_RADIANS).floor();
        let off_mark = |turn: u32| {
            let heading =
                self.heading + Angle::from_bits((turn as i32 * off_course.signum()) as u16);
            (heading.to_bits().wrapping_mul(marks as u16) as i16).unsigned_abs()
        };
        if off_mark(rate - 1) < off_mark(rate) { rate - 1 } else { rate }
    }
}

impl<S> PartialEq for Dive<S> {
    fn eq(&self, other: &Self) -> bool {
        self.flight == other.flight
    }
}

impl<S> Eq for Dive<S> {}

impl<S> Hash for Dive<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.flight.hash(hasher);
    }
}
