//! One span of a uniform Catmull-Rom spline.

use fixed::types::I16F16;

use super::derivative::Derivative;
use super::{CubicBezier, Curve, Hermite, derivatives};
use crate::geom::{Bounds, IntoVec2, Point, Vec2};
use crate::num::int::{div_round, saturate};
use crate::num::{Decimal, NoOverflow, Q16, Scalar, describe};

/// The curve between the middle two of four points, shaped by the outer two.
///
/// For a curve through every one of a list of points, use [`Spline`](crate::Spline).
///
/// ```
/// use curveride::{CatmullRom, Curve, Vec2};
///
/// let arch = CatmullRom::<f32>::new((-200, 800), (0, 200), (400, 200), (600, 800));
/// assert_eq!(arch.position(0.5), Vec2::new(200.0, 125.0));
/// assert_eq!(arch.with_tightness(-1.0).position(0.5), Vec2::new(200.0, 50.0));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "S: Scalar")
)]
pub struct CatmullRom<S> {
    /// The point before the start.
    pub before: Vec2<S>,
    /// The start.
    pub from: Vec2<S>,
    /// The end.
    pub to: Vec2<S>,
    /// The point after the end.
    pub after: Vec2<S>,
    /// As Processing's `curveTightness`: each tangent is `(1 - tightness) / 2` times the difference of its neighbours.
    /// 0 is the classic spline, 1 is straight, and -1.5 makes the tangents 2.5 times as long.
    #[cfg_attr(feature = "serde", serde(with = "crate::num::bits"))]
    pub tightness: S,
}

describe!([S: Scalar] CatmullRom[S], |it| {
    before: it.before, from: it.from, to: it.to, after: it.after, tightness: Decimal(it.tightness),
});

impl<S: Scalar> CatmullRom<S> {
    /// Takes the points in the order travelled. The tightness is 0.
    pub fn new(
        before: impl IntoVec2<S>,
        from: impl IntoVec2<S>,
        to: impl IntoVec2<S>,
        after: impl IntoVec2<S>,
    ) -> Self {
        Self {
            before: before.into(),
            from: from.into(),
            to: to.into(),
            after: after.into(),
            tightness: S::ZERO,
        }
    }

    /// The same points with another [`tightness`](Self::tightness).
    #[must_use]
    pub const fn with_tightness(self, tightness: S) -> Self {
        Self { tightness, ..self }
    }

    /// The same curve as a cubic Bézier, which is quicker to evaluate. Controls beyond the scalar's range saturate.
    pub fn to_cubic(&self) -> CubicBezier<S> {
        self.to_hermite().to_cubic()
    }

    /// The parts before and after `t`. They are Hermite curves, since a part has no outer points of its own.
    pub fn split(&self, t: S) -> (Hermite<S>, Hermite<S>) {
        self.to_hermite().split(t)
    }

    /// The box round the curve, which leaves out the outer points.
    pub fn bounds(&self) -> Bounds<S> {
        self.to_cubic().bounds()
    }

    pub(crate) fn to_hermite(self) -> Hermite<S> {
        let strength = S::ONE.saturating_sub(self.tightness);
        let tangent = |before: Vec2<S>, after: Vec2<S>| {
            before.zip(after, |before, after| S::narrow(tangent(before, after, strength)))
        };
        Hermite::new(
            self.from,
            tangent(self.before, self.to),
            self.to,
            tangent(self.from, self.after),
        )
    }

    fn derivative(&self) -> Derivative<S> {
        self.to_hermite().derivative()
    }
}

/// One axis of the tangent at the point between `before` and `after`. The classic spline has a `strength` of 1.
fn tangent<S: Scalar>(before: S, after: S, strength: S) -> S::Wide {
    S::halve(S::scale(after.widen() - before.widen(), strength))
}

/// From a raw `point` to its Bézier control toward `next`: a third of its tangent.
///
/// With no `previous` point, the spline goes on as if `next` were reflected.
pub(crate) fn uniform_handle(
    previous: Option<Point>,
    point: Point,
    next: Point,
    strength: Q16,
) -> Point {
    let (before, edges) = previous.map_or((point, 2), |previous| (previous, 1));
    before.zip(next, |before, after| {
        let [before, after, strength] = [before, after, strength.to_bits()].map(I16F16::from_bits);
        saturate(div_round(tangent(before, after, strength).times(edges), 3))
    })
}

impl<S: Scalar> Curve for CatmullRom<S> {
    type Scalar = S;

    fn position(&self, t: S) -> Vec2<S> {
        self.to_cubic().position(t)
    }

    derivatives!();
}
