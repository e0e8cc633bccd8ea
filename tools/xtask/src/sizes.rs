//! `cargo xtask sizes`: the flash and stack that the library takes on a Cortex-M0, held to budgets.

use crate::elf;
use crate::emulator::Emulator;
use crate::firmware::{CORTEX_M0, Firmware};
use crate::table::{self, count};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

const KB: u64 = 1024;

/// Each row's name, and its budget in bytes at `opt-level = "s"`.
const ROWS: [(&str, u64); 3] = [
    ("code to follow a ROM track", KB + KB / 2),
    ("more code to bake", 8 * KB),
    ("stack of a bake", KB),
];

pub fn run() -> Result<()> {
    let emulator = Emulator::for_target(CORTEX_M0)?;
    let (small, fast) = (measure(&emulator, "small")?, measure(&emulator, "release")?);
    let (mut cells, mut faults) = (Vec::new(), Vec::new());
    for (((name, budget), small), fast) in ROWS.into_iter().zip(small).zip(fast) {
        cells.push([name.into(), count(small), count(budget), count(fast)]);
        if small > budget {
            faults.push(format!("the {name} is {small} bytes, over its {budget}"));
        }
    }
    table::print(["bytes on thumbv6m", "opt-level \"s\"", "at most", "opt-level 3"], &cells);
    check_unused_easings_are_dropped()?;
    check_an_unused_stage_is_dropped()?;
    ensure!(faults.is_empty(), faults.join("; "));
    Ok(())
}

fn check_unused_easings_are_dropped() -> Result<()> {
    for profile in ["small", "release"] {
        let symbols = elf::symbols(&build("bounce", profile)?)?;
        let linked: Vec<&str> = symbols
            .iter()
            .filter_map(|name| name.strip_suffix("::CELLS")?.rsplit("::").next())
            .collect();
        ensure!(
            linked == ["BOUNCE_OUT"],
            "a program that only bounces links the easings {linked:?}"
        );
    }
    println!("\nA program with one easing links no other.");
    Ok(())
}

fn check_an_unused_stage_is_dropped() -> Result<()> {
    for profile in ["small", "release"] {
        let symbol_of_stage = |program| -> Result<_> {
            let symbols = elf::symbols(&build(program, profile)?)?;
            Ok(symbols.into_iter().find(|name| name.contains("curveride::stage::")))
        };
        ensure!(symbol_of_stage("stage")?.is_some(), "the check misses a stage that is played");
        for program in ["follow", "bake", "bounce"] {
            let symbol = symbol_of_stage(program)?;
            ensure!(symbol.is_none(), "`{program}` plays no stage, but links {symbol:?}");
        }
    }
    let flash = |program| elf::flash_bytes(&build(program, "small")?);
    let bytes = count(flash("stage")? - flash("empty")?);
    println!("Playing a stage takes {bytes} bytes. A program that plays none links none of them.");
    Ok(())
}

fn build(program: &str, profile: &str) -> Result<PathBuf> {
    Firmware { package: "sizes", program, target: CORTEX_M0, profile }.build()
}

/// The figure for each of `ROWS`. Code counts its constants and the compiler's helper routines too.
fn measure(emulator: &Emulator, profile: &str) -> Result<[u64; ROWS.len()]> {
    let flash = |program| elf::flash_bytes(&build(program, profile)?);
    let (empty, follow, bake) = (flash("empty")?, flash("follow")?, flash("bake")?);
    let stack = emulator
        .run(&build("stack", profile)?)?
        .trim()
        .parse()
        .context("cannot read the stack's size")?;
    Ok([follow - empty, bake - follow, stack])
}
