//! What the tests of the readers share.
#![allow(dead_code, reason = "each test file uses a part")]

use curveride::{I16F16, Vec2};
use curveride_import::{Drawing, Options, Path};

pub fn fixture(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files").join(name)
}

pub fn data(text: &str) -> Drawing {
    Drawing::from_path_data(text, &Options::new()).unwrap()
}

#[cfg(feature = "files")]
pub fn open(name: &str) -> Drawing {
    Drawing::open(fixture(name), &Options::new()).unwrap()
}

#[cfg(feature = "files")]
pub fn read(text: &str) -> Drawing {
    Drawing::from_bytes(text.as_bytes(), &Options::new()).unwrap()
}

/// The message with which an input is refused.
#[cfg(feature = "files")]
pub fn refusal(bytes: impl AsRef<[u8]>) -> String {
    match Drawing::from_bytes(bytes.as_ref(), &Options::new()) {
        Ok(drawing) => panic!("read {} paths", drawing.paths().len()),
        Err(error) => error.to_string(),
    }
}

pub fn names(drawing: &Drawing) -> Vec<&str> {
    drawing.paths().iter().map(|path| path.name().unwrap_or("")).collect()
}

pub fn hidden(drawing: &Drawing) -> Vec<bool> {
    drawing.paths().iter().map(Path::is_hidden).collect()
}

pub fn warnings(drawing: &Drawing) -> Vec<String> {
    drawing.warnings().iter().map(ToString::to_string).collect()
}

pub fn floats(point: Vec2<I16F16>) -> [f64; 2] {
    [point.x.to_num(), point.y.to_num()]
}

pub fn length(path: &Path) -> f64 {
    path.bake::<I16F16>(&mut Vec::new()).unwrap().length().to_num()
}

#[track_caller]
pub fn assert_near<const N: usize>(got: [f64; N], wanted: [f64; N], within: f64) {
    let is_near = got.iter().zip(wanted).all(|(got, wanted)| (got - wanted).abs() <= within);
    assert!(is_near, "{got:?} is not within {within} of {wanted:?}");
}

/// Checks the ends as read and as baked, and the baked length to 0.05% + 0.05 px.
#[track_caller]
pub fn assert_path(path: &Path, start: [f64; 2], end: [f64; 2], wanted_length: f64) {
    assert_near(path.start(), start, 1e-5);
    assert_near(path.end(), end, 1e-5);
    let mut pieces = Vec::new();
    let track = path.bake::<I16F16>(&mut pieces).unwrap();
    assert_near(floats(track.pose(I16F16::ZERO).position), start, 1e-4);
    assert_near(floats(track.pose(track.length()).position), end, 1e-4);
    assert_near([track.length().to_num()], [wanted_length], 0.05 + 0.0005 * wanted_length);
}

#[track_caller]
pub fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in {message:?}");
    }
}
