use serde_json::json;

use crate::common::*;
use crate::*;

/// A scene in which `SubResource("c")` goes from (0, 0) to (10, 0), and `ExtResource("x")` is the file `x`.
pub fn scene(files: &[&str], nodes: &str) -> String {
    let links: String = files
        .iter()
        .map(|it| format!("[ext_resource type=\"PackedScene\" path=\"res://{it}\" id=\"{it}\"]\n"))
        .collect();
    let curve = "[sub_resource type=\"Curve2D\" id=\"c\"]\n_data = {\"points\": PackedVector2Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 10, 0)}\n";
    format!(
        "[gd_scene format=3]\n{links}{}{nodes}",
        if nodes.contains("(\"c\")") { curve } else { "" }
    )
}

fn lane() -> String {
    scene(
        &[],
        r#"[node name="Lane" type="Node2D"]
position = Vector2(1000, 0)
scale = Vector2(2, 2)
[node name="Route" type="Path2D" parent="."]
position = Vector2(0, 5)
curve = SubResource("c")
metadata/speed = 1.5
metadata/lives = 1
[node name="Fire" type="Marker2D" parent="Route"]
position = Vector2(4, 1)"#,
    )
}

fn starts(drawing: &Drawing) -> Vec<[f64; 2]> {
    drawing.paths().iter().map(Path::start).collect()
}

#[test]
fn instances_come_after_the_files_own_paths() {
    let main = scene(
        &["lane"],
        r#"[node name="Level" type="Node2D"]
[node name="A" parent="." instance=ExtResource("lane")]
position = Vector2(100, 0)
[node name="B" parent="." instance=ExtResource("lane")]
[node name="Route" parent="B"]
position = Vector2(0, 50)
metadata/lives = 2
[node name="Own" type="Path2D" parent="A/Route"]
position = Vector2(0, 100)
curve = SubResource("c")"#,
    );
    let files = [("main", &main[..]), ("lane", &lane())];
    let whole = project(&files).unwrap();
    assert_eq!(starts(&whole), [[100.0, 210.0], [100.0, 10.0], [1000.0, 100.0]]);
    assert_eq!(
        json(whole.named("B/Route").unwrap().properties()),
        json!({"speed": 1.5, "lives": 2})
    );
    assert_eq!(markers(whole.named("A/Route").unwrap()), [("Fire", 8.0)]);
    assert_eq!(
        (numbers(&whole, "layer:A"), whole.warnings().len(), whole.files().len()),
        (vec![1, 2], 0, 2)
    );
}

#[test]
fn an_inherited_scene_changes_its_base() {
    let open = |nodes: &str| {
        let main = scene(
            &["lane"],
            &format!("[node name=\"Child\" instance=ExtResource(\"lane\")]\n{nodes}"),
        );
        project(&[("main", &main), ("lane", &lane())]).unwrap()
    };
    assert_eq!(starts(&open("scale = Vector2(1, 1)")), [[1000.0, 5.0]]);
    assert_eq!(hidden(&open("visible = false")), [true]);
    assert!(open("[node name=\"Route\" parent=\".\"]\ncurve = null").paths().is_empty());
}

#[test]
fn parents_that_are_no_canvas_items_break_the_chain() {
    for (kind, start) in [
        ("HTTPRequest", 7.0),
        ("NavigationAgent2D", 7.0),
        ("MeshInstance3D", 7.0),
        ("PopupPanel", 0.0),
        ("SubViewport", 0.0),
        ("Panel", 107.0),
    ] {
        let main = scene(
            &["part"],
            r#"[node name="Layer" type="CanvasLayer"]
offset = Vector2(7, 0)
[node name="A" type="Node2D" parent="."]
position = Vector2(100, 0)
offset_left = 55
[node name="B" parent="A" instance=ExtResource("part")]
[node name="Route" type="Path2D" parent="A/B"]
curve = SubResource("c")"#,
        );
        let part = scene(&[], &format!("[node name=\"Part\" type=\"{kind}\"]"));
        assert_eq!(
            starts(&project(&[("main", &main), ("part", &part)]).unwrap()),
            [[start, 0.0]],
            "{kind}"
        );
    }
}

#[test]
fn a_number_that_is_not_finite_costs_only_the_paths_below_it() {
    let drawing = read(&scene(
        &[],
        r#"[node name="Root" type="Path2D"]
curve = SubResource("c")
[node name="Lost" type="Path2D" parent="."]
position = Vector2(nan, inf_neg)
curve = SubResource("c")
[node name="Spark" type="Sprite2D" parent="."]
rotation = inf
skew = "wide""#,
    ));
    assert_eq!((names(&drawing), drawing.warnings().len()), (vec!["Root"], 1));
}

#[test]
fn metadata_and_exported_values_are_properties() {
    let script = "extends Path2D\n@export_group(\"A\")\nvar hidden = 1\n@export var speed: float = 2 # a note\n@export_range(0, 9)\nvar lives := 3:\n\
        export(int) var old\n@export var cry = \"a # b\"\n@export var later = foo()\n@export var count = 1\n";
    let main = scene(
        &["a.gd"],
        r#"[node name="Root" type="Path2D" groups=["foes", "fast"]]
z_index = 3
curve = SubResource("c")
script = ExtResource("a.gd")
count = 5
aim = Vector2(1, 2.5)
order = Array[int]([1, 2])
table = {"a": &"x", "b": [true, null]}
far = inf
metadata/boss = true
metadata/_edit_lock_ = true
__meta__ = {"old_style": 1, "_edit_group_": true}"#,
    );
    let drawing = project(&[("main", &main), ("a.gd", script)]).unwrap();
    let wanted = json!({"speed": 2.0, "lives": 3, "old": 0, "cry": "a # b", "count": 5, "aim": [1.0, 2.5], "order": [1, 2],
        "table": {"a": "x", "b": [true, null]}, "far": "inf", "boss": true, "old_style": 1});
    assert_eq!(json(drawing.named("class:fast").unwrap().properties()), wanted);
}

#[test]
fn a_layout_that_is_not_worked_out_is_an_error_on_the_paths_below_it() {
    for (outer, kind, settings, cause) in [
        ("Control", "Control", "anchor_top = 0.5", Some("anchors")),
        ("VBoxContainer", "Panel", "", Some("container")),
        ("Control", "Label", "grow_horizontal = 2", Some("grow direction")),
        (
            "Control",
            "Control",
            "rect_min_size = Vector2(9, 9)\ngrow_vertical = 0",
            Some("grow direction"),
        ),
        ("Control", "Control", "anchor_right = 1.0\ngrow_horizontal = 2", None),
        ("VBoxContainer", "Sprite", "", None),
    ] {
        let drawing = read(&scene(
            &[],
            &format!(
                r#"[node name="Hud" type="{outer}"]
[node name="Logo" type="{kind}" parent="."]
{settings}
[node name="Orbit" type="Path2D" parent="Logo"]
curve = SubResource("c")
[node name="Free" type="Path2D" parent="Logo"]
top_level = true
curve = SubResource("c")"#
            ),
        ));
        match cause {
            Some(cause) => {
                assert_says(doubt(&drawing.paths()[0]), &["line 5", "Orbit", "Logo", cause])
            }
            None => assert_eq!(length(&drawing.paths()[0]), 10.0),
        }
        assert_eq!(length(&drawing.paths()[1]), 10.0);
    }
}

#[test]
fn a_parallax_is_where_the_editor_shows_it() {
    let drawing = read(&scene(
        &[],
        r#"[node name="Sky" type="Parallax2D"]
scale = Vector2(2, 2)
scroll_scale = Vector2(0.5, 0.5)
scroll_offset = Vector2(130, 30)
repeat_size = Vector2(50, 0)
[node name="Birds" type="Path2D" parent="."]
curve = SubResource("c")"#,
    ));
    assert_eq!(starts(&drawing), [[-70.0, 30.0]]);
}

#[test]
fn a_follower_moves_to_the_curve_that_an_outer_scene_gives() {
    let open = |progress| {
        let part = scene(
            &[],
            &format!(
                r#"[node name="Route" type="Path2D"]
[node name="Rider" type="PathFollow2D" parent="."]
position = Vector2(70, 70)
progress = {progress}
[node name="Orbit" type="Path2D" parent="Rider"]
curve = SubResource("c")"#
            ),
        );
        let main = scene(
            &["part"],
            "[node name=\"Route\" instance=ExtResource(\"part\")]\ncurve = SubResource(\"c\")",
        );
        project(&[("main", &main.replace("10, 0)", "0, 10)")), ("part", &part)]).unwrap()
    };
    assert_path(open(0).named("Orbit").unwrap(), [0.0, 0.0], [0.0, 10.0], 10.0);
    assert_says(doubt(open(5).named("Orbit").unwrap()), &["Rider", "progress"]);
}

#[test]
fn a_file_that_moved_is_found_by_its_id() {
    let main = scene(&["old.tscn"], "[node name=\"R\" instance=ExtResource(\"old.tscn\")]")
        .replace(" path=", " uid=\"uid://a\" path=");
    let moved = lane().replace("format=3", "format=3 uid=\"uid://a\"");
    let decoy = "[gd_scene format=3 uid=\"uid://a\"]";
    let files = [
        ("main.tscn", &main[..]),
        ("project.godot", ""),
        ("old.tscn", "[gd_scene format=3 uid=\"uid://b\"]"),
        (".godot/a.tscn", decoy),
        ("backup/.gdignore", ""),
        ("backup/a.tscn", decoy),
        ("parts/new.tscn", &moved),
    ];
    assert_eq!(names(&project(&files).unwrap()), ["Route"]);
}

#[test]
fn what_an_instanced_scene_has_lost_is_as_in_godot() {
    let main = scene(
        &["lane"],
        r#"[node name="Level" type="Node2D"]
[node name="A" parent="." instance=ExtResource("lane")]
[node name="Gone" parent="A"]
curve = SubResource("c")
[node name="Orphan" type="Path2D" parent="A/Gone"]
curve = SubResource("c")"#,
    );
    let drawing = project(&[("main", &main), ("lane", &lane())]).unwrap();
    assert_eq!((names(&drawing), starts(&drawing)[0]), (vec!["Orphan", "Route"], [0.0, 0.0]));
    let [gone, orphan] = drawing.warnings() else { panic!("{drawing:?}") };
    assert_says(gone, &["main:7", "Gone"]);
    assert_says(orphan, &["main:9", "Orphan", "root"]);
}

#[test]
fn a_line_is_a_path_when_it_is_chosen() {
    for (array, closed, end, length) in
        [("Pool", "", [8.0, 4.0], 7.0), ("Packed", "closed = true", [5.0, 0.0], 12.0)]
    {
        let drawing = read(&scene(
            &[],
            &format!(
                "[node name=\"Chute\" type=\"Line2D\"]\nposition = Vector2(5, 0)\npoints = {array}Vector2Array( 0, 0, 3, 0, 3, 4 )\n{closed}\nwidth = 2.0\nmetadata/speed = 2"
            ),
        ));
        assert!(drawing.paths().is_empty());
        assert_path(drawing.named("Chute").unwrap(), [5.0, 0.0], end, length);
        assert_eq!(json(drawing.named("class:Line2D").unwrap().properties()), json!({"speed": 2}));
    }
}

#[test]
fn nodes_refer_to_each_other_and_a_marker_keeps_to_the_path_above_it() {
    let drawing = read(&scene(
        &[],
        r#"[node name="Level" type="Node2D"]
[node name="A" type="Path2D" parent="."]
curve = SubResource("c")
metadata/to = [NodePath("../B"), NodePath("../B/Fire"), NodePath("/root/Level/A"), NodePath(".."), NodePath("")]
[node name="B" type="Path2D" parent="."]
position = Vector2(0, 3)
curve = SubResource("c")
[node name="Fire" type="Marker2D" parent="B"]
position = Vector2(4, -3)"#,
    ));
    assert_eq!(json(drawing.paths()[0].properties()), json!({"to": [1, 0, 0, "..", null]}));
    assert_eq!(
        [markers(&drawing.paths()[0]), markers(&drawing.paths()[1])],
        [vec![], vec![("Fire", 4.0)]]
    );
}

#[test]
fn a_missing_scene_gets_one_warning() {
    let main = scene(
        &["gone"],
        "[node name=\"R\"]\n[node name=\"A\" parent=\".\" instance=ExtResource(\"gone\")]\n[node name=\"B\" parent=\".\" instance=ExtResource(\"gone\")]",
    );
    let warnings = warnings(&project(&[("main", &main)]).unwrap());
    assert_eq!(warnings.len(), 1);
    assert_says(&warnings[0], &["res://gone", "cannot read"]);
}

#[test]
fn scenes_without_end_are_refused() {
    let instancing = |file: &str, copies: usize| {
        let nodes: String = (0..copies)
            .map(|it| {
                format!("[node name=\"N{it}\" parent=\".\" instance=ExtResource(\"{file}\")]\n")
            })
            .collect();
        scene(&[file], &format!("[node name=\"R\"]\n{nodes}"))
    };
    let ring = [("a", &instancing("b", 1)[..]), ("b", &instancing("a", 1))];
    assert_says(project(&ring).unwrap_err(), &["b:2", "contains itself"]);
    for (scenes, copies, cause) in [(30, 10, "1,000,000 nodes"), (100, 1, "limit of 64")] {
        let texts: Vec<_> = (0..scenes)
            .map(|it| (it.to_string(), instancing(&(it + 1).to_string(), copies)))
            .collect();
        let files: Vec<_> = texts.iter().map(|(name, text)| (&name[..], &text[..])).collect();
        assert_says(project(&files).unwrap_err(), &[cause]);
    }
}
