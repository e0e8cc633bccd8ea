//! Why a player could not do something.

use core::fmt;

/// Why a [`Player`](super::Player) could not launch, command or restore a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum StageError {
    /// Every slot is taken, so a ship was not launched.
    PoolFull,
    /// No ship with this number is in play.
    NoSuchShip,
    /// No ship with this number is diving.
    NotDiving,
    /// The stage has no flight with the index that was given, or that a `then` names.
    NoSuchFlight,
    /// A flight's `then` leads back to a flight before it.
    EndlessThen,
    /// A flight's markers are not in the order of their frames.
    MarkersOutOfOrder,
    /// A marker's frame is after its flight's first lap, so it would never be told.
    MarkerTooLate,
    /// A ship would start beyond ±32,768.
    OutOfRange,
}

impl fmt::Display for StageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PoolFull => "the player has no free slot for another ship",
            Self::NoSuchShip => "no ship with this number is in play",
            Self::NotDiving => "no ship with this number is diving",
            Self::NoSuchFlight => "the stage has no flight with this index",
            Self::EndlessThen => "a flight's `then` leads back to itself",
            Self::MarkersOutOfOrder => "a flight's markers are not in the order of their frames",
            Self::MarkerTooLate => "a marker's frame is after its flight's first lap",
            Self::OutOfRange => "the ship would start beyond the range of coordinates",
        })
    }
}

impl core::error::Error for StageError {}
