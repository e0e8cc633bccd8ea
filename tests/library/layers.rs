//! Each folder of `src/` names only the layers under it.

use std::fs;
use std::path::Path;

/// Each layer, and the others that it may use.
const LAYERS: [(&str, &[&str]); 11] = [
    ("num", &[]),
    ("geom", &["num"]),
    ("curve", &["num", "geom"]),
    ("path", &["num", "geom", "curve"]),
    ("mesh", &["num", "geom"]),
    ("track", &["num", "geom", "curve", "path"]),
    ("route", &["num", "geom", "track"]),
    ("motion", &["num", "geom", "track", "route"]),
    ("stage", &["num", "geom", "track", "route", "motion"]),
    ("terrain", &["num", "geom", "curve", "path", "mesh"]),
    ("save", &["num", "geom", "curve", "path", "track", "route", "motion", "stage", "terrain"]),
];

/// Checks every file under `folder`, and counts the names that it found.
fn check(folder: &Path, layer: &str, allowed: &[&str]) -> usize {
    let mut count = 0;
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if file.is_dir() {
            count += check(&file, layer, allowed);
            continue;
        }
        let text = fs::read_to_string(&file).unwrap();
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            for rest in line.split("crate::").skip(1) {
                let name = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                let is_allowed =
                    name == layer || allowed.contains(&name) || name.ends_with("_VERSION");
                assert!(is_allowed, "{} reaches out of its layer: {line}", file.display());
                count += 1;
            }
        }
    }
    count
}

#[test]
fn imports_follow_the_layers() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let names: usize =
        LAYERS.iter().map(|(layer, allowed)| check(&source.join(layer), layer, allowed)).sum();
    assert!(names > 100, "only {names} imports were found");
}
