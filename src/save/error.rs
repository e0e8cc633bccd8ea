//! Why saved motion cannot be loaded.

use core::fmt;

/// Why saved motion cannot be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum LoadError {
    /// It names a [`Mode`](crate::Mode) that this release does not have.
    UnknownMode,
    /// A number is out of range, or two of them disagree.
    Impossible,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownMode => "the saved state names a mode that this release does not have",
            Self::Impossible => {
                "the saved state is damaged: a number is out of range, or two disagree"
            }
        })
    }
}

impl core::error::Error for LoadError {}
