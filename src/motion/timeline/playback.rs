//! A timeline that holds its route and its frame.

use core::hash::{Hash, Hasher};

use super::Timeline;
use super::playhead::{Playhead, moved};
use crate::geom::{Angle, Point, Pose, RawPose};
use crate::motion::events::is_any_within;
use crate::num::hints::rarely;
use crate::num::{Checksum, Kernels, Scalar, describe};
use crate::route::Route;

/// A [`Timeline`] that is being played on a route, from [`Timeline::on`].
///
/// It gives the very poses of [`Timeline::pose`] at about a follower's price, since it works each leg out once. Its whole
/// state is its [`frame`](Self::frame): save that, and [`set_frame`](Self::set_frame) rolls it back.
///
/// ```
/// use curveride::{Leg, Mode, Path, Timeline, TrackBuf};
///
/// const LIFT: Timeline<f32> = Timeline::new(&[Leg::wait(2), Leg::to_end().in_frames(4)], Mode::PingPong);
///
/// let mut path = Path::<f32, 1>::new((0, 0));
/// path.line_to((0, 100))?;
/// let shaft: TrackBuf<f32, 1> = path.bake()?;
///
/// let mut lift = LIFT.on(&shaft);
/// assert_eq!([(); 4].map(|()| lift.step().position.y), [0.0, 0.0, 25.0, 50.0]);
/// assert!(lift.markers(&[10.0, 40.0]).eq([1]));
/// # Ok::<(), curveride::BakeError>(())
/// ```
#[derive(Clone, Copy)]
#[repr(C)] // Thumb code reaches the first fields in fewer instructions.
pub struct Playback<'a, R: Route> {
    work: Work,
    frame: u32,
    /// The frame on which the playhead must next be cued.
    next_cue: u32,
    playhead: Playhead<'a>,
    last_cue: u32,
    /// The pose on the last cue's frame.
    cued_pose: RawPose,
    /// How far the laps so far have moved the route.
    offset: [i64; 2],
    lap: u32,
    route: R,
    timeline: Timeline<'a, R::Scalar>,
}

/// What a step does between cues.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Work {
    Move,
    MoveWithOffset,
    Wait,
}

describe!([R: Route] Playback['_, R], |it| { frame: it.frame, timeline: it.timeline });

impl<'a, S: Scalar> Timeline<'a, S> {
    /// Plays it on a route, from frame 0.
    pub fn on<R: Route<Scalar = S>>(self, route: R) -> Playback<'a, R> {
        let mut playback = Playback {
            work: Work::Wait,
            frame: 0,
            next_cue: 0,
            playhead: Playhead::NEW,
            last_cue: 0,
            cued_pose: RawPose { position: Point::ZERO, heading: Angle::ZERO },
            offset: [0; 2],
            lap: 0,
            route,
            timeline: self,
        };
        playback.cue();
        playback
    }
}

impl<'a, R: Route> Playback<'a, R> {
    /// Moves on by one frame, and gives the pose there.
    #[inline(always)]
    pub fn step(&mut self) -> Pose<R::Scalar> {
        self.frame = self.frame.wrapping_add(1);
        if self.frame == self.next_cue {
            rarely();
            self.cue();
        } else if self.work == Work::Move {
            self.playhead.advance();
            return self.playhead.pose(&self.route).typed();
        } else if self.work == Work::MoveWithOffset {
            rarely();
            self.playhead.advance();
            return self.pose_with_offset().typed();
        }
        self.cued_pose.typed()
    }

    #[inline(never)]
    fn pose_with_offset(&mut self) -> RawPose {
        moved(self.playhead.pose(&self.route), self.offset)
    }

    #[inline(never)]
    fn cue(&mut self) {
        let Self { timeline, route, frame, .. } = &*self;
        let moment = timeline.moment(route, *frame);
        if moment.lap != self.lap {
            (self.lap, self.offset) = (moment.lap, timeline.offset_after(route, moment.lap));
        }
        let frames = self.timeline.cue(&mut self.playhead, &self.route, &moment);
        // Where the frame number wraps, the timeline starts again.
        self.next_cue = self.frame.saturating_add(frames).wrapping_add(1);
        self.last_cue = self.frame;
        self.cued_pose = self.pose_with_offset();
        self.work = match self.offset {
            _ if self.playhead.is_still() => Work::Wait,
            [0, 0] => Work::Move,
            _ => Work::MoveWithOffset,
        };
    }

    /// The frame that it is on.
    #[inline]
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// Goes to any frame, as if it had stepped there.
    pub fn set_frame(&mut self, frame: u32) {
        self.frame = frame;
        self.cue();
    }

    /// The pose where it is.
    pub fn pose(&self) -> Pose<R::Scalar> {
        moved({ self.playhead }.plain_pose(&self.route), self.offset).typed()
    }

    /// [`Timeline::distance`] on its frame.
    pub fn distance(&self) -> R::Scalar {
        R::Scalar::from_raw(self.playhead.distance_on(&self.route))
    }

    /// [`Timeline::leg`] on its frame.
    pub fn leg(&self) -> Option<usize> {
        self.timeline.leg(&self.route, self.frame)
    }

    /// Whether its last lap has ended.
    pub fn is_finished(&self) -> bool {
        let end = self.timeline.rhythm(&self.route).and_then(|rhythm| rhythm.end());
        end.is_some_and(|end| self.frame >= end)
    }

    /// The route that it rides.
    pub fn route(&self) -> &R {
        &self.route
    }

    /// [`Timeline::waypoints`], for the step to its frame.
    #[inline]
    pub fn waypoints(&self) -> impl Iterator<Item = usize> {
        let is_clear = |ends: [i32; 2]| ends.iter().all(|&end| self.playhead.is_in_piece(end));
        self.passed(is_clear, |from, to| self.timeline.waypoints(&self.route, from, to))
    }

    /// [`Timeline::markers`], for the step to its frame.
    #[inline]
    pub fn markers(&self, distances: &[R::Scalar]) -> impl Iterator<Item = usize> {
        let is_clear = |[from, to]: [i32; 2]| {
            let (low, map) = (from.min(to), self.route.marker_map());
            let is_inside = low > 0 && from.max(to) < self.route.raw_length();
            is_inside && !is_any_within(distances, &map, [low, from.max(to)])
        };
        self.passed(is_clear, |from, to| self.timeline.markers(&self.route, distances, from, to))
    }

    /// What `between` gives for the last step's two frames, which is not asked if a move within a leg `is_clear`.
    #[inline(always)]
    fn passed<I: Iterator<Item = usize>>(
        &self,
        is_clear: impl FnOnce([i32; 2]) -> bool,
        between: impl FnOnce(u32, u32) -> I,
    ) -> impl Iterator<Item = usize> {
        let is_quiet = self.frame != self.last_cue
            && (self.work == Work::Wait || is_clear(self.playhead.last_move()));
        let mut events = None;
        if !is_quiet {
            rarely();
            events = Some(between(self.frame.saturating_sub(1), self.frame));
        }
        core::iter::from_fn(move || events.as_mut()?.next())
    }
}

/// The same timeline and route, on the same frame.
impl<R: Route + PartialEq> PartialEq for Playback<'_, R> {
    fn eq(&self, other: &Self) -> bool {
        (self.frame, &self.timeline, &self.route) == (other.frame, &other.timeline, &other.route)
    }
}

impl<R: Route> Hash for Playback<'_, R> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.frame.hash(hasher);
    }
}

impl<R: Route> Checksum for Playback<'_, R> {
    fn checksum(&self) -> u32 {
        self.frame.checksum()
    }
}
