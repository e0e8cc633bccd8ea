//! Which way along a route.

use crate::geom::Angle;

/// The way that a sprite faces along a route. On a corner, it decides which side gives the heading: the one ahead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Facing {
    Forward,
    Backward,
}

impl Facing {
    #[inline(always)]
    pub(crate) const fn reversed_if(self, is_reversed: bool) -> Self {
        if matches!(self, Self::Backward) == is_reversed { Self::Forward } else { Self::Backward }
    }

    /// What to add to the route's heading.
    #[inline(always)]
    pub(crate) const fn turn(self) -> Angle {
        if matches!(self, Self::Backward) { Angle::HALF_TURN } else { Angle::ZERO }
    }
}
