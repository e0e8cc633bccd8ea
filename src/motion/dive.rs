//! Steering at a target, with no route.

use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use super::Step;
use crate::geom::{Angle, IntoVec2, Point, Pose, RawPose};
use crate::num::hints::rarely;
use crate::num::int::{clamp, div_rem, div_rem_narrow};
use crate::num::{Decimal, NoOverflow, Q15, Scalar, describe, trig};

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
/// inside that circle, it first flies on until there is room to turn. It lands exactly on the target, and stays on it for
/// as long as that moves by no more than a step. From a target that leaves faster, it sets out as a new dive would.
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
    pub(crate) raw: RawDive,
    pub(crate) scalar: PhantomData<S>,
}

describe!([S: Scalar] Dive[S], |it| {
    pose: it.pose(), speed: Decimal(it.speed()), turn_radius: Decimal::<S>::raw(it.raw.radius as i32),
    finished: it.is_finished(),
});

/// All raw.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RawDive {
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
    pub(crate) phase: Phase,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename = "Stage")
)]
pub(crate) enum Phase {
    /// Flying straight until the target is outside the turning circle. Not entered again before it lands, or a target could
    /// dodge for ever.
    MakingRoom,
    Closing,
    Arrived,
}

impl<S: Scalar> Dive<S> {
    /// A dive from a pose, at a speed in units a frame, that turns on a circle of `turn_radius`. Signs are ignored.
    pub fn new(from: Pose<S>, speed: S, turn_radius: S) -> Self {
        let raw = RawDive {
            position: from.position.to_raw(),
            speed: 0,
            radius: size(turn_radius).max(1),
            heading: from.heading,
            bearing: from.heading,
            turn_rate: 0,
            phase: Phase::MakingRoom,
        };
        Self { raw: raw.at_speed(size(speed)), scalar: PhantomData }
    }

    /// Moves on by one frame toward where the target now is. A step that ends on it is [`finished`](Step::finished), and the
    /// one that lands has the [`leftover`](Step::leftover). No step passes a waypoint.
    #[inline]
    pub fn step(&mut self, target: impl IntoVec2<S>) -> Step<S> {
        let leftover = self.raw.step(target.into().to_raw());
        Step::off_route(self.raw.pose(), self.is_finished(), leftover as i32)
    }

    /// Moves on as one step at a speed of `distance` would. To leave a route with no hitch, give it a follower's leftover.
    pub fn advance(&mut self, target: impl IntoVec2<S>, distance: S) -> Step<S> {
        let RawDive { speed, turn_rate, .. } = self.raw;
        self.set_speed(distance);
        let step = self.step(target);
        self.raw = RawDive { speed, turn_rate, ..self.raw };
        step
    }

    /// The pose where it is.
    #[inline]
    pub fn pose(&self) -> Pose<S> {
        self.raw.pose().typed()
    }

    /// Its speed, to 1/65,536.
    pub fn speed(&self) -> S {
        S::from_raw(self.raw.speed as i32)
    }

    /// Changes the speed from the next step on. The circle that it turns on stays the same.
    pub fn set_speed(&mut self, speed: S) {
        self.raw = self.raw.at_speed(size(speed));
    }

    /// Whether its last step left it on the target.
    pub const fn is_finished(&self) -> bool {
        matches!(self.raw.phase, Phase::Arrived)
    }
}

fn size<S: Scalar>(value: S) -> u32 {
    value.to_raw().saturating_abs() as u32
}

/// `length` times a `ratio` of 0 to 1, rounded to nearest.
#[inline(always)]
fn part_of(length: u32, ratio: Q15) -> u32 {
    let ratio = ratio.to_bits() as u32;
    let (high, low) = (length / 0x8000, length % 0x8000);
    high.times(ratio).plus(low.times(ratio).div_round_by::<0x8000>())
}

/// The way from one point to another, which may be further apart than a [`Point`] holds.
#[derive(Clone, Copy)]
struct Gap {
    /// How far it is along x and along y, with no signs.
    sizes: [u32; 2],
    bearing: Angle,
}

impl Gap {
    #[inline(always)]
    fn between(from: Point, to: Point) -> Self {
        let sizes = [to.x.abs_diff(from.x), to.y.abs_diff(from.y)];
        let bearing = Angle::from_bits(trig::angle_of(sizes, (to.x < from.x, to.y < from.y)));
        Self { sizes, bearing }
    }

    /// Its length, if that is at most `limit`. Most steps are spared finding it.
    #[inline(always)]
    fn length_within(self, limit: u32) -> Option<u32> {
        let [x, y] = self.sizes;
        if x > limit || y > limit {
            return None;
        }
        Some(length_along(x, y, self.bearing)).filter(|&length| length <= limit)
    }
}

/// The length of a vector that points along `bearing`, within 2^-12 of itself: its projection on that direction.
#[cold]
#[inline(never)]
fn length_along(x: u32, y: u32, bearing: Angle) -> u32 {
    let [cosine, sine] = trig::unsigned_direction(bearing.to_bits());
    part_of(x, cosine).saturating_add(part_of(y, sine))
}

impl RawDive {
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
    #[inline(always)]
    fn step(&mut self, target: Point) -> u32 {
        // Holding a slot: by way of the axes it is within a step, so it is in a straight line too.
        let Point { x, y } = self.position;
        if self.phase == Phase::Arrived
            && x.abs_diff(target.x).saturating_add(y.abs_diff(target.y)) <= self.speed
        {
            self.position = target;
            return 0;
        }
        self.fly(target)
    }

    /// Inlined, it would make holding a slot a third dearer.
    #[inline(never)]
    fn fly(&mut self, target: Point) -> u32 {
        let gap = Gap::between(self.position, target);
        if let Some(length) = gap.length_within(self.speed.plus(self.speed / ARRIVAL_SLACK_PARTS)) {
            return self.land(target, gap.bearing, length);
        }
        let (off_course, rate) = (gap.bearing.steps_from(self.heading), u32::from(self.turn_rate));
        if self.phase != Phase::Closing || rate < SLOW_TURN {
            rarely();
            let limit = self.turn_limit(gap, off_course);
            self.turn(off_course, limit);
        } else if off_course.unsigned_abs() > rate {
            self.turn(off_course, self.closing_turn(gap, rate, 0));
        } else {
            self.heading = gap.bearing;
        }
        self.bearing = gap.bearing;

        // The signs come last, so that mirrored dives stay mirrored.
        let heading = self.heading.to_bits();
        let sizes = trig::unsigned_direction(heading).map(|part| part_of(self.speed, part) as i32);
        let [x, y] = trig::with_signs_of(heading, sizes);
        self.position = self.position + Point::new(x, y);
        0
    }

    /// Goes to a target that is within a step, `length` away, and gives the leftover.
    #[cold]
    fn land(&mut self, target: Point, bearing: Angle, length: u32) -> u32 {
        self.position = target;
        if self.phase == Phase::Arrived {
            return 0;
        }
        self.bearing = if length == 0 { self.heading } else { bearing };
        // Within a step a moving target may lie any way at all, and there is nothing left to steer for.
        self.turn(self.bearing.steps_from(self.heading), self.turn_rate.into());
        self.phase = Phase::Arrived;
        self.speed.saturating_sub(length)
    }

    #[inline(always)]
    fn turn(&mut self, steps: i32, limit: u32) {
        let limit = limit as i32;
        self.heading += Angle::from_bits(clamp(steps, limit.negated(), limit) as u16);
    }

    /// How far it may turn on this step.
    #[inline(always)]
    fn turn_limit(&mut self, gap: Gap, off_course: i32) -> u32 {
        let mut rate = u32::from(self.turn_rate);
        // A bearing is only good to 2 steps, which must not pass for a moving target when the turn is as slow as that.
        let mut noise = 0;
        if rate < SLOW_TURN {
            (rate, noise) = (self.slow_turn(off_course), 2);
        }
        if self.phase != Phase::Closing {
            // A step turns and then moves, so the circle's tangent is half a step's turn ahead of the heading.
            let from_tangent = off_course.unsigned_abs().saturating_sub(rate / 2);
            // The target is inside the circle if it is nearer than the circle's chord toward it.
            let [_, sine] = trig::unsigned_direction(from_tangent as u16);
            let is_inside = gap.length_within(part_of(self.radius.times(2), sine)).is_some();
            // At the edge of the range there is no more room to be had.
            let needs_room = is_inside && self.position.is_within_limits();
            self.phase = if needs_room { Phase::MakingRoom } else { Phase::Closing };
            return if needs_room { 0 } else { rate };
        }
        self.closing_turn(gap, rate, noise)
    }

    /// `rate`, or as much more as it takes to catch a target that is within two radii.
    #[inline(always)]
    fn closing_turn(&self, gap: Gap, rate: u32, noise: u32) -> u32 {
        let diameter = self.radius.times(2);
        // On the circle that passes through a point, the heading turns twice as fast as the bearing to that point.
        let needed = gap.bearing.steps_from(self.bearing).unsigned_abs().saturating_sub(noise) * 2;
        if needed <= rate {
            return rate;
        }
        let Some(length) = gap.length_within(diameter) else { return rate };
        // A target that jumps would ask for a kink. One slower than the dive never needs a circle narrower than the gap.
        let (mut most, mut width) = (rate, diameter);
        while most < needed && length < width {
            (most, width) = (most.times(2), width / 2);
        }
        needed.min(most)
    }

    /// This step's turn on a wide circle: `turn_rate`, or one step less, so that the mean rate is right.
    ///
    /// The saved state has no room for a fraction of a step. So picture one mark round the compass for each frame of the
    /// circle, and choose the turn that ends nearer to a mark.
    #[cold]
    fn slow_turn(&self, off_course: i32) -> u32 {
        const QUARTER_CIRCLE_BEYOND_RADIUS: Q15 = Q15::constant(core::f64::consts::FRAC_PI_2 - 1.0);
        let rate = u32::from(self.turn_rate);
        if rate < 2 {
            return rate;
        }
        // Each quarter has the same marks, so that mirrored dives stay mirrored.
        let quarter_circle = self.radius.plus(part_of(self.radius, QUARTER_CIRCLE_BEYOND_RADIUS));
        let marks = div_rem_narrow(quarter_circle, self.speed).0.times(4);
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
        self.raw == other.raw
    }
}

impl<S> Eq for Dive<S> {}

impl<S> Hash for Dive<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.raw.hash(hasher);
    }
}
