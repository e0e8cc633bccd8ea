//! A track as plain words, for `curveride-macros` alone. It changes with any release.

use super::raw::{Ending, RawTrack};
use super::{Piece, Track};
use crate::geom::{Angle, Point};
use crate::num::Scalar;

/// The words that [`track`] and [`piece`] take.
pub fn to_words<S: Scalar>(track: Track<'_, S>) -> ([u32; 4], impl Iterator<Item = [u32; 8]>) {
    let Ending { length, position, heading, last_waypoint } = track.raw.ending;
    let packed = u32::from(last_waypoint) << 16 | u32::from(heading.to_bits());
    let pieces = track.raw.pieces.iter().map(|piece| piece.to_words());
    ([length as u32, position.x as u32, position.y as u32, packed], pieces)
}

/// One piece, from its words.
pub const fn piece(words: [u32; 8]) -> Piece {
    Piece::from_words(words)
}

/// A track, from its first four words and its pieces.
pub const fn track<S: Scalar>([length, x, y, packed]: [u32; 4], pieces: &[Piece]) -> Track<'_, S> {
    let ending = Ending {
        length: length as i32,
        position: Point::new(x as i32, y as i32),
        heading: Angle::from_bits(packed as u16),
        last_waypoint: (packed >> 16) as u16,
    };
    Track::new(RawTrack { pieces, ending })
}
