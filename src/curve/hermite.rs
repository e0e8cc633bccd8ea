//! The cubic Hermite curve.

use super::derivative::Derivative;
use super::parameter::clamped;
use super::{CubicBezier, Curve, derivatives};
use crate::geom::{Bounds, IntoVec2, Vec2};
use crate::num::{Scalar, describe};

/// A curve between two points, with a given velocity at each.
///
/// ```
/// use curveride::{CubicBezier, Hermite};
///
/// let arch = Hermite::<f32>::new((0, 200), (300, -300), (400, 200), (300, 300));
/// assert_eq!(arch.to_cubic(), CubicBezier::new((0, 200), (100, 100), (300, 100), (400, 200)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "S: Scalar")
)]
pub struct Hermite<S> {
    /// The start.
    pub from: Vec2<S>,
    /// The velocity at the start.
    pub from_tangent: Vec2<S>,
    /// The end.
    pub to: Vec2<S>,
    /// The velocity at the end.
    pub to_tangent: Vec2<S>,
}

describe!([S: Scalar] Hermite[S], |it| {
    from: it.from, from_tangent: it.from_tangent, to: it.to, to_tangent: it.to_tangent,
});

impl<S: Scalar> Hermite<S> {
    /// Takes each end, then its tangent.
    pub fn new(
        from: impl IntoVec2<S>,
        from_tangent: impl IntoVec2<S>,
        to: impl IntoVec2<S>,
        to_tangent: impl IntoVec2<S>,
    ) -> Self {
        Self {
            from: from.into(),
            from_tangent: from_tangent.into(),
            to: to.into(),
            to_tangent: to_tangent.into(),
        }
    }

    /// The same curve as a cubic Bézier, which is quicker to evaluate. Controls beyond the scalar's range saturate.
    pub fn to_cubic(&self) -> CubicBezier<S> {
        let (control1, control2) =
            (self.from + self.from_tangent.map(S::third), self.to - self.to_tangent.map(S::third));
        CubicBezier::new(self.from, control1, control2, self.to)
    }

    /// The parts before and after `t`.
    pub fn split(&self, t: S) -> (Self, Self) {
        let (before, joint, velocity) =
            (clamped(t), self.position(t), self.derivative().velocity(t));
        let after = S::ONE.saturating_sub(before);
        let share = |part: S| velocity.map(|whole| S::narrow(S::scale(whole, part)));
        (
            Self::new(self.from, self.from_tangent * before, joint, share(before)),
            Self::new(joint, share(after), self.to, self.to_tangent * after),
        )
    }

    /// The box round the curve.
    pub fn bounds(&self) -> Bounds<S> {
        self.to_cubic().bounds()
    }

    pub(super) fn derivative(&self) -> Derivative<S> {
        Derivative::new(
            self.from,
            self.from_tangent.map(S::widen),
            self.to,
            self.to_tangent.map(S::widen),
        )
    }
}

impl<S: Scalar> Curve for Hermite<S> {
    type Scalar = S;

    fn position(&self, t: S) -> Vec2<S> {
        self.to_cubic().position(t)
    }

    derivatives!();
}
