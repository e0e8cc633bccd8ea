//! What happens at the end of a route.

use crate::num::Checksum;

/// What a follower or a timeline does at either end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[repr(u8)]
pub enum Mode {
    /// It stops there, finished.
    Once = 0,
    /// It goes on from the other end, with the rest of its step. On an open route that is a jump.
    Loop = 1,
    /// It turns round, and its heading with it.
    PingPong = 2,
    /// It is finished, but carries straight on, as an enemy leaves the screen. It stops at a distance of ±32,768.
    Extend = 3,
    /// It rides the shape again from where it ended, as a bullet weaves. After 32,767 laps it jumps back at the end of each.
    Repeat = 4,
}

impl Checksum for Mode {
    fn checksum(&self) -> u32 {
        (*self as u8).checksum()
    }
}
