//! The poses and figures on the page are those of the saved file.

use serde_json::{Value, json};

use crate::session::{Session, assert_near, point, shape, svg, xy};

fn survey(session: &Session, path: usize, wave: Value, first_frame: u32) -> Value {
    let markers: Vec<_> =
        session.level["markers"].as_array().unwrap().iter().map(|it| &it["at"]).collect();
    let request = json!({
        "paths": [session.level["paths"][path]],
        "wave": wave,
        "screen": session.level["screen"],
        "windows": [first_frame],
        "markers": markers,
    });
    session.call("survey", request)[0].clone()
}

fn wave(mode: &str, count: u32, mirror: &str) -> Value {
    json!({ "speed": 2.5, "mode": mode, "count": count, "spacing": 10, "mirror": mirror })
}

#[test]
fn an_unsaved_path_flies_bit_for_bit_as_it_will_once_saved() {
    let body =
        r#"<path transform="rotate(31) scale(3.7 0.9)" d="M5 5 A9 9 0 1 1 20 9 Q30 40 9 60"/>"#;
    let mut session = Session::with_options(svg(body), "--tolerance 1/32");
    session.move_path(0, [0.3, 7.1]);
    let start = xy(&session.nodes(0)[1]["at"]);
    session.add_marker("fire", [start[0] + 1.0, start[1]]);
    let survey = survey(&session, 0, wave("pingPong", 1, "none"), 600);
    session.save();

    let csv = session
        .folder
        .prints("trace in.svg --tolerance 1/32 --speed 2.5 --mode ping-pong --frames 659");
    let traced = csv.lines().skip(1 + 600).map(|line| {
        let numbers: Vec<f64> = line.split(',').map(|it| it.parse().unwrap()).collect();
        let bits =
            [numbers[1], numbers[2], numbers[3] / 360.0].map(|it| (it * 65_536.0).round() as i32);
        json!([bits])
    });
    assert_eq!(survey["windows"][0], traced.collect::<Value>());

    let info = session.folder.prints("info in.svg --tolerance 1/32 --json");
    let info = &serde_json::from_str::<Value>(&info).unwrap()["paths"][0];
    let figures = &survey["figures"];
    assert_eq!([&figures["pieces"], &figures["bytes"]], [&info["pieces"], &info["bytes"]]);
    assert_near(
        &json!([figures["length"], survey["details"]["markers"][0]["distance"]]),
        &[&info["length"], &info["markers"][0]["distance"]].map(|it| it.as_f64().unwrap()),
        1e-5,
    );
}

#[test]
fn a_wave_is_spaced_and_mirrored() {
    let session = Session::of(svg(r#"<path d="M 0 10 H 100"/>"#));
    let survey = survey(&session, 0, wave("once", 3, "x"), 0);
    let pose = |x: i32, heading: i32| json!([x << 16, 10 << 16, heading]);
    let expected =
        json!([pose(15, 0), pose(5, 0), null, pose(225, 32_768), pose(235, 32_768), null]);
    assert_eq!(survey["windows"][0][6], expected);
    assert_eq!(survey["figures"]["frames"], 40);
    assert_eq!(survey["details"]["dots"][1], point([5.0, 10.0]));
}

#[test]
fn a_path_that_cannot_bake_is_marked_where_it_fails() {
    let session = Session::of(svg(
        r#"<path d="M0 0 H20000 V20000 H0"/><path d="M0 0 H9 V9 H40000 V20"/><path d="M0 0 H9"/>"#,
    ));
    for (path, reason, start) in [(0, "long", [20_000.0, 0.0]), (1, "beyond", [9.0, 9.0])] {
        let fault = &survey(&session, path, wave("once", 1, "none"), 0)["fault"];
        assert!(fault["reason"].as_str().unwrap().contains(reason), "{fault}");
        assert_eq!(xy(&fault["curve"]["p0"]), start);
    }
    assert_eq!(survey(&session, 2, wave("once", 1, "none"), 0)["fault"], Value::Null);
}

#[test]
fn ground_is_bridged_and_meshed() {
    let session = Session::of(svg(r#"<path d="M 200 100 H 150"/><path d="M 0 120 H 100"/>"#));
    let ground = |bridge: &str, strength: f64| {
        let paths = &session.level["paths"];
        session.call(
            "ground",
            json!({ "paths": paths, "bridge": bridge, "strength": strength, "floor": 160 }),
        )
    };
    let area = |ground: &Value| {
        let corners =
            ground["triangles"].as_array().unwrap().iter().map(|it| [0, 1, 2].map(|i| xy(&it[i])));
        corners
            .map(|[a, b, c]| ((b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])) / 2.0)
            .sum::<f64>()
    };
    let (chasm, straight) = (ground("none", 0.0), ground("catmullRom", 0.0));
    assert_near(&json!([area(&chasm), area(&straight)]), &[7000.0, 9500.0], 1.0);
    assert_eq!(xy(&straight["bridges"][0]["p3"]), [150.0, 100.0]);
    assert_eq!(ground("curvature", 0.0)["pieces"], 5);

    let fault = &ground("catmullRom", 4.0)["faults"][0];
    assert!(fault["reason"].as_str().unwrap().contains("double back"));
    assert_eq!(xy(&fault["curve"]["p0"]), [100.0, 120.0]);
}

#[test]
fn markers_go_with_their_own_path() {
    let session = Session::of_new_file();
    let line = |y: f64| shape("corner", &[[0.0, y], [100.0, y]]);
    let markers = [[25.0, 1.0], [50.0, 2.5], [75.0, 30.0]].map(point);
    let request =
        json!({ "from": line(0.0), "to": line(-20.0), "others": [line(3.0)], "markers": markers });
    assert_eq!(
        session.call("carry", request),
        json!([point([25.0, -19.0]), markers[1], markers[2]])
    );
}

#[test]
fn the_lines_to_paste_are_those_of_the_file_once_saved() {
    let mut session = Session::of(svg(r#"<path id="dive" d="M 0 0 H 9"/>"#));
    session.add_path("Big dive", shape("corner", &[[0.0, 0.0], [3.0, 4.0]]));
    session.add_path("Big dive", shape("corner", &[[0.0, 0.0], [3.0, 4.0]]));
    let lines = [0, 1, 2]
        .map(|path| session.call("paste", json!({ "level": session.level, "path": path })));
    session.save();
    let rust = lines.each_ref().map(|it| it["rust"].as_str().unwrap()).join("\n");
    assert!(session.folder.prints("info in.svg").contains(&format!("{rust}\n")), "{rust}");
    session.folder.prints("export in.svg -o gen");
    let header = std::fs::read_to_string(session.folder.file("gen/in.h")).unwrap();
    let c = lines[2]["c"].as_str().unwrap();
    assert_eq!(c, "#include \"in.h\"\ncr_pose pose = cr_step(&ship, &in_big_dive_2);");
    assert!(header.contains(" in_big_dive_2;"), "{header}");
    assert!(
        lines[1]["ground"].as_str().unwrap().ends_with(r#"include_ground!("in.svg", "Big dive");"#)
    );
}
