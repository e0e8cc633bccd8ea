//! Replaying a script of the Rust library's answers in C.

use super::machine::{AVR, HOST, MEGA_DRIVE, Machine};
use super::program::{self, Curveride, STAGE_AND_GROUND};
use crate::shell;
use crate::table::count;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;

/// A program of `tests/c` that replays a script.
struct Part {
    name: &'static str,
    export_options: &'static str,
    /// On the host, each of this many seeds has a level of its own, and this many calls.
    host_seeds: u32,
    host_calls: u32,
    /// An AVR's largest array holds 2,047, and its data must fit 64 KB.
    console_calls: u32,
}

const PARTS: [Part; 2] = [
    Part {
        name: "followers",
        export_options: "",
        host_seeds: 1,
        host_calls: 150_000,
        console_calls: 2_000,
    },
    Part {
        name: "stage",
        export_options: STAGE_AND_GROUND,
        host_seeds: 3,
        host_calls: 30_000,
        console_calls: 1_000,
    },
];
const HOST_STEPS: u64 = 1_000_000;

pub fn run(machine: &Machine, curveride: &Curveride) -> Result<()> {
    let is_host = machine.name == HOST.name;
    let script = shell::build_tool("c-script")?;
    for part in &PARTS {
        let (seeds, calls) =
            if is_host { (part.host_seeds, part.host_calls) } else { (1, part.console_calls) };
        let mut steps = 0;
        for seed in 1..=seeds {
            let folder = program::empty_folder(&format!("{}-{}", machine.name, part.name))?;
            let mut script = Command::new(&script);
            script.arg(part.name).args([seed, calls].map(|it| it.to_string())).arg(&folder);
            let expected = shell::read(&mut script)?;
            steps +=
                expected.split_whitespace().nth(1).context("no count of steps")?.parse::<u64>()?;
            curveride.export(&folder.join("level.svg"), part.export_options, &folder)?;
            replay(machine, part, &folder, &expected)?;
        }
        ensure!(!is_host || steps >= HOST_STEPS, "the scripts have only {steps} steps");
        println!(
            "{}, {}: the same bits as Rust over {} steps",
            machine.name,
            part.name,
            count(steps)
        );
    }
    Ok(())
}

fn replay(machine: &Machine, part: &Part, folder: &Path, expected: &str) -> Result<()> {
    let (program, level) = (format!("tests/c/{}.c", part.name), folder.join("level.c"));
    // Arduino builds for size, and the other frameworks for speed.
    let optimisation = if machine.name == AVR.name { "-Os" } else { "-O2" };
    let printed = machine.build_and_run(
        machine.linker(folder)?.args([optimisation, &program]).arg(&level),
        folder,
    )?;
    ensure!(
        printed == expected,
        "in {}, C printed\n{printed}and not\n{expected}",
        folder.display()
    );

    // Debian packages the 68000's C++ compiler apart, and Mega Drive games are in C.
    if machine.name != MEGA_DRIVE.name {
        let mut as_cpp = machine.compiler(folder)?;
        shell::read(as_cpp.args(["-xc++", "-std=c++11", "-fsyntax-only"]).arg(&level))
            .context("the level does not compile as C++")?;
    }
    Ok(())
}
