//! Godot scenes and resources.
#![cfg(feature = "files")]

mod common;

use std::f64::consts::SQRT_2;

use common::*;
use curveride::{CubicBezier, I16F16, Segment, SplineKind};
use curveride_import::{Drawing, Options};

/// A scene with one curve, from (0, 10) to (10, 10).
fn scene(nodes: &str) -> String {
    let points = "PackedVector2Array(0, 0, 0, 0, 0, 10, 0, 0, 0, 0, 10, 10)";
    format!(
        "[gd_scene format=3]\n[sub_resource type=\"Curve2D\" id=\"c\"]\n_data = {{\"points\": {points}}}\n{nodes}"
    )
}

#[test]
fn a_point_is_stored_as_in_out_position() {
    let drawing = open("bend.tres");
    let path = drawing.named("resource").unwrap();
    let cubic = CubicBezier::<I16F16>::new((10, 20), (60, 20), (110, 70), (110, 120));
    assert_eq!(path.segments().unwrap(), [Segment::from(cubic)]);
    assert_path(path, [10.0, 20.0], [110.0, 120.0], 154.886799);
}

#[test]
fn nodes_nest_in_both_versions() {
    for file in ["godot3.tscn", "godot4.tscn"] {
        let drawing = open(file);
        assert_eq!(names(&drawing), ["Loop", "Bend"]);
        assert_eq!(hidden(&drawing), [true, false]);
        assert_eq!(warnings(&drawing), [""; 0]);
        assert!(drawing.files()[1].ends_with("bend.tres"));
        let triangle = drawing.named("Wäve/Loop").unwrap();
        assert_path(triangle, [100.0, 10.0], [100.0, 10.0], 240.0);
        assert_near(triangle.bounds(), [20.0, 10.0, 100.0, 70.0], 1e-6);
        assert!(!triangle.is_closed());
        assert_path(drawing.named("Bend").unwrap(), [110.0, 20.0], [210.0, 120.0], 154.886799);
    }
}

#[test]
fn a_loop_is_smoothed_across_its_seam() {
    let options = Options::new().smooth(SplineKind::Uniform);
    let scene = Drawing::open(fixture("godot4.tscn"), &options).unwrap();
    let closed = Drawing::from_path_data("M100 10 v60 h-80 z", &options).unwrap();
    assert_eq!(
        scene.named("Loop").unwrap().segments::<curveride::I16F16>(),
        closed.only().unwrap().segments()
    );
}

#[test]
fn each_kind_of_parent_places_its_children() {
    for (kind, properties, start) in [
        ("Node2D", "skew = 0.7853981633974483", [100.0 - 5.0 * SQRT_2, 5.0 * SQRT_2]),
        ("Node2D", "transform = Transform2D(2, 0, 0, 2, 1, 1)", [101.0, 21.0]),
        ("Node2D", "top_level = true\nposition = Vector2(1, 1)", [1.0, 11.0]),
        ("Node", "", [0.0, 10.0]),
        ("CanvasLayer", "offset = Vector2(3, 4)", [3.0, 14.0]),
        ("Sprite2D", "offset = Vector2(3, 4)", [100.0, 10.0]),
        (
            "Control",
            "offset_left = 3.0\nscale = Vector2(2, 2)\npivot_offset = Vector2(0, 5)",
            [103.0, 15.0],
        ),
    ] {
        let drawing = read(&scene(&format!(
            "[node name=\"Root\" type=\"Node2D\"]\nposition = Vector2(100, 0)\n\
             [node name=\"A\" type=\"{kind}\" parent=\".\"]\n{properties}\n\
             [node name=\"B\" parent=\"A/Unlisted\"]\ncurve = SubResource(\"c\")"
        )));
        assert_near(drawing.only().unwrap().start(), start, 1e-9);
    }
}

#[test]
fn res_is_the_folder_of_the_project() {
    let project = tempfile::tempdir().unwrap();
    let levels = project.path().join("levels");
    std::fs::create_dir(&levels).unwrap();
    std::fs::write(project.path().join("project.godot"), "").unwrap();
    std::fs::copy(fixture("godot4.tscn"), levels.join("one.tscn")).unwrap();
    std::fs::copy(fixture("bend.tres"), levels.join("bend.tres")).unwrap();
    let open = || Drawing::open(levels.join("one.tscn"), &Options::new()).unwrap();
    assert_eq!(names(&open()), ["Loop"]);
    assert_says(&open().warnings()[0], &["one.tscn:3:1", "res://bend.tres", "cannot read"]);
    std::fs::copy(fixture("bend.tres"), project.path().join("bend.tres")).unwrap();
    assert_eq!(names(&open()), ["Loop", "Bend"]);
}

#[test]
fn curves_that_give_no_path_get_a_warning() {
    let drawing = read(&scene(
        "[sub_resource type=\"Curve3D\" id=\"d\"]\n[node name=\"A\"]\ncurve = SubResource(\"d\")\n\
         [node name=\"B\" parent=\".\"]\ncurve = SubResource(\"e\")",
    ));
    let [solid, missing, unused] = drawing.warnings() else { panic!("{drawing:?}") };
    assert_says(solid, &["line 4", "Curve3D"]);
    assert_says(missing, &["line 8", "no SubResource \"e\""]);
    assert_says(unused, &["line 2", "no node's"]);
}

#[test]
fn bad_scenes_are_refused_with_place_and_cause() {
    let whole = scene("[node name=\"A\"]\ncurve = SubResource(\"c\")");
    assert_says(refusal(whole.replace(", 10, 10)", ")")), &["line 3", "6 numbers", "10"]);
    assert_says(refusal(whole.replace("10, 10)", "10, inf)")), &["line 3, column 74", "inf"]);
    assert_says(refusal(scene("[node name=\"A]\n")), &["line 4, column 12", "never closed"]);
    assert_says(refusal(scene("[node]\nposition = Vector2(1, 2")), &["line 5, column 19", "`)`"]);
    assert_says(refusal(scene("[node]\nposition = Vector2(1)")), &["line 5", "2 numbers"]);
    assert_says(refusal(scene("<<<<<<< HEAD\n[node]")), &["line 4", "`=`"]);
    assert_says(refusal(scene("[node]\nscale = Vector2(1, 2) 3")), &["line 5", "a Vector2"]);
    assert_says(refusal("[1, 2]"), &["not an SVG"]);
}
