//! What a save writes, and what it leaves alone.

use serde_json::{Value, json};

use crate::session::{Session, assert_near, point, shape, svg};

const POSTS: [[f64; 2]; 4] = [[20.0, 80.0], [70.5, 20.0], [170.0, 30.1], [220.0, 90.0]];

fn kinds(session: &mut Session, path: usize) -> Vec<Value> {
    session.nodes(path).iter().map(|node| node["kind"].clone()).collect()
}

#[test]
fn only_the_changed_path_is_rewritten_inside_its_transforms() {
    let text = "<?xml version='1.0'?>\r\n<!-- mine -->\r\n<svg width='200' height='100' viewBox='0 0 100 50'>\r\n\
        \t<g transform='translate(10 5)'><path  id='a' d='m0,0h10.1' class=\"x\"/></g>\r\n\
        \t<path id='b' d='m1,1 a5,5 0 0 1 9,9'/></svg>";
    let mut session = Session::of(text);
    assert_eq!(session.save(), text);
    session.nodes(0)[0]["at"] = point([24.0, 16.0]);
    assert_eq!(session.save(), text.replace("m0,0h10.1", "M 2 3 L 10.1 0"));

    // As after an undo.
    session.level = session.file["level"].clone();
    assert_eq!(session.save(), text);
}

#[test]
fn the_other_subpaths_keep_their_text_and_their_place() {
    let text = svg(r#"<path d="m5 5h10v10z l-4 0 m20 0a5 5 0 0 1 9 9&#10;M50 50h5"/>"#);
    let mut session = Session::of(&text);
    let before = session.info()["paths"].clone();
    session.move_path(0, [1.0, 1.0]);
    let moved = "M 6 6 L 16 6 L 16 16 L 6 6 Z M 5 5 l-4 0";
    assert_eq!(session.save(), text.replace("m5 5h10v10z l-4 0", moved));

    session.paths().drain(..2);
    assert_eq!(session.save(), text.replace("m5 5h10v10z l-4 0 ", "M 1 5 "));
    assert_eq!(session.info()["paths"], json!([before[2], before[3]]));
}

#[test]
fn a_basic_shape_becomes_a_path_only_when_it_is_reshaped() {
    let text =
        svg(r#"<rect id="box" x="1" width="4" height="3" fill="red"><title>A box</title></rect>"#);
    let mut session = Session::of(&text);
    session.paths()[0]["name"] = json!("lap");
    assert_eq!(session.save(), text.replace(r#""box""#, r#""lap""#));
    session.move_path(0, [1.0, 0.0]);
    let path = r#"<path id="lap" fill="red" d="M 2 0 L 6 0 L 6 3 L 2 3 L 2 0 Z"><title>A box</title></path>"#;
    assert_eq!(session.save(), svg(path));
    session.paths().clear();
    assert_eq!(session.save(), svg("").replace("\n  \n", "\n"));
}

#[test]
fn a_spline_is_the_librarys_and_is_still_a_spline_when_opened_again() {
    let skewed =
        svg(r#"<path d="M 0 0 H 1"/>"#).replace("height", r#"viewBox="3 0 63.5 42.3" height"#);
    for closed in [false, true] {
        let mut session = Session::of(&skewed);
        session.add_path("lap", shape("spline", &POSTS));
        session.paths()[1]["shape"]["closed"] = json!(closed);
        session.add_path("two", shape("spline", &POSTS[..2]));
        session.save();
        session.open();
        assert_eq!(kinds(&mut session, 1), ["spline"; 4]);
        assert_eq!(kinds(&mut session, 2), ["spline"; 2]);

        let lines = format!("M20,80L70.5,20L170,30.1L220,90{}", if closed { "Z" } else { "" });
        let trace = |source: &str| session.folder.prints(&format!("trace --speed 3 {source}"));
        assert_eq!(
            trace("in.svg --path lap"),
            trace(&format!("--data {lines} --smooth centripetal"))
        );
    }
}

#[test]
fn a_node_is_of_the_kind_that_its_handles_show() {
    let mut session = Session::of(svg(r#"<path d="M0 0 C9 0 9 9 20 9 S30 30 40 0 L50 0"/>"#));
    assert_eq!(kinds(&mut session, 0), ["corner", "smooth", "corner", "corner"]);
}

#[test]
fn inserting_a_node_keeps_the_curve() {
    for count in 2..=4 {
        let mut session = Session::of_new_file();
        session.add_path("path", shape("spline", &POSTS[..count]));
        session.save();
        let before = session.info()["paths"][0].clone();
        let request = json!({ "shape": session.paths()[0]["shape"], "near": point([40.0, 45.0]) });
        let inserted = session.call("insert", request);
        assert_eq!(inserted["node"], 1);
        session.paths()[0]["shape"] = inserted["shape"].clone();
        session.save();

        let after = &session.info()["paths"][0];
        assert_eq!(after["waypoints"].as_array().unwrap().len(), count + 1);
        assert_near(
            &after["bounds"],
            &serde_json::from_value::<Vec<f64>>(before["bounds"].clone()).unwrap(),
            1e-3,
        );
        assert_near(&json!([after["length"]]), &[before["length"].as_f64().unwrap()], 0.02);
    }
}

#[test]
fn names_properties_and_markers_come_back_as_they_were_typed() {
    const AWKWARD: &str = "<b>\"Tom\" & 'Jerry'</b> é→\n";
    let mut session =
        Session::of(svg(r#"<path id="a" data-old="1" data-speed="2" d="M 0 0 H 90"/>"#));
    session.paths()[0]["name"] = json!(AWKWARD.trim());
    session.paths()[0]["properties"] =
        json!([{ "name": "speed", "value": "2.5" }, { "name": "say", "value": AWKWARD }]);
    session.add_marker("fire", [30.0, 3.0], &[0]);
    session.add_marker("fire", [60.0, 0.0], &[0]);
    session.save();

    let info = session.info();
    assert_eq!(info["paths"].as_array().unwrap().len(), 1);
    assert_eq!(info["paths"][0]["name"], AWKWARD.trim());
    assert_eq!(info["paths"][0]["properties"], json!({ "speed": 2.5, "say": AWKWARD }));
    let markers =
        [0, 1].map(|it| ["name", "distance"].map(|key| &info["paths"][0]["markers"][it][key]));
    assert_eq!(json!(markers), json!([["fire", 30.0], ["fire", 60.0]]));

    for (name, value, cause) in [
        ("a b", "", "only letters"),
        ("µs", "", "does not allow"),
        ("name", "", "cannot be called"),
        ("a", "\u{1}", "control"),
    ] {
        session.paths()[0]["properties"] = json!([{ "name": name, "value": value }]);
        assert!(session.try_save().unwrap_err().contains(cause));
    }
}

#[test]
fn an_id_that_is_referred_to_survives_a_new_name() {
    let mut session =
        Session::of(svg(r#"<style>#a { fill: red }</style><path id="a" d="M 0 0 H 9"/>"#));
    session.paths()[0]["name"] = json!("b");
    let text = session.save();
    assert!(text.contains(r#"id="a""#) && text.contains(r#"inkscape:label="b""#), "{text}");
}

#[test]
fn a_small_named_circle_is_a_marker_and_stays_a_circle() {
    let text = svg(
        r#"<circle id="fire" cx="5" cy="5" r="1" transform="scale(2)"/><circle id="lap" r="50"/>"#,
    );
    let mut session = Session::of(&text);
    assert_eq!(session.paths().len(), 1);
    session.level["markers"][0]["at"] = point([11.0, 10.0]);
    assert_eq!(session.save(), text.replace(r#"cx="5""#, r#"cx="5.5""#));
}

#[test]
fn a_name_turns_neither_a_path_into_a_marker_nor_a_marker_into_a_path() {
    let mut session =
        Session::of(svg(r#"<circle cx="9" r="3"/><circle id="fire" cx="50" r="2"/>"#));
    session.paths()[0]["name"] = json!("orbit");
    session.markers()[0]["name"] = json!("circle12");
    session.save();
    session.open();
    assert_eq!([session.paths().len(), session.markers().len()], [1, 1]);
    assert_eq!(session.info()["paths"][0]["name"], "orbit");
    assert_eq!(session.info()["points"][0]["name"], "circle12");
}

#[test]
fn a_name_that_moves_to_another_path_chooses_that_one_alone() {
    for (first, reopens) in [
        (r#"id="dive" data-name="dive""#, true),
        (r#"id="dive" data-name="dive""#, false),
        (r#"id="dive""#, false),
    ] {
        let mut session = Session::of(svg(&format!(
            r#"<path {first} d="M0 0H9"/><path id="wave" d="M0 0H20"/>"#
        )));
        session.paths()[0]["name"] = json!("old dive");
        if reopens {
            session.save();
            session.open();
        }
        session.paths()[1]["name"] = json!("dive");
        session.save();
        let info = session.folder.prints("info in.svg --path dive --json");
        assert_eq!(serde_json::from_str::<Value>(&info).unwrap()["paths"][0]["length"], 20.0);
    }
}

#[test]
fn a_deleted_path_stays_for_the_text_that_follows_it() {
    let path = r#"<path id="a" d="M0 0H90"/>"#;
    let text = svg(&format!(r##"{path}<text><textPath href="#a">Hello</textPath></text>"##));
    let mut session = Session::of(&text);
    session.paths().clear();
    assert_eq!(session.save(), text.replace(path, &format!("<defs>{path}</defs>")));
}

#[test]
fn a_spline_beyond_the_range_is_still_a_spline() {
    let mut session = Session::of_new_file();
    session.add_path("far", shape("spline", &[POSTS[0], POSTS[1], [50_000.0, 30.0], POSTS[3]]));
    session.save();
    session.open();
    assert_eq!(kinds(&mut session, 0), ["spline"; 4]);
}

#[test]
fn a_file_that_opens_for_editing_can_be_saved_however_much_of_it_changes() {
    let of_cubics =
        |count| svg(&format!(r#"<path d="M0 0{}"/>"#, "c.1 .1 .2 .3 .01 .01".repeat(count)));
    let mut session = Session::of(of_cubics(110_000));
    session.move_path(0, [1.0, 0.0]);
    assert!(session.save().contains(r#"d="M 1 0 C"#));
    assert!(
        Session::of(of_cubics(200_000)).file["watchOnly"].as_str().unwrap().contains("200,000")
    );
}

#[test]
fn what_cannot_be_written_back_is_locked_with_its_reason() {
    let about_itself = "transform: rotate(9deg); transform-box: fill-box; transform-origin: center";
    let inkscape = r#"xmlns:s="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd""#;
    for (body, reason) in [
        (r##"<defs><path id="a" d="M0 0H9"/></defs><use href="#a"/>"##.to_owned(), "<use>"),
        (r##"<path id="a" d="M0 0H9"/><use href="#a" y="5"/>"##.to_owned(), "<use>"),
        (r#"<path style="d: path('M0 0H9')"/>"#.to_owned(), "CSS"),
        (format!(r#"<path d="M0 0H9V9" style="{about_itself}"/>"#), "its own box"),
        (r#"<path d="M0 0H9 L oops H20"/>"#.to_owned(), "has an error"),
        (r#"<path d="M0 0H9" transform="scale(1 0)"/>"#.to_owned(), "squashes"),
        (format!(r#"<path {inkscape} s:type="star" d="M0 0H9"/>"#), "Object to Path"),
    ] {
        let mut session = Session::of(svg(&body));
        assert!(session.paths()[0]["locked"].as_str().unwrap().contains(reason), "{body}");
        session.move_path(0, [1.0, 1.0]);
        assert!(session.try_save().unwrap_err().contains(reason));
        assert_eq!(session.bytes(), svg(&body).as_bytes());
    }
}

#[test]
fn a_save_that_would_read_back_otherwise_is_refused() {
    let mut session = Session::of(svg(r#"<switch><path d="M0 0H9"/><path d="M0 0V9"/></switch>"#));
    session.paths().clear();
    assert!(session.try_save().unwrap_err().contains("uncover"));
}

#[test]
fn the_encoding_and_the_line_endings_stay() {
    let text = "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\r<svg><!-- é -->\r\n<path data-name=\"é\" d=\"M0 0H9\"/></svg>";
    let edited = text.replace("M0 0H9", "M 1 0 L 10 0");
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| text.chars().map(|it| it as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let mut session = Session::of(encode(text));
        session.move_path(0, [1.0, 0.0]);
        session.save();
        assert_eq!(session.bytes(), encode(&edited));
        session.paths()[0]["name"] = json!("→");
        session.save();
        assert_eq!(session.info()["paths"][0]["name"], "→");
    }
}

#[test]
fn new_paths_go_into_any_root() {
    for text in [
        "<svg/>",
        r#"<s:svg xmlns:s="http://www.w3.org/2000/svg" width="10mm" viewBox="0 0 10 10"></s:svg >"#,
    ] {
        let mut session = Session::of(text);
        session.add_path("first path", shape("corner", &[[1.0, 2.0], [31.0, 42.0]]));
        session.save();
        assert_near(&session.info()["paths"][0]["bounds"], &[1.0, 2.0, 31.0, 42.0], 1e-5);
    }
}

#[test]
fn the_screen_is_kept_and_never_rescales_a_drawing() {
    let screen = json!({ "width": 320.0, "height": 224.0 });
    for (mut session, markup) in [
        (Session::of_new_file(), r#"width="320" height="224" viewBox="0 0 320 224""#),
        (Session::of(svg("")), r#"width="240" height="160" data-curveride-screen="320x224""#),
    ] {
        session.level["screen"] = screen.clone();
        assert!(session.save().contains(markup));
        session.open();
        assert_eq!(session.level["screen"], screen);
    }
}

/// As release 0.1 saved it: no marker says which path it is on, and one has a name that Inkscape
/// might have made up.
const SAVED_BY_0_1: &str = r##"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="240" height="160" viewBox="0 0 240 160">
  <path id="path-1" data-speed="2.5" data-score="150" fill="none" stroke="#1e90c8" stroke-width="1" d="M 20 20 L 120 20"/>
  <path inkscape:label="Big dive" fill="none" stroke="#1e90c8" stroke-width="1" d="M 20 60 L 20 140"/>
  <circle id="marker-1" cx="50" cy="21" r="2" fill="#e8792e" data-curveride-point=""/>
  <circle id="fire" cx="100" cy="20" r="2" fill="#e8792e" data-curveride-point=""/>
  <circle inkscape:label="fire" cx="20" cy="70" r="2" fill="#e8792e" data-curveride-point=""/>
  <circle id="circle88" cx="20" cy="100" r="2" fill="#e8792e" data-curveride-point=""/>
  <circle id="spawn" cx="200" cy="100" r="2" fill="#e8792e" data-curveride-point=""/>
</svg>
"##;

#[test]
fn a_file_from_the_last_release_opens_whole() {
    let mut session = Session::of(SAVED_BY_0_1);
    let names = |items: &Value| -> Vec<Value> {
        items.as_array().unwrap().iter().map(|it| it["name"].clone()).collect()
    };
    assert_eq!(names(&session.level["paths"]), ["path-1", "Big dive"]);
    assert_eq!(names(&session.level["markers"]), ["marker-1", "fire", "fire", "circle88", "spawn"]);

    let paths = &session.info()["paths"];
    assert_eq!(paths[0]["properties"], json!({ "speed": 2.5, "score": 150 }));
    assert_eq!(names(&paths[0]["markers"]), ["marker-1", "fire"]);
    assert_eq!(names(&paths[1]["markers"]), ["fire", "circle88"]);
    let distances = [0, 1].map(|path| [0, 1].map(|it| &paths[path]["markers"][it]["distance"]));
    assert_eq!(json!(distances), json!([[30.0, 80.0], [10.0, 40.0]]));
    assert_eq!(session.save(), SAVED_BY_0_1);
}
