//! The stretch of a route from one key to the next.

use super::key::Key;
use crate::motion::easing::Easing;
use crate::num::int::clamp;
use crate::num::{NoOverflow, Scalar};
use crate::route::RawRoute;

/// From one key to the next, or from an open route's outermost key to its end.
pub(super) struct Span<'a, S, V> {
    pub key: &'a Key<S, V>,
    /// Where it leads, unless it leads to the route's end.
    pub next: Option<&'a Key<S, V>>,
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
        let (mut rest, mut before, mut after) = (keys, None, None);
        while let Some((earlier, [key, later @ ..])) = rest.split_at_checked(rest.len() / 2) {
            match key.place.on(route) {
                at if at <= distance => (rest, before) = (later, Some((key, at))),
                at => (rest, after) = (earlier, Some((key, at))),
            }
        }
        let on_route = |at: i32| clamp(at, 0, length);
        let held = |key, from: i32, to: i32| {
            Some((Self { key, next: None, length: to.abs_diff(from) }, distance.abs_diff(from)))
        };
        let ((key, from), (next, to), distance) = match (before, after, keys) {
            (Some(before), Some(after), _) => (before, after, distance),
            // Round the seam, the last key is taken to be in the lap before.
            (Some((key, at)), None, [first, ..]) if route.is_ring() => {
                let (from, to) = (on_route(at).minus(length), on_route(first.place.on(route)));
                if distance == length && to == 0 && from < 0 {
                    // On the seam itself, a first key at distance 0 has been reached.
                    return held(first, length, length);
                }
                ((key, from), (first, to), distance.minus(length))
            }
            (None, Some((next, at)), [.., last]) if route.is_ring() => (
                (last, on_route(last.place.on(route)).minus(length)),
                (next, on_route(at)),
                distance,
            ),
            (Some((key, at)), None, _) => return held(key, on_route(at), length),
            (None, Some((key, at)), _) => return held(key, 0, on_route(at)),
            (None, None, _) => return None,
        };
        Some((Self { key, next: Some(next), length: to.abs_diff(from) }, distance.abs_diff(from)))
    }

    /// The index of its key among the `keys` that it is from. Counting it in the search would slow that by a tenth.
    pub(super) fn index(&self, keys: &[Key<S, V>]) -> usize {
        core::ptr::from_ref(self.key).addr().wrapping_sub(keys.as_ptr().addr())
            / size_of::<Key<S, V>>()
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
        Some(Self { key, next, length })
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
