//! Which waypoints or markers a move passed.

use core::iter;

use super::ends::{Run, Runs};
use crate::num::int::count_while;
use crate::num::{NoOverflow, Scalar};
use crate::route::RawRoute;

/// Numbered distances along a route, in ascending order.
pub(super) trait Marks {
    fn count(&self) -> usize;
    fn raw_distance(&self, number: usize) -> i32;
}

#[derive(Clone, Copy)]
pub(super) struct Waypoints<R>(pub R);

impl<R: RawRoute> Marks for Waypoints<R> {
    fn count(&self) -> usize {
        usize::from(self.0.last_waypoint()).saturating_add(1)
    }

    fn raw_distance(&self, number: usize) -> i32 {
        self.0.raw_waypoint(number as u16)
    }
}

impl<S: Scalar> Marks for &[S] {
    fn count(&self) -> usize {
        self.len()
    }

    fn raw_distance(&self, number: usize) -> i32 {
        self.get(number).map_or(i32::MAX, |distance| distance.to_raw())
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
fn passed_in<M: Marks>(run: Run, marks: &M) -> impl Iterator<Item = usize> + use<M> {
    let Run { from, to, is_backward, follows_jump } = run;
    let count_before = |distance: i64| {
        count_while(marks.count(), |number| i64::from(marks.raw_distance(number)) < distance)
    };
    let (low, high) = if is_backward {
        (to, from.plus(follows_jump.into()))
    } else {
        (from.plus((!follows_jump).into()), to.plus(1))
    };
    let mut numbers = count_before(low)..count_before(high);
    iter::from_fn(move || if is_backward { numbers.next_back() } else { numbers.next() })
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
