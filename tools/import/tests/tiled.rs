//! Tiled maps, in XML and in JSON.
#![cfg(feature = "files")]

mod common;

use common::*;
use curveride_import::{Drawing, Options};

fn map(attributes: &str, objects: &str) -> String {
    format!("<map {attributes}>\n<objectgroup>\n{objects}</objectgroup></map>")
}

#[test]
fn offsets_add_up_and_templates_fill_in() {
    for (file, template) in [("level.tmx", "box.tx"), ("level.tmj", "box.tj")] {
        let drawing = open(file);
        assert_eq!(names(&drawing), ["patrol n°1", "box", "big box"]);
        assert_eq!(hidden(&drawing), [false, false, true]);
        assert_eq!(drawing.files(), [fixture(file), fixture(template)]);
        assert_path(&drawing.paths()[0], [116.0, 72.0], [146.0, 112.0], 70.0);
        assert_path(&drawing.paths()[1], [51.0, 92.0], [51.0, 92.0], 60.0);
        assert_path(drawing.named("Drafts").unwrap(), [10.0, 0.0], [10.0, 0.0], 60.0);
        assert_path(open(template).only().unwrap(), [0.0, 10.0], [0.0, 10.0], 60.0);
    }
}

#[test]
fn rotation_is_clockwise_about_the_object() {
    let object =
        r#"<object x="100" y="50" rotation="30"><polyline points="0,0 40,0 40,30"/></object>"#;
    assert_path(
        read(&map("", object)).only().unwrap(),
        [100.0, 50.0],
        [119.641016, 95.980762],
        70.0,
    );
}

#[test]
fn slanted_maps_are_projected_before_an_object_turns() {
    let object = r#"<object x="16" y="0" rotation="90"><polyline points="0,0 16,0"/></object>"#;
    let grid = r#"height="10" tilewidth="32" tileheight="16" skewy="16""#;
    let isometric = read(&map(&format!(r#"orientation="isometric" {grid}"#), object));
    assert_path(isometric.only().unwrap(), [176.0, 8.0], [168.0, 24.0], 320_f64.sqrt());
    let oblique = read(&map(&format!(r#"orientation="oblique" {grid}"#), object));
    assert_path(oblique.only().unwrap(), [16.0, 8.0], [8.0, 24.0], 320_f64.sqrt());
}

#[test]
fn json_that_another_tool_rewrote_is_read() {
    let object =
        r#"{"id": 1.0, "name": null, "polyline": [{"x": 0, "y": 0}, {"x": 3e0, "y": 4.0}]}"#;
    let drawing = read(&format!(r#"{{"layers": [{{"name": null, "objects": [{object}]}}]}}"#));
    assert_path(drawing.only().unwrap(), [0.0, 0.0], [3.0, 4.0], 5.0);
}

#[test]
fn a_tilesets_polygons_are_not_paths() {
    let shape = r#"<objectgroup><object><polygon points="0,0 8,0 8,8"/></object></objectgroup>"#;
    assert!(
        read(&format!("<map><tileset><tile>{shape}</tile></tileset></map>")).paths().is_empty()
    );
}

#[test]
fn a_template_that_cannot_be_read_gets_one_warning() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("broken.tx"), "<template>\n<object x='?'/></template>")
        .unwrap();
    let objects = r#"<object id="7" template="gone.tx"/> <object template="gone.tx"/>
        <object template="broken.tx"/> <object template="."/> <object template="level.tmx"/>
        <object name="own" template="gone.tx"><polyline points="0,0 1,0"/></object>"#;
    let file = folder.path().join("level.tmx");
    std::fs::write(&file, map("", objects)).unwrap();
    let drawing = Drawing::open(&file, &Options::new()).unwrap();
    assert_eq!(names(&drawing), ["own"]);
    let [gone, broken, directory, itself] = drawing.warnings() else { panic!("{drawing:?}") };
    assert_says(gone, &["level.tmx:3: ", r#""gone.tx" of object 7"#, "cannot read"]);
    assert_says(broken, &["broken.tx:2:9", "`x` should be a number"]);
    assert_says(directory, &["not a regular file"]);
    assert_says(itself, &["not a Tiled template"]);
}

#[test]
fn a_map_in_memory_opens_no_file() {
    let drawing =
        read(&map("", &format!(r#"<object template="{}"/>"#, fixture("box.tx").display())));
    assert!(drawing.paths().is_empty() && drawing.files().is_empty());
    assert_says(&drawing.warnings()[0], &["from memory"]);
}

#[test]
fn bad_maps_are_refused_with_place_and_cause() {
    let points = r#"<object><polyline points="0,0 1,5,2,5"/></object>"#;
    assert_says(refusal(map("", points)), &["line 3, column 9", "point 2", "1,5,2,5"]);
    assert_says(refusal(map("", r#"<object x="NaN"/>"#)), &["line 3", "`x`", "NaN"]);
    assert_says(refusal(map(r#"orientation="isometric""#, "")), &["tileheight"]);
    assert_says(refusal(map(r#"orientation="round""#, "")), &["round", "unknown"]);
    let text_for_number = "{\"layers\": [\n{\"name\": \"é\", \"offsetx\": \"1\"}]}";
    assert_says(refusal(text_for_number), &["line 2, column 28", "expected a number"]);
    assert_says(refusal(r#"{"layers": ["#), &["line 1", "bad JSON"]);
    assert_says(refusal(r#"{"name": "a package"}"#), &["not a Tiled map"]);
    assert_says(refusal(r#"{"type": "tileset"}"#), &["not a Tiled map", "tileset"]);
}
