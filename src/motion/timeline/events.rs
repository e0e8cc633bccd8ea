//! What a timeline passes between two frames.

use core::iter;

use super::Timeline;
use crate::motion::Mode;
use crate::motion::ends::{Move, Run, Runs};
use crate::motion::events::{Marks, Waypoints, flatten_cycles, passed};
use crate::num::int::{clamp, div_rem_narrow, saturate};
use crate::num::{NoOverflow, Scalar};
use crate::route::{RawRoute, Route};

impl<'a, S: Scalar> Timeline<'a, S> {
    /// The numbers of the waypoints passed after frame `from`, up to and on frame `to`, in order. They follow the rules of
    /// [`Step::waypoints`](crate::Step::waypoints), and a jump passes only what it lands on.
    ///
    /// Within a leg, the move between the two frames counts as going one way. To see each swing of an easing that goes back
    /// and forth, ask on every frame.
    ///
    /// ```
    /// use curveride::{Leg, Mode, Path, Spline, SplineKind, Timeline, TrackBuf};
    ///
    /// const LIFT: Timeline<f32> = Timeline::new(&[Leg::wait(5), Leg::to_end().in_frames(20)], Mode::PingPong);
    ///
    /// let floors = Spline::new(SplineKind::Polyline, &[(0, 0), (0, 10), (0, 20)]);
    /// let shaft: TrackBuf<f32, 2> = Path::<f32, 2>::from_segments(floors)?.bake()?;
    /// assert!(LIFT.waypoints(&shaft, 14, 15).eq([1]));
    /// assert!(LIFT.waypoints(&shaft, 0, 50).eq([1, 2, 1, 0]));
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    pub fn waypoints<R: Route<Scalar = S> + Copy>(
        &self,
        route: R,
        from: u32,
        to: u32,
    ) -> impl Iterator<Item = usize> + use<'a, S, R> {
        self.passed(route, Waypoints(route), from, to)
    }

    /// The indices of the ascending `distances` passed, by the rules of [`waypoints`](Self::waypoints).
    pub fn markers<'d, R: Route<Scalar = S>>(
        &self,
        route: R,
        distances: &'d [S],
        from: u32,
        to: u32,
    ) -> impl Iterator<Item = usize> + use<'a, 'd, S, R> {
        self.passed(route, distances, from, to)
    }

    fn passed<R: RawRoute, M: Marks + Copy>(
        &self,
        route: R,
        marks: M,
        from: u32,
        to: u32,
    ) -> impl Iterator<Item = usize> + use<'a, S, R, M> {
        // A part of a play, and a whole one each way.
        let cycle = self.legs.len().saturating_add(1).saturating_mul(3);
        flatten_cycles(
            self.moves_between(route, from, to).map(move |runs| passed(runs, marks)),
            cycle,
        )
    }

    /// The runs of each leg that is played between two frames.
    fn moves_between<R: RawRoute>(
        &self,
        route: R,
        from: u32,
        to: u32,
    ) -> impl Iterator<Item = Runs> + use<'a, S, R> {
        let (timeline, start, size) = (*self, self.moment(&route, from).0, to.saturating_sub(from));
        let plays = if self.mode.can_finish() {
            Runs::only(Run::new(from.into(), from.plus(size).into(), false))
        } else {
            let length = self.raw_duration(&route);
            Move { mode: self.mode, length, from: start.at, size, is_backward: start.is_turned }
                .runs()
        };
        let (mut plays, mut now, mut until) = (plays.peekable(), start.at, start.at);
        let mut place = self.distance_in_play(&route, now);
        iter::from_fn(move || {
            while now == until {
                // A play may end on a jump. That lands, unless the next play starts elsewhere on the same frame.
                let end = timeline.distance_in_play(&route, now);
                if end != place && plays.peek().is_none_or(|play| !play.follows_jump) {
                    return Some(timeline.runs(&route, &mut place, end, 0));
                }
                let play = plays.next()?;
                (now, until) = (play.from as u32, play.to as u32);
            }
            let stage = timeline.stage(&route, if until < now { now.minus(1) } else { now });
            let mut next = clamp(until, stage.start, stage.start.saturating_add(stage.frames));
            let [from, to] = [now, next].map(|frame| timeline.distance_in(&route, stage, frame));
            let by = if stage.index == timeline.legs.len() && timeline.carries_on_round(&route) {
                // These distances have lost their whole laps.
                let velocity = timeline.final_velocity(&route, stage.start, stage.to);
                // A run holds at most `i32::MAX`, so a longer move is cut into several.
                let most = div_rem_narrow(i32::MAX as u32, velocity.unsigned_abs()).0;
                if velocity != 0 {
                    next = next.min(now.saturating_add(most.max(1)));
                }
                i64::from(velocity).times(next.minus(now).into())
            } else {
                i64::from(to).minus(from.into())
            };
            now = next;
            Some(timeline.runs(&route, &mut place, from, by))
        })
    }

    fn carries_on_round(&self, route: &impl RawRoute) -> bool {
        self.mode == Mode::Extend && self.rides_ring(route)
    }

    /// The runs of a move `by` a raw distance, for a sprite that was last at `place`, which becomes the move's end.
    fn runs(&self, route: &impl RawRoute, place: &mut i32, from: i32, by: i64) -> Runs {
        let (mode, from) = if self.rides_ring(route) {
            (Mode::Loop, route.raw_wrap(from))
        } else {
            (Mode::Extend, from)
        };
        let mut runs = match mode {
            Mode::Loop => Runs::along(mode, route.raw_length(), from, saturate(by)),
            _ => Runs::only(Run::new(from.into(), by.plus(from.into()), by < 0)),
        };
        if from != *place {
            runs.start_with_jump();
        }
        *place = runs.end().map_or(from, saturate);
        runs
    }
}
