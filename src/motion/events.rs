//! Which waypoints or markers a move passed.

use core::iter;
use core::ops::Range;

use super::Mode;
use super::ends::{AtEnd, Run, Runs};
use crate::num::int::count_while;
use crate::num::{NoOverflow, Scalar};
use crate::route::{MarkerMap, RawRoute};

/// Numbered places along a route.
pub(super) trait Marks {
    type Passed: Iterator<Item = usize>;

    /// The numbers of those in a range of distances, in the order that a run meets them.
    fn within(&self, range: Range<i64>, is_backward: bool) -> Self::Passed;
}

#[derive(Clone, Copy)]
pub(super) struct Waypoints<R>(pub R);

/// A range of numbers, from either end.
pub(super) struct Numbers(Range<usize>, bool);

impl Iterator for Numbers {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let Self(numbers, is_backward) = self;
        if *is_backward { numbers.next_back() } else { numbers.next() }
    }
}

impl<R: RawRoute> Marks for Waypoints<R> {
    type Passed = Numbers;

    fn within(&self, range: Range<i64>, is_backward: bool) -> Numbers {
        let count = usize::from(self.0.last_waypoint()).saturating_add(1);
        let count_before = |distance: i64| {
            count_while(count, |number| i64::from(self.0.raw_waypoint(number as u16)) < distance)
        };
        Numbers(count_before(range.start)..count_before(range.end), is_backward)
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

/// Whether any of the markers lies from `low` to `size` further on, both included.
#[inline(always)]
pub(super) fn is_any_within<S: Scalar>(
    distances: &[S],
    map: &MarkerMap,
    low: i32,
    size: u32,
) -> bool {
    let is_within = |distance: i32| distance.wrapping_sub(low) as u32 <= size;
    distances.iter().any(|marker| map.distance(marker.to_raw()).is_some_and(is_within))
}

/// The markers that are left in a range.
pub(super) struct MarkersAhead<'a, S> {
    markers: Markers<'a, S>,
    /// Pairs of a distance and an index, which order markers that share a distance.
    range: Range<(i64, usize)>,
    is_backward: bool,
}

impl<S: Scalar> Iterator for MarkersAhead<'_, S> {
    type Item = usize;

    #[inline(never)]
    fn next(&mut self) -> Option<usize> {
        let Self { markers, range, is_backward } = self;
        let left = markers.distances.iter().enumerate().filter_map(|(index, &marker)| {
            Some((markers.told_at(marker, *is_backward)?.into(), index))
                .filter(|key| range.contains(key))
        });
        let (distance, index) = if *is_backward { left.max()? } else { left.min()? };
        if *is_backward {
            range.end = (distance, index);
        } else {
            range.start = (distance, index.plus(1));
        }
        Some(index)
    }
}

impl<'a, S: Scalar> Marks for Markers<'a, S> {
    type Passed = MarkersAhead<'a, S>;

    fn within(&self, range: Range<i64>, is_backward: bool) -> Self::Passed {
        MarkersAhead { markers: *self, range: (range.start, 0)..(range.end, 0), is_backward }
    }
}

/// The numbers of the marks that some runs pass, in order.
#[inline]
pub(super) fn passed<M: Marks>(runs: Runs, marks: M) -> impl Iterator<Item = usize> {
    /// A part of a lap, and a whole one each way.
    const RUNS_IN_A_CYCLE: usize = 3;
    flatten_cycles(runs.map(move |run| passed_in(run, &marks)), RUNS_IN_A_CYCLE)
}

#[inline(never)]
fn passed_in<M: Marks>(run: Run, marks: &M) -> M::Passed {
    let Run { from, to, is_backward, follows_jump } = run;
    let range = if is_backward {
        to..from.plus(follows_jump.into())
    } else {
        from.plus((!follows_jump).into())..to.plus(1)
    };
    marks.within(range, is_backward)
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
