//! The lines that put a path in a game, as they will be once the level is saved.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::file::LevelFile;
use super::level::Level;
use super::rewrite::{reads_back_as, rewrite};
use super::snapshot::Snapshot;
use crate::{export, paste};

#[derive(Deserialize)]
pub struct PasteRequest {
    level: Level,
    /// The path's index in the level.
    path: usize,
}

#[derive(Serialize)]
pub struct Lines {
    rust: String,
    c: String,
    /// The Rust for all the paths with this one's name, as ground.
    ground: String,
}

impl PasteRequest {
    pub fn answer(&self, file: &LevelFile, base: &Snapshot) -> Result<Lines> {
        let wanted = self.level.paths.get(self.path).context("there is no such path")?;
        if base.svg.is_err() {
            return lines(file, base, wanted.origin);
        }
        // A path's number and its constant's name depend on all the others.
        let (_, saved) = rewrite(base, &self.level, &file.input)?;
        let twins_before = self.level.paths[..self.path]
            .iter()
            .filter(|it| it.name == wanted.name && it.shape.is_same_curve(&wanted.shape));
        let mut matches = saved.level.paths.iter().filter(|read| reads_back_as(wanted, read));
        lines(file, &saved, matches.nth(twins_before.count()).and_then(|it| it.origin))
    }
}

fn lines(
    file: &LevelFile,
    Snapshot { drawing, .. }: &Snapshot,
    index: Option<usize>,
) -> Result<Lines> {
    let index =
        index.filter(|&it| it < drawing.paths().len()).context("the path has no length yet")?;
    let path = &drawing.paths()[index];
    let rust = paste::lines(&file.input, drawing, drawing.paths()[..=index].iter()).pop();

    let (header, tracks) = export::track_identifiers(file.path(), drawing);
    let c = format!("#include \"{header}\"\ncr_pose pose = cr_step(&ship, &{});", tracks[index]);

    let name = path.name().unwrap_or_default();
    let choice = path.name().map_or(path.number().to_string(), |name| format!("{name:?}"));
    let ground = format!(
        "static {}: Ground<'static, I16F16> = curveride_macros::include_ground!({:?}, {choice}{});",
        paste::constant_name(name),
        paste::from_manifest(file.path()),
        file.input.macro_options(path),
    );
    Ok(Lines { rust: rust.unwrap_or_default(), c, ground })
}
