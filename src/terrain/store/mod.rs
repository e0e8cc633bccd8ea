//! How ground is kept: a [`GroundPiece`](piece::GroundPiece) for each line or cubic, in a ring or in ROM, and
//! [`Solids`](solids::Solids) where heights are not enough.

pub(super) mod contour;
pub(super) mod list;
pub(super) mod piece;
pub(super) mod solids;
pub(super) mod span;
