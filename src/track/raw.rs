//! A track in raw numbers, compiled once for both scalars and every capacity.

use super::Piece;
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

impl RawTrack<'_> {
    #[inline(always)]
    pub(crate) const fn start(&self) -> Point {
        if let [first, ..] = self.pieces { first.origin } else { self.ending.position }
    }

    #[inline(always)]
    pub(crate) const fn exact_length(&self) -> i32 {
        self.ending.length
    }

    #[inline(always)]
    pub(crate) const fn last_waypoint(&self) -> u16 {
        self.ending.last_waypoint
    }

    #[inline(always)]
    pub(crate) const fn ends_meet(&self) -> bool {
        self.start().x == self.ending.position.x && self.start().y == self.ending.position.y
    }

    /// Whether its pieces start at 0, and each leads to the next or to the end.
    pub(crate) fn is_in_order(&self) -> bool {
        let earlier = |end: i32, piece: &Piece| piece.can_end_at(end).then_some(piece.start);
        self.pieces.iter().try_rfold(self.ending.length, earlier) == Some(0)
    }

    /// It is no longer than the track, so it fits.
    #[inline(always)]
    pub(crate) fn displacement(&self) -> Point {
        self.ending.position.minus(self.start())
    }

    /// The last piece that passes a test, by binary search, given that those which do come first. If none does, the first.
    #[inline(always)]
    pub(crate) fn last_piece_where(&self, passes: impl Fn(&Piece) -> bool) -> Option<&Piece> {
        let mut rest = self.pieces;
        while let (half @ 1.., length) = (rest.len() / 2, rest.len()) {
            rest = if passes(rest.get(half)?) {
                rest.get(half..)?
            } else {
                rest.get(..length - half)?
            };
        }
        rest.first()
    }

    /// The distance of a waypoint, by binary search; the length, for one that the track does not have.
    #[inline(never)]
    pub(crate) fn exact_waypoint(&self, number: u16) -> i32 {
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
}
