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
    /// Whether to test for a view that is only moved. That saves a chain of such parts 20 cycles, and costs a mirror 15.
    pub(super) is_often_upright: bool,
}

impl<'a> Shortcut<'a> {
    /// See [`Cursor::spot_on_curve`].
    #[inline(always)]
    pub(crate) fn spot_on_curve(&self, cursor: Cursor, margin: i32) -> Option<Spot<'a>> {
        cursor.spot_on_curve(self.pieces, self.along, self.margin_at_start(margin))
    }

    /// A track's pieces may be used from their very start. A view's may not, since it may be reversed, and then a joint takes
    /// its heading from the piece before.
    #[inline(always)]
    pub(crate) const fn margin_at_start(&self, margin: i32) -> Option<i32> {
        if self.transform.is_some() { Some(margin) } else { None }
    }

    /// See [`Cursor::spot_nearby`].
    #[inline(always)]
    pub(crate) fn spot_nearby(&self, cursor: &mut Cursor, margin: i32) -> Option<Spot<'a>> {
        cursor.spot_nearby(self.pieces, self.along, margin)
    }

    /// See [`Cursor::spot_beside`].
    #[inline(always)]
    pub(crate) fn spot_beside(
        &self,
        cursor: &mut Cursor,
        is_ahead: bool,
        margin: i32,
    ) -> Option<Spot<'a>> {
        cursor.spot_beside(self.pieces, self.along, is_ahead, margin)
    }

    /// The piece that the cursor names, unless it is paused.
    #[inline(always)]
    pub(crate) fn piece(&self, cursor: Cursor) -> Option<&'a Piece> {
        cursor.unwary().piece(self.pieces)
    }

    /// The route's pose for the track's.
    #[inline(always)]
    pub(crate) fn place(&self, pose: RawPose) -> RawPose {
        match self.transform {
            Some(it) if self.is_often_upright && it.is_upright => it.offset_in_range(pose),
            Some(transform) => transform.orient_in_range(pose),
            None => pose,
        }
    }
}
