//! `cargo xtask lint`: clippy for the packages outside the workspace, each on its own target.

use crate::firmware::{self, CORTEX_M0, GBA};
use crate::shell;
use crate::targets::MACHINES;
use anyhow::{Context, Result};
use std::process::Command;

const FIRMWARE: &str = "tests/firmware";

pub fn run() -> Result<()> {
    clippy(firmware::cargo("examples/cortex-m")?, CORTEX_M0, "release", &[])?;
    clippy(firmware::cargo_for_games()?, GBA, "release", &["--workspace"])?;
    clippy(firmware::cargo("fuzz")?, &firmware::host()?, "release", &[])?;

    let cargo = || firmware::cargo(FIRMWARE);
    clippy(cargo()?, GBA, "release", &["--package=cycles", "--features=peers"])?;
    let programs = ["--package=sizes", "--package=scenario", "--bins", "--examples"];
    clippy(cargo()?, CORTEX_M0, "release", &programs)?;
    // In the machine's own profile, so that `cargo xtask targets` can use the same build of `core`.
    for machine in &MACHINES {
        clippy(cargo()?, &machine.target()?, machine.profile, &["--package=board"])?;
    }
    Ok(())
}

fn clippy(mut cargo: Command, target: &str, profile: &str, arguments: &[&str]) -> Result<()> {
    cargo.args(["clippy", "--profile", profile]).args(firmware::target_arguments(target)?);
    shell::read(cargo.args(arguments).args(["--", "-D", "warnings"]))
        .with_context(|| format!("this command finds a fault: {cargo:?}"))?;
    Ok(())
}
