//! Chooses between two ways to compile the same results.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=CURVERIDE_CHECKED");
    println!("cargo::rustc-check-cfg=cfg(compact, curveride_checked)");
    let is_bare_metal = var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "none");
    if !has_feature("SHORTCUTS") && (has_feature("COMPACT") || is_bare_metal && prefers_size()) {
        println!("cargo::rustc-cfg=compact");
    }
    if !is_bare_metal && checks_overflow() {
        println!("cargo::rustc-cfg=curveride_checked");
    }
}

fn has_feature(name: &str) -> bool {
    var(format!("CARGO_FEATURE_{name}")).is_ok()
}

fn prefers_size() -> bool {
    // A Game Boy Advance has ROM to spare, and no cycles.
    let is_gba = var("TARGET").is_ok_and(|target| target.contains("v4t"));
    var("OPT_LEVEL").is_ok_and(|level| level == "s" || level == "z") && !is_gba
}

/// For this project's own tests. It cannot follow `debug_assertions`, since agb games ship with those on.
fn checks_overflow() -> bool {
    match var("CURVERIDE_CHECKED").as_deref() {
        Ok("debug") => var("PROFILE").is_ok_and(|profile| profile == "debug"),
        other => other.is_ok(),
    }
}
