//! The kinds of distance along a route, as types that cannot stand for each other.
//!
//! | kind | type | is |
//! |---|---|---|
//! | raw | `i32` | what moves use. The route's scalar can name its length and each waypoint. |
//! | exact | [`Exact`] | what a kind of route answers in, and what queries find |
//! | in a window | [`InWindow`] | a view's place on its track, which is negative before the seam that a slice crosses |
//!
//! `RawRoute::to_exact` and `RawRoute::rounded` go between the first two. A length is a plain `i32` in each.

use crate::num::NoOverflow;

/// A route's distance before it is rounded to one that its scalar can hold.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Exact(i32);

impl Exact {
    pub(super) const START: Self = Self(0);
    /// At or beyond the end of any route.
    pub(super) const FARTHEST: Self = Self(i32::MAX);

    /// A `length` on from the start.
    #[inline(always)]
    pub(super) const fn at(length: i32) -> Self {
        Self(length)
    }

    /// The length from the start to it.
    #[inline(always)]
    pub(super) const fn into_route(self) -> i32 {
        self.0
    }

    /// Further on by a `length`, saturating.
    #[inline(always)]
    pub(super) const fn moved(self, length: i32) -> Self {
        Self(self.0.saturating_add(length))
    }

    /// The same where that cannot overflow.
    #[inline(always)]
    pub(super) fn plus(self, length: i32) -> Self {
        Self(self.0.plus(length))
    }

    /// The length from an `earlier` one to it, where that cannot overflow.
    #[inline(always)]
    pub(super) fn since(self, earlier: Self) -> i32 {
        self.0.minus(earlier.0)
    }
}

/// A distance in a view's window.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct InWindow(pub i32);
