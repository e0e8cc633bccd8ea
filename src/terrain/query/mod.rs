//! Asking the ground: at one x, along a row of them, by distance, and along a flight.

mod arc_length;
mod chords;
pub(super) mod columns;
pub(super) mod faces;
pub(super) mod ground;
pub(super) mod landing;
pub(super) mod rider;
pub(super) mod sweep;
