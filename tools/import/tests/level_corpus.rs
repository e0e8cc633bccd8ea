//! Whole levels that are not in this repository, against values computed by other programs.
#![cfg(feature = "files")]

mod common;

use curveride_import::{Drawing, Options, Path};
use serde_json::Value;

/// The folders of `CURVERIDE_LEVELS` list every path, in any order.
#[test]
#[ignore = "needs CURVERIDE_LEVELS"]
fn every_level_gives_the_expected_shapes() {
    let folders = std::env::var_os("CURVERIDE_LEVELS")
        .expect("set CURVERIDE_LEVELS to a list of folders, as in PATH");
    for folder in std::env::split_paths(&folders) {
        let expected = std::fs::read(folder.join("expected.json")).unwrap();
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        let files = expected["files"].as_object().unwrap();
        assert!(!files.is_empty());
        for (file, paths) in files {
            let drawing = Drawing::open(folder.join(file), &Options::new()).unwrap();
            assert_eq!(common::warnings(&drawing), [""; 0]);
            let mut unmatched: Vec<_> = drawing.paths().iter().collect();
            for wanted in paths.as_array().unwrap() {
                let found = unmatched.iter().position(|path| has_shape(path, wanted));
                unmatched.remove(found.unwrap_or_else(|| panic!("{file} lacks {wanted}")));
            }
            assert_eq!(unmatched.len(), 0, "paths too many in {file}");
        }
    }
}

fn has_shape(path: &Path, wanted: &Value) -> bool {
    let is_near = |key: &str, got: &[f64]| {
        got.iter()
            .enumerate()
            .all(|(index, got)| (got - wanted[key][index].as_f64().unwrap()).abs() <= 0.01)
    };
    let length = wanted["length"].as_f64().unwrap();
    wanted["closed"] == path.is_closed()
        && is_near("start", &path.start())
        && is_near("end", &path.end())
        && is_near("bbox", &path.bounds())
        && (common::length(path) - length).abs() <= 0.05 + 0.0005 * length
}
