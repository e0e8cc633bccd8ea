//! The borrowed view of a baked track.

use core::marker::PhantomData;

use super::raw::RawTrack;
use super::{Placed, Pose, RawRoute, Route};
use crate::num::{Scalar, Shown, describe};

/// A baked path: a small `Copy` view of its pieces, in RAM or in ROM. Any number of sprites can share one.
///
/// [`Route`] has the rest of its methods.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Track<'a, S> {
    pub(super) raw: RawTrack<'a>,
    scalar: PhantomData<S>,
}

describe!([S: Scalar] Track['_, S], |it| {
    length: Shown(it.length()), pieces: it.piece_count(), waypoints: it.waypoint_count(),
});

impl<'a, S: Scalar> Track<'a, S> {
    #[inline(always)]
    pub(super) const fn new(raw: RawTrack<'a>) -> Self {
        Self { raw, scalar: PhantomData }
    }

    /// [`Route::length`], with no trait to import.
    #[inline]
    pub fn length(&self) -> S {
        Route::length(self)
    }

    /// [`Route::pose`], with no trait to import.
    #[inline]
    pub fn pose(&self, distance: S) -> Pose<S> {
        Route::pose(self, distance)
    }

    /// A view to move, mirror, turn, scale or reverse.
    pub const fn placed(self) -> Placed<'a, S> {
        Placed::new(self)
    }

    /// How many pieces it has: the capacity that a buffer for it needs.
    pub const fn piece_count(&self) -> usize {
        self.raw.pieces.len()
    }

    /// The bytes that it and its pieces take on a 32-bit target.
    pub const fn bytes(&self) -> usize {
        /// A slice and the ending.
        const VIEW_BYTES: usize = 24;
        size_of_val(self.raw.pieces).saturating_add(VIEW_BYTES)
    }
}

impl<S: Scalar> Route for Track<'_, S> {
    type Scalar = S;
}

impl<S> RawRoute for Track<'_, S> {
    #[inline(always)]
    fn raw_track(&self) -> RawTrack<'_> {
        self.raw
    }
}
