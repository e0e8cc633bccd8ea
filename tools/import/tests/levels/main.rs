//! Whole levels: properties, points and markers, in each format.
#![cfg(feature = "files")]

#[path = "../common/mod.rs"]
mod common;
mod css;
mod godot;
mod godot_scripts;
mod ldtk;
mod markers;
mod svg;
mod tiled;

use curveride_import::{Diagnostic, Drawing, Options, Path, Properties};

/// Writes files to a folder, and opens the first.
fn project(files: &[(&str, &str)]) -> Result<Drawing, Diagnostic> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let file = folder.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, text).unwrap();
    }
    Drawing::open(folder.path().join(files[0].0), &Options::new())
}

fn json(properties: &Properties) -> serde_json::Value {
    serde_json::to_value(properties).unwrap()
}

fn points(drawing: &Drawing) -> Vec<(&str, [f64; 2])> {
    drawing.points().iter().map(|it| (it.name().unwrap_or(""), it.position())).collect()
}

/// With distances to two decimals.
fn markers(path: &Path) -> Vec<(&str, f64)> {
    let markers = path.markers().unwrap();
    markers
        .iter()
        .map(|it| (it.name(), (it.distance().to_num::<f64>() * 100.0).round() / 100.0))
        .collect()
}

/// The error that a path gives in place of a track.
fn doubt(path: &Path) -> Diagnostic {
    path.bake::<curveride::I16F16>(&mut Vec::new()).map(drop).unwrap_err()
}

fn numbers(drawing: &Drawing, name: &str) -> Vec<usize> {
    drawing.all_named(name).map(Path::number).collect()
}
