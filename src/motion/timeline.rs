//! Motion as a function of the frame number.

use super::leg::{Goal, Pace};
use super::{Leg, Mode};
use crate::geom::{Angle, Point};
use crate::geom::{Pose, RawPose};
use crate::num::fraction::Count;
use crate::num::int::saturate;
use crate::num::{Scalar, describe};
use crate::route::{NO_HINT, RawRoute, Route};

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
    known_duration: Option<Count>,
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
        while let [Leg { pace: Pace::Frames(count), .. }, later @ ..] = rest {
            (rest, frames) = (later, frames.saturating_add(count.get()));
        }
        Self {
            legs,
            mode,
            known_duration: if rest.is_empty() { Some(Count::new(frames)) } else { None },
        }
    }

    /// The pose on a frame.
    pub fn pose(&self, route: impl Route<Scalar = S>, frame: u32) -> Pose<S> {
        let Moment { distance, laps } = self.moment(&route, frame);
        let mut pose = pose_at(&route, distance);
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
        self.known_duration.map_or_else(|| self.measure(route), Count::get)
    }

    #[inline(never)]
    fn measure(&self, route: &impl RawRoute) -> u32 {
        let mut from = 0;
        let durations = self.legs.iter().map(|leg| {
            let to = leg.goal.as_ref().map_or(from, |goal| goal.on(route));
            leg.frames(core::mem::replace(&mut from, to), to)
        });
        durations.fold(0, u32::saturating_add)
    }

    #[inline]
    fn moment(&self, route: &impl RawRoute, frame: u32) -> Moment {
        let (laps, frame) = match (self.mode, frame.checked_sub(1)) {
            (Mode::Extend, _) => return Moment { distance: self.extended(route, frame), laps: 0 },
            (Mode::Once, _) | (_, None) => (0, frame),
            (Mode::Loop | Mode::Repeat, _) => self.laps_before(route, frame).0,
            // As with a follower, landing on an end does not yet turn it round.
            (Mode::PingPong, Some(earlier)) => {
                let ((laps, rest), duration) = self.laps_before(route, earlier);
                let into_lap = rest.wrapping_add(1);
                (laps, if laps & 1 == 0 { into_lap } else { duration.wrapping_sub(into_lap) })
            }
        };
        Moment { distance: self.play(route, frame), laps }
    }

    /// The whole laps in so many frames and the frames left over; and the duration.
    #[inline(always)]
    fn laps_before(&self, route: &impl RawRoute, frames: u32) -> ((u32, u32), u32) {
        if let Some(duration) = self.known_duration {
            return (duration.divide(frames), duration.get());
        }
        let duration = self.measure(route);
        let laps = frames.checked_div(duration).unwrap_or(0);
        ((laps, frames.wrapping_sub(laps.wrapping_mul(duration))), duration)
    }

    /// The raw distance on a frame, when the legs are played once.
    #[inline(never)]
    fn play(&self, route: &impl RawRoute, mut frame: u32) -> i32 {
        let mut place = &Goal::Waypoint(0);
        for leg in self.legs {
            // Finding a waypoint is dear, so a leg that is known to be over is passed without.
            let frames = match (leg.pace, &leg.goal) {
                (Pace::Frames(count), _) if frame >= count.get() => count.get(),
                (_, None) => break,
                (_, Some(goal)) => {
                    let (from, to) = (place.on(route), goal.on(route));
                    match leg.frames(from, to) {
                        frames if frame < frames => return leg.distance(from, to, frame, frames),
                        frames => frames,
                    }
                }
            };
            (frame, place) = (frame.wrapping_sub(frames), leg.goal.as_ref().unwrap_or(place));
        }
        place.on(route)
    }

    #[inline(never)]
    fn extended(&self, route: &impl RawRoute, frame: u32) -> i32 {
        let duration = self.raw_duration(route);
        let distance = self.play(route, frame);
        if frame <= duration {
            return distance;
        }
        let speed = distance.saturating_sub(self.play(route, duration.saturating_sub(1)));
        carried(distance, speed, frame - duration)
    }

    #[cold]
    fn repeated(&self, route: &impl RawRoute, position: Point, laps: u32) -> Point {
        let [start, end] =
            [0, u32::MAX].map(|frame| pose_at(route, self.play(route, frame)).position);
        position.zip(end - start, |part, lap| carried(part, lap, laps))
    }
}

#[inline(always)]
fn pose_at(route: &impl RawRoute, distance: i32) -> RawPose {
    #[cold]
    #[inline(never)]
    fn beyond(route: &impl RawRoute, distance: i32) -> RawPose {
        route.locate_beyond(distance, &mut { NO_HINT })
    }
    if distance as u32 <= route.raw_length() as u32 {
        route.raw_pose(distance)
    } else {
        beyond(route, distance)
    }
}

/// `start + step * count`, saturating.
fn carried(start: i32, step: i32, count: u32) -> i32 {
    saturate(i64::from(start) + i64::from(step) * i64::from(count))
}
