//! `cargo xtask targets` and `cargo xtask pin`: the scenario gives the same hashes on every machine.

use crate::emulator::Emulator;
use crate::firmware::{
    self, AVR, CORTEX_M0, CORTEX_M4F, DS, Firmware, GBA, PLAYSTATION, POWERPC, RISC_V, WASM,
};
use crate::shell::{self, apt, root, tool};
use anyhow::{Context, Result, bail, ensure};
use std::fs;

const HASHES: &str = "tests/scenario/hashes.txt";
/// The programs that between them print every hash, in order.
const WHOLE_SCENARIO: [&str; 2] = ["fixed", "float"];

pub struct Machine {
    name: &'static str,
    /// None for the host.
    target: Option<&'static str>,
    pub profile: &'static str,
}

pub const MACHINES: [Machine; 11] = [
    Machine { name: "host-debug", target: None, profile: "unoptimised" },
    Machine { name: "host-release", target: None, profile: "release" },
    Machine { name: "gba", target: Some(GBA), profile: "release" },
    Machine { name: "ds", target: Some(DS), profile: "release" },
    Machine { name: "playstation", target: Some(PLAYSTATION), profile: "release" },
    Machine { name: "cortex-m0", target: Some(CORTEX_M0), profile: "small" },
    Machine { name: "cortex-m4f", target: Some(CORTEX_M4F), profile: "release" },
    Machine { name: "risc-v", target: Some(RISC_V), profile: "release" },
    Machine { name: "powerpc", target: Some(POWERPC), profile: "light" },
    Machine { name: "avr", target: Some(AVR), profile: "smallest" },
    Machine { name: "wasm32", target: Some(WASM), profile: "release" },
];

impl Machine {
    pub fn target(&self) -> Result<String> {
        self.target.map_or_else(firmware::host, |target| Ok(target.into()))
    }

    /// Runs programs of the `scenario` package, and gives what they print.
    fn run(&self, programs: &[&str]) -> Result<String> {
        let target = &self.target()?;
        let emulator = Emulator::for_target(target)?;
        let run = |program: &&str| {
            // Asked for together, the programs are compiled side by side.
            let all = programs.iter().flat_map(|program| ["--bin", program]);
            let firmware = Firmware { package: "scenario", program, target, profile: self.profile };
            emulator.run(&firmware.build_with(|cargo| cargo.args(all))?)
        };
        programs.iter().map(run).collect()
    }

    /// The AVR's flash is too small for the whole scenario, so each hash gets a program of its own.
    fn run_in_parts(&self, parts: usize) -> Result<String> {
        let emulator = Emulator::for_target(AVR)?;
        let linker = || tool("avr-gcc", &apt("gcc-avr avr-libc"));
        // Report a missing linker before the long build.
        linker()?;
        let library =
            Firmware { package: "scenario", program: "parts", target: AVR, profile: self.profile }
                .build_library()?;
        let run = |part| {
            let program = library.with_file_name(format!("part_{part}.elf"));
            let mut linker = linker()?;
            linker.args(["-mmcu=atmega1284p", "-Wl,--gc-sections"]);
            // In Rust 1.95 these checked signed multiplies write past their caller's flag. With this, a call to one cannot link.
            linker.arg("-Wl,--wrap=__mulosi4,--wrap=__mulodi4");
            linker.arg(format!("-Wl,--undefined=part_{part},--defsym=firmware_main=part_{part}"));
            shell::read(linker.arg(&library).arg("-o").arg(&program)).with_context(|| {
                let line = part + 2;
                format!(
                    "cannot link the area on line {line} of {HASHES}. If it is too large, split it"
                )
            })?;
            emulator.run(&program)
        };
        (0..parts).map(run).collect()
    }

    /// The lines that the scenario prints here. `parts` is how many there should be.
    fn hashes(&self, parts: usize) -> Result<String> {
        match self.target {
            Some(AVR) => self.run_in_parts(parts),
            _ => self.run(&WHOLE_SCENARIO),
        }
    }
}

/// Runs the scenario on the machines named, or on all of them if none is.
pub fn run(names: &[String]) -> Result<()> {
    let known = MACHINES.map(|machine| machine.name);
    if let Some(unknown) = names.iter().find(|name| !known.contains(&name.as_str())) {
        bail!("there is no machine `{unknown}`. There are: {}", known.join(", "));
    }
    let (_, pinned) = read_pins()?;
    let parts = pinned.lines().count();
    let mut failed = Vec::new();
    for machine in MACHINES.iter().filter(|it| names.is_empty() || names.contains(&it.name.into()))
    {
        match machine.hashes(parts).and_then(|found| compare(&pinned, &found)) {
            Ok(()) => println!("{}: all {parts} hashes are as pinned", machine.name),
            Err(error) => {
                println!("{}: {error:#}", machine.name);
                failed.push(machine.name);
            }
        }
    }
    ensure!(failed.is_empty(), "not the hashes of {HASHES}: {}", failed.join(", "));
    Ok(())
}

/// Writes the host's hashes to the file.
pub fn pin(same_version: bool) -> Result<()> {
    let (pinned_version, pinned) = read_pins()?;
    let [host, ..] = &MACHINES;
    let version = host.run(&["version"])?.trim().to_owned();
    let found = host.run(&WHOLE_SCENARIO)?;
    if let Err(changes) = compare(&pinned, &found) {
        ensure!(
            same_version || version != pinned_version,
            "{changes}\nPeers with one MOTION_VERSION must agree, so raise it. If only the scenario \
             has changed, or this version was never released, pass --same-version."
        );
    }
    fs::write(root().join(HASHES), format!("{version}\n{found}"))?;
    println!("pinned {} hashes to {version} in {HASHES}", found.lines().count());
    Ok(())
}

/// The file's first line, which gives the `MOTION_VERSION`, and the hashes that follow it.
fn read_pins() -> Result<(String, String)> {
    let text =
        fs::read_to_string(root().join(HASHES)).with_context(|| format!("cannot read {HASHES}"))?;
    let (version, hashes) = text.split_once('\n').unwrap_or_default();
    Ok((version.into(), hashes.into()))
}

fn compare(pinned: &str, found: &str) -> Result<()> {
    let only_in = |text: &str, other: &str, label: &str| -> String {
        let lines = text.lines().filter(|line| !other.lines().any(|it| it == *line));
        lines.map(|line| format!("\n    {label} {line}")).collect()
    };
    let differences = only_in(pinned, found, "pinned") + &only_in(found, pinned, "found ");
    ensure!(!found.is_empty() && found == pinned, "the hashes differ{differences}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_or_missing_hash_is_named() {
        let pinned = "bake f32 01\ncurves f32 02\n";
        let fault = |found| compare(pinned, found).unwrap_err().to_string();
        assert!(compare(pinned, pinned).is_ok());
        assert_eq!(
            fault("bake f32 01\ncurves f32 03\n"),
            "the hashes differ\n    pinned curves f32 02\n    found  curves f32 03"
        );
        assert_eq!(fault("curves f32 02\n"), "the hashes differ\n    pinned bake f32 01");
    }
}
