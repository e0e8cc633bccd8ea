//! What must hold of any input to `curveride-import`.
//!
//! Make a target's corpus folder, and run it as `cargo +nightly fuzz run svg fuzz/corpus/svg tools/import/tests/files`.
//! The target `project` is for files that name each other.

use curveride::I16F16;
use curveride::SplineKind;
use curveride_import::{Diagnostic, Drawing, Options};
use libfuzzer_sys::Corpus;

/// Reads a file if it has the mark of the target's format, so that a run stays in one parser.
pub fn read_file(bytes: &[u8], mark: &[u8]) -> Corpus {
    // Dropping zeros finds the mark in UTF-16 too.
    let narrow: Vec<u8> = bytes.iter().copied().filter(|&byte| byte != 0).collect();
    if !narrow.windows(mark.len()).any(|window| window == mark) {
        return Corpus::Reject;
    }
    check(Drawing::from_bytes(bytes, &options(bytes.len())));
    Corpus::Keep
}

/// The input's length picks the options, which leaves every byte of it to the format.
pub fn options(length: usize) -> Options {
    match length % 6 {
        0 => Options::new().fit(240.0, 160.0),
        2 => Options::new().fit(240.0, 160.0).smooth(SplineKind::Centripetal),
        3 => Options::new().smooth(SplineKind::Uniform),
        1 => Options::new().user_units(true).scale(3.0),
        _ => Options::new(),
    }
}

pub fn check(read: Result<Drawing, Diagnostic>) {
    let drawing = match read {
        Ok(drawing) => drawing,
        Err(error) => return assert!(!error.cause().is_empty()),
    };
    for point in drawing.points() {
        assert!(point.position().iter().all(|it| it.is_finite()));
    }
    for path in drawing.paths().iter().take(4) {
        serde_json::to_string(path.properties()).unwrap();
        assert!(path.start().iter().chain(&path.end()).all(|it| it.is_finite()));
        let length = path.length();
        assert!(length.is_finite() && path.bounds().iter().all(|it| it.is_finite()));
        // Long tracks are slow to bake, and the bake has a target of its own.
        if !(1000.0..33_000.0).contains(&length) {
            match path.bake::<I16F16>(&mut Vec::new()) {
                Ok(track) => {
                    let allowed =
                        1e-3 * length + 0.05 * path.segments::<I16F16>().unwrap().len() as f64;
                    assert!((track.length().to_num::<f64>() - length).abs() <= allowed);
                    let distances: Vec<_> =
                        path.markers().unwrap().iter().map(|it| it.distance()).collect();
                    assert!(
                        distances.is_sorted()
                            && distances.iter().all(|&it| it >= 0 && it <= track.length())
                    );
                }
                Err(error) => assert!(error.cause().contains("would fit"), "{error}"),
            }
        }
        assert_eq!(drawing.numbered(path.number()).unwrap().name(), path.name());
        if let Some(Err(error)) = path.name().map(|name| drawing.named(name)) {
            assert!(error.cause().contains("choose by number"), "{error}");
        }
    }
}
