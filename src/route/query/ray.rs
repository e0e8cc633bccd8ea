//! A line segment, as a frame to measure points in.

use super::offset::{ROUNDING, length_or_more, middle, offset_or_half, offset_over};
use super::region::Region;
use super::side::Side;
use crate::geom::{Angle, Point};
use crate::num::int::{exact_share, headroom, mul_wide, saturate};
use crate::num::{NoOverflow, Q};

/// The direction is scaled so that its larger part is from a half to 1 in this many bits. Its products with raw points then
/// fit in 64.
const DIRECTION_BITS: u32 = 29;

/// A line segment that has a length. Lengths along and across it are raw ones times the length of `direction`.
pub(super) struct Ray {
    direction: Point,
    from: Point,
    to: Point,
    /// Holds it.
    pub region: Region,
}

impl Ray {
    #[inline(never)]
    pub(super) fn new(from: Point, to: Point) -> Self {
        let (chord, _) = offset_or_half(from, to);
        let bits = u32::BITS.minus(headroom(chord.x.unsigned_abs() | chord.y.unsigned_abs()));
        let (up, down) = (DIRECTION_BITS.saturating_sub(bits), bits.saturating_sub(DIRECTION_BITS));
        let direction = chord.map(|part| part.div_pow2(down).mul_pow2(up));
        let Point { x, y } = offset_over::<4>(from, to);
        let reach = |part: i32| part.unsigned_abs().plus(ROUNDING as u32);
        let region = Region {
            centre: middle(from, to).map(i32::div_floor_by::<2>),
            reach: [reach(x), reach(y)],
        };
        Self { direction, from, to, region }
    }

    /// How far along its end is.
    #[inline(always)]
    pub(super) fn length(&self) -> i64 {
        self.along(self.to)
    }

    pub(super) fn angle(&self) -> Angle {
        self.direction.angle()
    }

    #[inline(always)]
    pub(super) fn direction_q14(&self) -> Point {
        self.direction.map(|part| Q::<DIRECTION_BITS>::from_bits(part).to::<14>().to_bits())
    }

    #[inline(never)]
    pub(super) fn along(&self, point: Point) -> i64 {
        self.measure(self.direction, point)
    }

    /// How far a point is to its right.
    #[inline(never)]
    pub(super) fn across(&self, point: Point) -> i64 {
        self.measure(self.right(), point)
    }

    #[inline(always)]
    fn right(&self) -> Point {
        Point::new(self.direction.y.negated(), self.direction.x)
    }

    /// The dot product of an `axis` and the offset from its start to a point.
    #[inline(always)]
    fn measure(&self, axis: Point, point: Point) -> i64 {
        // Many rays are level or upright, and a long multiply is dear.
        let product = |part: i32, from: i32, to: i32| match to.checked_sub(from) {
            _ if part == 0 => 0,
            Some(offset) => mul_wide(part, offset),
            None => far_product(part, from, to),
        };
        product(axis.x, self.from.x, point.x).plus(product(axis.y, self.from.y, point.y))
    }

    /// [`across`](Self::across) in 32 bits, with its sign kept exactly.
    #[inline(always)]
    pub(super) fn short_across(&self, point: Point) -> i32 {
        let across = self.measure(self.right(), point);
        saturate(across.div_pow2(DIRECTION_BITS)) | i32::from(across != 0)
    }

    /// A raw length in the units of [`along`](Self::along), or up to 12% more.
    #[inline(never)]
    pub(super) fn scaled(&self, length: i32) -> i64 {
        mul_wide(length, length_or_more(self.direction) as i32)
    }

    /// Whether an `excess` along it is no more than a raw `slack`.
    #[inline(always)]
    pub(super) fn is_within(&self, excess: i64, slack: i32) -> bool {
        excess <= 0 || excess <= self.scaled(slack)
    }

    /// The side that it comes from, where the route has this heading.
    pub(super) fn side_of(&self, heading: Angle) -> Side {
        Side::toward((-self.direction).angle(), heading)
    }

    /// Where a line from `start` to `end` meets the ray's line, and how far to the ray's right it goes. The point is given by a
    /// function that interpolates any two numbers.
    pub(super) fn meet_line(
        &self,
        start: Point,
        end: Point,
    ) -> Option<(impl Fn(i32, i32) -> i32 + use<>, i64)> {
        let (first, last) = (self.across(start), self.across(end));
        let (part, whole) = match (first, last) {
            // They lie along one line, so they meet at the point nearest to the ray's start, if at all.
            (0, 0) => (self.along(start), self.along(start).saturating_sub(self.along(end))),
            _ if first.signum() != last.signum() => (first, first.saturating_sub(last)),
            _ => return None,
        };
        let (part, whole) = (if whole < 0 { part.negated() } else { part }, whole.saturating_abs());
        let between =
            move |a: i32, b: i32| a.saturating_add(exact_share(b.saturating_sub(a), part, whole));
        Some((between, last.saturating_sub(first)))
    }
}

#[cold]
#[inline(never)]
fn far_product(part: i32, from: i32, to: i32) -> i64 {
    mul_wide(part, to).minus(mul_wide(part, from))
}
