//! Values that change along a route.

use super::station::Station;
use super::{Easing, MotionError};
use crate::geom::{Angle, Vec2};
use crate::num::int::clamp;
use crate::num::{NoOverflow, Q16, Q24, Scalar, describe};
use crate::route::{RawRoute, Route};

/// What a [`Profile`] can give: its scalar, a [`Vec2`] or an [`Angle`]. It is sealed.
#[expect(private_bounds, reason = "the supertrait seals it")]
pub trait ProfileValue<S: Scalar>: Blend<S> {}

impl<S: Scalar> ProfileValue<S> for S {}
impl<S: Scalar> ProfileValue<S> for Vec2<S> {}
impl<S: Scalar> ProfileValue<S> for Angle {}

trait Blend<S: Scalar>: Copy + Default {
    /// The value a fraction `t` of the way to `to`. An easing may take `t` beyond 0..=1.
    fn blend(self, to: Self, t: S) -> Self;

    /// The same for a `t` from 0 to 1.
    fn blend_within(self, to: Self, t: Q24) -> Self {
        self.blend(to, S::from_q24(t.to_bits() as u32))
    }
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
}

impl<S: Scalar> Blend<S> for Vec2<S> {
    fn blend(self, to: Self, t: S) -> Self {
        self.zip(to, |from, to| from.blend(to, t))
    }
}

impl<S: Scalar> Blend<S> for Angle {
    fn blend(self, to: Self, t: S) -> Self {
        self + Self::from_bits(Q16::from_bits(t.to_raw()).of_wide(to.steps_from(self)) as u16)
    }
}

/// A [`Profile`]'s value at one place, and how it changes from there to the next key: linearly, unless told otherwise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key<S, V = S> {
    place: Station<S>,
    value: V,
    /// A held key has none.
    easing: Option<Easing>,
}

describe!([S: Scalar, V] Key[S, V], |it| { at: it.place, easing: it.easing });

impl<S: Scalar, V: ProfileValue<S>> Key<S, V> {
    /// At a waypoint, or at the end if the route has none with this number.
    pub const fn at_waypoint(number: usize, value: V) -> Self {
        Self::new(Station::waypoint(number), value)
    }

    /// At a distance from the start.
    pub const fn at_distance(distance: S, value: V) -> Self {
        Self::new(Station::Distance(distance), value)
    }

    /// At the end of the route.
    pub const fn at_end(value: V) -> Self {
        Self::new(Station::End, value)
    }

    /// The same key, whose value holds until the next one.
    #[must_use]
    pub const fn held(self) -> Self {
        Self { easing: None, ..self }
    }

    /// The same key, changing to the next one's value by an easing.
    #[must_use]
    pub const fn eased(self, easing: Easing) -> Self {
        Self { easing: Some(easing), ..self }
    }

    const fn new(place: Station<S>, value: V) -> Self {
        Self { place, value, easing: Some(Easing::LINEAR) }
    }

    /// The value `into` the raw `span` from this key to the `next`.
    #[inline(always)]
    fn toward(&self, next: &Self, into: u32, span: u32) -> V {
        let Some(easing) = &self.easing else { return self.value };
        let t = Q24::ratio(into, span);
        if easing.is_linear() {
            return self.value.blend_within(next.value, t);
        }
        self.value.blend(next.value, easing.apply(S::from_q24(t.to_bits() as u32)))
    }
}

/// A number, a vector or an angle that changes along a route: its width, a camera's zoom, banking, or
/// [a speed](crate::Follower::step_at).
///
/// On an open route the first and last keys hold. On a closed one the last leads round the seam to the first. Angles go
/// the shorter way, and no keys give zero.
///
/// ```
/// use curveride::{Key, Path, Profile, Spline, SplineKind, TrackBuf};
///
/// const ZOOM: Profile<f32> = Profile::new(&[Key::at_waypoint(0, 1.0), Key::at_waypoint(2, 3.0)]);
///
/// let rail = Spline::new(SplineKind::Polyline, &[(0, 0), (60, 0), (60, 40), (99, 40)]);
/// let rail: TrackBuf<f32, 3> = Path::<f32, 3>::from_segments(rail)?.bake()?;
/// assert_eq!([0.0, 25.0, 120.0].map(|distance| ZOOM.value(&rail, distance)), [1.0, 1.5, 3.0]);
/// # Ok::<(), curveride::BakeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Profile<'a, S, V = S> {
    keys: &'a [Key<S, V>],
}

describe!([S: Scalar, V] Profile['_, S, V], |it| { keys: it.keys });

impl<'a, S: Scalar, V: ProfileValue<S>> Profile<'a, S, V> {
    /// A profile of these keys, in order along the route. Two at one place make a jump.
    pub const fn new(keys: &'a [Key<S, V>]) -> Self {
        Self { keys }
    }

    /// The value at a distance, which goes round a closed route's seam and is held to an open one's ends.
    #[inline]
    pub fn value(&self, route: impl Route<Scalar = S>, distance: S) -> V {
        self.at(&route, distance.to_raw())
    }

    /// Whether its keys suit a route. [`value`](Self::value) gives some value even if they do not.
    ///
    /// # Errors
    /// Names the first key that is out of order, or at no place on the route.
    pub fn check(&self, route: impl Route<Scalar = S>) -> Result<(), MotionError> {
        let mut reached = i32::MIN;
        for (key, Key { place, .. }) in self.keys.iter().enumerate() {
            let exists = match *place {
                Station::Distance(distance) => {
                    distance.is_finite() && (0..=route.raw_length()).contains(&distance.to_raw())
                }
                Station::Waypoint(number) => number <= route.last_waypoint(),
                Station::End => true,
            };
            if !exists {
                return Err(MotionError::KeyOffRoute { key });
            }
            if core::mem::replace(&mut reached, place.on(&route)) > reached {
                return Err(MotionError::KeyOutOfOrder { key });
            }
        }
        Ok(())
    }

    pub(super) fn at(&self, route: &impl RawRoute, distance: i32) -> V {
        // A closed route's very end is left as it is, since a key may be there.
        let length = route.raw_length();
        let distance =
            if distance as u32 <= length as u32 { distance } else { route.raw_wrap(distance) };
        // A binary search that keeps the distances, since finding a waypoint's takes a search of its own.
        let (mut keys, mut before, mut after) = (self.keys, None, None);
        while let Some((earlier, [key, later @ ..])) = keys.split_at_checked(keys.len() / 2) {
            match key.place.on(route) {
                at if at <= distance => (keys, before) = (later, Some((key, at))),
                at => (keys, after) = (earlier, Some((key, at))),
            }
        }
        let on_ring = |at: i32| clamp(at, 0, length);
        let ((key, from), (next, to), distance) = match (before, after, self.keys) {
            (Some(before), Some(after), _) => (before, after, distance),
            // Round the seam, the last key is taken to be in the lap before.
            (Some((key, at)), None, [first, ..]) if route.is_ring() => {
                let next = (first, on_ring(first.place.on(route)));
                ((key, on_ring(at).minus(length)), next, distance.minus(length))
            }
            (None, Some((next, at)), [.., last]) if route.is_ring() => {
                ((last, on_ring(last.place.on(route)).minus(length)), (next, on_ring(at)), distance)
            }
            (Some((key, _)), None, _) | (None, Some((key, _)), _) => return key.value,
            (None, None, _) => return V::default(),
        };
        if distance >= to && from < to {
            // Only on the seam, where a first key at distance 0 has been reached.
            return next.value;
        }
        key.toward(next, distance.abs_diff(from), to.abs_diff(from))
    }
}
