//! `cargo xtask c`: the checks of `curveride.h` that need other compilers than the host's.

mod compare;
mod docs;
mod examples;
mod flash;
mod machine;
mod program;
mod sizes;

use crate::shell::{self, root};
use anyhow::{Context, Result, bail};
use machine::{AVR, GBA, HOST, MEGA_DRIVE, Machine};
use program::Curveride;

const PARTS: [&str; 9] =
    ["host", "gba", "megadrive", "avr", "flash", "sizes", "examples", "docs", "format"];
const CONSOLES: [&Machine; 3] = [&GBA, &MEGA_DRIVE, &AVR];

/// Runs the named parts, or all of them.
pub fn run(names: &[String]) -> Result<()> {
    if let Some(unknown) = names.iter().find(|name| !PARTS.contains(&name.as_str())) {
        bail!("there is no part `{unknown}`; the parts are {}", PARTS.join(", "));
    }
    let curveride = Curveride::build()?;
    for part in PARTS.into_iter().filter(|&it| names.is_empty() || names.contains(&it.into())) {
        match part {
            "host" => compare::run(&HOST, &curveride),
            "gba" => compare::run(&GBA, &curveride),
            "megadrive" => compare::run(&MEGA_DRIVE, &curveride),
            "avr" => compare::run(&AVR, &curveride),
            "flash" => flash::run(&curveride),
            "sizes" => sizes::run(&curveride),
            "examples" => examples::run(&curveride),
            "docs" => docs::run(&curveride),
            _ => check_format(),
        }
        .with_context(|| format!("`c {part}` failed"))?;
    }
    Ok(())
}

/// Runs `tests/c/cycles` on each console, and gives the logs for `cargo xtask cycles` to read.
pub fn cycle_logs() -> Result<Vec<String>> {
    let folder = program::empty_folder("cycles")?;
    let curveride = Curveride::build()?;
    curveride.export(&root().join("tests/c/cycles/eight.svg"), "", &folder)?;
    curveride.export(&root().join("tests/c/cycles/hills.svg"), "--ground hills", &folder)?;
    curveride.export(&root().join("tests/firmware/cycles/stage.svg"), "--stage", &folder)?;
    let mut logs = Vec::new();
    for (program, levels) in [("followers", &["eight.c"][..]), ("stage", &["stage.c", "hills.c"])] {
        for machine in CONSOLES {
            let mut compiler = machine.linker(&folder)?;
            compiler.arg("-O2").arg(format!("tests/c/cycles/{program}.c"));
            compiler.args(levels.iter().map(|level| folder.join(level))).args(machine.arithmetic);
            logs.push(machine.build_and_run(&mut compiler, &folder)?);
        }
    }
    Ok(logs)
}

fn check_format() -> Result<()> {
    let mut git = std::process::Command::new("git");
    git.current_dir(root()).args(["ls-files", "--", "tools/cli/*.[ch]"]);
    let files = shell::read(git.args(["tests/c/*.[ch]", "examples/c/*.[ch]", "examples/c/*.ino"]))?;
    let mut format = shell::tool("clang-format", &shell::apt("clang-format"))?;
    format.current_dir(root()).args([
        "--dry-run",
        "--Werror",
        "--style=file:tests/c/.clang-format",
    ]);
    shell::read(format.args(files.lines()))?;
    println!("format: {} C files are formatted", files.lines().count());
    Ok(())
}
