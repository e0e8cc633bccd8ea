//! A track that owns its pieces, and the ways to bake a path into one.

use core::marker::PhantomData;

use super::raw::{Ending, RawTrack};
use super::{BakeError, BakeOptions, Baker, Piece, Track};
use crate::num::{Scalar, describe};
use crate::path::Path;

/// Room for a track of up to `N` pieces, at 32 bytes each.
///
/// A line takes one piece, and a curve across the screen about ten. If there is too little room, the error says how much is needed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TrackBuf<S, const N: usize> {
    ending: Ending,
    pieces: heapless::Vec<Piece, N>,
    scalar: PhantomData<S>,
}

describe!([S: Scalar, const N: usize] TrackBuf[S, N], |it| { track: it.track(), capacity: N });

impl<S: Scalar, const N: usize> TrackBuf<S, N> {
    /// An empty buffer, whose track is the point (0, 0).
    pub const fn new() -> Self {
        Self { ending: Ending::EMPTY, pieces: heapless::Vec::new(), scalar: PhantomData }
    }

    /// Copies a track in place of what it held: from ROM, say, into quicker RAM.
    ///
    /// # Errors
    /// [`BakeError::Full`], if the track has more than `N` pieces. The buffer is then as it was.
    pub fn copy_from(&mut self, track: Track<'_, S>) -> Result<Track<'_, S>, BakeError> {
        if track.piece_count() > N {
            return Err(BakeError::Full { needed: track.piece_count() });
        }
        self.pieces.clear();
        track.raw.pieces.iter().for_each(|&piece| _ = self.pieces.push(piece));
        self.ending = track.raw.ending;
        Ok(self.track())
    }

    /// The track that it holds.
    #[inline(always)]
    pub fn track(&self) -> Track<'_, S> {
        Track::new(RawTrack { pieces: &self.pieces, ending: self.ending })
    }
}

impl<S: Scalar, const N: usize> Default for TrackBuf<S, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Scalar, const N: usize> Path<S, N> {
    /// Bakes it into a new buffer, with a tolerance of 1/8.
    ///
    /// Returning a buffer copies it on the stack. On a device, prefer [`bake_into`](Self::bake_into).
    ///
    /// # Errors
    /// See [`BakeError`].
    pub fn bake<const PIECES: usize>(&self) -> Result<TrackBuf<S, PIECES>, BakeError> {
        let mut buffer = TrackBuf::new();
        self.bake_into(&mut buffer)?;
        Ok(buffer)
    }

    /// Bakes it in place of what `buffer` held, with a tolerance of 1/8.
    ///
    /// # Errors
    /// See [`BakeError`]. The buffer is then empty.
    pub fn bake_into<'a, const PIECES: usize>(
        &self,
        buffer: &'a mut TrackBuf<S, PIECES>,
    ) -> Result<Track<'a, S>, BakeError> {
        self.bake_with(BakeOptions::new(), buffer)
    }

    /// Bakes it in place of what `buffer` held.
    ///
    /// # Errors
    /// See [`BakeError`]. The buffer is then empty.
    pub fn bake_with<'a, const PIECES: usize>(
        &self,
        options: BakeOptions,
        buffer: &'a mut TrackBuf<S, PIECES>,
    ) -> Result<Track<'a, S>, BakeError> {
        let mut baker = Baker::new(options);
        while !baker.fill(self, buffer)? {}
        Ok(buffer.track())
    }
}

impl Baker {
    /// Bakes one more piece of `path` into `buffer`, and gives the track once it is whole. Until then the buffer holds the
    /// part baked so far. Give the same path and buffer each time: given another buffer, it starts again.
    ///
    /// # Errors
    /// See [`BakeError`]. The buffer is then empty.
    pub fn resume<'a, S: Scalar, const N: usize, const PIECES: usize>(
        &mut self,
        path: &Path<S, N>,
        buffer: &'a mut TrackBuf<S, PIECES>,
    ) -> Result<Option<Track<'a, S>>, BakeError> {
        let is_as_left = match self.stored_ending() {
            Some(ending) => buffer.ending == ending && buffer.pieces.len() == self.piece_count(),
            None => buffer.pieces.is_full() && PIECES <= self.piece_count(),
        };
        if !is_as_left {
            self.start_again();
        }
        Ok(self.fill(path, buffer)?.then(|| buffer.track()))
    }

    /// Says whether the track is whole.
    fn fill<S: Scalar, const N: usize, const PIECES: usize>(
        &mut self,
        path: &Path<S, N>,
        buffer: &mut TrackBuf<S, PIECES>,
    ) -> Result<bool, BakeError> {
        buffer.pieces.truncate(self.piece_count());
        let mut store = |piece| buffer.pieces.push(piece).is_ok();
        let result = self.advance(path.segments_or_origin(), &mut store);
        buffer.ending = self.stored_ending().unwrap_or(buffer.ending);
        if result.is_err() {
            buffer.pieces.clear();
            buffer.ending = Ending::EMPTY;
        }
        result
    }
}
