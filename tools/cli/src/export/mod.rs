//! `curveride export`: a level as C source, with the header that plays it.

mod dependencies;
mod level;
mod literals;
mod names;
mod player;
mod properties;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use curveride_import::Drawing;

use crate::input::Input;
use crate::{output, printable, tell};

/// How `STEM.c` and `STEM.h` begin. A file that begins otherwise is someone's own work.
const BANNER: &str = "/* Written by `curveride export`.";

#[derive(Args)]
pub struct Export {
    /// The folder for STEM.c, STEM.h, STEM.export.d and curveride.h
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// What to call the files, and how their identifiers begin [default: the file's own stem]
    #[arg(long, value_name = "STEM")]
    name: Option<String>,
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
        let level = level::write(&stem, &paths, &points)?;

        let file = |extension| self.output.join(format!("{stem}.{extension}"));
        let (header, source) = (file("h"), file("c"));
        refuse_to_replace_own_work(&header)?;
        refuse_to_replace_own_work(&source)?;
        let inputs = drawing.files();
        let rule = dependencies::make_rule(&[&source, &header], inputs);
        self.replace_all(&[
            Output { file: self.output.join(player::FILE), text: player::header(), inputs: &[] },
            Output { file: file("export.d"), text: rule, inputs: &[] },
            Output { file: header.clone(), text: level.header, inputs },
            Output { file: source, text: level.source, inputs },
        ])?;
        let (tracks, points) = (count(paths.len(), "track"), count(points.len(), "point"));
        let bytes = count(level.track_bytes, "byte");
        writeln!(out, "{}: {tracks} in {bytes}, {points}", shown(&header))?;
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

    /// Writes every file beside its place before it replaces any, so that a failure changes nothing.
    fn replace_all(&self, outputs: &[Output<'_>]) -> Result<()> {
        fs::create_dir_all(&self.output)
            .with_context(|| format!("cannot create the folder {}", shown(&self.output)))?;
        let cannot_write = |file| format!("cannot write {}", shown(file));
        let mut staged = Vec::new();
        for Output { file, text, .. } in outputs.iter().filter(|it| !it.is_current()) {
            let new = output::stage(file, text.as_bytes()).with_context(|| cannot_write(file))?;
            staged.push((file, new));
        }
        staged.into_iter().try_for_each(|(file, new)| new.commit().context(cannot_write(file)))
    }
}

/// The header that a plain export of `file` writes, and the identifier of each path's track there.
pub fn track_identifiers(file: &Path, drawing: &Drawing) -> (String, Vec<String>) {
    let (stem, paths) = (stem_of(file), drawing.paths().iter().collect::<Vec<_>>());
    (format!("{stem}.h"), level::track_identifiers(&stem, &paths))
}

fn stem_of(file: &Path) -> String {
    includable(&file.file_stem().unwrap_or_default().to_string_lossy())
}

/// With `_` for what cannot stand in an `#include` or in a file's name.
fn includable(stem: &str) -> String {
    stem.replace(|it: char| it.is_control() || "\"'\\/?".contains(it), "_")
}

struct Output<'a> {
    file: PathBuf,
    text: String,
    /// The files that `make` expects it to be no older than.
    inputs: &'a [PathBuf],
}

impl Output<'_> {
    /// A current file is left alone, so that exporting before every build recompiles nothing.
    fn is_current(&self) -> bool {
        let modified = |file: &Path| file.metadata().and_then(|it| it.modified()).ok();
        self.file.is_file()
            && fs::read(&self.file).is_ok_and(|old| old == self.text.as_bytes())
            && self.inputs.iter().all(|input| modified(input) <= modified(&self.file))
    }
}

fn refuse_to_replace_own_work(file: &Path) -> Result<()> {
    if file.is_file() {
        let old = fs::read(file).with_context(|| format!("cannot read {}", shown(file)))?;
        if !old.is_empty() && !old.starts_with(BANNER.as_bytes()) {
            bail!(
                "{} was not written by `curveride export`; remove it, or choose another folder or --name",
                shown(file)
            );
        }
    }
    Ok(())
}

fn shown(file: &Path) -> String {
    printable(&file.to_string_lossy())
}

fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
