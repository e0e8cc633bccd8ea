//! What a follower remembers between steps, to make the next one quick.

use crate::route::Cursor;

/// A cursor, and two flags that rule shortcuts out. It changes no result, and is neither compared nor saved.
#[derive(Clone, Copy)]
pub(in crate::motion) struct Hint(u32);

impl Hint {
    // A flag makes the index too large for any track, so a lookup that the flag rules out fails with no test of its own.
    const WARY: u32 = 0x8000_0000;
    const PAUSED: u32 = 0x4000_0000;

    #[inline(always)]
    pub(in crate::motion) const fn plain(cursor: Cursor) -> Self {
        Self(cursor.0)
    }

    #[inline(always)]
    pub(in crate::motion) const fn paused(self) -> Self {
        Self(self.0 | Self::PAUSED)
    }

    #[inline(always)]
    pub(in crate::motion) const fn wary_if(self, is_wary: bool) -> Self {
        Self(if is_wary { self.0 | Self::WARY } else { self.0 & !Self::WARY })
    }

    #[inline(always)]
    pub(in crate::motion) const fn is_plain(self) -> bool {
        self.0 < Self::PAUSED
    }

    #[inline(always)]
    pub(in crate::motion) const fn is_paused(self) -> bool {
        self.0 & Self::PAUSED != 0
    }

    #[inline(always)]
    pub(in crate::motion) const fn cursor(self) -> Cursor {
        Cursor(self.0 % Self::PAUSED)
    }

    /// The same flags, with another cursor.
    #[inline(always)]
    pub(in crate::motion) const fn at(self, cursor: Cursor) -> Self {
        Self((self.0 - self.cursor().0) | (cursor.0 % Self::PAUSED))
    }

    /// Its cursor if it is plain, and otherwise one that names no piece.
    #[inline(always)]
    pub(in crate::motion) const fn cursor_if_plain(self) -> Cursor {
        Cursor(self.0)
    }

    /// Its cursor unless it is paused, and otherwise one that names no piece.
    #[inline(always)]
    pub(super) const fn cursor_unless_paused(self) -> Cursor {
        Cursor(self.0 & !Self::WARY)
    }

    /// The hint for a piece beside its own, which must exist.
    #[inline(always)]
    pub(super) const fn moved(self, by: i32) -> Self {
        Self(self.0.wrapping_add_signed(by))
    }
}
