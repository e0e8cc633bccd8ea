//! The settings of a bake.

use fixed::types::I16F16;

use super::BakeError;
use crate::num::{Decimal, RAW_ONE, Scalar, describe};

/// Raw tolerances. Beyond the largest, speed and heading set the size of the pieces, so it is used instead.
const MIN_TOLERANCE: i32 = RAW_ONE / 1024;
const DEFAULT_TOLERANCE: i32 = RAW_ONE / 8;
const MAX_TOLERANCE: i32 = RAW_ONE;

/// How to bake. Equal options give equal bits, at run time and in the macros.
///
/// ```
/// use curveride::{BakeOptions, Path, TrackBuf};
///
/// // A world measured in metres.
/// let mut path = Path::<f32, 1>::new((0.0, 0.0));
/// path.quad_to((1.0, 1.5), (2.0, 0.0))?;
/// let mut buffer = TrackBuf::<f32, 16>::new();
/// let track = path.bake_with(BakeOptions::new().tolerance(0.001), &mut buffer)?;
/// assert!((track.pose(track.length() / 2.0).position.y - 0.75).abs() < 0.001);
/// # Ok::<(), curveride::BakeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BakeOptions {
    /// Raw, or `None` if it was not finite.
    tolerance: Option<i32>,
    pub(super) fewest_pieces: bool,
}

describe!([] BakeOptions[], |it| { tolerance: it.tolerance.map(Decimal::<I16F16>::raw), fewest_pieces: it.fewest_pieces });

impl BakeOptions {
    /// A tolerance of 1/8, and the quick search.
    pub const fn new() -> Self {
        Self { tolerance: Some(DEFAULT_TOLERANCE), fewest_pieces: false }
    }

    /// How far a pose may be from the true point at its distance: 1/1024 or more.
    ///
    /// Set it to suit your units. A looser one saves little memory, since speed and heading need their pieces too.
    #[must_use]
    pub fn tolerance<S: Scalar>(self, tolerance: S) -> Self {
        Self { tolerance: tolerance.is_finite().then(|| tolerance.to_raw()), ..self }
    }

    /// Searches several times as long, to make each piece as long as it can be. The accuracy promised is the same.
    #[must_use]
    pub const fn fewest_pieces(self, fewest_pieces: bool) -> Self {
        Self { fewest_pieces, ..self }
    }

    pub(super) fn checked_tolerance(&self) -> Result<i32, BakeError> {
        match self.tolerance {
            None => Err(BakeError::ToleranceNotFinite),
            Some(..MIN_TOLERANCE) => Err(BakeError::ToleranceTooSmall),
            Some(tolerance) => Ok(tolerance.min(MAX_TOLERANCE)),
        }
    }
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self::new()
    }
}
