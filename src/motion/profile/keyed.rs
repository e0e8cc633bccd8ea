//! A list of keys, read along a route.

use super::key::Key;
use super::smooth::Surroundings;
use super::span::Span;
use super::value::ProfileValue;
use crate::motion::error::MotionError;
use crate::motion::station::Station;
use crate::num::hints::rarely;
use crate::num::{Q24, Scalar, describe};
use crate::route::{RawRoute, Route};
use crate::track::Track;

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
    pub(super) keys: &'a [Key<S, V>],
    pub(super) is_smooth: bool,
}

describe!([S: Scalar, V] Profile['_, S, V], |it| { keys: it.keys, smooth: it.is_smooth });

impl<'a, S: Scalar, V: ProfileValue<S>> Profile<'a, S, V> {
    /// A profile of these keys, in order along the route. Two at one place make a jump.
    pub const fn new(keys: &'a [Key<S, V>]) -> Self {
        Self { keys, is_smooth: false }
    }

    /// The same profile, with a curve in place of each straight line from one key to the next. It has no kink at a key, and never
    /// goes beyond the two keys that it is between. Keys that are held or eased stay so.
    #[must_use]
    pub const fn smooth(self) -> Self {
        Self { is_smooth: true, ..self }
    }

    /// The value at a distance, which goes round a closed route's seam and is held to an open one's ends.
    #[inline]
    pub fn value(&self, route: impl Route<Scalar = S>, distance: S) -> V {
        match self.on_track(&route, distance.to_raw()) {
            Some((track, distance)) => self.value_along(&track, distance),
            None => self.value_along(&route, distance.to_raw()),
        }
    }

    /// If its keys are markers, and the route is a view that moves them: the track, and its distance for one of the view's.
    #[inline(always)]
    pub(super) fn on_track<'r, R: RawRoute>(
        &self,
        route: &'r R,
        distance: i32,
    ) -> Option<(Track<'r, S>, i32)> {
        if R::IS_BARE || !self.keys.first()?.is_marker || !route.marker_map().moves_markers() {
            return None;
        }
        rarely();
        let view = route.part_at(0)?.placed?;
        let distance =
            if distance == route.raw_length() { distance } else { route.raw_wrap(distance) };
        Some((Track::new(view.track), view.map.to_track(distance)))
    }

    #[inline(always)]
    fn value_along(&self, route: &impl RawRoute, distance: i32) -> V {
        if self.is_smooth {
            rarely();
            if let Some(value) = self.smoothed(route, distance) {
                return value;
            }
        }
        let Some((span, into)) = Span::at(self.keys, route, distance) else {
            return V::default();
        };
        let (Some(next), Some(easing)) = (span.next, &span.key.easing) else {
            return span.key.value;
        };
        let t = Q24::ratio(into, span.length);
        if easing.is_linear() {
            return span.key.value.blend_within(next.value, t);
        }
        span.key.value.blend(next.value, easing.apply(S::from_q24(t.to_bits() as u32)))
    }

    /// The value of a smooth profile, unless it is held or eased there.
    #[inline(never)]
    fn smoothed(&self, route: &impl RawRoute, distance: i32) -> Option<V> {
        let (span, into) = Span::at(self.keys, route, distance)?;
        let value =
            |_| Surroundings::of(self.keys, route, &span).value(Q24::ratio(into, span.length));
        span.easing().filter(|easing| easing.is_linear()).map(value)
    }

    /// Whether its keys suit a route. [`value`](Self::value) gives some value even if they do not.
    ///
    /// # Errors
    /// Names the first key that is out of order, or at no place on the route.
    pub fn check(&self, route: impl Route<Scalar = S>) -> Result<(), MotionError> {
        match self.on_track(&route, 0) {
            Some((track, _)) => self.check_along(&track),
            None => self.check_along(&route),
        }
    }

    fn check_along(&self, route: &impl RawRoute) -> Result<(), MotionError> {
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
            if core::mem::replace(&mut reached, place.on(route)) > reached {
                return Err(MotionError::KeyOutOfOrder { key });
            }
        }
        Ok(())
    }
}
