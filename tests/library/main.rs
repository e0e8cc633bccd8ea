//! The library, tested through its public API. One program, since each takes long to link.

#[path = "../common/mod.rs"]
#[macro_use]
mod common;
mod chains;
mod corners;
mod curves;
mod distances;
mod dive;
mod easing;
mod followers;
mod layers;
mod markers;
mod networks;
mod numbers;
mod placed;
mod playback;
mod profiles;
mod queries;
mod released_saves;
mod rider;
mod saving;
mod saving_routes;
mod shapes;
mod shortcuts;
mod slices;
mod stage;
mod steering;
mod timeline;
mod timeline_events;
mod tracks;
mod trails;
mod vectors;
mod waves;
