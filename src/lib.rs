//! Move sprites along curves at a steady speed.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(test)]
extern crate std;

mod curve;
#[cfg(all(doctest, feature = "heapless"))]
mod docs;
mod motion;
mod num;
mod path;
pub mod terrain;
mod track;

pub use curve::{CatmullRom, CubicBezier, Curve, Hermite, QuadBezier};
pub use fixed::types::I16F16;
pub use motion::{Dive, Easing, Follower, Leg, LoadError, Mode, Rider, Step, Timeline};
pub use num::{Angle, Bounds, Checksum, Scalar, Vec2};
#[cfg(feature = "heapless")]
pub use path::Path;
pub use path::{Arc, PathError, Segment, Spline, SplineKind};
#[cfg(feature = "heapless")]
pub use track::TrackBuf;
pub use track::{
    BakeError, BakeOptions, Baker, Piece, PlaceError, Placed, Pose, Route, RoutePoint, Side, Track,
    bake,
};

#[doc(hidden)]
pub mod __private {
    pub use crate::terrain::words::{Slab, ground, ground_words, slab};
    pub use crate::track::words::{piece, to_words, track};
}

/// Goes up with every release in which any result's bits change. Peers with the same number compute the same motion.
pub const MOTION_VERSION: u32 = 1;

/// Goes up with any release that cannot load what the ones before it saved. Nothing saved holds it: put it in your file's header.
pub const FORMAT_VERSION: u32 = 1;
