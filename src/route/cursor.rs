//! Remembering which piece a sprite was on, so that the next step need not search.

use crate::num::NoOverflow;
use crate::track::Piece;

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
