//! A timeline that holds its route and its frame.

use core::hash::{Hash, Hasher};

use super::Timeline;
use super::playhead::{Local, Playhead, moved};
use crate::geom::{Angle, Point, Pose, RawPose};
use crate::motion::events::is_any_within;
use crate::num::hints::rarely;
use crate::num::{Checksum, Kernels, NoOverflow, Scalar, describe};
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
    /// How many more steps the playhead can take before it must be cued.
    steps_left: u32,
    playhead: Playhead<'a>,
    /// The frame that the last of those comes to.
    last_frame: u32,
    last_cue: u32,
    /// The last pose that did not come from the piece that it carried already. During a wait it is the pose.
    found_pose: RawPose,
    /// How far each lap moves the route.
    lap_offset: Point,
    /// How many laps have moved it.
    laps: u32,
    route: R,
    timeline: Timeline<'a, R::Scalar>,
}

describe!([R: Route] Playback['_, R], |it| { frame: it.frame(), timeline: it.timeline });

impl<'a, S: Scalar> Timeline<'a, S> {
    /// Plays it on a route, from frame 0.
    pub fn on<R: Route<Scalar = S>>(self, route: R) -> Playback<'a, R> {
        let mut playback = Playback {
            steps_left: 0,
            last_frame: 0,
            playhead: Playhead::NEW,
            last_cue: 0,
            found_pose: RawPose { position: Point::ZERO, heading: Angle::ZERO },
            lap_offset: self.lap_offset(&route),
            laps: 0,
            route,
            timeline: self,
        };
        playback.set_frame(0);
        playback
    }
}

impl<'a, R: Route> Playback<'a, R> {
    /// Moves on by one frame, and gives the pose there.
    #[inline(always)]
    pub fn step(&mut self) -> Pose<R::Scalar> {
        let Some(steps_left) = self.steps_left.checked_sub(1) else {
            rarely();
            self.set_frame(self.last_frame.wrapping_add(1));
            return self.found_pose.typed();
        };
        self.steps_left = steps_left;
        if let Some(local) = self.playhead.advance() {
            if let Some(pose) = self.playhead.carried_pose(local, R::IS_BARE) {
                return pose.typed();
            }
            self.find_pose(local);
        }
        self.found_pose.typed()
    }

    /// Takes up the piece where the playhead is, and finds the pose there.
    #[cold]
    #[inline(never)]
    fn find_pose(&mut self, mut local: Local) {
        let piece = self.playhead.load(&self.route, &mut local);
        if self.laps != 0 {
            rarely();
            piece.move_origin(|origin| moved(origin, self.lap_offset, self.laps));
        }
        self.found_pose = match self.playhead.carried_pose(local, R::IS_BARE) {
            Some(pose) => pose,
            None => self.plain_pose(),
        };
    }

    #[inline(never)]
    fn plain_pose(&self) -> RawPose {
        let pose = self.playhead.plain_pose(&self.route);
        if self.laps == 0 {
            return pose;
        }
        RawPose { position: moved(pose.position, self.lap_offset, self.laps), ..pose }
    }

    /// Goes to any frame, as if it had stepped there.
    #[inline(never)]
    pub fn set_frame(&mut self, frame: u32) {
        let Self { timeline, route, .. } = &*self;
        let moment = timeline.moment(route, frame);
        let mut waited_at = self.playhead.resting_place();
        if moment.lap != self.laps && self.lap_offset != Point::ZERO {
            (self.laps, waited_at) = (moment.lap, None);
            self.playhead.drop_piece();
        }
        let frames = self.timeline.cue(&mut self.playhead, &self.route, &moment);
        // Where the frame number wraps, the timeline starts again.
        (self.last_cue, self.last_frame) = (frame, frame.saturating_add(frames));
        self.steps_left = self.last_frame.minus(frame);
        // Legs mostly begin on a joint, where a piece is of no use and the plain way is slow.
        let local = self.playhead.local();
        if self.playhead.is_still() {
            self.found_pose = self.plain_pose();
        } else if waited_at != Some(self.playhead.place(local)) {
            self.find_pose(local);
        }
    }

    /// The frame that it is on.
    #[inline]
    pub fn frame(&self) -> u32 {
        self.last_frame.minus(self.steps_left)
    }

    /// The pose where it is.
    pub fn pose(&self) -> Pose<R::Scalar> {
        self.plain_pose().typed()
    }

    /// [`Timeline::distance`] on its frame.
    pub fn distance(&self) -> R::Scalar {
        R::Scalar::from_raw(self.playhead.distance_on(&self.route))
    }

    /// [`Timeline::leg`] on its frame.
    pub fn leg(&self) -> Option<usize> {
        self.timeline.leg(&self.route, self.frame())
    }

    /// Whether its last lap has ended.
    pub fn is_finished(&self) -> bool {
        self.timeline.end(&self.route).is_some_and(|end| self.frame() >= end)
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
        let is_quiet = self.frame() != self.last_cue
            && (self.playhead.is_still() || is_clear(self.playhead.last_move()));
        let mut events = None;
        if !is_quiet {
            rarely();
            events = Some(between(self.frame().saturating_sub(1), self.frame()));
        }
        core::iter::from_fn(move || events.as_mut()?.next())
    }
}

/// The same timeline and route, on the same frame.
impl<R: Route + PartialEq> PartialEq for Playback<'_, R> {
    fn eq(&self, other: &Self) -> bool {
        (self.frame(), &self.timeline, &self.route)
            == (other.frame(), &other.timeline, &other.route)
    }
}

impl<R: Route> Hash for Playback<'_, R> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.frame().hash(hasher);
    }
}

impl<R: Route> Checksum for Playback<'_, R> {
    fn checksum(&self) -> u32 {
        self.frame().checksum()
    }
}
