//! Motion as a function of the frame number.

mod events;
mod leg;
mod schedule;

pub use leg::Leg;

use super::Mode;
use super::ends::{self, Landing};
use crate::geom::{Point, Pose, RawPose};
use crate::num::fraction::Divisor;
use crate::num::{Scalar, describe};
use crate::route::{Cursor, Facing, RawRoute, Route};

/// A list of [`Leg`]s along a route. The pose depends on the frame number alone, so there is no state to save or roll back.
///
/// It starts at distance 0 on frame 0, and after its [`duration`](Self::duration) it goes on by its [`Mode`]:
///
/// | mode | after the last leg |
/// |---|---|
/// | `Once` | It stays there. |
/// | `Loop` | The frame on which it would arrive is frame 0 again. |
/// | `PingPong` | It plays backward, waits and all, facing the other way; and then forward again. |
/// | `Extend` | It goes on along the route and then straight on: at the last leg's speed if that is uneased and given as a speed, and otherwise at the speed of its last frame. |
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
    known_duration: Option<Divisor>,
    goes_round: bool,
}

describe!([S: Scalar] Timeline['_, S], |it| { legs: it.legs, mode: it.mode, round_seam: it.goes_round });

impl<'a, S: Scalar> Timeline<'a, S> {
    /// A timeline that plays these legs in order.
    pub const fn new(legs: &'a [Leg<S>], mode: Mode) -> Self {
        let (mut rest, mut frames) = (legs, 0_u32);
        while let [Leg { frames: count, speed: None, .. }, later @ ..] = rest {
            (rest, frames) = (later, frames.saturating_add(count.get()));
        }
        Self {
            legs,
            mode,
            known_duration: if rest.is_empty() { Some(Divisor::new(frames)) } else { None },
            goes_round: false,
        }
    }

    /// The same timeline, going round the seam of a closed route. An open route is ridden as before.
    ///
    /// Every leg then goes forward, so a patrol goes on from its last post to its first. An easing that overshoots stays on
    /// the ring, and every distance goes through [`Route::wrap`].
    #[must_use]
    pub const fn round_seam(self) -> Self {
        Self { goes_round: true, ..self }
    }

    /// The pose on a frame.
    pub fn pose(&self, route: impl Route<Scalar = S>, frame: u32) -> Pose<S> {
        let (distance, landing) = self.raw_distance(&route, frame);
        let is_ordinary = !landing.is_turned && !self.mode.moves_laps_on();
        if is_ordinary && distance as u32 <= route.raw_length() as u32 {
            return route.raw_pose(distance).typed();
        }
        self.pose_by_every_rule(&route, distance, landing).typed()
    }

    /// The pose at any distance and facing: also on the way back, past an end, and in a later lap.
    #[inline(never)]
    fn pose_by_every_rule(
        &self,
        route: &impl RawRoute,
        distance: i32,
        landing: Landing,
    ) -> RawPose {
        let facing = Facing::Forward.reversed_if(landing.is_turned);
        let has_seam = || self.rides_ring(route);
        let distance = ends::behind_seam(route, distance, facing, has_seam).unwrap_or(distance);
        let mut pose = ends::pose(route, distance, facing, true, &mut { Cursor::UNKNOWN });
        if self.mode.moves_laps_on() && landing.ends_passed != 0 {
            let repeated = |part, lap| schedule::carried(part, lap, landing.ends_passed);
            pose.position = pose.position.zip(self.lap_offset(route), repeated);
        }
        pose
    }

    /// How far from the route's start it is on a frame. An overshoot is less than 0 or more than the length.
    pub fn distance(&self, route: impl Route<Scalar = S>, frame: u32) -> S {
        S::from_raw(self.raw_distance(&route, frame).0)
    }

    /// The index of the leg that it is on at a frame, or `None` once the last has arrived. On the frame that one leg
    /// arrives, it is on the next.
    pub fn leg(&self, route: impl Route<Scalar = S>, frame: u32) -> Option<usize> {
        let index = self.moment(&route, frame).1.index;
        (index < self.legs.len()).then_some(index)
    }

    /// The frame on which the last leg first arrives, or `u32::MAX` if that is later or never.
    pub fn duration(&self, route: impl Route<Scalar = S>) -> u32 {
        self.raw_duration(&route)
    }

    /// From where the legs start to where they end.
    #[cold]
    fn lap_offset(&self, route: &impl RawRoute) -> Point {
        let ends = [0, u32::MAX].map(|frame| self.distance_in_play(route, frame));
        let [start, end] = ends.map(|distance| {
            // A lane may jump at a seam, but that takes it nowhere.
            let distance =
                if distance == route.raw_length() && route.ends_meet() { 0 } else { distance };
            ends::pose(route, distance, Facing::Forward, true, &mut { Cursor::UNKNOWN }).position
        });
        end - start
    }
}
