//! Tracks in ROM. `TRACK` is the shared route, and `LONG_TRACK` is laps of it in exactly 128 pieces.

use curveride::{I16F16, Track};

include!(concat!(env!("OUT_DIR"), "/tracks.rs"));
