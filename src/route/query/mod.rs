//! Questions about a route's shape: its nearest point, crossings, bounds, curvature, outline and parallels.
//!
//! They use routes through `RawRoute`, and no kind of route uses them: only the `Route` trait does.
//!
//! A route is cut into [`Portion`](portion::Portion)s, each a range of one track, and those into
//! [`Section`](section::Section)s, each a range of one piece. Only the loop over a route's parts is generic, so the searches
//! are compiled once, and serve every kind of route.

mod bends;
mod bounds;
mod candidates;
mod crossing;
mod curvature;
mod descent;
mod found;
mod hinted;
mod joint;
mod meetings;
mod nearest;
mod offset;
mod outline;
#[cfg(feature = "heapless")]
mod parallel;
mod passage;
mod pixels;
mod portion;
mod ray;
mod region;
mod section;
mod side;
mod strip;
mod walk;

pub(crate) use bends::{Bend, for_each_bend};
pub(super) use bounds::bounds;
pub(super) use crossing::{first_crossing, first_crossing_from};
pub(super) use curvature::curvature;
pub use found::RoutePoint;
pub(super) use hinted::nearest_within;
pub(super) use meetings::meetings;
pub(super) use nearest::nearest;
pub(super) use outline::outline;
#[cfg(feature = "heapless")]
pub(super) use parallel::parallel;
pub(crate) use passage::SMOOTH_TURN;
pub(super) use pixels::pixels;
pub use side::Side;
