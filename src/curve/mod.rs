//! Curves by `t`, in the user's scalar, with no bake.

mod catmull_rom;
mod cubic;
mod derivative;
mod hermite;
mod parameter;
mod quad;

pub use catmull_rom::CatmullRom;
pub(crate) use catmull_rom::uniform_handle;
pub use cubic::CubicBezier;
pub use hermite::Hermite;
pub use quad::QuadBezier;

use crate::geom::{Angle, Vec2};
use crate::num::{Kernels, Q24_ONE, Scalar, Spacing};

/// A curve that runs from `t` = 0 to `t` = 1. Any other `t` is clamped, and both ends are hit exactly.
///
/// Equal steps of `t` are not equal distances. For a steady speed, put the curve in a path and bake it.
///
/// ```
/// use curveride::{CubicBezier, Curve, I16F16, Scalar};
///
/// let arch = CubicBezier::<I16F16>::new((0, 200), (100, 100), (300, 100), (400, 200));
/// let frame = 50;
/// assert_eq!(arch.position(I16F16::from_ratio(frame, 100)).pixel(), (200, 125));
/// assert_eq!(arch.points(3).last(), Some(arch.to));
/// ```
pub trait Curve {
    /// The type of its coordinates and of `t`.
    type Scalar: Scalar;

    /// The point at `t`.
    fn position(&self, t: Self::Scalar) -> Vec2<Self::Scalar>;

    /// The derivative of [`position`](Self::position) by `t`.
    fn velocity(&self, t: Self::Scalar) -> Vec2<Self::Scalar>;

    /// The derivative of [`velocity`](Self::velocity) by `t`.
    fn acceleration(&self, t: Self::Scalar) -> Vec2<Self::Scalar>;

    /// The direction of travel. Where the velocity is zero it is the way the curve goes on, or at the end, arrives.
    fn heading(&self, t: Self::Scalar) -> Angle {
        let chord = self.position(Scalar::ONE) - self.position(Scalar::ZERO);
        let widen = |vector: Vec2<Self::Scalar>| vector.map(Kernels::widen);
        derivative::heading(
            t,
            widen(self.velocity(t)),
            || widen(self.acceleration(t)),
            widen(chord),
        )
    }

    /// `count` points at equal steps of `t`, both ends among them. A count of 1 gives the start.
    fn points(&self, count: usize) -> impl ExactSizeIterator<Item = Vec2<Self::Scalar>> + Clone
    where
        Self: Sized,
    {
        Spacing::new(Q24_ONE, count).map(|fraction| self.position(Kernels::from_q24(fraction)))
    }
}

impl<C: Curve + ?Sized> Curve for &C {
    type Scalar = C::Scalar;

    fn position(&self, t: C::Scalar) -> Vec2<C::Scalar> {
        C::position(self, t)
    }

    fn velocity(&self, t: C::Scalar) -> Vec2<C::Scalar> {
        C::velocity(self, t)
    }

    fn acceleration(&self, t: C::Scalar) -> Vec2<C::Scalar> {
        C::acceleration(self, t)
    }

    fn heading(&self, t: C::Scalar) -> Angle {
        C::heading(self, t)
    }
}

/// Implements [`Curve`]'s derivatives through the curve's own `derivative()`.
macro_rules! derivatives {
    () => {
        fn velocity(&self, t: S) -> Vec2<S> {
            self.derivative().velocity(t).map(S::narrow)
        }

        fn acceleration(&self, t: S) -> Vec2<S> {
            self.derivative().acceleration(t).map(S::narrow)
        }

        fn heading(&self, t: S) -> crate::geom::Angle {
            self.derivative().heading(t)
        }
    };
}
use derivatives;
