//! Shapes by distance: the bake, and the pieces that it makes.

mod bake;
#[cfg(feature = "heapless")]
mod buffer;
pub(crate) mod piece;
pub(crate) mod raw;
mod view;
pub(crate) mod words;

pub use bake::{BakeError, BakeOptions, Baker, bake};
#[cfg(feature = "heapless")]
pub use buffer::TrackBuf;
pub use piece::Piece;
pub use view::Track;
