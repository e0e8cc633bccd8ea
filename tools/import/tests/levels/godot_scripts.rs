//! The defaults of exported variables.

use serde_json::{Value, json};

use crate::common::*;
use crate::*;

/// A path whose script is the first file.
fn scripted(format: u8, scripts: &[(&str, &str)]) -> Drawing {
    let nodes = format!(
        "[node name=\"R\" type=\"Path2D\"]\ncurve = SubResource(\"c\")\nscript = ExtResource(\"{}\")\nstored = 1",
        scripts[0].0
    );
    let main =
        godot::scene(&[scripts[0].0], &nodes).replace("format=3", &format!("format={format}"));
    project(&[&[("main", &main[..]), ("project.godot", "")], scripts].concat()).unwrap()
}

#[track_caller]
fn assert_defaults(format: u8, cases: &[(&str, Value)]) {
    const CONSTANTS: &str = "extends Path2D\nconst LATE = BASE * 2\nconst BASE := 4\nenum Trip {\n\tONCE, LOOP = 5, # why\n\tBACK,\n}\nenum { LEFT = -1, STILL }\n\
        class Inner:\n\t@export var x = 9\n\tconst BASE = 9\n\"\"\"\n@export var y = 9\n\"\"\"\n";
    for (line, wanted) in cases {
        let drawing = scripted(format, &[("a.gd", &format!("{CONSTANTS}{line}"))]);
        assert_eq!(
            json(drawing.paths()[0].properties()),
            json!({"x": wanted, "stored": 1}),
            "{line}"
        );
        assert_eq!(warnings(&drawing), [""; 0]);
    }
}

#[test]
fn godot_3_defaults_are_read() {
    assert_defaults(
        2,
        &[
            ("export var x = 1_000 + 0xFF - 0b11 setget set_x", json!(1252)),
            ("export(float, 0, 9) var x = 7 / 2", json!(3.0)),
            ("export(Trip) var x = Trip.BACK", json!(6)),
            ("export(Trip) var x", json!(0)),
            (
                "export (Array, float) var x = [\r\n\t1, # one\r\n\t2.5e-1,\r\n]\r\n",
                json!([1.0, 0.25]),
            ),
            ("export(String, 'a', 'b') var x = 'it\\'s # \"so\"'", json!("it's # \"so\"")),
            ("export var x = PoolRealArray([1, 2])", json!([1.0, 2.0])),
            ("export var x = Color('#33ff0000')", json!([1.0, 0.0, 0.0, 0.2])),
            ("export var x = Color.green", json!([0.0, 1.0, 0.0, 1.0])),
            ("export(NodePath) var x = '.'", json!(0)),
        ],
    );
}

#[test]
fn godot_4_defaults_are_read() {
    assert_defaults(
        3,
        &[
            ("@export var x := -(LATE + 1) * \\\n\t.5", json!(-4.5)),
            ("@export_flags(\"a\", \"b\") var x = 1 << 2 | STILL + 1", json!(5)),
            ("@export_range(0, 9)\nvar x: float = LEFT:\n\tset(value): pass", json!(-1.0)),
            ("@export var x: Trip = Trip.LOOP; var other = 1", json!(5)),
            ("@export var x: Array[int] = [BASE]", json!([4])),
            ("@export var x: Tween.EaseType", json!(0)),
            ("@export var x: Vector2", json!([0.0, 0.0])),
            (
                "@export var x = PackedVector2Array([Vector2.UP, Vector2(1, 2)])",
                json!([[0.0, -1.0], [1.0, 2.0]]),
            ),
            ("@export var x = {a = &'b', 'c': Vector2i(1.9, 2)}", json!({"a": "b", "c": [1, 2]})),
            (
                "@export var x = [Color(1, 0, 0), Color8(0, 51, 0, 0), Color('ff000033'), Color.DARK_RED]",
                json!([
                    [1.0, 0.0, 0.0, 1.0],
                    [0.0, 0.2, 0.0, 0.0],
                    [1.0, 0.0, 0.0, 0.2],
                    [139.0 / 255.0, 0.0, 0.0, 1.0]
                ]),
            ),
            (
                "@export var x = deg_to_rad(180) / PI\n@export var art: Texture2D\n@export var shot = preload('a.tscn')",
                json!(1.0),
            ),
        ],
    );
}

#[test]
fn a_script_has_the_defaults_and_constants_of_those_that_it_names() {
    let drawing = scripted(
        3,
        &[
            (
                "a.gd",
                "extends 'kit/b.gd'\nconst Rules = preload('res://rules.gd')\n@export var a = [FAST, Rules.LIVES, Flight.Trip.LOOP]",
            ),
            ("kit/b.gd", "class_name Bat extends Flight\n@export var b = 2"),
            (
                "kit/c.gd",
                "@tool\nclass_name Flight\nextends Path2D\nconst FAST = 3\nenum Trip { ONCE, LOOP }\n\n@export var c = 1.5",
            ),
            ("rules.gd", "extends 'rules.gd'\nconst LIVES = 7"),
        ],
    );
    let properties = drawing.paths()[0].properties();
    assert_eq!(json(properties), json!({"a": [3, 7, 1], "b": 2, "c": 1.5, "stored": 1}));
    assert_says(properties.get("c").unwrap().error("is odd"), &["c.gd:7"]);
    assert_eq!((drawing.files().len(), warnings(&drawing)), (5, vec![]));
}

#[test]
fn a_default_that_is_needed_and_cannot_be_read_gets_a_warning() {
    let doubling: String =
        (1..60).map(|it| format!("const C{it} = [C{0}, C{0}]\n", it - 1)).collect();
    for (file, script, parts) in [
        ("a.gd", "@export var stored = randi()\n@export var x = 1 + randi()", ["a.gd:2", "\"x\""]),
        ("a.gd", "@export var x = 1 if Game.hard else 2", ["a.gd:1", "\"x\""]),
        ("a.gd", &format!("const C0 = 1\n{doubling}@export var x = C59"), ["a.gd:61", "\"x\""]),
        ("a.gd", "extends 'gone.gd'", ["a.gd:1", "gone.gd"]),
        ("a.cs", "[Export] public int x = 1;", ["main:2", "GDScript"]),
    ] {
        let drawing = scripted(3, &[(file, script)]);
        let [warning] = drawing.warnings() else { panic!("{drawing:?}") };
        assert_says(warning, &parts);
        assert_eq!(json(drawing.paths()[0].properties()), json!({"stored": 1}));
    }
}

#[test]
fn an_enum_gives_a_stage_its_word_and_the_game_its_number() {
    use curveride::Mode::{Loop, Once, PingPong};
    const TRIP: &str = "enum Trip { ONCE, PING_PONG, LOOP = 5 }";
    for (format, line, stored, number, mode) in [
        (3, "@export var mode: Trip", "", 0, Once),
        (3, "@export var mode: Trip = Trip.ONCE", "mode = 5", 5, Loop),
        (3, "@export var mode := Trip.PING_PONG", "", 1, PingPong),
        (3, "@export var mode: Other.Way", "mode = 1", 1, Loop),
        (
            3,
            "@export_enum(\"Once\", \"Loop:4\", \"Ping Pong\")\nvar mode: int",
            "mode = 5",
            5,
            PingPong,
        ),
        (2, "export(Trip) var mode", "mode = 1", 1, PingPong),
        (2, "export(int, \"once\", \"loop\") var mode = 1", "", 1, Loop),
    ] {
        let node = format!(
            "[node name=\"R\" type=\"Path2D\"]\ncurve = SubResource(\"c\")\nscript = ExtResource(\"a.gd\")\nspeed = 1\n{stored}"
        );
        let main = godot::scene(&["a.gd"], &node).replace("format=3", &format!("format={format}"));
        let drawing = project(&[
            ("main", &main),
            ("project.godot", ""),
            ("a.gd", &format!("extends Path2D\n{TRIP}\n{line}")),
            ("b.gd", "class_name Other\nenum Way { ONCE, LOOP }"),
        ]);
        let drawing = drawing.unwrap();
        let path = &drawing.paths()[0];
        assert_eq!(drawing.stage(&[path]).unwrap().flights[0].mode, mode, "{line}");
        assert_eq!(json(path.properties())["mode"], number);
    }
}
