//! Building programs for machines that have no prebuilt standard library.

use crate::shell::{self, root};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

pub const GBA: &str = "thumbv4t-none-eabi";

/// Cargo in `package`, a folder of the checkout, able to build `core` from source on a stable toolchain.
pub fn cargo(package: &str) -> Result<Command> {
    let sysroot = shell::read(Command::new("rustc").args(["--print", "sysroot"]))?;
    ensure!(
        Path::new(sysroot.trim()).join("lib/rustlib/src/rust/library/core").is_dir(),
        "the standard library's source is not installed. To install it:\n\n    \
         rustup component add rust-src"
    );
    let mut cargo = Command::new("cargo");
    cargo.current_dir(root().join(package)).env("RUSTC_BOOTSTRAP", "1");
    // Either would replace the linker flags in the package's own configuration.
    cargo.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    Ok(cargo)
}

/// One program of `tests/firmware`.
#[derive(Clone, Copy)]
pub struct Firmware<'a> {
    pub package: &'a str,
    pub program: &'a str,
    pub features: &'a str,
    pub target: &'a str,
    pub profile: &'a str,
}

impl Firmware<'_> {
    /// Builds the program and gives its file.
    pub fn build(self) -> Result<PathBuf> {
        let Self { package, program, features, target, profile } = self;
        // One folder for every program, so that `core` is built once for a target and profile.
        let target_dir = root().join("target/firmware");
        let mut cargo = cargo("tests/firmware")?;
        cargo.args(["build", "--package", package, "--bin", program, "--features", features]);
        cargo.args(["--target", target, "--profile", profile, "--target-dir"]).arg(&target_dir);
        shell::read(&mut cargo)
            .with_context(|| format!("cannot build `{program}` for {target}"))?;
        let folder = if profile == "dev" { "debug" } else { profile };
        Ok(target_dir.join(target).join(folder).join(program))
    }
}
