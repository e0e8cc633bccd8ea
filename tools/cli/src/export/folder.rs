//! The files of an export: which may be replaced, and replacing them all or none.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::dependencies::Rule;
use super::literals::BANNER;
use super::player;
use crate::output::{self, is_same_file};
use crate::terminal::printable;

pub struct Folder<'a> {
    pub path: &'a Path,
    pub stem: &'a str,
    /// The drawing, and then the files that it names. Path data has none.
    pub inputs: &'a [PathBuf],
}

impl Folder<'_> {
    pub fn file(&self, extension: &str) -> PathBuf {
        self.path.join(format!("{}.{extension}", self.stem))
    }

    /// Writes every file beside its place before it replaces any, so that a failure changes nothing.
    pub fn write(&self, header: &str, source: &str) -> Result<()> {
        self.refuse_to_lose_work()?;
        fs::create_dir_all(self.path)
            .with_context(|| format!("cannot create the folder {}", shown(self.path)))?;
        let rule = Rule::write(&self.file("c"), self.inputs)?;
        // Only the source must be as new as the drawing. A newer header would rebuild the game.
        let outputs: [(_, &str, &[PathBuf]); 4] = [
            (self.path.join(player::FILE), &player::header(), &[]),
            (self.file("export.d"), &rule, &[]),
            (self.file("h"), header, &[]),
            (self.file("c"), source, self.inputs),
        ];
        let cannot_write = |file| format!("cannot write {}", shown(file));
        let mut staged = Vec::new();
        for (file, text, inputs) in &outputs {
            if !is_current(file, text, inputs) {
                let new = output::stage(file, text.as_bytes());
                staged.push((file, new.with_context(|| cannot_write(file))?));
            }
        }
        staged.into_iter().try_for_each(|(file, new)| new.commit().context(cannot_write(file)))
    }

    fn refuse_to_lose_work(&self) -> Result<()> {
        let banner = format!("/* {BANNER}");
        let first_line = player::OPENING.lines().next().unwrap_or_default();
        for (file, start) in [
            (self.file("h"), &*banner),
            (self.file("c"), &*banner),
            (self.path.join(player::FILE), first_line),
        ] {
            let old = read(&file, start.len() as u64)?;
            ensure!(old.is_empty() || old == start, someone_elses(&file));
        }
        let (rule_file, source) = (self.file("export.d"), self.file("c"));
        let Some(rule) = Rule::parse(&read(&rule_file, u64::MAX)?, &source) else {
            bail!(someone_elses(&rule_file));
        };
        if let Some(old) = rule.drawing.filter(|it| it.is_file() && source.is_file()) {
            ensure!(
                self.inputs.first().is_some_and(|new| is_same_file(&old, new)),
                "{} is the export of another drawing, {}; choose another folder or --name, or remove it",
                shown(&source),
                shown(&old.canonicalize()?),
            );
        }
        Ok(())
    }
}

fn someone_elses(file: &Path) -> String {
    format!(
        "{} was not written by `curveride export`; remove it, or choose another folder or --name",
        shown(file)
    )
}

/// Up to `most` bytes of a file, or none if there is no such file.
fn read(file: &Path, most: u64) -> Result<String> {
    let mut bytes = Vec::new();
    if file.is_file() {
        let read = File::open(file).and_then(|it| it.take(most).read_to_end(&mut bytes));
        read.with_context(|| format!("cannot read {}", shown(file)))?;
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// A current file is left alone, so that exporting before every build recompiles nothing.
fn is_current(file: &Path, text: &str, inputs: &[PathBuf]) -> bool {
    let modified = |file: &Path| file.metadata().and_then(|it| it.modified()).ok();
    file.is_file()
        && inputs.iter().all(|input| modified(input) <= modified(file))
        && fs::read(file).is_ok_and(|old| old == text.as_bytes())
}

pub fn shown(file: &Path) -> String {
    printable(&file.to_string_lossy())
}
