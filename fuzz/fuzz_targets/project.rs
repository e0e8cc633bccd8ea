//! Files that name each other: instanced scenes and scripts, templates and classes, and separate levels.
#![no_main]

use curveride_fuzz::import::{check, options};
use curveride_import::Drawing;
use libfuzzer_sys::{Corpus, fuzz_target};

/// Form feeds divide the input among these files. The first is the one that is opened.
const FILES: [&str; 5] = ["a", "b", "c", "d.gd", "e.tiled-project"];
/// The ways to spell a name outside the folder.
const ESCAPES: [&str; 6] = ["..", "\"/", "'/", "///", "\\", "&"];

thread_local! {
    static FOLDER: tempfile::TempDir = tempfile::tempdir().unwrap();
}

fuzz_target!(|text: &str| -> Corpus {
    if text.contains('\0') || text.contains("=/") || ESCAPES.iter().any(|it| text.contains(it)) {
        return Corpus::Reject;
    }
    FOLDER.with(|folder| {
        let mut parts = text.split('\x0c');
        for file in FILES.into_iter().chain(["project.godot"]) {
            std::fs::write(folder.path().join(file), parts.next().unwrap_or_default()).unwrap();
        }
        check(Drawing::open(folder.path().join(FILES[0]), &options(text.len())));
    });
    Corpus::Keep
});
