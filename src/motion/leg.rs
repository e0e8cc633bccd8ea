//! One move or wait of a timeline.

use super::Easing;
use crate::num::fraction::Count;
use crate::num::int::saturate;
use crate::num::{Scalar, Shown, describe};
use crate::route::RawRoute;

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
    pub(super) goal: Option<Goal<S>>,
    pub(super) pace: Pace<S>,
    easing: Easing,
}

describe!([S: Scalar] Leg[S], |it| {
    to_end: matches!(it.goal, Some(Goal::End)),
    to_waypoint: if let Some(Goal::Waypoint(number)) = it.goal { Some(number) } else { None },
    to_distance: if let Some(Goal::Distance(distance)) = it.goal { Some(Shown(distance)) } else { None },
    frames: if let Pace::Frames(count) = it.pace { Some(count.get()) } else { None },
    speed: if let Pace::Speed(speed) = it.pace { Some(Shown(speed)) } else { None },
    easing: it.easing,
});

/// A place on a route. Scalars stay as they were given, so that a leg can be `const`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal<S> {
    Distance(S),
    Waypoint(u16),
    End,
}

impl<S: Scalar> Goal<S> {
    /// Its raw distance.
    #[inline]
    pub(super) fn on(&self, route: &impl RawRoute) -> i32 {
        match *self {
            Self::Waypoint(0) => 0,
            Self::Distance(distance) => distance.to_raw(),
            Self::Waypoint(number) => route.raw_waypoint(number),
            Self::End => route.raw_length(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace<S> {
    Frames(Count),
    Speed(S),
}

impl<S: Scalar> Leg<S> {
    const fn new(goal: Option<Goal<S>>) -> Self {
        Self { goal, pace: Pace::Frames(Count::new(0)), easing: Easing::LINEAR }
    }

    /// Goes to a waypoint, or to the end if the route has none with this number.
    pub const fn to_waypoint(number: usize) -> Self {
        let fits = number as u16 as usize == number;
        Self::new(Some(if fits { Goal::Waypoint(number as u16) } else { Goal::End }))
    }

    /// Goes to a distance from the start. One beyond either end is straight on from there.
    pub const fn to_distance(distance: S) -> Self {
        Self::new(Some(Goal::Distance(distance)))
    }

    /// Goes to the end of the route.
    pub const fn to_end() -> Self {
        Self::new(Some(Goal::End))
    }

    /// Stays where it is.
    pub const fn wait(frames: u32) -> Self {
        Self::new(None).in_frames(frames)
    }

    /// The same leg, arriving exactly this many frames after it starts.
    #[must_use]
    pub const fn in_frames(self, frames: u32) -> Self {
        Self { pace: Pace::Frames(Count::new(frames)), ..self }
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
        Self { easing, ..self }
    }

    /// How many frames it takes between two raw distances.
    #[inline(always)]
    pub(super) fn frames(&self, from: i32, to: i32) -> u32 {
        match self.pace {
            Pace::Frames(count) => count.get(),
            Pace::Speed(speed) => frames_at_speed(from.abs_diff(to), speed.to_raw().unsigned_abs()),
        }
    }

    /// The raw distance on one of its `frames`, before it arrives.
    #[inline(always)]
    pub(super) fn distance(&self, from: i32, to: i32, frame: u32, frames: u32) -> i32 {
        let eased = |count: Count| self.easing.part_of(from.abs_diff(to), count.fraction(frame));
        let covered = match self.pace {
            Pace::Frames(count) => eased(count),
            Pace::Speed(speed) => match speed.to_raw().unsigned_abs() {
                1.. if !self.easing.is_linear() => eased(Count::new(frames)),
                speed => speed.wrapping_mul(frame).into(),
            },
        };
        let covered = if to < from { covered.wrapping_neg() } else { covered };
        saturate(covered.wrapping_add(from.into()))
    }
}

fn frames_at_speed(span: u32, speed: u32) -> u32 {
    let Some(almost) = span.checked_sub(1) else { return 0 };
    almost.checked_div(speed).map_or(u32::MAX, |frames| frames.wrapping_add(1))
}
