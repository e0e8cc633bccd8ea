//! Between vectors and angles, with no divide and no root.

use core::ops::Mul;

use super::{Angle, Point};
use crate::num::vector::quick_norm;
use crate::num::{NoOverflow, Q15, Reciprocal, trig};

/// A unit vector, within 2^-13.
#[derive(Clone, Copy)]
pub(crate) struct Direction {
    pub x: Q15,
    pub y: Q15,
}

impl Direction {
    /// The way that `angle` points. Exact on the axes.
    #[inline(always)]
    pub(crate) fn of(angle: Angle) -> Self {
        let [x, y] = trig::quick_direction(angle.to_bits());
        Self { x, y }
    }

    /// The way that `vector` points, and one over its length, which costs less than the length.
    #[inline(always)]
    pub(crate) fn with_inverse_length(vector: Point) -> (Self, Reciprocal) {
        let (_, sizes, inverse) = quick_norm(vector.sizes());
        (Self::signed(sizes, vector), inverse)
    }

    /// The direction that has these sizes, and the signs of `vector`.
    #[inline(always)]
    fn signed([x, y]: [Q15; 2], vector: Point) -> Self {
        Self { x: if vector.x < 0 { -x } else { x }, y: if vector.y < 0 { -y } else { y } }
    }

    /// Within 2 steps of an [`Angle`]. Exact on the axes and diagonals, and the same in every octant.
    #[inline(always)]
    pub(crate) fn angle(self) -> Angle {
        let sizes = [self.x.abs(), self.y.abs()];
        Angle::from_bits(trig::angle_of_unit(sizes, self.to_bits().are_negative()))
    }

    /// Turned from +x toward +y: to the right, with y down.
    #[inline(always)]
    pub(crate) fn quarter_turned(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// How far `vector` goes along this direction.
    #[inline(always)]
    pub(crate) fn dot(self, vector: Point) -> i32 {
        (vector.x * self.x).plus(vector.y * self.y)
    }

    /// How far `vector` goes to the right of this direction, with y down.
    #[inline(always)]
    pub(crate) fn cross(self, vector: Point) -> i32 {
        (vector.y * self.x).minus(vector.x * self.y)
    }

    /// As a raw vector of length 1.
    #[inline(always)]
    pub(crate) fn to_raw(self) -> Point {
        Point::new(self.x.to::<16>().to_bits(), self.y.to::<16>().to_bits())
    }

    #[inline(always)]
    pub(crate) fn to_bits(self) -> Point {
        Point::new(self.x.to_bits(), self.y.to_bits())
    }
}

/// The vector of this length.
impl Mul<i32> for Direction {
    type Output = Point;
    #[inline(always)]
    fn mul(self, length: i32) -> Point {
        Point::new(length * self.x, length * self.y)
    }
}

/// A vector as a length and a direction.
#[derive(Clone, Copy)]
pub(crate) struct Polar {
    /// In the vector's own format, within 1 + 2^-21 of itself, and with a mean error under 2^-23.
    pub length: u32,
    /// The zero vector points along +x.
    pub unit: Direction,
}

impl Polar {
    pub(crate) fn of(vector: Point) -> Self {
        Self::inline_of(vector)
    }

    /// The same with its [`angle`](Self::angle), for less than the two calls cost.
    #[inline(never)]
    pub(crate) fn with_angle(vector: Point) -> (Self, Angle) {
        Self::inline_with_angle(vector)
    }

    #[inline(always)]
    pub(crate) fn inline_with_angle(vector: Point) -> (Self, Angle) {
        let (length, sizes, _) = quick_norm(vector.sizes());
        let angle = Angle::from_bits(trig::angle_of_unit(sizes, vector.are_negative()));
        (Self { length, unit: Direction::signed(sizes, vector) }, angle)
    }

    #[inline(always)]
    pub(crate) fn inline_of(vector: Point) -> Self {
        let (length, sizes, _) = quick_norm(vector.sizes());
        Self { length, unit: Direction::signed(sizes, vector) }
    }

    #[inline(always)]
    pub(crate) fn angle(&self) -> Angle {
        self.unit.angle()
    }
}

/// The sine, in Q30, within 2^-27. Exact on the axes.
pub(crate) fn sine(angle: Angle) -> i32 {
    trig::sine(angle.to_bits()).to_bits()
}

/// The unit vector `(cos, sin)`, in Q30.
pub(crate) fn unit_vector(angle: Angle) -> Point {
    Point::new(sine(angle + Angle::QUARTER_TURN), sine(angle))
}

#[cfg(test)]
mod tests {
    use super::*;
    use core::f64::consts::TAU;

    #[test]
    fn polar_form_is_accurate_and_unbiased() {
        let mut rng = fastrand::Rng::with_seed(2);
        let (mut bias, mut angle_error, count) = (0.0, 0.0, 200_000);
        for _ in 0..count {
            let shift = rng.u32(..31);
            let (x, y) = (rng.i32(..) >> shift, rng.i32(..) >> shift);
            let polar = Polar::of(Point::new(x, y));
            let length = f64::from(x).hypot(f64::from(y));
            assert!(
                (f64::from(polar.length) - length).abs() <= 1.0 + length / f64::from(1 << 21),
                "{x} {y}"
            );
            if shift < 4 {
                bias += (f64::from(polar.length) / length - 1.0) * 31.0 / 4.0;
            }
            let steps = f64::from(y).atan2(f64::from(x)) / TAU * 65_536.0;
            let error = ((f64::from(polar.angle().to_bits()) - steps + 32_768.0)
                .rem_euclid(65_536.0)
                - 32_768.0)
                .abs();
            assert!(error <= 2.0, "{x} {y}: {error}");
            angle_error += error;
        }
        assert!((bias / f64::from(count)).abs() < 1.0 / f64::from(1 << 23), "{bias}");
        assert!(angle_error / f64::from(count) < 0.5, "{angle_error}");
    }

    #[test]
    fn every_unit_vector_is_accurate() {
        for bits in 0..=u16::MAX {
            let unit = unit_vector(Angle::from_bits(bits));
            let (sin, cos) = (f64::from(bits) / 65_536.0 * TAU).sin_cos();
            let bound = if bits % 0x4000 == 0 { 0.01 } else { 8.0 };
            assert!((f64::from(unit.x) - cos * f64::from(1 << 30)).abs() <= bound, "{bits}");
            assert!((f64::from(unit.y) - sin * f64::from(1 << 30)).abs() <= bound, "{bits}");
        }
    }
}
