//! A mistake is a compile error at the argument.
#![cfg(feature = "files")]

use std::path::Path;

#[test]
fn mistakes_are_pointed_at() {
    // trybuild compiles the cases in a package of its own, where `include_track!` then looks.
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../tests/trybuild/curveride-macros");
    std::fs::create_dir_all(&package).unwrap();
    for file in ["routes.svg", "cut-short.svg"] {
        std::fs::copy(Path::new("tests/files").join(file), package.join(file)).unwrap();
    }
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
