//! What followers and timelines ride.

use super::RoutePoint;
use super::fingerprint::fingerprint;
use super::placement::Placement;
use super::query::{RawRoutePoint, Shape};
use crate::geom::{Point, Vec2};
use crate::geom::{Pose, RawPose};
use crate::num::int::clamp;
use crate::num::{Kernels, Scalar, Spacing};
use crate::track::piece::Spot;
use crate::track::raw::{RawTrack, spot_near};

/// A hint that names no piece.
pub(crate) const NO_HINT: u32 = u32::MAX;

/// A shape to move along by distance: a [`Track`](crate::Track), a `TrackBuf`, a [`Placed`](crate::Placed) view, or a reference to one.
/// It is sealed.
///
/// ```
/// use curveride::{Path, Route, TrackBuf};
///
/// let mut path = Path::<f32, 2>::new((0, 0));
/// path.line_to((30, 0))?;
/// path.line_to((30, 40))?;
/// let baked: TrackBuf<f32, 2> = path.bake()?;
/// assert_eq!(baked.waypoint(1), Some(30.0));
/// let dots: Vec<_> = baked.poses(3).map(|pose| pose.position.pixel()).collect();
/// assert_eq!(dots, [(0, 0), (30, 5), (30, 40)]);
/// # Ok::<(), curveride::BakeError>(())
/// ```
#[expect(private_bounds, reason = "the raw side seals the trait and stays free to change")]
pub trait Route: RawRoute {
    /// The type of its coordinates and distances.
    type Scalar: Scalar;

    /// The distance from start to end.
    fn length(&self) -> Self::Scalar {
        Kernels::from_raw(self.raw_length())
    }

    /// The pose at a distance from the start, which is held to the ends.
    ///
    /// On a corner the heading is the outgoing one, and at the very end the incoming one.
    fn pose(&self, distance: Self::Scalar) -> Pose<Self::Scalar> {
        self.raw_pose(distance.to_raw()).typed()
    }

    /// `count` poses at equal distances, both ends among them. A count of 1 gives the start.
    fn poses(&self, count: usize) -> impl ExactSizeIterator<Item = Pose<Self::Scalar>> + Clone {
        let mut hint = 0;
        Spacing::new(self.raw_length() as u32, count)
            .map(move |distance| self.locate(distance as i32, &mut hint).typed())
    }

    /// How many waypoints it has: the start, and the end of each segment.
    fn waypoint_count(&self) -> usize {
        usize::from(self.last_waypoint()).saturating_add(1)
    }

    /// The distance of a waypoint from the start, if there is one with this number.
    fn waypoint(&self, number: usize) -> Option<Self::Scalar> {
        let number = u16::try_from(number).ok().filter(|&number| number <= self.last_waypoint())?;
        Some(Kernels::from_raw(self.raw_waypoint(number)))
    }

    /// Whether it ends exactly where it starts. A lane goes by its centre line.
    fn is_closed(&self) -> bool {
        let track = self.raw_track();
        track.start() == track.ending.position
    }

    /// A digest of its poses, its waypoints and [`MOTION_VERSION`](crate::MOTION_VERSION), the same on every machine and in
    /// both scalars. Peers compare it before a match, to be sure that they ride the same route by the same rules.
    fn fingerprint(&self) -> u32 {
        fingerprint(&Shape::of(self))
    }

    /// The point of the route nearest to `point`, within the tolerance. It looks at every piece.
    ///
    /// ```
    /// use curveride::{Path, Route, Side, TrackBuf};
    ///
    /// let mut path = Path::<f32, 1>::new((0, 0));
    /// path.line_to((100, 0))?;
    /// let road: TrackBuf<f32, 1> = path.bake()?;
    /// let found = road.nearest((30, 8));
    /// assert_eq!((found.distance, found.gap, found.side), (30.0, 8.0, Side::Right));
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    fn nearest(&self, point: impl Into<Vec2<Self::Scalar>>) -> RoutePoint<Self::Scalar> {
        Shape::of(self).nearest(point.into().to_raw()).typed()
    }

    /// The nearest point to `point` among those within `reach` of the distance `hint`, round the seam if the route is closed.
    ///
    /// Give the last frame's distance as the hint, and the answer stays on its branch where the route crosses itself. Its
    /// cost depends on `reach`, not on the route's length.
    ///
    /// ```
    /// use curveride::{Path, Route, Spline, SplineKind, TrackBuf};
    ///
    /// let bow = [(0, 0), (100, 100), (100, 0), (0, 100)];
    /// let road: TrackBuf<f32, 3> = Path::<f32, 3>::from_segments(Spline::new(SplineKind::Polyline, &bow))?.bake()?;
    /// assert_eq!(road.nearest((51.0, 49.5)).distance.round(), 311.0);
    /// assert_eq!(road.nearest_within((51.0, 49.5), 70.0, 20.0).distance.round(), 71.0);
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    fn nearest_within(
        &self,
        point: impl Into<Vec2<Self::Scalar>>,
        hint: Self::Scalar,
        reach: Self::Scalar,
    ) -> RoutePoint<Self::Scalar> {
        Shape::of(self).nearest_within(point.into().to_raw(), hint.to_raw(), reach.to_raw()).typed()
    }

    /// The first point at which the line segment from `from` to `to` meets the route. Touching counts, and a segment that has
    /// no length or is not finite meets nothing.
    ///
    /// ```
    /// use curveride::{Path, Route, TrackBuf};
    ///
    /// let mut path = Path::<f32, 1>::new((0, 100));
    /// path.quad_to((50, 0), (100, 100))?;
    /// let hill: TrackBuf<f32, 16> = path.bake()?;
    /// let hit = hill.first_crossing((50, 0), (50, 160)).unwrap();
    /// assert_eq!(hit.pose.position.pixel(), (50, 50));
    /// assert_eq!(hill.first_crossing((0, 40), (100, 40)), None);
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    fn first_crossing(
        &self,
        from: impl Into<Vec2<Self::Scalar>>,
        to: impl Into<Vec2<Self::Scalar>>,
    ) -> Option<RoutePoint<Self::Scalar>> {
        let (from, to) = (from.into(), to.into());
        if !(from.is_finite() && to.is_finite()) {
            return None;
        }
        let (from, to) = (from.to_raw(), from.reach_toward(to).0.to_raw());
        Shape::of(self).first_crossing(from, to).map(RawRoutePoint::typed)
    }

    /// One over the radius of the turn at a distance, which is held to the ends. It is positive in a turn to the right,
    /// with y down, and 0 on a line. A corner does not count.
    ///
    /// On random curves, half of the answers are within 0.2% of the true value and nine in ten within 5%. The worst, on a
    /// short segment that bends only at its ends, are off by under 60% of that segment's greatest curvature.
    ///
    /// ```
    /// use curveride::{Path, Route, TrackBuf};
    ///
    /// let mut path = Path::<f32, 8>::new((50, 0));
    /// path.arc_around((0, 0), 0.5)?;
    /// let bend: TrackBuf<f32, 16> = path.bake()?;
    /// assert_eq!((1.0 / bend.curvature(60.0)).round(), 50.0);
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    fn curvature(&self, distance: Self::Scalar) -> Self::Scalar {
        Kernels::from_raw(Shape::of(self).curvature(distance.to_raw()))
    }
}

/// The raw side of a route. A *hint* is a guess at the index of the piece in question; a wrong one changes no result.
pub(crate) trait RawRoute {
    /// The track under it.
    fn raw_track(&self) -> RawTrack<'_>;

    /// How that track is placed. A constant `None` keeps that code out of programs that place nothing.
    #[inline(always)]
    fn placement(&self) -> Option<&Placement> {
        None
    }

    /// The first half of an ordinary step: the spot at a distance, if the hint leads straight to it.
    ///
    /// Neither half calls anything, so both inline into ARM code.
    #[inline(always)]
    fn spot(&self, distance: i32, hint: &mut u32) -> Option<Spot<'_>> {
        let pieces = self.raw_track().pieces;
        match self.placement() {
            Some(placement) => placement.spot(pieces, distance, hint),
            None => spot_near(pieces, distance, hint),
        }
    }

    /// The second half.
    #[inline(always)]
    fn pose_at(&self, spot: Spot<'_>) -> RawPose {
        match self.placement() {
            Some(placement) => placement.orient_quickly(spot.pose()),
            None => spot.pose(),
        }
    }

    #[inline(always)]
    fn raw_length(&self) -> i32 {
        match self.placement() {
            Some(placement) => placement.length,
            None => self.raw_track().ending.length,
        }
    }

    /// The pose at a distance, held to the ends. Leaves the index of its piece in `hint`.
    #[inline]
    fn locate(&self, distance: i32, hint: &mut u32) -> RawPose {
        match self.placement() {
            Some(placement) => placement.locate(&self.raw_track(), distance, hint),
            None => self.raw_track().locate(distance, hint),
        }
    }

    /// As [`locate`](Self::locate), but it carries straight on past either end.
    fn locate_beyond(&self, distance: i32, hint: &mut u32) -> RawPose {
        let held = clamp(distance, 0, self.raw_length());
        let pose = self.locate(held, hint);
        if held == distance { pose } else { pose.carried_on(distance.wrapping_sub(held)) }
    }

    #[inline]
    fn raw_pose(&self, distance: i32) -> RawPose {
        self.locate(distance, &mut { NO_HINT })
    }

    /// From the start to the end.
    fn displacement(&self) -> Point {
        let track = self.raw_track();
        match self.placement() {
            Some(_) => self.raw_pose(i32::MAX).position - self.raw_pose(0).position,
            None => track.ending.position - track.start(),
        }
    }

    #[inline]
    fn last_waypoint(&self) -> u16 {
        self.raw_track().ending.last_waypoint
    }

    /// The distance of a waypoint; the length, for one that the route does not have.
    fn raw_waypoint(&self, number: u16) -> i32 {
        match self.placement() {
            Some(placement) => placement.waypoint(&self.raw_track(), number),
            None => self.raw_track().waypoint(number),
        }
    }

    /// Whether `low..=high` is surely inside the hinted piece, and so holds no waypoint.
    #[inline]
    fn is_inside(&self, low: i32, high: i32, hint: u32) -> bool {
        let (low, high) =
            self.placement().map_or((low, high), |placement| placement.track_range(low, high));
        self.raw_track().is_inside(low, high, hint)
    }
}

impl<R: Route> Route for &R {
    type Scalar = R::Scalar;
}

impl<R: RawRoute> RawRoute for &R {
    #[inline(always)]
    fn raw_track(&self) -> RawTrack<'_> {
        R::raw_track(self)
    }

    #[inline(always)]
    fn placement(&self) -> Option<&Placement> {
        R::placement(self)
    }
}
