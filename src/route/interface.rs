//! What followers and timelines ride.

#[cfg(feature = "embedded-graphics")]
use embedded_graphics_core::{Pixel, draw_target::DrawTarget};

use super::fingerprint::fingerprint;
use super::{Cursor, Facing, RawRoute, RoutePoint, Side, query};
use crate::geom::{Bounds, IntoVec2, Pose, Vec2};
use crate::mesh::{Band, Mesh};
use crate::num::int::{clamp, div_round};
use crate::num::{Kernels, NoOverflow, Q16, RAW_ONE, Scalar, Spacing};
#[cfg(feature = "heapless")]
use crate::path::{Path, PathError};

/// A shape to move along by distance: a [`Track`](crate::Track), a `TrackBuf`, a [`Placed`](crate::Placed) view, a
/// [`Chain`](crate::Chain), or a reference to one. It is sealed.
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

    /// The pose at a distance from the start. Beyond the ends, it goes round a closed route and is held to an open one.
    ///
    /// On a corner the heading is the outgoing one, and at the very end the incoming one.
    fn pose(&self, distance: Self::Scalar) -> Pose<Self::Scalar> {
        self.raw_pose(onto(self, distance.to_raw())).typed()
    }

    /// `count` poses at equal distances, both ends among them. A count of 1 gives the start.
    fn poses(&self, count: usize) -> impl ExactSizeIterator<Item = Pose<Self::Scalar>> + Clone {
        let mut cursor = Cursor::START;
        Spacing::new(self.raw_length() as u32, count)
            .map(move |distance| self.locate(distance as i32, Facing::Forward, &mut cursor).typed())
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

    /// Whether it ends exactly where it starts. A lane goes by its centre line, and a [chain](crate::Chain) may have a small gap there.
    fn is_closed(&self) -> bool {
        self.ends_meet()
    }

    /// The last waypoint at or before a distance, and how far it is from there to the next: from 0 up to 1.
    ///
    /// The distance is taken as [`pose`](Self::pose) takes it, and the very end gives the last waypoint and 0.
    ///
    /// ```
    /// use curveride::{Path, Route, Spline, SplineKind, TrackBuf};
    ///
    /// let corner = Spline::new(SplineKind::Polyline, &[(0, 0), (30, 0), (30, 40)]);
    /// let road: TrackBuf<f32, 2> = Path::<f32, 2>::from_segments(corner)?.bake()?;
    /// assert_eq!(road.span_at(40.0), (1, 0.25));
    /// assert_eq!(road.distance_at(1, 0.25), 40.0);
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    fn span_at(&self, distance: Self::Scalar) -> (usize, Self::Scalar) {
        let distance = onto(self, distance.to_raw());
        let number = self.waypoint_before(distance);
        let (from, to) = (self.raw_waypoint(number), self.raw_waypoint(number.saturating_add(1)));
        let share =
            div_round(i64::from(distance.minus(from)).times(RAW_ONE.into()), to.abs_diff(from));
        (number.into(), Kernels::from_raw((share as i32).min(RAW_ONE - 1)))
    }

    /// The distance that is a `fraction` of the way from a waypoint to the next: the inverse of [`span_at`](Self::span_at).
    ///
    /// The fraction is held to 0..=1, and a waypoint that the route does not have is its end.
    fn distance_at(&self, waypoint: usize, fraction: Self::Scalar) -> Self::Scalar {
        let number = u16::try_from(waypoint).unwrap_or(u16::MAX);
        let (from, to) = (self.raw_waypoint(number), self.raw_waypoint(number.saturating_add(1)));
        let share = Q16::from_bits(clamp(fraction.to_raw(), 0, RAW_ONE));
        Kernels::from_raw(from.plus(to.minus(from) * share))
    }

    /// A distance brought onto the route: round the seam if it is closed, so that the length gives 0, and otherwise held
    /// to the ends.
    fn wrap(&self, distance: Self::Scalar) -> Self::Scalar {
        let wrapped = Kernels::from_raw(self.raw_wrap(distance.to_raw()));
        // An `f32` may round up onto the seam.
        let is_on_seam = !Self::Scalar::IS_RAW && wrapped == self.length() && self.ends_meet();
        if is_on_seam { Scalar::ZERO } else { wrapped }
    }

    /// How far `to` is ahead of `from`, or behind it if negative. Both go through [`wrap`](Self::wrap). On a closed route
    /// it is the shorter way round, and forward if the two are equal.
    ///
    /// ```
    /// use curveride::{Path, Route, Spline, SplineKind, TrackBuf};
    ///
    /// let square = Spline::new(SplineKind::Polyline, &[(0, 0), (50, 0), (50, 50), (0, 50)]).closed();
    /// let ring: TrackBuf<f32, 4> = Path::<f32, 4>::from_segments(square)?.bake()?;
    /// assert_eq!((ring.wrap(-10.0), ring.delta(190.0, 5.0), ring.delta(5.0, 190.0)), (190.0, 15.0, -15.0));
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    fn delta(&self, from: Self::Scalar, to: Self::Scalar) -> Self::Scalar {
        Kernels::from_raw(self.raw_delta(from.to_raw(), to.to_raw()))
    }

    /// A digest of its poses, its waypoints and [`MOTION_VERSION`](crate::MOTION_VERSION), the same on every machine and in
    /// both scalars. Peers compare it before a match, to be sure that they ride the same route by the same rules.
    fn fingerprint(&self) -> u32 {
        fingerprint(self)
    }

    /// The point of the route nearest to `point`, within the tolerance plus 1/2,048 of a lane's offset. It looks at every piece.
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
    fn nearest(&self, point: impl IntoVec2<Self::Scalar>) -> RoutePoint<Self::Scalar> {
        query::nearest(self, point.into().to_raw())
    }

    /// The nearest point to `point` among those within `reach` of the distance `hint`, round the seam if the route is closed.
    ///
    /// Give the last frame's distance as the hint, and the answer stays on its branch where the route crosses itself. It goes
    /// beyond `reach` only to follow a point that has cut a corner, and where the hint is as near as any, it stays there. Its
    /// cost does not depend on the route's length.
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
        point: impl IntoVec2<Self::Scalar>,
        hint: Self::Scalar,
        reach: Self::Scalar,
    ) -> RoutePoint<Self::Scalar> {
        query::nearest_within(self, point.into().to_raw(), hint.to_raw(), reach.to_raw())
    }

    /// The first point at which the line segment from `from` to `to` meets the route. Touching counts, and a segment that has
    /// no length or is not finite meets nothing.
    ///
    /// The position stops short of the route by about 1/4 of the tolerance or less, on the side that the segment comes from. So a body
    /// that is put there hits again if it moves on into the route, and not if it bounces away.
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
        from: impl IntoVec2<Self::Scalar>,
        to: impl IntoVec2<Self::Scalar>,
    ) -> Option<RoutePoint<Self::Scalar>> {
        query::first_crossing(self, from.into(), to.into())
    }

    /// As [`first_crossing`](Self::first_crossing), but the route is solid from one `side` only. A body that leaves the route
    /// toward that side does not hit it, even from a corner or an end.
    ///
    /// With y down, the top of a route that runs to the right is its [`Side::Left`]. [`Side::Neither`] finds only where the
    /// segment runs along the route.
    ///
    /// ```
    /// use curveride::{Path, Route, Side, TrackBuf};
    ///
    /// let mut path = Path::<f32, 1>::new((0, 100));
    /// path.line_to((200, 100))?;
    /// let rail: TrackBuf<f32, 1> = path.bake()?;
    /// let (jump, fall) = ([(50, 100), (52, 96)], [(88, 97), (90, 103)]);
    /// assert_eq!(rail.first_crossing_from(Side::Left, jump[0], jump[1]), None);
    /// assert_eq!(rail.first_crossing_from(Side::Left, fall[0], fall[1]).unwrap().distance, 89.0);
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    fn first_crossing_from(
        &self,
        side: Side,
        from: impl IntoVec2<Self::Scalar>,
        to: impl IntoVec2<Self::Scalar>,
    ) -> Option<RoutePoint<Self::Scalar>> {
        query::first_crossing_from(self, side, from.into(), to.into())
    }

    /// Where it crosses or touches another route: the distance along this one and along the `other`, in this one's order.
    ///
    /// The two routes' points there are within the tolerance of each other. Where they run together, some points of that stretch
    /// are given, so to find where a route crosses itself, [slice](crate::Placed::slice) it in two.
    ///
    /// ```
    /// use curveride::{Arc, Path, Route, TrackBuf};
    ///
    /// let ring: TrackBuf<f32, 16> = Path::<f32, 8>::from_segments(Arc::circle((0, 0), 50.0))?.bake()?;
    /// let other = ring.track().placed().offset((60, 0));
    /// let points: Vec<_> = ring.crossings(other).map(|(ours, _)| ring.pose(ours).position.pixel()).collect();
    /// assert_eq!(points, [(30, 40), (30, -40)]);
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    fn crossings(
        &self,
        other: impl Route<Scalar = Self::Scalar>,
    ) -> impl Iterator<Item = (Self::Scalar, Self::Scalar)> {
        query::meetings(self, other).map(|distances| distances.map(Kernels::from_raw).into())
    }

    /// Points to draw lines through, from start to end, which stay within `tolerance` (at least 1/1024) of its poses. Every corner is
    /// among them, and a line takes no others.
    ///
    /// ```
    /// use curveride::{Path, Route, Spline, SplineKind, TrackBuf};
    ///
    /// let corners = [(0, 0), (30, 0), (30, 40)];
    /// let road: TrackBuf<f32, 2> = Path::<f32, 2>::from_segments(Spline::new(SplineKind::Polyline, &corners))?.bake()?;
    /// assert!(road.outline(0.25).map(|point| point.pixel()).eq(corners));
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    fn outline(&self, tolerance: Self::Scalar) -> impl Iterator<Item = Vec2<Self::Scalar>> + Clone {
        let tolerance = tolerance.to_raw();
        query::outline(self, move |_| tolerance).map(|vertex| vertex.position.to_vec2())
    }

    /// Its pixels in order, as a line one pixel wide. Each touches the one before, and only a corner makes an L of three. A closed
    /// route's first pixel comes once, at the end.
    ///
    /// ```
    /// use curveride::{Path, Route, TrackBuf};
    ///
    /// let mut path = Path::<f32, 1>::new((0, 0));
    /// path.line_to((3, 2))?;
    /// let ramp: TrackBuf<f32, 1> = path.bake()?;
    /// assert!(ramp.pixels().eq([(0, 0), (1, 1), (2, 1), (3, 2)]));
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    fn pixels(&self) -> impl Iterator<Item = (i32, i32)> {
        query::pixels(self)
    }

    /// Draws its [`pixels`](Self::pixels) on an embedded-graphics display.
    ///
    /// # Errors
    /// Those of the display.
    #[cfg(feature = "embedded-graphics")]
    fn draw<D: DrawTarget>(&self, color: D::Color, display: &mut D) -> Result<(), D::Error> {
        display.draw_iter(self.pixels().map(|pixel| Pixel(pixel.into(), color)))
    }

    /// The path that keeps `offset` to its right, or to its left if that is negative, within the tolerance. Baked, it is a lane
    /// with distances of its own, so a sprite on it keeps a steady speed and never jumps.
    ///
    /// It goes round the outside of a corner on an arc, and cuts across the inside of a corner or of a bend that is too tight. Where
    /// the route crosses itself, so does the path. It has the route's waypoints, and is closed if the route is. It takes a segment for
    /// a line, and about two for a curved piece. On a device, make it while a level loads.
    ///
    /// ```
    /// use curveride::{Path, Route, Spline, SplineKind, TrackBuf};
    ///
    /// let square = Spline::new(SplineKind::Polyline, &[(0, 0), (50, 0), (50, 50), (0, 50)]).closed();
    /// let road: TrackBuf<f32, 4> = Path::<f32, 4>::from_segments(square)?.bake()?;
    /// let inside: TrackBuf<f32, 16> = road.parallel::<16>(10.0)?.bake()?;
    /// let outside: TrackBuf<f32, 16> = road.parallel::<16>(-10.0)?.bake()?;
    /// assert_eq!((inside.length().round(), outside.length().round()), (120.0, 263.0));
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    ///
    /// # Errors
    /// If it takes more than `N` segments, if it is beyond ±32,767, or if all of it is cut away. Also if the route crosses itself
    /// so tightly that what is left does not join up.
    #[cfg(feature = "heapless")]
    fn parallel<const N: usize>(
        &self,
        offset: Self::Scalar,
    ) -> Result<Path<Self::Scalar, N>, PathError> {
        query::parallel(self, offset)
    }

    /// Triangles between two offsets from it, which are positive to its right, with y down: a road, or the solid side of a loop.
    ///
    /// ```
    /// use curveride::{Path, Route, TrackBuf};
    ///
    /// let mut path = Path::<f32, 1>::new((0, 0));
    /// path.line_to((64, 0))?;
    /// let road: TrackBuf<f32, 1> = path.bake()?;
    /// let [a, b, _] = road.strip(-20.0, 20.0).texture_length(32.0).triangles().next().unwrap();
    /// assert_eq!([a, b].map(|it| (it.position.pixel(), it.uv.pixel())), [((0, -20), (0, 0)), ((64, -20), (2, 0))]);
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    fn strip(&self, left: Self::Scalar, right: Self::Scalar) -> Mesh<Self::Scalar, &Self> {
        Mesh::new(self, Band::Offsets([left, right].map(Kernels::to_raw)))
    }

    /// An upright box that holds every pose. Each side is within half of the tolerance of one, plus 1/1,024 of a lane's offset.
    ///
    /// It searches every piece, so keep the answer if you need it each frame.
    ///
    /// ```
    /// use curveride::{Path, Route, TrackBuf};
    ///
    /// let mut path = Path::<f32, 1>::new((0, 100));
    /// path.quad_to((50, 0), (100, 100))?;
    /// let hill: TrackBuf<f32, 16> = path.bake()?;
    /// let bounds = hill.bounds();
    /// assert_eq!((bounds.min.pixel(), bounds.max.pixel()), ((0, 50), (100, 100)));
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    fn bounds(&self) -> Bounds<Self::Scalar> {
        let [min, max] = query::bounds(self);
        Bounds { min: min.to_vec2(), max: max.to_vec2() }
    }

    /// One over the radius of the turn at a distance, taken as [`pose`](Self::pose) takes it. It is positive in a turn to the
    /// right, with y down, and 0 on a line. A corner does not count.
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
        Kernels::from_raw(query::curvature(self, self.to_exact(onto(self, distance.to_raw()))))
    }
}

impl<R: Route> Route for &R {
    type Scalar = R::Scalar;
}

/// A distance brought onto a route. Unlike [`RawRoute::raw_wrap`], it leaves a closed route's very end as it is.
#[inline(always)]
fn onto(route: &(impl RawRoute + ?Sized), distance: i32) -> i32 {
    if distance as u32 <= route.raw_length() as u32 { distance } else { route.raw_wrap(distance) }
}
