//! The cubic Bézier curve, which every other curve converts to.

use super::derivative::{Derivative, difference};
use super::parameter::{between_ends, clamped};
use super::{Curve, derivatives};
use crate::geom::{Bounds, IntoVec2, Vec2};
use crate::num::{Scalar, describe};

/// Halvings of `t` in the search for an extreme: enough for 1/10,000 px on the largest curve.
const EXTREME_HALVINGS: u32 = 16;

/// A curve between two points, pulled toward two controls: the curve of drawing programs.
///
/// ```
/// use curveride::{CubicBezier, Curve, Vec2};
///
/// let arch = CubicBezier::<f32>::new((0, 200), (100, 100), (300, 100), (400, 200));
/// assert_eq!(arch.velocity(0.5), Vec2::new(450.0, 0.0));
/// assert_eq!(arch.bounds().min, Vec2::new(0.0, 125.0));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "S: Scalar")
)]
pub struct CubicBezier<S> {
    /// The start.
    pub from: Vec2<S>,
    /// The curve sets off toward this point.
    pub control1: Vec2<S>,
    /// The curve arrives from this point's direction.
    pub control2: Vec2<S>,
    /// The end.
    pub to: Vec2<S>,
}

describe!([S: Scalar] CubicBezier[S], |it| { from: it.from, control1: it.control1, control2: it.control2, to: it.to });

impl<S: Scalar> CubicBezier<S> {
    /// Takes the points in the order travelled.
    pub fn new(
        from: impl IntoVec2<S>,
        control1: impl IntoVec2<S>,
        control2: impl IntoVec2<S>,
        to: impl IntoVec2<S>,
    ) -> Self {
        Self {
            from: from.into(),
            control1: control1.into(),
            control2: control2.into(),
            to: to.into(),
        }
    }

    /// The parts before and after `t`, by de Casteljau's construction.
    pub fn split(&self, t: S) -> (Self, Self) {
        let t = clamped(t);
        let (first, last) = (self.from.lerp(self.control1, t), self.control2.lerp(self.to, t));
        let between = self.control1.lerp(self.control2, t);
        let (before, after) = (first.lerp(between, t), between.lerp(last, t));
        let joint = before.lerp(after, t);
        (Self::new(self.from, first, before, joint), Self::new(joint, after, last, self.to))
    }

    /// The box round the curve itself, not round its controls.
    pub fn bounds(&self) -> Bounds<S> {
        let [x, y] = self.axes();
        let lowest = |points: [S; 4]| S::narrow(-highest::<S>(points.map(|point| -point.widen())));
        let highest = |points: [S; 4]| S::narrow(highest::<S>(points.map(S::widen)));
        Bounds { min: Vec2::new(lowest(x), lowest(y)), max: Vec2::new(highest(x), highest(y)) }
    }

    #[inline(always)]
    fn axes(&self) -> [[S; 4]; 2] {
        let Self { from, control1, control2, to } = *self;
        [[from.x, control1.x, control2.x, to.x], [from.y, control1.y, control2.y, to.y]]
    }

    fn derivative(&self) -> Derivative<S> {
        let (start, end) = (
            difference::<S, 3>(self.from, self.control1),
            difference::<S, 3>(self.control2, self.to),
        );
        Derivative::new(self.from, start, self.to, end)
    }
}

/// The highest value of one axis. A cubic has at most one peak, so de Casteljau's construction halves it toward that.
fn highest<S: Scalar>([mut a, mut b, mut c, mut d]: [S::Wide; 4]) -> S::Wide {
    let mean = |a: S::Wide, b: S::Wide| a + S::halve(b - a);
    let peak_comes_first = (d - c) - (c - b) > (c - b) - (b - a);
    let mut best = if a > d { a } else { d };
    for _ in 0..EXTREME_HALVINGS {
        if b <= best && c <= best {
            break;
        }
        let (first, between, last) = (mean(a, b), mean(b, c), mean(c, d));
        let (before, after) = (mean(first, between), mean(between, last));
        let middle = mean(before, after);
        if middle > best {
            best = middle;
        }
        let (rising, arched) = (after > before, last - between < between - first);
        if if arched { rising } else { !peak_comes_first } {
            (a, b, c) = (middle, after, last);
        } else {
            (b, c, d) = (first, before, middle);
        }
    }
    best
}

impl<S: Scalar> Curve for CubicBezier<S> {
    type Scalar = S;

    #[inline]
    fn position(&self, t: S) -> Vec2<S> {
        let [x, y] = self.axes();
        between_ends(t, self.from, self.to, || Vec2::new(S::cubic(x, t), S::cubic(y, t)))
    }

    derivatives!();
}
