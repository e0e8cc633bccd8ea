//! Picks the machine for the target, and lets the linker find the scripts in `link/`.

use std::env;

fn main() {
    let target = env::var("TARGET").expect("cargo sets TARGET");
    let machine = match target.split('-').next() {
        Some("thumbv4t") => "gba",
        Some("thumbv6m" | "thumbv7em") => "cortex_m",
        Some("riscv32imc") => "riscv",
        Some("armv5te" | "mipsel" | "powerpc") => "linux",
        Some(name @ ("avr" | "wasm32")) => name,
        _ => "host",
    };
    println!("cargo::rustc-check-cfg=cfg(machine, values(any()))");
    println!("cargo::rustc-cfg=machine=\"{machine}\"");
    println!("cargo::rustc-link-search={}/link", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed=link");
}
