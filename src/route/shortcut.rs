//! The quick way to a pose, for the middle of a piece. It calls nothing, so it inlines into a game's ARM code.

use super::Cursor;
use super::transform::Transform;
use crate::geom::RawPose;
use crate::track::Piece;
use crate::track::piece::Spot;

/// Where one of a route's distances lies on a track, when nothing between the two rounds or saturates.
#[derive(Clone, Copy)]
pub(crate) struct Shortcut<'a> {
    pub(super) pieces: &'a [Piece],
    /// The distance on the track.
    pub along: i32,
    pub(super) transform: Option<&'a Transform>,
}

impl<'a> Shortcut<'a> {
    /// The spot on the track, if the cursor leads straight to it and it is over `margin` from a joint.
    #[inline(always)]
    pub(crate) fn spot(&self, cursor: &mut Cursor, margin: i32) -> Option<Spot<'a>> {
        cursor.spot(self.pieces, self.along, margin)
    }

    /// The route's pose for the track's.
    #[inline(always)]
    pub(crate) fn place(&self, pose: RawPose) -> RawPose {
        match self.transform {
            Some(transform) => transform.orient_in_range(pose),
            None => pose,
        }
    }
}
