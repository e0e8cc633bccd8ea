//! Which waypoints or markers a move passed.

use core::iter;

use super::Mode;
use super::ends::{AtEnd, Run, Runs};
use crate::num::int::{count_while, saturate};
use crate::num::{NoOverflow, Scalar};
use crate::route::{MarkerMap, RawRoute};

/// A mark's raw distance and its number, which orders those that share a distance.
type Mark = (i32, usize);

/// Numbered places along a route.
pub(super) trait Marks {
    /// The first from `low` to `high` that a run meets, or the next `after` one that it has met.
    fn next(&self, range: [i32; 2], is_backward: bool, after: Option<Mark>) -> Option<Mark>;
}

#[derive(Clone, Copy)]
pub(super) struct Waypoints<R>(pub R);

impl<R: RawRoute> Marks for Waypoints<R> {
    fn next(&self, [low, high]: [i32; 2], is_backward: bool, after: Option<Mark>) -> Option<Mark> {
        let count = usize::from(self.0.last_waypoint()).saturating_add(1);
        let distance = |number: usize| self.0.raw_waypoint(number as u16);
        let number = match (after, is_backward) {
            (Some((_, number)), false) => number.plus(1),
            (Some((_, number)), true) => number.checked_sub(1)?,
            (None, false) => count_while(count, |number| distance(number) < low),
            (None, true) => count_while(count, |number| distance(number) <= high).checked_sub(1)?,
        };
        Some((distance(number), number))
            .filter(|&(at, _)| number < count && low <= at && at <= high)
    }
}

/// A track's markers, in any order, as a sprite on some view of it meets them.
#[derive(Clone, Copy)]
pub(super) struct Markers<'a, S> {
    distances: &'a [S],
    map: MarkerMap,
    length: i32,
    mode: Mode,
    /// Whether the move starts where an earlier one stopped, and so told what is there.
    was_at_rest: bool,
}

impl<'a, S: Scalar> Markers<'a, S> {
    #[inline(always)]
    pub(super) fn new(
        route: &impl RawRoute,
        distances: &'a [S],
        mode: Mode,
        was_at_rest: bool,
    ) -> Self {
        Self { distances, map: route.marker_map(), length: route.raw_length(), mode, was_at_rest }
    }

    /// The distance at which a run tells a marker.
    ///
    /// A ride starts on an end with no move to reach it, so the marker there is told on leaving, as if it lay a hair further
    /// in. Then a turn at the start must not tell it on arriving too.
    #[inline(always)]
    fn told_at(&self, marker: S, is_backward: bool) -> Option<i32> {
        match (self.map.distance(marker.to_raw())?, is_backward) {
            (0, true) if self.mode.at_end() == AtEnd::TurnRound => None,
            (at, _) if self.was_at_rest => Some(at),
            (0, false) => Some(1),
            (at @ 1.., true) if at == self.length && self.mode.can_finish() => Some(at.minus(1)),
            (at, _) => Some(at),
        }
    }
}

/// Whether any of the markers lies from `low` to `high`, both included. They must be under 2^31 apart.
#[inline(always)]
pub(super) fn is_any_within<S: Scalar>(
    distances: &[S],
    map: &MarkerMap,
    [low, high]: [i32; 2],
) -> bool {
    // Negative for a marker that is outside. Joining the tests with `&` saves a branch for each.
    let room = |at: i32| at.wrapping_sub(low) | high.wrapping_sub(at);
    let rooms = distances.iter().map(|marker| map.distance(marker.to_raw()).map_or(-1, room));
    rooms.fold(-1, |all, room| all & room) >= 0
}

impl<S: Scalar> Marks for Markers<'_, S> {
    #[inline(always)]
    fn next(&self, [low, high]: [i32; 2], is_backward: bool, after: Option<Mark>) -> Option<Mark> {
        let is_sooner = |a: Mark, b: Mark| if is_backward { a > b } else { a < b };
        let mut next = None;
        for (index, &marker) in self.distances.iter().enumerate() {
            if let Some(at) = self.told_at(marker, is_backward)
                && low <= at
                && at <= high
                && after.is_none_or(|after| is_sooner(after, (at, index)))
                && next.is_none_or(|next| is_sooner((at, index), next))
            {
                next = Some((at, index));
            }
        }
        next
    }
}

/// How far the telling of a move's marks has come. It is small, so that a step which passes none pays next to nothing for it.
#[derive(Clone, Copy)]
pub(super) struct Telling {
    run: u32,
    last: Option<Mark>,
}

impl Telling {
    pub(super) const START: Self = Self { run: 0, last: None };

    /// The number of the next mark that some runs pass.
    #[inline(never)]
    pub(super) fn next(&mut self, runs: Runs, marks: &impl Marks) -> Option<usize> {
        /// The rest of a run, a part of a lap, and a whole one each way. If none has a mark, a move of millions of laps need
        /// not be searched on.
        const RUNS_TO_SEARCH: usize = 4;
        runs.without_first(self.run).take(RUNS_TO_SEARCH).find_map(|run| self.next_in(run, marks))
    }

    /// The same in the run that it has come to. If there is none, it goes on to the next run.
    #[inline(always)]
    pub(super) fn next_in(&mut self, run: Run, marks: &impl Marks) -> Option<usize> {
        let Run { from, to, is_backward, follows_jump } = run;
        let hair = i64::from(!follows_jump);
        let [low, high] = if is_backward { [to, from.minus(hair)] } else { [from.plus(hair), to] };
        if low <= i64::from(i32::MAX) && high >= i64::from(i32::MIN) {
            self.last = marks.next([saturate(low), saturate(high)], is_backward, self.last);
        }
        self.run = self.run.saturating_add(self.last.is_none().into());
        self.last.map(|(_, number)| number)
    }
}

/// The numbers of the marks that some runs pass, in order.
#[inline]
pub(super) fn passed<M: Marks>(runs: Runs, marks: M) -> impl Iterator<Item = usize> {
    let mut telling = Telling::START;
    iter::from_fn(move || telling.next(runs.clone(), &marks))
}

/// Flattens `groups` that repeat after `cycle` of them. It stops once a whole cycle is empty, where a move of millions of
/// laps would otherwise search on for nothing.
#[inline]
pub(super) fn flatten_cycles<G: Iterator<Item = usize>>(
    mut groups: impl Iterator<Item = G>,
    cycle: usize,
) -> impl Iterator<Item = usize> {
    let mut group: Option<G> = None;
    iter::from_fn(move || {
        group.as_mut().and_then(G::next).or_else(|| {
            groups.by_ref().take(cycle.saturating_add(1)).find_map(|next| group.insert(next).next())
        })
    })
}
