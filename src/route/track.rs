//! A track as a route.

use super::distance::Exact;
use super::inherent::impl_route;
use super::part::Part;
use super::raw::forward_raw_route;
use super::view::View;
use super::{Cursor, Facing, Placed, RawRoute};
use crate::geom::polar::unit_vector;
use crate::geom::{Point, RawPose};
use crate::num::Scalar;
#[cfg(feature = "heapless")]
use crate::track::TrackBuf;
use crate::track::raw::RawTrack;
use crate::track::{Piece, Track};

impl RawTrack<'_> {
    /// The pose at a distance, which is held to the ends. On a corner, the heading is that of the side `facing` it.
    #[inline(always)]
    pub(super) fn exact_pose(&self, distance: i32, facing: Facing, cursor: &mut Cursor) -> RawPose {
        let mut pose = self.pose_facing_forward(distance, cursor);
        if let Some(before) = self.piece_behind_joint(distance, facing, *cursor) {
            pose.heading = before.pose(distance).heading;
        }
        pose
    }

    /// The pose at a distance, which is held to the ends.
    // Inlining it would put three copies of the search in a follower's code.
    #[cfg_attr(not(compact), inline(never))]
    fn pose_facing_forward(&self, distance: i32, cursor: &mut Cursor) -> RawPose {
        let distance = distance.max(0);
        match self.pieces.get(cursor.seek(self.pieces, distance)) {
            Some(piece) if distance < self.ending.length => piece.pose(distance),
            _ => RawPose { position: self.ending.position, heading: self.ending.heading },
        }
    }

    /// The same with no cursor to try or to keep, which saves 110 cycles.
    #[inline(never)]
    fn pose_by_search(&self, distance: i32) -> RawPose {
        let distance = distance.max(0);
        match self.last_piece_where(|piece| piece.start <= distance) {
            Some(piece) if distance < self.ending.length => piece.inline_pose(distance),
            _ => RawPose { position: self.ending.position, heading: self.ending.heading },
        }
    }

    /// The [`Piece::lane_tangent`] that goes with [`exact_pose`](Self::exact_pose), given the cursor that that left.
    pub(super) fn lane_tangent(
        &self,
        distance: i32,
        facing: Facing,
        cursor: Cursor,
        lane: i32,
    ) -> Point {
        let piece = self.piece_behind_joint(distance, facing, cursor).or(cursor.piece(self.pieces));
        piece.map_or_else(
            || unit_vector(self.ending.heading),
            |piece| piece.lane_tangent(distance, lane),
        )
    }

    /// The piece that a sprite goes on along, if it faces backward on the start of the cursor's.
    #[inline(always)]
    fn piece_behind_joint(&self, distance: i32, facing: Facing, cursor: Cursor) -> Option<&Piece> {
        let is_on_joint = || cursor.piece(self.pieces).is_some_and(|piece| piece.start == distance);
        if facing == Facing::Backward && is_on_joint() {
            cursor.moved(-1).piece(self.pieces)
        } else {
            None
        }
    }

    pub(super) fn position(&self, distance: i32) -> Point {
        self.pose_by_search(distance).position
    }

    /// The distance of the nearer end of the piece that covers a distance.
    pub(super) fn nearest_joint(&self, distance: i32, cursor: &mut Cursor) -> i32 {
        cursor.seek(self.pieces, distance);
        let [start, end] = [*cursor, cursor.moved(1)]
            .map(|it| it.piece(self.pieces).map_or(self.ending.length, |piece| piece.start));
        if distance.abs_diff(start) < distance.abs_diff(end) { start } else { end }
    }

    #[inline(always)]
    pub(super) fn is_inside_piece(&self, low: i32, high: i32, cursor: Cursor) -> bool {
        cursor.piece(self.pieces).is_some_and(|it| it.start < low && it.spot(high, 0).is_some())
    }
}

macro_rules! with_raw_track {
    ($owner:expr, $track:ident => $call:expr) => {{
        let $track = $owner.raw_track();
        $call
    }};
}

/// Implements `Route` for a type that has a `raw_track`.
macro_rules! track_is_a_route {
    ([$($generics:tt)*] $type:ty) => {
        impl_route!([$($generics)*] $type);

        impl<$($generics)*> RawRoute for $type {
            // The bake has done that already.
            const ROUNDS_TO_F32: bool = false;
            const IS_BARE: bool = true;

            forward_raw_route!(with_raw_track);

            #[inline(always)]
            fn exact_waypoint(&self, number: u16) -> Exact {
                Exact::at(self.raw_track().exact_waypoint(number))
            }

            #[inline(always)]
            fn exact_pose(&self, distance: Exact, facing: Facing, cursor: &mut Cursor) -> RawPose {
                self.raw_track().exact_pose(distance.into_route(), facing, cursor)
            }

            #[inline(always)]
            fn raw_pose(&self, distance: i32) -> RawPose {
                self.raw_track().pose_by_search(distance)
            }

            #[inline(always)]
            fn parts(&self) -> impl Iterator<Item = (Exact, View<'_>)> + Clone {
                core::iter::once((Exact::START, View { track: self.raw_track(), map: None }))
            }

            #[inline(always)]
            fn part_at(&self, _: i32) -> Option<Part<'_>> {
                Some(Part { bare: self.raw_track(), placed: None, start: 0 })
            }
        }
    };
}

track_is_a_route!([S: Scalar] Track<'_, S>);
#[cfg(feature = "heapless")]
track_is_a_route!([S: Scalar, const N: usize] TrackBuf<S, N>);

impl<'a, S: Scalar> Track<'a, S> {
    /// A view to move, mirror, turn, scale, reverse or slice.
    pub const fn placed(self) -> Placed<'a, S> {
        Placed::new(self)
    }

    #[inline(always)]
    fn raw_track(&self) -> RawTrack<'a> {
        self.raw
    }
}

#[cfg(feature = "heapless")]
impl<S: Scalar, const N: usize> TrackBuf<S, N> {
    #[inline(always)]
    fn raw_track(&self) -> RawTrack<'_> {
        self.track().raw
    }
}
