//! Why a bridge or a push fails.

use core::fmt;

/// Why a bridge cannot be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BridgeError {
    /// The second piece does not start to the right of the first one's end.
    NoGap,
    /// The pieces to be trimmed do not meet.
    NoCorner,
    /// The trim is not over 0, or would leave nothing of a piece.
    BadTrim,
    /// The bridge would go back in x: a piece heads that way or is about to, or the strength is too great or negative.
    DoublesBack,
    /// The gap is too narrow to match such slopes or curvatures in steps of 1/65,536.
    TooNarrow,
    /// A piece is a single point, so it has no slope.
    NoSlope,
    /// A curved piece has a handle of no length at the seam, where its curvature is infinite.
    InfiniteCurvature,
    /// A coordinate is beyond ±32,767, or a piece or the gap is larger than that.
    OutOfRange,
    /// A number is NaN or infinite.
    NotFinite,
}

impl fmt::Display for BridgeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoGap => {
                "there is no gap to bridge: the second piece must start to the right of the first"
            }
            Self::NoCorner => "there is no corner to trim: the pieces do not meet",
            Self::BadTrim => "the trim must be over 0 and shorter than both pieces",
            Self::DoublesBack => "the bridge would double back in x",
            Self::TooNarrow => "the gap is too narrow to match such slopes or curvatures",
            Self::NoSlope => "a piece is a single point, so it has no slope",
            Self::InfiniteCurvature => {
                "a piece has a handle of no length at the seam, where its curvature is infinite"
            }
            Self::OutOfRange => "a coordinate or a size is beyond 32,767",
            Self::NotFinite => "a number is NaN or infinite",
        })
    }
}

impl core::error::Error for BridgeError {}

/// Why ground cannot be added to or shifted. It is then as it was.
///
/// A `piece` is numbered from 0: first those that the ground holds, then those of the call, a bridge's among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GroundError {
    /// A piece goes back in x, or starts to the left of the ground's end.
    Overhang {
        /// The piece at fault.
        piece: usize,
    },
    /// A coordinate is, or would be, beyond ±32,767.
    OutOfRange {
        /// The piece at fault.
        piece: usize,
    },
    /// A number is NaN or infinite.
    NotFinite {
        /// The piece at fault.
        piece: usize,
    },
    /// A piece is longer than 32,767, or has a control point farther than that from its start.
    TooLong {
        /// The piece at fault.
        piece: usize,
    },
    /// The buffer has too little room.
    Full {
        /// The capacity that would do.
        needed: usize,
    },
    /// The bridge cannot be built.
    Bridge(BridgeError),
}

impl From<BridgeError> for GroundError {
    fn from(error: BridgeError) -> Self {
        Self::Bridge(error)
    }
}

impl fmt::Display for GroundError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Overhang { piece } => {
                write!(f, "piece {piece} overhangs: ground must never go back in x")
            }
            Self::OutOfRange { piece } => write!(f, "piece {piece} has a coordinate beyond 32,767"),
            Self::NotFinite { piece } => {
                write!(f, "piece {piece} has a number that is NaN or infinite")
            }
            Self::TooLong { piece } => write!(f, "piece {piece} is longer than 32,767"),
            Self::Full { needed } => {
                write!(f, "the buffer is full: the ground needs room for {needed} pieces")
            }
            Self::Bridge(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for GroundError {}
