//! Remembering which piece a sprite was on, so that the next step need not search.

use crate::num::NoOverflow;
use crate::track::Piece;
use crate::track::piece::Spot;

/// A guess at the index of a piece. A wrong guess costs time, and changes no result.
#[derive(Clone, Copy)]
pub(crate) struct Cursor(u32);

impl Cursor {
    // A flag makes the index too large for any track, so a lookup that the flag rules out fails with no test of its own.
    const WARY: u32 = 0x8000_0000;
    const PAUSED: u32 = 0x4000_0000;

    /// No guess: the next lookup searches.
    pub(crate) const UNKNOWN: Self = Self(Self::PAUSED / 2);
    pub(crate) const START: Self = Self(0);

    /// The same guess, for a sprite that no shortcut may serve.
    #[inline(always)]
    pub(crate) const fn paused(self) -> Self {
        Self(self.0 | Self::PAUSED)
    }

    /// The same guess, with the quickest shortcut ruled out. That one, [`spot_on_curve`](Self::spot_on_curve), does not notice
    /// a landing exactly on a piece's start, where a returning sprite has another heading, and one that backs up may finish.
    #[inline(always)]
    pub(crate) const fn wary(self) -> Self {
        Self(self.0 | Self::WARY)
    }

    /// The same guess, neither paused nor wary.
    #[inline(always)]
    pub(crate) const fn plain(self) -> Self {
        Self(self.0 % Self::PAUSED)
    }

    #[inline(always)]
    pub(crate) const fn is_plain(self) -> bool {
        self.0 < Self::PAUSED
    }

    /// The piece that it names. `pieces.get` would be a call from ARM code into Thumb code.
    #[inline(always)]
    pub(super) fn piece(self, pieces: &[Piece]) -> Option<&Piece> {
        let index = self.0 as usize;
        if index < pieces.len() && index as u32 == self.0 { Some(&pieces[index]) } else { None }
    }

    /// The cursor for the piece this many further on. Before the first there is none.
    #[inline(always)]
    pub(super) const fn moved(self, by: i32) -> Self {
        Self(self.0.wrapping_add_signed(by))
    }

    /// The spot at a distance, if this piece is a curve that has it. With no `margin`, its very start will do.
    #[inline(always)]
    pub(super) fn spot_on_curve(
        self,
        pieces: &[Piece],
        distance: i32,
        margin: Option<i32>,
    ) -> Option<Spot<'_>> {
        match (self.piece(pieces), margin) {
            (Some(piece), None) => piece.spot_on_curve(distance),
            (Some(piece), Some(margin)) => piece.spot_inside_curve(distance, margin),
            (None, _) => None,
        }
    }

    /// The spot at a distance that [`spot_on_curve`](Self::spot_on_curve) did not find, if that is well inside this piece or the
    /// one beside it. The cursor then names that piece.
    #[inline(always)]
    #[expect(clippy::question_mark, reason = "`core`'s Thumb code does not inline into ARM code")]
    pub(super) fn spot_nearby<'a>(
        &mut self,
        pieces: &'a [Piece],
        distance: i32,
        margin: i32,
    ) -> Option<Spot<'a>> {
        let Some(piece) = self.unwary().piece(pieces) else { return None };
        if (piece.is_line() || !self.is_plain())
            && let Some(spot) = piece.spot(distance, margin)
        {
            return Some(spot);
        }
        self.spot_beside(pieces, distance, distance >= piece.start, margin)
    }

    /// The spot at a distance, if that is well inside the piece ahead of this one, or behind it. The cursor then names that piece.
    #[inline(always)]
    #[expect(clippy::question_mark, reason = "`core`'s Thumb code does not inline into ARM code")]
    pub(super) fn spot_beside<'a>(
        &mut self,
        pieces: &'a [Piece],
        distance: i32,
        is_ahead: bool,
        margin: i32,
    ) -> Option<Spot<'a>> {
        let step = if is_ahead { 1 } else { -1 };
        let Some(piece) = self.unwary().moved(step).piece(pieces) else { return None };
        let Some(spot) = piece.spot(distance, margin) else { return None };
        *self = self.moved(step);
        Some(spot)
    }

    #[inline(always)]
    pub(crate) const fn unwary(self) -> Self {
        Self(self.0 & !Self::WARY)
    }

    /// Moves to the piece that covers a distance, and gives its index. Beyond the ends, that is the first or the last.
    pub(super) fn seek(&mut self, pieces: &[Piece], distance: i32) -> usize {
        let starts_by = |index: usize| pieces.get(index).is_some_and(|it| it.start <= distance);
        // Most often it is the same piece or the next, which spares the binary search.
        let mut index = self.0 as usize;
        if starts_by(index.plus(1)) {
            index = index.plus(1);
        }
        if !starts_by(index) || starts_by(index.plus(1)) {
            let mut count = pieces.len();
            index = 0;
            while count > 1 {
                let half = count / 2;
                if starts_by(index.plus(half)) {
                    index = index.plus(half);
                }
                count -= half;
            }
        }
        self.0 = index as u32;
        index
    }
}
