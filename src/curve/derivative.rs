//! The derivatives that all four curves share, in numbers wide enough not to overflow.

use super::parameter::{between_ends, clamped};
use crate::geom::{Angle, Vec2};
use crate::num::Scalar;

type Wide<S> = Vec2<<S as crate::num::Kernels>::Wide>;

/// A cubic's velocity, which is a quadratic Bézier curve.
pub(super) struct Derivative<S: Scalar> {
    start: Wide<S>,
    control: Wide<S>,
    end: Wide<S>,
    chord: Wide<S>,
}

/// `(to - from) * N`.
pub(super) fn difference<S: Scalar, const N: usize>(from: Vec2<S>, to: Vec2<S>) -> Wide<S> {
    to.zip(from, |to, from| {
        let once = to.widen() - from.widen();
        (1..N).fold(once, |sum, _| sum + once)
    })
}

impl<S: Scalar> Derivative<S> {
    /// Of the cubic between two points that has these velocities at them.
    pub(super) fn new(from: Vec2<S>, start: Wide<S>, to: Vec2<S>, end: Wide<S>) -> Self {
        let chord = difference::<S, 3>(from, to);
        Self { start, control: chord.zip(start, |a, b| a - b).zip(end, |a, b| a - b), end, chord }
    }

    pub(super) fn velocity(&self, t: S) -> Wide<S> {
        between_ends(t, self.start, self.end, || {
            let (first, second) = self.legs();
            let mean =
                first.zip(second, |first, second| first + first + S::scale(second - first, t));
            self.start.zip(mean, |start, mean| start + S::scale(mean, t))
        })
    }

    pub(super) fn acceleration(&self, t: S) -> Wide<S> {
        let (first, second) = self.legs();
        let half =
            between_ends(t, first, second, || first.zip(second, |a, b| a + S::scale(b - a, t)));
        half.map(|half| half + half)
    }

    pub(super) fn heading(&self, t: S) -> Angle {
        heading(t, self.velocity(t), || self.acceleration(t), self.chord)
    }

    fn legs(&self) -> (Wide<S>, Wide<S>) {
        (self.control.zip(self.start, |a, b| a - b), self.end.zip(self.control, |a, b| a - b))
    }
}

/// The direction of the velocity, or where that is zero, of the acceleration. If both are zero the cubic is straight, and
/// runs along its chord.
pub(super) fn heading<S: Scalar>(
    t: S,
    velocity: Wide<S>,
    acceleration: impl Fn() -> Wide<S>,
    chord: Wide<S>,
) -> Angle {
    let zero = Wide::<S>::default();
    if velocity != zero {
        return Angle::from_wide::<S>(velocity);
    }
    match acceleration() {
        none if none == zero => Angle::from_wide::<S>(chord),
        braking if clamped(t) == S::ONE => Angle::from_wide::<S>(braking) + Angle::HALF_TURN,
        onward => Angle::from_wide::<S>(onward),
    }
}
