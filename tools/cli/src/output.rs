//! Writing a file whole or not at all.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

/// Writes beside the file, and then renames over it.
pub fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    stage(file, bytes)?.commit()
}

/// A file's new contents, written beside it. Dropping this leaves the file as it was.
pub struct Staged {
    new: tempfile::NamedTempFile,
    file: PathBuf,
}

impl Staged {
    pub fn commit(self) -> io::Result<()> {
        self.new.persist(&self.file)?;
        Ok(())
    }
}

pub fn stage(file: &Path, bytes: &[u8]) -> io::Result<Staged> {
    // A link stays a link: what it points at is replaced.
    let file = file.canonicalize().or_else(|_| std::path::absolute(file))?;
    let old = file.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only, or not a regular file"));
    }
    // Opened in the ordinary way, it has an ordinary file's permissions.
    let create = |name: &Path| OpenOptions::new().write(true).create_new(true).open(name);
    let mut new = tempfile::Builder::new().make_in(file.parent().unwrap_or(&file), create)?;
    new.write_all(bytes)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    Ok(Staged { new, file })
}
