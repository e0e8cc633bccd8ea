//! Running a Game Boy Advance program in mGBA, with no window.

use crate::shell::{self, apt, output_dir, root, tool};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The emulator: `gba-run.c`, linked with the system's libmgba.
pub struct Mgba {
    runner: PathBuf,
}

impl Mgba {
    /// Compiles the runner. Call it before a long build, so that a missing library is reported at once.
    pub fn new() -> Result<Self> {
        Ok(Self { runner: compile("gba-run")? })
    }

    /// Runs an ELF or ROM until it logs `exit 0`, and gives the lines that it logged before.
    pub fn run(&self, program: &Path) -> Result<String> {
        let mut runner = Command::new(&self.runner);
        runner.arg(program);
        shell::read(&mut runner).with_context(|| format!("{} failed in mGBA", program.display()))
    }
}

/// Links one of the C programs beside this file with libmgba, and gives the result.
pub fn compile(name: &str) -> Result<PathBuf> {
    let program = output_dir()?.join(name);
    let mut compiler = tool("cc", &apt("gcc libc6-dev"))?;
    compiler.arg(root().join(format!("tools/xtask/src/{name}.c"))).arg("-o").arg(&program);
    shell::read(compiler.arg("-lmgba")).ok().with_context(|| {
        format!("mGBA's library is not installed. To install it:\n\n    {}", apt("libmgba-dev"))
    })?;
    Ok(program)
}
