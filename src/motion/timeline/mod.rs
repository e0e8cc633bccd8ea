//! Motion as a function of the frame number.

mod events;
mod leg;
mod playback;
mod playhead;
mod rhythm;
mod schedule;
mod span;

pub use leg::Leg;
pub use playback::Playback;
pub(crate) use playhead::{Local, Playhead};
pub(crate) use rhythm::{Moment, Rhythm};

use core::num::NonZeroU32;

use super::{Mode, ends};
use crate::geom::{Point, Pose, RawPose};
use crate::num::fraction::Divisor;
use crate::num::{NoOverflow, Scalar, describe};
use crate::route::{Cursor, Facing, RawRoute, Route};
use playhead::{Stance, moved, wrapped};

/// A list of [`Leg`]s along a route. The pose depends on the frame number alone, so there is no state to save or roll back.
///
/// It starts at distance 0 on frame 0, and after its [`duration`](Self::duration) it goes on by its [`Mode`]:
///
/// | mode | after the last leg |
/// |---|---|
/// | `Once` | It stays there. |
/// | `Loop` | The frame on which it would arrive is frame 0 again. |
/// | `PingPong` | It plays backward, facing the other way, and then forward again. A wait at either end is played once a visit. |
/// | `Extend` | It goes on along the route and then straight on: at the last leg's speed if that is uneased and given as a speed, and otherwise at the speed of its last frame. It keeps going round a closed route, unless the legs ended at the route's end. |
/// | `Repeat` | It plays again from the point where it ended. |
///
/// To play it frame by frame, put it [`on`](Self::on) a route.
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
    pub(crate) mode: Mode,
    /// How many of the legs are played only once.
    intro: usize,
    laps: Option<NonZeroU32>,
    /// Its rhythm, if that is the same on every route.
    fixed_rhythm: Option<Rhythm>,
    /// If that is an endless `Loop`, the frames of a lap, and otherwise 0.
    loop_frames: Divisor,
}

describe!([S: Scalar] Timeline['_, S], |it| { legs: it.legs, mode: it.mode, intro: it.intro, laps: it.counted_laps() });

/// How many frames some legs take, if all are given in frames.
const fn fixed_frames<S: Scalar>(mut legs: &[Leg<S>]) -> Option<u32> {
    let mut total = 0_u32;
    while let [leg, later @ ..] = legs {
        let Some(frames) = leg.fixed_frames() else { return None };
        let Some(sum) = total.checked_add(frames) else { return None };
        (total, legs) = (sum, later);
    }
    Some(total)
}

impl<'a, S: Scalar> Timeline<'a, S> {
    /// A timeline that plays these legs in order.
    pub const fn new(legs: &'a [Leg<S>], mode: Mode) -> Self {
        Self { legs, mode, intro: 0, laps: None, fixed_rhythm: None, loop_frames: Divisor::new(0) }
            .with_fixed_rhythm()
    }

    /// The same timeline, with its first `legs` played only once. The mode and the laps concern the rest.
    ///
    /// ```
    /// use curveride::{Leg, Mode, Timeline};
    ///
    /// // Fly in to waypoint 1, ride from there to the end three times, and stop.
    /// const BOSS: Timeline<f32> =
    ///     Timeline::new(&[Leg::to_waypoint(1).in_frames(40), Leg::to_end().in_frames(90)], Mode::Loop).intro(1).laps(3);
    /// ```
    #[must_use]
    pub const fn intro(self, legs: usize) -> Self {
        Self { intro: if legs < self.legs.len() { legs } else { self.legs.len() }, ..self }
            .with_fixed_rhythm()
    }

    /// The same timeline, played `count` times, and at least once. It then stops, or in `Extend` goes on.
    ///
    /// In `Loop` each lap starts afresh, and in `PingPong` it is there and back. In the other modes it starts from the point
    /// where the last one ended.
    #[must_use]
    pub const fn laps(self, count: u32) -> Self {
        Self { laps: NonZeroU32::new(if count == 0 { 1 } else { count }), ..self }
            .with_fixed_rhythm()
    }

    const fn with_fixed_rhythm(mut self) -> Self {
        if let Some((intro, rest)) = self.legs.split_at_checked(self.intro)
            && let (Some(intro), Some(trip)) = (fixed_frames(intro), fixed_frames(rest))
        {
            self.fixed_rhythm = Rhythm::new([intro, trip], rest, self.mode, self.counted_laps());
            let is_endless_loop = matches!(self.mode, Mode::Loop) && self.laps.is_none();
            self.loop_frames = Divisor::new(if is_endless_loop { trip } else { 0 });
        }
        self
    }

    const fn counted_laps(&self) -> Option<u32> {
        if let Some(laps) = self.laps { Some(laps.get()) } else { None }
    }

    fn after_intro(&self) -> &'a [Leg<S>] {
        self.legs.get(self.intro..).unwrap_or_default()
    }

    /// The pose on a frame.
    pub fn pose(&self, route: impl Route<Scalar = S>, frame: u32) -> Pose<S> {
        if let Some(at) = self.ordinary_frame(frame)
            && let Some(span) = self.span_by_frames(&route, at)
        {
            let distance = span.glide(at.minus(span.start)).distance();
            if distance as u32 <= route.raw_length() as u32 {
                return route.raw_pose(distance).typed();
            }
        }
        self.pose_by_every_rule(&route, frame).typed()
    }

    /// The frame of one play that a frame shows, in the first trip or in an endless `Loop`: a shortcut past [`Moment`].
    #[inline(always)]
    fn ordinary_frame(&self, frame: u32) -> Option<u32> {
        let Rhythm { intro, trip, .. } = self.fixed_rhythm?;
        match frame.checked_sub(intro) {
            Some(since) if self.loop_frames.get() > 0 => {
                Some(intro.plus(self.loop_frames.divide(since).1))
            }
            Some(since) if since >= trip => None,
            _ => Some(frame),
        }
    }

    /// The pose at any distance and facing: also on the way back, past an end, and in a later lap.
    #[inline(never)]
    fn pose_by_every_rule(&self, route: &impl RawRoute, frame: u32) -> RawPose {
        let (moment, span) = self.moment_and_span(route, frame);
        let distance = span.distance(moment.at.minus(span.start));
        let mut pose =
            if moment.facing == Facing::Forward && distance as u32 <= route.raw_length() as u32 {
                route.raw_pose(distance)
            } else {
                Stance::new(&moment, &span).pose(route, distance, &mut { Cursor::UNKNOWN })
            };
        if moment.lap != 0 && self.moves_laps_on() {
            pose.position = moved(pose.position, self.lap_offset(route), moment.lap);
        }
        pose
    }

    /// How far from the route's start it is on a frame. On an open route, an overshoot is less than 0 or more than the length.
    pub fn distance(&self, route: impl Route<Scalar = S>, frame: u32) -> S {
        S::from_raw(self.distance_at(&route, self.moment(&route, frame).at))
    }

    /// The index of the leg that it is on at a frame, or `None` once the last has arrived. On the frame that one leg
    /// arrives, it is on the next.
    pub fn leg(&self, route: impl Route<Scalar = S>, frame: u32) -> Option<usize> {
        let moment = self.moment(&route, frame);
        self.span(&route, moment.at).leg.filter(|_| moment.direction != rhythm::Direction::Stopped)
    }

    /// The frame on which the last of its [`laps`](Self::laps) ends. With no count of them, it is the frame on which the last
    /// leg first arrives. It is `u32::MAX` if that is later or never.
    pub fn duration(&self, route: impl Route<Scalar = S>) -> u32 {
        let end = self.rhythm(&route).and_then(|rhythm| match rhythm.laps {
            Some(_) => rhythm.end,
            None => Some(rhythm.intro.plus(rhythm.trip)),
        });
        end.unwrap_or(u32::MAX)
    }

    /// The raw distance on a frame of one play.
    #[inline(never)]
    fn distance_at(&self, route: &impl RawRoute, at: u32) -> i32 {
        let span = self.span(route, at);
        wrapped(route, span.distance(at.minus(span.start)), span.leaves_ring)
    }

    /// The point on a frame of one play.
    pub(crate) fn point_at(&self, route: &impl RawRoute, at: u32) -> Point {
        let distance = self.distance_at(route, at);
        // A lane may jump at a seam, but that takes it nowhere.
        let distance =
            if distance == route.raw_length() && route.ends_meet() { 0 } else { distance };
        ends::pose(route, distance, Facing::Forward, true, &mut { Cursor::UNKNOWN }).position
    }

    /// Whether each lap starts from the point where the last one ended.
    #[inline(always)]
    pub(crate) const fn moves_laps_on(&self) -> bool {
        !matches!(self.mode, Mode::Loop | Mode::PingPong)
    }

    /// Whether frame 0 is surely at the route's start.
    #[inline(always)]
    pub(crate) fn starts_at_zero(&self) -> bool {
        self.legs.first().is_none_or(|leg| leg.fixed_frames() != Some(0))
    }

    /// The point where its last lap ends, before any lap has moved it.
    pub(crate) fn last_point(&self, route: &impl RawRoute) -> Point {
        let end = self.rhythm(route).and_then(|rhythm| Some(rhythm.moment(rhythm.end?).at));
        self.point_at(route, end.unwrap_or(0))
    }

    /// How far each lap moves the route.
    pub(crate) fn lap_offset(&self, route: &impl RawRoute) -> Point {
        let Some(rhythm) = self.rhythm(route).filter(|_| self.moves_laps_on()) else {
            return Point::ZERO;
        };
        self.point_at(route, rhythm.intro.plus(rhythm.trip)) - self.point_at(route, rhythm.intro)
    }
}
