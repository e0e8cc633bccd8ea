//! A track as a route.

use super::{Placed, RawRoute, Route};
use crate::geom::Pose;
use crate::num::Scalar;
use crate::track::Track;
#[cfg(feature = "heapless")]
use crate::track::TrackBuf;
use crate::track::raw::RawTrack;

impl<'a, S: Scalar> Track<'a, S> {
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

#[cfg(feature = "heapless")]
impl<S: Scalar, const N: usize> TrackBuf<S, N> {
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
}

#[cfg(feature = "heapless")]
impl<S: Scalar, const N: usize> Route for TrackBuf<S, N> {
    type Scalar = S;
}

#[cfg(feature = "heapless")]
impl<S: Scalar, const N: usize> RawRoute for TrackBuf<S, N> {
    #[inline(always)]
    fn raw_track(&self) -> RawTrack<'_> {
        self.track().raw
    }
}
