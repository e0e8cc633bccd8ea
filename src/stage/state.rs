//! All that decides what a player will do.

use fixed::types::I16F16;

use super::course::Course;
pub(crate) use super::waves::Identity;
use crate::geom::{Angle, Point, RawPose};
use crate::motion::Dive;
use crate::num::describe;

/// What the ship in a slot is doing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Doing {
    /// The slot is free.
    Nothing,
    /// The game has launched it, and it appears when its course begins.
    Waiting(Course),
    Flying(Course),
    /// It is at its course's anchor, with this heading, until the next step.
    TakingUp(Course, Angle),
    /// It has finished in `Extend`, and moves by this much each frame.
    Drifting(RawPose, Point),
    /// Toward this target. An `I16F16` holds either scalar's raw numbers exactly.
    Diving(Dive<I16F16>, Point),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ShipState {
    pub identity: Identity,
    pub doing: Doing,
}

impl ShipState {
    pub(crate) const FREE: Self = Self { identity: Identity::NONE, doing: Doing::Nothing };
}

/// A [`Player`](super::Player)'s whole state, as plain data that borrows nothing. Roll it back, checksum it and save it with
/// the rest of the game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State<const N: usize> {
    /// The frame that the next step shows.
    pub(crate) next_frame: u32,
    pub(crate) ships: [ShipState; N],
}

describe!([const N: usize] State[N], |it| {
    steps: it.next_frame, ships: it.ships.iter().filter(|ship| ship.doing != Doing::Nothing).count(),
});
