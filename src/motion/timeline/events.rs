//! What a timeline passes between two frames.

use core::iter;
use core::ops::Range;

use super::playhead::wrapped;
use super::rhythm::{Direction, Moment};
use super::{Leg, Timeline};
use crate::motion::Mode;
use crate::motion::ends::{Run, Runs};
use crate::motion::events::{Markers, Marks, Waypoints, flatten_cycles, passed};
use crate::num::int::saturate;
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
        self.passed(route, Waypoints(route), from..to, false)
    }

    /// The indices of the `distances` passed, as [`waypoints`](Self::waypoints) and by the rules of
    /// [`Step::markers`](crate::Step::markers).
    pub fn markers<'d, R: Route<Scalar = S>>(
        &self,
        route: R,
        distances: &'d [S],
        from: u32,
        to: u32,
    ) -> impl Iterator<Item = usize> + use<'a, 'd, S, R> {
        let markers = Markers::new(&route, distances, Mode::Loop, false);
        self.passed(route, markers, from..to, true)
    }

    /// A mark at 0 may be `told_on_leaving`. Then a move that comes back to leave again must stop just short of it.
    fn passed<R: RawRoute, M: Marks + Copy>(
        &self,
        route: R,
        marks: M,
        frames: Range<u32>,
        told_on_leaving: bool,
    ) -> impl Iterator<Item = usize> + use<'a, S, R, M> {
        // A part of a play, and a whole one each way, with a jump after each leg.
        let cycle = self.legs.len().saturating_add(2).saturating_mul(6);
        let moves = self.moves_between(route, frames, told_on_leaving);
        flatten_cycles(moves.map(move |runs| passed(runs, marks)), cycle)
    }

    /// The runs of each leg that is played between two frames, and of each jump.
    fn moves_between<R: RawRoute>(
        &self,
        route: R,
        Range { start: from, end: to }: Range<u32>,
        stops_short: bool,
    ) -> impl Iterator<Item = Runs> + use<'a, S, R> {
        let (timeline, rhythm) = (*self, self.rhythm(&route));
        let moment = move |frame| rhythm.map_or(Moment::forward(0, frame), |it| it.moment(frame));
        let (mut now, mut place) = (from, self.distance_at(&route, moment(from).at));
        iter::from_fn(move || {
            let shown = timeline.distance_at(&route, moment(now).at);
            if shown != place {
                return Some(runs(&route, &mut place, [shown; 2], true));
            }
            let wanted = to.checked_sub(now).filter(|&frames| frames > 0)?;
            let next = moment(now.plus(1));
            // The step to the next frame is the one from `first` to `first + 1` in one play, or back.
            let first = match (next.direction, rhythm) {
                (Direction::Stopped, _) => return None,
                (Direction::Rewinding, _) => next.at,
                (_, Some(it)) if next.restarts => it.intro.plus(it.trip).minus(1),
                _ => next.at.minus(1),
            };
            let span = timeline.span(&route, first);
            let into = first.minus(span.start);
            let frames = if next.direction == Direction::Rewinding {
                [into.plus(1), into.plus(1).saturating_sub(wanted)]
            } else {
                [into, into.saturating_add(wanted).min(span.frames)]
            };
            now = now.plus(frames[0].abs_diff(frames[1]));
            let ([from, to], mut before) = (frames.map(|frame| span.distance(frame)), place);
            let whole = runs(&route, &mut place, [from, to], span.leaves_ring);
            let arrival = if next.direction == Direction::Rewinding { span.from } else { span.to };
            let comes_back = place == 0 && to < from && to == arrival;
            if stops_short && comes_back && timeline.turns_after(span.leg, &next) {
                return Some(runs(&route, &mut before, [from, to.plus(1)], span.leaves_ring));
            }
            Some(whole)
        })
    }

    /// Whether the next move is forward, after a leg that goes back to the route's start at some `moment`.
    fn turns_after(&self, leg: Option<usize>, moment: &Moment) -> bool {
        let (earlier, rest) = self.legs.split_at_checked(leg.unwrap_or(0)).unwrap_or_default();
        let laps = self.counted_laps().or(self.mode.can_finish().then_some(1));
        let has_more_laps = laps != moment.lap.checked_add((!moment.restarts).into());
        let moves = |leg: &&Leg<S>| leg.goal.is_some() && leg.fixed_frames() != Some(0);
        if moment.direction == Direction::Rewinding {
            let before = earlier.iter().skip(self.intro).rfind(moves);
            return before.map_or(has_more_laps, |leg| leg.backs_up);
        }
        let after = rest.iter().skip(1).find(moves);
        let next_lap = self.after_intro().iter().find(moves).filter(|_| has_more_laps);
        match after {
            None if self.mode == Mode::PingPong => true,
            _ => after.or(next_lap).is_some_and(|leg| !leg.backs_up),
        }
    }
}

/// The runs of a move between two raw distances, for a sprite that was last at `place`, which becomes the move's end.
fn runs(route: &impl RawRoute, place: &mut i32, [from, to]: [i32; 2], leaves_ring: bool) -> Runs {
    let by = i64::from(to).minus(from.into());
    let from = wrapped(route, from, leaves_ring);
    let (to, length) = (by.plus(from.into()), route.raw_length());
    let mut runs = if leaves_ring || (0..=length.into()).contains(&to) || !route.is_ring() {
        Runs::only(Run::new(from.into(), to, by < 0))
    } else {
        Runs::along(Mode::Loop, length, from, saturate(by))
    };
    if from != *place {
        runs.start_with_jump();
    }
    *place = runs.end().map_or(from, saturate);
    runs
}
