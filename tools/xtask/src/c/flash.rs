//! On an AVR, all of a level stays in flash and is read from there.

use super::machine::AVR;
use super::program::{self, Curveride, STAGE_AND_GROUND};
use crate::shell::{self, root};
use anyhow::{Result, ensure};
use std::process::Stdio;

/// The patrol's marker is at x = 185, about 80 px along it.
const PRINTS: &str = "named 1\nx 185\nwait 20\nloops 1\nfires 2\n";

pub fn run(curveride: &Curveride) -> Result<()> {
    let folder = program::empty_folder("flash")?;
    curveride.export(&root().join("examples/c/level.svg"), STAGE_AND_GROUND, &folder)?;
    let (level, tables) = (folder.join("level.o"), folder.join("tables.o"));
    shell::read(
        AVR.compiler(&folder)?
            .args(["-std=c99", "-c", "-o"])
            .arg(&level)
            .arg(folder.join("level.c")),
    )?;
    let sections = shell::read(AVR.tool("size")?.arg("-A").arg(&level))?;
    let in_ram = sections.lines().find(|it| it.starts_with(".rodata") || it.starts_with(".data."));
    ensure!(in_ram.is_none(), "some of the level is not in flash: {in_ram:?}");

    for language in [["-xc", "-std=c99"], ["-xc++", "-std=c++11"]] {
        let mut compiler = AVR.compiler(&folder)?;
        shell::read(
            compiler.args(language).args(["-Os", "-c", "tests/c/tables.c", "-o"]).arg(&tables),
        )?;
        let printed = AVR.build_and_run(AVR.linker(&folder)?.args([&tables, &level]), &folder)?;
        ensure!(
            printed == PRINTS,
            "with {language:?}, the AVR printed\n{printed}and not\n{PRINTS}"
        );
        let complaint = compiler.arg("-DWITHOUT_CR_READ").stderr(Stdio::piped()).output()?.stderr;
        ensure!(
            String::from_utf8_lossy(&complaint).contains("no member named"),
            "a table can be read as RAM"
        );
    }
    println!("flash: on an AVR, C and C++ read a whole level from there");
    Ok(())
}
