//! Why a bake fails.

use core::fmt;

use crate::path::PathError;

/// Why a bake fails. A `segment` is numbered as in [`PathError`], which converts into this, so one `?` serves both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BakeError {
    /// The segments do not make a path.
    Path(PathError),
    /// The track would be longer than 32,767.
    TooLong {
        /// The segment that passes the limit.
        segment: usize,
    },
    /// The track would have more than 65,535 waypoints.
    TooManyWaypoints {
        /// The segment that passes the limit.
        segment: usize,
    },
    /// The tolerance is NaN or infinite.
    ToleranceNotFinite,
    /// The tolerance is under 1/1024.
    ToleranceTooSmall,
    /// The tolerance cannot be held on a path this large. It must be at least a millionth of the length.
    ToleranceUnreachable {
        /// The segment on which it is lost.
        segment: usize,
    },
    /// The buffer has too little room.
    Full {
        /// The capacity that would do.
        needed: usize,
    },
}

impl From<PathError> for BakeError {
    fn from(error: PathError) -> Self {
        Self::Path(error)
    }
}

impl fmt::Display for BakeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(error) => error.fmt(f),
            Self::TooLong { segment } => {
                write!(f, "segment {segment} makes the track longer than 32,767")
            }
            Self::TooManyWaypoints { segment } => {
                write!(f, "segment {segment} makes more than 65,535 waypoints")
            }
            Self::ToleranceNotFinite => f.write_str("the tolerance is NaN or infinite"),
            Self::ToleranceTooSmall => f.write_str("the tolerance is under 1/1024"),
            Self::ToleranceUnreachable { segment } => {
                write!(
                    f,
                    "the tolerance cannot be held from segment {segment} on: use a larger one"
                )
            }
            Self::Full { needed } => {
                write!(f, "the buffer is full: the track needs room for {needed} pieces")
            }
        }
    }
}

impl core::error::Error for BakeError {}
