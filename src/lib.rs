//! Move sprites along curves at a steady speed, with no heap and the same bits on every machine.
//!
//! Build a path, *bake* it once into a [`Track`], and put a [`Follower`] on it for each sprite. Everything is generic over
//! [`I16F16`] and `f32`.
//!
//! ```
//! use curveride::{Follower, I16F16, Mode, Path, TrackBuf};
//!
//! // Up to 4 segments, baked into up to 64 pieces.
//! let mut path = Path::<I16F16, 4>::new((20, 140));
//! path.line_to((60, 140))?;
//! path.cubic_to((120, 140), (200, 100), (200, 40))?;
//! let baked: TrackBuf<I16F16, 64> = path.bake()?;
//! let track = baked.track();
//!
//! let mut ship = Follower::new(I16F16::from_num(2), Mode::Once).on(track);
//! while !ship.is_finished() {
//!     let pose = ship.step().pose;
//!     let ((x, y), picture) = (pose.position.pixel(), pose.heading.sector(32));
//!     // Draw the ship.
//! }
//! # Ok::<(), curveride::BakeError>(())
//! ```
//!
//! | to | see |
//! |---|---|
//! | evaluate a curve by `t`, with no bake | [`Curve`], [`CubicBezier`], [`QuadBezier`], [`Hermite`], [`CatmullRom`] |
//! | describe a shape | `Path`, [`Spline`], [`Arc`], [`Segment`] |
//! | bake it | `TrackBuf`, [`BakeOptions`], [`Baker`], [`bake`], or the `curveride-macros` crate |
//! | read it, mirror it, cut it, or find its nearest point | [`Route`], [`Placed`], [`Placement`] |
//! | join routes, or keep a mix of them | [`Chain`], [`Network`], [`AnyRoute`] |
//! | play a level's waves, and launch ships and bullets | [`stage`] |
//! | move one sprite | [`Follower`], [`OnRoute`], [`Timeline`], [`Easing`], [`Dive`], [`Traveller`] |
//! | move many | [`Wave`], [`Trail`], [`Rider`] |
//! | vary a speed or a zoom along the way, or count laps | [`Profile`], [`Paced`], [`Lap`] |
//! | build a side-scroller's ground | [`terrain`] |
//! | compare state between peers | [`Checksum`], [`MOTION_VERSION`] |
//!
//! # Conventions
//!
//! - Units are yours; these docs say pixels, with y down. Time is counted in frames, and speed in pixels a frame.
//! - A point is a [`Vec2`], an array, or a tuple of scalars or `i32`s. Coordinates and lengths go up to 32,767.
//! - Building can fail. Moving cannot: it gives a value for every input, and never panics.
//!
//! # Features
//!
//! `heapless` (the default) adds `Path` and `TrackBuf`, which own their storage. `defmt` adds `Format` to
//! every type. `serde` saves curves, paths and motion state. `mint`, `embedded-graphics` and `agb` convert those crates'
//! points to and from a [`Vec2`]. A step has shortcuts, which a microcontroller built for size
//! leaves out: `shortcuts` always keeps them, and `compact` never does. No feature changes a result.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(test)]
extern crate std;

mod curve;
#[cfg(all(doctest, feature = "heapless"))]
mod docs;
mod geom;
mod mesh;
mod motion;
mod num;
mod path;
mod route;
mod save;
pub mod stage;
pub mod terrain;
mod track;

pub use curve::{CatmullRom, CubicBezier, Curve, Hermite, QuadBezier};
pub use fixed::types::I16F16;
pub use geom::{Angle, Bounds, IntoVec2, Pose, Vec2};
pub use motion::{
    Dive, Easing, Follower, Fork, Key, Lap, Leg, Mode, MotionError, OnRoute, Paced, PixelPose,
    Playback, Profile, ProfileValue, Rider, Step, Timeline, Trail, Traveller, Wave, WaveState,
};
pub use num::{Checksum, Scalar};
#[cfg(feature = "heapless")]
pub use path::Path;
pub use path::{Arc, PathError, Segment, Spline, SplineKind};
pub use route::{
    AnyRoute, Branch, Chain, Network, PlaceError, Placed, Placement, Route, RouteError, RoutePoint,
    Side,
};
pub use save::LoadError;
#[cfg(feature = "heapless")]
pub use track::TrackBuf;
pub use track::{BakeError, BakeOptions, Baker, Piece, Track, bake};

#[doc(hidden)]
pub mod __private {
    /// Cargo allows two releases in one build, so the macros check that their words are for this one.
    pub const RELEASE: &str = env!("CARGO_PKG_VERSION");

    pub use crate::path::retyped;
    pub mod terrain {
        pub use crate::terrain::words::*;
    }
    pub use crate::track::words::{piece, to_words, track};
}

/// Goes up with every release in which any result's bits change. Peers with the same number compute the same motion.
pub const MOTION_VERSION: u32 = 3;

/// The version of the saved formats. Every later release loads them. Nothing saved holds it: put it in your file's header.
pub const FORMAT_VERSION: u32 = 1;
