//! The poses and figures on the page are those of the saved file.

use serde_json::{Value, json};

use crate::session::{Session, assert_near, point, shape, svg, xy};

#[test]
fn an_unsaved_stage_plays_as_it_will_once_saved() {
    let body = r#"<path id="a" data-start="590" data-ships="3" data-spacing="7" data-speed="2.5" data-mirror-y="80"
        data-mode="ping-pong" transform="rotate(31) scale(3.7 0.9)" d="M5 5 A9 9 0 1 1 20 9 Q30 40 9 60"/>"#;
    let mut session = Session::with_options(svg(body), "--tolerance 1/32");
    session.move_path(0, [0.3, 7.1]);
    let start = xy(&session.nodes(0)[1]["at"]);
    session.add_marker("fire", [start[0] + 1.0, start[1]], &[0]);
    let survey = session.survey(json!({ "windows": [600], "chosen": 0 }));
    session.save();

    let lines = session.folder.prints("trace in.svg --tolerance 1/32 --stage --frames 659");
    let traced = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let traced: Vec<_> = traced.filter(|it| it["frame"].as_u64() >= Some(600)).collect();
    let frames = survey["windows"][0]["frames"].as_array().unwrap();
    let shown: Vec<_> = frames.iter().flat_map(|ships| ships.as_array().unwrap()).collect();
    assert_eq!(shown.len(), traced.len());
    assert!(traced.iter().any(|ship| ship["markers"] == json!(["fire"])));
    for (shown, traced) in shown.into_iter().zip(&traced) {
        assert_eq!(
            [1, 2, 6, 7].map(|it| &shown[it]),
            ["ship", "twin", "finished", "markers"].map(|it| &traced[it])
        );
        let pixels = [3, 4].map(|it| shown[it].as_f64().unwrap() / 65_536.0);
        assert_near(&json!([traced["x"], traced["y"]]), &pixels, 0.00051);
    }

    let info = session.folder.prints("info in.svg --tolerance 1/32 --json");
    let info = &serde_json::from_str::<Value>(&info).unwrap()["paths"][0];
    let figures = &survey["facts"]["paths"][0]["figures"];
    assert_eq!([&figures["pieces"], &figures["bytes"]], [&info["pieces"], &info["bytes"]]);
    assert_eq!(survey["facts"]["peak"], 6);
}

#[test]
fn a_path_that_is_no_wave_gets_one_ship_when_it_is_chosen() {
    let session = Session::of(svg(
        r#"<path data-start="900" data-speed="1" d="M 0 0 H 9"/><path d="M 0 10 H 100"/>
        <path data-frames="20" data-ships="4" data-spacing="1" d="M 0 20 H 100"/>"#,
    ));
    let frame_six = |chosen: Value| {
        session.survey(json!({ "windows": [0], "chosen": chosen }))["windows"][0]["frames"][6]
            .take()
    };
    assert_eq!(frame_six(Value::Null), json!([]));
    assert_eq!(frame_six(json!(1)), json!([[1, 0, false, 9 << 16, 10 << 16, 0, false, []]]));
    assert_eq!(frame_six(json!(2)), json!([[2, 0, false, 30 << 16, 20 << 16, 0, false, []]]));
    assert_eq!(
        session.survey(json!({ "chosen": 2 }))["facts"]["details"]["dots"][1],
        point([5.0, 20.0])
    );
}

#[test]
fn each_waypoint_has_the_frame_on_which_it_is_reached() {
    let session = Session::of(svg(
        r#"<path data-speed="2" data-wait="5" data-mode="loop" d="M 0 0 H 21 V 39"/>"#,
    ));
    let stops = &session.survey(json!({ "chosen": 0 }))["facts"]["details"]["stops"];
    assert_eq!([0, 1, 2].map(|it| &stops[it]["frame"]), [0, 16, 35]);
}

#[test]
fn a_drag_flies_only_its_path_and_those_that_lead_to_it() {
    let session = Session::of(svg(
        r#"<path data-start="0" data-speed="1" data-then="b" d="M 0 0 H 9"/><path id="b" d="M 0 10 H 100"/>
        <path data-start="0" data-speed="1" d="M 0 20 H 100"/>"#,
    ));
    let survey = session.survey(json!({ "around": [1], "windows": [0] }));
    assert_eq!(survey["facts"]["paths"].as_array().unwrap().len(), 2);
    assert_eq!(
        survey["windows"][0]["frames"][30],
        json!([[0, 0, false, 30 << 16, 0, 0, false, []]])
    );
}

#[test]
fn a_path_that_cannot_bake_is_marked_where_it_fails() {
    let session = Session::of(svg(
        r#"<path d="M0 0 H20000 V20000 H0"/><path d="M0 0 H9 V9 H40000 V20"/><path d="M0 0 H9"/>"#,
    ));
    let paths = &session.survey(json!({}))["facts"]["paths"];
    for (path, reason, start) in [(0, "long", [20_000.0, 0.0]), (1, "beyond", [9.0, 9.0])] {
        let fault = &paths[path]["fault"];
        assert!(fault["reason"].as_str().unwrap().contains(reason), "{fault}");
        assert_eq!(xy(&fault["curve"]["p0"]), start);
    }
    assert_eq!(paths[2]["fault"], Value::Null);
}

#[test]
fn ground_has_the_files_bridges_and_a_fault_is_its_own_paths() {
    let mut session = Session::of(svg(
        r#"<g id="ground"><path d="M 200 100 H 150"/><path d="M 0 120 H 100"/></g>"#,
    ));
    let mut ground = |properties: &[[&str; 2]]| {
        let properties =
            properties.iter().map(|[name, value]| json!({ "name": name, "value": value }));
        session.paths()[0]["properties"] = properties.collect();
        session.survey(json!({}))["facts"]["ground"].take()
    };
    let area = |ground: &Value| {
        let corners =
            ground["triangles"].as_array().unwrap().iter().map(|it| [0, 1, 2].map(|i| xy(&it[i])));
        corners
            .map(|[a, b, c]| ((b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])) / 2.0)
            .sum::<f64>()
    };
    let (chasm, bridged) = (ground(&[]), ground(&[["bridge", "slope"]]));
    assert_near(&json!([area(&chasm), area(&bridged)]), &[7000.0, 9500.0], 5.0);
    assert_eq!(
        chasm["gaps"],
        json!([{ "key": 0, "from": point([100.0, 120.0]), "to": point([150.0, 100.0]), "bridge": [] }])
    );

    let fault = &ground(&[["bridge", "catmull-rom"], ["strength", "4"]])["faults"][0];
    assert!(fault["reason"].as_str().unwrap().contains("double back"));
    assert_eq!(fault["key"], 0);
}

#[test]
fn the_lines_to_paste_are_those_of_the_file_once_saved() {
    let mut session = Session::of(svg(r#"<path id="dive" d="M 0 0 H 9"/>"#));
    let keys =
        [0; 2].map(|_| session.add_path("Big dive", shape("corner", &[[0.0, 0.0], [3.0, 4.0]])));
    let lines_of = |session: &Session, key, ground: &str| {
        session.survey(json!({ "chosen": key, "ground": ground }))["facts"]["details"]["lines"]
            .take()
    };
    let lines = [0, keys[0], keys[1]].map(|key| lines_of(&session, key, "ground"));
    session.save();
    let rust = lines.each_ref().map(|it| it["rust"].as_str().unwrap()).join("\n");
    assert!(session.folder.prints("info in.svg").contains(&rust), "{rust}");
    session.folder.prints("export in.svg -o gen");
    let header = std::fs::read_to_string(session.folder.file("gen/in.h")).unwrap();
    let c = lines[2]["c"].as_str().unwrap();
    assert_eq!(c, "#include \"in.h\"\ncr_pose pose = cr_step(&ship, &in_big_dive_2);");
    assert!(header.contains(" in_big_dive_2"), "{header}");
    let ground = lines_of(&session, keys[0], "Big dive");
    assert!(
        ground["rust"].as_str().unwrap().ends_with(r#"include_ground!("in.svg", "Big dive");"#)
    );
}
