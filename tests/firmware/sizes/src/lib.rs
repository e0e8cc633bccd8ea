//! The work that the programs share. Inputs are unknown to the compiler, so no case is left out.

#![no_std]

use core::hint::black_box;
use curveride::{BakeError, Follower, I16F16, Mode, Path, Track, TrackBuf};

/// A track in ROM. Its one piece is counted as code.
pub static TRACK: Track<I16F16> = curveride_macros::track!("M 0 0 L 100 50");

/// Steps a follower that may be in any mode.
pub fn follow(track: Track<I16F16>) {
    let mut follower = Follower::new(I16F16::ONE, Mode::Loop);
    black_box(black_box(&mut follower).step(black_box(track)).pose);
}

/// A path of one cubic.
pub fn path(points: [(i32, i32); 4]) -> Result<Path<I16F16, 1>, BakeError> {
    let [from, control1, control2, to] = black_box(points);
    let mut path = Path::new(from);
    path.cubic_to(control1, control2, to)?;
    Ok(black_box(path))
}

/// Room for any cubic on a screen.
pub type Buffer = TrackBuf<I16F16, 64>;
