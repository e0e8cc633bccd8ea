//! How ground is kept: a [`Slab`](slab::Slab) for each piece, in a ring or in ROM.

pub(super) mod contour;
pub(crate) mod pieces;
pub(super) mod ring;
pub(super) mod slab;
pub(super) mod span;
pub(crate) mod words;
