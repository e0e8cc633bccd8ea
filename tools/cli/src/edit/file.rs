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
use super::reading::Reading;
use super::snapshot::Snapshot;
use super::svg;
use crate::input::Input;

/// The importer refuses a larger file, so there is no need to read further.
const MAX_BYTES: u64 = 64 << 20;
/// A page whose snapshot has been dropped sends the bytes again.
const SNAPSHOTS_KEPT: usize = 16;

/// A hash of the file's bytes, the files that it names, and how they are read.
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
    /// The bytes of a file that can be edited, a character each.
    pub source: Option<String>,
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
            ensure!(
                is_named_svg(&path),
                "{name}: there is no such file, and a new one must end in .svg"
            );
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
        // Any other file that is missing is an error, or a save would put SVG in its place.
        let is_new = bytes.is_empty() && is_named_svg(&self.path);
        let snapshot = if is_new {
            self.svg_snapshot(&bytes)?
        } else {
            match Drawing::open(&self.path, &self.input.options())? {
                // Read again from `bytes`, in case another program saved in between.
                drawing if svg_page(&drawing).is_some() => self.svg_snapshot(&bytes)?,
                drawing => Snapshot::new(drawing, &bytes, &self.input)?,
            }
        };
        let revision = self.revision(&bytes, &snapshot.drawing);
        let source = snapshot.svg.is_ok().then(|| bytes.iter().copied().map(char::from).collect());
        Ok(Opened { snapshot: self.keep(revision.clone(), snapshot), revision, source, is_new })
    }

    /// Takes back the [`Opened::source`] of a version that was dropped, or that an earlier run opened.
    pub fn hold(&self, base: Revision, source: &str) -> Result<()> {
        let bytes = source.chars().map(u8::try_from).collect::<Result<Vec<_>, _>>()?;
        let snapshot = self.svg_snapshot(&bytes)?;
        ensure!(
            base.starts_with(&self.own_revision(&bytes)),
            "this work was begun with other import options, or another version of curveride"
        );
        self.keep(base, snapshot);
        Ok(())
    }

    fn svg_snapshot(&self, bytes: &[u8]) -> Result<Snapshot> {
        Snapshot::from_svg(
            if bytes.is_empty() { svg::BLANK.as_bytes() } else { bytes },
            &self.input,
        )
    }

    fn keep(&self, revision: Revision, snapshot: Snapshot) -> Arc<Snapshot> {
        let (snapshot, mut snapshots) = (Arc::new(snapshot), lock(&self.snapshots));
        snapshots.retain(|(known, _)| *known != revision);
        if snapshots.len() == SNAPSHOTS_KEPT {
            snapshots.pop_front();
        }
        snapshots.push_back((revision, snapshot.clone()));
        snapshot
    }

    /// The snapshot that a page opened, if it is still held.
    pub fn snapshot(&self, base: &Revision) -> Option<Arc<Snapshot>> {
        let mut snapshots = lock(&self.snapshots);
        let index = snapshots.iter().position(|(revision, _)| revision == base)?;
        let (revision, snapshot) = snapshots.remove(index)?;
        snapshots.push_back((revision, snapshot.clone()));
        Some(snapshot)
    }

    pub fn current_revision(&self, Snapshot { drawing, .. }: &Snapshot) -> Result<Revision> {
        // A warning may be of a named file that is missing, and only a new reading can find that again.
        let may_lack_a_file = !drawing.warnings().is_empty();
        let again = may_lack_a_file.then(|| Drawing::open(&self.path, &self.input.options()).ok());
        Ok(self.revision(&read(&self.path)?, again.flatten().as_ref().unwrap_or(drawing)))
    }

    /// Writes `base` with the changes in `level`, if the file is still at the `expected` revision or
    /// has nothing in it to lose.
    pub fn save(
        &self,
        base: &Snapshot,
        level: Level,
        ground: &str,
        expected: &Revision,
    ) -> Result<Saved> {
        if let Err(reason) = &base.svg {
            bail!("{reason}");
        }
        let Reading { bytes, .. } = Reading::new(base, level, ground, &self.input)?;
        let _saving = lock(&self.saving);
        let on_disk = read(&self.path)?;
        let current = self.revision(&on_disk, &base.drawing);
        if current != *expected && !on_disk.is_empty() {
            return Ok(Saved::Conflict(current));
        }
        let name = self.path.display();
        ensure!(!self.is_read_only(), "{name} is read-only");
        if bytes != on_disk {
            crate::output::replace(&self.path, &bytes)
                .with_context(|| format!("cannot write {name}"))?;
        }
        Ok(Saved::As(self.revision(&bytes, &base.drawing)))
    }

    fn revision(&self, bytes: &[u8], drawing: &Drawing) -> Revision {
        // The first of the files is the level itself.
        let named: Vec<_> = drawing.files().iter().skip(1).map(|file| read(file).ok()).collect();
        self.own_revision(bytes) + &hash(named)
    }

    /// The part of a revision that other files do not change.
    fn own_revision(&self, bytes: &[u8]) -> String {
        hash((bytes, env!("CARGO_PKG_VERSION"), self.input.level_options()))
    }
}

fn hash(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn is_named_svg(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"))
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

/// No update is left half done by a panic, so one failed request need not fail the rest.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
