//! Riding a network of routes.

use super::{Follower, Mode, Profile, Step};
use crate::geom::{Angle, Point, Pose, RawPose};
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
    /// Its place, speed and delay on that route. A step sets its mode to [`Mode::Once`].
    pub follower: Follower<S>,
}

describe!([S: Scalar] Traveller[S], |it| { route: it.route, follower: it.follower });

impl<S: Scalar> Traveller<S> {
    /// Moves on by one frame. At each junction that it reaches, `choose` gives the branch to leave by, and the rest of the
    /// step carries over. It keeps its speed, and one that is backing up goes on backing up.
    ///
    /// At a dead end it stops, [`finished`](Step::finished). So it does if `choose` gives `None`, or a branch that is not
    /// there, and then it asks again on the next step: [`waiting_at`](Self::waiting_at) tells the two apart.
    ///
    /// The step's waypoints and markers are those since its last junction, with any at the very place where it entered the route.
    #[inline]
    pub fn step<R: Route<Scalar = S>>(
        &mut self,
        network: Network<'_, R>,
        choose: impl FnMut(Fork<'_, S>) -> Option<Branch>,
    ) -> Step<S> {
        let was_stopped = self.follower.is_finished();
        let Some(route) = self.ready(network) else { return lost() };
        let is_backward = self.follower.raw_velocity() < 0;
        let step = self.follower.step(route);
        if step.finished {
            self.pass_junctions(network, step, is_backward, was_stopped, choose)
        } else {
            step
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
        if let Some((route, speeds)) = network.routes().get(self.route).zip(speeds.get(self.route))
        {
            self.follower.take_speed(route, speeds);
        }
        self.step(network, choose)
    }

    /// Moves on as one step at a speed of `distance` would.
    pub fn advance<R: Route<Scalar = S>>(
        &mut self,
        network: Network<'_, R>,
        distance: S,
        choose: impl FnMut(Fork<'_, S>) -> Option<Branch>,
    ) -> Step<S> {
        let was_stopped = self.follower.is_finished();
        let Some(route) = self.ready(network) else { return lost() };
        let is_backward = self.follower.oriented(distance) < 0;
        let step = self.follower.advance(route, distance);
        self.pass_junctions(network, step, is_backward, was_stopped, choose)
    }

    /// The pose where it is. On a route that the network does not have, that is (0, 0), and a step is finished.
    pub fn pose<R: Route<Scalar = S>>(&self, network: Network<'_, R>) -> Pose<S> {
        network
            .routes()
            .get(self.route)
            .map_or_else(Pose::default, |route| self.follower.pose(route))
    }

    /// The index of the junction where its last step stopped, because no way was chosen.
    pub fn waiting_at<R: Route<Scalar = S>>(&self, network: Network<'_, R>) -> Option<usize> {
        let route = network.routes().get(self.route).filter(|_| self.follower.is_finished())?;
        let is_at_start = match route.raw_length() {
            0 => self.follower.raw_velocity() < 0,
            _ => self.follower.state().1.distance == 0,
        };
        network.junction_at(self.branch(is_at_start))
    }

    const fn branch(&self, is_start: bool) -> Branch {
        if is_start { Branch::start_of(self.route) } else { Branch::end_of(self.route) }
    }

    /// Its route. One that has been waiting at a junction is given its whole step again.
    #[inline(always)]
    fn ready<'a, R: Route<Scalar = S>>(&mut self, network: Network<'a, R>) -> Option<&'a R> {
        if self.follower.is_finished() || self.follower.mode() != Mode::Once {
            self.follower.change(|progress| progress.mode = Mode::Once);
        }
        network.routes().get(self.route)
    }

    /// `is_backward` says whether `step` went toward its route's start, and `was_stopped` whether the one before finished.
    #[cold]
    fn pass_junctions<R: Route<Scalar = S>>(
        &mut self,
        network: Network<'_, R>,
        mut step: Step<S>,
        mut is_backward: bool,
        mut was_stopped: bool,
        mut choose: impl FnMut(Fork<'_, S>) -> Option<Branch>,
    ) -> Step<S> {
        let mut has_moved = step.sweep.by != 0;
        for _ in 0..MAX_JUNCTIONS {
            let from = self.branch(is_backward);
            let junction = network.junction_at(from).filter(|_| step.finished && has_moved);
            let fork = junction.and_then(|junction| {
                Some(Fork { junction, from, step, branches: network.junctions().get(junction)? })
            });
            let chosen =
                fork.and_then(|fork| choose(fork).filter(|way| fork.branches.contains(way)));
            let Some((way, route)) =
                chosen.and_then(|way| Some((way, network.routes().get(way.route())?)))
            else {
                // Standing still on an end is not reaching it.
                if !has_moved {
                    step.finished = false;
                    self.follower.change(|_| ());
                }
                // Only the step that arrives has a leftover.
                if was_stopped && step.sweep.from == self.follower.state().1.distance {
                    step.leftover = S::ZERO;
                }
                // The fork has told of what was passed.
                if fork.is_some() {
                    step.sweep.by = 0;
                }
                break;
            };
            if way.is_start() == from.is_start() {
                self.follower.turn_round();
            }
            (self.route, is_backward, was_stopped) = (way.route(), !way.is_start(), false);
            self.follower.change(|progress| {
                progress.distance = if is_backward { route.raw_length() } else { 0 }
            });
            let rest = step.leftover.to_raw();
            step = self
                .follower
                .travel(route, if is_backward { rest.negated() } else { rest })
                .typed();
            has_moved = rest != 0;
            if way != from {
                step.sweep = step.sweep.with_its_start(is_backward);
            }
        }
        step
    }
}

fn lost<S: Scalar>() -> Step<S> {
    let pose = RawPose { position: Point::ZERO, heading: Angle::ZERO };
    Step::off_route(pose, true, 0)
}
