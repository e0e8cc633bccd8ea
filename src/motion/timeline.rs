//! Motion as a function of the frame number.

use core::num::NonZeroU32;

use super::leg::{Goal, Pace};
use super::{Leg, Mode};
use crate::num::int::saturate;
use crate::num::{Angle, Point, Scalar, describe};
use crate::track::{NO_HINT, Pose, RawRoute, Route};

/// A list of [`Leg`]s along a route. The pose depends on the frame number alone, so there is no state to save or roll back.
///
/// It starts at distance 0 on frame 0, and after its [`duration`](Self::duration) it goes on by its [`Mode`]:
///
/// | mode | after the last leg |
/// |---|---|
/// | `Once` | It stays there. |
/// | `Loop` | The frame on which it would arrive is frame 0 again. |
/// | `PingPong` | It plays backward, waits and all, facing the other way; and then forward again. |
/// | `Extend` | It keeps the speed of its last frame, along the route and then straight on. |
/// | `Repeat` | It plays again from the point where it ended. |
///
/// Frames count from the timeline's start. Given `now.wrapping_sub(started)`, it is not disturbed when the game's own
/// counter wraps. After 2³² frames, which is two years at 60 a second, that count wraps too and it starts again.
///
/// ```
/// use curveride::{Easing, Leg, Mode, Path, Timeline, TrackBuf};
///
/// const LIFT: Timeline<f32> = Timeline::new(
///     &[Leg::wait(30), Leg::to_end().in_frames(60).eased(Easing::QUAD_IN)],
///     Mode::PingPong,
/// );
///
/// let mut path = Path::<f32, 1>::new((0, 0));
/// path.line_to((0, 100))?;
/// let shaft: TrackBuf<f32, 1> = path.bake()?;
/// let ys = [0, 30, 60, 90, 120].map(|frame| LIFT.pose(&shaft, frame).position.y);
/// assert_eq!(ys, [0.0, 0.0, 25.0, 100.0, 25.0]);
/// # Ok::<(), curveride::BakeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Timeline<'a, S> {
    legs: &'a [Leg<S>],
    mode: Mode,
    /// The duration, if it is the same on every route.
    known_duration: Option<u32>,
}

describe!([S: Scalar] Timeline['_, S], |it| { legs: it.legs, mode: it.mode });

/// Where a frame falls, all raw.
struct Moment {
    distance: i32,
    /// How many times the legs have been played to their end, or 0 in a mode that plays them once.
    laps: u32,
}

impl<'a, S: Scalar> Timeline<'a, S> {
    /// A timeline that plays these legs in order.
    pub const fn new(legs: &'a [Leg<S>], mode: Mode) -> Self {
        let (mut rest, mut frames) = (legs, 0_u32);
        while let [Leg { pace: Pace::Frames(leg_frames, _), .. }, later @ ..] = rest {
            (rest, frames) = (later, frames.saturating_add(*leg_frames));
        }
        Self { legs, mode, known_duration: if rest.is_empty() { Some(frames) } else { None } }
    }

    /// The pose on a frame.
    pub fn pose(&self, route: impl Route<Scalar = S>, frame: u32) -> Pose<S> {
        let Moment { distance, laps } = self.moment(&route, frame);
        let mut pose = route.locate_beyond(distance, &mut { NO_HINT });
        match self.mode {
            Mode::PingPong if laps & 1 != 0 => pose = pose.turned(Angle::HALF_TURN),
            Mode::Repeat if laps != 0 => pose.position = self.repeated(&route, pose.position, laps),
            _ => {}
        }
        pose.typed()
    }

    /// How far from the route's start it is on a frame. An overshoot is less than 0 or more than the length.
    pub fn distance(&self, route: impl Route<Scalar = S>, frame: u32) -> S {
        S::from_raw(self.moment(&route, frame).distance)
    }

    /// The frame on which the last leg first arrives, or `u32::MAX` if that is later or never.
    pub fn duration(&self, route: impl Route<Scalar = S>) -> u32 {
        self.raw_duration(&route)
    }

    #[inline]
    fn raw_duration(&self, route: &impl RawRoute) -> u32 {
        self.known_duration.unwrap_or_else(|| self.measure(route))
    }

    #[inline(never)]
    fn measure(&self, route: &impl RawRoute) -> u32 {
        let durations =
            self.journeys().map(|(leg, from, to)| leg.frames(|| (from.on(route), to.on(route))));
        durations.fold(0, u32::saturating_add)
    }

    #[inline]
    fn moment(&self, route: &impl RawRoute, frame: u32) -> Moment {
        let duration =
            if self.mode == Mode::Once { None } else { NonZeroU32::new(self.raw_duration(route)) };
        let (frame, laps) = match (self.mode, duration) {
            (Mode::Loop | Mode::Repeat, Some(duration)) => laps_of(frame, duration),
            // As with a follower, landing on an end does not yet turn it round.
            (Mode::PingPong, Some(duration)) if frame > 0 => match laps_of(frame - 1, duration) {
                (rest, laps) if laps & 1 == 0 => (rest.wrapping_add(1), laps),
                (rest, laps) => ((duration.get() - 1).wrapping_sub(rest), laps),
            },
            (Mode::Extend, Some(duration)) if frame > duration.get() => {
                return Moment {
                    distance: self.extended(route, duration, frame - duration.get()),
                    laps: 0,
                };
            }
            _ => (frame, 0),
        };
        Moment { distance: self.play(route, frame), laps }
    }

    /// Each leg, with where it starts and ends.
    #[inline(always)]
    fn journeys(&self) -> impl Iterator<Item = (&Leg<S>, &Goal<S>, &Goal<S>)> {
        let mut place = &Goal::Start;
        self.legs.iter().map(move |leg| {
            let from = place;
            place = leg.goal.as_ref().unwrap_or(from);
            (leg, from, place)
        })
    }

    /// The raw distance on a frame, when the legs are played once.
    #[inline(never)]
    fn play(&self, route: &impl RawRoute, mut frame: u32) -> i32 {
        let mut last = &Goal::Start;
        for (leg, from, to) in self.journeys() {
            let mut looked_up = None;
            let mut ends = || *looked_up.get_or_insert_with(|| (from.on(route), to.on(route)));
            let frames = leg.frames(&mut ends);
            match frame.checked_sub(frames) {
                Some(later) => (frame, last) = (later, to),
                None if leg.goal.is_none() => break,
                None => return leg.distance(ends(), frame, frames),
            }
        }
        last.on(route)
    }

    #[cold]
    fn extended(&self, route: &impl RawRoute, duration: NonZeroU32, frames_over: u32) -> i32 {
        let end = self.play(route, duration.get());
        let speed = end.saturating_sub(self.play(route, duration.get() - 1));
        carried(end, speed, frames_over)
    }

    #[cold]
    fn repeated(&self, route: &impl RawRoute, position: Point, laps: u32) -> Point {
        let point_on =
            |frame| route.locate_beyond(self.play(route, frame), &mut { NO_HINT }).position;
        position.zip(point_on(u32::MAX) - point_on(0), |part, lap| carried(part, lap, laps))
    }
}

/// The frame within its lap, and the laps before it.
#[inline]
fn laps_of(frame: u32, duration: NonZeroU32) -> (u32, u32) {
    let laps = frame / duration;
    (frame.wrapping_sub(laps.wrapping_mul(duration.get())), laps)
}

/// `start + step * count`, saturating.
fn carried(start: i32, step: i32, count: u32) -> i32 {
    saturate(i64::from(start) + i64::from(step) * i64::from(count))
}
