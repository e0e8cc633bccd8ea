//! The `curveride` program of this checkout, and folders for what it writes.

use crate::shell::{self, output_dir};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Curveride(pub PathBuf);

impl Curveride {
    pub fn build() -> Result<Self> {
        shell::build_tool("curveride").map(Self)
    }

    pub fn export(&self, level: &Path, folder: &Path) -> Result<()> {
        shell::read(Command::new(&self.0).arg("export").arg(level).arg("-o").arg(folder)).map(drop)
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
