//! The one file that the editor reads and writes.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use curveride_import::__private::svg_page;
use curveride_import::Drawing;

use super::level::Level;
use super::rewrite::rewrite;
use super::snapshot::Snapshot;
use super::svg;
use crate::input::Input;

/// The importer refuses a larger file, so there is no need to read further.
const MAX_BYTES: u64 = 64 << 20;
/// Open tabs keep theirs in use, so only those of closed tabs are dropped.
const SNAPSHOTS_KEPT: usize = 16;

/// A hash of the file's bytes, and of the files that it names.
pub type Revision = String;

pub struct LevelFile {
    pub input: Input,
    /// The index of the first path that `--path` chooses.
    pub first_choice: Option<usize>,
    path: PathBuf,
    /// The most recently used is last.
    snapshots: Mutex<VecDeque<(Revision, Arc<Snapshot>)>>,
    /// Held from the check for a conflict to the end of the write.
    saving: Mutex<()>,
}

pub struct Opened {
    pub revision: Revision,
    pub snapshot: Arc<Snapshot>,
    /// Whether the file is missing or empty.
    pub is_new: bool,
}

pub enum Saved {
    As(Revision),
    /// Nothing was written, since the file is now at this revision.
    Conflict(Revision),
}

impl LevelFile {
    /// Fails at once for a file that could be neither opened nor made.
    pub fn new(input: Input) -> Result<Self> {
        let path = input.file.clone().context("`edit` takes a file, not --data")?;
        input.options().check()?;
        let name = path.display();
        if path.exists() {
            ensure!(path.is_file(), "{name}: this is not a regular file");
        } else {
            let is_svg = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
            ensure!(is_svg, "{name}: there is no such file, and a new one must end in .svg");
            let has_folder = std::path::absolute(&path)?.parent().is_some_and(Path::is_dir);
            ensure!(has_folder, "{name}: its folder does not exist");
        }
        let (snapshots, saving) = Default::default();
        let mut file = Self { input, first_choice: None, path, snapshots, saving };
        let drawing = &file.open()?.snapshot.drawing;
        let (count, chosen) = (drawing.paths().len(), file.input.chosen(drawing)?);
        file.first_choice =
            chosen.first().filter(|_| chosen.len() < count).map(|it| it.number() - 1);
        Ok(file)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_read_only(&self) -> bool {
        self.path.metadata().is_ok_and(|it| it.permissions().readonly())
    }

    pub fn open(&self) -> Result<Opened> {
        let bytes = read(&self.path)?;
        let is_new = bytes.is_empty();
        let snapshot = if is_new {
            Snapshot::from_svg(svg::BLANK.as_bytes(), &self.input)?
        } else {
            match Drawing::open(&self.path, &self.input.options())? {
                // Read again from `bytes`, in case another program saved in between.
                drawing if svg_page(&drawing).is_some() => Snapshot::from_svg(&bytes, &self.input)?,
                drawing => Snapshot::new(drawing, &bytes, &self.input)?,
            }
        };
        let (revision, snapshot) = (revision(&bytes, &snapshot), Arc::new(snapshot));

        let mut snapshots = lock(&self.snapshots);
        snapshots.retain(|(known, _)| *known != revision);
        if snapshots.len() == SNAPSHOTS_KEPT {
            snapshots.pop_front();
        }
        snapshots.push_back((revision.clone(), snapshot.clone()));
        Ok(Opened { revision, snapshot, is_new })
    }

    /// The snapshot that a page opened.
    pub fn snapshot(&self, base: &Revision) -> Result<Arc<Snapshot>> {
        let mut snapshots = lock(&self.snapshots);
        let index = snapshots.iter().position(|(revision, _)| revision == base);
        let Some((revision, snapshot)) = index.and_then(|index| snapshots.remove(index)) else {
            bail!("the version of the file that this page opened is no longer held");
        };
        snapshots.push_back((revision, snapshot.clone()));
        Ok(snapshot)
    }

    pub fn current_revision(&self, base: &Snapshot) -> Result<Revision> {
        Ok(revision(&read(&self.path)?, base))
    }

    /// Writes `base` with the changes in `level`, if the file is still at the `expected` revision.
    pub fn save(&self, base: &Snapshot, level: &Level, expected: &Revision) -> Result<Saved> {
        let (bytes, _) = rewrite(base, level, &self.input)?;
        let _saving = lock(&self.saving);
        let current = self.current_revision(base)?;
        if current != *expected {
            return Ok(Saved::Conflict(current));
        }
        let name = self.path.display();
        ensure!(!self.is_read_only(), "{name} is read-only");
        let saved = revision(&bytes, base);
        if saved != current {
            crate::output::replace(&self.path, &bytes)
                .with_context(|| format!("cannot write {name}"))?;
        }
        Ok(Saved::As(saved))
    }
}

/// A missing file reads as an empty one.
fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match std::fs::File::open(path).and_then(|it| it.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(error).with_context(|| format!("cannot read {}", path.display()))
        }
        _ => Ok(bytes),
    }
}

fn revision(bytes: &[u8], snapshot: &Snapshot) -> Revision {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    // The first of the files is the level itself.
    for named in snapshot.drawing.files().iter().skip(1) {
        read(named).ok().hash(&mut hasher);
    }
    format!("{:016x}", hasher.finish())
}

/// No update is left half done by a panic, so one failed request need not fail the rest.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
