//! Questions about a route's shape: the nearest point, the first crossing, the bounds and the curvature.
//!
//! A route is cut into [`Portion`](portion::Portion)s, each a range of one track, and those into
//! [`Section`](section::Section)s, each a range of one piece. Only the loop over a route's parts is generic, so the searches
//! are compiled once, and serve every kind of route.

mod bounds;
mod crossing;
mod curvature;
mod descent;
mod found;
mod joint;
mod nearest;
mod portion;
mod region;
mod section;
mod walk;

pub(super) use bounds::bounds;
pub(super) use crossing::first_crossing;
pub(super) use curvature::curvature;
pub use found::{RoutePoint, Side};
pub(super) use nearest::{nearest, nearest_within};

use crate::geom::Point;
use crate::num::{NoOverflow, Q14};

/// Offsets are divided by this before [`dot_q14`], so that any result fits.
const OFFSET_UNIT: u32 = 8;

/// The dot product of an offset and a Q14 vector, in the offset's units.
#[inline(always)]
fn dot_q14(offset: Point, vector: Point) -> i32 {
    (offset.x * Q14::from_bits(vector.x)).plus(offset.y * Q14::from_bits(vector.y))
}

/// `to - from` over `N`, a power of two from 2, so that it fits for any two points.
#[inline(always)]
fn offset_over<const N: u32>(from: Point, to: Point) -> Point {
    to.zip(from, |to, from| to.div_floor_by::<N>().minus(from.div_floor_by::<N>()))
}

#[inline(always)]
fn middle(a: Point, b: Point) -> Point {
    a.zip(b, |a, b| a.div_floor_by::<2>().plus(b.div_floor_by::<2>()))
}

/// `to - from` and true, or if that does not fit, half of it and false.
#[inline(always)]
fn offset_or_half(from: Point, to: Point) -> (Point, bool) {
    match (to.x.checked_sub(from.x), to.y.checked_sub(from.y)) {
        (Some(x), Some(y)) => (Point::new(x, y), true),
        _ => (offset_over::<2>(from, to), false),
    }
}

/// By the alpha max plus beta min rule: from the length to 12% over it.
#[inline(always)]
fn length_or_more(vector: Point) -> u32 {
    let (x, y) = (vector.x.unsigned_abs(), vector.y.unsigned_abs());
    x.max(y).plus(x.min(y).div_ceil(2))
}
