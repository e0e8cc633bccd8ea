//! The `curveride` program of this checkout, and folders for what it writes.

use crate::shell::{self, output_dir};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The options of `export` for a level that has both.
pub const STAGE_AND_GROUND: &str = "--stage --ground class:ground";

pub struct Curveride(pub PathBuf);

impl Curveride {
    pub fn build() -> Result<Self> {
        shell::build_tool("curveride").map(Self)
    }

    /// A `PATH` on which `curveride` is this program.
    pub fn search_path(&self) -> Result<OsString> {
        let (own, others) = (self.0.with_file_name(""), env::var_os("PATH").unwrap_or_default());
        Ok(env::join_paths([own].into_iter().chain(env::split_paths(&others)))?)
    }

    pub fn export(&self, level: &Path, options: &str, folder: &Path) -> Result<()> {
        let mut export = Command::new(&self.0);
        export.arg("export").arg(level).args(options.split_whitespace());
        shell::read(export.arg("-o").arg(folder)).map(drop)
    }
}

/// A folder under `target/xtask/c` with nothing left in it from an earlier run.
pub fn empty_folder(name: &str) -> Result<PathBuf> {
    let folder = output_dir()?.join("c").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)
            .with_context(|| format!("cannot empty {}", folder.display()))?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}
