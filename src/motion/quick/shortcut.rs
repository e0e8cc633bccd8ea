//! A pose straight from a stored piece. It calls nothing, so it inlines into a game's ARM code.

use super::hint::Hint;
use crate::geom::RawPose;
use crate::route::RawRoute;
use crate::route::transform::Transform;
use crate::track::Piece;
use crate::track::piece::Spot;

/// Where one of a route's distances lies on a track, when nothing between the two rounds or saturates.
#[derive(Clone, Copy)]
pub(super) struct Shortcut<'a> {
    pieces: &'a [Piece],
    /// The distance on the track.
    along: i32,
    transform: Option<&'a Transform>,
    /// How far it keeps from a joint.
    margin: i32,
    is_often_upright: bool,
}

#[expect(clippy::question_mark, reason = "`core`'s Thumb code does not inline into ARM code")]
impl<'a> Shortcut<'a> {
    #[inline(always)]
    pub(super) fn to<R: RawRoute>(route: &'a R, distance: i32) -> Option<Self> {
        let (margin, is_often_upright) = (R::JOINT_MARGIN, R::IS_OFTEN_UPRIGHT);
        let Some(part) = route.part_at(distance) else { return None };
        let (mut pieces, mut along, mut transform) = (part.bare.pieces, distance, None);
        if let Some(placed) = part.placed {
            let on_track = placed.map.exactly_along(distance.wrapping_sub(part.start), margin);
            let Some(on_track) = on_track else { return None };
            (pieces, along, transform) =
                (placed.track.pieces, on_track, Some(&placed.map.transform));
        }
        Some(Self { pieces, along, transform, margin, is_often_upright })
    }

    /// The spot, if the hint is plain and its piece is a curve that has it.
    ///
    /// A track's piece serves from its very start. A view's does not, since it may be reversed, and then a joint takes its
    /// heading from the piece before.
    #[inline(always)]
    pub(super) fn spot_on_curve(&self, hint: Hint) -> Option<Spot<'a>> {
        match (hint.cursor_if_plain().piece(self.pieces), self.transform) {
            (Some(piece), None) => piece.spot_on_curve(self.along),
            (Some(piece), Some(_)) => piece.spot_inside_curve(self.along, self.margin),
            (None, _) => None,
        }
    }

    /// The spot that [`spot_on_curve`](Self::spot_on_curve) did not find, if it is inside the hint's piece or one beside
    /// that. The hint then names that piece.
    #[inline(always)]
    pub(super) fn spot_nearby(&self, hint: &mut Hint) -> Option<Spot<'a>> {
        let cursor = hint.cursor_unless_paused();
        let Some(piece) = cursor.piece(self.pieces) else { return None };
        if (piece.is_line() || !hint.is_plain())
            && let Some(spot) = piece.spot(self.along, self.margin)
        {
            return Some(spot);
        }
        let step = if self.along >= piece.start { 1 } else { -1 };
        let Some(piece) = cursor.moved(step).piece(self.pieces) else { return None };
        let Some(spot) = piece.spot(self.along, self.margin) else { return None };
        *hint = hint.moved(step);
        Some(spot)
    }

    /// The route's pose at a spot.
    #[inline(always)]
    pub(super) fn pose(&self, spot: Spot<'_>) -> RawPose {
        let pose = spot.pose();
        match self.transform {
            Some(it) if self.is_often_upright && it.is_upright => it.offset_in_range(pose),
            Some(transform) => transform.orient_in_range(pose),
            None => pose,
        }
    }
}
