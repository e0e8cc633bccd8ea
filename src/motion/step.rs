//! What happened in one step.

use core::ops::Range;

use super::Mode;
use crate::geom::{Pose, RawPose};
use crate::num::int::{clamp, count_while};
use crate::num::{Scalar, Shown, describe};
use crate::route::{RawRoute, Route};

/// Where a follower is after a step, and what happened on the way.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Step<S> {
    /// Where it is and which way it faces.
    pub pose: Pose<S>,
    /// Whether it has reached the end that it moves toward, in [`Mode::Once`] or [`Mode::Extend`].
    pub finished: bool,
    /// On the step that finishes, how much of the move was beyond the end; otherwise 0. It is never negative.
    pub leftover: S,
    sweep: Sweep,
}

describe!([S: Scalar] Step[S], |it| { pose: it.pose, finished: it.finished, leftover: Shown(it.leftover) });

/// A move along a route, raw, before the rules at the ends.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub from: i32,
    pub by: i32,
    pub mode: Mode,
    pub hint: u32,
}

/// A step in raw numbers.
///
/// The calls behind a step return this. Were they to return straight into the caller's [`Step`], every ordinary step would
/// go through that memory too.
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
        let Sweep { from, by, mode, hint } = self.sweep;
        let to = from.saturating_add(by);
        let is_quiet = by == 0 || route.is_inside(from.min(to), from.max(to), hint);
        let next_leg = (!is_quiet).then_some(Leg {
            from,
            to: i64::from(from) + i64::from(by),
            is_forward: by > 0,
        });
        Passed { route, mode, numbers: 0..0, is_forward: true, next_leg }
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

/// Part of a move that goes one way, up to an end of the route. It leaves out `from`, and `to` may be far beyond the end.
#[derive(Clone, Copy)]
struct Leg {
    from: i32,
    to: i64,
    is_forward: bool,
}

impl Leg {
    /// What is left of the move after an end.
    fn next(self, mode: Mode, length: i32) -> Option<Self> {
        let Self { to, is_forward, .. } = self;
        let lap = i64::from(length);
        match (mode, is_forward) {
            (Mode::Loop | Mode::Repeat, true) if to >= lap => {
                Some(Self { from: -1, to: to - lap, is_forward })
            }
            (Mode::Loop | Mode::Repeat, false) if to < 0 => {
                Some(Self { from: length + 1, to: to + lap, is_forward })
            }
            (Mode::PingPong, true) if to > lap => {
                Some(Self { from: length, to: 2 * lap - to, is_forward: false })
            }
            (Mode::PingPong, false) if to < 0 => Some(Self { from: 0, to: -to, is_forward: true }),
            _ => None,
        }
    }
}

struct Passed<R> {
    route: R,
    mode: Mode,
    /// What is left of the present leg.
    numbers: Range<usize>,
    is_forward: bool,
    next_leg: Option<Leg>,
}

impl<R: RawRoute> Passed<R> {
    #[inline(never)]
    fn begin(&mut self, leg: Leg) {
        let length = self.route.raw_length();
        let count = usize::from(self.route.last_waypoint()).saturating_add(1);
        let up_to = |distance: i64| {
            count_while(count, |number| {
                i64::from(self.route.raw_waypoint(number as u16)) <= distance
            })
        };
        let from = i64::from(clamp(leg.from, -1, length + 1));
        self.numbers = if leg.is_forward {
            up_to(from)..up_to(leg.to)
        } else {
            up_to(leg.to - 1)..up_to(from - 1)
        };
        self.is_forward = leg.is_forward;
        self.next_leg = leg.next(self.mode, length).filter(|_| length > 0);
    }
}

impl<R: RawRoute> Iterator for Passed<R> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        // Every whole lap holds a waypoint, so this goes round at most three times.
        while self.numbers.is_empty() {
            let leg = self.next_leg?;
            self.begin(leg);
        }
        if self.is_forward { self.numbers.next() } else { self.numbers.next_back() }
    }
}
