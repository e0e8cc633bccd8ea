//! The quick ways to take a step. Each gives just what `Follower::travel` would, and a test holds them to that.
//!
//! Most steps are *ordinary*: they end inside a piece, and nothing happens but the move. A follower's [`Hint`] says which
//! quick ways may serve it.
//!
//! | hint | the follower | a shortcut serves | a carried piece serves |
//! |---|---|---|---|
//! | plain | faces forward, and cannot finish at the start | a piece's start and its inside | its inside |
//! | wary | is returning, or backs up in a mode that can finish | a piece's inside | its inside |
//! | paused | is waiting, finished, before the start, on a later lap of `Repeat`, or was just changed | nothing | on a later lap, the inside of the piece that the last plain step left it on |
//!
//! A shortcut reads the piece where it is stored, so a follower needs no more state than its hint. A carried piece is
//! unpacked with its view folded in, so that each step costs the same on any route.

mod carried;
mod hint;
mod shortcut;
mod step;

pub(crate) use carried::Carried;
pub(super) use hint::Hint;
