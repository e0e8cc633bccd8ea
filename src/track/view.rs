//! The borrowed view of a baked track.

use core::marker::PhantomData;

use super::raw::RawTrack;
use crate::num::{Decimal, Scalar, describe};

/// A baked path: a small `Copy` view of its pieces, in RAM or in ROM. Any number of sprites can share one.
///
/// [`Route`](crate::Route) has the rest of its methods.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Track<'a, S> {
    pub(crate) raw: RawTrack<'a>,
    scalar: PhantomData<S>,
}

describe!([S: Scalar] Track['_, S], |it| {
    length: Decimal::<S>::raw(it.raw.ending.length), pieces: it.piece_count(),
    waypoints: usize::from(it.raw.ending.last_waypoint).saturating_add(1),
});

impl<'a, S: Scalar> Track<'a, S> {
    #[inline(always)]
    pub(crate) const fn new(raw: RawTrack<'a>) -> Self {
        Self { raw, scalar: PhantomData }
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
