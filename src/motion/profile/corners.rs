//! The speeds at which a car can take a route's bends.

use super::key::Key;
use super::keyed::Profile;
use super::span::Span;
use crate::geom::Angle;
use crate::motion::error::MotionError;
use crate::num::int::{clamp, div_rem, mul_wide, sqrt};
use crate::num::{NoOverflow, RAW_ONE, Scalar, Spacing};
use crate::route::{Bend, RawRoute, Route, SMOOTH_TURN, for_each_bend};

impl<'a, S: Scalar> Profile<'a, S> {
    /// Fills `keys`, evenly along a route, with speeds at which a car can take its bends and corners.
    ///
    /// A car that [steps at](crate::Follower::step_at) them goes no faster than `top_speed`. In a frame, its speed changes by
    /// no more than `braking`, up or down, and turning changes its velocity by no more than `grip`. That holds round a closed
    /// route's seam too. With more keys it keeps closer to those limits.
    ///
    /// ```
    /// use curveride::{Arc, Key, Path, Profile, TrackBuf};
    ///
    /// let ring: TrackBuf<f32, 16> = Path::<f32, 8>::from_segments(Arc::circle((0, 0), 90.0))?.bake()?;
    /// let mut keys = [Key::at_end(0.0); 32];
    /// let speeds = Profile::for_corners(&mut keys, &ring, 5.0, 0.1, 0.05)?;
    /// assert_eq!(speeds.value(&ring, 100.0).round(), 3.0); // the root of grip times radius
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there are under two keys, or a limit is not over 0.
    pub fn for_corners(
        keys: &'a mut [Key<S>],
        route: impl Route<Scalar = S>,
        top_speed: S,
        grip: S,
        braking: S,
    ) -> Result<Self, MotionError> {
        let [top_speed, grip, braking] = [top_speed, grip, braking].map(S::to_raw);
        if keys.len() < 2 {
            return Err(MotionError::TooFewKeys);
        }
        if top_speed.min(grip).min(braking) <= 0 {
            return Err(MotionError::NoLimit);
        }
        for (distance, key) in Spacing::new(route.raw_length() as u32, keys.len()).zip(&mut *keys) {
            *key = Key::at_distance(S::from_raw(distance as i32), S::from_raw(top_speed));
        }
        for_each_bend(&route, &mut |[from, to], bend| {
            let index =
                |distance| Span::at(keys, &route, distance).map_or(0, |(span, _)| span.index(keys));
            let (first, last) = (index(from), index(to.minus(1).max(from)).plus(1));
            let mut speed = speed_round(bend, grip).min(top_speed as u32) as i32;
            if matches!(bend, Bend::Corner(turn) if i32::from(turn.to_bits()) > SMOOTH_TURN) {
                while slides(&route, to, speed, grip) {
                    speed = speed.minus(speed / 32).minus(1);
                }
            }
            for key in keys.iter_mut().take(last.plus(1)).skip(first) {
                lower(key, speed as u32);
            }
        });
        // A slow corner may be felt right round a ring, which takes a second lap.
        for _ in 0..if route.is_ring() { 2 } else { 1 } {
            limit_change(keys.iter_mut(), &route, braking);
            limit_change(keys.iter_mut().rev(), &route, braking);
        }
        Ok(Self::new(keys))
    }
}

/// Holds a key to a raw speed, but never stops a car.
fn lower<S: Scalar>(key: &mut Key<S>, speed: u32) {
    key.value = S::from_raw(clamp(speed, 1, key.value.to_raw() as u32) as i32);
}

/// The raw speed at which a bend takes all of the `grip`.
fn speed_round(bend: Bend, grip: i32) -> u32 {
    let over = |numerator: u64, denominator: u32| div_rem(numerator, denominator).0;
    let grip = u64::from(grip.unsigned_abs()).times(RAW_ONE as u64);
    match bend {
        Bend::Curve(0) => u32::MAX,
        Bend::Curve(curvature) => sqrt(over(grip, curvature).saturating_mul(RAW_ONE as u64)),
        // The velocity changes by a chord of the circle that has the speed for its radius.
        Bend::Corner(turn) => {
            let half_chord =
                Angle::from_bits(turn.to_bits() / 2).quick_sine().to::<16>().to_bits() as u32;
            over(grip, half_chord.times(2).max(1)).min(u32::MAX.into()) as u32
        }
    }
}

/// Whether a frame on each side of a corner takes more than the `grip`, as it may if other bends are that near. All are raw.
#[inline(never)]
fn slides(route: &impl RawRoute, corner: i32, speed: i32, grip: i32) -> bool {
    let [before, at, after] = [speed.negated(), 0, speed]
        .map(|by| route.raw_pose(route.raw_wrap(corner.saturating_add(by))));
    let change = ((after.position - at.position) - (at.position - before.position)).length();
    let turn = Angle::from_bits(after.heading.steps_from(before.heading).unsigned_abs() as u16);
    // Slowing is no cure for rounding, nor for a gap or an end, so the headings must agree.
    change > (grip as u32).plus(grip as u32 / 32)
        && speed_round(Bend::Corner(turn), grip) < speed as u32
}

/// Lowers each key to what a car can reach from the one before it. On a ring, the last is at the same place as the first.
fn limit_change<'a, S: Scalar>(
    mut keys: impl Iterator<Item = &'a mut Key<S>>,
    route: &impl Route,
    braking: i32,
) {
    let Some(first) = keys.next() else { return };
    let mut before = *first;
    for key in keys {
        // A frame's move may reach into slower spans. With a slope of `braking / (speed + braking)`, it still changes by no more.
        let (slow, length) =
            (before.value.to_raw(), key.place.on(route).abs_diff(before.place.on(route)));
        let half_sum = slow.midpoint(braking);
        let square =
            (mul_wide(half_sum, half_sum) as u64).plus(u64::from(length).times(braking as u64));
        lower(
            key,
            sqrt(square)
                .saturating_add_signed(slow.minus(braking).div_floor_by::<2>())
                .saturating_sub(1)
                .max(slow as u32),
        );
        before = *key;
    }
    if route.is_ring() {
        lower(first, before.value.to_raw() as u32);
    }
}
