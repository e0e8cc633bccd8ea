//! How a view is placed, apart from its track.

use super::transform::Transform;
use super::window::Window;
use super::{PlaceError, Placed};
use crate::num::{Scalar, describe};
use crate::track::Track;

/// All that was done to a [`Placed`] view, as plain data that borrows nothing.
///
/// Keep one in the game's state where a view is made during play, and it is rolled back, checksummed and saved with the rest.
///
/// ```
/// use curveride::{Path, Placement, TrackBuf};
///
/// let mut path = Path::<f32, 1>::new((0, 0));
/// path.quad_to((50, -40), (100, 0))?;
/// let hop: TrackBuf<f32, 16> = path.bake()?;
///
/// let throw = hop.track().placed().stretch((20, 120), (200, 90))?;
/// let saved = throw.placement().to_bytes();
/// assert_eq!(Placement::from_bytes(saved)?.of(hop.track())?, throw);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Placement {
    pub(crate) transform: Transform,
    /// The track's distances at the ends of a slice.
    pub(crate) slice: Option<[i32; 2]>,
}

describe!([] Placement[], |it| {
    mirrored: it.transform.is_mirrored(), reversed: it.transform.is_reversed, sliced: it.slice.is_some(),
});

impl Placement {
    /// The view of a track that is placed so. For the track that it came from, that is the same view, bit for bit.
    ///
    /// # Errors
    /// [`PlaceError::TooLong`], if it scales another, longer track beyond 32,767.
    pub fn of<'a, S: Scalar>(&self, track: Track<'a, S>) -> Result<Placed<'a, S>, PlaceError> {
        let window = match self.slice {
            Some([low, high]) => Window::slice(&track.raw, low, high),
            None => Window::whole(&track.raw),
        };
        Placed::with(track.raw, self.transform, window).unless_too_long()
    }
}

/// It leaves a track as it is.
impl Default for Placement {
    fn default() -> Self {
        Self { transform: Transform::IDENTITY, slice: None }
    }
}

impl<S: Scalar> Placed<'_, S> {
    /// How it is placed, as data to save.
    pub const fn placement(&self) -> Placement {
        let Window { low, high, is_slice, .. } = self.raw.map.window;
        Placement {
            transform: self.raw.map.transform,
            slice: if is_slice { Some([low, high]) } else { None },
        }
    }
}
