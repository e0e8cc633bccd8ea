//! Turning vectors with short multiplies alone.

use crate::geom::Point;
use crate::num::NoOverflow;

/// A Q30 complex number of length 1 or less. Each coordinate is stored as the nearest Q15 number, above the signed 15 bits
/// that that leaves, so that the products of both parts fit 32 bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Multiplier(Point);

impl Multiplier {
    pub(super) const fn new(Point { x, y }: Point) -> Self {
        // The high part takes the low one's carry.
        Self(Point::new(x.wrapping_add((x & 0x4000) << 1), y.wrapping_add((y & 0x4000) << 1)))
    }

    /// In Q30.
    pub(super) fn exact(self) -> Point {
        self.0.map(|part| part.wrapping_sub((part & 0x4000) << 1))
    }

    /// In Q15.
    #[inline(always)]
    pub(super) const fn coarse(self) -> Point {
        Point::new(self.0.x >> 15, self.0.y >> 15)
    }

    /// Its product with any vector, within 3.
    #[inline(always)]
    pub(super) fn times(self, Point { x, y }: Point) -> Point {
        let fine = Point::new(self.0.x << 17 >> 17, self.0.y << 17 >> 17);
        let (high, low) = (Point::new(x >> 15, y >> 15), Point::new(x & 0x7fff, y & 0x7fff));
        let (first, second) = (product(low, self.coarse()), product(high, fine));
        let rest =
            Point::new((first.x >> 15).plus(second.x >> 15), (first.y >> 15).plus(second.y >> 15));
        product(high, self.coarse()).wrapping_add(rest)
    }
}

/// Of two complex numbers, wrapping.
#[inline(always)]
pub(super) const fn product(a: Point, b: Point) -> Point {
    let x = a.x.wrapping_mul(b.x).wrapping_sub(a.y.wrapping_mul(b.y));
    Point::new(x, a.x.wrapping_mul(b.y).wrapping_add(a.y.wrapping_mul(b.x)))
}
