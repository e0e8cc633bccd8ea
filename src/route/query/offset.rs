//! Offsets between points, which may be too long for a raw number.

use crate::geom::{Point, Polar};
use crate::num::{NoOverflow, Q14};

/// Two of a route's points that are no further apart than this, raw, differ only by the rounding of their distances.
pub(super) const ROUNDING: i32 = 256;

/// Offsets are divided by this before [`dot_q14`], so that any result fits.
pub(super) const OFFSET_UNIT: u32 = 8;

/// The dot product of an offset and a Q14 vector, in the offset's units.
#[inline(always)]
pub(super) fn dot_q14(offset: Point, vector: Point) -> i32 {
    (offset.x * Q14::from_bits(vector.x)).plus(offset.y * Q14::from_bits(vector.y))
}

/// `to - from` over `N`, a power of two from 2, so that it fits for any two points.
#[inline(always)]
pub(super) fn offset_over<const N: u32>(from: Point, to: Point) -> Point {
    to.zip(from, |to, from| to.div_floor_by::<N>().minus(from.div_floor_by::<N>()))
}

#[inline(always)]
pub(super) fn middle(a: Point, b: Point) -> Point {
    a.zip(b, |a, b| a.div_floor_by::<2>().plus(b.div_floor_by::<2>()))
}

/// `to - from` and true, or if that does not fit, half of it and false.
#[inline(always)]
pub(super) fn offset_or_half(from: Point, to: Point) -> (Point, bool) {
    match (to.x.checked_sub(from.x), to.y.checked_sub(from.y)) {
        (Some(x), Some(y)) => (Point::new(x, y), true),
        _ => (offset_over::<2>(from, to), false),
    }
}

/// By the alpha max plus beta min rule: from the length to 12% over it.
#[inline(always)]
pub(super) fn length_or_more(vector: Point) -> u32 {
    let (x, y) = (vector.x.unsigned_abs(), vector.y.unsigned_abs());
    x.max(y).plus(x.min(y).div_ceil(2))
}

/// The way from one point to another, whose length stops at the largest raw number.
#[inline(always)]
pub(super) fn way(from: Point, to: Point) -> Polar {
    let (offset, is_whole) = offset_or_half(from, to);
    let (polar, longest) = (Polar::of(offset), i32::MAX as u32);
    Polar { length: if is_whole { polar.length.min(longest) } else { longest }, ..polar }
}
