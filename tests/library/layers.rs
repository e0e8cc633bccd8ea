//! Each folder of `src/` uses only the layers under it, and no files use each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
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
    ("route", &["num", "geom", "path", "mesh", "track"]),
    ("motion", &["num", "geom", "track", "route"]),
    ("stage", &["num", "geom", "track", "route", "motion"]),
    ("terrain", &["num", "geom", "curve", "path", "mesh"]),
    ("save", &["num", "geom", "curve", "path", "track", "route", "motion", "stage", "terrain"]),
];

/// The names that one file refers to, each as a whole path.
#[derive(Default)]
struct File {
    /// In a `use`.
    imported: Vec<String>,
    /// Anywhere, except those that it only passes on with `pub use`.
    used: Vec<String>,
}

/// By their modules' paths from `crate`.
type Files = BTreeMap<String, File>;

/// For each module, the others that define what it uses.
type Uses = BTreeMap<String, BTreeSet<String>>;

impl File {
    fn of(text: &str) -> Self {
        let (mut file, mut prefix, mut passed_on) = (Self::default(), Vec::new(), Vec::new());
        let (mut is_import, mut is_public, mut words) = (false, false, BTreeSet::new());
        let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
        for line in text.lines().take_while(|line| *line != "mod tests {") {
            let line = line.split("//").next().unwrap().trim();
            is_public |= line.starts_with("pub") && line.split(' ').nth(1) == Some("use");
            is_import |= is_public || line.starts_with("use ");
            for token in line.split_inclusive(|c| !is_in_path(c)) {
                let word = token.trim_end_matches(|c| !is_in_path(c));
                let path = prefix.concat() + word;
                if token.ends_with("::{") {
                    prefix.push(word);
                } else if !word.is_empty() && path.contains("::") {
                    file.imported.extend(is_import.then(|| path.clone()));
                    if is_public { passed_on.push(path) } else { file.used.push(path) }
                }
                if token.ends_with('}') {
                    prefix.pop();
                }
                words.extend(word.split(':').filter(|_| !is_import && !line.contains("mod ")));
            }
            if line.ends_with(';') {
                (is_import, is_public) = (false, false);
            }
        }
        file.used.extend(passed_on.into_iter().filter(|path| words.contains(last_name(path))));
        file
    }
}

fn last_name(path: &str) -> &str {
    path.rsplit("::").next().unwrap()
}

fn read(folder: &Path, module: &str, files: &mut Files) {
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let module = match file.file_stem().unwrap().to_str().unwrap() {
            "mod" | "lib" => module.to_owned(),
            name => format!("{module}::{name}"),
        };
        if file.is_dir() {
            read(&file, &module, files);
        } else {
            files.insert(module, File::of(&fs::read_to_string(&file).unwrap()));
        }
    }
}

/// The module that defines what `path` names in `module`, or that module itself if the path leads out of the crate.
fn definer(files: &Files, module: &str, path: &str) -> String {
    let mut at = module.to_owned();
    for (depth, name) in path.split("::").enumerate() {
        at = match name {
            "crate" => name.to_owned(),
            "super" => at.rsplit_once("::").unwrap().0.to_owned(),
            _ if files.contains_key(&format!("{at}::{name}")) => format!("{at}::{name}"),
            _ if depth == 0 => break,
            _ => {
                let import = files[&at].imported.iter().find(|path| last_name(path) == name);
                return import.map_or(at.clone(), |import| definer(files, &at, import));
            }
        };
    }
    at
}

fn uses(files: &Files) -> Uses {
    let used_by = |module: &String, file: &File| {
        let definers = file.used.iter().map(|path| definer(files, module, path));
        definers.filter(|other| other != module).collect()
    };
    files.iter().map(|(module, file)| (module.clone(), used_by(module, file))).collect()
}

fn uses_in_library() -> Uses {
    let mut files = Files::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "crate", &mut files);
    let uses = uses(&files);
    let count: usize = uses.values().map(BTreeSet::len).sum();
    assert!(count > 500, "only {count} uses were found");
    uses
}

/// Each use of a module that leads back to its user.
fn in_circles(uses: &Uses) -> Vec<String> {
    let leads_to = |from: &String, to: &String| {
        let (mut seen, mut left) = (BTreeSet::new(), vec![from]);
        while let Some(module) = left.pop() {
            left.extend(uses[module].iter().filter(|&next| seen.insert(next)));
        }
        seen.contains(to)
    };
    let pairs = uses.iter().flat_map(|(user, used)| used.iter().map(move |used| (user, used)));
    let in_circle = pairs.filter(|(user, used)| leads_to(used, user));
    in_circle.map(|(user, used)| format!("{user} uses {used}")).collect()
}

#[test]
fn imports_follow_the_layers() {
    let layer = |module: &String| module.split("::").nth(1).map(str::to_owned);
    for (user, used) in uses_in_library() {
        let Some(own) = layer(&user).filter(|own| own != "docs") else { continue };
        let Some((_, allowed)) = LAYERS.iter().find(|it| it.0 == own) else {
            panic!("{own} is not among the layers");
        };
        for other in used.iter().filter_map(layer) {
            let is_allowed = other == own || allowed.contains(&other.as_str());
            assert!(is_allowed, "{user} reaches out of its layer to {other}");
        }
    }
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    let pairs = in_circles(&uses_in_library());
    assert!(pairs.is_empty(), "these are in circles:\n{}", pairs.join("\n"));
}

#[test]
fn a_circle_is_found_through_a_name_that_is_passed_on() {
    let circles = |last: &str| {
        let texts = [
            ("crate", "pub use a::A;\npub(crate) use b::{\n    B,\n};"),
            ("crate::a", "use super::{B, b::C};\npub struct A;"),
            ("crate::b", last),
        ];
        in_circles(&uses(&texts.map(|(module, text)| (module.into(), File::of(text))).into()))
    };
    assert_eq!(circles("pub struct B;").len(), 0);
    let both = ["crate::a uses crate::b", "crate::b uses crate::a"];
    assert_eq!(circles("pub struct B(crate::A);"), both);
}
