//! Why a route cannot be built.

use core::fmt;

/// Why a view cannot be scaled, stretched or placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PlaceError {
    /// An `f32` is NaN or infinite.
    NotFinite,
    /// A point or the factor is beyond ±32,767.
    OutOfRange,
    /// The scale would be 0, negative or next to nothing.
    TooSmall,
    /// The view would be longer than 32,767.
    TooLong,
    /// The shape ends where it starts, so no stretch can pull its ends apart.
    Closed,
}

impl fmt::Display for PlaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotFinite => "a number is NaN or infinite",
            Self::OutOfRange => "a point or the factor is beyond ±32,767",
            Self::TooSmall => "the scale would be 0, negative or next to nothing",
            Self::TooLong => "the view would be longer than 32,767",
            Self::Closed => "a shape that ends where it starts cannot be stretched",
        })
    }
}

impl core::error::Error for PlaceError {}

/// Why routes cannot be joined into a [`Chain`](crate::Chain) or a [`Network`](crate::Network).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RouteError {
    /// There are no routes to join.
    Empty,
    /// A part of a chain starts too far from where the one before it ends.
    Gap {
        /// The index of the later part, which is 0 at a seam.
        part: usize,
    },
    /// The chain would be longer than 32,767.
    TooLong {
        /// The index of the part that passes the limit.
        part: usize,
    },
    /// The chain would have more than 65,535 waypoints.
    TooManyWaypoints {
        /// The index of the part that passes the limit.
        part: usize,
    },
    /// A junction names a route that the network does not have, or none at all.
    NoSuchRoute {
        /// The index of the junction.
        junction: usize,
    },
    /// One end of a route is listed twice, in one junction or in two.
    RepeatedBranch {
        /// The index of the junction that lists it the second time.
        junction: usize,
    },
    /// The ends that a junction joins are too far apart.
    JunctionGap {
        /// The index of the junction.
        junction: usize,
    },
}

impl fmt::Display for RouteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("there are no routes to join"),
            Self::Gap { part } => write!(f, "part {part} does not start where the one before ends"),
            Self::TooLong { part } => write!(f, "part {part} makes the chain longer than 32,767"),
            Self::TooManyWaypoints { part } => {
                write!(f, "part {part} makes more than 65,535 waypoints")
            }
            Self::NoSuchRoute { junction } => {
                write!(
                    f,
                    "junction {junction} names no route, or one that the network does not have"
                )
            }
            Self::RepeatedBranch { junction } => {
                write!(f, "junction {junction} lists the end of a route that is listed already")
            }
            Self::JunctionGap { junction } => {
                write!(f, "the routes of junction {junction} do not meet")
            }
        }
    }
}

impl core::error::Error for RouteError {}
