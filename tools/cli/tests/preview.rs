//! `curveride preview`.

mod common;

use std::fs;

use common::{Folder, ROUTES};

#[test]
fn the_ship_of_a_gif_moves_along_the_path() {
    let folder = Folder::with(ROUTES);
    folder.prints("preview --data M0,0H100 --speed 5 -o out.GIF");
    let mut gif = gif::Decoder::new(fs::File::open(folder.file("out.GIF")).unwrap()).unwrap();
    let mut right_edges = Vec::new();
    while let Some(frame) = gif.read_next_frame().unwrap() {
        right_edges.push(f32::from(frame.left + frame.width));
    }
    // The line runs from 40 to 680, a picture is 10 units on, and the nose is 10 pixels ahead.
    assert_eq!(right_edges.len(), 11);
    for (picture, edge) in right_edges.into_iter().enumerate().skip(1) {
        assert!((edge - (50.0 + 64.0 * picture as f32)).abs() <= 2.0, "{picture}: {edge}");
    }
}

#[test]
fn a_png_replaces_an_old_file_and_leaves_nothing_else() {
    let folder = Folder::with(ROUTES);
    fs::write(folder.file("out.png"), "old").unwrap();
    folder.prints("preview in.svg -o out.png");
    assert!(fs::read(folder.file("out.png")).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(fs::read_dir(folder.file("")).unwrap().count(), 2);
}

#[test]
fn a_name_stays_text_in_an_svg() {
    let name = "</text><script>\"é\" & ]]>\u{1b}\u{ffff}";
    let line = serde_json::json!([{ "x": 0, "y": 0 }, { "x": 30, "y": 0 }, { "x": 30, "y": 40 }]);
    let map =
        serde_json::json!({ "layers": [{ "objects": [{ "name": name, "polyline": line }] }] });
    let folder = Folder::with(ROUTES);
    fs::write(folder.file("map.tmj"), map.to_string()).unwrap();
    folder.prints("preview map.tmj -o out.svg");
    let svg = fs::read_to_string(folder.file("out.svg")).unwrap();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let count = |tag| svg.descendants().filter(|node| node.has_tag_name(tag)).count();
    assert_eq!([count("script"), count("circle"), count("animateTransform")], [0, 3, 2]);
    let shown = "1 </text><script>\"é\" & ]]>\u{fffd}\u{fffd}";
    assert!(svg.descendants().any(|node| node.text() == Some(shown)));
    assert!(!folder.prints("info map.tmj").contains('\u{1b}'));
}

#[test]
fn a_failed_run_leaves_the_old_file() {
    let folder = Folder::with(ROUTES);
    for file in ["out.gif", "out.jpg"] {
        fs::write(folder.file(file), "old").unwrap();
    }
    folder.refuses("preview in.svg --path ark -o out.gif", "ark");
    folder.refuses("preview in.svg --scale 1000 -o out.gif", "would fit");
    folder.refuses("preview --data M0,0 -o out.gif", "no path");
    folder.refuses("preview in.svg -o out.jpg", ".gif, .png or .svg");
    folder.refuses("preview in.svg -o ./in.svg", "the input");
    folder.refuses("preview in.svg -o gone/out.png", "cannot write gone/out.png");
    for (file, text) in [("out.gif", "old"), ("out.jpg", "old"), ("in.svg", ROUTES)] {
        assert_eq!(fs::read_to_string(folder.file(file)).unwrap(), text);
    }
}
