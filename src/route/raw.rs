//! The few questions that a kind of route must answer, and what follows from them.

use super::distance::Exact;
use super::marker_map::MarkerMap;
use super::part::Part;
use super::view::{View, beside};
use super::{Cursor, Facing};
use crate::geom::{Point, RawPose};
use crate::num::NoOverflow;
use crate::num::int::{clamp, count_while, div_rem_narrow, nearest_f32};

/// More than rounding a raw distance to an `f32` can move it.
const F32_ROUNDING: i32 = 128;

/// A route in raw numbers.
///
/// A kind of route answers in [`Exact`] distances. Everything that moves uses the provided `raw_` methods and
/// [`locate`](Self::locate), whose length and waypoints are also numbers that the route's scalar can hold.
pub(crate) trait RawRoute {
    /// Whether its scalar is `f32` and its exact length or waypoints may need more than 24 bits.
    const ROUNDS_TO_F32: bool;

    /// Whether it is always a bare track, which lets a quick step leave out the arithmetic of a view.
    const IS_BARE: bool = false;

    /// Whether a quick step should test for a view that is only moved. That saves a chain of such parts 20 cycles, and
    /// would cost a mirror 15.
    const IS_OFTEN_UPRIGHT: bool = false;

    /// How far a shortcut must keep from the joint of two pieces, to agree with [`locate`](Self::locate).
    const JOINT_MARGIN: i32 = if Self::ROUNDS_TO_F32 { F32_ROUNDING } else { 0 };

    fn exact_length(&self) -> i32;

    fn last_waypoint(&self) -> u16;

    /// The distance of a waypoint; the length, for one that the route does not have.
    fn exact_waypoint(&self, number: u16) -> Exact;

    /// Whether its centre line ends exactly where it starts.
    fn ends_meet(&self) -> bool;

    /// The pose at a distance, which is held to the ends. The heading is the route's own, whichever way `facing` is.
    fn exact_pose(&self, distance: Exact, facing: Facing, cursor: &mut Cursor) -> RawPose;

    /// From its start to its end. For a closed route that is zero, even if a lane jumps at the seam.
    fn displacement(&self) -> Point {
        if self.ends_meet() {
            Point::ZERO
        } else {
            self.raw_pose(i32::MAX).position - self.raw_pose(0).position
        }
    }

    /// The views that it is made of, in order, each with the distance at which it starts.
    fn parts(&self) -> impl Iterator<Item = (Exact, View<'_>)> + Clone;

    /// The one of its parts that a quick step looks in for a distance. `None` is always right.
    fn part_at(&self, distance: i32) -> Option<Part<'_>>;

    /// Where the markers of its track lie on it.
    #[inline(always)]
    fn marker_map(&self) -> MarkerMap {
        MarkerMap::IDENTITY
    }

    /// Whether `low..=high` is inside the cursor's piece, and so holds no waypoint. `false` is always right.
    fn is_inside_piece(&self, low: i32, high: i32, cursor: Cursor) -> bool;

    #[inline(always)]
    fn raw_length(&self) -> i32 {
        self.rounded(self.exact_end())
    }

    #[inline(always)]
    fn raw_waypoint(&self, number: u16) -> i32 {
        self.rounded(self.exact_waypoint(number))
    }

    #[inline(always)]
    fn exact_end(&self) -> Exact {
        Exact::at(self.exact_length())
    }

    /// The nearest of the scalar's distances.
    #[inline(always)]
    fn rounded(&self, distance: Exact) -> i32 {
        if Self::ROUNDS_TO_F32 { nearest_f32(distance.into_route()) } else { distance.into_route() }
    }

    /// The number of the last waypoint at or before a distance that is not negative.
    fn waypoint_before(&self, distance: i32) -> u16 {
        let is_reached = |index: usize| self.raw_waypoint(index.plus(1) as u16) <= distance;
        count_while(self.last_waypoint().into(), is_reached) as u16
    }

    /// The exact distance for one of the scalar's: on a waypoint if that is, and otherwise between the same two.
    fn to_exact(&self, distance: i32) -> Exact {
        if !Self::ROUNDS_TO_F32 || distance <= 0 {
            return Exact::at(distance);
        }
        if distance >= self.raw_length() {
            return self.exact_end();
        }
        let before = self.waypoint_before(distance);
        Exact::at([before.saturating_add(1), before].into_iter().fold(distance, |exact, number| {
            beside(
                self.exact_waypoint(number).into_route(),
                distance.cmp(&self.raw_waypoint(number)),
                exact,
            )
        }))
    }

    /// As [`exact_pose`](Self::exact_pose), for one of the scalar's distances.
    #[inline(always)]
    fn locate(&self, distance: i32, facing: Facing, cursor: &mut Cursor) -> RawPose {
        // Away from a waypoint, the two kinds of distance are the same.
        let pose = self.exact_pose(Exact::at(distance), facing, cursor);
        if Self::ROUNDS_TO_F32 && !self.holds_no_waypoint(distance, distance, *cursor) {
            return self.exact_pose(self.to_exact(distance), facing, cursor);
        }
        pose
    }

    /// Whether the cursor shows that `low..=high` holds none of the scalar's waypoints.
    #[inline(always)]
    fn holds_no_waypoint(&self, low: i32, high: i32, cursor: Cursor) -> bool {
        let margin = Self::JOINT_MARGIN;
        self.is_inside_piece(low.saturating_sub(margin), high.saturating_add(margin), cursor)
    }

    #[inline]
    fn raw_pose(&self, distance: i32) -> RawPose {
        self.locate(distance, Facing::Forward, &mut { Cursor::UNKNOWN })
    }

    /// Whether it is closed, and has a length to go round.
    #[inline(always)]
    fn is_ring(&self) -> bool {
        self.ends_meet() && self.raw_length() > 0
    }

    /// See [`Route::wrap`](super::Route::wrap).
    #[inline(always)]
    fn raw_wrap(&self, distance: i32) -> i32 {
        wrap(self, distance, self.raw_length())
    }

    #[inline(always)]
    fn exact_wrap(&self, distance: Exact) -> Exact {
        Exact::at(wrap(self, distance.into_route(), self.exact_length()))
    }

    /// [`raw_delta`](Self::raw_delta) between two exact distances on the route.
    #[inline(always)]
    fn exact_delta(&self, from: Exact, to: Exact) -> i32 {
        shorter_way(self, to.since(from), self.exact_length())
    }

    /// See [`Route::delta`](super::Route::delta).
    #[inline(always)]
    fn raw_delta(&self, from: i32, to: i32) -> i32 {
        self.delta_within_lap(self.raw_wrap(from), self.raw_wrap(to))
    }

    /// The same for distances that are wrapped already.
    #[inline(always)]
    fn delta_within_lap(&self, from: i32, to: i32) -> i32 {
        shorter_way(self, to.minus(from), self.raw_length())
    }
}

#[inline(always)]
fn wrap(route: &(impl RawRoute + ?Sized), distance: i32, length: i32) -> i32 {
    if (distance as u32) < length as u32 {
        distance
    } else if route.is_ring() {
        round_ring(distance, length)
    } else {
        clamp(distance, 0, length)
    }
}

/// The `direct` way between two distances, or the one round the seam if that is shorter.
#[inline(always)]
fn shorter_way(route: &(impl RawRoute + ?Sized), direct: i32, length: i32) -> i32 {
    let other_way = if direct < 0 { direct.plus(length) } else { direct.minus(length) };
    let is_shorter =
        (other_way.unsigned_abs(), other_way < 0) < (direct.unsigned_abs(), direct < 0);
    if is_shorter && route.ends_meet() { other_way } else { direct }
}

/// `distance` modulo a positive `length`.
#[inline(never)]
fn round_ring(distance: i32, length: i32) -> i32 {
    let rest = div_rem_narrow(distance.unsigned_abs(), length as u32).1 as i32;
    if distance < 0 && rest > 0 { length.minus(rest) } else { rest }
}

/// Implements [`RawRoute`]'s own methods for a type that stands for another route. `$with!(self, route => call)` makes a
/// call on that route.
macro_rules! forward_raw_route {
    ($with:ident) => {
        $crate::route::raw::forward_raw_route! { @methods $with;
            exact_length() -> i32;
            last_waypoint() -> u16;
            ends_meet() -> bool;
            displacement() -> $crate::geom::Point;
            is_inside_piece(low: i32, high: i32, cursor: $crate::route::Cursor) -> bool;
        }
    };
    (@methods $with:ident; $($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name(&self, $($argument: $type),*) -> $result {
            $with!(self, route => route.$name($($argument),*))
        }
    )*};
}
pub(super) use forward_raw_route;

macro_rules! with_referent {
    ($reference:expr, $route:ident => $call:expr) => {{
        let $route: &R = $reference;
        $call
    }};
}

impl<R: RawRoute> RawRoute for &R {
    const ROUNDS_TO_F32: bool = R::ROUNDS_TO_F32;
    const IS_BARE: bool = R::IS_BARE;
    const IS_OFTEN_UPRIGHT: bool = R::IS_OFTEN_UPRIGHT;

    forward_raw_route!(with_referent);
    forward_raw_route! { @methods with_referent;
        exact_waypoint(number: u16) -> Exact;
        exact_pose(distance: Exact, facing: Facing, cursor: &mut Cursor) -> RawPose;
        raw_pose(distance: i32) -> RawPose;
        parts() -> impl Iterator<Item = (Exact, View<'_>)> + Clone;
        part_at(distance: i32) -> Option<Part<'_>>;
        marker_map() -> MarkerMap;
    }
}
