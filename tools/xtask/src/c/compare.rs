//! Replaying a script of the Rust library's answers in C.

use super::machine::{AVR, HOST, MEGA_DRIVE, Machine};
use super::program::{self, Curveride};
use crate::shell;
use crate::table::count;
use anyhow::{Context, Result, ensure};
use std::process::Command;

const SEED: &str = "1";
const HOST_CALLS: u32 = 150_000;
const HOST_STEPS: u64 = 1_000_000;
/// An AVR's largest array holds 2,047.
const CONSOLE_CALLS: u32 = 2_000;

pub fn run(machine: &Machine, curveride: &Curveride) -> Result<()> {
    let is_host = machine.name == HOST.name;
    let folder = program::empty_folder(machine.name)?;
    let calls = if is_host { HOST_CALLS } else { CONSOLE_CALLS };
    let mut script = Command::new(shell::build_tool("c-script")?);
    let expected = shell::read(script.args([SEED, &calls.to_string()]).arg(&folder))?;
    let steps: u64 = expected.split_whitespace().nth(1).context("no count of steps")?.parse()?;
    ensure!(!is_host || steps >= HOST_STEPS, "the script has only {steps} steps");
    curveride.export(&folder.join("level.svg"), &folder)?;

    // Arduino builds for size, and the other frameworks for speed.
    let level = if machine.name == AVR.name { "-Os" } else { "-O2" };
    let mut linker = machine.linker(&folder)?;
    linker.args([level, "tests/c/replay.c"]).arg(folder.join("level.c"));
    let printed = machine.build_and_run(&mut linker, &folder)?;
    ensure!(
        printed == expected,
        "in {}, C printed\n{printed}and not\n{expected}",
        folder.display()
    );

    // Debian packages the 68000's C++ compiler apart, and Mega Drive games are in C.
    if machine.name != MEGA_DRIVE.name {
        let mut as_cpp = machine.compiler(&folder)?;
        shell::read(
            as_cpp.args(["-xc++", "-std=c++11", "-fsyntax-only"]).arg(folder.join("level.c")),
        )
        .context("the level does not compile as C++")?;
    }
    println!("{}: the same bits as Rust over {} steps", machine.name, count(steps));
    Ok(())
}
