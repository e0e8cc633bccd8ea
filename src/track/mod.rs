//! Shapes by distance: the bake, its result, and views of it.

mod bake;
#[cfg(feature = "heapless")]
mod buffer;
mod fingerprint;
mod piece;
mod placed;
mod placement;
mod pose;
mod query;
mod raw;
mod route;
mod view;
pub(crate) mod words;

pub use bake::{BakeError, BakeOptions, Baker, bake};
#[cfg(feature = "heapless")]
pub use buffer::TrackBuf;
pub use piece::Piece;
pub use placed::{PlaceError, Placed};
pub use pose::Pose;
pub(crate) use pose::RawPose;
pub use query::{RoutePoint, Side};
pub use route::Route;
pub(crate) use route::{NO_HINT, RawRoute};
pub use view::Track;
