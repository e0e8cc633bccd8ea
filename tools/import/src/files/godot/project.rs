//! Where a project keeps a file, by its `res://` path, its `uid://` or its script's `class_name`.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Files and folders looked at in the search for an id or a class.
const MAX_ENTRIES: usize = 100_000;
/// An id is on a file's first line, and a class's name comes before its members.
const HEAD_BYTES: u64 = 16 << 10;

/// The `class_name` that a script's text declares.
type ClassName = fn(&str) -> Option<String>;

pub(super) struct Project {
    class_name: ClassName,
    /// The folder of `project.godot`. A scene that was copied out of its project has none.
    root: Option<PathBuf>,
    /// From each id and each class's name to its file. It is made when first needed.
    index: Option<HashMap<String, PathBuf>>,
}

impl Project {
    pub fn around(folder: Option<&Path>, class_name: ClassName) -> Self {
        Self {
            class_name,
            root: folder.and_then(|it| nearest_holding(it, "project.godot")),
            index: None,
        }
    }

    /// The file that one in `folder` names. As in Godot, a known id wins over the path, since a
    /// file keeps its id when it is moved.
    pub fn locate(&mut self, folder: &Path, written: &str, uid: Option<&str>) -> PathBuf {
        let by_path = match written.strip_prefix("res://") {
            Some(inside) => {
                let root = self.root.clone().or_else(|| nearest_holding(folder, inside));
                root.as_deref().unwrap_or(folder).join(inside)
            }
            None => folder.join(written),
        };
        let uid = uid.or(Some(written).filter(|it| it.starts_with("uid://")));
        let moved = uid.filter(|&uid| uid_of(&by_path).as_deref() != Some(uid));
        moved.and_then(|uid| self.find(uid)).unwrap_or(by_path)
    }

    /// The file that has an id, or the script that has a `class_name`.
    pub fn find(&mut self, key: &str) -> Option<PathBuf> {
        let root = self.root.as_deref()?;
        self.index.get_or_insert_with(|| index(root, self.class_name)).get(key).cloned()
    }
}

fn nearest_holding(folder: &Path, file: &str) -> Option<PathBuf> {
    let absolute = folder.join(".").canonicalize().ok()?;
    absolute.ancestors().find(|above| above.join(file).is_file()).map(Path::to_owned)
}

/// Like Godot, it passes over hidden folders and those that hold a `.gdignore`.
fn index(root: &Path, class_name: ClassName) -> HashMap<String, PathBuf> {
    let walk = walkdir::WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(|entry| {
        let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden && !entry.path().join(".gdignore").exists()
    });
    let mut index = HashMap::new();
    for file in walk.flatten().take(MAX_ENTRIES).map(walkdir::DirEntry::into_path) {
        let is_script = file.extension().is_some_and(|it| it == "gd");
        let class = is_script.then(|| class_name(&head(&file)?)).flatten();
        for key in uid_of(&file).into_iter().chain(class) {
            index.entry(key).or_insert_with(|| file.clone());
        }
    }
    index
}

fn uid_of(file: &Path) -> Option<String> {
    match file.extension()?.to_str()? {
        "tscn" | "tres" => {
            let head = head(file)?;
            let (_, rest) = head.lines().next()?.split_once(" uid=\"")?;
            Some(rest.split('"').next()?.to_owned())
        }
        "gd" => Some(head(&file.with_extension("gd.uid"))?.trim().to_owned()),
        _ => None,
    }
}

fn head(file: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    // A pipe could block for ever.
    let file = file.is_file().then(|| File::open(file))?.ok()?;
    file.take(HEAD_BYTES).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}
