//! Views of a track that share its pieces.

use core::fmt;

use super::placement::{Factor, Placement};
use super::{RawRoute, Route};
use crate::geom::Pose;
use crate::geom::{Angle, Point, Vec2};
use crate::num::int::{round_shift, saturate};
use crate::num::{RAW_ONE, Scalar, Shown, describe};
use crate::track::Track;
use crate::track::raw::RawTrack;

/// A track seen moved, mirrored, turned, scaled, reversed or from a lane, with no second bake and no copy.
///
/// Start from [`Track::placed`]. Each call changes what the calls before it gave, and all give the same type, so a wave's
/// routes fit in one array. Offsets, mirrors, quarter turns and reversing are exact and nearly as quick as the track.
/// Other angles, scales and lanes multiply at each step. Positions saturate.
///
/// ```
/// use curveride::{Path, TrackBuf};
///
/// let mut path = Path::<f32, 1>::new((20, 0));
/// path.quad_to((20, 100), (100, 100))?;
/// let baked: TrackBuf<f32, 8> = path.bake()?;
/// let from_the_left = baked.track().placed();
/// let from_the_right = from_the_left.mirror_x(120.0);
/// assert_eq!(from_the_right.pose(0.0).position.pixel(), (220, 0));
/// # Ok::<(), curveride::BakeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Placed<'a, S> {
    track: Track<'a, S>,
    placement: Placement,
}

describe!([S: Scalar] Placed['_, S], |it| {
    track: it.track, start: it.pose(S::ZERO), length: Shown(it.length()),
    mirrored: it.placement.is_mirrored(), reversed: it.placement.is_reversed(),
});

/// Why a view cannot be scaled or stretched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PlaceError {
    /// An `f32` is NaN or infinite.
    NotFinite,
    /// A point or the factor is beyond ±32,767.
    OutOfRange,
    /// The scale would be 0, negative or next to nothing.
    TooSmall,
    /// The view would be longer than 32,767.
    TooLong,
    /// The shape ends where it starts, so no stretch can pull its ends apart.
    Closed,
}

impl fmt::Display for PlaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotFinite => "a number is NaN or infinite",
            Self::OutOfRange => "a point or the factor is beyond ±32,767",
            Self::TooSmall => "the scale would be 0, negative or next to nothing",
            Self::TooLong => "the view would be longer than 32,767",
            Self::Closed => "a shape that ends where it starts cannot be stretched",
        })
    }
}

impl core::error::Error for PlaceError {}

fn checked<S: Scalar>(point: Vec2<S>) -> Result<Point, PlaceError> {
    match point.to_raw() {
        _ if !point.is_finite() => Err(PlaceError::NotFinite),
        raw if raw.is_within_limits() => Ok(raw),
        _ => Err(PlaceError::OutOfRange),
    }
}

impl<'a, S: Scalar> Placed<'a, S> {
    pub(super) const fn new(track: Track<'a, S>) -> Self {
        Self { track, placement: Placement::identity(&track.raw) }
    }

    /// [`Route::length`], with no trait to import.
    #[inline]
    pub fn length(&self) -> S {
        Route::length(self)
    }

    /// [`Route::pose`], with no trait to import.
    #[inline]
    pub fn pose(&self, distance: S) -> Pose<S> {
        Route::pose(self, distance)
    }

    /// Moved by a vector.
    #[must_use]
    pub fn offset(mut self, by: impl Into<Vec2<S>>) -> Self {
        let by = by.into().to_raw();
        self.placement.shift([by.x.into(), by.y.into()]);
        self
    }

    /// With left and right swapped about the upright line at `x`.
    #[must_use]
    pub fn mirror_x(self, x: S) -> Self {
        self.about(Point::new(x.to_raw(), 0), Placement::negate_x).0
    }

    /// With up and down swapped about the level line at `y`.
    #[must_use]
    pub fn mirror_y(self, y: S) -> Self {
        let negate_y = |placement: &mut Placement| {
            placement.negate_x();
            placement.turn_quarter();
            placement.turn_quarter();
        };
        self.about(Point::new(0, y.to_raw()), negate_y).0
    }

    /// Turned about a point: clockwise, with y down.
    #[must_use]
    pub fn rotate(self, angle: Angle, pivot: impl Into<Vec2<S>>) -> Self {
        self.about(pivot.into().to_raw(), |placement| placement.rotate(angle)).0
    }

    /// Travelled from the other end, whose waypoint is now number 0.
    #[must_use]
    pub fn reverse(mut self) -> Self {
        self.placement.reverse();
        self
    }

    /// Moved to the right of the direction of travel, with y down, or to the left if `offset` is negative.
    ///
    /// Distances stay those of the centre line, so followers in different lanes keep abreast, and the outer one moves
    /// faster in a bend. A lane jumps at a corner.
    #[must_use]
    pub fn lane(mut self, offset: S) -> Self {
        self.placement.step_sideways(offset.to_raw());
        self
    }

    /// Scaled about a point, by a factor taken to 1/65,536. The length and the tolerance scale with it, and a follower's speed does not.
    ///
    /// # Errors
    /// If the factor is not positive, or the view would be too long.
    pub fn scale(self, factor: S, pivot: impl Into<Vec2<S>>) -> Result<Self, PlaceError> {
        let factor = checked(Vec2::new(factor, S::ZERO))?.x.max(0);
        self.scale_by(factor as u32, RAW_ONE as u32, checked(pivot.into())?)
    }

    /// Turned, scaled and moved so that it starts at `from` and ends at `to`.
    ///
    /// # Errors
    /// If the shape is closed, the two points are the same, or the view would be too long.
    pub fn stretch(
        self,
        from: impl Into<Vec2<S>>,
        to: impl Into<Vec2<S>>,
    ) -> Result<Self, PlaceError> {
        let (from, to) = (checked(from.into())?, checked(to.into())?);
        let (chord, wanted) = (self.displacement(), to - from);
        if chord == Point::ZERO {
            return Err(PlaceError::Closed);
        }
        if !wanted.is_within_limits() {
            return Err(PlaceError::TooLong);
        }
        // Projecting on the unit vectors gives lengths with more bits than a raw number has.
        let (old, new) = (chord.unit(), wanted.unit());
        let (old_length, new_length) = (chord.dot(old) as u64, wanted.dot(new) as u64);
        let spare = 32_u32.saturating_sub((old_length | new_length).leading_zeros());
        let mut view =
            self.scale_by((new_length >> spare) as u32, (old_length >> spare) as u32, Point::ZERO)?;
        let turn = |part| saturate(round_shift(part, 30));
        view.placement.rotate_toward(Point::new(turn(old.dot(new)), turn(old.cross(new))));
        view.placement.start_at(&view.track.raw, from);
        Ok(view)
    }

    fn scale_by(self, numerator: u32, denominator: u32, pivot: Point) -> Result<Self, PlaceError> {
        let out_of_range =
            if numerator > denominator { PlaceError::TooLong } else { PlaceError::TooSmall };
        let factor = Factor::ratio(numerator, denominator).ok_or(out_of_range)?;
        match self.about(pivot, |placement| placement.scale(factor)) {
            (_, None) => Err(out_of_range),
            (view, _) if view.placement.is_too_long() => Err(PlaceError::TooLong),
            (view, _) => Ok(view),
        }
    }

    /// Makes a change that works about the origin work about `pivot`.
    fn about<T>(mut self, pivot: Point, change: impl FnOnce(&mut Placement) -> T) -> (Self, T) {
        let [x, y] = [i64::from(pivot.x), i64::from(pivot.y)];
        self.placement.shift([-x, -y]);
        let outcome = change(&mut self.placement);
        self.placement.shift([x, y]);
        (self, outcome)
    }
}

impl<S: Scalar> Route for Placed<'_, S> {
    type Scalar = S;
}

impl<S> RawRoute for Placed<'_, S> {
    #[inline(always)]
    fn raw_track(&self) -> RawTrack<'_> {
        self.track.raw
    }

    #[inline(always)]
    fn placement(&self) -> Option<&Placement> {
        Some(&self.placement)
    }
}
