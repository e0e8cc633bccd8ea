//! Remembering which piece a sprite was on, so that the next step need not search.

use crate::num::NoOverflow;
use crate::num::hints::rarely;
use crate::track::Piece;
use crate::track::piece::Spot;

/// A guess at the index of a piece. A wrong guess costs time, and changes no result.
#[derive(Clone, Copy)]
pub(crate) struct Cursor(u32);

impl Cursor {
    /// Added to the index, this makes it too large for any track, so [`spot`](Self::spot) fails with no test of its own.
    const PAUSED: u32 = 0x8000_0000;

    /// No guess: the next lookup searches.
    pub(crate) const UNKNOWN: Self = Self(Self::PAUSED - 1);
    pub(crate) const START: Self = Self(0);

    /// The same guess, with shortcuts switched off or on.
    #[inline(always)]
    pub(crate) const fn paused_if(self, is_paused: bool) -> Self {
        Self(if is_paused { self.0 | Self::PAUSED } else { self.0 & !Self::PAUSED })
    }

    #[inline(always)]
    pub(crate) const fn is_paused(self) -> bool {
        self.0 & Self::PAUSED != 0
    }

    /// The piece that it names. `pieces.get` would be a call from ARM code into Thumb code.
    #[inline(always)]
    pub(super) fn piece(self, pieces: &[Piece]) -> Option<&Piece> {
        let index = self.0 as usize;
        if index < pieces.len() && index as u32 == self.0 { Some(&pieces[index]) } else { None }
    }

    /// The cursor for the piece before. Before the first there is none.
    #[inline(always)]
    pub(super) const fn previous(self) -> Self {
        Self(self.0.wrapping_sub(1))
    }

    #[inline(always)]
    pub(super) const fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }

    /// The spot at a distance, if that is well inside this piece or the one beside it. The cursor then names that piece.
    #[inline(always)]
    #[expect(clippy::question_mark, reason = "`core`'s Thumb code does not inline into ARM code")]
    pub(super) fn spot<'a>(
        &mut self,
        pieces: &'a [Piece],
        distance: i32,
        margin: i32,
    ) -> Option<Spot<'a>> {
        let Some(piece) = self.piece(pieces) else { return None };
        if let Some(spot) = piece.spot(distance, margin) {
            return Some(spot);
        }
        rarely();
        let neighbour = if distance >= piece.start { self.next() } else { self.previous() };
        let Some(piece) = neighbour.piece(pieces) else { return None };
        let Some(spot) = piece.spot(distance, margin) else { return None };
        *self = neighbour;
        Some(spot)
    }

    /// Moves to the piece that covers a distance, by binary search, and gives its index. Beyond the ends, that is the first
    /// or the last.
    pub(super) fn seek(&mut self, pieces: &[Piece], distance: i32) -> usize {
        let starts_by = |index: usize| pieces.get(index).is_some_and(|it| it.start <= distance);
        // Most often it is the same piece or the next.
        let near = self.0 as usize;
        let is_near = starts_by(near) && !starts_by(near.plus(2));
        let (mut index, mut count) = if is_near { (near, 2) } else { (0, pieces.len()) };
        while count > 1 {
            let half = count / 2;
            if starts_by(index.plus(half)) {
                index = index.plus(half);
            }
            count -= half;
        }
        self.0 = index as u32;
        index
    }
}
