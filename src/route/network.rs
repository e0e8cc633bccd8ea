//! Routes that meet at junctions.

use super::{Route, RouteError};
use crate::num::{Checksum, Kernels, describe, digest};

/// One end of one of a [`Network`]'s routes: a way into a junction, and out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Branch {
    route: usize,
    is_start: bool,
}

impl Checksum for Branch {
    fn checksum(&self) -> u32 {
        (self.route, self.is_start).checksum()
    }
}

impl Branch {
    /// The start of the route with this index. Leaving a junction by it rides that route forward.
    pub const fn start_of(route: usize) -> Self {
        Self { route, is_start: true }
    }

    /// The end of the route with this index. Leaving a junction by it rides that route backward.
    pub const fn end_of(route: usize) -> Self {
        Self { route, is_start: false }
    }

    /// The index of its route.
    pub const fn route(self) -> usize {
        self.route
    }

    /// Whether it is its route's start.
    pub const fn is_start(self) -> bool {
        self.is_start
    }

    const fn is(self, other: Self) -> bool {
        self.route == other.route && self.is_start == other.is_start
    }
}

/// Routes whose ends meet at junctions: rails, a maze, or the roads of a tower defence. A [`Traveller`](crate::Traveller)
/// rides it.
///
/// A junction is the list of the ends that meet there. An end that is in no junction is a dead end.
///
/// ```
/// use curveride::{Branch, I16F16, Network, Track};
///
/// type Road = Track<'static, I16F16>;
///
/// /// Road 0 forks into roads 1 and 2.
/// const fn map(roads: &'static [Road; 3]) -> Network<'static, Road> {
///     const FORK: &[Branch] = &[Branch::end_of(0), Branch::start_of(1), Branch::start_of(2)];
///     let Ok(map) = Network::new(roads, &[FORK]) else { panic!("a junction is wrong") };
///     map
/// }
/// ```
#[derive(PartialEq, Eq, Hash)]
pub struct Network<'a, R> {
    routes: &'a [R],
    junctions: &'a [&'a [Branch]],
}

describe!([R] Network['_, R], |it| { routes: it.routes.len(), junctions: it.junctions });

impl<R> Clone for Network<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Network<'_, R> {}

impl<'a, R: Route> Network<'a, R> {
    /// The network of these routes and junctions. In a `const`, a mistake stops the build.
    ///
    /// The ends at a junction need not touch, which makes a tunnel. [`check_gaps`](Self::check_gaps) finds those that do not.
    ///
    /// # Errors
    /// If there are no routes, if a junction is empty or names a route that is not there, or if an end is listed twice.
    pub const fn new(routes: &'a [R], junctions: &'a [&'a [Branch]]) -> Result<Self, RouteError> {
        if routes.is_empty() {
            return Err(RouteError::Empty);
        }
        let (network, mut rest, mut junction) = (Self { routes, junctions }, junctions, 0);
        while let [branches, later @ ..] = rest {
            if let Err(error) = network.check_junction(junction, branches) {
                return Err(error);
            }
            (rest, junction) = (later, junction.saturating_add(1));
        }
        Ok(network)
    }

    /// Its routes, by the indices that its junctions use.
    pub const fn routes(&self) -> &'a [R] {
        self.routes
    }

    /// Its junctions.
    pub const fn junctions(&self) -> &'a [&'a [Branch]] {
        self.junctions
    }

    /// The index of the junction at one end of a route, unless that is a dead end.
    pub const fn junction_at(&self, end: Branch) -> Option<usize> {
        let (mut rest, mut junction) = (self.junctions, 0_usize);
        while let [branches, later @ ..] = rest {
            if contains(branches, end) {
                return Some(junction);
            }
            (rest, junction) = (later, junction.saturating_add(1));
        }
        None
    }

    /// A digest of its junctions and of each route's [`fingerprint`](Route::fingerprint), for peers to compare.
    pub fn fingerprint(&self) -> u32 {
        (digest(self.routes.iter().map(R::fingerprint)), self.junctions).checksum()
    }

    /// Whether the ends at each junction are within `max_gap` of its first.
    ///
    /// # Errors
    /// Names the first junction where they are not.
    pub fn check_gaps(&self, max_gap: R::Scalar) -> Result<(), RouteError> {
        let point = |branch: &Branch| {
            let route = self.routes.get(branch.route)?;
            Some(route.raw_pose(if branch.is_start { 0 } else { i32::MAX }).position)
        };
        let has_gap = |branches: &&[Branch]| {
            let mut points = branches.iter().filter_map(point);
            let most = max_gap.to_raw().max(0) as u32;
            points.next().is_some_and(|first| points.any(|other| (other - first).length() > most))
        };
        self.junctions
            .iter()
            .position(has_gap)
            .map_or(Ok(()), |junction| Err(RouteError::JunctionGap { junction }))
    }

    const fn check_junction(
        &self,
        junction: usize,
        mut branches: &[Branch],
    ) -> Result<(), RouteError> {
        if branches.is_empty() {
            return Err(RouteError::NoSuchRoute { junction });
        }
        while let [branch, others @ ..] = branches {
            if branch.route >= self.routes.len() {
                return Err(RouteError::NoSuchRoute { junction });
            }
            let is_in_earlier =
                matches!(self.junction_at(*branch), Some(first) if first < junction);
            if is_in_earlier || contains(others, *branch) {
                return Err(RouteError::RepeatedBranch { junction });
            }
            branches = others;
        }
        Ok(())
    }
}

const fn contains(mut branches: &[Branch], wanted: Branch) -> bool {
    while let [branch, others @ ..] = branches {
        if branch.is(wanted) {
            return true;
        }
        branches = others;
    }
    false
}
