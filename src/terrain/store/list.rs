//! The borrowed list of pieces, and the searches in it.

use super::piece::GroundPiece;
use crate::num::NoOverflow;

/// The pieces from left to right. A ring lends them in two parts.
#[derive(Clone, Copy)]
pub(crate) struct RawGround<'a> {
    pub older: &'a [GroundPiece],
    pub newer: &'a [GroundPiece],
}

impl<'a> RawGround<'a> {
    pub(crate) const fn len(self) -> usize {
        self.older.len().saturating_add(self.newer.len())
    }

    #[inline(always)]
    pub(crate) fn get(self, index: usize) -> Option<&'a GroundPiece> {
        self.older.get(index).or_else(|| self.newer.get(index.minus(self.older.len())))
    }

    /// The raw distance along the ground at which the first piece starts.
    pub(crate) fn start_distance(self) -> i64 {
        self.get(0).map_or(0, |first| first.start_distance)
    }

    pub(crate) fn last(self) -> Option<&'a GroundPiece> {
        self.newer.last().or(self.older.last())
    }

    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = &'a GroundPiece> + Clone {
        self.older.iter().chain(self.newer)
    }

    /// How many pieces pass `is_before`, given that those which do come first.
    #[inline(always)]
    pub(crate) fn count_while(self, is_before: impl Fn(&GroundPiece) -> bool) -> usize {
        let (mut passed, mut rest) = match self.newer.first() {
            Some(first) if is_before(first) => (self.older.len(), self.newer),
            _ => (0, self.older),
        };
        while let Some((left, [middle, right @ ..])) = rest.split_at_checked(rest.len() / 2) {
            (passed, rest) = if is_before(middle) {
                (passed.plus(left.len() + 1), right)
            } else {
                (passed, left)
            };
        }
        passed
    }

    /// How many pieces start at or before a raw `x`.
    #[inline(never)]
    pub(crate) fn started_by(&self, x: i32) -> usize {
        self.count_while(|piece| piece.start().x <= x)
    }

    /// The piece at a raw `x`: where two meet, the later.
    #[inline(always)]
    pub(crate) fn find(&self, x: i32) -> Option<&'a GroundPiece> {
        let mut pieces = match self.newer.first() {
            Some(first) if first.start().x <= x => self.newer,
            _ => self.older,
        };
        while let Some((left, right @ [middle, ..])) = pieces.split_at_checked(pieces.len() / 2)
            && !left.is_empty()
        {
            pieces = if middle.start().x <= x { right } else { left };
        }
        pieces.first().filter(|piece| piece.start().x <= x && x <= piece.end().x)
    }

    /// The piece after number `index`, if it starts where that one ends.
    pub(crate) fn joined_after(self, index: usize) -> Option<&'a GroundPiece> {
        let end = self.get(index)?.end();
        self.get(index.plus(1)).filter(|next| next.start() == end)
    }

    /// The piece before number `index`, if it ends where that one starts.
    pub(crate) fn joined_before(self, index: usize) -> Option<&'a GroundPiece> {
        self.joined_after(index.wrapping_sub(1)).and(self.get(index.wrapping_sub(1)))
    }
}
