//! The answer to a query.

use super::offset_or_half;
use crate::geom::polar::Polar;
use crate::geom::{Angle, Point, Pose, RawPose};
use crate::num::int::{f32_step, nearest_f32};
use crate::num::{Decimal, Kernels, NoOverflow, Scalar, describe};
use crate::route::{RawRoute, Route};

/// Two of a route's points that are no further apart than this, raw, differ only by the rounding of their distances.
pub(super) const ROUNDING: i32 = 256;

/// A side of a route, for one who travels along it with y down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Side {
    /// Where a negative [lane](crate::Placed::lane) is.
    Left = -1,
    /// On the route, or straight beyond one of its ends.
    Neither = 0,
    /// Where a positive lane is. It is the inside of a clockwise loop.
    Right = 1,
}

impl Side {
    /// The side of a route with this `heading` that `direction` points to.
    #[inline(always)]
    pub(super) fn toward(direction: Angle, heading: Angle) -> Self {
        match direction.steps_from(heading) {
            0 | -0x8000 => Self::Neither,
            1.. => Self::Right,
            _ => Self::Left,
        }
    }
}

/// The point of a route that a query found: the [nearest](crate::Route::nearest), or the
/// [first crossed](crate::Route::first_crossing).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RoutePoint<S> {
    /// How far along the route it is. A closed route's seam is at 0, and beside it the answer may be just under the length.
    pub distance: S,
    /// The route's pose there. Only where a segment crosses a lane's jump or a chain's gap is the position off the route: it is
    /// then on the straight line across.
    pub pose: Pose<S>,
    /// How far it is from the query's point, or from its segment's start. It stops at 32,768.
    pub gap: S,
    /// The side of the route that the query's point is on, or that its segment comes from.
    pub side: Side,
}

describe!([S: Scalar] RoutePoint[S], |it| {
    distance: Decimal(it.distance), pose: it.pose, gap: Decimal(it.gap), side: it.side,
});

/// The way from one point to another, whose length stops at the largest raw number.
#[inline(always)]
pub(super) fn way(from: Point, to: Point) -> Polar {
    let (offset, is_whole) = offset_or_half(from, to);
    let (polar, longest) = (Polar::of(offset), i32::MAX as u32);
    Polar { length: if is_whole { polar.length.min(longest) } else { longest }, ..polar }
}

/// Where a search ended.
#[derive(Clone, Copy)]
pub(super) struct Found {
    /// The route's exact distance.
    pub distance: i32,
    pub pose: RawPose,
    /// Whether it may be on a [`Joint`](super::joint::Joint).
    pub is_joint: bool,
    /// Whether, away from a joint, the route has this very pose at that distance.
    pub is_exact: bool,
}

impl Found {
    /// All that a route with no length has.
    pub(super) fn start_of(route: &(impl RawRoute + ?Sized)) -> Self {
        Self { distance: 0, pose: route.raw_pose(0), is_joint: false, is_exact: true }
    }

    /// The answer to a query from the point `source`, to which the `gap` may be known already.
    #[inline(always)]
    pub(super) fn answer<R: Route + ?Sized>(
        &self,
        route: &R,
        source: Point,
        gap: Option<u32>,
        side: Side,
    ) -> RoutePoint<R::Scalar> {
        let is_final = R::Scalar::IS_RAW && self.is_exact && !self.is_joint;
        let (distance, pose) =
            if is_final { (self.distance, self.pose) } else { self.rounded(route) };
        let gap = gap.filter(|_| is_final).unwrap_or_else(|| way(pose.position, source).length);
        let [distance, gap] = [Kernels::from_raw(distance), Kernels::from_raw(gap as i32)];
        RoutePoint { distance, pose: pose.typed(), gap, side }
    }

    /// A distance that the route's scalar can hold, and the pose that the route gives for it.
    #[inline(never)]
    fn rounded<R: Route + ?Sized>(&self, route: &R) -> (i32, RawPose) {
        let (distance, step) = match self.distance {
            exact if R::Scalar::IS_RAW => (exact, 1),
            // A step back from a seam must be as long as those at the route's end.
            0 => (0, f32_step(route.raw_length() as u32) as i32),
            exact => (nearest_f32(exact), f32_step(exact as u32) as i32),
        };
        let with_pose = |distance| {
            let distance = route.raw_wrap(distance);
            (distance, route.raw_pose(distance))
        };
        let miss = |(_, pose): &(i32, RawPose)| (pose.position - self.pose.position).max_norm();
        let mut best = with_pose(distance);
        if miss(&best) > ROUNDING as u32 {
            // The route jumps here, and the side that was found is a step away.
            for distance in [distance.minus(step), distance.saturating_add(step)] {
                best = core::cmp::min_by_key(best, with_pose(distance), miss);
            }
        }
        if miss(&best) > ROUNDING as u32 {
            best.1.position = self.pose.position;
        }
        best
    }
}
