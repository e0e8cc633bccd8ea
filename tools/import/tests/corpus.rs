//! Files as real editors saved them, against values computed by other programs.
//!
//! They belong to their authors and are not in this repository. To run this, set
//! `CURVERIDE_CORPUS` to their folder and pass `--ignored`.
#![cfg(feature = "files")]

mod common;

use curveride_import::{Drawing, Options};
use serde_json::Value;

#[test]
#[ignore = "needs CURVERIDE_CORPUS"]
fn every_file_gives_the_expected_paths() {
    let folder = std::env::var_os("CURVERIDE_CORPUS")
        .map(std::path::PathBuf::from)
        .expect("set CURVERIDE_CORPUS to the folder that holds expected.json");
    let expected = std::fs::read(folder.join("expected.json")).unwrap();
    let expected: Value = serde_json::from_slice(&expected).unwrap();
    let files = expected["files"].as_object().unwrap();
    assert!(!files.is_empty());

    let mut faults = Vec::new();
    for (file, paths) in files {
        let drawing = Drawing::open(folder.join(file), &Options::new()).unwrap();
        let paths = paths.as_array().unwrap();
        assert_eq!(drawing.paths().len(), paths.len(), "paths in {file}");
        for (path, wanted) in drawing.paths().iter().zip(paths) {
            let at = format!("{file}, path {}", path.number());
            assert_eq!(Some(path.is_closed()), wanted["closed"].as_bool(), "{at}");
            assert_eq!(path.is_hidden(), wanted["hidden"] == true, "{at}");
            let name = wanted["name"].as_str().or(wanted["id"].as_str()).unwrap_or("");
            assert_eq!(path.name().unwrap_or(""), name, "{at}");

            let mut compare = |key: &str, got: &[f64], within: f64| {
                let list = wanted[key].as_array().cloned().unwrap_or(vec![wanted[key].clone()]);
                assert_eq!(got.len(), list.len());
                if got.iter().zip(&list).any(|(a, b)| (a - b.as_f64().unwrap()).abs() > within) {
                    faults.push(format!("{at}: {key} is {got:?}, not {}", wanted[key]));
                }
            };
            compare("start", &path.start(), 0.125);
            compare("end", &path.end(), 0.125);
            compare("bbox", &path.bounds(), 0.125);
            let allowed = 0.05 + 0.0005 * wanted["length"].as_f64().unwrap();
            compare("length", &[path.length()], allowed);
            compare("length", &[common::length(path)], allowed);
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
