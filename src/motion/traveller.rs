//! Riding a network of routes.

use super::ends::AtEnd;
use super::progress::Progress;
use super::step::Sweep;
use super::{Follower, Mode, Profile, Step};
use crate::geom::{Angle, Point, Pose, RawPose};
use crate::num::int::mul_wide;
use crate::num::{NoOverflow, Scalar, describe};
use crate::route::{Branch, Network, Route};

/// A step passes at most this many junctions, so that a ring of routes with no length cannot hold it for ever.
const MAX_JUNCTIONS: u32 = 256;

/// A junction that a [`Traveller`] has reached, for the game to choose a way on.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Fork<'a, S> {
    /// The index of the junction.
    pub junction: usize,
    /// The branch that it came in by. Choosing this one turns it back.
    pub from: Branch,
    /// The part of the step that was on that branch's route. It has waypoints and markers that the step itself leaves out.
    pub step: Step<S>,
    branches: &'a [Branch],
}

describe!([S: Scalar] Fork['_, S], |it| { junction: it.junction, from: it.from, branches: it.branches });

impl<'a, S> Fork<'a, S> {
    /// The junction's other branches, in the order listed.
    pub fn ways(&self) -> impl Iterator<Item = Branch> + Clone + use<'a, S> {
        let from = self.from;
        self.branches.iter().copied().filter(move |&branch| branch != from)
    }

    /// The [`ways`](Self::ways) that keep to one-way roads: after a route's end, the starts of others, and after a route's
    /// start, as when it is knocked back, the ends.
    pub fn onward(&self) -> impl Iterator<Item = Branch> + Clone + use<'a, S> {
        let from = self.from;
        self.ways().filter(move |way| way.is_start() != from.is_start())
    }
}

/// A place on a [`Network`]: which route, and a follower on it.
///
/// ```
/// use curveride::{Branch, Follower, Mode, Network, Path, TrackBuf, Traveller};
///
/// let mut path = Path::<f32, 1>::new((0, 0));
/// path.line_to((10, 0))?;
/// let rail: TrackBuf<f32, 1> = path.bake()?;
/// let rail = rail.track().placed();
/// let rails = [rail, rail.offset((10, 0)), rail.stretch((10, 0), (10, 10))?];
/// let switch = [Branch::end_of(0), Branch::start_of(1), Branch::start_of(2)];
/// let junctions = [&switch[..]];
/// let network = Network::new(&rails, &junctions)?;
///
/// let mut train = Traveller { route: 0, follower: Follower::new(14.0, Mode::Once) };
/// let step = train.step(network, |fork| fork.ways().last());
/// assert_eq!((train.route, step.pose.position.pixel()), (2, (10, 4)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "S: Scalar")
)]
pub struct Traveller<S: Scalar> {
    /// The index of the route that it is on.
    pub route: usize,
    /// Its place, speed and delay on that route. Its mode says what it does at a dead end.
    pub follower: Follower<S>,
}

describe!([S: Scalar] Traveller[S], |it| { route: it.route, follower: it.follower });

impl<S: Scalar> Traveller<S> {
    /// Moves on by one frame. At each junction that it reaches, `choose` gives the branch to leave by, and the rest of the
    /// step carries over. It keeps its speed, and one that is backing up goes on backing up.
    ///
    /// At a dead end it does what its follower's mode says, on the route where it is. If `choose` gives `None`, or a branch
    /// that is not there, it stops, [`finished`](Step::finished), and asks again on the next step.
    /// [`waiting_at`](Self::waiting_at) tells that from a dead end.
    ///
    /// The step's waypoints and markers are those since its last junction, the route's first included.
    #[inline]
    pub fn step<R: Route<Scalar = S>>(
        &mut self,
        network: Network<'_, R>,
        choose: impl FnMut(Fork<'_, S>) -> Option<Branch>,
    ) -> Step<S> {
        let (from, amount) = (self.follower.progress.distance, self.follower.raw_velocity());
        let meets_no_end = |route: &&R| {
            [from, from.saturating_add(amount)]
                .iter()
                .all(|at| (1..route.raw_length()).contains(at))
        };
        match network.routes().get(self.route).filter(meets_no_end) {
            Some(route) => self.follower.step(route),
            None => self.travel(network, amount, choose),
        }
    }

    /// Takes a step at the speed that its route's profile gives, as [`Follower::step_at`] does. `speeds` is indexed as the
    /// routes are. On a route beyond them it keeps its speed.
    pub fn step_at<R: Route<Scalar = S>>(
        &mut self,
        network: Network<'_, R>,
        speeds: &[Profile<'_, S>],
        choose: impl FnMut(Fork<'_, S>) -> Option<Branch>,
    ) -> Step<S> {
        let Some((route, speeds)) = network.routes().get(self.route).zip(speeds.get(self.route))
        else {
            return self.step(network, choose);
        };
        let by = self.follower.take_speed(route, speeds);
        self.advance(network, by, choose)
    }

    /// Moves on as one step at a speed of `distance` would.
    pub fn advance<R: Route<Scalar = S>>(
        &mut self,
        network: Network<'_, R>,
        distance: S,
        choose: impl FnMut(Fork<'_, S>) -> Option<Branch>,
    ) -> Step<S> {
        self.travel(network, self.follower.oriented(distance), choose)
    }

    /// The pose where it is. On a route that the network does not have, that is (0, 0), and a step is finished.
    pub fn pose<R: Route<Scalar = S>>(&self, network: Network<'_, R>) -> Pose<S> {
        network
            .routes()
            .get(self.route)
            .map_or_else(Pose::default, |route| self.follower.pose(route))
    }

    /// The index of the junction where it stands until a way is chosen.
    pub fn waiting_at<R: Route<Scalar = S>>(&self, network: Network<'_, R>) -> Option<usize> {
        let Progress { distance, laps, mode, .. } = self.follower.progress;
        let length = network.routes().get(self.route)?.raw_length();
        let heads_back = match self.follower.raw_velocity() {
            0 => self.follower.is_returning(),
            velocity => velocity < 0,
        };
        let is_at_start = if length == 0 { heads_back } else { distance <= 0 };
        // A follower that never finishes keeps no record of being stopped, but it is if it heads into the end that it is on.
        let is_stopped = if mode.can_finish() {
            self.follower.is_finished()
        } else {
            laps == 0 && is_at_start == heads_back && (is_at_start || distance >= length)
        };
        network.junction_at(self.branch(is_at_start)).filter(|_| is_stopped)
    }

    const fn branch(&self, is_start: bool) -> Branch {
        if is_start { Branch::start_of(self.route) } else { Branch::end_of(self.route) }
    }

    /// Makes any move, by a raw `amount` along its route's own direction.
    #[cold]
    fn travel<R: Route<Scalar = S>>(
        &mut self,
        network: Network<'_, R>,
        amount: i32,
        mut choose: impl FnMut(Fork<'_, S>) -> Option<Branch>,
    ) -> Step<S> {
        let Some(route) = network.routes().get(self.route) else { return lost() };
        let before = *self;
        let size = self.follower.progress.spend_delay(amount.unsigned_abs()) as i32;
        let mut outcome = self.ride(network, route, size, amount < 0);
        for passed in 0..MAX_JUNCTIONS {
            let Outcome::Reached(fork) = outcome else { break };
            let way = choose(fork).filter(|way| fork.branches.contains(way));
            let Some((way, route)) =
                way.and_then(|way| Some((way, network.routes().get(way.route())?)))
            else {
                // The fork has told of what was passed, and only the step that arrives has a leftover.
                let was_waiting = passed == 0 && *self == before;
                let leftover = if was_waiting { S::ZERO } else { fork.step.leftover };
                return Step { leftover, sweep: Sweep { by: 0, ..fork.step.sweep }, ..fork.step };
            };
            outcome = self.leave(network, &fork, way, route);
        }
        *outcome.step_mut()
    }

    /// Goes on from a junction by a `way` onto `route`, with what is left of the move.
    fn leave<'a, R: Route<Scalar = S>>(
        &mut self,
        network: Network<'a, R>,
        fork: &Fork<'_, S>,
        way: Branch,
        route: &R,
    ) -> Outcome<'a, S> {
        if way.is_start() == fork.from.is_start() {
            self.follower.turn_round();
        }
        self.put_on(way, route);
        let is_backward = !way.is_start();
        let mut outcome = self.ride(network, route, fork.step.leftover.to_raw(), is_backward);
        let sweep = &mut outcome.step_mut().sweep;
        if way == fork.from {
            // The fork has told of what lies here.
            sweep.was_at_rest |= way.is_start() || sweep.mode.can_finish();
        } else {
            *sweep = sweep.with_its_start(is_backward);
        }
        outcome
    }

    /// Moves by a raw `size` on its own `route`, as far as the first junction.
    fn ride<'a, R: Route<Scalar = S>>(
        &mut self,
        network: Network<'a, R>,
        route: &R,
        size: i32,
        is_backward: bool,
    ) -> Outcome<'a, S> {
        let Progress { distance, mode, .. } = self.follower.progress;
        let signed = |size: i32| if is_backward { size.negated() } else { size };
        // A mode that never finishes has told a marker at the route's end on arriving, so a sweep in `Once` must not again.
        let was_at_rest = self.follower.is_finished() || (is_backward && !mode.can_finish());
        let direct = |size| Sweep { was_at_rest, ..Sweep::new(distance, signed(size), Mode::Once) };
        // Standing still on an end is not reaching it.
        if size == 0 {
            self.follower.change(|_| ());
            return Outcome::Ended(self.step_here(route, None, direct(0)));
        }
        let Some(Ahead { end, junction, gap, passes_an_end }) =
            self.junction_ahead(network, route, is_backward).filter(|ahead| ahead.gap <= size)
        else {
            return Outcome::Ended(self.follower.travel(route, signed(size)).typed());
        };
        let turns_round = end.is_start() != is_backward;
        if turns_round {
            self.follower.turn_round();
        }
        self.put_on(end, route);
        self.follower.progress.set_finished(mode.can_finish());
        // A ping-pong tells a marker at the start only on leaving it, so that sweep goes a hair further.
        let swept = gap.saturating_add((turns_round && end.is_start()).into());
        let sweep =
            if passes_an_end { Sweep::new(distance, signed(swept), mode) } else { direct(gap) };
        let step = self.step_here(route, Some(size.minus(gap)), sweep);
        let branches = network.junctions().get(junction).copied().unwrap_or_default();
        Outcome::Reached(Fork { junction, from: end, step, branches })
    }

    /// The first junction that a long enough move would reach.
    fn junction_ahead<R: Route<Scalar = S>>(
        &self,
        network: Network<'_, R>,
        route: &R,
        is_backward: bool,
    ) -> Option<Ahead> {
        let (Progress { distance, laps, mode, .. }, length) =
            (self.follower.progress, route.raw_length());
        let (to_end, laps_away) = match is_backward {
            true if mode.at_end() == AtEnd::CarryOn => (distance, 0),
            true => (distance.min(length), i32::from(laps)),
            false => (length.saturating_sub(distance), i32::from(laps).negated()),
        };
        let is_dead_end = network.junction_at(self.branch(is_backward)).is_none();
        let (end, lengths) = if is_dead_end && mode.at_end() == AtEnd::TurnRound {
            (self.branch(!is_backward), 1)
        } else {
            // Only the first lap of a `Repeat` lies on the network.
            (self.branch(is_backward), Some(laps_away).filter(|&laps| laps >= 0)?)
        };
        let gap = i32::try_from(mul_wide(length, lengths).plus(to_end.max(0).into())).ok()?;
        Some(Ahead { end, junction: network.junction_at(end)?, gap, passes_an_end: lengths > 0 })
    }

    fn put_on(&mut self, end: Branch, route: &impl Route<Scalar = S>) {
        let distance = if end.is_start() { 0 } else { route.raw_length() };
        self.route = end.route();
        self.follower.change(|progress| (progress.distance, progress.laps) = (distance, 0));
    }

    /// A step that ends where it now is, and is finished if it has a `leftover`.
    fn step_here(
        &self,
        route: &impl Route<Scalar = S>,
        leftover: Option<i32>,
        sweep: Sweep,
    ) -> Step<S> {
        let (finished, leftover) = (leftover.is_some(), S::from_raw(leftover.unwrap_or(0)));
        Step { pose: self.follower.pose(route), finished, leftover, sweep }
    }
}

/// How a ride along one route ends.
enum Outcome<'a, S> {
    /// The move is spent, or has met a dead end.
    Ended(Step<S>),
    Reached(Fork<'a, S>),
}

impl<S> Outcome<'_, S> {
    fn step_mut(&mut self) -> &mut Step<S> {
        let (Self::Ended(step) | Self::Reached(Fork { step, .. })) = self;
        step
    }
}

/// A junction on a traveller's way.
struct Ahead {
    /// The end of its route that is there.
    end: Branch,
    junction: usize,
    /// Raw.
    gap: i32,
    /// Whether it first turns round at a dead end, or goes back through the laps of a `Repeat`.
    passes_an_end: bool,
}

fn lost<S: Scalar>() -> Step<S> {
    let pose = RawPose { position: Point::ZERO, heading: Angle::ZERO };
    Step::off_route(pose, true, 0)
}
