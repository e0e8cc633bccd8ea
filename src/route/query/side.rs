//! Left and right.

use crate::geom::Angle;

/// A side of a route, for one who travels along it with y down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Side {
    /// Where a negative [lane](crate::Placed::lane) is.
    Left = -1,
    /// On the route, or straight beyond one of its ends.
    Neither = 0,
    /// Where a positive lane is. It is the inside of a clockwise loop.
    Right = 1,
}

impl Side {
    /// The side of a route with this `heading` that `direction` points to.
    #[inline(always)]
    pub(super) fn toward(direction: Angle, heading: Angle) -> Self {
        match direction.steps_from(heading) {
            0 | -0x8000 => Self::Neither,
            1.. => Self::Right,
            _ => Self::Left,
        }
    }
}
