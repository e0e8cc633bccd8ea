//! Why a segment cannot join a path.

use core::fmt;

/// Why a segment cannot join a path.
///
/// A `segment` has the number of the waypoint that it starts from, so the first is 0 and a whole arc counts as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PathError {
    /// An `f32` is NaN or infinite.
    NotFinite {
        /// The segment at fault.
        segment: usize,
    },
    /// A point, a tangent or a control derived from them is beyond ±32,767.
    OutOfRange {
        /// The segment at fault.
        segment: usize,
    },
    /// A segment does not start where the one before it ends.
    Gap {
        /// The segment at fault.
        segment: usize,
    },
    /// The path has too little room.
    Full {
        /// The capacity that would do.
        needed: usize,
    },
    /// A [parallel path](crate::Route::parallel) is cut away whole, as inside a ring that is too small for it.
    NoRoom,
}

impl fmt::Display for PathError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFinite { segment } => {
                write!(f, "segment {segment} has a number that is NaN or infinite")
            }
            Self::OutOfRange { segment } => {
                write!(f, "segment {segment} has a point or control beyond ±32,767")
            }
            Self::Gap { segment } => {
                write!(f, "segment {segment} does not start where the path ends")
            }
            Self::Full { needed } => {
                write!(f, "the path is full: it needs room for {needed} segments")
            }
            Self::NoRoom => f.write_str("the route has no room for a path that far to its side"),
        }
    }
}

impl core::error::Error for PathError {}
