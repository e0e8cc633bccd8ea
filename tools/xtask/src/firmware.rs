//! Building programs for machines that have no prebuilt standard library.

use crate::shell::{self, root};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

pub const GBA: &str = "thumbv4t-none-eabi";
pub const DS: &str = "armv5te-none-eabi";
pub const PLAYSTATION: &str = "mipsel-sony-psx";
pub const CORTEX_M0: &str = "thumbv6m-none-eabi";
pub const CORTEX_M4F: &str = "thumbv7em-none-eabihf";
pub const RISC_V: &str = "riscv32imc-unknown-none-elf";
pub const POWERPC: &str = "powerpc-unknown-linux-gnu";
pub const AVR: &str = "avr-none";
pub const WASM: &str = "wasm32-unknown-unknown";

/// Cargo in `package`, a folder of the checkout, able to build `core` from source on a stable toolchain.
pub fn cargo(package: &str) -> Result<Command> {
    ensure!(
        rustlib()?.join("src/rust/library/core").is_dir(),
        "the standard library's source is not installed. To install it:\n\n    \
         rustup component add rust-src"
    );
    let mut cargo = Command::new("cargo");
    cargo.current_dir(root().join(package)).env("RUSTC_BOOTSTRAP", "1");
    // Either would replace the linker flags in the package's own configuration.
    cargo.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    // CI sets this for the host's tests, and `step-debug` must measure agb's own profile.
    cargo.env_remove("CARGO_PROFILE_DEV_CODEGEN_UNITS");
    Ok(cargo)
}

/// Cargo in `examples/gba`, set up to reuse what `tests/firmware` has built for the same target.
pub fn cargo_for_games() -> Result<Command> {
    let mut cargo = cargo("examples/gba")?;
    // The target always aborts on a panic. Saying so makes the profile equal to the firmware's.
    cargo.env("CARGO_PROFILE_RELEASE_PANIC", "abort").env("CARGO_TARGET_DIR", target_dir());
    Ok(cargo)
}

/// Cargo's arguments to build for `target`: with its prebuilt `core` if rustup has added one, else from source.
pub fn target_arguments(target: &str) -> Result<Vec<&str>> {
    let mut arguments = vec!["--target", target];
    // PowerPC's prebuilt library leaves `memcpy` to a C library.
    if target == POWERPC || !rustlib()?.join(target).is_dir() {
        arguments.push(if target == GBA { "-Zbuild-std=core,alloc" } else { "-Zbuild-std=core" });
        arguments.push("-Zbuild-std-features=compiler-builtins-mem");
    }
    Ok(arguments)
}

/// The target of this machine.
pub fn host() -> Result<String> {
    rustc_print("host-tuple")
}

fn rustlib() -> Result<PathBuf> {
    Ok(Path::new(&rustc_print("sysroot")?).join("lib/rustlib"))
}

fn rustc_print(what: &str) -> Result<String> {
    Ok(shell::read(Command::new("rustc").args(["--print", what]))?.trim().to_owned())
}

/// Where every program for an emulator is built, so that `core` is built once for a target and profile.
pub fn target_dir() -> PathBuf {
    root().join("target/firmware")
}

/// One program of `tests/firmware`.
#[derive(Clone, Copy)]
pub struct Firmware<'a> {
    pub package: &'a str,
    pub program: &'a str,
    pub target: &'a str,
    pub profile: &'a str,
}

impl Firmware<'_> {
    /// Builds the program and gives its file.
    pub fn build(self) -> Result<PathBuf> {
        self.build_with(|cargo| cargo)
    }

    /// The same, once `adjust` has added features or variables to the command.
    pub fn build_with(self, adjust: impl FnOnce(&mut Command) -> &mut Command) -> Result<PathBuf> {
        let extension = match self.target {
            PLAYSTATION => "exe",
            WASM => "wasm",
            _ => "",
        };
        Ok(self.compile("--bin", adjust)?.join(self.program).with_extension(extension))
    }

    /// Builds a program that its package declares as an example of type `staticlib`, and gives its file.
    pub fn build_library(self) -> Result<PathBuf> {
        let folder = self.compile("--example", |cargo| cargo)?;
        Ok(folder.join(format!("examples/lib{}.a", self.program)))
    }

    /// Runs cargo, and gives the folder of its output.
    fn compile(
        self,
        kind: &str,
        adjust: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Result<PathBuf> {
        let Self { package, program, target, profile } = self;
        let mut cargo = cargo("tests/firmware")?;
        cargo.args(["build", "--package", package, kind, program, "--profile", profile]);
        cargo.args(target_arguments(target)?).arg("--target-dir").arg(target_dir());
        shell::read(adjust(&mut cargo))
            .with_context(|| format!("cannot build `{program}` for {target}"))?;
        Ok(target_dir().join(target).join(if profile == "dev" { "debug" } else { profile }))
    }
}
