//! Carrying what stands on a platform.

use crate::geom::IntoVec2;
use crate::num::{Checksum, Scalar};

/// Tells how many whole pixels a platform has moved, so that what stands on it never shifts against it.
///
/// Adding the platform's exact movement to a player makes the two round to pixels on different frames, and the player
/// shivers. Adding whole pixels does not, and they never drift from the platform's own. One rider serves all its passengers.
///
/// ```
/// use curveride::{Rider, Vec2};
///
/// let mut rider = Rider::new(Vec2::new(10.0, 50.0));
/// let moves = [10.4, 10.8, 11.2, 11.6].map(|x| rider.carry(Vec2::new(x, 50.0)));
/// assert_eq!(moves, [(0, 0), (1, 0), (0, 0), (1, 0)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rider {
    /// Where the platform was last drawn.
    pixel: (i32, i32),
}

impl Rider {
    /// A rider of a platform that is now at `platform`.
    #[inline]
    pub fn new<S: Scalar>(platform: impl IntoVec2<S>) -> Self {
        Self { pixel: platform.into().pixel() }
    }

    /// How far the platform's [`pixel`](crate::Vec2::pixel) has moved since the last call. Call it once a frame, whether or not
    /// anything is aboard, and add the result to each passenger.
    #[inline]
    pub fn carry<S: Scalar>(&mut self, platform: impl IntoVec2<S>) -> (i32, i32) {
        let (old, new) = (self.pixel, platform.into().pixel());
        self.pixel = new;
        (new.0.saturating_sub(old.0), new.1.saturating_sub(old.1))
    }
}

impl Checksum for Rider {
    fn checksum(&self) -> u32 {
        self.pixel.checksum()
    }
}
