//! Remembering which piece a sprite was on, so that the next step need not search.

use crate::num::NoOverflow;
use crate::num::hints::rarely;
use crate::track::Piece;
use crate::track::raw::RawTrack;

/// A guess at the index of a piece. A wrong guess costs time, and changes no result.
#[derive(Clone, Copy)]
pub(crate) struct Cursor(pub u32);

impl Cursor {
    /// No guess: the next lookup searches.
    pub(crate) const UNKNOWN: Self = Self(0x2000_0000);
    pub(crate) const START: Self = Self(0);

    /// The piece that it names. `pieces.get` would be a call from ARM code into Thumb code.
    #[inline(always)]
    pub(crate) fn piece(self, pieces: &[Piece]) -> Option<&Piece> {
        let index = self.0 as usize;
        if index < pieces.len() && index as u32 == self.0 { Some(&pieces[index]) } else { None }
    }

    /// The cursor for the piece this many further on. Before the first there is none.
    #[inline(always)]
    pub(crate) const fn moved(self, by: i32) -> Self {
        Self(self.0.wrapping_add_signed(by))
    }

    /// Moves to the piece that covers a distance, and gives it with the distance at which it ends. It calls nothing if the
    /// guess is right.
    #[inline(always)]
    pub(crate) fn find<'a>(
        &mut self,
        track: &RawTrack<'a>,
        distance: i32,
    ) -> Option<(&'a Piece, i32)> {
        match self.covering(track, distance) {
            None => self.find_by_search(track.pieces, track.ending.length, distance),
            found => found,
        }
    }

    #[inline(always)]
    fn covering<'a>(self, track: &RawTrack<'a>, distance: i32) -> Option<(&'a Piece, i32)> {
        match self.piece(track.pieces) {
            Some(piece) if piece.start <= distance && distance < self.end(track) => {
                Some((piece, self.end(track)))
            }
            _ => None,
        }
    }

    #[cold]
    #[inline(never)]
    fn find_by_search<'a>(
        &mut self,
        pieces: &'a [Piece],
        length: i32,
        distance: i32,
    ) -> Option<(&'a Piece, i32)> {
        let index = self.seek(pieces, distance);
        let end = pieces.get(index.plus(1)).map_or(length, |next| next.start);
        Some((pieces.get(index)?, end)).filter(|_| (0..length).contains(&distance))
    }

    /// The distance at which its piece ends.
    #[inline(always)]
    fn end(self, track: &RawTrack<'_>) -> i32 {
        match self.moved(1).piece(track.pieces) {
            Some(next) => next.start,
            None => {
                rarely();
                track.ending.length
            }
        }
    }

    /// Moves to the piece that covers a distance, and gives its index. Beyond the ends, that is the first or the last.
    pub(crate) fn seek(&mut self, pieces: &[Piece], distance: i32) -> usize {
        let starts_by = |index: usize| pieces.get(index).is_some_and(|it| it.start <= distance);
        // Most often it is the same piece or the next, which spares the binary search.
        let mut index = self.0 as usize;
        if starts_by(index.wrapping_add(1)) {
            index = index.wrapping_add(1);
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
