//! Whole levels, and the options that go with them.

mod common;

use std::fs;
use std::process::Stdio;

use common::Folder;
use serde_json::{Value, json};

const LEVEL: &str = r#"<svg xmlns="http://www.w3.org/2000/svg">
  <g id="foes"><polyline id="corner" class="bat" data-speed="1.5" points="0,0 30,0 30,40"/></g>
  <circle id="fire" data-curveride-point="" data-shots="3" cx="32" cy="10"/>
</svg>"#;

#[test]
fn the_json_has_markers_properties_and_points() {
    let info: Value =
        serde_json::from_str(&Folder::with(LEVEL).prints("info in.svg --json")).unwrap();
    assert_eq!(
        info["points"],
        json!([{"name": "fire", "position": [32.0, 10.0], "properties": {"shots": 3}}])
    );
    let path = &info["paths"][0];
    assert_eq!(path["waypoints"], json!([0.0, 30.0, 70.0]));
    assert_eq!(path["markers"], json!([{"name": "fire", "distance": 40.0}]));
    assert_eq!(path["properties"], json!({"speed": 1.5}));
}

#[test]
fn the_table_is_followed_by_the_level_and_its_macro() {
    let folder = Folder::with(LEVEL);
    let text = folder.prints("info in.svg --path class:bat --reach 3");
    let macro_call = r#"include_level!(pub mod level, "in.svg", "class:bat", reach = 3);"#;
    for part in [
        "layer:foes",
        "waypoints at 0.00, 30.00, 70.00",
        "marker fire at 40.00",
        "speed = 1.5",
        "point fire at (32.00, 10.00)",
        macro_call,
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert!(!folder.prints("info in.svg --reach 1").contains("marker"));
    folder.refuses("info in.svg --path class:cat", r#"`class` can be "bat""#);
}

#[test]
fn every_kind_of_spline_is_taken_and_spelt_as_the_macros_do() {
    let folder = Folder::with(LEVEL);
    for kind in ["rounded(8)", "b_spline", "tight(-0.5)", "chordal"] {
        assert!(
            folder
                .prints(&format!("info in.svg --smooth {kind}"))
                .contains(&format!("smooth = {kind})"))
        );
    }
    // A quarter circle takes the place of two radii.
    assert!(folder.prints("info in.svg --smooth rounded(8)").contains("66.57"));
    assert!(folder.run("info in.svg --smooth rounded").stderr.contains("rounded(RADIUS)"));
}

#[test]
fn a_trace_starts_anywhere_and_in_any_mode() {
    let folder = Folder::with(LEVEL);
    let xs = |options: &str| {
        let csv = folder.prints(&format!("trace --data M0,0H10 {options}"));
        csv.lines().skip(1).map(|row| row.split(',').nth(1).unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(xs("--speed -4 --from end"), "10 6 2 0");
    assert_eq!(xs("--speed 4 --from 5"), "5 9 10");
    assert_eq!(xs("--speed 4 --mode extend --frames 4"), "0 4 8 12 16");
    assert_eq!(xs("--speed 4 --mode repeat --frames 4"), "0 4 8 12 16");
    let stuck = folder.run("trace --data M0,0H10 --speed -4");
    assert!(
        stuck.succeeded
            && stuck.stderr.starts_with("hint: ")
            && stuck.stderr.contains("--from end")
    );
    folder.refuses("trace --data M0,0H10 --speed 1 --from 11", "off the path");
}

#[test]
fn a_preview_shows_numbers_markers_and_the_screen() {
    let folder = Folder::with(LEVEL);
    folder.prints("preview in.svg --screen 64x40 -o out.svg");
    let svg = fs::read_to_string(folder.file("out.svg")).unwrap();
    for part in [
        ">0</text>",
        ">1</text>",
        ">2</text>",
        ">fire</text>",
        "40.00,40.00 680.00,40.00 680.00,440.00",
        "40.00,40.00 340.00,40.00 340.00,440.00\"",
    ] {
        assert!(svg.contains(part), "{part} is not in {svg}");
    }
}

#[test]
fn an_error_is_reported_even_if_the_output_is_not_read() {
    let folder = Folder::with(&format!(
        "<svg>{}<path d='M0 0H99999'/></svg>",
        "<path d='M0 0H1'/>".repeat(5000)
    ));
    let mut child = folder
        .command("info in.svg")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(
        !output.status.success() && String::from_utf8(output.stderr).unwrap().contains("would fit")
    );
}
