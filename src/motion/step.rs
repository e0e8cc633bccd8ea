//! What happened in one step.

use core::iter;

use super::Mode;
use super::ends::{Run, Runs};
use super::events::{Markers, Telling, Waypoints, is_any_within, passed};
use crate::geom::{Pose, RawPose};
use crate::num::hints::rarely;
use crate::num::{Decimal, NoOverflow, Scalar, describe};
use crate::route::{Cursor, RawRoute, Route};

/// Where a follower is after a step, and what happened on the way.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Step<S> {
    /// Where it is and which way it faces.
    pub pose: Pose<S>,
    /// Whether it has reached the end that it moves toward, in [`Mode::Once`] or [`Mode::Extend`]; or in any mode, the goal
    /// of [`step_to`](crate::Follower::step_to).
    pub finished: bool,
    /// On the step that finishes, how much of the move was beyond the end; otherwise 0. It is never negative.
    pub leftover: S,
    pub(super) sweep: Sweep,
}

describe!([S: Scalar] Step[S], |it| { pose: it.pose, finished: it.finished, leftover: Decimal(it.leftover) });

/// A move along a route, raw, before the rules at the ends.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub from: i32,
    pub by: i32,
    pub mode: Mode,
    /// Where it ended.
    pub cursor: Cursor,
    /// Whether it is known to meet no end.
    pub is_inside: bool,
    /// Whether it starts where an earlier move stopped, and so told the marker there.
    pub was_at_rest: bool,
}

impl Sweep {
    #[inline(always)]
    pub(super) const fn new(from: i32, by: i32, mode: Mode) -> Self {
        Self { from, by, mode, cursor: Cursor::UNKNOWN, is_inside: false, was_at_rest: false }
    }

    /// That of an ordinary step.
    #[inline(always)]
    pub(super) const fn inside(from: i32, by: i32, mode: Mode, cursor: Cursor) -> Self {
        Self { cursor, is_inside: true, ..Self::new(from, by, mode) }
    }

    /// The same move, begun a hair earlier so that it passes what lies at its very start.
    pub(super) const fn with_its_start(self, is_backward: bool) -> Self {
        let hair = if is_backward { -1 } else { 1 };
        let (from, by) = (self.from.saturating_sub(hair), self.by.saturating_add(hair));
        Self { from, by, is_inside: false, ..self }
    }

    #[inline(never)]
    fn runs(self, length: i32) -> Runs {
        let Self { from, by, mode, .. } = self;
        let hair = by.signum();
        if by == 0 {
            Runs::NONE
        } else if from == if by < 0 { length.saturating_add(1) } else { -1 } && !mode.can_finish() {
            // It came by `with_its_start`, and the rules at the ends count from the end itself.
            let mut runs = Runs::along(mode, length, from.plus(hair), by.minus(hair));
            runs.start_with_jump();
            runs
        } else {
            Runs::along(mode, length, from, by)
        }
    }

    /// Whether it may have passed one of the markers. Most steps have not, and need no more than this test.
    #[inline(always)]
    fn is_near_any<S: Scalar>(self, route: &impl RawRoute, distances: &[S]) -> bool {
        let to = self.from.wrapping_add(self.by);
        let back = self.by & self.by >> 31;
        let range = [self.from.wrapping_add(back), to.wrapping_sub(back)];
        !self.is_inside || is_any_within(distances, &route.marker_map(), range)
    }

    /// The indices of the markers that it passed, in order.
    #[inline(always)]
    pub(super) fn markers<'a, S: Scalar, R: RawRoute>(
        self,
        route: R,
        distances: &'a [S],
    ) -> impl Iterator<Item = usize> + use<'a, S, R> {
        let telling = self.is_near_any(&route, distances).then_some(Telling::START);
        PassedMarkers { sweep: Self { cursor: Cursor::UNKNOWN, ..self }, route, distances, telling }
    }

    #[inline(never)]
    fn next_marker<S: Scalar>(
        self,
        route: &impl RawRoute,
        distances: &[S],
        telling: &mut Telling,
    ) -> Option<usize> {
        let markers = Markers::new(route, distances, self.mode, self.was_at_rest);
        if self.is_inside {
            let to = self.from.wrapping_add(self.by);
            return telling.next_in(Run::new(self.from.into(), to.into(), self.by < 0), &markers);
        }
        telling.next(self.runs(route.raw_length()), &markers)
    }
}

/// The markers that a sweep passed.
struct PassedMarkers<'a, S, R> {
    sweep: Sweep,
    route: R,
    distances: &'a [S],
    /// `None` if no more are near.
    telling: Option<Telling>,
}

impl<S: Scalar, R: RawRoute> Iterator for PassedMarkers<'_, S, R> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        // A copy, so that only the rare branch has to put it in memory.
        let mut telling = self.telling?;
        rarely();
        let next = self.sweep.next_marker(&self.route, self.distances, &mut telling);
        self.telling = next.and(Some(telling));
        next
    }

    /// Keeps the loop out of the caller's own, which Thumb code then runs 30 cycles quicker.
    #[inline(always)]
    fn fold<B, F: FnMut(B, usize) -> B>(self, start: B, add: F) -> B {
        #[cold]
        #[inline(never)]
        fn fold_all<B>(
            mut markers: impl Iterator<Item = usize>,
            start: B,
            add: impl FnMut(B, usize) -> B,
        ) -> B {
            iter::from_fn(|| markers.next()).fold(start, add)
        }
        if self.telling.is_some() { fold_all(Self { ..self }, start, add) } else { start }
    }
}

/// A step in raw numbers.
///
/// The slow paths return this and not a [`Step`]. If they wrote straight into the caller's `Step`, the compiler would keep
/// it in memory on the fast path too.
pub(super) struct RawStep {
    pub pose: RawPose,
    pub finished: bool,
    pub leftover: i32,
    pub sweep: Sweep,
}

impl RawStep {
    #[inline(always)]
    pub(super) fn ordinary(pose: RawPose, sweep: Sweep) -> Self {
        Self { pose, finished: false, leftover: 0, sweep }
    }

    #[inline(always)]
    pub(super) fn typed<S: Scalar>(self) -> Step<S> {
        Step {
            pose: self.pose.typed(),
            finished: self.finished,
            leftover: S::from_raw(self.leftover),
            sweep: self.sweep,
        }
    }
}

impl<S: Scalar> Step<S> {
    /// A step that was on no route, and so passed nothing.
    #[inline(always)]
    pub(super) fn off_route(pose: RawPose, finished: bool, leftover: i32) -> Self {
        RawStep { pose, finished, leftover, sweep: Sweep::new(0, 0, Mode::Once) }.typed()
    }

    /// The numbers of the waypoints passed, in order: all of them, at any speed. Give the route that the step was on.
    ///
    /// One that the step lands on counts, and one that it starts on does not. Crossing a loop's seam passes the last
    /// waypoint and then number 0, or backward, number 0 and then the last: they are two, though they share a point.
    ///
    /// ```
    /// use curveride::{Follower, Mode, Path, Spline, SplineKind, TrackBuf};
    ///
    /// let posts = [(0, 0), (10, 0), (20, 0), (30, 0)];
    /// let path = Path::<f32, 3>::from_segments(Spline::new(SplineKind::Polyline, &posts))?;
    /// let baked: TrackBuf<f32, 3> = path.bake()?;
    /// let step = Follower::new(45.0, Mode::PingPong).step(&baked);
    /// assert!(step.waypoints(&baked).eq([1, 2, 3, 2]));
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    #[inline]
    pub fn waypoints<R: Route<Scalar = S>>(
        &self,
        route: R,
    ) -> impl Iterator<Item = usize> + use<S, R> {
        let Sweep { from, by, cursor, .. } = self.sweep;
        let to = from.saturating_add(by);
        let is_quiet = route.holds_no_waypoint(from.min(to), from.max(to), cursor);
        let runs = if is_quiet { Runs::NONE } else { self.sweep.runs(route.raw_length()) };
        passed(runs, Waypoints(route))
    }

    /// The indices of the markers passed, in the order met, by the rules of [`waypoints`](Self::waypoints). A marker on the
    /// end that a ride starts from is told too, by the move that leaves it.
    ///
    /// The `distances` are along the track, so they follow a view that reverses, slices or scales it. A chain has no one
    /// track, and there they are its own. They may be in any order, and each costs a comparison.
    ///
    /// ```
    /// use curveride::{Follower, Mode, Path, TrackBuf};
    ///
    /// const FIRE_AT: [f32; 3] = [10.0, 25.0, 80.0];
    ///
    /// let mut path = Path::<f32, 1>::new((0, 0));
    /// path.line_to((100, 0))?;
    /// let run: TrackBuf<f32, 1> = path.bake()?;
    /// let step = Follower::new(30.0, Mode::Once).step(&run);
    /// assert!(step.markers(&run, &FIRE_AT).eq([0, 1]));
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    #[inline(always)]
    pub fn markers<'a, R: Route<Scalar = S>>(
        &self,
        route: R,
        distances: &'a [S],
    ) -> impl Iterator<Item = usize> + use<'a, S, R> {
        self.sweep.markers(route, distances)
    }
}

impl<S: Scalar> PartialEq for Step<S> {
    fn eq(&self, other: &Self) -> bool {
        let state = |step: &Self| {
            (
                step.pose,
                step.finished,
                step.leftover,
                step.sweep.from,
                step.sweep.by,
                step.sweep.mode,
            )
        };
        state(self) == state(other)
    }
}
