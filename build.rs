//! Sets `cfg(compact)` for a microcontroller that is optimised for size. No result depends on it.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(compact)");
    let is_for_size = var("OPT_LEVEL").is_ok_and(|level| level == "s" || level == "z");
    let is_bare_metal = var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "none");
    // A Game Boy Advance has ROM to spare, and no cycles.
    let is_gba = var("TARGET").is_ok_and(|target| target.contains("v4t"));
    if is_for_size && is_bare_metal && !is_gba {
        println!("cargo::rustc-cfg=compact");
    }
}
