//! The integer cubic that the bake and the terrain both measure.

use super::Point;
use crate::num::int::one_third;
use crate::num::{NoOverflow, Q, Scale};

/// The longest edge of the control polygon is scaled to this many bits. Evaluating needs room for six times as much.
const SCALED_BITS: u32 = 28;

/// A cubic Bézier curve in the power basis, less its start. All its numbers are [scaled](Scale).
///
/// Its *velocity* here is a third of the derivative by `t`: `constant + 2 * linear * t + square * t²`.
#[derive(Clone, Copy)]
pub(crate) struct Cubic {
    pub constant: Point,
    pub linear: Point,
    pub square: Point,
    /// Its exponent is from -4 to 27.
    pub scale: Scale,
}

impl Cubic {
    /// A curve that is one point.
    pub(crate) const ZERO: Self = Self {
        constant: Point::ZERO,
        linear: Point::ZERO,
        square: Point::ZERO,
        scale: Scale { exponent: 0 },
    };

    /// From its four control points.
    pub(crate) fn new(points: &[Point; 4]) -> Self {
        let mut size = 0;
        for edge in points.windows(2) {
            if let [a, b] = edge {
                size |= a.x.abs_diff(b.x) | a.y.abs_diff(b.y);
            }
        }
        let scale = Scale::fitting(size, SCALED_BITS);
        let [a, b, c, d] = points.map(|point| point.map(|part| scale.apply(part)));
        let (first, second, third) = (b.wrapping_sub(a), c.wrapping_sub(b), d.wrapping_sub(c));
        let linear = second.minus(first);
        Self { constant: first, linear, square: third.minus(second).minus(linear), scale }
    }

    /// A straight line at an even speed.
    pub(crate) fn line(chord: Point) -> Self {
        let scale = Scale::fitting(chord.max_norm(), SCALED_BITS);
        Self { constant: chord.map(|part| one_third(scale.apply(part))), scale, ..Self::ZERO }
    }

    /// How far it has moved by `t`, by Horner's rule. `times_t` multiplies a vector by `t`, so that the caller chooses the
    /// precision, and whether the product is inlined.
    #[inline(always)]
    pub(crate) fn displacement(&self, times_t: impl Fn(Point) -> Point) -> Point {
        let thrice = |vector: Point| Point::new(vector.x.times(3), vector.y.times(3));
        times_t(thrice(self.constant).plus(times_t(thrice(self.linear).plus(times_t(self.square)))))
    }

    /// The velocity and half of its derivative, with `times_t` as for [`displacement`](Self::displacement).
    #[inline(always)]
    pub(crate) fn derivatives(&self, times_t: impl Fn(Point) -> Point) -> (Point, Point) {
        let turn = self.linear.plus(times_t(self.square));
        (self.constant.plus(times_t(self.linear.plus(turn))), turn)
    }
}

/// The two parts of a cubic before and after `t`, by de Casteljau's construction.
pub(crate) fn split<const BITS: u32>(points: [Point; 4], t: Q<BITS>) -> [[Point; 4]; 2] {
    let [from, control1, control2, to] = points;
    let [first, middle, last] =
        [from.lerp(control1, t), control1.lerp(control2, t), control2.lerp(to, t)];
    let (left, right) = (first.lerp(middle, t), middle.lerp(last, t));
    let cut = left.lerp(right, t);
    [[from, first, left, cut], [cut, right, last, to]]
}
