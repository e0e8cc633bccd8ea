//! The answer to a query.

use super::offset::{ROUNDING, way};
use super::side::Side;
use crate::geom::{Point, Pose, RawPose};
use crate::num::int::{f32_step, nearest_f32};
use crate::num::{Decimal, NoOverflow, Scalar, describe};
use crate::route::RawRoute;
use crate::route::distance::Exact;

/// The point of a route that a query found: the [nearest](crate::Route::nearest), or the
/// [first crossed](crate::Route::first_crossing).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RoutePoint<S> {
    /// How far along the route it is. A closed route's seam is at 0, and beside it the answer may be just under the length.
    pub distance: S,
    /// The route's pose there. [`first_crossing`](crate::Route::first_crossing) stops just short of it. Where a segment crosses a
    /// lane's jump or a chain's gap, the position is on the straight line across.
    pub pose: Pose<S>,
    /// How far it is from the query's point, or from its segment's start. It stops at 32,768.
    pub gap: S,
    /// The side of the route that the query's point is on, or that its segment comes from.
    pub side: Side,
}

describe!([S: Scalar] RoutePoint[S], |it| {
    distance: Decimal(it.distance), pose: it.pose, gap: Decimal(it.gap), side: it.side,
});

impl<S: Scalar> RoutePoint<S> {
    #[inline(always)]
    pub(super) fn from_raw(distance: i32, pose: RawPose, gap: u32, side: Side) -> Self {
        let [distance, gap] = [S::from_raw(distance), S::from_raw(gap as i32)];
        Self { distance, pose: pose.typed(), gap, side }
    }

    /// The [`gap`](Self::gap) with the sign of the [`side`](Self::side): positive to the right. For a nearest point, it is the
    /// offset of the [lane](crate::Placed::lane) that the query is in.
    pub fn offset(&self) -> S {
        match self.side {
            Side::Left => S::ZERO.saturating_sub(self.gap),
            Side::Neither => S::ZERO,
            Side::Right => self.gap,
        }
    }
}

/// Where a search ended.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub distance: Exact,
    pub pose: RawPose,
    /// Whether it may be on a [`Joint`](super::joint::Joint).
    pub is_joint: bool,
    /// Whether, away from a joint, the route has this very pose at that distance.
    pub is_exact: bool,
}

impl Found {
    /// All that a route with no length has.
    pub(super) fn start_of(route: &(impl RawRoute + ?Sized)) -> Self {
        Self { distance: Exact::START, pose: route.raw_pose(0), is_joint: false, is_exact: true }
    }

    /// The answer to a query from the point `source`, to which the `gap` may be known already.
    #[inline(always)]
    pub(super) fn answer<S: Scalar>(
        &self,
        route: &(impl RawRoute + ?Sized),
        source: Point,
        gap: Option<u32>,
        side: Side,
    ) -> RoutePoint<S> {
        let (distance, pose) = self.settled::<S>(route);
        let gap = gap.filter(|_| self.is_final::<S>());
        let gap = gap.unwrap_or_else(|| way(pose.position, source).length);
        RoutePoint::from_raw(distance, pose, gap, side)
    }

    /// A distance that the scalar can hold, and the pose that the route gives for it.
    #[inline(always)]
    pub(super) fn settled<S: Scalar>(&self, route: &(impl RawRoute + ?Sized)) -> (i32, RawPose) {
        if self.is_final::<S>() {
            (self.distance.into_route(), self.pose)
        } else {
            self.rounded::<S>(route)
        }
    }

    #[inline(always)]
    fn is_final<S: Scalar>(&self) -> bool {
        S::IS_RAW && self.is_exact && !self.is_joint
    }

    #[inline(never)]
    fn rounded<S: Scalar>(&self, route: &(impl RawRoute + ?Sized)) -> (i32, RawPose) {
        let (distance, step) = match self.distance.into_route() {
            exact if S::IS_RAW => (exact, 1),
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
