//! `curveride export`: a level as C source, with the header that plays it.

mod dependencies;
mod folder;
mod ground;
mod level;
mod literals;
mod names;
mod player;
mod properties;
mod spans;
mod stage;
mod writer;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use curveride_import::Drawing;
use curveride_import::ground::Terrain;

use self::folder::{Folder, shown};
use self::level::Level;
use crate::input::{Input, choose_ground};
use crate::terminal::tell;

#[derive(Args)]
pub struct Export {
    /// The folder for STEM.c, STEM.h, STEM.export.d and curveride.h
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// What to call the files, and how their identifiers begin [default: the file's own stem]
    #[arg(long, value_name = "STEM")]
    name: Option<String>,
    /// Write the stage too: the paths' flights and waves
    #[arg(long)]
    stage: bool,
    /// Write ground too, from every path of this name or layer, or of a filter such as class:ground
    #[arg(long, value_name = "PATHS")]
    ground: Option<String>,
    #[command(flatten)]
    input: Input,
}

impl Export {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let stem = self.stem()?;
        let drawing = self.input.read()?;
        let paths = self.input.chosen(&drawing)?;
        let points = self.input.points(&drawing, &paths);
        if paths.is_empty() {
            tell("warning", "the level has no paths");
        }
        // The ground is often drawn as a path named `ground`, whose track must not pass for it.
        let reserved = [self.stage.then_some("stage"), self.ground.as_ref().map(|_| "ground")];
        let reserved: Vec<_> = reserved.into_iter().flatten().collect();
        let mut level = Level::new(&stem, &drawing, &paths, &reserved);
        level.write(&paths, &points)?;
        let (tracks, points) = (count(paths.len(), "track"), count(points.len(), "point"));
        let mut summary = format!("{tracks} in {}, {points}", count(level.track_bytes, "byte"));
        if self.stage {
            let stage = drawing.stage(&paths)?;
            stage.warnings.iter().for_each(|warning| tell("warning", warning));
            stage::write(&mut level, &stage)?;
            let (flights, peak) = (count(stage.flights.len(), "flight"), count(stage.peak, "ship"));
            summary += &format!(", {flights} with up to {peak}");
        }
        if let Some(choice) = &self.ground {
            let terrain = Terrain::new(&choose_ground(&drawing, choice)?)?;
            let bytes = ground::write(&mut level.writer, terrain.ground())?;
            summary += &format!(", ground in {bytes} bytes");
        }
        let (header, source) = level.writer.finish();
        let folder = Folder { path: &self.output, stem: &stem, inputs: drawing.files() };
        folder.write(&header, &source)?;
        writeln!(out, "{}: {summary}", shown(&folder.file("h")))?;
        Ok(())
    }

    fn stem(&self) -> Result<String> {
        let stem = match (&self.name, &self.input.file) {
            (Some(name), _) => includable(name),
            (None, Some(file)) => stem_of(file),
            (None, None) => "level".to_owned(),
        };
        ensure!(!stem.is_empty(), "the level has no name; give it one with --name");
        ensure!(
            !format!("{stem}.h").eq_ignore_ascii_case(player::FILE),
            "the level's header would replace {}; give it another name with --name",
            player::FILE
        );
        Ok(stem)
    }
}

/// The header that a plain export of `file` writes, and the identifier of each path's track there.
pub fn track_identifiers(file: &Path, drawing: &Drawing) -> (String, Vec<String>) {
    let (stem, paths) = (stem_of(file), drawing.paths().iter().collect::<Vec<_>>());
    (format!("{stem}.h"), Level::new(&stem, drawing, &paths, &[]).tracks)
}

fn stem_of(file: &Path) -> String {
    includable(&file.file_stem().unwrap_or_default().to_string_lossy())
}

/// With `_` for what cannot stand in an `#include` or in a file's name.
fn includable(stem: &str) -> String {
    stem.replace(|it: char| it.is_control() || "\"'\\/?".contains(it), "_")
}

fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
