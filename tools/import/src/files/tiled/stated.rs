//! Properties as a file states them, before their classes fill in what they leave out.

use std::path::{Component, Path, PathBuf};

use crate::diagnostic::Place;
use crate::properties::Value;
use crate::tags::Name;

pub(super) struct Declared {
    pub name: Name,
    pub place: Place,
    pub stated: Stated,
}

pub(super) struct Stated {
    /// Empty for a class's member in JSON, whose type only the class tells.
    pub kind: String,
    pub class: Option<String>,
    pub content: Content,
}

pub(super) enum Content {
    Plain(Value),
    Members(Vec<Declared>),
    Items(Vec<Stated>),
}

/// Levels of lists and classes within each other.
pub(super) const MAX_NESTING: usize = 32;
pub(super) const TOO_NESTED: &str = "properties are nested deeper than the limit of 32";

/// A file's name as the map would write it, from how a file in another `folder` does. Both folders
/// are absolute. As in Tiled, only the spelling counts, so the file need not exist.
pub(super) fn relative_to_map(written: &str, folder: &Path, map_folder: &Path) -> String {
    // The colon is that of a URL or a drive.
    if written.is_empty() || written.starts_with('/') || written.contains(':') {
        return written.to_owned();
    }
    let mut file = PathBuf::new();
    for part in folder.join(written).components() {
        match part {
            Component::ParentDir => _ = file.pop(),
            part => file.push(part),
        }
    }
    let shared = file.iter().zip(map_folder).take_while(|(one, other)| one == other).count();
    let up = map_folder.iter().skip(shared).map(|_| "..".into());
    let down = file.iter().skip(shared).map(|part| part.to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}
