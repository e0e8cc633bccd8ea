//! Questions about a route's shape: the nearest point, the first crossing, the bounds and the curvature.
//!
//! They use routes through `RawRoute`, and no kind of route uses them: only the `Route` trait does.
//!
//! A route is cut into [`Portion`](portion::Portion)s, each a range of one track, and those into
//! [`Section`](section::Section)s, each a range of one piece. Only the loop over a route's parts is generic, so the searches
//! are compiled once, and serve every kind of route.

mod bounds;
mod candidates;
mod crossing;
mod curvature;
mod descent;
mod found;
mod hinted;
mod joint;
mod nearest;
mod offset;
mod portion;
mod ray;
mod region;
mod section;
mod side;
mod walk;

pub(super) use bounds::bounds;
pub(super) use crossing::{first_crossing, first_crossing_from};
pub(super) use curvature::curvature;
pub use found::RoutePoint;
pub(super) use hinted::nearest_within;
pub(super) use nearest::nearest;
pub use side::Side;
