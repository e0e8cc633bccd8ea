//! One move or wait of a timeline.

use super::span::Duration;
use crate::motion::Easing;
use crate::motion::station::Station;
use crate::num::int::quick_div_rem;
use crate::num::{Checksum, Decimal, NoOverflow, Scalar, describe};
use crate::route::RawRoute;

/// One move or wait of a [`Timeline`](crate::Timeline). It starts where the leg before it ended.
///
/// Say where to, and then [`in_frames`](Self::in_frames) or [`at_speed`](Self::at_speed). With neither it is a jump,
/// which takes no time. On an open route, a leg toward the start backs up without turning round. On a closed one it goes
/// forward, round the seam if need be, unless it is [`backing_up`](Self::backing_up).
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
    pub(super) pace: Pace<S>,
    pub(super) backs_up: bool,
    pub(super) easing: Easing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace<S> {
    Frames(Duration),
    Speed(S),
}

describe!([S: Scalar] Leg[S], |it| {
    to: it.goal,
    frames: it.fixed_frames(),
    speed: it.raw_speed().map(|speed| Decimal::<S>::raw(speed as i32)),
    easing: it.easing,
    backing_up: it.backs_up,
});

impl<S: Scalar> Leg<S> {
    const fn new(goal: Option<Station<S>>) -> Self {
        Self {
            goal,
            pace: Pace::Frames(Duration::new(0, &Easing::LINEAR)),
            backs_up: false,
            easing: Easing::LINEAR,
        }
    }

    /// Goes to a waypoint, or to the end if the route has none with this number.
    pub const fn to_waypoint(number: usize) -> Self {
        Self::new(Some(Station::waypoint(number)))
    }

    /// Goes to a distance from the start. One beyond the end of an open route is straight on from there.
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
        Self { pace: Pace::Frames(Duration::new(frames, &self.easing)), ..self }
    }

    /// The same leg, arriving on the frame that a [`Follower`](crate::Follower) of this speed would, after a last step
    /// that may be short. With an easing this is its mean speed. The sign is ignored, and at 0 it never leaves. A wait
    /// stays as it is.
    #[must_use]
    pub const fn at_speed(self, speed: S) -> Self {
        if self.goal.is_some() { Self { pace: Pace::Speed(speed), ..self } } else { self }
    }

    /// The same leg, speeding up and slowing down by an easing.
    #[must_use]
    pub const fn eased(self, easing: Easing) -> Self {
        match (Self { easing, ..self }, self.fixed_frames()) {
            (leg, Some(frames)) => leg.in_frames(frames),
            (leg, None) => leg,
        }
    }

    /// The same leg, going backward round a closed route without turning round. An open route has only one way to go.
    #[must_use]
    pub const fn backing_up(self) -> Self {
        Self { backs_up: true, ..self }
    }

    /// How many frames it takes, if that is the same on every route.
    #[inline(always)]
    pub(super) const fn fixed_frames(&self) -> Option<u32> {
        if let Pace::Frames(duration) = self.pace { Some(duration.frames.get()) } else { None }
    }

    #[inline(always)]
    pub(super) fn raw_speed(&self) -> Option<u32> {
        let Pace::Speed(speed) = self.pace else { return None };
        Some(speed.to_raw().saturating_abs() as u32)
    }

    /// How many frames it takes to cover a raw `size`, rounded up, or `None` if it never arrives.
    #[inline(always)]
    pub(super) fn frames_for(&self, size: u32) -> Option<u32> {
        match (self.raw_speed(), size.checked_sub(1)) {
            (None, _) => self.fixed_frames(),
            (_, None) => Some(0),
            (Some(0), _) => None,
            (Some(speed), Some(almost)) => Some(quick_div_rem(almost, speed).0.plus(1)),
        }
    }

    /// The raw distances that it goes between, from `place`, which becomes where it arrives.
    /// To cross a seam, one of them lies in the lap before.
    #[inline(always)]
    pub(super) fn ends(&self, route: &impl RawRoute, place: &mut i32) -> [i32; 2] {
        let Some(goal) = &self.goal else { return [*place; 2] };
        let (from, goal) = (*place, goal.on(route));
        *place = goal;
        let is_direct = if self.backs_up { goal <= from } else { goal > from };
        if is_direct || self.fixed_frames() == Some(0) || !route.is_ring() {
            return [from, goal];
        }
        self.ends_round_seam(route, from, place)
    }

    #[inline(never)]
    fn ends_round_seam(&self, route: &impl RawRoute, from: i32, goal: &mut i32) -> [i32; 2] {
        let length = route.raw_length();
        if self.backs_up {
            let size = route.raw_wrap(from.saturating_sub(*goal));
            let from = if from == 0 && size > 0 { length } else { from };
            return [from, from.saturating_sub(size)];
        }
        if from == length && *goal == length {
            return [0, length];
        }
        let size = route.raw_wrap(goal.saturating_sub(from));
        // Going forward to the start, it arrives at the end of the lap.
        if *goal == 0 && size > 0 {
            *goal = length;
        }
        [goal.saturating_sub(size), *goal]
    }

    /// A digest of what it does on a route, given its [`ends`](Self::ends).
    pub(super) fn fingerprint(&self, ends: [i32; 2]) -> u32 {
        (ends, self.goal.is_some(), self.fixed_frames(), self.raw_speed(), self.easing.identity())
            .checksum()
    }
}
