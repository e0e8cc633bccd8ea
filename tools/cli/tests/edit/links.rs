//! Markers stay with their paths, and `then` with its sequel, whatever is moved or renamed.

use serde_json::{Value, json};

use crate::session::{Session, point, shape, svg};

/// Each path's name, and the names of its markers.
fn owners(session: &Session) -> Value {
    let info = session.info();
    let paths = info["paths"].as_array().unwrap().iter().map(|path| {
        let markers = path["markers"].as_array().unwrap().iter().map(|it| &it["name"]);
        json!([path["name"], markers.collect::<Vec<_>>()])
    });
    paths.collect()
}

#[test]
fn a_marker_is_bound_only_when_an_edit_touches_it_or_would_take_it() {
    let text = svg(
        r#"<path d="M0 0H90"/><path id="b" d="M0 50H90"/><circle id="fire" cx="40" cy="3" r="2"/>"#,
    );
    let mut session = Session::of(&text);
    session.move_path(1, [0.0, -20.0]);
    assert!(!session.save().contains("data-path"));
    session.move_path(1, [0.0, -27.0]);
    assert!(session.save().contains(r#"data-path="path-1""#));
    assert_eq!(owners(&session), json!([["path-1", ["fire"]], ["b", []]]));
}

#[test]
fn a_shared_name_is_made_the_paths_own_but_for_the_grounds() {
    for (name, own) in [("wave", "wave-2"), ("ground", "ground")] {
        let path = |y| format!(r#"<path data-name="{name}" d="M0 {y}H90"/>"#);
        let mut session = Session::of(svg(&(path(0) + &path(50))));
        session.add_marker("fire", [40.0, 50.0], &[1]);
        session.save();
        assert_eq!(owners(&session), json!([[name, []], [own, ["fire"]]]));
    }
}

#[test]
fn links_follow_names_that_are_swapped() {
    let mut session = Session::of(svg(
        r#"<path id="a" data-then="b" d="M0 0H90"/><path id="b" d="M0 2H90"/><path id="c" d="M0 1H90"/>
        <circle id="fire" data-path="b" cx="40" r="2"/><circle id="both" data-path="a, b" cx="60" r="2"/>
        <circle id="spawn" data-path="a" cy="90" r="2"/>"#,
    ));
    session.paths()[0]["name"] = json!("b");
    session.paths()[1]["name"] = json!("a");
    session.save();
    assert_eq!(owners(&session), json!([["b", ["both"]], ["a", ["fire", "both"]], ["c", []]]));
    let info = session.info();
    assert_eq!(info["paths"][0]["properties"]["then"], "a");
    assert_eq!(info["points"][2]["properties"]["path"], "b");
}

#[test]
fn a_marker_keeps_its_place_on_its_curve() {
    let session = Session::of_new_file();
    let was = shape("corner", &[[0.0, 0.0], [100.0, 0.0]]);
    let marker = json!({ "key": 0, "name": "", "at": point([25.0, 1.0]), "properties": [], "paths": [], "was": was });
    for (now, place) in [
        (&[[10.0, -20.0], [210.0, -20.0]][..], [60.0, -19.0]),
        (&[[25.0, 9.0], [0.0, 0.0], [100.0, 0.0]], [25.0, 1.0]),
        (&[[0.0, 0.0], [0.0, 10.0], [100.0, 10.0]], [25.0, 11.0]),
    ] {
        let request = json!([{ "marker": marker, "shape": shape("corner", now) }]);
        assert_eq!(session.call("carry", request), json!([point(place)]));
    }
}
