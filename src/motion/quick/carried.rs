//! A pose from a piece that the sprite carries, unpacked and with its view folded in.

use crate::geom::RawPose;
use crate::num::hints::rarely;
use crate::route::{Cursor, Facing, RawRoute};
use crate::track::Unpacked;

/// The piece that a sprite is on, or none. It changes no result.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Carried {
    pub piece: Unpacked,
    pub cursor: Cursor,
}

impl Carried {
    pub(crate) const NONE: Self = Self { piece: Unpacked::NONE, cursor: Cursor::UNKNOWN };

    /// Drops the piece. This must follow any change of route or of facing.
    #[inline(always)]
    pub(crate) const fn clear(&mut self) {
        self.piece.clear();
    }

    /// What `route.locate` gives, turned by the sprite's facing, if the distance is inside a piece that can be carried. At
    /// a joint or an end, or beyond one, the caller goes the plain way.
    ///
    /// On leaving its piece it asks for the `facing`, and with `None` takes up no other.
    #[inline(always)]
    pub(crate) fn pose<R: RawRoute>(
        &mut self,
        route: &R,
        distance: i32,
        facing: impl FnOnce() -> Option<Facing>,
    ) -> Option<RawPose> {
        self.pose_or_load(
            distance,
            R::IS_BARE,
            #[inline(always)]
            |carried| {
                if let Some(facing) = facing() {
                    carried.load_next(route, distance, facing);
                }
            },
        )
    }

    /// The same, where `load` takes up the next piece, and may move or flip it if it is not `is_bare`.
    #[inline(always)]
    pub(crate) fn pose_or_load(
        &mut self,
        distance: i32,
        is_bare: bool,
        load: impl FnOnce(&mut Self),
    ) -> Option<RawPose> {
        if cfg!(compact) {
            return None;
        }
        if !self.piece.is_curve_at(distance) {
            rarely();
            if !self.piece.is_line_at(distance) {
                load(self);
            }
            if !self.piece.is_curve_at(distance) {
                let is_line = self.piece.is_line_at(distance);
                return if is_line { Some(self.piece.line_pose(distance, is_bare)) } else { None };
            }
        }
        Some(self.piece.curve_pose(distance, is_bare))
    }

    /// [`load`](Self::load), for a distance that is most likely in the piece beside its own.
    #[inline(always)]
    pub(crate) fn load_next<R: RawRoute>(&mut self, route: &R, distance: i32, facing: Facing) {
        self.cursor = self.cursor.moved(self.piece.way_to(distance));
        self.load(route, distance, facing);
    }

    /// Takes up the piece that a route has at a distance, or none if that cannot be carried. On a bare track this calls
    /// nothing, unless it has to search.
    #[inline(always)]
    pub(crate) fn load<R: RawRoute>(&mut self, route: &R, distance: i32, facing: Facing) {
        let Self { piece, cursor } = self;
        let Some(part) = route.part_at(distance) else { return piece.clear() };
        if let Some(placed) = part.placed {
            placed.unpack(piece, distance.wrapping_sub(part.start), cursor);
            piece.fit_into_route(part.start, R::JOINT_MARGIN);
        } else {
            match cursor.find(&part.track, distance) {
                Some((found, end)) if found.is_line() => piece.load_line(found, [found.start, end]),
                Some((found, end)) => piece.load_curve(found, [found.start, end]),
                None => piece.clear(),
            }
        }
        if facing == Facing::Backward {
            piece.turn_headings(facing.turn());
        }
    }
}
