//! Shapes by distance: the bake, and the pieces that it makes.

mod bake;
#[cfg(feature = "heapless")]
mod buffer;
mod lane;
pub(crate) mod piece;
pub(crate) mod raw;
mod unpacked;
mod view;
pub(crate) mod words;

pub use bake::{BakeError, BakeOptions, Baker, bake};
#[cfg(feature = "heapless")]
pub use buffer::TrackBuf;
pub use piece::Piece;
pub(crate) use unpacked::Unpacked;
pub use view::Track;
