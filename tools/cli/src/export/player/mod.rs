//! `curveride.h`, put together from its parts, and the check that ties exported data to it.

use curveride::{Checksum, MOTION_VERSION};

pub const FILE: &str = "curveride.h";

/// Its first line is the same in every release, and tells the header from a user's own.
pub const OPENING: &str = include_str!("opening.h");

/// Each uses only those before it.
const PARTS: &[&str] = &[
    include_str!("machine.h"),
    include_str!("flash.h"),
    include_str!("numbers.h"),
    include_str!("poses.h"),
    include_str!("aim.h"),
    include_str!("tracks.h"),
    include_str!("tables.h"),
    include_str!("placement.h"),
    include_str!("follower.h"),
    include_str!("travel.h"),
    include_str!("steps.h"),
    include_str!("passed.h"),
    include_str!("dive.h"),
    include_str!("saving.h"),
    include_str!("flights.h"),
    include_str!("course.h"),
    include_str!("ship.h"),
    include_str!("flying.h"),
    include_str!("player.h"),
    include_str!("player_saving.h"),
    include_str!("ground.h"),
    include_str!("units.h"),
];
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A C constant that differs between releases, and between two headers of one version number.
fn release() -> String {
    let text = PARTS.concat();
    format!("{:#010x}UL", (VERSION.as_bytes(), MOTION_VERSION, text.as_bytes()).checksum())
}

pub fn header() -> String {
    format!(
        "{OPENING}#ifndef CURVERIDE_H\n#define CURVERIDE_H\n\n\
         /* Exported data compiles only with its own release. */\n\
         #define CR_RELEASE {} /* {VERSION} */\n\
         /* Peers with the same number compute the same motion. */\n\
         #define CR_MOTION_VERSION {MOTION_VERSION}\n\n{}\n#endif\n",
        release(),
        PARTS.join("\n")
    )
}

/// Lines that do not compile after any other release's header.
pub fn release_check() -> String {
    format!(
        "#if CR_RELEASE != {}\n\
         #error \"This level is from curveride {VERSION}, and {FILE} is from another release. Export every level again.\"\n\
         #endif\n",
        release()
    )
}
