//! The speed that a profile gives, and a step at that speed.

use fixed::types::I16F16;

use super::keyed::Profile;
use super::smooth::{Curve, Surroundings};
use super::span::Span;
use crate::motion::easing::Easing;
use crate::motion::follower::Follower;
use crate::motion::step::Step;
use crate::num::{Kernels, NoOverflow, Q16, Reciprocal, Scalar};
use crate::route::{RawRoute, Route};

/// Between a key of 0 and another, the speed is at least the other's over this. A sprite would otherwise never leave the 0, or
/// never reach it.
const CRAWL: u32 = 16;

/// One span of a profile of speeds, in raw numbers, with all the work done that does not depend on the distance.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Pace<'a> {
    /// The route's distance at which it starts. Round a seam, that may be in the lap before.
    pub start: i32,
    /// Its length if it is a plain ramp, which [`ramp_size`](Self::ramp_size) serves, and otherwise 0.
    pub ramp_length: u32,
    per_length: Reciprocal,
    first: i32,
    /// A plain ramp's change in halves, so that a step need not split it.
    ramp_change: (u16, i16),
    change: i32,
    pub length: u32,
    shape: Shape<'a>,
    /// The least that [`size`](Self::size) gives.
    least: i32,
    /// Whether the speeds are the sizes negated.
    is_backward: bool,
}

#[derive(Clone, Copy)]
enum Shape<'a> {
    Linear,
    Smooth(Curve),
    Eased(&'a Easing),
}

impl<'a> Pace<'a> {
    /// A speed of 0, for no distance.
    pub(super) const NONE: Self = Self {
        start: 0,
        ramp_length: 0,
        length: 0,
        per_length: Reciprocal { mantissa: 0, shift: 0 },
        first: 0,
        ramp_change: (0, 0),
        change: 0,
        shape: Shape::Linear,
        least: 0,
        is_backward: false,
    };

    /// The pace at a raw distance, and how far into it that is.
    #[inline(always)]
    pub(super) fn at<S: Scalar>(
        speeds: &Profile<'a, S>,
        route: &impl RawRoute,
        distance: i32,
    ) -> (Self, u32) {
        let Some((track, on_track)) = speeds.on_track(route, distance) else {
            return Self::along(speeds, route, distance);
        };
        // The track's span is in other distances than the view's, so this serves only the one.
        let (pace, into) = Self::along(speeds, &track, on_track);
        let (first, is_backward) = (pace.size(into), pace.is_backward);
        (Self { start: distance, first, least: first, is_backward, ..Self::NONE }, 0)
    }

    /// The same, where the keys are in the route's own distances.
    #[inline(always)]
    fn along<S: Scalar>(
        speeds: &Profile<'a, S>,
        route: &impl RawRoute,
        distance: i32,
    ) -> (Self, u32) {
        let Some((mut span, mut into)) = Span::at(speeds.keys, route, distance) else {
            return (Self::NONE, 0);
        };
        // A key of 0 at the very end is no stretch that is held at 0: a sprite that turns round there must leave.
        if span.length == 0 && span.key.value.to_raw() == 0 {
            (span, into) = before_end(speeds, route).unwrap_or((span, into));
        }
        let [first, last] = span.values().map(|speed| speed.to_raw().max(-i32::MAX));
        let is_backward = first.min(last) < 0 && first.max(last) <= 0;
        let [first, last] =
            if is_backward { [first.negated(), last.negated()] } else { [first, last] };
        let shape = match span.easing() {
            Some(easing) if !easing.is_linear() => Shape::Eased(easing),
            Some(_) if speeds.is_smooth => {
                let around = Surroundings::of(speeds.keys, route, &span);
                Shape::Smooth(
                    around.curve(around.values.map(|[from, to]| to.saturating_sub(from).to_raw())),
                )
            }
            _ => Shape::Linear,
        };
        let pace = Self {
            start: distance.wrapping_sub_unsigned(into),
            ramp_length: 0,
            length: span.length,
            per_length: Reciprocal::of(span.length),
            first,
            ramp_change: (0, 0),
            change: last.saturating_sub(first),
            shape,
            least: if first.min(last) == 0 {
                (first.max(last) as u32).div_ceil(CRAWL) as i32
            } else {
                -i32::MAX
            },
            is_backward,
        };
        (pace, into)
    }

    /// The same pace, to be kept by a sprite on a route that has this `end`, unless it is backward.
    #[inline(always)]
    pub(super) fn kept(self, end: i32) -> Option<Self> {
        let length = self.length.min(end.abs_diff(self.start));
        let is_ramp = matches!(self.shape, Shape::Linear)
            && is_ordinary(self.first)
            && is_ordinary(self.first.plus(self.change));
        (!self.is_backward).then_some(Self {
            ramp_length: if is_ramp { length } else { 0 },
            ramp_change: (self.change as u16, Q16::from_bits(self.change).floor() as i16),
            length,
            ..self
        })
    }

    /// Makes it serve no distance.
    #[inline(always)]
    pub(super) const fn clear(&mut self) {
        (self.ramp_length, self.length) = (0, 0);
    }

    /// [`size`](Self::size) on a straight line between two ordinary speeds.
    #[inline(always)]
    pub(super) fn ramp_size(&self, into: u32) -> i32 {
        let (t, (low, high)) = (self.per_length.fraction(into), self.ramp_change);
        let fine: Q16 = t.mul_unsigned(Q16::from_bits(low.into()));
        self.first.plus((t.times(high.into()) + fine).to_bits())
    }

    /// The speed, or if it [is backward](Self::is_backward) the speed negated, at a distance into it.
    #[inline(always)]
    pub(super) fn size(&self, into: u32) -> i32 {
        let t = self.per_length.fraction(into);
        let change = match &self.shape {
            Shape::Linear => self.change * t,
            Shape::Smooth(curve) => self.change * curve.at(t).to::<16>(),
            Shape::Eased(easing) => {
                Q16::from_bits(easing.apply(I16F16::from_raw(t.to_bits())).to_raw())
                    .of_wide(self.change)
            }
        };
        self.first.saturating_add(change).max(self.least)
    }
}

/// Whether a raw speed is over 0, and small enough for an `f32` to hold it exactly.
#[inline(always)]
pub(super) fn is_ordinary(size: i32) -> bool {
    (1..1 << f32::MANTISSA_DIGITS).contains(&size)
}

/// The span that leads to a route's end, and its length.
#[inline(never)]
fn before_end<'a, S: Scalar>(
    speeds: &Profile<'a, S>,
    route: &impl RawRoute,
) -> Option<(Span<'a, S, S>, u32)> {
    let (span, into) = Span::at(speeds.keys, route, route.raw_length().minus(1).max(0))?;
    let into = into.saturating_add(1).min(span.length);
    Some((span, into))
}

impl<S: Scalar> Follower<S> {
    /// Takes a step at the speed that `speeds` gives where it now is. The two signs multiply, so a follower with a negative
    /// speed backs up. Its speed keeps its sign, and takes the profile's size.
    ///
    /// Only a stretch that is held at 0 stops it. On the way to or from a key of 0, it goes at no less than 1/16 of the speed at
    /// the other end.
    ///
    /// While it waits it keeps its own speed. So followers of speed 1 with delays of 0, 10 and 20 set off 10 frames apart, and
    /// stay so through any zone.
    #[inline]
    pub fn step_at(&mut self, route: impl Route<Scalar = S>, speeds: &Profile<'_, S>) -> Step<S> {
        let by = self.take_speed(&route, speeds);
        if by == self.speed() { self.step(route) } else { self.advance(route, by) }
    }

    /// Sets its speed from a profile, and gives what to advance it by.
    #[inline(always)]
    pub(in crate::motion) fn take_speed(
        &mut self,
        route: &impl RawRoute,
        speeds: &Profile<'_, S>,
    ) -> S {
        if self.is_waiting() {
            return self.speed();
        }
        let (pace, into) = Pace::at(speeds, route, self.progress.distance);
        let (size, backs_up) = (pace.size(into), self.speed() < S::ZERO);
        // A speed of 0 has no sign, so one that backs up keeps the least that there is.
        self.set_speed(S::from_raw(if backs_up {
            size.abs().max(1).negated()
        } else {
            size.abs()
        }));
        S::from_raw(if backs_up == pace.is_backward { size } else { size.negated() })
    }
}
