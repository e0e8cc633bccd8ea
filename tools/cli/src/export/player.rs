//! `curveride.h`, and the check that ties exported data to it.

use curveride::{Checksum, MOTION_VERSION};

pub const FILE: &str = "curveride.h";

const TEMPLATE: &str = include_str!("curveride.h");
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A C constant that differs between releases, and between two headers of one version number.
fn release() -> String {
    format!("{:#010x}UL", (VERSION.as_bytes(), MOTION_VERSION, TEMPLATE.as_bytes()).checksum())
}

/// The header, with its release filled in.
pub fn header() -> String {
    TEMPLATE
        .replace("CR_RELEASE 0", &format!("CR_RELEASE {} /* {VERSION} */", release()))
        .replace("CR_MOTION_VERSION 0", &format!("CR_MOTION_VERSION {MOTION_VERSION}"))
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
