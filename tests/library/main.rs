//! The library, tested through its public API. One program, since each takes long to link.

#[path = "../common/mod.rs"]
#[macro_use]
mod common;
mod curves;
mod dive;
mod easing;
mod followers;
mod layers;
mod numbers;
mod piece_counts;
mod placed;
mod queries;
mod rider;
mod saving;
mod shapes;
mod timeline;
mod tracks;
