//! How ground is kept: a [`GroundPiece`](piece::GroundPiece) for each line or cubic, in a ring or in ROM.

pub(super) mod contour;
pub(super) mod list;
pub(super) mod piece;
pub(super) mod span;
