//! The stretch of a route from one key to the next.

use super::key::Key;
use crate::motion::easing::Easing;
use crate::num::int::clamp;
use crate::num::{NoOverflow, Scalar};
use crate::route::RawRoute;

/// From one key to the next, or from an open route's outermost key to its end.
pub(super) struct Span<'a, S, V> {
    /// The index of `key`.
    pub index: usize,
    pub key: &'a Key<S, V>,
    /// Where it leads, unless it leads to the route's end.
    next: Option<&'a Key<S, V>>,
    /// Raw.
    pub length: u32,
}

impl<'a, S: Scalar, V: Copy> Span<'a, S, V> {
    /// The span at a raw distance, which is brought onto the route, and how far into it that is.
    #[inline(always)]
    pub(super) fn at(
        keys: &'a [Key<S, V>],
        route: &impl RawRoute,
        distance: i32,
    ) -> Option<(Self, u32)> {
        // A closed route's very end is left as it is, since a key may be there.
        let length = route.raw_length();
        let distance =
            if distance as u32 <= length as u32 { distance } else { route.raw_wrap(distance) };
        // A binary search that keeps the distances, since finding a waypoint's takes a search of its own.
        let (mut rest, mut passed, mut before, mut after) = (keys, 0, None, None);
        while let Some((earlier, [key, later @ ..])) = rest.split_at_checked(rest.len() / 2) {
            match key.place.on(route) {
                at if at <= distance => {
                    (rest, before, passed) =
                        (later, Some((key, at)), passed.plus(earlier.len()).plus(1));
                }
                at => (rest, after) = (earlier, Some((key, at))),
            }
        }
        if let (Some((key, from)), Some((next, to))) = (before, after) {
            let span =
                Self { index: passed.minus(1), key, next: Some(next), length: to.abs_diff(from) };
            return Some((span, distance.abs_diff(from)));
        }
        Self::outermost(keys, route, distance, before.is_some())
    }

    /// [`at`](Self::at), for a distance before the first key, or one that `is_past` the last.
    #[inline(always)]
    fn outermost(
        keys: &'a [Key<S, V>],
        route: &impl RawRoute,
        distance: i32,
        is_past: bool,
    ) -> Option<(Self, u32)> {
        let (first, length) = (keys.first()?, route.raw_length());
        let [start, last] =
            [0, keys.len().minus(1)].map(|index| Self::on_route(keys, route, index));
        let (span, into) = match (Self::from_key(keys, route, keys.len().minus(1))?, is_past) {
            // On the seam itself, a first key at distance 0 has been reached.
            (span, true)
                if route.is_ring() && distance == length && start == 0 && span.length > 0 =>
            {
                (Self { index: 0, key: first, next: None, length: 0 }, 0)
            }
            (span, true) => (span, distance.abs_diff(last)),
            (span, false) if route.is_ring() => (span, length.abs_diff(last).plus(distance as u32)),
            (_, false) => {
                (Self { index: 0, key: first, next: None, length: start as u32 }, distance as u32)
            }
        };
        let into = into.min(span.length);
        Some((span, into))
    }

    /// The span that begins at the key with this index.
    #[inline(always)]
    pub(super) fn from_key(
        keys: &'a [Key<S, V>],
        route: &impl RawRoute,
        index: usize,
    ) -> Option<Self> {
        let (key, start) = (keys.get(index)?, Self::on_route(keys, route, index));
        let (next, length) = match keys.get(index.plus(1)) {
            Some(next) => (Some(next), Self::on_route(keys, route, index.plus(1)).abs_diff(start)),
            None if route.is_ring() => {
                let beyond = Self::on_route(keys, route, 0) as u32;
                (keys.first(), route.raw_length().abs_diff(start).plus(beyond))
            }
            None => (None, route.raw_length().abs_diff(start)),
        };
        Some(Self { index, key, next, length })
    }

    /// The distance of the key with this index, held to the route.
    #[inline(always)]
    pub(super) fn on_route(keys: &[Key<S, V>], route: &impl RawRoute, index: usize) -> i32 {
        keys.get(index).map_or(0, |key| clamp(key.place.on(route), 0, route.raw_length()))
    }

    /// How its value changes, unless it is held.
    #[inline(always)]
    pub(super) fn easing(&self) -> Option<&'a Easing> {
        self.next.and(self.key.easing.as_ref())
    }

    /// At its start, and just before its end.
    #[inline(always)]
    pub(super) fn values(&self) -> [V; 2] {
        [self.key.value, self.key.easing.as_ref().and(self.next).unwrap_or(self.key).value]
    }
}
