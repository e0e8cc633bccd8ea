//! One move or wait of a timeline.

use crate::motion::Easing;
use crate::motion::station::Station;
use crate::num::fraction::Divisor;
use crate::num::int::{quick_div_rem, toward};
use crate::num::{Decimal, NoOverflow, Scalar, describe};

/// One move or wait of a [`Timeline`](crate::Timeline). It starts where the leg before it ended.
///
/// Say where to, and then [`in_frames`](Self::in_frames) or [`at_speed`](Self::at_speed). With neither it is a jump,
/// which takes no time. A leg toward the route's start backs up without turning round.
///
/// ```
/// use curveride::{Easing, I16F16, Leg};
///
/// const LIFT: [Leg<I16F16>; 4] = [
///     Leg::to_waypoint(2).in_frames(90).eased(Easing::SINE_IN_OUT),
///     Leg::wait(30),
///     Leg::to_end().at_speed(I16F16::lit("1.5")),
///     Leg::to_distance(I16F16::ZERO),
/// ];
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Leg<S> {
    /// A wait has none.
    pub(super) goal: Option<Station<S>>,
    /// With a speed this is `u32::MAX`, so that a loop that counts frames off stops here without testing `speed` on every leg.
    pub(super) frames: Divisor,
    pub(super) speed: Option<S>,
    easing: Easing,
}

describe!([S: Scalar] Leg[S], |it| {
    to: it.goal,
    frames: it.speed.is_none().then_some(it.frames.get()),
    speed: it.speed.map(Decimal),
    easing: it.easing,
});

impl<S: Scalar> Leg<S> {
    const fn new(goal: Option<Station<S>>) -> Self {
        Self { goal, frames: Divisor::new(0), speed: None, easing: Easing::LINEAR }
    }

    /// Goes to a waypoint, or to the end if the route has none with this number.
    pub const fn to_waypoint(number: usize) -> Self {
        Self::new(Some(Station::waypoint(number)))
    }

    /// Goes to a distance from the start. One beyond either end is straight on from there.
    pub const fn to_distance(distance: S) -> Self {
        Self::new(Some(Station::Distance(distance)))
    }

    /// Goes to the end of the route.
    pub const fn to_end() -> Self {
        Self::new(Some(Station::End))
    }

    /// Stays where it is.
    pub const fn wait(frames: u32) -> Self {
        Self::new(None).in_frames(frames)
    }

    /// The same leg, arriving exactly this many frames after it starts.
    #[must_use]
    pub const fn in_frames(self, frames: u32) -> Self {
        Self { frames: Divisor::new(frames), speed: None, ..self }
    }

    /// The same leg, arriving on the frame that a [`Follower`](crate::Follower) of this speed would, after a last step
    /// that may be short. With an easing this is its mean speed. The sign is ignored, and at 0 it never leaves. A wait
    /// stays as it is.
    #[must_use]
    pub const fn at_speed(self, speed: S) -> Self {
        if self.goal.is_some() {
            Self { speed: Some(speed), ..self.in_frames(u32::MAX) }
        } else {
            self
        }
    }

    /// The same leg, speeding up and slowing down by an easing.
    #[must_use]
    pub const fn eased(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    /// Its raw speed, if that is the same on every frame but the last.
    pub(super) fn steady_speed(&self) -> Option<i32> {
        self.speed.filter(|_| self.easing.is_linear()).map(|speed| speed.to_raw().saturating_abs())
    }

    /// How many frames it takes to cover a raw `span`.
    #[inline(always)]
    pub(super) fn frames_for(&self, span: u32) -> u32 {
        match self.speed {
            None => self.frames.get(),
            Some(speed) => frames_at_speed(span, speed.to_raw().unsigned_abs()),
        }
    }

    /// The raw distance on one of its `frames`, before it arrives.
    #[inline(always)]
    pub(super) fn distance(&self, from: i32, to: i32, frame: u32, frames: u32) -> i32 {
        let count = match self.speed.map(|speed| speed.to_raw().unsigned_abs()) {
            None => self.frames,
            Some(1..) if !self.easing.is_linear() => Divisor::new(frames),
            Some(speed) => return toward(from, to, speed.times(frame)),
        };
        self.easing.between(from, to, count.fraction(frame))
    }
}

/// Rounded up. At a speed of 0 it never arrives.
#[inline(always)]
fn frames_at_speed(span: u32, speed: u32) -> u32 {
    match (span.checked_sub(1), speed) {
        (None, _) => 0,
        (_, 0) => u32::MAX,
        (Some(almost), _) => quick_div_rem(almost, speed).0.plus(1),
    }
}
