//! Views of a track that share its pieces.

use super::distance::Exact;
use core::marker::PhantomData;

use super::inherent::impl_route;
use super::marker_map::MarkerMap;
use super::part::{Part, RawPlaced};
use super::transform::Transform;
use super::view::{View, ViewMap};
use super::window::Window;
use super::{Cursor, Facing, PlaceError, RawRoute};
use crate::geom::{Angle, IntoVec2, Point, RawPose, Vec2};
use crate::num::int::{round_shift, saturate};
use crate::num::{Decimal, Float, NoOverflow, RAW_LIMIT, RAW_ONE, Scalar, describe};
use crate::track::Track;
use crate::track::raw::{Ending, RawTrack};

/// A track seen moved, mirrored, turned, scaled, reversed, sliced or from a lane, with no second bake and no copy.
///
/// Start from [`Track::placed`]. Each call changes what the calls before it gave, and all give the same type, so a wave's
/// routes fit in one array. Offsets, mirrors, quarter turns, reversing and slicing are exact. Positions saturate.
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
pub struct Placed<'a, S> {
    pub(super) raw: RawPlaced<'a>,
    scalar: PhantomData<S>,
}

describe!([S: Scalar] Placed['_, S], |it| {
    track: Track::<S>::new(it.raw.track), start: it.pose(S::ZERO), length: Decimal(it.length()),
    mirrored: it.raw.map.transform.is_mirrored(), reversed: it.raw.map.transform.is_reversed,
});

fn checked<S: Scalar>(point: Vec2<S>) -> Result<Point, PlaceError> {
    match point.to_raw() {
        _ if !point.is_finite() => Err(PlaceError::NotFinite),
        raw if raw.is_within_limits() => Ok(raw),
        _ => Err(PlaceError::OutOfRange),
    }
}

impl<'a, S: Scalar> Placed<'a, S> {
    pub(super) const fn new(track: Track<'a, S>) -> Self {
        let window = Window::whole(&track.raw);
        Self::from_parts(track.raw, Transform::IDENTITY, window, window.span())
    }

    /// Moved by a vector.
    #[must_use]
    pub fn offset(self, by: impl IntoVec2<S>) -> Self {
        self.offset_raw(by.into().to_raw())
    }

    /// With left and right swapped about the upright line at `x`.
    #[must_use]
    pub fn mirror_x(self, x: S) -> Self {
        self.mirror_x_raw(x.to_raw())
    }

    /// With up and down swapped about the level line at `y`.
    #[must_use]
    pub fn mirror_y(self, y: S) -> Self {
        self.mirror_y_raw(y.to_raw())
    }

    /// [`offset`](Self::offset) by whole numbers, for a `const` or a `static`.
    #[must_use]
    pub const fn offset_int(self, x: i32, y: i32) -> Self {
        self.offset_raw(Point::new(x.saturating_mul(RAW_ONE), y.saturating_mul(RAW_ONE)))
    }

    /// [`mirror_x`](Self::mirror_x) at a whole number, for a `const` or a `static`.
    ///
    /// ```
    /// use curveride::{I16F16, Placed, Track};
    ///
    /// const fn from_the_right(swoop: Track<'static, I16F16>) -> Placed<'static, I16F16> {
    ///     swoop.placed().mirror_x_int(120).offset_int(0, 16).reverse()
    /// }
    /// ```
    #[must_use]
    pub const fn mirror_x_int(self, x: i32) -> Self {
        self.mirror_x_raw(x.saturating_mul(RAW_ONE))
    }

    /// [`mirror_y`](Self::mirror_y) at a whole number, for a `const` or a `static`.
    #[must_use]
    pub const fn mirror_y_int(self, y: i32) -> Self {
        self.mirror_y_raw(y.saturating_mul(RAW_ONE))
    }

    /// Turned about a point: clockwise, with y down.
    #[must_use]
    pub fn rotate(self, angle: Angle, pivot: impl IntoVec2<S>) -> Self {
        let start = self.raw.track.start();
        let turn = |transform: &mut Transform| transform.rotate(angle, start);
        self.transformed(self.about(pivot.into().to_raw(), turn).0)
    }

    /// Travelled from the other end, whose waypoint is now number 0.
    #[must_use]
    pub const fn reverse(self) -> Self {
        let mut transform = self.raw.map.transform;
        transform.reverse();
        self.transformed(transform)
    }

    /// Moved to the right of the direction of travel, with y down, or to the left if `offset` is negative.
    ///
    /// Distances stay those of the centre line, so followers in different lanes keep abreast, and the outer one moves
    /// faster in a bend. A lane jumps at a corner. An offset of up to 16 is kept within 1%; a wider one is exact, and on a curve several times slower.
    #[must_use]
    pub fn lane(self, offset: S) -> Self {
        let mut transform = self.raw.map.transform;
        transform.step_sideways(offset.to_raw());
        self.transformed(transform)
    }

    /// The part between two distances, which are held to the ends. Its own distances start at 0, and its waypoints are its
    /// two ends and those strictly between.
    ///
    /// If `from` is beyond `to`, the slice of a whole closed track crosses the seam, which is one waypoint. Any other is empty.
    ///
    /// ```
    /// use curveride::{Path, Route, Spline, SplineKind, TrackBuf};
    ///
    /// let square = Spline::new(SplineKind::Polyline, &[(0, 0), (50, 0), (50, 50), (0, 50)]).closed();
    /// let baked: TrackBuf<f32, 4> = Path::<f32, 4>::from_segments(square)?.bake()?;
    /// let round_the_seam = baked.track().placed().slice(180.0, 30.0);
    /// assert_eq!((round_the_seam.length(), round_the_seam.waypoint(1)), (50.0, Some(20.0)));
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    #[must_use]
    pub fn slice(self, from: S, to: S) -> Self {
        let (track, ViewMap { transform, window, .. }) = (&self.raw.track, self.raw.map);
        let [from, to] = [from, to].map(|distance| {
            self.raw.map.to_track_exactly(
                track,
                self.to_exact(distance.to_raw()).into_route(),
                &mut { Cursor::UNKNOWN },
            )
        });
        let (low, high) = if transform.is_reversed { (to, from) } else { (from, to) };
        let length = track.exact_length();
        let (low, high) = match low > high {
            false => (low, high),
            true if track.ends_meet() && window.span() == length => (low.minus(length), high),
            true => (from, from),
        };
        // All of it may lie in the lap before.
        let lap = if high < 0 { length } else { 0 };
        Self::with(self.raw.track, transform, Window::slice(track, low.plus(lap), high.plus(lap)))
    }

    /// Scaled about a point, by a factor taken to 1/65,536. The length and the tolerance scale with it, and a follower's speed does not.
    ///
    /// # Errors
    /// If the factor is not positive, or the view would be too long.
    pub fn scale(self, factor: S, pivot: impl IntoVec2<S>) -> Result<Self, PlaceError> {
        let factor = checked(Vec2::new(factor, S::ZERO))?.x.max(0);
        self.scale_by(factor as u32, RAW_ONE as u32, checked(pivot.into())?)
    }

    /// Turned, scaled and moved so that it starts at `from` and ends at `to`.
    ///
    /// # Errors
    /// If the shape is closed, the two points are the same, or the view would be too long.
    pub fn stretch(self, from: impl IntoVec2<S>, to: impl IntoVec2<S>) -> Result<Self, PlaceError> {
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
        let spare = u32::BITS.saturating_sub((old_length | new_length).leading_zeros());
        let [new_length, old_length] = [new_length, old_length].map(|it| it.div_pow2(spare) as u32);
        let mut transform = self.scale_by(new_length, old_length, Point::ZERO)?.raw.map.transform;

        let [cos, sin] = [old.dot(new), old.cross(new)].map(|part| saturate(round_shift(part, 30)));
        transform.rotate_toward(Point::new(cos, sin), self.raw.track.start());
        transform.offset = [0; 2];
        let view = Self::with(self.raw.track, transform, self.raw.map.window);
        let start = view.raw_pose(0).position;
        transform.translate([from.x, from.y].map(i64::from));
        transform.translate([start.x, start.y].map(|part| i64::from(part).negated()));
        Ok(view.transformed(transform))
    }

    fn scale_by(self, numerator: u32, denominator: u32, pivot: Point) -> Result<Self, PlaceError> {
        let out_of_range =
            if numerator > denominator { PlaceError::TooLong } else { PlaceError::TooSmall };
        let factor = Float::ratio(numerator, denominator).and_then(Float::in_range);
        let start = self.raw.track.start();
        let (transform, scaled) = self.about(pivot, |transform| transform.scale(factor?, start));
        scaled.ok_or(out_of_range)?;
        Self::with(self.raw.track, transform, self.raw.map.window).unless_too_long()
    }

    #[inline(always)]
    pub(super) fn view(&self) -> View<'_> {
        View { track: self.raw.track, map: Some(&self.raw.map) }
    }

    #[inline(always)]
    pub(super) const fn part(&self, start: i32) -> Part<'_> {
        Part {
            bare: RawTrack { pieces: &[], ending: Ending::EMPTY },
            placed: Some(&self.raw),
            start,
        }
    }

    /// Where it would start and end with no lane.
    pub(super) fn centre_line_ends(&self) -> [Point; 2] {
        let mut transform = self.raw.map.transform;
        transform.lane = 0;
        let centre = self.transformed(transform);
        [0, i32::MAX].map(|distance| centre.raw_pose(distance).position)
    }

    pub(super) fn unless_too_long(self) -> Result<Self, PlaceError> {
        if self.raw.map.length > RAW_LIMIT { Err(PlaceError::TooLong) } else { Ok(self) }
    }

    pub(super) fn with(track: RawTrack<'a>, transform: Transform, window: Window) -> Self {
        Self::from_parts(track, transform, window, transform.scaled(window.span()))
    }

    const fn from_parts(
        track: RawTrack<'a>,
        transform: Transform,
        window: Window,
        length: i32,
    ) -> Self {
        let map = ViewMap::new(&track, transform, window, length);
        Self { raw: RawPlaced { map, track }, scalar: PhantomData }
    }

    /// With another transform of the same scale.
    const fn transformed(self, transform: Transform) -> Self {
        let ViewMap { window, length, .. } = self.raw.map;
        Self::from_parts(self.raw.track, transform, window, length)
    }

    const fn offset_raw(self, by: Point) -> Self {
        let mut transform = self.raw.map.transform;
        transform.translate([by.x as i64, by.y as i64]);
        self.transformed(transform)
    }

    const fn mirror_x_raw(self, x: i32) -> Self {
        let mut transform = self.raw.map.transform;
        transform.negate_x();
        transform.translate([2 * x as i64, 0]);
        self.transformed(transform)
    }

    const fn mirror_y_raw(self, y: i32) -> Self {
        let mut transform = self.raw.map.transform;
        transform.negate_y();
        transform.translate([0, 2 * y as i64]);
        self.transformed(transform)
    }

    /// Its transform after a `change` that works about the origin, made about `pivot` instead.
    fn about<T>(&self, pivot: Point, change: impl FnOnce(&mut Transform) -> T) -> (Transform, T) {
        let (mut transform, [x, y]) = (self.raw.map.transform, [pivot.x, pivot.y].map(i64::from));
        transform.translate([-x, -y]);
        let outcome = change(&mut transform);
        transform.translate([x, y]);
        (transform, outcome)
    }
}

impl_route!([S: Scalar] Placed<'_, S>);

impl<S: Scalar> RawRoute for Placed<'_, S> {
    const ROUNDS_TO_F32: bool = !S::IS_RAW;

    #[inline(always)]
    fn exact_length(&self) -> i32 {
        self.raw.map.length
    }

    #[inline(always)]
    fn last_waypoint(&self) -> u16 {
        self.raw.map.window.last_waypoint
    }

    #[inline(always)]
    fn exact_waypoint(&self, number: u16) -> Exact {
        Exact::at(self.raw.map.waypoint(&self.raw.track, number))
    }

    #[inline(always)]
    fn ends_meet(&self) -> bool {
        self.raw.map.window.ends_meet
    }

    #[inline(always)]
    fn exact_pose(&self, distance: Exact, facing: Facing, cursor: &mut Cursor) -> RawPose {
        self.raw.map.pose(&self.raw.track, distance.into_route(), facing, cursor)
    }

    #[inline(always)]
    fn parts(&self) -> impl Iterator<Item = (Exact, View<'_>)> + Clone {
        core::iter::once((Exact::START, self.view()))
    }

    #[inline(always)]
    fn part_at(&self, _: i32) -> Option<Part<'_>> {
        Some(self.part(0))
    }

    #[inline(always)]
    fn marker_map(&self) -> MarkerMap {
        self.raw.map.marker_map(&self.raw.track, Self::ROUNDS_TO_F32)
    }

    #[inline(always)]
    fn is_inside_piece(&self, low: i32, high: i32, cursor: Cursor) -> bool {
        self.raw.map.is_inside_piece(&self.raw.track, [low, high], cursor)
    }
}
