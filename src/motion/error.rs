//! Why a wave, a trail or a profile cannot be used.

use core::fmt;

/// Why a [`Wave`](crate::Wave), a [`Trail`](crate::Trail) or a [`Profile`](crate::Profile) cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MotionError {
    /// A ring has too little room.
    RingTooSmall {
        /// The size that would do.
        needed: usize,
    },
    /// A wave has no sprites, or more than 128.
    SpriteCount,
    /// The spacing of a wave or a trail is not over 0.
    NoSpacing,
    /// A key is nearer the route's start than the one before it.
    KeyOutOfOrder {
        /// The index of the key.
        key: usize,
    },
    /// A key is at a waypoint that the route does not have, or at a distance that is NaN or beyond its ends.
    KeyOffRoute {
        /// The index of the key.
        key: usize,
    },
    /// A profile that is to be filled has room for under two keys.
    TooFewKeys,
    /// A top speed, a grip or a braking limit is not over 0.
    NoLimit,
}

impl fmt::Display for MotionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RingTooSmall { needed } => {
                write!(f, "the ring is too small: it needs room for {needed} entries")
            }
            Self::SpriteCount => f.write_str("a wave must have from 1 to 128 sprites"),
            Self::NoSpacing => f.write_str("the spacing must be over 0"),
            Self::KeyOutOfOrder { key } => write!(f, "key {key} comes before the one before it"),
            Self::KeyOffRoute { key } => write!(f, "key {key} is at no place on the route"),
            Self::TooFewKeys => f.write_str("there must be room for at least two keys"),
            Self::NoLimit => f.write_str("the top speed, the grip and the braking must be over 0"),
        }
    }
}

impl core::error::Error for MotionError {}
