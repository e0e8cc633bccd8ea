//! A track in raw numbers, compiled once for both scalars and every capacity.

use super::Piece;
use super::piece::{Spot, rarely};
use crate::geom::RawPose;
use crate::geom::{Angle, Point};

/// What the pieces do not say: how the track ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Ending {
    pub length: i32,
    pub position: Point,
    pub heading: Angle,
    pub last_waypoint: u16,
}

impl Ending {
    pub(crate) const EMPTY: Self =
        Self { length: 0, position: Point::ZERO, heading: Angle::ZERO, last_waypoint: 0 };
}

/// The pieces cover the distances from 0 up to the length, in order, and none is empty.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RawTrack<'a> {
    pub pieces: &'a [Piece],
    pub ending: Ending,
}

/// The piece with this index, in a form that inlines into ARM code.
#[inline(always)]
pub(crate) fn hinted(pieces: &[Piece], hint: u32) -> Option<&Piece> {
    let index = hint as usize;
    if index < pieces.len() && index as u32 == hint { Some(&pieces[index]) } else { None }
}

/// The spot at a distance, if the hinted piece or the one beside it surely covers it. The hint then names that piece.
///
/// It never moves the hint to 0: see `Follower::watch_for_start`.
#[inline(always)]
#[expect(clippy::question_mark, reason = "`core`'s Thumb code does not inline into ARM code")]
pub(crate) fn spot_near<'a>(
    pieces: &'a [Piece],
    distance: i32,
    hint: &mut u32,
) -> Option<Spot<'a>> {
    let Some(piece) = hinted(pieces, *hint) else { return None };
    if let Some(spot) = piece.spot(distance) {
        return Some(spot);
    }
    rarely();
    let neighbour =
        if distance >= piece.start { hint.wrapping_add(1) } else { hint.wrapping_sub(1) };
    let (Some(piece), 1..) = (hinted(pieces, neighbour), neighbour) else { return None };
    let Some(spot) = piece.spot(distance) else { return None };
    *hint = neighbour;
    Some(spot)
}

impl RawTrack<'_> {
    /// The index of the piece that covers a distance: the first or the last, for one beyond the ends.
    pub(crate) fn index_at(&self, distance: i32, hint: u32) -> usize {
        // Most often it is the hinted piece or the next, and the search has only those two to choose from.
        let starts_by =
            |index: usize| self.pieces.get(index).is_some_and(|piece| piece.start <= distance);
        let near = hint as usize;
        let (mut index, mut count) = if starts_by(near) && !starts_by(near + 2) {
            (near, 2)
        } else {
            (0, self.pieces.len())
        };
        while count > 1 {
            let half = count / 2;
            if starts_by(index + half) {
                index += half;
            }
            count -= half;
        }
        index
    }

    /// The pose at a distance, held to the track. Leaves the index of its piece in `hint`.
    pub(crate) fn locate(&self, distance: i32, hint: &mut u32) -> RawPose {
        let distance = distance.max(0);
        let index = self.index_at(distance, *hint);
        *hint = index as u32;
        match self.pieces.get(index) {
            Some(piece) if distance < self.ending.length => piece.pose(distance),
            _ => RawPose { position: self.ending.position, heading: self.ending.heading },
        }
    }

    pub(crate) fn start(&self) -> Point {
        self.pieces.first().map_or(self.ending.position, |first| first.origin)
    }

    /// The distance of a waypoint; the length, for one that the track does not have.
    #[inline(never)]
    pub(crate) fn waypoint(&self, number: u16) -> i32 {
        let (mut rest, mut distance) = (self.pieces, self.ending.length);
        while let Some((before, [middle, after @ ..])) = rest.split_at_checked(rest.len() / 2) {
            (rest, distance) = if middle.is_before_waypoint(number) {
                (after, distance)
            } else {
                (before, middle.start)
            };
        }
        distance
    }

    /// Whether `low..=high` is surely inside the hinted piece, and so holds no waypoint.
    #[inline(always)]
    pub(crate) fn is_inside(&self, low: i32, high: i32, hint: u32) -> bool {
        hinted(self.pieces, hint)
            .is_some_and(|piece| piece.start < low && piece.surely_covers(high))
    }
}
