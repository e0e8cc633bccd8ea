//! The quadratic Bézier curve.

use super::derivative::{Derivative, difference};
use super::parameter::{between_ends, clamped};
use super::{CubicBezier, Curve, derivatives};
use crate::geom::{Bounds, IntoVec2, Vec2};
use crate::num::{Scalar, describe};

/// A parabola between two points, pulled toward one control.
///
/// ```
/// use curveride::{Curve, QuadBezier, Vec2};
///
/// let jump = QuadBezier::<f32>::new((0, 200), (200, 0), (400, 200));
/// assert_eq!(jump.position(0.5), Vec2::new(200.0, 100.0));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "S: Scalar")
)]
pub struct QuadBezier<S> {
    /// The start.
    pub from: Vec2<S>,
    /// Where the tangents at the two ends meet.
    pub control: Vec2<S>,
    /// The end.
    pub to: Vec2<S>,
}

describe!([S: Scalar] QuadBezier[S], |it| { from: it.from, control: it.control, to: it.to });

impl<S: Scalar> QuadBezier<S> {
    /// Takes the points in the order travelled.
    pub fn new(from: impl IntoVec2<S>, control: impl IntoVec2<S>, to: impl IntoVec2<S>) -> Self {
        Self { from: from.into(), control: control.into(), to: to.into() }
    }

    /// The same curve as a cubic.
    pub fn to_cubic(&self) -> CubicBezier<S> {
        let toward = |end: Vec2<S>| self.control + (end.map(S::third) - self.control.map(S::third));
        CubicBezier::new(self.from, toward(self.from), toward(self.to), self.to)
    }

    /// The parts before and after `t`.
    pub fn split(&self, t: S) -> (Self, Self) {
        let t = clamped(t);
        let (before, after) = (self.from.lerp(self.control, t), self.control.lerp(self.to, t));
        let joint = before.lerp(after, t);
        (Self::new(self.from, before, joint), Self::new(joint, after, self.to))
    }

    /// The box round the curve itself, not round its control.
    pub fn bounds(&self) -> Bounds<S> {
        self.to_cubic().bounds()
    }

    fn derivative(&self) -> Derivative<S> {
        let (start, end) = (
            difference::<S, 2>(self.from, self.control),
            difference::<S, 2>(self.control, self.to),
        );
        Derivative::new(self.from, start, self.to, end)
    }
}

impl<S: Scalar> Curve for QuadBezier<S> {
    type Scalar = S;

    #[inline]
    fn position(&self, t: S) -> Vec2<S> {
        let Self { from, control, to } = *self;
        between_ends(t, from, to, || {
            Vec2::new(
                S::quadratic([from.x, control.x, to.x], t),
                S::quadratic([from.y, control.y, to.y], t),
            )
        })
    }

    derivatives!();
}
