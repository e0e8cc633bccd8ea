//! One seeded scenario that calls every public operation, formatting aside, and hashes what each gives.
//!
//! `tests/same_bits.rs` pins its hashes, `cargo xtask targets` runs it on other machines, and
//! `cargo xtask no-panic` links it. So it uses `core` alone, and nothing in it may panic.
//! A new public operation gets a line in its area. An area that outgrows the AVR's 128 KB of flash rides a
//! [`stock`] track, or is split.

mod bake;
mod bodies;
mod bridges;
mod curves;
mod dives;
mod easing;
mod followers;
mod meshes;
mod networks;
mod numbers;
mod paths;
mod placed;
mod probe;
mod profiles;
mod queries;
mod routes;
mod saving;
mod splines;
mod stage;
mod steering;
pub mod stock;
mod terrain;
mod timelines;
mod trails;
mod waves;

pub use probe::Number;
use probe::Probe;

/// Rounds in a pinned hash. Every third is wild: its inputs may be any bits.
const ROUNDS: u32 = 48;

/// A part of the library, in one scalar.
#[derive(Clone, Copy)]
pub struct Area {
    pub name: &'static str,
    round: fn(&mut Probe),
}

pub const fn areas<S: Number>() -> &'static [Area] {
    &[
        Area { name: "numbers", round: numbers::round::<S> },
        Area { name: "curves", round: curves::round::<S> },
        Area { name: "paths", round: paths::round::<S> },
        Area { name: "splines", round: splines::round::<S> },
        Area { name: "bake", round: bake::round::<S> },
        Area { name: "placed", round: placed::round::<S> },
        Area { name: "followers", round: followers::round::<S> },
        Area { name: "follower-views", round: followers::view_round::<S> },
        Area { name: "easing", round: easing::round::<S> },
        Area { name: "timelines", round: timelines::round::<S> },
        Area { name: "timeline-views", round: timelines::view_round::<S> },
        Area { name: "dives", round: dives::round::<S> },
        Area { name: "nearest", round: queries::nearest_round::<S> },
        Area { name: "nearest-views", round: queries::nearest_view_round::<S> },
        Area { name: "nearest-chains", round: queries::nearest_chain_round::<S> },
        Area { name: "crossings", round: queries::crossing_round::<S> },
        Area { name: "crossing-views", round: queries::crossing_view_round::<S> },
        Area { name: "crossing-chains", round: queries::crossing_chain_round::<S> },
        Area { name: "bounds", round: queries::bounds_round::<S> },
        Area { name: "outlines", round: queries::outline_round::<S> },
        Area { name: "meetings", round: queries::meeting_round::<S> },
        Area { name: "parallels", round: queries::parallel_round::<S> },
        Area { name: "speeds", round: profiles::speed_round::<S> },
        Area { name: "bridges", round: bridges::round::<S> },
        Area { name: "terrain", round: terrain::round::<S> },
        Area { name: "riding", round: terrain::riding_round::<S> },
        Area { name: "bodies", round: bodies::round::<S> },
        Area { name: "solids", round: bodies::solids_round::<S> },
        Area { name: "saving-bodies", round: bodies::saving_round::<S> },
        Area { name: "meshes", round: meshes::round::<S> },
        Area { name: "route-meshes", round: meshes::route_round::<S> },
        Area { name: "saving", round: saving::round::<S> },
        Area { name: "saving-shapes", round: saving::shape_round::<S> },
        Area { name: "saving-ground", round: saving::ground_round::<S> },
        Area { name: "slices", round: routes::slice_round::<S> },
        Area { name: "chains", round: routes::chain_round::<S> },
        Area { name: "steering", round: steering::round::<S> },
        Area { name: "profiles", round: profiles::round::<S> },
        Area { name: "timeline-events", round: timelines::event_round::<S> },
        Area { name: "playback", round: timelines::playback_round::<S> },
        Area { name: "stage", round: stage::round::<S> },
        Area { name: "stage-waves", round: stage::wave_round::<S> },
        Area { name: "stage-dives", round: stage::dive_round::<S> },
        Area { name: "stage-rollback", round: stage::rollback_round::<S> },
        Area { name: "stage-forecast", round: stage::forecast_round::<S> },
        Area { name: "on-route", round: waves::on_route_round::<S> },
        Area { name: "waves", round: waves::round::<S> },
        Area { name: "networks", round: networks::round::<S> },
        Area { name: "trails", round: trails::round::<S> },
        Area { name: "saving-routes", round: saving::route_round::<S> },
        Area { name: "saving-trails", round: saving::trail_round::<S> },
    ]
}

impl Area {
    /// The hash that is pinned.
    pub fn hash(&self) -> u32 {
        self.run((0..ROUNDS).map(|seed| (seed, seed % 3 == 2)))
    }

    /// The hash of some rounds, each a seed and whether it is wild.
    pub fn run(&self, rounds: impl Iterator<Item = (u32, bool)>) -> u32 {
        let mut probe = Probe::new();
        for (seed, is_wild) in rounds {
            probe.start_round(seed, is_wild);
            (self.round)(&mut probe);
        }
        probe.hash()
    }
}
