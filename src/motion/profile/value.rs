//! What a profile can give, and how two such values mix.

use crate::geom::{Angle, Vec2};
use crate::num::{Q16, Q24, Scalar};

/// What a [`Profile`](crate::Profile) can give: its scalar, a [`Vec2`] or an [`Angle`]. It is sealed.
#[expect(private_bounds, reason = "the supertrait seals it")]
pub trait ProfileValue<S: Scalar>: Blend<S> {}

impl<S: Scalar> ProfileValue<S> for S {}
impl<S: Scalar> ProfileValue<S> for Vec2<S> {}
impl<S: Scalar> ProfileValue<S> for Angle {}

pub(super) trait Blend<S: Scalar>: Copy + Default {
    /// The value a fraction `t` of the way to `to`. An easing may take `t` beyond 0..=1.
    fn blend(self, to: Self, t: S) -> Self;

    /// The same for a `t` from 0 to 1.
    fn blend_within(self, to: Self, t: Q24) -> Self {
        self.blend(to, S::from_q24(t.to_bits() as u32))
    }

    /// A value within the middle one of three spans, each a pair of values. `share` gives how far through it each coordinate is,
    /// from that coordinate's raw change in the three.
    fn blend_among(spans: [[Self; 2]; 3], share: &dyn Fn([i32; 3]) -> Q24) -> Self;
}

impl<S: Scalar> Blend<S> for S {
    #[inline]
    fn blend(self, to: Self, t: S) -> Self {
        S::interpolate(self, to, t)
    }

    /// Short multiplies save a fifth of a profile's cycles.
    #[inline(always)]
    fn blend_within(self, to: Self, t: Q24) -> Self {
        match to.to_raw().checked_sub(self.to_raw()) {
            Some(change) if S::IS_RAW => S::from_raw(self.to_raw().saturating_add(change * t)),
            _ => self.blend(to, S::from_q24(t.to_bits() as u32)),
        }
    }

    fn blend_among(spans: [[Self; 2]; 3], share: &dyn Fn([i32; 3]) -> Q24) -> Self {
        let [_, [from, to], _] = spans;
        let t = share(spans.map(|[from, to]| to.saturating_sub(from).to_raw()));
        let value = from.blend_within(to, t);
        // Short multiplies round down, which could take a falling value past its key.
        if value < to && to < from { to } else { value }
    }
}

impl<S: Scalar> Blend<S> for Vec2<S> {
    fn blend(self, to: Self, t: S) -> Self {
        self.zip(to, |from, to| from.blend(to, t))
    }

    fn blend_among(spans: [[Self; 2]; 3], share: &dyn Fn([i32; 3]) -> Q24) -> Self {
        let part = |of: fn(Self) -> S| S::blend_among(spans.map(|span| span.map(of)), share);
        Self::new(part(|it| it.x), part(|it| it.y))
    }
}

impl<S: Scalar> Blend<S> for Angle {
    fn blend(self, to: Self, t: S) -> Self {
        self + Self::from_bits(Q16::from_bits(t.to_raw()).of_wide(to.steps_from(self)) as u16)
    }

    fn blend_among(spans: [[Self; 2]; 3], share: &dyn Fn([i32; 3]) -> Q24) -> Self {
        let [_, [from, to], _] = spans;
        Blend::<S>::blend_within(from, to, share(spans.map(|[from, to]| to.steps_from(from))))
    }
}
