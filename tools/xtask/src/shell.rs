//! Running other programs, and saying how to install one that is missing.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// The root of the checkout.
pub fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.ancestors().nth(2).expect("xtask is two folders below the root")
}

/// The folder for what the tasks make, created if need be.
pub fn output_dir() -> Result<PathBuf> {
    let dir = root().join("target/xtask");
    fs::create_dir_all(&dir).with_context(|| format!("cannot create {}", dir.display()))?;
    Ok(dir)
}

/// Builds a program of the workspace, and gives its file.
pub fn build_tool(program: &str) -> Result<PathBuf> {
    let target_dir = root().join("target");
    let mut cargo = Command::new("cargo");
    // With an example in the build, dependencies get the features that they have in
    // `cargo test --workspace`, so those that it has compiled are not compiled again.
    cargo.current_dir(root()).args(["build", "--workspace", "--example=sprites", "--bin", program]);
    read(cargo.arg("--target-dir").arg(&target_dir))?;
    Ok(target_dir.join("debug").join(program))
}

/// A command for `program`, or an error that gives `install`, the line that installs it.
pub fn tool(program: &str, install: &str) -> Result<Command> {
    let folders = env::var_os("PATH").unwrap_or_default();
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    let found = env::split_paths(&folders).any(|folder| folder.join(&file).is_file());
    ensure!(found, "`{program}` is not installed. To install it:\n\n    {install}");
    Ok(Command::new(program))
}

/// The line that installs Debian packages.
pub fn apt(packages: &str) -> String {
    format!("sudo apt-get install --no-install-recommends {packages}")
}

/// Runs a command to its end and gives what it printed. Its stderr is the user's.
pub fn read(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command
        .stdin(Stdio::null())
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot run `{program}`"))?;
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    ensure!(output.status.success(), "`{program}` failed ({}){}", output.status, tail(&printed));
    Ok(printed)
}

/// The last few lines of a program's output, to follow an error message.
pub fn tail(printed: &str) -> String {
    const LINES: usize = 8;
    let skipped = printed.lines().count().saturating_sub(LINES);
    printed.lines().skip(skipped).flat_map(|line| ["\n    ", line]).collect()
}
