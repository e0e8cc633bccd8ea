//! The bytes of code that `curveride.h` adds to a program.

use super::CONSOLES;
use super::machine::Machine;
use super::program::{self, Curveride};
use crate::shell::{self, root};
use crate::table::{self, count};
use anyhow::{Context, Result};
use std::path::Path;

pub fn run(curveride: &Curveride) -> Result<()> {
    let folder = program::empty_folder("sizes")?;
    curveride.export(&root().join("tests/c/cycles/eight.svg"), "", &folder)?;
    let mut rows = Vec::new();
    for machine in CONSOLES {
        let size = |flags: &str| code_bytes(machine, &folder, flags).map(count);
        rows.push([
            machine.name.to_owned(),
            size("-Os")?,
            size("-Os -DSTAGE")?,
            size("-O2 -DSTAGE")?,
            size("-Os -DEVERYTHING")?,
        ]);
    }
    table::print(
        ["code bytes", "a follower, -Os", "a stage, -Os", "a stage, -O2", "all, -Os"],
        &rows,
    );
    Ok(())
}

fn code_bytes(machine: &Machine, folder: &Path, flags: &str) -> Result<u64> {
    let object = folder.join("sizes.o");
    let mut compiler = machine.compiler(folder)?;
    compiler.args(flags.split(' ')).args(["-std=c99", "-c", "tests/c/sizes.c", "-o"]);
    shell::read(compiler.arg(&object))?;
    let table = shell::read(machine.tool("size")?.arg(&object))?;
    let text = table.lines().nth(1).and_then(|row| row.split_whitespace().next());
    Ok(text.context("cannot read the size")?.parse()?)
}
