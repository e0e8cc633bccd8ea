//! How ground takes the coordinates that it is given.

use crate::geom::Point;
use crate::num::int::clamp;
use crate::num::{RAW_ONE, Scalar};

/// What rounding may do to a coordinate, raw: 1/256 px, which is two steps of an `f32` at the limits.
pub(super) const ROUNDING: i32 = RAW_ONE / 256;

/// By how much a piece may miss the end of another and still meet it, raw: 1/8 px, which is as close as heights are.
/// Under 8 px long, it is 1/64 of the piece, so that a world in metres keeps its steps.
pub(super) fn meeting_distance(points: &[Point; 4]) -> u32 {
    clamp((points[3] - points[0]).max_norm() / 64, ROUNDING as u32, RAW_ONE as u32 / 8)
}

/// `x` as a raw number. One that is not finite becomes an x at which there is never ground.
#[inline(always)]
pub(super) fn raw_x<S: Scalar>(x: S) -> i32 {
    if x.is_finite() { x.to_raw() } else { i32::MIN }
}
