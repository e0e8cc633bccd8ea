//! A pose from a piece that the sprite carries, unpacked and with its view folded in.

use crate::geom::RawPose;
use crate::num::hints::rarely;
use crate::route::{Cursor, Facing, Part, RawRoute};
use crate::track::{Piece, Unpacked};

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
    /// The distance is kept as [the piece's own](Unpacked::local), which saves a step 4 cycles. `load` is given the route's,
    /// and takes up the next piece, which it may move, or flip unless it `is_bare`.
    #[inline(always)]
    pub(crate) fn pose_at_local(
        &mut self,
        local: &mut i32,
        is_bare: bool,
        load: impl FnOnce(&mut Self, i32),
    ) -> Option<RawPose> {
        if cfg!(compact) {
            return None;
        }
        if !self.piece.is_curve_at(*local, is_bare) {
            rarely();
            if !self.piece.is_line_at(*local, is_bare) {
                let distance = self.piece.distance(*local);
                load(self, distance);
                *local = self.piece.local(distance);
            }
            if !self.piece.is_curve_at(*local, is_bare) {
                let is_line = self.piece.is_line_at(*local, is_bare);
                return if is_line { Some(self.piece.line_pose(*local, is_bare)) } else { None };
            }
        }
        Some(self.piece.curve_pose(*local, is_bare))
    }

    /// [`load`](Self::load), for a distance that is most likely in the piece beside its own.
    #[inline(always)]
    pub(crate) fn load_next<R: RawRoute>(&mut self, route: &R, distance: i32, facing: Facing) {
        self.cursor = self.cursor.moved(self.piece.way_to(distance));
        self.load(route, distance, facing);
    }

    /// Takes up the piece that a route has at a distance, or none if that cannot be carried.
    #[inline(always)]
    pub(crate) fn load<R: RawRoute>(&mut self, route: &R, distance: i32, facing: Facing) {
        match route.part_at(distance) {
            Some(Part { placed: Some(placed), start, .. }) => {
                placed.unpack(&mut self.piece, distance.wrapping_sub(start), &mut self.cursor);
                self.piece.fit_into_route(start, R::JOINT_MARGIN);
            }
            Some(Part { bare, .. }) => self.load_bare(bare.pieces, distance),
            None => self.clear(),
        }
        if facing == Facing::Backward {
            rarely();
            self.piece.turn_headings(facing.turn());
        }
    }

    #[inline(never)]
    fn load_bare(&mut self, pieces: &[Piece], distance: i32) {
        match self.cursor.piece(pieces) {
            Some(guess) if guess.spot_inside_curve(distance, 0).is_some() => self.piece.load(guess),
            _ => self.search(pieces, distance),
        }
    }

    #[cold]
    #[inline(never)]
    fn search(&mut self, pieces: &[Piece], distance: i32) {
        match pieces.get(self.cursor.seek(pieces, distance)) {
            Some(found) => self.piece.load(found),
            None => self.clear(),
        }
    }
}
