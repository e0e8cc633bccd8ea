//! `cargo xtask lint`: rustfmt and clippy for the packages outside the workspace, each on its own target.

use crate::firmware::{self, CORTEX_M0, GBA};
use crate::shell;
use crate::targets::MACHINES;
use anyhow::{Context, Result};
use std::collections::BTreeSet;

const FIRMWARE: &str = "tests/firmware";

pub fn run() -> Result<()> {
    for package in [FIRMWARE, "examples/cortex-m", "examples/gba", "examples/gba/rules"] {
        let mut cargo = firmware::cargo(package)?;
        shell::read(cargo.args(["fmt", "--check"]))
            .with_context(|| format!("{package} is not formatted"))?;
    }
    clippy("examples/cortex-m", CORTEX_M0, &[])?;
    clippy("examples/gba", GBA, &["--workspace"])?;
    clippy("fuzz", &firmware::host()?, &[])?;
    clippy(FIRMWARE, GBA, &["--package=cycles", "--features=peers"])?;
    clippy(FIRMWARE, CORTEX_M0, &["--package=sizes", "--package=scenario"])?;
    let targets: BTreeSet<String> = MACHINES.iter().map(|it| it.target()).collect::<Result<_>>()?;
    targets.iter().try_for_each(|target| clippy(FIRMWARE, target, &["--package=board"]))
}

fn clippy(package: &str, target: &str, arguments: &[&str]) -> Result<()> {
    let mut cargo = firmware::cargo(package)?;
    cargo.args(["clippy", "--release"]).args(firmware::target_arguments(target)?).args(arguments);
    shell::read(cargo.args(["--", "-D", "warnings"]))
        .with_context(|| format!("clippy finds fault with {package} on {target}"))?;
    Ok(())
}
