//! A smooth curve through a profile's keys, by Fritsch and Butland's rule.
//!
//! Each span is a cubic. The slope at a key is the harmonic mean of the slopes of the straight lines on its two sides, or 0 if
//! the key is a peak or a dip. That is under twice either of them, which keeps each cubic between its two keys.

use super::key::Key;
use super::span::Span;
use super::value::ProfileValue;
use crate::num::int::{clamp, exact_share};
use crate::num::{NoOverflow, Q, Q24, Scalar};
use crate::route::RawRoute;

/// A span and those on each side of it.
pub(super) struct Surroundings<V> {
    pub values: [[V; 2]; 3],
    lengths: [u32; 3],
}

impl<V: Copy> Surroundings<V> {
    #[inline(never)]
    pub(super) fn of<S: Scalar>(
        keys: &[Key<S, V>],
        route: &impl RawRoute,
        span: &Span<'_, S, V>,
    ) -> Self {
        let [first, last] = span.values();
        let beside = |index: usize, is_ahead: bool| {
            let index = match (is_ahead, route.is_ring()) {
                (true, true) if index.plus(1) == keys.len() => 0,
                (true, _) => index.plus(1),
                (false, true) if index == 0 => keys.len().minus(1),
                (false, _) => index.checked_sub(1)?,
            };
            Span::from_key(keys, route, index)
        };
        // A jump has no slope, so the span beyond it stands in.
        let neighbour = |is_ahead| {
            let next = beside(span.index(keys), is_ahead)?;
            let next = if next.length == 0 { beside(next.index(keys), is_ahead)? } else { next };
            Some((next.values(), next.length))
        };
        let before =
            neighbour(false).unwrap_or(([first; 2], Span::on_route(keys, route, 0) as u32));
        let after = neighbour(true).unwrap_or(([last; 2], 0));
        Self {
            values: [before.0, [first, last], after.0],
            lengths: [before.1, span.length, after.1],
        }
    }

    /// The value a fraction `t` through the span.
    #[inline(never)]
    pub(super) fn value<S: Scalar>(&self, t: Q24) -> V
    where
        V: ProfileValue<S>,
    {
        V::blend_among(self.values, &|changes| self.curve(changes).at(t))
    }

    /// The curve for a number that changes by these raw amounts in the three spans.
    pub(super) fn curve(&self, [before, own, after]: [i32; 3]) -> Curve {
        let [before_length, length, after_length] = self.lengths;
        // As a multiple of the span's own slope.
        let slope = |change: i32, its_length: u32| {
            if its_length == 0 {
                return Q24::ONE;
            }
            let weight = |change: i32, length: u32| {
                i64::from(change.unsigned_abs() / 2 + 1).times(length.into())
            };
            let (theirs, ours) = (weight(change, length), weight(own, its_length));
            let is_same_way = change != 0 && (change < 0) == (own < 0);
            let share =
                exact_share(Q24::ONE.times(2).to_bits(), theirs, theirs.saturating_add(ours));
            if is_same_way { Q24::from_bits(share) } else { Q24::ZERO }
        };
        let (start, end) = (slope(before, before_length), slope(after, after_length));
        let cube = start + end - Q24::ONE.times(2);
        Curve { linear: start, square: Q24::ONE - start - cube, cube }
    }
}

/// A cubic that rises from 0 to 1, as its terms in `t`.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    linear: Q24,
    square: Q24,
    cube: Q24,
}

impl Curve {
    #[inline(always)]
    pub(super) fn at<const BITS: u32>(&self, t: Q<BITS>) -> Q24 {
        clamp((self.linear + (self.square + self.cube * t) * t) * t, Q24::ZERO, Q24::ONE)
    }
}
