//! Shapes made of segments, ready to bake.

mod arc;
mod corner;
mod error;
#[cfg(feature = "heapless")]
mod owned;
mod radius;
mod segment;
mod span;
mod spline;

pub use arc::Arc;
pub use error::PathError;
#[cfg(feature = "heapless")]
pub use owned::Path;
pub(crate) use segment::{Fault, RawSegment};
pub use segment::{Segment, retyped};
pub use spline::{Spline, SplineKind};
