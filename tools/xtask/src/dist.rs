//! `cargo xtask dist`: the `curveride` program as downloads that need nothing else installed.

mod licences;
mod trial;

use crate::shell::{self, apt, root, tool};
use anyhow::{Context, Result};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

const VERSION: &str = env!("CARGO_PKG_VERSION");

struct System {
    name: &'static str,
    target: &'static str,
    program: &'static str,
    extension: &'static str,
    /// The licences of the C runtime that is linked in, where Debian keeps them.
    runtime_licences: &'static [&'static str],
}

const LINUX: System = System {
    name: "linux-x86_64",
    target: "x86_64-unknown-linux-gnu",
    program: "curveride",
    extension: "tar.gz",
    runtime_licences: &["/usr/share/doc/libc6/copyright", "/usr/share/common-licenses/LGPL-2.1"],
};

const WINDOWS: System = System {
    name: "windows-x86_64",
    target: "x86_64-pc-windows-gnu",
    program: "curveride.exe",
    extension: "zip",
    runtime_licences: &["/usr/share/doc/mingw-w64-common/copyright"],
};

pub fn run() -> Result<()> {
    let archives = [archive(&LINUX)?, archive(&WINDOWS)?];
    let home = tempfile::tempdir()?;
    shell::read(Command::new("tar").current_dir(&home).arg("-xf").arg(&archives[0]))?;
    shell::read(tool("unzip", &apt("unzip"))?.current_dir(&home).arg(&archives[1]))?;
    let [linux, windows] =
        [LINUX, WINDOWS].map(|it| home.path().join(it.folder()).join(it.program));
    trial::run(&linux, &windows, home.path())?;
    for archive in archives {
        println!("{}: {} KB", archive.display(), archive.metadata()?.len() / 1024);
    }
    Ok(())
}

impl System {
    /// The one folder in its archive.
    fn folder(&self) -> String {
        format!("curveride-{VERSION}-{}", self.name)
    }
}

fn archive(system: &System) -> Result<PathBuf> {
    let (program, dist) = (build(system)?, root().join("target/dist"));
    let staging = tempfile::tempdir()?;
    let folder = staging.path().join(system.folder());
    fs::create_dir(&folder)?;
    fs::copy(program, folder.join(system.program))?;
    for file in ["README.md", "LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root().join("tools/cli").join(file), folder.join(file))?;
    }
    licences::write(system, &folder)?;

    let name = format!("{}.{}", system.folder(), system.extension);
    let (mut archiver, options) = match system.extension {
        "zip" => (tool("zip", &apt("zip"))?, ["-9", "-q", "-r"]),
        _ => (Command::new("tar"), ["--owner=0", "--group=0", "-czf"]),
    };
    shell::read(archiver.current_dir(&staging).args(options).args([&name, &system.folder()]))?;
    fs::create_dir_all(&dist)?;
    fs::copy(staging.path().join(&name), dist.join(&name))?;
    Ok(dist.join(name))
}

fn build(system: &System) -> Result<PathBuf> {
    let target_dir = shell::output_dir()?.join("dist");
    let mut cargo = Command::new("cargo");
    cargo.current_dir(root()).args(["build", "--release", "--locked", "--package=curveride-cli"]);
    cargo.args(["--target", system.target, "--target-dir"]).arg(&target_dir);
    cargo.env("RUSTFLAGS", "-Ctarget-feature=+crt-static -Cstrip=symbols");
    if system.target == WINDOWS.target {
        tool("x86_64-w64-mingw32-gcc", &apt("gcc-mingw-w64-x86-64-win32"))?;
        // The standard library is built from source, so that no other toolchain is needed.
        cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_abort");
    }
    shell::read(&mut cargo).with_context(|| format!("cannot build for {}", system.name))?;
    Ok(target_dir.join(system.target).join("release").join(system.program))
}
